//! The one way out of a room. Cards leave only in a table's snapshot, or in a hand that is over.

use super::{Link, Person, Room};
use crate::{
    rules::Seat,
    table::{
        Millis, Table,
        online::{self, Member, Notice},
    },
};

/// Messages for one connection.
#[derive(Debug)]
pub struct Parcel {
    pub link: Link,
    pub notices: Vec<Notice>,
    /// Whether the connection closes after them.
    pub is_last: bool,
}

impl Room {
    /// Everything that people have yet to hear.
    pub fn post(&mut self, now: Millis) -> Vec<Parcel> {
        debug_assert!(self.journal().is_none(), "nothing is told before it is stored");
        let mut parcels = std::mem::take(&mut self.farewells);
        for index in 0..self.guests.len() {
            let guest = &mut self.guests[index];
            let (link, id, mut notices) = (guest.link, guest.person.id, std::mem::take(&mut guest.mail));
            if std::mem::take(&mut guest.behind) {
                let finished = (self.ledger.game, self.ledger.finished_hands());
                let (game, sent) = std::mem::replace(&mut guest.hands_sent, finished);
                let reveals = self.ledger.reveals(if game == self.ledger.game { sent } else { 0 });
                notices.extend(reveals.into_iter().map(|reveal| Notice::Hand(Box::new(reveal))));
                notices.push(Notice::Room(Box::new(self.seen_by(id, now))));
            }
            if !notices.is_empty() {
                parcels.push(Parcel { link, notices, is_last: false });
            }
        }
        parcels
    }

    fn seen_by(&self, id: u32, now: Millis) -> online::Room {
        let seated = self.ledger.seated().map(|(seat, person)| self.member(person, Some(seat)));
        online::Room {
            you: id,
            host: self.host,
            members: seated.chain(self.spectators().map(|guest| self.member(&guest.person, None))).collect(),
            settings: self.ledger.settings,
            quick: self.ledger.quick,
            may_start: self.may_start(id),
            game: self.ledger.game,
            table: self.table().map(|table| table.snapshot(self.ledger.seat_of(id), now)),
            turn: self.table().and_then(Table::turn),
            draw: self.ledger.draw(self.offered_pledges()),
        }
    }

    fn member(&self, person: &Person, seat: Option<Seat>) -> Member {
        let guest = self.guests.iter().find(|guest| guest.person.id == person.id);
        let rematch = guest.is_some_and(|guest| guest.rematch);
        Member { id: person.id, name: person.name.clone(), seat, away: guest.is_none(), rematch }
    }
}
