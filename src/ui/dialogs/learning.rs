//! The list of lessons, the choice of puzzles, and the page for players of Thousand.

use crate::{
    course::Lesson,
    i18n::{Messages, t},
    puzzles::{Grade, Theme},
    rules::text_enum,
    ui::{
        build::full_only,
        command::{Command, Destination, Dialog, ExerciseId, PuzzleFilter},
        controls::{fieldset, figure},
        node::{Node, button, el, text},
    },
};

pub struct CourseView {
    pub finished: Vec<Lesson>,
}

pub struct PuzzlesView {
    pub filter: PuzzleFilter,
    pub is_loading: bool,
    /// How many pass the filter. None until they have been downloaded.
    pub count: Option<usize>,
    pub solved: usize,
    pub streak: u32,
    pub best_streak: u32,
    pub mistakes: usize,
}

text_enum! {
    /// How pinochle differs from Thousand.
    enum Difference { Cards, Sides, Trump, Melds, Kitty, Tricks, Score }
}

fn entry(name: String, about: String, command: impl Into<Command>) -> Node {
    el("button").on_click(command).child(text("b", name)).child(text("small", about))
}

pub fn course(m: &Messages, CourseView { finished }: &CourseView) -> Vec<Node> {
    full_only();
    let next = Lesson::ALL.iter().find(|lesson| !finished.contains(lesson));
    let lessons = Lesson::ALL.iter().map(|&lesson| {
        let (name, about) = (t!(m, "lesson-name" / Lesson(lesson)), t!(m, "lesson-about" / Lesson(lesson)));
        let is_done = finished.contains(&lesson);
        let node = entry(name, about, Destination::Exercise(ExerciseId::Scene(lesson, 0)))
            .flag("data-next", next == Some(&lesson))
            .children(is_done.then(|| text("span.done", "✓").image(t!(m, "course.done"))));
        el("li").child(node)
    });
    // Thousand is played where Russian is spoken.
    let thousand = (m.language().tag() == "ru")
        .then(|| entry(t!(m, "dialog.thousand"), t!(m, "thousand.about"), Command::Open(Dialog::Thousand)));
    let more = el("div.presets").child(entry(
        t!(m, "course.whole-hand"),
        t!(m, "course.whole-hand-about"),
        Destination::Lesson,
    ));
    vec![
        el("div.presets")
            .child(entry(t!(m, "dialog.puzzles"), t!(m, "puzzle.about"), Command::Open(Dialog::Puzzles)))
            .children(thousand),
        text("h3", t!(m, "course.progress", done = finished.len(), all = Lesson::ALL.len())),
        el("ol.lessons").children(lessons),
        more,
    ]
}

/// The body and the foot.
pub fn puzzles(m: &Messages, view: &PuzzlesView) -> (Vec<Node>, Option<Node>) {
    full_only();
    let option = |label: String, filter: PuzzleFilter| {
        button("button", label, Command::FilterPuzzles(filter)).pressed(filter == view.filter)
    };
    let themes = [None].into_iter().chain(Theme::ALL.iter().copied().map(Some)).map(|theme| {
        option(
            theme.map_or(t!(m, "puzzle.all"), |theme| t!(m, "puzzle-theme" / Theme(theme))),
            PuzzleFilter { theme, ..view.filter },
        )
    });
    let grades = [None].into_iter().chain(Grade::ALL.iter().copied().map(Some)).map(|grade| {
        option(
            grade.map_or(t!(m, "puzzle.all"), |grade| t!(m, "puzzle-grade" / Grade(grade))),
            PuzzleFilter { grade, ..view.filter },
        )
    });
    let streaks = el("div.final")
        .child(figure("p", t!(m, "puzzle.in-a-row"), view.streak.to_string()))
        .child(figure("p", t!(m, "puzzle.record"), view.best_streak.to_string()));
    let status = match view.count {
        Some(count) => t!(m, "puzzle.solved", solved = view.solved, all = count),
        None if view.is_loading => t!(m, "puzzle.loading"),
        None => t!(m, "puzzle.failed"),
    };
    let mistakes = match view.mistakes {
        0 => text("p.note", t!(m, "puzzle.no-mistakes")),
        count => button(
            "button",
            t!(m, "puzzle.practise", number = count),
            Destination::Exercise(ExerciseId::Mistake),
        ),
    };
    let foot = match view.count {
        Some(count) => (count > view.solved).then(|| {
            button("button.primary", t!(m, "puzzle.start"), Destination::Exercise(ExerciseId::Puzzle))
        }),
        None => (!view.is_loading)
            .then(|| button("button", t!(m, "course.again"), Command::Open(Dialog::Puzzles))),
    };
    let body = vec![
        streaks,
        fieldset(t!(m, "puzzle.theme"), el("div.choice").children(themes)),
        fieldset(t!(m, "puzzle.grade"), el("div.choice").children(grades)),
        text("p.lead", status).attr("role", "status"),
        text("h3", t!(m, "puzzle.mistakes")),
        mistakes,
    ];
    (body, foot)
}

pub fn thousand(m: &Messages) -> Vec<Node> {
    full_only();
    let differences =
        Difference::ALL.iter().map(|&difference| text("li", t!(m, "difference" / Difference(difference))));
    vec![text("p", t!(m, "thousand.alike")), el("ul").children(differences)]
}
