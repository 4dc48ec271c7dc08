//! Takes comments and spaces out of the site's text files.

use super::Result;

pub fn minify(name: &str, content: &[u8]) -> Result<Vec<u8>> {
    let text = || str::from_utf8(content);
    Ok(match name.rsplit('.').next() {
        // The minifier ends a comment only at a line's end.
        Some("js") => escape_non_ascii(&minifier::js::minify(&format!("{}\n", text()?))?.to_string()).into(),
        Some("html") => without_trunk_links(text()?).into(),
        Some("css") => squeeze_css(text()?).into(),
        Some("json" | "webmanifest") => minifier::json::minify(text()?).to_string().into(),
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

/// Drops comments, and the spaces that can never matter. The minifier's own CSS mode drops some that do,
/// as in `max(1px, 2vw + 1px)`.
fn squeeze_css(mut rest: &str) -> String {
    let mut squeezed = String::new();
    let mut quote = None;
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        if quote.is_none() && rest.starts_with("/*") {
            length = rest[2..].find("*/").map_or(rest.len(), |end| end + 4);
        } else if quote.is_none() && next.is_ascii_whitespace() {
            if !squeezed.ends_with([' ', '{', '}', ';']) {
                squeezed.push(' ');
            }
        } else {
            match next {
                '\\' => length += rest[1..].chars().next().map_or(0, char::len_utf8),
                '"' | '\'' if quote.is_none() => quote = Some(next),
                _ if quote == Some(next) => quote = None,
                _ => {}
            }
            squeezed.push_str(&rest[..length]);
        }
        rest = &rest[length..];
    }
    squeezed
}

#[cfg(test)]
mod tests {
    fn minify(name: &str, text: &str) -> String {
        String::from_utf8(super::minify(name, text.as_bytes()).unwrap()).unwrap()
    }

    #[test]
    fn scripts_become_ascii_without_comments() {
        assert_eq!(minify("a.js", r#"say( "Да 🂡" ); // Yes."#), r#"say("\u0414\u0430 \ud83c\udca1");"#);
    }

    #[test]
    fn style_sheets_keep_the_spaces_that_matter() {
        let source = "a ::after {\n  /* It's wide. */\n  width: max(1px,  2vw + 1px);\n  content: \"\\\";  /* */\";\n}\n";
        assert_eq!(
            minify("a.css", source),
            r#"a ::after {width: max(1px, 2vw + 1px);content: "\";  /* */";}"#
        );
    }
}
