//! What passes between the client and the browser.

use super::store::Storage;
use crate::{
    i18n::Language,
    protocol::{
        bot_worker::{BotRequest, BotResponse},
        coach_worker::{CoachRequest, CoachResponse},
        embed::{HostCommand, HostEvent},
        socket::ClientMessage,
    },
    rules::Seed,
    table::Millis,
    ui::command::Command,
};

/// What the client needs from the browser to begin.
pub struct Environment {
    /// The page's whole address.
    pub address: String,
    pub is_review_page: bool,
    pub is_embedded: bool,
    /// Whether the solo build has just handed over to this one.
    pub is_handover: bool,
    pub may_ask_to_notify: bool,
    pub can_fill_screen: bool,
    /// Safari keeps storage for less long than other browsers do.
    pub is_safari: bool,
    pub browser_language: Language,
    pub format_date: fn(Millis, Language) -> String,
    pub local_time: LocalTime,
    /// Gives none where the browser has no random numbers.
    pub random_seed: fn() -> Option<Seed>,
    pub storage: Box<dyn Storage>,
    /// Storage that belongs to this tab alone, and outlasts a reload.
    pub tab_storage: Box<dyn Storage>,
}

/// Dates in the player's own time zone.
pub struct LocalTime {
    /// Its name, such as `Europe/Riga`.
    pub zone: fn() -> String,
    /// From and to the value of a field for a date and a time.
    pub read: fn(&str) -> Option<Millis>,
    pub write: fn(Millis) -> String,
    /// In full, with the day of the week.
    pub format_day: fn(Millis, Language) -> String,
}

#[derive(Debug, Clone, Copy)]
pub struct Clock {
    /// A time that never jumps, and stands still while the computer sleeps.
    pub now: Millis,
    /// The calendar's time since 1970.
    pub date: Millis,
    pub minutes_ahead_of_utc: i64,
}

impl Clock {
    /// The player's own date, in days since 1970.
    pub fn today(self) -> u32 {
        (self.date.saturating_add_signed(self.minutes_ahead_of_utc * 60_000) / 86_400_000) as u32
    }
}

pub enum Input {
    /// `is_repeat` for the second click of a double click.
    Command {
        command: Command,
        by_touch: bool,
        is_repeat: bool,
    },
    Hidden(bool),
    OutOfView(bool),
    FragmentChanged,
    /// Back or Forward has reached an entry with this state.
    History(Option<String>),
    /// The site has been replaced by another release.
    Outdated,
    /// The browser has agreed to keep the storage.
    Persisted,
    StorageChanged,
    Host(HostCommand),
    Bot(WorkerEvent<BotResponse>),
    Coach(WorkerEvent<CoachResponse>),
    Socket(SocketEvent),
    Fetched(HttpResponse),
    /// Whether the full build could be downloaded.
    FullBuild(bool),
    /// A language's catalogue, unless its download failed.
    Catalogue(Language, Option<String>),
    /// The text of the puzzles' file, unless its download failed.
    Puzzles(Option<String>),
    /// The text of `server.json`, unless its download failed.
    ServerInfo(Option<String>),
    File(Result<String, FileTooLarge>),
    Copied {
        text: String,
        succeeded: bool,
    },
    Tick,
}

impl From<Command> for Input {
    fn from(command: Command) -> Input {
        Input::Command { command, by_touch: false, is_repeat: false }
    }
}

pub struct FileTooLarge;

#[derive(Debug, Clone, PartialEq)]
pub struct HttpRequest {
    pub id: u32,
    pub method: &'static str,
    pub address: String,
    pub key: Option<String>,
    pub body: Option<String>,
}

pub struct HttpResponse {
    pub id: u32,
    pub is_success: bool,
    /// Empty if the server did not answer.
    pub body: String,
}

pub enum WorkerEvent<T> {
    Ready,
    Response(T),
    Failed,
}

pub enum SocketEvent {
    Opened,
    Message(String),
    Closed,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// Starts the bots' worker, if it is not running.
    StartBots {
        is_two_handed: bool,
    },
    AskBot(Box<BotRequest>),
    StopBots,
    /// Starts the coach's worker too, if it is not running.
    AskCoach(Box<CoachRequest>),
    StopCoach,
    Sound(Cue),
    TellHost(HostEvent),
    /// Writes to the console.
    Warn(String),
    LoadCatalogue(Language),
    LoadPuzzles,
    LoadServerInfo(String),
    Connect(String),
    Send(ClientMessage),
    Disconnect,
    /// Takes the invitation and the fragment out of the page's address, so that a reload does not follow them.
    ClearAddress,
    ReplaceAddress(String),
    /// After a file has failed to load: finds out whether a new release has taken its place.
    CheckForUpdate,
    PersistStorage,
    Download {
        name: String,
        text: String,
    },
    PickFile {
        max_bytes: usize,
    },
    OpenTab(String),
    Visit(String),
    Reload,
    Copy(String),
    /// Opens the share sheet, or else copies both.
    Share {
        text: String,
        link: String,
    },
    Fetch(HttpRequest),
    AskToNotify,
    Notify(String),
    /// With its own catalogue in this language.
    LoadFullBuild(Language),
    /// Starts the full build in place of this one, as if the control of that name had been pressed.
    HandOver(String),
    Print,
    /// Adds an entry to the browser's history, with the same address and no state.
    AddHistory,
    SetHistoryState(String),
    ToggleFullScreen,
    /// Scrolls to what matches this selector.
    Reveal(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Deal,
    Card,
    Gather,
    Meld,
    Call,
    YourTurn,
    Hurry,
    Flourish,
    Set,
    Win,
    Loss,
}
