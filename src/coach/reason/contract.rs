//! Reasons for what comes before the first card.

use super::{
    Claim,
    Figure::{self, Count, Percent},
    Reason,
};
use crate::{
    bots::{self, Effort},
    coach::Odds,
    rules::{Card, Cards, Melds, Points, Rank, Suit, View},
};

/// A bid with a lower chance than this, in percent, is called risky.
const FAIR_CHANCE: u8 = 65;

pub fn bid(view: &View, bid: Points, effort: Effort) -> Reason {
    if let Some(meld) = bots::meld_shown(view, bid) {
        let meld_with = |suit| Melds::of(view.hand(), suit, view.rules()).points;
        if Suit::ALL.into_iter().all(|suit| meld_with(suit) >= meld) {
            return Claim::MeldSignal.with(&[Figure::Points(meld)]);
        }
    }
    match Odds::of(view, effort).best_trump(bid) {
        None => Claim::BidWithoutMarriage.with(&[]),
        Some((trump, meld, percent)) => {
            let claim = if percent == 100 { Claim::MeldCovers } else { Claim::BidChance };
            claim.with(&[Figure::Suit(trump), Figure::Points(meld), Figure::Points(bid), Percent(percent)])
        }
    }
}

pub fn pass(view: &View, effort: Effort) -> Reason {
    let auction = view.position().auction();
    let Some(least) = auction.min_bid(view.rules()) else { return Claim::NoBidLeft.with(&[]) };
    if let Some((_, bid)) = auction.high().filter(|&(bidder, _)| bidder == view.seat().partner()) {
        return Claim::PartnerHoldsBid.with(&[Figure::Points(bid)]);
    }
    match Odds::of(view, effort).best_trump(least) {
        None => Claim::NoMarriage.with(&[]),
        Some((trump, meld, percent)) => {
            let claim = if percent < FAIR_CHANCE { Claim::TooRisky } else { Claim::BetterToPass };
            claim.with(&[Figure::Suit(trump), Figure::Points(meld), Figure::Points(least), Percent(percent)])
        }
    }
}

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
    claim.with(&[Figure::Suit(trump), Count(length(trump)), Figure::Points(meld(trump))])
}

pub fn give(view: &View, gift: Cards) -> Option<Reason> {
    let (trump, (declarer, _)) = view.position().trump().zip(view.position().contract())?;
    let best = |cards: Cards| cards.filter(|card: Card| card.suit == trump || card.rank == Rank::Ace).len();
    let (hand, kept) = (view.hand(), view.hand() - gift);
    if view.seat() != declarer {
        let claim = match best(gift) {
            _ if best(hand) == 0 => Claim::NoneToSend,
            sent if sent == gift.len() => Claim::SendOnlyBest,
            sent if sent == best(hand) => Claim::SendAllBest,
            _ => Claim::SendSomeBest,
        };
        return Some(claim.with(&[Count(best(gift))]));
    }
    let meld = |cards| Melds::of(cards, trump, view.rules()).points;
    let claim = match meld(kept) == meld(hand) && meld(hand) > 0 {
        true if best(gift) == 0 => Claim::KeepEverything,
        true => Claim::KeepMeld,
        false => Claim::KeepTrumps,
    };
    Some(claim.with(&[Figure::Points(meld(kept)), Count(kept.of_suit(trump).len())]))
}

pub fn throw_in(view: &View) -> Option<Reason> {
    let needed = view.position().still_needed()?;
    Some(Claim::ThrowIn.with(&[Figure::Points(needed), Figure::Points(view.rules().trick_points())]))
}
