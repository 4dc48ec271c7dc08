//! An evening's page: what happens now, and what the player and the organiser can do about it.

use super::{
    ClubsView, PageData, Sheet,
    command::{ClubCommand, ClubDialog, ClubPage},
    parts::{buttons, card, confirmed, format, is_check_in_open, names, person, when},
    standings, tables,
};
use crate::{
    i18n::t,
    protocol::{
        api::Participant,
        clubs::{Entrant, EventChange, EventView},
    },
    ui::{
        build::full_only,
        command::{Command, Destination},
        node::{Node, button, el, text},
        players::{button_about, name_of},
    },
};

pub fn page(view: &ClubsView, event: &EventView) -> Sheet {
    Sheet {
        title: event.club_name.clone(),
        back: ClubPage::Club(event.club.clone()).into(),
        columns: columns(view, event),
    }
}

/// The same, for a dialog over a table.
pub fn evening_cards(view: &ClubsView) -> Vec<Node> {
    full_only();
    view.data.draw(view.messages, |data| match data {
        PageData::Event(event) => {
            view.stale_warning().into_iter().chain(columns(view, event).concat()).collect()
        }
        _ => Vec::new(),
    })
}

fn columns(view: &ClubsView, event: &EventView) -> [Vec<Node>; 2] {
    let main = [
        Some(status(view, event)),
        organiser(view, event),
        standings::evening(view, event),
        rounds(view, event),
    ];
    let side =
        [event.under_way.then(|| tables::draw(view, event)), (!event.finished).then(|| players(view, event))];
    [main.into_iter().flatten().collect(), side.into_iter().flatten().collect()]
}

pub fn player<'a>(event: &'a EventView, id: &str) -> Option<&'a Participant> {
    event.people.iter().map(|entrant| &entrant.player).find(|player| player.id.as_deref() == Some(id))
}

/// Where the evening stands, in a few words.
pub fn headline(view: &ClubsView, event: &EventView) -> String {
    let (m, round, rounds) = (view.messages, event.round, event.settings.rounds);
    match round {
        _ if event.finished => t!(m, "club.finished"),
        _ if event.paused => t!(m, "club.paused"),
        0 => t!(m, "club.not-started"),
        _ if event.under_way => t!(m, "club.round-of", round = round, rounds = rounds),
        _ => t!(m, "club.round-over", round = round, rounds = rounds),
    }
}

pub fn countdown(view: &ClubsView, event: &EventView) -> Option<String> {
    let seconds =
        (event.next_round_at? - event.now - view.age.cast_signed()).max(0).cast_unsigned().div_ceil(1000);
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    (seconds < 3600).then(|| t!(view.messages, "club.next-round-in", round = event.round + 1, time = time))
}

fn status(view: &ClubsView, event: &EventView) -> Node {
    let m = view.messages;
    let own =
        event.people.iter().find(|entrant| view.is_own(&entrant.player.id)).filter(|own| own.checked_in);
    let is_open = !event.finished && is_check_in_open(&event.settings, event.started_at, event.now);
    let winners = names(m, event.standings.iter().filter(|row| row.place == 1).map(|row| &row.player));
    let advice = match own {
        _ if event.finished => (!winners.is_empty()).then(|| t!(m, "club.first-place", names = winners)),
        Some(_) if event.seat.is_some() => (!view.is_at_table).then(|| t!(m, "club.table-waits")),
        Some(_) if event.under_way && event.round == event.settings.rounds => Some(t!(m, "club.last-tables")),
        Some(_) if event.under_way => Some(t!(m, "club.wait-for-round")),
        Some(_) => Some(t!(m, "club.stay")),
        None if event.round == event.settings.rounds => Some(t!(m, "club.check-in-last")),
        None if is_open => Some(t!(m, "club.check-in-about", form = event.round > 0)),
        None => Some(t!(m, "club.check-in-later")),
    };
    let (own_id, is_free) = (|| view.own_id.to_owned(), !view.is_at_table);
    let check_out = ClubCommand::Event(EventChange::CheckOut(own_id()));
    let leave = match event.round {
        0 => button("button", t!(m, "club.check-out"), check_out),
        _ => confirmed(t!(m, "club.leave-evening"), t!(m, "club.leave-evening-question"), check_out),
    };
    let (own, is_dated) =
        (own.filter(|_| !event.finished), event.round == 0 && event.settings.starts_at.is_some());
    let place = event.standings.iter().find(|row| view.is_own(&row.player.id));
    let place = place.map(|row| t!(m, "club.own-place", place = row.place, count = event.standings.len()));
    el("section.paper.sheet-card.status-card")
        .child(text("h2", headline(view, event)).attr("aria-live", "polite"))
        .child(text(
            "p.note",
            format!("{} · {}", when(view, &event.settings, event.started_at), format(view, &event.settings)),
        ))
        .children(place.map(|line| text("p.own-place", line)))
        .children(countdown(view, event).map(|line| text("p.countdown", line)))
        .children(advice.map(|line| text("p", line)))
        .children(own.and_then(|own| partner(view, event, own)).map(|line| text("p", line)))
        .child(buttons([
            event
                .seat
                .clone()
                .filter(|_| is_free)
                .map(|code| button("button.primary", t!(m, "club.to-table"), Destination::Join(code))),
            (is_open && own.is_none())
                .then(|| button("button.primary", t!(m, "club.check-in"), EventChange::CheckIn(own_id()))),
            own.filter(|_| event.settings.has_fixed_partners())
                .map(|_| button("button", t!(m, "club.choose-partner"), ClubDialog::Partner(own_id()))),
            is_dated.then(|| button("button", t!(m, "club.calendar"), ClubCommand::Calendar)),
            own.filter(|_| view.may_ask_to_notify)
                .map(|_| button("button", t!(m, "lobby.notify"), Command::AskToNotify)),
            own.map(|_| leave),
        ]))
}

