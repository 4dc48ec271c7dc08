//! One decision to find: a shipped puzzle, or a mistake from the player's own review.

use serde::{Deserialize, Serialize};

use crate::{
    client::{context::Context, io::Cue, store::Progress},
    i18n::{Formatter, reason_text, t},
    protocol::coach_worker::{CoachAnswer, CoachQuery},
    puzzles::{Grade, Puzzle, PuzzleHand, Theme},
    rules::{Action, Points, Record, View},
    ui::{
        command::{Destination, ExerciseId},
        notice::Notice,
        table::{GuidePanel, GuideView},
    },
};

#[derive(Serialize, Deserialize)]
pub struct Question {
    hand: PuzzleHand,
    /// None for a mistake, whose answer the coach judges.
    puzzle: Option<Box<Puzzle>>,
    /// An answer that is with the coach. A reload forgets it, since the coach's reply is lost too.
    #[serde(skip)]
    pending: Option<Box<(View, Action)>>,
    outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
struct Outcome {
    given: Action,
    /// The same as `given` if that was right.
    best: Action,
    /// This and the reason are the coach's, for a mistake.
    loss: Points,
    reason: Option<String>,
    /// The streak, or the mistakes left.
    count: usize,
}

impl Question {
    pub fn of_puzzle(puzzle: &Puzzle) -> Question {
        Question { puzzle: Some(Box::new(puzzle.clone())), ..Question::of_mistake(&puzzle.hand) }
    }

    pub fn of_mistake(hand: &PuzzleHand) -> Question {
        Question { hand: hand.clone(), puzzle: None, pending: None, outcome: None }
    }

    pub fn record(&self) -> Option<Record> {
        self.hand.record()
    }

    pub fn is_answered(&self) -> bool {
        self.pending.is_some() || self.outcome.is_some()
    }

    pub fn answer(&mut self, view: &View, given: Action, cx: &mut Context) {
        match &self.puzzle {
            Some(puzzle) => {
                let best = puzzle.answers.first().filter(|_| !puzzle.answers.contains(&given));
                self.settle(given, *best.unwrap_or(&given), 0, None, cx);
            }
            None => {
                // A verdict explains only a mistake, so the reason for a right answer comes from the hint.
                self.pending = Some(Box::new((view.clone(), given)));
                cx.ask_coach(CoachQuery::Hint(view.clone()));
            }
        }
    }

    pub fn receive(&mut self, answer: CoachAnswer, cx: &mut Context) {
        match (self.pending.take().map(|pending| *pending), answer) {
            (Some((_, given)), CoachAnswer::Hint { action, reason }) if action == given => {
                self.settle(given, given, 0, reason, cx)
            }
            (Some((view, given)), CoachAnswer::Hint { .. }) => {
                self.pending = Some(Box::new((view.clone(), given)));
                cx.ask_coach(CoachQuery::Judge { view, played: given });
            }
            (Some((_, given)), CoachAnswer::Judgement { verdict, reason }) => {
                self.settle(given, verdict.best, verdict.loss.round() as Points, reason, cx)
            }
            _ => cx.notify(Notice::NoCoach),
        }
    }

    fn settle(
        &mut self,
        given: Action,
        best: Action,
        loss: Points,
        reason: Option<String>,
        cx: &mut Context,
    ) {
        let mut count = 0;
        cx.store.update(|progress: &mut Progress| {
            count = if self.puzzle.is_some() {
                progress.answer_puzzle(self.hand.id(), given == best);
                progress.streak as usize
            } else {
                progress.answer_mistake(&self.hand, given == best);
                progress.mistakes.len()
            }
        });
        cx.sound(if given == best { Cue::Flourish } else { Cue::Set });
        self.outcome = Some(Outcome { given, best, loss, reason, count });
    }

    pub fn view(&self, f: &Formatter, view: &View) -> GuideView {
        let puzzle = self.puzzle.as_ref();
        let title = puzzle.map_or(t!(f, "puzzle.mistake"), |it| {
            format!(
                "{} · {}",
                t!(f, "puzzle-theme" / Theme(it.theme)),
                t!(f, "puzzle-grade" / Grade(it.grade))
            )
        });
        let panel =
            puzzle.filter(|it| !it.choices.is_empty()).map(|it| GuidePanel::Choices(it.choices.clone()));
        let mut guide = GuideView { title, panel, ..GuideView::default() };
        let Some(Outcome { given, best, loss, reason, count }) = &self.outcome else {
            let task = t!(f, "puzzle.task", rules = f.rules(view.rules()));
            guide.lines = vec![if self.pending.is_some() { t!(f, "hint.thinking") } else { task }];
            guide.lines.extend(guide.panel.is_some().then(|| t!(f, "why.choose")));
            return guide;
        };
        let verdict = match given == best {
            true => t!(f, "puzzle.right", action = f.action(*best)),
            false if puzzle.is_some() => t!(f, "puzzle.better", action = f.action(*best)),
            false => t!(f, "puzzle.wrong", action = f.action(*best), points = f.points(*loss)),
        };
        let reason = puzzle.map(|it| reason_text(&it.reason, f, f.scale)).or(reason.clone());
        let (tally, next) = match puzzle {
            Some(_) => (t!(f, "puzzle.streak", count = count), ExerciseId::Puzzle),
            None => (t!(f, "puzzle.mistakes-left", count = count), ExerciseId::Mistake),
        };
        guide.title = format!("{} · {tally}", guide.title);
        guide.lines = [verdict].into_iter().chain(reason).collect();
        (guide.answer, guide.buttons) =
            (Some((*given, *best)), vec![(t!(f, "course.next"), Destination::Exercise(next).into())]);
        guide
    }
}
