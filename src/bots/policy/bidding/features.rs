//! The bidding network's inputs. They use only the bidder's own hand and public information.
//!
//! Any change here needs new weights: see `pinochle train`.

use crate::{
    bots::{
        appraisal::{Appraisal, may_name, trump_value, usual_meld},
        auction_state::AuctionState,
        packed::{ACE, JACK_OF_DIAMONDS, KING, NINE, PackedHand, QUEEN_OF_SPADES, TEN, suit_set},
    },
    rules::{Points, Rank, Rules, Seat},
};

pub const OF_HAND: usize = 18;
pub const OF_AUCTION: usize = 27;
pub const OF_BOTH: usize = 3;

/// What is known to all when a seat is to call.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub state: AuctionState<'a>,
    pub seat: Seat,
    pub least: Points,
    /// By side, the points still needed for the game.
    pub to_go: [Points; 2],
}

/// Points in units, within ± `limit`.
fn scaled(points: Points, limit: f32, rules: &Rules) -> f32 {
    (points as f32 / unit(rules) as f32).max(-limit).min(limit)
}

/// 100 points with the single deck, and 200 with the double.
pub fn unit(rules: &Rules) -> Points {
    50 * Points::from(rules.copies(Rank::Ace))
}

pub fn of_hand(hand: &PackedHand, appraisal: Appraisal, rules: &Rules) -> [f32; OF_HAND] {
    let trump = appraisal.trump.unwrap_or(0);
    let (mut second, mut shortest, mut suits_with_ace) = (0, usize::MAX, 0);
    for suit in (0..4).filter(|&suit| suit != trump) {
        if may_name(hand, suit, rules) {
            second = second.max(trump_value(hand, suit, rules));
        }
        shortest = shortest.min(hand.length(suit));
        suits_with_ace += hand.count(suit * 8 + ACE).min(1);
    }
    let run_cards = (hand.kinds & suit_set(trump) & !(1 << (trump * 8 + NINE))).count_ones() as usize;
    let pinochle_cards = hand.count(QUEEN_OF_SPADES) + hand.count(JACK_OF_DIAMONDS);
    let quarter = rules.hand_size() / 4;
    // Each count is taken from about its mean, which speeds up training.
    let from = |count: usize, mean: usize| (count as f32 - mean as f32) / 2.0;
    [
        1.0,
        scaled(appraisal.points - 3 * unit(rules), 3.0, rules),
        scaled(2 * (hand.plain_meld(rules) - usual_meld(rules)), 5.0, rules),
        scaled(hand.trump_meld(trump, rules), 3.0, rules),
        scaled(2 * (trump_value(hand, trump, rules) - second), 2.0, rules),
        from(appraisal.trump.is_none().into(), 0) * 4.0,
        from(hand.length(trump), quarter + 2),
        from(hand.count(trump * 8 + ACE), 1),
        from(hand.count(trump * 8 + TEN), 1),
        from(hand.marriages(trump), 0),
        from(run_cards, 3),
        from(run_cards / 4, 0),
        from(hand.of_rank(ACE), quarter - 1),
        from(suits_with_ace, 1),
        from(hand.of_rank(TEN) + hand.of_rank(KING), 2 * quarter - 2),
        from(hand.of_rank(NINE), 1),
        from(shortest, quarter - 1),
        from(pinochle_cards, 1),
    ]
}

impl Turn<'_> {
    /// What the seat's side and the other still need.
    pub(super) fn needs(&self) -> [Points; 2] {
        [self.to_go[self.seat.index() % 2], self.to_go[1 - self.seat.index() % 2]]
    }

    pub fn of_auction(&self) -> [f32; OF_AUCTION] {
        let (state, rules, [ours, theirs]) = (&self.state, self.state.rules, self.needs());
        let usual_bid = 5 * unit(rules) / 2;
        let mut inputs = [0.0; OF_AUCTION];
        inputs[0] = scaled(self.least - usual_bid, 4.0, rules);
        // These two are 0 until the game's end is near.
        inputs[1] = scaled((7 * unit(rules) - ours).max(0), 8.0, rules) / 4.0;
        inputs[2] = scaled((7 * unit(rules) - theirs).max(0), 8.0, rules) / 4.0;
        for (seat, inputs) in rules.seating().clockwise_from(self.seat).zip(inputs[3..].chunks_mut(6)) {
            let calls = state.calls[seat.index()];
            inputs[0] = f32::from(seat == state.contract().0);
            inputs[1] = f32::from(calls.declined > 0);
            inputs[2] = scaled(state.signals.meld_of(seat).unwrap_or(0), 4.0, rules);
            if calls.bid > 0 {
                inputs[3] = 1.0;
                inputs[4] = scaled(calls.bid - usual_bid, 4.0, rules);
                inputs[5] = scaled(3 * calls.jump, 1.0, rules);
            }
        }
        inputs
    }

    /// `points` is the hand's appraisal.
    pub fn of_both(&self, points: Points) -> [f32; OF_BOTH] {
        let (rules, [ours, theirs]) = (self.state.rules, self.needs());
        [
            scaled(2 * (points - self.least), 5.0, rules),
            scaled((points + unit(rules) - ours).max(0), 4.0, rules) / 2.0,
            scaled((self.least + unit(rules) / 2 - theirs).max(0), 1.0, rules),
        ]
    }
}
