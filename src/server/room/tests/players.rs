//! Tables with lasting players.

use std::collections::BTreeSet;

use super::simulation::{Simulation, TIMEOUTS, settings};
use crate::{
    protocol::{
        api::Missed,
        socket::{ClientMessage, DealVerdict, Phrase, Refusal, ServerMessage},
    },
    rules::{Side, testing::seat},
    server::room::{Identity, JoinMode},
    table::{OnTimeout, Stage},
};

/// A lobby with the first clients in it. Clients 0 to 4 are players, named by their number; the guest 5 watches.
fn table(rules: &str, quick: bool, people: usize) -> Simulation {
    let mut table = Simulation::open(settings(rules, 30, OnTimeout::Autoplay), quick, 0);
    for (number, client) in table.clients.iter_mut().enumerate().take(5) {
        client.identity = Some(Identity { id: number.to_string(), ..Identity::default() });
    }
    (0..people).for_each(|client| table.join(client, JoinMode::Sit).unwrap());
    table.join(5, JoinMode::Watch).unwrap();
    table
}

fn rated_game(people: usize) -> Simulation {
    let mut game = table("basic", true, people);
    if people < 4 {
        assert_eq!(game.send(0, ClientMessage::Start), None);
    }
    game
}

/// Each change of rating so far: the player, and the game's winner unless they left.
fn rated(game: &Simulation) -> BTreeSet<(String, Option<usize>)> {
    let changes = game.results.iter().flat_map(|results| &results.rated).flat_map(|rated| &rated.players);
    let changes: Vec<_> =
        changes.map(|(_, player, winner)| (player.clone(), winner.map(Side::index))).collect();
    let distinct = BTreeSet::from_iter(changes.clone());
    assert_eq!(distinct.len(), changes.len());
    distinct
}

#[test]
fn a_newcomer_watches_takes_a_bots_seat_at_the_next_hand_and_is_not_rated() {
    let mut game = rated_game(1);
    game.join(1, JoinMode::Sit).unwrap();
    assert!(
        game.room_of(1).viewer().unwrap().waiting && game.room_of(1).table.as_ref().unwrap().own.is_none()
    );
    game.play_to(Stage::Score);
    assert!(game.room_of(1).seat().is_some() && !game.room_of(1).at_stake && game.room_of(0).at_stake);
    game.play_to(Stage::Over);
    assert_eq!(rated(&game), [("0".into(), game.watched().winner.map(Side::index))].into());
    let kept = game.results[0].game.as_ref().unwrap();
    assert_eq!(Some(&kept.id), game.room_of(1).game_id.as_ref());
    assert_eq!([0, 1].map(|client| kept.first_hands[game.room_of(client).seat().unwrap()]), [0, 1]);
    assert!(game.clients[0].verdicts.iter().all(|&verdict| verdict == DealVerdict::Fair));
}

#[test]
fn quick_play_offers_no_seat_that_is_reclaimable_or_promised_and_none_to_a_guest() {
    let mut game = rated_game(3);
    game.disconnect(2);
    game.wait(2 * TIMEOUTS.seat);
    game.clients[4].identity = None;
    assert_eq!(game.join(4, JoinMode::Sit).unwrap_err().reason, Refusal::NoSuchTable);
    game.play_until(|table| table.stage == Stage::Play);
    game.join(3, JoinMode::Sit).unwrap();
    assert_eq!(game.room.listing("").open_rules, None);
    game.send(3, ClientMessage::Reserve(false));
    assert_eq!(game.room.listing("").open_rules.as_deref(), Some("basic"));
}

#[test]
fn a_game_goes_on_for_a_newcomer_when_its_only_player_leaves() {
    let mut game = rated_game(1);
    game.join(1, JoinMode::Sit).unwrap();
    game.send(0, ClientMessage::Leave);
    game.wait(600_000);
    assert!(game.room_of(1).seat().is_some());
}

#[test]
fn leaving_is_a_loss_at_once_and_only_once_and_so_is_being_away_at_the_end() {
    let mut game = rated_game(4);
    game.send(1, ClientMessage::Leave);
    assert_eq!(rated(&game), [("1".into(), None)].into());
    game.crash(1000);
    (0..3).chain([5]).for_each(|client| game.join(client, JoinMode::Watch).unwrap());
    game.clients[3].room = None;
    game.play_to(Stage::Over);
    let winner = game.watched().winner.map(Side::index);
    let kept = &game.results.last().unwrap().game.as_ref().unwrap().seats;
    let missed = [0, 1].map(|client| kept[game.room_of(client).seat().unwrap()].missed);
    assert_eq!(missed, [None, Some(Missed::Left)]);
    let expected = [("0", winner), ("1", None), ("2", winner), ("3", None)];
    assert_eq!(rated(&game), expected.map(|(player, winner)| (player.into(), winner)).into());
}

#[test]
fn only_quick_play_on_an_unchanged_preset_is_rated_and_its_seats_are_drawn() {
    for (rules, quick) in [("basic,target=300", true), ("basic", false)] {
        let mut game = table(rules, quick, 1);
        game.send(0, ClientMessage::Start);
        game.play_to(Stage::Over);
        assert!(!game.room_of(0).rated && rated(&game).is_empty() && game.results[0].game.is_some());
    }
    let mut game = table("basic", true, 2);
    assert_eq!(game.send(1, ClientMessage::Sit(seat(2))), Some(Refusal::NotNow));
    game.send(0, ClientMessage::Start);
    let mut are_partners = BTreeSet::new();
    for _ in 0..8 {
        let seats = game.seats();
        are_partners.insert(seats[0].unwrap() % 2 == seats[1].unwrap() % 2);
        game.play_to(Stage::Over);
        (0..2).for_each(|client| _ = game.send(client, ClientMessage::Rematch));
    }
    assert_eq!(are_partners.len(), 2);
    assert!(game.clients[1].verdicts.iter().all(|&verdict| verdict == DealVerdict::Fair));
}

#[test]
fn a_key_returns_to_its_seat_with_no_token() {
    let mut game = rated_game(2);
    game.clients[2].identity = game.clients[0].identity.clone();
    game.join(2, JoinMode::SitOrWatch).unwrap();
    assert_eq!((game.seats()[2], &game.clients[0].refusals[..]), (game.seats()[0], &[Refusal::Replaced][..]));
    game.join(0, JoinMode::TokenOnly).unwrap();
    assert!(game.room_of(0).at_stake && game.room_of(0).members.len() == 3 && rated(&game).is_empty());
}

#[test]
fn at_a_public_table_a_player_sees_typed_lines_only_by_choice() {
    let mut lobby = table("basic", false, 2);
    let mut say = |text: &str, before: Option<(usize, ClientMessage)>| {
        before.map(|(client, message)| lobby.send(client, message));
        lobby.send(0, ClientMessage::Say(text.into()));
    };
    say("private", None);
    say("public", Some((0, ClientMessage::Publish(true))));
    say("chosen", Some((1, ClientMessage::FreeChat(true))));
    lobby.send(0, ClientMessage::Phrase(Phrase::Hello));
    lobby.join(2, JoinMode::SitOrWatch).unwrap();
    let heard = |client: usize| -> Vec<&str> {
        let received = lobby.clients[client].received.iter();
        received
            .filter_map(
                |message| if let ServerMessage::Chat(line) = message { Some(&*line.text) } else { None },
            )
            .collect()
    };
    assert_eq!([heard(0), heard(5)], [["private", "public", "chosen", ""]; 2]);
    assert_eq!((heard(1), heard(2)), (vec!["private", "chosen", ""], vec![""]));
}
