//! What the store knows of a table beside its log, so that it can find and expire one that is not loaded.

use super::{
    durable::Person,
    matching::takes_newcomers,
    state::{Room, Timeouts},
};
use crate::{
    protocol::{
        api::{Participant, PlayerId, PublicTable, TableStage},
        socket::Digest,
    },
    rules::{Preset, Rules, text_enum},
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
    /// The [`rules_key`], if quick play may send a player here to wait for a seat.
    pub open_rules: Option<String>,
    /// A [`PublicTable`] as JSON, while the table is public and someone is at it.
    pub summary: Option<String>,
}

/// A player with a seat in a lobby or a game, and the preset if their rating depends on it.
pub type SeatedPlayer = (PlayerId, Option<Preset>);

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
    pub fn seated_players(&self) -> Vec<SeatedPlayer> {
        let is_on = self.state.assignment.is_none() && (self.table().is_none() || self.state.is_undecided());
        let player = |(seat, person): (_, &Person)| {
            let preset = self.state.is_at_stake(seat).then(|| self.state.settings.rules.nearest_preset().0);
            Some((
                person.player.clone().filter(|_| is_on && !person.left || self.state.is_in_round())?,
                preset,
            ))
        };
        self.state.seated().filter_map(player).collect()
    }

    pub fn summary(&self, code: &str) -> Option<PublicTable> {
        let seating = self.state.public.then(|| self.state.seating())?;
        let people =
            seating.seats().filter_map(|seat| self.connection_at(seat)).chain(self.waiting()).count();
        let player = |seat| {
            let person = self.state.seats[seat].as_ref().filter(|person| !person.left)?;
            let (name, id, picture) = (person.name.clone(), person.player.clone(), person.picture);
            Some(Participant { name, id, picture, rating: self.rating_of(person), ..Participant::default() })
        };
        (people > 0).then(|| PublicTable {
            code: code.into(),
            rules: self.state.settings.rules,
            stage: match self.table() {
                None => TableStage::Lobby,
                Some(_) if self.state.is_undecided() => TableStage::Playing,
                Some(_) => TableStage::Over,
            },
            quick: self.state.quick,
            rated: self.state.is_rated(),
            players: seating.seats().map(player).collect(),
            totals: self.table().map(|table| table.game().totals().as_slice().into()).unwrap_or_default(),
            people,
            free_seats: self.free_seats(),
        })
    }

    pub fn listing(&self, code: &str) -> Listing {
        let (lobby, summary) = (self.quick_lobby(), self.summary(code));
        let clients = self.state.seated().filter_map(|(_, person)| self.quick_clients.get(&person.id));
        let clients: Vec<String> = clients.filter(|_| lobby.is_some()).map(|&id| client_key(id)).collect();
        Listing {
            retention: self.retention(),
            quick_rules: lobby.map(|settings| rules_key(&settings.rules)),
            quick_clients: clients.join(" "),
            open_rules: summary
                .as_ref()
                .filter(|table| takes_newcomers(table))
                .map(|table| rules_key(&table.rules)),
            summary: summary.and_then(|table| serde_json::to_string(&table).ok()),
        }
    }

    pub(super) fn retention(&self) -> Retention {
        let someone_stays = self.state.seated().any(|(_, person)| !person.left);
        match (self.state.stage(), someone_stays) {
            _ if self.is_log_full() => Retention::Empty,
            _ if self.state.is_in_round() => Retention::Game,
            _ if self.state.assignment.is_some() => Retention::Ended,
            (None, false) => Retention::Empty,
            (None, true) if !self.state.quick => Retention::Lobby,
            (None | Some(Stage::Over), true) | (Some(_), false) => Retention::Ended,
            (Some(_), true) => Retention::Game,
        }
    }
}
