//! Several servers on one PostgreSQL.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{
    audit::audit,
    client::*,
    durability::rejoin,
    server::{LONG_LEASE, Server},
    store::Store,
};

fn servers(store: &Store, count: usize, options: &str) -> Vec<Server> {
    (0..count).map(|_| Server::at(store, options)).collect()
}

/// Four people at a table of the first server, who connect to the servers in turn.
pub fn seat_across(servers: &[Server], rules: Value) -> Vec<Client> {
    let mut clients = seat_people(&servers[0], 1, rules);
    for index in 1..4 {
        clients.push(Client::enter(&servers[index % servers.len()], join_request(&clients[0].code, "Guest")));
    }
    clients
}

fn until_meld(clients: &mut [Client]) {
    start(clients);
    play(clients, |room| room["table"]["stage"] == "meld");
}

#[test]
fn a_table_is_played_through_any_server() {
    let store = Store::postgres();
    let servers = servers(&store, 3, LONG_LEASE);
    let mut clients = seat_across(&servers, json!({"preset": "standard", "min_bid": 10, "target": 500}));
    start(&mut clients);
    play(&mut clients, is_over);
    clients.iter().for_each(|client| audit(client, &clients[0].hands));
    servers[0].await_metric("pinochle_tables_loaded 1");
    servers[1].await_metric("pinochle_relayed_connections 1");

    let mut again = clients[1].rejoin(&servers[2]);
    assert_eq!((again.seat(), clients[1].refusal().as_str()), (Some(1), "replaced"));
    assert_eq!(again.refusal_of(json!("start")), "not-host");
    again.send(json!("leave"));
    clients[0].await_room(|room| room["members"][1]["left"] == true);
    clients.remove(2);
    clients[0].await_room(|room| room["members"][2]["away"] == true);
}

