//! What the controls of a club's pages ask of the server.

use serde::Serialize;

use super::{ClubCall, add_history, link, own_id, show};
use crate::{
    client::{
        context::Context,
        io::Effect,
        online::{Call, account, community::game_link},
    },
    i18n::{Scale, t},
    protocol::clubs::{ClubChange, Csv, EventChange, EventSettings, MAX_CORRECTED_SCORE, NewClub, Standing},
    rules::{Points, Rules},
    settings::to_query,
    table::Millis,
    ui::{
        build::full_only,
        clubs::{
            PageData, Scoring,
            command::{ClubCommand, ClubDialog, ClubField, ClubPage, EveningDraft},
        },
        command::Dialog,
        notice::Notice,
        players::name_of,
    },
};

const HOUR: Millis = 3_600_000;
/// Pause and Resume share a place, so a slow double tap would undo itself.
const DOUBLE_TAP: Millis = 1000;

pub fn handle(command: ClubCommand, cx: &mut Context) {
    full_only();
    let id = match cx.clubs.page() {
        Some(ClubPage::Club(id) | ClubPage::Event(id) | ClubPage::Round(id, _)) => id.clone(),
        _ => String::new(),
    };
    match command {
        // The others must be able to tell who has joined.
        ClubCommand::JoinClub | ClubCommand::Enter(ClubField::NewName, _) if cx.settings.name.is_empty() => {
            if let ClubCommand::Enter(_, name) = command {
                cx.clubs.typed_name = name;
            }
            cx.notify(Notice::NameNeeded)
        }
        ClubCommand::JoinClub | ClubCommand::Enter(ClubField::NewName, _) => {
            account::prepare(cx);
            cx.clubs.waiting_command = Some(command);
        }
        ClubCommand::Enter(ClubField::ClubName, name) if name.trim().is_empty() => {}
        ClubCommand::Enter(ClubField::ClubName, name) => cx.send(
            Call::Club(ClubCall::Change),
            "POST",
            &format!("clubs/{id}/changes"),
            &ClubChange::Rename(name),
        ),
        ClubCommand::Enter(field, value) => _ = enter(field, value, cx),
        ClubCommand::Change(change) => {
            let is_leaving = change == ClubChange::Remove(own_id(cx).into());
            post(
                if is_leaving { ClubCall::Leave } else { ClubCall::Change },
                &format!("clubs/{id}/changes"),
                &change,
                cx,
            )
        }
        ClubCommand::DeleteClub => {
            cx.clubs.closes_dialog = true;
            cx.send_text(Call::Club(ClubCall::Leave), "DELETE", &format!("clubs/{id}"), None)
        }
        ClubCommand::Event(EventChange::Pause(_)) if cx.now() < cx.clubs.may_pause_at => {}
        ClubCommand::Event(change) => {
            if matches!(change, EventChange::Pause(_)) {
                cx.clubs.may_pause_at = cx.now() + DOUBLE_TAP;
            }
            post(ClubCall::ChangeEvent, &format!("events/{id}/changes"), &change, cx)
        }
        ClubCommand::CheckIn(id) => {
            add_history(cx);
            show(ClubPage::Event(id), cx);
            handle(ClubCommand::Event(EventChange::CheckIn(own_id(cx).into())), cx)
        }
        ClubCommand::Open(dialog) => {
            (cx.clubs.dialog, cx.clubs.closes_dialog) = (Some(*dialog), false);
            cx.open_dialog(Dialog::Club);
        }
        ClubCommand::PlanEvening => {
            handle(ClubCommand::Open(Box::new(ClubDialog::Evening(evening_draft(cx)))), cx)
        }
        ClubCommand::Save => _ = save(&id, cx),
        ClubCommand::ShareClub => {
            let Some(club) = cx.clubs.club() else { return };
            let (text, link) = (t!(cx.messages, "club.share-text", name = club.name), link(&club.link, cx));
            cx.effects.push(Effect::Share { text, link });
        }
        ClubCommand::Calendar => {
            let Some(event) = cx.clubs.event() else { return };
            let query = form_urlencoded::Serializer::new(String::new())
                .append_pair("link", &link(&event.club, cx))
                .finish();
            cx.get(Call::Club(ClubCall::Calendar), &format!("events/{id}/calendar.ics?{query}"));
        }
        ClubCommand::Csv => cx.effects.extend(csv(cx)),
        ClubCommand::Print => cx.effects.push(Effect::Print),
        // A frame's player is not known to a tab of its own.
        ClubCommand::OpenProjector if cx.window.is_embedded => show(ClubPage::Projector(id), cx),
        ClubCommand::OpenProjector => {
            let server = form_urlencoded::Serializer::new(String::new())
                .extend_pairs(cx.address.parameter("server").map(|it| ("server", it)))
                .finish();
            let query = [to_query(&cx.settings.carried()), server, format!("projector={id}")].join("&");
            cx.effects.push(Effect::OpenTab(format!("{}?{query}", cx.address.page)))
        }
        ClubCommand::Review { game, hand, seat } => {
            cx.effects.push(Effect::OpenTab(game_link(&game, &format!("seat={seat}&hand={hand}"), cx)))
        }
    }
}

