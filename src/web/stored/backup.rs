//! Everything stored, as one file.

use serde::{Deserialize, Serialize};

use super::{
    Choices, DaysPlayed, Save, Stats, Stored, Trouble, Vault, decode, encode,
    vault::{PREFIX, key},
};
use crate::rules::decode_text;

/// Each key with its text.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Backup(Vec<(String, String)>);

impl Stored for Backup {
    const KIND: &str = "backup";
}

pub fn export(vault: &Vault) -> String {
    let keys = vault.storage.keys().into_iter().filter(|key| key.starts_with(PREFIX));
    encode(&Backup(keys.filter_map(|key| vault.storage.get(&key).map(|text| (key, text))).collect()))
}

/// Adds a backup to what is stored: statistics are merged, settings replaced, and of two saves of one game
/// the further is kept. An entry that cannot be read is kept aside. Returns whether everything was stored.
pub fn import(vault: &mut Vault, file: &[u8]) -> Result<bool, Trouble> {
    let text = decode_text(file).ok_or_else(|| Trouble::Damaged("the file is not text".into()))?;
    let Backup(entries) = decode(&text)?;
    let mut whole = true;
    for (key, text) in entries.iter().filter(|(key, _)| key.starts_with(PREFIX)) {
        whole &= merge(vault, key, text).unwrap_or_else(|trouble| {
            vault.troubles.push(trouble);
            vault.keep_aside(key, text)
        });
    }
    Ok(whole)
}

fn merge(vault: &mut Vault, place: &str, text: &str) -> Result<bool, Trouble> {
    let name_as = |kind| place.strip_prefix(&key(kind, ""));
    if let Some(name) = name_as(Stats::KIND) {
        let mut stats: Stats = vault.read(name).unwrap_or_default();
        decode::<Stats>(text)?.0.into_iter().for_each(|game| stats.add(game));
        return Ok(vault.write(name, &stats));
    }
    if let Some(name) = name_as(DaysPlayed::KIND) {
        let mut days: DaysPlayed = vault.read(name).unwrap_or_default();
        decode::<DaysPlayed>(text)?.0.into_iter().for_each(|day| days.add(day));
        return Ok(vault.write(name, &days));
    }
    let replaces = if let Some(name) = name_as(Save::KIND) {
        let theirs = decode::<Save>(text)?.progress();
        vault.read::<Save>(name).is_none_or(|ours| ours.progress() < theirs)
    } else if name_as(Choices::KIND).is_some() {
        decode::<Choices>(text).map(|_| true)?
    } else {
        vault.storage.get(place).is_none()
    };
    Ok(!replaces || vault.write_text(place, text))
}
