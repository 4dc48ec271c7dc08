//! One file of the site, and how it is sent: its type, compression, caching and security headers.

use std::{borrow::Cow, io::Read, sync::OnceLock};

use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};

const HTML: &str = "text/html; charset=utf-8";
const PNG: &str = "image/png";
/// The best is slow in a build for tests.
const BROTLI_QUALITY: u32 = if cfg!(debug_assertions) { 4 } else { 11 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Brotli,
    Gzip,
    Identity,
}

impl Encoding {
    fn name(self) -> &'static str {
        match self {
            Self::Brotli => "br",
            Self::Gzip => "gzip",
            Self::Identity => "identity",
        }
    }

    /// The smallest encoding that the request accepts.
    fn for_request(request: &HeaderMap) -> Self {
        let is_accepted = |encoding: &Self| {
            items(request, header::ACCEPT_ENCODING).any(|item| {
                let (name, weight) = item.split_once(';').unwrap_or((item, ""));
                let is_refused = weight.split_once('=').is_some_and(|(_, q)| q.trim().parse() == Ok(0.0));
                name.trim().eq_ignore_ascii_case(encoding.name()) && !is_refused
            })
        };
        [Self::Brotli, Self::Gzip].into_iter().find(is_accepted).unwrap_or(Self::Identity)
    }
}

pub struct File {
    content: Bytes,
    content_type: &'static str,
    cache_control: &'static str,
    digest: String,
    brotli: OnceLock<Option<Bytes>>,
    gzip: OnceLock<Option<Bytes>>,
}

impl File {
    pub fn new(name: &str, content: Cow<'static, [u8]>) -> Self {
        let cache_control = match name {
            // The folder is named by its contents.
            _ if name.starts_with("assets-") => "public, max-age=31536000, immutable",
            // Every view of a host's page asks for it, and any version of it works with any table.
            "game.js" => "public, max-age=3600",
            _ => "no-cache",
        };
        Self {
            content_type: content_type(name),
            cache_control,
            digest: BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(&content)[..12]),
            content: Bytes::from_owner(content),
            brotli: OnceLock::new(),
            gzip: OnceLock::new(),
        }
    }

    /// The compressed content, made once. `None` where compression gains nothing.
    pub fn encoded(&self, encoding: Encoding) -> Option<Bytes> {
        let content = &self.content[..];
        let if_smaller = |reader: &mut dyn Read| {
            let mut compressed = Vec::new();
            (reader.read_to_end(&mut compressed).ok()? < content.len()).then(|| compressed.into())
        };
        let brotli = || if_smaller(&mut brotli::CompressorReader::new(content, 4096, BROTLI_QUALITY, 22));
        let gzip = || if_smaller(&mut flate2::read::GzEncoder::new(content, flate2::Compression::best()));
        match encoding {
            _ if self.content_type == PNG => None,
            Encoding::Brotli => self.brotli.get_or_init(brotli).clone(),
            Encoding::Gzip => self.gzip.get_or_init(gzip).clone(),
            Encoding::Identity => None,
        }
    }

    pub fn respond(&self, request: &HeaderMap) -> Response {
        let wanted = Encoding::for_request(request);
        let (encoding, body) = match self.encoded(wanted) {
            Some(body) => (wanted, body),
            None => (Encoding::Identity, self.content.clone()),
        };
        let tag = format!("\"{}-{}\"", self.digest, encoding.name());
        let mut headers = vec![
            (header::ETAG, tag.as_str()),
            (header::CACHE_CONTROL, self.cache_control),
            (header::VARY, "accept-encoding"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // These files are public, and a host may load game.js with `crossorigin`.
            (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
            (HeaderName::from_static("cross-origin-resource-policy"), "cross-origin"),
        ];
        let policy = (self.content_type == HTML).then(|| security_policy(request));
        if let Some(policy) = &policy {
            headers.extend([(header::CONTENT_SECURITY_POLICY, &**policy), (header::VARY, "user-agent")]);
        }
        // A proxy may have marked the tag as weak.
        if items(request, header::IF_NONE_MATCH).any(|known| known == "*" || known.ends_with(&tag)) {
            return (StatusCode::NOT_MODIFIED, AppendHeaders(headers)).into_response();
        }
        if encoding != Encoding::Identity {
            headers.push((header::CONTENT_ENCODING, encoding.name()));
        }
        (AppendHeaders(headers), [(header::CONTENT_TYPE, self.content_type)], body).into_response()
    }
}

/// The items of a header that is a list.
fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

/// Any site may frame a page, and a page may be told to use any server.
fn security_policy(request: &HeaderMap) -> String {
    let browser = request.get(header::USER_AGENT).and_then(|line| line.to_str().ok()).unwrap_or_default();
    // Before version 16, Safari's engine knows no narrower way to allow WebAssembly.
    let is_safari_15 = browser.contains("Version/15.") || browser.contains(" OS 15_");
    let wasm = if is_safari_15 { "unsafe-eval" } else { "wasm-unsafe-eval" };
    format!(
        "default-src 'self'; script-src 'self' '{wasm}'; style-src 'self' 'unsafe-inline'; \
         img-src 'self' data: blob:; connect-src 'self' http: https: ws: wss:; object-src 'none'; base-uri 'none'"
    )
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "css" => "text/css; charset=utf-8",
        "html" => HTML,
        "js" => "text/javascript; charset=utf-8",
        "json" => "application/json",
        "png" => PNG,
        "svg" => "image/svg+xml",
        "ts" | "txt" => "text/plain; charset=utf-8",
        "wasm" => "application/wasm",
        "webmanifest" => "application/manifest+json",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}
