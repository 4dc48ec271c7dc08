//! Every message between the page, the server, the workers and the embedding page.

#[cfg(any(feature = "page", feature = "program"))]
pub mod api;
#[cfg(any(feature = "page", feature = "worker"))]
pub mod bot_worker;
#[cfg(any(feature = "page", feature = "program"))]
pub mod clubs;
#[cfg(any(feature = "page", feature = "coach"))]
pub mod coach_worker;
#[cfg(feature = "page")]
pub mod embed;
#[cfg(any(feature = "page", feature = "program"))]
pub mod socket;

/// Reads a message in the browser. Going by way of a `Value` keeps a copy of the parser out of every type's reader.
#[cfg(feature = "page")]
pub fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    serde_json::from_value(serde_json::from_str(text)?)
}
