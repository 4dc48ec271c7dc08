//! Which weights the network plays by, and where they come from.

use std::sync::OnceLock;

use super::Policy;
use crate::{
    bots::seats::Seats,
    rules::{Rules, text_enum},
};

text_enum! {
    /// The rules that one set of weights is trained for.
    pub enum WeightSet {
        /// Four players, without `must_trump`.
        Free,
        /// Four players, with `must_trump`.
        Forced,
        /// Three players.
        Three,
    }
}

/// The page's worker downloads only the set that the game needs. Every other build has them all inside.
const IS_DOWNLOADED: bool = cfg!(all(feature = "worker", target_arch = "wasm32"));

static POLICIES: [OnceLock<Policy>; 3] = [const { OnceLock::new() }; 3];

impl WeightSet {
    pub fn of(rules: &Rules) -> WeightSet {
        match (Seats::of(rules).has_partners(), rules.must_trump) {
            (true, false) => WeightSet::Free,
            (true, true) => WeightSet::Forced,
            (false, _) => WeightSet::Three,
        }
    }

    /// Takes the set's downloaded file. False if it is not of the right size.
    #[cfg(feature = "worker")]
    pub fn install(self, file: &[u8]) -> bool {
        let is_whole = 2 * file.len() == super::ROWS * super::WIDTH;
        if is_whole {
            POLICIES[self as usize].get_or_init(|| Policy::new(file));
        }
        is_whole
    }

    pub(super) fn policy(self) -> &'static Policy {
        POLICIES[self as usize].get_or_init(|| {
            Policy::new(match self {
                _ if IS_DOWNLOADED => unreachable!("the worker installs the weights before a bot decides"),
                WeightSet::Free => include_bytes!("weights/free.bin"),
                WeightSet::Forced => include_bytes!("weights/forced.bin"),
                WeightSet::Three => include_bytes!("weights/three.bin"),
            })
        })
    }
}
