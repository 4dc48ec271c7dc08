use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    client::*,
    server::{PROGRAM, Server},
};

#[test]
fn the_server_says_that_it_is_online_and_how_it_is() {
    let server = Server::new("");
    let about = server.get("/server.json");
    assert!(
        about.contains("access-control-allow-origin: *")
            && about.ends_with(r#"{"online":true,"protocol":1}"#)
    );
    assert!(server.get("/health").contains(r#""status":"ok""#));
    let mut clients = seat_people(&server, 3, json!({}));
    assert_eq!(clients[1].refusal_of(json!("start")), "not-host");
    for line in
        ["pinochle_connections 3", "pinochle_tables 1", r#"pinochle_refusals_total{reason="not-host"} 1"#]
    {
        server.await_metric(line);
    }
}

#[cfg(unix)]
#[test]
fn a_shutdown_tells_clients_and_logs_no_secret() {
    use rustix::process::{Pid, Signal, kill_process};
    let data = TempDir::new().unwrap();
    let mut server = Server::at(data.path(), "");
    let mut host = Client::enter(&server, open_request("Anna"));
    kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
    assert_eq!(host.refusal(), "restarting");
    assert_eq!(host.receive(), None);
    assert!(server.process.wait().unwrap().success());
    assert!(!data.path().join("pinochle.sqlite-wal").exists());

    let log = std::io::read_to_string(server.process.stderr.take().unwrap()).unwrap();
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let events: Vec<_> =
        lines.filter(|line| line["level"] == "INFO").map(|line| line["message"].clone()).collect();
    assert_eq!(events, ["serving", "table opened", "stopped"]);
    let stored =
        String::from_utf8_lossy(&std::fs::read(data.path().join("pinochle.sqlite")).unwrap()).into_owned();
    assert!(!log.contains(&host.code) && !log.contains(&host.token) && !stored.contains(&host.token));
    assert_eq!(host.rejoin(&Server::at(data.path(), "")).seat(), Some(0));
}

#[test]
fn the_load_generator_plays_and_cleans_up() {
    let scratch = TempDir::new().unwrap();
    let options = "load --json --tables 3 --bot-tables 1 --move-millis 10 --seconds 3 --scratch";
    let output = Command::new(PROGRAM).args(options.split(' ')).arg(scratch.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["connections"], 13);
    assert!(report["moves"].as_u64() > Some(0) && report["p99_ms"].as_f64() >= report["p50_ms"].as_f64());
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
}
