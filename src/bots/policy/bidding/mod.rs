//! A small network that calls for one seat. It predicts the rest of an auction, and explains the calls so far.
//!
//! It has one hidden layer, and chooses between a pass, the lowest bid and a jump, whose amount it also gives.
//! So a higher bid means a better hand, and no amount can become a private signal.

mod features;
#[cfg(feature = "program")]
pub mod training;

pub use self::features::Turn;
use self::features::{OF_AUCTION, OF_BOTH, OF_HAND, unit};
use super::WeightSet;
use crate::{
    bots::{
        appraisal::Appraisal,
        auction_state::AuctionState,
        packed::PackedHand,
        seats::SEATS,
        sim::{Rng, exp},
    },
    rules::{BID_STEP, Points, Rules, Seat, options::MadeBid},
};

const WIDTH: usize = 32;
const INPUTS: usize = OF_HAND + OF_AUCTION + OF_BOTH;
/// The log-odds of the lowest bid and of a jump against a pass, and the jump's amount.
const OUTPUTS: usize = 3;
/// The size of the stored weights: a signed byte each, in steps of `WEIGHT_STEP`.
pub const BYTES: usize = (INPUTS + OUTPUTS) * WIDTH;
const WEIGHT_STEP: f32 = 1.0 / 48.0;
/// What one unit of an output means: in log-odds, and for the amount in the features' units.
const OUTPUT_SCALES: [f32; OUTPUTS] = [2.0, 2.0, 0.2];
/// Below 1, since a bot at the table takes its best call, and a person mostly does.
const DRAW_TEMPERATURE: f32 = 0.5;
/// The log-odds of a call that is ruled out.
const NEVER: f32 = -40.0;

/// The hidden layer before its ReLU, or a part of it.
pub type Sums = [f32; WIDTH];

pub struct BidPolicy {
    /// A row for each input, then one for each output.
    rows: Vec<Sums>,
}

/// One seat's hand, as the network needs it.
#[derive(Clone, Copy)]
pub struct Bidder {
    hand: PackedHand,
    pub appraisal: Appraisal,
    meld: Points,
    sums: Sums,
}

/// How the network rates the calls of one turn.
#[derive(Debug, Clone, Copy)]
pub struct CallRatings {
    /// Of a pass, the lowest bid and a jump, relative to the best of them.
    pub log_odds: [f32; 3],
    /// The jump's amount, not yet rounded to a legal bid.
    pub amount: f32,
    /// The network gave a lower amount than is allowed.
    is_lowest: bool,
}

impl CallRatings {
    /// The chance of each kind of call, at this softmax temperature.
    pub fn chances(&self, temperature: f32) -> [f32; 3] {
        let odds = self.log_odds.map(|log_odds| exp(log_odds / temperature));
        odds.map(|one| one / (odds[0] + odds[1] + odds[2]))
    }

    /// A random call.
    fn draw(&self, turn: &Turn, rng: &mut Rng) -> Option<Points> {
        let ([pass, least, _], draw) = (self.chances(DRAW_TEMPERATURE), rng.uniform());
        match () {
            _ if draw < pass && turn.state.may_pass() => None,
            _ if draw < pass + least => Some(turn.least),
            _ => Some(turn.bid_near(self.amount)),
        }
    }
}

impl<'a> Turn<'a> {
    /// `None` if the auction is over, or no bid is left.
    pub fn of(state: AuctionState<'a>, to_go: [Points; 2]) -> Option<Turn<'a>> {
        Some(Turn { state, seat: state.turn?, least: state.least()?, to_go })
    }

    /// The legal bid nearest to the amount. It is the lowest if that one would be read as a meld bid.
    pub fn bid_near(&self, amount: f32) -> Points {
        let bid = self.state.rules.bid_at_most(amount as Points + BID_STEP / 2).max(self.least);
        if self.state.signals.meaning(self.seat, bid).is_some() { self.least } else { bid }
    }

    /// The bid that the convention for showing meld asks of this hand, if any.
    pub fn meld_bid(&self, bidder: &Bidder) -> Option<Points> {
        let signals = &self.state.signals;
        signals.meaning(self.seat, self.state.contract().1 + 2 * BID_STEP)?;
        signals.meld_bid(self.seat, &bidder.hand)
    }

    /// The state after this call.
    pub fn after(&self, bid: Option<Points>) -> AuctionState<'a> {
        let mut state = self.state;
        state.call(self.seat, bid);
        state
    }
}

