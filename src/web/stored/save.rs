use serde::{Deserialize, Serialize};

use super::Stored;
use crate::{
    bots::Level,
    rules::{Game, Record, Seed},
    table::Millis,
};

/// A solo game: its record, and what is not the game itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// Tells this game from every other.
    pub id: String,
    pub saved_at: Millis,
    /// The player's name; the bots' come from the language.
    pub name: String,
    pub level: Level,
    pub seed: Seed,
    /// The time that was left for the decision under way.
    pub clock: Option<Millis>,
    pub marks: Marks,
    pub record: Record,
}

/// The help that the player had.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    pub hints: bool,
    pub undo: bool,
    /// A bot moved for the player, whose time had run out.
    pub autoplay: bool,
}

impl Save {
    /// How far the game has come. Of two saves of one game, the further is the one to keep.
    pub fn progress(&self) -> (usize, usize) {
        (self.record.hands.len(), self.record.hands.last().map_or(0, |hand| hand.actions.len()))
    }

    /// Whether the first round of calls is over.
    pub fn is_begun(&self) -> bool {
        self.progress() > (1, 3)
    }

    pub fn game(&self) -> Result<Game, String> {
        Game::replay(&self.record).map_err(|why| why.to_string())?.ok_or_else(|| "it has no hand".into())
    }
}

impl Stored for Save {
    const KIND: &str = "save";

    fn check(&self) -> Result<(), String> {
        self.game().map(drop)
    }
}
