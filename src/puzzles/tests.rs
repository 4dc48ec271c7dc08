use std::collections::BTreeSet;

use super::*;
use crate::{
    bots::{self, Effort},
    rules::{Game, View},
};

fn shipped() -> Vec<Puzzle> {
    serde_json::from_str(include_str!("../../www/assets/full/puzzles.json")).unwrap()
}

fn view_of(puzzle: &Puzzle) -> View {
    Game::replay(&puzzle.hand.record().unwrap()).unwrap().unwrap().hand().view_on_turn().unwrap()
}

#[test]
fn each_shipped_puzzle_asks_seat_0_a_real_question() {
    let puzzles = shipped();
    assert!(puzzles.len() >= 200);
    assert_eq!(puzzles.iter().map(|puzzle| puzzle.hand.id()).collect::<BTreeSet<_>>().len(), puzzles.len());
    for puzzle in &puzzles {
        let view = view_of(puzzle);
        assert_eq!(view.seat(), Seat::FIRST);
        assert!(puzzle.answers.iter().chain(&puzzle.choices).all(|&action| view.check(action).is_ok()));
        assert!(
            puzzle.choices.is_empty()
                || puzzle.choices.len() > 1 && puzzle.choices.contains(&puzzle.answers[0])
        );
    }
    for (&theme, &grade) in
        Theme::ALL.iter().flat_map(|theme| Grade::ALL.iter().map(move |grade| (theme, grade)))
    {
        assert!(
            puzzles.iter().any(|puzzle| (puzzle.theme, puzzle.grade) == (theme, grade)),
            "{theme} {grade}"
        );
    }
}

/// This fails when the bots have changed so much that the puzzles need mining again.
#[test]
fn a_fresh_search_agrees_with_nearly_all_of_a_sample() {
    let agrees = |puzzle: &&Puzzle| {
        let values = bots::evaluate(&view_of(puzzle), Some(puzzle.answers[0]), 99, Effort::percent(50));
        let best =
            values.iter().find(|value| puzzle.choices.is_empty() || puzzle.choices.contains(&value.action));
        puzzle.answers.contains(&best.unwrap().action)
    };
    assert!(shipped().iter().step_by(8).take(25).filter(agrees).count() >= 23);
}

#[test]
fn the_first_puzzles_have_every_theme_and_passing_is_not_the_usual_answer() {
    let puzzles = shipped();
    assert!(puzzles.iter().map(|puzzle| puzzle.theme).take(Theme::ALL.len()).eq(Theme::ALL.iter().copied()));
    let calls = || puzzles.iter().filter(|puzzle| puzzle.theme == Theme::Bidding);
    assert!(2 * calls().filter(|puzzle| puzzle.answers == [Action::Pass]).count() <= calls().count());
}
