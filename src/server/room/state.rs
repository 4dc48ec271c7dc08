//! A room's state, and its journal of changes that are waiting to be stored.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use rand_chacha::{ChaCha20Rng, rand_core::Rng};

use super::{
    chat::SavedLine,
    durable::{DurableState, Entry, Person, ReplayError},
    refused::Refused,
};
use crate::{
    protocol::{
        api::{PlayerId, Rating},
        socket::{Digest, Refusal, ServerMessage, TableSettings},
    },
    rules::{Action, BySeat, Seat, Seed},
    table::{Millis, Stage, Table},
};

/// How long a room waits before it tries a failing store again.
const STORE_RETRY: Millis = 1000;

pub type ConnectionId = u64;

/// How long the server waits for people who are disconnected.
#[derive(Debug, Clone, Copy, Default)]
pub struct Timeouts {
    /// Until a bot plays a disconnected person's seat.
    pub seat: Millis,
    /// Until a table with nobody at it is removed.
    pub table: Millis,
}

/// Messages for one connection.
#[derive(Debug)]
pub struct Outgoing {
    pub connection: ConnectionId,
    pub messages: Vec<ServerMessage>,
    /// Whether the connection closes after them.
    pub is_last: bool,
}

pub(super) struct Connection {
    pub id: ConnectionId,
    /// While they have a seat, only the id here is current: see [`Room::person`].
    pub person: Person,
    pub pledge: Option<Digest>,
    /// Whether they see typed chat at a public table.
    pub free_chat: bool,
    pub avoids: Vec<PlayerId>,
    pub page_revision: Option<u32>,

    pub queued: Vec<ServerMessage>,
    /// Whether the room has changed since they were last sent it.
    pub is_outdated: bool,
    /// The number of the game whose hands they were last sent, and how many of its hands.
    pub hands_sent: (u32, usize),
}

/// Someone without a seat or a connection, whose token is still recognised.
pub(super) struct Absent {
    pub person: Person,
    /// Whether the host removed them. Otherwise they are a disconnected spectator.
    pub is_removed: bool,
}

/// State that is reset at every step of the game.
#[derive(Default)]
pub(super) struct TurnState {
    pub step: u32,
    pub since: Millis,
    /// When the person on turn was pinged for running out of time, and whether they have answered.
    pub ping: Option<(Millis, bool)>,
    /// Whether the person on turn has had extra time for reconnecting.
    pub extended: bool,
    /// Whether the store failed during this step. If so, nobody forfeits it.
    pub store_failed: bool,
    pub bot_wanted: bool,
    pub bot_action: Option<Action>,
}

/// A table as the store has it.
pub struct SavedRoom {
    pub log: Vec<Entry>,
    pub chat: VecDeque<SavedLine>,
    /// How long nobody has been at it.
    pub idle: Millis,
}

pub struct Room {
    pub(super) state: DurableState,
    /// The entries that are applied to `state` but not yet stored.
    journal: Vec<Entry>,
    /// `state` as it was before the journal.
    pub(super) stored_state: Option<Box<DurableState>>,
    pub(super) stored_entries: u32,
    /// When to try the store again, while it is failing.
    pub(super) retry_at: Option<Millis>,
    /// While it is not, the whole table waits.
    pub(crate) is_store_writable: bool,

