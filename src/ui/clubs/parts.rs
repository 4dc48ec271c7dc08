//! What several of a club's pages are made of.

use super::{
    ClubsView,
    command::{ClubCommand, ClubDialog},
};
use crate::{
    i18n::{Messages, t},
    protocol::{
        api::Participant,
        clubs::{EventSettings, Partners},
    },
    ui::{
        command::Command,
        faces,
        node::{Node, button, el, text},
        players::name_of,
    },
};

/// How long before its time an evening offers to check in.
const CHECK_IN_OPENS: i64 = 3_600_000;

pub fn card(heading: String) -> Node {
    el("section.paper.sheet-card").key(&heading).child(text("h2", heading))
}

pub fn buttons(buttons: impl IntoIterator<Item = Option<Node>>) -> Node {
    el("div.actions").children(buttons.into_iter().flatten())
}

/// A button that asks before it does anything.
pub fn confirmed(label: String, question: String, command: ClubCommand) -> Node {
    button("button", label.clone(), ClubDialog::Confirm { question, label, command: Box::new(command) })
}

/// A face and a name, with some words under it.
pub fn person(m: &Messages, player: &Participant, facts: impl IntoIterator<Item = Option<String>>) -> Node {
    let name = el("span").child(text("b", name_of(m, player))).child(text("small", joined(facts)));
    el("span.member").child(faces::person(player.picture)).child(name)
}

/// A row that is one button.
pub fn choice_row(content: Node, command: impl Into<Command>) -> Node {
    el("button.row").on_click(command).child(content)
}

pub fn lines(first: String, second: String) -> Node {
    el("span").child(text("b", first)).child(text("small", second))
}

pub fn joined(facts: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(facts.into_iter().flatten()).join(" · ")
}

pub fn names<'a>(m: &Messages, players: impl IntoIterator<Item = &'a Participant>) -> String {
    players.into_iter().map(|player| name_of(m, player)).collect::<Vec<_>>().join(", ")
}

/// What kind of evening it is.
pub fn format(view: &ClubsView, settings: &EventSettings) -> String {
    let m = view.messages;
    joined([
        Some(m.rules(&settings.rules())),
        Some(t!(
            m,
            "club.length",
            count = settings.rounds,
            hands = t!(m, "club.hands-each", count = settings.hands)
        )),
        settings.has_partners().then(|| t!(m, "club.partners" / Partners(settings.partners))),
        settings.duplicate.then(|| t!(m, "club.duplicate")),
        settings.weekly.then(|| t!(m, "club.weekly")),
    ])
}

pub fn when(view: &ClubsView, settings: &EventSettings, started_at: Option<i64>) -> String {
    started_at
        .or(settings.starts_at)
        .map_or_else(|| t!(view.messages, "club.no-time"), |time| view.date(time))
}

pub fn is_check_in_open(settings: &EventSettings, started_at: Option<i64>, now: i64) -> bool {
    started_at.is_some() || settings.starts_at.is_none_or(|time| time - now <= CHECK_IN_OPENS)
}
