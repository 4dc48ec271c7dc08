use super::*;
use crate::coach::{advice, judge, open_plays};

const SOME_EFFORT: Effort = Effort::percent(5);

#[test]
fn a_blunder_is_found_with_the_better_move_and_its_cost() {
    let run = ["AS TS KS QS JS AS TS AH AH AD TD TD", "", "", ""];
    let view = game_with("basic", run, "bid 250, pass, pass, pass").hand().view(seat(0));
    let verdict = judge(&view, Action::Trump(Suit::Clubs), SOME_EFFORT).unwrap();
    assert_eq!(verdict.best, Action::Trump(Suit::Spades));
    assert!(verdict.loss > 250.0 && verdict.made < 0.5, "{verdict:?}");
    let verdict = judge(&view, Action::Trump(Suit::Spades), SOME_EFFORT).unwrap();
    assert!(verdict.loss == 0.0 && verdict.made > 0.95, "{verdict:?}");
}

/// The two suits are alike in every way that the seat can see, so any gap between them is noise.
#[test]
fn noise_is_no_mistake() {
    let symmetric = ["AH AH TH KH 9H AC AC TC KC 9C 9S 9D", "", "", ""];
    for bid in (100..220).step_by(10) {
        let view =
            game_with("basic", symmetric, &format!("bid {bid}, pass, pass, pass")).hand().view(seat(0));
        for trump in [Suit::Hearts, Suit::Clubs].map(Action::Trump) {
            let verdict = judge(&view, trump, SOME_EFFORT).unwrap();
            assert_eq!((verdict.best, verdict.loss), (trump, 0.0), "at {bid}");
        }
    }
}

#[test]
fn a_hint_is_never_a_mistake_and_a_better_move_is_legal() {
    let mut mistakes = 0;
    for seed in 0..6 {
        for decision in replay(&random_record(seed)).decisions(seat(0)) {
            let hint = advice(&decision.view, TINY_EFFORT).unwrap();
            assert!(!judge(&decision.view, hint, TINY_EFFORT).unwrap().is_mistake());
            let verdict = judge(&decision.view, decision.played, TINY_EFFORT).unwrap();
            assert_eq!(decision.view.check(verdict.best), Ok(()));
            assert_eq!(verdict.is_mistake(), verdict.best != decision.played);
            assert!(decision.had_choice() || !verdict.is_mistake());
            mistakes += usize::from(verdict.is_mistake());
        }
    }
    assert!(mistakes > 0);
}

#[test]
fn each_hand_of_a_replay_starts_from_the_totals_before_it() {
    let mut record = played_record(rules("basic"), 1);
    let game = Game::replay(&record).unwrap().unwrap();
    let deal = *Seed::from_number(2).deal(0, &record.rules).hands();
    record.hands.push(HandRecord {
        stock: None,
        kitty: Cards::EMPTY,
        dealer: record.rules.seating().next(record.hands[0].dealer),
        deal,
        actions: Vec::new(),
    });
    assert_eq!(HandReplay::from_start(&record)[1].end().position().totals(), game.totals());
}

#[test]
fn where_all_points_count_the_bid_in_place_of_a_misdeal_is_the_lowest() {
    let double_run = ["", "AS AS TS TS KS KS QS QS JS JS 9S 9S 9C 9C 9H", "", ""];
    let view = game_with("three-handed,opener=left,misdeal=five-nines", double_run, "").hand().view(seat(1));
    assert_eq!(judge(&view, Action::Misdeal, SOME_EFFORT).unwrap().best, Action::Bid(200));
}

#[test]
fn with_all_cards_open_the_last_choice_leaves_the_result() {
    let record = played_record(rules("standard"), 3);
    let (end, plays) =
        (replay(&record).end().position().trick_points(), open_plays(&record, seat(0), Effort::percent(20)));
    assert!(plays.len() > 3 && plays.is_sorted_by_key(|play| play.action), "{plays:?}");
    assert!(plays.iter().all(|play| (play.loss > 0) == (play.best != play.played)));
    // After the last choice of any seat, the result is what that choice left possible.
    let of_seat = |number| open_plays(&record, seat(number), SOME_EFFORT).pop().map(|play| (number, play));
    let (last, play) = (0..4).filter_map(of_seat).max_by_key(|(_, play)| play.action).unwrap();
    assert_eq!(play.possible - play.loss, end[side(usize::from(last % 2))]);
    assert_eq!(open_plays(&played_record(rules("three-handed"), 3), seat(0), SOME_EFFORT), []);
}
