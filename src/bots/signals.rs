//! The meld bids of the double deck: a jump of 20 shows 200 meld, one of 30 shows 300, and so on.

use super::{appraisal::Appraisal, packed::PackedHand};
use crate::rules::{
    BID_STEP, BySeat, Points, Position, Rules, Seat, View,
    options::{Deck, MadeBid},
};

const MELD_PER_STEP: Points = 100;
const LEAST_SHOWN: Points = 200;
/// With this many trumps a hand prefers declaring to supporting its partner.
const LONG_SUIT: usize = 8;

/// The meld that this bid would signal if the view's seat made it now; `None` for an ordinary bid.
pub fn meld_shown(view: &View, bid: Points) -> Option<Points> {
    Signals::read(view.position()).meaning(view.seat(), bid)
}

/// The meld that the partner of the view's seat has signalled.
pub fn partners_meld_shown(view: &View) -> Option<Points> {
    Signals::read(view.position()).partners_meld(view.seat())
}

/// What the calls so far have signalled.
#[derive(Clone, Copy)]
pub struct Signals<'a> {
    rules: &'a Rules,
    /// The meld that each seat has signalled, rounded down to a hundred.
    meld: BySeat<Option<Points>>,
    called: BySeat<bool>,
    passed: BySeat<bool>,
    high: Option<Points>,
}

impl Signals<'_> {
    /// Before the first call.
    pub fn new(rules: &Rules) -> Signals<'_> {
        let nobody = rules.seating().by_seat(|_| false);
        Signals { rules, meld: rules.seating().by_seat(|_| None), called: nobody, passed: nobody, high: None }
    }

    pub fn read(position: &Position) -> Signals<'_> {
        let mut signals = Signals::new(position.rules());
        for call in position.auction().calls() {
            signals.add_call(call.seat, call.bid);
        }
        signals
    }

    pub fn add_call(&mut self, seat: Seat, bid: Option<Points>) {
        if let Some(meld) = bid.and_then(|bid| self.meaning(seat, bid)) {
            self.meld[seat] = Some(meld);
        }
        (self.called[seat], self.passed[seat]) = (true, bid.is_none());
        self.high = bid.or(self.high);
    }

    /// The meld that the seat has signalled.
    pub fn meld_of(&self, seat: Seat) -> Option<Points> {
        self.meld[seat]
    }

    pub fn partners_meld(&self, seat: Seat) -> Option<Points> {
        self.meld_of(self.rules.seating().partner(seat)?)
    }

    /// The meld that this bid would signal; `None` for an ordinary bid.
    pub fn meaning(&self, seat: Seat, bid: Points) -> Option<Points> {
        let (rules, partner) = (self.rules, self.rules.seating().partner(seat)?);
        let meld = (bid - self.high.unwrap_or(rules.min_bid)) / BID_STEP * MELD_PER_STEP;
        let in_use = rules.deck == Deck::Double && rules.made_bid == MadeBid::Points;
        let partner_is_out = self.passed[partner] || rules.one_call && self.called[partner];
        let may_signal = !self.called[seat] && !partner_is_out;
        (in_use && may_signal && bid < ceiling(rules) && meld >= LEAST_SHOWN).then_some(meld)
    }

    /// The meld bid that the convention asks of this hand, if any.
    pub fn meld_bid(&self, seat: Seat, hand: &PackedHand) -> Option<Points> {
        let (rules, seating) = (self.rules, self.rules.seating());
        let partner = seating.partner(seat)?;
        let partner_has_suit = self.called[partner] && self.meld[partner].is_none();
        let contested = seating.seats().any(|other| !seating.are_allies(seat, other) && !self.passed[other]);
        // The others may all pass, so signalling needs a suit to name, or a partner who has one.
        let supports = match Appraisal::of(hand, rules).trump {
            _ if self.meld[partner].is_some() => false,
            Some(trump) => hand.length(trump) < LONG_SUIT,
            None => partner_has_suit,
        };
        let steps = hand.plain_meld(rules) / MELD_PER_STEP;
        let bid = (self.high.unwrap_or(rules.min_bid) + steps * BID_STEP).min(ceiling(rules) - BID_STEP);
        self.meaning(seat, bid).filter(|_| supports && contested).map(|_| bid)
    }
}

/// Bids from here up are never meld bids.
fn ceiling(rules: &Rules) -> Points {
    let hundred_up = rules.min_bid + 10 * BID_STEP;
    rules.fifties_from.0.map_or(hundred_up, |from| from.min(hundred_up))
}
