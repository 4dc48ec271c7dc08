use super::{
    scenario::{game, lobby, started},
    simulation::{Simulation, TIMEOUTS, settings},
};
use crate::{
    protocol::socket::{
        ClientMessage, DealChecker, DealVerdict, Refusal, ServerMessage, Speed, TableSettings,
    },
    rules::{
        Action, Ending, Seating, Seed,
        testing::{random_rules, seat},
    },
    server::room::{JoinMode, Retention, UNLOAD_AFTER, durable::PAUSE, joining::TIME_ON_RETURN, tick::*},
    table::{Millis, OnTimeout, Snapshot, Stage},
};

const TURN: Millis = 30_000;

#[test]
fn people_choose_seats_and_the_host_arranges_the_rest() {
    let mut lobby = lobby(3, OnTimeout::Autoplay);
    assert_eq!(lobby.send(1, ClientMessage::Sit(seat(2))), Some(Refusal::SeatTaken));
    assert_eq!(lobby.send(1, ClientMessage::Sit(seat(3))), None);
    assert_eq!(lobby.send(0, ClientMessage::Sit(seat(2))), None);
    assert_eq!(lobby.seats()[..3], [Some(2), Some(3), Some(0)]);
    assert_eq!(lobby.send(1, ClientMessage::Unseat(seat(0))), Some(Refusal::NotHost));
    lobby.send(2, ClientMessage::Rename("anna".into()));
    assert_eq!(lobby.send(0, ClientMessage::Unseat(seat(0))), None);
    let last = lobby.room_of(0).members.last().unwrap();
    assert_eq!((&*last.name, last.seat), ("anna 3", None));

    assert_eq!([0, 1].map(|client| lobby.room_of(client).may_start), [true, false]);
    lobby.send(0, ClientMessage::Leave);
    assert_eq!((lobby.clients[0].connection, lobby.room_of(1).members.len()), (None, 2));
    assert!(lobby.room_of(1).may_start);
}

#[test]
fn only_speed_and_level_change_during_a_game() {
    let mut game = game(2, OnTimeout::Autoplay);
    let before = game.room_of(0).settings;
    let (faster, hasty) =
        (TableSettings { speed: Speed::Fast, ..before }, TableSettings { turn_seconds: 1, ..before });
    assert_eq!(game.send(1, ClientMessage::Configure(faster)), Some(Refusal::NotHost));
    assert_eq!(game.send(0, ClientMessage::Configure(hasty)), Some(Refusal::NotNow));
    assert_eq!(game.send(0, ClientMessage::Configure(faster)), None);
    assert_eq!(game.room_of(1).settings, faster);
}

#[test]
fn quick_play_offers_bots_after_a_wait_and_frees_an_absent_person_s_place() {
    let mut lobby = Simulation::open(settings("basic", 30, OnTimeout::Autoplay), true, 3);
    lobby.disconnect(2);
    lobby.wait(QUICK_WAIT - 1);
    assert_eq!(lobby.send(0, ClientMessage::Start), Some(Refusal::NotNow));
    assert_eq!((lobby.room_of(1).may_start, lobby.room_of(1).members.len()), (false, 3));
    lobby.wait(1);
    assert_eq!((lobby.room_of(1).may_start, lobby.room_of(1).members.len()), (true, 2));
    assert_eq!(lobby.send(1, ClientMessage::Start), None);
    assert_eq!(lobby.room_of(0).game, 1);
}

#[test]
fn running_out_of_time_does_what_the_host_chose() {
    for (on_timeout, stage) in [(OnTimeout::Autoplay, Stage::Bid), (OnTimeout::Forfeit, Stage::Over)] {
        let mut game = game(4, on_timeout);
        let late = game.watched().turn().unwrap();
        game.wait(TURN - 1);
        assert_eq!(game.actions(), []);
        game.wait(1);
        assert_eq!((game.actions().len(), game.watched().stage), (1, stage));
        assert_eq!(
            game.watched().winner,
            (stage == Stage::Over).then(|| Seating::PARTNERSHIP.side_of(Seating::PARTNERSHIP.next(late)))
        );
    }
}

#[test]
fn neither_a_disconnected_seat_nor_a_sleeping_phone_forfeits() {
    let mut game = game(4, OnTimeout::Forfeit);
    game.disconnect(game.on_turn());
    game.wait(TURN);
    assert!(matches!(game.actions(), [Action::Bid(_)]));
    game.clients[game.on_turn()].asleep = true;
    game.wait(TURN + PING_WAIT);
    assert_eq!((game.actions().len(), game.watched().winner), (2, None));
}

