//! Turns Trunk's output into a release: minified, with `assets/` named by its contents, and with the
//! service worker told what to keep.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Result, files::Files, minify::minify};

const ASSETS: &str = "assets/";
/// What www/sw.js holds until a release is written in.
const NO_RELEASE: &str = r#"{ version: "", assets: "", files: [""], extras: [""] }"#;

pub fn finish(mut site: Files) -> Result<Files> {
    let worker = String::from_utf8(site.remove("sw.js").ok_or("the site has no sw.js")?)?;
    if !worker.contains(NO_RELEASE) {
        return Err(format!("sw.js must hold {NO_RELEASE}").into());
    }
    inline_imports(&mut site)?;
    for (name, content) in &mut site {
        *content = minify(name, content).map_err(|why| format!("{name}: {why}"))?;
    }

    let assets = format!("assets-{}/", fingerprint(site.iter().filter(|(name, _)| name.starts_with(ASSETS))));
    let mut release = Files::new();
    for (name, content) in site {
        if let Some(inner) = name.strip_prefix(ASSETS) {
            release.insert(format!("{assets}{inner}"), content);
        } else if let Ok(text) = str::from_utf8(&content) {
            release.insert(name, text.replace(ASSETS, &assets).into());
        } else {
            release.insert(name, content);
        }
    }

    let kept = release.iter().filter(|(name, _)| is_kept_offline(name));
    let version = fingerprint(kept.clone());
    let is_extra = |name: &&String| {
        ["icons/180.png", "icons/512.png"].contains(&name.as_str())
            || name.starts_with(&format!("{assets}coach/"))
    };
    let (extras, files): (Vec<_>, Vec<_>) = kept.map(|(name, _)| name).partition(is_extra);
    let facts =
        format!("{{ version: {version:?}, assets: {assets:?}, files: {files:?}, extras: {extras:?} }}");
    release.insert("sw.js".into(), minify("sw.js", worker.replace(NO_RELEASE, &facts).as_bytes())?);
    Ok(release)
}

/// Moves a style sheet into the one beside it that imports it, which saves the browser a round trip.
fn inline_imports(site: &mut Files) -> Result<()> {
    let sheets: Vec<_> = site.keys().filter(|name| name.ends_with(".css")).cloned().collect();
    let mut inlined = Vec::new();
    for name in sheets {
        let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        let mut whole = Vec::new();
        for line in str::from_utf8(&site[&name])?.split_inclusive('\n') {
            let Some(import) = line.trim().strip_prefix("@import ") else {
                whole.extend(line.as_bytes());
                continue;
            };
            let file = import.trim_matches(['"', ';']);
            let part = format!("{folder}{file}");
            let is_plain = |content: &&Vec<u8>| !String::from_utf8_lossy(content).contains("@import");
            let content = site.get(&part).filter(is_plain).filter(|_| !file.contains('/'));
            whole
                .extend(content.ok_or(format!(
                    "{name} may import only a sheet beside it that imports none: {import}"
                ))?);
            inlined.push(part);
        }
        site.insert(name, whole);
    }
    site.retain(|name, _| !inlined.contains(name));
    Ok(())
}

/// The game works offline. What serves other sites, and what a server answers for itself, does not.
fn is_kept_offline(name: &str) -> bool {
    !["embed", "game.", "server.json"].iter().any(|start| name.starts_with(start))
}

fn fingerprint<'a>(files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>) -> String {
    let mut hasher = DefaultHasher::new();
    files.for_each(|file| file.hash(&mut hasher));
    format!("{:012x}", hasher.finish() >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn release(changes: &[(&str, &str)]) -> Files {
        let worker = format!("const RELEASE = {NO_RELEASE};");
        let site = [
            ("index.html", r#"<link data-trunk rel="rust" /><script src="assets/boot.js"></script>"#),
            ("assets/boot.js", "// Starts.\nstart( 1 );"),
            ("game.js", ""),
            ("server.json", r#"{ "online": false }"#),
            ("sw.js", &worker),
        ];
        finish(site.iter().chain(changes).map(|&(name, text)| (name.into(), text.into())).collect()).unwrap()
    }

    fn text<'a>(site: &'a Files, name: &str) -> &'a str {
        str::from_utf8(&site[name]).unwrap()
    }

    fn boot(site: &Files) -> &String {
        site.keys().find(|name| name.ends_with("/boot.js")).unwrap()
    }

    #[test]
    fn the_page_and_the_worker_name_the_renamed_assets() {
        let site = release(&[]);
        assert!(boot(&site).starts_with("assets-"));
        assert_eq!(text(&site, "index.html"), format!(r#"<script src="{}"></script>"#, boot(&site)));
        assert!(text(&site, "sw.js").contains(&format!(r#"files:["{}","index.html"]"#, boot(&site))));
    }

    #[test]
    fn imported_style_sheets_are_joined_in_order() {
        let site = release(&[
            ("a.css", "a{}"),
            ("all.css", "@import \"b.css\";\n@import \"a.css\";\n"),
            ("b.css", "b{}"),
        ]);
        assert_eq!(text(&site, "all.css"), "b{}a{}");
        assert!(!site.contains_key("a.css"));
    }

    #[test]
    fn the_assets_are_renamed_only_when_they_change() {
        let old = release(&[]);
        assert_eq!(old, release(&[("assets/boot.js", "start(1); // Another comment.")]));
        assert_ne!(boot(&old), boot(&release(&[("assets/boot.js", "start(2);")])));
        let new_page = release(&[("index.html", "<p>")]);
        assert_eq!(boot(&old), boot(&new_page));
        assert_ne!(old["sw.js"], new_page["sw.js"]);
    }
}
