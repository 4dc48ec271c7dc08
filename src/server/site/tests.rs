use std::io::Read;

use axum::{
    body::{Body, to_bytes},
    http::Request,
};
use tower::ServiceExt;

use super::*;

const WASM: &str = "/assets-0123/page_bg.wasm";

fn content(name: &str) -> Vec<u8> {
    name.repeat(100).into()
}

fn site() -> Router {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("assets-0123")).unwrap();
    for name in ["/index.html", "/game.js", "/sw.js", "/icon.png", "/game.d.ts", WASM] {
        fs::write(folder.path().join(&name[1..]), content(name)).unwrap();
    }
    let mut site = Site::new();
    read_folder(folder.path(), "", &mut site).unwrap();
    router_of(site)
}

struct Reply {
    status: u16,
    headers: HeaderMap,
    body: Vec<u8>,
}

impl Reply {
    fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

async fn ask(site: Router, method: &str, path: &str, headers: &[(&str, &str)]) -> Reply {
    let request = Request::builder().method(method).uri(path);
    let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
    let (head, body) = site.oneshot(request.body(Body::empty()).unwrap()).await.unwrap().into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap().into();
    Reply { status: head.status.as_u16(), headers: head.headers, body }
}

async fn fetch(path: &str, headers: &[(&str, &str)]) -> Reply {
    ask(site(), "GET", path, headers).await
}

#[tokio::test]
async fn each_kind_of_file_has_its_type_and_lifetime() {
    for (path, content_type, lifetime) in [
        ("/?language=ru", "text/html; charset=utf-8", "no-cache"),
        ("/sw.js", "text/javascript; charset=utf-8", "no-cache"),
        ("/game.js", "text/javascript; charset=utf-8", "public, max-age=3600"),
        ("/game.d.ts", "text/plain; charset=utf-8", "no-cache"),
        (WASM, "application/wasm", "public, max-age=31536000, immutable"),
    ] {
        let reply = fetch(path, &[]).await;
        assert_eq!(reply.status, 200, "{path}");
        assert_eq!((reply.header("content-type"), reply.header("cache-control")), (content_type, lifetime));
    }
}

#[tokio::test]
async fn the_smallest_accepted_encoding_is_sent() {
    for (accepted, sent) in [
        ("gzip, deflate, br, zstd", "br"),
        ("GZIP", "gzip"),
        ("br;q=0, gzip; q=0.5", "gzip"),
        ("br; q=0.000", ""),
        ("brx,;;=,", ""),
    ] {
        let reply = fetch(WASM, &[("accept-encoding", accepted)]).await;
        assert_eq!((reply.header("content-encoding"), reply.header("vary")), (sent, "accept-encoding"));
        let mut body = Vec::new();
        match sent {
            "br" => brotli::Decompressor::new(&reply.body[..], 4096).read_to_end(&mut body),
            "gzip" => flate2::read::GzDecoder::new(&reply.body[..]).read_to_end(&mut body),
            _ => (&reply.body[..]).read_to_end(&mut body),
        }
        .unwrap();
        assert_eq!(body, content(WASM), "{accepted}");
    }
    assert_eq!(fetch("/icon.png", &[("accept-encoding", "br")]).await.body, content("/icon.png"));
}

#[tokio::test]
async fn a_file_that_the_browser_has_is_not_sent_again() {
    let first = fetch("/", &[]).await;
    let tag = first.header("etag");
    for known in [tag, &format!("\"other\", W/{tag}")] {
        let again = fetch("/", &[("if-none-match", known)]).await;
        assert_eq!((again.status, again.body.len(), again.header("etag")), (304, 0, tag));
    }
    assert_eq!(fetch("/sw.js", &[("if-none-match", tag)]).await.status, 200);
    assert_eq!(fetch("/", &[("if-none-match", tag), ("accept-encoding", "br")]).await.status, 200);
}

#[tokio::test]
async fn only_safari_15_is_allowed_eval() {
    for (browser, allowed) in [
        ("(Macintosh; Intel Mac OS X 10_15_7) Version/15.4 Safari/605.1.15", "'unsafe-eval'"),
        ("(iPhone; CPU iPhone OS 15_8 like Mac OS X) CriOS/120.0", "'unsafe-eval'"),
        ("(Macintosh; Intel Mac OS X 10_15_7) Version/16.0 Safari/605.1.15", "'wasm-unsafe-eval'"),
    ] {
        let reply = fetch("/", &[("user-agent", browser)]).await;
        assert!(reply.header("content-security-policy").contains(&format!("script-src 'self' {allowed};")));
    }
}

#[tokio::test]
async fn nothing_but_the_site_is_served() {
    for path in ["/../Cargo.toml", "/assets-0123/", "/assets-old/page_bg.wasm", "//game.js", "/%00"] {
        let reply = fetch(path, &[]).await;
        assert_eq!((reply.status, reply.header("cache-control")), (404, "no-store"), "{path}");
    }
    assert_eq!(ask(site(), "POST", "/", &[]).await.status, 405);
    let head = ask(site(), "HEAD", "/", &[]).await;
    assert_eq!((head.status, head.body.len(), head.header("content-length")), (200, 0, "1100"));
}

#[tokio::test]
async fn a_build_without_a_site_says_how_to_get_one() {
    let reply = ask(router_of(Site::new()), "GET", "/", &[]).await;
    assert_eq!((reply.status, &reply.body[..]), (503, NO_SITE.as_bytes()));
}
