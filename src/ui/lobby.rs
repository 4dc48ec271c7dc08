//! An online table before its game.

use super::{
    build::full_only,
    chat::{self, ChatButton},
    command::{Command, Destination, Dialog, PlayersCommand, SessionCommand},
    controls::{name_field, scroller, toggle, tool},
    faces::{self, Mood},
    layout::compass,
    menu::setup_button,
    node::{Node, button, el, text},
    players::{button_about, person, rating_text, tables},
};
use crate::{
    i18n::{Messages, t},
    protocol::{
        api::{Participant, PublicTable},
        socket::RoomView,
    },
    rules::Seat,
    settings::Settings,
    table::OnTimeout,
};

pub enum LobbyView<'a> {
    /// `in_room` once the server has answered, though the connection has dropped since.
    Connecting {
        in_room: bool,
    },
    /// The seat was opened in another tab.
    Replaced {
        code: String,
    },
    Joined {
        room: &'a RoomView,
        code: &'a str,
        invitation: Link,
        chat: ChatButton,
        extras: LobbyExtras<'a>,
    },
}

pub struct LobbyExtras<'a> {
    /// Other tables with people and a free seat, for someone who waits alone.
    pub offers: Vec<&'a PublicTable>,
    /// Recent companions who are not here, each with whether they have been invited.
    pub recent: Vec<(&'a Participant, bool)>,
    pub may_ask_to_notify: bool,
}

/// A link to the table.
pub struct Link {
    pub link: String,
    /// Whether only this computer can open it.
    pub is_local: bool,
}

impl LobbyView<'_> {
    pub fn phase(&self) -> &'static str {
        if matches!(self, LobbyView::Connecting { in_room: false }) { "menu" } else { "lobby" }
    }
}

pub fn draw(m: &Messages, settings: &Settings, view: &LobbyView) -> Node {
    full_only();
    let leave = button("button", t!(m, "static.to-menu"), Destination::Menu);
    let waiting = |why: String| el("section.panel.paper.connecting").child(text("h1", why));
    el("div.lobby").child(match view {
        LobbyView::Connecting { .. } => waiting(t!(m, "connecting")).child(leave),
        LobbyView::Replaced { code } => waiting(t!(m, "halt.other-tab"))
            .child(button("button.primary", t!(m, "halt.play-here"), Destination::Join(code.clone())))
            .child(leave),
        LobbyView::Joined { room, code, invitation: link, chat, extras } => {
            let title = match &room.event {
                Some(place) => t!(m, "club.place-title", round = place.round, table = place.table),
                None if room.quick => t!(m, "friends.quick"),
                None => t!(m, "lobby"),
            };
            let tools = el("nav.tools")
                .label(t!(m, "tools"))
                .child(tool("book", t!(m, "static.rules"), Command::Open(Dialog::Rules)))
                .child(tool("people", t!(m, "dialog.people"), Command::Open(Dialog::People)))
                .child(chat::toggle(m, *chat));
            let seats = el("div.chairs")
                .attr("data-players", room.settings.rules.seating().players())
                .children(room.settings.rules.seating().seats().map(|seat| chair(m, room, seat)));
            let details = el("div.list.single.paper")
                .children(match room.event {
                    Some(_) => vec![
                        text("p", t!(m, "club.lobby-about")),
                        button("button", t!(m, "dialog.evening"), Command::Open(Dialog::Evening)),
                    ],
                    None => vec![name_field(m, &settings.name), invitation(m, code, link)],
                })
                .child(setup(m, settings, room))
                .children((is_host(room) && room.revision >= 2).then(|| {
                    toggle(t!(m, "lobby.public"), room.public, SessionCommand::Publish(!room.public))
                }))
                .children(
                    extras
                        .may_ask_to_notify
                        .then(|| button("button.link", t!(m, "lobby.notify"), Command::AskToNotify)),
                )
                .children(recent(m, &extras.recent))
                .children(spectators(m, room))
                .children(room.seat().map(|_| {
                    button("button.link", t!(m, "dialog.other-device"), Command::Open(Dialog::OtherDevice))
                }));
            let offers = (!extras.offers.is_empty()).then(|| {
                let tables = tables::list(m, settings, extras.offers.iter().copied());
                el("div.list.single.paper.offers").child(text("p", t!(m, "lobby.offers"))).child(tables)
            });
            el("section.panel")
                .child(el("header").child(text("h1", &title)).child(tools))
                .child(scroller("div.scrolls", title).children(offers).child(seats).child(details))
                .child(el("div.foot").child(el("div.buttons").child(leave).child(start(m, room))))
        }
    })
}

fn recent(m: &Messages, recent: &[(&Participant, bool)]) -> Option<Node> {
    let rows = recent.iter().filter_map(|&(player, is_invited)| {
        let invite =
            button_about(t!(m, "lobby.invite"), &player.name, PlayersCommand::Invite(player.id.clone()?));
        Some(el("li").child(person(m, player)).child(if is_invited {
            text("small", t!(m, "lobby.invited"))
        } else {
            invite
        }))
    });
    (!recent.is_empty())
        .then(|| el("div").child(text("p.note", t!(m, "lobby.recent"))).child(el("ul.people").children(rows)))
}

