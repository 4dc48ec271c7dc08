//! What the others' calls say of their hands, and how they are likely to call from here on.
//!
//! The others may be people, so nothing here is taken as certain.

use crate::{
    bots::{
        appraisal::{Appraisal, may_name, promise, usual_meld},
        holding::Holding,
        signals::Signals,
        sim::{Dice, Hands, exp, logistic},
    },
    rules::{BID_STEP, Points, Rules, Seat, View, options::MadeBid},
};

/// What one seat has said.
#[derive(Debug, Clone, Copy, Default)]
struct Said {
    /// Its highest bid that was not a meld bid.
    bid: Option<Points>,
    /// The lowest bid that it would not make since, and whether that was over its partner.
    declined: Option<(Points, bool)>,
    meld_shown: Option<Points>,
    /// It passed when it could have shown meld.
    meld_denied: bool,
    /// What its partner's bids add to its hopes.
    support: Points,
    trump: Option<usize>,
    /// Its hand is known, or is no longer the one that it bid on.
    ignored: bool,
}

pub struct Reading {
    rules: Rules,
    said: [Said; 4],
    /// 1 for the single deck, 2 for the double: how widely hands differ.
    scale: f32,
}

impl Reading {
    pub fn of(view: &View) -> Reading {
        let (position, rules) = (view.position(), *view.rules());
        let (mut said, mut signals, mut high) =
            ([Said::default(); 4], Signals::default(), None::<(Seat, Points)>);
        for call in position.auction().calls() {
            let (seat, least) = (call.seat, high.map_or(rules.min_bid, |(_, bid)| bid + BID_STEP));
            let words = &mut said[seat.index()];
            match call.bid.map(|bid| (bid, signals.meaning(seat, bid, &rules))) {
                Some((_, Some(meld))) => {
                    words.meld_shown = Some(meld);
                    said[seat.partner().index()].support = meld + 40 - usual_meld(&rules);
                }
                Some((bid, None)) => (words.bid, words.declined) = (Some(bid), None),
                None => {
                    let over_partner = high.is_some_and(|(bidder, _)| bidder == seat.partner());
                    if words.declined.is_none_or(|(_, was_over_partner)| was_over_partner && !over_partner) {
                        words.declined = Some((least, over_partner));
                    }
                    words.meld_denied |= signals.meaning(seat, least + 2 * BID_STEP, &rules).is_some();
                }
            }
            signals.hear(seat, call.bid, &rules);
            high = call.bid.map(|bid| (seat, bid)).or(high);
        }
        if let Some((declarer, _)) = position.contract() {
            said[declarer.index()].trump = position.trump().map(|trump| trump as usize);
            if !position.gifts().is_empty() {
                declarer.team().seats().into_iter().for_each(|seat| said[seat.index()].ignored = true);
            }
        }
        said[view.seat().index()].ignored = true;
        Reading { rules, said, scale: rules.trick_points() as f32 / 250.0 }
    }

    /// How well these hands, as they were dealt, explain the calls and the trump; up to a constant factor.
    pub fn likelihood(&self, hands: &Hands) -> f32 {
        let heard = hands.iter().zip(&self.said).filter(|(_, said)| !said.ignored);
        heard.map(|(hand, said)| self.of_calls(hand, said) * self.of_trump(hand, said)).product()
    }

    /// The bid at which this hand would stop.
    fn limit(&self, appraisal: Appraisal, said: &Said) -> f32 {
        let caution = if self.rules.made_bid == MadeBid::Bid { 60.0 } else { 10.0 };
        let support = if appraisal.trump.is_some() { said.support } else { 0 };
        (appraisal.points + support) as f32 - caution * self.scale
    }

    /// How much more than the bid a hand must be worth to make it, over a partner or over an opponent.
    fn reluctance(&self, over_partner: bool) -> f32 {
        match (over_partner, self.rules.made_bid) {
            (false, _) => 0.0,
            (true, MadeBid::Bid) => 25.0 * self.scale,
            (true, MadeBid::Points) => 60.0 * self.scale,
        }
    }