/// Makes a club or joins one, now that the server has been asked for a player.
pub fn send_as_player(command: ClubCommand, cx: &mut Context) {
    match (command, cx.clubs.page().cloned()) {
        _ if own_id(cx).is_empty() => cx.notify(Notice::RequestFailed(None)),
        (ClubCommand::Enter(_, name), _) => {
            post(ClubCall::Enter, "clubs", &NewClub { name, rules: cx.settings.rules }, cx)
        }
        (_, Some(ClubPage::Invitation(link))) => {
            post(ClubCall::Enter, &format!("clubs/{link}/members"), &(), cx)
        }
        _ => {}
    }
}

/// The dialog stays until the server has agreed, so that nothing entered is lost. Only changes are safe to repeat.
fn post(call: ClubCall, path: &str, body: &impl Serialize, cx: &mut Context) {
    let (may_repeat, call) = (matches!(call, ClubCall::Change | ClubCall::ChangeEvent), Call::Club(call));
    cx.clubs.closes_dialog = true;
    if may_repeat || !cx.requests.is_pending(|pending| *pending == call) {
        cx.send(call, "POST", path, body);
    }
}

pub fn set_rules(rules: Rules, cx: &mut Context) {
    cx.clubs.dialog = Some(ClubDialog::Rules(rules));
}

fn evening_draft(cx: &Context) -> EveningDraft {
    let write = cx.window.local_time.write;
    if let Some(event) = cx.clubs.event() {
        let time = event.settings.starts_at.map(|time| write(time.cast_unsigned())).unwrap_or_default();
        return EveningDraft { settings: event.settings.clone(), time, rounds_opened: Some(event.round) };
    }
    let usual = cx
        .clubs
        .club()
        .and_then(|club| club.past.first())
        .map(|last| last.settings.clone())
        .unwrap_or_default();
    let settings = EventSettings { rules: cx.clubs.rules(), weekly: false, ..usual };
    EveningDraft { settings, time: write(cx.clock.date.next_multiple_of(HOUR)), rounds_opened: None }
}

fn enter(field: ClubField, value: String, cx: &mut Context) -> Option<()> {
    match (cx.clubs.dialog.as_mut()?, field) {
        (ClubDialog::Evening(draft), ClubField::Time) => draft.time = value,
        (ClubDialog::Evening(draft), ClubField::Rounds) => draft.settings.rounds = value.parse().ok()?,
        (ClubDialog::Evening(draft), ClubField::Hands) => draft.settings.hands = value.parse().ok()?,
        (ClubDialog::Evening(draft), ClubField::Clock) => draft.settings.turn_seconds = value.parse().ok()?,
        (ClubDialog::Evening(draft), ClubField::Break) => {
            draft.settings.break_seconds = value.parse().ok()?
        }
        (ClubDialog::Correction { typed, .. }, ClubField::Score(side)) => *typed.get_mut(side)? = value,
        _ => {}
    }
    Some(())
}

