//! The connection between a server and PostgreSQL.

use std::{
    fs,
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    process::Command,
    sync::{Arc, Mutex},
    thread,
};

use serde_json::json;

use crate::{
    client::*,
    postgres::Postgres,
    server::{LONG_LEASE, Server, failure_of},
    store::Store,
};

/// What the proxy does with the next commit, before it cuts the connection.
#[derive(Clone, Copy, Debug)]
enum Cut {
    DropsCommit,
    DropsAnswer,
}

fn proxy(database_port: u16, cut: Arc<Mutex<Option<Cut>>>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for mut near in listener.incoming().flatten() {
            let mut far = TcpStream::connect(("127.0.0.1", database_port)).unwrap();
            let (mut answers, mut back, cut) =
                (far.try_clone().unwrap(), near.try_clone().unwrap(), cut.clone());
            thread::spawn(move || std::io::copy(&mut answers, &mut back));
            thread::spawn(move || {
                let mut buffer = [0; 1 << 16];
                while let Ok(length @ 1..) = near.read(&mut buffer) {
                    let is_commit = buffer[..length].ends_with(b"COMMIT\0");
                    let cut = cut.lock().unwrap().take_if(|_| is_commit);
                    cut.inspect(|_| near.shutdown(Shutdown::Both).unwrap());
                    if !matches!(cut, Some(Cut::DropsCommit)) {
                        far.write_all(&buffer[..length]).ok();
                    }
                }
                far.shutdown(Shutdown::Write)
            });
        }
    });
    port
}

#[test]
fn a_commit_that_gets_no_answer_is_resolved_whichever_way_it_went() {
    let (store, cut) = (Store::postgres(), Arc::new(Mutex::new(None)));
    let port = proxy(store.postgres.as_ref().unwrap().port, cut.clone());
    let url = format!("postgres://pinochle@127.0.0.1:{port}/postgres?sslmode=disable");
    let server = Server::at(&store, &format!("{LONG_LEASE} --database {url}"));
    let mut clients = seat_people(&server, 4, json!({}));
    start(&mut clients);
    for how in [Cut::DropsAnswer, Cut::DropsCommit] {
        let room = clients[0].room.clone();
        let turn = room["turn"].as_u64().unwrap() as usize;
        *cut.lock().unwrap() = Some(how);
        let action = clients[turn].action();
        clients[turn].send(action);
        clients
            .iter_mut()
            .for_each(|client| client.await_room(|next| next["table"]["step"] != room["table"]["step"]));
        assert!(cut.lock().unwrap().is_none(), "{how:?} did not happen");
    }
    assert_eq!(store.sql().actions(&clients[0].code), ["bid 10", "pass"]);
    server.await_metric("pinochle_store_failures_total 1");
}

#[test]
fn the_database_is_reached_over_tls_and_its_password_is_never_printed() {
    let mut postgres = Postgres::new();
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -days 1 \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE -keyout server.key -out server.crt";
    let made =
        Command::new("openssl").args(request.split_whitespace()).current_dir(postgres.file("")).output();
    assert!(made.unwrap().status.success());
    postgres.give(&postgres.file("server.key"));
    fs::write(postgres.file("pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust").unwrap();
    postgres.settings += "\nssl = on";
    postgres.stop("fast");
    postgres.start();

    let url = format!("postgres://pinochle:hunter2@localhost:{}/postgres", postgres.port);
    let trusted = format!("{url}?sslmode=verify-full&sslrootcert={}", postgres.file("server.crt").display());
    let store = Store::sqlite();
    let mut server = Server::at(&store, &format!("--database {trusted}"));
    Client::enter(&server, open_request("Anna"));
    let mut printed = vec![server.stop()];
    for (url, cause) in [
        (format!("{url}?sslmode=verify-full"), "certificate"),
        (format!("{url}?sslmode=disable"), "no encryption"),
        (format!("{url}?sslmode=always"), "always"),
        (url.replace("postgres://", "mysql://"), "postgres://USER"),
    ] {
        printed.push(failure_of(store.command("serve --port 0").arg("--database").arg(url)));
        assert!(printed.last().unwrap().contains(cause), "{printed:?}");
    }
    assert!(!printed.concat().contains("hunter2") && !store.file().exists(), "{printed:?}");
}
