//! The end of a game: the winners, the course of the score, and what stood out.

use super::{model::TableView, online, pauses::review_button, seats::face};
use crate::{
    i18n::{results, t},
    rules::Points,
    ui::{
        command::{Command, Destination, Dialog, TableCommand},
        motion::sparks,
        node::{Node, button, el, text},
    },
};

pub fn result_panel(view: &TableView) -> Node {
    let (f, snapshot) = (&view.formatter, view.snapshot);
    let (totals, why) = (snapshot.totals(), event_note(view).or_else(|| results::why_won(f, snapshot)));
    let has_won = results::has_won(f, snapshot);
    let scores = f.sides().zip(0..).map(|(side, line)| {
        el("p")
            .attr("data-line", line)
            .flag("data-won", snapshot.winner == Some(side))
            .child(el("span.faces").children(f.seating.seats_of(side).map(|seat| face(view, seat))))
            .child(text("span.whose", f.side(side)))
            .child(text("b", f.points(totals[side])))
    });
    let is_in_event = view.event().is_some();
    let next = match view.shared() {
        _ if is_in_event => {
            vec![button("button.primary", t!(f, "club.to-standings"), Destination::Menu).default_focus()]
        }
        Some(_) if view.session.is_reconnecting => Vec::new(),
        Some(shared) => online::rematch(f, shared),
        None => next_solo_game(view),
    };
    let is_played = !snapshot.sheet.is_empty();
    let buttons = el("div.buttons")
        .children(
            (is_played && !is_in_event).then(|| button("button", t!(f, "share"), TableCommand::ShareResult)),
        )
        .child(button("button", t!(f, "score.points"), Command::Open(Dialog::Sheet)))
        .children((is_played && view.allows_review).then(|| review_button(f)))
        .children((!is_in_event).then(|| button("button", t!(f, "dialog.menu"), Destination::Menu)));
    let highlights = results::highlights(f, snapshot).into_iter().map(|line| text("li", line));
    let winners = el("div.winners")
        .child(text("h2", results::game_result(f, snapshot)))
        .children(why.map(|why| text("p.note", why)))
        .child(el("div.final").children(scores))
        .children((has_won || f.viewer.is_none()).then(sparks));
    el("section.panel.over-panel")
        .flag("data-won", has_won)
        .child(winners)
        .children(is_played.then(|| el("div.story").child(chart(view)).child(el("ul").children(highlights))))
        .child(el("div.next").children(next))
        .child(buttons)
}

/// Each side's total after each hand, with lines at zero and at the target, or else at the highest total.
fn chart(view: &TableView) -> Node {
    let (f, sheet, rules) = (&view.formatter, &view.snapshot.sheet, view.position().rules());
    let course = |side| {
        let totals = sheet.iter().scan(0, move |total: &mut Points, hand| {
            *total = total.saturating_add(hand.score[side]);
            Some(*total)
        });
        std::iter::once(0).chain(totals)
    };
    let target = rules.hands.0.is_none().then_some(view.snapshot.target());
    let all = || f.sides().flat_map(course).chain(target).map(i64::from);
    let (top, bottom) = (all().max().unwrap_or(0), all().min().unwrap_or(0));
    // In hundredths of the height, from the top.
    let depth = |total: Points| ((top - i64::from(total)) * 100 / (top - bottom).max(1)) as i32;
    let lines = f.sides().zip(0..).map(|(side, line)| {
        let points = course(side).enumerate().map(|(hand, total)| format!("{hand},{} ", depth(total)));
        el("polyline").attr("data-line", line).attr("points", points.collect::<String>())
    });
    let level = |total| text("span", f.points(total)).key(total).vars(&[("depth", depth(total))]);
    // Too near to zero, the two labels would run together.
    let upper = Some(target.unwrap_or(top as Points)).filter(|&total| depth(0) - depth(total) > 20);
    let plot =
        el("svg").attr("viewBox", format!("0 0 {} 100", sheet.len())).attr("preserveAspectRatio", "none");
    el("div.game-chart")
        .image(t!(f, "over.chart", count = sheet.len(), scores = f.scores(view.snapshot.totals())))
        .children(upper.into_iter().chain([0]).map(level))
        .child(plot.children(lines))
}

/// Why an event's table names no winner.
fn event_note(view: &TableView) -> Option<String> {
    let (f, place) = (&view.formatter, view.event()?);
    match view.snapshot.sheet.len() < view.position().rules().hands.0? as usize {
        true => Some(t!(f, "club.cut-short")),
        false => place.duplicate.then(|| t!(f, "club.compared-later")),
    }
}

fn next_solo_game(view: &TableView) -> Vec<Node> {
    let f = &view.formatter;
    let mut nodes =
        vec![button("button.primary", t!(f, "dialog.new-game"), Destination::NewGame).default_focus()];
    if view.position().forfeited().is_some() {
        nodes.push(button("button", t!(f, "over.play-on"), Destination::PastTimeout));
        nodes.push(button("button", t!(f, "over.untimed"), Destination::UntimedGame));
    }
    nodes.extend(view.session.is_practice.then(|| text("p.note", t!(f, "over.practice"))));
    nodes
}
