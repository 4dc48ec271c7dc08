//! What the browser keeps between visits. `docs/formats.md` describes each format.

mod backup;
mod days;
mod save;
mod settings;
mod stats;
mod vault;

use serde::{Deserialize, Serialize};

pub use backup::{export, import};
pub use days::DaysPlayed;
pub use save::{Marks, Save};
pub use settings::{Back, Choices, Settings, Sort, Theme};
pub use stats::{GameResult, Stats, Summary};
pub use vault::{Storage, Stored, Trouble, Vault, decode, encode};

use crate::table::{Millis, online::Checker};

/// What takes a person back to their seat at an online table.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub code: String,
    pub token: String,
    pub used_at: Millis,
    pub checker: Checker,
}

impl Stored for Ticket {
    const KIND: &str = "seat";
}
