//! Taking, freeing and leaving seats. `sender` is the index of the connection that asks.

use super::{
    durable::{Entry, Person},
    refused::Refused,
    state::Room,
};
use crate::{
    protocol::socket::{Digest, Refusal},
    rules::{Seat, Seating},
    table::{Millis, Stage},
};

impl Room {
    /// The seats that this person may take now without displacing anyone.
    pub(super) fn open_seats(&self, person_id: u32) -> Vec<Seat> {
        let may_move = self.may_change_seat(person_id);
        self.state.seating().seats().filter(|&seat| may_move && self.is_open(seat)).collect()
    }

    /// The other people's seats that this person may free now.
    pub(super) fn freeable_seats(&self, person_id: u32) -> Vec<Seat> {
        let others = self.state.seated().filter(|(_, other)| other.id != person_id).map(|(seat, _)| seat);
        others.filter(|&seat| self.host == Some(person_id) && self.may_be_freed(seat)).collect()
    }

    /// A seat gets a new occupant only while it holds no cards, so that nobody sees two hands.
    fn may_change_seat(&self, person_id: u32) -> bool {
        match self.state.seated().find(|(_, person)| person.id == person_id) {
            Some((_, person)) => {
                self.is_between_games() && !(self.state.is_rated() && person.player.is_some())
            }
            None if self.is_kept_apart(person_id) => false,
            None => self.is_between_games() || self.state.stage() == Some(Stage::Score),
        }
    }

    /// A disconnection, however long, never opens a seat. An event gives out its tables' seats itself.
    pub(super) fn is_open(&self, seat: Seat) -> bool {
        self.state.assignment.is_none() && self.state.seats[seat].as_ref().is_none_or(|person| person.left)
    }

    fn may_be_freed(&self, seat: Seat) -> bool {
        self.is_between_games() || self.table().is_some_and(|table| table.players()[seat].bot)
    }

    pub(super) fn sit(&mut self, sender: usize, to: Seat, now: Millis) -> Result<(), Refused> {
        let person = self.person(sender).clone();
        let from = self.state.seat_of(person.id);
        if from == Some(to) {
            return Ok(());
        }
        if !self.may_change_seat(person.id) {
            let message =
                "seats change between games that are not rated; a spectator may take a bot's between hands";
            return Err(Refused::not_now(message));
        }
        let occupant = self.state.seats[to].clone();
        if !self.is_open(to) && self.host != Some(person.id) {
            return Err(Refused::new(Refusal::SeatTaken, "someone has that seat"));
        }
        self.set_seat(to, Some(person), now)?;
        if let Some(from) = from {
            self.set_seat(from, occupant, now)?;
            self.last_seen[from] = self.last_seen[to];
        }
        Ok(())
    }

    pub(super) fn unseat(&mut self, sender: usize, seat: Seat, now: Millis) -> Result<(), Refused> {
        self.check_host(self.person(sender).id)?;
        if !self.may_be_freed(seat) {
            return Err(Refused::not_now("during a game, a seat is freed only once a bot has taken it over"));
        }
        if let Some(occupant) = self.connection_at(seat) {
            // `table-full` would close the host's connection.
            self.check_spectator_limit().map_err(|full| Refused::not_now(&full.message))?;
            self.connections[occupant].person = self.person(occupant).clone();
        }
        self.set_seat(seat, None, now)
    }

    /// Makes ready for another number of players. Where seats are too few, the last to have come watches.
    pub(super) fn fit_seats(&mut self, seating: Seating, now: Millis) -> Result<(), Refused> {
        if self.state.seated().filter(|(_, person)| !person.left).count() > seating.players() {
            self.check_spectator_limit().map_err(|full| Refused::not_now(&full.message))?;
        }
        if self.table().is_some() {
            self.record(Entry::Reopen, now)?;
        }
        let mut seated: Vec<(Seat, Person)> =
            self.state.seated().map(|(seat, person)| (seat, person.clone())).collect();
        seated.sort_by_key(|(_, person)| {
            (self.connection_of(person.id).is_none() && self.host != Some(person.id), person.id)
        });
        for (seat, person) in seated.split_off(seated.len().min(seating.players())) {
            match self.connection_of(person.id) {
                Some(index) => self.connections[index].person = person,
                None => self.remember(person, false),
            }
            self.set_seat(seat, None, now)?;
        }
        for (from, person) in seated.into_iter().filter(|(seat, _)| seat.index() >= seating.players()) {
            let to = self.state.free_seat().ok_or_else(Refused::no_seat)?;
            self.last_seen[to] = self.last_seen[from];
            self.set_seat(to, Some(person), now)?;
            self.set_seat(from, None, now)?;
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, sender: usize, person_id: u32, now: Millis) -> Result<(), Refused> {
        self.check_host(self.person(sender).id)?;
        if !self.is_between_games() {
            return Err(Refused::not_now("people are removed only between games"));
        }
        let person = self.people().find(|person| person.id == person_id && self.host != Some(person_id));
        let person = person.ok_or_else(|| Refused::new(Refusal::Stale, "nobody else here has that id"))?;
        self.evict(person.clone(), Refused::removed(), now)
    }

    /// Frees the lobby seat of the client with this id, who has asked for quick play again.
    pub fn withdraw(&mut self, client_id: u64, now: Millis) {
        let is_theirs = |person: &&Person| self.quick_clients.get(&person.id) == Some(&client_id);
        let person = self.people().find(is_theirs).filter(|_| self.quick_lobby().is_some()).cloned();
        person.map(|person| self.evict(person, Refused::replaced(), now));
    }

    /// Ends a player's connection and token, so that only their current key leads back to the seat.
    /// A player who has been deleted leaves it, and their name with it.
    pub fn revoke(&mut self, player: &str, is_deleted: bool, now: Millis) -> Result<(), Refused> {
        let found = self.state.seated().find(|(_, person)| person.player.as_deref() == Some(player));
        let Some((seat, mut person)) = found.map(|(seat, person)| (seat, person.clone())) else {
            return Ok(());
        };
        if let Some(index) = self.connection_of(person.id) {
            self.close(index, Some(Refused::restarting()), now);
        }
        person.token_hash = Digest::of(self.new_token());
        if is_deleted {
            let name = self.unique_name(person.id, "")?;
            person = Person { name, left: true, player: None, picture: None, ..person };
        }
        self.set_seat(seat, (!is_deleted || self.table().is_some()).then_some(person), now)
    }

    /// Frees the person's seat now. The next tick disconnects them.
    fn evict(&mut self, person: Person, why: Refused, now: Millis) -> Result<(), Refused> {
        if let Some(seat) = self.state.seat_of(person.id) {
            self.set_seat(seat, None, now)?;
        }
        self.evicted = Some((person, why));
        Ok(())
    }

    pub(super) fn reopen(&mut self, sender: usize, now: Millis) -> Result<(), Refused> {
        self.check_host(self.person(sender).id)?;
        if !self.is_between_games() || self.table().is_none() {
            return Err(Refused::not_now("a table returns to its lobby only after a game"));
        }
        self.record(Entry::Reopen, now)
    }

    pub(super) fn leave(&mut self, sender: usize, now: Millis) -> Result<(), Refused> {
        let person = Person { left: true, ..self.person(sender).clone() };
        self.close(sender, None, now);
        self.reserve(person.id, false)?;
        let Some(seat) = self.state.seat_of(person.id) else { return Ok(()) };
        let is_kept = self.table().is_some() || self.state.assignment.is_some();
        self.set_seat(seat, is_kept.then_some(person), now)
    }
}
