//! Deals that agree with the evidence, weighted by how well they explain what the others did.

use super::{config::SearchConfig, inference::BidInference};
use crate::{
    bots::{
        effort::Effort,
        packed::{Kind, kinds_in},
        policy::Policy,
        sim::{Evidence, Hands, PlayRules, PublicState, Rng, Sampler},
    },
    rules::View,
};

/// The plays of the hand so far, to be replayed on each sampled deal.
struct History {
    play_rules: PlayRules,
    start: PublicState,
    plays: Vec<Kind>,
}

pub struct WeightedDeals {
    rng: Rng,
    sampler: Sampler,
    seat: usize,
    played: Hands,
    inference: BidInference,
    history: Option<History>,
    /// About what one deal costs, in plays.
    cost: usize,
    /// A deal with this many times the mean weight is always kept.
    threshold_factor: f32,
    sampled: f32,
    total_weight: f32,
}

impl WeightedDeals {
    pub fn new(view: &View, config: SearchConfig, rng: &mut Rng) -> WeightedDeals {
        let (position, evidence) = (view.position(), Evidence::of(view));
        let history = position.trump().filter(|_| config.uses_inference).and_then(|trump| {
            let play_rules = PlayRules::new(view.rules(), trump as usize);
            PublicState::start_and_plays(position, &play_rules).map(|(start, plays)| History {
                play_rules,
                start,
                plays,
            })
        });
        WeightedDeals {
            sampler: Sampler::new(&evidence, rng),
            rng: rng.clone(),
            seat: view.seat().index(),
            played: evidence.played,
            inference: BidInference::of(view),
            cost: 4
                + evidence.hidden_count.iter().sum::<usize>() / 4
                + history.as_ref().map_or(0, |past| past.plays.len()),
            threshold_factor: if position.meld_is_laid() { 1.5 } else { 3.0 },
            history,
            sampled: 0.0,
            total_weight: 0.0,
        }
    }

    /// The cards that each seat holds now, and the deal's weight.
    pub fn next(&mut self, work: &mut usize, effort: Effort) -> (Hands, f32) {
        let mut tries = 0;
        loop {
            let hands = self.sampler.sample(&mut self.rng);
            let weight = self.weigh(&hands);
            *work += self.cost;
            (self.sampled, self.total_weight) = (self.sampled + 1.0, self.total_weight + weight);
            // Rejection control: a deal below the threshold is kept at random, and then gets the threshold as its weight.
            let threshold = self.threshold_factor * self.total_weight / self.sampled;
            if weight >= threshold * self.rng.uniform() {
                return (hands, weight.max(threshold));
            }
            // One very heavy deal raises the threshold, so that this loop may run long.
            tries += 1;
            if tries % 64 == 0 && (effort.out_of_time)() {
                return (hands, weight);
            }
        }
    }

    fn weigh(&self, hands: &Hands) -> f32 {
        let mut whole = *hands;
        for (hand, played) in whole.iter_mut().zip(&self.played) {
            hand.kinds |= played.kinds;
            hand.suits = std::array::from_fn(|suit| hand.suits[suit] + played.suits[suit]);
        }
        let plays = self.history.as_ref().map_or(1.0, |history| history.likelihood(whole, self.seat));
        // Squares of weights must stay within an f32.
        (self.inference.likelihood(&whole) * plays).clamp(1e-12, 1e12)
    }
}

impl History {
    /// How likely the others were to play as they did from these hands, up to a constant factor.
    fn likelihood(&self, hands: Hands, viewer: usize) -> f32 {
        // People and other bots are less predictable than the policy, and any of them may play any card.
        let (temperature, noise) = (2.0, 0.1);
        let (policy, mut state, mut likelihood) =
            (Policy::for_rules(&self.play_rules.rules), self.start, 1.0);
        state.playout.hands = hands;
        for &kind in &self.plays {
            let legal = state.playout.legal(&self.play_rules) | 1 << kind;
            if state.playout.turn != viewer {
                // Doubled, so that the product of many stays near 1.
                likelihood *= 2.0;
                if legal != 1 << kind {
                    let ratings = policy.rate(&state, legal, &self.play_rules);
                    let total: f32 = kinds_in(legal).map(|other| ratings.odds(other, temperature)).sum();
                    likelihood *= (1.0 - noise) * ratings.odds(kind, temperature) / total
                        + noise / legal.count_ones() as f32;
                }
            }
            state.play(kind, &self.play_rules);
        }
        likelihood
    }
}
