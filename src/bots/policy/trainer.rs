//! Trains the networks of one set in turn. Each plays by those before it.

use super::{Policy, WeightSet, bidding, packing, passing, value, weight_set::VERSION};
use crate::rules::Rules;

/// How much to train each network of a set. One that is not trained keeps its built-in weights.
#[derive(Debug, Clone, Copy)]
pub struct Training {
    /// For card play.
    pub hands: Option<u64>,
    /// For passing or burying.
    pub passes: Option<u64>,
    /// For bidding, under each preset.
    pub auctions: Option<u64>,
    /// For the value network.
    pub values: Option<u64>,
    pub seed: u64,
}

impl Training {
    /// About the sum of all the progress that [`train`] reports.
    pub fn length(self, set: WeightSet) -> u64 {
        let passes = self.passes.filter(|_| !set.directions().is_empty());
        self.hands.unwrap_or(0)
            + passes.unwrap_or(0)
            + self.values.filter(|_| set.has_values()).unwrap_or(0)
            + self.auctions.unwrap_or(0) * set.presets().len() as u64
    }
}

/// Returns the set's file. `progress` gets the size of each finished batch.
pub fn train(set: WeightSet, training: Training, progress: &dyn Fn(u64)) -> Vec<u8> {
    let (Training { hands, passes, auctions, values, seed }, [cards, passing, bidding, old_values]) =
        (training, set.parts(set.built_in()));
    let cards = hands
        .map_or_else(|| packing::unpack(cards), |hands| super::training::train(set, hands, seed, progress));
    let policy = &Policy::new(&cards);
    let passing =
        passes.map_or(passing.to_vec(), |deals| passing::training::train(set, policy, deals, seed, progress));
    let bidding = auctions.map_or(bidding.to_vec(), |auctions| {
        let passes = &passing::training::chooser(set, &passing);
        let train =
            |&preset| bidding::training::train(&Rules::of(preset), policy, passes, auctions, seed, progress);
        set.presets().iter().flat_map(train).collect()
    });
    let cards = packing::pack(&cards);
    let values = values.filter(|_| set.has_values()).map_or(old_values.to_vec(), |hands| {
        value::training::train(&Policy::new(&packing::unpack(&cards)), hands, seed, progress)
    });
    [vec![VERSION], cards, passing, bidding, values].concat()
}
