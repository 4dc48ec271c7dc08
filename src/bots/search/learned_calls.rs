//! The bidding network's part in a search: how well a hand explains a seat's calls, and how the auction goes on.

use crate::{
    bots::{
        auction_state::AuctionState,
        packed::PackedHand,
        policy::bidding::{BidPolicy, Bidder, CallRatings, Sums, Turn},
        seats::{SEATS, to_array},
        sim::{Hands, Rng, logistic},
    },
    rules::{Points, Seat, View, options::MadeBid},
};

/// People and searching bots are less predictable than the network, and any of them may make any call.
const TEMPERATURE: f32 = 1.5;
const ODD_CALL: f32 = 0.004;

/// A call that was not a meld bid.
struct PastCall<'a> {
    turn: Turn<'a>,
    public_sums: Sums,
    bid: Option<Points>,
}

pub struct LearnedCalls<'a> {
    policy: &'static BidPolicy,
    state: AuctionState<'a>,
    to_go: [Points; 2],
    past: Vec<PastCall<'a>>,
}

impl<'a> LearnedCalls<'a> {
    /// `None` under rules for which there is no network.
    pub fn of(view: &'a View) -> Option<LearnedCalls<'a>> {
        let (position, rules) = (view.position(), view.rules());
        let policy = BidPolicy::for_rules(rules)?;
        let to_go = to_array(position.totals().iter().map(|total| rules.target - total));
        let (mut state, mut past) = (AuctionState::new(rules, position.dealer()), Vec::new());
        for call in position.auction().calls() {
            let shows_meld = call.bid.is_some_and(|bid| state.signals.meaning(call.seat, bid).is_some());
            if let Some(mut turn) = Turn::of(state, to_go).filter(|_| !shows_meld) {
                // Where all points are scored, a jump says only that the hand would have bid so high step by step.
                if rules.made_bid == MadeBid::Points {
                    turn.least = call.bid.unwrap_or(turn.least);
                }
                past.push(PastCall { turn, public_sums: policy.public_sums(&turn), bid: call.bid });
            }
            state.call(call.seat, call.bid);
        }
        Some(LearnedCalls { policy, state, to_go, past })
    }

    /// How well this hand explains the seat's calls, up to a constant factor.
    pub fn likelihood(&self, seat: usize, hand: &PackedHand) -> f32 {
        let (rules, mut bidder, mut likelihood) = (self.state.rules, None, 1.0);
        for PastCall { turn, public_sums, bid } in
            self.past.iter().filter(|call| call.turn.seat.index() == seat)
        {
            let bidder = bidder.get_or_insert_with(|| self.policy.bidder(hand, rules));
            let ratings = self.policy.rate(bidder, turn, public_sums);
            let [pass, least, jump] = ratings.chances(TEMPERATURE);
            likelihood *= match *bid {
                None => pass + 5.0 * ODD_CALL,
                Some(_) if rules.made_bid == MadeBid::Points => least + jump + ODD_CALL,
                Some(bid) => {
                    let spare = ratings.amount.max(turn.least as f32) - bid as f32;
                    // A person more often bids too little than too much.
                    let near = logistic((spare + 25.0) / 12.0) * (0.03 + logistic((25.0 - spare) / 12.0));
                    let lowest = if bid == turn.least { least } else { 0.0 };
                    lowest + near * (jump + 0.5 * least + 0.05) + ODD_CALL / 4.0
                }
            };
        }
        likelihood
    }

    /// The present turn, and the network's opinion of it with this hand.
    pub fn rate(&self, hand: &PackedHand) -> Option<(Turn<'a>, CallRatings)> {
        let turn = Turn::of(self.state, self.to_go)?;
        let bidder = self.policy.bidder(hand, self.state.rules);
        Some((turn, self.policy.rate(&bidder, &turn, &self.policy.public_sums(&turn))))
    }

    pub fn bidders(&self, hands: &Hands) -> [Bidder; SEATS] {
        hands.map(|hand| self.policy.bidder(&hand, self.state.rules))
    }

    /// The predicted declarer and bid after this call of the seat's. `calls` counts the calls that follow.
    pub fn contract_after(
        &self,
        (seat, bid): (Seat, Option<Points>),
        bidders: &[Bidder; SEATS],
        rng: Rng,
        calls: &mut usize,
    ) -> (Seat, Points) {
        let mut state = self.state;
        state.call(seat, bid);
        self.policy.finish(state, self.to_go, bidders, rng, calls)
    }
}
