//! Sampling the hidden cards, and playing deals out fast.

mod evidence;
mod layout;
mod math;
mod playout;
mod rng;
mod sampler;
mod solver;
#[cfg(test)]
pub mod tests;

pub use evidence::Evidence;
pub use layout::Layout;
pub use math::{exp, logistic};
pub use playout::{CardUse, Hands, PlayRules, Playout, PublicState, Taken};
pub use rng::Rng;
pub use sampler::Sampler;
pub use solver::solve;
