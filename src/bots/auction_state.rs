//! An auction as a small value that a simulation can copy and continue.

use super::{appraisal::usual_meld, seats::SEATS, signals::Signals};
use crate::rules::{BID_STEP, MAX_BID, Points, Position, Rules, Seat, options::Opener};

/// A bid this far above the lowest legal one is a jump.
const JUMP: Points = 4 * BID_STEP;

/// A summary of one seat's calls.
#[derive(Debug, Clone, Copy, Default)]
pub struct SeatCalls {
    /// Its last bid, or 0.
    pub bid: Points,
    /// How far that was above the lowest legal bid.
    pub jump: Points,
    /// If its last call was a pass, the lowest bid that it could have made; else 0.
    pub declined: Points,
}

#[derive(Clone, Copy)]
pub struct AuctionState<'a> {
    pub rules: &'a Rules,
    pub dealer: Seat,
    /// `None` once the auction is over. It does not allow for `one_call`.
    pub turn: Option<Seat>,
    pub high: Option<(Seat, Points)>,
    pub calls: [SeatCalls; SEATS],
    pub signals: Signals<'a>,
}

impl AuctionState<'_> {
    /// Before the first call.
    pub fn new(rules: &Rules, dealer: Seat) -> AuctionState<'_> {
        let turn = Some(if rules.opener == Opener::Dealer { dealer } else { rules.seating().next(dealer) });
        AuctionState {
            rules,
            dealer,
            turn,
            high: None,
            calls: Default::default(),
            signals: Signals::new(rules),
        }
    }

    pub fn of(position: &Position) -> AuctionState<'_> {
        let mut state = AuctionState::new(position.rules(), position.dealer());
        position.auction().calls().iter().for_each(|call| state.call(call.seat, call.bid));
        state
    }

    /// The lowest legal bid, if any is left.
    pub fn least(&self) -> Option<Points> {
        self.rules.bid_at_least(self.high.map_or(self.rules.min_bid, |(_, bid)| bid + BID_STEP))
    }

    pub fn may_pass(&self) -> bool {
        self.high.is_some() || self.rules.opener == Opener::Left
    }

    /// The declarer and the bid, if the auction ends here.
    pub fn contract(&self) -> (Seat, Points) {
        self.high.unwrap_or((self.dealer, self.rules.min_bid))
    }

    pub fn call(&mut self, seat: Seat, bid: Option<Points>) {
        let (least, own) = (self.least().unwrap_or(MAX_BID), &mut self.calls[seat.index()]);
        match bid {
            Some(bid) => {
                (*own, self.high) = (SeatCalls { bid, jump: bid - least, declined: 0 }, Some((seat, bid)))
            }
            None => own.declined = least,
        }
        self.signals.add_call(seat, bid);
        let still_in = |seat: &Seat| !self.rules.pass_is_final || self.calls[seat.index()].declined == 0;
        let next = self.rules.seating().clockwise_from(seat).skip(1).find(still_in);
        self.turn = next.filter(|&next| next != self.contract().0);
    }

    /// Whether the partner holds the bid with a high jump, and this hand has too little to take it away.
    /// `worth` is the hand's sensible bid, and `meld` its meld without trump.
    pub fn defers_to_partner(&self, seat: Seat, worth: Points, meld: Points) -> bool {
        self.high.is_some_and(|(bidder, bid)| {
            self.rules.seating().partner(seat) == Some(bidder)
                && self.calls[bidder.index()].jump >= JUMP
                && 5 * bid >= 6 * self.rules.trick_points()
                && worth <= bid
                && meld < 3 * usual_meld(self.rules)
        })
    }
}
