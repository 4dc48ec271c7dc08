//! What the others' calls imply about their hands, and how they are likely to call next.
//!
//! The others may be people, so no hand is given a likelihood of 0.

use super::{config::SearchConfig, learned_calls::LearnedCalls};
use crate::{
    bots::{
        appraisal::{Appraisal, may_name, trump_value, usual_meld},
        packed::PackedHand,
        seats::SEATS,
        signals::Signals,
        sim::{Layout, Rng, exp, logistic},
    },
    rules::{BID_STEP, Points, Rules, Seat, View, options::MadeBid},
};

/// A summary of one seat's calls.
#[derive(Debug, Clone, Copy, Default)]
struct SeatCalls {
    /// Its highest bid that was not a meld bid.
    bid: Option<Points>,
    /// The lowest bid that it has passed up since then, and whether its partner held the bid.
    declined: Option<(Points, bool)>,
    meld_shown: Option<Points>,
    /// It passed when it could have shown meld.
    meld_denied: bool,
    /// What its partner's meld bid adds to its hand's value.
    support: Points,
    trump: Option<usize>,
    /// Its hand is known, or is no longer the one that it bid on.
    ignored: bool,
}

pub struct BidInference<'a> {
    /// It explains neither meld bids nor the trump.
    pub learned: Option<LearnedCalls<'a>>,
    /// The chance that a seat bids by rule of thumb, and not as the network does.
    rule_of_thumb_share: f32,
    rules: Rules,
    calls: [SeatCalls; SEATS],
    kitty: PackedHand,
    /// Scales thresholds in points: 1 for the single deck, 2 for the double.
    scale: f32,
}

