use serde::{Deserialize, Serialize};

use super::Stored;
use crate::rules::{HandScore, Points, Seat};

/// Every finished game, oldest first. Whole games are kept, not sums, so that two lists can be merged.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stats(pub Vec<GameResult>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub id: String,
    /// The bots' level, or `online`.
    pub level: String,
    /// The nearest preset, with `+` after it if options were changed.
    pub rules: String,
    pub won: bool,
    /// Whether hints or undo were used.
    pub helped: bool,
    /// The team's total less the other team's.
    pub margin: Points,
    /// Hands that came to a meld.
    pub hands: u32,
    /// The player's own meld over those hands.
    pub meld: u32,
    /// The player's own contracts, and how many were made.
    pub bids: u32,
    pub made: u32,
    /// The team's best score in one hand.
    pub best: Points,
}

impl GameResult {
    /// Fills in what follows from the score sheet.
    pub fn new(id: String, level: &str, rules: String, sheet: &[HandScore], seat: Seat) -> GameResult {
        let count = |test: &dyn Fn(&HandScore) -> bool| sheet.iter().filter(|hand| test(hand)).count() as u32;
        let (team, totals) = (seat.team(), HandScore::totals(sheet));
        GameResult {
            id,
            level: level.into(),
            rules,
            won: false,
            helped: false,
            margin: totals[team] - totals[team.other()],
            hands: count(&|hand| hand.trump.is_some()),
            meld: sheet.iter().map(|hand| hand.meld[seat].unsigned_abs()).sum(),
            bids: count(&|hand| hand.declarer == seat),
            made: count(&|hand| hand.declarer == seat && hand.made()),
            best: sheet.iter().map(|hand| hand.score[team]).max().unwrap_or(0),
        }
    }
}

/// The games at one level under one set of rules.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Summary<'a> {
    pub level: &'a str,
    pub rules: &'a str,
    pub games: u64,
    pub wins: u64,
    pub helped: u64,
    pub bids: u64,
    pub made: u64,
    pub hands: u64,
    pub meld: u64,
    pub best: Points,
}

impl Stats {
    /// Adds a game, unless it is there already.
    pub fn add(&mut self, game: GameResult) {
        if !self.0.iter().any(|known| known.id == game.id) {
            self.0.push(game);
        }
    }

    pub fn summaries(&self) -> Vec<Summary<'_>> {
        let mut rows: Vec<Summary> = Vec::new();
        for game in &self.0 {
            let (level, rules) = (game.level.as_str(), game.rules.as_str());
            let row = match rows.iter().position(|row| (row.level, row.rules) == (level, rules)) {
                Some(index) => &mut rows[index],
                None => rows.push_mut(Summary { level, rules, best: game.best, ..Summary::default() }),
            };
            row.games += 1;
            row.wins += u64::from(game.won);
            row.helped += u64::from(game.helped);
            row.bids += u64::from(game.bids);
            row.made += u64::from(game.made);
            row.hands += u64::from(game.hands);
            row.meld += u64::from(game.meld);
            row.best = row.best.max(game.best);
        }
        rows
    }
}

impl Stored for Stats {
    const KIND: &str = "stats";
}
