//! What a room sends. Cards leave it only in a table's snapshot, or in a finished hand.

use std::mem;

use super::{
    durable::Person,
    state::{Outgoing, Room},
};
use crate::{
    protocol::socket::{Member, REVISION, RoomView, ServerMessage},
    rules::Seat,
    table::{Millis, Table},
};

impl Room {
    /// Every message that is waiting to be sent.
    pub fn take_outgoing(&mut self, now: Millis) -> Vec<Outgoing> {
        debug_assert!(self.journal().is_none(), "nothing is sent before it is stored");
        let mut outgoing = mem::take(&mut self.closing);
        for index in 0..self.connections.len() {
            let connection = &mut self.connections[index];
            let (id, viewer, mut messages) =
                (connection.id, connection.person.id, mem::take(&mut connection.queued));
            if mem::take(&mut connection.is_outdated) {
                let finished = (self.state.game, self.state.finished_hands());
                let (game, sent) = mem::replace(&mut connection.hands_sent, finished);
                let reveals = self.state.reveals(if game == self.state.game { sent } else { 0 });
                messages.extend(reveals.into_iter().map(|reveal| ServerMessage::Hand(Box::new(reveal))));
                messages.push(ServerMessage::Room(Box::new(self.view(viewer, now))));
            }
            if !messages.is_empty() {
                outgoing.push(Outgoing { connection: id, messages, is_last: false });
            }
        }
        outgoing
    }

    fn view(&self, viewer: u32, now: Millis) -> RoomView {
        let seated = self.state.seated().map(|(seat, person)| self.member(person, Some(seat), now));
        RoomView {
            you: viewer,
            host: self.host,
            members: seated.chain(self.spectators().map(|person| self.member(person, None, now))).collect(),
            settings: self.state.settings,
            quick: self.state.quick,
            may_start: self.may_start(viewer),
            game: self.state.game,
            table: self.table().map(|table| {
                let mut snapshot = table.snapshot(self.state.seat_of(viewer), now);
                // Duplicate is won against other tables.
                snapshot.winner.take_if(|_| self.state.is_duplicate());
                snapshot
            }),
            turn: self.table().and_then(Table::turn),
            draw: self.state.commitment(self.offered_pledges()),
            revision: REVISION,
            may_sit: self.open_seats(viewer),
            may_unseat: self.freeable_seats(viewer),
            played: self.state.seating().seats().find(|&seat| self.state.dealt_to[seat] == Some(viewer)),
            public: self.state.public,
            rated: self.state.is_rated(),
            at_stake: self.state.seat_of(viewer).is_some_and(|seat| self.state.is_at_stake(seat)),
            phrases_only: self.state.public
                && self.connection_of(viewer).is_some_and(|index| !self.connections[index].free_chat),
            game_id: self.state.game_id(),
            event: self.event_place(),
        }
    }

    fn member(&self, person: &Person, seat: Option<Seat>, now: Millis) -> Member {
        let connection = self.connection_of(person.id);
        let is_awaited = connection.is_none() && !person.left && self.state.is_playing();
        let bot_at = seat.filter(|_| is_awaited).map(|seat| self.last_seen[seat] + self.timeouts.seat);
        Member {
            id: person.id,
            name: person.name.clone(),
            seat,
            away: connection.is_none(),
            rematch: self.rematch.contains(&person.id),
            left: person.left,
            waiting: seat.is_none() && self.reserved.contains(&person.id),
            player: person.player.clone(),
            picture: person.picture,
            rating: self.rating_of(person),
            bot_in: bot_at.filter(|&at| at > now).map(|at| at - now),
        }
    }
}
