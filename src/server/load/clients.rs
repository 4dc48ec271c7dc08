//! The clients at one table, who play real games, check the deals and ask for rematches.

use std::{io, net::SocketAddr, time::Duration};

use futures_util::{SinkExt, StreamExt, future::select_all};
use serde::{Deserialize, de::IgnoredAny};
use tokio::{
    net::TcpStream,
    time::{Instant, timeout_at},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, Utf8Bytes, protocol::WebSocketConfig},
};

use crate::{
    bots,
    protocol::socket::{
        ClientMessage, DealChecker, DealVerdict, RoomView, SOCKET_PATH, ServerMessage, TableSettings,
    },
    rules::{Seat, Seed},
    table::Stage,
};

/// A server that takes this long over one answer has failed.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);

/// The few fields that a client reads from every room. Reading a whole room replays its hand, which
/// would cost the generator more than the room costs the server.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Summary {
    Room(RoomSummary),
}

#[derive(Deserialize)]
struct RoomSummary {
    turn: Option<Seat>,
    table: Option<TableSummary>,
}

#[derive(Deserialize)]
struct TableSummary {
    step: u32,
    stage: Stage,
    position: PositionSummary,
}

#[derive(Deserialize)]
struct PositionSummary {
    actions: Vec<IgnoredAny>,
}

struct Client {
    socket: WebSocketStream<TcpStream>,
    checker: DealChecker,
    /// The latest room message.
    room: Utf8Bytes,
    step: u32,
    turn: Option<Seat>,
    seat: Option<Seat>,
    is_over: bool,
    /// The last step at which this client proceeded from a pause, or asked for a rematch.
    answered: u32,
}

pub struct LoadTable {
    clients: Vec<Client>,
    code: Option<String>,
    pub latencies: Vec<Duration>,
}

impl LoadTable {
    /// Seats the clients, and starts their game.
    pub async fn open(
        servers: &[SocketAddr],
        settings: TableSettings,
        clients: usize,
    ) -> io::Result<LoadTable> {
        let mut table = LoadTable { clients: Vec::new(), code: None, latencies: Vec::new() };
        for index in 0..clients {
            let name = format!("Player {index}");
            let message = match table.code.clone() {
                None => ClientMessage::Open { name, settings, key: None },
                Some(code) => ClientMessage::Join { code, name, token: None, watch: false, key: None },
            };
            let mut client = Client::connect(servers[index % servers.len()]).await?;
            client.send(&message).await?;
            table.clients.push(client);
            table.expect(|table| !table.clients[index].room.is_empty()).await?;
        }
        table.clients[0].send(&ClientMessage::Start).await?;
        table.expect(|table| table.clients.iter().all(|client| client.step > 0)).await?;
        Ok(table)
    }

    /// Brings players, each by their server and key, to an event's table, and waits for its first deal.
    pub async fn join(code: &str, players: Vec<(SocketAddr, String)>) -> io::Result<LoadTable> {
        let mut table = LoadTable { clients: Vec::new(), code: None, latencies: Vec::new() };
        for (server, key) in players {
            let (mut client, code, name) = (Client::connect(server).await?, code.into(), String::new());
            client
                .send(&ClientMessage::Join { code, name, token: None, watch: false, key: Some(key) })
                .await?;
            table.clients.push(client);
        }
        table.expect(|table| table.clients.iter().all(|client| client.step > 0)).await?;
        Ok(table)
    }

    /// Plays an event's game to its end, at full speed.
    pub async fn play_out(mut self) -> io::Result<()> {
        while !self.clients[0].is_over {
            self.take_step().await?;
        }
        Ok(())
    }

    async fn take_step(&mut self) -> io::Result<()> {
        let step = self.clients[0].step;
        self.make_move().await?;
        self.expect(|table| table.clients.iter().all(|client| client.step > step)).await
    }

    /// Plays on at full speed, so that the tables are not all at the same point of a hand.
    pub async fn warm_up(&mut self, steps: u32) -> io::Result<()> {
        while self.clients[0].step <= steps {
            self.take_step().await?;
        }
        Ok(())
    }

    /// Answers the server, and makes no move.
    pub async fn idle(&mut self, until: Instant) -> io::Result<()> {
        self.listen(until, |_| false).await
    }

    /// Makes a move at every interval at which one of the clients is on turn.
    pub async fn play(mut self, mut due: Instant, interval: Duration, end: Instant) -> io::Result<LoadTable> {
        while due < end && Instant::now() < end {
            self.idle(due).await?;
            due += interval;
            let latency = self.make_move().await?;
            self.latencies.extend(latency);
        }
        Ok(self)
    }

