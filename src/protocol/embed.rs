//! Messages between a table in a frame and the snippet in the host page. `docs/embedding.md` lists them.

use serde::Serialize;
use serde_json::Value;

use crate::rules::{BySide, Points, Record, Rules, Side, text_enum};

const VERSION: u32 = 1;

text_enum! { pub enum HostCommand { NewGame, Pause, Resume } }

impl HostCommand {
    /// None for a message that is not the game's, or is of another version.
    pub fn read(message: &Value) -> Option<HostCommand> {
        message["command"].as_str().filter(|_| message["pinochle"] == VERSION)?.parse().ok()
    }
}

/// An event with the version that marks it as the game's.
#[derive(Serialize)]
pub struct Versioned {
    pinochle: u32,
    #[serde(flatten)]
    event: HostEvent,
}

impl Versioned {
    pub fn new(event: HostEvent) -> Versioned {
        Versioned { pinochle: VERSION, event }
    }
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
    GameStart { kind: GameKind, rules: Rules, online: bool, resumed: bool },
    HandEnd { kind: GameKind, hand: usize, score: BySide<Points>, totals: BySide<Points>, record: Record },
    GameEnd { kind: GameKind, winner: Side, totals: BySide<Points>, record: Record },
}
