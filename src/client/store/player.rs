use serde::{Deserialize, Serialize};

use super::envelope::Stored;
use crate::protocol::api::PlayerId;

/// This browser's player on one server.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredPlayer {
    pub id: PlayerId,
    pub key: String,
    /// The name that the server was last given. Empty until the person has chosen one.
    pub name: String,
    /// A key that the server has been asked to take in place of `key`, with no answer yet.
    pub next_key: Option<String>,
}

impl Stored for StoredPlayer {
    const KIND: &str = "player";
}
