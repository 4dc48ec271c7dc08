//! The standings of an evening and of a season, and the view for a projector.

use super::{
    ClubsView, Sheet,
    command::{ClubCommand, ClubPage},
    evening::{countdown, headline},
    parts::{buttons, card, person},
    tables,
};
use crate::{
    i18n::{Messages, Scale, t},
    protocol::clubs::{EventView, Season, Standing, hundredths},
    ui::{
        command::Command,
        controls::grid,
        node::{Node, button, el, text},
    },
};

/// A projector shows so many rows at a time, for so many milliseconds.
const PROJECTED_ROWS: usize = 12;
const PROJECTED_TABLES: usize = 6;
const PAGE_TIME: i64 = 10_000;

#[derive(Clone, Copy)]
pub enum Scoring {
    Points(Scale),
    Percent(Scale),
    Season,
}

impl Scoring {
    pub fn of(event: &EventView, scale: Scale) -> Scoring {
        if event.settings.duplicate { Scoring::Percent(scale) } else { Scoring::Points(scale) }
    }

    pub fn headings(self, m: &Messages) -> [String; 5] {
        let [score, tie_break, played] = match self {
            Scoring::Points(_) => [t!(m, "club.points"), t!(m, "club.lead"), t!(m, "club.hands-played")],
            Scoring::Percent(_) => [t!(m, "club.percent"), t!(m, "club.lead"), t!(m, "club.hands-played")],
            Scoring::Season => [t!(m, "club.points"), t!(m, "club.won"), t!(m, "club.evenings")],
        };
        [t!(m, "club.place"), t!(m, "club.player"), score, tie_break, played]
    }

    fn rule(self, m: &Messages) -> String {
        match self {
            Scoring::Points(_) => t!(m, "club.rule-points"),
            Scoring::Percent(_) => t!(m, "club.rule-percent"),
            Scoring::Season => t!(m, "club.rule-season"),
        }
    }

    fn cells(self, m: &Messages, row: &Standing) -> [String; 3] {
        let [score, tie_break] = match self {
            Scoring::Points(scale) => [scale.points(row.score as _), scale.signed(row.tie_break as _)],
            Scoring::Percent(scale) => {
                [hundredths(row.score, m.has_decimal_comma()), scale.signed(row.tie_break as _)]
            }
            Scoring::Season => [row.score.to_string(), row.tie_break.to_string()],
        };
        [score, tie_break, row.played.to_string()]
    }
}

fn scoring(view: &ClubsView, event: &EventView) -> Scoring {
    Scoring::of(event, Scale::new(view.settings.tens, &event.settings.rules()))
}

fn table(view: &ClubsView, scoring: Scoring, rows: &[Standing]) -> Node {
    let m = view.messages;
    let row = |row: &Standing| {
        el("tr")
            .flag("data-own", view.is_own(&row.player.id))
            .child(text("td", row.place.to_string()))
            .child(el("th").attr("scope", "row").child(person(m, &row.player, [])))
            .children(scoring.cells(m, row).map(|cell| text("td", cell)))
    };
    let [_, rest @ ..] = scoring.headings(m);
    grid("table.standings", std::iter::once(t!(m, "club.place-sign")).chain(rest), rows.iter().map(row))
}

fn standings_card(view: &ClubsView, heading: String, scoring: Scoring, rows: &[Standing]) -> Node {
    let m = view.messages;
    card(heading)
        .flag("data-printed", true)
        .child(table(view, scoring, rows))
        .child(text("p.note", scoring.rule(m)))
        .child(buttons([
            (!view.is_at_table).then(|| button("button.small", t!(m, "club.print"), ClubCommand::Print)),
            Some(button("button.small", t!(m, "club.csv"), ClubCommand::Csv)),
            (!matches!(scoring, Scoring::Season))
                .then(|| button("button.small", t!(m, "club.projector"), ClubCommand::OpenProjector)),
        ]))
}

pub fn evening(view: &ClubsView, event: &EventView) -> Option<Node> {
    let m = view.messages;
    match event.standings.is_empty() {
        true if event.settings.duplicate && event.under_way => {
            Some(card(t!(m, "club.standings")).child(text("p.note", t!(m, "club.standings-later"))))
        }
        true => None,
        false => Some(standings_card(view, t!(m, "club.standings"), scoring(view, event), &event.standings)),
    }
}

pub fn season(view: &ClubsView, season: &Season, club: &str, number: i64) -> Sheet {
    let m = view.messages;
    let heading = t!(m, "club.season", season = number);
    let standings = match season.standings.is_empty() {
        true => card(heading).child(text("p.note", t!(m, "club.no-results"))),
        false => standings_card(view, heading, Scoring::Season, &season.standings),
    };
    let other = |other: i64| {
        let link =
            button("button", t!(m, "club.season", season = other), ClubPage::Season(club.into(), other));
        (1..=season.latest).contains(&other).then_some(link)
    };
    let cards = vec![standings, buttons([number - 1, number + 1].map(other))];
    Sheet {
        title: season.club_name.clone(),
        back: ClubPage::Club(club.into()).into(),
        columns: [cards, Vec::new()],
    }
}

/// Nobody scrolls a projector, so a long list turns its pages by itself.
pub fn projector(view: &ClubsView, event: &EventView) -> Node {
    let (m, turn) = (view.messages, ((event.now + view.age.cast_signed()) / PAGE_TIME) as usize);
    let page = |count: usize, size: usize| {
        let first = turn % count.div_ceil(size).max(1) * size;
        first..count.min(first + size)
    };
    let (rows, scoring) =
        (&event.standings[page(event.standings.len(), PROJECTED_ROWS)], scoring(view, event));
    let standings = (!rows.is_empty()).then(|| {
        card(t!(m, "club.standings")).child(table(view, scoring, rows)).child(text("p.note", scoring.rule(m)))
    });
    let playing = event.under_way.then(|| {
        let mut list = tables::list(view, event, false);
        let count = event
            .tables
            .iter()
            .filter(|table| !table.over)
            .count()
            .max(event.tables.len().min(PROJECTED_TABLES));
        list.0.children = list.0.children.drain(page(count, PROJECTED_TABLES)).collect();
        card(tables::still_playing(view, event)).child(list)
    });
    let checked_in: Vec<_> = event.people.iter().filter(|entrant| entrant.checked_in).collect();
    let arrivals = (event.round == 0).then(|| {
        let shown = checked_in[page(checked_in.len(), 3 * PROJECTED_ROWS)]
            .iter()
            .map(|entrant| person(m, &entrant.player, []));
        card(t!(m, "club.checked-in-count", count = checked_in.len())).child(el("div.roster").children(shown))
    });
    let header = el("header")
        .child(text("h1", &event.club_name))
        .child(text("p", countdown(view, event).unwrap_or_else(|| headline(view, event))))
        .children(
            view.can_fill_screen.then(|| button("button.small", t!(m, "full-screen"), Command::FullScreen)),
        );
    el("div.club.projector")
        .child(header)
        .children(view.stale_warning())
        .child(el("div.sheets").children([standings, playing, arrivals].into_iter().flatten()))
}
