//! One language's catalogue. The site's build has filled its gaps with English.

use std::fmt::Display;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use serde_json::Value;
use unic_langid::LanguageIdentifier;

use super::language::Language;

type Arguments<'a> = [(&'a str, &'a dyn Display)];

pub struct Messages {
    language: Language,
    /// By key. Each is a text, or an object of texts by form.
    messages: Value,
    plurals: Option<PluralRules>,
    pub site_names: SiteNames,
}

/// A site's own names, which stand in every language.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SiteNames {
    pub title: Option<String>,
    /// From the second seat on, since a solo player has the first. An empty one keeps the usual name.
    pub bots: Vec<String>,
}

impl Messages {
    pub fn parse(language: Language, json: &str) -> serde_json::Result<Messages> {
        // Plurals depend on the language alone, not on its script or region.
        let mut id = LanguageIdentifier::default();
        id.language = language.tag().split('-').next().and_then(|code| code.parse().ok()).unwrap_or_default();
        Ok(Messages {
            language,
            messages: json.parse()?,
            plurals: PluralRules::create(id, PluralRuleType::CARDINAL).ok(),
            site_names: SiteNames::default(),
        })
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// Call it through [`t!`](super::t), which checks the key. Braces in the arguments stay as they are.
    pub fn format(&self, key: &str, arguments: &Arguments) -> String {
        let Some(template) = self.template(key, arguments) else {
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

    /// `group` is a key with `*` in place of the member's name.
    pub fn format_member(&self, group: &str, member: &dyn Display, arguments: &Arguments) -> String {
        self.format(&format!("{}{member}", group.trim_end_matches('*')), arguments)
    }

    /// Of several forms, takes the one named by `form` or `count`, else the count's plural category, else `other`.
    fn template(&self, key: &str, arguments: &Arguments) -> Option<&str> {
        let message = &self.messages[key];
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
