//! The coach in the browser: the review page, and the worker that also serves the game's hints.

mod desk;
#[cfg(feature = "coach")]
mod shell;
#[cfg(test)]
mod tests;
