//! Checks the catalogues in `www/locales`, and lists their languages and keys for `src/i18n`.

use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
    fs,
    path::Path,
};

use serde_json::Value;

const FOLDER: &str = "www/locales";
const FALLBACK: &str = "en";

type Catalogue = BTreeMap<String, Value>;

pub fn generate(out_dir: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut catalogues: Vec<(String, Catalogue)> = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        let path = entry?.path();
        let Some(tag) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json")) else {
            continue;
        };
        let catalogue = serde_json::from_slice(&fs::read(&path)?);
        catalogues.push((tag.into(), catalogue.map_err(|why| format!("{}: {why}", path.display()))?));
    }
    catalogues.sort_by_key(|(tag, _)| (tag != FALLBACK, tag.clone()));

    let mut keys = BTreeMap::new();
    let mut languages = Vec::new();
    for (tag, catalogue) in &catalogues {
        let fault = |key: &str, why: &str| format!("{FOLDER}/{tag}.json: \"{key}\" {why}");
        for (key, message) in catalogue {
            let used =
                arguments(message).ok_or_else(|| fault(key, "must be a text or an object of texts"))?;
            if tag == FALLBACK {
                keys.insert(key, used);
            } else if let Some(extra) =
                used.difference(keys.get(key).ok_or_else(|| fault(key, "is not an English key"))?).next()
            {
                return Err(fault(key, &format!("uses {{{extra}}}, which the English message lacks")).into());
            }
        }
        let name = catalogue.get("static.language-name").and_then(Value::as_str);
        languages.push((tag, name.ok_or_else(|| fault("static.language-name", "is missing"))?));
    }

    let keys: String =
        keys.iter().map(|(key, used)| format!("({key:?}, &{:?}),", Vec::from_iter(used))).collect();
    fs::write(out_dir.join("keys.rs"), format!("&[{keys}]"))?;
    Ok(fs::write(out_dir.join("languages.rs"), format!("&{languages:?}"))?)
}

/// The names between braces, in all of a message's forms.
fn arguments(message: &Value) -> Option<BTreeSet<&str>> {
    let texts: Vec<&str> = match message {
        Value::Object(forms) => forms.values().map(Value::as_str).collect::<Option<_>>()?,
        _ => vec![message.as_str()?],
    };
    let pieces = texts.into_iter().flat_map(|text| text.split('{').skip(1));
    Some(pieces.map(|piece| piece.split_once('}').map_or(piece, |(name, _)| name)).collect())
}
