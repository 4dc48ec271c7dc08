//! One file of the site, and how it is sent: its type, compression, caching and security headers.

use std::{borrow::Cow, io::Read, sync::OnceLock};

use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use headers::{ETag, HeaderMapExt, Host, IfNoneMatch, UserAgent};
use mime_guess::{Mime, mime};
use sha2::{Digest, Sha256};

/// The `og:title` of `index.html`.
const PREVIEW_TITLE: &str = "Play pinochle";
/// The best quality is too slow in a debug build.
const BROTLI_QUALITY: u32 = if cfg!(debug_assertions) { 4 } else { 11 };

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Encoding {
    #[strum(serialize = "br")]
    Brotli,
    Gzip,
    Identity,
}

impl Encoding {
    /// The smallest encoding that the request accepts.
    fn for_request(request: &HeaderMap) -> Self {
        let is_accepted = |encoding: &Self| {
            let lines = request.get_all(header::ACCEPT_ENCODING).iter().filter_map(|line| line.to_str().ok());
            lines.flat_map(|line| line.split(',')).any(|item| {
                let (name, weight) = item.split_once(';').unwrap_or((item, ""));
                let is_refused = weight.split_once('=').is_some_and(|(_, q)| q.trim().parse() == Ok(0.0));
                name.trim().eq_ignore_ascii_case(encoding.into()) && !is_refused
            })
        };
        [Self::Brotli, Self::Gzip].into_iter().find(is_accepted).unwrap_or(Self::Identity)
    }
}

pub struct File {
    content: Bytes,
    content_type: Mime,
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

    /// The page as a messenger previews a table's link. Its picture needs a whole address.
    pub fn as_invitation(&self, request: &HeaderMap) -> Response {
        let is_secure = request.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        let folder =
            request.get("x-forwarded-prefix").and_then(|prefix| prefix.to_str().ok()).unwrap_or_default();
        let scheme = if is_secure { "https" } else { "http" };
        let host = request.typed_get::<Host>().map(|host| host.to_string()).unwrap_or_default();
        let picture =
            url::Url::parse(&format!("{scheme}://{host}{}/icons/512.png", folder.trim_end_matches('/')));
        let mut page = String::from_utf8_lossy(&self.content).replacen(
            PREVIEW_TITLE,
            "You are invited to play pinochle",
            1,
        );
        if let Ok(picture) = picture {
            page = page.replacen("icons/512.png", &picture.as_str().replace('"', "%22"), 1);
        }
        let mut request = request.clone();
        // It is small, and made for each request.
        request.remove(header::ACCEPT_ENCODING);
        File::new("index.html", Cow::Owned(page.into())).respond(&request)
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
            _ if self.content_type == mime::IMAGE_PNG => None,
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
        let tag = format!("\"{}-{}\"", self.digest, <&str>::from(encoding));
        let mut headers = vec![
            (header::ETAG, tag.as_str()),
            (header::CACHE_CONTROL, self.cache_control),
            (header::VARY, "accept-encoding"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // These files are public, and a host may load game.js with `crossorigin`.
            (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
            (HeaderName::from_static("cross-origin-resource-policy"), "cross-origin"),
        ];
        let policy = (self.content_type == mime::TEXT_HTML_UTF_8).then(|| security_policy(request));
        if let Some(policy) = &policy {
            headers.extend([(header::CONTENT_SECURITY_POLICY, &**policy), (header::VARY, "user-agent")]);
        }
        let cached = request.typed_get::<IfNoneMatch>().zip(tag.parse::<ETag>().ok());
        if cached.is_some_and(|(known, tag)| !known.precondition_passes(&tag)) {
            return (StatusCode::NOT_MODIFIED, AppendHeaders(headers)).into_response();
        }
        if encoding != Encoding::Identity {
            headers.push((header::CONTENT_ENCODING, encoding.into()));
        }
        (AppendHeaders(headers), [(header::CONTENT_TYPE, self.content_type.as_ref())], body).into_response()
    }
}

/// Any site may frame a page, and a page may be told to use any server.
fn security_policy(request: &HeaderMap) -> String {
    let browser = request.typed_get::<UserAgent>();
    let browser = browser.as_ref().map_or("", UserAgent::as_str);
    // Before version 16, Safari allows WebAssembly only with `unsafe-eval`.
    let is_safari_15 = browser.contains("Version/15.") || browser.contains(" OS 15_");
    let wasm = if is_safari_15 { "unsafe-eval" } else { "wasm-unsafe-eval" };
    format!(
        "default-src 'self'; script-src 'self' '{wasm}'; style-src 'self' 'unsafe-inline'; \
         img-src 'self' data: blob:; connect-src 'self' http: https: ws: wss:; object-src 'none'; base-uri 'none'"
    )
}

fn content_type(name: &str) -> Mime {
    // `.ts` is registered as a video format, but the site's are type declarations.
    let mime = if name.ends_with(".ts") {
        mime::TEXT_PLAIN
    } else {
        mime_guess::from_path(name).first_or_octet_stream()
    };
    match mime.type_() {
        mime::TEXT => format!("{mime}; charset=utf-8").parse().unwrap_or(mime),
        _ => mime,
    }
}
