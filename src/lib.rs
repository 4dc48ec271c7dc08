//! Pinochle for two, three or four players: the [`rules`], computer players ([`bots`]) and a [`coach`].
//!
//! Depend on the crate with `default-features = false` to get these alone. `docs/engine.md` is the guide.
//!
//! ```
//! use pinochle::{bots::{self, Level}, rules::{Game, Seed}};
//!
//! let seed = Seed::from_number(1);
//! let mut game = Game::from_seed("standard,target=500".parse()?, &seed);
//! while game.winner().is_none() {
//!     match game.hand().view_on_turn().and_then(|view| bots::decide(Level::Easy, &view, 0)) {
//!         Some(action) => game.act(action)?,
//!         None => game.deal_from_seed(&seed)?,
//!     }
//! }
//! assert!(game.totals().iter().any(|&total| total >= 500));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
// Each program uses only part of the code, so unused code is reported only when every feature is on.
#![cfg_attr(
    not(all(
        feature = "coach",
        feature = "engine",
        feature = "page",
        feature = "program",
        feature = "worker"
    )),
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
#[cfg(feature = "page")]
mod course;
mod formats;
#[cfg(any(feature = "coach", feature = "page"))]
mod i18n;
#[cfg(feature = "engine")]
mod js_engine;
mod protocol;
#[cfg(any(feature = "page", feature = "program"))]
mod puzzles;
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
pub use browser::{run_two_handed_worker, run_worker};
#[cfg(feature = "program")]
#[doc(hidden)]
pub use cli::run as run_program;
