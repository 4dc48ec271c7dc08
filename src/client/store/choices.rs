use serde::{Deserialize, Serialize};

use super::envelope::Stored;
use crate::{client::address::Address, settings::Setting};

/// The settings that the player has changed.
///
/// Each notes what the address said of it at the time, and gives way when the address says something new.
/// So a player's choice outlasts a reload, and a site's owner can still change their table.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Choices(Vec<Choice>);

#[derive(Debug, Serialize, Deserialize)]
struct Choice {
    name: String,
    value: String,
    over: Option<String>,
}

impl Choices {
    pub fn remember(&mut self, setting: &Setting, address: &Address) {
        let name = setting.name();
        self.0.retain(|choice| choice.name != name);
        self.0.push(Choice {
            name: name.into(),
            value: setting.to_string(),
            over: address.parameter(name).map(Into::into),
        });
    }

    /// Adds those of another set of which this one says nothing.
    pub fn fill_from(&mut self, Choices(mut others): Choices) {
        others.retain(|other| self.0.iter().all(|own| own.name != other.name));
        self.0.append(&mut others);
    }

    /// Those that hold at this address. A value that only a newer release knows stays stored, and is left out.
    pub fn in_force(&self, address: &Address) -> Vec<Setting> {
        let holds = |choice: &&Choice| {
            address.parameter(&choice.name).is_none_or(|given| Some(given) == choice.over.as_deref())
        };
        self.0
            .iter()
            .filter(holds)
            .filter_map(|choice| Setting::parse(&choice.name, &choice.value).ok()?)
            .collect()
    }
}

impl Stored for Choices {
    const KIND: &str = "settings";
}
