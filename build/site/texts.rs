//! Puts the catalogues of `www/locales` where the pages and scripts read them.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Result, files::Files};

const FALLBACK: &str = "en";
/// A script asks for the messages whose keys begin with PREFIX by `{ /* texts: PREFIX */ }`.
const MARKER: &str = "/* texts:";

type Catalogue = BTreeMap<String, Value>;

/// Moves the catalogues into `assets/locales/`, and writes their messages into the scripts that ask.
pub fn install(site: &mut Files) -> Result<()> {
    let catalogues = take_catalogues(site)?;
    for (name, content) in site.iter_mut().filter(|(name, _)| name.ends_with(".js")) {
        if let Some((before, rest)) = str::from_utf8(content)?.split_once(MARKER) {
            let (prefix, after) = rest.split_once("*/").ok_or(format!("{name}: {MARKER} has no end"))?;
            let texts = with_prefix(&catalogues, prefix.trim());
            if texts[FALLBACK].is_empty() {
                return Err(format!("{name}: no key begins with \"{}\"", prefix.trim()).into());
            }
            *content = format!("{before}...{}{after}", serde_json::to_string(&texts)?).into();
        }
    }
    for (tag, catalogue) in catalogues {
        site.insert(format!("assets/locales/{tag}.json"), serde_json::to_vec(&catalogue)?);
    }
    Ok(())
}

/// The catalogues by language tag, with English in place of any missing message.
fn take_catalogues(site: &mut Files) -> Result<BTreeMap<String, Catalogue>> {
    let mut catalogues = BTreeMap::<String, Catalogue>::new();
    for (name, content) in site.extract_if(.., |name, _| name.starts_with("locales/")) {
        let tag = name.trim_start_matches("locales/").trim_end_matches(".json");
        catalogues.insert(
            tag.into(),
            serde_json::from_slice(&content).map_err(|error| format!("{name}: {error}"))?,
        );
    }
    let fallback = catalogues.get(FALLBACK).ok_or("the site has no English catalogue")?.clone();
    Ok(catalogues
        .into_iter()
        .map(|(tag, own)| (tag, fallback.clone().into_iter().chain(own).collect()))
        .collect())
}

fn with_prefix<'a>(
    catalogues: &'a BTreeMap<String, Catalogue>,
    prefix: &str,
) -> BTreeMap<&'a str, BTreeMap<&'a str, &'a Value>> {
    let select = |catalogue: &'a Catalogue| {
        catalogue.iter().filter_map(|(key, text)| Some((key.strip_prefix(prefix)?, text))).collect()
    };
    catalogues.iter().map(|(tag, catalogue)| (tag.as_str(), select(catalogue))).collect()
}