impl BidInference<'_> {
    pub fn of(view: &View, config: SearchConfig) -> BidInference<'_> {
        let (position, rules, seating) = (view.position(), *view.rules(), view.seating());
        let (mut calls, mut signals, mut high) =
            ([SeatCalls::default(); SEATS], Signals::new(view.rules()), None::<(Seat, Points)>);
        for call in position.auction().calls() {
            let (seat, least) = (call.seat, high.map_or(rules.min_bid, |(_, bid)| bid + BID_STEP));
            let own = &mut calls[seat.index()];
            match call.bid.map(|bid| (bid, signals.meaning(seat, bid))) {
                Some((_, Some(meld))) => {
                    own.meld_shown = Some(meld);
                    if let Some(partner) = seating.partner(seat) {
                        calls[partner.index()].support = meld + 40 - usual_meld(&rules);
                    }
                }
                Some((bid, None)) => (own.bid, own.declined) = (Some(bid), None),
                None => {
                    let over_partner = high.is_some_and(|(bidder, _)| Some(bidder) == seating.partner(seat));
                    if own.declined.is_none_or(|(_, was_over_partner)| was_over_partner && !over_partner) {
                        own.declined = Some((least, over_partner));
                    }
                    own.meld_denied |= signals.meaning(seat, least + 2 * BID_STEP).is_some();
                }
            }
            signals.add_call(seat, call.bid);
            high = call.bid.map(|bid| (seat, bid)).or(high);
        }
        if let Some((declarer, _)) = position.contract() {
            calls[declarer.index()].trump = position.trump().map(|trump| trump as usize);
            if !position.passed_cards().is_empty() {
                seating
                    .seats_of(seating.side_of(declarer))
                    .for_each(|seat| calls[seat.index()].ignored = true);
            }
        }
        calls[view.seat().index()].ignored = true;
        let learned = LearnedCalls::of(view);
        // With the meld seen, the network would read a bid as an exact count of tricks. People bid more loosely.
        let reads_amounts =
            config.uses_inference && position.meld_is_laid() && rules.made_bid == MadeBid::Bid;
        BidInference {
            rule_of_thumb_share: match learned {
                None => 1.0,
                Some(_) if reads_amounts => 0.35,
                Some(_) => 0.0,
            },
            learned,
            rules,
            calls,
            kitty: PackedHand::of(position.kitty()),
            scale: rules.trick_points() as f32 / 250.0,
        }
    }

    /// How well these whole hands explain the calls and the trump; up to a constant factor.
    pub fn likelihood(&self, whole: &Layout) -> f32 {
        let explains = |seat: usize| match (&whole.hands[seat], &self.calls[seat]) {
            // The declarer bid without the kitty, and named trump before burying.
            (hand, calls) if calls.trump.is_some() && self.rules.kitty > 0 => {
                let with_kitty = hand.with(&whole.face_down);
                self.of_calls(&with_kitty.less(&self.kitty), seat) * self.of_trump(&with_kitty, calls)
            }
            (hand, calls) => self.of_calls(hand, seat) * self.of_trump(hand, calls),
        };
        (0..SEATS).filter(|&seat| !self.calls[seat].ignored).map(explains).product()
    }

    /// The bid at which this hand would stop.
    fn limit(&self, appraisal: Appraisal, calls: &SeatCalls) -> f32 {
        let caution = if self.rules.made_bid == MadeBid::Bid { 60.0 } else { 10.0 };
        let support = if appraisal.trump.is_some() { calls.support } else { 0 };
        (appraisal.points + support) as f32 - caution * self.scale
    }

    /// How much more than a bid the hand must be worth before its holder calls it.
    fn required_margin(&self, over_partner: bool) -> f32 {
        match (over_partner, self.rules.made_bid) {
            (false, _) => 0.0,
            (true, MadeBid::Bid) => 25.0 * self.scale,
            (true, MadeBid::Points) => 60.0 * self.scale,
        }
    }

    /// The chance that a player calls a bid that the hand is worth.
    fn bid_chance(&self, limit: f32, over_partner: bool) -> f32 {
        // Where defenders score all their points and declarers only their bid, good players mostly defend.
        let may_defend = self.rules.made_bid == MadeBid::Bid && !over_partner && limit < 280.0 * self.scale;
        if may_defend { 0.3 } else { 0.95 }
    }

    fn of_calls(&self, hand: &PackedHand, seat: usize) -> f32 {
        let calls = &self.calls[seat];
        let of_meld = match (calls.meld_shown, calls.meld_denied) {
            (Some(shown), _) => match hand.plain_meld(&self.rules) - shown {
                ..0 => 0.004,
                0..100 => 1.0,
                _ => 0.2,
            },
            (None, true) if hand.plain_meld(&self.rules) >= 200 => 0.3,
            _ => 1.0,
        };
        let learned = self.learned.as_ref().map_or(0.0, |learned| learned.likelihood(seat, hand));
        let share = self.rule_of_thumb_share;
        let by_rule = if share > 0.0 { self.by_rule_of_thumb(hand, calls) } else { 0.0 };
        of_meld * ((1.0 - share) * learned + share * by_rule)
    }

    fn by_rule_of_thumb(&self, hand: &PackedHand, calls: &SeatCalls) -> f32 {
        let mut likelihood = 1.0;
        if calls.bid.is_some() || calls.declined.is_some() {
            let limit = self.limit(Appraisal::of(hand, &self.rules), calls);
            if let Some(bid) = calls.bid {
                let spare = (limit - bid as f32) / self.scale;
                // Where only the bid is scored, players bid what they have, so a low bid is a weak hand.
                let not_far_more =
                    if self.rules.made_bid == MadeBid::Bid { logistic((45.0 - spare) / 16.0) } else { 1.0 };
                likelihood *= 0.004 + logistic((spare + 30.0) / 16.0) * (0.05 + not_far_more);
            }
            if let Some((least, over_partner)) = calls.declined {
                let spare = (limit - self.required_margin(over_partner) - least as f32) / self.scale;
                likelihood *= 1.0 - self.bid_chance(limit, over_partner) * logistic(spare / 22.0);
            }
        }
        likelihood
    }

    fn of_trump(&self, hand: &PackedHand, calls: &SeatCalls) -> f32 {
        let Some(trump) = calls.trump else { return 1.0 };
        let named = trump_value(hand, trump, &self.rules);
        let rivals = (0..4).filter(|&suit| suit != trump && may_name(hand, suit, &self.rules));
        let odds = |suit| exp((trump_value(hand, suit, &self.rules) - named) as f32 / (7.0 * self.scale));
        0.01 + 1.0 / (1.0 + rivals.map(odds).sum::<f32>())
    }

    /// A cautious model without noise, for the searching seat's own later calls.
    pub fn own_model(&self, seat: usize, appraisal: Appraisal) -> BidderModel {
        let limit = self.limit(appraisal, &self.calls[seat]) - 20.0 * self.scale;
        let most = |over_partner| match self.bid_chance(limit, over_partner) > 0.5 {
            true => (limit - self.required_margin(over_partner)) as Points,
            false => 0,
        };
        BidderModel { limit: limit as Points, most: [most(false), most(true)] }
    }

    /// A randomised model of how another seat calls, on one sampled deal.
    pub fn bidder(&self, seat: usize, appraisal: Appraisal, rng: &mut Rng) -> BidderModel {
        let calls = &self.calls[seat];
        let limit = self.limit(appraisal, calls) + 12.0 * self.scale * rng.normal();
        let mut most = [false, true].map(|over_partner| {
            let most = limit - self.required_margin(over_partner) * (1.0 + 0.5 * rng.normal());
            if rng.uniform() < self.bid_chance(limit, over_partner) { most as Points } else { 0 }
        });
        match calls.declined {
            Some((_, true)) => most[1] = 0,
            Some((_, false)) => most = [0; 2],
            None => {}
        }
        BidderModel { limit: limit as Points, most }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct BidderModel {
    limit: Points,
    /// The highest minimum bid at which it still bids: over an opponent, and over its partner.
    pub most: [Points; 2],
}

impl BidderModel {
    /// `is_last` says that the auction ends with this call.
    pub fn call(&self, least: Points, over_partner: bool, is_last: bool, rules: &Rules) -> Option<Points> {
        let jump = match (rules.made_bid, self.limit - least) {
            (MadeBid::Bid, spare) => spare,
            _ if is_last => 0,
            (_, spare) if rules.one_call => spare * 2 / 3,
            (_, spare) => spare / 3,
        };
        (least <= self.most[usize::from(over_partner)]).then(|| rules.bid_at_most(least + jump).max(least))
    }
}
