//! A table of a club's event. The event says who sits there and when play stops, and the table reports back.

use serde::{Deserialize, Serialize};

use super::{
    durable::{DurableState, Entry, Person},
    refused::Refused,
    state::Room,
};
use crate::{
    protocol::{
        api::{Participant, PlayerId},
        clubs::PlayedHand,
        socket::{Digest, EventPlace, Refusal},
    },
    rules::{Action, Seed},
    table::{Millis, Stage},
};

/// This is a stored format: add to it, and change nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub event: String,
    pub round: usize,
    pub table: usize,
    /// The seed of a duplicate round, which all its tables share.
    pub seed: Option<Seed>,
    /// Whether bots alone play here, for a result to compare with.
    pub is_reference: bool,
    /// The event's, so that an earlier assignment that arrives late changes nothing.
    pub revision: i64,
    pub plan: Plan,
}

/// The part of an assignment that can change.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub seats: Vec<Option<PlayerId>>,
    pub is_paused: bool,
    /// Whether the round has ended.
    pub is_closed: bool,
}

/// This is a stored format: add to it, and change nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The one that the table follows.
    pub plan: Plan,
    pub is_started: bool,
    /// Whether no more hands will be scored.
    pub is_over: bool,
    pub away: Vec<PlayerId>,
    pub hands: Vec<PlayedHand>,
}

impl DurableState {
    pub fn is_duplicate(&self) -> bool {
        self.round_seed().is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.assignment.as_ref().is_some_and(|assignment| assignment.plan.is_paused)
    }

    /// Whether this is an event's table, and has scored all the hands of its round.
    fn is_complete(&self) -> bool {
        let wanted = self.settings.rules.hands.0.filter(|_| self.assignment.is_some());
        self.table
            .as_ref()
            .zip(wanted)
            .is_some_and(|(table, hands)| table.game().sheet().len() >= hands as usize)
    }

    /// Whether an event waits for more hands from this table.
    pub fn is_in_round(&self) -> bool {
        self.assignment.as_ref().is_some_and(|assignment| !assignment.plan.is_closed) && !self.is_complete()
    }
}

impl Room {
    /// `people` has the names and pictures of the assignment's players.
    pub fn assign(
        &mut self,
        assignment: &Assignment,
        people: &[Participant],
        now: Millis,
    ) -> Result<(), Refused> {
        if self.state.assignment.as_ref().is_some_and(|current| current.revision >= assignment.revision) {
            return Ok(());
        }
        if self.state.is_paused() {
            // The wait for players to arrive starts again.
            self.opened_at = now;
        }
        self.record(Entry::Assign(Box::new(assignment.clone())), now)?;
        for (seat, wanted) in self.state.seating().seats().zip(&assignment.plan.seats) {
            if self.state.seats[seat].as_ref().and_then(|person| person.player.as_ref()) == wanted.as_ref() {
                continue;
            }
            if let Some(index) = self.connection_at(seat) {
                let person = self.person(index).clone();
                self.unseated.push(person.id);
                self.connections[index].person = person;
            }
            let player = people.iter().find(|player| player.id == *wanted);
            let person = player.map(|player| self.expected_person(player)).transpose()?;
            self.set_seat(seat, person, now)?;
        }
        Ok(())
    }

    /// A player who is not here yet counts as having left, so a bot plays for them until their key brings them.
    fn expected_person(&mut self, player: &Participant) -> Result<Person, Refused> {
        if let Some(spectator) = self.spectators().find(|person| person.player == player.id) {
            return Ok(spectator.clone());
        }
        self.last_person_id += 1;
        let (id, token_hash) = (self.last_person_id, Digest::of(self.new_token()));
        let name = self.unique_name(id, &player.name)?;
        Ok(Person { id, name, token_hash, left: true, player: player.id.clone(), picture: player.picture })
    }

    /// None unless this is an event's table.
    pub fn report(&self) -> Option<Report> {
        let plan = self.state.assignment.as_ref()?.plan.clone();
        let is_connected =
            |id: &&PlayerId| self.connections.iter().any(|it| it.person.player.as_ref() == Some(id));
        let away = plan.seats.iter().flatten().filter(|id| !is_connected(id)).cloned().collect();
        let (is_started, is_over) = (self.table().is_some(), !self.state.is_in_round());
        Some(Report { plan, is_started, is_over, away, hands: self.played_hands().unwrap_or_default() })
    }

    fn played_hands(&self) -> Option<Vec<PlayedHand>> {
        let game = self.table()?.game();
        let dealt = game.record().hands.into_iter().enumerate();
        let scored = dealt.filter(|(_, hand)| !hand.actions.contains(&Action::Misdeal)).zip(game.sheet());
        let hands = scored.map(|((index, _), hand)| PlayedHand {
            index,
            declarer: hand.declarer,
            bid: hand.bid,
            trump: hand.trump,
            score: hand.score,
            players: self.state.credited[index].as_slice().into(),
        });
        Some(hands.collect())
    }

    /// The finished hands as JSON, which go with a report.
    pub fn finished_record(&self) -> String {
        self.table().map(|table| table.game().finished_record().to_json()).unwrap_or_default()
    }

    pub(super) fn event_place(&self) -> Option<EventPlace> {
        let Assignment { event, round, table, seed, plan, .. } = self.state.assignment.as_deref()?;
        Some(EventPlace {
            id: event.clone(),
            round: *round,
            table: *table,
            duplicate: seed.is_some(),
            paused: plan.is_paused,
            closed: plan.is_closed,
        })
    }

    /// Whether an event's game must stop: its round was ended, or its last hand has left a tie.
    pub(super) fn is_stop_due(&self) -> bool {
        let Some(table) = self.table().filter(|table| table.stage() != Stage::Over) else { return false };
        match self.state.is_complete() {
            true => !table.is_in_pause(),
            false => self.state.assignment.is_some() && !self.state.is_in_round(),
        }
    }

    /// An event's table starts once its players have come, or after a wait.
    pub(super) fn is_round_start_due(&mut self, now: Millis) -> bool {
        let have_come = self.state.seated().all(|(seat, _)| self.connection_at(seat).is_some());
        self.state.is_in_round() && (have_come || self.reached(self.opened_at + self.timeouts.seat, now))
    }

    /// Someone who has lost their seat goes back to the event's page. At a duplicate table nobody may stay to watch.
    pub(super) fn close_unseated(&mut self, now: Millis) {
        let unseated = std::mem::take(&mut self.unseated);
        let watching = self.spectators().map(|person| person.id);
        for id in Vec::from_iter(watching.filter(|id| self.state.is_duplicate() || unseated.contains(id))) {
            if let Some(index) = self.connection_of(id) {
                self.close(index, Some(Refused::new(Refusal::Removed, "you no longer have this seat")), now);
            }
        }
    }
}
