//! The course: its lessons, and what each says about the position on the table. It has no words of its own.

mod auction;
mod exchange;
mod lessons;
mod line;
mod play;
mod scene;
#[cfg(test)]
mod tests;

pub use self::{
    lessons::Lesson,
    line::{Line, Topic},
    scene::{Goal, Scene},
};
use crate::rules::{Action, Phase, View};

/// What to tell the learner before their decision. Empty if they are not on turn.
pub fn advice(view: &View) -> Vec<Line> {
    match view.position().phase() {
        _ if !view.is_on_turn() => Vec::new(),
        Phase::Bid => auction::advice(view),
        Phase::Trump | Phase::Give | Phase::Bury => exchange::advice(view),
        Phase::Declare => play::declaring(view),
        _ => play::advice(view),
    }
}

/// What to say of a call, a trump, or cards passed or buried. `view` is from before the action.
pub fn comment(view: &View, action: Action) -> Vec<Line> {
    match action {
        Action::Bid(_) | Action::Pass => auction::comment(view, action),
        Action::Trump(suit) => exchange::trump_comment(view, suit),
        Action::Give(cards) | Action::Bury(cards) => exchange::comment(view, cards),
        _ => Vec::new(),
    }
}

pub use self::play::{last_trick, standing};
