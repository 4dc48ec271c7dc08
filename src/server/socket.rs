//! One WebSocket: its limits and its heartbeat. Whatever it waits for, no table waits for it.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout, timeout_at},
};
use tokio_tungstenite::tungstenite;

use super::{
    Server,
    bucket::Bucket,
    gate::Client,
    hall::{Caller, Inbox},
    keeper::Event,
    room::{Link, Refused},
};
use crate::table::online::{Notice, Reason, Request};

pub const MAX_MESSAGE_BYTES: usize = 4096;
/// How long a connection has to name a table, and to take a message.
const PATIENCE: Duration = Duration::from_secs(10);
/// A quiet client is pinged this often, and dropped at the third time.
const HEARTBEAT: Duration = Duration::from_secs(15);
const MISSED_HEARTBEATS: u32 = 3;
/// Deliveries that may wait for a client before its table drops it.
const OUTBOX: usize = 256;

const MESSAGES: Bucket = Bucket::new(60, 100);
const CHAT: Bucket = Bucket::new(5, 1000);
/// Changes of seat, name and settings, each of which everyone at the table is sent.
const CHANGES: Bucket = Bucket::new(20, 500);
/// Messages over the limits, after which the connection closes.
const EXCESS: Bucket = Bucket::new(60, 200);

/// Why a connection ends, if the client can be told.
type End = Option<Refused>;

pub struct Connection {
    server: Arc<Server>,
    socket: WebSocket,
    messages: Bucket,
    chat: Bucket,
    changes: Bucket,
    excess: Bucket,
}

impl Connection {
    pub fn new(server: Arc<Server>, socket: WebSocket) -> Connection {
        Connection { server, socket, messages: MESSAGES, chat: CHAT, changes: CHANGES, excess: EXCESS }
    }

    pub async fn run(mut self, client: Client) {
        let (link, (outbox, deliveries)) = (self.server.new_link(), mpsc::channel(OUTBOX));
        // Boxed, so that a connection does not keep the room for it all its life.
        let end = match Box::pin(self.find_table(Caller { link, client, outbox })).await {
            Ok(table) => {
                let Err(end) = self.attend(link, &table, deliveries).await;
                table.send(Event::Depart(link)).await.ok();
                end
            }
            Err(end) => end,
        };
        self.close(end).await;
    }

    pub async fn close(mut self, end: End) {
        const LINGER: Duration = Duration::from_secs(1);
        let reason = end.as_ref().map_or("", |refused| refused.reason.word());
        let code = if end.is_some() { close_code::POLICY } else { close_code::NORMAL };
        let goodbye = async {
            if let Some(refused) = end {
                self.tell(refused.into()).await.ok();
            }
            self.socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.ok();
            // Dropping a line with unread data resets it, and the client could lose the refusal.
            while self.socket.recv().await.is_some() {}
            if reason == Reason::TooLarge.word() {
                sleep(LINGER).await;
            }
        };
        timeout(LINGER, goodbye).await.ok();
    }

    async fn find_table(&mut self, caller: Caller) -> Result<Inbox, End> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let message = timeout_at(deadline, self.socket.recv()).await.map_err(|_| {
                Refused::new(Reason::Silent, format!("name a table within {} seconds", PATIENCE.as_secs()))
            })?;
            match self.read(message).await? {
                None | Some(Request::Pong) => {}
                Some(Request::Ping) => self.tell(Notice::Pong).await?,
                Some(request) => match self.server.enter(&caller, request).await {
                    Ok(table) => return Ok(table),
                    Err(refused) if refused.reason.closes() => return Err(Some(refused)),
                    Err(refused) => self.tell(refused.into()).await?,
                },
            }
        }
    }

    async fn attend(
        &mut self,
        link: Link,
        table: &Inbox,
        mut deliveries: mpsc::Receiver<Vec<Utf8Bytes>>,
    ) -> Result<std::convert::Infallible, End> {
        let (mut heartbeat, mut missed) = (pin!(sleep(HEARTBEAT)), 0);
        loop {
            tokio::select! {
                // What the table has said goes out before more is read, so a client cannot outrun its outbox.
                biased;
                texts = deliveries.recv() => {
                    let texts = texts.ok_or(None)?;
                    // A fast game calls for fast answers, but a refusal must not pay for the next request.
                    if texts.last().is_some_and(|text| text.starts_with(r#"{"room""#)) {
                        self.messages.give_back();
                        self.messages.give_back();
                    }
                    self.send(texts).await?;
                }
                message = self.socket.recv() => {
                    heartbeat.as_mut().reset(Instant::now() + HEARTBEAT);
                    missed = 0;
                    if let Some(request) = self.read(message).await? {
                        // If the table has ended, its last words are still to be delivered.
                        table.send(Event::Request(link, Box::new(request), Instant::now())).await.ok();
                    }
                }
                () = &mut heartbeat => {
                    missed += 1;
                    if missed == MISSED_HEARTBEATS {
                        return Err(Some(Refused::new(Reason::Silent, "the server's pings were not answered")));
                    }
                    heartbeat.as_mut().reset(Instant::now() + HEARTBEAT);
                    self.tell(Notice::Ping).await?;
                }
            }
        }
    }

    /// The request in a message, if it has one that is well formed and within the limits.
    async fn read(&mut self, message: Option<Result<Message, axum::Error>>) -> Result<Option<Request>, End> {
        let now = self.server.now();
        let too_fast = |what: &str| Refused::new(Reason::TooFast, format!("too many {what}: wait a moment"));
        let bad = |why: String| Refused::new(Reason::BadMessage, why.chars().take(300).collect::<String>());
        let request = match message.ok_or(None)?.map_err(too_large)? {
            Message::Close(_) => return Err(None),
            _ if !self.messages.take(now) => Err(too_fast("messages")),
            Message::Ping(_) | Message::Pong(_) => return Ok(None),
            Message::Binary(_) => Err(bad("a message must be text".into())),
            Message::Text(text) => serde_json::from_str(&text).map_err(|why| bad(why.to_string())),
        };
        let refused = match request {
            Ok(Request::Say(_) | Request::Phrase(_)) if !self.chat.take(now) => too_fast("chat lines"),
            Ok(request) if self.is_over_limit(&request) => too_fast("changes"),
            Ok(request) => return Ok(Some(request)),
            Err(refused) => refused,
        };
        if refused.reason == Reason::TooFast && !self.excess.take(now) {
            return Err(Some(refused));
        }
        self.tell(refused.into()).await.map(|()| None)
    }

    fn is_over_limit(&mut self, request: &Request) -> bool {
        use Request::{Configure, Rematch, Rename, Sit, Unseat};
        matches!(request, Sit(_) | Unseat(_) | Rename(_) | Configure(_) | Rematch)
            && !self.changes.take(self.server.now())
    }

    async fn tell(&mut self, notice: Notice) -> Result<(), End> {
        self.send(vec![self.server.encode(&notice)]).await
    }

    async fn send(&mut self, texts: Vec<Utf8Bytes>) -> Result<(), End> {
        for text in texts {
            let sent = timeout(PATIENCE, self.socket.send(Message::Text(text))).await;
            sent.ok().and_then(Result::ok).ok_or(None)?;
        }
        Ok(())
    }
}

fn too_large(error: axum::Error) -> End {
    let is_too_large = matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)));
    is_too_large
        .then(|| Refused::new(Reason::TooLarge, format!("a message has at most {MAX_MESSAGE_BYTES} bytes")))
}
