use serde::{Deserialize, Serialize};

use super::{envelope::Stored, stats::Stats, storage::Store};

/// The ids of finished games that the statistics do not have, so that an older copy cannot bring one back.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Finished(pub Vec<String>);

impl Finished {
    pub fn add(&mut self, id: String) {
        if !self.0.contains(&id) {
            self.0.push(id);
        }
    }

    pub fn includes(store: &mut Store, id: &str) -> bool {
        store.load::<Finished>().0.iter().any(|known| known == id)
            || store.load::<Stats>().0.iter().any(|game| game.id == id)
    }
}

impl Stored for Finished {
    const KIND: &str = "finished";
}
