//! What runs in the browser.

#[cfg(feature = "page")]
pub mod page;
#[cfg(feature = "worker")]
pub mod worker;
