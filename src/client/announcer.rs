//! The lines that screen readers are given.

use crate::{table::Millis, ui::page::Announcement};

/// Enough for everything that happens between two of the player's turns.
const LINES_KEPT: usize = 16;
/// A screen reader misses what is added to a live region just as that region appears or stops being inert.
const REGION_SETTLES: Millis = 150;

#[derive(Default)]
pub struct Announcer {
    pub lines: Vec<Announcement>,
    waiting: Vec<String>,
    /// Whether the live region in use is a dialog's. None before the first drawing.
    is_in_dialog: Option<bool>,
    settled_at: Millis,
}

impl Announcer {
    pub fn push(&mut self, line: String) {
        self.waiting.push(line);
    }

    /// Moves the waiting lines into the live region. If it has to wait, returns until when.
    pub fn release(&mut self, is_in_dialog: bool, now: Millis) -> Option<Millis> {
        if self.is_in_dialog.replace(is_in_dialog) != Some(is_in_dialog) {
            self.settled_at = now + REGION_SETTLES;
            self.lines.retain(|line| !line.is_in_dialog);
        }
        if now < self.settled_at {
            return (!self.waiting.is_empty()).then_some(self.settled_at);
        }
        let next = self.lines.last().map_or(0, |line| line.number + 1);
        let added = self.waiting.drain(..).zip(next..).map(|(text, number)| Announcement {
            number,
            text,
            is_in_dialog,
        });
        self.lines.extend(added);
        self.lines.drain(..self.lines.len().saturating_sub(LINES_KEPT));
        None
    }
}
