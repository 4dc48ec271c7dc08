use super::*;
use crate::rules::{Seating, testing::*};

const TIMING: Timing = Timing { turn: Some(30_000), pause: None, on_timeout: OnTimeout::Forfeit };
const AT_MELD: &str = "bid 100, pass, pass, pass, trump S";

/// People sit in seats 0 and 1, bots in 2 and 3.
fn table(rules: &str, actions: &str, timing: Timing) -> Table {
    let players = Seating::PARTNERSHIP.by_seat(|seat| Player { bot: seat.index() > 1, ..Player::default() });
    Table::new(game_with(rules, [""; 4], actions), players, timing, 0, 0)
}

#[test]
fn only_the_seat_on_turn_acts_and_only_once() {
    let mut table = table("basic", "", TIMING);
    let step = table.step();
    assert_eq!(table.act(seat(1), step, Action::Bid(10), 0), Err(TableError::NotYourTurn));
    assert_eq!(table.act(seat(0), step, Action::Pass, 0), Err(TableError::Illegal(IllegalAction::MustOpen)));
    assert_eq!(table.act(seat(0), step, Action::Bid(10), 0), Ok(()));
    assert_eq!(table.act(seat(1), step, Action::Pass, 0), Err(TableError::Stale));
    table.act(seat(1), step + 1, Action::Pass, 0).unwrap();
    assert_eq!(table.due(0), Due::Bot(seat(2)));
}

#[test]
fn running_out_of_time_forfeits_or_autoplays() {
    let mut table = table("basic", "", TIMING);
    assert_eq!([table.due(29_999), table.due(30_000)], [Due::Wait(Some(30_000)), Due::Forfeit(seat(0))]);
    table.set_timing(Timing { on_timeout: OnTimeout::Autoplay, ..TIMING }, 0);
    assert_eq!(table.due(30_000), Due::Autoplay(seat(0)));
    table.set_timing(Timing { turn: None, ..TIMING }, 0);
    assert_eq!(table.due(Millis::MAX), Due::Wait(None));

    table.act(seat(0), table.step(), Action::Timeout, 30_000).unwrap();
    assert_eq!(
        (table.due(30_000), table.snapshot(None, 0).winner),
        (Due::Over, Some(Seating::PARTNERSHIP.side_of(seat(1))))
    );
}

#[test]
fn a_seat_that_is_away_never_forfeits() {
    let mut table = table("basic", "", TIMING);
    table.seat(seat(0), Player { away: true, ..Player::default() }, 0);
    assert_eq!(table.due(30_000), Due::Autoplay(seat(0)));
}

#[test]
fn a_held_clock_keeps_its_time() {
    let mut table = table("basic", "", TIMING);
    table.hold_clock(true, 10_000);
    assert_eq!(table.due(900_000), Due::Wait(None));
    assert_eq!(table.countdown(900_000), Some(Countdown { left: 20_000, total: 30_000, running: false }));
    table.hold_clock(false, 900_000);
    assert_eq!(table.due(900_000), Due::Wait(Some(920_000)));
}

#[test]
fn the_meld_waits_for_every_person_or_for_its_time() {
    let mut waiting = table("basic", AT_MELD, TIMING);
    let step = waiting.step();
    assert_eq!((waiting.stage(), waiting.due(Millis::MAX)), (Stage::Meld, Due::Wait(None)));
    assert_eq!(waiting.act(seat(0), step, Action::Play(card("AS")), 0), Err(TableError::NotYourTurn));
    waiting.proceed(seat(0), step).unwrap();
    assert_eq!(waiting.due(0), Due::Wait(None));
    waiting.proceed(seat(1), step).unwrap();
    assert_eq!(waiting.due(0), Due::EndPause);
    waiting.end_pause(50_000);
    assert_eq!((waiting.stage(), waiting.due(50_000)), (Stage::Play, Due::Wait(Some(80_000))));

    assert_eq!(table("basic", AT_MELD, Timing { pause: Some(5000), ..TIMING }).due(5000), Due::EndPause);
}

#[test]
fn a_bid_out_of_reach_shows_the_meld_then_the_score_then_deals() {
    let mut table = table("throw_in=true,target=5000", "bid 900, pass, pass, pass, trump H", TIMING);
    let deal = deal_with(table.game().rules(), [""; 4]);
    for stage in [Stage::Meld, Stage::Score] {
        assert_eq!((table.stage(), table.deal(deal, 0)), (stage, Err(TableError::Stale)));
        table.end_pause(0);
    }
    assert_eq!(table.due(0), Due::Deal);
    assert_eq!(table.snapshot(None, 0).totals()[Seating::PARTNERSHIP.side_of(seat(0))], -900);
    table.deal(deal, 0).unwrap();
    assert_eq!((table.stage(), table.turn()), (Stage::Bid, Some(seat(1))));
}

#[test]
fn a_snapshot_holds_only_its_viewers_cards() {
    let table = table("pass_cards=1", "bid 100, pass, pass, pass, trump S, give AD", TIMING);
    let text = |viewer| serde_json::to_string(&table.snapshot(viewer, 0)).unwrap();
    assert!(text(Some(seat(0))).contains("AS AS") && text(Some(seat(0))).contains("give AD"));
    for viewer in [Some(seat(1)), None] {
        assert!(["AS", "AD", "AC"].iter().all(|hidden| !text(viewer).contains(hidden)), "{}", text(viewer));
    }
    assert!(!text(None).contains("AH"));
}
