//! A move that has been sent, and that no room shows yet.

use crate::{
    protocol::socket::{ClientMessage, RoomView},
    rules::Action,
    table::Stage,
};

pub struct PendingMove {
    /// None for having read the meld or the score.
    pub action: Option<Action>,
    /// The decision that it answers. Steps would not do, since a restarted server counts them on.
    decision: (u32, usize, usize, Stage),
}

fn decision(room: &RoomView) -> Option<(u32, usize, usize, Stage)> {
    room.table
        .as_ref()
        .map(|table| (room.game, table.hand_index(), table.position.actions().len(), table.stage))
}

impl PendingMove {
    pub fn new(action: Option<Action>, room: &RoomView) -> Option<PendingMove> {
        Some(PendingMove { action, decision: decision(room)? })
    }

    /// The message that makes the move, if the room still waits for it.
    pub fn message(&self, room: &RoomView) -> Option<ClientMessage> {
        let (table, seat) =
            room.table.as_ref().zip(room.seat()).filter(|_| decision(room) == Some(self.decision))?;
        match self.action {
            Some(action) => {
                (table.turn() == Some(seat)).then_some(ClientMessage::Act { step: table.step, action })
            }
            None => table.reading[seat].then_some(ClientMessage::Proceed(table.step)),
        }
    }
}
