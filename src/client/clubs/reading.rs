//! Reading a club's pages from the server again and again, and the answers to changes.

use super::{add_history, own_id, remember, show};
use crate::{
    client::{
        context::Context,
        io::Effect,
        online::{Call, Reply},
    },
    protocol::{
        api::Reason,
        clubs::{ClubList, ClubSummary, Created, EventView},
    },
    table::Millis,
    ui::{
        build::full_only,
        clubs::{PageData, command::ClubPage},
        command::Dialog,
        notice::Notice,
        players::Loaded,
    },
};

const SHORTEST_INTERVAL: Millis = 2000;
/// So that a hall full of people, behind one address, stays within the server's limit on requests.
const INTERVAL_A_PLAYER: Millis = 25;

#[derive(Debug, Clone, PartialEq)]
pub enum ClubCall {
    Read(ClubPage),
    /// Making a club or joining one, which leads to its page.
    Enter,
    Leave,
    Change,
    PlanEvent,
    ChangeEvent,
    Calendar,
}

fn path(page: &ClubPage, cx: &Context) -> String {
    match page {
        ClubPage::List => format!("players/{}/clubs", own_id(cx)),
        ClubPage::Invitation(link) => format!("clubs/{link}/invitation"),
        ClubPage::Club(id) => format!("clubs/{id}"),
        ClubPage::Season(id, number) => format!("clubs/{id}/seasons/{number}"),
        ClubPage::Event(id) | ClubPage::Projector(id) => format!("events/{id}"),
        ClubPage::Round(id, number) => format!("events/{id}/rounds/{number}"),
    }
}

/// Reads the page, and the followed event if that is another, unless it has just been done.
pub fn poll(interval: Millis, cx: &mut Context) {
    let followed = cx.clubs.memory.followed.clone().map(ClubPage::Event);
    let Some(page) = cx.clubs.page().cloned().or(followed.clone()) else { return };
    let due = cx.clubs.asked_at.map_or(0, |at| at + interval.max(SHORTEST_INTERVAL));
    if cx.requests.is_pending(|call| *call == Call::Club(ClubCall::Read(page.clone()))) {
        return;
    }
    if due > cx.now() {
        return cx.wake_at(Some(due));
    }
    cx.clubs.asked_at = Some(cx.now());
    if page == ClubPage::List && own_id(cx).is_empty() {
        return cx.clubs.data = Loaded::Ready(PageData::List(ClubList { clubs: Vec::new() }));
    }
    let followed = followed.filter(|followed| path(followed, cx) != path(&page, cx));
    for page in followed.into_iter().chain([page]) {
        cx.get(Call::Club(ClubCall::Read(page.clone())), &path(&page, cx));
    }
}

fn parse(page: &ClubPage, reply: &Reply) -> Result<PageData, Option<Reason>> {
    match page {
        ClubPage::List => reply.read().map(PageData::List),
        ClubPage::Invitation(_) => reply.read().map(PageData::Invitation),
        ClubPage::Club(_) => reply.read().map(PageData::Club),
        ClubPage::Season(..) => reply.read().map(PageData::Season),
        ClubPage::Event(_) | ClubPage::Projector(_) => reply.read().map(PageData::Event),
        ClubPage::Round(..) => reply.read().map(PageData::Round),
    }
}

pub fn receive(call: ClubCall, reply: Reply, cx: &mut Context) {
    full_only();
    if let ClubCall::Read(page) = &call {
        return take_page(page, parse(page, &reply), cx);
    }
    let text = match &reply.0 {
        Ok(text) => text.clone(),
        Err(reason) => {
            cx.clubs.asked_at = None;
            return cx.notify(Notice::RequestFailed(*reason));
        }
    };
    cx.dismiss(Notice::RequestFailed(None).kind());
    if cx.clubs.page().is_none() {
        return;
    }
    cx.clubs.asked_at = None;
    match (call, reply.read::<Created>()) {
        (ClubCall::Calendar, _) => cx.effects.push(Effect::Download { name: "pinochle.ics".into(), text }),
        (ClubCall::Enter, Ok(Created { id })) => show(ClubPage::Club(id), cx),
        (ClubCall::PlanEvent, Ok(Created { id })) => {
            add_history(cx);
            show(ClubPage::Event(id), cx)
        }
        (ClubCall::Leave, _) => show(ClubPage::List, cx),
        (ClubCall::ChangeEvent, Ok(Created { id })) => {
            take_page(&ClubPage::Event(id), reply.read().map(PageData::Event), cx)
        }
        _ => {}
    }
    if std::mem::take(&mut cx.clubs.closes_dialog) {
        cx.dialogs.retain(|&dialog| dialog != Dialog::Club);
    }
}

fn take_page(page: &ClubPage, data: Result<PageData, Option<Reason>>, cx: &mut Context) {
    let is_gone = matches!(data, Err(Some(Reason::NotFound | Reason::NotYours | Reason::BadKey)));
    match (&data, page) {
        // An answer that was overtaken by a later one.
        (Ok(PageData::Event(event)), _)
            if cx.clubs.event().is_some_and(|it| it.id == event.id && it.revision > event.revision) =>
        {
            return;
        }
        (Ok(PageData::Event(event)), _) => follow(event, cx),
        (Ok(PageData::Club(club)), _) if cx.clubs.memory.followed.is_none() => {
            let own = club.events.iter().find(|event| event.players.iter().any(|id| id == own_id(cx)));
            cx.clubs.memory.followed = own.map(|event| event.id.clone());
        }
        (_, ClubPage::Event(id)) if is_gone => {
            cx.clubs.memory.followed.take_if(|followed| followed == id);
            remember(cx)
        }
        _ => {}
    }
    if cx.clubs.page() != Some(page) {
        return;
    }
    let last_club =
        cx.clubs.event().map(|event| event.club.clone()).filter(|_| matches!(page, ClubPage::Event(_)));
    cx.clubs.is_stale = data.is_err() && !is_gone && cx.clubs.data.value().is_some();
    match (data, last_club) {
        (Ok(PageData::Invitation(ClubSummary { id: Some(id), .. })), _) => show(ClubPage::Club(id), cx),
        // The evening was called off.
        (Err(Some(Reason::NotFound)), Some(club)) => show(ClubPage::Club(club), cx),
        (Err(_), _) if cx.clubs.is_stale => {}
        (data, _) => (cx.clubs.data, cx.clubs.read_at) = (data.into(), cx.now()),
    }
}

fn follow(event: &EventView, cx: &mut Context) {
    let own = own_id(cx).to_owned();
    let is_in =
        event.people.iter().any(|entrant| entrant.checked_in && entrant.player.id.as_ref() == Some(&own));
    let (clubs, is_live) = (&mut cx.clubs, is_in && !event.finished);
    if clubs.memory.followed.as_ref().is_some_and(|id| *id != event.id) && event.seat.is_none() {
        return;
    }
    // A player who is connected on another device is not taken from it.
    let is_awaited =
        |code: &String| event.tables.iter().any(|table| table.code == *code && table.away.contains(&own));
    (clubs.memory.followed, clubs.seat) =
        (is_live.then(|| event.id.clone()), event.seat.clone().filter(is_awaited));
    clubs.memory.entered.take_if(|_| event.seat.is_none());
    let usual = INTERVAL_A_PLAYER * event.people.iter().filter(|entrant| entrant.here).count() as Millis;
    // A round opens within a second of its time.
    let until_round = event.next_round_at.map(|at| (at - event.now).max(0).cast_unsigned() + 1000);
    clubs.interval = until_round.map_or(usual, |wait| wait.min(usual));
    remember(cx);
}
