use super::*;
use crate::{
    bots::{
        passing,
        sim::{self, Layout, Rng},
        tests::random_positions,
    },
    rules::{
        Action, Rules,
        options::{Counters, Deck, MustBeat},
    },
};

/// The trick points of the seat's side after perfect play, by plain minimax on the rules engine.
fn minimax(hand: &Hand, side: crate::rules::Side) -> Points {
    let Some(view) = hand.view_on_turn() else { return hand.position().trick_points()[side] };
    let values = view.legal_cards().kinds().map(|card| minimax(&after(hand, card), side));
    if view.seating().side_of(view.seat()) == side { values.max() } else { values.min() }.unwrap()
}

fn after(hand: &Hand, card: Card) -> Hand {
    let mut next = hand.clone();
    next.act(Action::Play(card)).unwrap();
    next
}

/// Hands of two sides with no kitty and no moon, each at its last decisions.
fn endings(hands: u64, plays: usize) -> impl Iterator<Item = Vec<Hand>> {
    let is_plain = move |hand: &Hand| {
        let (position, held) = (hand.position(), hand.held().iter().map(|cards| cards.len()).sum::<usize>());
        position.rules().players == 4
            && position.rules().kitty == 0
            && !position.moon_is_called()
            && held <= plays
    };
    let ending = move |seed| random_positions(seed).into_iter().filter(is_plain).collect::<Vec<_>>();
    (0..hands).map(ending).filter(|ending| !ending.is_empty())
}

#[test]
fn agrees_with_plain_minimax_under_any_rules() {
    let (mut compared, mut mistakes) = (0, 0);
    for ending in endings(120, 15) {
        // One solver for the whole hand, as in a review, so that its table is tested too.
        let mut solver = OpenSolver::new(&ending[0], 1 << 20).unwrap();
        for hand in ending.iter().rev() {
            let view = hand.view_on_turn().unwrap();
            let (side, played) =
                (view.seating().side_of(view.seat()), view.legal_cards().kinds().next().unwrap());
            let value = solver.compare(hand, played).unwrap();
            assert_eq!(value.after_best, minimax(hand, side));
            assert_eq!(value.after_best, minimax(&after(hand, value.best), side));
            assert_eq!(value.after_played, minimax(&after(hand, played), side));
            compared += 1;
            mistakes += usize::from(value.best != played);
        }
    }
    assert!(compared > 300 && mistakes > 20, "{compared}, {mistakes}");
}

#[test]
fn agrees_with_the_bots_solver_on_longer_endings() {
    let mut compared = 0;
    for ending in endings(120, 24) {
        let (state, play_rules) = sim::tests::full_state(&ending[0]);
        let expected = sim::solve(&state.playout, 0, &play_rules).0.points[0];
        assert_eq!(OpenSolver::with_rules(play_rules, 1 << 22).solve(&state), Some(expected));
        compared += 1;
    }
    assert!(compared > 20, "{compared}");
}

/// A result that is applied too widely shows only where many positions meet in the table.
#[test]
fn agrees_with_the_bots_solver_under_every_duty_and_count() {
    let rng = &mut Rng::new(1);
    for deal in 0..1200 {
        let rules = Rules {
            deck: if deal % 5 == 0 { Deck::Double } else { Deck::Single },
            must_beat: MustBeat::ALL[rng.below(MustBeat::ALL.len())],
            must_trump: rng.below(3) == 0,
            counters: Counters::ALL[rng.below(5).saturating_sub(2)],
            ..Rules::default()
        };
        let play_rules = PlayRules::new(&rules, rng.below(4));
        let mut state = Layout::shuffled(&rules, rng).at_first_lead(0, &play_rules, &passing::choose);
        while state.playout.plays_left(&play_rules) > 22 - deal % 4 {
            let legal: Vec<_> = kinds_in(state.playout.legal(&play_rules)).collect();
            state.play(legal[rng.below(legal.len())], &play_rules);
        }
        let expected = sim::solve(&state.playout, 0, &play_rules).0.points[0];
        assert_eq!(OpenSolver::with_rules(play_rules, 1 << 22).solve(&state), Some(expected), "deal {deal}");
    }
}

#[test]
fn gives_up_when_its_budget_is_spent() {
    let hand = &endings(20, 40).next().unwrap()[0];
    let played = hand.view_on_turn().unwrap().legal_cards().kinds().next().unwrap();
    assert_eq!(OpenSolver::new(hand, 20).unwrap().compare(hand, played), None);
}
