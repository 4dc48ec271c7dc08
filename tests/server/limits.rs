use std::{io::Read, net::TcpStream};

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::{client::*, server::Server};

#[test]
fn bad_messages_are_refused_by_name_and_the_connection_lives() {
    let server = Server::new("");
    let mut client = Client::connect(&server);
    let with = |key: &str, value| {
        let mut request = open_request("Anna");
        request["open"]["settings"][key] = value;
        request
    };
    for (request, reason) in [
        (json!("start"), "not-now"),
        (json!({"dance": 1}), "bad-message"),
        (open_request(&"я".repeat(25)), "name-too-long"),
        (with("turn_seconds", json!(3601)), "bad-settings"),
        (with("level", json!("flat")), "bad-settings"),
        (with("rules", json!({"target": 7})), "bad-message"),
    ] {
        assert_eq!(client.refusal_of(request), reason);
    }
    assert!(client.received.last().unwrap().contains("target cannot be"));
    client.send(open_request(&"я".repeat(24)));
    client.next("room");
    client.socket.send(Message::binary(vec![1])).unwrap();
    assert_eq!(client.refusal(), "bad-message");
    assert_eq!(client.refusal_of(json!({"sit": 4})), "bad-message");
    assert_eq!(client.refusal_of(json!({"say": "я".repeat(201)})), "chat-too-long");
    assert_eq!(client.refusal_of(open_request("Anna")), "not-now");

    assert_eq!(client.refusal_of(json!({"say": "a".repeat(4096)})), "too-large");
    assert_eq!(client.receive(), None);
    for query in ["protocol=2", ""] {
        assert_eq!(Client::connect_with(&server, query, None).refusal(), "protocol");
    }
}

#[test]
fn too_many_messages_are_refused_and_a_flood_is_cut_off() {
    let server = Server::new("");
    for (request, count) in [
        (json!({"phrase": "hello"}), 40),
        (json!({"chat": {"id": 1, "text": "a"}}), 40),
        (json!({"rename": "Anna"}), 60),
        (json!("ping"), 1000),
    ] {
        let mut client = Client::enter(&server, open_request("Anna"));
        (0..count).for_each(|_| client.send(request.clone()));
        assert_eq!(client.refusal(), "too-fast");
        if count == 1000 {
            while client.receive().is_some() {}
            assert!(client.received.len() < count && client.received.last().unwrap().contains("too-fast"));
        }
    }
}

fn open_from(server: &Server, address: &str) -> Client {
    let mut client = Client::connect_with(server, "protocol=1", Some(address));
    client.send(open_request("Anna"));
    client
}

#[test]
fn connections_are_limited_by_the_address_that_a_trusted_proxy_names() {
    let server = Server::new("--trust-proxy 127.0.0.1 --connections-per-address 1 --max-connections 2");
    let mut first = open_from(&server, "192.0.2.1");
    first.next("room");
    assert_eq!(open_from(&server, "192.0.2.9, 192.0.2.1").refusal(), "too-many-connections");
    let mut second = open_from(&server, "192.0.2.2");
    second.next("room");
    assert_eq!(open_from(&server, "192.0.2.3").refusal(), "server-full");
    drop(first);
    // The closed connection counts until the server has noticed.
    let is_admitted =
        || open_from(&server, "192.0.2.1").receive().is_some_and(|first| first.get("welcome").is_some());
    server.await_metric("pinochle_connections 1");
    assert!((0..100).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        is_admitted()
    }));
}

#[test]
fn tables_are_limited_and_an_untrusted_header_changes_nothing() {
    let server = Server::new("--tables-per-address 1");
    open_from(&server, "192.0.2.1").next("room");
    assert_eq!(open_from(&server, "192.0.2.2").refusal(), "too-many-tables");

    let server = Server::new("--trust-proxy 127.0.0.0/8 --tables-per-address 1 --max-tables 2");
    open_from(&server, "192.0.2.1").next("room");
    open_from(&server, "192.0.2.2").next("room");
    assert_eq!(open_from(&server, "192.0.2.3").refusal(), "too-many-tables");
}

