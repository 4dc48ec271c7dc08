//! The course and the puzzles. Each exercise is a solo table with a guide beside it.

mod collection;
mod puzzle;
mod scene;

use serde::{Deserialize, Serialize};

pub use self::collection::{Collection, course_view, puzzles_view};
use self::{puzzle::Question, scene::SceneState};
use super::{context::Context, store::Progress};
use crate::{
    course::Lesson,
    i18n::Formatter,
    protocol::{self, coach_worker::CoachAnswer},
    rules::{Action, Cards, Position, Record, View},
    ui::{build::full_only, command::ExerciseId, table::GuideView},
};

/// The name of the tab's value that takes an exercise through a reload.
const EXERCISE: &str = "exercise";

#[derive(Serialize, Deserialize)]
pub enum Exercise {
    Scene(SceneState),
    Question(Question),
}

impl Exercise {
    /// The exercise, and the game that it starts from. None if there is none such to be had now.
    pub fn begin(id: ExerciseId, cx: &mut Context) -> Option<(Exercise, Record)> {
        full_only();
        let (exercise, record) = match id {
            ExerciseId::Scene(lesson, number) => {
                let record = lesson.scenes().get(number)?.game()?.record();
                (Exercise::Scene(SceneState::new(lesson, number)), record)
            }
            ExerciseId::Puzzle | ExerciseId::Mistake => {
                let progress = cx.store.load::<Progress>();
                let question = match id {
                    ExerciseId::Puzzle => Question::of_puzzle(cx.puzzles.next(&progress)?),
                    _ => Question::of_mistake(progress.mistakes.first()?),
                };
                let record = question.record()?;
                (Exercise::Question(question), record)
            }
        };
        exercise.keep(cx);
        Some((exercise, record))
    }

    /// The one that this tab was at before a reload.
    pub fn restore(cx: &mut Context) -> Option<Exercise> {
        full_only();
        let exercise = protocol::from_json(&cx.tab_value(EXERCISE)?).ok()?;
        match &exercise {
            Exercise::Question(_) => Collection::load(cx),
            Exercise::Scene(scene) => scene.exists().then_some(())?,
        }
        Some(exercise)
    }

    fn keep(&self, cx: &mut Context) {
        cx.set_tab_value(EXERCISE, serde_json::to_string(self).ok());
    }

    /// Whether the table stands still, and takes no action from the learner.
    pub fn stops_play(&self, position: &Position) -> bool {
        full_only();
        match self {
            Exercise::Scene(scene) => scene.stops_play(position),
            Exercise::Question(question) => question.is_answered(),
        }
    }

    /// Takes note of the learner's action, and returns whether the table is to carry it out.
    pub fn act(&mut self, view: &View, action: Action, cx: &mut Context) -> bool {
        full_only();
        match self {
            Exercise::Scene(scene) => scene.note(view, action),
            Exercise::Question(question) => question.answer(view, action, cx),
        }
        self.keep(cx);
        matches!(self, Exercise::Scene(_))
    }

    /// Goes on from a scene's introduction, or gives away a meld that is still to be found.
    pub fn go_on(&mut self, hand: Cards, cx: &mut Context) {
        full_only();
        if let Exercise::Scene(scene) = self {
            scene.go_on(hand);
        }
        self.keep(cx);
    }

    /// Returns whether the marked cards are a meld that was still to be found.
    pub fn mark(&mut self, hand: Cards, marked: Cards, cx: &mut Context) -> bool {
        full_only();
        let Exercise::Scene(scene) = self else { return false };
        let is_found = scene.find(hand, marked);
        self.keep(cx);
        is_found
    }

    pub fn receive(&mut self, answer: CoachAnswer, cx: &mut Context) {
        full_only();
        if let Exercise::Question(question) = self {
            question.receive(answer, cx);
        }
        self.keep(cx);
    }

    /// The lesson that has been finished, if one has.
    pub fn finished_lesson(&self, view: &View) -> Option<Lesson> {
        full_only();
        let Exercise::Scene(scene) = self else { return None };
        scene.finished_lesson(view)
    }

    pub fn view(&self, f: &Formatter, view: &View, shows_trick: bool, marked: Cards) -> GuideView {
        full_only();
        match self {
            Exercise::Scene(scene) => scene.view(f, view, shows_trick, marked),
            Exercise::Question(question) => question.view(f, view),
        }
    }
}
