//! The part of a room that survives a restart. Only an [`Entry`] changes it, both live and in replay.

use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use crate::{
    protocol::{
        api::PlayerId,
        socket::{DealCommitment, DealReveal, Digest, TableSettings, commitment, deal_seed},
    },
    rules::{Action, BySeat, Game, Record, Seat, Seating, Seed},
    table::{Millis, Player, Stage, Table, TableError, Timing},
};

/// How long the meld and the score wait for a person who does not proceed.
pub const PAUSE: Millis = 30_000;

/// One line of a table's log. This is a stored format: add to it, and change nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// Comes first. `seed` is the server's seed for the first deal.
    Open {
        settings: TableSettings,
        quick: bool,
        seed: Seed,
    },
    Configure(TableSettings),
    Seat {
        seat: Seat,
        person: Option<Person>,
    },
    #[serde(rename = "close")]
    FixPledges(BySeat<Option<Digest>>),
    /// Deals the next hand, or a new game's first. `next` is the server's seed for the deal after it.
    Deal {
        nonces: BySeat<Option<Seed>>,
        next: Seed,
    },
    Act {
        seat: Seat,
        action: Action,
    },
    EndPause,
    /// Replaces the seed of a hand that will not be played, because the game is over.
    #[serde(rename = "redraw")]
    ReplaceSeed(Seed),
    /// Returns to the lobby after a game, and frees the seats of people who left.
    Reopen,
    /// Lists the table in the lobby, or takes it off.
    Publish(bool),
    /// Makes this a table of a club's event, or changes what the event asks of it.
    Assign(Box<Assignment>),
    /// Ends an event's game where it stands.
    Stop,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: u32,
    pub name: String,
    /// Only the hash is kept, so that a copy of the store gives access to no seat.
    #[serde(rename = "key")]
    pub token_hash: Digest,
    /// Whether they left on purpose, as opposed to being disconnected.
    pub left: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<u8>,
}

/// Why an entry cannot be applied.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EntryError {
    #[error("the log does not start by opening a table")]
    NotOpen,
    #[error("the table is open already")]
    AlreadyOpen,
    #[error("no game has started")]
    NoGame,
    #[error("the game is not over")]
    NotOver,
    #[error("the seats do not match the number of players")]
    WrongSeats,
    #[error(transparent)]
    Table(#[from] TableError),
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("step {step}: {cause}")]
pub struct ReplayError {
    pub step: usize,
    pub cause: EntryError,
}

#[derive(Debug, Clone)]
pub struct DurableState {
    pub settings: TableSettings,
    pub quick: bool,
    pub public: bool,
    pub seats: BySeat<Option<Person>>,
    /// The number of games started.
    pub game: u32,
    pub table: Option<Table>,
    /// The id of the person who was dealt each seat's cards in the game's latest hand.
    pub dealt_to: BySeat<Option<u32>>,
    /// The first hand of this game that each of them was dealt.
    pub first_hands: BySeat<usize>,
    /// In a rated game, the players who were dealt its first hand and have not left.
    pub starters: BySeat<Option<PlayerId>>,
    pub assignment: Option<Box<Assignment>>,
    /// For each deal of an event's game, the first player who was in each seat before a trick was taken.
    pub credited: Vec<BySeat<Option<PlayerId>>>,
    /// The previous game's last step. The next game counts on from it, so that a resent move stays stale.
    last_step: u32,
    /// The next deal's pledges, once they are fixed.
    pub pledges: Option<BySeat<Option<Digest>>>,
    /// The server's seed for the next deal.
    seed: Seed,
    /// The server's seed and the players' nonces for each deal of this game.
    deals: Vec<(Seed, BySeat<Option<Seed>>)>,
}

impl DurableState {
    pub fn open(settings: TableSettings, quick: bool, seed: Seed) -> DurableState {
        let seating = settings.rules.seating();
        DurableState {
            settings,
            quick,
            seats: seating.by_seat(|_| None),
            game: 0,
            table: None,
            dealt_to: seating.by_seat(|_| None),
            first_hands: seating.by_seat(|_| 0),
            starters: seating.by_seat(|_| None),
            public: quick,
            assignment: None,
            credited: Vec::new(),
            last_step: 0,
            pledges: None,
            seed,
            deals: Vec::new(),
        }
    }

