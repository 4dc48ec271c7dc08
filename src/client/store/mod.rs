//! What the browser keeps between visits. `docs/formats.md` describes each format.

pub mod backup;
mod choices;
mod days;
mod envelope;
mod finished;
mod list_set;
mod player;
mod progress;
mod rule_sets;
mod save;
mod seat_token;
mod stats;
mod storage;

pub use choices::Choices;
pub use days::DaysPlayed;
pub use envelope::DecodeError;
pub use finished::Finished;
pub use player::StoredPlayer;
pub use progress::Progress;
pub use rule_sets::RuleSets;
pub use save::{Mode, Save, SavedTiming};
pub use seat_token::{ClientId, SeatToken};
pub use stats::{GameResult, Stats};
pub use storage::{Storage, Store, StoreError};
