//! What a room does by itself as time passes.

use super::{Entry, Moment, Refused, Room};
use crate::{
    bots::Level,
    rules::{Action, BySeat, Seat, View},
    table::{
        Due, Millis, Player, Stage,
        online::{Notice, Reason, Speed},
    },
};

/// How long quick play looks for people before it offers bots, and keeps a disconnected person's place.
pub const QUICK_WAIT: Millis = 15_000;
/// How long a game's start waits for pledges, and a deal for nonces.
pub const DRAW_WAIT: Millis = 1000;
/// How long someone whose time has run out has to show that they are connected.
pub const PROBE_WAIT: Millis = 3000;
/// About 800 hands. It bounds the memory and the disk that one table can take.
const MAX_ENTRIES: u32 = 50_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// There is a journal to store, and then another tick to make.
    Store,
    /// Nothing is due before this time, if ever.
    Wait(Option<Millis>),
    /// The table is finished with: remove it.
    Expire,
}

impl Room {
    /// Takes the next step that is due. Call it after every event.
    pub fn tick(&mut self, now: Millis) -> Next {
        self.wake = None;
        self.take_attendance(now);
        if self.stored_entries >= MAX_ENTRIES {
            let why = Refused::new(Reason::NoSuchTable, "this table has played as many hands as a table can");
            while let Some(guest) = self.guests.first() {
                self.dismiss(guest.link, Some(why.clone()), now);
            }
            return Next::Expire;
        }
        if self.guests.is_empty() && self.reached(self.expiry(), now) {
            return Next::Expire;
        }
        if self.retry_at.is_none_or(|at| self.reached(at, now))
            && let Err(refused) = self.advance(now)
        {
            debug_assert!(false, "the room refused its own step: {refused:?}");
        }
        if self.journal().is_some() { Next::Store } else { Next::Wait(self.wake) }
    }

    /// The step for which a bot's action is wanted, if one is.
    pub fn bot_step(&self) -> Option<u32> {
        (self.moment.bot_wanted && self.moment.bot_action.is_none()).then_some(self.moment.step)
    }

    /// All that the bot is told.
    pub fn bot_question(&self) -> Option<(Level, View)> {
        Some((self.ledger.settings.level, self.table()?.game().hand().view_on_turn()?))
    }

    /// Takes a legal action from the bot, to be made when people have had time to follow.
    pub fn bot_answer(&mut self, step: u32, action: Action) {
        if step == self.moment.step {
            self.moment.bot_action = Some(action);
        }
    }

    /// Whether the time has come. If not, the room wakes then.
    fn reached(&mut self, time: Millis, now: Millis) -> bool {
        if time > now {
            self.wake = Some(self.wake.map_or(time, |wake| wake.min(time)));
        }
        time <= now
    }

    fn expiry(&self) -> Millis {
        const EMPTY_LOBBY: Millis = 10_000;
        let (long, short) = (self.patience.table, self.patience.table / 24);
        let is_wanted = self.ledger.seated().any(|(_, person)| !person.left);
        let lifetime = match self.ledger.stage() {
            None if !is_wanted => EMPTY_LOBBY.min(short),
            Some(Stage::Over) => short,
            _ if !is_wanted => short,
            _ => long,
        };
        // After an outage of any length, people have a while to return.
        self.idle.0 + lifetime.saturating_sub(self.idle.1).max(lifetime.min(short))
    }

    fn is_attended(&self) -> bool {
        Seat::ALL.into_iter().any(|seat| self.guest_in(seat).is_some())
    }

    /// Whether the seat has a person who is here, or is still expected back.
    fn is_held(&mut self, seat: Seat, now: Millis) -> bool {
        let stays = self.ledger.seats[seat].as_ref().is_some_and(|person| !person.left);
        stays && (self.guest_in(seat).is_some() || !self.reached(self.seen[seat] + self.patience.seat, now))
    }

    /// Brings the host, the table's players and its clock into line with who is here.
    fn take_attendance(&mut self, now: Millis) {
        let held = BySeat::from_fn(|seat| self.is_held(seat, now));
        let host = self.ledger.seated().filter(|&(seat, _)| held[seat]).map(|(_, person)| person.id).min();
        let host = host.filter(|_| !self.ledger.quick);
        let bots_offered = self.seeks_players().is_some() && self.reached(self.opened + QUICK_WAIT, now);
        let mut changed = (self.host, self.bots_offered) != (host, bots_offered);
        (self.host, self.bots_offered) = (host, bots_offered);

        let players = BySeat::from_fn(|seat| match &self.ledger.seats[seat] {
            Some(person) => {
                Player { name: person.name.clone(), bot: !held[seat], away: self.guest_in(seat).is_none() }
            }
            None => Player { bot: true, ..Player::default() },
        });
        let is_attended = self.is_attended();
        if let Some(table) = &mut self.ledger.table {
            for (seat, player) in Seat::ALL.into_iter().zip(players.0) {
                if table.players()[seat] != player {
                    table.seat(seat, player, now);
                    changed = true;
                }
            }
            table.hold_clock(!is_attended, now);
            if table.step() != self.moment.step {
                self.moment = Moment { step: table.step(), since: now, ..Moment::default() };
            }
        }
        self.moment.bot_wanted = false;
        if changed {
            self.changed();
        }
    }

