//! An online table: the room as the server last sent it, and the checks of its deals.

mod calling;
mod chat;
mod connection;
mod joining;
mod pending;
mod presence;

use std::collections::VecDeque;

pub use joining::Admission;
use serde_json::Value;

use self::{
    chat::Chat,
    connection::{Connection, ConnectionState},
    pending::PendingMove,
};
use super::interface::{Pacing, Session, SessionEvent, Update};
use crate::{
    client::{
        context::Context,
        io::{Cue, Effect, SocketEvent},
        online::{
            account::{self, own_name},
            community,
        },
        store::{GameResult, Mode, Save},
    },
    i18n::t,
    protocol::socket::{ClientMessage, DealVerdict, Refusal, RoomView, ServerMessage},
    rules::{Action, HandRecord, Record, Seed},
    settings::Setting,
    table::{Millis, OnTimeout, OwnHand, Snapshot, Stage},
    ui::{
        chat::ChatView,
        command::{Destination, Dialog, SessionCommand},
        dialogs::{ClockView, DialogView, Setup},
        lobby::{LobbyExtras, LobbyView},
        notice::Notice,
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
        let may_invite = !room.quick && room.seat().is_some();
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

    fn send(&mut self, message: ClientMessage, cx: &mut Context) {
        if self.connection.is_joined() {
            self.connection.expect_reply(cx.now());
            cx.effects.push(Effect::Send(message));
        }
    }

    fn request(&mut self, message: ClientMessage, cx: &mut Context) {
        self.unanswered.push(message.clone());
        self.send(message, cx);
    }

    fn make_move(&mut self, step: u32, action: Option<Action>, cx: &mut Context) {
        let room =
            self.room.as_ref().filter(|room| room.table.as_ref().is_some_and(|table| table.step == step));
        if let Some(pending) = room.and_then(|room| PendingMove::new(action, room)) {
            self.pending = Some(pending);
            self.send_pending(cx);
        }
    }

    fn pending_message(&self) -> Option<ClientMessage> {
        self.pending.as_ref()?.message(self.room.as_ref()?)
    }

    fn send_pending(&mut self, cx: &mut Context) {
        self.pending_message().into_iter().for_each(|message| self.send(message, cx));
    }

    fn handle_command(&mut self, command: SessionCommand, cx: &mut Context) {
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
            SessionCommand::Picture(picture) => ClientMessage::Picture(picture),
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
    fn handle_setting(&mut self, setting: Setting, cx: &mut Context) {
        if let Setting::PlayerName(_) = setting {
            return self.request(ClientMessage::Rename(own_name(cx)), cx);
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

    fn receive_text(&mut self, text: &str, cx: &mut Context) {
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
        let reply = Seed::random().ok().and_then(|nonce| token.checker.observe(&room, !was_joined, nonce));
        cx.effects.extend(reply.map(Effect::Send));
        self.admission.seated(room.seat().is_some(), was_joined, cx);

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
                let notice =
                    if refusal == Refusal::Protocol { Notice::Outdated } else { Notice::Refused(refusal) };
                self.updates.push_back(Update::Closed(Some(notice)));
            }
            _ => cx.notify(Notice::Refused(refusal)),
        }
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
            SessionEvent::Socket(SocketEvent::Closed) => self.connection.closed(cx.now()),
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
        let table = self.joined_room().and_then(|room| room.table.as_ref());
        self.pending.is_none() && table.is_some_and(|table| table.step == step)
    }

    fn is_paused(&self, _: &Context) -> bool {
        false
    }

    fn record(&self) -> Option<Record> {
        let hands = self.finished_hands.iter().map(|(hand, _)| hand.clone());
        Some(Record { rules: self.room.as_ref()?.settings.rules, hands: hands.collect() })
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
        self.room.as_ref().is_some_and(|room| !room.rated || room.game_id.is_some())
    }

    fn game_id(&self) -> Option<&str> {
        self.room.as_ref()?.game_id.as_deref()
    }

    fn handover(&self, _: &Context) -> Option<Save> {
        None
    }

    fn close(&mut self, cx: &mut Context) {
        self.send(ClientMessage::Leave, cx);
        // The token is given up only when it is known to lead to no seat.
        if matches!(self.connection.state, ConnectionState::Refused(Refusal::NoSuchTable | Refusal::Removed))
            || self.joined_room().is_some_and(|room| room.table.is_none())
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
                deal_verdict: self
                    .finished_hands
                    .get(shown.sheet.len().wrapping_sub(1))
                    .map(|&(_, verdict)| verdict),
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
            Dialog::Leave => Some(DialogView::Leave { is_at_stake: self.room.as_ref()?.at_stake }),
            Dialog::OtherDevice => Some(DialogView::OtherDevice(self.admission.seat_link(cx))),
            _ => None,
        }
    }
}
