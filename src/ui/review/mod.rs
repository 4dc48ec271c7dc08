//! The review: a hand with every card face up, and the coach's findings beside it.

mod board;
mod comment;
mod findings;
mod model;
mod open_cards;

pub use model::{AnalysisState, DecisionView, Improvement, OpenError, Progress, ReviewView, StepView};

use super::{
    build::full_only,
    command::{Field, ReviewCommand},
    controls::{option, select},
    node::{Handler, Node, button, el, text},
    players,
};
use crate::{
    i18n::{Language, Messages, t},
    protocol::api::Reason,
    rules::RecordErrorKind,
};

/// The command of a key, as `KeyboardEvent.key` names it.
pub fn shortcut(key: &str, shift: bool) -> Option<ReviewCommand> {
    Some(match (key, shift) {
        ("ArrowLeft", false) => ReviewCommand::Back,
        ("ArrowRight", false) => ReviewCommand::Forward,
        ("ArrowLeft", true) => ReviewCommand::BackTrick,
        ("ArrowRight", true) => ReviewCommand::ForwardTrick,
        ("Home", _) => ReviewCommand::Step(0),
        ("End", _) => ReviewCommand::Step(usize::MAX),
        _ => return None,
    })
}

pub fn draw(m: &Messages, review: &ReviewView) -> Node {
    full_only();
    if review.is_loading {
        return el("main.welcome").child(text("h1.lead", t!(m, "static.loading-review")));
    }
    let error = review.error.map(|error| error_notice(m, error));
    let home = text("a.home", t!(m, "review.home")).attr("href", &review.home);
    let Some(view) = &review.step else {
        return el("main.welcome").child(
            el("div.panel.paper")
                .child(text("h1", t!(m, "review")))
                .children(error)
                .child(text("p", t!(m, "review.welcome")))
                .child(button("button.primary", t!(m, "review.open-record"), ReviewCommand::Open))
                .child(home),
        );
    };
    let position = view.hand.position();
    let play_on = button("button.primary", t!(m, "review.play-on"), ReviewCommand::PlayOn);
    let margin = el("div.margin.paper")
        .children(error.map(|error| error.child(button("button", t!(m, "ok"), ReviewCommand::Dismiss))))
        .child(comment::comment(view))
        .child(play_on.flag("disabled", position.turn().is_none()))
        .children(findings::progress(view))
        .children(findings::graph(view))
        .child(findings::mistakes(view))
        .children(open_cards::section(view))
        .child(sharing(view).child(home));
    el("main.study")
        .vars(&[("dealt", (position.rules().hand_size() + position.rules().kitty) as i32)])
        .child(el("div.stage").children([
            heading(view),
            board::contract(view),
            board::board(view),
            steps(view),
        ]))
        .child(margin)
}

fn error_notice(m: &Messages, error: &OpenError) -> Node {
    let plain = |message| (message, None);
    let (message, detail) = match error {
        OpenError::LinkCut => plain(t!(m, "open-error.link-cut")),
        OpenError::LinkAltered => plain(t!(m, "open-error.link-altered")),
        OpenError::LinkNewer(version) => plain(t!(m, "open-error.link-newer", version = version)),
        OpenError::LinkUnknown => plain(t!(m, "open-error.link-unknown")),
        OpenError::Server(Some(Reason::NotFound)) => plain(t!(m, "open-error.no-game")),
        OpenError::Server(reason) => plain(players::failure(m, *reason)),
        OpenError::NoHands => plain(t!(m, "open-error.no-hands")),
        OpenError::NoRandomness => plain(t!(m, "open-error.no-randomness")),
        OpenError::Record(kind, Some(hand), Some(action)) => {
            (t!(m, "open-error.bad-action", hand = hand + 1, action = action + 1), Some(kind))
        }
        OpenError::Record(kind, Some(hand), None) => {
            (t!(m, "open-error.bad-hand", hand = hand + 1), Some(kind))
        }
        OpenError::Record(kind, None, _) => match kind {
            RecordErrorKind::TooLarge => plain(t!(m, "open-error.too-large")),
            RecordErrorKind::NotText => plain(t!(m, "open-error.not-text")),
            RecordErrorKind::Empty => plain(t!(m, "open-error.empty")),
            RecordErrorKind::Truncated { .. } => plain(t!(m, "open-error.file-cut")),
            RecordErrorKind::NotRecord => plain(t!(m, "open-error.not-record")),
            RecordErrorKind::NewerVersion(version) => plain(t!(m, "open-error.newer", version = version)),
            RecordErrorKind::NotJson { line, .. } => (t!(m, "open-error.not-json", line = line), Some(kind)),
            _ => (t!(m, "open-error.bad-heading"), Some(kind)),
        },
    };
    // The record reader's own account is in English.
    let detail =
        detail.filter(|_| m.language() == Language::ENGLISH).map(|kind| text("small", kind.to_string()));
    el("div.notice").attr("role", "alert").child(el("p").child(text("span", message)).children(detail))
}

fn heading(view: &StepView) -> Node {
    let f = &view.formatter;
    let hands = select(Field::Hand, view.hand_number)
        .label(t!(f, "review.which-hand"))
        .children((0..view.void_hands.len()).map(|hand| option(hand, view.hand_name(hand))));
    let seats = select(Field::Seat, f.south()).label(t!(f, "review.which-seat")).children(
        f.seating.seats().map(|seat| {
            option(
                seat,
                if view.has_names {
                    f.name(seat).into()
                } else {
                    t!(f, "review.seat", number = seat.index() + 1)
                },
            )
        }),
    );
    el("div.heading")
        .child(text("h1", t!(f, "review")))
        .children((view.void_hands.len() > 1).then_some(hands))
        .child(seats)
}

fn steps(view: &StepView) -> Node {
    let f = &view.formatter;
    let control = |command: ReviewCommand, label: String, end| {
        el("button")
            .on_click(command)
            .key(command)
            .label(&label)
            .attr("title", label)
            .attr("aria-disabled", view.step == end)
    };
    let slider = el("input")
        .attr("type", "range")
        .on(Handler::Input(Field::Step))
        .attr("max", view.last_step)
        .attr("value", view.step)
        .label(t!(f, "review.step"));
    el("div.steps").children([
        control(ReviewCommand::BackTrick, t!(f, "review.back-trick"), 0),
        control(ReviewCommand::Back, t!(f, "review.back"), 0),
        slider,
        control(ReviewCommand::Forward, t!(f, "review.forward"), view.last_step),
        control(ReviewCommand::ForwardTrick, t!(f, "review.forward-trick"), view.last_step),
    ])
}

fn sharing(view: &StepView) -> Node {
    let f = &view.formatter;
    let link = view.link.map(|(link, is_copied)| {
        let note = if *is_copied { t!(f, "review.copied") } else { t!(f, "review.copy") };
        el("label.shared")
            .child(text("span.note", note).attr("role", "status"))
            .child(el("input").flag("readonly", true).attr("value", link))
    });
    el("div.sharing")
        .child(button("button", t!(f, "review.share"), ReviewCommand::Share))
        .children(link)
        .child(button("button", t!(f, "download"), ReviewCommand::Download).key("download"))
        .child(button("button", t!(f, "review.open-record"), ReviewCommand::Open).key("open"))
}
