//! Times that `docs/hosting.md` reports. `scripts/bench-server` runs them on a release build.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread::{self, sleep},
    time::{Duration, Instant},
};

use rustix::process::Signal;
use serde_json::json;

use crate::{
    backup::copy,
    client::*,
    cluster::seat_across,
    postgres::Postgres,
    server::{Server, program},
    store::Store,
};

const NO_LIMITS: &str = "--connections-per-address 100000 --tables-per-address 100000 --max-tables 100000";

/// A store of the first release with 20,000 copies of its longest table, of which 19,000 are long idle.
fn large_store() -> Store {
    let store = Store::of_first_release();
    store.sql().execute(
        "CREATE TEMP TABLE model AS SELECT * FROM log
           WHERE code = (SELECT code FROM log GROUP BY code ORDER BY count(*) DESC LIMIT 1);
         DELETE FROM log;
         WITH RECURSIVE copies (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n < 19999)
         INSERT INTO log SELECT printf('%05d-00000', n), step, iif(n % 20, 0, unixepoch() * 1000 + 3600000), entry
           FROM copies CROSS JOIN model",
    );
    let rows = store.sql().texts("SELECT CAST(count(*) AS TEXT) FROM log").remove(0);
    println!("a store of {rows} entries, {} MB", store.file().metadata().unwrap().len() / 1_000_000);
    store
}

/// Plays a move every 20 ms until told to stop, and returns how long each took to reach the mover.
fn time_moves(mut clients: Vec<Client>, stop: &AtomicBool) -> Vec<Duration> {
    let mut times = Vec::new();
    while !stop.load(Relaxed) {
        sleep(Duration::from_millis(20));
        let (step, sent) = (clients[0].room["table"]["step"].clone(), Instant::now());
        let is_move = !clients[0].room["turn"].is_null();
        clients.iter_mut().for_each(Client::answer);
        while clients[0].room["table"]["step"] == step {
            clients[0].next("room");
        }
        times.extend(is_move.then(|| sent.elapsed()));
        clients.iter_mut().for_each(|client| client.await_room(|room| room["table"]["step"] != step));
    }
    times
}

