//! People coming and going.

use sha2::{Digest as _, Sha256};

use super::{Guest, Link, Parcel, Person, Refused, Room, draw_secret, words};
use crate::{
    rules::{Seat, Seed},
    table::{
        Millis,
        online::{Digest, Notice, Reason},
    },
};

pub const MAX_SPECTATORS: usize = 20;
/// The least time that someone who reconnects on their turn has, if the clock allows as much.
pub const TIME_ON_RETURN: Millis = 10_000;

/// What someone wants whose token, if they have one, opens no seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    SitOrWatch,
    Watch,
    /// A seat in a lobby. A table that has started counts as gone.
    Sit,
    Nothing,
}

#[derive(Debug, Clone)]
pub struct Arrival {
    pub link: Link,
    pub name: String,
    pub token: Option<String>,
    pub wish: Wish,
}

impl Room {
    /// Admits a connection to this table, whose code is `code`.
    pub fn arrive(&mut self, arrival: &Arrival, code: &str, now: Millis) -> Result<(), Refused> {
        let known = arrival.token.as_ref().and_then(|token| Some((self.holder(key(token))?, token.clone())));
        let (person, token) = match known {
            Some((person, token)) => (self.readmit(person, now)?, token),
            None => self.admit(arrival, now)?,
        };
        let mut mail = vec![Notice::Welcome { code: code.into(), token }];
        mail.extend(self.chat.iter().cloned().map(Notice::Chat));
        let link = arrival.link;
        self.guests.push(Guest {
            link,
            person,
            pledge: None,
            rematch: false,
            mail,
            behind: true,
            hands_sent: (0, 0),
        });
        self.changed();
        Ok(())
    }

    /// Notes that a connection has ended. Its person keeps their seat.
    pub fn depart(&mut self, link: Link, now: Millis) {
        let Some(index) = self.guests.iter().position(|guest| guest.link == link) else { return };
        let guest = self.guests.remove(index);
        if let Some(seat) = self.ledger.seat_of(guest.person.id) {
            self.seen[seat] = now;
        }
        self.idle = (now, 0);
        self.changed();
    }

    /// Ends a connection, and says why unless it asked to go.
    pub fn dismiss(&mut self, link: Link, why: Option<Refused>, now: Millis) {
        self.depart(link, now);
        self.farewells.push(Parcel {
            link,
            notices: why.into_iter().map(Notice::from).collect(),
            is_last: true,
        });
    }

    /// A name for person `id` that tells them from everyone else here.
    pub(super) fn name_for(&self, id: u32, typed: &str) -> Result<String, Refused> {
        let others: Vec<&str> =
            self.people().filter(|other| other.id != id).map(|other| &*other.name).collect();
        words::name(typed, &others)
    }

    pub(super) fn check_room_to_watch(&self) -> Result<(), Refused> {
        if self.spectators().count() >= MAX_SPECTATORS {
            return Err(Refused::new(
                Reason::TableFull,
                format!("a table has at most {MAX_SPECTATORS} spectators"),
            ));
        }
        Ok(())
    }

    fn people(&self) -> impl Iterator<Item = &Person> {
        self.ledger.seated().map(|(_, person)| person).chain(self.spectators().map(|guest| &guest.person))
    }

    fn holder(&self, key: Digest) -> Option<Person> {
        self.people().find(|person| person.key == key).cloned()
    }

    fn admit(&mut self, arrival: &Arrival, now: Millis) -> Result<(Person, String), Refused> {
        let free = self.ledger.free_seat().filter(|_| self.ledger.table.is_none());
        let seat = match (arrival.wish, free) {
            (Wish::Nothing, _) => return Err(Refused::no_such_table()),
            (Wish::Sit, None) if self.table().is_some() => return Err(Refused::no_such_table()),
            (Wish::Sit, None) => return Err(Refused::new(Reason::SeatTaken, "no seat is free")),
            (Wish::Sit | Wish::SitOrWatch, Some(seat)) => Some(seat),
            (Wish::Watch | Wish::SitOrWatch, _) => self.check_room_to_watch().map(|()| None)?,
        };
        let (id, token) = (self.last_id + 1, draw_secret(&mut self.secrets).to_string());
        let person = Person { id, name: self.name_for(id, &arrival.name)?, key: key(&token), left: false };
        self.last_id = id;
        if let Some(seat) = seat {
            self.put(seat, Some(person.clone()), now)?;
        }
        Ok((person, token))
    }

    fn readmit(&mut self, person: Person, now: Millis) -> Result<Person, Refused> {
        if let Some(old) = self.guests.iter().find(|guest| guest.person.id == person.id) {
            let why = Refused::new(Reason::Replaced, "you have opened this table somewhere else");
            self.dismiss(old.link, Some(why), now);
        }
        let back = Person { left: false, ..person.clone() };
        if let Some(seat) = self.ledger.seat_of(person.id) {
            self.extend_turn(seat, now);
            if person.left {
                self.put(seat, Some(back.clone()), now)?;
            }
        }
        Ok(back)
    }

    /// Only once a turn, or reconnecting would stall the table.
    fn extend_turn(&mut self, seat: Seat, now: Millis) {
        let Some(table) = self.ledger.table.as_mut().filter(|table| table.turn() == Some(seat)) else {
            return;
        };
        if table.countdown(now).is_some_and(|clock| clock.left < TIME_ON_RETURN) && !self.moment.extended {
            table.set_timing(table.timing(), now);
            table.limit_clock(TIME_ON_RETURN, now);
            (self.moment.extended, self.moment.probe) = (true, None);
        }
    }
}

fn key(token: &str) -> Digest {
    Seed(Sha256::digest(token).into())
}
