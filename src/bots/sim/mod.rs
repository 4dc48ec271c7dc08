//! Imagined deals, and playing them out fast.

mod dealer;
mod dice;
mod evidence;
mod lanes;
mod playout;
mod solver;
#[cfg(test)]
mod tests;

pub use dealer::Dealer;
pub use dice::Dice;
pub use evidence::Evidence;
pub use lanes::{ABREAST, play_randomly};
pub use playout::{Laws, Playout, Watched};
pub use solver::solve;

use super::holding::{Holding, Kind};
use crate::rules::Rules;

/// The cards of all four seats.
pub type Hands = [Holding; 4];

/// A whole deal, to practise on.
pub fn shuffled(rules: &Rules, dice: &mut Dice) -> Hands {
    let mut pack: Vec<Kind> = Holding::of(rules.whole_deck()).iter().collect();
    let mut hands = Hands::default();
    while !pack.is_empty() {
        hands[pack.len() % 4].add(pack.swap_remove(dice.below(pack.len())));
    }
    hands
}

/// e to the power of `x`, within 2% from -3 to 3. Unlike the system's it gives the same bits everywhere.
#[inline]
pub fn exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x.clamp(-40.0, 40.0) / 256.0, |power, _| power * power)
}

pub fn logistic(x: f32) -> f32 {
    let fall = exp(-x.abs());
    (if x < 0.0 { fall } else { 1.0 }) / (1.0 + fall)
}