    pub fn replay(log: &[Entry], now: Millis) -> Result<DurableState, ReplayError> {
        let Some(&Entry::Open { settings, quick, seed }) = log.first() else {
            return Err(ReplayError { step: 0, cause: EntryError::NotOpen });
        };
        let mut state = DurableState::open(settings, quick, seed);
        for (step, entry) in log.iter().enumerate().skip(1) {
            state.apply(entry, now).map_err(|cause| ReplayError { step, cause })?;
        }
        Ok(state)
    }

    /// An entry that fails changes nothing.
    pub fn apply(&mut self, entry: &Entry, now: Millis) -> Result<(), EntryError> {
        if !self.fits_seating(entry) {
            return Err(EntryError::WrongSeats);
        }
        match entry {
            Entry::Open { .. } => return Err(EntryError::AlreadyOpen),
            Entry::Configure(settings) => self.configure(*settings),
            Entry::Seat { seat, person } => {
                let stays =
                    person.as_ref().filter(|person| !person.left).and_then(|person| person.player.as_ref());
                self.starters[*seat].take_if(|starter| stays != Some(starter));
                self.seats[*seat] = person.clone();
                self.credit_hand();
            }
            Entry::Assign(assignment) => self.assignment = Some(assignment.clone()),
            Entry::Stop => self.table.as_mut().ok_or(EntryError::NoGame)?.stop(now),
            Entry::Publish(public) => self.public = *public,
            Entry::FixPledges(pledges) => self.pledges = Some(*pledges),
            Entry::ReplaceSeed(seed) => (self.seed, self.pledges) = (*seed, None),
            Entry::Deal { nonces, next } => {
                self.deal(nonces, now)?;
                (self.seed, self.pledges) = (*next, None);
            }
            Entry::Act { seat, action } => {
                let table = self.table.as_mut().ok_or(EntryError::NoGame)?;
                table.act(*seat, table.step(), *action, now)?;
            }
            Entry::EndPause => self.table.as_mut().ok_or(EntryError::NoGame)?.end_pause(now),
            Entry::Reopen => self.reopen()?,
        }
        Ok(())
    }

    fn fits_seating(&self, entry: &Entry) -> bool {
        let players = self.seating().players();
        match entry {
            Entry::Configure(settings) if settings.rules.seating() != self.seating() => {
                let fits = |(seat, _): (Seat, _)| seat.index() < settings.rules.seating().players();
                self.table.is_none() && self.pledges.is_none() && self.seated().all(fits)
            }
            Entry::Seat { seat, .. } => seat.index() < players,
            Entry::FixPledges(pledges) => pledges.as_slice().len() == players,
            Entry::Deal { nonces, .. } => nonces.as_slice().len() == players,
            _ => true,
        }
    }

    fn configure(&mut self, settings: TableSettings) {
        let seating = settings.rules.seating();
        self.settings = settings;
        self.seats = seating.by_seat(|seat| self.seats[seat].take());
        self.dealt_to = seating.by_seat(|seat| self.dealt_to[seat]);
        self.first_hands = seating.by_seat(|seat| self.first_hands[seat]);
        self.starters = seating.by_seat(|seat| self.starters[seat].take());
    }

    fn deal(&mut self, nonces: &BySeat<Option<Seed>>, now: Millis) -> Result<(), TableError> {
        let TableSettings { rules, turn_seconds, on_timeout, .. } = self.settings;
        let (seed, hand) = match self.round_seed() {
            Some(seed) => (seed, self.deals.len()),
            None => (deal_seed(&self.seed, nonces), 0),
        };
        let (deal, seating) = (seed.deal(hand, &rules), self.seating());
        match &mut self.table {
            Some(table) if table.stage() != Stage::Over => table.deal(deal, now)?,
            previous => {
                let game = Game::new(rules, seed.first_dealer(seating), deal);
                let turn = (turn_seconds > 0).then(|| Millis::from(turn_seconds) * 1000);
                let timing = Timing { turn, pause: Some(PAUSE), on_timeout };
                let step = previous.as_ref().map_or(self.last_step, Table::step);
                *previous = Some(Table::new(game, seating.by_seat(|_| Player::default()), timing, step, now));
                self.game += 1;
                self.deals.clear();
            }
        }
        let (hand, is_rated) = (self.deals.len(), self.is_rated());
        self.deals.push((self.seed, *nonces));
        for seat in seating.seats() {
            let person = self.seats[seat].as_ref();
            let id = person.map(|person| person.id);
            if std::mem::replace(&mut self.dealt_to[seat], id) != id || hand == 0 {
                self.first_hands[seat] = hand;
            }
            if hand == 0 {
                self.starters[seat] =
                    person.filter(|person| is_rated && !person.left).and_then(|person| person.player.clone());
            }
        }
        self.credited.extend(self.assignment.as_ref().map(|_| seating.by_seat(|_| None)));
        self.credit_hand();
        Ok(())
    }

