//! What members are shown of an event. A round's seed and games are here only once it has ended.

use super::event::{Event, Facts, RoundTable};
use crate::protocol::{
    api::PlayerId,
    clubs::{Entrant, EventSummary, EventTable, EventView, HandResult, RoundView, TableResults},
    socket::commitment,
};

impl Event {
    pub fn summary(&self, facts: &Facts) -> EventSummary {
        let players = match self.is_finished {
            true => self.places(facts).into_iter().filter(|it| it.place == 1).map(|it| it.player).collect(),
            false => self.checked_in().map(|entrant| entrant.id.clone()).collect(),
        };
        EventSummary {
            id: self.id.clone(),
            settings: self.settings.clone(),
            started_at: self.started_at,
            players,
        }
    }

    pub fn view(&self, viewer: &str, club_name: String, facts: &Facts) -> EventView {
        let people = facts.members.iter().map(|member| {
            let entrant = member.player.id.as_ref().and_then(|id| self.entrant(id));
            Entrant {
                player: member.player.clone(),
                here: member.here,
                checked_in: entrant.is_some_and(|entrant| entrant.is_in),
                partner: entrant.and_then(|entrant| entrant.partner.clone()),
            }
        });
        let tables = || self.rounds.last().into_iter().flat_map(|round| round.of_people());
        // A table lets a substitute in only once it has been told of them.
        let expects_viewer = |table: &&RoundTable| {
            let told = facts.reports.get(&table.code).map_or(&[][..], |report| &report.plan.seats);
            table.seats_player(viewer)
                && !facts.is_over(table)
                && told.iter().flatten().any(|id| id == viewer)
        };
        let all_tables = self.rounds.iter().flat_map(|round| round.of_people());
        EventView {
            id: self.id.clone(),
            club: self.club.clone(),
            club_name,
            settings: self.settings.clone(),
            organiser: facts.member(viewer).is_some_and(|member| member.organiser),
            revision: self.revision,
            now: facts.now,
            started_at: self.started_at,
            finished: self.is_finished,
            paused: self.is_paused && !self.is_finished,
            round: self.rounds.len(),
            under_way: self.open_round().is_some(),
            next_round_at: self.next_round_at(facts),
            people: people.collect(),
            tables: tables().map(|table| table_view(table, facts)).collect(),
            seat: tables().find(expects_viewer).map(|table| table.code.clone()),
            standings: self.standings(facts),
            games: all_tables.filter_map(|table| self.game_id(table)).collect(),
        }
    }

    /// None unless the round of this number, from 1, has ended.
    pub fn round_view(&self, number: usize, viewer: &str, facts: &Facts) -> Option<RoundView> {
        let round = self.rounds.get(number.checked_sub(1)?).filter(|round| round.is_closed)?;
        let (seating, hands) = (self.settings.rules().seating(), 0..self.settings.hands);
        let compared = hands.clone().filter(|_| self.settings.duplicate);
        let matchpoints: Vec<_> = compared.map(|hand| round.matchpoints(seating, hand)).collect();
        let tables = round.tables.iter().enumerate().map(|(index, table)| {
            let played = table.hands.as_deref().unwrap_or_default();
            let result = |hand: usize| HandResult {
                played: played.get(hand).cloned(),
                correction: table.corrections.get(&hand).cloned(),
                corrector: table.corrections.get(&hand).map(|correction| facts.player(&correction.by)),
                matchpoints: matchpoints.get(hand).and_then(|tables| tables[index].clone()),
            };
            let seats =
                table.last_players().into_iter().map(|id| id.map(|id| facts.player(&id)).unwrap_or_default());
            TableResults {
                bots: table.bots,
                seats: seats.collect(),
                game: self.game_id(table),
                hands: hands.clone().map(result).collect(),
            }
        });
        Some(RoundView {
            settings: self.settings.clone(),
            organiser: facts.member(viewer).is_some_and(|member| member.organiser),
            seed: round.seed,
            commitment: round.seed.as_ref().map(commitment),
            tables: tables.collect(),
        })
    }
}

impl RoundTable {
    /// By seat, the last player for whom a hand has counted. With no hand played, those who were seated.
    pub fn last_players(&self) -> Vec<Option<PlayerId>> {
        let Some(hands) = self.hands.as_ref().filter(|hands| !hands.is_empty()) else {
            return self.seats.clone();
        };
        (0..self.seats.len())
            .map(|seat| hands.iter().rev().find_map(|hand| hand.players[seat].clone()))
            .collect()
    }
}

fn table_view(table: &RoundTable, facts: &Facts) -> EventTable {
    let (report, over) = (facts.reports.get(&table.code), facts.is_over(table));
    EventTable {
        code: table.code.clone(),
        players: table.seats.iter().flatten().cloned().collect(),
        seats: table.seats.clone(),
        away: report.filter(|_| !over).map(|report| report.away.clone()).unwrap_or_default(),
        former: table.former.clone(),
        started: over || report.is_some_and(|report| report.is_started),
        over,
        hands_played: table.hands.as_ref().or(report.map(|report| &report.hands)).map_or(0, Vec::len),
    }
}