    fn advance(&mut self, now: Millis) -> Result<(), Refused> {
        if self.seeks_players().is_some() {
            self.free_empty_places(now)?;
        }
        // A game stands still until one of its people is there to see it.
        if !self.is_attended() {
            return Ok(());
        }
        let Some(table) = self.table() else { return self.start_if_due(now) };
        let (due, is_scored) =
            (table.due(now), table.stage() == Stage::Score && table.game().winner().is_none());
        // Closing the draw at once lets the nonces come in while people read the score.
        if is_scored && self.ledger.pledges.is_none() {
            return self.close_draw(now);
        }
        match due {
            Due::Over => self.start_if_due(now),
            Due::Deal => self.deal_if_due(now),
            Due::EndPause => self.record(Entry::EndPause, now),
            Due::Bot(seat) | Due::Autoplay(seat) => self.move_bot(seat, now),
            Due::Forfeit(seat) => self.call_time(seat, now),
            Due::Wait(deadline) => {
                deadline.map(|deadline| self.reached(deadline, now));
                Ok(())
            }
        }
    }

    /// Strangers should not wait with someone who has gone.
    fn free_empty_places(&mut self, now: Millis) -> Result<(), Refused> {
        for seat in Seat::ALL {
            let is_away = self.ledger.seats[seat].is_some() && self.guest_in(seat).is_none();
            if is_away && self.reached(self.seen[seat] + QUICK_WAIT, now) {
                self.put(seat, None, now)?;
            }
        }
        Ok(())
    }

    fn start_if_due(&mut self, now: Millis) -> Result<(), Refused> {
        if self.ledger.pledges.is_some() {
            return self.deal_if_due(now);
        }
        let is_agreed = Seat::ALL.into_iter().all(|seat| match (self.table(), self.guest_in(seat)) {
            (None, guest) => self.ledger.quick && guest.is_some(),
            (Some(_), Some(guest)) => self.guests[guest].rematch,
            (Some(table), None) => table.players()[seat].bot,
        });
        let Some(since) = self.starting.or(is_agreed.then_some(now)) else { return Ok(()) };
        self.starting = Some(since);
        let is_owed = |seat| self.guest_in(seat).is_some_and(|guest| self.guests[guest].pledge.is_none());
        if !Seat::ALL.into_iter().any(is_owed) || self.reached(since + DRAW_WAIT, now) {
            self.close_draw(now)?;
        }
        Ok(())
    }

    fn close_draw(&mut self, now: Millis) -> Result<(), Refused> {
        self.closed = Some(now);
        self.record(Entry::Close(self.offered_pledges()), now)
    }

    fn deal_if_due(&mut self, now: Millis) -> Result<(), Refused> {
        let (pledges, since) = (self.ledger.pledges.unwrap_or_default(), *self.closed.get_or_insert(now));
        let is_owed = |seat| pledges[seat].is_some() && self.nonces[seat].is_none();
        if Seat::ALL.into_iter().any(is_owed) && !self.reached(since + DRAW_WAIT, now) {
            return Ok(());
        }
        let next = self.next_draw();
        self.record(Entry::Deal { nonces: self.nonces, next }, now)
    }

    fn move_bot(&mut self, seat: Seat, now: Millis) -> Result<(), Refused> {
        self.moment.bot_wanted = true;
        let Some(action) = self.moment.bot_action else { return Ok(()) };
        if self.reached(self.moment.since + self.pace(), now) { self.act(seat, action, now) } else { Ok(()) }
    }

    /// How long the table stands as it is before a bot moves.
    fn pace(&self) -> Millis {
        let follows_trick = self.table().is_some_and(|table| {
            let position = table.game().hand().position();
            !position.tricks().is_empty() && position.trick().is_some_and(|trick| trick.cards().is_empty())
        });
        let usual = if follows_trick { 2000 } else { 800 };
        match self.ledger.settings.speed {
            Speed::Slow => usual * 7 / 4,
            Speed::Normal => usual,
            Speed::Fast => usual / 2,
            Speed::Instant => 0,
        }
    }

    /// A sleeping phone looks connected for a while, so only someone who answers a ping forfeits.
    fn call_time(&mut self, seat: Seat, now: Millis) -> Result<(), Refused> {
        match (self.moment.probe, self.guest_in(seat)) {
            _ if self.moment.excused => self.move_bot(seat, now),
            (Some((_, true)), _) => self.act(seat, Action::Timeout, now),
            (Some((since, false)), _) if !self.reached(since + PROBE_WAIT, now) => Ok(()),
            (None, Some(guest)) => {
                self.guests[guest].mail.push(Notice::Ping);
                self.moment.probe = Some((now, false));
                self.reached(now + PROBE_WAIT, now);
                Ok(())
            }
            _ => self.move_bot(seat, now),
        }
    }
}
