use std::time::Duration;

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
use serde_json::{Value, json};

use crate::{
    backup::copy,
    client::*,
    server::{Server, failure_of},
    store::Store,
};

/// On PostgreSQL, a server that was killed keeps its tables for this long.
const SHORT_LEASE: &str = "--lease-millis 500";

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

pub fn rejoin(server: &Server, clients: &mut [Client]) {
    for client in clients {
        let again = client.rejoin(server);
        assert_kept(client, &again);
        *client = again;
    }
}

#[test]
fn after_kill_9_at_random_moments_every_acknowledged_action_is_there() {
    let store = Store::new();
    let mut server = Server::at(&store, SHORT_LEASE);
    let mut clients = Vec::new();
    for people in [4, 4, 2] {
        let mut table = seat_people(&server, people, json!({"target": 10_000}));
        start(&mut table);
        clients.extend(table);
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
        server = Server::at(&store, SHORT_LEASE);
        rejoin(&server, &mut clients);
    }
    assert!(!clients[0].hands.is_empty());
}

/// The limit on a file's size stands in for a full disk: writes beyond it fail.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_cleanly_and_play_goes_on_when_there_is_room() {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
    let store = Store::sqlite();
    let mut server = Server::at(&store, SHORT_LEASE);
    let mut clients = seat_people(&server, 4, json!({"target": 300}));
    start(&mut clients);
    let pid = Pid::from_child(&server.process);
    let limit = |current| {
        prlimit(Some(pid), Resource::Fsize, Rlimit { current, ..getrlimit(Resource::Fsize) }).unwrap()
    };

    // Without a reader, SQLite would make room by emptying its write-ahead log.
    let mut reader = store.sql();
    reader.execute("BEGIN; SELECT count(*) FROM log");
    // Room for a few moves, and for part of one more.
    limit(Some(store.data.path().join("pinochle.sqlite-wal").metadata().unwrap().len() + 15_000));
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
    rejoin(&Server::at(&store, SHORT_LEASE), &mut clients);
}

#[test]
fn a_ping_is_answered_while_the_table_waits_for_the_disk() {
    let store = Store::new();
    let server = Server::at(&store, "");
    let mut host = Client::enter(&server, open_request("Anna"));
    let _blocked = store.block_writes();
    host.send(json!({"sit": 2}));
    host.send(json!("ping"));
    assert_eq!(host.receive().unwrap(), "pong");
}

#[test]
fn one_tables_conflict_reloads_that_table_and_fails_no_other_in_its_batch() {
    let store = Store::new();
    let server = Server::at(&store, "");
    let mut hosts = [(); 3].map(|()| Client::enter(&server, open_request("Anna")));
    let entry = r#"{"seat":{"seat":3,"person":null}}"#;
    store.sql().execute(&format!("INSERT INTO log VALUES ('{}', 2, 0, '{entry}')", hosts[1].code));
    // The first move holds the writer up, so the other two share a batch.
    let blocked = store.block_writes();
    for host in &mut hosts {
        host.send(json!({"sit": 2}));
        std::thread::sleep(Duration::from_millis(100));
    }
    drop(blocked);
    assert_eq!(hosts[1].refusal(), "restarting");
    hosts[1] = hosts[1].rejoin(&server);
    assert_eq!(hosts[1].seat(), Some(0));
    hosts[1].send(json!({"sit": 2}));
    hosts.iter_mut().for_each(|host| host.await_room(|room| room["members"][0]["seat"] == 2));
}

#[test]
fn an_abandoned_table_expires_for_good() {
    let store = Store::new();
    let mut server = Server::at(&store, &format!("{SHORT_LEASE} --expire-seconds 1"));
    let kept = seat_people(&server, 1, json!({}));
    let code = seat_people(&server, 1, json!({}))[0].code.clone();
    server.await_metric("pinochle_tables_expired_total 1");
    server.kill();
    let server = Server::at(&store, SHORT_LEASE);
    assert_eq!(Client::connect(&server).refusal_of(join_request(&code, "Anna")), "no-such-table");
    assert_eq!(store.sql().texts("SELECT DISTINCT code FROM log"), [&*kept[0].code]);
    assert_eq!(kept[0].rejoin(&server).seat(), Some(0));
}

/// Checks that everything in `old` is in `new`, which may have more fields.
fn assert_contains(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, old)| assert_contains(&new[key], old, &format!("{path}/{key}")));
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{path}");
            items.iter().enumerate().for_each(|(index, old)| assert_contains(&new[index], old, path));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

