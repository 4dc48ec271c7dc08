//! Deals that agree with the evidence, weighted by how well they explain what the others did.

use super::{config::SearchConfig, inference::BidInference};
use crate::{
    bots::{
        effort::Effort,
        packed::{Kind, PackedHand, kinds_in},
        policy::Policy,
        seats::to_array,
        sim::{Evidence, Hands, Layout, PlayRules, PublicState, Rng, Sampler},
    },
    rules::{Seat, View},
};

/// The plays of the hand so far, to be replayed on each sampled deal.
struct History {
    play_rules: PlayRules,
    start: PublicState,
    plays: Vec<Kind>,
}

/// The kitty as it was turned up, and the other seats that may hold its cards.
struct ShownKitty {
    cards: PackedHand,
    holders: Vec<usize>,
}

pub struct WeightedDeals<'a> {
    rng: Rng,
    sampler: Sampler,
    seat: usize,
    played: Hands,
    kitty: Option<ShownKitty>,
    inference: BidInference<'a>,
    history: Option<History>,
    /// About what one deal costs, in plays.
    cost: usize,
    /// A deal with this many times the mean weight is always kept.
    threshold_factor: f32,
    sampled: f32,
    total_weight: f32,
}

impl<'a> WeightedDeals<'a> {
    pub fn new(view: &'a View, config: SearchConfig, rng: &mut Rng) -> WeightedDeals<'a> {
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
            played: to_array(evidence.played),
            kitty: ShownKitty::of(view),
            inference: BidInference::of(view, config),
            cost: 4
                + evidence.hidden_count.iter().sum::<usize>() / 4
                + history.as_ref().map_or(0, |past| past.plays.len()),
            threshold_factor: if position.meld_is_laid() { 1.5 } else { 3.0 },
            history,
            sampled: 0.0,
            total_weight: 0.0,
        }
    }

    /// Where the cards lie now, and the deal's weight.
    pub fn next(&mut self, work: &mut usize, effort: Effort) -> (Layout, f32) {
        let mut tries = 0;
        loop {
            let layout = self.sampler.sample(&mut self.rng);
            let weight = self.weigh(&layout);
            *work += self.cost;
            (self.sampled, self.total_weight) = (self.sampled + 1.0, self.total_weight + weight);
            // Rejection control: a deal below the threshold is kept at random, and then gets the threshold as its weight.
            let threshold = self.threshold_factor * self.total_weight / self.sampled;
            if weight >= threshold * self.rng.uniform() {
                return (layout, weight.max(threshold));
            }
            // One very heavy deal raises the threshold, so that this loop may run long.
            tries += 1;
            if tries % 64 == 0 && (effort.out_of_time)() {
                return (layout, weight);
            }
        }
    }

    fn weigh(&self, layout: &Layout) -> f32 {
        let whole = Layout {
            hands: std::array::from_fn(|seat| layout.hands[seat].with(&self.played[seat])),
            ..*layout
        };
        let plays = self.history.as_ref().map_or(1.0, |history| history.likelihood(whole, self.seat));
        let kitty = self.kitty.as_ref().map_or(1.0, |kitty| kitty.likelihood(&whole));
        // Squares of weights must stay within an f32.
        (self.inference.likelihood(&whole) * plays * kitty).clamp(1e-12, 1e12)
    }
}

impl ShownKitty {
    fn of(view: &View) -> Option<ShownKitty> {
        let position = view.position();
        position.contract().filter(|&(declarer, _)| declarer != view.seat() && view.rules().kitty > 0)?;
        let holders = view.seating().seats().filter(|&seat| position.may_hold_kitty(seat));
        Some(ShownKitty {
            cards: PackedHand::of(position.kitty()),
            holders: holders.map(Seat::index).collect(),
        })
    }

    /// In how many ways the kitty can be chosen from the cards that came to its holders.
    fn likelihood(&self, whole: &Layout) -> f32 {
        let mut pool = self.holders.iter().fold(whole.face_down, |pool, &seat| pool.with(&whole.hands[seat]));
        let mut ways = 1;
        for kind in self.cards.iter() {
            ways *= pool.count(kind);
            pool.remove(kind);
        }
        ways as f32
    }
}

impl History {
    /// How likely the others were to play as they did from these hands, up to a constant factor.
    fn likelihood(&self, layout: Layout, viewer: usize) -> f32 {
        // People and other bots are less predictable than the policy, and any of them may play any card.
        let (temperature, noise) = (2.0, 0.1);
        let (policy, mut state, mut likelihood) =
            (Policy::for_rules(&self.play_rules.rules), self.start, 1.0);
        (state.playout.hands, state.buried) = (layout.hands, layout.face_down);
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
