//! The way into online play: quick play, the public tables, and a table's code.

use super::{Loaded, person};
use crate::{
    i18n::{Messages, Scale, t},
    protocol::api::{Period, PlayerId, PublicTable, TableStage, Tables},
    settings::Settings,
    ui::{
        command::{Destination, Field, PlayersCommand},
        controls::{entry, name_field},
        menu::setup_button,
        node::{Node, button, el, text},
    },
};

/// Long enough for a pasted link.
const LONGEST_CODE: usize = 300;

pub fn draw(
    m: &Messages,
    settings: &Settings,
    tables: &Loaded<Tables<PublicTable>>,
    typed_code: &str,
    own_id: Option<&PlayerId>,
) -> Vec<Node> {
    let (preset, changes) = settings.rules.nearest_preset();
    let kind = if changes.is_empty() { t!(m, "rated") } else { t!(m, "unrated") };
    let links = el("div.buttons")
        .children(
            own_id.map(|id| button("button", t!(m, "profile.own"), PlayersCommand::Profile(id.clone()))),
        )
        .child(button("button", t!(m, "dialog.leaders"), PlayersCommand::Leaders(preset, Period::Month)));
    let listed = tables.draw(m, |Tables { online, tables }| {
        let rest = match tables.is_empty() {
            true => text("p.note", t!(m, "tables.none")),
            false => list(m, settings, tables.iter()),
        };
        vec![text("p.note", t!(m, "tables.online", count = online)), rest]
    });
    // The list changes by itself, so it comes last, where it moves no other control.
    vec![
        name_field(m, &settings.name),
        button("button.primary", t!(m, "friends.quick"), Destination::Quick),
        setup_button(m, format!("{} · {kind}", settings.rules_name(m, &settings.rules))),
        entry(Field::Code, typed_code, t!(m, "friends.code-field"), t!(m, "friends.join"), LONGEST_CODE),
        links,
        text("h3", t!(m, "tables")),
        el("div.list.single").children(listed),
    ]
}

pub fn list<'a>(m: &Messages, settings: &Settings, tables: impl Iterator<Item = &'a PublicTable>) -> Node {
    el("ul.tables").children(tables.map(|table| row(m, settings, table)))
}

fn row(m: &Messages, settings: &Settings, table: &PublicTable) -> Node {
    let scale = Scale::new(settings.tens, &table.rules);
    let score: Vec<String> = table.totals.iter().map(|&total| scale.points(total)).collect();
    let facts = [
        Some(if table.stage == TableStage::Playing {
            score.join("\u{a0}:\u{a0}")
        } else {
            t!(m, "stage" / TableStage(table.stage))
        }),
        Some(t!(m, "tables.free", count = table.free_seats)),
        // A game under way is not rated for a newcomer.
        (table.rated && table.stage != TableStage::Playing).then(|| t!(m, "rated")),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
    let sit = (table.free_seats > 0)
        .then(|| button("button.small.primary", t!(m, "tables.sit"), Destination::Join(table.code.clone())));
    el("li")
        .key(&table.code)
        .child(el("p").child(text("b", m.rules(&table.rules))).child(text("small", facts)))
        .child(el("div.persons").children(table.players.iter().flatten().map(|player| person(m, player))))
        .child(el("div.buttons").children(sit).child(button(
            "button.small",
            t!(m, "tables.watch"),
            Destination::Watch(table.code.clone()),
        )))
}
