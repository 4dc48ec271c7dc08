//! The people at one table, who play real games, check the deals and ask for rematches.

use std::{io, net::SocketAddr, time::Duration};

use futures_util::{SinkExt, StreamExt, future::select_all};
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
    rules::Seed,
    table::{
        Stage,
        online::{Checker, Notice, Request, Room, SOCKET_PATH, Settings, Verdict},
    },
};

/// A server that takes this long over one answer has failed.
const LONGEST_ANSWER: Duration = Duration::from_secs(60);

struct Person {
    socket: WebSocketStream<TcpStream>,
    checker: Checker,
    /// The latest room, which is read in full only when it has to be: that costs more than serving it.
    room: Utf8Bytes,
    step: u32,
    /// The last step at which this person went on from a pause, or asked for a rematch.
    answered: u32,
}

pub struct Party {
    people: Vec<Person>,
    code: Option<String>,
    pub latencies: Vec<Duration>,
}

impl Party {
    /// Seats the people, and starts their game.
    pub async fn open(address: SocketAddr, settings: Settings, people: usize) -> io::Result<Party> {
        let mut party = Party { people: Vec::new(), code: None, latencies: Vec::new() };
        for index in 0..people {
            let name = format!("Player {index}");
            let request = match party.code.clone() {
                None => Request::Open { name, settings },
                Some(code) => Request::Join { code, name, token: None, watch: false },
            };
            let mut person = Person::connect(address).await?;
            person.send(&request).await?;
            party.people.push(person);
            party.expect(|party| !party.people[index].room.is_empty()).await?;
        }
        party.people[0].send(&Request::Start).await?;
        party.expect(|party| party.people.iter().all(|person| person.step > 0)).await?;
        Ok(party)
    }

    /// Plays on at full speed, so that the tables are not all at the same point of a hand.
    pub async fn warm_up(&mut self, steps: u32) -> io::Result<()> {
        while self.people[0].step <= steps {
            let step = self.people[0].step;
            self.make_move().await?;
            self.expect(|party| party.people.iter().all(|person| person.step > step)).await?;
        }
        Ok(())
    }

    /// Answers the server, and makes no move.
    pub async fn idle(&mut self, until: Instant) -> io::Result<()> {
        self.listen(until, |_| false).await
    }

    /// Makes a move at every interval at which one of the people is on turn.
    pub async fn play(mut self, mut due: Instant, interval: Duration, end: Instant) -> io::Result<Party> {
        while due < end && Instant::now() < end {
            self.idle(due).await?;
            due += interval;
            let latency = self.make_move().await?;
            self.latencies.extend(latency);
        }
        Ok(self)
    }

    /// Gives the move's latency, if one of the people is on turn.
    async fn make_move(&mut self) -> io::Result<Option<Duration>> {
        let Some(latest) = self.people.iter().max_by_key(|person| person.step) else { return Ok(None) };
        let (step, turn) = (latest.step, number_after(&latest.room, r#","turn":"#));
        self.expect(|party| party.people.iter().all(|person| person.step >= step)).await?;
        // People were seated in order.
        let Some(person) = turn.and_then(|seat| self.people.get_mut(seat as usize)) else { return Ok(None) };
        let Some(view) = person.read_room()?.table.and_then(|table| table.decision()) else {
            return Ok(None);
        };
        let action = bots::quick(&view).ok_or_else(|| io::Error::other("no move was found"))?;
        let (step, sent) = (person.step, Instant::now());
        person.send(&Request::Act { step, action }).await?;
        self.expect(|party| party.people.iter().all(|person| person.step > step)).await?;
        Ok(Some(sent.elapsed()))
    }

    async fn expect(&mut self, done: impl Fn(&Party) -> bool) -> io::Result<()> {
        self.listen(Instant::now() + LONGEST_ANSWER, &done).await?;
        done(self).then_some(()).ok_or_else(|| io::Error::other("the server did not answer"))
    }

    async fn listen(&mut self, until: Instant, done: impl Fn(&Party) -> bool) -> io::Result<()> {
        while !done(self) {
            let next = select_all(self.people.iter_mut().map(|person| person.socket.next()));
            let Ok((message, index, _)) = timeout_at(until, next).await else { break };
            let message = message.ok_or_else(|| io::Error::other("the server closed a connection"))?;
            let text = message.and_then(Message::into_text).map_err(io::Error::other)?;
            let person = &mut self.people[index];
            if text.starts_with(r#"{"room""#) {
                person.see(text).await?;
                continue;
            }
            match serde_json::from_str(&text)? {
                Notice::Welcome { code, .. } => self.code = Some(code),
                Notice::Ping => person.send(&Request::Pong).await?,
                Notice::Hand(reveal) if person.checker.verify(&reveal) == Verdict::Failed => {
                    return Err(io::Error::other("a deal failed its check"));
                }
                Notice::Refused { message, .. } => {
                    return Err(io::Error::other(format!("refused: {message}")));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Person {
    async fn connect(address: SocketAddr) -> io::Result<Person> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096).write_buffer_size(0);
        let url = format!("ws://{address}/{SOCKET_PATH}");
        let (socket, _) =
            client_async_with_config(url, stream, Some(config)).await.map_err(io::Error::other)?;
        Ok(Person { socket, checker: Checker::default(), room: Utf8Bytes::default(), step: 0, answered: 0 })
    }

    async fn send(&mut self, request: &Request) -> io::Result<()> {
        self.socket.send(Message::text(serde_json::to_string(request)?)).await.map_err(io::Error::other)
    }

    fn read_room(&self) -> io::Result<Box<Room>> {
        match serde_json::from_str(&self.room)? {
            Notice::Room(room) => Ok(room),
            _ => Err(io::Error::other("not a room")),
        }
    }

    async fn see(&mut self, room: Utf8Bytes) -> io::Result<()> {
        self.step = number_after(&room, r#""step":"#).unwrap_or(0);
        self.room = room;
        let is_under_way = self.room.contains(r#""stage":"play""#)
            || self.room.contains(r#""stage":"bid""#) && !self.room.contains(r#""actions":[]"#);
        if is_under_way {
            return Ok(());
        }
        let room = self.read_room()?;
        let fresh = Seed::random().map_err(|why| io::Error::other(why.to_string()))?;
        if let Some(request) = self.checker.see(&room, false, fresh) {
            self.send(&request).await?;
        }
        let Some((table, seat)) = room.table.as_ref().zip(room.seat()) else { return Ok(()) };
        let request =
            if table.stage == Stage::Over { Request::Rematch } else { Request::Proceed(table.step) };
        if (table.stage == Stage::Over || table.reading[seat]) && self.answered != table.step {
            self.answered = table.step;
            self.send(&request).await?;
        }
        Ok(())
    }
}

fn number_after(text: &str, key: &str) -> Option<u32> {
    text.split_once(key)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
