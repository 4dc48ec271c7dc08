//! The coach in the browser: the review page, and the worker that also serves the game's hints.
//!
//! Only `shell` touches the browser. [`app`] turns input into state and effects, and [`scene`] draws it.

mod app;
mod desk;
mod opening;
mod scene;
#[cfg(feature = "coach")]
mod shell;
mod study;
#[cfg(test)]
mod tests;
