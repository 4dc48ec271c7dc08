//! What members and organisers can do to an event. Each change is safe to repeat.

use super::{
    calendar,
    event::{Entrant, Event, Facts, RoundTable},
};
use crate::{
    protocol::{
        api::{PlayerId, Reason},
        clubs::{Correction, EventChange, EventSettings, MAX_CORRECTED_SCORE},
    },
    rules::{BySide, Points, Rules, Seat},
    server::room::check_settings,
};

pub const MAX_ENTRANTS: usize = 200;
const MAX_ROUNDS: usize = 30;
const MAX_HANDS: usize = 50;
const MAX_HANDS_IN_ALL: usize = 150;
const MAX_BREAK_SECONDS: u32 = 3600;

#[derive(Debug, PartialEq)]
pub struct ChangeError(pub Reason, pub String);

type Outcome<T = ()> = Result<T, ChangeError>;

fn require(holds: bool, reason: Reason, message: impl ToString) -> Outcome {
    holds.then_some(()).ok_or_else(|| ChangeError(reason, message.to_string()))
}

fn no_such(what: &str) -> ChangeError {
    ChangeError(Reason::NotFound, format!("there is no such {what}"))
}

/// `usual` are the rules for settings that name none.
pub fn checked_settings(settings: EventSettings, usual: Rules) -> Outcome<EventSettings> {
    let check = |holds, message: String| require(holds, Reason::BadRequest, message);
    let EventSettings { rounds, hands, break_seconds, starts_at, .. } = settings;
    check((1..=MAX_ROUNDS).contains(&rounds), format!("rounds is 1 to {MAX_ROUNDS}"))?;
    check((1..=MAX_HANDS).contains(&hands), format!("hands is 1 to {MAX_HANDS}"))?;
    check(
        rounds * hands <= MAX_HANDS_IN_ALL,
        format!("an event has at most {MAX_HANDS_IN_ALL} hands in all"),
    )?;
    check(break_seconds <= MAX_BREAK_SECONDS, format!("break_seconds is at most {MAX_BREAK_SECONDS}"))?;
    check(starts_at.is_some() || !settings.weekly, "a weekly event needs starts_at".into())?;
    calendar::check(&settings).map_err(|why| ChangeError(Reason::BadRequest, why.into()))?;
    let mut rules = settings.rules.unwrap_or(usual);
    if settings.duplicate {
        // A hand that is dealt again would put one table on other cards than the rest.
        rules.misdeal = Rules::default().misdeal;
    }
    let event = Event::new(String::new(), String::new(), EventSettings { rules: Some(rules), ..settings }, 0);
    check_settings(&event.table_settings(&RoundTable::default()))
        .map_err(|refused| ChangeError(Reason::BadRequest, refused.message))?;
    Ok(event.settings)
}

