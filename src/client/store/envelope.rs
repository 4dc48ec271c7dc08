//! The JSON around every stored value, which names its format and version.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

const VERSION: u64 = 1;

/// A value with a format of its own.
pub trait Stored: Serialize + DeserializeOwned {
    /// Names the format, and begins the keys under which it is stored.
    const KIND: &str;

    /// Checks what the types cannot.
    fn check(&self) -> Result<(), DecodeError> {
        Ok(())
    }
}

#[derive(Serialize)]
struct Envelope<T> {
    format: String,
    version: u64,
    data: T,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DecodeError {
    Damaged(String),
    Newer(u64),
}

impl<E: std::error::Error> From<E> for DecodeError {
    fn from(error: E) -> DecodeError {
        DecodeError::Damaged(error.to_string())
    }
}

pub fn encode<T: Stored>(data: &T) -> String {
    let envelope = Envelope { format: format!("pinochle-{}", T::KIND), version: VERSION, data };
    serde_json::to_string(&envelope).expect("stored values have text keys")
}

pub fn decode<T: Stored>(text: &str) -> Result<T, DecodeError> {
    let value: T = serde_json::from_value(data(text, T::KIND)?)?;
    value.check().map(|()| value)
}

fn data(text: &str, kind: &str) -> Result<Value, DecodeError> {
    let (mut envelope, format) = (serde_json::from_str::<Value>(text)?, format!("pinochle-{kind}"));
    match envelope["version"].as_u64().filter(|_| envelope["format"] == format) {
        Some(VERSION) => Ok(envelope["data"].take()),
        Some(newer) if newer > VERSION => Err(DecodeError::Newer(newer)),
        _ => Err(DecodeError::Damaged(format!("the format is not {format}"))),
    }
}
