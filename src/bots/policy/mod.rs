//! A small network that rates cards from what one seat can see. It plays every seat in playouts.
//! `bidding` and `passing` are its counterparts before the first lead, and `value` predicts its results.
//!
//! Each active feature selects one row of weights. The rows are summed and passed through a ReLU, and the
//! card's rating is the first half of the sums minus the second. Four 16-bit sums share a 64-bit word, which
//! is fast without SIMD and gives the same result on every machine.

#[cfg(feature = "program")]
mod adam;
pub mod bidding;
mod features;
mod packing;
pub mod passing;
#[cfg(feature = "program")]
mod trainer;
#[cfg(feature = "program")]
mod training;
mod value;
mod weight_set;

use self::features::{FeatureSink, ROWS};
#[cfg(feature = "program")]
pub use self::trainer::{Training, train};
pub use self::{value::ValueNetwork, weight_set::WeightSet};
use super::{
    packed::Kind,
    sim::{PlayRules, PublicState, Taken, exp},
};
use crate::rules::Rules;

const WIDTH: usize = 64;
/// The size of the stored weights: a signed byte each.
const BYTES: usize = ROWS * WIDTH;
/// No weight is further from 0, so that the sums of a half fit in 16 bits.
const MAX_WEIGHT: f32 = 31.0;
const WORDS: usize = WIDTH / 4;
/// The rating that makes a card e times as likely as another.
const RATING_UNIT: f32 = 36.0;
/// Added to each sum so that its top bit says whether it is positive.
const SIGN_BITS: u64 = 0x8000_8000_8000_8000;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u64; WORDS]);

pub struct Policy {
    rows: Box<[Row; ROWS]>,
}

#[derive(Clone, Copy)]
struct Sums<'a> {
    rows: &'a [Row; ROWS],
    words: [u64; WORDS],
}

impl FeatureSink for Sums<'_> {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        // Unrolled by hand, because the worker is built for size and would keep a loop.
        let (sums, row) = (self.words, &self.rows[row.min(ROWS - 1)].0);
        macro_rules! added {
            ($($word:literal)+) => { [$(sums[$word].wrapping_add(row[$word])),+] };
        }
        self.words = added!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    }
}

impl Sums<'_> {
    #[inline(always)]
    fn rating(&self) -> i32 {
        let positive = |word: u64| word & ((word & SIGN_BITS) - ((word & SIGN_BITS) >> 15));
        let half = |from: usize| {
            let word = |i: usize| positive(self.words[from + i]);
            word(0) + word(1) + word(2) + word(3) + word(4) + word(5) + word(6) + word(7)
        };
        let total = |half: u64| (half.wrapping_mul(0x0001_0001_0001_0001) >> 48) as i32;
        total(half(0)) - total(half(WORDS / 2))
    }
}

/// The ratings of the legal cards.
pub struct Ratings {
    pub of: [i32; 32],
    pub best: Kind,
}

impl Ratings {
    /// The natural logarithm of the card's probability relative to the best card's.
    pub fn log_odds(&self, kind: Kind) -> f32 {
        (self.of[kind % 32] - self.of[self.best % 32]) as f32 / RATING_UNIT
    }

    /// The card's probability relative to the best card's, at this softmax temperature.
    pub fn odds(&self, kind: Kind, temperature: f32) -> f32 {
        exp(self.log_odds(kind) / temperature)
    }
}

impl Policy {
    pub fn for_rules(rules: &Rules) -> &'static Policy {
        &WeightSet::of(rules).networks().cards
    }

    /// The weights are stored row by row.
    fn new(weights: &[u8]) -> Policy {
        let mut rows = Box::new([Row([0; WORDS]); ROWS]);
        for (i, &weight) in weights.iter().enumerate() {
            let word = &mut rows[i / WIDTH].0[i % WIDTH / 4];
            *word = word.wrapping_add((i64::from(weight as i8) << (i % 4 * 16)) as u64);
        }
        Policy { rows }
    }

    fn empty(&self) -> Sums<'_> {
        Sums { rows: &self.rows, words: [SIGN_BITS; WORDS] }
    }

    #[inline(never)]
    pub fn rate(&self, state: &PublicState, legal: u32, play_rules: &PlayRules) -> Ratings {
        let (mut of, mut top) = ([0; 32], i32::MIN);
        features::encode_cards(state, legal, play_rules, self.empty(), |kind, sums| {
            of[kind % 32] = sums.rating();
            top = top.max(of[kind % 32] * 32 + 31 - kind as i32);
        });
        Ratings { of, best: 31 - (top & 31) as Kind }
    }

    /// Ends the hand with every seat playing its best-rated card, and returns what each side took.
    pub fn play_out(&self, mut state: PublicState, play_rules: &PlayRules) -> Taken {
        self.play_until(0, &mut state, play_rules);
        state.with_buried(state.playout.taken, play_rules)
    }

    /// Plays each seat's best-rated card until so many tricks are left.
    #[inline(never)]
    pub fn play_until(&self, tricks_left: usize, state: &mut PublicState, play_rules: &PlayRules) {
        for _ in tricks_left * play_rules.seats.count..state.playout.plays_left(play_rules) {
            let legal = state.playout.legal(play_rules);
            let forced = legal & legal.wrapping_sub(1) == 0;
            let kind = if forced {
                legal.trailing_zeros() as Kind
            } else {
                self.rate(state, legal, play_rules).best
            };
            state.play(kind, play_rules);
        }
    }
}
