//! Which amounts are well-formed bids.

use super::{Points, Rules};

/// Every bid is a multiple of this.
pub const BID_STEP: Points = 10;
/// The highest bid.
pub const MAX_BID: Points = 9990;

impl Rules {
    /// What a bid of this size must be a multiple of.
    pub fn bid_step(&self, bid: Points) -> Points {
        if self.fifties_from.0.is_some_and(|from| bid > from) { 50 } else { BID_STEP }
    }

    /// The lowest well-formed bid that is at least `least`.
    pub fn bid_at_least(&self, least: Points) -> Option<Points> {
        let step = self.bid_step(least);
        Some((least.min(MAX_BID + 1) + step - 1) / step * step).filter(|&bid| bid <= MAX_BID)
    }

    /// The highest well-formed bid that is at most `most`, whether or not it reaches the minimum.
    pub(crate) fn bid_at_most(&self, most: Points) -> Points {
        let most = most.clamp(0, MAX_BID);
        most - most % self.bid_step(most)
    }
}
