//! An online table: the room as the server last sent it, and the checks of its deals.

mod calling;
mod chat;
mod connection;
mod joining;
mod pending;
mod presence;
mod receiving;
mod sending;

use std::collections::VecDeque;

pub use joining::Admission;

use self::{
    chat::Chat,
    connection::{Connection, ConnectionState},
    pending::PendingMove,
};
use super::interface::{Pacing, Session, SessionEvent, Update};
use crate::{
    client::{
        context::Context,
        io::{Effect, SocketEvent},
        online::{
            account::{self},
            community,
        },
        store::{GameResult, Mode, Save},
    },
    protocol::socket::{ClientMessage, DealVerdict, Refusal, RoomView},
    rules::{HandRecord, Record},
    table::{Millis, OnTimeout, Snapshot, Stage},
    ui::{
        chat::ChatView,
        command::{Destination, Dialog},
        dialogs::{ClockView, DialogView, Setup},
        lobby::{LobbyExtras, LobbyView},
        table::{Halt, SessionView, SharedTable},
    },
};

pub struct RemoteSession {
    admission: Admission,
    connection: Connection,
    room: Option<RoomView>,
    room_arrived_at: Millis,
    chat: Chat,
    finished_hands: Vec<(HandRecord, DealVerdict)>,
    pending: Option<PendingMove>,
    /// Requests that the server has not answered, which a new connection repeats. A repeat does no harm.
    unanswered: Vec<ClientMessage>,
    /// The player's rating before the rated game that they are in.
    rating_before: Option<i64>,
    updates: VecDeque<Update>,
}

impl RemoteSession {
    pub fn new(admission: Admission, cx: &mut Context) -> RemoteSession {
        admission.prepare(cx);
        let mut chat = Chat::default();
        chat.muted.clone_from(&admission.token.muted);
        RemoteSession {
            admission,
            connection: Connection::new(),
            room: None,
            room_arrived_at: 0,
            chat,
            finished_hands: Vec::new(),
            pending: None,
            unanswered: Vec::new(),
            rating_before: None,
            updates: VecDeque::new(),
        }
    }

    fn is_replaced(&self) -> bool {
        self.connection.state == ConnectionState::Refused(Refusal::Replaced)
    }

    fn is_alone_in_quick_lobby(&self) -> bool {
        self.joined_room().is_some_and(|room| {
            room.quick && room.revision >= 2 && room.table.is_none() && room.members.len() == 1
        })
    }

    fn lobby_extras<'a>(&self, room: &RoomView, cx: &'a Context) -> LobbyExtras<'a> {
        let community = &cx.community;
        let tables = community
            .tables
            .value()
            .filter(|_| self.is_alone_in_quick_lobby())
            .into_iter()
            .flat_map(|all| &all.tables);
        let offers = tables.filter(|table| table.free_seats > 0 && table.code != self.admission.token.code);
        let may_invite = !room.quick && room.event.is_none() && room.seat().is_some();
        let recent = community.own_lists().filter(|_| may_invite).into_iter().flat_map(|own| &own.recent);
        let absent = recent.filter(|player| room.members.iter().all(|member| member.player != player.id));
        LobbyExtras {
            offers: offers.take(3).collect(),
            recent: absent
                .map(|player| (player, player.id.as_ref().is_some_and(|id| community.invited.contains(id))))
                .collect(),
            may_ask_to_notify: cx.window.may_ask_to_notify,
        }
    }

    fn joined_room(&self) -> Option<&RoomView> {
        self.room.as_ref().filter(|_| self.connection.is_joined())
    }
}

impl Session for RemoteSession {
    fn mode(&self) -> Mode {
        Mode::Game
    }

