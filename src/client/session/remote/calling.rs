//! When a player who is not looking is called back to their table.

use crate::{
    i18n::{Messages, t},
    protocol::socket::RoomView,
};

/// Why the change from one room to the next needs the player, if it does.
pub fn reason(before: &RoomView, after: &RoomView, m: &Messages) -> Option<String> {
    let step = |room: &RoomView| room.table.as_ref().map(|table| table.step);
    let people = |room: &RoomView| room.members.iter().filter(|member| member.seat.is_some()).count();
    match after.seat()? {
        seat if after.turn == Some(seat) && step(before) != step(after) => Some(t!(m, "call.turn")),
        _ if before.seat().is_none() => Some(t!(m, "call.seat")),
        _ if after.game > before.game => Some(t!(m, "call.start")),
        _ if after.table.is_none() && people(after) > people(before) => Some(t!(m, "call.company")),
        _ => None,
    }
}