fn partner(view: &ClubsView, event: &EventView, entrant: &Entrant) -> Option<String> {
    let (m, id) = (view.messages, entrant.partner.as_ref().filter(|_| event.settings.has_fixed_partners())?);
    let partner = event.people.iter().find(|other| other.player.id.as_ref() == Some(id))?;
    let line = t!(m, "club.partner-is", name = name_of(m, &partner.player));
    Some(if partner.checked_in { line } else { format!("{line} ({})", t!(m, "club.not-in")) })
}

fn organiser(view: &ClubsView, event: &EventView) -> Option<Node> {
    let m = view.messages;
    let (count, size) =
        (event.people.iter().filter(|it| it.checked_in).count(), event.settings.rules().seating().players());
    let (is_due, next) = (!event.under_way && count > 0, event.round + 1);
    let ask = |label, question, change| confirmed(label, question, ClubCommand::Event(change));
    let seats = match count {
        0 => t!(m, "club.nobody-in"),
        _ => t!(
            m,
            "club.seating",
            count = count,
            tables = count.div_ceil(size),
            bots = count.next_multiple_of(size) - count
        ),
    };
    let start = if event.round == 0 { t!(m, "club.start") } else { t!(m, "club.start-round", round = next) };
    let pause = match event.paused {
        true => button(
            if event.under_way { "button.primary" } else { "button" },
            t!(m, "club.resume"),
            EventChange::Pause(false),
        ),
        false => button("button", t!(m, "club.pause"), EventChange::Pause(true)),
    };
    let end = match event.round {
        0 if event.settings.weekly => {
            ask(t!(m, "club.skip"), t!(m, "club.skip-question"), EventChange::Finish)
        }
        0 => ask(t!(m, "club.cancel"), t!(m, "club.cancel-question"), EventChange::Cancel),
        _ => ask(t!(m, "club.finish"), t!(m, "club.finish-question"), EventChange::Finish),
    };
    (event.organiser && !event.finished).then(|| {
        card(t!(m, "club.for-organiser")).children((!event.under_way).then(|| text("p", seats))).child(
            buttons([
                is_due.then(|| button("button.primary", start, EventChange::OpenRound(next))),
                (event.round > 0 || event.paused).then_some(pause),
                event.under_way.then(|| {
                    ask(
                        t!(m, "club.end-round"),
                        t!(m, "club.end-round-question"),
                        EventChange::EndRound(event.round),
                    )
                }),
                Some(button("button", t!(m, "club.change-evening"), ClubCommand::PlanEvening)),
                Some(button("button", t!(m, "club.projector"), ClubCommand::OpenProjector)),
                Some(end),
            ]),
        )
    })
}

fn rounds(view: &ClubsView, event: &EventView) -> Option<Node> {
    let (m, ended) = (view.messages, event.round - usize::from(event.under_way));
    let link = |round| {
        Some(button("button", t!(m, "club.round", round = round), ClubPage::Round(event.id.clone(), round)))
    };
    (ended > 0 && !view.is_at_table)
        .then(|| card(t!(m, "club.hand-by-hand")).child(buttons((1..=ended).map(link))))
}

fn players(view: &ClubsView, event: &EventView) -> Node {
    let m = view.messages;
    let row = |entrant: &Entrant| {
        let (id, name) = (entrant.player.id.clone().unwrap_or_default(), &entrant.player.name);
        let facts = [Some(t!(m, "club.presence", form = entrant.here)), partner(view, event, entrant)];
        let check_out = ClubCommand::Event(EventChange::CheckOut(id.clone()));
        let check_out: Command = match event.under_way {
            true => {
                let (question, label) =
                    (t!(m, "club.take-out-question", name = name), t!(m, "club.take-out"));
                ClubDialog::Confirm { question, label, command: Box::new(check_out) }.into()
            }
            false => check_out.into(),
        };
        let controls = match entrant.checked_in {
            true => [
                event
                    .settings
                    .has_fixed_partners()
                    .then(|| button_about(t!(m, "club.partner"), name, ClubDialog::Partner(id.clone()))),
                Some(button_about(t!(m, "club.take-out"), name, check_out)),
            ],
            false => [Some(button_about(t!(m, "club.put-in"), name, EventChange::CheckIn(id.clone()))), None],
        };
        el("li")
            .key(id)
            .child(person(m, &entrant.player, facts).flag("data-here", entrant.here))
            .children(controls.into_iter().flatten().filter(|_| event.organiser))
    };
    let mut people = Vec::from_iter(&event.people);
    people.sort_by_cached_key(|entrant| entrant.player.name.to_lowercase());
    let (checked_in, others): (Vec<&Entrant>, Vec<_>) =
        people.into_iter().partition(|entrant| entrant.checked_in);
    let others = (event.organiser && !others.is_empty()).then(|| {
        let summary = text("summary", t!(m, "club.not-in-count", count = others.len()));
        el("details").child(summary).child(el("ul.people").children(others.into_iter().map(row)))
    });
    card(t!(m, "dialog.people"))
        .child(text("p.note", t!(m, "club.checked-in-count", count = checked_in.len())))
        .children((!checked_in.is_empty()).then(|| el("ul.people").children(checked_in.into_iter().map(row))))
        .children(others)
}
