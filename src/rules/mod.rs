//! The rules of the game. Pure: no clock, no I/O, no global randomness.

mod action;
mod auction;
mod bid;
mod card;
mod cards;
mod claim;
mod deal;
mod game;
mod hand;
mod illegal;
mod meld;
pub mod options;
mod phase;
mod position;
mod record;
mod score;
mod seating;
#[cfg(test)]
mod tests;
mod text;
mod trick;
mod view;

pub use action::Action;
pub use auction::{Auction, Call};
pub use bid::{BID_STEP, MAX_BID};
pub use card::{Card, Rank, Suit};
pub use cards::Cards;
pub use deal::{Deal, DealError, Seed, below};
pub use game::Game;
pub use hand::Hand;
pub use illegal::IllegalAction;
pub use meld::{Meld, MeldKind, Melds};
pub use options::{OptionError, Preset, Rules};
pub use phase::{Ending, Phase};
pub use position::Position;
pub use record::{HandRecord, NextHandError, Record, RecordError, RecordErrorKind};
pub use score::HandScore;
pub use seating::{BySeat, BySide, Seat, SeatError, Seating, Side};
#[cfg(test)]
pub(crate) use tests::support as testing;
pub use text::ParseError;
pub(crate) use text::{find_name, text_enum};
pub use trick::Trick;
pub use view::{LegalActions, View, ViewError};

pub type Points = i32;
