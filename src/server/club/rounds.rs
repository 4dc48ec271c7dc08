//! Opening and ending rounds, and what an event does by itself as time passes.

use super::{
    event::{Event, Facts, Round, RoundTable},
    seating,
};
use crate::{
    bots::Level,
    protocol::{api::PlayerId, socket::TableCode},
    server::room::random_seed,
};

const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
/// How long after its time an event waits for an organiser.
const ORGANISER_WAIT: i64 = 5 * MINUTE;
/// An event ends once nothing has happened for this long after its time.
const IDLE_LIMIT: i64 = 12 * HOUR;
/// How long an event with no time waits for its start.
const UNDATED_LIMIT: i64 = 30 * 24 * HOUR;
/// The tables of bots that a lone table is scored against. Other duplicate rounds have only the first.
const REFERENCES: [Level; 4] = [Level::Expert, Level::Normal, Level::Normal, Level::Easy];

impl Event {
    /// Does all that is due.
    pub fn advance(&mut self, facts: &Facts) {
        if facts.members.is_empty() && !self.is_finished {
            // The club has been deleted.
            self.settings.weekly = false;
            self.finish(facts);
        }
        let gone = self.checked_in().filter(|entrant| facts.member(&entrant.id).is_none());
        for id in gone.map(|entrant| entrant.id.clone()).collect::<Vec<_>>() {
            self.check_out(&id, facts);
        }
        if let Some(round) = self.open_round() {
            let is_lone = round.of_people().count() == 1;
            if round
                .tables
                .iter()
                .filter(|table| is_lone || table.bots.is_none())
                .all(|table| facts.is_over(table))
            {
                self.end_round(facts);
            }
        }
        if !self.is_finished && facts.now >= self.lapses_at() {
            self.finish(facts);
        }
        if self.next_round_at(facts).is_some_and(|at| at <= facts.now) {
            self.start_round(facts);
        }
        self.take_late_results(facts);
    }

    /// A table of bots alone plays on after its round has ended.
    fn take_late_results(&mut self, facts: &Facts) {
        let closed = self.rounds.iter_mut().filter(|round| round.is_closed);
        for table in closed.flat_map(|round| &mut round.tables).filter(|table| table.hands.is_none()) {
            table.hands = facts.reports.get(&table.code).filter(|it| it.is_over).map(|it| it.hands.clone());
        }
    }

    fn lapses_at(&self) -> i64 {
        match (self.started_at, self.settings.starts_at) {
            (None, None) => self.since + UNDATED_LIMIT,
            (None, Some(at)) => at.max(self.since) + IDLE_LIMIT,
            (Some(_), _) => self.since + IDLE_LIMIT,
        }
    }

    /// From when [`Event::advance`] may have something to do, apart from its tables.
    pub fn due_at(&self) -> Option<i64> {
        let first = self.started_at.or(self.settings.starts_at).unwrap_or(self.lapses_at());
        (!self.is_finished).then_some(first)
    }

    /// The first round opens by itself only if players are here and no organiser is.
    pub fn next_round_at(&self, facts: &Facts) -> Option<i64> {
        if self.is_finished || self.is_paused || self.open_round().is_some() {
            return None;
        }
        if !self.rounds.is_empty() {
            return self
                .checked_in()
                .next()
                .map(|_| self.since + i64::from(self.settings.break_seconds) * 1000);
        }
        let is_left_alone = !facts.members.iter().any(|member| member.organiser && member.here)
            && self.checked_in().any(|entrant| facts.is_here(&entrant.id));
        self.settings.starts_at.filter(|_| is_left_alone).map(|at| at + ORGANISER_WAIT)
    }

    pub(super) fn start_round(&mut self, facts: &Facts) {
        let (seating, rng) = (self.settings.rules().seating(), &mut facts.entropy.stream(0));
        let players: Vec<PlayerId> = self.checked_in().map(|entrant| entrant.id.clone()).collect();
        let pairs = self.settings.has_fixed_partners().then(|| self.fixed_pairs(&players));
        let earlier: Vec<&[Option<PlayerId>]> =
            self.rounds.iter().flat_map(Round::of_people).map(|table| &*table.seats).collect();
        let seated = seating::seat(seating, &players, pairs, &earlier, rng);
        let references = match (self.settings.duplicate, seated.len()) {
            (false, _) => 0,
            (true, 1) => REFERENCES.len(),
            (true, _) => 1,
        };
        let of_bots =
            REFERENCES[..references].iter().map(|&level| (Some(level), vec![None; seating.players()]));
        let tables = seated.into_iter().map(|seats| (None, seats)).chain(of_bots).map(|(bots, seats)| {
            let code = TableCode::from_entropy(random_seed(rng)).to_string();
            RoundTable { code, bots, seats, ..RoundTable::default() }
        });
        let tables = tables.collect();
        let seed = self.settings.duplicate.then(|| random_seed(&mut facts.entropy.stream(1)));
        self.rounds.push(Round { seed, is_closed: false, tables });
        self.started_at.get_or_insert(facts.now);
        (self.since, self.is_paused) = (facts.now, false);
    }

    /// Indexes of `players`, two by two. Those with no partner are paired for good, and those whose partner is
    /// out for this round alone. An odd one comes last.
    fn fixed_pairs(&mut self, players: &[PlayerId]) -> Vec<usize> {
        let single = self.checked_in().filter(|entrant| entrant.partner.is_none());
        for pair in single.map(|entrant| entrant.id.clone()).collect::<Vec<_>>().chunks_exact(2) {
            self.pair(&pair[0], Some(&pair[1]));
        }
        let (mut pairs, mut alone) = (Vec::new(), Vec::new());
        for (index, entrant) in self.checked_in().enumerate() {
            match players.iter().position(|id| entrant.partner.as_ref() == Some(id)) {
                Some(partner) if index < partner => pairs.extend([index, partner]),
                Some(_) => {}
                None => alone.push(index),
            }
        }
        [pairs, alone].concat()
    }

    /// The hands that are finished count. Someone who never came or lost their seat, and is not here now, is checked out.
    pub(super) fn end_round(&mut self, facts: &Facts) {
        let Some(round) = self.rounds.last_mut().filter(|round| !round.is_closed) else { return };
        round.is_closed = true;
        for table in round.tables.iter_mut().filter(|table| table.bots.is_none()) {
            let report = facts.reports.get(&table.code).cloned().unwrap_or_default();
            let has_played =
                |id| report.hands.iter().any(|hand| hand.players.iter().flatten().any(|it| it == id));
            let absent = report.away.iter().filter(|&id| report.is_started && !has_played(id));
            for id in absent.chain(table.former.iter().map(|(_, id)| id)).filter(|id| !facts.is_here(id)) {
                self.entrants.iter_mut().filter(|it| it.id == *id).for_each(|entrant| entrant.is_in = false);
            }
            table.hands = Some(report.hands);
        }
        self.take_late_results(facts);
        self.since = facts.now;
        self.is_finished = self.rounds.len() >= self.settings.rounds;
    }

    pub(super) fn finish(&mut self, facts: &Facts) {
        self.end_round(facts);
        self.is_finished = true;
    }
}
