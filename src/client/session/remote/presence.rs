//! Who has come, gone or asked for a rematch, told from one room and the next.

use crate::{
    i18n::{Messages, t},
    protocol::socket::{Member, RoomView},
};

pub fn changes(before: &RoomView, after: &RoomView, m: &Messages) -> Vec<String> {
    let others = after.members.iter().filter(|member| member.id != after.you);
    let mut lines: Vec<String> = others.filter_map(|member| change(before, after, member, m)).collect();
    let gone = before
        .members
        .iter()
        .filter(|old| old.id != before.you && !old.left && after.members.iter().all(|new| new.id != old.id));
    lines.extend(gone.map(|member| match member.away {
        true => t!(m, "presence.freed", name = member.name),
        false => t!(m, "presence.left", name = member.name),
    }));
    if after.host == Some(after.you) && before.host != after.host && !after.quick {
        lines.push(t!(m, "presence.host"));
    }
    if before.seat().is_some() && after.seat().is_none() {
        lines.push(t!(m, "presence.unseated"));
    }
    lines
}

fn change(before: &RoomView, after: &RoomView, new: &Member, m: &Messages) -> Option<String> {
    let has_bot = |room: &RoomView| {
        room.table.as_ref().zip(new.seat).is_some_and(|(table, seat)| table.players[seat].bot)
    };
    let (old, name) = (before.members.iter().find(|old| old.id == new.id), &new.name);
    Some(match old {
        _ if new.seat.is_some() && old.is_none_or(|old| old.seat.is_none()) => {
            t!(m, "presence.sat", name = name)
        }
        None => t!(m, "presence.watching", name = name),
        Some(old) if old.seat.is_some() && new.seat.is_none() => t!(m, "presence.watching", name = name),
        Some(old) if new.left && !old.left => t!(m, "presence.left", name = name),
        Some(old) if new.away && !old.away => t!(m, "presence.away", name = name),
        Some(old) if old.away && !new.away && after.event.is_some() => t!(m, "presence.sat", name = name),
        Some(old) if old.away && !new.away => t!(m, "presence.back", name = name),
        Some(_) if has_bot(after) && !has_bot(before) => t!(m, "presence.bot", name = name),
        Some(old) if new.rematch && !old.rematch => t!(m, "presence.rematch", name = name),
        Some(_) => return None,
    })
}