    /// The chance that a hand which is worth a bid makes it.
    fn eagerness(&self, limit: f32, over_partner: bool) -> f32 {
        // Where defenders score all their points and declarers only their bid, good players mostly defend.
        let may_defend = self.rules.made_bid == MadeBid::Bid && !over_partner && limit < 280.0 * self.scale;
        if may_defend { 0.3 } else { 0.95 }
    }

    fn of_calls(&self, hand: &Holding, said: &Said) -> f32 {
        let mut likelihood = match (said.meld_shown, said.meld_denied) {
            (Some(shown), _) => match hand.plain_meld(&self.rules) - shown {
                ..0 => 0.004,
                0..100 => 1.0,
                _ => 0.2,
            },
            (None, true) if hand.plain_meld(&self.rules) >= 200 => 0.3,
            _ => 1.0,
        };
        if said.bid.is_some() || said.declined.is_some() {
            let limit = self.limit(Appraisal::of(hand, &self.rules), said);
            if let Some(bid) = said.bid {
                let spare = (limit - bid as f32) / self.scale;
                // Where only the bid is scored, players bid what they have, so a low bid is a weak hand.
                let not_far_more =
                    if self.rules.made_bid == MadeBid::Bid { logistic((45.0 - spare) / 16.0) } else { 1.0 };
                likelihood *= 0.004 + logistic((spare + 30.0) / 16.0) * (0.05 + not_far_more);
            }
            if let Some((least, over_partner)) = said.declined {
                let spare = (limit - self.reluctance(over_partner) - least as f32) / self.scale;
                likelihood *= 1.0 - self.eagerness(limit, over_partner) * logistic(spare / 22.0);
            }
        }
        likelihood
    }

    fn of_trump(&self, hand: &Holding, said: &Said) -> f32 {
        let Some(trump) = said.trump else { return 1.0 };
        let named = promise(hand, trump, &self.rules);
        let rivals = (0..4).filter(|&suit| suit != trump && may_name(hand, suit, &self.rules));
        let odds = |suit| exp((promise(hand, suit, &self.rules) - named) as f32 / (7.0 * self.scale));
        0.01 + 1.0 / (1.0 + rivals.map(odds).sum::<f32>())
    }

    /// How a seat that is still bidding should go on, by rule of thumb.
    pub fn steady_bidder(&self, seat: usize, appraisal: Appraisal) -> Bidder {
        let limit = self.limit(appraisal, &self.said[seat]) - 20.0 * self.scale;
        let most = |over_partner| match self.eagerness(limit, over_partner) > 0.5 {
            true => (limit - self.reluctance(over_partner)) as Points,
            false => 0,
        };
        Bidder { limit: limit as Points, most: [most(false), most(true)] }
    }

    /// How the seat with this hand will call on one imagined deal.
    pub fn bidder(&self, seat: usize, appraisal: Appraisal, dice: &mut Dice) -> Bidder {
        let said = &self.said[seat];
        let limit = self.limit(appraisal, said) + 12.0 * self.scale * dice.bell();
        let mut most = [false, true].map(|over_partner| {
            let most = limit - self.reluctance(over_partner) * (1.0 + 0.5 * dice.bell());
            if dice.unit() < self.eagerness(limit, over_partner) { most as Points } else { 0 }
        });
        match said.declined {
            Some((_, true)) => most[1] = 0,
            Some((_, false)) => most = [0; 2],
            None => {}
        }
        Bidder { limit: limit as Points, most }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Bidder {
    limit: Points,
    /// The most that it will have to bid, over an opponent and over its partner, and still do so.
    pub most: [Points; 2],
}

impl Bidder {
    pub fn call(&self, least: Points, over_partner: bool, rules: &Rules) -> Option<Points> {
        let share = if rules.made_bid == MadeBid::Bid { 1 } else { 3 };
        (least <= self.most[usize::from(over_partner)])
            .then(|| rules.bid_at_most(least + (self.limit - least) / share).max(least))
    }
}
