//! What holds at every step of random games under random rules.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::bots::{self, Level};

/// Calls `check` before each action and after each hand, for three hands at most. One game in four is `basic`.
fn walk(number: u64, mut check: impl FnMut(&Game)) {
    let seed = Seed::from_number(number);
    let rules = if number.is_multiple_of(4) { Rules::default() } else { random_rules(&mut seed.stream(99)) };
    let mut game = Game::new(rules, seed.first_dealer(), seed.deal(0, &rules));
    for step in 0.. {
        check(&game);
        match game.hand().view_on_turn() {
            Some(view) => {
                game.act(bots::decide(Level::Random, &view, seed.for_bot(0, step)).unwrap()).unwrap()
            }
            None if game.hand_index() == 2 || game.winner().is_some() => break,
            None => game.deal(seed.deal(game.hand_index() + 1, &rules)).unwrap(),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn cards_and_trick_points_are_conserved(number: u64) {
        walk(number, |game| {
            let (position, held) = (game.hand().position(), game.hand().held());
            let all = Seat::ALL.into_iter().fold(Cards::EMPTY, |all, seat| all + held[seat] + position.played(seat));
            assert_eq!(all, game.rules().whole_deck());
            assert_eq!(held.0.map(|cards| cards.len()), Seat::ALL.map(|seat| position.cards_left(seat)));
            if position.ending() == Some(Ending::Played) {
                let in_cards = if game.rules().hand_size() == 12 { 240 } else { 480 };
                assert_eq!(position.trick_points().0.iter().sum::<Points>(), in_cards + game.rules().last_trick);
            }
        });
    }

    #[test]
    fn is_legal_agrees_with_the_legal_list(number: u64) {
        walk(number, |game| {
            let Some(next) = game.hand().view_on_turn().and_then(|view| view.next()) else { return };
            let is_legal = |action| game.hand().clone().act(action).is_ok();
            for card in Card::all() {
                assert_eq!(is_legal(Action::Play(card)), matches!(&next, Next::Play { cards, .. } if cards.contains(&card)));
            }
            for suit in Suit::ALL {
                assert_eq!(is_legal(Action::Trump(suit)), matches!(&next, Next::Trump { suits, .. } if suits.contains(&suit)));
            }
            assert_eq!(is_legal(Action::Pass), matches!(next, Next::Bid { may_pass: true, .. }));
            assert_eq!(is_legal(Action::ThrowIn), matches!(next, Next::Play { may_throw_in: true, .. }));
            if let Next::Bid { min_bid, .. } = next {
                assert_eq!((0..=MAX_BID).step_by(5).find(|&bid| is_legal(Action::Bid(bid))), min_bid);
            }
        });
    }

    #[test]
    fn records_and_views_round_trip(number: u64) {
        walk(number, |game| {
            if game.hand().position().actions().len() % 7 == 0 || game.hand().position().ending().is_some() {
                let record = Record::read(&serde_json::to_vec(&game.record()).unwrap()).unwrap();
                assert_eq!(Game::replay(&record).unwrap().as_ref(), Some(game));
            }
            if let Some(view) = game.hand().view_on_turn() {
                assert_eq!(serde_json::from_str::<View>(&serde_json::to_string(&view).unwrap()).unwrap(), view);
            }
        });
    }

    #[test]
    fn a_view_is_the_same_whatever_the_hidden_hands_are(number: u64) {
        let (mut compared, rng) = (0, &mut Seed::from_number(number).stream(98));
        walk(number, |game| {
            // Swap two cards between the viewer's neighbours. If all that is public can still happen, nothing shows.
            let Some(view) = game.hand().view_on_turn() else { return };
            let (left, right, position) = (view.seat().next(), view.seat().after(3), view.position());
            let mut pick = |seat| game.hand().held()[seat].iter().nth(below(rng, 12));
            let (Some(ours), Some(theirs)) = (pick(left), pick(right)) else { return };
            let mut record = game.record();
            let deal = &mut record.hands.last_mut().unwrap().deal;
            for (seat, out, replacement) in [(left, ours, theirs), (right, theirs, ours)] {
                deal[seat].remove(out);
                deal[seat].insert(replacement);
            }
            let Ok(Some(other)) = Game::replay(&record) else { return };
            if other.hand().position().shown() == position.shown() && other.hand().position().phase() == position.phase() {
                compared += 1;
                assert_eq!(serde_json::to_string(&other.hand().view(view.seat())).unwrap(), serde_json::to_string(&view).unwrap());
            }
        });
        prop_assert!(compared > 0);
    }

    #[test]
    fn a_claim_takes_every_trick_against_any_cards(number: u64) {
        fn wins_all(hand: &Hand, claimer: Seat) -> bool {
            let Some(view) = hand.view_on_turn() else { return true };
            let leads = hand.position().trick().is_some_and(|trick| trick.cards().is_empty());
            let cards = if leads { view.winning_lead().into_iter().collect() } else { view.legal_cards() };
            let plays_on = |card| {
                let mut after = hand.clone();
                after.act(Action::Play(card)).unwrap();
                after.position().trick().is_some_and(|trick| trick.leader() == claimer) && wins_all(&after, claimer)
            };
            !cards.is_empty() && cards.kinds().all(plays_on)
        }
        walk(number, |game| {
            let claim = game.hand().view_on_turn().filter(|view| view.hand().len() <= 4 && view.winning_lead().is_some());
            assert!(claim.is_none_or(|view| wins_all(game.hand(), view.seat())));
        });
    }
}
