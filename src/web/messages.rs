//! The words of one language, from `www/assets/messages`.

use std::fmt::{Display, Write};

use serde_json::Value;

use super::json;
use crate::rules::word_enum;

word_enum!(Language { English = "en", Russian = "ru" });

impl Language {
    /// The language of a tag such as `ru-RU`.
    pub fn of_tag(tag: &str) -> Option<Language> {
        tag.split(['-', '_']).next()?.parse().ok()
    }

    pub fn other(self) -> Language {
        Language::ALL[1 - self as usize]
    }

    /// What its speakers call it.
    pub fn own_name(self) -> &'static str {
        ["English", "Русский"][self as usize]
    }
}

pub struct Messages(Value);

impl Messages {
    pub fn parse(text: &str) -> Option<Messages> {
        json::parse(text).ok().filter(Value::is_object).map(Messages)
    }

    pub fn language(&self) -> Language {
        self.get("language").parse().unwrap_or(Language::English)
    }

    pub fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_str()
    }

    pub fn get(&self, key: &str) -> &str {
        let message = self.find(key);
        #[cfg(test)]
        assert!(message.is_some(), "no message {key}");
        message.unwrap_or("…")
    }

    /// The message `group.name`.
    pub fn of(&self, group: &str, name: &dyn Display) -> &str {
        self.get(&format!("{group}.{name}"))
    }

    /// The message with `{0}`, `{1}` and so on replaced. Braces in the values stay as they are.
    pub fn fill(&self, key: &str, values: &[&dyn Display]) -> String {
        let mut pieces = self.get(key).split('{');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (index, rest) = piece.split_once('}').unwrap_or(("", piece));
            if let Some(value) = index.parse().ok().and_then(|index: usize| values.get(index)) {
                let _ = write!(text, "{value}");
            }
            text.push_str(rest);
        }
        text
    }
}