#[test]
fn a_late_return_gets_time_to_move_but_only_once() {
    let mut game = game(4, OnTimeout::Forfeit);
    for (wait, left) in [(TURN - 1000, TIME_ON_RETURN), (TIME_ON_RETURN - 1000, 1000)] {
        game.wait(wait);
        game.join(game.on_turn(), JoinMode::TokenOnly).unwrap();
        assert_eq!(game.watched().countdown.unwrap().left, left);
    }
}

#[test]
fn a_bot_holds_the_seat_of_someone_who_leaves_or_stays_away_until_they_return() {
    let mut game = Simulation::open(settings("basic", 0, OnTimeout::Forfeit), false, 4);
    game.join(5, JoinMode::Watch).unwrap();
    game.send(0, ClientMessage::Start);
    let (first, second) = (game.on_turn(), (game.on_turn() + 1) % 4);
    let bots = |game: &Simulation| [first, second].map(|index| game.watched().players.as_slice()[index].bot);
    game.send(first, ClientMessage::Leave);
    game.disconnect(second);
    game.wait(TIMEOUTS.seat - 1);
    assert_eq!((bots(&game), game.actions().len()), ([true, false], 1));
    game.wait(1);
    assert_eq!((bots(&game), game.actions().len()), ([true, true], 2));

    assert_eq!(game.join(4, JoinMode::SitOrWatch), Ok(()));
    assert_eq!(game.room_of(4).seat(), None);
    [first, second].into_iter().for_each(|client| game.join(client, JoinMode::TokenOnly).unwrap());
    assert_eq!(bots(&game), [false, false]);
}

#[test]
fn the_meld_and_the_score_do_not_wait_for_ever() {
    let mut game = started(Simulation::open(settings("basic,target=5000", 30, OnTimeout::Forfeit), false, 4));
    for (pause, next) in [(Stage::Meld, Stage::Play), (Stage::Score, Stage::Bid)] {
        game.play_to(pause);
        game.play(0);
        let received = game.clients[1].received.len();
        game.send(0, ClientMessage::Proceed(game.watched().step));
        assert_eq!(game.clients[1].received.len(), received);
        game.wait(PAUSE - 1);
        assert_eq!(game.watched().stage, pause);
        game.wait(1);
        assert_eq!(game.watched().stage, next);
    }
}

#[test]
fn bots_move_at_a_pace_that_people_can_follow() {
    let mut game = game(1, OnTimeout::Autoplay);
    for (cards_in_trick, pace) in [(1, 800), (0, 2000)] {
        let is_due = |table: &Snapshot| {
            let trick = table.position.trick().filter(|_| !table.position.tricks().is_empty());
            trick.is_some_and(|trick| trick.cards().len() == cards_in_trick) && table.turn() > Some(seat(0))
        };
        game.play_until(is_due);
        let step = game.watched().step;
        game.wait(pace - 1);
        assert_eq!(game.watched().step, step);
        game.wait(1);
        assert_eq!(game.watched().step, step + 1);
    }
}

#[test]
fn nobody_loses_time_to_an_outage() {
    let mut game = game(4, OnTimeout::Forfeit);
    let (late, step) = (game.on_turn(), game.watched().step);
    game.wait(TURN - 1);
    game.crash(10 * TIMEOUTS.table);
    game.wait(20 * TURN);
    game.join(late, JoinMode::TokenOnly).unwrap();
    let table = game.room_of(late).table.as_ref().unwrap();
    assert_eq!((table.step, table.countdown.unwrap().left), (step, TURN));
}

#[test]
fn a_full_disk_refuses_a_move_and_nobody_forfeits_for_it() {
    let mut game = game(4, OnTimeout::Forfeit);
    game.disk_is_full = true;
    assert_eq!(game.play(game.on_turn()), Some(Refusal::Storage));
    game.wait(5 * TURN);
    assert_eq!((game.actions(), &game.clients[5].refusals[..]), (&[][..], &[Refusal::Storage][..]));
    game.disk_is_full = false;
    game.wait(1000);
    assert!(matches!(game.actions(), [Action::Bid(_)]));
    game.assert_stored();
}

#[test]
fn a_game_stands_still_with_nobody_there_and_is_then_unloaded() {
    let mut game = game(4, OnTimeout::Autoplay);
    (0..4).for_each(|client| game.disconnect(client));
    game.wait(2 * TIMEOUTS.table);
    assert_eq!(game.actions(), []);
    game.disconnect(5);
    game.wait(UNLOAD_AFTER - 1);
    assert!(!game.is_unloaded);
    game.wait(1);
    assert!(game.is_unloaded);
    game.wait(TIMEOUTS.seat);
    game.join(0, JoinMode::TokenOnly).unwrap();
    let players = &game.room_of(0).table.as_ref().unwrap().players;
    assert_eq!(players.iter().map(|player| player.bot).collect::<Vec<_>>(), [false, true, true, true]);
}

