//! One online table: its people, its lobby and its game. Like [`Table`], it does no I/O and reads no clock.
//!
//! Its keeper passes in one event, writes the [`journal`](Room::journal), then calls
//! [`commit`](Room::commit) or [`roll_back`](Room::roll_back). Only then does it collect the
//! [`post`](Room::post), so nobody hears of a change that is not on disk.

mod arrivals;
mod ledger;
mod post;
mod requests;
#[cfg(test)]
mod tests;
mod tick;
mod words;

use std::collections::VecDeque;

use rand_chacha::{ChaCha20Rng, rand_core::Rng};

pub use arrivals::{Arrival, Wish};
pub use ledger::Entry;
use ledger::{Ledger, Person};
pub use post::Parcel;
pub use requests::check_settings;
pub use tick::Next;

use crate::{
    rules::{Action, BySeat, Seat, Seed},
    table::{
        Millis, Table,
        online::{Chat, Digest, Notice, Reason, Settings},
    },
};

/// Names a connection.
pub type Link = u64;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refused {
    pub reason: Reason,
    pub message: String,
}

impl Refused {
    pub fn new(reason: Reason, message: impl Into<String>) -> Refused {
        Refused { reason, message: message.into() }
    }

    pub fn storage() -> Refused {
        Refused::new(
            Reason::Storage,
            "the server cannot write to its disk, so the table waits; nothing is lost",
        )
    }

    pub fn no_such_table() -> Refused {
        Refused::new(Reason::NoSuchTable, "no table has this code: it is mistyped, or the table has expired")
    }
}

impl From<Refused> for Notice {
    fn from(Refused { reason, message }: Refused) -> Notice {
        Notice::Refused { reason, message }
    }
}

/// How long the server waits for people who are not there.
#[derive(Debug, Clone, Copy)]
pub struct Patience {
    /// Until a bot takes a disconnected person's seat.
    pub seat: Millis,
    /// Until a table with nobody at it is removed.
    pub table: Millis,
}

/// Someone who is connected.
struct Guest {
    link: Link,
    /// The ledger's copy is the true one while they have a seat.
    person: Person,
    pledge: Option<Digest>,
    rematch: bool,
    mail: Vec<Notice>,
    /// Whether they have yet to see the room as it is.
    behind: bool,
    /// The game of which they were last sent hands, and how many.
    hands_sent: (u32, usize),
}

/// What holds for one step of the game only.
#[derive(Default)]
struct Moment {
    step: u32,
    since: Millis,
    /// When the person on turn was asked whether they are there, and whether they have answered.
    probe: Option<(Millis, bool)>,
    /// Whether the person on turn has had extra time for reconnecting.
    extended: bool,
    /// Whether the store failed during this step, which is nobody's fault.
    excused: bool,
    bot_wanted: bool,
    bot_action: Option<Action>,
}

pub struct Room {
    ledger: Ledger,
    /// The entries that are applied but not yet stored, and the ledger without them.
    journal: Vec<Entry>,
    stored: Option<Box<Ledger>>,
    stored_entries: u32,
    /// When to try the store again, while it is failing.
    retry_at: Option<Millis>,

    guests: Vec<Guest>,
    farewells: Vec<Parcel>,
    last_id: u32,
    /// When each seat's person was last connected.
    seen: BySeat<Millis>,
    chat: VecDeque<Chat>,

    /// Since when a game has been waiting to start.
    starting: Option<Millis>,
    /// Since when the closed draw has waited for nonces.
    closed: Option<Millis>,
    nonces: BySeat<Option<Seed>>,
    moment: Moment,

    opened: Millis,
    /// Whether quick play has waited long enough to offer bots.
    bots_offered: bool,
    host: Option<u32>,
    /// Since when nobody has been connected, and how long before that the table had been idle.
    idle: (Millis, Millis),
    wake: Option<Millis>,
    patience: Patience,
    secrets: ChaCha20Rng,
}

impl Room {
    /// A new table. Its tokens and its hands' seeds are drawn from `entropy`.
    pub fn open(settings: Settings, quick: bool, patience: Patience, entropy: Seed, now: Millis) -> Room {
        let mut secrets = entropy.stream(0);
        let seed = draw_secret(&mut secrets);
        let mut room = Room::new(Ledger::open(settings, quick, seed), patience, secrets, now);
        room.journal.push(Entry::Open { settings, quick, seed });
        room
    }

    /// A table from its log, whose last entry is `age` old. Everyone is away, and the clock starts afresh.
    pub fn resume(
        log: &[Entry],
        age: Millis,
        patience: Patience,
        entropy: Seed,
        now: Millis,
    ) -> Result<Room, String> {
        let mut room = Room::new(Ledger::replay(log, now)?, patience, entropy.stream(0), now);
        room.last_id = room.ledger.seated().map(|(_, person)| person.id).max().unwrap_or(0);
        room.stored_entries = log.len() as u32;
        room.idle.1 = age;
        Ok(room)
    }

