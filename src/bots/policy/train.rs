//! Training by self-play, from random weights. The same settings give the same weights, bit for bit.
//!
//! At each decision of a hand every promising card is played out on the true deal. No seat's facts include
//! hidden cards, so those results are unbiased samples of what each card is worth to that seat, and the
//! ratings move towards the better cards (policy gradient, with a bonus for doubt that fades).

use super::{
    Family, Policy, RATING_UNIT, WIDTH,
    facts::{self, ROWS, Tally},
};
use crate::{
    bots::{
        holding::{ACE, Holding, Kind, NINE, TEN, each, suit_set},
        search::lay_table,
        sim::{Dice, Laws, Watched, shuffled},
    },
    rules::{
        Points, Preset, Rules,
        options::{Counters, Deck, MustBeat},
    },
};

const HANDS_PER_STEP: u64 = 48;
/// Adam's rate at its peak, from which it falls to nothing.
const PEAK_RATE: f32 = 0.09;
/// Small weights also compress better.
const WEIGHT_DECAY: f32 = 0.003;
/// A card with lower odds than this, beside the best, is not always tried.
const ALWAYS_TRIED: f32 = 0.15;

/// The rows that a card's facts pick.
#[derive(Clone, Copy)]
struct Picked {
    rows: [u16; 31],
    len: u16,
}

impl Tally for Picked {
    fn add(&mut self, row: usize) {
        self.rows[usize::from(self.len)] = row as u16;
        self.len += 1;
    }
}

struct Trainer {
    dice: Dice,
    weights: Vec<f32>,
    gradient: Vec<[f32; WIDTH]>,
    /// Adam's running means of the gradient and of its square.
    moments: Vec<(f32, f32)>,
    used: Vec<bool>,
}

/// The weights after so many hands, as the bots read them. `progress` is told of each batch of hands.
pub fn train(family: Family, hands: u64, seed: u64, progress: &dyn Fn(u64)) -> Vec<u8> {
    let mut dice = Dice::new(seed);
    let mut trainer = Trainer {
        weights: (0..ROWS * WIDTH).map(|_| 0.7 * dice.bell()).collect(),
        dice,
        gradient: vec![[0.0; WIDTH]; ROWS],
        moments: vec![(0.0, 0.0); ROWS * WIDTH],
        used: vec![false; ROWS],
    };
    let steps = hands.div_ceil(HANDS_PER_STEP);
    for step in 0..steps {
        let to_go = 1.0 - step as f32 / steps as f32;
        let policy = Policy::new(&trainer.rounded());
        for _ in 0..HANDS_PER_STEP {
            let (table, laws) = practice_hand(family, &mut trainer.dice);
            trainer.learn_from(table, &laws, &policy, 0.6 + 2.0 * to_go);
        }
        trainer.step(PEAK_RATE * to_go * (step as f32 / 100.0).min(1.0));
        progress(HANDS_PER_STEP);
    }
    let mut weights = trainer.rounded();
    for (row, _) in weights.chunks_mut(WIDTH / 2).zip(&trainer.used).filter(|(_, used)| !**used) {
        row.fill(0);
    }
    weights
}

/// Mostly the presets, and now and then other options.
fn practice_rules(family: Family, dice: &mut Dice) -> Rules {
    let mut rules = Rules::of(match family {
        Family::Free => Preset::Basic,
        Family::Forced if dice.below(3) == 0 => Preset::DoubleDeck,
        Family::Forced => Preset::Standard,
    });
    if dice.below(8) == 0 {
        rules.deck = [Deck::Single, Deck::Single, Deck::Double][dice.below(3)];
        rules.must_beat = MustBeat::ALL[dice.below(3)];
        rules.counters = Counters::ALL[dice.below(3)];
        rules.pass_cards = dice.below(2) * dice.below(5);
    }
    rules
}

/// How good a trump looks. It is kept apart from the bidding's rule of thumb, so that tuning that leaves
/// the weights repeatable.
fn suit_appeal(hand: &Holding, suit: usize, rules: &Rules) -> Points {
    let (base, per_trump, per_ace) = if rules.deck == Deck::Single { (52, 14, 11) } else { (75, 21, 12) };
    let tops = hand.count(suit * 8 + ACE) + hand.count(suit * 8 + TEN);
    let tricks = (base + per_trump * hand.length(suit) + per_ace * hand.of_rank(ACE) + 5 * tops) as Points;
    let run_cards = (hand.kinds & suit_set(suit) & !(1 << (suit * 8 + NINE))).count_ones() as usize;
    let hopes = [12, 12, 14, 19, 27, 17][run_cards] * rules.pass_cards as Points;
    let too_short = 45 * Points::from(hand.length(suit) < 3);
    tricks.min(rules.trick_points()) + hand.trump_meld(suit, rules) + hopes - too_short
}

