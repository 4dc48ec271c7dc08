//! Messages between the page and the bots' worker, posted as JSON text.

use serde::{Deserialize, Serialize};

use crate::{
    bots::Level,
    rules::{Action, View},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BotRequest {
    pub id: u32,
    pub level: Level,
    pub seed: u64,
    pub view: View,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BotResponse {
    pub id: u32,
    pub action: Option<Action>,
}