#[test]
fn wrong_codes_run_out_but_a_token_still_returns() {
    let server = Server::new("");
    let host = Client::enter(&server, open_request("Anna"));
    let guess = |code: &str| Client::connect(&server).refusal_of(join_request(code, "Boris"));
    let allowed = (0..200).take_while(|_| guess("00000-00000") == "no-such-table").count();
    assert!((20..200).contains(&allowed));
    assert_eq!(host.rejoin(&server).seat(), Some(0));
}

#[test]
fn a_table_takes_twenty_spectators() {
    let server = Server::new("");
    let code = Client::enter(&server, open_request("Anna")).code;
    let watch = json!({"join": {"code": code.to_lowercase(), "name": "", "watch": true}});
    let spectators: Vec<_> = (0..20).map(|_| Client::enter(&server, watch.clone())).collect();
    assert!(spectators.iter().all(|spectator| spectator.seat().is_none()));
    assert_eq!(Client::connect(&server).refusal_of(watch), "table-full");
    assert_eq!(Client::enter(&server, join_request(&code, "Boris")).seat(), Some(1));
}

#[test]
fn a_client_that_never_reads_holds_nobody_up_and_is_dropped() {
    let server = Server::new("");
    let mut clients = seat_people(&server, 1, json!({"target": 10_000}));
    let mut never_reads =
        Client::enter(&server, json!({"join": {"code": clients[0].code, "name": "Dina", "watch": true}}));
    start(&mut clients);
    while clients[0].room["members"][1].is_object() {
        // The network's buffers hold a few games' messages.
        assert!(clients[0].room["game"].as_u64() < Some(100), "the client was never dropped");
        // Otherwise it would be dropped for its silence.
        never_reads.send(json!("pong"));
        clients[0].play(|room| is_over(room) || room["members"][1].is_null());
        let game = clients[0].room["game"].clone();
        if is_over(&clients[0].room) {
            clients[0].send(json!("rematch"));
            clients[0].play(|room| room["game"] != game);
        }
    }
    let hands = clients[0].hands.len();
    assert!(hands > 0 && clients[0].room["table"]["players"][0]["away"] == false);
}

#[test]
fn silent_connections_are_closed() {
    let server = Server::new("");
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(crate::server::TIMEOUT)).unwrap();
    let mut seated = Client::enter(&server, open_request("Anna"));
    assert_eq!(Client::connect(&server).refusal(), "silent");
    stream.read_to_end(&mut Vec::new()).unwrap();
    seated.next("ping");
}

#[test]
fn the_head_of_a_request_may_have_64_kib() {
    let server = Server::new("");
    let others = "GET /health HTTP/1.1\r\nhost: localhost\r\nx: \r\nconnection: close\r\n\r\n".len();
    let status = |bytes: usize| {
        server.get_with("/health", &format!("x: {}\r\n", "a".repeat(bytes - others)))[9..12].to_owned()
    };
    assert_eq!([status(65_536), status(65_537)], ["200", "431"]);
}

#[test]
fn an_address_at_its_limit_gives_up_an_abandoned_lobby_but_no_game() {
    let server = Server::new("--tables-per-address 3");
    let mut game = seat_people(&server, 1, json!({}));
    start(&mut game);
    let (mut abandoned, _waiting) = (seat_people(&server, 1, json!({})), seat_people(&server, 1, json!({})));
    game.iter_mut().chain(&mut abandoned).for_each(|client| client.socket.close(None).unwrap());
    server.await_metric("pinochle_tables_loaded 1");
    let _newest = Client::enter(&server, open_request("Anna"));
    assert_eq!(Client::connect(&server).refusal_of(open_request("Anna")), "too-many-tables");
    assert_eq!(Client::connect(&server).refusal_of(abandoned[0].rejoin_request()), "no-such-table");
    assert_eq!(game[0].rejoin(&server).room["game"], 1);
}
