//! What the store knows of a table beside its log, so that it can find and expire one that is not loaded.

use super::state::{Room, Timeouts};
use crate::{
    protocol::socket::Digest,
    rules::{Rules, text_enum},
    table::{Millis, Stage},
};

/// How long a table with nobody at it stays in memory.
pub const UNLOAD_AFTER: Millis = 10_000;

text_enum! {
    /// What decides how long a table with nobody at it is kept. The names are stored.
    pub enum Retention { Empty, Lobby, Game, Ended }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    pub retention: Retention,
    /// The [`rules_key`], if quick play may seat people here.
    pub quick_rules: Option<String>,
    /// The [`client_key`] of each person that quick play has seated in this lobby.
    pub quick_clients: String,
}

pub fn rules_key(rules: &Rules) -> String {
    rules.to_string()
}

/// A hash, since whoever knows a client's id can give up its seat.
pub fn client_key(client_id: u64) -> String {
    Digest::of(client_id.to_le_bytes()).to_string()
}

impl Timeouts {
    pub fn lifetime(self, retention: Retention) -> Millis {
        match retention {
            Retention::Lobby | Retention::Game => self.table,
            Retention::Ended => self.table / 24,
            Retention::Empty => UNLOAD_AFTER.min(self.table / 24),
        }
    }
}

impl Room {
    /// It changes only together with the journal.
    pub fn listing(&self) -> Listing {
        let lobby = self.quick_lobby();
        let clients = self.state.seated().filter_map(|(_, person)| self.quick_clients.get(&person.id));
        let clients: Vec<String> = clients.filter(|_| lobby.is_some()).map(|&id| client_key(id)).collect();
        Listing {
            retention: self.retention(),
            quick_rules: lobby.map(|settings| rules_key(&settings.rules)),
            quick_clients: clients.join(" "),
        }
    }

    pub(super) fn retention(&self) -> Retention {
        let someone_stays = self.state.seated().any(|(_, person)| !person.left);
        match (self.state.stage(), someone_stays) {
            _ if self.is_log_full() => Retention::Empty,
            (None, false) => Retention::Empty,
            (None, true) if !self.state.quick => Retention::Lobby,
            (None | Some(Stage::Over), true) | (Some(_), false) => Retention::Ended,
            (Some(_), true) => Retention::Game,
        }
    }
}
