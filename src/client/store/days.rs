use serde::{Deserialize, Serialize};

use super::{envelope::Stored, list_set::ListSet};

/// The days, counted from 1970, whose deal of the day was played to its end.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DaysPlayed(pub ListSet<u32>);

impl DaysPlayed {
    /// The days in a row up to today, or up to yesterday while today's deal is still to play.
    pub fn streak(&self, today: u32) -> usize {
        let days = (0..=today).rev().skip(usize::from(!self.0.contains(&today)));
        days.take_while(|day| self.0.contains(day)).count()
    }
}

impl Stored for DaysPlayed {
    const KIND: &str = "days";
}
