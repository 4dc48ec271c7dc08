use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};

use crate::{
    protocol::api::{ErrorBody, Failure, Reason},
    server::{club::ChangeError, store::StoreError},
};

pub struct ApiError(ErrorBody);

impl ApiError {
    pub fn new(reason: Reason, message: impl ToString) -> ApiError {
        ApiError(ErrorBody { reason, message: message.to_string() })
    }

    pub fn bad(message: impl ToString) -> ApiError {
        ApiError::new(Reason::BadRequest, message)
    }

    pub fn not_found(what: &str) -> ApiError {
        ApiError::new(Reason::NotFound, format!("there is no such {what}"))
    }
}

impl From<StoreError> for ApiError {
    fn from(why: StoreError) -> ApiError {
        tracing::warn!(%why, "a request failed in the store");
        ApiError::new(Reason::Storage, "the server's store does not answer: try again in a moment")
    }
}

impl From<ChangeError> for ApiError {
    fn from(ChangeError(reason, message): ChangeError) -> ApiError {
        ApiError::new(reason, message)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = match self.0.reason {
            Reason::BadRequest => StatusCode::BAD_REQUEST,
            Reason::BadKey => StatusCode::UNAUTHORIZED,
            Reason::Banned | Reason::NotYours => StatusCode::FORBIDDEN,
            Reason::NotFound => StatusCode::NOT_FOUND,
            Reason::NotNow => StatusCode::CONFLICT,
            Reason::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Reason::TooFast | Reason::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Reason::Storage => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, Json(Failure { error: self.0 })).into_response()
    }
}
