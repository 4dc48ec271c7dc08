//! Four-player partnership pinochle.

// Each program uses part of the code. Only a native build with every feature sees all of it, so that
// is the one in which unused code is an error.
#![cfg_attr(
    not(all(feature = "coach", feature = "page", feature = "program", feature = "worker")),
    allow(dead_code, unused_imports)
)]

pub mod bots;
#[cfg(any(feature = "coach", feature = "page", feature = "worker"))]
mod browser;
#[cfg(feature = "program")]
mod cli;
#[cfg(feature = "page")]
mod client;
pub mod coach;
mod formats;
#[cfg(any(feature = "coach", feature = "page"))]
mod i18n;
mod protocol;
pub mod rules;
#[cfg(feature = "program")]
mod server;
#[cfg(feature = "page")]
mod settings;
#[cfg(any(feature = "page", feature = "program"))]
mod table;
#[cfg(feature = "page")]
mod ui;

// The entry points of `src/bin`. They are not part of the library's API.
#[cfg(feature = "coach")]
#[doc(hidden)]
pub use browser::run_coach;
#[cfg(feature = "page")]
#[doc(hidden)]
pub use browser::run_page;
#[cfg(feature = "worker")]
#[doc(hidden)]
pub use browser::run_worker;
#[cfg(feature = "program")]
#[doc(hidden)]
pub use cli::run as run_program;
