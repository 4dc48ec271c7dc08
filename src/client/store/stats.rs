use serde::{Deserialize, Serialize};

use super::envelope::Stored;
use crate::{
    rules::{HandScore, Points, Seat},
    table::Snapshot,
};

/// Every finished game, oldest first. Whole games are kept, not sums, so that two lists can be merged.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stats(pub Vec<GameResult>);

#[derive(Debug, Serialize, Deserialize)]
pub struct GameResult {
    pub id: String,
    /// The bots' level, or `online`.
    pub level: String,
    /// The nearest preset, with `+` after it if options were changed.
    pub rules: String,
    pub won: bool,
    /// Whether hints or undo were used.
    pub helped: bool,
    /// The side's total less the best other side's.
    pub margin: Points,
    /// Hands that came to a meld.
    pub hands: u32,
    /// The player's own meld over those hands.
    pub meld: u32,
    /// The player's own contracts, and how many were made.
    pub bids: u32,
    pub made: u32,
    /// The side's best score in one hand.
    pub best: Points,
}

impl GameResult {
    /// The result for the player in `seat`, without help.
    pub fn new(id: String, level: &str, end: &Snapshot, seat: Seat) -> GameResult {
        let (rules, sheet) = (end.position.rules(), &end.sheet);
        let (side, (preset, changes)) = (rules.seating().side_of(seat), rules.nearest_preset());
        let count = |test: &dyn Fn(&HandScore) -> bool| sheet.iter().filter(|hand| test(hand)).count() as u32;
        GameResult {
            id,
            level: level.into(),
            rules: format!("{preset}{}", if changes.is_empty() { "" } else { "+" }),
            won: end.winner == Some(side),
            helped: false,
            margin: rules.seating().lead(side, &end.totals()),
            hands: count(&|hand| hand.trump.is_some()),
            meld: sheet.iter().map(|hand| hand.meld[seat].unsigned_abs()).sum(),
            bids: count(&|hand| hand.declarer == seat),
            made: count(&|hand| hand.declarer == seat && hand.made()),
            best: sheet.iter().map(|hand| hand.score[side]).max().unwrap_or(0),
        }
    }
}

impl Stats {
    /// Adds a game, unless it is there already.
    pub fn add(&mut self, game: GameResult) {
        if !self.0.iter().any(|known| known.id == game.id) {
            self.0.push(game);
        }
    }
}

impl Stored for Stats {
    const KIND: &str = "stats";
}
