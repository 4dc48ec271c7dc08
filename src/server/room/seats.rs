//! Taking, freeing and leaving seats. `sender` is the index of the connection that asks.

use super::{durable::Person, refused::Refused, state::Room};
use crate::{
    protocol::socket::Refusal,
    rules::Seat,
    table::{Millis, Stage},
};

impl Room {
    pub(super) fn sit(&mut self, sender: usize, to: Seat, now: Millis) -> Result<(), Refused> {
        let person = self.person(sender).clone();
        let from = self.state.seat_of(person.id);
        if from == Some(to) {
            return Ok(());
        }
        // A seat gets a new occupant only while it holds no cards, so that nobody sees two hands.
        let replaces_bot = from.is_none() && self.state.stage() == Some(Stage::Score);
        if !self.is_between_games() && !replaces_bot {
            let message = "seats change between games; a spectator may take a bot's between hands";
            return Err(Refused::not_now(message));
        }
        let occupant = self.state.seats[to].clone();
        if occupant.is_some() && self.host != Some(person.id) {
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
        if !self.is_between_games() {
            return Err(Refused::not_now("seats are freed only between games"));
        }
        if let Some(occupant) = self.connection_at(seat) {
            // `table-full` would close the host's connection.
            self.check_spectator_limit().map_err(|full| Refused::not_now(&full.message))?;
            self.connections[occupant].person = self.person(occupant).clone();
            self.connections[occupant].wants_rematch = false;
        }
        self.set_seat(seat, None, now)
    }

    pub(super) fn leave(&mut self, sender: usize, now: Millis) -> Result<(), Refused> {
        let person = Person { left: true, ..self.person(sender).clone() };
        self.close(sender, None, now);
        let Some(seat) = self.state.seat_of(person.id) else { return Ok(()) };
        self.set_seat(seat, self.table().is_some().then_some(person), now)
    }
}