    pub(super) connections: Vec<Connection>,
    /// The last messages for connections that the room has closed.
    pub(super) closing: Vec<Outgoing>,
    /// Oldest first.
    pub(super) absent: VecDeque<Absent>,
    /// Someone to disconnect, and why, once the loss of their seat is stored.
    pub(super) evicted: Option<(Person, Refused)>,
    /// The ids of those whose seats an event has just taken, and who are still connected.
    pub(super) unseated: Vec<u32>,
    /// The `client_id` with which each person, by id, asked for quick play.
    pub(super) quick_clients: HashMap<u32, u64>,
    pub(super) last_person_id: u32,
    /// When each seat's person was last connected.
    pub(super) last_seen: BySeat<Millis>,
    pub(super) host: Option<u32>,
    /// The ids of the spectators who have asked for a seat, in that order.
    pub(super) reserved: Vec<u32>,
    /// Each player's ratings by preset, as they were last read.
    pub(super) ratings: HashMap<PlayerId, BTreeMap<String, Rating>>,
    /// The ids of those who have asked for another game.
    pub(super) rematch: HashSet<u32>,
    pub(super) chat: VecDeque<SavedLine>,
    pub(super) has_unstored_chat: bool,
    /// The id of each person's latest chat line, by the person's id.
    pub(super) last_chat_ids: HashMap<u32, u32>,

    /// Since when a game's start has waited for pledges.
    pub(super) starting_since: Option<Millis>,
    /// Since when the next deal has waited for nonces.
    pub(super) pledges_fixed_at: Option<Millis>,
    pub(super) nonces: BySeat<Option<Seed>>,
    pub(super) turn: TurnState,

    pub(super) opened_at: Millis,
    /// Whether quick play has waited long enough to offer bots.
    pub(super) bots_offered: bool,
    /// When the last connection ended, or the room was opened or resumed.
    pub(super) idle_since: Millis,

    pub(super) next_tick: Option<Millis>,
    pub(super) timeouts: Timeouts,
    pub(super) secrets: ChaCha20Rng,
}

impl Room {
    /// A new table. Its tokens and its deals' seeds are generated from `entropy`.
    pub fn open(
        settings: TableSettings,
        quick: bool,
        timeouts: Timeouts,
        entropy: Seed,
        now: Millis,
    ) -> Room {
        let mut secrets = entropy.stream(0);
        let seed = random_seed(&mut secrets);
        let mut room = Room::new(DurableState::open(settings, quick, seed), timeouts, secrets, now);
        room.journal.push(Entry::Open { settings, quick, seed });
        room
    }

    /// Everyone is away, and the turn's clock restarts.
    pub fn resume(
        saved: SavedRoom,
        timeouts: Timeouts,
        entropy: Seed,
        now: Millis,
    ) -> Result<Room, ReplayError> {
        let SavedRoom { log, chat, idle } = saved;
        let mut room = Room::new(DurableState::replay(&log, now)?, timeouts, entropy.stream(0), now);
        // An id is never reused, or a newcomer could be credited with someone else's game or words.
        let id =
            |entry: &Entry| if let Entry::Seat { person: Some(person), .. } = entry { person.id } else { 0 };
        room.last_person_id =
            log.iter().map(id).chain(chat.iter().map(|saved| saved.line.from)).max().unwrap_or(0);
        room.last_chat_ids = chat.iter().filter_map(|saved| Some((saved.line.from, saved.id?))).collect();
        room.last_seen = room.state.seating().by_seat(|_| now.saturating_sub(idle));
        (room.stored_entries, room.chat) = (log.len() as u32, chat);
        Ok(room)
    }

    fn new(state: DurableState, timeouts: Timeouts, secrets: ChaCha20Rng, now: Millis) -> Room {
        let seating = state.seating();
        Room {
            state,
            journal: Vec::new(),
            stored_state: None,
            stored_entries: 0,
            retry_at: None,
            is_store_writable: true,
            connections: Vec::new(),
            closing: Vec::new(),
            absent: VecDeque::new(),
            evicted: None,
            unseated: Vec::new(),
            quick_clients: HashMap::new(),
            last_person_id: 0,
            last_seen: seating.by_seat(|_| now),
            host: None,
            reserved: Vec::new(),
            ratings: HashMap::new(),
            rematch: HashSet::new(),
            chat: VecDeque::new(),
            has_unstored_chat: false,
            last_chat_ids: HashMap::new(),
            starting_since: None,
            pledges_fixed_at: None,
            nonces: seating.by_seat(|_| None),
            turn: TurnState::default(),
            opened_at: now,
            bots_offered: false,
            idle_since: now,

            next_tick: None,
            timeouts,
            secrets,
        }
    }

