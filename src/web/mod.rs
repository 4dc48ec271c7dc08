//! What runs in the browser.
//!
//! Only `page`, `worker` and `review::shell` touch it. The rest is pure and tested natively: the [`app`] turns input and
//! time into state and effects, and [`scene`] turns that state into a tree of nodes.

#[cfg(any(feature = "page", feature = "coach"))]
pub mod page;
#[cfg(feature = "worker")]
pub mod worker;

mod address;
mod app;
mod effect;
mod json;
mod messages;
mod node;
mod online;
mod presenter;
mod review;
mod scene;
mod solo;
mod stored;
#[cfg(test)]
mod tests;
