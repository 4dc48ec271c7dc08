//! TCP connections, and the routes.

use std::{
    net::{IpAddr, SocketAddr},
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
    addresses,
    limits::{self, Permit, Resource},
    registry::Registry,
    room::Refused,
    services::Services,
    site,
    socket::{MAX_MESSAGE_BYTES, Socket},
};
use crate::protocol::socket::{PROTOCOL, Refusal, ServerInfo};

/// How long a request's head may take, and how long a connection may idle between requests.
const HEAD_TIME: Duration = Duration::from_secs(15);
/// How long a connection accepts new requests. Its last response may then take as long again.
const KEEP_ALIVE_TIME: Duration = Duration::from_secs(120);
const MAX_HEAD_BYTES: usize = 64 * 1024;

/// The connection that a request arrived on. A WebSocket keeps it, so that it still counts against the limits.
struct TcpConnection {
    peer: IpAddr,
    _permit: Permit,
}

pub async fn accept(registry: Arc<Registry>, listener: TcpListener, listening: SocketAddr) {
    let services = registry.services.clone();
    let routes = Router::new()
        .route("/socket", get(socket).with_state(registry))
        .route("/server.json", get(server_info).with_state((services.clone(), listening)))
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .fallback_service(site::router())
        .with_state(services.clone());
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                drop(tokio::spawn(serve(services.clone(), routes.clone(), stream, peer.ip())))
            }
            // Usually the process is out of file descriptors, and some will come free.
            Err(why) => {
                tracing::warn!(%why, "a connection cannot be accepted");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

async fn serve(services: Arc<Services>, routes: Router, mut stream: TcpStream, peer: IpAddr) {
    let client = (!limits::is_proxy(peer, &services.config.trust_proxy)).then(|| peer.into());
    let tcp = match services.limits.permit(Resource::TcpConnection, client, services.now()) {
        Ok(permit) => Arc::new(TcpConnection { peer, _permit: permit }),
        Err(Refused { reason, message }) => {
            services.metrics.count_refusal(reason);
            let head = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\nretry-after: 5";
            let answer = format!("{head}\r\ncontent-length: {}\r\n\r\n{message}", message.len());
            stream.write_all(answer.as_bytes()).await.ok();
            return;
        }
    };
    stream.set_nodelay(true).ok();
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(tcp.clone());
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(MAX_HEAD_BYTES);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(KEEP_ALIVE_TIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        timeout(KEEP_ALIVE_TIME, connection).await.ok();
    }
}

/// Any origin may connect: the server uses no cookies. Refusals go over the socket, since a page
/// cannot read the status of a failed handshake.
async fn socket(
    State(registry): State<Arc<Registry>>,
    Extension(tcp): Extension<Arc<TcpConnection>>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let services = registry.services.clone();
    if headers.contains_key("x-forwarded-for") && services.config.trust_proxy.is_empty() {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            tracing::warn!(peer = %tcp.peer, "without --trust-proxy, everyone behind this proxy shares its limits");
        });
    }
    let client = limits::client_address(tcp.peer, &headers, &services.config.trust_proxy);
    let version =
        query.unwrap_or_default().split('&').find_map(|pair| pair.strip_prefix("protocol=")?.parse().ok());
    let permit = match version {
        Some(PROTOCOL) => services.limits.permit(Resource::WebSocket, Some(client), services.now()),
        _ => Err(Refused::new(Refusal::Protocol, format!("this server speaks socket?protocol={PROTOCOL}"))),
    };
    // The default buffers, of 128 KiB, would be most of the server's memory.
    let upgrade = upgrade.read_buffer_size(512).write_buffer_size(0);
    upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES).on_upgrade(
        move |socket| async move {
            let (_tcp, socket) = (tcp, Socket::new(services, socket));
            match permit {
                Ok(_permit) => Box::pin(socket.run(registry, client)).await,
                Err(refused) => Box::pin(socket.close(Some(refused))).await,
            }
        },
    )
}

async fn server_info(
    State((services, listening)): State<(Arc<Services>, SocketAddr)>,
    Extension(tcp): Extension<Arc<TcpConnection>>,
    request: HeaderMap,
) -> impl IntoResponse {
    let is_proxy = limits::is_proxy(tcp.peer, &services.config.trust_proxy);
    let is_own_page = !is_proxy && addresses::is_from_own_page(tcp.peer, &request);
    let shared_addresses = is_own_page.then(|| addresses::shared(listening));
    let headers = [(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (header::CACHE_CONTROL, "no-store")];
    (headers, Json(ServerInfo { online: true, protocol: PROTOCOL, shared_addresses }))
}

async fn health(State(services): State<Arc<Services>>) -> impl IntoResponse {
    let (code, status) = match services.store.is_writable().await {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "storage"),
    };
    let report = json!({"status": status, "version": env!("CARGO_PKG_VERSION")});
    (code, [(header::CACHE_CONTROL, "no-store")], Json(report))
}

async fn metrics(State(services): State<Arc<Services>>) -> impl IntoResponse {
    const FORMAT: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    services.metrics.connections.set(services.limits.held(Resource::WebSocket).into());
    services.metrics.tables.set(services.limits.held(Resource::Table).into());
    let text = services.metrics.text().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    ([(header::CONTENT_TYPE, FORMAT), (header::CACHE_CONTROL, "no-store")], text)
}