    fn new(ledger: Ledger, patience: Patience, secrets: ChaCha20Rng, now: Millis) -> Room {
        Room {
            ledger,
            journal: Vec::new(),
            stored: None,
            stored_entries: 0,
            retry_at: None,
            guests: Vec::new(),
            farewells: Vec::new(),
            last_id: 0,
            seen: BySeat([now; 4]),
            chat: VecDeque::new(),
            starting: None,
            closed: None,
            nonces: BySeat::default(),
            moment: Moment::default(),
            opened: now,
            bots_offered: false,
            host: None,
            idle: (now, 0),
            wake: None,
            patience,
            secrets,
        }
    }

    /// The settings, if quick play may still seat people here.
    pub fn seeks_players(&self) -> Option<Settings> {
        (self.ledger.quick && self.ledger.table.is_none()).then_some(self.ledger.settings)
    }

    /// The entries to store, and the first one's place in the log; none if the last event needs no storing.
    pub fn journal(&self) -> Option<(u32, &[Entry])> {
        self.stored.as_ref().map(|_| (self.stored_entries, &self.journal[..]))
    }

    pub fn commit(&mut self) {
        self.stored_entries += self.journal.len() as u32;
        (self.stored, self.retry_at) = (None, None);
        self.journal.clear();
        if self.ledger.pledges.is_none() {
            (self.closed, self.nonces) = (None, BySeat::default());
        }
        if self.ledger.is_playing() {
            self.starting = None;
            self.guests.iter_mut().for_each(|guest| guest.rematch = false);
        }
        self.changed();
    }

    /// Undoes the journal, which could not be stored. `asker` is whoever wanted the change.
    pub fn roll_back(&mut self, asker: Option<Link>, now: Millis) {
        const RETRY: Millis = 1000;
        let Some(stored) = self.stored.take() else { return };
        self.ledger = *stored;
        self.journal.retain(|entry| matches!(entry, Entry::Open { .. }));
        self.moment.excused = true;
        let is_news = self.retry_at.replace(now + RETRY).is_none();
        for guest in self.guests.iter_mut().filter(|guest| is_news || Some(guest.link) == asker) {
            guest.mail.push(Refused::storage().into());
        }
    }

    /// Applies an entry, and adds it to the journal.
    fn record(&mut self, entry: Entry, now: Millis) -> Result<(), Refused> {
        let before = self.stored.is_none().then(|| Box::new(self.ledger.clone()));
        self.ledger.apply(&entry, now).map_err(|why| Refused::new(Reason::Illegal, why))?;
        self.stored = self.stored.take().or(before);
        self.journal.push(entry);
        Ok(())
    }

    fn put(&mut self, seat: Seat, person: Option<Person>, now: Millis) -> Result<(), Refused> {
        self.record(Entry::Seat { seat, person }, now)
    }

    fn act(&mut self, seat: Seat, action: Action, now: Millis) -> Result<(), Refused> {
        self.record(Entry::Act { seat, action }, now)?;
        if self.table().is_some_and(|table| table.game().winner().is_some()) {
            let seed = self.next_draw();
            self.record(Entry::Redraw(seed), now)?;
        }
        Ok(())
    }

    /// The seed of a new draw, to which nobody has pledged yet.
    fn next_draw(&mut self) -> Seed {
        self.guests.iter_mut().for_each(|guest| guest.pledge = None);
        draw_secret(&mut self.secrets)
    }

    fn changed(&mut self) {
        self.guests.iter_mut().for_each(|guest| guest.behind = true);
    }

    fn table(&self) -> Option<&Table> {
        self.ledger.table.as_ref()
    }

    /// The index of the guest who sits here, if they are connected.
    fn guest_in(&self, seat: Seat) -> Option<usize> {
        let id = self.ledger.seats[seat].as_ref()?.id;
        self.guests.iter().position(|guest| guest.person.id == id)
    }

    fn spectators(&self) -> impl Iterator<Item = &Guest> {
        self.guests.iter().filter(|guest| self.ledger.seat_of(guest.person.id).is_none())
    }

    fn offered_pledges(&self) -> BySeat<Option<Digest>> {
        BySeat::from_fn(|seat| self.guests[self.guest_in(seat)?].pledge)
    }

    fn may_start(&self, id: u32) -> bool {
        let is_offered =
            self.bots_offered && self.ledger.table.is_none() && self.ledger.seat_of(id).is_some();
        !self.ledger.is_playing() && !self.is_starting() && (is_offered || self.host == Some(id))
    }

    fn is_starting(&self) -> bool {
        !self.ledger.is_playing() && (self.starting.is_some() || self.ledger.pledges.is_some())
    }
}

fn draw_secret(secrets: &mut ChaCha20Rng) -> Seed {
    let mut bytes = [0; 32];
    secrets.fill_bytes(&mut bytes);
    Seed(bytes)
}
