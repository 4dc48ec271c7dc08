//! A scene of a lesson, under way.

use serde::{Deserialize, Serialize};

use crate::{
    course::{self, Goal, Lesson, Line, Scene},
    i18n::{Formatter, course_line, t},
    rules::{Action, Cards, Meld, MeldKind, Phase, Position, View},
    ui::{
        command::{Command, Destination, ExerciseId, TableCommand},
        table::{GuidePanel, GuideView},
    },
};

#[derive(Serialize, Deserialize)]
pub struct SceneState {
    lesson: Lesson,
    number: usize,
    /// Whether the introduction has been read.
    has_begun: bool,
    /// The cards of each meld that has been found, in that order.
    found: Vec<Cards>,
    /// The learner's last action, and what they knew before it.
    last: Option<Box<(View, Action)>>,
}

impl SceneState {
    pub fn new(lesson: Lesson, number: usize) -> SceneState {
        SceneState { lesson, number, has_begun: false, found: Vec::new(), last: None }
    }

    /// False for one that another release has stored.
    pub fn exists(&self) -> bool {
        self.number < self.lesson.scenes().len()
    }

    fn scene(&self) -> &'static Scene {
        &self.lesson.scenes()[self.number]
    }

    fn unfound(&self, hand: Cards) -> Vec<Meld> {
        self.scene().melds(hand).into_iter().filter(|meld| !self.found.contains(&meld.cards)).collect()
    }

    fn finds_melds(&self) -> bool {
        matches!(self.scene().goal, Goal::FindMelds(_))
    }

    fn is_done(&self, view: &View) -> bool {
        self.scene().is_played(view.position()) || self.finds_melds() && self.unfound(view.hand()).is_empty()
    }

    pub fn stops_play(&self, position: &Position) -> bool {
        !self.has_begun || self.finds_melds() || self.scene().is_played(position)
    }

    pub fn finished_lesson(&self, view: &View) -> Option<Lesson> {
        (self.is_done(view) && self.number + 1 == self.lesson.scenes().len()).then_some(self.lesson)
    }

    pub fn note(&mut self, view: &View, action: Action) {
        self.last = Some(Box::new((view.clone(), action)));
    }

    pub fn go_on(&mut self, hand: Cards) {
        if std::mem::replace(&mut self.has_begun, true) {
            self.found.extend(self.unfound(hand).first().map(|meld| meld.cards));
        }
    }

    pub fn find(&mut self, hand: Cards, marked: Cards) -> bool {
        let is_meld = self.unfound(hand).iter().any(|meld| meld.cards == marked);
        self.found.extend(is_meld.then_some(marked));
        is_meld
    }

    fn comment(&self) -> Vec<Line> {
        self.last.as_ref().map_or(Vec::new(), |last| course::comment(&last.0, last.1))
    }

    fn lines(&self, view: &View, shows_trick: bool) -> Vec<Line> {
        let standing =
            course::standing(view).filter(|_| matches!(self.lesson, Lesson::Defending | Lesson::TwoHanded));
        let has_just_given = view.position().phase() == Phase::Play && view.position().tricks().is_empty();
        match () {
            _ if shows_trick && standing.is_some() => {
                // There is room for two lines, and what the learner did matters most.
                let lines = course::last_trick(view);
                let own = lines.iter().find(|line| line.seat.is_none() && line.card.is_some());
                own.or(lines.first()).copied().into_iter().chain(standing).collect()
            }
            _ if shows_trick => course::last_trick(view),
            _ if self.is_done(view) || has_just_given && !self.comment().is_empty() => {
                self.comment().into_iter().chain(standing).collect()
            }
            _ if view.position().phase() == Phase::Bury => [self.comment(), course::advice(view)].concat(),
            _ if view.is_on_turn() => course::advice(view),
            _ => standing.into_iter().collect(),
        }
    }

    pub fn view(&self, f: &Formatter, view: &View, shows_trick: bool, marked: Cards) -> GuideView {
        let (lesson, scenes) = (self.lesson, self.lesson.scenes().len());
        let name = t!(f, "lesson-name" / Lesson(lesson));
        let title = if scenes > 1 { format!("{name} · {}/{scenes}", self.number + 1) } else { name };
        let mut guide =
            GuideView { title, holds_tricks: true, allows_help: !self.finds_melds(), ..GuideView::default() };
        if let Goal::FindMelds(trump) = self.scene().goal {
            let all = self.scene().melds(view.hand());
            let found =
                self.found.iter().filter_map(|&cards| all.iter().find(|meld| meld.cards == cards).copied());
            guide.panel = Some(GuidePanel::Melds { trump, found: found.collect(), count: all.len() });
        }
        let unfound = self.unfound(view.hand());
        match unfound.first() {
            _ if !self.has_begun => {
                guide.lines = vec![self.introduction(f, view)];
                guide.buttons = vec![(t!(f, "course.begin"), TableCommand::GoOn.into())];
                return guide;
            }
            Some(next) => {
                let about = t!(f, "meld-about" / MeldKind(next.kind));
                guide.lines = vec![t!(
                    f,
                    "course.find",
                    meld = f.meld(next),
                    about = about,
                    points = f.points(next.points)
                )];
                if unfound.iter().all(|meld| marked.first_beyond(meld.cards).is_some()) {
                    guide.lines = vec![t!(f, "course.no-meld", meld = f.meld(next))];
                }
                (guide.selects, guide.buttons) =
                    (true, vec![(t!(f, "course.show-me"), TableCommand::GoOn.into())]);
            }
            None if self.finds_melds() => {
                let total = self.scene().melds(view.hand()).iter().map(|meld| meld.points).sum();
                guide.lines = vec![t!(f, "course.all-found", points = f.points(total))];
            }
            None => {
                guide.lines = self.lines(view, shows_trick).iter().map(|line| course_line(f, line)).collect()
            }
        }
        if shows_trick {
            guide.buttons = vec![(t!(f, "course.next"), TableCommand::Continue.into())];
        } else if self.is_done(view) {
            guide.lines.extend(self.finished_lesson(view).map(|_| t!(f, "course.finished")));
            guide.buttons = self.ways_on(f);
        }
        guide
    }

    fn introduction(&self, f: &Formatter, view: &View) -> String {
        let (rules, contract) = (view.rules(), view.position().contract());
        t!(
            f,
            "intro" / Lesson(self.lesson),
            form = self.number,
            name = contract.map_or("", |(declarer, _)| f.name(declarer)),
            bid =
                f.points(view.position().auction().high().or(contract).map_or(rules.min_bid, |(_, bid)| bid)),
            total = f.points(rules.trick_points()),
            ten = f.points(10),
            twenty = f.points(20),
            hundred = f.points(100)
        )
    }

    fn ways_on(&self, f: &Formatter) -> Vec<(String, Command)> {
        let scene = |lesson, number| Command::from(Destination::Exercise(ExerciseId::Scene(lesson, number)));
        let onward = match self.lesson.next() {
            _ if self.number + 1 < self.lesson.scenes().len() => {
                (t!(f, "course.next"), scene(self.lesson, self.number + 1))
            }
            Some(next) => (t!(f, "course.next-lesson"), scene(next, 0)),
            None => (t!(f, "dialog.course"), Destination::Course.into()),
        };
        vec![onward, (t!(f, "course.again"), scene(self.lesson, self.number))]
    }
}