    /// The settings, if quick play may still seat people here.
    pub fn quick_lobby(&self) -> Option<TableSettings> {
        (self.state.quick && self.state.table.is_none()).then_some(self.state.settings)
    }

    /// The first unstored entry's index in the log, and all the unstored entries. None if nothing has changed.
    pub fn journal(&self) -> Option<(u32, &[Entry])> {
        self.stored_state.as_ref().map(|_| (self.stored_entries, &self.journal[..]))
    }

    /// Notes that the journal is on disk.
    pub fn commit(&mut self) {
        self.stored_entries += self.journal.len() as u32;
        (self.stored_state, self.retry_at) = (None, None);
        self.journal.clear();
        if self.state.pledges.is_none() {
            (self.pledges_fixed_at, self.nonces) = (None, self.state.seating().by_seat(|_| None));
        }
        if self.state.is_playing() {
            self.starting_since = None;
        }
        self.reserved.retain(|&id| self.state.seat_of(id).is_none());
        let stays = |id: &u32| self.state.seated().any(|(_, person)| person.id == *id && !person.left);
        self.rematch.retain(|id| self.state.stage() == Some(Stage::Over) && stays(id));
        self.mark_changed();
    }

    /// Undoes the journal, which could not be stored. `sender` is the connection that asked for the change.
    pub fn roll_back(&mut self, sender: Option<ConnectionId>, now: Millis) {
        let Some(stored) = self.stored_state.take() else { return };
        self.state = *stored;
        self.journal.retain(|entry| matches!(entry, Entry::Open { .. }));
        self.turn.store_failed = true;
        let is_first_failure = self.retry_at.replace(now + STORE_RETRY).is_none();
        for connection in &mut self.connections {
            if is_first_failure || Some(connection.id) == sender {
                connection.queued.push(Refused::storage().into());
            }
        }
    }

    /// Call it before every event. An outage costs nobody their time or their seat.
    pub fn set_store_writable(&mut self, is_writable: bool, now: Millis) {
        let was_writable = std::mem::replace(&mut self.is_store_writable, is_writable);
        if is_writable && was_writable {
            return;
        }
        for seat in self.state.seating().seats() {
            if !self.table().is_some_and(|table| table.players()[seat].bot) {
                self.last_seen[seat] = now;
            }
        }
        if is_writable != was_writable {
            self.restart_clock(now);
        }
        if was_writable && self.state.is_playing() && self.retry_at.is_none() {
            self.connections
                .iter_mut()
                .for_each(|connection| connection.queued.push(Refused::storage().into()));
        }
    }

    /// Gives the turn, or the pause, its whole time again.
    pub fn restart_clock(&mut self, now: Millis) {
        if let Some(table) = &mut self.state.table {
            table.set_timing(table.timing(), now);
            self.turn.ping = None;
            self.mark_changed();
        }
    }

    pub fn set_ratings(&mut self, player: PlayerId, ratings: BTreeMap<String, Rating>) {
        let here: Vec<PlayerId> = self.people().filter_map(|person| person.player.clone()).collect();
        self.ratings.insert(player, ratings);
        self.ratings.retain(|id, _| here.contains(id));
        self.mark_changed();
    }

    /// For the preset nearest to the table's rules.
    pub(super) fn rating_of(&self, person: &Person) -> Option<Rating> {
        self.ratings
            .get(person.player.as_ref()?)?
            .get(self.state.settings.rules.nearest_preset().0.name())
            .copied()
    }

    pub fn idle_for(&self, now: Millis) -> Millis {
        now - self.idle_since
    }

    /// Applies an entry, and adds it to the journal.
    pub(super) fn record(&mut self, entry: Entry, now: Millis) -> Result<(), Refused> {
        let before = self.stored_state.is_none().then(|| Box::new(self.state.clone()));
        self.state.apply(&entry, now).map_err(|why| Refused::new(Refusal::Illegal, why.to_string()))?;
        self.stored_state = self.stored_state.take().or(before);
        self.journal.push(entry);
        Ok(())
    }

