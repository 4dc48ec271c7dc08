//! One online table: its people, its lobby and its game. A room does no I/O and reads no clock.
//!
//! Its task passes in one event, stores the [`journal`](Room::journal), and calls
//! [`commit`](Room::commit) or [`roll_back`](Room::roll_back). Only then does it
//! [take the outgoing messages](Room::take_outgoing), so nobody is told of a change that is not on disk.

mod assignment;
mod chat;
pub(crate) mod durable;
mod joining;
mod listing;
pub mod matching;
mod names;
mod outgoing;
mod refused;
mod requests;
mod results;
mod seats;
mod state;
#[cfg(test)]
mod tests;
mod tick;
mod waiting;

pub use assignment::{Assignment, Plan, Report};
pub use chat::SavedLine;
pub use joining::{Identity, JoinMode, JoinRequest};
pub use listing::{Listing, Retention, SeatedPlayer, UNLOAD_AFTER, client_key, rules_key};
pub use names::{number_namesakes, player_name, title};
pub use refused::Refused;
pub use requests::check_settings;
pub use results::{FinishedGame, RatedResult, Results};
pub use state::{ConnectionId, Room, SavedRoom, Timeouts, random_seed};
pub use tick::Tick;
