//! A club's evening under load: how long it takes to seat a round.

use std::{fmt, io, net::SocketAddr, time::Duration};

use axum::{body::Body, http::Request};
use futures_util::future::try_join_all;
use hyper_util::rt::TokioIo;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tokio::{
    net::TcpStream,
    time::{Instant, sleep},
};

use super::{clients::LoadTable, servers::Servers};
use crate::{
    protocol::{
        api::Credentials,
        clubs::{Created, EventTable, EventView},
    },
    rules::Rules,
};

const ROUNDS: usize = 5;
const HANDS: usize = 2;
const POLL: Duration = Duration::from_millis(50);
const MAX_POLLS: usize = 2400;

#[derive(Debug, Serialize)]
pub struct EventReport {
    store: &'static str,
    servers: usize,
    players: usize,
    duplicate: bool,
    /// By round, from the organiser's request until its answer.
    opening_ms: Vec<u128>,
    /// From that request until every player has read the event, joined their table and been dealt their cards.
    seating_ms: Vec<u128>,
    /// From the last table's end until the standings have the round.
    closing_ms: Vec<u128>,
}

impl fmt::Display for EventReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.duplicate { "duplicate" } else { "ordinary" };
        writeln!(
            f,
            "{} players, {ROUNDS} {kind} rounds; {}, servers: {}",
            self.players, self.store, self.servers
        )?;
        writeln!(f, "a round opens in {:?} ms", self.opening_ms)?;
        writeln!(f, "everyone has cards after {:?} ms", self.seating_ms)?;
        write!(f, "the standings follow the last table after {:?} ms", self.closing_ms)
    }
}

/// A player, and the server that they use.
struct Player {
    credentials: Credentials,
    server: SocketAddr,
}

async fn call<T: DeserializeOwned>(
    server: SocketAddr,
    key: &str,
    path: &str,
    body: Option<Value>,
) -> io::Result<T> {
    let stream = TokioIo::new(TcpStream::connect(server).await?);
    let (mut sender, connection) =
        hyper::client::conn::http1::handshake(stream).await.map_err(io::Error::other)?;
    tokio::spawn(connection);
    let request = Request::builder()
        .method(if body.is_some() { "POST" } else { "GET" })
        .uri(format!("/api/{path}"))
        .header("host", server.to_string())
        .header("authorization", format!("Bearer {key}"))
        .body(body.map(|body| body.to_string()).unwrap_or_default());
    let response = sender.send_request(request.map_err(io::Error::other)?).await.map_err(io::Error::other)?;
    let is_success = response.status().is_success();
    let bytes =
        axum::body::to_bytes(Body::new(response.into_body()), usize::MAX).await.map_err(io::Error::other)?;
    match is_success {
        true => Ok(serde_json::from_slice(&bytes)?),
        false => Err(io::Error::other(format!("refused: {}", String::from_utf8_lossy(&bytes)))),
    }
}

impl Player {
    async fn get<T: DeserializeOwned>(&self, path: &str) -> io::Result<T> {
        call(self.server, &self.credentials.key, path, None).await
    }

    async fn post<T: DeserializeOwned>(&self, path: &str, body: Value) -> io::Result<T> {
        call(self.server, &self.credentials.key, path, Some(body)).await
    }
}

pub async fn measure(
    count: usize,
    duplicate: bool,
    rules: Rules,
    servers: &Servers,
    store: &'static str,
) -> io::Result<EventReport> {
    let mut players = Vec::new();
    for (number, &server) in (0..count).zip(servers.addresses.iter().cycle()) {
        let credentials =
            call(server, "", "players", Some(json!({"name": format!("Player {number}")}))).await?;
        players.push(Player { credentials, server });
    }
    let organiser = &players[0];
    let Created { id: club } = organiser.post("clubs", json!({"name": "Load"})).await?;
    let settings = json!({
        "rules": rules, "rounds": ROUNDS, "hands": HANDS, "duplicate": duplicate, "speed": "instant", "break_seconds": 3600,
    });
    let Created { id } = organiser.post(&format!("clubs/{club}/events"), settings).await?;
    let event = format!("events/{id}");
    for player in &players {
        player.post::<Value>(&format!("clubs/{club}/members"), Value::Null).await?;
        player.post::<Value>(&format!("{event}/entrants"), Value::Null).await?;
    }

    let (opening_ms, seating_ms, closing_ms) = Default::default();
    let mut report = EventReport {
        store,
        servers: servers.addresses.len(),
        players: count,
        duplicate,
        opening_ms,
        seating_ms,
        closing_ms,
    };
    for round in 1..=ROUNDS {
        let started = Instant::now();
        let opened: EventView = organiser.post(&format!("{event}/rounds"), Value::Null).await?;
        report.opening_ms.push(started.elapsed().as_millis());
        let tables =
            try_join_all(opened.tables.iter().map(|table| sit_down(table, &players, &event))).await?;
        report.seating_ms.push(started.elapsed().as_millis());
        try_join_all(tables.into_iter().map(LoadTable::play_out)).await?;
        let started = Instant::now();
        let standings = round_end(organiser, &event).await?.standings;
        report.closing_ms.push(started.elapsed().as_millis());
        if standings.len() != count || standings.iter().any(|row| row.played != round * HANDS) {
            return Err(io::Error::other(format!(
                "the standings after round {round} lack a player or a hand"
            )));
        }
    }
    Ok(report)
}

/// Each player asks where they sit, as their page would.
async fn sit_down(table: &EventTable, players: &[Player], event: &str) -> io::Result<LoadTable> {
    let seated = players.iter().filter(|player| table.players.contains(&player.credentials.id));
    let ask = async |player: &Player| {
        let view: EventView = player.get(event).await?;
        view.seat
            .filter(|code| *code == table.code)
            .ok_or_else(|| io::Error::other("a player was given no seat"))?;
        io::Result::Ok((player.server, player.credentials.key.clone()))
    };
    LoadTable::join(&table.code, try_join_all(seated.map(ask)).await?).await
}

async fn round_end(organiser: &Player, event: &str) -> io::Result<EventView> {
    for _ in 0..MAX_POLLS {
        let view: EventView = organiser.get(event).await?;
        if !view.under_way {
            return Ok(view);
        }
        sleep(POLL).await;
    }
    Err(io::Error::other("the round did not end"))
}
