//! JSON for the page, at little weight.
//!
//! `serde_json` compiles its parser anew into every type that it reads. Here it parses once, into a
//! [`Value`], and each type is filled from that by the one visitor method that fits.

use std::{fmt::Display, slice};

use serde::{
    Serialize,
    de::{
        self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor,
        value::BorrowedStrDeserializer,
    },
    forward_to_deserialize_any,
};
use serde_json::{Value, map};

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

type Result<T> = std::result::Result<T, Error>;

pub fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(de::Error::custom)
}

pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(Reader(value))
}

pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        Error(message.to_string())
    }

    // Naming what was found would bring in the formatting of floats.
    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Error {
        mismatch(expected)
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Error {
        mismatch(expected)
    }
}

fn mismatch(expected: &dyn Expected) -> Error {
    Error(format!("expected {expected}"))
}

#[derive(Clone, Copy)]
struct Reader<'de>(&'de Value);

/// Defines the methods that take a value of one JSON type, and the visit that each makes with it.
macro_rules! typed {
    ($($($method:ident($($unused:ty),*))+ => $get:ident, $visit:ident($found:ident => $argument:expr);)+) => {$($(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value> {
            match self.0.$get() {
                Some($found) => visitor.$visit($argument),
                None => Err(mismatch(&visitor)),
            }
        }
    )+)+};
}

type Names = &'static [&'static str];

impl<'de> de::Deserializer<'de> for Reader<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) if !number.is_i64() => {
                visitor.visit_f64(number.as_f64().unwrap_or_default())
            }
            Value::Number(_) => self.deserialize_i64(visitor),
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => visitor.visit_seq(Items(items.iter())),
            Value::Object(fields) => visitor.visit_map(Fields(fields.iter(), self.0)),
        }
    }

    typed! {
        deserialize_bool() => as_bool, visit_bool(flag => flag);
        deserialize_u8() deserialize_u32() deserialize_u64() => as_u64, visit_u64(number => number);
        deserialize_i32() deserialize_i64() => as_i64, visit_i64(number => number);
        deserialize_str() deserialize_string() => as_str, visit_str(text => text);
        deserialize_seq() deserialize_tuple(usize) => as_array, visit_seq(items => Items(items.iter()));
        deserialize_struct(&'static str, Names) => as_object, visit_map(fields => Fields(fields.iter(), &Value::Null));
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &'static str, _: Names, visitor: V) -> Result<V::Value> {
        let tagged = self
            .0
            .as_object()
            .and_then(|fields| fields.iter().next())
            .map(|(tag, content)| (tag.as_str(), content));
        match self.0.as_str().map(|tag| (tag, &Value::Null)).or(tagged) {
            Some((tag, content)) => visitor.visit_enum(Variant(tag, Reader(content))),
            None => Err(mismatch(&visitor)),
        }
    }

    forward_to_deserialize_any! {
        i8 i16 u16 f32 f64 char bytes byte_buf unit unit_struct tuple_struct map identifier
    }
}

struct Items<'de>(slice::Iter<'de, Value>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| seed.deserialize(Reader(item))).transpose()
    }
}

/// The fields to come, and the value of the last key.
struct Fields<'de>(map::Iter<'de>, &'de Value);

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((key, value)) = self.0.next() else { return Ok(None) };
        self.1 = value;
        seed.deserialize(BorrowedStrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(Reader(self.1))
    }
}

struct Variant<'de>(&'de str, Reader<'de>);

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Error;
    type Variant = Reader<'de>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reader<'de>)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::new(self.0))?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_seq(self, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_struct(self, "", names, visitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::online::{Notice, Request};

    fn agrees_with_serde_json<T: DeserializeOwned + PartialEq + std::fmt::Debug>(lines: &str) {
        for line in lines.lines() {
            assert_eq!(read::<T>(&parse(line).unwrap()).unwrap(), serde_json::from_str(line).unwrap());
        }
    }

    #[test]
    fn every_message_of_the_protocol_is_read_as_serde_json_reads_it() {
        agrees_with_serde_json::<Notice>(include_str!("../../tests/data/server-notices-v1.jsonl"));
        agrees_with_serde_json::<Request>(include_str!("../../tests/data/server-requests-v1.jsonl"));
    }

    #[test]
    fn a_wrong_shape_is_named() {
        let why = |text| read::<Request>(&parse(text).unwrap()).unwrap_err().0;
        assert_eq!(why(r#"{"proceed":-1}"#), "expected u32");
        assert_eq!(why(r#"{"act":{"step":1}}"#), "missing field `action`");
    }
}
