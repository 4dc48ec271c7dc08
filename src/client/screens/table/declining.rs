//! Declining to meld in the two-handed game. With no meld to make, it happens by itself.
//!
//! Online, a quick answer would show that the player has none, and a quicker one that they chose. So both wait for
//! the same random pause, about as long as a person takes to choose.

use std::ops::Range;

use super::TableScreen;
use crate::{
    client::context::Context,
    rules::{Action, below},
    table::{Millis, Stage},
};

/// After the trick has left the table. The player's own speed does not change it, since the other player times it.
const ONLINE_PAUSE: Range<Millis> = 400..2600;

impl TableScreen {
    /// Declines if that is due, and returns whether it did.
    pub(super) fn decline_when_due(&mut self, cx: &mut Context) -> bool {
        let Some(own) = self.decision(cx).filter(|_| self.presenter.shown.stage == Stage::Declare) else {
            return false;
        };
        if self.exercise.is_some() && self.presenter.is_behind() {
            return false;
        }
        let at = *self.step.auto_play_at.get_or_insert_with(|| {
            let trick_leaves = self.presenter.trick_stays_until.unwrap_or(cx.now());
            let random = cx.random_seed().filter(|_| self.session.is_shared());
            let span = (ONLINE_PAUSE.end - ONLINE_PAUSE.start) as usize;
            let pause =
                random.map_or(0, |seed| ONLINE_PAUSE.start + below(&mut seed.stream(0), span) as Millis);
            let latest =
                self.presenter.countdown(cx.now()).map_or(Millis::MAX, |clock| cx.now() + clock.left / 2);
            (trick_leaves + pause).min(latest)
        });
        if !(own.must_decline() || self.step.has_declined)
            || self.session.is_paused(cx) && !self.session.is_shared()
        {
            return false;
        }
        if at > cx.now() {
            cx.wake_at(Some(at));
            return false;
        }
        self.step.has_declined = false;
        self.act(Action::NoMeld, cx);
        true
    }
}
