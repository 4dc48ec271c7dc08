//! The page's state. Input and time go in; effects come out, and the scene draws what is left.

mod coaching;
mod commands;
mod company;
mod games;
mod menu;
mod news;
mod turn;

use super::{
    address::{Address, Query},
    effect::Effect,
    json,
    messages::{Language, Messages},
    online::Online,
    presenter::Presenter,
    solo::{Bots, OWN_SEAT, Progress, Solo},
    stored::{DaysPlayed, Save, Settings, Stats, Storage, Ticket, Trouble, Vault},
};
use crate::{
    bots::Answer,
    rules::{Action, Points, word_enum},
    table::{Millis, Stage},
};
pub use turn::HeldCard;

/// How long things take at normal speed.
const TRICK_LINGERS: Millis = 1600;
const BOT_PLAYS: Millis = 650;
const BOT_CALLS: Millis = 1000;

word_enum!(Dialog {
    Menu = "menu",
    NewGame = "new-game",
    Rules = "rules",
    Settings = "settings",
    Stats = "stats",
    Saves = "saves",
    Sheet = "sheet",
    LastTrick = "last-trick",
    ThisHand = "this-hand",
    ThrowIn = "throw-in",
    Friends = "friends",
    Leave = "leave",
    Odds = "odds",
});

/// What the app needs from the browser to begin.
pub struct Surroundings {
    pub query: Query,
    /// The page's address without its query, and the folder that it is in.
    pub page: String,
    pub folder: String,
    pub fragment: String,
    pub embedded: bool,
    pub can_fill_screen: bool,
    pub browser_language: Language,
    pub minutes_ahead_of_utc: i64,
    pub storage: Box<dyn Storage>,
    /// Storage that belongs to this tab alone, and outlasts a reload.
    pub tab: Box<dyn Storage>,
}

pub enum Input {
    /// Comes first: the page has loaded.
    Arrived,
    /// A click on a control: its `data-action` or `data-ui`, and on a card that card's key.
    Click {
        command: String,
        card: Option<String>,
        by_touch: bool,
        is_second: bool,
    },
    /// A field's `data-field` and its new value.
    Change(String, String),
    Hidden(bool),
    OutOfView(bool),
    /// A command of the host page.
    Host(String),
    /// A message from the worker; none if it failed.
    Worker(Option<String>),
    /// The same from the coach's worker.
    Coach(Option<String>),
    Messages(Option<String>),
    StorageChanged,
    File(Vec<u8>),
    /// The text of `server.json`, if there is one.
    Server(Option<String>),
    /// Whether the invitation is on the clipboard.
    Copied(bool),
    SocketOpened,
    Socket(String),
    SocketClosed,
    Tick,
}

/// What the player has begun to do about the decision on the screen.
#[derive(Debug, Default)]
pub struct Draft {
    pub bid: Option<Points>,
    /// The card that a first tap lifted.
    pub lifted: Option<HeldCard>,
    pub to_give: Vec<HeldCard>,
    /// Why the card that they tried cannot be played.
    pub objection: Option<String>,
    /// The coach's action, and the sentence that gives it with its reason.
    pub hint: Option<(Action, String)>,
    /// When a forced or claimed card plays itself.
    plays_at: Option<Millis>,
    warned: bool,
}

/// A message that stays until it is dismissed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    pub key: String,
    pub detail: String,
}

pub struct App {
    pub now: Millis,
    /// How far the calendar is ahead of `now`, which stands still while a computer sleeps.
    pub slept: i64,
    pub words: Messages,
    pub settings: Settings,
    pub address: Address,
    pub can_fill_screen: bool,
    pub has_server: bool,
    pub effects: Vec<Effect>,
    /// When the app next needs an [`Input::Tick`].
    pub wakes_at: Option<Millis>,

    pub solo: Option<Solo>,
    pub online: Option<Online>,
    pub presenter: Option<Presenter>,
    pub draft: Draft,
    /// Whether the player has said that the rest of the tricks are theirs.
    pub claiming: bool,

