//! The part of a room that outlives the process. It changes only by [`Entry`], live and in replay alike.

use serde::{Deserialize, Serialize};

use crate::{
    rules::{Action, BySeat, Game, Record, Seat, Seed},
    table::{
        Millis, Player, Stage, Table, Timing,
        online::{Digest, Draw, Reveal, Settings, commitment, mix},
    },
};

/// How long the meld and the score wait for a person who does not go on.
pub const PAUSE: Millis = 30_000;

/// One line of a table's log. This is a stored format: add to it, and change nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// Comes first, with the seed of the first draw.
    Open {
        settings: Settings,
        quick: bool,
        seed: Seed,
    },
    Configure(Settings),
    Seat {
        seat: Seat,
        person: Option<Person>,
    },
    /// Fixes the draw's pledges.
    Close(BySeat<Option<Digest>>),
    /// Deals the next hand, or a new game's first, and opens the draw after it.
    Deal {
        nonces: BySeat<Option<Seed>>,
        next: Seed,
    },
    Act {
        seat: Seat,
        action: Action,
    },
    EndPause,
    /// Replaces the draw of a hand that will not be played, because the game is over.
    Redraw(Seed),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: u32,
    pub name: String,
    /// The hash of their token, so that a copy of the store opens no seat.
    pub key: Digest,
    /// Whether they said that they were leaving.
    pub left: bool,
}

#[derive(Debug, Clone)]
pub struct Ledger {
    pub settings: Settings,
    pub quick: bool,
    pub seats: BySeat<Option<Person>>,
    /// The number of games started.
    pub game: u32,
    pub table: Option<Table>,
    /// The next deal's pledges, once they are fixed.
    pub pledges: Option<BySeat<Option<Digest>>>,
    seed: Seed,
    /// What each deal of this game was made from.
    deals: Vec<(Seed, BySeat<Option<Seed>>)>,
}

impl Ledger {
    pub fn open(settings: Settings, quick: bool, seed: Seed) -> Ledger {
        let seats = BySeat::default();
        Ledger { settings, quick, seats, game: 0, table: None, pledges: None, seed, deals: Vec::new() }
    }

    pub fn replay(log: &[Entry], now: Millis) -> Result<Ledger, String> {
        let [Entry::Open { settings, quick, seed }, rest @ ..] = log else {
            return Err("the log does not start by opening a table".into());
        };
        let mut ledger = Ledger::open(*settings, *quick, *seed);
        for (index, entry) in rest.iter().enumerate() {
            ledger.apply(entry, now).map_err(|why| format!("step {}: {why}", index + 1))?;
        }
        Ok(ledger)
    }

    /// An entry that does not fit changes nothing.
    pub fn apply(&mut self, entry: &Entry, now: Millis) -> Result<(), String> {
        match (entry, &mut self.table) {
            (Entry::Configure(settings), _) => self.settings = *settings,
            (Entry::Seat { seat, person }, _) => self.seats[*seat] = person.clone(),
            (Entry::Close(pledges), _) => self.pledges = Some(*pledges),
            (Entry::Redraw(seed), _) => (self.seed, self.pledges) = (*seed, None),
            (Entry::Deal { nonces, next }, _) => {
                self.deal(nonces, now)?;
                (self.seed, self.pledges) = (*next, None);
            }
            (Entry::Act { seat, action }, Some(table)) => {
                table.act(*seat, table.step(), *action, now).map_err(|why| why.to_string())?;
            }
            (Entry::EndPause, Some(table)) => table.end_pause(now),
            (Entry::Act { .. } | Entry::EndPause, None) => return Err("no game has started".into()),
            (Entry::Open { .. }, _) => return Err("the table is open already".into()),
        }
        Ok(())
    }

    fn deal(&mut self, nonces: &BySeat<Option<Seed>>, now: Millis) -> Result<(), String> {
        let Settings { rules, turn_seconds, on_timeout, .. } = self.settings;
        let mixed = mix(&self.seed, nonces);
        match &mut self.table {
            Some(table) if table.stage() != Stage::Over => {
                let deal = mixed.deal(0, table.game().rules());
                table.deal(deal, now).map_err(|why| why.to_string())?;
            }
            before => {
                let game = Game::new(rules, mixed.first_dealer(), mixed.deal(0, &rules));
                let turn = (turn_seconds > 0).then(|| Millis::from(turn_seconds) * 1000);
                let timing = Timing { turn, pause: Some(PAUSE), on_timeout };
                let step = before.as_ref().map_or(0, Table::step);
                *before = Some(Table::new(game, BySeat::<Player>::default(), timing, step, now));
                self.game += 1;
                self.deals.clear();
            }
        }
        self.deals.push((self.seed, *nonces));
        Ok(())
    }

    /// None in the lobby.
    pub fn stage(&self) -> Option<Stage> {
        self.table.as_ref().map(Table::stage)
    }

    pub fn is_playing(&self) -> bool {
        self.stage().is_some_and(|stage| stage != Stage::Over)
    }

    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Person)> {
        Seat::ALL.into_iter().filter_map(|seat| Some((seat, self.seats[seat].as_ref()?)))
    }

    pub fn seat_of(&self, id: u32) -> Option<Seat> {
        self.seated().find(|(_, person)| person.id == id).map(|(seat, _)| seat)
    }

    pub fn free_seat(&self) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.seats[seat].is_none())
    }

    /// The next deal as the players see it. `offered` are the pledges so far, if it is still open.
    pub fn draw(&self, offered: BySeat<Option<Digest>>) -> Draw {
        let (pledges, closed) = (self.pledges.unwrap_or(offered), self.pledges.is_some());
        Draw { commitment: commitment(&self.seed), pledges, closed }
    }

    /// How many of this game's hands are over.
    pub fn finished_hands(&self) -> usize {
        let is_over = |table: &Table| table.game().hand().position().ending().is_some();
        self.deals.len() - usize::from(self.table.as_ref().is_some_and(|table| !is_over(table)))
    }

    /// This game's finished hands, from number `from` on.
    pub fn reveals(&self, from: usize) -> Vec<Reveal> {
        let Some(table) = self.table.as_ref().filter(|_| from < self.finished_hands()) else {
            return Vec::new();
        };
        let Record { rules, hands } = table.game().open_record();
        let reveal = |((played, &(seed, nonces)), hand)| {
            let record = Record { rules, hands: vec![played] };
            Reveal { game: self.game, hand, seed, nonces, record }
        };
        hands.into_iter().zip(&self.deals).zip(0..).skip(from).map(reveal).collect()
    }
}
