//! Connections joining a room, and ending.

use super::{
    durable::Person,
    names,
    refused::Refused,
    state::{Connection, ConnectionId, Outgoing, Room},
};
use crate::{
    protocol::socket::{Digest, Refusal, ServerMessage},
    rules::Seat,
    table::Millis,
};

const MAX_SPECTATORS: usize = 20;
/// Someone who reconnects on their turn has at least this long to move, unless the clock's limit is shorter.
pub const TIME_ON_RETURN: Millis = 10_000;

/// What to do with someone who has no token for this table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JoinMode {
    SitOrWatch,
    Watch,
    /// Seat them in the lobby, or refuse them.
    Sit,
    /// Refuse them as if the table did not exist.
    TokenOnly,
}

#[derive(Debug, Clone)]
pub struct JoinRequest {
    pub connection: ConnectionId,
    pub name: String,
    pub token: Option<String>,
    pub mode: JoinMode,
}

impl Room {
    /// Admits a connection to this table, whose code is `code`.
    pub fn join(&mut self, request: &JoinRequest, code: &str, now: Millis) -> Result<(), Refused> {
        let known = request.token.clone().and_then(|token| Some((self.token_owner(&token)?, token)));
        let (person, token) = match known {
            Some((person, token)) => (self.readmit(person, now)?, token),
            None => self.admit(request, now)?,
        };
        let mut queued = vec![ServerMessage::Welcome { code: code.into(), token }];
        queued.extend(self.chat.iter().cloned().map(ServerMessage::Chat));
        self.connections.push(Connection {
            id: request.connection,
            person,
            pledge: None,
            wants_rematch: false,
            queued,
            is_outdated: true,
            hands_sent: (0, 0),
        });
        self.mark_changed();
        Ok(())
    }

    /// Notes that a connection has ended. Its person keeps their seat.
    pub fn disconnect(&mut self, id: ConnectionId, now: Millis) {
        let Some(index) = self.connections.iter().position(|connection| connection.id == id) else { return };
        let Connection { person, .. } = self.connections.remove(index);
        if let Some(seat) = self.state.seat_of(person.id) {
            self.last_seen[seat] = now;
        }
        (self.idle_since, self.idle_before_restart) = (now, 0);
        self.mark_changed();
    }

    /// Ends the connection with this index, after sending it the reason if there is one.
    pub(super) fn close(&mut self, index: usize, why: Option<Refused>, now: Millis) {
        let (connection, messages) = (self.connections[index].id, Vec::from_iter(why.map(Into::into)));
        self.disconnect(connection, now);
        self.closing.push(Outgoing { connection, messages, is_last: true });
    }

    /// The typed name, numbered if anyone else here has one like it.
    pub(super) fn unique_name(&self, person_id: u32, typed: &str) -> Result<String, Refused> {
        let others = self.people().filter(|other| other.id != person_id);
        names::unique_name(typed, &others.map(|other| &*other.name).collect::<Vec<_>>())
    }

    pub(super) fn check_spectator_limit(&self) -> Result<(), Refused> {
        if self.spectators().count() >= MAX_SPECTATORS {
            let message = format!("a table has at most {MAX_SPECTATORS} spectators");
            return Err(Refused::new(Refusal::TableFull, message));
        }
        Ok(())
    }

    fn people(&self) -> impl Iterator<Item = &Person> {
        self.state.seated().map(|(_, person)| person).chain(self.spectators())
    }

    fn token_owner(&self, token: &str) -> Option<Person> {
        let hash = Digest::of(token);
        self.people().find(|person| person.token_hash == hash).cloned()
    }

    fn admit(&mut self, request: &JoinRequest, now: Millis) -> Result<(Person, String), Refused> {
        let free = self.state.free_seat().filter(|_| self.table().is_none());
        let seat = match (request.mode, free) {
            (JoinMode::TokenOnly, _) => return Err(Refused::no_such_table()),
            (JoinMode::Sit, None) if self.table().is_some() => return Err(Refused::no_such_table()),
            (JoinMode::Sit, None) => return Err(Refused::new(Refusal::SeatTaken, "no seat is free")),
            (JoinMode::Sit | JoinMode::SitOrWatch, Some(seat)) => Some(seat),
            (JoinMode::Watch | JoinMode::SitOrWatch, _) => self.check_spectator_limit().map(|()| None)?,
        };
        let (id, token) = (self.last_person_id + 1, self.new_token());
        let name = self.unique_name(id, &request.name)?;
        let person = Person { id, name, token_hash: Digest::of(&token), left: false };
        self.last_person_id = id;
        if let Some(seat) = seat {
            self.set_seat(seat, Some(person.clone()), now)?;
        }
        Ok((person, token))
    }

    fn readmit(&mut self, mut person: Person, now: Millis) -> Result<Person, Refused> {
        if let Some(previous) = self.connection_of(person.id) {
            let why = Refused::new(Refusal::Replaced, "you have opened this table somewhere else");
            self.close(previous, Some(why), now);
        }
        let had_left = std::mem::take(&mut person.left);
        if let Some(seat) = self.state.seat_of(person.id) {
            self.extend_turn(seat, now);
            if had_left {
                self.set_seat(seat, Some(person.clone()), now)?;
            }
        }
        Ok(person)
    }

    /// Works only once a turn, or a player could stall the table by reconnecting.
    fn extend_turn(&mut self, seat: Seat, now: Millis) {
        let Some(table) = self.state.table.as_mut().filter(|table| table.turn() == Some(seat)) else {
            return;
        };
        if table.countdown(now).is_some_and(|clock| clock.left < TIME_ON_RETURN) && !self.turn.extended {
            table.set_timing(table.timing(), now);
            table.limit_clock(TIME_ON_RETURN, now);
            (self.turn.extended, self.turn.ping) = (true, None);
        }
    }
}
