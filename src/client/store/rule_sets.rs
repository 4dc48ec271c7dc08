use serde::{Deserialize, Serialize};

use super::envelope::Stored;
use crate::settings::RuleSet;

/// The rules that the player has named, oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RuleSets(pub Vec<RuleSet>);

impl RuleSets {
    /// Rules that are there already take the new name. A name that other rules have gets a number.
    pub fn add(&mut self, set: RuleSet) {
        self.0.retain(|other| other.rules != set.rules);
        let numbered = (2..).map(|number| format!("{} {number}", set.name));
        let mut names = std::iter::once(set.name.clone()).chain(numbered);
        let name = names.find(|name| self.0.iter().all(|other| other.name != *name));
        self.0.extend(name.map(|name| RuleSet { name, rules: set.rules }));
    }

    /// Adds a backup's sets. Rules that are here keep their name.
    pub fn merge(&mut self, RuleSets(others): RuleSets) {
        for set in others {
            if self.0.iter().all(|own| own.rules != set.rules) {
                self.add(set);
            }
        }
    }
}

impl Stored for RuleSets {
    const KIND: &str = "rule-sets";
}