    fn credit_hand(&mut self) {
        let position = self.table.as_ref().map(|table| table.game().hand().position());
        let is_early =
            position.is_some_and(|position| position.tricks().is_empty() && position.ending().is_none());
        let Some(credited) = self.credited.last_mut().filter(|_| is_early) else { return };
        for seat in self.settings.rules.seating().seats() {
            let present = self.seats[seat].as_ref().filter(|person| !person.left);
            credited[seat] = credited[seat].take().or_else(|| present?.player.clone());
        }
    }

    /// The seed that deals every hand of a duplicate round, in place of the checked deal.
    pub fn round_seed(&self) -> Option<Seed> {
        self.assignment.as_ref()?.seed
    }

    fn reopen(&mut self) -> Result<(), EntryError> {
        let finished = self.table.take_if(|table| table.stage() == Stage::Over).ok_or(EntryError::NotOver)?;
        self.last_step = finished.step();
        self.deals.clear();
        for seat in self.seating().seats() {
            self.seats[seat].take_if(|person| person.left);
            self.dealt_to[seat] = None;
        }
        Ok(())
    }

    pub fn seating(&self) -> Seating {
        self.settings.rules.seating()
    }

    /// None in the lobby.
    pub fn stage(&self) -> Option<Stage> {
        self.table.as_ref().map(Table::stage)
    }

    pub fn is_playing(&self) -> bool {
        self.stage().is_some_and(|stage| stage != Stage::Over)
    }

    /// Whether a game is under way that nobody has won yet.
    pub fn is_undecided(&self) -> bool {
        self.is_playing() && self.table.as_ref().is_some_and(|table| table.game().winner().is_none())
    }

    /// Quick play has the standard clock and bots, and no host who could change them or remove anyone.
    pub fn is_rated(&self) -> bool {
        self.quick && self.settings.rules.nearest_preset().1.is_empty()
    }

    /// Whether the rating of the person in this seat depends on the game under way.
    pub fn is_at_stake(&self, seat: Seat) -> bool {
        self.is_undecided() && self.starters[seat].is_some()
    }

    /// The id of the game, once it is decided. It comes from the seed of its first deal, which only this table has seen.
    /// An event keeps its games itself.
    pub fn game_id(&self) -> Option<String> {
        let (seed, _) = self.deals.first().filter(|_| !self.is_undecided() && self.assignment.is_none())?;
        Some(Digest::of(format!("pinochle game {seed}")).to_id())
    }

    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Person)> {
        self.seating().seats().filter_map(|seat| Some((seat, self.seats[seat].as_ref()?)))
    }

    pub fn seat_of(&self, id: u32) -> Option<Seat> {
        self.seated().find(|(_, person)| person.id == id).map(|(seat, _)| seat)
    }

    pub fn free_seat(&self) -> Option<Seat> {
        self.seating().seats().find(|&seat| self.seats[seat].is_none())
    }

    /// The next deal's commitment. `offered` are the pledges received so far, shown until some are fixed.
    pub fn commitment(&self, offered: BySeat<Option<Digest>>) -> DealCommitment {
        if let Some(seed) = self.round_seed() {
            let pledges = self.seating().by_seat(|_| None);
            return DealCommitment { commitment: commitment(&seed), pledges, closed: true };
        }
        let (pledges, closed) = (self.pledges.unwrap_or(offered), self.pledges.is_some());
        DealCommitment { commitment: commitment(&self.seed), pledges, closed }
    }

    /// How many of this game's hands are over.
    pub fn finished_hands(&self) -> usize {
        let is_under_way = |table: &Table| table.game().hand().position().ending().is_none();
        self.deals.len() - usize::from(self.table.as_ref().is_some_and(is_under_way))
    }

    /// This game's finished hands, starting with number `first`. Other tables may yet play a duplicate round's.
    pub fn reveals(&self, first: usize) -> Vec<DealReveal> {
        let Some(table) =
            self.table.as_ref().filter(|_| first < self.finished_hands() && !self.is_duplicate())
        else {
            return Vec::new();
        };
        let Record { rules, hands } = table.game().finished_record();
        let reveal = |((played, &(seed, nonces)), hand)| {
            let record = Record { rules, hands: vec![played] };
            DealReveal { game: self.game, hand, seed, nonces, record }
        };
        hands.into_iter().zip(&self.deals).zip(0..).skip(first).map(reveal).collect()
    }
}
