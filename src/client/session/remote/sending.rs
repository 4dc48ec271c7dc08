//! What the player asks of an online table.

use super::{RemoteSession, pending::PendingMove};
use crate::{
    client::{
        context::Context,
        io::Effect,
        online::{account::own_name, community},
    },
    i18n::t,
    protocol::socket::ClientMessage,
    rules::Action,
    settings::Setting,
    ui::command::SessionCommand,
};

impl RemoteSession {
    pub(super) fn send(&mut self, message: ClientMessage, cx: &mut Context) {
        if self.connection.is_joined() {
            self.connection.expect_reply(cx.now());
            cx.effects.push(Effect::Send(message));
        }
    }

    pub(super) fn request(&mut self, message: ClientMessage, cx: &mut Context) {
        self.unanswered.push(message.clone());
        self.send(message, cx);
    }

    pub(super) fn make_move(&mut self, step: u32, action: Option<Action>, cx: &mut Context) {
        let room =
            self.room.as_ref().filter(|room| room.table.as_ref().is_some_and(|table| table.step == step));
        if let Some(pending) = room.and_then(|room| PendingMove::new(action, room)) {
            self.pending = Some(pending);
            self.send_pending(cx);
        }
    }

    pub(super) fn pending_message(&self) -> Option<ClientMessage> {
        self.pending.as_ref()?.message(self.room.as_ref()?)
    }

    pub(super) fn send_pending(&mut self, cx: &mut Context) {
        self.pending_message().into_iter().for_each(|message| self.send(message, cx));
    }

    pub(super) fn handle_command(&mut self, command: SessionCommand, cx: &mut Context) {
        let message = match command {
            SessionCommand::Start | SessionCommand::StartNow => ClientMessage::Start,
            SessionCommand::Rematch => ClientMessage::Rematch,
            SessionCommand::Reopen => ClientMessage::Reopen,
            SessionCommand::Sit(seat) => ClientMessage::Sit(seat),
            SessionCommand::Unseat(seat) => ClientMessage::Unseat(seat),
            SessionCommand::Remove(member) => ClientMessage::Remove(member),
            SessionCommand::Say(text) => return self.chat.say(None, text),
            SessionCommand::Phrase(phrase) => return self.chat.say(Some(phrase), String::new()),
            SessionCommand::ToggleChat => return self.chat.toggle(),
            SessionCommand::ToggleMute(member) => {
                if !self.chat.muted.remove(&member) {
                    self.chat.muted.insert(member);
                }
                self.admission.token.muted.clone_from(&self.chat.muted);
                return self.admission.store(cx);
            }
            SessionCommand::ShareInvitation => {
                let (text, link) = (t!(cx.messages, "lobby.share-text"), self.admission.invitation(cx).link);
                return cx.effects.push(Effect::Share { text, link });
            }
            SessionCommand::Publish(is_public) => ClientMessage::Publish(is_public),
            SessionCommand::Reserve(is_wanted) => ClientMessage::Reserve(is_wanted),
            SessionCommand::FreeChat(is_on) => {
                community::set_free_chat(is_on, cx);
                ClientMessage::FreeChat(is_on)
            }
            SessionCommand::CopySeatLink => {
                return cx.effects.push(Effect::Copy(self.admission.seat_link(cx).link));
            }
            SessionCommand::Undo => return,
        };
        self.request(message, cx);
    }

    /// Passes a setting on, if it is this player's to set for the table. The table's other settings stay.
    pub(super) fn handle_setting(&mut self, setting: Setting, cx: &mut Context) {
        if let Setting::PlayerName(_) = setting {
            return self.request(ClientMessage::Rename(own_name(cx)), cx);
        }
        // A guest has no picture at the table, and an older server knows of none.
        let has_picture = self.room.as_ref().and_then(|room| room.viewer()?.picture).is_some();
        if let (&Setting::Picture(picture), true) = (&setting, has_picture) {
            return self.request(ClientMessage::Picture(picture), cx);
        }
        let Some(room) = self.room.as_mut().filter(|room| room.host == Some(room.you) && !room.quick) else {
            return;
        };
        // Changed in place, so that a second change builds on this one before the server has answered.
        let (table, is_in_lobby) = (&mut room.settings, room.table.is_none());
        match setting {
            Setting::Speed(speed) => table.speed = speed,
            Setting::Level(level) => table.level = level.into(),
            Setting::Rules(rules) if is_in_lobby => table.rules = rules,
            Setting::TurnTime(time) if is_in_lobby => table.turn_seconds = time.div_ceil(1000) as u32,
            Setting::OnTimeout(on_timeout) if is_in_lobby => table.on_timeout = on_timeout,
            _ => return,
        }
        let message = ClientMessage::Configure(*table);
        self.request(message, cx);
    }
}
