//! Training by self-play, from random weights. The same settings give the same weights, bit for bit.
//!
//! At each decision, every promising card is played out on the true deal. The features include no hidden
//! card, so each result is an unbiased sample of the card's value to that seat. The update is a policy
//! gradient, with an entropy bonus that decays.

use super::{
    MAX_WEIGHT, Policy, RATING_UNIT, WIDTH, WeightSet,
    adam::Adam,
    features::{self, FeatureSink, ROWS},
};
use crate::{
    bots::{
        packed::{ACE, Kind, NINE, PackedHand, TEN, kinds_in, suit_set},
        passing,
        seats::{SEATS, Seats},
        sim::{Layout, PlayRules, PublicState, Rng, Taken},
    },
    rules::{
        Points, Preset, Rules,
        options::{Counters, Deck, MustBeat},
    },
};

const HANDS_PER_STEP: u64 = 192;
/// Adam's peak learning rate, which then falls linearly to 0.
const PEAK_RATE: f32 = 0.11;
/// Small weights also compress better.
const WEIGHT_DECAY: f32 = 0.0012;
/// A card at least this likely, relative to the best card, is always played out.
const ALWAYS_TRIED: f32 = 0.15;

/// The rows that a card's features select.
#[derive(Clone, Copy)]
struct ActiveRows {
    rows: [u16; 39],
    len: u16,
}

impl FeatureSink for ActiveRows {
    fn add(&mut self, row: usize) {
        self.rows[usize::from(self.len)] = row as u16;
        self.len += 1;
    }
}

struct Trainer {
    rng: Rng,
    weights: Vec<f32>,
    gradient: Vec<[f32; WIDTH]>,
    used: Vec<bool>,
}

/// Trains on `hands` hands and returns the packed weights. `progress` gets the size of each finished batch.
pub fn train(set: WeightSet, hands: u64, seed: u64, progress: &dyn Fn(u64)) -> Vec<u8> {
    let mut rng = Rng::new(seed);
    let mut trainer = Trainer {
        weights: (0..ROWS * WIDTH).map(|_| 1.2 * rng.normal()).collect(),
        rng,
        gradient: vec![[0.0; WIDTH]; ROWS],
        used: vec![false; ROWS],
    };
    let mut adam = Adam::new(ROWS * WIDTH, 0.08);
    let steps = hands.div_ceil(HANDS_PER_STEP);
    for step in 0..steps {
        let to_go = 1.0 - step as f32 / steps as f32;
        let policy = Policy::new(&trainer.rounded());
        for _ in 0..HANDS_PER_STEP {
            let (state, play_rules) = training_hand(set, &mut trainer.rng);
            trainer.learn_from(state, &play_rules, &policy, 0.6 + 2.0 * to_go);
        }
        let rate = PEAK_RATE * to_go * (step as f32 / 100.0).min(1.0);
        adam.step(
            &mut trainer.weights,
            trainer.gradient.as_flattened_mut(),
            rate,
            WEIGHT_DECAY,
            -MAX_WEIGHT..=MAX_WEIGHT,
        );
        progress(HANDS_PER_STEP);
    }
    let mut weights = trainer.rounded();
    for (row, _) in weights.chunks_mut(WIDTH).zip(&trainer.used).filter(|(_, used)| !**used) {
        row.fill(0);
    }
    weights
}

/// Mostly the presets, and now and then other options.
fn training_rules(set: WeightSet, rng: &mut Rng) -> Rules {
    let mut rules = Rules::of(match set {
        WeightSet::Free => Preset::Basic,
        WeightSet::Forced if rng.below(3) == 0 => Preset::DoubleDeck,
        WeightSet::Forced => Preset::Standard,
        WeightSet::Three => Preset::ThreeHanded,
    });
    if set == WeightSet::Three && rng.below(4) == 0 {
        rules.deck = [Deck::Single, Deck::Single, Deck::Double][rng.below(3)];
        rules.must_beat = MustBeat::ALL[rng.below(4)];
        rules.must_trump = rng.below(2) == 0;
        rules.counters = Counters::ALL[rng.below(3)];
        rules.kitty = rules.fitting_kitties()[rng.below(2)];
    } else if set != WeightSet::Three && rng.below(8) == 0 {
        rules.deck = [Deck::Single, Deck::Single, Deck::Double][rng.below(3)];
        rules.must_beat = MustBeat::ALL[rng.below(3)];
        rules.counters = Counters::ALL[rng.below(3)];
        rules.pass_cards = rng.below(2) * rng.below(5);
    }
    rules
}

/// How good a trump looks. Separate from `appraisal`, so that tuning the bidding does not change the weights.
fn suit_value(hand: &PackedHand, suit: usize, rules: &Rules) -> Points {
    let (base, per_trump, per_ace) = if rules.deck == Deck::Single { (52, 14, 11) } else { (75, 21, 12) };
    let tops = hand.count(suit * 8 + ACE) + hand.count(suit * 8 + TEN);
    let tricks = (base + per_trump * hand.length(suit) + per_ace * hand.of_rank(ACE) + 5 * tops) as Points;
    let run_cards = (hand.kinds & suit_set(suit) & !(1 << (suit * 8 + NINE))).count_ones() as usize;
    let from_pass = [12, 12, 14, 19, 27, 17][run_cards] * rules.pass_cards as Points;
    let too_short = 45 * Points::from(hand.length(suit) < 3);
    tricks.min(rules.trick_points()) + hand.trump_meld(suit, rules) + from_pass - too_short
}

