//! What an online table's server says.

use serde_json::Value;

use super::{RemoteSession, calling, connection::ConnectionState, presence};

use crate::{
    client::{
        clubs,
        context::Context,
        io::{Cue, Effect},
        online::{account, community},
        session::interface::Update,
    },
    i18n::t,
    protocol::socket::{ClientMessage, Refusal, RoomView, ServerMessage},
    table::{OwnHand, Stage},
    ui::notice::Notice,
};

impl RemoteSession {
    pub(super) fn receive_text(&mut self, text: &str, cx: &mut Context) {
        self.connection.received(cx.now());
        match crate::protocol::from_json(text) {
            Ok(message) => self.receive(message, cx),
            // A newer server may add messages, which are ignored. But the page cannot do without a room.
            Err(_) if serde_json::from_str::<Value>(text).is_ok_and(|json| json.get("room").is_some()) => {
                cx.notify(Notice::Outdated)
            }
            Err(_) => {}
        }
    }

    fn receive(&mut self, message: ServerMessage, cx: &mut Context) {
        match message {
            ServerMessage::Welcome { code, token } => {
                (self.admission.token.code, self.admission.token.token) = (code, token);
                // At once, or a reload before the first readable room would lose the seat.
                self.admission.store(cx);
                self.chat.rejoined();
                community::load_own(cx);
                self.finished_hands.clear();
            }
            ServerMessage::Room(room) => self.receive_room(*room, cx),
            ServerMessage::Hand(mut reveal) => {
                let verdict = self.admission.token.checker.verify(&reveal);
                self.finished_hands.extend(reveal.record.hands.pop().map(|hand| (hand, verdict)));
            }
            ServerMessage::Chat(line) => self.chat.receive(line, self.connection.is_joined(), cx),
            ServerMessage::ChatAck(id) => self.chat.acknowledged(id),
            ServerMessage::Refused { reason, .. } => self.receive_refusal(reason, cx),
            ServerMessage::Ping => cx.effects.push(Effect::Send(ClientMessage::Pong)),
            ServerMessage::Pong => {}
        }
    }

    fn receive_room(&mut self, mut room: RoomView, cx: &mut Context) {
        let (was_joined, token) = (self.connection.is_joined(), &mut self.admission.token);
        self.connection.joined(cx.now());
        let reply = cx.random_seed().and_then(|nonce| token.checker.observe(&room, !was_joined, nonce));
        cx.effects.extend(reply.map(Effect::Send));
        self.admission.seated(room.seat().is_some(), was_joined, cx);
        clubs::observe_room(&self.admission.token.code, &room, cx);

        let is_same_game = self.room.as_ref().is_some_and(|before| before.game == room.game);
        if was_joined && !is_same_game {
            self.finished_hands.clear();
        }
        for request in std::mem::take(&mut self.unanswered).into_iter().filter(|_| !was_joined) {
            if is_same_game || matches!(request, ClientMessage::Rename(_)) {
                self.request(request, cx);
            }
        }
        // A table that has moved to another server has forgotten who was waiting.
        let is_waiting = |room: &RoomView| room.viewer().is_some_and(|viewer| viewer.waiting);
        if !was_joined
            && room.seat().is_none()
            && !is_waiting(&room)
            && self.room.as_ref().is_some_and(is_waiting)
        {
            self.request(ClientMessage::Reserve(true), cx);
        }
        if room.at_stake || !is_same_game {
            self.rating_before = room
                .viewer()
                .and_then(|viewer| viewer.rating)
                .filter(|_| room.at_stake)
                .map(|rating| rating.rating);
        }
        if let Some(reason) =
            self.room.as_ref().and_then(|before| calling::reason(before, &room, &cx.messages))
        {
            cx.call(reason);
            if room.table.is_none() {
                cx.sound(Cue::Call);
            }
        }
        // The result is told from the seat that was played, though seats may have changed since.
        let played = room.played_seat();
        if let Some(table) = room.table.as_mut().filter(|table| table.stage == Stage::Over) {
            table.own = table.own.zip(played).map(|(own, seat)| OwnHand { seat, ..own });
        }
        for event in self
            .room
            .as_ref()
            .map(|before| presence::changes(before, &room, &cx.messages))
            .unwrap_or_default()
        {
            self.chat.add_event(event, cx);
        }
        if room.table.is_some() {
            self.admission.ask_name_once(cx);
        }
        let step_of = |room: &RoomView| room.table.as_ref().map(|table| table.step);
        if self.room.as_ref().is_some_and(|before| step_of(before) != step_of(&room)) {
            cx.notices.retain(|notice| *notice != Notice::Refused(Refusal::Storage));
        }
        let may_sit = |room: &RoomView| room.seat().is_none() && !room.open_seats().is_empty();
        if may_sit(&room) && !self.room.as_ref().is_some_and(may_sit) {
            cx.announce(t!(cx.messages, "watching.may-sit"));
        }
        self.updates.push_back(match room.table.clone() {
            Some(snapshot) if is_same_game => Update::Next(snapshot),
            Some(snapshot) => Update::NewTable(snapshot),
            None => Update::Lobby,
        });
        (self.room, self.room_arrived_at) = (Some(room), cx.now());
        let is_acknowledged = self.pending_message().is_none() && self.pending.take().is_some();
        if is_acknowledged || !was_joined {
            cx.notices.retain(|notice| !matches!(notice, Notice::Refused(_)));
            self.send_pending(cx);
        }
    }

    fn receive_refusal(&mut self, refusal: Refusal, cx: &mut Context) {
        if !refusal.closes() {
            self.pending = None;
            self.unanswered.clear();
            self.chat.refused(refusal, cx.now());
        }
        match refusal {
            // These come of a double click or a late one.
            Refusal::Stale | Refusal::NotYourTurn | Refusal::NotNow => {}
            // The screen shows these in its own way.
            Refusal::Restarting | Refusal::Silent => {}
            Refusal::Replaced => self.connection.state = ConnectionState::Refused(refusal),
            // The next try is with the key that replaced it, or else with the token alone or a new player.
            Refusal::BadKey => {
                let key = cx.account.player.as_ref().map(|player| player.key.clone());
                account::key_refused(&key.unwrap_or_default(), cx);
                self.admission.prepare(cx);
            }
            _ if refusal.is_final() => {
                self.connection.state = ConnectionState::Refused(refusal);
                let notice = match refusal {
                    Refusal::Protocol => Notice::Outdated,
                    Refusal::Removed if self.room.as_ref().is_some_and(|room| room.event.is_some()) => {
                        Notice::SeatGiven
                    }
                    _ => Notice::Refused(refusal),
                };
                self.updates.push_back(Update::Closed(Some(notice)));
            }
            _ => cx.notify(Notice::Refused(refusal)),
        }
    }
}
