//! Turns Trunk's output into a release: minified, with `assets/` renamed by a hash of its contents, and
//! with the list of files written into the service worker.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Result, css, files::Files, imports, minify::minify, texts};

const ASSETS: &str = "assets/";
/// What www/sw.js holds until a release is written in.
pub const PLACEHOLDER: &str = r#"{ version: "", assets: "", files: [""], extras: [""], catalogues: [""] }"#;

pub fn finish(mut site: Files) -> Result<Files> {
    let worker = String::from_utf8(site.remove("sw.js").ok_or("the site has no sw.js")?)?;
    if !worker.contains(PLACEHOLDER) {
        return Err(format!("sw.js must hold {PLACEHOLDER}").into());
    }
    texts::install(&mut site)?;
    css::bundle(&mut site)?;
    imports::number(&mut site)?;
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
        ["coach-worker.js", "icons/180.png", "icons/512.png"].contains(&name.as_str())
            || ["coach/", "full/", "portraits/"]
                .iter()
                .any(|folder| name.starts_with(&format!("{assets}{folder}")))
    };
    let (catalogues, others): (Vec<_>, Vec<_>) =
        kept.map(|(name, _)| name).partition(|name| name.contains("/locales/"));
    let (extras, files): (Vec<_>, Vec<_>) = others.into_iter().partition(is_extra);
    let manifest = serde_json::json!({
        "version": version, "assets": assets, "files": files, "extras": extras, "catalogues": catalogues,
    });
    release.insert(
        "sw.js".into(),
        minify("sw.js", worker.replace(PLACEHOLDER, &manifest.to_string()).as_bytes())?,
    );
    Ok(release)
}

/// Files for other sites are not cached, nor is `server.json`, which a server answers itself.
fn is_kept_offline(name: &str) -> bool {
    !["embed", "engine", "game.", "server.json"].iter().any(|start| name.starts_with(start))
}

fn fingerprint<'a>(files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>) -> String {
    let mut hasher = DefaultHasher::new();
    files.for_each(|file| file.hash(&mut hasher));
    format!("{:012x}", hasher.finish() >> 16)
}
