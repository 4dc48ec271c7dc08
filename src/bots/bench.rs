//! Fixed workloads for `pinochle bench` to time. The playouts return all the trick points taken in their hands.

use super::{
    appraisal::Appraisal,
    baseline::random_playouts::{LANES, play_randomly},
    open_play::OpenSolver,
    passing,
    policy::Policy,
    sim::{Layout, PlayRules, Playout, Rng},
};
use crate::rules::{Points, Rules};

/// Random playouts from each deal. Dealing is timed too, but takes a small share of the time.
pub const HANDS_PER_DEAL: usize = 64;

fn sum_over_deals(
    rules: &Rules,
    deals: usize,
    play: impl Fn(Layout, usize, &PlayRules, &mut Rng) -> Points,
) -> i64 {
    let rng = &mut Rng::new(0);
    let play_deal = |deal: usize| {
        let play_rules = &PlayRules::new(rules, deal % 4);
        i64::from(play(Layout::shuffled(rules, rng), deal / 4 % play_rules.seats.count, play_rules, rng))
    };
    (0..deals).map(play_deal).sum()
}

/// The playouts of `flat`.
pub fn random_playouts(rules: &Rules, deals: usize) -> i64 {
    sum_over_deals(rules, deals, |layout, leader, play_rules, rng| {
        let start = Playout::new(layout.hands, leader, play_rules);
        (0..HANDS_PER_DEAL / LANES)
            .flat_map(|_| play_randomly([start; LANES], play_rules, rng))
            .flatten()
            .sum()
    })
}

/// The playouts of `normal` and `expert`. The policy is deterministic, so each hand gets a new deal.
pub fn policy_playouts(rules: &Rules, deals: usize) -> i64 {
    sum_over_deals(rules, deals * HANDS_PER_DEAL, |layout, leader, play_rules, _| {
        let state = layout.at_first_lead(leader, play_rules, &passing::choose);
        Policy::for_rules(rules).play_out(state, play_rules).points.iter().sum()
    })
}

/// Solves one whole hand with all cards open; the best hand declares. `None` if that takes over `budget` plays.
pub fn solve_deal(rules: &Rules, deal: u64, budget: u64) -> Option<Points> {
    let layout = Layout::shuffled(rules, &mut Rng::new(deal));
    let appraisals = layout.hands.iter().map(|hand| Appraisal::of(hand, rules)).enumerate();
    let (declarer, appraisal) = appraisals.max_by_key(|(_, appraisal)| appraisal.points)?;
    let play_rules = PlayRules::new(rules, appraisal.trump.unwrap_or(0));
    let state = layout.at_first_lead(declarer, &play_rules, &passing::choose);
    OpenSolver::with_rules(play_rules, budget).solve(&state)
}
