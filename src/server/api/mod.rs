//! The JSON routes under `api/`. Any origin may call them: a key is sent on purpose, never as a cookie.

mod clubs;
mod error;
mod events;
mod extract;
mod files;
mod games;
mod players;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Request, State},
    http::{HeaderValue, Method, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{get, post, put},
};
use serde_json::{Value, json};

use self::error::ApiError;
use super::{
    limits::{ClientAddress, Rate},
    registry::Registry,
    services::Services,
};
use crate::{
    protocol::{api::Reason, socket::Digest},
    rules::Seed,
};

const MAX_BODY_BYTES: usize = 32 * 1024;

type Shared = State<Arc<Services>>;
type Answer<T> = Result<Json<T>, ApiError>;

fn done() -> Answer<Value> {
    Ok(Json(json!({})))
}

fn random() -> Result<Seed, ApiError> {
    Seed::random().map_err(|why| ApiError::new(Reason::Storage, why))
}

fn new_id() -> Result<String, ApiError> {
    Ok(Digest::of(random()?.as_bytes()).to_id())
}

pub fn routes(registry: Arc<Registry>) -> Router {
    let services = registry.services.clone();
    Router::new()
        .route("/players", post(players::create))
        .route("/players/{id}", get(players::profile).patch(players::change).delete(players::delete))
        .route("/players/{id}/key", post(players::replace_key))
        .route("/players/{id}/export", get(players::export))
        .route("/players/{id}/waiting", get(players::waiting))
        .route("/players/{id}/invitations", post(players::invite))
        .route("/players/{id}/clubs", get(clubs::list))
        .route("/players/{id}/games", get(games::history))
        .route("/players/{id}/{relation}/{other}", put(players::relate).delete(players::relate))
        .route("/reports", post(players::report))
        .route("/games/{id}", get(games::record))
        .route("/tables", get(games::tables))
        .route("/leaderboards/{preset}/{period}", get(games::leaderboard))
        .route("/daily/{day}", post(games::daily))
        .route("/clubs", post(clubs::create))
        .route("/clubs/{id}", get(clubs::page).delete(clubs::delete))
        .route("/clubs/{id}/invitation", get(clubs::invitation))
        .route("/clubs/{id}/members", post(clubs::join))
        .route("/clubs/{id}/changes", post(clubs::change))
        .route("/clubs/{id}/seasons/{number}", get(clubs::season))
        .route("/clubs/{id}/seasons/{number}/standings.csv", get(clubs::season_csv))
        .route("/clubs/{id}/events", post(events::create))
        .route("/events/{id}", get(events::view))
        .route("/events/{id}/entrants", post(events::enter))
        .route("/events/{id}/changes", post(events::change))
        .route("/events/{id}/rounds", post(events::open_round))
        .route("/events/{id}/rounds/{number}", get(events::round))
        .route("/events/{id}/standings.csv", get(events::standings_csv))
        .route("/events/{id}/calendar.ics", get(events::calendar_file))
        .fallback(async || ApiError::not_found("route"))
        .layer(axum::Extension(registry))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(services.clone(), admit))
        .with_state(services)
}

/// Applies the limit on requests, and the headers of every answer.
async fn admit(State(services): Shared, request: Request, next: Next) -> Response {
    let address = request.extensions().get::<ClientAddress>().copied();
    let mut response = if request.method() == Method::OPTIONS {
        StatusCode::NO_CONTENT.into_response()
    } else if address.is_some_and(|address| services.limits.take(Rate::Requests, address, services.now())) {
        next.run(request).await
    } else {
        ApiError::new(Reason::TooFast, "too many requests from your address: wait a moment").into_response()
    };
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, PATCH, DELETE"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type"),
        (header::ACCESS_CONTROL_MAX_AGE, "7200"),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
