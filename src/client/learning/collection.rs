//! The shipped puzzles, and the dialogs that lead to an exercise.

use crate::{
    client::{context::Context, io::Effect, store::Progress},
    course::Lesson,
    protocol,
    puzzles::Puzzle,
    ui::{
        build::full_only,
        command::PuzzleFilter,
        dialogs::{CourseView, PuzzlesView},
    },
};

#[derive(Default)]
pub struct Collection {
    all: Vec<Puzzle>,
    is_loading: bool,
    pub filter: PuzzleFilter,
}

impl Collection {
    /// Starts the download, unless it is done or under way.
    pub fn load(cx: &mut Context) {
        full_only();
        if cx.puzzles.all.is_empty() && !std::mem::replace(&mut cx.puzzles.is_loading, true) {
            cx.effects.push(Effect::LoadPuzzles);
        }
    }

    pub fn receive(text: Option<String>, cx: &mut Context) {
        full_only();
        cx.puzzles.all = text.and_then(|text| protocol::from_json(&text).ok()).unwrap_or_default();
        cx.puzzles.is_loading = false;
        cx.effects.extend(cx.puzzles.all.is_empty().then_some(Effect::CheckForUpdate));
    }

    fn chosen(&self) -> impl Iterator<Item = &Puzzle> {
        let PuzzleFilter { theme, grade } = self.filter;
        self.all.iter().filter(move |it| {
            theme.is_none_or(|theme| theme == it.theme) && grade.is_none_or(|grade| grade == it.grade)
        })
    }

    /// A new one, or else one that was missed.
    pub(super) fn next(&self, progress: &Progress) -> Option<&Puzzle> {
        let mut unsolved = self.chosen().filter(|it| !progress.solved.contains(it.hand.id())).peekable();
        let missed = unsolved.peek().copied();
        unsolved.find(|it| !progress.tried.contains(it.hand.id())).or(missed)
    }
}

pub fn course_view(progress: &Progress) -> CourseView {
    full_only();
    CourseView {
        finished: Lesson::ALL
            .iter()
            .copied()
            .filter(|lesson| progress.lessons.contains(lesson.name()))
            .collect(),
    }
}

pub fn puzzles_view(progress: &Progress, cx: &Context) -> PuzzlesView {
    full_only();
    let puzzles = &cx.puzzles;
    PuzzlesView {
        filter: puzzles.filter,
        is_loading: puzzles.is_loading,
        count: (!puzzles.all.is_empty()).then(|| puzzles.chosen().count()),
        solved: puzzles.chosen().filter(|it| progress.solved.contains(it.hand.id())).count(),
        streak: progress.streak,
        best_streak: progress.best_streak,
        mistakes: progress.mistakes.len(),
    }
}