#[test]
fn a_table_is_kept_for_a_day_only_while_someone_may_come_back_to_play() {
    let mut lobby = Simulation::open(settings("basic", 0, OnTimeout::Autoplay), false, 1);
    assert_eq!(lobby.retention(), Retention::Lobby);
    lobby.send(0, ClientMessage::Leave);
    assert_eq!(lobby.retention(), Retention::Empty);
    let (mut finished, mut left) = (game(1, OnTimeout::Autoplay), game(1, OnTimeout::Autoplay));
    assert_eq!(finished.retention(), Retention::Game);
    finished.play_to(Stage::Over);
    left.send(0, ClientMessage::Leave);
    assert_eq!([finished.retention(), left.retention()], [Retention::Ended; 2]);
    let lifetimes = Retention::ALL.iter().map(|&retention| TIMEOUTS.lifetime(retention) / 1000);
    assert_eq!(lifetimes.collect::<Vec<_>>(), [10, 86_400, 86_400, 3600]);
}

#[test]
fn while_the_store_is_away_no_clock_runs_and_no_bot_takes_a_seat() {
    let mut game = game(4, OnTimeout::Forfeit);
    let away = (game.on_turn() + 1) % 4;
    game.wait(TURN - 1);
    game.disconnect(away);
    game.set_store_writable(false);
    game.wait(10 * TIMEOUTS.seat);
    assert_eq!(game.clients[5].refusals, [Refusal::Storage]);
    game.set_store_writable(true);
    let table = game.watched();
    assert!(table.players.iter().all(|player| !player.bot));
    assert_eq!(table.countdown.map(|clock| (clock.left, clock.running)), Some((TURN, true)));
    assert_eq!(game.actions(), []);
}

#[test]
fn recent_chat_outlasts_a_restart_and_a_resent_line_is_shown_once() {
    let mut game = game(2, OnTimeout::Autoplay);
    let line = |id: u32| ClientMessage::Chat { id, phrase: None, text: id.to_string() };
    (0..25).for_each(|id| _ = game.send(0, line(id)));
    game.crash(1000);
    game.clients[1].received.clear();
    (0..2).for_each(|client| game.join(client, JoinMode::TokenOnly).unwrap());
    game.send(0, line(24));
    let heard = game.clients[1].received.iter().filter_map(|message| match message {
        ServerMessage::Chat(line) => line.text.parse().ok(),
        _ => None,
    });
    assert_eq!(heard.collect::<Vec<u32>>(), Vec::from_iter(5..25));
}

#[test]
fn every_deal_is_fair_to_every_player_across_a_rematch() {
    let mut game = game(3, OnTimeout::Autoplay);
    game.play_to(Stage::Over);
    let hands = game.watched().sheet.len();
    for client in 0..3 {
        assert_eq!(game.room_of(5).game, 1);
        game.send(client, ClientMessage::Rematch);
    }
    assert_eq!(game.room_of(5).game, 2);
    game.play_to(Stage::Over);
    for client in 0..3 {
        assert_eq!(
            game.clients[client].verdicts,
            vec![DealVerdict::Fair; hands + game.watched().sheet.len()]
        );
    }
}

#[test]
fn a_spectator_is_told_that_a_share_is_missing_only_if_one_is() {
    let mut fair = game(2, OnTimeout::Autoplay);
    fair.play_to(Stage::Score);
    assert_eq!(fair.clients[5].verdicts, [DealVerdict::Watched]);

    let mut interrupted = lobby(2, OnTimeout::Autoplay);
    interrupted.join(5, JoinMode::Watch).unwrap();
    interrupted.disconnect(5);
    interrupted.send(0, ClientMessage::Start);
    interrupted.join(5, JoinMode::Watch).unwrap();
    interrupted.play_to(Stage::Score);
    assert_eq!(interrupted.clients[5].verdicts, [DealVerdict::Unwitnessed]);
}

#[test]
fn a_hand_that_ends_for_want_of_a_marriage_passes_its_check() {
    let rules = "standard,min_bid=1000,trump_needs_marriage=true";
    let mut game = started(Simulation::open(settings(rules, 30, OnTimeout::Autoplay), false, 4));
    game.play_until(|table| table.sheet.iter().any(|hand| hand.ending == Ending::NoMarriage));
    let hands = game.watched().sheet.len() + 2;
    game.play_until(|table| table.sheet.len() == hands);
    assert_eq!(game.clients[0].verdicts, vec![DealVerdict::Fair; hands]);

    // A server of revision 0 sends the same messages without the position's ending.
    let (mut checker, mut verdicts) = (DealChecker::default(), Vec::new());
    for message in &game.clients[5].received {
        let mut json = serde_json::to_value(message).unwrap();
        json.pointer_mut("/room/table/position")
            .and_then(|position| position.as_object_mut()?.remove("ending"));
        match serde_json::from_value(json).unwrap() {
            ServerMessage::Room(room) => _ = checker.observe(&room, false, Seed::from_number(0)),
            ServerMessage::Hand(reveal) => verdicts.push(checker.verify(&reveal)),
            _ => {}
        }
    }
    assert_eq!(verdicts, vec![DealVerdict::Watched; hands]);
}

