use super::{
    scenario::{game, lobby, started},
    simulation::{Simulation, TIMEOUTS, settings},
};
use crate::{
    protocol::socket::{ClientMessage::*, DealVerdict, Refusal, RoomView, TableSettings},
    rules::{Action, testing::seat},
    server::room::JoinMode,
    table::{OnTimeout::Autoplay, Stage},
};

/// Four people in a game that lasts many hands, and client 5 watching.
fn long_game() -> Simulation {
    started(Simulation::open(settings("basic,target=5000", 30, Autoplay), false, 4))
}

#[test]
fn members_say_who_is_away_who_has_left_and_when_a_bot_takes_over() {
    let mut game = long_game();
    game.disconnect(1);
    game.wait(1000);
    game.send(2, Leave);
    let states = |game: &Simulation| {
        [0, 1, 2].map(|index| {
            let member = &game.room_of(5).members[index];
            (member.away, member.left, member.bot_in)
        })
    };
    assert_eq!(
        states(&game),
        [(false, false, None), (true, false, Some(TIMEOUTS.seat - 1000)), (true, true, None)]
    );
    game.wait(TIMEOUTS.seat);
    game.join(2, JoinMode::TokenOnly).unwrap();
    assert_eq!(states(&game), [(false, false, None), (true, false, None), (false, false, None)]);
}

#[test]
fn between_hands_a_spectator_takes_the_seat_of_someone_who_left_but_not_of_someone_away() {
    let mut game = long_game();
    game.disconnect(1);
    game.send(2, Leave);
    game.wait(TIMEOUTS.seat);
    game.play_to(Stage::Play);
    assert_eq!((game.room_of(5).open_seats(), game.send(5, Sit(seat(2)))), (vec![], Some(Refusal::NotNow)));
    game.play_to(Stage::Score);
    assert_eq!([0, 5].map(|client| game.room_of(client).open_seats()), [vec![], vec![seat(2)]]);
    assert_eq!(game.send(5, Sit(seat(1))), Some(Refusal::SeatTaken));
    assert_eq!(game.send(5, Sit(seat(2))), None);

    [1, 2].into_iter().for_each(|client| game.join(client, JoinMode::SitOrWatch).unwrap());
    assert_eq!(game.seats()[1..3], [Some(1), None]);
}

#[test]
fn the_seat_of_someone_who_left_is_taken_for_the_rematch() {
    let mut game = game(4, Autoplay);
    game.play_to(Stage::Over);
    game.send(3, Leave);
    assert_eq!((game.room_of(5).open_seats(), game.send(5, Sit(seat(3)))), (vec![seat(3)], None));
    for client in [0, 1, 2, 5] {
        assert_eq!(game.send(client, Rematch), None);
    }
    assert_eq!((game.room_of(5).game, game.room_of(5).played_seat()), (2, Some(seat(3))));
}

#[test]
fn during_a_game_the_host_frees_a_seat_only_once_a_bot_has_taken_it_over() {
    let mut game = long_game();
    game.disconnect(1);
    game.wait(TIMEOUTS.seat - 1);
    assert_eq!(
        (game.room_of(0).freeable_seats(), game.send(0, Unseat(seat(1)))),
        (vec![], Some(Refusal::NotNow))
    );
    game.wait(1);
    assert_eq!([0, 2].map(|client| game.room_of(client).freeable_seats()), [vec![seat(1)], vec![]]);
    assert_eq!(game.send(0, Unseat(seat(2))), Some(Refusal::NotNow));
    assert_eq!(game.send(0, Unseat(seat(1))), None);
    game.play_to(Stage::Score);
    assert_eq!(game.send(5, Sit(seat(1))), None);
}

#[test]
fn the_host_removes_anyone_from_the_lobby_and_they_do_not_return_by_reconnecting() {
    let mut lobby = lobby(3, Autoplay);
    lobby.join(5, JoinMode::Watch).unwrap();
    lobby.disconnect(2);
    let ids = [0, 1, 2, 5].map(|client| lobby.room_of(client).you);
    assert_eq!([0, 1].map(|client| lobby.room_of(client).may_remove()), [true, false]);
    assert_eq!(lobby.send(1, Remove(ids[2])), Some(Refusal::NotHost));
    assert_eq!(lobby.send(0, Remove(ids[0])), Some(Refusal::Stale));
    for (client, id) in [1, 2, 5].into_iter().zip(&ids[1..]) {
        assert_eq!(lobby.send(0, Remove(*id)), None);
        assert_eq!(lobby.join(client, JoinMode::SitOrWatch).unwrap_err().reason, Refusal::Removed);
    }
    assert_eq!(lobby.room_of(0).members.len(), 1);
    assert_eq!(lobby.clients[1].refusals, [Refusal::NotHost, Refusal::Removed, Refusal::NoSuchTable]);

    lobby.clients[1].token = None;
    lobby.join(1, JoinMode::SitOrWatch).unwrap();
    lobby.send(0, Start);
    assert_eq!(lobby.send(0, Remove(lobby.room_of(1).you)), Some(Refusal::NotNow));
}

