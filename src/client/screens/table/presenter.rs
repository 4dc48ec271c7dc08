//! Shows snapshots at a pace that people can follow: a finished trick stays until it has been read.

use std::collections::VecDeque;

use crate::{
    rules::Trick,
    table::{Countdown, Millis, Snapshot, Stage},
};

/// With more than this waiting, the page has slept, and it catches up without pauses.
const LONGEST_QUEUE: usize = 6;

pub struct Presenter {
    pub shown: Snapshot,
    /// When the shown snapshot arrived, from which its countdown runs.
    arrived_at: Millis,
    /// Until when the finished trick stays on the table.
    pub trick_stays_until: Option<Millis>,
    /// When it starts for its pile. The style sheet has the same share of the time.
    pub gathers_at: Option<Millis>,
    queue: VecDeque<(Snapshot, Millis)>,
}

impl Presenter {
    pub fn new(first: Snapshot, now: Millis) -> Presenter {
        Presenter {
            shown: first,
            arrived_at: now,
            trick_stays_until: None,
            gathers_at: None,
            queue: VecDeque::new(),
        }
    }

    pub fn push(&mut self, snapshot: Snapshot, now: Millis) {
        // A change within one step, such as a stopped clock, has no move to wait for.
        if self.queue.is_empty() && snapshot.step == self.shown.step {
            (self.shown, self.arrived_at) = (snapshot, now);
        } else {
            self.queue.push_back((snapshot, now));
        }
    }

    /// Shows the next snapshot if it is time, and returns the one that it replaces.
    pub fn advance(&mut self, now: Millis, trick_time: Millis) -> Option<Snapshot> {
        self.trick_stays_until.take_if(|until| *until <= now || self.queue.len() > LONGEST_QUEUE);
        let (next, arrived_at) = self.queue.pop_front_if(|_| self.trick_stays_until.is_none())?;
        let (before, after) = (&self.shown.position, &next.position);
        let ends_trick = after.actions().len() == before.actions().len() + 1
            && after.tricks().len() > before.tricks().len();
        self.trick_stays_until = (ends_trick && trick_time > 0).then_some(now + trick_time);
        self.gathers_at = self.trick_stays_until.map(|_| now + trick_time * 7 / 10);
        self.arrived_at = arrived_at;
        Some(std::mem::replace(&mut self.shown, next))
    }

    pub fn is_behind(&self) -> bool {
        self.trick_stays_until.is_some() || !self.queue.is_empty()
    }

    pub fn finished_trick(&self) -> Option<&Trick> {
        self.trick_stays_until.and(self.shown.position.tricks().last())
    }

    /// The stage on the screen: still the play, while the last trick is on show.
    pub fn stage(&self) -> Stage {
        if self.trick_stays_until.is_some() { Stage::Play } else { self.shown.stage }
    }

    pub fn countdown(&self, now: Millis) -> Option<Countdown> {
        let countdown = self.shown.countdown?;
        let elapsed = if countdown.running { now.saturating_sub(self.arrived_at) } else { 0 };
        Some(Countdown { left: countdown.left.saturating_sub(elapsed), ..countdown })
    }
}
