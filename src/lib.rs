//! Four-player partnership pinochle.

// Each program uses part of the code. Only a native build with every feature sees all of it, so that
// is the one in which unused code is an error.
#![cfg_attr(
    not(all(feature = "coach", feature = "page", feature = "program", feature = "worker")),
    allow(dead_code, unused_imports)
)]

mod bots;
#[cfg(feature = "program")]
mod cli;
mod coach;
mod rules;
#[cfg(feature = "program")]
mod server;
#[cfg(any(feature = "page", feature = "program"))]
mod table;
#[cfg(any(feature = "coach", feature = "page", feature = "worker"))]
mod web;

#[cfg(feature = "program")]
#[doc(hidden)]
pub use cli::run as run_program;