#[test]
fn a_removal_that_cannot_be_stored_removes_nobody() {
    let mut lobby = lobby(2, Autoplay);
    lobby.disk_is_full = true;
    assert_eq!(lobby.send(0, Remove(lobby.room_of(1).you)), Some(Refusal::Storage));
    assert_eq!(lobby.clients[1].refusals, [Refusal::Storage]);
    assert_eq!((lobby.join(1, JoinMode::TokenOnly), lobby.seats()[1]), (Ok(()), Some(1)));
}

#[test]
fn a_spectator_who_reconnects_is_the_same_spectator() {
    let mut lobby = lobby(1, Autoplay);
    lobby.join(1, JoinMode::Watch).unwrap();
    let id = lobby.room_of(1).you;
    lobby.disconnect(1);
    lobby.join(2, JoinMode::Watch).unwrap();
    lobby.join(1, JoinMode::SitOrWatch).unwrap();
    let room = lobby.room_of(1);
    assert_eq!((room.you, room.seat(), room.open_seats()), (id, None, [1, 2, 3].map(seat).into()));
    assert_ne!(room.members[1].name, room.members[2].name);

    // After leaving on purpose, the link seats them like anyone else.
    lobby.send(1, Leave);
    lobby.join(1, JoinMode::SitOrWatch).unwrap();
    assert_eq!(lobby.seats()[1], Some(1));
}

#[test]
fn a_game_belongs_to_those_who_were_dealt_into_it_even_after_seats_change_and_a_restart() {
    let mut game = game(3, Autoplay);
    game.play_to(Stage::Over);
    game.send(0, Sit(seat(1)));
    game.send(0, Unseat(seat(2)));
    let seats = |room: &RoomView| (room.seat(), room.played_seat());
    assert_eq!(
        [0, 2, 5].map(|client| seats(game.room_of(client))),
        [(Some(seat(1)), Some(seat(0))), (None, Some(seat(2))), (None, None)]
    );
    game.crash(0);
    [0, 4].into_iter().for_each(|client| game.join(client, JoinMode::SitOrWatch).unwrap());
    game.send(4, Sit(seat(2)));
    assert_eq!(
        [0, 4].map(|client| seats(game.room_of(client))),
        [(Some(seat(1)), Some(seat(0))), (Some(seat(2)), None)]
    );
}

#[test]
fn the_host_reopens_the_lobby_to_change_partners_and_rules() {
    let mut game = game(4, Autoplay);
    let first_step = game.watched().step;
    assert_eq!((game.room_of(0).may_reopen(), game.send(0, Reopen)), (false, Some(Refusal::NotNow)));
    game.play_to(Stage::Over);
    game.send(1, Rematch);
    game.send(3, Leave);
    assert_eq!(game.send(1, Reopen), Some(Refusal::NotHost));
    assert_eq!((game.room_of(0).may_reopen(), game.send(0, Reopen)), (true, None));
    let room = game.room_of(1);
    assert_eq!((&room.table, room.played_seat(), room.open_seats()), (&None, None, vec![seat(3)]));
    assert!(room.members.iter().all(|member| !member.rematch && !member.left));

    game.crash(0);
    (0..3).for_each(|client| game.join(client, JoinMode::TokenOnly).unwrap());
    game.join(5, JoinMode::Watch).unwrap();
    let rules = "standard".parse().unwrap();
    game.send(0, Configure(TableSettings { rules, ..game.room_of(0).settings }));
    game.send(0, Sit(seat(1)));
    game.send(0, Start);
    assert_eq!((game.room_of(5).game, *game.watched().position.rules()), (2, rules));
    assert_eq!(game.seats()[..3], [Some(1), Some(0), Some(2)]);
    assert_eq!(game.send(0, Act { step: first_step, action: Action::Pass }), Some(Refusal::Stale));
    game.play_to(Stage::Score);
    assert!(game.clients[0].verdicts.iter().all(|&verdict| verdict == DealVerdict::Fair));
}

#[test]
fn asking_for_quick_play_again_frees_a_lobby_seat_but_not_a_seat_in_a_game() {
    let mut table = Simulation::open(settings("basic", 30, Autoplay), true, 3);
    table.withdraw(1);
    assert_eq!(
        (table.room_of(0).members.len(), &table.clients[1].refusals[..]),
        (2, &[Refusal::Replaced][..])
    );
    [3, 4].into_iter().for_each(|client| table.join(client, JoinMode::Sit).unwrap());
    table.withdraw(2);
    assert_eq!((table.room_of(0).game, table.room_of(0).members.len()), (1, 4));
}
