//! What holds at every step of random games under random rules.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn cards_and_trick_points_are_conserved(number: u64) {
        walk_random_game(number, |game| {
            let (position, held) = (game.hand().position(), game.hand().held());
            let all = position.seating().seats().map(|seat| held[seat] + position.played(seat)).sum::<Cards>();
            let face_down = if position.contract().is_none() { game.hand().record().kitty } else { position.buried() };
            assert_eq!(all + face_down, game.rules().whole_deck());
            assert!(position.seating().seats().all(|seat| held[seat].len() == position.cards_left(seat)));
            if let Some(hand) = position.score().filter(|hand| hand.ending.is_played_out()) {
                let in_cards = if game.rules().deck_size() == 48 { 240 } else { 480 };
                let is_shut_out = position.tricks_taken(position.seating().side_of(hand.declarer)) == 0;
                let unclaimed: Points = face_down.iter().filter(|_| is_shut_out).map(|card| game.rules().worth(card.rank)).sum();
                assert_eq!(hand.tricks.iter().sum::<Points>() + unclaimed, in_cards + game.rules().last_trick);
            }
        });
    }

    #[test]
    fn is_legal_agrees_with_the_legal_list(number: u64) {
        walk_random_game(number, |game| {
            let Some(next) = game.hand().view_on_turn().and_then(|view| view.legal_actions()) else { return };
            let is_legal = |action| game.hand().clone().act(action).is_ok();
            for card in Card::all() {
                assert_eq!(is_legal(Action::Play(card)), matches!(&next, LegalActions::Play { cards, .. } if cards.contains(&card)));
            }
            for suit in Suit::ALL {
                assert_eq!(is_legal(Action::Trump(suit)), matches!(&next, LegalActions::Trump { suits, .. } if suits.contains(&suit)));
            }
            assert_eq!(is_legal(Action::Pass), matches!(next, LegalActions::Bid { may_pass: true, .. }));
            assert_eq!(is_legal(Action::ThrowIn), matches!(next, LegalActions::Play { may_throw_in: true, .. }));
            assert_eq!(is_legal(Action::Misdeal), matches!(next, LegalActions::Bid { may_misdeal: Some(true), .. }));
            assert_eq!(is_legal(Action::Moon), matches!(next, LegalActions::Play { may_moon: Some(true), .. }));
            let own = game.hand().view_on_turn().unwrap().hand();
            for count in 0..=own.len().min(7) {
                let (cards, rules) = (own.iter().take(count).collect(), game.rules());
                assert_eq!(is_legal(Action::Bury(cards)), matches!(next, LegalActions::Bury { .. }) && count == rules.kitty);
                assert_eq!(is_legal(Action::Give(cards)), matches!(next, LegalActions::Give { .. }) && count == rules.pass_cards);
            }
            if let LegalActions::Bid { min_bid, .. } = next {
                assert_eq!((0..=MAX_BID).step_by(5).find(|&bid| is_legal(Action::Bid(bid))), min_bid);
            }
        });
    }

    #[test]
    fn a_view_is_the_same_whatever_the_hidden_hands_are(number: u64) {
        let (mut compared, rng) = (0, &mut Seed::from_number(number).stream(98));
        walk_random_game(number, |game| {
            // Swap two cards between the viewer's neighbours. If all that is public can still happen, nothing shows.
            let Some(view) = game.hand().view_on_turn() else { return };
            let (left, right, position) = (view.seating().next(view.seat()), view.seating().after(view.seat(), view.seating().players() - 1), view.position());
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
    fn no_view_shows_the_kitty_early_or_the_buried_cards(number: u64) {
        walk_random_game(number, |game| {
            let (position, record) = (game.hand().position(), game.hand().record());
            let buried = record.actions.iter().find(|action| matches!(action, Action::Bury(_)));
            for seat in position.seating().seats() {
                let json = serde_json::json!(game.hand().view(seat));
                let is_shown = position.contract().is_some() && !record.kitty.is_empty();
                assert_eq!(json["kitty"].as_str(), is_shown.then(|| record.kitty.to_string()).as_deref());
                let mut actions = json["actions"].as_array().unwrap().iter().flat_map(|action| action.as_str());
                let declares = position.contract().is_some_and(|(declarer, _)| declarer == seat);
                let expected = buried.map(|action| if declares { action.to_string() } else { "bury".into() });
                assert_eq!(actions.find(|action| action.starts_with("bury")), expected.as_deref());
            }
        });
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
        walk_random_game(number, |game| {
            let claim = game.hand().view_on_turn().filter(|view| view.hand().len() <= 4 && view.winning_lead().is_some());
            assert!(claim.is_none_or(|view| wins_all(game.hand(), view.seat())));
        });
    }
}
