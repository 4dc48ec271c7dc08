//! Sampling the hidden cards, and playing deals out fast.

mod evidence;
mod math;
mod playout;
mod rng;
mod sampler;
mod setup;
mod solver;
#[cfg(test)]
mod tests;

pub use evidence::Evidence;
pub use math::{exp, logistic};
pub use playout::{Hands, PlayRules, Playout, PublicState};
pub use rng::Rng;
pub use sampler::Sampler;
pub use setup::{at_first_lead, pass_by_convention, pass_cards, show_meld, shuffled};
pub use solver::solve;
