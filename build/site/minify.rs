//! Takes comments and spaces out of scripts and JSON.

use super::Result;

pub fn minify(name: &str, content: &[u8]) -> Result<Vec<u8>> {
    let text = || str::from_utf8(content);
    Ok(match name.rsplit('.').next() {
        // The minifier ends a comment only at a line's end.
        Some("js") => escape_non_ascii(&minifier::js::minify(&format!("{}\n", text()?))?.to_string()).into(),
        Some("html") => without_trunk_links(text()?).into(),
        Some("json" | "webmanifest") => {
            serde_json::from_slice::<serde_json::Value>(content)?.to_string().into()
        }
        _ => content.into(),
    })
}

/// Trunk leaves its own tag in a page when it is told to inject no script.
fn without_trunk_links(page: &str) -> String {
    let mut parts = page.split("<link data-trunk");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |page, part| page + part.split_once('>').map_or("", |(_, rest)| rest))
}

/// A script served without a charset is read in the encoding of the page that loads it.
fn escape_non_ascii(script: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    script.encode_utf16().map(escape).collect()
}
