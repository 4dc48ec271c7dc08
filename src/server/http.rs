//! TCP connections, and the routes.

use std::{
    net::IpAddr,
    pin::pin,
    sync::{Arc, Once},
    time::Duration,
};

use axum::{
    Extension, Json, Router,
    extract::{RawQuery, State, WebSocketUpgrade},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use serde_json::json;
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};

use super::{
    Server,
    gate::{self, Kind, Permit},
    room::Refused,
    site,
    socket::{Connection, MAX_MESSAGE_BYTES},
};
use crate::table::online::{PROTOCOL, Reason};

/// How long a request's head may take, and a line may idle between requests.
const HEAD_TIME: Duration = Duration::from_secs(15);
/// How long a line takes new requests, and then how long its last answer may take.
const LINE_TIME: Duration = Duration::from_secs(120);
const MAX_HEAD_BYTES: usize = 64 * 1024;

/// The line that a request came by. A WebSocket keeps it, and so counts as one.
struct Line {
    peer: IpAddr,
    _permit: Permit,
}

pub async fn accept(server: Arc<Server>, listener: TcpListener) {
    let routes = Router::new()
        .route("/socket", get(socket))
        .route("/server.json", get(about))
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .fallback_service(site::router())
        .with_state(server.clone());
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                drop(tokio::spawn(serve(server.clone(), routes.clone(), stream, peer.ip())))
            }
            // Usually the process is out of file descriptors, and some will come free.
            Err(why) => {
                tracing::warn!(%why, "a connection cannot be accepted");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

async fn serve(server: Arc<Server>, routes: Router, mut stream: TcpStream, peer: IpAddr) {
    let client = (!gate::is_proxy(peer, &server.config.trust_proxy)).then(|| peer.into());
    let line = match server.gate.permit(Kind::Line, client, server.now()) {
        Ok(permit) => Arc::new(Line { peer, _permit: permit }),
        Err(Refused { reason, message }) => {
            server.metrics.count_refusal(reason);
            let head = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\nretry-after: 5";
            let answer = format!("{head}\r\ncontent-length: {}\r\n\r\n{message}", message.len());
            stream.write_all(answer.as_bytes()).await.ok();
            return;
        }
    };
    stream.set_nodelay(true).ok();
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(line.clone());
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(MAX_HEAD_BYTES);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(LINE_TIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        timeout(LINE_TIME, connection).await.ok();
    }
}

/// Any origin may connect: there are no cookies to borrow. Refusals go over the socket, since a page
/// cannot read the status of a failed handshake.
async fn socket(
    State(server): State<Arc<Server>>,
    Extension(line): Extension<Arc<Line>>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if headers.contains_key("x-forwarded-for") && server.config.trust_proxy.is_empty() {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            tracing::warn!(peer = %line.peer, "without --trust-proxy, everyone behind this proxy shares its limits");
        });
    }
    let client = gate::client(line.peer, &headers, &server.config.trust_proxy);
    let version =
        query.unwrap_or_default().split('&').find_map(|pair| pair.strip_prefix("protocol=")?.parse().ok());
    let permit = match version {
        Some(PROTOCOL) => server.gate.permit(Kind::Socket, Some(client), server.now()),
        _ => Err(Refused::new(Reason::Protocol, format!("this server speaks socket?protocol={PROTOCOL}"))),
    };
    // The default buffers, of 128 KiB, would be most of the server's memory.
    let upgrade = upgrade.read_buffer_size(512).write_buffer_size(0);
    upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES).on_upgrade(
        move |socket| async move {
            let (_line, connection) = (line, Connection::new(server, socket));
            match permit {
                Ok(_permit) => Box::pin(connection.run(client)).await,
                Err(refused) => Box::pin(connection.close(Some(refused))).await,
            }
        },
    )
}

async fn about() -> impl IntoResponse {
    let headers = [(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (header::CACHE_CONTROL, "no-store")];
    (headers, Json(json!({"online": true, "protocol": PROTOCOL})))
}

async fn health(State(server): State<Arc<Server>>) -> impl IntoResponse {
    let (code, status) = match server.store.is_writable().await {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "storage"),
    };
    let report = json!({"status": status, "version": env!("CARGO_PKG_VERSION")});
    (code, [(header::CACHE_CONTROL, "no-store")], Json(report))
}

async fn metrics(State(server): State<Arc<Server>>) -> impl IntoResponse {
    const FORMAT: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    server.metrics.connections.set(server.gate.held(Kind::Socket).into());
    server.metrics.tables.set(server.gate.held(Kind::Table).into());
    let text = server.metrics.text().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    ([(header::CONTENT_TYPE, FORMAT), (header::CACHE_CONTROL, "no-store")], text)
}