/// A deal at its first lead, declared by one of the better hands in one of its better suits.
fn training_hand(set: WeightSet, rng: &mut Rng) -> (PublicState, PlayRules) {
    let rules = training_rules(set, rng);
    let layout = Layout::shuffled(&rules, rng);
    let seat_noise = [0; SEATS].map(|_| rng.below(150));
    let value = |choice: usize| {
        let (seat, trump) = (choice / 4, choice % 4);
        (
            suit_value(&layout.hands[seat].with(&layout.face_down), trump, &rules) as usize
                + seat_noise[seat]
                + rng.below(20),
            choice,
        )
    };
    let choice = (0..4 * Seats::of(&rules).count).map(value).max().map_or(0, |(_, choice)| choice);
    let play_rules = PlayRules::new(&rules, choice % 4);
    (layout.at_first_lead(choice / 4, &play_rules, &passing::choose), play_rules)
}

/// What the seat on turn gains from a hand. A lone defender also gains by keeping points from the declarer,
/// who may then be set.
fn reward(taken: Taken, state: &PublicState, seats: Seats) -> f32 {
    let [own, declarers] =
        [state.playout.turn, state.declarer].map(|seat| taken.points[seats.side_of(seat)] as f32);
    if seats.has_partners() || state.playout.turn == state.declarer {
        own
    } else {
        0.75 * own - 0.5 * declarers
    }
}

impl Trainer {
    fn rounded(&self) -> Vec<u8> {
        self.weights.iter().map(|&weight| (weight + 0.5f32.copysign(weight)) as i8 as u8).collect()
    }

    /// Plays one hand and accumulates its gradient. A card worse by `temperature` points becomes e times less likely.
    fn learn_from(
        &mut self,
        mut state: PublicState,
        play_rules: &PlayRules,
        policy: &Policy,
        temperature: f32,
    ) {
        // How the hand ends if every seat plays its best-rated card from here, once that has been played out.
        let mut known_end = None;
        while state.playout.tricks_left > 1 {
            let legal = state.playout.legal(play_rules);
            if legal.is_power_of_two() {
                state.play(legal.trailing_zeros() as Kind, play_rules);
                continue;
            }
            let ratings = policy.rate(&state, legal, play_rules);
            let (mut tried, mut odds, mut values) = (0, [0.0; 32], [0.0; 32]);
            // Importance sampling: an unlikely card is tried only sometimes, and then with a greater weight.
            for kind in kinds_in(legal) {
                let chance = ratings.odds(kind, 1.0);
                if self.rng.uniform() * ALWAYS_TRIED < chance {
                    tried |= 1 << kind;
                    odds[kind] = chance.max(ALWAYS_TRIED);
                }
            }
            let total: f32 = odds.iter().sum();
            let mut ends = [None; 32];
            ends[ratings.best] = known_end;
            if tried != 1 << ratings.best {
                for kind in kinds_in(tried) {
                    let end = *ends[kind].get_or_insert_with(|| {
                        let mut next = state;
                        next.play(kind, play_rules);
                        policy.play_out(next, play_rules)
                    });
                    values[kind] =
                        reward(end, &state, play_rules.seats) - temperature * ratings.log_odds(kind);
                }
                let mean = kinds_in(tried).map(|kind| odds[kind] * values[kind]).sum::<f32>() / total;
                let empty = ActiveRows { rows: [0; 39], len: 0 };
                features::encode_cards(&state, tried, play_rules, empty, |kind, active| {
                    self.add_gradient(
                        policy,
                        &active,
                        odds[kind] / total * (values[kind] - mean) / RATING_UNIT,
                    );
                });
            }
            let mut draw = self.rng.uniform() * total;
            let drawn = kinds_in(tried).find(|&kind| {
                draw -= odds[kind];
                draw < 0.0
            });
            let drawn = drawn.unwrap_or(ratings.best);
            known_end = ends[drawn];
            state.play(drawn, play_rules);
        }
    }

    /// Backpropagates `slope`, the gradient with respect to one card's rating.
    fn add_gradient(&mut self, policy: &Policy, active: &ActiveRows, slope: f32) {
        let (rows, mut sums) = (&active.rows[..active.len.into()], policy.empty());
        rows.iter().for_each(|&row| sums.add(row.into()));
        let slopes: [f32; WIDTH] = std::array::from_fn(|i| {
            let positive = (sums.words[i / 4] >> (i % 4 * 16 + 15) & 1) as i32 as f32;
            positive * if i < WIDTH / 2 { slope } else { -slope }
        });
        for row in rows.iter().map(|&row| usize::from(row)) {
            self.used[row] = true;
            self.gradient[row].iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope);
        }
    }
}
