//! A seat makes a bid from its chart, and bots play the hand.

use rand_chacha::rand_core::Rng;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    bots::{self, Effort, Level},
    coach::{Odds, play_out},
    rules::{Action, Hand, Phase, Points, Rules, Seed, Standing, Suit, below},
};

pub const BANDS: usize = 5;
const BAND_WIDTH: usize = 100 / BANDS;
/// A fixed batch size, so that the result does not depend on the number of cores.
const BATCH: usize = 32;
/// Under some rules a band hardly occurs, and the search for it has to end.
const MOST_DEALS_PER_PREDICTION: usize = 40;

/// The predictions that fell in one range of chances. Each is from a deal of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Band {
    pub from: usize,
    pub to: usize,
    pub predictions: usize,
    /// The mean chance given, and the share of the bids made, in percent.
    pub given: f64,
    pub made: f64,
}

pub struct Experiment {
    pub rules: Rules,
    /// Who plays the hands, in every seat.
    pub level: Level,
    pub seed: u64,
    /// A chart's search budget, in percent of the page's.
    pub effort: u32,
}

impl Experiment {
    /// Deals until every band has the predictions wanted. `progress` gets their total so far.
    pub fn run(&self, wanted: usize, progress: &dyn Fn(usize)) -> [Band; BANDS] {
        let mut results: [Vec<(u8, bool)>; BANDS] = Default::default();
        for first in (0..wanted.saturating_mul(MOST_DEALS_PER_PREDICTION)).step_by(BATCH) {
            let open: Vec<usize> = (0..BANDS).filter(|&band| results[band].len() < wanted).collect();
            if open.is_empty() {
                break;
            }
            let found: Vec<_> =
                (first..first + BATCH).into_par_iter().flat_map(|deal| self.try_deal(deal, &open)).collect();
            for result in found {
                let band = &mut results[usize::from(result.0) / BAND_WIDTH];
                band.extend((band.len() < wanted).then_some(result));
            }
            progress(results.iter().map(Vec::len).sum());
        }
        std::array::from_fn(|band| {
            let (results, from) = (&results[band], band * BAND_WIDTH);
            let mean =
                |value: fn(&(u8, bool)) -> f64| results.iter().map(value).sum::<f64>() / results.len() as f64;
            Band {
                from: from.max(1),
                to: from + BAND_WIDTH - 1,
                predictions: results.len(),
                given: mean(|result| result.0.into()),
                made: mean(|result| 100.0 * f64::from(result.1)),
            }
        })
    }

    /// Stops an auction at one of its first calls, and tries one bid of the chart in each of these bands.
    fn try_deal(&self, number: usize, bands: &[usize]) -> Vec<(u8, bool)> {
        let seed = Seed::from_number(self.seed);
        let rng = &mut seed.stream(1 << 62 | number as u64);
        let seating = self.rules.seating();
        let mut hand = Hand::new(
            self.rules,
            seed.first_dealer(seating),
            Standing::start(&self.rules),
            seed.deal(number, &self.rules),
        );
        let calls = below(rng, seating.players());
        play_out(&mut hand, &mut |view| {
            (view.position().actions().len() < calls)
                .then(|| bots::decide(self.level, view, rng.next_u64()))?
        });
        let Some(Ok(odds)) = hand.view_on_turn().map(|view| Odds::of(&view, Effort::percent(self.effort)))
        else {
            return Vec::new();
        };
        let chart = odds.chart();
        let cells =
            chart.iter().flat_map(|row| row.chances.iter().map(|&(bid, percent)| (row.trump, bid, percent)));
        // Chances of 0% and 100% are always right, and would make the result look better than it is.
        let cells = cells.filter(|cell| (1..100).contains(&cell.2));
        let try_band = |&band: &usize| {
            let cells: Vec<_> =
                cells.clone().filter(|cell| usize::from(cell.2) / BAND_WIDTH == band).collect();
            let &(trump, bid, percent) = cells.get(below(rng, cells.len().max(1)))?;
            Some((percent, self.is_made(hand.clone(), trump, bid, rng)?))
        };
        bands.iter().filter_map(try_band).collect()
    }

    /// Whether the seat on turn makes this bid; `None` if another seat tops it.
    fn is_made(&self, mut hand: Hand, trump: Suit, bid: Points, rng: &mut impl Rng) -> Option<bool> {
        hand.act(Action::Bid(bid)).ok()?;
        play_out(&mut hand, &mut |view| match view.position().phase() {
            _ if view.position().auction().high()?.1 != bid => None,
            Phase::Trump => Some(Action::Trump(trump)),
            _ => bots::decide(self.level, view, rng.next_u64()),
        });
        hand.position().score().filter(|score| score.bid == bid).map(|score| score.made())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calibration_fills_its_bands_and_likely_bids_are_made_more_often() {
        let experiment = Experiment { rules: Rules::default(), level: Level::Easy, seed: 1, effort: 2 };
        let bands = experiment.run(25, &|_| {});
        for band in bands {
            assert!(
                band.predictions == 25 && (band.from as f64..=band.to as f64).contains(&band.given),
                "{band:?}"
            );
        }
        assert!(bands[0].made < 35.0 && bands[4].made > 65.0, "{bands:?}");
    }
}
