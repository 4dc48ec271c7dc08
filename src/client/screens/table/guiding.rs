//! The table's part in an exercise.

use super::TableScreen;
use crate::{
    client::{context::Context, io::Cue, store::Progress},
    ui::{
        build::IS_FULL,
        command::HeldCard,
        table::{GuidePanel, GuideView},
    },
};

impl TableScreen {
    pub(super) fn is_stopped_by_guide(&self) -> bool {
        IS_FULL
            && self
                .exercise
                .as_ref()
                .is_some_and(|exercise| exercise.stops_play(&self.presenter.shown.position))
    }

    pub(super) fn guide(&self, cx: &Context) -> Option<GuideView> {
        let (exercise, own) = (self.exercise.as_ref().filter(|_| IS_FULL)?, self.own_view()?);
        let (shows_trick, marked) =
            (self.presenter.finished_trick().is_some(), self.step.draft.marked_cards());
        Some(exercise.view(&self.hand_view(cx).formatter, &own, shows_trick, marked))
    }

    pub(super) fn offers_choices(&self, cx: &Context) -> bool {
        IS_FULL && self.guide(cx).is_some_and(|guide| matches!(guide.panel, Some(GuidePanel::Choices(_))))
    }

    pub(super) fn go_on(&mut self, cx: &mut Context) {
        if let Some((own, exercise)) = self.own_view().zip(self.exercise.as_mut()) {
            exercise.go_on(own.hand(), cx);
            self.step.draft.marked.clear();
        }
    }

    /// Marks a card as part of a meld, or takes the mark off.
    pub(super) fn point_out(&mut self, card: HeldCard, cx: &mut Context) {
        let Some((own, exercise)) = self.own_view().zip(self.exercise.as_mut()) else { return };
        let draft = &mut self.step.draft;
        match draft.marked.iter().position(|&marked| marked == card) {
            Some(index) => _ = draft.marked.remove(index),
            None => draft.marked.push(card),
        }
        if exercise.mark(own.hand(), draft.marked_cards(), cx) {
            draft.marked.clear();
            cx.sound(Cue::Meld);
        }
    }

    pub(super) fn record_progress(&mut self, cx: &mut Context) {
        let finished = self
            .exercise
            .as_ref()
            .filter(|_| IS_FULL)
            .and_then(|exercise| exercise.finished_lesson(&self.own_view()?));
        if let Some(lesson) =
            finished.filter(|lesson| !cx.store.load::<Progress>().lessons.contains(lesson.name()))
        {
            cx.store.update(|progress: &mut Progress| _ = progress.lessons.insert(lesson.name().into()));
        }
    }
}
