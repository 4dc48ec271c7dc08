//! Typed values in a storage that may be blocked, full or damaged.

use serde_json::{Map, Value};

use super::envelope::{DecodeError, Stored, decode, encode};

/// The browser's local or session storage.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// Returns whether the text was stored.
    fn set(&mut self, key: &str, text: &str) -> bool;
    fn remove(&mut self, key: &str);
}

/// A storage that lasts as long as the page.
impl Storage for Map<String, Value> {
    fn keys(&self) -> Vec<String> {
        self.keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.get(key)?.as_str().map(Into::into)
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        self.insert(key.into(), text.into());
        true
    }

    fn remove(&mut self, key: &str) {
        self.remove(key);
    }
}

pub(super) const PREFIX: &str = "pinochle:";

pub(super) fn key<T: Stored>(name: &str) -> String {
    format!("{PREFIX}{}:{name}", T::KIND)
}

pub enum StoreError {
    /// Storage is blocked or full.
    Unwritable,
    Unreadable(DecodeError),
}

pub struct Store {
    storage: Box<dyn Storage>,
    /// What storage refused lasts here until the page closes, or until another tab writes to its key.
    unsaved: Vec<Unsaved>,
    /// Keys whose text could not be read and is still in place, and so must not be written over.
    protected: Vec<String>,
    /// What went wrong since the client last looked.
    pub errors: Vec<StoreError>,
}

struct Unsaved {
    key: String,
    text: String,
    /// What storage held at the time.
    over: Option<String>,
}

impl Store {
    pub fn new(storage: Box<dyn Storage>) -> Store {
        Store { storage, unsaved: Vec::new(), protected: Vec::new(), errors: Vec::new() }
    }

    pub(super) fn keys(&self) -> Vec<String> {
        let only_here = self.unsaved.iter().filter(|unsaved| self.storage.get(&unsaved.key).is_none());
        self.storage.keys().into_iter().chain(only_here.map(|unsaved| unsaved.key.clone())).collect()
    }

    pub(super) fn get(&self, key: &str) -> Option<String> {
        let stored = self.storage.get(key);
        self.unsaved
            .iter()
            .find(|unsaved| unsaved.key == key && unsaved.over == stored)
            .map(|unsaved| unsaved.text.clone())
            .or(stored)
    }

    /// Returns whether the text reached storage.
    pub(super) fn set(&mut self, key: &str, text: &str) -> bool {
        if self.protected.iter().any(|protected| protected == key) {
            return false;
        }
        self.unsaved.retain(|unsaved| unsaved.key != key);
        let is_stored = self.storage.set(key, text);
        if !is_stored {
            self.unsaved.push(Unsaved { key: key.into(), text: text.into(), over: self.storage.get(key) });
            self.errors.push(StoreError::Unwritable);
        }
        is_stored
    }

    /// The values of one kind whose names begin with `start`, each with its name.
    pub fn list<T: Stored>(&mut self, start: &str) -> Vec<(String, T)> {
        let (keys, prefix) = (self.keys(), key::<T>(""));
        let names =
            keys.iter().filter_map(|key| key.strip_prefix(&prefix)).filter(|name| name.starts_with(start));
        names.filter_map(|name| Some((name.into(), self.read(name)?))).collect()
    }

    /// The stored text, to tell whether another tab has changed it.
    pub fn text<T: Stored>(&self, name: &str) -> Option<String> {
        self.get(&key::<T>(name))
    }

    /// A value that cannot be read is kept aside, never erased.
    pub fn read<T: Stored>(&mut self, name: &str) -> Option<T> {
        let text = self.text::<T>(name)?;
        decode(&text).map_err(|error| self.set_aside(key::<T>(name), &text, error)).ok()
    }

    /// Returns whether the value reached storage.
    pub fn write<T: Stored>(&mut self, name: &str, value: &T) -> bool {
        self.set(&key::<T>(name), &encode(value))
    }

    pub fn remove<T: Stored>(&mut self, name: &str) {
        let key = key::<T>(name);
        self.unsaved.retain(|unsaved| unsaved.key != key);
        self.storage.remove(&key);
    }

    /// The one value of its kind.
    pub fn load<T: Stored + Default>(&mut self) -> T {
        self.read("").unwrap_or_default()
    }

    /// Changes the one value of its kind. It is read afresh, which keeps what another tab has added.
    pub fn update<T: Stored + Default>(&mut self, change: impl FnOnce(&mut T)) -> bool {
        let mut value = self.load();
        change(&mut value);
        self.write("", &value)
    }

    fn set_aside(&mut self, key: String, text: &str, error: DecodeError) {
        if self.protected.contains(&key) {
            return;
        }
        // A newer release, perhaps open in another tab, must find its value where it left it.
        if !matches!(error, DecodeError::Newer(_)) && self.copy_aside(&key, text) {
            self.storage.remove(&key);
        } else {
            self.protected.push(key);
        }
        self.errors.push(StoreError::Unreadable(error));
    }

    pub(super) fn copy_aside(&mut self, key: &str, text: &str) -> bool {
        let mut places = (0..).map(|number: u32| format!("{PREFIX}aside:{number}:{key}"));
        let free = places.find(|place| self.storage.get(place).is_none_or(|kept| kept == text));
        free.is_some_and(|place| self.storage.set(&place, text))
    }
}
