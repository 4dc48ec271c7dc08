//! wasm-bindgen ends each import's name with a hash, which does not compress. A serial number does.

use std::collections::BTreeMap;

use super::{Result, files::Files};

const HASH_LENGTH: usize = 16;

/// Renames the imports of each `NAME_bg.wasm`, there and in `NAME.js`. A name keeps its length, so no offset moves.
pub fn number(site: &mut Files) -> Result<()> {
    let programs: Vec<String> =
        site.keys().filter_map(|name| name.strip_suffix("_bg.wasm").map(Into::into)).collect();
    for program in programs {
        let names = [format!("{program}.js"), format!("{program}_bg.wasm")];
        let script = str::from_utf8(site.get(&names[0]).ok_or(format!("the site has no {}", names[0]))?)?;
        let numbers = numbers_by_hash(script);
        for (_, content) in site.iter_mut().filter(|(name, _)| names.contains(name)) {
            replace(content, &numbers);
        }
    }
    Ok(())
}

fn numbers_by_hash(script: &str) -> BTreeMap<Vec<u8>, String> {
    let words = script.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let hashes = words
        .filter_map(|word| Some(word.strip_prefix("__wbg_")?.rsplit_once('_')?.1))
        .filter(|end| end.len() == HASH_LENGTH && end.bytes().all(|byte| byte.is_ascii_hexdigit()));
    hashes.enumerate().map(|(number, hash)| (hash.into(), format!("{number:0HASH_LENGTH$}"))).collect()
}

fn replace(content: &mut [u8], numbers: &BTreeMap<Vec<u8>, String>) {
    for end in HASH_LENGTH + 1..=content.len() {
        let (before, hash) = content[..end].split_at_mut(end - HASH_LENGTH);
        if let Some(number) = before.ends_with(b"_").then(|| numbers.get(&*hash)).flatten() {
            hash.copy_from_slice(number.as_bytes());
        }
    }
}
