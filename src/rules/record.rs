//! A game as its deals and actions. `formats::record` reads and writes it as JSON.

use std::fmt;

use serde::Serialize;

use super::{Action, BySeat, Cards, DealError, IllegalAction, OptionError, ParseError, Rules, Seat, Stock};

/// Well-formed deals and actions. [`Game::replay`](super::Game::replay) checks that they are legal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    /// The rules of the whole game.
    pub rules: Rules,
    /// The hands in order. The last may be unfinished.
    pub hands: Vec<HandRecord>,
}

/// One hand of a [`Record`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HandRecord {
    /// Who dealt.
    pub dealer: Seat,
    /// The cards dealt to each seat.
    pub deal: BySeat<Cards>,
    /// The cards dealt face down; none under most rules.
    #[serde(skip_serializing_if = "Cards::is_empty")]
    pub kitty: Cards,
    /// The stock of the two-handed game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stock: Option<Stock>,
    /// The actions in order. Who took each follows from the rules.
    pub actions: Vec<Action>,
}

impl HandRecord {
    /// The same hand with the table turned, so that `seat` is the first.
    pub(crate) fn turned_to(&self, seat: Seat) -> HandRecord {
        let seating = self.deal.seating();
        HandRecord {
            dealer: seating.after(Seat::FIRST, seating.distance(seat, self.dealer)),
            deal: seating.by_seat(|place| self.deal[seating.after(seat, place.index())]),
            ..self.clone()
        }
    }
}

/// Why the next hand cannot be dealt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NextHandError {
    /// A side has won.
    #[error("the game is already over")]
    GameOver,
    /// The current hand is under way.
    #[error("the hand before is not finished")]
    HandUnfinished,
}

/// What is wrong with a record, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct RecordError {
    /// The index of the hand, from 0.
    pub hand: Option<usize>,
    /// The index of the action in that hand, from 0.
    pub action: Option<usize>,
    /// What is wrong.
    pub kind: RecordErrorKind,
}

/// The cause of a [`RecordError`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RecordErrorKind {
    /// The file could not be opened or read.
    #[error("{0}")]
    Io(String),
    #[error("the file is over 1 MiB, too large for a game record")]
    TooLarge,
    #[error("the file is not text in UTF-8 or UTF-16")]
    NotText,
    #[error("the file is empty")]
    Empty,
    /// The JSON ends early.
    #[error("not one JSON record: {detail}")]
    Truncated { detail: String },
    #[error("not one JSON record: {detail}")]
    NotJson { line: usize, detail: String },
    #[error("not a game record: \"format\" must be \"pinochle-record\"")]
    NotRecord,
    #[error("version {0} is newer than this program, which reads version 1")]
    NewerVersion(u64),
    #[error("\"{key}\" must be {expected}")]
    BadField { key: &'static str, expected: &'static str },
    #[error(transparent)]
    BadRules(#[from] OptionError),
    #[error("seat {seat}: {error}")]
    BadCards { seat: Seat, error: ParseError },
    #[error("the kitty: {0}")]
    BadKitty(ParseError),
    #[error(transparent)]
    BadDeal(#[from] DealError),
    #[error(transparent)]
    UnexpectedHand(#[from] NextHandError),
    #[error("seat {expected} deals this hand, not seat {found}")]
    WrongDealer { expected: Seat, found: Seat },
    #[error("an action must be a string")]
    ActionNotText,
    #[error(transparent)]
    BadAction(ParseError),
    #[error("{action}: {error}")]
    IllegalAction { action: Action, error: IllegalAction },
    /// A review was asked for a seat that the record's table lacks.
    #[error("this record's table has no seat {0}")]
    NoSuchSeat(Seat),
    #[error("the stock: {0}")]
    BadStock(ParseError),
}

impl RecordError {
    pub(crate) fn in_hand(hand: usize, kind: impl Into<RecordErrorKind>) -> RecordError {
        RecordError { hand: Some(hand), action: None, kind: kind.into() }
    }

    pub(crate) fn in_action(hand: usize, action: usize, kind: RecordErrorKind) -> RecordError {
        RecordError { hand: Some(hand), action: Some(action), kind }
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> String {
        self.kind.to_string()
    }
}

impl From<RecordErrorKind> for RecordError {
    fn from(kind: RecordErrorKind) -> RecordError {
        RecordError { hand: None, action: None, kind }
    }
}

/// Counts hands and actions from 1, for people.
impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.hand, self.action) {
            (Some(hand), Some(action)) => {
                write!(f, "hand {}, action {}: {}", hand + 1, action + 1, self.kind)
            }
            (Some(hand), None) => write!(f, "hand {}: {}", hand + 1, self.kind),
            _ => self.kind.fmt(f),
        }
    }
}
