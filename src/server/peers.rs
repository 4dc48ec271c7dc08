//! Takes the clients that other servers pass on to this one's tables. `relay` is the other end.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use tokio::{
    net::{TcpStream, UdpSocket, lookup_host},
    sync::mpsc,
    time::{Instant, timeout},
};

use super::{
    events::{self, Delivery, Event, Inbox, Request},
    registry::Registry,
    relay::{self, Hello, LineReader, LineWriter},
    room::ConnectionId,
    store::PostgresUrl,
};
use crate::protocol::socket::Digest;

const HELLO_TIME: Duration = Duration::from_secs(5);
/// A client's message grows when it is encoded again, with every option of its rules.
const MAX_LINE_BYTES: u64 = 64 * 1024;

/// This machine's address on the way to the database, where the other servers are likely to be too.
pub async fn own_ip(database: &PostgresUrl) -> io::Result<IpAddr> {
    let (host, is_socket_file) = (database.host.trim_matches(['[', ']']), database.host.starts_with('/'));
    let mut addresses = lookup_host((if is_socket_file { "localhost" } else { host }, database.port)).await?;
    let address = addresses.by_ref().min_by_key(SocketAddr::is_ipv6).ok_or(io::ErrorKind::NotFound)?;
    let any: IpAddr =
        if address.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    // Connecting a UDP socket picks the route, and sends nothing.
    let socket = UdpSocket::bind((any, 0)).await?;
    socket.connect(address).await?;
    Ok(socket.local_addr()?.ip())
}

pub async fn serve(registry: Arc<Registry>, secret: Digest, stream: TcpStream) -> Option<()> {
    let (mut reader, mut writer) = relay::split(stream);
    let mut hello: Hello = timeout(HELLO_TIME, reader.read(MAX_LINE_BYTES)).await.ok()??.ok()?;
    let code = hello.code.parse().ok().filter(|_| Digest::of(&hello.secret) == secret)?;
    let (id, (outbox, deliveries)) = (registry.services.new_connection_id(), events::outbox());
    if let Request::Join(request) = &mut hello.request {
        request.connection = id;
    }
    let answer = tokio::select! {
        // The other server sends nothing more before the answer, unless it has given up.
        biased;
        () = reader.readable() => return None,
        answer = Box::pin(registry.ask_here(code, &hello.request, &outbox)) => answer?,
    };
    drop(outbox);
    writer.write(&answer.as_ref().map(drop)).await.ok();
    let (table, sender_gone) = (answer.ok()?, registry.services.store.end_of(hello.lease));
    tokio::select! {
        _ = forward(reader, id, &table) => {}
        _ = deliver(deliveries, writer) => {}
        () = sender_gone.cancelled() => {}
    }
    table.send(Event::Disconnect(id)).await.ok()
}

/// A message that only a later release knows is dropped.
async fn forward(mut reader: LineReader, id: ConnectionId, table: &Inbox) -> Option<()> {
    loop {
        if let Ok(message) = reader.read(MAX_LINE_BYTES).await? {
            // If the table has ended, its last messages are still in the outbox.
            table.send(Event::Message(id, message, Instant::now())).await.ok();
        }
    }
}

async fn deliver(mut deliveries: mpsc::Receiver<Delivery>, mut writer: LineWriter) -> Option<()> {
    loop {
        writer.write(&deliveries.recv().await?).await.ok()?;
    }
}