    /// The open dialogs; the last is on top.
    pub dialogs: Vec<Dialog>,
    pub chat_open: bool,
    pub notices: Vec<Notice>,
    /// The last things said to screen readers, each with its number.
    pub spoken: Vec<(u32, String)>,
    /// This table's unfinished games, the latest first.
    pub saves: Vec<Save>,
    /// The online table that the player was at last.
    pub last_ticket: Option<Ticket>,
    pub stats: Stats,
    pub paused_by_host: bool,
    pub coach: coaching::Coach,
    pub days_played: DaysPlayed,

    query: Query,
    page: String,
    fragment: String,
    /// The setting that the game under way has yet to follow; empty if it may be any.
    changed_setting: Option<String>,
    minutes_ahead_of_utc: i64,
    vault: Vault,
    tab: Box<dyn Storage>,
    bots: Bots,
    /// Whether `last_ticket` may be stale. Reading tickets takes code that the menu starts without.
    tickets_unread: bool,
    hidden: bool,
    out_of_view: bool,
    /// The keys of notices that are given only once.
    told: Vec<&'static str>,
}

impl App {
    pub fn new(around: Surroundings, words: Messages, now: Millis) -> App {
        let (mut settings, mut warnings) = (Settings::new(around.browser_language), Vec::new());
        let address = Address::read(&around.query, &around.folder, &mut settings, &mut warnings);
        let mut effects: Vec<Effect> = warnings.into_iter().map(Effect::Warn).collect();
        effects.push(Effect::Probe(format!("{}server.json", address.server)));
        let mut app = App {
            now,
            slept: 0,
            words,
            settings,
            address: Address { embedded: around.embedded, ..address },
            can_fill_screen: around.can_fill_screen,
            has_server: false,
            effects,
            wakes_at: None,
            solo: None,
            online: None,
            presenter: None,
            draft: Draft::default(),
            claiming: false,
            dialogs: Vec::new(),
            chat_open: false,
            notices: Vec::new(),
            spoken: Vec::new(),
            saves: Vec::new(),
            last_ticket: None,
            stats: Stats::default(),
            paused_by_host: false,
            coach: coaching::Coach::default(),
            days_played: DaysPlayed::default(),
            minutes_ahead_of_utc: around.minutes_ahead_of_utc,
            query: around.query,
            page: around.page,
            fragment: around.fragment,
            changed_setting: None,
            vault: Vault::new(around.storage),
            tab: around.tab,
            bots: Bots::default(),
            tickets_unread: true,
            hidden: false,
            out_of_view: false,
            told: Vec::new(),
        };
        app.load_choices();
        app.list_saves();
        app.effects.push(Effect::Event("ready", "{}".into()));
        app
    }

    pub fn update(&mut self, input: Input, now: Millis) {
        self.now = now;
        let was_paused = self.is_paused();
        if !self.hear_in_menu(&input) {
            self.hear(input);
        }
        self.follow_settings();
        if std::mem::take(&mut self.tickets_unread) {
            self.find_last_ticket();
        }
        self.advance(was_paused);
    }

    fn hear(&mut self, input: Input) {
        match input {
            Input::Arrived => self.take_up_where_left(),
            Input::Click { command, card, by_touch, is_second } => {
                self.click(&command, card, by_touch, is_second)
            }
            Input::Change(field, value) => self.change(&field, &value),
            Input::Hidden(hidden) => {
                self.hidden = hidden;
                if let Some(online) = self.online.as_mut().filter(|_| !hidden) {
                    online.wake(self.now, &mut self.effects);
                }
            }
            Input::Host(command) => match command.as_str() {
                "new-game" => {
                    let paused = self.paused_by_host;
                    self.start_solo();
                    self.paused_by_host = paused;
                }
                "pause" | "resume" => self.paused_by_host = command == "pause",
                _ => {}
            },
            Input::Worker(message) => {
                self.bots.lost = message.is_none();
                // A question that was posted before the worker listened is asked again.
                if let Some(solo) = self.solo.as_mut().filter(|_| message.as_deref() == Some("ready")) {
                    solo.interrupt();
                }
                let answer = message.and_then(|text| json::read::<Answer>(&json::parse(&text).ok()?).ok());
                if let Some((solo, answer)) = self.solo.as_mut().zip(answer) {
                    solo.hear(&answer);
                }
            }
            Input::Coach(message) => self.hear_coach(message.as_deref()),
            Input::StorageChanged => self.storage_changed(),
            Input::File(bytes) => self.import(&bytes),
            Input::Copied(true) => self.notify("notice.copied", ""),
            Input::Copied(false) => self.notify("notice.not-copied", &self.invitation().unwrap_or_default()),
            Input::SocketOpened | Input::Socket(_) | Input::SocketClosed => self.hear_server(input),
            Input::Tick | Input::OutOfView(_) | Input::Messages(_) | Input::Server(_) => {}
        }
    }

