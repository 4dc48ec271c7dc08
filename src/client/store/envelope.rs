//! The JSON around every stored value, which names its format and version.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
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

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: String,
    version: u64,
    #[serde(default)]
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
    let Envelope::<Value> { format, version, data } = serde_json::from_str(text)?;
    let expected = format!("pinochle-{}", T::KIND);
    match version {
        VERSION if format == expected => {
            let value: T = serde_json::from_value(data)?;
            value.check().map(|()| value)
        }
        newer if newer > VERSION && format == expected => Err(DecodeError::Newer(newer)),
        _ => Err(DecodeError::Damaged(format!("the format is not {expected}"))),
    }
}
