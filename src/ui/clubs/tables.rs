//! The tables of the round under way.

use super::{ClubsView, command::ClubDialog, evening::player, parts::card};
use crate::{
    i18n::t,
    protocol::clubs::{EventTable, EventView},
    rules::Seat,
    ui::{
        command::Destination,
        node::{Node, el, text},
        players::{button_about, name_of},
    },
};

pub fn draw(view: &ClubsView, event: &EventView) -> Node {
    let m = view.messages;
    card(t!(m, "club.tables"))
        .child(text("p.note", still_playing(view, event)))
        .children(event.organiser.then(|| text("p.note", t!(m, "club.substitute-about"))))
        .child(list(view, event, true))
}

pub fn still_playing(view: &ClubsView, event: &EventView) -> String {
    let playing = event.tables.iter().filter(|table| !table.over).count();
    t!(view.messages, "club.still-playing", count = playing, tables = event.tables.len())
}

/// Those that are still playing come first.
pub fn list(view: &ClubsView, event: &EventView, has_controls: bool) -> Node {
    let mut tables: Vec<(usize, &EventTable)> = (1..).zip(&event.tables).collect();
    tables.sort_by_key(|(_, table)| table.over);
    el("ul.event-tables")
        .children(tables.into_iter().map(|(number, table)| row(view, event, number, table, has_controls)))
}

fn row(view: &ClubsView, event: &EventView, number: usize, table: &EventTable, has_controls: bool) -> Node {
    let (m, seating, hands) = (view.messages, event.settings.rules().seating(), event.settings.hands);
    let progress = match (table.over, table.started) {
        (true, _) => t!(m, "club.table-done"),
        (false, false) => t!(m, "club.table-waiting"),
        (false, true) => t!(m, "club.table-hand", hand = table.hands_played + 1, hands = hands),
    };
    let is_active = has_controls && !table.over;
    let seat = |seat: Seat| {
        let id = table.seats.get(seat.index()).and_then(Option::as_ref);
        let name = id
            .and_then(|id| player(event, id))
            .map_or_else(|| t!(m, "seat.bot"), |player| name_of(m, player));
        let node = match is_active && event.organiser {
            true => el("button.small.occupant").on_click(ClubDialog::Seat { table: number, seat }),
            false => el("span.occupant"),
        };
        node.child(text("span", name))
            .children(id.filter(|id| table.away.contains(id)).map(|_| text("small", t!(m, "seat.away"))))
    };
    let title = t!(m, "club.table", table = number);
    let may_watch =
        is_active && table.started && !event.settings.duplicate && event.seat.is_none() && !view.is_at_table;
    let watch = may_watch
        .then(|| button_about(t!(m, "tables.watch"), &title, Destination::Watch(table.code.clone())));
    el("li")
        .key(number)
        .flag("data-over", table.over)
        .child(el("p").child(text("b", title)).child(text("small", progress)).children(watch))
        .child(
            el("div.sides")
                .children(seating.sides().map(|side| el("div").children(seating.seats_of(side).map(seat)))),
        )
}