#[test]
fn under_any_rules_every_snapshot_survives_json_and_every_deal_is_fair() {
    let mut endings = Vec::new();
    let mixes = (0..30).map(|seed| random_rules(&mut Seed::from_number(seed).stream(0)));
    let rare = [
        "standard,min_bid=1000",
        "three-handed,trump_needs_marriage=true,no_marriage=others-meld,min_bid=1000",
    ];
    for rules in mixes.chain(rare.map(|text| text.parse().unwrap())) {
        let settings = TableSettings { rules, ..settings("basic", 30, OnTimeout::Autoplay) };
        let mut game = started(Simulation::open(settings, false, 2));
        game.play_until(|table| table.sheet.len() == 2 || table.stage == Stage::Over);
        assert_eq!(
            game.clients[0].verdicts,
            vec![DealVerdict::Fair; game.watched().hand_index() + 1],
            "{rules}"
        );
        endings.extend(game.watched().sheet.iter().map(|hand| hand.ending));
    }
    for ending in [Ending::Played, Ending::OutOfReach, Ending::NoMarriage] {
        assert!(endings.contains(&ending), "no hand ended as {ending}");
    }
}

#[test]
fn a_move_resent_after_a_reconnection_is_made_exactly_once() {
    let mut game = game(4, OnTimeout::Autoplay);
    let (player, step) = (game.on_turn(), game.watched().step);
    for refusal in [None, Some(Refusal::Stale)] {
        game.join(player, JoinMode::TokenOnly).unwrap();
        assert_eq!(game.send(player, ClientMessage::Act { step, action: Action::Bid(100) }), refusal);
        assert_eq!(game.actions(), [Action::Bid(100)]);
    }
}

#[test]
fn resent_chat_is_acknowledged_and_shown_once() {
    let mut game = game(2, OnTimeout::Autoplay);
    let line = |id, text: &str| ClientMessage::Chat { id, phrase: None, text: text.into() };
    for speaker in [1, 5] {
        game.clients.iter_mut().for_each(|client| client.received.clear());
        for id in [7, 7, 8] {
            game.join(speaker, JoinMode::SitOrWatch).unwrap();
            game.send(speaker, line(id, "hello"));
            assert_eq!(game.clients[speaker].received.last(), Some(&ServerMessage::ChatAck(id)));
        }
        let shown =
            game.clients[0].received.iter().filter(|message| matches!(message, ServerMessage::Chat(_)));
        assert_eq!(shown.count(), 2);
    }
    assert_eq!(game.send(0, line(9, "\u{200B}")), Some(Refusal::ChatEmpty));
    assert_eq!(game.send(0, ClientMessage::Say("\u{200B}".into())), Some(Refusal::BadMessage));
}

#[test]
fn nobody_has_a_bot_s_name_in_any_language() {
    let mut lobby = lobby(1, OnTimeout::Autoplay);
    for name in ["Rose", "глеб"] {
        lobby.send(0, ClientMessage::Rename(name.into()));
        assert_eq!(lobby.room_of(0).members[0].name, format!("{name} 2"));
    }
}

#[test]
fn a_silent_client_delays_a_deal_by_a_moment_only() {
    // One never pledges, and one pledges and then gives no nonce.
    let mut game = lobby(2, OnTimeout::Autoplay);
    game.clients[2].asleep = true;
    game.join(2, JoinMode::Sit).and(game.join(5, JoinMode::Watch)).unwrap();
    game.clients[1].asleep = true;
    game.send(0, ClientMessage::Start);
    game.wait(2 * DEAL_WAIT);
    assert_eq!(game.room_of(0).game, 1);
    game.play_to(Stage::Score);
    for client in [0, 5] {
        assert_eq!(game.clients[client].verdicts, [DealVerdict::Committed]);
    }
}

#[test]
fn a_spectator_takes_a_bot_s_seat_only_between_hands() {
    let mut game = game(2, OnTimeout::Autoplay);
    game.join(4, JoinMode::SitOrWatch).unwrap();
    assert_eq!(game.send(4, ClientMessage::Sit(seat(3))), Some(Refusal::NotNow));
    game.play_to(Stage::Score);
    assert_eq!(game.send(0, ClientMessage::Sit(seat(3))), Some(Refusal::NotNow));
    assert_eq!(game.send(4, ClientMessage::Sit(seat(1))), Some(Refusal::SeatTaken));
    assert_eq!(game.send(4, ClientMessage::Sit(seat(3))), None);
    assert!(!game.watched().players[seat(3)].bot);
}
