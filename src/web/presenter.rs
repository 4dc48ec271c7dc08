//! Shows snapshots at a pace that people can follow: a finished trick stays until it has been read.

use std::collections::VecDeque;

use crate::table::{Countdown, Millis, Snapshot, Stage};

pub struct Presenter {
    pub shown: Snapshot,
    /// When the shown snapshot arrived, from which its countdown runs.
    arrived: Millis,
    /// Until when the finished trick stays on the table.
    pub lingers_until: Option<Millis>,
    waiting: VecDeque<(Snapshot, Millis)>,
}

/// With more than this waiting the page has slept, and it catches up without pauses.
const LONGEST_QUEUE: usize = 6;

impl Presenter {
    pub fn new(first: Snapshot, now: Millis) -> Presenter {
        Presenter { shown: first, arrived: now, lingers_until: None, waiting: VecDeque::new() }
    }

    pub fn push(&mut self, snapshot: Snapshot, now: Millis) {
        // News of the same step, such as a stopped clock, has no move to wait for.
        if self.waiting.is_empty() && snapshot.step == self.shown.step {
            (self.shown, self.arrived) = (snapshot, now);
        } else {
            self.waiting.push_back((snapshot, now));
        }
    }

    /// Shows the next snapshot if it is time, and returns the one that it replaces.
    pub fn advance(&mut self, now: Millis, linger: Millis) -> Option<Snapshot> {
        self.lingers_until =
            self.lingers_until.filter(|&until| until > now && self.waiting.len() <= LONGEST_QUEUE);
        if self.lingers_until.is_some() {
            return None;
        }
        let (next, arrived) = self.waiting.pop_front()?;
        let (before, after) = (&self.shown.position, &next.position);
        let took_trick = after.actions().len() == before.actions().len() + 1
            && after.tricks().len() > before.tricks().len();
        self.lingers_until = (took_trick && linger > 0).then_some(now + linger);
        self.arrived = arrived;
        Some(std::mem::replace(&mut self.shown, next))
    }

    pub fn is_idle(&self) -> bool {
        self.lingers_until.is_none() && self.waiting.is_empty()
    }

    /// The stage on the screen: still the play, while the last trick lingers.
    pub fn stage(&self) -> Stage {
        if self.lingers_until.is_some() { Stage::Play } else { self.shown.stage }
    }

    pub fn countdown(&self, now: Millis) -> Option<Countdown> {
        let countdown = self.shown.countdown?;
        let gone = if countdown.running { now.saturating_sub(self.arrived) } else { 0 };
        Some(Countdown { left: countdown.left.saturating_sub(gone), ..countdown })
    }
}

impl Countdown {
    /// Whether the time is short enough for a warning.
    pub fn is_urgent(&self) -> bool {
        self.left <= (self.total / 3).min(10_000)
    }
}
