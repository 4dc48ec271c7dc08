//! Positions in which one action is clearly best, on what the player can know. `docs/learning.md` has the method.

#[cfg(feature = "program")]
mod mining;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

#[cfg(feature = "program")]
pub use self::mining::mine;
use crate::{
    coach::Reason,
    formats::link::SharedHand,
    rules::{Action, HandRecord, Record, Rules, Seat, Standing, text_enum},
};

text_enum! {
    pub enum Theme { Bidding, Passing, Leading, Following, TwoHanded }
}

text_enum! {
    /// By the weakest bot that finds the answer: `easy`, `normal` or `expert`.
    pub enum Grade { Easy, Medium, Hard }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    pub hand: PuzzleHand,
    pub theme: Theme,
    pub grade: Grade,
    /// The calls or the passes of cards to choose from. Empty where any legal action may be chosen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Action>,
    /// The best action, and any card that is as good.
    pub answers: Vec<Action>,
    pub reason: Reason,
}

/// A hand up to a decision of seat 0, as a hand link.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PuzzleHand(String);

impl PuzzleHand {
    /// Turns the table so that `seat`, which is on turn, is the first.
    pub fn new(rules: Rules, hand: &HandRecord, seat: Seat) -> PuzzleHand {
        let hand = hand.turned_to(seat);
        PuzzleHand(SharedHand { rules, seat: Seat::FIRST, standing: Standing::start(&rules), hand }.encode())
    }

    /// The end of the link's checksum, which stays the same when puzzles are added or removed.
    pub fn id(&self) -> &str {
        self.0.get(self.0.len().saturating_sub(6)..).unwrap_or_default()
    }

    pub fn record(&self) -> Option<Record> {
        Some(SharedHand::decode(&self.0).ok()?.record())
    }
}