impl Event {
    /// `caller` is a member. After an error the event must be dropped, not stored.
    pub fn change(&mut self, change: EventChange, caller: &str, facts: &Facts) -> Outcome {
        use EventChange::*;
        let is_organiser = facts.member(caller).is_some_and(|member| member.organiser);
        let is_own = matches!(&change, CheckIn(id) | CheckOut(id) | Pair { player: id, .. } if id == caller);
        require(is_organiser || is_own, Reason::NotYours, "only an organiser can do that")?;
        let is_allowed_after =
            matches!(change, Correct { .. } | OpenRound(_) | EndRound(_) | CheckOut(_) | Finish);
        require(!self.is_finished || is_allowed_after, Reason::NotNow, "the event is over")?;
        match change {
            CheckIn(id) => {
                self.check_in(&id, facts)?;
                self.seat_latecomer(&id, facts);
            }
            CheckOut(id) => self.check_out(&id, facts),
            Pair { player, partner } => {
                let named = || [&player].into_iter().chain(&partner);
                named().try_for_each(|id| facts.member(id).map(drop).ok_or_else(|| no_such("member")))?;
                require(
                    partner.as_ref() != Some(&player),
                    Reason::BadRequest,
                    "a partner is another player",
                )?;
                let theirs = partner.as_ref().and_then(|id| self.entrant(id)?.partner.as_ref());
                let is_free = theirs.is_none_or(|id| *id == player);
                require(is_organiser || is_free, Reason::NotNow, "that player has a partner already")?;
                self.pair(&player, partner.as_ref());
            }
            Configure(settings) => self.configure(*settings)?,
            OpenRound(number)
                if number == self.rounds.len() + 1 && self.open_round().is_none() && !self.is_finished =>
            {
                require(self.checked_in().next().is_some(), Reason::NotNow, "nobody has checked in")?;
                self.start_round(facts);
            }
            EndRound(number) if number == self.rounds.len() => self.end_round(facts),
            OpenRound(_) | EndRound(_) => {}
            Pause(is_paused) => {
                if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
                    self.since = facts.now;
                }
            }
            Seat { round, table, seat, player } => self.substitute(round, table, seat, player, facts)?,
            Correct { round, table, hand, score } => {
                let correction = score.map(|score| Correction { score, by: caller.into(), at: facts.now });
                self.correct(round, table, hand, correction)?
            }
            Finish => self.finish(facts),
            Cancel => {
                require(self.rounds.is_empty(), Reason::NotNow, "the event has started: finish it instead")?;
                (self.settings.weekly, self.is_finished) = (false, true);
            }
        }
        Ok(())
    }

    fn configure(&mut self, settings: EventSettings) -> Outcome {
        let settings = checked_settings(settings, self.settings.rules())?;
        let EventSettings { rounds, break_seconds, weekly, .. } = settings;
        let only_free_parts_differ =
            settings == EventSettings { rounds, break_seconds, weekly, ..self.settings.clone() };
        let fixed = "once an event has started, only its rounds, its break and its repeating can change";
        require(self.rounds.is_empty() || only_free_parts_differ, Reason::NotNow, fixed)?;
        require(rounds >= self.rounds.len(), Reason::NotNow, "more rounds than that have opened")?;
        self.is_finished = rounds == self.rounds.len() && self.open_round().is_none();
        self.settings = settings;
        Ok(())
    }

    fn entrant_mut(&mut self, id: &str) -> &mut Entrant {
        match self.entrants.iter().position(|entrant| entrant.id == id) {
            Some(index) => &mut self.entrants[index],
            None => self.entrants.push_mut(Entrant { id: id.into(), is_in: false, partner: None }),
        }
    }

    fn check_in(&mut self, id: &str, facts: &Facts) -> Outcome {
        facts.member(id).ok_or_else(|| no_such("member"))?;
        self.entrant_mut(id).is_in = true;
        let message = format!("an event has at most {MAX_ENTRANTS} players");
        require(self.checked_in().count() <= MAX_ENTRANTS, Reason::TooMany, message)
    }

    /// A bot takes their seat, and their results stay.
    pub(super) fn check_out(&mut self, id: &str, facts: &Facts) {
        self.entrants.iter_mut().filter(|entrant| entrant.id == id).for_each(|entrant| entrant.is_in = false);
        let seating = self.settings.rules().seating();
        for table in self.tables_in_play(facts) {
            if let Some(seat) = seating.seats().find(|seat| table.seats[seat.index()].as_deref() == Some(id))
            {
                table.put(seat, None);
            }
        }
    }

    pub(super) fn pair(&mut self, player: &PlayerId, partner: Option<&PlayerId>) {
        for entrant in &mut self.entrants {
            entrant.partner.take_if(|theirs| theirs == player || Some(&*theirs) == partner);
        }
        self.entrant_mut(player).partner = partner.cloned();
        if let Some(partner) = partner {
            self.entrant_mut(partner).partner = Some(player.clone());
        }
    }

    fn tables_in_play<'a>(&'a mut self, facts: &'a Facts) -> impl Iterator<Item = &'a mut RoundTable> {
        let tables = self.rounds.last_mut().into_iter().flat_map(|round| &mut round.tables);
        tables.filter(|table| table.bots.is_none() && !facts.is_over(table))
    }

    /// Whether a player may take this seat now. Nobody has two seats in a round, so nobody meets a deal twice.
    fn may_take(&self, id: &str, code: &str, seat: Seat) -> bool {
        self.open_round().into_iter().flat_map(|round| &round.tables).all(|table| {
            let mut earlier = table.former.iter().filter(|(_, former)| former == id);
            !table.seats_player(id) && earlier.all(|&(held, _)| table.code == code && held == seat)
        })
    }

    /// Gives them a bot's seat at a table that is still playing, beside a person if it can.
    fn seat_latecomer(&mut self, id: &PlayerId, facts: &Facts) {
        let seating = self.settings.rules().seating();
        let tables = self.open_round().into_iter().flat_map(|round| round.of_people());
        let seats = tables
            .filter(|table| !facts.is_over(table))
            .flat_map(|table| seating.seats().map(move |seat| (table, seat)));
        let free = seats.filter(|&(table, seat)| {
            table.seats[seat.index()].is_none() && self.may_take(id, &table.code, seat)
        });
        let own_partner = self.entrant(id).and_then(|entrant| entrant.partner.as_ref());
        let best = free.min_by_key(|&(table, seat)| {
            let partner = seating.partner(seat).and_then(|partner| table.seats[partner.index()].as_ref());
            (partner.is_none(), partner != own_partner, table.seats.iter().all(Option::is_none))
        });
        if let Some((code, seat)) = best.map(|(table, seat)| (table.code.clone(), seat)) {
            self.tables_in_play(facts)
                .filter(|table| table.code == code)
                .for_each(|table| table.put(seat, Some(id.clone())));
        }
    }

    fn substitute(
        &mut self,
        round: usize,
        table: usize,
        seat: Seat,
        player: Option<PlayerId>,
        facts: &Facts,
    ) -> Outcome {
        let found = self.table_mut(round, table)?;
        let current = found.seats.get(seat.index()).ok_or_else(|| no_such("seat"))?;
        if *current == player {
            return Ok(());
        }
        require(!facts.is_over(found), Reason::NotNow, "that table has finished")?;
        let code = found.code.clone();
        if let Some(id) = &player {
            require(
                self.may_take(id, &code, seat),
                Reason::NotNow,
                "that player has had another seat in this round",
            )?;
            self.check_in(id, facts)?;
        }
        self.table_mut(round, table).map(|table| table.put(seat, player))
    }

    fn correct(
        &mut self,
        round: usize,
        table: usize,
        hand: usize,
        correction: Option<Correction>,
    ) -> Outcome {
        let sides = self.settings.rules().seating().sides().count();
        let index = hand
            .checked_sub(1)
            .filter(|&index| index < self.settings.hands)
            .ok_or_else(|| no_such("hand"))?;
        let fits = |score: &BySide<Points>| {
            let limits = -MAX_CORRECTED_SCORE..=MAX_CORRECTED_SCORE;
            score.as_slice().len() == sides && score.iter().all(|points| limits.contains(points))
        };
        let message = format!("a score is {sides} numbers, each within {MAX_CORRECTED_SCORE} of zero");
        require(correction.as_ref().is_none_or(|it| fits(&it.score)), Reason::BadRequest, message)?;
        let table = self.table_mut(round, table)?;
        require(table.hands.is_some(), Reason::NotNow, "a result is corrected after its round has ended")?;
        match correction {
            Some(correction) => table.corrections.insert(index, correction),
            None => table.corrections.remove(&index),
        };
        Ok(())
    }

    /// A table of people, by numbers from 1.
    fn table_mut(&mut self, round: usize, table: usize) -> Outcome<&mut RoundTable> {
        let round = self.rounds.get_mut(round.wrapping_sub(1)).ok_or_else(|| no_such("round"))?;
        round
            .tables
            .get_mut(table.wrapping_sub(1))
            .filter(|table| table.bots.is_none())
            .ok_or_else(|| no_such("table"))
    }
}

impl RoundTable {
    fn put(&mut self, seat: Seat, player: Option<PlayerId>) {
        self.former.retain(|(_, id)| Some(id) != player.as_ref());
        self.former.extend(std::mem::replace(&mut self.seats[seat.index()], player).map(|id| (seat, id)));
    }
}
