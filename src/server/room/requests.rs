//! What people at a table ask for. The connection says who they are: no request names its sender.

use super::{Entry, Link, Person, Refused, Room, words};
use crate::{
    bots::Level,
    rules::{Action, Seat, Seed},
    table::{
        Millis, Refusal, Stage,
        online::{self, Chat, Digest, Notice, Phrase, Reason, Request, Settings, TURN_SECONDS},
    },
};

/// How many lines of chat someone who joins is shown.
const RECENT_CHAT: usize = 20;

pub fn check_settings(settings: &Settings) -> Result<(), Refused> {
    if settings.turn_seconds != 0 && !TURN_SECONDS.contains(&settings.turn_seconds) {
        let message = format!("a turn lasts at most {} seconds, or 0 for no clock", TURN_SECONDS.end());
        return Err(Refused::new(Reason::BadSettings, message));
    }
    if !matches!(settings.level, Level::Easy | Level::Normal | Level::Expert) {
        return Err(Refused::new(Reason::BadSettings, "the bots' level is easy, normal or expert"));
    }
    Ok(())
}

fn not_now(message: &str) -> Refused {
    Refused::new(Reason::NotNow, message)
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Refused {
        let reason = match refusal {
            Refusal::Stale => Reason::Stale,
            Refusal::NotYourTurn => Reason::NotYourTurn,
            Refusal::Illegal(_) => Reason::Illegal,
        };
        Refused::new(reason, refusal.to_string())
    }
}

impl Room {
    /// Carries out a request, or tells its sender why not.
    pub fn request(&mut self, link: Link, request: Request, now: Millis) {
        let Some(guest) = self.guests.iter().position(|guest| guest.link == link) else { return };
        let seat = self.ledger.seat_of(self.guests[guest].person.id);
        if let Some((_, answered)) = &mut self.moment.probe {
            *answered |=
                seat.is_some() && self.ledger.table.as_ref().is_some_and(|table| table.turn() == seat);
        }
        let seated = seat.ok_or_else(|| Refused::new(Reason::NotSeated, "a spectator cannot do that"));
        let outcome = match request {
            Request::Open { .. } | Request::Quick { .. } | Request::Join { .. } => {
                Err(not_now("this connection is at a table already"))
            }
            Request::Sit(wanted) => self.sit(guest, seat, wanted, now),
            Request::Unseat(seat) => self.unseat(guest, seat, now),
            Request::Rename(name) => self.rename(guest, seat, &name, now),
            Request::Configure(settings) => self.configure(guest, settings, now),
            Request::Start => self.start(guest, now),
            Request::Act { step, action } => seated.and_then(|seat| self.answer(seat, step, action, now)),
            Request::Proceed(step) => seated.and_then(|seat| self.proceed(seat, step, now)),
            Request::Rematch => seated.and_then(|_| self.want_rematch(guest)),
            Request::Say(text) => words::chat(&text).map(|text| self.say(guest, None, text)),
            Request::Phrase(phrase) => {
                self.say(guest, Some(phrase), String::new());
                Ok(())
            }
            Request::Pledge { commitment, pledge } => seated.map(|_| self.pledge(guest, commitment, pledge)),
            Request::Nonce(nonce) => seated.map(|seat| self.take_nonce(seat, nonce)),
            Request::Leave => self.leave(guest, seat, now),
            Request::Ping => {
                self.guests[guest].mail.push(Notice::Pong);
                Ok(())
            }
            Request::Pong => Ok(()),
        };
        if let (Err(refused), Some(guest)) =
            (outcome, self.guests.iter_mut().find(|guest| guest.link == link))
        {
            guest.mail.push(refused.into());
        }
    }

    fn person(&self, guest: usize) -> Person {
        let own = &self.guests[guest].person;
        self.ledger
            .seated()
            .map(|(_, person)| person)
            .find(|person| person.id == own.id)
            .unwrap_or(own)
            .clone()
    }

    fn check_host(&self, guest: usize) -> Result<(), Refused> {
        let is_host = self.host == Some(self.guests[guest].person.id);
        is_host
            .then_some(())
            .ok_or_else(|| Refused::new(Reason::NotHost, "only the table's host can do that"))
    }

    fn is_arranging(&self) -> bool {
        !self.ledger.is_playing() && !self.is_starting()
    }

    fn sit(&mut self, guest: usize, from: Option<Seat>, to: Seat, now: Millis) -> Result<(), Refused> {
        if from == Some(to) {
            return Ok(());
        }
        // A seat changes hands only while it holds no cards, so that nobody sees two hands.
        let replaces_bot = from.is_none() && self.ledger.stage() == Some(Stage::Score);
        if !self.is_arranging() && !replaces_bot {
            return Err(not_now("seats change between games; a spectator may take a bot's between hands"));
        }
        let (person, sitting) = (self.person(guest), self.ledger.seats[to].clone());
        if sitting.is_some() && self.check_host(guest).is_err() {
            return Err(Refused::new(Reason::SeatTaken, "someone has that seat"));
        }
        if let Some(from) = from {
            self.put(from, sitting, now)?;
            self.seen[from] = self.seen[to];
        }
        self.put(to, Some(person), now)
    }

