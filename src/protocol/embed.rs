//! Messages between a table in a frame and the snippet in the host page. `docs/embedding.md` lists them.

use serde::{Deserialize, Serialize};

use crate::rules::{BySide, Points, Record, Side};

const VERSION: u32 = 1;

/// A message with the version that marks it as the game's.
#[derive(Serialize, Deserialize)]
pub struct Versioned<T> {
    pinochle: u32,
    #[serde(flatten)]
    message: T,
}

impl<T> Versioned<T> {
    pub fn new(message: T) -> Versioned<T> {
        Versioned { pinochle: VERSION, message }
    }

    pub fn into_current(self) -> Option<T> {
        (self.pinochle == VERSION).then_some(self.message)
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
pub enum HostCommand {
    NewGame,
    Pause,
    Resume,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameKind {
    Game,
    Practice,
    Lesson,
    Daily,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", content = "detail", rename_all = "kebab-case")]
pub enum HostEvent {
    Ready {},
    HandEnd { kind: GameKind, hand: usize, score: BySide<Points>, totals: BySide<Points>, record: Record },
    GameEnd { kind: GameKind, winner: Side, totals: BySide<Points>, record: Record },
}
