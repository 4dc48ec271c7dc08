//! The coach in the browser: the review page, and the worker that also serves the game's hints.
