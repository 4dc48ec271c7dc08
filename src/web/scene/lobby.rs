//! An online table before its game.

use super::{
    chat,
    controls::{entry, scroller, tool},
    settings,
};
use crate::{
    rules::Seat,
    table::online::{Reason, Room},
    web::{
        app::App,
        node::{Node, action, button, el, say},
        online::{Line, Online},
    },
};

/// Long enough for a pasted link.
const LONGEST_CODE: usize = 300;

/// The ways to a table that someone else has opened.
pub fn ways_in(app: &App, body: Node) -> Node {
    let words = &app.words;
    body.child(settings::name(app))
        .child(say("h3", words.get("friends.code")))
        .child(entry("code", words.get("friends.code-field"), words.get("friends.join"), LONGEST_CODE))
        .child(say("h3", words.get("friends.quick")))
        .child(say("p.note", &words.fill("friends.quick-about", &[&words.rules(&app.settings.rules)])))
        .child(button("button.primary", words.get("friends.quick"), "quick"))
}

pub fn draw(app: &App, online: &Online) -> Node {
    let words = &app.words;
    let leave = button("button", words.get("to-menu"), "leave");
    let Some(room) = online.room.as_ref().filter(|_| online.is_joined()) else {
        let replaced = online.line == Line::Refused(Reason::Replaced);
        let here = replaced.then(|| {
            button("button.primary", words.get("halt.play-here"), &format!("join {}", online.ticket.code))
        });
        let why = say("h1", words.get(if replaced { "halt.other-tab" } else { "connecting" }));
        return el("div.lobby")
            .child(el("section.panel.paper.connecting").child(why).maybe(here).child(leave));
    };
    let mut seats = el("div.chairs");
    Seat::ALL.into_iter().for_each(|seat| seats.push(chair(app, room, seat)));
    let watchers: Vec<&str> = room
        .members
        .iter()
        .filter(|member| member.seat.is_none())
        .map(|member| member.name.as_str())
        .collect();
    let details = el("div.list.single")
        .child(invitation(app, online))
        .child(settings::name(app))
        .child(setup(app, room))
        .maybe(
            (!watchers.is_empty())
                .then(|| say("p.note", &words.fill("lobby.watching", &[&watchers.join(", ")]))),
        );

    let full = room.members.iter().filter(|member| member.seat.is_some()).count() == 4;
    let start = match room.may_start {
        true => action(
            "button.primary",
            words.get(if full { "lobby.start" } else { "lobby.start-with-bots" }),
            "start",
        )
        .preferred(),
        false => say("p.waiting", words.get(if room.quick { "lobby.looking" } else { "lobby.host-starts" })),
    };
    let tools = el("nav.tools")
        .label(words.get("tools"))
        .child(tool("book", words.get("dialog.rules"), "open rules"))
        .maybe(chat::toggle(app));
    let title = words.get(if room.quick { "friends.quick" } else { "lobby" });
    el("div.lobby").child(
        el("section.panel.paper")
            .child(el("header").child(say("h1", title)).child(tools))
            .child(scroller("div.scrolls", title).child(seats).child(details))
            .child(el("div.foot").child(el("div.buttons").child(leave).child(start))),
    )
}

fn invitation(app: &App, online: &Online) -> Node {
    let (words, link) = (&app.words, app.invitation().unwrap_or_default());
    el("div.invitation")
        .attr("data-invite", &link)
        .child(el("p").child(say("span", words.get("lobby.code"))).child(say("b", &online.ticket.code)))
        .child(el("input").flag("readonly", true).label(words.get("lobby.link")).attr("value", &link))
        .child(button("button", words.get("lobby.copy"), "copy"))
}

fn setup(app: &App, room: &Room) -> Node {
    let (words, table) = (&app.words, &room.settings);
    let clock = match table.turn_seconds {
        0 => words.get("clock.off").into(),
        seconds => words.fill(&format!("clock.{}", table.on_timeout), &[&seconds]),
    };
    let text = format!("{} · {} · {clock}", words.rules(&table.rules), words.of("level", &table.level));
    if room.host == Some(room.you) && !room.quick {
        el("button.setup")
            .attr("data-ui", "open new-game")
            .child(say("span", &text))
            .child(say("u", words.get("change")))
    } else {
        say("p.note", &text)
    }
}

fn chair(app: &App, room: &Room, seat: Seat) -> Node {
    let (words, is_host) = (&app.words, room.host == Some(room.you) && !room.quick);
    let sitter = room.members.iter().find(|member| member.seat == Some(seat));
    let role = match sitter {
        Some(member) if member.id == room.you => "you",
        Some(member) if member.away => "seat.away",
        _ if room.seat() == Some(seat.partner()) => "seat.partner",
        _ if room.seat().is_some() => "seat.opponent",
        _ => "seat.player",
    };
    let chair = el("div.chair")
        .attr("data-side", ["south", "west", "north", "east"][seat.index()])
        .flag("data-free", sitter.is_none())
        .flag("data-own", room.seat() == Some(seat))
        .child(say("b", sitter.map_or(words.get("lobby.free"), |member| &member.name)))
        .child(say("small", words.get(role)));
    let offer = |key: &str, verb: &str| button("button.small", words.get(key), &format!("{verb} {seat}"));
    match sitter {
        None => chair.child(offer("lobby.sit", "sit")),
        Some(member) if is_host && member.id != room.you => chair.child(if member.away {
            offer("lobby.unseat", "unseat")
        } else {
            offer("lobby.swap", "sit")
        }),
        Some(_) => chair,
    }
}
