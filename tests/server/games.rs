use serde_json::{Value, json};

use crate::{audit::audit, client::*, server::Server};

#[test]
fn no_message_of_a_whole_game_holds_a_hidden_card_and_every_deal_checks() {
    let server = Server::new("");
    let mut clients = seat_people(&server, 4, json!({"preset": "standard", "min_bid": 10, "target": 1500}));
    clients.push(Client::enter(&server, join_request(&clients[0].code, "Dina")));
    start(&mut clients);
    play(&mut clients, is_over);

    assert_eq!(
        clients.iter().map(Client::seat).collect::<Vec<_>>(),
        [Some(0), Some(1), Some(2), Some(3), None]
    );
    let mut own_nonces = 0;
    for client in &clients {
        assert_eq!(client.hands, clients[0].hands);
        assert_eq!(client.hands.len(), client.room["table"]["sheet"].as_array().unwrap().len());
        audit(client, &client.hands);
        let others = clients.iter().filter(|other| other.token != client.token);
        assert!(others.clone().all(|other| client.received.iter().all(|text| !text.contains(&other.token))));
        for hand in &client.hands {
            let commitment = hash("pinochle seed", &words(&hand["seed"]));
            assert!(client.received.iter().any(|text| text.contains(&commitment)));
            if let Some(nonce) = client.seat().and_then(|seat| hand["nonces"][seat].as_str()) {
                assert_eq!(nonce, client.nonce(&commitment));
                own_nonces += 1;
            }
        }
    }
    assert!(own_nonces > 0);

    clients[..4].iter_mut().for_each(|client| client.send(json!("rematch")));
    play(&mut clients, |room| room["game"] == 2);
    assert_eq!(clients[2].room["table"]["own"]["seat"], 2);
    assert_eq!(clients[2].room["table"]["sheet"], json!([]));
}

#[test]
fn two_partners_finish_a_game_against_bots() {
    let server = Server::new("");
    let mut clients = seat_people(&server, 2, json!({"target": 300}));
    clients[1].send(json!({"sit": 2}));
    clients[0].await_room(|room| room["members"][1]["seat"] == 2);
    start(&mut clients);
    play(&mut clients, is_over);
    let table = &clients[1].room["table"];
    let bots: Vec<_> =
        table["players"].as_array().unwrap().iter().map(|player| player["bot"].clone()).collect();
    assert_eq!(bots, [false, true, false, true]);
    assert!(table["winner"].is_u64());
}

#[test]
fn nobody_acts_for_another_seat_out_of_turn_or_twice() {
    let server = Server::new("");
    let mut clients = seat_people(&server, 4, json!({}));
    start(&mut clients);
    let mut spectator = Client::enter(&server, join_request(&clients[0].code, "Dina"));
    let (turn, step) =
        (spectator.room["turn"].as_u64().unwrap() as usize, spectator.room["table"]["step"].clone());
    let act = |action| json!({"act": {"step": step, "action": action, "seat": turn}});

    assert_eq!(spectator.refusal_of(act("bid 100")), "not-seated");
    assert_eq!(spectator.refusal_of(json!({"sit": turn})), "not-now");
    assert_eq!(clients[(turn + 1) % 4].refusal_of(act("bid 100")), "not-your-turn");
    assert_eq!(clients[turn].refusal_of(act("pass")), "illegal");
    assert_eq!(clients[turn].refusal_of(act("timeout")), "illegal");
    clients[turn].send(act("bid 100"));
    assert_eq!(clients[turn].refusal_of(act("bid 110")), "stale");
    assert_eq!(clients[(turn + 1) % 4].refusal_of(act("bid 120")), "stale");
    assert_eq!(clients[turn].room["table"]["position"]["actions"], json!(["bid 100"]));
}

#[test]
fn a_token_returns_to_its_seat_and_replaces_the_old_connection() {
    let server = Server::new("");
    let mut clients = seat_people(&server, 4, json!({}));
    start(&mut clients);
    clients[0].send(json!({"say": "<b>привет</b>"}));
    clients[0].send(json!({"phrase": "good-luck"}));
    assert_eq!(
        clients[1].next("chat"),
        json!({"from": 1, "name": "Anna", "phrase": null, "text": "<b>привет</b>"})
    );
    assert_eq!(clients[1].next("chat")["phrase"], "good-luck");

    let mut again = clients[1].rejoin(&server);
    assert_eq!(again.room["table"]["own"], clients[1].room["table"]["own"]);
    assert_eq!(again.received.iter().filter(|text| text.starts_with(r#"{"chat""#)).count(), 2);
    assert_eq!(clients[1].refusal(), "replaced");
    assert_eq!(clients[1].receive(), None);

    again.socket.close(None).unwrap();
    clients[0].await_room(|room| {
        room["table"]["players"][1] == json!({"name": "Boris", "bot": false, "away": true})
    });
    clients[1].token = "0".repeat(64);
    let stranger = clients[1].rejoin(&server);
    assert_eq!((stranger.seat(), &stranger.room["table"]["own"]), (None, &Value::Null));
}

#[test]
fn quick_play_seats_people_who_come_together_by_fours() {
    let server = Server::new("");
    let quick =
        |preset| Client::enter(&server, json!({"quick": {"name": "Anna", "rules": {"preset": preset}}}));
    let alone = quick("standard");
    let mut clients: Vec<Client> = std::thread::scope(|scope| {
        let arriving: Vec<_> = (0..12).map(|_| scope.spawn(|| quick("basic"))).collect();
        arriving.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    play(&mut clients, |room| room["game"] == 1);
    for client in &clients {
        assert_ne!(client.code, alone.code);
        assert_eq!(clients.iter().filter(|other| other.code == client.code).count(), 4);
        let names: Vec<_> =
            client.room["members"].as_array().unwrap().iter().map(|member| member["name"].clone()).collect();
        assert_eq!(names, ["Anna", "Anna 2", "Anna 3", "Anna 4"]);
    }
}

#[test]
fn quick_play_twice_leaves_one_seat_whatever_the_rules() {
    let server = Server::new("");
    let quick = |preset, client_id| {
        let rules = json!({"preset": preset});
        Client::enter(&server, json!({"quick": {"name": "Anna", "rules": rules, "client_id": client_id}}))
    };
    let mut stranger = quick("basic", 1);
    let mut first = quick("basic", 2);
    let mut second = quick("basic", 2);
    assert_eq!(first.refusal(), "replaced");
    assert_eq!((second.seat(), second.room["members"].as_array().unwrap().len()), (Some(1), 2));
    stranger.await_room(|room| room["members"][1]["id"] == second.room["you"]);

    let _third = quick("standard", 2);
    assert_eq!(second.refusal(), "replaced");
    stranger.await_room(|room| room["members"][1].is_null());
}

#[test]
fn a_removed_person_is_told_in_words_that_clients_of_either_revision_know() {
    let server = Server::new("");
    let mut clients = seat_people(&server, 2, json!({}));
    let (id, mut again) = (clients[1].room["you"].clone(), Client::connect(&server));
    clients[0].send(json!({"remove": id}));
    assert_eq!([clients[1].refusal(), clients[1].refusal()], ["removed", "no-such-table"]);
    again.send(
        json!({"join": {"code": clients[1].code, "name": "", "token": clients[1].token, "watch": false}}),
    );
    assert_eq!([again.refusal(), again.refusal()], ["removed", "no-such-table"]);
    assert_eq!((clients[1].receive(), again.receive()), (None, None));
}
