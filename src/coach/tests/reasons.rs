//! Checks each claim against the cards as they really lie, by trying every way to finish the trick.

use std::collections::BTreeSet;

use super::*;
use crate::coach::{
    Figure::{self, Count, Percent},
    Odds, Reason,
    reason::Claim::{self, *},
};

/// Every legal way in which the trick ends after this card.
fn endings(hand: &Hand, card: Card) -> Vec<Trick> {
    let (mut next, taken) = (hand.clone(), hand.position().tricks().len());
    next.act(Action::Play(card)).unwrap();
    match next.position().tricks().get(taken) {
        Some(&trick) => vec![trick],
        None => {
            next.view_on_turn().unwrap().legal_cards().kinds().flat_map(|card| endings(&next, card)).collect()
        }
    }
}

fn is_true_of_card(claim: Claim, hand: &Hand, card: Card) -> bool {
    let (position, held) = (hand.position(), hand.held());
    let (me, trump, trick) =
        (position.turn().unwrap(), position.trump().unwrap(), *position.trick().unwrap());
    let (partner, legal) = (me.partner(), hand.view(me).legal_cards());
    let worth = |card: Card| position.rules().worth(card.rank);
    let always = |check: &dyn Fn(&Trick) -> bool| endings(hand, card).iter().all(check);
    let winner = |trick: &Trick| trick.winning().unwrap();
    let takes = |seat| always(&|end| winner(end).0 == seat);
    let ahead_after = |card| {
        let mut trick = trick;
        trick.push(card);
        winner(&trick).0
    };
    let (leads, place) = (trick.cards().is_empty(), trick.cards().len());
    let lacks = |seat: Seat, suit| held[seat].of_suit(suit).is_empty();
    let others = held[me.next()] + held[partner] + held[partner.next()];
    let higher_is_out = others.of_suit(card.suit).iter().any(|other| other.rank > card.rank);
    let is_lowest_winner = legal.iter().all(|other| other.rank >= card.rank || ahead_after(other) != me);
    let cannot_win = legal.iter().all(|other| ahead_after(other) != me);
    let opponent_is_ahead = ahead_after(card).team() != me.team();
    match claim {
        OnlyCard => legal.iter().all(|other| other == card),
        DrawTrumps => leads && card.suit == trump && takes(me) && !others.of_suit(trump).is_empty(),
        SureLead => leads && takes(me),
        TopOfSuit => !higher_is_out && always(&|end| winner(end).0 == me || winner(end).1.suit == trump),
        ForceTrumps => leads && card.suit == trump && always(&|end| winner(end).1.rank > card.rank),
        ToPartnersAce => {
            let ace = Card::new(Rank::Ace, card.suit);
            leads && held[partner].has(ace) && position.shown()[partner].has(ace)
        }
        PartnerIsVoid => leads && lacks(partner, card.suit) && !lacks(partner, trump),
        OpponentMustTrump => {
            let trumps = |(seat, card): (Seat, Card)| seat.team() != me.team() && card.suit == trump;
            leads && card.suit != trump && always(&|end| end.plays().any(trumps))
        }
        EmptySuit => held[me].of_suit(card.suit).len() == 1 && card.suit != trump && !lacks(me, trump),
        CheapLead => leads && worth(card) == 0,
        DrawHigher => leads && higher_is_out,
        FeedPartner => takes(partner) && worth(card) > 0,
        PartnerTakes => takes(partner) && worth(card) == 0,
        TrustPartner => ahead_after(card) == partner && place == 2 && worth(card) > 0,
        PartnerMayLose => ahead_after(card) == partner && place == 2 && worth(card) == 0,
        TakeCheaply => takes(me) && is_lowest_winner,
        TakeTrick => takes(me),
        TrumpIt => lacks(me, trick.cards()[0].suit) && card.suit == trump && ahead_after(card) == me,
        BeatCheaply => ahead_after(card) == me && is_lowest_winner,
        GoAhead => ahead_after(card) == me && place < 3,
        LoseCheaply => {
            opponent_is_ahead && cannot_win && legal.iter().all(|other| worth(other) >= worth(card))
        }
        HopeForPartner => cannot_win && trick.leader().after(3) == partner && worth(card) > 0,
        CannotWin => opponent_is_ahead && cannot_win,
        HoldBack => opponent_is_ahead && !cannot_win,
        _ => false,
    }
}

