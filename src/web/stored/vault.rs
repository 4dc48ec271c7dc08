//! Versioned values in a storage that may be blocked, full or damaged.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::web::json;

/// The browser's local storage, or a stand-in.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// Whether the text was stored.
    fn set(&mut self, key: &str, text: &str) -> bool;
    fn remove(&mut self, key: &str);
}

/// A value with a format of its own.
pub trait Stored: Serialize + DeserializeOwned {
    /// Names the format, and begins the keys under which it is stored.
    const KIND: &str;

    /// Checks what the types cannot.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

const VERSION: u64 = 1;
pub(super) const PREFIX: &str = "pinochle:";
const ASIDE: &str = "pinochle:aside:";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Trouble {
    /// Storage is blocked or full.
    Unwritable,
    Damaged(String),
    Newer(u64),
}

pub fn encode<T: Stored>(value: &T) -> String {
    seal(T::KIND, &json::write(value))
}

fn seal(kind: &str, data: &str) -> String {
    format!(r#"{{"format":"pinochle-{kind}","version":{VERSION},"data":{data}}}"#)
}

pub fn decode<T: Stored>(text: &str) -> Result<T, Trouble> {
    let value: T = json::read(&unseal(text, T::KIND)?["data"]).map_err(|why| Trouble::Damaged(why.0))?;
    value.check().map_err(Trouble::Damaged)?;
    Ok(value)
}

fn unseal(text: &str, kind: &str) -> Result<Value, Trouble> {
    let envelope = json::parse(text).map_err(|why| Trouble::Damaged(why.0))?;
    let format = format!("pinochle-{kind}");
    match envelope["version"].as_u64().filter(|_| envelope["format"] == format) {
        Some(VERSION) => Ok(envelope),
        Some(newer) if newer > VERSION => Err(Trouble::Newer(newer)),
        _ => Err(Trouble::Damaged(format!("the format is not {format}"))),
    }
}

pub struct Vault {
    pub(super) storage: Box<dyn Storage>,
    /// What went wrong since the app last looked.
    pub troubles: Vec<Trouble>,
    /// Keys whose text could not be read and is still in place, and so must not be written over.
    sealed: Vec<String>,
}

pub(super) fn key(kind: &str, name: &str) -> String {
    format!("{PREFIX}{kind}:{name}")
}

impl Vault {
    pub fn new(storage: Box<dyn Storage>) -> Vault {
        Vault { storage, troubles: Vec::new(), sealed: Vec::new() }
    }

    /// The names of the stored values of one kind that begin with `start`.
    pub fn names<T: Stored>(&self, start: &str) -> Vec<String> {
        self.names_of(T::KIND, start)
    }

    fn names_of(&self, kind: &str, start: &str) -> Vec<String> {
        let prefix = key(kind, "");
        let keys = self.storage.keys();
        keys.iter()
            .filter_map(|key| key.strip_prefix(&prefix))
            .filter(|name| name.starts_with(start))
            .map(String::from)
            .collect()
    }

    /// The stored text, to tell whether another tab has changed it.
    pub fn text<T: Stored>(&self, name: &str) -> Option<String> {
        self.storage.get(&key(T::KIND, name))
    }

    /// Reads a value. One that cannot be read is kept aside, never wiped.
    pub fn read<T: Stored>(&mut self, name: &str) -> Option<T> {
        let text = self.text::<T>(name)?;
        decode(&text).map_err(|trouble| self.set_aside(key(T::KIND, name), &text, trouble)).ok()
    }

    fn set_aside(&mut self, key: String, text: &str, trouble: Trouble) {
        if self.sealed.contains(&key) {
            return;
        }
        // A newer release, perhaps open in another tab, must find its value where it left it.
        let moved = !matches!(trouble, Trouble::Newer(_)) && self.keep_aside(&key, text);
        self.troubles.push(trouble);
        if moved { self.storage.remove(&key) } else { self.sealed.push(key) }
    }

    pub(super) fn keep_aside(&mut self, key: &str, text: &str) -> bool {
        let places = (0..).map(|number: u32| format!("{ASIDE}{number}:{key}"));
        let free = places.into_iter().find(|place| self.storage.get(place).is_none_or(|kept| kept == text));
        free.is_some_and(|place| self.storage.set(&place, text))
    }

    /// Whether the value was stored.
    pub fn write<T: Stored>(&mut self, name: &str, value: &T) -> bool {
        self.write_text(&key(T::KIND, name), &encode(value))
    }

    pub(super) fn write_text(&mut self, key: &str, text: &str) -> bool {
        if self.sealed.iter().any(|sealed| sealed == key) {
            return false;
        }
        let written = self.storage.set(key, text);
        if !written {
            self.troubles.push(Trouble::Unwritable);
        }
        written
    }

    pub fn remove<T: Stored>(&mut self, name: &str) {
        self.storage.remove(&key(T::KIND, name));
    }
}
