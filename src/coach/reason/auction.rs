//! Reasons for a bid or a pass.
//!
//! The chance to make a bid explains a likely bid, and a pass when every bid is unlikely. Any other call is
//! explained by comparing the expert's valuations of bidding and of passing.

use super::claim::{Claim, Facts, Reason};
use crate::{
    bots::{self, Effort},
    coach::{advice::seed, odds::Odds},
    rules::{Action, Melds, Points, Rank, Suit, View, options::MadeBid},
};

/// In percent. A chance below `EVEN` never supports a bid, and one from `GOOD` up never supports a pass.
const EVEN_CHANCE: u8 = 50;
const GOOD_CHANCE: u8 = 65;
/// In percent. A lower chance of being set is no reason to pass.
const REAL_RISK: u8 = 15;
/// A smaller gain, in points or in utility, would be rounded to 0.
const LEAST_GAIN: f32 = 5.0;
/// Two calls are close if their values differ by less than this share of a hand's trick points.
const CLOSE: f32 = 0.08;

pub fn bid(view: &View, bid: Points, effort: Effort) -> Option<Reason> {
    let meld_with = |suit| Melds::of(view.hand(), suit, view.rules()).points;
    let signalled = bots::meld_shown(view, bid);
    if signalled.is_some_and(|meld| Suit::ALL.into_iter().all(|suit| meld_with(suit) >= meld)) {
        return Some(Claim::MeldSignal.with(Facts { meld: signalled, ..Facts::default() }));
    }
    let must_open =
        (!view.position().auction().may_pass(view.rules())).then(|| Claim::MustOpen.without_facts());
    let Some((chance, facts)) = best_chance(view, bid, effort) else {
        let claim = if view.rules().kitty > 0 { Claim::BidOnKitty } else { Claim::BidWithoutMarriage };
        return must_open.or(Some(claim.without_facts()));
    };
    match chance {
        100 => Some(Claim::MeldCovers.with(facts)),
        GOOD_CHANCE.. => Some(Claim::BidChance.with(facts)),
        _ => compare(view, Action::Bid(bid), effort)
            .or((chance >= EVEN_CHANCE).then(|| Claim::BidChance.with(facts)))
            .or(must_open)
            .or_else(|| answer_signal(view)),
    }
}

pub fn pass(view: &View, effort: Effort) -> Option<Reason> {
    let auction = view.position().auction();
    let Some(least) = auction.min_bid(view.rules()) else { return Some(Claim::NoBidLeft.without_facts()) };
    if let Some(bid) = partners_bid(view) {
        return Some(Claim::PartnerHoldsBid.with(Facts { bid: Some(bid), ..Facts::default() }));
    }
    match best_chance(view, least, effort) {
        None if view.rules().kitty > 0 => Some(Claim::MarriageUnlikely.without_facts()),
        None => Some(Claim::NoMarriage.without_facts()),
        Some((..EVEN_CHANCE, facts)) => Some(Claim::TooRisky.with(facts)),
        Some((chance, facts)) => compare(view, Action::Pass, effort)
            .or((chance < GOOD_CHANCE).then(|| Claim::TooRisky.with(facts))),
    }
}

pub fn misdeal(view: &View) -> Option<Reason> {
    let nines = view.hand().filter(|card| card.rank == Rank::Nine).len();
    Some(Claim::Misdeal.with(Facts { count: Some(nines), ..Facts::default() }))
}

/// The highest bid so far, if the seat's partner made it.
fn partners_bid(view: &View) -> Option<Points> {
    let (bidder, bid) = view.position().auction().high()?;
    (view.seating().partner(view.seat()) == Some(bidder)).then_some(bid)
}

fn answer_signal(view: &View) -> Option<Reason> {
    let meld = partners_bid(view).and(bots::partners_meld_shown(view))?;
    Some(Claim::AnswerMeldSignal.with(Facts { meld: Some(meld), ..Facts::default() }))
}

/// The chance to make the bid with the best trump; `None` if the seat can name no trump.
fn best_chance(view: &View, bid: Points, effort: Effort) -> Option<(u8, Facts)> {
    let (suit, meld, chance) = Odds::of(view, effort).ok()?.best_trump(bid)?;
    Some((
        chance,
        Facts {
            suit: Some(suit),
            meld: Some(meld),
            bid: Some(bid),
            chance: Some(chance),
            ..Facts::default()
        },
    ))
}

/// Compares a bid with passing, or a pass with every bid. `None` if the call is the worse choice.
fn compare(view: &View, call: Action, effort: Effort) -> Option<Reason> {
    let (valuations, passes) =
        (bots::evaluate(view, Some(call), seed(view, 0), effort), call == Action::Pass);
    let own = valuations.iter().find(|valuation| valuation.action == call)?;
    let rivals = valuations.iter().filter(|other| {
        if passes { matches!(other.action, Action::Bid(_)) } else { other.action == Action::Pass }
    });
    let best_rival = rivals.clone().next()?;
    let gain = own.points - best_rival.points;
    if gain >= LEAST_GAIN.max(own.error + best_rival.error) {
        let rounded = |points: f32| Some(10 * (points / 10.0).round() as Points);
        let facts = Facts { gain: rounded(gain), ..Facts::default() };
        let defends = view.position().auction().high().is_some() && own.score >= gain;
        return Some(match (passes, defends) {
            (true, true) => Claim::DefendingPays.with(Facts { score: rounded(own.score), ..facts }),
            (true, false) => Claim::PassGains.with(facts),
            (false, _) => Claim::BidGains.with(facts),
        });
    }
    let close = CLOSE * view.rules().trick_points() as f32;
    if gain.abs() < close {
        return Some(Claim::CloseCall.without_facts());
    }
    let utility_gain = rivals.map(|rival| own.utility - rival.utility).fold(f32::MAX, f32::min);
    let risk = (100.0 * best_rival.set).round() as u8;
    match passes {
        true if utility_gain >= LEAST_GAIN => Some(Claim::PassForGame.without_facts()),
        false if utility_gain >= LEAST_GAIN => Some(Claim::BidForGame.without_facts()),
        // Under these rules the expert adds a penalty for being set, which the valuations leave out.
        true if view.rules().made_bid == MadeBid::Points
            && view.seating().partner(view.seat()).is_some()
            && risk >= REAL_RISK =>
        {
            Some(Claim::RiskOfSet.with(Facts { chance: Some(risk), ..Facts::default() }))
        }
        // At this score the hand's points hardly change the chance to win the game.
        _ => (utility_gain > -close).then(|| Claim::CloseCall.without_facts()),
    }
}
