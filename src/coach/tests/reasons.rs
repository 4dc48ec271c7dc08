//! Checks each claim against the cards as they really lie, by trying every way to finish the trick.

use std::collections::BTreeSet;

use super::*;
use crate::coach::{
    Claim::{self, *},
    Facts, Odds, Reason, advice,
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
    let seating = position.seating();
    let legal = hand.view(me).legal_cards();
    let partner = || seating.partner(me).unwrap();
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
    let others = held.iter().copied().sum::<Cards>() - held[me];
    let higher_is_out = others.of_suit(card.suit).iter().any(|other| other.rank > card.rank);
    let is_lowest_winner = legal.iter().all(|other| other.rank >= card.rank || ahead_after(other) != me);
    let cannot_win = legal.iter().all(|other| ahead_after(other) != me);
    let opponent_is_ahead = !seating.are_allies(ahead_after(card), me);
    match claim {
        OnlyCard => legal.iter().all(|other| other == card),
        DrawTrumps => leads && card.suit == trump && takes(me) && !others.of_suit(trump).is_empty(),
        SureLead => leads && takes(me),
        TopOfSuit => !higher_is_out && always(&|end| winner(end).0 == me || winner(end).1.suit == trump),
        ForceTrumps => leads && card.suit == trump && always(&|end| winner(end).1.rank > card.rank),
        ToPartnersAce => {
            let ace = Card::new(Rank::Ace, card.suit);
            leads && held[partner()].has(ace) && position.shown()[partner()].has(ace)
        }
        PartnerIsVoid => leads && lacks(partner(), card.suit) && !lacks(partner(), trump),
        OpponentMustTrump => {
            let trumps = |(seat, card): (Seat, Card)| !seating.are_allies(seat, me) && card.suit == trump;
            leads && card.suit != trump && always(&|end| end.plays().any(trumps))
        }
        EmptySuit => held[me].of_suit(card.suit).len() == 1 && card.suit != trump && !lacks(me, trump),
        CheapLead => leads && worth(card) == 0,
        DrawHigher => {
            leads
                && (higher_is_out
                    || position.buried().of_suit(card.suit).iter().any(|other| other.rank > card.rank))
        }
        FeedDefender => {
            let declarer = position.contract().unwrap().0;
            worth(card) > 0
                && me != declarer
                && always(&|end| winner(end).0 != declarer && !seating.are_allies(winner(end).0, me))
        }
        FeedPartner => takes(partner()) && worth(card) > 0,
        PartnerTakes => takes(partner()) && worth(card) == 0,
        TrustPartner => ahead_after(card) == partner() && place == 2 && worth(card) > 0,
        PartnerMayLose => ahead_after(card) == partner() && place == 2 && worth(card) == 0,
        TakeCheaply => takes(me) && is_lowest_winner,
        TakeTrick => takes(me),
        TrumpIt => lacks(me, trick.cards()[0].suit) && card.suit == trump && ahead_after(card) == me,
        BeatCheaply => ahead_after(card) == me && is_lowest_winner,
        GoAhead => ahead_after(card) == me && place + 1 < seating.players(),
        LoseCheaply => {
            opponent_is_ahead && cannot_win && legal.iter().all(|other| worth(other) >= worth(card))
        }
        HopeForPartner => cannot_win && seating.after(trick.leader(), 3) == partner() && worth(card) > 0,
        CannotWin => opponent_is_ahead && cannot_win,
        HoldBack => opponent_is_ahead && !cannot_win,
        _ => false,
    }
}