    pub(super) fn set_seat(
        &mut self,
        seat: Seat,
        person: Option<Person>,
        now: Millis,
    ) -> Result<(), Refused> {
        self.record(Entry::Seat { seat, person }, now)
    }

    pub(super) fn record_action(&mut self, seat: Seat, action: Action, now: Millis) -> Result<(), Refused> {
        self.record(Entry::Act { seat, action }, now)?;
        if self.table().is_some_and(|table| table.game().winner().is_some()) {
            let seed = self.new_deal_seed();
            self.record(Entry::ReplaceSeed(seed), now)?;
        }
        Ok(())
    }

    /// A seed for the next deal. The pledges made for the previous one are dropped.
    pub(super) fn new_deal_seed(&mut self) -> Seed {
        self.connections.iter_mut().for_each(|connection| connection.pledge = None);
        random_seed(&mut self.secrets)
    }

    pub(super) fn new_token(&mut self) -> String {
        random_seed(&mut self.secrets).to_string()
    }

    pub(super) fn mark_changed(&mut self) {
        self.connections.iter_mut().for_each(|connection| connection.is_outdated = true);
    }

    pub(super) fn table(&self) -> Option<&Table> {
        self.state.table.as_ref()
    }

    /// The person behind the connection with this index.
    pub(super) fn person(&self, index: usize) -> &Person {
        let own = &self.connections[index].person;
        self.state.seated().map(|(_, person)| person).find(|person| person.id == own.id).unwrap_or(own)
    }

    /// The index of this person's connection, if they have one.
    pub(super) fn connection_of(&self, person_id: u32) -> Option<usize> {
        self.connections.iter().position(|connection| connection.person.id == person_id)
    }

    /// The index of the connection of the person in this seat, if they have one.
    pub(super) fn connection_at(&self, seat: Seat) -> Option<usize> {
        self.connection_of(self.state.seats[seat].as_ref()?.id)
    }

    pub(super) fn spectators(&self) -> impl Iterator<Item = &Person> {
        let connected = self.connections.iter().map(|connection| &connection.person);
        connected.filter(|person| self.state.seat_of(person.id).is_none())
    }

    /// The seated people and the spectators.
    pub(super) fn people(&self) -> impl Iterator<Item = &Person> {
        self.state.seated().map(|(_, person)| person).chain(self.spectators())
    }

    pub(super) fn offered_pledges(&self) -> BySeat<Option<Digest>> {
        self.state.seating().by_seat(|seat| self.connections[self.connection_at(seat)?].pledge)
    }

    /// Whether no game is under way or starting, so that seats and rules may change.
    pub(super) fn is_between_games(&self) -> bool {
        !self.state.is_playing() && self.starting_since.is_none() && self.state.pledges.is_none()
    }

    pub(super) fn may_start(&self, person_id: u32) -> bool {
        // A guest waits for people first. A player need not, since other players will join the game.
        let is_ready = |(_, person): (Seat, &Person)| {
            person.id == person_id && (self.bots_offered || person.player.is_some())
        };
        let may_take_bots = self.quick_lobby().is_some() && self.state.seated().any(is_ready);
        self.is_between_games() && (may_take_bots || self.host == Some(person_id))
    }

    pub(super) fn check_host(&self, person_id: u32) -> Result<(), Refused> {
        let is_host = self.host == Some(person_id);
        is_host
            .then_some(())
            .ok_or_else(|| Refused::new(Refusal::NotHost, "only the table's host can do that"))
    }
}

pub fn random_seed(secrets: &mut ChaCha20Rng) -> Seed {
    let mut bytes = [0; 32];
    secrets.fill_bytes(&mut bytes);
    Seed::from_bytes(bytes)
}