impl BidPolicy {
    /// The network for these rules, if they bid as a preset does.
    pub fn for_rules(rules: &Rules) -> Option<&'static BidPolicy> {
        let set = WeightSet::of(rules);
        let index = set.presets().iter().position(|&preset| {
            // These options change the worth of a hand little, or in a way that its meld shows.
            let Rules {
                target, counters, must_beat, run_extras, double_around, misdeal, moon, mercy, ..
            } = *rules;
            let usual = Rules::of(preset);
            Rules { target, counters, must_beat, run_extras, double_around, misdeal, moon, mercy, ..usual }
                == *rules
        })?;
        set.networks().bidding.get(index)
    }

    pub(super) fn new(weights: &[u8]) -> BidPolicy {
        let row = |bytes: &[u8]| std::array::from_fn(|i| f32::from(bytes[i] as i8) * WEIGHT_STEP);
        BidPolicy { rows: weights.chunks(WIDTH).map(row).collect() }
    }

    /// Adds the rows from `first` on, each times its input.
    fn add(&self, mut sums: Sums, first: usize, inputs: &[f32]) -> Sums {
        for (row, &input) in self.rows[first..].iter().zip(inputs).filter(|(_, input)| **input != 0.0) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }

    pub fn bidder(&self, hand: &PackedHand, rules: &Rules) -> Bidder {
        let appraisal = Appraisal::of(hand, rules);
        let sums = self.add([0.0; WIDTH], 0, &features::of_hand(hand, appraisal, rules));
        Bidder { hand: *hand, appraisal, meld: hand.plain_meld(rules), sums }
    }

    /// The part of the hidden layer that is the same for every hand.
    pub fn public_sums(&self, turn: &Turn) -> Sums {
        self.add([0.0; WIDTH], OF_HAND, &turn.of_auction())
    }

    fn hidden(&self, bidder: &Bidder, turn: &Turn, public_sums: &Sums) -> Sums {
        let sums = self.add(bidder.sums, OF_HAND + OF_AUCTION, &turn.of_both(bidder.appraisal.points));
        std::array::from_fn(|i| (sums[i] + public_sums[i]).max(0.0))
    }

    pub fn rate(&self, bidder: &Bidder, turn: &Turn, public_sums: &Sums) -> CallRatings {
        let (hidden, rules) = (self.hidden(bidder, turn, public_sums), turn.state.rules);
        let [mut least, mut jump, amount]: [f32; OUTPUTS] = std::array::from_fn(|output| {
            let products = hidden.iter().zip(&self.rows[INPUTS + output]).map(|(a, b)| a * b);
            OUTPUT_SCALES[output] * products.sum::<f32>()
        });
        let (points, unit) = (bidder.appraisal.points, unit(rules));
        let pass = if turn.state.may_pass() { 0.0 } else { NEVER };
        let defers = turn.state.defers_to_partner(turn.seat, points - 2 * unit / 5, bidder.meld);
        // Far beyond the bids that training has seen, the network's answer means nothing.
        let partners_meld = turn.state.signals.partners_meld(turn.seat).unwrap_or(0);
        let hopeless = bidder.appraisal.trump.is_none() || turn.least > points + partners_meld + 3 * unit;
        if turn.state.may_pass() && (defers || hopeless) {
            (least, jump) = (NEVER, NEVER);
        }
        let (mut usual, mut lowest) = (turn.least + unit / 3, turn.least);
        if rules.made_bid == MadeBid::Bid {
            // Left to itself, the network bids 10 to ask its partner for a bid. A person might pass that.
            (usual, lowest) = (points - unit / 2, (points - unit).min(turn.needs()[0]).max(turn.least));
            least = if lowest > turn.least { 2.0 * NEVER } else { least };
        }
        let best = pass.max(least).max(jump);
        CallRatings {
            log_odds: [pass, least, jump].map(|log_odds| log_odds - best),
            amount: (usual as f32 + amount * unit as f32).max(lowest as f32),
            is_lowest: usual as f32 + amount * unit as f32 <= lowest as f32,
        }
    }

    /// A random call for the seat on turn.
    fn call(&self, bidder: &Bidder, turn: &Turn, rng: &mut Rng) -> Option<Points> {
        turn.meld_bid(bidder).or_else(|| self.rate(bidder, turn, &self.public_sums(turn)).draw(turn, rng))
    }

    /// Ends the auction with the network in every seat, and returns the declarer and the bid. `calls` counts its calls.
    pub fn finish(
        &self,
        mut state: AuctionState,
        to_go: [Points; 2],
        bidders: &[Bidder; SEATS],
        mut rng: Rng,
        calls: &mut usize,
    ) -> (Seat, Points) {
        while let Some(turn) = Turn::of(state, to_go) {
            state = turn.after(self.call(&bidders[turn.seat.index()], &turn, &mut rng));
            *calls += 1;
        }
        state.contract()
    }
}
