//! A small network that predicts how the card network would end a sampled deal, from the start of a trick.
//! Its prediction lacks the luck of one playout's later tricks.
//!
//! Each suit's cards select rows of weights, which are summed and passed through a ReLU. The four suits are then
//! added, and a second hidden layer gives the leaders' share of the points in play.

#[cfg(feature = "program")]
pub mod training;

use super::WeightSet;
use crate::{
    bots::{
        packed::{kinds_in, suit_set},
        seats::SEATS,
        sim::{PlayRules, PublicState},
    },
    rules::{Points, Rules},
};

const FIRST: usize = 48;
const SECOND: usize = 32;
/// For one seat and suit: one or two of each rank, and the length.
const HOLDING_ROWS: usize = 12 + 7;
/// The seats' holdings in a side suit and in trump, their lengths of trump, the tricks left, and the declarer's place.
const ROWS: usize = 2 * SEATS * HOLDING_ROWS + SEATS * 6 + 9 + SEATS;
/// The size of the stored weights: a signed byte each.
pub(super) const BYTES: usize = ROWS * FIRST + (FIRST + 1) * SECOND;
/// It has learned positions with so many tricks left, or more.
pub const FEWEST_TRICKS: usize = 3;
/// The points that one unit of the output means.
const OUTPUT_SCALE: f32 = 40.0;

pub struct ValueNetwork {
    /// The first layer's rows, the second's, and the output's.
    weights: Vec<f32>,
}

/// The layers after their ReLU.
struct Layers {
    suits: [[f32; FIRST]; 4],
    second: [f32; SECOND],
    output: f32,
}

/// Calls `add` with the row of each feature of one suit. Seats are counted from the leader.
#[inline(always)]
fn encode_suit(state: &PublicState, suit: usize, trump: usize, mut add: impl FnMut(usize)) {
    let (now, after_holdings) = (&state.playout, 2 * SEATS * HOLDING_ROWS);
    for place in 0..SEATS {
        let hand = &now.hands[(now.turn + place) % SEATS];
        let first = (usize::from(suit == trump) * SEATS + place) * HOLDING_ROWS;
        for kind in kinds_in(hand.kinds & suit_set(suit)) {
            add(first + 2 * (kind % 8) + hand.count(kind) - 1);
        }
        add(first + 12 + hand.length(suit).min(6));
        if suit != trump {
            add(after_holdings + 6 * place + hand.length(trump).min(5));
        }
    }
    add(after_holdings + SEATS * 6 + now.tricks_left - FEWEST_TRICKS);
    add(ROWS - SEATS + (state.declarer + SEATS - now.turn) % SEATS);
}

/// What one unit of a stored weight means. Those of the first layer are coarse, to compress well.
fn weight_step(index: usize) -> f32 {
    if index < ROWS * FIRST { 1.0 / 8.0 } else { 1.0 / 32.0 }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

fn in_play(state: &PublicState, play_rules: &PlayRules) -> f32 {
    (play_rules.rules.trick_points() - state.playout.taken.points.iter().sum::<Points>()) as f32
}

impl ValueNetwork {
    /// `None` unless cards are played and counted as under `basic`, which is all that the network has learned.
    pub fn for_rules(rules: &Rules) -> Option<&'static ValueNetwork> {
        let play = |rules: Rules| {
            let cards = (rules.players, rules.deck, rules.kitty, rules.pass_cards);
            (cards, rules.must_beat, rules.must_trump, rules.counters, rules.last_trick, rules.save_meld)
        };
        (play(*rules) == play(Rules::default())).then(|| &WeightSet::Free.networks().values)
    }

    pub(super) fn new(stored: &[u8]) -> ValueNetwork {
        let weight = |(index, &byte)| f32::from(byte as i8) * weight_step(index);
        ValueNetwork { weights: stored.iter().enumerate().map(weight).collect() }
    }

    /// The first layer's rows, and the second's with the output's last.
    fn rows(&self) -> (&[[f32; FIRST]], &[[f32; SECOND]]) {
        let (first, second) = self.weights.split_at(ROWS * FIRST);
        (first.as_chunks().0, second.as_chunks().0)
    }

    fn layers(&self, state: &PublicState, trump: usize) -> Layers {
        let ((first_rows, second_rows), mut suits, mut second) =
            (self.rows(), [[0.0; FIRST]; 4], [0.0; SECOND]);
        for (suit, sums) in suits.iter_mut().enumerate() {
            encode_suit(state, suit, trump, |row| add_scaled(sums, &first_rows[row], 1.0));
            sums.iter_mut().for_each(|sum| *sum = if *sum > 0.0 { *sum } else { 0.0 });
        }
        for (unit, row) in second_rows[..FIRST].iter().enumerate() {
            add_scaled(&mut second, row, suits[0][unit] + suits[1][unit] + suits[2][unit] + suits[3][unit]);
        }
        second.iter_mut().for_each(|sum| *sum = sum.max(0.0));
        let output = second.iter().zip(&second_rows[FIRST]).map(|(unit, weight)| unit * weight).sum();
        Layers { suits, second, output }
    }

    /// The trick points that side 0 is expected to end with. No card of the present trick may be played yet.
    pub fn points(&self, state: &PublicState, play_rules: &PlayRules) -> f32 {
        let in_play = in_play(state, play_rules);
        let leaders = (in_play / 2.0 + OUTPUT_SCALE * self.layers(state, play_rules.trump).output)
            .max(0.0)
            .min(in_play);
        let share = if state.playout.turn.is_multiple_of(2) { leaders } else { in_play - leaders };
        state.playout.taken.points[0] as f32 + share
    }

    /// The standard deviation of a playout's points about the prediction.
    pub fn spread(tricks_left: usize) -> f32 {
        5.6 * (tricks_left as f32).sqrt()
    }
}
