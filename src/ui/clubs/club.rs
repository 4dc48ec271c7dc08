//! A club's own page: its evenings, its open tables, who is here, and past results.

use super::{
    ClubsView, Sheet,
    command::{ClubCommand, ClubDialog, ClubPage},
    parts::{
        buttons, card, choice_row, confirmed, format, is_check_in_open, joined, lines, names, person, when,
    },
};
use crate::{
    i18n::t,
    protocol::clubs::{Club, ClubChange, EventSummary},
    ui::{
        command::{Command, Destination, Dialog},
        node::{Node, button, el, text},
    },
};

pub fn page(view: &ClubsView, club: &Club) -> Sheet {
    let main = vec![evenings(view, club), tables(view, club), past(view, club)];
    Sheet {
        title: club.name.clone(),
        back: ClubPage::List.into(),
        columns: [main, vec![roster(view, club), about(view, club)]],
    }
}

fn evenings(view: &ClubsView, club: &Club) -> Node {
    let m = view.messages;
    let evening = |event: &EventSummary| {
        let is_in = event.players.iter().any(|id| id == view.own_id);
        let may_check_in = !is_in && is_check_in_open(&event.settings, event.started_at, club.now);
        let state = joined([
            event.started_at.map(|_| t!(m, "club.under-way")),
            (!event.players.is_empty()).then(|| t!(m, "club.checked-in-count", count = event.players.len())),
            is_in.then(|| t!(m, "club.you-are-in")),
        ]);
        el("div.evening")
            .key(&event.id)
            .child(text("h3", when(view, &event.settings, event.started_at)))
            .child(text("p.note", format(view, &event.settings)))
            .child(text("p", state))
            .child(buttons([
                may_check_in.then(|| {
                    button("button.primary", t!(m, "club.check-in"), ClubCommand::CheckIn(event.id.clone()))
                }),
                Some(button(
                    if is_in { "button.primary" } else { "button" },
                    t!(m, "club.open-evening"),
                    ClubPage::Event(event.id.clone()),
                )),
            ]))
    };
    let plan = if club.events.is_empty() { "button.primary" } else { "button" };
    let has_started = club.events.iter().any(|event| event.started_at.is_some());
    card(if has_started { t!(m, "club.this-evening") } else { t!(m, "club.next-evening") })
        .children(club.events.iter().map(evening))
        .children(club.events.is_empty().then(|| text("p.note", t!(m, "club.no-evening"))))
        .children(club.organiser.then(|| button(plan, t!(m, "club.plan"), ClubCommand::PlanEvening)))
}

fn tables(view: &ClubsView, club: &Club) -> Node {
    let m = view.messages;
    let rows = club.tables.iter().map(|table| {
        let about = lines(names(m, &table.players), t!(m, "club.table-stage", form = table.playing));
        choice_row(about, Destination::Join(table.code.clone())).key(&table.code)
    });
    card(t!(m, "tables"))
        .children(rows)
        .children(club.tables.is_empty().then(|| text("p.note", t!(m, "club.no-tables"))))
        .child(button("button", t!(m, "club.open-table"), Destination::ClubTable))
}

fn past(view: &ClubsView, club: &Club) -> Node {
    let m = view.messages;
    let rows = club.past.iter().map(|event| {
        let players = club.members.iter().map(|member| &member.player);
        let winners = names(
            m,
            players.filter(|player| player.id.as_ref().is_some_and(|id| event.players.contains(id))),
        );
        let result = if winners.is_empty() {
            format(view, &event.settings)
        } else {
            t!(m, "club.first-place", names = winners)
        };
        choice_row(
            lines(when(view, &event.settings, event.started_at), result),
            ClubPage::Event(event.id.clone()),
        )
    });
    let season = ClubPage::Season(club.id.clone(), club.season);
    card(t!(m, "club.results"))
        .children(match club.past.is_empty() {
            true => [text("p.note", t!(m, "club.no-results"))],
            false => [button("button", t!(m, "club.season-standings"), season)],
        })
        .children(rows)
}

fn roster(view: &ClubsView, club: &Club) -> Node {
    let m = view.messages;
    let mut members = Vec::from_iter(&club.members);
    members.sort_by_cached_key(|member| (!member.here, member.player.name.to_lowercase()));
    let rows = members.into_iter().filter_map(|member| {
        let facts = [
            view.is_own(&member.player.id).then(|| t!(m, "you")),
            member.organiser.then(|| t!(m, "club.organiser")),
            member.here.then(|| t!(m, "club.here")),
        ];
        let (id, content) =
            (member.player.id.clone()?, person(m, &member.player, facts).flag("data-here", member.here));
        Some(choice_row(content, ClubDialog::Member(id.clone())).key(id))
    });
    let here = club.members.iter().filter(|member| member.here).count();
    card(t!(m, "club.members"))
        .child(text("p.note", t!(m, "club.here-count", here = here, count = club.members.len())))
        .child(button(
            if club.members.len() == 1 { "button.primary" } else { "button" },
            t!(m, "club.invite"),
            ClubDialog::Invite,
        ))
        .child(el("div.roster").children(rows))
}

fn about(view: &ClubsView, club: &Club) -> Node {
    let m = view.messages;
    let is_last_organiser =
        club.organiser && club.members.iter().filter(|member| member.organiser).count() == 1;
    let question = match club.members.len() {
        1 => t!(m, "club.leave-last"),
        _ if is_last_organiser => t!(m, "club.leave-organiser"),
        _ => t!(m, "club.leave-question"),
    };
    let leave = ClubCommand::Change(ClubChange::Remove(view.own_id.into()));
    card(t!(m, "club.about")).child(text("p", t!(m, "rules.in-force", rules = m.rules(&club.rules)))).child(
        buttons([
            Some(button("button", t!(m, "static.rules"), Command::Open(Dialog::Rules))),
            club.organiser.then(|| button("button", t!(m, "club.manage"), ClubDialog::Manage)),
            Some(button("button", t!(m, "dialog.other-device"), Command::Open(Dialog::Recovery))),
            Some(confirmed(t!(m, "club.leave"), question, leave)),
        ]),
    )
}