    fn setup(&self) -> Option<Setup> {
        let room = self.room.as_ref()?;
        let table = &room.settings;
        let is_fixed = room.host != Some(room.you) || room.quick || room.table.is_some();
        let clock = ClockView { seconds: table.turn_seconds.into(), on_timeout: table.on_timeout, is_fixed };
        Some(Setup { rules: table.rules, level: table.level.name().parse().ok(), clock })
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn handle(&mut self, event: SessionEvent, cx: &mut Context) {
        match event {
            SessionEvent::Act { step, action } => self.make_move(step, Some(action), cx),
            SessionEvent::Proceed(step) => self.make_move(step, None, cx),
            SessionEvent::Command(command) => self.handle_command(command, cx),
            SessionEvent::SettingChanged(setting) => self.handle_setting(setting, cx),
            SessionEvent::Woke => self.connection.wake(cx.now()),
            SessionEvent::Socket(SocketEvent::Opened) => {
                cx.effects.push(Effect::Send(self.admission.request(cx)))
            }
            SessionEvent::Socket(SocketEvent::Closed) => {
                self.connection.closed(cx.now());
                // The server may have been down when it was asked to make the player.
                self.admission.prepare(cx);
            }
            SessionEvent::Socket(SocketEvent::Message(text)) => self.receive_text(&text, cx),
            SessionEvent::HintUsed | SessionEvent::StorageChanged | SessionEvent::Bot(_) => {}
        }
    }

    fn advance(&mut self, _: Pacing, cx: &mut Context) -> bool {
        let is_joined = self.connection.is_joined();
        while let Some(line) =
            self.room.as_ref().filter(|_| is_joined).and_then(|room| self.chat.next_message(room, cx.now()))
        {
            self.send(line, cx);
        }
        if self.pending.is_some() || self.chat.awaits_reply() {
            self.connection.expect_reply(cx.now());
        }
        if is_joined || !account::is_busy(cx) {
            self.connection.advance(cx);
        }
        if self.is_alone_in_quick_lobby() {
            community::watch_tables(cx);
        }
        self.chat.schedule(cx);
        if self.joined_room().is_some_and(|room| room.members.iter().any(|member| member.bot_in.is_some())) {
            cx.wake_at(Some(cx.now() + 1000));
        }
        false
    }

    fn next_update(&mut self) -> Option<Update> {
        self.updates.pop_front()
    }

    fn accepts(&self, step: u32, _: &Context) -> bool {
        let is_paused = |room: &&RoomView| room.event.as_ref().is_some_and(|place| place.paused);
        let table = self.joined_room().filter(|room| !is_paused(room)).and_then(|room| room.table.as_ref());
        self.pending.is_none() && table.is_some_and(|table| table.step == step)
    }

    fn is_paused(&self, _: &Context) -> bool {
        false
    }

    fn record(&self) -> Option<Record> {
        let hands = self.finished_hands.iter().map(|(hand, _)| hand.clone());
        Some(Record {
            rules: self.room.as_ref().filter(|room| !room.is_duplicate())?.settings.rules,
            hands: hands.collect(),
        })
    }

    fn result(&self, end: &Snapshot) -> Option<GameResult> {
        let room = self.room.as_ref()?;
        Some(GameResult::new(
            format!("{}/{}", self.admission.token.code, room.game),
            "online",
            end,
            room.played_seat()?,
        ))
    }

    fn allows_review(&self) -> bool {
        self.room.as_ref().is_some_and(|room| !room.is_duplicate() && (!room.rated || room.game_id.is_some()))
    }

    fn game_id(&self) -> Option<&str> {
        self.room.as_ref()?.game_id.as_deref()
    }

    fn room(&self) -> Option<&RoomView> {
        self.room.as_ref()
    }

    fn handover(&self, _: &Context) -> Option<Save> {
        None
    }

    fn close(&mut self, cx: &mut Context) {
        self.send(ClientMessage::Leave, cx);
        // The token is given up only when it is known to lead to no seat. An event's seat needs only the key.
        if matches!(self.connection.state, ConnectionState::Refused(Refusal::NoSuchTable | Refusal::Removed))
            || self.joined_room().is_some_and(|room| room.table.is_none() || room.event.is_some())
        {
            self.admission.forget(cx);
        }
        cx.effects.extend([Effect::Disconnect, Effect::ClearAddress]);
    }

    fn table_view(&self, shown: &Snapshot, _: Stage, cx: &Context) -> SessionView<'_> {
        let Some(room) = &self.room else { return SessionView::new(OnTimeout::Autoplay) };
        let resume = Destination::Join(self.admission.way_back()).into();
        SessionView {
            halt: self.is_replaced().then_some(Halt { is_in_other_tab: true, resume }),
            is_reconnecting: !self.connection.is_joined() && !self.is_replaced(),
            is_sending: self.pending.as_ref().is_some_and(|pending| pending.action.is_some()),
            shared: Some(SharedTable {
                room,
                room_age: cx.now() - self.room_arrived_at,
                chat: self.chat.button(cx),
                speech: self.chat.speech(room, cx),
                event: self.chat.latest_event(cx.now()),
                rating_before: self.rating_before,
                deal_verdict: self.finished_hands.get(shown.hand_index()).map(|&(_, verdict)| verdict),
            }),
            ..SessionView::new(room.settings.on_timeout)
        }
    }

    fn lobby_view<'a>(&'a self, cx: &'a Context) -> LobbyView<'a> {
        let code = &self.admission.token.code;
        match self.joined_room() {
            Some(room) => LobbyView::Joined {
                room,
                code,
                invitation: self.admission.invitation(cx),
                chat: self.chat.button(cx),
                extras: self.lobby_extras(room, cx),
            },
            None if self.is_replaced() => LobbyView::Replaced { code: self.admission.way_back() },
            None => LobbyView::Connecting { in_room: self.room.is_some() },
        }
    }

    fn chat_view(&self, cx: &Context) -> Option<ChatView> {
        self.chat.view(self.room.as_ref()?, cx).filter(|_| !self.is_replaced())
    }

    fn dialog_view(&self, dialog: Dialog, cx: &Context) -> Option<DialogView<'_>> {
        match dialog {
            Dialog::People => self
                .room
                .as_ref()
                .map(|room| DialogView::People { room, muted: self.chat.muted_in(room, cx) }),
            Dialog::Leave => self.room.as_ref().map(|room| DialogView::Leave {
                is_at_stake: room.at_stake,
                is_in_event: room.event.is_some(),
            }),
            Dialog::OtherDevice => Some(DialogView::OtherDevice(self.admission.seat_link(cx))),
            _ => None,
        }
    }
}