#[test]
fn quick_play_and_the_limits_on_tables_hold_across_servers() {
    let store = Store::postgres();
    let servers = servers(&store, 3, &format!("{LONG_LEASE} --tables-per-address 4"));
    let quick = |index: usize, client_id: usize| {
        Client::enter(
            &servers[index % 3],
            json!({"quick": {"name": "Anna", "rules": {}, "client_id": client_id}}),
        )
    };
    let mut clients: Vec<Client> = std::thread::scope(|scope| {
        let arriving: Vec<_> = (0..12).map(|index| scope.spawn(move || quick(index, index))).collect();
        arriving.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    play(&mut clients, |room| room["game"] == 1);
    for client in &clients {
        assert_eq!(clients.iter().filter(|other| other.code == client.code).count(), 4);
    }

    let (mut first, second) = (quick(0, 99), quick(1, 99));
    assert_eq!(first.refusal(), "replaced");
    assert_eq!((&second.code, second.room["members"].as_array().unwrap().len()), (&first.code, 1));
    assert_eq!(Client::connect(&servers[2]).refusal_of(open_request("Anna")), "too-many-tables");
}

#[test]
fn a_server_that_is_asked_to_stop_hands_its_tables_on_without_waiting_for_its_lease() {
    let store = Store::postgres();
    let mut servers = servers(&store, 2, LONG_LEASE);
    let mut clients = seat_across(&servers, json!({}));
    until_meld(&mut clients);
    clients[1].send(json!({"say": "back soon"}));
    clients[1].next("chat");
    servers[0].signal(Signal::TERM);
    assert!(clients.iter_mut().all(|client| client.refusal() == "restarting"));
    rejoin(&servers[1], &mut clients);
    assert!(clients[0].received.iter().any(|text| text.contains("back soon")));
    assert!(servers[0].process.wait().unwrap().success());
}

#[test]
fn a_stalled_owner_loses_its_table_and_can_write_nothing_when_it_wakes() {
    let store = Store::postgres();
    let servers = servers(&store, 2, "--lease-millis 3000");
    let mut clients = seat_people(&servers[0], 4, json!({}));
    start(&mut clients);
    let mut watcher = Client::enter(&servers[1], join_request(&clients[0].code, "Dina"));
    let (turn, step) =
        (watcher.room["turn"].as_u64().unwrap() as usize, watcher.room["table"]["step"].clone());
    let bid = |amount: u32| json!({"act": {"step": step, "action": format!("bid {amount}")}});

    servers[0].signal(Signal::STOP);
    clients[turn].send(bid(100));
    assert_eq!(watcher.refusal(), "restarting");
    // With the log as it was, nothing but the lease stands in the late move's way.
    let mut moved = clients[turn].rejoin(&servers[1]);
    servers[0].signal(Signal::CONT);
    assert_eq!(clients[turn].refusal(), "restarting");
    assert!(!clients[turn].received.iter().any(|text| text.contains("bid 100")));
    moved.send(bid(200));
    moved.await_room(|room| room["table"]["step"] != step);
    assert_eq!(store.sql().actions(&moved.code), ["bid 200"]);
    assert_eq!(moved.rejoin(&servers[0]).room["table"]["position"]["actions"], json!(["bid 200"]));
}

#[test]
fn a_write_under_a_lease_that_has_ended_is_refused_before_the_server_knows() {
    let store = Store::postgres();
    let server = Server::at(&store, LONG_LEASE);
    let mut clients = seat_people(&server, 4, json!({}));
    start(&mut clients);
    store.sql().execute("UPDATE tables SET owner = NULL; DELETE FROM leases");
    let turn = clients[0].room["turn"].as_u64().unwrap() as usize;
    let action = clients[turn].action();
    assert_eq!(clients[turn].refusal_of(action), "restarting");
    assert_eq!(store.sql().actions(&clients[0].code), [""; 0]);
    rejoin(&server, &mut clients);
}

#[test]
fn while_the_database_is_away_tables_wait_and_nobody_forfeits() {
    const TURN: u64 = 5;
    let store = Store::postgres();
    let (servers, postgres) = (servers(&store, 2, ""), store.postgres.as_ref().unwrap());
    let mut clients = seat_across(&servers, json!({}));
    let mut timed = settings(json!({}));
    timed["turn_seconds"] = json!(TURN);
    clients[0].send(json!({"configure": timed}));
    start(&mut clients);
    postgres.stop("immediate");
    std::thread::scope(|scope| {
        for client in &mut clients {
            scope.spawn(|| {
                // Those who answer a ping are the ones who can forfeit.
                while client.room["table"]["countdown"]["running"] == true {
                    client.receive().unwrap();
                    client.send(json!("pong"));
                }
            });
        }
    });
    assert!(servers[0].get("/health").starts_with("HTTP/1.1 503"));
    assert_eq!(Client::connect(&servers[0]).refusal_of(open_request("Dina")), "storage");
    std::thread::sleep(Duration::from_secs(TURN));
    postgres.start();
    clients[1].await_room(|room| room["table"]["countdown"]["running"] == true);
    let table = &clients[1].room["table"];
    assert_eq!((&table["stage"], &table["position"]["actions"]), (&json!("bid"), &json!([])));
    assert!(table["countdown"]["left"].as_u64() > Some(TURN * 1000 / 2));
}

#[test]
fn a_server_takes_no_client_from_a_peer_without_its_secret() {
    let store = Store::postgres();
    let server = Server::at(&store, LONG_LEASE);
    let host = Client::enter(&server, open_request("Anna"));
    let [address, secret] = ["address", "secret"]
        .map(|column| store.sql().texts(&format!("SELECT {column} FROM leases")).remove(0));
    for (secret, is_answered) in [("wrong", false), (&*secret, true)] {
        let mut stream = TcpStream::connect(&address).unwrap();
        let request = json!({"join": {"name": "Boris", "mode": "watch"}});
        writeln!(stream, "{}", json!({"secret": secret, "lease": 1, "code": host.code, "request": request}))
            .unwrap();
        assert_eq!(stream.read(&mut [0]).unwrap() > 0, is_answered);
    }
}
