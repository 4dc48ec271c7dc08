//! Taking a player through an evening: to their table, to the standings, and to the next table.

use super::{ClubCall, commands, reading, remember, show};
use crate::{
    client::{
        context::Context,
        online::{Call, account},
        screens::Screen,
    },
    i18n::t,
    protocol::{clubs::ClubChange, socket::RoomView},
    table::{Millis, Stage},
    ui::{
        build::full_only,
        clubs::command::ClubPage,
        command::{Destination, Dialog},
        notice::Notice,
    },
};

/// How long a table's result stays before the standings take its place.
const RESULT_TIME: Millis = 10_000;
/// How often a player at a table tells the club that they are still here.
const PLAYING_INTERVAL: Millis = 30_000;

/// Call it with every room that arrives.
pub fn observe_room(code: &str, room: &RoomView, cx: &mut Context) {
    full_only();
    if let Some(club) = cx.clubs.hosts_for.take() {
        cx.send(
            Call::Club(ClubCall::Change),
            "POST",
            &format!("clubs/{club}/changes"),
            &ClubChange::AddTable(code.into()),
        );
    }
    let Some(place) = &room.event else { return };
    let page = ClubPage::Event(place.id.clone());
    if cx.clubs.page() != Some(&page) {
        show(page, cx);
    }
    let is_new_table =
        room.seat().is_some() && cx.clubs.memory.entered.replace(code.into()).as_deref() != Some(code);
    if cx.clubs.memory.witness.observe(room) || is_new_table {
        remember(cx);
    }
}

/// Does what is due, and gives the screen to go to, if any.
pub fn advance(screen: &Screen, cx: &mut Context) -> Option<Destination> {
    full_only();
    let page = cx.clubs.page().cloned().or_else(|| cx.clubs.memory.followed.clone().map(ClubPage::Event))?;
    if !account::is_busy(cx)
        && let Some(command) = cx.clubs.waiting_command.take()
    {
        commands::send_as_player(command, cx);
    }
    let room = screen.session().and_then(|session| session.room());
    let is_done = room.is_some_and(is_done);
    let is_closed = room.and_then(|room| room.event.as_ref()).is_some_and(|place| place.closed);
    let is_playing =
        !is_closed && room.is_some_and(|room| room.event.is_some() && room.seat().is_some()) && !is_done;
    let is_shown = matches!(screen, Screen::Clubs) || cx.dialogs.contains(&Dialog::Evening);
    let is_awaiting_seat = cx.clubs.memory.followed.is_some() && !is_playing;
    if is_awaiting_seat || !cx.window.is_hidden {
        let is_urgent = is_shown || is_awaiting_seat || is_done;
        reading::poll(if is_urgent { cx.clubs.interval } else { PLAYING_INTERVAL }, cx);
    }
    if is_shown && !cx.window.is_hidden && cx.clubs.event().is_some_and(|event| event.next_round_at.is_some())
    {
        cx.wake_at(Some(cx.now() + 1000 - (cx.now() - cx.clubs.read_at) % 1000));
    }
    let is_projector = matches!(page, ClubPage::Projector(_));
    if let Some(code) =
        cx.clubs.seat.clone().filter(|code| !is_projector && cx.clubs.memory.entered.as_ref() != Some(code))
    {
        let would_lose_something =
            cx.dialogs.contains(&Dialog::Club) || room.is_some_and(|room| room.at_stake);
        // A tab that is out of sight must not take the seat from one that is being looked at.
        if !cx.window.is_hidden && !would_lose_something {
            cx.clubs.memory.entered = Some(code.clone());
            remember(cx);
            return Some(Destination::Join(code));
        }
        if cx.clubs.announced.replace(code.clone()) != Some(code) {
            cx.notify(Notice::TableWaits);
            cx.call(t!(cx.messages, "club.table-waits"));
        }
    }
    let is_reading =
        !cx.dialogs.is_empty() || screen.session().is_some_and(|session| session.chat_view(cx).is_some());
    let wait = if room.is_some_and(|room| room.table.is_some()) { RESULT_TIME } else { 0 };
    cx.clubs.leaves_at = (is_done && !is_reading).then(|| cx.clubs.leaves_at.unwrap_or(cx.now() + wait));
    cx.wake_at(cx.clubs.leaves_at);
    cx.clubs.leaves_at.take_if(|at| *at <= cx.clock.now).map(|_| Destination::Club(page))
}

/// Whether this is an event's table at which nothing more will be played.
fn is_done(room: &RoomView) -> bool {
    room.event
        .as_ref()
        .is_some_and(|place| room.table.as_ref().map_or(place.closed, |table| table.stage == Stage::Over))
}
