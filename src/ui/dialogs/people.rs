//! The people at an online table, and the link that moves one's own seat.

use crate::{
    i18n::{Messages, t},
    protocol::{
        api::{Participant, Relation},
        socket::{Member, RoomView},
    },
    ui::{
        build::full_only,
        command::{Command, PlayersCommand, SessionCommand},
        lobby::{Link, link_field},
        node::{Node, el, text},
        players::{self, button_about},
    },
};

/// `muted` has the ids of the members whose chat is hidden.
pub fn draw(m: &Messages, room: &RoomView, muted: &[u32]) -> Vec<Node> {
    full_only();
    let (seated, watching): (Vec<_>, Vec<_>) = room.members.iter().partition(|member| member.seat.is_some());
    let groups = [(t!(m, "people.seated"), seated), (t!(m, "people.watching"), watching)];
    let sections =
        groups.into_iter().filter(|(_, members)| !members.is_empty()).flat_map(|(heading, members)| {
            let rows = members.into_iter().map(|member| person(m, room, member, muted.contains(&member.id)));
            [text("h3", heading), el("ul.people").children(rows)]
        });
    sections.collect()
}

fn person(m: &Messages, room: &RoomView, member: &Member, is_muted: bool) -> Node {
    let has_bot = room.table.as_ref().zip(member.seat).is_some_and(|(table, seat)| table.players[seat].bot);
    let is_other = member.id != room.you;
    let states = [
        (!is_other).then(|| t!(m, "you")),
        (room.host == Some(member.id) && !room.quick).then(|| t!(m, "seat.host")),
        member.away.then(|| if member.left { t!(m, "seat.left") } else { t!(m, "seat.away") }),
        has_bot.then(|| t!(m, "seat.stand-in")),
        member.rematch.then(|| t!(m, "seat.rematch")),
        member.waiting.then(|| t!(m, "seat.waiting")),
    ];
    let Member { name, player, picture, rating, .. } = member.clone();
    let who = players::person(
        m,
        &Participant { name, id: player.clone(), picture, rating, ..Participant::default() },
    );
    // Between two lasting players a mute lasts too.
    let mute: Command = match player.filter(|_| room.viewer().is_some_and(|viewer| viewer.player.is_some())) {
        Some(player) => PlayersCommand::Relate { relation: Relation::Mutes, player, is_on: !is_muted }.into(),
        None => SessionCommand::ToggleMute(member.id).into(),
    };
    let control = |label: String, command: Command| button_about(label, &member.name, command);
    let freeable = member.seat.filter(|seat| room.freeable_seats().contains(seat));
    el("li")
        .key(member.id)
        .child(
            el("p").child(who).child(text("small", Vec::from_iter(states.into_iter().flatten()).join(" · "))),
        )
        .children(
            is_other.then(|| control(if is_muted { t!(m, "chat.unmute") } else { t!(m, "chat.mute") }, mute)),
        )
        .children(freeable.map(|seat| control(t!(m, "lobby.unseat"), SessionCommand::Unseat(seat).into())))
        .children(
            (is_other && room.may_remove())
                .then(|| control(t!(m, "lobby.remove"), SessionCommand::Remove(member.id).into())),
        )
}

pub fn other_device(m: &Messages, link: &Link) -> Vec<Node> {
    let field = link_field(m, t!(m, "other-device.link"), link, SessionCommand::CopySeatLink.into());
    let field = el("div.invitation").children(field);
    vec![text("p", t!(m, "other-device.about")), field, text("p.note", t!(m, "other-device.warning"))]
}
