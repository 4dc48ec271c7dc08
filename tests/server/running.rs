use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    client::*,
    server::{Server, program},
    store::Store,
};

#[test]
fn the_server_says_that_it_is_online_and_how_it_is() {
    let server = Server::new("");
    let remote = server.get_with("/server.json", "origin: https://example.org\r\n");
    assert!(remote.contains("access-control-allow-origin: *"));
    assert!(remote.ends_with(r#"{"online":true,"protocol":1}"#));
    assert!(server.get("/server.json").ends_with(r#""protocol":1,"shared_addresses":[]}"#));
    assert!(server.get("/health").contains(r#""status":"ok""#));
    let mut clients = seat_people(&server, 3, json!({}));
    assert_eq!(clients[1].refusal_of(json!("start")), "not-host");
    for line in
        ["pinochle_connections 3", "pinochle_tables 1", r#"pinochle_refusals_total{reason="not-host"} 1"#]
    {
        server.await_metric(line);
    }
}

#[test]
fn a_shutdown_tells_clients_and_logs_no_secret() {
    let store = Store::new();
    let mut server = Server::at(&store, "");
    let mut host = Client::enter(&server, open_request("Anna"));
    let log = server.stop();
    assert_eq!(host.refusal(), "restarting");
    assert_eq!(host.receive(), None);
    assert!(!store.data.path().join("pinochle.sqlite-wal").exists());

    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let events: Vec<_> =
        lines.filter(|line| line["level"] == "INFO").map(|line| line["message"].clone()).collect();
    assert_eq!(events, ["serving", "table opened", "stopped"]);
    let stored = store.sql().texts("SELECT entry FROM log UNION ALL SELECT opener FROM tables").concat();
    assert!(stored.contains("Anna") && !stored.contains("127.0.0.1"));
    assert!(!log.contains(&host.code) && !log.contains(&host.token) && !stored.contains(&host.token));
    assert_eq!(host.rejoin(&Server::at(&store, "")).seat(), Some(0));
}

#[test]
fn the_load_generator_plays_and_cleans_up() {
    let scratch = TempDir::new().unwrap();
    let options = "load --json --tables 3 --bot-tables 1 --move-millis 10 --seconds 3 --scratch";
    let output = program().args(options.split(' ')).arg(scratch.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["connections"], 13);
    assert!(report["moves"].as_u64() > Some(0) && report["p99_ms"].as_f64() >= report["p50_ms"].as_f64());
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_load_generator_plays_an_evening() {
    let scratch = TempDir::new().unwrap();
    let output =
        program().args("load --json --event 5 --scratch".split(' ')).arg(scratch.path()).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!((&report["players"], report["seating_ms"].as_array().unwrap().len()), (&json!(5), 5));
}

#[test]
fn the_load_generator_compares_the_engines_and_leaves_the_database_as_it_was() {
    let store = Store::postgres();
    let options = "load --json --tables 3 --move-millis 10 --seconds 1 --compare --servers 2 --database";
    let mut load = program();
    load.args(options.split(' '))
        .arg(store.postgres.as_ref().unwrap().url())
        .arg("--scratch")
        .arg(store.data.path());
    let output = load.output().unwrap();
    let reports = output.stdout.trim_ascii().split(|&byte| byte == b'\n').map(|line| {
        let report: Value = serde_json::from_slice(line).unwrap_or_else(|_| panic!("{output:?}"));
        json!([
            report["store"],
            report["servers"],
            report["database_per_move"]["commits"].as_f64() > Some(0.0)
        ])
    });
    assert_eq!(
        reports.collect::<Value>(),
        json!([["SQLite", 1, false], ["PostgreSQL", 1, true], ["PostgreSQL", 2, true]])
    );
    assert_eq!(store.sql().texts("SELECT tablename::text FROM pg_tables WHERE tablename = 'log'"), [""; 0]);
}

#[test]
fn metrics_can_be_kept_to_an_address_of_their_own() {
    use std::io::BufRead;
    let mut server = Server::new("--metrics-address 127.0.0.1:0");
    assert!(!server.get("/metrics").contains("pinochle_"));
    let lines = std::io::BufReader::new(server.process.stderr.take().unwrap()).lines();
    let address = |line: String| Some(line.parse::<Value>().ok()?["metrics_address"].as_str()?.to_owned());
    server.address = lines.map(Result::unwrap).find_map(address).unwrap();
    server.await_metric("pinochle_tables 0");
    assert!(server.get("/server.json").starts_with("HTTP/1.1 404"));
}

#[test]
fn a_server_open_to_other_machines_prints_their_addresses_and_tells_only_its_own_page() {
    let mut server = Server::new("--bind 0.0.0.0");
    let info = |answer: String| serde_json::from_str::<Value>(answer.lines().last().unwrap()).unwrap();
    let proxied = info(server.get_with("/server.json", "x-forwarded-for: 192.0.2.1\r\n"));
    assert_eq!(proxied, json!({"online": true, "protocol": 1}));
    let own = info(server.get("/server.json"));
    server.kill();
    let expected =
        texts(&own["shared_addresses"]).into_iter().map(|address| format!("Others can open {address}\n"));
    assert_eq!(std::io::read_to_string(&mut server.output).unwrap(), expected.collect::<String>());
}

/// No thread can have a stack of this size.
const IMPOSSIBLE_STACK: &str = "1000000000000000000";

#[test]
fn a_thread_that_cannot_start_is_an_error_and_not_a_panic() {
    let scratch = TempDir::new().unwrap();
    for (options, cause) in [
        ("load --tables 1 --seconds 1 --scratch", "the server did not start"),
        ("serve --port 0 --data", "cannot start a thread"),
    ] {
        let mut command = program();
        command.args(options.split(' ')).arg(scratch.path()).env("RUST_MIN_STACK", IMPOSSIBLE_STACK);
        let output = command.output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(error.contains(cause) && error.lines().count() == 1, "{error}");
        assert_eq!(output.status.code(), Some(1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_cannot_be_written_causes_no_panic() {
    use rustix::process::{Pid, Signal, kill_process};
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
    let scratch = TempDir::new().unwrap();
    let command = |options: &str| {
        let mut command = program();
        command.args(options.split(' ')).arg(scratch.path()).stdout(full()).stderr(full());
        command
    };
    let load = command("load --tables 1 --seconds 1 --move-millis 10 --scratch").status().unwrap();
    assert_eq!(load.code(), Some(1));

    let mut server = command("serve --port 0 --data").spawn().unwrap();
    // The store is created after the server has begun to catch signals.
    while !scratch.path().join("pinochle.sqlite").exists() && server.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&server), Signal::TERM).unwrap();
    assert!(server.wait().unwrap().success());
}
