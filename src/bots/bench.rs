//! Fixed workloads for `pinochle bench` to time. Each returns all the trick points taken in its hands.

use super::{
    baseline::random_playouts::{LANES, play_randomly},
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
        let state = layout.at_first_lead(leader, play_rules);
        Policy::for_rules(rules).play_out(state, play_rules).points.iter().sum()
    })
}
