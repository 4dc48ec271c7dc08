//! Naming trump, passing cards and burying them.

use super::line::{Line, Topic::*};
use crate::{
    bots,
    rules::{Card, Cards, Melds, Phase, Points, Rank, Suit, View},
};

fn meld_of(cards: Cards, view: &View) -> Points {
    view.position().trump().map_or(0, |trump| Melds::of(cards, trump, view.rules()).points)
}

fn trumps_and_aces(cards: Cards, view: &View) -> usize {
    cards.filter(|card| card.rank == Rank::Ace || Some(card.suit) == view.position().trump()).len()
}

fn gives_to_declarer(view: &View) -> bool {
    view.position().phase() == Phase::Give && view.position().passed_cards().is_empty()
}

pub fn advice(view: &View) -> Vec<Line> {
    let (hand, position) = (view.hand(), view.position());
    Vec::from_iter(match position.phase() {
        Phase::Trump => bots::best_trump(view).map(|suit| Line {
            suit: Some(suit),
            meld: Melds::of(hand, suit, view.rules()).points,
            count: hand.of_suit(suit).len(),
            ..ChooseTrump.line()
        }),
        _ if gives_to_declarer(view) => {
            let seat = view.seating().partner(view.seat());
            let best = Line { seat, count: trumps_and_aces(hand, view), ..SendBest.line() };
            let other_half = match position.trump() {
                Some(Suit::Spades) => Some(Card::new(Rank::Jack, Suit::Diamonds)),
                Some(Suit::Diamonds) => Some(Card::new(Rank::Queen, Suit::Spades)),
                _ => None,
            };
            let pinochle = other_half.filter(|&card| hand.has(card)).map(|card| SendPinochle.of_card(card));
            return [best].into_iter().chain(pinochle).collect();
        }
        Phase::Give => Some(Line { meld: meld_of(hand, view), ..GiveBack.line() }),
        _ => Some(Line { meld: meld_of(hand, view), ..Bury.line() }),
    })
}

pub fn trump_comment(view: &View, named: Suit) -> Vec<Line> {
    let meld_in = |suit| Melds::of(view.hand(), suit, view.rules()).points;
    let better = bots::best_trump(view).filter(|&best| meld_in(best) > meld_in(named));
    let line =
        |suit| Line { suit: Some(suit), meld: meld_in(suit), points: meld_in(named), ..PoorTrump.line() };
    Vec::from_iter(better.map(line))
}

pub fn comment(view: &View, given: Cards) -> Vec<Line> {
    if gives_to_declarer(view) {
        let count = trumps_and_aces(view.hand(), view).min(given.len()) - trumps_and_aces(given, view);
        return vec![Line { count, ..if count == 0 { SentBest } else { SentTooFew }.line() }];
    }
    let (points, meld) = (meld_of(view.hand(), view), meld_of(view.hand() - given, view));
    let kept = Line { points, meld, ..if meld < points { LostMeld } else { KeptMeld }.line() };
    let points = given.iter().map(|card| view.rules().worth(card.rank)).sum();
    let buried = (view.position().phase() == Phase::Bury).then_some(Line { points, ..BuriedPoints.line() });
    [kept].into_iter().chain(buried).collect()
}
