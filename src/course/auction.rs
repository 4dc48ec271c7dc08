//! What a hand is worth, and what a call says.

use super::line::{Line, Topic::*};
use crate::{
    bots::{self, Signals},
    rules::{Action, Melds, Points, View, options::MadeBid},
};

/// Where only the bid is scored, a bid this far below the hand's worth gives points away.
const FAR_BELOW: Points = 60;

fn has_no_trump(view: &View) -> bool {
    view.position().trump_choices(view.hand()).is_empty()
}

pub fn advice(view: &View) -> Vec<Line> {
    let (rules, auction, signals) = (view.rules(), view.position().auction(), Signals::read(view.position()));
    let (partner, worth) = (view.seating().partner(view.seat()), bots::sensible_bid(view));
    let Some(least) = auction.min_bid(rules) else { return Vec::new() };
    if let Some(bid) = bots::meld_bid(view) {
        return vec![Line {
            bid,
            meld: Melds::without_trump(view.hand(), rules).points,
            ..HasMeldBid.line()
        }];
    }
    let Some(suit) = bots::best_trump(view) else { return vec![NoMarriage.line()] };
    let meld = Melds::of(view.hand(), suit, rules).points;
    let situation = match (signals.partners_meld(view.seat()), auction.high()) {
        (Some(meld), _) => Line { seat: partner, meld, ..PartnerShowsMeld.line() },
        _ if !auction.may_pass(rules) => MustOpen.line(),
        (_, Some((_, bid))) if bots::partner_holds_bid(view) => {
            Line { seat: partner, bid, ..PartnerHoldsBid.line() }
        }
        _ => Line { bid: least, ..if least <= worth { RoomToBid } else { TooHigh }.line() },
    };
    vec![Line { suit: Some(suit), meld, points: worth, ..Worth.line() }, situation]
}

pub fn comment(view: &View, call: Action) -> Vec<Line> {
    let (rules, signals, worth) = (view.rules(), Signals::read(view.position()), bots::sensible_bid(view));
    let (meld, least) =
        (Melds::without_trump(view.hand(), rules).points, view.position().auction().min_bid(rules));
    let line = match call {
        Action::Bid(bid) => match signals.meaning(view.seat(), bid) {
            Some(points) => {
                Line { points, meld, ..if points <= meld { TrueMeldBid } else { FalseMeldBid }.line() }
            }
            None if has_no_trump(view) => BidWithoutMarriage.line(),
            None => {
                let is_low = rules.made_bid == MadeBid::Bid && bid + FAR_BELOW <= worth;
                let topic = if bid > worth {
                    RiskyBid
                } else if is_low {
                    LowBid
                } else {
                    SoundBid
                };
                Line { bid, points: worth, ..topic.line() }
            }
        },
        _ if bots::partner_holds_bid(view) && signals.partners_meld(view.seat()).is_none() => {
            PassForPartner.line()
        }
        _ if has_no_trump(view) || least.is_none_or(|least| least > worth) => SoundPass.line(),
        _ if bots::partner_holds_bid(view) => LeftPartner.line(),
        _ if rules.made_bid == MadeBid::Bid => Line { points: worth, ..NeedlessPass.line() },
        _ => return advice(view),
    };
    vec![line]
}
