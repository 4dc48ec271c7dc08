//! The routes for operators: `/health` and `/metrics`.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};
use serde_json::json;

use super::services::Services;

pub async fn health(State(services): State<Arc<Services>>) -> impl IntoResponse {
    let (code, status) = match services.store.is_writable().await {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "storage"),
    };
    let report = json!({"status": status, "version": env!("CARGO_PKG_VERSION")});
    (code, [(header::CACHE_CONTROL, "no-store")], Json(report))
}

pub async fn metrics(State(services): State<Arc<Services>>) -> impl IntoResponse {
    const FORMAT: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

    if let Some(tables) = services.store.count_tables().await {
        services.metrics.tables.set(tables);
    }
    let text = services.metrics.text().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    ([(header::CONTENT_TYPE, FORMAT), (header::CACHE_CONTROL, "no-store")], text)
}
