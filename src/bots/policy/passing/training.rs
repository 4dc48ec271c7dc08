//! Training the passing and burying by self-play, from weights of 0. The same settings give the same weights.
//!
//! On each deal, one step of one pass is chosen. Each likely card is given there, and the hand is played out.
//! The update is a policy gradient on the declarers' score.

use super::{BYTES, Features, Giving, RATING_UNIT, rating};
use crate::{
    bots::{
        appraisal::Appraisal,
        packed::{Kind, PackedHand},
        passing::Direction,
        policy::{Policy, WeightSet, adam::Adam},
        sim::{Layout, PlayRules, Rng, exp, logistic},
        utility::HandResult,
    },
    rules::{Points, Preset, Rules},
};

const DEALS_PER_STEP: u64 = 256;
/// Adam's peak learning rate, which then falls linearly to 0.
const PEAK_RATE: f32 = 0.5;
const WEIGHT_DECAY: f32 = 0.0003;
/// A card at least this likely, relative to the best card, is always played out.
const ALWAYS_TRIED: f32 = 0.2;

/// A deal whose declarer has taken the kitty and named trump.
struct Trial<'a> {
    layout: Layout,
    declarer: usize,
    bid: Points,
    play_rules: &'a PlayRules,
}

/// Trains on so many deals and returns the packed weights. `cards` plays the hands.
pub fn train(set: WeightSet, cards: &Policy, deals: u64, seed: u64, progress: &dyn Fn(u64)) -> Vec<u8> {
    let rules = Rules::of(if set == WeightSet::Three { Preset::ThreeHanded } else { Preset::Standard });
    let play_rules = [0, 1, 2, 3].map(|trump| PlayRules::new(&rules, trump));
    let (rng, size) = (&mut Rng::new(seed), set.directions().len() * BYTES);
    let (mut weights, mut gradient, mut adam) = (vec![0.0; size], vec![0.0; size], Adam::new(size, 0.1));
    let rounded =
        |weights: &[f32]| weights.iter().map(|weight| weight.round() as i8 as u8).collect::<Vec<_>>();
    let steps = if size == 0 { 0 } else { deals.div_ceil(DEALS_PER_STEP) };
    for step in 0..steps {
        let (to_go, packed) = (1.0 - step as f32 / steps as f32, rounded(&weights));
        for _ in 0..DEALS_PER_STEP {
            let trial = Trial::new(&play_rules, rng);
            trial.learn(set, cards, &packed, 1.5 + 8.0 * to_go * to_go, &mut gradient, rng);
        }
        adam.step(&mut weights, &mut gradient, PEAK_RATE * to_go, WEIGHT_DECAY, -127.0..=127.0);
        progress(DEALS_PER_STEP);
    }
    rounded(&weights)
}

/// Chooses by these weights, and not by the built-in ones.
pub fn chooser(
    set: WeightSet,
    weights: &[u8],
) -> impl Fn(&PackedHand, Direction, usize, &Rules) -> PackedHand {
    move |hand, direction, trump, rules| {
        let weights = direction.weights_in(set, weights).expect("the set has weights for its presets");
        Giving::new(hand, direction, trump, rules).finish(weights, &mut || 0)
    }
}

impl<'a> Trial<'a> {
    /// One of the better hands declares, at about what it is worth.
    fn new(play_rules: &'a [PlayRules; 4], rng: &mut Rng) -> Trial<'a> {
        let PlayRules { rules, seats, .. } = &play_rules[0];
        let mut layout = Layout::shuffled(rules, rng);
        let worth = |seat| (Appraisal::of(&layout.hands[seat], rules).points + rng.below(60) as Points, seat);
        let (worth, declarer) = (0..seats.count).map(worth).max().unwrap_or_default();
        layout.take_kitty(declarer);
        let trump = Appraisal::of(&layout.hands[declarer], rules).trump.unwrap_or(0);
        let bid = (worth - 50).clamp(rules.min_bid, rules.min_bid + 150);
        Trial { layout, declarer, bid, play_rules: &play_rules[trump] }
    }

    /// Accumulates the gradient of one step. A card worse by `temperature` points becomes e times less likely.
    fn learn(
        mut self,
        set: WeightSet,
        cards: &Policy,
        weights: &[u8],
        temperature: f32,
        gradient: &mut [f32],
        rng: &mut Rng,
    ) {
        let PlayRules { rules, seats, trump, .. } = self.play_rules;
        let part = |direction: Direction| direction.weights_in(set, weights).unwrap_or_default();
        let choose = chooser(set, weights);
        let index = rng.below(set.directions().len());
        let (earlier, [direction, later @ ..]) = set.directions().split_at(index) else { return };
        self.layout.give_each(earlier, self.declarer, self.play_rules, &choose);
        let giver = direction.giver(self.declarer, *seats);
        let mut giving = Giving::new(&self.layout.hands[giver], *direction, *trump, rules);
        let likely = |giving: &Giving| {
            let mut all: Vec<(Points, Kind, Features)> = Vec::new();
            giving.each_candidate(&mut |kind, features| {
                all.push((rating(part(*direction), features), kind, *features))
            });
            all.sort_by(|a, b| b.cmp(a));
            all
        };
        for _ in 0..rng.below(giving.left()) {
            giving = giving.with(likely(&giving)[0].1);
        }
        let (candidates, mut tried) = (likely(&giving), Vec::new());
        // Different orders often end in the same cards.
        let mut known: Vec<(PackedHand, f32)> = Vec::new();
        for &(rating, kind, features) in &candidates {
            let log_odds = (rating - candidates[0].0) as f32 / RATING_UNIT as f32;
            // Importance sampling: an unlikely card is tried only sometimes, and then with a greater weight.
            if rng.uniform() * ALWAYS_TRIED < exp(log_odds) {
                let given = giving.with(kind).finish(part(*direction), &mut || 0);
                let value =
                    known.iter().find(|(cards, _)| *cards == given).map(|known| known.1).unwrap_or_else(
                        || {
                            let mut layout = self.layout;
                            layout.give(giver, *direction, &given, *seats);
                            let state = layout.finish_giving(later, self.declarer, self.play_rules, &choose);
                            self.reward(HandResult::play(cards, state, self.play_rules, &mut 0))
                        },
                    );
                known.push((given, value));
                tried.push((exp(log_odds).max(ALWAYS_TRIED), value - temperature * log_odds, features));
            }
        }
        let total: f32 = tried.iter().map(|(odds, ..)| odds).sum();
        let mean = tried.iter().map(|(odds, value, _)| odds * value).sum::<f32>() / total;
        for (odds, value, features) in tried {
            features
                .iter()
                .for_each(|feature| gradient[index * BYTES + feature] += odds / total * (value - mean));
        }
    }

    /// About the declarers' score less the others' tricks. The bid is blurred and a rare huge meld cut, to lessen noise.
    fn reward(&self, result: HandResult) -> f32 {
        let rules = &self.play_rules.rules;
        let (points, bid) = (result.points(rules).min(1000) as f32, self.bid as f32);
        let conceded = rules.trick_points() - result.tricks.unwrap_or_default().points[result.declarers];
        let made = logistic((points - bid) / 25.0);
        made * points - (1.0 - made) * bid - conceded as f32 / (rules.seating().sides().len() - 1) as f32
    }
}
