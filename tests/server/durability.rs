use std::{path::Path, process::Command, time::Duration};

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    client::*,
    server::{PROGRAM, Server},
};

/// Checks that a client which has just rejoined finds all that it was shown before.
fn assert_kept(before: &Client, after: &Client) {
    let (was, is) = (&before.room["table"], &after.room["table"]);
    assert_eq!(after.seat(), before.seat());
    assert!(is["step"].as_u64() >= was["step"].as_u64(), "{was} became {is}");
    assert!(after.hands.starts_with(&before.hands));
    let since = after.hands.get(was["sheet"].as_array().unwrap().len());
    let actions = match since {
        _ if is["position"]["dealer"] == was["position"]["dealer"] => &is["position"]["actions"],
        Some(hand) if was["stage"] != "score" => &hand["record"]["hands"][0]["actions"],
        _ => return assert_eq!(was["stage"], "score"),
    };
    assert!(texts(actions).starts_with(&texts(&was["position"]["actions"])), "{was} became {is}");
    if is["step"] == was["step"] {
        assert_eq!(is["own"], was["own"]);
    }
}

fn rejoin(server: &Server, clients: &mut [Client]) {
    for client in clients {
        let again = client.rejoin(server);
        assert_kept(client, &again);
        *client = again;
    }
}

#[test]
fn after_kill_9_at_random_moments_every_acknowledged_action_is_there() {
    let data = TempDir::new().unwrap();
    let mut server = Server::at(data.path(), "");
    let mut clients = Vec::new();
    for people in [4, 4, 2] {
        let mut party = party(&server, people, json!({"target": 10_000}));
        start(&mut party);
        clients.extend(party);
    }
    let step = |room: &Value| room["table"]["step"].as_u64().unwrap();
    let mut rng = ChaCha20Rng::seed_from_u64(9);
    for _ in 0..20 {
        // The kill comes a moment after the first table has made some moves, while the others play on.
        let (goal, delay) = (step(&clients[0].room) + 1 + rng.next_u64() % 12, rng.next_u64() % 3000);
        let (first, others) = clients.split_first_mut().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| play(others, |_| false));
            first.play(|room| step(room) >= goal);
            std::thread::sleep(Duration::from_micros(delay));
            server.kill();
            first.play(|_| false);
        });
        server = Server::at(data.path(), "");
        rejoin(&server, &mut clients);
    }
    assert!(!clients[0].hands.is_empty());
}

/// The limit on a file's size stands in for a full disk: writes beyond it fail.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_cleanly_and_play_goes_on_when_there_is_room() {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
    let data = TempDir::new().unwrap();
    let mut server = Server::at(data.path(), "");
    let mut clients = party(&server, 4, json!({"target": 300}));
    start(&mut clients);
    let pid = Pid::from_child(&server.process);
    let limit = |current| {
        prlimit(Some(pid), Resource::Fsize, Rlimit { current, ..getrlimit(Resource::Fsize) }).unwrap()
    };

    // Room for a few moves, and for part of one more.
    limit(Some(data.path().join("pinochle.sqlite-wal").metadata().unwrap().len() + 15_000));
    std::thread::scope(|scope| {
        for client in &mut clients {
            scope.spawn(|| assert_eq!(client.play(|_| false).unwrap(), "storage"));
        }
    });
    let stuck = clients[0].room["table"].clone();
    assert!(server.get("/health").starts_with("HTTP/1.1 503"));
    assert_eq!(Client::connect(&server).refusal_of(open_request("Dina")), "storage");
    rejoin(&server, &mut clients);
    assert_eq!(clients[0].room["table"]["position"], stuck["position"]);

    limit(getrlimit(Resource::Fsize).current);
    assert!(server.get("/health").starts_with("HTTP/1.1 200"));
    play(&mut clients, is_over);
    assert!(clients.iter().all(|client| is_over(&client.room)));
    server.kill();
    rejoin(&Server::at(data.path(), ""), &mut clients);
}

#[test]
fn an_abandoned_table_expires_for_good() {
    let data = TempDir::new().unwrap();
    let mut server = Server::at(data.path(), "--expire-seconds 1");
    let kept = party(&server, 1, json!({}));
    let code = party(&server, 1, json!({}))[0].code.clone();
    server.await_metric("pinochle_tables_expired_total 1");
    server.kill();
    let server = Server::at(data.path(), "");
    assert_eq!(Client::connect(&server).refusal_of(join_request(&code, "Anna")), "no-such-table");
    assert_eq!(kept[0].rejoin(&server).seat(), Some(0));
}

fn database(data: &Path, sql: &str) {
    rusqlite::Connection::open(data.join("pinochle.sqlite")).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_store_of_schema_1_resumes_beside_a_damaged_table() {
    let data = TempDir::new().unwrap();
    database(data.path(), include_str!("../data/server-store-v1.sql"));
    database(data.path(), "INSERT INTO log VALUES ('00000-00000', 0, 0, '{\"open\"')");
    let expected: Value = serde_json::from_str(include_str!("../data/server-store-v1.json")).unwrap();
    let server = Server::at(data.path(), "");
    let client = Client::enter(&server, expected["request"].clone());
    assert_eq!(client.hands, *expected["hands"].as_array().unwrap());
    for (pointer, value) in expected["room"].as_object().unwrap() {
        assert_eq!(client.room.pointer(pointer), Some(value), "{pointer}");
    }
}

fn failure(data: &Path) -> String {
    let output = Command::new(PROGRAM).args(["serve", "--port", "0", "--data"]).arg(data).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_store_that_is_newer_damaged_or_in_use_is_left_alone() {
    let data = TempDir::new().unwrap();
    let server = Server::at(data.path(), "");
    assert!(failure(data.path()).contains("another server is using it"));
    drop(server);
    database(data.path(), "PRAGMA user_version = 2");
    assert!(failure(data.path()).contains("version 2, newer than this program"));

    let (file, text) = (data.path().join("pinochle.sqlite"), "a shopping list\n".repeat(20));
    std::fs::write(&file, &text).unwrap();
    assert!(failure(data.path()).contains("not a database"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
}
