//! Reasons for the trump, the cards passed or buried, the throw-in and the moon.

use super::claim::{Claim, Facts, Reason};
use crate::{
    bots::{self, Effort},
    coach::advice::seed,
    rules::{Action, Card, Cards, Melds, Rank, Suit, View},
};

pub fn trump(view: &View, trump: Suit) -> Reason {
    let (hand, rules) = (view.hand(), view.rules());
    let (length, meld) = (|suit| hand.of_suit(suit).len(), |suit| Melds::of(hand, suit, rules).points);
    let others = || Suit::ALL.into_iter().filter(|&suit| suit != trump);
    let longest = others().all(|suit| length(suit) < length(trump));
    let richest = others().all(|suit| meld(suit) < meld(trump));
    let claim = match (longest, richest) {
        _ if view.position().trump_choices(hand).len() == 1 => Claim::OnlyMarriage,
        (true, true) => Claim::LongestAndRichest,
        (true, false) => Claim::LongestSuit,
        (false, true) => Claim::MostMeld,
        (false, false) => Claim::TrumpHolding,
    };
    claim.with(Facts {
        suit: Some(trump),
        count: Some(length(trump)),
        meld: Some(meld(trump)),
        ..Facts::default()
    })
}

pub fn give(view: &View, passed: Cards) -> Option<Reason> {
    let (trump, (declarer, _)) = view.position().trump().zip(view.position().contract())?;
    let best = |cards: Cards| cards.filter(|card: Card| card.suit == trump || card.rank == Rank::Ace).len();
    let (hand, kept) = (view.hand(), view.hand() - passed);
    let meld = |cards| Melds::of(cards, trump, view.rules()).points;
    let keeps_meld = meld(kept) == meld(hand) && meld(hand) > 0;
    if view.seat() != declarer {
        let claim = match best(passed) {
            _ if best(hand) == 0 => Claim::NoneToSend,
            // A seat that holds trumps or aces and sends none needs its meld as the reason.
            0 => {
                return keeps_meld
                    .then(|| Claim::KeepMeld.with(Facts { meld: Some(meld(kept)), ..Facts::default() }));
            }
            sent if sent == passed.len() => Claim::SendOnlyBest,
            sent if sent == best(hand) => Claim::SendAllBest,
            _ => Claim::SendSomeBest,
        };
        return Some(claim.with(Facts { count: Some(best(passed)), ..Facts::default() }));
    }
    let claim = match keeps_meld {
        true if best(passed) == 0 => Claim::KeepEverything,
        true => Claim::KeepMeld,
        false => Claim::KeepTrumps,
    };
    Some(claim.with(Facts {
        meld: Some(meld(kept)),
        count: Some(kept.of_suit(trump).len()),
        ..Facts::default()
    }))
}

pub fn bury(view: &View, buried: Cards) -> Option<Reason> {
    let (trump, rules, hand, kept) =
        (view.position().trump()?, view.rules(), view.hand(), view.hand() - buried);
    let meld = |cards| Melds::of(cards, trump, rules).points;
    let points = buried.iter().map(|card| rules.worth(card.rank)).sum();
    let trumps = kept.of_suit(trump).len();
    let emptied =
        buried.kinds().map(|card| card.suit).find(|&suit| trumps > 0 && kept.of_suit(suit).is_empty());
    let claim = match emptied {
        _ if meld(kept) < meld(hand) => Claim::KeepTrumps,
        Some(_) => Claim::BurySuit,
        None if points > 0 => Claim::BuryPoints,
        None if meld(kept) > 0 => Claim::KeepMeld,
        None => Claim::KeepTrumps,
    };
    let (meld, count, total) = (Some(meld(kept)), Some(trumps), Some(points));
    Some(claim.with(Facts { suit: emptied, meld, count, total, ..Facts::default() }))
}

pub fn moon(view: &View, effort: Effort) -> Option<Reason> {
    let facts = Facts { score: view.rules().moon.0, ..Facts::default() };
    if view.winning_lead().is_some() {
        return Some(Claim::SureMoon.with(facts));
    }
    let valuations = bots::evaluate(view, Some(Action::Moon), seed(view, 0), effort);
    let made = valuations.iter().find(|valuation| valuation.action == Action::Moon)?.made;
    Some(Claim::MoonChance.with(Facts { chance: Some(((100.0 * made).round() as u8).min(99)), ..facts }))
}

pub fn throw_in(view: &View) -> Option<Reason> {
    let (needed, total) = (view.position().still_needed()?, view.rules().trick_points());
    Some(Claim::ThrowIn.with(Facts { needed: Some(needed), total: Some(total), ..Facts::default() }))
}