fn save(id: &str, cx: &mut Context) -> Option<()> {
    match (cx.clubs.dialog.clone()?, cx.clubs.page()?, cx.clubs.data.value()?) {
        (ClubDialog::Rules(rules), ..) => handle(ClubCommand::Change(ClubChange::Rules(Box::new(rules))), cx),
        (ClubDialog::Evening(draft), ..) => match (draft.rounds_opened, settings_of(draft, cx)) {
            (_, None) => cx.notify(Notice::TimePassed),
            (None, Some(settings)) => post(ClubCall::PlanEvent, &format!("clubs/{id}/events"), &settings, cx),
            (Some(_), Some(settings)) => {
                handle(ClubCommand::Event(EventChange::Configure(Box::new(settings))), cx)
            }
        },
        (
            ClubDialog::Correction { table, hand, typed },
            &ClubPage::Round(_, round),
            PageData::Round(results),
        ) => {
            let rules = results.settings.rules();
            let unit = Scale::new(cx.settings.tens, &rules).unit();
            let read = |typed: &String| {
                typed
                    .trim()
                    .replace(['−', '–'], "-")
                    .parse::<Points>()
                    .ok()?
                    .checked_mul(unit)
                    .filter(|points| (-MAX_CORRECTED_SCORE..=MAX_CORRECTED_SCORE).contains(points))
            };
            match typed.iter().map(read).collect::<Option<Vec<Points>>>() {
                Some(points) => {
                    let score = Some(rules.seating().by_side(|side| points[side.index()]));
                    handle(ClubCommand::Event(EventChange::Correct { round, table, hand, score }), cx)
                }
                None => cx.notify(Notice::BadScore(MAX_CORRECTED_SCORE / unit)),
            }
        }
        _ => {}
    }
    Some(())
}

/// None for a new time that is long past. A time that has not been touched keeps its zone.
fn settings_of(
    EveningDraft { mut settings, time, rounds_opened }: EveningDraft,
    cx: &Context,
) -> Option<EventSettings> {
    let local = &cx.window.local_time;
    if rounds_opened.is_none()
        || settings.starts_at.map(|at| (local.write)(at.cast_unsigned())).unwrap_or_default() != time
    {
        let starts_at = (local.read)(&time);
        if starts_at.is_some_and(|at| at + HOUR < cx.clock.date) {
            return None;
        }
        (settings.starts_at, settings.zone) = (starts_at.map(Millis::cast_signed), (local.zone)());
    }
    settings.weekly &= settings.starts_at.is_some();
    Some(settings)
}

fn csv(cx: &Context) -> Option<Effect> {
    let m = &cx.messages;
    let (scoring, standings, name) = match (cx.clubs.data.value()?, cx.clubs.page()?) {
        (PageData::Event(event), _) => {
            let time = (cx.window.local_time.write)(event.started_at?.cast_unsigned());
            let name = format!("{} {}", event.club_name, time.split('T').next()?);
            (Scoring::of(event, Scale { in_tens: false }), &event.standings, name)
        }
        (PageData::Season(season), ClubPage::Season(_, number)) => {
            let name = format!("{} {}", season.club_name, t!(m, "club.season", season = number));
            (Scoring::Season, &season.standings, name)
        }
        _ => return None,
    };
    let mut rows: Vec<Standing> = standings.clone();
    rows.iter_mut().for_each(|row| row.player.name = name_of(m, &row.player));
    let (headings, is_percent) = (scoring.headings(m), matches!(scoring, Scoring::Percent(_)));
    let headings = headings.each_ref().map(String::as_str);
    let text = Csv { headings, is_percent, has_decimal_comma: m.has_decimal_comma() }.write(&rows);
    Some(Effect::Download { name: format!("{name}.csv"), text })
}
