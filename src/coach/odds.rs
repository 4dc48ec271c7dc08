//! The chance to make each bid with each trump.

use serde::Serialize;

use crate::{
    bots::{self, Effort, Prospect},
    rules::{BID_STEP, Points, Rules, Suit, View},
};

const BIDS_IN_CHART: usize = 6;
/// With the best trump, the chart runs from a bid about this safe to one about this rash, in percent.
const SAFE: u8 = 92;
const RASH: u8 = 20;

/// A seat's chances as declarer, during the auction.
pub struct Odds {
    rules: Rules,
    least: Option<Points>,
    prospects: Vec<Prospect>,
}

/// One trump's line of the chart: bids, each with its chance in percent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Line {
    pub trump: Suit,
    pub meld: Points,
    pub chances: Vec<(Points, u8)>,
}

impl Odds {
    pub fn of(view: &View, effort: Effort) -> Odds {
        Odds {
            rules: *view.rules(),
            least: view.position().auction().min_bid(view.rules()),
            prospects: bots::prospects(view, super::seed(view, 0), effort),
        }
    }

    /// Legal bids from `first` up, `step` or a little more apart.
    fn bids(&self, first: Option<Points>, step: Points) -> impl Iterator<Item = Points> {
        std::iter::successors(first, move |bid| self.rules.bid_at_least(bid + step))
    }

    /// Every legal bid with its chance, until none is left.
    fn curve(&self, prospect: &Prospect) -> Vec<(Points, u8)> {
        let rules = &self.rules;
        let is_certain = |bid| rules.pass_cards == 0 && rules.tricks_needed(bid, prospect.meld) == 0;
        // No number of good samples proves a bid, and a higher bid is never the easier one.
        let mut ceiling = 100;
        let chances = self.bids(self.least, BID_STEP).map(|bid| {
            let percent = (100.0 * prospect.chance(bid)).round() as u8;
            ceiling = percent.min(if is_certain(bid) { 100 } else { 99 }).min(ceiling);
            (bid, ceiling)
        });
        chances.take_while(|&(_, percent)| percent > 0).collect()
    }

    fn line(&self, prospect: &Prospect, bids: &[Points]) -> Line {
        let curve = self.curve(prospect);
        let chance = |bid| curve.iter().find(|point| point.0 == bid).copied().unwrap_or((bid, 0));
        Line {
            trump: prospect.trump,
            meld: prospect.meld,
            chances: bids.iter().copied().map(chance).collect(),
        }
    }

    /// The trump that is likeliest to make this bid, with its meld and its chance in percent.
    pub fn best_trump(&self, bid: Points) -> Option<(Suit, Points, u8)> {
        let lines = self.prospects.iter().map(|prospect| self.line(prospect, &[bid]));
        let trumps = lines.map(|line| (line.trump, line.meld, line.chances[0].1));
        trumps.max_by_key(|&(_, meld, percent)| (percent, meld))
    }

    /// A line for each suit that the seat may name, all with the same few bids.
    pub fn chart(&self) -> Vec<Line> {
        let Some(least) = self.least else { return Vec::new() };
        let points: Vec<_> = self.prospects.iter().flat_map(|prospect| self.curve(prospect)).collect();
        let highest_with = |percent| {
            points.iter().filter(|point| point.1 >= percent).map(|point| point.0).max().unwrap_or(least)
        };
        let (safe, rash) = (highest_with(SAFE), highest_with(RASH));
        let steps = (BIDS_IN_CHART as Points - 1) * BID_STEP;
        let step = ((rash - safe + steps / 2) / steps).max(1) * BID_STEP;
        let bids: Vec<Points> = self.bids(Some(safe), step).take(BIDS_IN_CHART).collect();
        self.prospects.iter().map(|prospect| self.line(prospect, &bids)).collect()
    }
}