/// Whether the expert's valuations bear out a comparison of bidding with passing.
fn agrees_with_valuations(reason: &Reason, view: &View, call: Action) -> bool {
    let values = bots::evaluate(view, Some(call), advice::seed(view, 0), TINY_EFFORT);
    let own = values.iter().find(|value| value.action == call).unwrap();
    let rivals = || {
        values.iter().filter(|value| {
            value.action != Action::Misdeal && (value.action == Action::Pass) != (call == Action::Pass)
        })
    };
    let gain = own.points - rivals().map(|rival| rival.points).fold(f32::MIN, f32::max);
    let is_near =
        |quoted: Option<Points>, exact: f32| quoted.is_none_or(|quoted| (quoted as f32 - exact).abs() <= 5.0);
    match reason.claim {
        CloseCall => {
            let close = view.rules().trick_points() as f32 / 10.0;
            gain.abs() < close || rivals().all(|rival| own.utility > rival.utility - close)
        }
        RiskOfSet => own.set < rivals().next().unwrap().set,
        BidForGame | PassForGame => rivals().all(|rival| own.utility > rival.utility),
        _ => is_near(reason.facts.gain, gain) && is_near(reason.facts.score, own.score),
    }
}

fn is_true(reason: &Reason, hand: &Hand, action: Action) -> bool {
    let position = hand.position();
    let (me, rules, auction) = (position.turn().unwrap(), position.rules(), position.auction());
    let own = hand.held()[me];
    let meld = |cards, suit| Melds::of(cards, suit, rules).points;
    let marriages = Suit::ALL.into_iter().filter(|&suit| own.has_marriage(suit)).count();
    let (partner, passes) = (position.seating().partner(me), action == Action::Pass);
    match (reason.claim, action, reason.facts) {
        (claim, Action::Play(card), _) => is_true_of_card(claim, hand, card),
        (
            claim,
            _,
            Facts { suit: Some(suit), meld: Some(points), bid: Some(bid), chance: Some(chance), .. },
        ) => {
            let named = if let Action::Bid(bid) = action { Some(bid) } else { auction.min_bid(rules) };
            let charted = Odds::of(&hand.view(me), TINY_EFFORT).unwrap().best_trump(bid);
            // The chance quoted must speak for the call, and not against it.
            let fits = match claim {
                MeldCovers => !passes && rules.side_points(points, 0, false) >= bid,
                BidChance => !passes && chance >= 50,
                _ => passes && claim == TooRisky && chance < 65,
            };
            fits && charted == Some((suit, points, chance)) && named == Some(bid) && points == meld(own, suit)
        }
        (MeldSignal, Action::Bid(_), Facts { meld: Some(least), .. }) => {
            Suit::ALL.into_iter().all(|suit| meld(own, suit) >= least)
        }
        (AnswerMeldSignal, Action::Bid(_), Facts { meld: Some(shown), .. }) => {
            let calls = auction.calls();
            let first = calls.iter().position(|call| Some(call.seat) == partner).unwrap();
            let before = calls[..first].iter().filter_map(|call| call.bid).max().unwrap_or(rules.min_bid);
            Some(auction.high().unwrap().0) == partner && calls[first].bid == Some(before + shown / 10)
        }
        (MustOpen, Action::Bid(_), _) => me == position.dealer() && hand.clone().act(Action::Pass).is_err(),
        (BidGains, Action::Bid(_), Facts { gain: Some(10..), .. })
        | (PassGains, Action::Pass, Facts { gain: Some(10..), .. })
        | (BidForGame, Action::Bid(_), _)
        | (PassForGame, Action::Pass, _)
        | (RiskOfSet, Action::Pass, Facts { chance: Some(15..), .. })
        | (CloseCall, Action::Bid(_) | Action::Pass, _) => {
            agrees_with_valuations(reason, &hand.view(me), action)
        }
        (DefendingPays, Action::Pass, Facts { gain: Some(10..), score: Some(10..), .. }) => {
            auction.high().is_some_and(|(bidder, _)| Some(bidder) != partner)
                && agrees_with_valuations(reason, &hand.view(me), action)
        }
        (BidWithoutMarriage, Action::Bid(_), _) | (NoMarriage, Action::Pass, _) => {
            rules.trump_needs_marriage && marriages == 0 && rules.kitty == 0
        }
        (BidOnKitty, Action::Bid(_), _) | (MarriageUnlikely, Action::Pass, _) => {
            rules.trump_needs_marriage && marriages == 0 && rules.kitty > 0
        }
        (Misdeal, Action::Misdeal, Facts { count: Some(nines), .. }) => {
            own.iter().filter(|card| card.rank == Rank::Nine).count() == nines
        }
        (SureMoon, Action::Moon, facts) => {
            let mut played = hand.clone();
            played.act(action).unwrap();
            play_out(&mut played, &mut bots::rule_of_thumb);
            Some(played.position().score().unwrap().score[position.seating().side_of(me)]) == facts.score
        }
        (MoonChance, Action::Moon, Facts { chance: Some(..100), score, .. }) => score == rules.moon.0,
        (claim, Action::Bury(buried), facts) => {
            let (trump, kept) = (position.trump().unwrap(), own - buried);
            let keeps_meld = meld(kept, trump) >= meld(own, trump);
            facts.meld == Some(meld(kept, trump))
                && match (claim, facts.suit) {
                    (BuryPoints, _) => {
                        keeps_meld
                            && facts.total == Some(buried.iter().map(|card| rules.worth(card.rank)).sum())
                    }
                    (BurySuit, Some(suit)) => {
                        keeps_meld && kept.of_suit(suit).is_empty() && !kept.of_suit(trump).is_empty()
                    }
                    (KeepMeld, _) => keeps_meld,
                    _ => claim == KeepTrumps && facts.count == Some(kept.of_suit(trump).len()),
                }
        }
        (NoBidLeft, Action::Pass, _) => hand.clone().act(Action::Bid(MAX_BID)).is_err(),
        (PartnerHoldsBid, Action::Pass, Facts { bid: Some(bid), .. }) => {
            auction.high() == Some((partner.unwrap(), bid))
        }
        (
            claim,
            Action::Trump(trump),
            Facts { suit: Some(suit), count: Some(length), meld: Some(points), .. },
        ) => {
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
        (claim, Action::Give(passed), facts) => {
            let (trump, kept) = (position.trump().unwrap(), own - passed);
            let best = |cards: Cards| cards.iter().filter(|c| c.suit == trump || c.rank == Rank::Ace).count();
            let is_declarer = position.contract().unwrap().0 == me;
            match (claim, is_declarer, facts) {
                (NoneToSend, false, _) => best(own) == 0,
                (SendOnlyBest, false, _) => best(passed) == rules.pass_cards,
                (SendAllBest, false, _) => best(kept) == 0 && best(passed) > 0,
                (SendSomeBest, false, Facts { count: Some(sent @ 1..), .. }) => best(passed) == sent,
                (_, _, Facts { meld: Some(points), .. }) if points != meld(kept, trump) => false,
                (KeepEverything, true, _) => meld(kept, trump) == meld(own, trump) && best(kept) == best(own),
                (KeepMeld, _, _) => meld(kept, trump) == meld(own, trump),
                (KeepTrumps, true, Facts { count: Some(trumps), .. }) => kept.of_suit(trump).len() == trumps,
                _ => false,
            }
        }
        (ThrowIn, Action::ThrowIn, Facts { needed: Some(needed), total: Some(all), .. }) => {
            let makes = |tricks| {
                rules.side_points(position.side_meld(position.seating().side_of(me)), tricks, true)
                    >= auction.high().unwrap().1
            };
            all == rules.trick_points() && (0..=all).find(|&tricks| makes(tricks)) == Some(needed)
        }
        _ => false,
    }
}

fn some_legal_actions(view: &View, played: Action) -> Vec<Action> {
    let mut actions = vec![played, Action::Pass, Action::ThrowIn, Action::Moon, Action::Misdeal];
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
    let nines = game_with("misdeal=five-nines", ["9S 9S 9H 9H 9D", "", "", ""], "misdeal");
    let winners = ["AS AS TS TS KS KS QS JS AH AH AD AD", "", "", ""];
    let moon = game_with("moon=500", winners, "bid 200, pass, pass, pass, trump S, moon");
    let doubles = (0..20).map(|seed| played_record(rules("double-deck"), seed));
    let mut seen = BTreeSet::new();
    for record in (0..220).map(random_record).chain(doubles).chain([
        highest_bid,
        no_help.record(),
        nines.record(),
        moon.record(),
    ]) {
        let replay = replay(&record);
        for decision in record.rules.seating().seats().flat_map(|seat| replay.decisions(seat)) {
            for action in some_legal_actions(&decision.view, decision.played) {
                let Some(reason) = Reason::of(&decision.view, action, TINY_EFFORT) else {
                    assert!(matches!(action, Action::Bid(_) | Action::Pass | Action::Give(_)), "{action}");
                    continue;
                };
                let holds = is_true(&reason, replay.after(decision.number), action);
                assert!(
                    holds,
                    "{reason:?} for {action} in {}",
                    serde_json::to_string(&decision.view).unwrap()
                );
                seen.insert(reason.claim.name());
            }
        }
    }
    // The claims from this one on are of the two-handed game, and have their own test.
    let unseen: Vec<_> =
        Claim::NAMES[..WinToMeld as usize].iter().filter(|name| !seen.contains(*name)).collect();
    assert!(unseen.is_empty(), "never checked: {unseen:?}");
}

/// The expert's own calls, at all kinds of scores. `is_true` refuses a reason that argues against its call.
#[test]
fn a_hint_for_a_call_has_a_reason_that_supports_it() {
    let (mut calls, mut unexplained) = (0, 0);
    for seed in 0..150 {
        let rng = &mut rng_for(seed);
        let rules = Preset::ALL[..4]
            .get(seed as usize % 5)
            .map_or(random_record(seed).rules, |&preset| Rules::of(preset));
        let totals = rules.seating().by_side(|_| below(rng, rules.target as usize) as Points);
        let mut hand = Hand::new(
            rules,
            seat(0),
            Standing { totals, ..Standing::start(&rules) },
            Seed::from_number(seed).deal(0, &rules),
        );
        while let Some(view) = hand.view_on_turn().filter(|view| view.position().phase() == Phase::Bid) {
            let call = advice(&view, TINY_EFFORT).unwrap();
            match Reason::of(&view, call, TINY_EFFORT) {
                Some(reason) => assert!(is_true(&reason, &hand, call), "{reason:?} for {call}, seed {seed}"),
                None => unexplained += 1,
            }
            calls += 1;
            hand.act(call).unwrap();
        }
    }
    // At this effort the advice and the valuations are noisy, and sometimes disagree.
    assert!(calls > 700 && unexplained < calls / 10, "{unexplained} of {calls} have no reason");
}

#[test]
fn a_pass_with_a_sure_bid_in_hand_is_explained_by_what_defending_scores() {
    let held = ["", "", "", "AS TS KS QS 9S AH KH QH TD JD AC 9C"];
    let view = game_with("basic", held, "bid 50, pass, pass").hand().view(seat(3));
    assert!(Odds::of(&view, Effort::FULL).unwrap().best_trump(60).unwrap().2 >= 99);
    assert_eq!(advice(&view, Effort::FULL), Some(Action::Pass));
    let Reason { claim, facts } = Reason::of(&view, Action::Pass, Effort::FULL).unwrap();
    assert!(claim == DefendingPays && (200..400).contains(&facts.score.unwrap()), "{claim} {facts:?}");
}

#[test]
fn an_illegal_action_has_no_reason() {
    let view = game_with("basic", [""; 4], "").hand().view(seat(0));
    assert_eq!(Reason::of(&view, Action::Pass, TINY_EFFORT), None);
}
