//! What the auction's controls and bubbles need to know of hands' worth and of meld bids.

use crate::{
    bots::{self, Signals},
    client::store::Mode,
    rules::{BID_STEP, Melds, Phase, Points, Position, View, options::MadeBid},
    ui::table::{BidAids, LESSON_BID},
};

pub fn bid_aids(position: &Position, decision: Option<&View>, mode: Mode) -> BidAids {
    let signals = Signals::read(position);
    let meld_shown = position.seating().by_seat(|seat| signals.meld_of(seat));
    let Some(own) = decision.filter(|_| position.phase() == Phase::Bid) else {
        return BidAids {
            meld_shown,
            suggested: 0,
            sound_up_to: 0,
            meld_bids: Vec::new(),
            own_meld_bid: None,
        };
    };
    let (rules, worth) = (own.rules(), bots::sensible_bid(own));
    let bids =
        std::iter::successors(position.auction().min_bid(rules), |bid| rules.bid_at_least(bid + BID_STEP));
    let meld_bids: Vec<_> =
        bids.take(10).filter_map(|bid| Some((bid, signals.meaning(own.seat(), bid)?))).collect();
    let plain_meld = Melds::without_trump(own.hand(), rules).points;
    // Where all points are scored, that gains nothing, unless the partner has asked for it with a meld bid.
    let only_raises_partner = rules.made_bid == MadeBid::Points
        && bots::partner_holds_bid(own)
        && signals.partners_meld(own.seat()).is_none();
    BidAids {
        meld_shown,
        // Where only the bid is scored, the picker starts at what the hand is worth. Elsewhere the lowest bid is best.
        suggested: match rules.made_bid {
            _ if mode == Mode::Lesson => LESSON_BID,
            MadeBid::Bid => rules.bid_at_most(worth),
            MadeBid::Points => 0,
        },
        sound_up_to: if only_raises_partner {
            0
        } else {
            (worth + rules.trick_points() / 3).min(within_reach(own, &signals))
        },
        own_meld_bid: meld_bids.iter().rfind(|&&(_, meld)| meld <= plain_meld).map(|&(bid, _)| bid),
        meld_bids,
    }
}

/// What every trick would make with the meld that the player knows of. 0 for a hand that can name no trump.
fn within_reach(own: &View, signals: &Signals) -> Points {
    let (rules, partners) = (own.rules(), signals.partners_meld(own.seat()).unwrap_or(0));
    let trumps = own.position().trump_choices(own.hand()).into_iter();
    let meld = trumps.map(|trump| Melds::of(own.hand(), trump, rules).points).max();
    meld.map_or(0, |meld| rules.counted_meld(meld + partners) + rules.trick_points())
}