fn is_host(room: &RoomView) -> bool {
    room.host == Some(room.you) && !room.quick
}

fn start(m: &Messages, room: &RoomView) -> Node {
    if let Some(place) = &room.event {
        return text("p.waiting", if place.paused { t!(m, "club.paused") } else { t!(m, "waiting") });
    }
    if !room.may_start {
        return text(
            "p.waiting",
            if room.quick { t!(m, "lobby.looking") } else { t!(m, "lobby.host-starts") },
        );
    }
    let seated = room.members.iter().filter(|member| member.seat.is_some()).count();
    let is_full = seated == room.settings.rules.seating().players();
    let label = if is_full { t!(m, "lobby.start") } else { t!(m, "lobby.start-with-bots") };
    button("button.primary", label, SessionCommand::Start).default_focus()
}

fn spectators(m: &Messages, room: &RoomView) -> Option<Node> {
    let names: Vec<&str> = room
        .members
        .iter()
        .filter(|member| member.seat.is_none())
        .map(|member| member.name.as_str())
        .collect();
    (!names.is_empty()).then(|| text("p.note", t!(m, "lobby.watching", names = names.join(", "))))
}

fn invitation(m: &Messages, code: &str, link: &Link) -> Node {
    el("div.invitation")
        .attr("data-invite", &link.link)
        .child(el("p").child(text("span", t!(m, "lobby.code"))).child(text("b", code)))
        .children(link_field(m, t!(m, "lobby.link"), link, SessionCommand::ShareInvitation.into()))
}

pub fn link_field(m: &Messages, label: String, link: &Link, command: Command) -> impl Iterator<Item = Node> {
    [
        el("input").flag("readonly", true).label(label).attr("value", &link.link),
        button(
            "button",
            if matches!(command, Command::Session(SessionCommand::ShareInvitation) | Command::Club(_)) {
                t!(m, "lobby.share")
            } else {
                t!(m, "lobby.copy")
            },
            command,
        ),
    ]
    .into_iter()
    .chain(link.is_local.then(|| text("p.note.caution", t!(m, "lobby.local-only"))))
}

fn setup(m: &Messages, settings: &Settings, room: &RoomView) -> Node {
    let table = &room.settings;
    let clock = match table.turn_seconds {
        0 => t!(m, "clock.off"),
        seconds => t!(m, "clock" / OnTimeout(table.on_timeout), count = seconds),
    };
    let mut rules = table.rules;
    // A round's length is no house rule.
    rules.hands.0.take_if(|_| room.event.is_some());
    let setup =
        format!("{} · {} · {clock}", settings.rules_name(m, &rules), t!(m, "level", form = table.level));
    let setup = if room.rated { format!("{setup} · {}", t!(m, "lobby.rated")) } else { setup };
    if is_host(room) { setup_button(m, setup) } else { text("p.note", setup) }
}

fn chair(m: &Messages, room: &RoomView, seat: Seat) -> Node {
    let seating = room.settings.rules.seating();
    let member = room.members.iter().find(|member| member.seat == Some(seat));
    let role = match (member, room.seat()) {
        (Some(member), _) if member.id == room.you => t!(m, "you"),
        (Some(member), _) if member.away => t!(m, "seat.away"),
        // The seats of a rated game are drawn when it starts.
        (None, _) if room.rated => String::new(),
        _ if room.rated => t!(m, "seat.player"),
        (_, Some(own)) if seating.are_allies(own, seat) => t!(m, "seat.partner"),
        (_, Some(_)) => t!(m, "seat.opponent"),
        (_, None) => t!(m, "seat.player"),
    };
    let offer: Option<(String, Command)> = match member {
        Some(member) if member.id == room.you && member.player.is_some() => {
            Some((t!(m, "account.picture"), Command::Open(Dialog::Account)))
        }
        None => {
            room.open_seats().contains(&seat).then(|| (t!(m, "lobby.sit"), SessionCommand::Sit(seat).into()))
        }
        Some(member) if !is_host(room) || member.id == room.you => None,
        Some(member) if member.away => Some((t!(m, "lobby.unseat"), SessionCommand::Unseat(seat).into())),
        Some(_) => Some((t!(m, "lobby.swap"), SessionCommand::Sit(seat).into())),
    };
    let rating = member.and_then(|member| member.rating).filter(|_| room.public);
    let (name, face) = match member {
        Some(member) => (member.name.clone(), faces::person(member.picture)),
        None if room.event.is_some() => (m.bot(seat), faces::bot(seat, Mood::Calm)),
        None => (t!(m, "lobby.free"), el("span.vacancy")),
    };
    el("div.chair")
        .attr("data-side", compass(seating, Seat::FIRST, seat))
        .flag("data-free", member.is_none())
        .flag("data-own", room.seat() == Some(seat))
        .child(face)
        .child(text("b", &name).attr("title", name))
        .child(text(
            "small",
            rating.map_or(role.clone(), |rating| format!("{role} · {}", rating_text(rating))),
        ))
        .children(offer.map(|(label, command)| button("button.small", label, command)))
}
