//! Reasons for the trump, the cards passed and the throw-in.

use super::claim::{Claim, Facts, Reason};
use crate::rules::{Card, Cards, Melds, Rank, Suit, View};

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

pub fn throw_in(view: &View) -> Option<Reason> {
    let (needed, total) = (view.position().still_needed()?, view.rules().trick_points());
    Some(Claim::ThrowIn.with(Facts { needed: Some(needed), total: Some(total), ..Facts::default() }))
}
