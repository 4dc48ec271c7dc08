//! Random learners take every lesson, and each line is checked against the cards as they really lie.

use std::collections::BTreeSet;

use super::{Topic::*, *};
use crate::{
    bots::{self, Signals},
    rules::{options::MadeBid, testing::*, *},
};

const ME: Seat = Seat::FIRST;

fn after(hand: &Hand, action: Action) -> Hand {
    let mut next = hand.clone();
    next.act(action).unwrap();
    next
}

/// A line before the learner's decision, or on `action`, which they then took.
fn is_true_of_decision(line: Line, hand: &Hand, action: Action) -> bool {
    let (view, position) = (hand.view(ME), hand.position());
    let (own, rules, seating, legal) = (view.hand(), view.rules(), view.seating(), view.legal_cards());
    let (high, least, worth) =
        (position.auction().high(), position.auction().min_bid(rules), bots::sensible_bid(&view));
    let (partner, signals, trump) = (seating.partner(ME), Signals::read(position), position.trump());
    let meld = |cards, suit: Option<Suit>| Melds::of(cards, suit.unwrap(), rules).points;
    let (plain_meld, has_marriage) =
        (Melds::without_trump(own, rules).points, Suit::ALL.iter().any(|&suit| own.has_marriage(suit)));
    let strong =
        |cards: Cards| cards.iter().filter(|card| card.rank == Rank::Ace || Some(card.suit) == trump).count();
    let given = if let Action::Give(cards) | Action::Bury(cards) = action { cards } else { Cards::EMPTY };
    let others = hand.held().iter().copied().sum::<Cards>() - own;
    let beats = |card: Card| card.beats(line.card.unwrap(), trump.unwrap());
    let trick = position.trick();
    let winning = trick.and_then(Trick::winning);
    let is_to_beat = winning.map(|play| play.1) == line.card;
    let follows = || {
        is_to_beat
            && line.suit == Some(trick.unwrap().cards()[0].suit)
            && !own.of_suit(line.suit.unwrap()).is_empty()
    };
    let is_void = || is_to_beat && own.of_suit(trick.unwrap().cards()[0].suit).is_empty();
    let partner_leads = partner.is_some() && high.map(|high| high.0) == partner;
    let best_offer = view.meld_offers().iter().map(|offer| offer.meld.points).max();
    match line.topic {
        Worth => meld(own, line.suit) == line.meld && line.points == worth,
        MustOpen => view.check(Action::Pass).is_err(),
        RoomToBid => least == Some(line.bid) && line.bid <= worth,
        TooHigh => least == Some(line.bid) && line.bid > worth,
        PartnerHoldsBid => high == partner.zip(Some(line.bid)) && line.seat == partner,
        SoundBid => action == Action::Bid(line.bid) && line.bid <= worth,
        LowBid => action == Action::Bid(line.bid) && line.bid < line.points && rules.made_bid == MadeBid::Bid,
        RiskyBid => action == Action::Bid(line.bid) && line.bid > line.points,
        PassForPartner => action == Action::Pass && partner_leads,
        SoundPass => {
            action == Action::Pass && (least > Some(worth) || rules.trump_needs_marriage && !has_marriage)
        }
        NeedlessPass => action == Action::Pass && line.points == worth && least <= Some(worth),
        HasMeldBid => {
            line.meld == plain_meld && signals.meaning(ME, line.bid).is_some_and(|shown| shown <= plain_meld)
        }
        PartnerShowsMeld => {
            Melds::without_trump(hand.held()[line.seat.unwrap()], rules).points >= line.meld
                && line.seat == partner
        }
        NoMarriage => rules.trump_needs_marriage && !has_marriage,
        BidWithoutMarriage => rules.trump_needs_marriage && !has_marriage && action != Action::Pass,
        TrueMeldBid => {
            Signals::read(after(hand, action).position()).meld_of(ME) == Some(line.points)
                && line.points <= plain_meld
        }
        FalseMeldBid => line.meld == plain_meld && line.points > plain_meld,
        LeftPartner => action == Action::Pass && partner_leads && signals.partners_meld(ME).is_some(),
        ChooseTrump => {
            meld(own, line.suit) == line.meld && own.of_suit(line.suit.unwrap()).len() == line.count
        }
        PoorTrump => {
            let Action::Trump(named) = action else { return false };
            (meld(own, line.suit), meld(own, Some(named))) == (line.meld, line.points)
                && line.meld > line.points
        }
        SendPinochle => {
            let pinochle = cards("QS JD");
            line.card.is_some_and(|card| own.has(card) && pinochle.has(card) && Some(card.suit) != trump)
                && pinochle.iter().any(|card| Some(card.suit) == trump)
        }
        SendBest => line.count == strong(own) && line.seat == position.contract().map(|contract| contract.0),
        SentBest => strong(given) == given.len() || strong(own - given) == 0,
        SentTooFew => {
            line.count > 0 && strong(own - given) >= line.count && given.len() - strong(given) >= line.count
        }
        GiveBack | Bury => line.meld == meld(own, trump),
        KeptMeld => line.meld == meld(own - given, trump) && line.meld == meld(own, trump),
        LostMeld => {
            line.meld == meld(own - given, trump)
                && line.points == meld(own, trump)
                && line.meld < line.points
        }
        BuriedPoints => line.points == given.iter().map(|card| rules.worth(card.rank)).sum::<Points>(),
        LeadSure => own.has(line.card.unwrap()) && winning.is_none() && !others.iter().any(beats),
        LeadTop => {
            own.has(line.card.unwrap()) && others.iter().all(|card| !beats(card) || Some(card.suit) == trump)
        }
        LeadLow => {
            winning.is_none()
                && own
                    .iter()
                    .all(|card| view.unseen().of_suit(card.suit).iter().any(|other| other.rank > card.rank))
        }
        CanBeat => follows() && legal.iter().any(beats),
        MustBeat => follows() && legal.iter().all(beats),
        CannotBeat => follows() && !legal.iter().any(beats),
        OnlyCard => legal.kinds().eq(line.card) && line.card.unwrap().suit == trick.unwrap().cards()[0].suit,
        MayTrump => is_void() && legal == own && legal.iter().any(beats),
        MustTrump => is_void() && legal.iter().all(|card| Some(card.suit) == trump),
        Discard => is_void() && legal == own && !legal.iter().any(beats),
        PartnerHasWon => winning == partner.zip(line.card) && trick.unwrap().cards().len() == 3,
        PartnerIsSure => winning == partner.zip(line.card) && !others.iter().any(beats),
        PartnerIsTop => {
            winning == partner.zip(line.card)
                && line.card.map(|card| card.suit) != trump
                && others.iter().all(|card| !beats(card) || Some(card.suit) == trump)
        }
        PartnerIsAhead => {
            winning == partner.zip(line.card) && after(hand, action).position().turn() == line.seat
        }
        WinToMeld | MeldNow => best_offer == Some(line.meld),
        NothingReady => best_offer.is_none() && trick.unwrap().is_free(),
        FreeToBeat => is_to_beat && legal == own && legal.iter().any(beats),
        FreeToTrump => {
            is_to_beat
                && legal == own
                && legal.iter().any(beats)
                && legal.filter(beats).iter().all(|card| Some(card.suit) == trump)
        }
        FreeToLose => is_to_beat && legal == own && !legal.iter().any(beats),
        SwapDix => {
            after(hand, Action::Exchange).held()[ME].count(line.card.unwrap()) > own.count(line.card.unwrap())
        }
        _ => false,
    }
}

