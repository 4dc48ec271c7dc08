//! The analysis: its progress, the graph, and the costliest decisions.

use super::{
    comment::{action_name, better_name, gain},
    model::{AnalysisState, DecisionView, Progress, StepView},
};
use crate::{
    i18n::t,
    rules::{Action, Ending, Points},
    ui::{
        command::ReviewCommand,
        node::{Node, button, el, text},
    },
};

const MOST_LISTED: usize = 8;

pub fn progress(view: &StepView) -> Option<Node> {
    let (f, &Progress { done, total, state }) = (&view.formatter, view.progress.as_ref()?);
    let resume = || button("button.small", t!(f, "review.analyse"), ReviewCommand::Analyse);
    let (label, control) = match state {
        AnalysisState::Cancelled => (t!(f, "review.cancelled", done = done, count = total), resume()),
        AnalysisState::Failed => (t!(f, "review.failed", done = done, count = total), resume()),
        AnalysisState::Running => (
            t!(f, "review.working", done = done, count = total),
            button("button.small", t!(f, "review.cancel"), ReviewCommand::Cancel),
        ),
    };
    let bar = el("progress").attr("max", total).attr("value", done);
    Some(el("div.working").child(el("label").child(text("span", label)).child(bar)).child(control))
}

struct Column {
    name: String,
    step: usize,
    percent: Option<u8>,
    is_mistake: bool,
}

/// A column for each trick, with the chance as the seat could judge it then; and one for the result.
pub fn graph(view: &StepView) -> Option<Node> {
    let (f, _) = (&view.formatter, view.plays.first()?);
    let tricks = view.plays.iter().zip(1..).map(|(play, number)| Column {
        name: number.to_string(),
        step: play.step,
        percent: play.chance,
        is_mistake: play.better.is_some(),
    });
    let result =
        view.end.score().filter(|hand| hand.ending.is_played_out() || hand.ending == Ending::MoonLost).map(
            |hand| {
                let is_ahead = f.seating.lead(f.seating.side_of(f.south()), &hand.score) > 0;
                let has_happened = hand.contract().map_or(is_ahead, |_| hand.made());
                let (sign, percent) = if has_happened { ("✓", 100) } else { ("✗", 0) };
                Column { name: sign.into(), step: view.last_step, percent: Some(percent), is_mistake: false }
            },
        );
    let columns: Vec<Column> = tricks.chain(result).collect();
    let current = columns.iter().rposition(|column| column.step <= view.step);
    let nodes = columns.iter().enumerate().map(|(index, column)| {
        let bar = column.percent.map(|percent| {
            el("span.bar")
                .vars(&[("percent", percent.into())])
                .attr("data-percent", percent)
                .flag("data-repeat", index > 0 && columns[index - 1].percent == column.percent)
        });
        el("span.column")
            .on_click(ReviewCommand::Step(column.step))
            .attr("data-name", &column.name)
            .flag("data-current", current == Some(index))
            .flag("data-mistake", column.is_mistake)
            .children(bar)
    });
    let chances: Vec<_> = columns.iter().filter_map(|column| Some(f.percent(column.percent?))).collect();
    let form = f.seating.players();
    let title = match view.end.contract() {
        None => t!(f, "review.chance-ahead"),
        _ if view.end.moon_is_called() => t!(f, "review.moon-chance"),
        Some((declarer, bid)) if f.seating.are_allies(declarer, f.south()) => {
            t!(f, "review.our-chance", form = form, bid = f.points(bid))
        }
        Some((_, bid)) => t!(f, "review.their-chance", form = form, bid = f.points(bid)),
    };
    Some(
        el("section.chances")
            .child(text("h2", title))
            .child(
                el("div.graph").image(t!(f, "review.by-trick", chances = chances.join(", "))).children(nodes),
            )
            .child(text("p.note", t!(f, "review.graph-note"))),
    )
}

pub fn mistakes(view: &StepView) -> Node {
    let f = &view.formatter;
    let scope = |label, command: ReviewCommand, is_on| {
        button("button.small", label, command).key(command).pressed(is_on)
    };
    let scopes = el("div.choice")
        .child(scope(t!(f, "review.scope.hand"), ReviewCommand::ThisHand, !view.covers_whole_game))
        .child(scope(t!(f, "review.scope.game"), ReviewCommand::WholeGame, view.covers_whole_game));
    let list = el("ol")
        .children(view.mistakes.iter().take(MOST_LISTED).filter_map(|decision| mistake(view, decision)));
    let is_clean = view.mistakes.is_empty() && view.progress.is_none();
    el("section.mistakes")
        .child(text("h2", t!(f, "review.costliest")))
        .children((view.void_hands.len() > 1).then_some(scopes))
        .children((!view.mistakes.is_empty()).then_some(list))
        .child(el("div").attr("role", "status").children(is_clean.then(|| text("p", t!(f, "review.clean")))))
        .child(text("p.note", t!(f, "review.method", form = f.seating.players())))
}

fn mistake(view: &StepView, decision: &DecisionView) -> Option<Node> {
    let (f, better) = (&view.formatter, decision.better.as_ref()?);
    let mut when = match (decision.trick, decision.played) {
        (Some(trick), _) => t!(f, "review.trick", number = trick + 1),
        (_, Action::Trump(_)) => t!(f, "trump"),
        (_, Action::Give(_)) => t!(f, "review.give"),
        (_, Action::Bury(_)) => t!(f, "review.bury"),
        (_, action) if action == Action::ThrowIn || action.is_declaration() => t!(f, "meld"),
        (_, Action::Moon) => t!(f, "review.trick", number = 1),
        _ => t!(f, "auction"),
    };
    let (hand, step) = (decision.hand_number, decision.step);
    if view.covers_whole_game {
        when = format!("{} · {when}", view.hand_name(hand));
    }
    let instead = t!(f, "review.instead", action = better_name(f, decision.played, better.action));
    Some(list_item(
        view,
        (hand, step),
        f.labelled(&when, &action_name(f, decision.played)),
        instead,
        better.gain,
    ))
}

/// An action and what would have gained more. It leads to the position before the action.
pub fn list_item(
    view: &StepView,
    (hand, step): (usize, usize),
    played: String,
    instead: String,
    points: Points,
) -> Node {
    let command = ReviewCommand::Show { hand, step };
    let link = el("button.mistake")
        .on_click(command)
        .attr("aria-current", if (hand, step) == (view.hand_number, view.step) { "step" } else { "false" })
        .child(text("span", played))
        .child(text("b", instead))
        .child(text("span.gain", gain(&view.formatter, points)));
    el("li").key(command).child(link)
}