#[test]
#[ignore = "a benchmark"]
fn starting_with_20_000_tables_and_playing_while_19_000_expire() {
    let (sqlite, postgres) = (large_store(), Store::on(Postgres::with("")));
    let started = Instant::now();
    copy(&postgres, "restore", sqlite.data.path());
    println!("moved into PostgreSQL in {:.1?}", started.elapsed());
    for (name, store) in [("SQLite", &sqlite), ("PostgreSQL", &postgres)] {
        for which in ["first", "second"] {
            let started = Instant::now();
            let mut server = Server::at(store, "");
            println!("{name}: the {which} start took {:.0?}", started.elapsed());
            server.stop();
        }
        // Expiry begins a 24th of this time after the start.
        let (server, stop) =
            (Server::at(store, &format!("{NO_LIMITS} --expire-seconds 120")), AtomicBool::new(false));
        let started = Instant::now();
        let mut times: Vec<Duration> = thread::scope(|scope| {
            let tables = [(); 4].map(|()| {
                let mut clients = seat_people(&server, 4, json!({"target": 10_000}));
                start(&mut clients);
                scope.spawn(|| time_moves(clients, &stop))
            });
            while !server.get("/metrics").contains("pinochle_tables_expired_total 19000") {
                sleep(Duration::from_millis(500));
            }
            stop.store(true, Relaxed);
            tables.into_iter().flat_map(|table| table.join().unwrap()).collect()
        });
        times.sort();
        let [median, p99, longest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!(
            "{name}: 19,000 tables expired in {:.0?}; of {} moves, median {median:.1?}, p99 {p99:.1?}, longest {longest:.1?}",
            started.elapsed() - Duration::from_secs(5),
            times.len()
        );
    }
}

#[test]
#[ignore = "a benchmark"]
fn failing_over() {
    const TABLES: usize = 500;
    let files = rustix::process::getrlimit(rustix::process::Resource::Nofile);
    let files = rustix::process::Rlimit { current: files.maximum, ..files };
    rustix::process::setrlimit(rustix::process::Resource::Nofile, files).unwrap();
    for (name, signal) in [("SIGTERM", Signal::TERM), ("kill -9", Signal::KILL), ("SIGSTOP", Signal::STOP)] {
        let store = Store::on(Postgres::with(""));
        let servers = [(); 2].map(|()| Server::at(&store, NO_LIMITS));
        let mut tables: Vec<Vec<Client>> = (0..TABLES).map(|_| seat_across(&servers, json!({}))).collect();
        tables.iter_mut().for_each(|clients| start(clients));
        let (failed, survivor) = (Instant::now(), &servers[1]);
        servers[0].signal(signal);
        thread::scope(|scope| {
            for clients in &mut tables {
                scope.spawn(|| {
                    // The second player is on the server that stays, and is told. The page then waits this long.
                    while clients[1].receive().is_some() {}
                    sleep(Duration::from_millis(250));
                    *clients = clients.iter().map(|client| client.rejoin(survivor)).collect();
                    let turn = clients[3].room["turn"].as_u64().unwrap() as usize;
                    let action = clients[turn].action();
                    clients[turn].send(action);
                    clients[3].await_room(|room| room["turn"] != turn);
                });
            }
        });
        println!(
            "{name}: all {TABLES} tables had their players back and a move made after {:.1?}",
            failed.elapsed()
        );
    }
}

#[test]
#[ignore = "a benchmark"]
fn load_on_both_engines() {
    let postgres = Postgres::with("");
    let load =
        program().args(["load", "--compare", "--servers", "2", "--database", &postgres.url()]).status();
    assert!(load.unwrap().success());
}

#[test]
#[ignore = "a benchmark"]
fn seating_an_evening_of_200() {
    let postgres = Postgres::with("");
    for kind in [&[][..], &["--duplicate"]] {
        let both = ["--compare", "--servers", "2", "--database", &postgres.url()];
        assert!(program().args(["load", "--event", "200"]).args(both).args(kind).status().unwrap().success());
    }
}

/// Players with ten games each on average, four to a game, all of them on the leaderboards.
fn fill_with_players(store: &Store, players: u64) {
    let numbers = |count: u64| {
        format!(
            "WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < {})",
            count - 1
        )
    };
    // Ids are spread as random ones are.
    let id =
        |number: &str| format!("CAST(1000000000000 + ({number}) * 2654435761 % 999999999989 AS TEXT) || 'a'");
    let player = |seat: u64| id(&format!("(n * {} + {seat}) % {players}", [1, 3, 7, 11][seat as usize]));
    let (people, games) = (numbers(players), numbers(10 * players));
    let seats: Vec<String> = (0..4).map(|seat| format!(r#"{{"id":"' || {} || '"}}"#, player(seat))).collect();
    let month = if store.postgres.is_some() { "to_char(now(), 'YYYYMM')" } else { "strftime('%Y%m')" };
    let mut sql = store.sql();
    sql.execute(&format!(
        r#"{people} INSERT INTO players (id, key_hash, name, picture, created_at, games, met) SELECT {0}, {0}, 'Anna', 0, 0, 40, 100 FROM numbers;
        {people} INSERT INTO ratings SELECT {0}, 'basic', n * 7919 % 3000000, 50000, 40, CAST({month} AS BIGINT), n * 104729 % 99991, 1 FROM numbers;
        {games} INSERT INTO games SELECT {0}, '{{"id":"' || {0} || '","played_at":' || n || ',"rules":"basic","public":true,"rated":true,"totals":[1000,500],"winner":0,"seats":[{1}]}}', '{2}' FROM numbers ORDER BY 1"#,
        id("n"),
        seats.join(","),
        "x".repeat(400),
    ));
    for seat in 0..4 {
        let (own, other, game) = (player(seat), player((seat + 2) % 4), id("n"));
        sql.execute(&format!(
            "{games} INSERT INTO game_players SELECT {own}, n, {game}, 1, n % 50 * 10 FROM numbers WHERE true ORDER BY 1 ON CONFLICT DO NOTHING;
             {games} INSERT INTO rating_history SELECT {own}, 'basic', 1 + n / {players} * 4 + {seat}, n, 1500 FROM numbers WHERE true ORDER BY 1 ON CONFLICT DO NOTHING;
             {people} INSERT INTO acquaintances SELECT {own}, {other}, 10, 10, n FROM numbers WHERE true ON CONFLICT DO NOTHING"
        ));
    }
    sql.execute("ANALYZE");
}

#[test]
#[ignore = "a benchmark"]
fn reading_among_a_million_games() {
    const READS: usize = 300;
    for engine in ["SQLite", "PostgreSQL"] {
        for players in [10_000, 100_000] {
            let store = if engine == "SQLite" {
                Store::sqlite()
            } else {
                Store::on(Postgres::with("fsync = off\nmax_wal_size = 4GB"))
            };
            Server::at(&store, "").stop();
            fill_with_players(&store, players);
            let ids = store.sql().texts(&format!("SELECT id FROM players ORDER BY random() LIMIT {READS}"));
            let server = Server::at(&store, NO_LIMITS);
            let median = |path: &str, list: &str, length: usize| {
                let time = |id: &String| {
                    let started = Instant::now();
                    let answer = server.read(&path.replace("ID", id), None);
                    assert_eq!(answer[list].as_array().unwrap().len(), length, "{answer}");
                    started.elapsed()
                };
                let mut times: Vec<Duration> = ids.iter().map(time).collect();
                times.sort();
                times[READS / 2]
            };
            let (profile, history) =
                (median("players/ID", "best_melds", 3), median("players/ID/games", "games", 20));
            let boards = ["month", "all-time"]
                .map(|period| median(&format!("leaderboards/basic/{period}"), "leaders", 50));
            println!(
                "{engine}, {players} players: profile {profile:.2?}, history {history:.2?}, leaderboards {boards:.2?}"
            );
        }
    }
}