/// A deal at its first lead, declared by one of the better hands in one of its better suits.
fn practice_hand(family: Family, dice: &mut Dice) -> (Watched, Laws) {
    let rules = practice_rules(family, dice);
    let hands = shuffled(&rules, dice);
    let eagerness = [0; 4].map(|_| dice.below(150));
    let appeal = |choice: usize| {
        let (seat, trump) = (choice / 4, choice % 4);
        (suit_appeal(&hands[seat], trump, &rules) as usize + eagerness[seat] + dice.below(20), choice)
    };
    let choice = (0..16).map(appeal).max().map_or(0, |(_, choice)| choice);
    let laws = Laws::new(&rules, choice % 4);
    (lay_table(hands, choice / 4, &laws), laws)
}

impl Trainer {
    fn rounded(&self) -> Vec<u8> {
        let nibble = |weight: f32| (weight + 0.5f32.copysign(weight)) as i8 as u8 & 15;
        self.weights.chunks(2).map(|pair| nibble(pair[0]) | nibble(pair[1]) << 4).collect()
    }

    /// A card that is worse by `doubt` trick points ends up e times less likely.
    fn learn_from(&mut self, mut table: Watched, laws: &Laws, policy: &Policy, doubt: f32) {
        while table.playout.tricks_left > 1 {
            let (legal, team) = (table.playout.legal(laws), table.playout.turn % 2);
            if legal.is_power_of_two() {
                table.play(legal.trailing_zeros() as Kind, laws);
                continue;
            }
            let ratings = policy.rate(&table, legal, laws);
            let (mut tried, mut odds, mut values) = (0, [0.0; 32], [0.0; 32]);
            // An unlikely card is tried only now and then, and weighs more when it is.
            for kind in each(legal) {
                let chance = ratings.odds(kind, 1.0);
                if self.dice.unit() * ALWAYS_TRIED < chance {
                    tried |= 1 << kind;
                    odds[kind] = chance.max(ALWAYS_TRIED);
                }
            }
            let total: f32 = odds.iter().sum();
            if tried != 1 << ratings.best {
                for kind in each(tried) {
                    let mut next = table;
                    next.play(kind, laws);
                    values[kind] = policy.play_out(next, laws)[team] as f32 - doubt * ratings.log_odds(kind);
                }
                let mean = each(tried).map(|kind| odds[kind] * values[kind]).sum::<f32>() / total;
                let nothing = Picked { rows: [0; 31], len: 0 };
                facts::describe(&table, tried, laws, nothing, |kind, picked| {
                    self.push(policy, &picked, odds[kind] / total * (values[kind] - mean) / RATING_UNIT);
                });
            }
            let mut draw = self.dice.unit() * total;
            let drawn = each(tried).find(|&kind| {
                draw -= odds[kind];
                draw < 0.0
            });
            table.play(drawn.unwrap_or(ratings.best), laws);
        }
    }

    /// Asks for a card's rating to rise by `pull`.
    fn push(&mut self, policy: &Policy, picked: &Picked, pull: f32) {
        let (rows, mut sums) = (&picked.rows[..picked.len.into()], policy.nothing());
        rows.iter().for_each(|&row| sums.add(row.into()));
        let pulls: [f32; WIDTH] = std::array::from_fn(|i| {
            let positive = (sums.words[i / 4] >> (i % 4 * 16 + 15) & 1) as i32 as f32;
            positive * if i < WIDTH / 2 { pull } else { -pull }
        });
        for row in rows.iter().map(|&row| usize::from(row)) {
            self.used[row] = true;
            self.gradient[row].iter_mut().zip(pulls).for_each(|(sum, pull)| *sum += pull);
        }
    }

    fn step(&mut self, rate: f32) {
        let gradient = self.gradient.as_flattened_mut();
        for ((weight, slope), (mean, square)) in self.weights.iter_mut().zip(gradient).zip(&mut self.moments)
        {
            // The tiny terms keep idle means from decaying into slow subnormal numbers.
            *mean += 0.1 * (*slope - *mean) + 1e-12;
            *square += 0.01 * (*slope * *slope - *square) + 1e-12;
            *weight += rate * (*mean / (square.sqrt() + 0.1) - WEIGHT_DECAY * *weight);
            *weight = weight.clamp(-8.4, 7.4);
            *slope = 0.0;
        }
    }
}
