//! The chance to make each bid with each trump.

use serde::{Deserialize, Serialize};

use super::advice::seed;
use crate::{
    bots::{self, Effort, Prospect},
    rules::{BID_STEP, Phase, Points, Rules, Suit, View, text_enum},
};

const BIDS_IN_CHART: usize = 6;
/// With the best trump, the chart runs from a bid about this safe to one about this risky, in percent.
const SAFE: u8 = 92;
const RISKY: u8 = 20;

text_enum! {
    /// Why a seat has no odds.
    #[non_exhaustive]
    pub enum NoOdds {
        /// The auction is over.
        AuctionOver,
        /// The seat has passed, and under these rules a pass is final.
        Passed,
        /// The highest bid allowed has been made.
        NoBidLeft,
        /// Trump needs a marriage, and the seat holds none.
        NoMarriage,
        /// The seat has made its one call.
        Called,
        /// Trump needs a marriage, and the seat would need one from the kitty.
        NeedsKitty,
    }
}

impl std::error::Error for NoOdds {}

impl NoOdds {
    /// Why [`Odds::of`] would fail, if it would. This runs no search.
    pub fn of(view: &View) -> Option<NoOdds> {
        let (position, rules) = (view.position(), view.rules());
        match () {
            _ if position.phase() != Phase::Bid => Some(NoOdds::AuctionOver),
            _ if rules.pass_is_final && position.auction().has_passed(view.seat()) => Some(NoOdds::Passed),
            _ if position.auction().is_out(view.seat(), rules) => Some(NoOdds::Called),
            _ if position.auction().min_bid(rules).is_none() => Some(NoOdds::NoBidLeft),
            _ if !position.trump_choices(view.hand()).is_empty() => None,
            _ if rules.kitty > 0 => Some(NoOdds::NeedsKitty),
            _ => Some(NoOdds::NoMarriage),
        }
    }
}

/// A seat's chances as declarer, during the auction.
///
/// ```
/// use pinochle::{bots::Effort, coach::Odds, rules::{Game, Rules, Seat, Seed}};
///
/// let rules = Rules::default();
/// let game = Game::new(rules, Seat::FIRST, Seed::from_number(7).deal(0, &rules));
/// let chart = Odds::of(&game.hand().view(Seat::FIRST), Effort::FULL)?.chart();
/// assert_eq!((chart.len(), chart[0].chances.len()), (4, 6));
/// # Ok::<(), pinochle::coach::NoOdds>(())
/// ```
#[derive(Debug)]
pub struct Odds {
    rules: Rules,
    least: Points,
    prospects: Vec<Prospect>,
}

/// One trump's row of the chart.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OddsRow {
    /// The suit named as trump.
    pub trump: Suit,
    /// The seat's own meld with that trump, before the kitty and any passed cards.
    pub meld: Points,
    /// Rising bids, each with the chance to make it in percent.
    pub chances: Vec<(Points, u8)>,
}

impl Odds {
    /// The odds of a seat that may still bid, on turn or not.
    pub fn of(view: &View, effort: Effort) -> Result<Odds, NoOdds> {
        if let Some(why) = NoOdds::of(view) {
            return Err(why);
        }
        Ok(Odds {
            rules: *view.rules(),
            least: view.position().auction().min_bid(view.rules()).ok_or(NoOdds::NoBidLeft)?,
            prospects: bots::prospects(view, seed(view, 0), effort),
        })
    }

    /// Legal bids from `first` up, `step` or a little more apart.
    fn bids(&self, first: Points, step: Points) -> impl Iterator<Item = Points> {
        std::iter::successors(Some(first), move |bid| self.rules.bid_at_least(bid + step))
    }

    /// Every legal bid with its chance, up to the last whose chance is above 0.
    fn curve(&self, prospect: &Prospect) -> Vec<(Points, u8)> {
        let rules = &self.rules;
        let is_certain = |bid| {
            rules.pass_cards == 0
                && rules.saves_meld(0, false)
                && rules.tricks_needed(bid, prospect.meld) == 0
        };
        // Only meld makes a bid 100% certain, and the chance must not rise with the bid.
        let mut ceiling = 100;
        let chances = self.bids(self.least, BID_STEP).map(|bid| {
            let percent = (100.0 * prospect.chance(bid)).round() as u8;
            ceiling = percent.min(if is_certain(bid) { 100 } else { 99 }).min(ceiling);
            (bid, ceiling)
        });
        chances.take_while(|&(_, percent)| percent > 0).collect()
    }

    fn row(&self, prospect: &Prospect, bids: &[Points]) -> OddsRow {
        let curve = self.curve(prospect);
        let chance = |bid| curve.iter().find(|point| point.0 == bid).copied().unwrap_or((bid, 0));
        OddsRow {
            trump: prospect.trump,
            meld: prospect.meld,
            chances: bids.iter().copied().map(chance).collect(),
        }
    }

    /// The trump that is likeliest to make this bid, with its meld and its chance in percent.
    pub(super) fn best_trump(&self, bid: Points) -> Option<(Suit, Points, u8)> {
        let rows = self.prospects.iter().map(|prospect| self.row(prospect, &[bid]));
        let trumps = rows.map(|row| (row.trump, row.meld, row.chances[0].1));
        trumps.max_by_key(|&(_, meld, percent)| (percent, meld))
    }

    /// A row for each suit that the seat may name, all with the same few bids.
    pub fn chart(&self) -> Vec<OddsRow> {
        let points: Vec<_> = self.prospects.iter().flat_map(|prospect| self.curve(prospect)).collect();
        let highest_with = |percent| {
            points.iter().filter(|point| point.1 >= percent).map(|point| point.0).max().unwrap_or(self.least)
        };
        let (safe, risky) = (highest_with(SAFE), highest_with(RISKY));
        let steps = (BIDS_IN_CHART as Points - 1) * BID_STEP;
        let step = ((risky - safe + steps / 2) / steps).max(1) * BID_STEP;
        let bids: Vec<Points> = self.bids(safe, step).take(BIDS_IN_CHART).collect();
        self.prospects.iter().map(|prospect| self.row(prospect, &bids)).collect()
    }
}