    fn unseat(&mut self, guest: usize, seat: Seat, now: Millis) -> Result<(), Refused> {
        self.check_host(guest)?;
        if !self.is_arranging() {
            return Err(not_now("seats are freed only between games"));
        }
        if let Some(sitting) = self.guest_in(seat) {
            // The host's connection must stay open, so the refusal is not the final `table-full`.
            self.check_room_to_watch().map_err(|full| not_now(&full.message))?;
            self.guests[sitting].person = self.person(sitting);
            self.guests[sitting].rematch = false;
        }
        self.put(seat, None, now)
    }

    fn rename(&mut self, guest: usize, seat: Option<Seat>, typed: &str, now: Millis) -> Result<(), Refused> {
        let mut person = self.person(guest);
        person.name = self.name_for(person.id, typed)?;
        if let Some(seat) = seat {
            return self.put(seat, Some(person), now);
        }
        self.guests[guest].person = person;
        self.changed();
        Ok(())
    }

    fn configure(&mut self, guest: usize, settings: Settings, now: Millis) -> Result<(), Refused> {
        self.check_host(guest)?;
        check_settings(&settings)?;
        let Settings { level, speed, .. } = settings;
        if !self.is_arranging() && settings != (Settings { level, speed, ..self.ledger.settings }) {
            return Err(not_now("during a game only the speed and the bots' level can change"));
        }
        self.record(Entry::Configure(settings), now)
    }

    fn start(&mut self, guest: usize, now: Millis) -> Result<(), Refused> {
        if !self.is_arranging() {
            return Err(Refused::new(Reason::Stale, "the game has started already"));
        }
        if !self.may_start(self.guests[guest].person.id) {
            return Err(match self.seeks_players() {
                Some(_) => not_now("quick play is still waiting for people"),
                None => Refused::new(Reason::NotHost, "only the table's host can start the game"),
            });
        }
        self.starting = Some(now);
        self.changed();
        Ok(())
    }

    fn answer(&mut self, seat: Seat, step: u32, action: Action, now: Millis) -> Result<(), Refused> {
        let table = self.table().ok_or_else(|| not_now("the game has not started"))?;
        if step != table.step() {
            Err(Refusal::Stale.into())
        } else if table.turn() != Some(seat) {
            Err(Refusal::NotYourTurn.into())
        } else if action == Action::Timeout {
            Err(Refused::new(Reason::Illegal, "only the server's clock calls a timeout"))
        } else {
            self.act(seat, action, now)
        }
    }

    fn proceed(&mut self, seat: Seat, step: u32, now: Millis) -> Result<(), Refused> {
        let table = self.ledger.table.as_mut().ok_or_else(|| not_now("the game has not started"))?;
        // A repeat is no news, or it would be a way to flood the others.
        let is_news = table.snapshot(None, now).reading[seat];
        table.proceed(seat, step)?;
        if is_news {
            self.changed();
        }
        Ok(())
    }

    fn want_rematch(&mut self, guest: usize) -> Result<(), Refused> {
        if self.ledger.stage() != Some(Stage::Over) {
            return Err(not_now("the game is not over"));
        }
        self.guests[guest].rematch = true;
        self.changed();
        Ok(())
    }

    fn say(&mut self, guest: usize, phrase: Option<Phrase>, text: String) {
        let Person { id, name, .. } = self.person(guest);
        let line = Chat { from: id, name, phrase, text };
        self.guests.iter_mut().for_each(|guest| guest.mail.push(Notice::Chat(line.clone())));
        if self.chat.len() == RECENT_CHAT {
            self.chat.pop_front();
        }
        self.chat.push_back(line);
    }

    // A pledge or a nonce that comes late is ordinary, and the next room shows that it did.
    fn pledge(&mut self, guest: usize, commitment: Digest, pledge: Digest) {
        let draw = self.ledger.draw(self.offered_pledges());
        if draw.commitment == commitment && !draw.closed {
            self.guests[guest].pledge = Some(pledge);
        }
    }

    fn take_nonce(&mut self, seat: Seat, nonce: Seed) {
        if self.ledger.pledges.is_some_and(|pledges| pledges[seat] == Some(online::pledge(&nonce))) {
            self.nonces[seat] = Some(nonce);
        }
    }

    fn leave(&mut self, guest: usize, seat: Option<Seat>, now: Millis) -> Result<(), Refused> {
        let kept = self.table().is_some().then(|| Person { left: true, ..self.person(guest) });
        self.dismiss(self.guests[guest].link, None, now);
        seat.map_or(Ok(()), |seat| self.put(seat, kept, now))
    }
}
