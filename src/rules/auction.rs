use super::{BySeat, Illegal, Points, Rules, Seat, options::Opener};

pub const BID_STEP: Points = 10;
pub const MAX_BID: Points = 9990;

/// A bid, or with no amount a pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Call {
    pub seat: Seat,
    pub bid: Option<Points>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Auction {
    dealer: Seat,
    calls: Vec<Call>,
    high: Option<(Seat, Points)>,
    passed: BySeat<bool>,
    turn: Option<Seat>,
}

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
    pub fn bid_at_most(&self, most: Points) -> Points {
        let most = most.clamp(0, MAX_BID);
        most - most % self.bid_step(most)
    }
}

impl Auction {
    pub(super) fn new(rules: &Rules, dealer: Seat) -> Auction {
        let opener = if rules.opener == Opener::Dealer { dealer } else { dealer.next() };
        Auction { dealer, calls: Vec::new(), high: None, passed: BySeat::default(), turn: Some(opener) }
    }

    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// The last bidder and bid: the declarer's, once the auction is over.
    pub fn high(&self) -> Option<(Seat, Points)> {
        self.high
    }

    /// Who calls next; nobody once the auction is over.
    pub fn turn(&self) -> Option<Seat> {
        self.turn
    }

    /// Whether the seat's last call was a pass.
    pub fn has_passed(&self, seat: Seat) -> bool {
        self.passed[seat]
    }

    /// Whether the dealer was left with the lowest bid because nobody else called one.
    pub fn dealer_stuck(&self) -> bool {
        self.turn.is_none() && self.calls.iter().all(|call| call.bid.is_none())
    }

    /// The lowest legal bid, if any is left.
    pub fn min_bid(&self, rules: &Rules) -> Option<Points> {
        rules.bid_at_least(self.high.map_or(rules.min_bid, |(_, bid)| bid + BID_STEP))
    }

    pub fn may_pass(&self, rules: &Rules) -> bool {
        rules.opener == Opener::Left || !self.calls.is_empty()
    }

    pub(super) fn check(&self, rules: &Rules, bid: Option<Points>) -> Result<(), Illegal> {
        match (bid, self.min_bid(rules)) {
            (None, _) if self.may_pass(rules) => Ok(()),
            (None, _) => Err(Illegal::MustOpen),
            (Some(bid), Some(least)) if bid < least => Err(Illegal::BidTooLow(least)),
            (Some(bid), least) if bid > MAX_BID || least.is_none() => Err(Illegal::BidTooHigh),
            (Some(bid), _) if bid % rules.bid_step(bid) != 0 => Err(Illegal::BidStep(rules.bid_step(bid))),
            (Some(_), _) => Ok(()),
        }
    }

    pub(super) fn push(&mut self, rules: &Rules, seat: Seat, bid: Option<Points>) {
        self.calls.push(Call { seat, bid });
        self.passed[seat] = bid.is_none();
        self.high = bid.map(|bid| (seat, bid)).or(self.high);
        let still_in = |seat: &Seat| !(rules.pass_is_final && self.passed[*seat]);
        let next = (1..=3).map(|places| seat.after(places)).find(still_in);
        // The auction is over when the turn would come back to the bidder, or to a dealer who is stuck.
        let holder = self.high.map_or(self.dealer, |(bidder, _)| bidder);
        self.turn = next.filter(|&next| next != holder);
        if self.turn.is_none() {
            self.high.get_or_insert((self.dealer, rules.min_bid));
        }
    }
}
