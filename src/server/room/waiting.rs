//! Seats that the server gives out: to spectators who wait for one, and at the start of a rated game.

use super::{refused::Refused, state::Room};
use crate::{
    protocol::api::PlayerId,
    rules::{Seat, below},
    table::{Millis, Stage},
};

impl Room {
    /// The indexes of the connected spectators who wait for a seat, in the order in which they asked.
    pub(super) fn waiting(&self) -> impl Iterator<Item = usize> {
        let unseated = self.reserved.iter().filter(|&&id| self.state.seat_of(id).is_none());
        unseated.filter_map(|&id| self.connection_of(id))
    }

    fn vacancies(&self) -> impl Iterator<Item = Seat> {
        self.state.seating().seats().filter(|&seat| self.is_open(seat))
    }

    /// The open seats that nobody waits for.
    pub(super) fn free_seats(&self) -> usize {
        self.vacancies().count().saturating_sub(self.waiting().count())
    }

    /// Whether someone is about to get a seat, so that the game must go on for them.
    pub(super) fn has_seat_to_give(&self) -> bool {
        self.waiting().next().is_some() && self.vacancies().next().is_some()
    }

    /// Whether this is a public table at which one of these players sits, or waits to.
    pub(super) fn has_any_of(&self, players: &[PlayerId]) -> bool {
        let seated = self.state.seated().map(|(_, person)| person).filter(|person| !person.left);
        let mut people = seated.chain(self.waiting().map(|index| &self.connections[index].person));
        self.state.public
            && people.any(|person| person.player.as_ref().is_some_and(|id| players.contains(id)))
    }

    /// Whether a block keeps this spectator from sitting here.
    pub(super) fn is_kept_apart(&self, person_id: u32) -> bool {
        self.connection_of(person_id).is_some_and(|index| self.has_any_of(&self.connections[index].avoids))
    }

    pub(super) fn reserve(&mut self, person_id: u32, is_wanted: bool) -> Result<(), Refused> {
        if is_wanted && self.is_kept_apart(person_id) {
            return Err(Refused::no_seat());
        }
        let absent = self.absent.iter().map(|absent| absent.person.id);
        let known: Vec<u32> = self.spectators().map(|person| person.id).chain(absent).collect();
        self.reserved.retain(|id| known.contains(id) && (is_wanted || *id != person_id));
        if is_wanted && known.contains(&person_id) && !self.reserved.contains(&person_id) {
            self.reserved.push(person_id);
        }
        self.mark_changed();
        Ok(())
    }

    /// Seats one of those who wait, if a seat may change hands now.
    pub(super) fn seat_next(&mut self, now: Millis) -> Result<bool, Refused> {
        let may_change = self.is_between_games() || self.state.stage() == Some(Stage::Score);
        let Some((index, seat)) = self.waiting().zip(self.vacancies()).next().filter(|_| may_change) else {
            return Ok(false);
        };
        let person = self.connections[index].person.clone();
        self.set_seat(seat, Some(person), now).map(|()| true)
    }

    /// Draws the seats of a rated game, so that nobody can choose a partner. A player who has gone is not dealt in.
    pub(super) fn draw_seats(&mut self, now: Millis) -> Result<(), Refused> {
        if !self.state.is_rated() || self.state.seated().all(|(_, person)| person.player.is_none()) {
            return Ok(());
        }
        let seating = self.state.seating();
        let occupant = |seat| {
            let is_here = self.connection_at(seat).is_some();
            (
                self.state.seats[seat].clone().filter(|person| is_here || person.player.is_none()),
                self.last_seen[seat],
            )
        };
        let mut occupants: Vec<_> = seating.seats().map(occupant).collect();
        for seat in seating.seats() {
            let (person, last_seen) = occupants.swap_remove(below(&mut self.secrets, occupants.len()));
            self.last_seen[seat] = last_seen;
            if person != self.state.seats[seat] {
                self.set_seat(seat, person, now)?;
            }
        }
        Ok(())
    }
}
