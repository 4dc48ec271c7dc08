use crate::{
    client::{
        context::Context,
        io::{SocketEvent, WorkerEvent},
        store::{GameResult, Mode, Save},
    },
    protocol::{bot_worker::BotResponse, socket::RoomView},
    rules::{Action, Record},
    settings::Setting,
    table::{Snapshot, Stage},
    ui::{
        chat::ChatView,
        command::{Dialog, SessionCommand},
        dialogs::{DialogView, Setup},
        lobby::LobbyView,
        notice::Notice,
        table::SessionView,
    },
};

pub trait Session {
    fn mode(&self) -> Mode;

    /// None until it is known.
    fn setup(&self) -> Option<Setup>;

    /// Whether other people share the table, so that its clock and its course are not this player's alone.
    fn is_shared(&self) -> bool;

    fn handle(&mut self, event: SessionEvent, cx: &mut Context);

    /// Does the next thing that is due, and returns whether there was one. Otherwise it sets the time to wake.
    fn advance(&mut self, pacing: Pacing, cx: &mut Context) -> bool;

    fn next_update(&mut self) -> Option<Update>;

    /// Whether the player's action for this step would be taken now.
    fn accepts(&self, step: u32, cx: &Context) -> bool;

    /// Whether the game stands still because the player is not looking.
    fn is_paused(&self, cx: &Context) -> bool;

    /// The hands that are over, which hide nothing.
    fn record(&self) -> Option<Record>;

    /// What the statistics get for the game that ends so, if it counts.
    fn result(&self, end: &Snapshot) -> Option<GameResult>;

    /// False during a rated game or a duplicate round, where the coach is off.
    fn allows_review(&self) -> bool {
        true
    }

    /// The id under which a server keeps the game, once it is decided.
    fn game_id(&self) -> Option<&str> {
        None
    }

    /// An online table, as its server last sent it.
    fn room(&self) -> Option<&RoomView> {
        None
    }

    /// What another tab needs to go on with the game.
    fn handover(&self, cx: &Context) -> Option<Save>;

    /// The player leaves.
    fn close(&mut self, cx: &mut Context);

    fn table_view(&self, shown: &Snapshot, stage: Stage, cx: &Context) -> SessionView<'_>;

    fn lobby_view<'a>(&'a self, _: &'a Context) -> LobbyView<'a> {
        LobbyView::Connecting { in_room: false }
    }

    /// The dialogs that only this kind of session has.
    fn dialog_view(&self, _: Dialog, _: &Context) -> Option<DialogView<'_>> {
        None
    }

    /// None while the chat is closed.
    fn chat_view(&self, _: &Context) -> Option<ChatView> {
        None
    }
}

pub enum SessionEvent {
    Act {
        step: u32,
        action: Action,
    },
    /// The player has read the meld or the score of this step.
    Proceed(u32),
    Command(SessionCommand),
    HintUsed,
    SettingChanged(Setting),
    /// The page is visible or online again.
    Woke,
    StorageChanged,
    Bot(WorkerEvent<BotResponse>),
    Socket(SocketEvent),
}

/// What the screen has to show next.
pub enum Update {
    /// A game that does not follow from the one on show.
    NewTable(Snapshot),
    Next(Snapshot),
    Lobby,
    /// With the reason, unless the player has asked for it.
    Closed(Option<Notice>),
}

/// How the screen is keeping up, so that bots do not run ahead of it.
#[derive(Clone, Copy, Default)]
pub struct Pacing {
    pub is_behind: bool,
    /// The player has claimed the rest of the tricks.
    pub is_hurried: bool,
}