/// Each line of the `.jsonl` file is what the release d91b473 itself showed when it resumed that table.
#[test]
fn a_store_of_the_first_release_resumes_and_plays_on_beside_damaged_tables() {
    let (old, target) = (Store::of_first_release(), Store::new());
    old.sql().execute(
        r#"INSERT INTO log VALUES ('00000-00000', 0, 0, '{"open"');
           INSERT INTO log SELECT '11111-11111', 0, 0, entry FROM log WHERE step = 0 AND at > 0 LIMIT 1;
           INSERT INTO log VALUES ('11111-11111', 1, 0, '{"close":[null,null,null]}');
           INSERT INTO log VALUES ('22222-22222', 0, 0, CAST(x'22ff22' AS TEXT));
           INSERT INTO log VALUES (CAST(x'33ff' AS TEXT), 0, 0, '');"#,
    );
    if target.postgres.is_some() {
        assert_eq!(
            copy(&target, "restore", old.data.path()),
            json!({"tables": 6, "players": 0, "games": 0, "damaged": ["2222"]})
        );
    }
    let mut server = Server::at(if target.postgres.is_some() { &target } else { &old }, "");
    server.await_metric("pinochle_tables_loaded 0");
    for damaged in ["00000-00000", "11111-11111", "22222-22222"] {
        assert_eq!(Client::connect(&server).refusal_of(join_request(damaged, "Anna")), "no-such-table");
    }
    for line in include_str!("../data/server-store-v1.jsonl").lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let enter = |person: usize| {
            let token = &expected["tokens"][person];
            Client::enter(
                &server,
                json!({"join": {"code": expected["code"], "name": "", "token": token, "watch": false}}),
            )
        };
        let first = enter(0);
        assert_eq!(json!(first.hands), expected["hands"]);
        assert_contains(&first.room, &expected["room"], expected["table"].as_str().unwrap());

        let mut clients = [first, enter(1)];
        assert_eq!(clients.each_ref().map(Client::seat), [Some(0), Some(2)]);
        let (mut game, mut hands) = (expected["room"]["game"].as_u64().unwrap(), clients[0].hands.len());
        if clients[0].room["may_start"] == true {
            clients[0].send(json!("start"));
            (game, hands) = (game + 1, 0);
        }
        let has_played_on = |room: &Value| {
            room["game"] == game && room["table"]["sheet"].as_array().is_some_and(|sheet| sheet.len() > hands)
        };
        play(&mut clients, has_played_on);
        assert!(clients.iter().all(|client| has_played_on(&client.room)), "{}", expected["table"]);
    }
    let log = server.stop();
    let reported = ["0000", "1111", "2222"].map(|prefix| log.contains(&format!(r#""table":"{prefix}""#)));
    assert_eq!(reported, [true, true, target.postgres.is_none()], "{log}");
    assert!(!log.contains("11111"));
}

fn failure(store: &Store) -> String {
    failure_of(&mut store.command("serve --port 0"))
}

#[test]
fn a_store_that_is_newer_or_read_only_is_refused() {
    let store = Store::new();
    Server::at(&store, "").stop();
    store.sql().execute("UPDATE _sqlx_migrations SET version = 99 WHERE version = 2");
    assert!(failure(&store).contains("version 99, newer than this program"));
    store.sql().execute("UPDATE _sqlx_migrations SET version = 2 WHERE version = 99");
    if store.postgres.is_some() {
        store.sql().execute("ALTER DATABASE postgres SET default_transaction_read_only = on");
    } else {
        // A file's permissions do not stop root, but this byte of SQLite's header does.
        let mut bytes = std::fs::read(store.file()).unwrap();
        bytes[18] = 3;
        std::fs::write(store.file(), bytes).unwrap();
    }
    let refusal = failure(&store);
    assert!(refusal.replace('-', "").contains("readonly"), "{refusal}");
}

#[test]
fn a_sqlite_store_that_is_newer_damaged_or_in_use_is_left_alone() {
    let store = Store::sqlite();
    let server = Server::at(&store, "");
    assert!(failure(&store).contains("another server is using it"));
    drop(server);
    store.sql().execute("PRAGMA user_version = 99");
    assert!(failure(&store).contains("version 99, newer than this program"));

    let text = "a shopping list\n".repeat(20);
    std::fs::write(store.file(), &text).unwrap();
    assert!(failure(&store).contains("not a database"));
    assert_eq!(std::fs::read_to_string(store.file()).unwrap(), text);
}
