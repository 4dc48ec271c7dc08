//! Which weights the networks play by, and where they come from.
//!
//! A set's file has a byte for its version, and then the weights for card play, for passing or burying in each of
//! its directions, for bidding under each of its presets, and last, in one set, for the value network.

use std::sync::OnceLock;

use super::{
    Policy,
    bidding::{self, BidPolicy},
    packing, passing,
    value::{self, ValueNetwork},
};
use crate::{
    bots::{passing::Direction, seats::Seats},
    rules::{Preset, Rules, text_enum},
};

/// Raise it with any change to the features or to the layout.
pub(super) const VERSION: u8 = 3;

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

pub(super) struct Networks {
    pub cards: Policy,
    /// In the order of [`WeightSet::directions`].
    pub passing: Vec<u8>,
    /// In the order of [`WeightSet::presets`].
    pub bidding: Vec<BidPolicy>,
    /// Empty, unless [`WeightSet::has_values`].
    pub values: ValueNetwork,
}

/// The page's worker downloads only the set that the game needs. Every other build has them all inside.
const IS_DOWNLOADED: bool = cfg!(all(feature = "worker", target_arch = "wasm32"));

static NETWORKS: [OnceLock<Networks>; 3] = [const { OnceLock::new() }; 3];

impl WeightSet {
    pub fn of(rules: &Rules) -> WeightSet {
        match (Seats::of(rules).has_partners(), rules.must_trump) {
            (true, false) => WeightSet::Free,
            (true, true) => WeightSet::Forced,
            (false, _) => WeightSet::Three,
        }
    }

    /// The presets whose bidding the set has learned.
    pub fn presets(self) -> &'static [Preset] {
        match self {
            WeightSet::Free => &[Preset::Basic],
            WeightSet::Forced => &[Preset::Standard, Preset::DoubleDeck],
            WeightSet::Three => &[],
        }
    }

    /// The directions in which the set has learned to give cards.
    pub fn directions(self) -> &'static [Direction] {
        match self {
            WeightSet::Free => &[],
            WeightSet::Forced => &[Direction::ToDeclarer, Direction::Back],
            WeightSet::Three => &[Direction::Buried],
        }
    }

    pub(super) fn has_values(self) -> bool {
        self == WeightSet::Free
    }

    /// A file's weights for card play, passing, bidding and values.
    pub(super) fn parts(self, file: &[u8]) -> [&[u8]; 4] {
        // After a change of layout, training starts with built-in files that do not fit yet.
        let (cards, rest) = file[1..].split_at_checked(super::BYTES).unwrap_or_default();
        let (passing, rest) =
            rest.split_at_checked(self.directions().len() * passing::BYTES).unwrap_or_default();
        let (bidding, values) =
            rest.split_at_checked(self.presets().len() * bidding::BYTES).unwrap_or_default();
        [cards, passing, bidding, values]
    }

    fn read(self, file: &[u8]) -> Networks {
        let [cards, passing, bidding, values] = self.parts(file);
        Networks {
            cards: Policy::new(&packing::unpack(cards)),
            passing: passing.to_vec(),
            bidding: bidding.chunks(bidding::BYTES).map(BidPolicy::new).collect(),
            values: ValueNetwork::new(values),
        }
    }

    /// Whether the file has this set's size, and the version that this program reads.
    #[cfg(any(test, feature = "worker"))]
    fn fits(self, file: &[u8]) -> bool {
        let size = super::BYTES
            + self.directions().len() * passing::BYTES
            + self.presets().len() * bidding::BYTES
            + usize::from(self.has_values()) * value::BYTES;
        file.len() == 1 + size && file[0] == VERSION
    }

    /// Takes the set's downloaded file. False if it does not fit.
    #[cfg(feature = "worker")]
    pub fn install(self, file: &[u8]) -> bool {
        let fits = self.fits(file);
        if fits {
            NETWORKS[self as usize].get_or_init(|| self.read(file));
        }
        fits
    }

    pub(super) fn built_in(self) -> &'static [u8] {
        match self {
            _ if IS_DOWNLOADED => unreachable!("the worker installs the weights before a bot decides"),
            WeightSet::Free => include_bytes!("weights/free.bin"),
            WeightSet::Forced => include_bytes!("weights/forced.bin"),
            WeightSet::Three => include_bytes!("weights/three.bin"),
        }
    }

    pub(super) fn networks(self) -> &'static Networks {
        NETWORKS[self as usize].get_or_init(|| self.read(self.built_in()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_fits_only_with_its_size_and_version() {
        for &set in WeightSet::ALL {
            let file = set.built_in();
            assert!(set.fits(file));
            assert!(!set.fits(&file[..file.len() - 1]) && !set.fits(&[]));
            assert!(!set.fits(&[&[VERSION + 1], &file[1..]].concat()));
        }
    }
}
