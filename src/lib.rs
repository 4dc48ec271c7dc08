//! Four-player partnership pinochle.
//!
//! The package builds four programs: the `pinochle` command, the page, the page's worker and the coach.
//! Their entry points are all that it exports; other programs use the formats in `docs/`.

// Each program uses part of the code. Only a native build with every feature sees all of it, so that
// is the one in which unused code is an error.
#![cfg_attr(
    not(all(feature = "coach", feature = "page", feature = "worker", not(target_arch = "wasm32"))),
    allow(dead_code, unused_imports)
)]

mod bots;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod coach;
mod rules;
#[cfg(not(target_arch = "wasm32"))]
mod server;
mod table;
mod web;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::run as run_program;
#[cfg(feature = "page")]
#[doc(hidden)]
pub use web::page::run as run_page;
#[cfg(feature = "coach")]
#[doc(hidden)]
pub use web::page::run as run_coach;
#[cfg(feature = "worker")]
#[doc(hidden)]
pub use web::worker::run as run_worker;
