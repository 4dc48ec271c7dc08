//! Connects a client of this server to a table that another server runs. `peers` is the other end.
//!
//! Each such client has a TCP connection of its own, with one JSON value a line. This end sends a
//! [`Hello`] and then the client's messages. The other sends its answer and then deliveries.
//! Servers of two releases meet in a deploy, so fields are only added.

use std::{io, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{
        TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::mpsc,
};

use super::{
    events::{self, Delivery, Event, Inbox, Outbox, Request},
    room::Refused,
    services::Services,
    store::{Contact, LeaseId},
    system,
};
use crate::protocol::socket::TableCode;

#[derive(Serialize, Deserialize)]
pub struct Hello {
    /// The receiver's, which only those who can read the database know.
    pub secret: String,
    /// The sender's. The connection ends with it.
    pub lease: LeaseId,
    pub code: String,
    pub request: Request,
}

pub struct LineReader(BufReader<OwnedReadHalf>);
pub struct LineWriter(OwnedWriteHalf);

pub fn split(stream: TcpStream) -> (LineReader, LineWriter) {
    stream.set_nodelay(true).ok();
    system::notice_dead_peer(&stream);
    let (reader, writer) = stream.into_split();
    (LineReader(BufReader::with_capacity(2048, reader)), LineWriter(writer))
}

impl LineReader {
    /// None if the connection has ended, or the line is over `max_bytes`.
    pub async fn read<T: DeserializeOwned>(&mut self, max_bytes: u64) -> Option<serde_json::Result<T>> {
        let mut line = String::new();
        (&mut self.0).take(max_bytes).read_line(&mut line).await.ok()?;
        line.ends_with('\n').then(|| serde_json::from_str(&line))
    }

    /// Completes when there is more to read, or the connection has ended.
    pub async fn readable(&mut self) {
        self.0.fill_buf().await.ok();
    }
}

impl LineWriter {
    pub async fn write(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.0.write_all(&line).await
    }
}

/// None if the owner does not answer, or no longer has the table.
pub async fn connect(
    services: &Arc<Services>,
    owner: LeaseId,
    Contact { address, secret }: Contact,
    code: TableCode,
    request: &Request,
    outbox: &Outbox,
) -> Option<Result<Inbox, Refused>> {
    let lease = services.store.status().lease?;
    let (hello, owner_gone) = (
        Hello { secret, lease, code: code.to_string(), request: request.clone() },
        services.store.end_of(owner),
    );
    let greeting = async {
        let stream = TcpStream::connect(address).await.inspect_err(|why| services.warn_of_peer(address, why));
        let (mut reader, mut writer) = split(stream.ok()?);
        writer.write(&hello).await.ok()?;
        let answer: Result<(), Refused> = reader.read(u64::MAX).await?.ok()?;
        Some(answer.map(|()| (reader, writer)))
    };
    Some(owner_gone.run_until_cancelled(greeting).await??.map(|(reader, writer)| {
        let ((inbox, events), services, outbox) = (events::inbox(), services.clone(), outbox.clone());
        tokio::spawn(async move {
            services.metrics.relayed.inc();
            let must_return = tokio::select! {
                () = forward(events, writer) => false,
                _ = deliver(reader, &outbox) => false,
                () = owner_gone.cancelled() => true,
                () = services.stopping.cancelled() => true,
            };
            if must_return {
                outbox.try_send(services.delivery(&[Refused::restarting().into()])).ok();
            }
            services.metrics.relayed.dec();
        });
        inbox
    }))
}

/// Returns when the client has gone.
async fn forward(mut events: mpsc::Receiver<Event>, mut writer: LineWriter) {
    while let Some(Event::Message(_, message, _)) = events.recv().await {
        // After a failed write the owner's last deliveries may still be unread.
        writer.write(&message).await.ok();
    }
}

async fn deliver(mut reader: LineReader, outbox: &Outbox) -> Option<()> {
    loop {
        let delivery: Delivery = reader.read(u64::MAX).await?.ok()?;
        outbox.send(delivery).await.ok()?;
    }
}
