use super::*;
use crate::coach::{NoOdds, Odds, Reason, advice, advice::ExpertResultError, expert_result, judge};

/// The hand after this many actions with two cards swapped between other seats, if `seat` cannot tell.
fn with_hidden_swap(record: &Record, actions: usize, seat: Seat, rng: &mut impl Rng) -> Option<Hand> {
    let (mut other, seating) = (record.clone(), record.rules.seating());
    let (left, right, deal) = (
        seating.next(seat),
        seating.after(seat, 2 + below(rng, seating.players() - 2)),
        &mut other.hands[0].deal,
    );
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
        let (record, rng) = (random_record(seed), &mut rng_for(seed));
        let seat = record.rules.seating().after(Seat::FIRST, seed as usize);
        for decision in replay(&record).decisions(seat) {
            let swapped = (0..20).find_map(|_| with_hidden_swap(&record, decision.number, seat, rng));
            let Some(swapped) = swapped else { continue };
            let coaching = |view: &View| {
                let action = advice(view, TINY_EFFORT).unwrap();
                let (reason, chart) = (
                    Reason::of(view, action, TINY_EFFORT),
                    Odds::of(view, TINY_EFFORT).map(|odds| odds.chart()),
                );
                (action, reason, chart, judge(view, decision.played, TINY_EFFORT).unwrap())
            };
            assert_eq!(coaching(&decision.view), coaching(&swapped.view(seat)));
            compared += 1;
        }
    }
    assert!(compared > 50, "only {compared} positions");
}

#[test]
fn the_chart_has_six_rising_legal_bids_with_falling_chances() {
    let mut charts = 0;
    for seed in 0..40 {
        let replay = replay(&random_record(seed));
        let (hand, rules) = (replay.after(seed as usize % 3), replay.end().position().rules());
        let view = hand.view(seat(seed as u8 % 4));
        let Ok(odds) = Odds::of(&view, TINY_EFFORT) else { continue };
        let chart = odds.chart();
        charts += 1;
        assert_eq!(
            chart.iter().map(|row| row.trump).collect::<Vec<_>>(),
            view.position().trump_choices(view.hand())
        );
        for row in &chart {
            assert_eq!(row.meld, Melds::of(view.hand(), row.trump, rules).points);
            assert_eq!(row.chances.len(), 6);
            assert!(row.chances.is_sorted_by(|a, b| a.0 < b.0 && a.1 >= b.1), "{row:?}");
            assert!(row.chances.iter().all(|&(bid, _)| view.check(Action::Bid(bid)).is_ok()));
            assert!(row.chances.iter().zip(&chart[0].chances).all(|(a, b)| a.0 == b.0));
        }
    }
    assert!(charts > 25, "only {charts} charts");
}

#[test]
fn a_seat_that_cannot_declare_is_told_why_it_has_no_odds() {
    let why = |rules, hand, actions| {
        let view = game_with(rules, ["", hand, "", ""], actions).hand().view(seat(1));
        assert_eq!(Odds::of(&view, TINY_EFFORT).err(), NoOdds::of(&view));
        NoOdds::of(&view)
    };
    let no_marriage = "AS AS TS TS KS KS JS JS 9S 9S AH AH";
    assert_eq!(why("standard,trump_needs_marriage=true", no_marriage, ""), Some(NoOdds::NoMarriage));
    assert_eq!(why("standard", no_marriage, ""), None);
    assert_eq!(why("standard", "", "pass"), Some(NoOdds::Passed));
    assert_eq!(why("basic", "", "bid 10, pass"), None);
    assert_eq!(why("basic", "", "bid 9990"), Some(NoOdds::NoBidLeft));
    assert_eq!(why("basic", "", "bid 10, pass, pass, pass"), Some(NoOdds::AuctionOver));
}

#[test]
fn the_chart_runs_from_a_safe_bid_to_a_risky_one() {
    let view = replay(&played_record(rules("basic"), 3)).after(0).view_on_turn().unwrap();
    let chart = Odds::of(&view, Effort::percent(20)).unwrap().chart();
    let best = |column: usize| chart.iter().map(|row| row.chances[column].1).max().unwrap();
    assert!(best(0) >= 90 && best(5) <= 45, "{chart:?}");
}

#[test]
fn the_experts_result_depends_on_the_deal_and_the_day_alone() {
    let mut record = played_record(rules("basic"), 5);
    let result = expert_result(&record, 20261225, TINY_EFFORT).unwrap();
    assert_eq!(result.tricks.iter().sum::<Points>(), 250);
    record.hands[0].actions.clear();
    assert_eq!(expert_result(&record, 20261225, TINY_EFFORT), Ok(result));
    record.hands.clear();
    assert_eq!(expert_result(&record, 20261225, TINY_EFFORT), Err(ExpertResultError::NoHand));
}