/// A line after the action that ended a trick. `before` is the hand before the learner's card.
fn is_true_of_trick(line: Line, before: &Hand, hand: &Hand) -> bool {
    let (position, rules, seating) = (hand.position(), hand.position().rules(), hand.position().seating());
    let (trick, trump) = (position.tricks().last().unwrap(), position.trump().unwrap());
    let ((winner, best), own) =
        (trick.winning().unwrap(), trick.plays().find(|play| play.0 == ME).unwrap().1);
    let (names_winner, led) = (line.seat.zip(line.card) == Some((winner, best)), trick.cards()[0].suit);
    let (is_counter, could_play) = (|card: Card| rules.worth(card.rank) > 0, before.view(ME).legal_cards());
    let declarers = || seating.side_of(line.seat.unwrap());
    let has = || position.side_meld(declarers()) + position.trick_points()[declarers()];
    let left = rules.trick_points() - position.trick_points().iter().sum::<Points>();
    match line.topic {
        WonByTrump => names_winner && best.suit == trump && led != trump,
        WonByFirst => names_winner && trick.cards().iter().filter(|&&card| card == best).count() > 1,
        WonByTen => {
            names_winner && best.rank == Rank::Ten && trick.cards().contains(&Card::new(Rank::King, led))
        }
        WonByHighest => names_winner && best.suit == led,
        TrickPoints => line.points == trick.points(rules) && line.points > 0,
        TrickCounters => {
            let worths: Vec<_> = trick
                .cards()
                .iter()
                .filter(|card| card.rank >= Rank::King)
                .map(|card| rules.worth(card.rank))
                .collect();
            line.points == trick.points(rules)
                && line.points == worths.iter().sum::<Points>()
                && worths.iter().all(|&worth| worth == line.meld)
        }
        EmptyTrick => trick.points(rules) == 0,
        Fed => Some(winner) == seating.partner(ME) && Some(own) == line.card && is_counter(own),
        Withheld => {
            Some(winner) == seating.partner(ME)
                && !is_counter(own)
                && line.card.is_some_and(|card| could_play.has(card) && is_counter(card))
        }
        GaveAway => {
            !seating.are_allies(winner, ME)
                && Some(own) == line.card
                && could_play.iter().any(|card| !is_counter(card))
        }
        Needs => position.contract() == line.seat.zip(Some(line.bid)) && has() + line.points == line.bid,
        BidIsMade => has() >= line.bid,
        BidIsLost => has() + left < line.bid,
        StockLeft | StockIsGone => line.count == position.two_handed().unwrap().stock_left(),
        _ => false,
    }
}

