//! Every message between the page, the server, the workers and the embedding page.

#[cfg(any(feature = "page", feature = "worker"))]
pub mod bot_worker;
#[cfg(any(feature = "page", feature = "coach"))]
pub mod coach_worker;
#[cfg(feature = "page")]
pub mod embed;
#[cfg(any(feature = "page", feature = "program"))]
pub mod socket;
