//! Everything stored, as one file.

use serde::{Deserialize, Serialize};

use super::{
    choices::Choices,
    days::DaysPlayed,
    envelope::{DecodeError, Stored, decode, encode},
    finished::Finished,
    progress::Progress,
    rule_sets::RuleSets,
    save::Save,
    stats::Stats,
    storage::{PREFIX, Store, StoreError, key},
};

/// More than a browser will store.
pub const MAX_BYTES: usize = 32 << 20;

/// Each key with its text.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Backup(Vec<(String, String)>);

impl Stored for Backup {
    const KIND: &str = "backup";
}

pub fn export(store: &Store) -> String {
    let keys = store.keys().into_iter().filter(|key| key.starts_with(PREFIX));
    encode(&Backup(keys.filter_map(|key| store.get(&key).map(|text| (key, text))).collect()))
}

/// Adds a backup to what is stored, and returns whether all of it reached storage.
/// An entry that cannot be read is kept aside.
pub fn import(store: &mut Store, file: &str) -> Result<bool, DecodeError> {
    let Backup(entries) = decode(file)?;
    let mut is_whole = true;
    for (key, text) in entries.iter().filter(|(key, _)| key.starts_with(PREFIX)) {
        is_whole &= merge(store, key, text).unwrap_or_else(|error| {
            store.errors.push(StoreError::Unreadable(error));
            store.copy_aside(key, text)
        });
    }
    Ok(is_whole)
}

fn merge(store: &mut Store, place: &str, text: &str) -> Result<bool, DecodeError> {
    Ok(if place == key::<Stats>("") {
        let theirs = decode(text)?;
        store.update(|stats: &mut Stats| stats.merge(theirs))
    } else if place == key::<Finished>("") {
        let Finished(theirs) = decode(text)?;
        store.update(|finished: &mut Finished| theirs.into_iter().for_each(|id| finished.add(id)))
    } else if place == key::<DaysPlayed>("") {
        let DaysPlayed(theirs) = decode(text)?;
        store.update(|DaysPlayed(days)| days.merge(theirs))
    } else if place == key::<Progress>("") {
        let theirs = decode(text)?;
        store.update(|progress: &mut Progress| progress.merge(theirs))
    } else if place == key::<Choices>("") {
        let theirs = decode(text)?;
        store.update(|choices: &mut Choices| choices.fill_from(theirs))
    } else if place == key::<RuleSets>("") {
        let theirs = decode(text)?;
        store.update(|sets: &mut RuleSets| sets.merge(theirs))
    } else if let Some(name) = place.strip_prefix(&key::<Save>("")) {
        decode::<Save>(text)?.merge_into(store, name)
    } else {
        store.get(place).is_some() || store.set(place, text)
    })
}