    /// Returns the move's latency, if one of the clients is on turn.
    async fn make_move(&mut self) -> io::Result<Option<Duration>> {
        let Some(latest) = self.clients.iter().max_by_key(|client| client.step) else { return Ok(None) };
        let (step, turn) = (latest.step, latest.turn);
        self.expect(|table| table.clients.iter().all(|client| client.step >= step)).await?;
        let Some(client) = self.clients.iter_mut().find(|client| client.seat == turn) else {
            return Ok(None);
        };
        let Some(view) = client.read_room()?.table.and_then(|table| table.decision()) else {
            return Ok(None);
        };
        let action = bots::rule_of_thumb(&view).ok_or_else(|| io::Error::other("no move was found"))?;
        let (step, sent) = (client.step, Instant::now());
        client.send(&ClientMessage::Act { step, action }).await?;
        self.expect(|table| table.clients.iter().all(|client| client.step > step)).await?;
        Ok(Some(sent.elapsed()))
    }

    async fn expect(&mut self, done: impl Fn(&LoadTable) -> bool) -> io::Result<()> {
        self.listen(Instant::now() + ANSWER_TIMEOUT, &done).await?;
        done(self).then_some(()).ok_or_else(|| io::Error::other("the server did not answer"))
    }

    async fn listen(&mut self, until: Instant, done: impl Fn(&LoadTable) -> bool) -> io::Result<()> {
        while !done(self) {
            let next = select_all(self.clients.iter_mut().map(|client| client.socket.next()));
            let Ok((message, index, _)) = timeout_at(until, next).await else { break };
            let message = message.ok_or_else(|| io::Error::other("the server closed a connection"))?;
            let text = message.and_then(Message::into_text).map_err(io::Error::other)?;
            let client = &mut self.clients[index];
            if let Ok(Summary::Room(summary)) = serde_json::from_str(&text) {
                client.observe(text, summary).await?;
                continue;
            }
            match serde_json::from_str(&text)? {
                ServerMessage::Welcome { code, .. } => self.code = Some(code),
                ServerMessage::Ping => client.send(&ClientMessage::Pong).await?,
                ServerMessage::Hand(reveal) if client.checker.verify(&reveal) == DealVerdict::Failed => {
                    return Err(io::Error::other("a deal failed its check"));
                }
                ServerMessage::Refused { message, .. } => {
                    return Err(io::Error::other(format!("refused: {message}")));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Client {
    async fn connect(address: SocketAddr) -> io::Result<Client> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096).write_buffer_size(0);
        let url = format!("ws://{address}/{SOCKET_PATH}");
        let (socket, _) =
            client_async_with_config(url, stream, Some(config)).await.map_err(io::Error::other)?;
        Ok(Client {
            socket,
            checker: DealChecker::default(),
            room: Utf8Bytes::default(),
            step: 0,
            turn: None,
            seat: None,
            is_over: false,
            answered: 0,
        })
    }

    async fn send(&mut self, message: &ClientMessage) -> io::Result<()> {
        self.socket.send(Message::text(serde_json::to_string(message)?)).await.map_err(io::Error::other)
    }

    fn read_room(&self) -> io::Result<Box<RoomView>> {
        match serde_json::from_str(&self.room)? {
            ServerMessage::Room(room) => Ok(room),
            _ => Err(io::Error::other("not a room")),
        }
    }

    async fn observe(&mut self, text: Utf8Bytes, summary: RoomSummary) -> io::Result<()> {
        (self.room, self.turn) = (text, summary.turn);
        self.step = summary.table.as_ref().map_or(0, |table| table.step);
        let is_mid_hand = self.seat.is_some()
            && summary.table.is_some_and(|table| {
                table.stage == Stage::Play || table.stage == Stage::Bid && !table.position.actions.is_empty()
            });
        if is_mid_hand {
            return Ok(());
        }
        let room = self.read_room()?;
        let fresh = Seed::random().map_err(|why| io::Error::other(why.to_string()))?;
        if let Some(message) = self.checker.observe(&room, false, fresh) {
            self.send(&message).await?;
        }
        let Some((table, seat)) = room.table.as_ref().zip(room.seat()) else { return Ok(()) };
        (self.seat, self.is_over) = (Some(seat), table.stage == Stage::Over);
        let message = if self.is_over { ClientMessage::Rematch } else { ClientMessage::Proceed(table.step) };
        if (self.is_over && room.event.is_none() || table.reading[seat]) && self.answered != table.step {
            self.answered = table.step;
            self.send(&message).await?;
        }
        Ok(())
    }
}
