//! One language's catalogue, with English for whatever it lacks.

use std::{collections::BTreeMap, fmt::Display, sync::LazyLock};

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use serde_json::Value;
use unic_langid::LanguageIdentifier;

use super::language::Language;

type Arguments<'a> = [(&'a str, &'a dyn Display)];

static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| {
    Catalogue::parse("en", include_str!("../../www/locales/en.json")).expect("the build has checked it")
});

pub(super) struct Catalogue {
    /// Each is a text, or an object of texts by form.
    messages: BTreeMap<String, Value>,
    plurals: Option<PluralRules>,
}

impl Catalogue {
    pub(super) fn parse(tag: &str, json: &str) -> serde_json::Result<Catalogue> {
        let plural_rules = |id: LanguageIdentifier| PluralRules::create(id, PluralRuleType::CARDINAL).ok();
        Ok(Catalogue {
            messages: serde_json::from_str(json)?,
            plurals: tag.parse().ok().and_then(plural_rules),
        })
    }

    /// Of several forms, takes the one named by `form` or `count`, else the count's plural category, else `other`.
    pub(super) fn template(&self, key: &str, arguments: &Arguments) -> Option<&str> {
        let message = self.messages.get(key)?;
        message.as_str().or_else(|| {
            let (form, count) = (argument(arguments, "form"), argument(arguments, "count"));
            let category = count.as_ref().and_then(|count| self.plural_category(count.parse().ok()?));
            let names = [form.as_deref(), count.as_deref(), category, Some("other")];
            names.into_iter().flatten().find_map(|name| message[name].as_str())
        })
    }

    fn plural_category(&self, count: u64) -> Option<&'static str> {
        Some(match self.plurals.as_ref()?.select(count).ok()? {
            PluralCategory::ZERO => "zero",
            PluralCategory::ONE => "one",
            PluralCategory::TWO => "two",
            PluralCategory::FEW => "few",
            PluralCategory::MANY => "many",
            PluralCategory::OTHER => "other",
        })
    }
}

fn argument(arguments: &Arguments, name: &str) -> Option<String> {
    arguments.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string())
}

/// English, unless it was parsed from a catalogue.
#[derive(Default)]
pub struct Messages {
    language: Language,
    translation: Option<Catalogue>,
}

impl Messages {
    pub fn parse(language: Language, json: &str) -> serde_json::Result<Messages> {
        Ok(Messages { language, translation: Some(Catalogue::parse(language.tag(), json)?) })
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// Call it through [`t!`](super::t), which checks the key. Braces in the arguments stay as they are.
    pub fn format(&self, key: &str, arguments: &Arguments) -> String {
        let translated = self.translation.as_ref().and_then(|catalogue| catalogue.template(key, arguments));
        let Some(template) = translated.or_else(|| ENGLISH.template(key, arguments)) else {
            // Only a form can be unknown, such as a level that a newer release stored.
            return argument(arguments, "form").unwrap_or_default();
        };
        let mut pieces = template.split('{');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or(("", piece));
            text.extend(argument(arguments, name));
            text.push_str(rest);
        }
        text
    }
}
