//! A seat's chance to make each bid as declarer.

use super::{
    auction::Bidding,
    config::{Scope, SearchConfig},
    deals::WeightedDeals,
    simulation::Simulation,
};
use crate::{
    bots::{effort::Effort, packed::PackedHand, policy::bidding::BidPolicy, sim::Rng},
    rules::{Points, Suit, View},
};

/// How a seat would fare as declarer with one trump.
#[derive(Debug, Clone)]
pub struct Prospect {
    pub trump: Suit,
    /// The seat's own meld, before the kitty and any passed cards.
    pub meld: Points,
    samples: Vec<Sample>,
    /// A deal on which the bid would be topped still counts this much, because players do not bid as predicted.
    topped_weight: f32,
}

#[derive(Debug, Clone, Copy)]
struct Sample {
    /// The side's meld and tricks.
    points: Points,
    weight: f32,
    /// The lowest bid that no other seat would top.
    winning_bid: Points,
}

impl Prospect {
    /// The chance to make this bid, given that it wins the auction.
    pub fn chance(&self, bid: Points) -> f32 {
        let weight = |sample: &Sample| {
            sample.weight * if bid >= sample.winning_bid { 1.0 } else { self.topped_weight }
        };
        let made: f32 = self.samples.iter().filter(|sample| sample.points >= bid).map(weight).sum();
        // An empty sum is minus zero, which would print as "-0".
        made.abs() / self.samples.iter().map(weight).sum::<f32>()
    }
}

/// The seat's prospects with each suit that it may name. The auction must be under way.
pub fn prospects(view: &View, seed: u64, effort: Effort) -> Vec<Prospect> {
    let (rules, hand, config) = (view.rules(), PackedHand::of(view.hand()), SearchConfig::ODDS);
    let rng = &mut Rng::new(seed);
    let mut bidding = Bidding::new(view, config, Scope::Sensible, rng);
    let mut deals = WeightedDeals::new(view, config, rng);
    let topped_weight = if BidPolicy::for_rules(rules).is_some() { 0.05 } else { 0.25 };
    let prospect = |trump: Suit| Prospect {
        trump,
        meld: hand.meld(trump as usize, rules),
        samples: Vec::new(),
        topped_weight,
    };
    let mut prospects: Vec<_> =
        view.position().trump_choices(view.hand()).into_iter().map(prospect).collect();
    let mut work = 0;
    for count in 1.. {
        let (layout, weight) = deals.next(&mut work, effort);
        bidding.set_deal(&layout);
        let winning_bid = bidding.winning_bid(&mut work);
        for prospect in &mut prospects {
            let result = bidding.hand_result(view.seat().index(), Some(prospect.trump as usize), &mut work);
            prospect.samples.push(Sample { points: result.points(rules), weight, winning_bid });
        }
        if count % 16 == 0 && (work >= config.budget(view, effort) || (effort.out_of_time)()) {
            break;
        }
    }
    prospects
}