fn is_true(reason: &Reason, hand: &Hand, action: Action) -> bool {
    let position = hand.position();
    let (me, rules, auction) = (position.turn().unwrap(), position.rules(), position.auction());
    let own = hand.held()[me];
    let meld = |cards, suit| Melds::of(cards, suit, rules).points;
    let marriages = Suit::ALL.into_iter().filter(|&suit| own.has_marriage(suit)).count();
    match (reason.claim, action, &reason.figures[..]) {
        (claim, Action::Play(card), _) => is_true_of_card(claim, hand, card),
        (claim, _, &[Figure::Suit(suit), Figure::Points(points), Figure::Points(bid), Percent(percent)]) => {
            let named = if let Action::Bid(bid) = action { Some(bid) } else { auction.min_bid(rules) };
            let is_as_charted =
                Odds::of(&hand.view(me), GLANCE).best_trump(bid) == Some((suit, points, percent));
            let fits = match claim {
                MeldCovers => rules.side_points(points, 0) >= bid,
                BidChance => action != Action::Pass,
                TooRisky => action == Action::Pass && percent < 70,
                _ => action == Action::Pass && claim == BetterToPass,
            };
            fits && is_as_charted && named == Some(bid) && points == meld(own, suit)
        }
        (MeldSignal, Action::Bid(_), &[Figure::Points(least)]) => {
            Suit::ALL.into_iter().all(|suit| meld(own, suit) >= least)
        }
        (BidWithoutMarriage, Action::Bid(_), _) | (NoMarriage, Action::Pass, _) => {
            rules.trump_needs_marriage && marriages == 0
        }
        (NoBidLeft, Action::Pass, _) => hand.clone().act(Action::Bid(MAX_BID)).is_err(),
        (PartnerHoldsBid, Action::Pass, &[Figure::Points(bid)]) => {
            auction.high() == Some((me.partner(), bid))
        }
        (claim, Action::Trump(trump), &[Figure::Suit(suit), Count(length), Figure::Points(points)]) => {
            let only_one =
                |check: &dyn Fn(Suit) -> bool| Suit::ALL.into_iter().filter(|&s| check(s)).count() == 1;
            let longest = only_one(&|suit| own.of_suit(suit).len() >= length);
            let richest = only_one(&|suit| meld(own, suit) >= points);
            let fits = match claim {
                OnlyMarriage => rules.trump_needs_marriage && marriages == 1,
                LongestAndRichest => longest && richest,
                LongestSuit => longest,
                MostMeld => richest,
                _ => claim == TrumpHolding,
            };
            fits && (suit, length, points) == (trump, own.of_suit(trump).len(), meld(own, trump))
        }
        (claim, Action::Give(passed), figures) => {
            let (trump, kept) = (position.trump().unwrap(), own - passed);
            let best = |cards: Cards| cards.iter().filter(|c| c.suit == trump || c.rank == Rank::Ace).count();
            let is_declarer = position.contract().unwrap().0 == me;
            match (claim, is_declarer, figures) {
                (NoneToSend, false, _) => best(own) == 0,
                (SendOnlyBest, false, _) => best(passed) == rules.pass_cards,
                (SendAllBest, false, _) => best(kept) == 0 && best(passed) > 0,
                (SendSomeBest, false, &[Count(sent)]) => best(passed) == sent,
                (_, true, &[Figure::Points(points), _]) if points != meld(kept, trump) => false,
                (KeepEverything, true, _) => meld(kept, trump) == meld(own, trump) && best(kept) == best(own),
                (KeepMeld, true, _) => meld(kept, trump) == meld(own, trump),
                (KeepTrumps, true, &[_, Count(trumps)]) => kept.of_suit(trump).len() == trumps,
                _ => false,
            }
        }
        (ThrowIn, Action::ThrowIn, &[Figure::Points(needed), Figure::Points(all)]) => {
            let makes = |tricks| {
                rules.side_points(position.side_meld(me.team()), tricks) >= auction.high().unwrap().1
            };
            all == rules.trick_points() && (0..=all).find(|&tricks| makes(tricks)) == Some(needed)
        }
        _ => false,
    }
}

fn some_legal_actions(view: &View, played: Action) -> Vec<Action> {
    let mut actions = vec![played, Action::Pass, Action::ThrowIn];
    actions.extend(view.legal_cards().kinds().map(Action::Play).chain(Suit::ALL.map(Action::Trump)));
    actions.extend(view.position().auction().min_bid(view.rules()).map(|least| Action::Bid(least + 20)));
    actions.retain(|&action| view.check(action).is_ok());
    actions
}

#[test]
fn every_reason_is_true_of_its_position() {
    let highest_bid = game_with("basic", [""; 4], "bid 9990, pass").record();
    let no_help = game_with(
        "standard",
        ["", "", "", "KH KH QH QH JH JH 9H 9H KC KC QC QC"],
        "bid 250, pass, pass, pass, trump S, give KH KH QH QH",
    );
    let doubles = (0..20).map(|seed| played_record(rules("double-deck"), seed));
    let mut seen = BTreeSet::new();
    for record in (0..150).map(random_record).chain(doubles).chain([highest_bid, no_help.record()]) {
        let replay = replay(&record);
        for decision in Seat::ALL.into_iter().flat_map(|seat| replay.decisions(seat)) {
            for action in some_legal_actions(&decision.view, decision.played) {
                let reason = Reason::of(&decision.view, action, GLANCE).unwrap();
                let holds = is_true(&reason, replay.after(decision.number), action);
                assert!(
                    holds,
                    "{reason:?} for {action} in {}",
                    serde_json::to_string(&decision.view).unwrap()
                );
                seen.insert(reason.claim.word());
            }
        }
    }
    let unseen: Vec<_> = Claim::WORDS.iter().filter(|word| !seen.contains(*word)).collect();
    assert!(unseen.is_empty(), "never checked: {unseen:?}");
}

#[test]
fn an_illegal_action_has_no_reason() {
    let view = game_with("basic", [""; 4], "").hand().view(seat(0));
    assert_eq!(Reason::of(&view, Action::Pass, GLANCE), None);
}
