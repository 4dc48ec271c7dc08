//! Matchpoints, and the standings of an event and of a season.

use std::{cmp::Ordering, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use super::event::{Event, Facts, Round, RoundTable};
use crate::{
    protocol::{
        api::{Participant, PlayerId},
        clubs::{Matchpoints, PlayedHand, Standing},
    },
    rules::{BySide, Points, Seating, Side},
};

/// A hand's share of the matchpoints, in millionths: all of them, for a hand that could not be compared or
/// finished, and for one that a player missed.
const WHOLE: i64 = 1_000_000;
const AVERAGE: i64 = WHOLE / 2;
const MISSED: i64 = WHOLE * 4 / 10;

/// What a season keeps of an event. This is a stored format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub player: PlayerId,
    pub place: usize,
}

#[derive(Default)]
struct Total {
    score: i64,
    tie_break: i64,
    played: usize,
}

/// One table's result on one hand.
pub struct Outcome<'a> {
    /// None if the round ended first.
    pub score: Option<BySide<Points>>,
    /// By seat, the player for whom it counts.
    pub players: &'a [Option<PlayerId>],
}

impl RoundTable {
    /// `hands` are its own, or those reported so far.
    fn outcome<'a>(&'a self, hands: &'a [PlayedHand], hand: usize) -> Outcome<'a> {
        let (played, corrected) = (hands.get(hand), self.corrections.get(&hand).map(|it| it.score));
        // A hand that was not reached is for those who played the last one.
        let players = played.or(hands.last()).map_or(&self.seats, |hand| &hand.players);
        Outcome { score: corrected.or(played.map(|hand| hand.score)), players }
    }
}

impl Round {
    /// By table.
    fn outcomes(&self, hand: usize) -> Vec<Outcome<'_>> {
        self.tables
            .iter()
            .map(|table| table.outcome(table.hands.as_deref().unwrap_or_default(), hand))
            .collect()
    }

    /// By table, then by side. A side's lead is compared with those of the other people who held its cards, or
    /// with the bots' tables if there are none.
    pub fn matchpoints(&self, seating: Seating, hand: usize) -> Vec<Option<Vec<Matchpoints>>> {
        let outcomes = self.outcomes(hand);
        let has_people = |outcome: &Outcome| outcome.players.iter().any(Option::is_some);
        let score_table = |(index, own): (usize, &Outcome)| {
            let score = own.score.filter(|_| has_people(own))?;
            let others = || {
                outcomes
                    .iter()
                    .zip(&self.tables)
                    .enumerate()
                    .filter(move |(other, _)| *other != index)
                    .map(|(_, it)| it)
            };
            let mut field: Vec<_> = others()
                .filter(|(other, _)| has_people(other))
                .filter_map(|(other, _)| other.score)
                .collect();
            if field.is_empty() {
                field.extend(
                    others().filter(|(_, table)| table.bots.is_some()).filter_map(|(other, _)| other.score),
                );
            }
            Some(seating.sides().map(|side| compare(seating, side, &score, &field)).collect())
        };
        outcomes.iter().enumerate().map(score_table).collect()
    }
}

fn compare(seating: Seating, side: Side, own: &BySide<Points>, field: &[BySide<Points>]) -> Matchpoints {
    let against = |other| match seating.lead(side, own).cmp(&seating.lead(side, other)) {
        Ordering::Greater => 2,
        Ordering::Equal => 1,
        Ordering::Less => 0,
    };
    Matchpoints { won: field.iter().map(against).sum(), top: 2 * field.len() as u32 }
}

impl Event {
    /// By player, best first. A duplicate round counts only once it has ended, since its scores tell of its deals.
    fn totals(&self, facts: &Facts) -> Vec<(usize, &str, Total)> {
        let (seating, is_duplicate) = (self.settings.rules().seating(), self.settings.duplicate);
        let (mut totals, mut hands_in_all) = (BTreeMap::<&str, Total>::new(), 0);
        for round in self.rounds.iter().filter(|round| round.is_closed || !is_duplicate) {
            for hand in 0..self.settings.hands {
                hands_in_all += 1;
                let matchpoints = if is_duplicate { round.matchpoints(seating, hand) } else { Vec::new() };
                for (index, table) in round.of_people().enumerate() {
                    let reported = facts.reports.get(&table.code).map(|report| &report.hands);
                    let hands = table.hands.as_ref().or(reported).map_or(&[][..], Vec::as_slice);
                    let outcome = table.outcome(hands, hand);
                    for (seat, player) in seating.seats().zip(outcome.players) {
                        let Some(entrant) = player.as_ref().and_then(|id| self.entrant(id)) else { continue };
                        let (total, side) = (totals.entry(&entrant.id).or_default(), seating.side_of(seat));
                        total.tie_break += outcome.score.map_or(0, |score| seating.lead(side, &score).into());
                        total.played += usize::from(outcome.score.is_some());
                        total.score += match matchpoints.get(index) {
                            Some(sides) => share(sides.as_ref().map(|sides| sides[side.index()])) - MISSED,
                            None => outcome.score.map_or(0, |score| score[side].into()),
                        };
                    }
                }
            }
        }
        totals.retain(|_, total| total.played > 0);
        for total in totals.values_mut().filter(|_| is_duplicate) {
            let (sum, divisor) = (total.score + MISSED * hands_in_all, hands_in_all * WHOLE / 10_000);
            total.score = (sum + divisor / 2) / divisor;
        }
        ranked(totals)
    }

    pub fn standings(&self, facts: &Facts) -> Vec<Standing> {
        standings(self.totals(facts), |id| facts.player(id))
    }

    pub fn places(&self, facts: &Facts) -> Vec<Place> {
        self.totals(facts).into_iter().map(|(place, id, _)| Place { player: id.into(), place }).collect()
    }
}

fn share(matchpoints: Option<Matchpoints>) -> i64 {
    matchpoints.filter(|it| it.top > 0).map_or(AVERAGE, |it| WHOLE * i64::from(it.won) / i64::from(it.top))
}

/// An event gives each player a point for playing, and one for each player who finished below them.
pub fn season_standings(events: &[Vec<Place>], player: impl Fn(&str) -> Participant) -> Vec<Standing> {
    let mut totals = BTreeMap::<&str, Total>::new();
    for places in events {
        for own in places {
            let total = totals.entry(&own.player).or_default();
            total.score += 1 + places.iter().filter(|other| other.place > own.place).count() as i64;
            total.tie_break += i64::from(own.place == 1);
            total.played += 1;
        }
    }
    standings(ranked(totals), player)
}

fn ranked(totals: BTreeMap<&str, Total>) -> Vec<(usize, &str, Total)> {
    let key = |total: &Total| (-total.score, -total.tie_break);
    let mut rows: Vec<_> = totals.into_iter().map(|(id, total)| (0, id, total)).collect();
    rows.sort_by_key(|(.., total)| key(total));
    for index in 0..rows.len() {
        rows[index].0 = 1 + rows.partition_point(|(.., other)| key(other) < key(&rows[index].2));
    }
    rows
}

fn standings(ranked: Vec<(usize, &str, Total)>, player: impl Fn(&str) -> Participant) -> Vec<Standing> {
    let row = |(place, id, Total { score, tie_break, played })| Standing {
        place,
        player: player(id),
        score,
        tie_break,
        played,
    };
    ranked.into_iter().map(row).collect()
}
