//! Clocks are deadlines, not counted ticks: browsers wake a hidden tab's timers once a minute.

use serde::{Deserialize, Serialize};

use crate::rules::text_enum;

/// A time on the caller's monotonic clock, or a length of time.
pub type Millis = u64;

text_enum! {
    /// What happens to a person who runs out of time.
    pub enum OnTimeout { Forfeit, Autoplay }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// The time for each decision, if it is limited.
    pub turn: Option<Millis>,
    /// How long the meld and the score wait for people, if that is limited.
    pub pause: Option<Millis>,
    pub on_timeout: OnTimeout,
}

/// A clock as it stood when a snapshot was taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Countdown {
    pub left: Millis,
    pub total: Millis,
    pub running: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Clock {
    total: Option<Millis>,
    /// The time that was left at `since`.
    left: Millis,
    since: Millis,
    held: bool,
}

impl Clock {
    pub fn start(&mut self, total: Option<Millis>, now: Millis) {
        *self = Clock { total, left: total.unwrap_or(0), since: now, held: self.held };
    }

    pub fn hold(&mut self, held: bool, now: Millis) {
        self.limit(Millis::MAX, now);
        self.held = held;
    }

    pub fn limit(&mut self, most: Millis, now: Millis) {
        (self.left, self.since) = (self.left_at(now).min(most), now);
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.total.filter(|_| !self.held).map(|_| self.since.saturating_add(self.left))
    }

    pub fn countdown(&self, now: Millis) -> Option<Countdown> {
        self.total.map(|total| Countdown { left: self.left_at(now), total, running: !self.held })
    }

    fn left_at(&self, now: Millis) -> Millis {
        if self.held { self.left } else { self.left.saturating_sub(now.saturating_sub(self.since)) }
    }
}
