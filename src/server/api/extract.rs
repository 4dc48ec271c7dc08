//! The parts of a request, checked: whose key it has, its path and its body.

use std::{sync::Arc, time::Duration};

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, OptionalFromRequestParts, Path, Request},
    http::{StatusCode, header, request::Parts},
};
use headers::{Authorization, HeaderMapExt, authorization::Bearer};
use serde::de::DeserializeOwned;

use super::{MAX_BODY_BYTES, error::ApiError};
use crate::{
    protocol::api::Reason,
    server::{
        services::Services,
        store::players::accounts::{self, Account},
    },
};

const BODY_TIME: Duration = Duration::from_secs(15);

/// The player whose key the request has. A banned one may still read, export and delete what is theirs.
pub struct Caller(pub Account);

impl Caller {
    pub fn own(self, id: &str) -> Result<Caller, ApiError> {
        (self.0.id == id)
            .then_some(self)
            .ok_or(ApiError::new(Reason::NotYours, "this key is another player's"))
    }

    pub fn in_good_standing(self) -> Result<Account, ApiError> {
        (!self.0.is_banned).then_some(self.0).ok_or(ApiError::new(Reason::Banned, "this player is banned"))
    }
}

impl FromRequestParts<Arc<Services>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, services: &Arc<Services>) -> Result<Caller, ApiError> {
        let key = parts.headers.typed_get::<Authorization<Bearer>>();
        let key =
            key.ok_or(ApiError::new(Reason::BadKey, "send a player's key as Authorization: Bearer KEY"))?;
        let account = accounts::by_key(&mut services.store.reader().await?, key.token()).await?;
        account
            .map(Caller)
            .ok_or(ApiError::new(Reason::BadKey, "no player has this key: it may have been replaced"))
    }
}

impl OptionalFromRequestParts<Arc<Services>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        services: &Arc<Services>,
    ) -> Result<Option<Caller>, ApiError> {
        match parts.headers.contains_key(header::AUTHORIZATION) {
            true => <Caller as FromRequestParts<_>>::from_request_parts(parts, services).await.map(Some),
            false => Ok(None),
        }
    }
}

/// The variable parts of the path.
pub struct Segments<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Segments<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Segments<T>, ApiError> {
        // No id needs escaping, and PostgreSQL refuses a zero byte.
        let is_plain = !parts.uri.path().contains('%');
        let path = <Path<T> as FromRequestParts<S>>::from_request_parts(parts, state)
            .await
            .ok()
            .filter(|_| is_plain);
        path.map(|Path(segments)| Segments(segments)).ok_or(ApiError::not_found("route"))
    }
}

/// A JSON body, whatever its declared type.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Body<T>, ApiError> {
        let bytes = tokio::time::timeout(BODY_TIME, Bytes::from_request(request, state)).await;
        let bytes =
            bytes.map_err(|_| ApiError::bad("the body did not arrive in time"))?.map_err(|why| match why
                .status()
            {
                StatusCode::PAYLOAD_TOO_LARGE => {
                    ApiError::new(Reason::TooLarge, format!("a body has at most {MAX_BODY_BYTES} bytes"))
                }
                _ => ApiError::bad(why.body_text()),
            })?;
        serde_json::from_slice(&bytes).map(Body).map_err(ApiError::bad)
    }
}
