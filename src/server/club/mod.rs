//! A club's event: who plays, its rounds and its standings. It does no I/O and reads no clock.
//!
//! An event is one stored value, which any server changes under its row's lock. Its tables are ordinary rooms:
//! `event_task` gives each its plan, and reads its report.

pub mod calendar;
mod changes;
mod event;
mod rounds;
mod scoring;
mod seating;
#[cfg(test)]
mod tests;
mod views;

pub use changes::{ChangeError, checked_settings};
pub use event::{Event, Facts, RoundTable};
pub use scoring::{Place, season_standings};
