//! The rules of the game. Pure: no clock, no I/O, no global randomness.

mod action;
mod auction;
mod card;
mod cards;
mod claim;
mod deal;
mod game;
mod hand;
mod illegal;
mod meld;
pub mod options;
mod position;
mod record;
mod score;
mod seat;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod text;
mod trick;
mod view;

pub use action::Action;
pub use auction::{BID_STEP, MAX_BID};
pub use card::{Card, Rank, Suit};
pub use cards::Cards;
pub use deal::{Deal, Seed, below};
pub use game::Game;
pub use hand::Hand;
pub use illegal::Illegal;
pub use meld::{Meld, MeldKind, Melds};
pub use options::{Preset, Rules};
pub use position::{Ending, Phase, Position};
pub use record::{HandRecord, MAX_RECORD_BYTES, Record, RecordError};
pub use score::HandScore;
pub use seat::{BySeat, ByTeam, Seat, Team};
pub use text::{ParseError, decode_text};
pub(crate) use text::{serde_as_text, word_enum};
pub use trick::Trick;
pub use view::{Next, View};

pub type Points = i32;
