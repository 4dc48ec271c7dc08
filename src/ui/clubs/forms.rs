//! The dialogs that an organiser fills in: an evening, the club's rules, and a correction.

use super::{
    ClubsView,
    command::{ClubCommand, ClubDialog, ClubField, ClubPage, EveningDraft},
    dialogs::Contents,
    round::side_name,
};
use crate::{
    i18n::{Messages, t},
    protocol::clubs::{EventChange, EventSettings, Partners, RoundView},
    rules::Rules,
    ui::{
        command::{Command, Field},
        controls::{fieldset, labelled, option, select, text_field, toggle},
        dialogs::rules_fields,
        node::{Handler, Node, button, el, text},
    },
};

/// The most rounds, and hands in a round, that the form offers.
const LONGEST: usize = 12;
const CLOCKS: [usize; 4] = [30, 60, 120, 0];
const BREAKS: [usize; 5] = [30, 60, 120, 300, 600];

pub fn foot(m: &Messages, confirm: Node) -> Node {
    el("div.buttons").child(button("button", t!(m, "club.not-now"), Command::Close)).child(confirm)
}

fn save(m: &Messages) -> Node {
    button("button.primary", t!(m, "club.save"), ClubCommand::Save)
}

pub fn evening(view: &ClubsView, draft: &EveningDraft) -> Contents {
    let (m, settings, opened) = (view.messages, &draft.settings, draft.rounds_opened.unwrap_or(0));
    let with = |settings| ClubDialog::Evening(EveningDraft { settings, ..draft.clone() });
    let list = |label, field, current: usize, mut values: Vec<usize>, name: &dyn Fn(usize) -> String| {
        values.extend((!values.contains(&current)).then_some(current));
        labelled(
            label,
            select(Field::Club(field), current)
                .children(values.into_iter().map(|value| option(value, name(value)))),
        )
    };
    let duration = |seconds| match seconds {
        0 => t!(m, "clock.off"),
        _ if seconds % 60 == 0 => t!(m, "clock.minutes", count = seconds / 60),
        _ => t!(m, "clock.seconds", count = seconds),
    };
    let time = el("input").attr("type", "datetime-local").on(Handler::Change(Field::Club(ClubField::Time)));
    let partners = Partners::ALL.iter().map(|&partners| {
        let label = t!(m, "club.partners-choice" / Partners(partners));
        button("button", label, with(EventSettings { partners, ..settings.clone() }))
            .pressed(partners == settings.partners)
    });
    let weekly = with(EventSettings { weekly: !settings.weekly, ..settings.clone() });
    let duplicate = with(EventSettings { duplicate: !settings.duplicate, ..settings.clone() });
    let (is_free, number) = (opened == 0, |value: usize| value.to_string());
    let body = [
        is_free
            .then(|| fieldset(t!(m, "club.time"), time.label(t!(m, "club.time")).attr("value", &draft.time))),
        is_free.then(|| text("p.note", t!(m, "club.time-about"))),
        (!draft.time.is_empty()).then(|| toggle(t!(m, "club.repeat"), settings.weekly, weekly).key("weekly")),
        Some(list(
            t!(m, "club.rounds"),
            ClubField::Rounds,
            settings.rounds,
            (opened.max(1)..=LONGEST).collect(),
            &number,
        )),
        is_free.then(|| {
            list(t!(m, "club.hands"), ClubField::Hands, settings.hands, (1..=LONGEST).collect(), &number)
        }),
        (is_free && settings.has_partners())
            .then(|| fieldset(t!(m, "club.partners-label"), el("div.choice").children(partners))),
        is_free
            .then(|| toggle(t!(m, "club.duplicate-label"), settings.duplicate, duplicate).key("duplicate")),
        is_free.then(|| text("p.note", t!(m, "club.duplicate-about"))),
        is_free.then(|| {
            list(
                t!(m, "club.clock"),
                ClubField::Clock,
                settings.turn_seconds as usize,
                CLOCKS.into(),
                &duration,
            )
        }),
        Some(list(
            t!(m, "club.break"),
            ClubField::Break,
            settings.break_seconds as usize,
            BREAKS.into(),
            &duration,
        )),
        is_free.then(|| text("p.note", t!(m, "club.uses-rules", rules = m.rules(&settings.rules())))),
    ];
    let title = if draft.rounds_opened.is_some() { t!(m, "club.change-evening") } else { t!(m, "club.plan") };
    (title, body.into_iter().flatten().collect(), Some(foot(m, save(m))))
}

pub fn rules(view: &ClubsView, rules: &Rules) -> Contents {
    let m = view.messages;
    let save = save(m).flag("disabled", view.bad_option.is_some());
    (t!(m, "club.change-rules"), rules_fields(m, view.settings, rules, view.bad_option), Some(foot(m, save)))
}

pub fn correction(
    view: &ClubsView,
    round: &RoundView,
    number: usize,
    hand: usize,
    typed: &[String],
) -> Option<Contents> {
    let (m, seating, table) =
        (view.messages, round.settings.rules().seating(), round.tables.get(number - 1)?);
    let ClubPage::Round(_, round) = *view.page else { return None };
    let fields = seating.sides().zip(typed).map(|(side, typed)| {
        let field = text_field(6)
            .on(Handler::Input(Field::Club(ClubField::Score(side.index()))))
            .attr("value", typed);
        labelled(side_name(view, seating, table, side), field.attr("autocomplete", "off")).key(side.index())
    });
    let withdraw = table.hands.get(hand - 1)?.correction.as_ref().map(|_| {
        button(
            "button",
            t!(m, "club.withdraw"),
            EventChange::Correct { round, table: number, hand, score: None },
        )
    });
    let body = [text("p", t!(m, "club.correct-about"))].into_iter().chain(fields).chain(withdraw).collect();
    Some((t!(m, "club.correct-title", table = number, hand = hand), body, Some(foot(m, save(m)))))
}
