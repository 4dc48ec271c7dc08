//! The meld bids of the double deck: a jump of 20 shows 200 meld, one of 30 shows 300, and so on.

use super::{appraisal::Appraisal, holding::Holding};
use crate::rules::{
    BID_STEP, BySeat, Points, Position, Rules, Seat,
    options::{Deck, MadeBid},
};

const MELD_PER_STEP: Points = 100;
const LEAST_SHOWN: Points = 200;
/// With this many trumps a hand would rather declare than support.
const OWN_SUIT: usize = 8;

/// What the auction has said so far.
#[derive(Default)]
pub struct Signals {
    /// The meld that each seat has shown, rounded down to a hundred.
    pub meld: BySeat<Option<Points>>,
    spoken: BySeat<bool>,
    passed: BySeat<bool>,
    high: Option<Points>,
}

impl Signals {
    pub fn read(position: &Position) -> Signals {
        let mut signals = Signals::default();
        for call in position.auction().calls() {
            signals.hear(call.seat, call.bid, position.rules());
        }
        signals
    }

    pub fn hear(&mut self, seat: Seat, bid: Option<Points>, rules: &Rules) {
        if let Some(meld) = bid.and_then(|bid| self.meaning(seat, bid, rules)) {
            self.meld[seat] = Some(meld);
        }
        (self.spoken[seat], self.passed[seat]) = (true, bid.is_none());
        self.high = bid.or(self.high);
    }

    /// The meld that this bid would show, if it would be a meld bid.
    pub fn meaning(&self, seat: Seat, bid: Points, rules: &Rules) -> Option<Points> {
        let meld = (bid - self.high.unwrap_or(rules.min_bid)) / BID_STEP * MELD_PER_STEP;
        let in_use = rules.deck == Deck::Double && rules.made_bid == MadeBid::Points;
        let heard = !self.spoken[seat] && !self.passed[seat.partner()];
        (in_use && heard && bid < ceiling(rules) && meld >= LEAST_SHOWN).then_some(meld)
    }

    /// The meld bid that custom asks of this hand, if any.
    pub fn meld_bid(&self, seat: Seat, hand: &Holding, rules: &Rules) -> Option<Points> {
        let partner = seat.partner();
        let partner_has_suit = self.spoken[partner] && self.meld[partner].is_none();
        let contested = !(self.passed[seat.next()] && self.passed[partner.next()]);
        // Everyone may pass, so without a partner who wants to declare it takes a suit to fall back on.
        let supports = match Appraisal::of(hand, rules).trump {
            _ if self.meld[partner].is_some() => false,
            Some(trump) => hand.length(trump) < OWN_SUIT,
            None => partner_has_suit,
        };
        let steps = hand.plain_meld(rules) / MELD_PER_STEP;
        let bid = (self.high.unwrap_or(rules.min_bid) + steps * BID_STEP).min(ceiling(rules) - BID_STEP);
        self.meaning(seat, bid, rules).filter(|_| supports && contested).map(|_| bid)
    }
}

/// Bids from here up mean what they say.
pub fn ceiling(rules: &Rules) -> Points {
    let hundred_up = rules.min_bid + 10 * BID_STEP;
    rules.fifties_from.0.map_or(hundred_up, |from| from.min(hundred_up))
}
