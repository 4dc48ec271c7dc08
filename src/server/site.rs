//! The static site.

/// Answers every request that no other route takes.
pub fn router() -> axum::Router {
    axum::Router::new()
}