#[test]
fn every_line_is_true_whatever_the_learner_does() {
    let mut seen = BTreeSet::new();
    // A long two-handed scene reaches what a learner meets only rarely.
    let long = Scene { goal: Goal::Tricks(24), ..Lesson::TwoHanded.scenes()[0] };
    for (scene, learner) in Lesson::ALL
        .iter()
        .flat_map(|lesson| lesson.scenes())
        .chain([&long])
        .flat_map(|scene| (0..150).map(move |n| (scene, n)))
    {
        let (mut hand, rng) =
            (scene.game().unwrap().hand().clone(), &mut Seed::from_number(learner).stream(0));
        let mut before_own = hand.clone();
        while let Some(view) = hand.view_on_turn().filter(|view| !scene.is_played(view.position())) {
            let action = match bots::rule_of_thumb(&view).unwrap() {
                usual if view.seat() != ME || below(rng, 4) == 0 => usual,
                _ if view.position().phase() == Phase::Bid => {
                    let least = view.position().auction().min_bid(view.rules()).unwrap();
                    let bid = Action::Bid(
                        view.rules().bid_at_most(least + 10 * (below(rng, 7) * below(rng, 7)) as Points),
                    );
                    if below(rng, 3) == 0 && view.check(Action::Pass).is_ok() { Action::Pass } else { bid }
                }
                _ => random_action(&view, rng),
            };
            let next = after(&hand, action);
            if view.seat() == ME {
                before_own = hand.clone();
            }
            for line in
                [advice(&view), comment(&view, action)].concat().into_iter().filter(|_| view.seat() == ME)
            {
                assert!(is_true_of_decision(line, &hand, action), "{line:?} for {action} in {scene:?}");
                seen.insert(line.topic.name());
            }
            if next.position().tricks().len() > hand.position().tricks().len() {
                for line in last_trick(&next.view(ME)).into_iter().chain(standing(&next.view(ME))) {
                    assert!(is_true_of_trick(line, &before_own, &next), "{line:?} in {scene:?}");
                    seen.insert(line.topic.name());
                }
            }
            hand = next;
        }
    }
    let unseen: Vec<_> = Topic::NAMES.iter().filter(|name| !seen.contains(*name)).collect();
    assert!(unseen.is_empty(), "never said: {unseen:?}");
}

#[test]
fn the_melds_lesson_has_every_class_of_meld_and_no_meld_twice() {
    let melds = |scene: &Scene| scene.melds(scene.game().unwrap().hand().held()[ME]);
    let all: Vec<Meld> = Lesson::Melds.scenes().iter().flat_map(melds).collect();
    assert!(all.iter().all(|meld| meld.count == 1));
    let kinds: BTreeSet<_> = all.iter().map(|meld| meld.kind.name()).collect();
    assert_eq!(
        Vec::from_iter(kinds),
        ["aces", "dix", "kings", "marriage", "pinochle", "royal-marriage", "run"]
    );
}

#[test]
fn a_scene_of_one_action_starts_on_the_learners_turn() {
    for scene in Lesson::ALL.iter().flat_map(|lesson| lesson.scenes()).filter(|scene| scene.goal == Goal::Act)
    {
        assert!(!advice(&scene.game().unwrap().hand().view(ME)).is_empty(), "{scene:?}");
    }
}
