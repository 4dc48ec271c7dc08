use serde::{Deserialize, Serialize};

use super::{envelope::Stored, list_set::ListSet};
use crate::puzzles::PuzzleHand;

/// Older mistakes are dropped, which bounds what is stored.
const MOST_MISTAKES: usize = 100;

/// How far the player has come in the course and the puzzles. Names and ids that this release lacks are kept.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub lessons: ListSet<String>,
    /// The puzzles that have been solved, and those that have been tried at all.
    pub solved: ListSet<String>,
    pub tried: ListSet<String>,
    /// Puzzles solved in a row at the first try.
    pub streak: u32,
    pub best_streak: u32,
    /// From the player's reviews, the next to practise first.
    pub mistakes: Vec<PuzzleHand>,
    /// The ids of those that were put right, so that another look at the review does not bring them back.
    pub corrected: ListSet<String>,
}

impl Progress {
    pub fn answer_puzzle(&mut self, id: &str, is_right: bool) {
        if self.tried.insert(id.into()) {
            self.streak = if is_right { self.streak.saturating_add(1) } else { 0 };
            self.best_streak = self.best_streak.max(self.streak);
        }
        if is_right {
            self.solved.insert(id.into());
        }
    }

    pub fn add_mistake(&mut self, hand: PuzzleHand) {
        if !self.mistakes.contains(&hand) && !self.corrected.contains(hand.id()) {
            self.mistakes.push(hand);
            self.mistakes.drain(..self.mistakes.len().saturating_sub(MOST_MISTAKES));
        }
    }

    /// One that is made again goes to the end of the list.
    pub fn answer_mistake(&mut self, hand: &PuzzleHand, is_right: bool) {
        self.mistakes.retain(|other| other != hand);
        if is_right {
            self.corrected.insert(hand.id().into());
        }
        self.add_mistake(hand.clone());
    }

    pub fn merge(&mut self, other: Progress) {
        self.lessons.merge(other.lessons);
        self.solved.merge(other.solved);
        self.tried.merge(other.tried);
        self.corrected.merge(other.corrected);
        self.best_streak = self.best_streak.max(other.best_streak);
        for hand in std::mem::take(&mut self.mistakes).into_iter().chain(other.mistakes) {
            self.add_mistake(hand);
        }
    }
}

impl Stored for Progress {
    const KIND: &str = "progress";
}
