//! Seeded runs in which servers and the database fail while people play through any server.

use std::{
    collections::HashMap,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread::{self, sleep},
    time::{Duration, Instant},
};

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{
    audit::audit,
    client::*,
    server::{Server, TIMEOUT},
    store::Store,
};

const OPTIONS: &str = "--lease-millis 500 --connections-per-address 100000 --away-seconds 3600";
const TABLES: usize = 3;
/// A player who hears nothing for this long tries another server.
const SILENCE: Duration = Duration::from_secs(1);
const THINKING: Duration = Duration::from_millis(15);

struct Site {
    store: Store,
    servers: Mutex<Vec<Server>>,
    /// For each table, the highest step and the most finished hands that anyone has seen.
    progress: [(AtomicU64, AtomicU64); TABLES],
    is_over: AtomicBool,
}

impl Site {
    /// Plays until the run is over, and returns every connection that it had.
    fn play(&self, table: usize, first: Client, seed: u64) -> Vec<Client> {
        let (request, mut rng) = (first.rejoin_request(), ChaCha20Rng::seed_from_u64(seed));
        let mut connections = Vec::new();
        drop(first);
        while !self.is_over.load(Relaxed) {
            let address = self.servers.lock().unwrap()[rng.next_u32() as usize % 3].address.clone();
            let Some(mut client) = Client::try_connect(&address, SILENCE) else {
                sleep(THINKING);
                continue;
            };
            client.send(request.clone());
            while let Some(message) = client.receive().filter(|_| !self.is_over.load(Relaxed)) {
                if let Some(reason) =
                    message["refused"]["reason"].as_str().filter(|&reason| reason != "stale")
                {
                    assert!(["restarting", "storage", "replaced"].contains(&reason), "{message}");
                    break;
                }
                let Some(shown) = message.pointer("/room/table") else { continue };
                self.progress[table].0.fetch_max(shown["step"].as_u64().unwrap(), Relaxed);
                self.progress[table].1.fetch_max(client.hands.len() as u64, Relaxed);
                if client.seat().is_some_and(|seat| client.room["turn"] == seat) {
                    sleep(THINKING);
                }
                client.answer();
            }
            client.socket.get_ref().shutdown(std::net::Shutdown::Both).ok();
            connections.push(client);
        }
        connections
    }

    fn wait_until(&self, what: &str, is_done: impl Fn() -> bool) {
        let started = Instant::now();
        while !is_done() {
            assert!(started.elapsed() < TIMEOUT, "no {what}");
            sleep(Duration::from_millis(10));
        }
    }

    /// Returns once this table has made a move that it had not.
    fn await_move(&self, table: usize) {
        let before = self.progress[table].0.load(Relaxed);
        self.wait_until("move", || self.progress[table].0.load(Relaxed) > before);
    }
}

/// Ends the players' threads even if the faults panic.
struct EndOfRun<'a>(&'a AtomicBool);

impl Drop for EndOfRun<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn run(seed: u64, faults: impl FnOnce(&Site, &mut ChaCha20Rng)) {
    let store = Store::postgres();
    let servers: Vec<Server> = (0..3).map(|_| Server::at(&store, OPTIONS)).collect();
    let tables = [(); TABLES].map(|()| {
        // Alone with its first lease, so that nothing fails before the run.
        let mut clients =
            seat_people(&servers[0], 4, json!({"preset": "standard", "min_bid": 10, "target": 10_000}));
        start(&mut clients);
        clients
    });
    let codes = tables.each_ref().map(|clients| clients[0].code.clone());
    let site =
        Site { store, servers: Mutex::new(servers), progress: Default::default(), is_over: false.into() };
    let connections: Vec<Client> = thread::scope(|scope| {
        let (site, end) = (&site, EndOfRun(&site.is_over));
        let players = (0..).zip(tables.into_iter().flatten()).map(|(index, client)| {
            scope.spawn(move || site.play(index / 4, client, seed * 100 + index as u64))
        });
        let players: Vec<_> = players.collect();
        faults(site, &mut ChaCha20Rng::seed_from_u64(seed));
        // A hand's cards are known once it is over.
        let hands = site.progress.each_ref().map(|(_, hands)| hands.load(Relaxed));
        site.wait_until("hand's end", || {
            (0..TABLES).all(|table| site.progress[table].1.load(Relaxed) > hands[table])
        });
        drop(end);
        players.into_iter().flat_map(|player| player.join().unwrap()).collect()
    });
    for code in codes {
        check(
            &site.store.sql().actions(&code),
            connections.iter().filter(|client| client.code == code).collect(),
        );
    }
}

/// All that anyone was shown must agree with the stored log, and with what the others were shown.
fn check(stored: &[String], connections: Vec<&Client>) {
    let hands = &connections.iter().max_by_key(|client| client.hands.len()).unwrap().hands;
    let actions: Vec<&str> =
        hands.iter().flat_map(|hand| texts(&hand["record"]["hands"][0]["actions"])).collect();
    assert_eq!(stored[..actions.len()], actions);
    let mut steps = HashMap::new();
    for client in connections {
        assert!(hands.starts_with(&client.hands));
        audit(client, hands);
        for message in client.received.iter().map(|text| text.parse::<Value>().unwrap()) {
            let Some(table) = message.pointer("/room/table") else { continue };
            let state = (table["sheet"].clone(), texts(&table["position"]["actions"]).len());
            assert_eq!(*steps.entry(table["step"].as_u64()).or_insert(state.clone()), state);
        }
    }
}

#[test]
fn a_hundred_kills_across_three_servers_lose_and_double_no_move() {
    run(1, |site, rng| {
        for _ in 0..100 {
            site.await_move(rng.next_u32() as usize % TABLES);
            sleep(Duration::from_micros(rng.next_u64() % 30_000));
            let victim = rng.next_u32() as usize % 3;
            site.servers.lock().unwrap()[victim].kill();
            let replacement = Server::at(&site.store, OPTIONS);
            site.servers.lock().unwrap()[victim] = replacement;
        }
    });
}

#[test]
fn servers_that_are_frozen_and_resumed_lose_and_double_no_move() {
    run(2, |site, rng| {
        for round in 0..6 {
            let signal = |signal| site.servers.lock().unwrap()[round % 3].signal(signal);
            sleep(Duration::from_micros(rng.next_u64() % 200_000));
            signal(Signal::STOP);
            // Every other freeze lasts until all tables go on without the server. The rest end near the lease's end.
            sleep(Duration::from_millis(300 + rng.next_u64() % 400));
            (0..TABLES).filter(|_| round % 2 == 0).for_each(|table| site.await_move(table));
            signal(Signal::CONT);
            (0..TABLES).for_each(|table| site.await_move(table));
        }
    });
}

#[test]
fn restarts_and_crashes_of_the_database_lose_and_double_no_move() {
    run(3, |site, rng| {
        let postgres = site.store.postgres.as_ref().unwrap();
        for mode in ["fast", "immediate", "fast", "immediate"] {
            (0..TABLES).for_each(|table| site.await_move(table));
            postgres.stop(mode);
            sleep(Duration::from_millis(rng.next_u64() % 4000));
            postgres.start();
        }
    });
}