    /// Milliseconds since 1970.
    fn date(&self) -> Millis {
        self.now.saturating_add_signed(self.slept)
    }

    /// Whether a solo game's clock and bots stand still.
    pub fn is_paused(&self) -> bool {
        self.solo.as_ref().is_some_and(|solo| {
            self.hidden
                || self.out_of_view
                || self.paused_by_host
                || solo.overtaken
                || !self.dialogs.is_empty()
        })
    }

    /// Does all that is due, and works out when to wake.
    fn advance(&mut self, was_paused: bool) {
        let (now, paused) = (self.now, self.is_paused());
        if let Some(solo) = self.solo.as_mut().filter(|_| paused != was_paused) {
            solo.table.hold_clock(paused, now);
            solo.interrupt();
            self.solo_changed();
        }
        self.wakes_at = self.online.as_mut().and_then(|online| online.advance(now, &mut self.effects));
        loop {
            self.present();
            if self.is_paused() || !(self.play_by_itself() || self.advance_solo()) {
                break;
            }
        }
        if let Some(presenter) = &self.presenter {
            let running =
                presenter.countdown(now).filter(|countdown| countdown.running && countdown.left > 0);
            let next_second = running.map(|countdown| now + (countdown.left - 1) % 1000 + 1);
            self.wake_at(presenter.lingers_until);
            self.wake_at(next_second);
        }
        self.wake_at(self.last_words_fade_at());
        self.warn_of_time();
        self.report_troubles();
    }

    fn advance_solo(&mut self) -> bool {
        let Some((solo, presenter)) = self.solo.as_mut().zip(self.presenter.as_ref()) else { return false };
        let own_turn = solo.table.turn() == Some(OWN_SEAT);
        if !presenter.is_idle() && !own_turn {
            return false;
        }
        let position = solo.table.game().hand().position();
        let delay = match position.actions().last() {
            // The deal is still in the air.
            None => 2 * BOT_CALLS,
            Some(Action::Play(_))
                if self.claiming || position.trick().is_some_and(|trick| trick.cards().is_empty()) =>
            {
                BOT_PLAYS / 3
            }
            _ if solo.table.stage() == Stage::Play => BOT_PLAYS,
            _ => BOT_CALLS,
        };
        match solo.advance(&mut self.bots, self.settings.pace(delay), self.now, &mut self.effects) {
            Progress::Moved => {
                self.solo_changed();
                true
            }
            Progress::Waits(until) => {
                self.wake_at(until);
                false
            }
        }
    }

    fn present(&mut self) {
        let linger = self.settings.pace(if self.claiming { TRICK_LINGERS / 2 } else { TRICK_LINGERS });
        while let Some(before) =
            self.presenter.as_mut().and_then(|presenter| presenter.advance(self.now, linger))
        {
            self.shown_anew(Some(&before));
        }
    }

    fn wake_at(&mut self, time: Option<Millis>) {
        self.wakes_at = self.wakes_at.into_iter().chain(time).min();
    }

    fn notify(&mut self, key: &str, detail: &str) {
        self.notices.retain(|notice| notice.key != key);
        self.notices.push(Notice { key: key.into(), detail: detail.into() });
    }

    fn notify_once(&mut self, key: &'static str) {
        if !self.told.contains(&key) {
            self.told.push(key);
            self.notify(key, "");
        }
    }

    fn report_troubles(&mut self) {
        for trouble in std::mem::take(&mut self.vault.troubles) {
            match trouble {
                Trouble::Unwritable => self.notify_once("notice.no-storage"),
                Trouble::Damaged(why) => self.notify("notice.damaged", &why),
                Trouble::Newer(version) => self.notify("notice.newer", &version.to_string()),
            }
        }
        if self.bots.lost && self.solo.is_some() {
            self.notify_once("notice.no-worker");
        }
    }
}
