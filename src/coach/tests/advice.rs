use super::*;
use crate::coach::{Odds, Reason, advice, expert_result, judge};

/// The hand after so many actions with two cards swapped between other seats, if `seat` cannot tell.
fn with_hidden_swap(record: &Record, actions: usize, seat: Seat, rng: &mut impl Rng) -> Option<Hand> {
    let mut other = record.clone();
    let (left, right, deal) = (seat.next(), seat.after(2 + below(rng, 2)), &mut other.hands[0].deal);
    let [first, second] = [left, right].map(|seat| deal[seat].iter().nth(below(rng, deal[seat].len())));
    let (first, second) = (Cards::from_iter(first), Cards::from_iter(second));
    (deal[left], deal[right]) = (deal[left] - first + second, deal[right] - second + first);
    other.hands[0].actions.truncate(actions);
    let hand = Game::replay(&other).ok()??.hand().clone();
    let looks_the_same = hand.position().shown() == replay(record).after(actions).position().shown();
    (first != second && looks_the_same && hand.position().turn() == Some(seat)).then_some(hand)
}

#[test]
fn advice_and_verdicts_are_the_same_whatever_the_hidden_cards() {
    let mut compared = 0;
    for seed in 0..12 {
        let (record, rng, seat) = (random_record(seed), &mut dice(seed), Seat::ALL[seed as usize % 4]);
        for decision in replay(&record).decisions(seat) {
            let twin = (0..20).find_map(|_| with_hidden_swap(&record, decision.number, seat, rng));
            let Some(twin) = twin else { continue };
            let counsel = |view: &View| {
                let action = advice(view, GLANCE).unwrap();
                let (reason, chart) = (Reason::of(view, action, GLANCE), Odds::of(view, GLANCE).chart());
                (action, reason.unwrap(), chart, judge(view, decision.played, GLANCE).unwrap())
            };
            assert_eq!(counsel(&decision.view), counsel(&twin.view(seat)));
            compared += 1;
        }
    }
    assert!(compared > 50, "only {compared} positions");
}

#[test]
fn the_chart_has_six_rising_legal_bids_with_falling_chances() {
    for seed in 0..40 {
        let replay = replay(&random_record(seed));
        let (hand, rules) = (replay.after(seed as usize % 3), replay.end().position().rules());
        let view = hand.view(Seat::ALL[seed as usize % 4]);
        let chart = Odds::of(&view, GLANCE).chart();
        assert_eq!(
            chart.iter().map(|line| line.trump).collect::<Vec<_>>(),
            view.position().trump_choices(view.hand())
        );
        for line in &chart {
            assert_eq!(line.meld, Melds::of(view.hand(), line.trump, rules).points);
            assert_eq!(line.chances.len(), 6);
            assert!(line.chances.is_sorted_by(|a, b| a.0 < b.0 && a.1 >= b.1), "{line:?}");
            assert!(line.chances.iter().all(|&(bid, _)| view.check(Action::Bid(bid)).is_ok()));
            assert!(line.chances.iter().zip(&chart[0].chances).all(|(a, b)| a.0 == b.0));
        }
    }
}

#[test]
fn the_chart_runs_from_a_safe_bid_to_a_rash_one() {
    let view = replay(&played_record(rules("basic"), 3)).after(0).view_on_turn().unwrap();
    let chart = Odds::of(&view, Effort::percent(20)).chart();
    let best = |column: usize| chart.iter().map(|line| line.chances[column].1).max().unwrap();
    assert!(best(0) >= 90 && best(5) <= 45, "{chart:?}");
}

#[test]
fn the_experts_result_depends_on_the_deal_and_the_day_alone() {
    let mut record = played_record(rules("basic"), 5);
    let result = expert_result(&record, 20261225, GLANCE).unwrap();
    assert_eq!(result.tricks.0.iter().sum::<Points>(), 250);
    record.hands[0].actions.clear();
    assert_eq!(expert_result(&record, 20261225, GLANCE), Ok(result));
    record.hands.clear();
    assert_eq!(expert_result(&record, 20261225, GLANCE), Err("the record has no hand".into()));
}
