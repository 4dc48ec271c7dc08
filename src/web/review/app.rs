//! The review page's state. Input goes in; a new state and effects come out.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::json;

use super::{
    opening::{self, Trouble},
    study::{Place, Study},
};
use crate::{
    rules::{Seat, Seed},
    table::Millis,
    web::{
        messages::Messages,
        stored::{self, Marks, Save, Settings},
    },
};

pub enum Input {
    /// A control's `data-ui`, or a field's name and value.
    Command(String),
    File(Vec<u8>),
    Worker(String),
    WorkerFailed,
    Copied(bool),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    /// Posts to the worker, starting it if need be.
    Ask(String),
    StopWorker,
    PickFile,
    /// The address names a record that is no longer the one on show.
    ForgetFragment,
    Download(String),
    Copy(String),
    Visit(String),
    /// Scrolls to what matches this selector.
    Reveal(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Analysis {
    Idle,
    Judging(Place),
    Cancelled,
    Failed,
}

pub struct App {
    pub words: Messages,
    /// The page's address, without query or fragment.
    page: String,
    /// The table's, which go back to it with the player.
    pub settings: Settings,
    /// Those of them that the address gave, as query parameters.
    carried: String,
    pub study: Option<Study>,
    pub trouble: Option<Trouble>,
    pub analysis: Analysis,
    /// The link on show, and whether it reached the clipboard.
    pub link: Option<(String, bool)>,
    /// Counts the requests, so that a late answer is not taken for the latest.
    asked: u64,
    pub effects: Vec<Effect>,
}

impl App {
    pub fn new(words: Messages, page: String, query: &dyn Fn(&str) -> Option<String>, fragment: &str) -> App {
        let (mut settings, mut carried) = (Settings::new(words.language()), String::new());
        for name in Settings::CARRIED.into_iter().filter(|&name| name != "language") {
            if let Some(value) = query(name).filter(|value| settings.set(name, value).is_ok()) {
                carried += &format!("&{name}={value}");
            }
        }
        let mut app = App {
            words,
            page,
            settings,
            carried,
            study: None,
            trouble: None,
            analysis: Analysis::Idle,
            link: None,
            asked: 0,
            effects: Vec::new(),
        };
        if !fragment.is_empty() {
            app.open(opening::link(fragment));
        }
        for name in ["seat", "hand"] {
            app.navigate(name, &query(name).unwrap_or_default());
        }
        app.ask_next();
        app
    }

    pub fn update(&mut self, input: Input, now: Millis) {
        match input {
            Input::Command(command) => self.obey(&command, now),
            Input::File(bytes) => {
                self.open(opening::file(&bytes));
                self.effects.push(if self.trouble.is_some() {
                    Effect::Reveal(".notice")
                } else {
                    Effect::ForgetFragment
                });
            }
            Input::Worker(answer) => self.hear(&answer),
            Input::WorkerFailed => self.halt(Analysis::Failed),
            Input::Copied(done) => self.link = self.link.take().map(|(link, _)| (link, done)),
        }
        self.ask_next();
    }

    /// A record that cannot be opened leaves the one before it on show.
    fn open(&mut self, opened: Result<Study, Trouble>) {
        match opened {
            Ok(study) => {
                (self.study, self.trouble, self.link, self.analysis) =
                    (Some(study), None, None, Analysis::Idle);
            }
            Err(trouble) => self.trouble = Some(trouble),
        }
    }

    fn obey(&mut self, command: &str, now: Millis) {
        let (verb, value) = command.split_once(' ').unwrap_or((command, ""));
        match (verb, &self.study) {
            ("open", _) => self.effects.push(Effect::PickFile),
            ("dismiss", _) => self.trouble = None,
            ("cancel", _) => self.halt(Analysis::Cancelled),
            ("analyse", _) => self.analysis = Analysis::Idle,
            ("download", Some(study)) => {
                self.effects.extend(serde_json::to_string(&study.record).map(Effect::Download));
            }
            ("share", Some(study)) => {
                let link = format!("{}#hand={}", self.page, study.shared().pack());
                self.effects.extend([Effect::Copy(link.clone()), Effect::Reveal(".shared")]);
                self.link = Some((link, false));
            }
            ("play-on", Some(study)) => match self.game_address(study, now) {
                Some(address) => self.effects.push(Effect::Visit(address)),
                None => self.trouble = Some(Trouble::new("no-randomness")),
            },
            _ => self.navigate(verb, value),
        }
    }

    fn navigate(&mut self, verb: &str, value: &str) {
        let Some(study) = &mut self.study else { return };
        let numbers: Vec<usize> = value.split(' ').filter_map(|number| number.parse().ok()).collect();
        let (hand, step, seat) = (study.hand, study.step, study.seat);
        let place = match (verb, &numbers[..]) {
            ("back", _) => (hand, step.saturating_sub(1)),
            ("forward", _) => (hand, step + 1),
            ("back-trick", _) => (hand, study.landmarks().rfind(|&mark| mark < step).unwrap_or(step)),
            ("forward-trick", _) => (hand, study.landmarks().find(|&mark| mark > step).unwrap_or(step)),
            ("last", _) => (hand, usize::MAX),
            ("step", &[step]) => (hand, step),
            ("hand", &[hand]) => (hand, 0),
            ("show", &[hand, step]) => {
                self.effects.extend([".comment", ".board"].map(Effect::Reveal));
                (hand, step)
            }
            ("seat", &[index @ 0..4]) => {
                study.seat = Seat::ALL[index];
                (hand, step)
            }
            ("scope", _) => {
                study.whole_game = value == "game";
                (hand, step)
            }
            _ => return,
        };
        study.go(place);
        if (study.hand, study.seat) != (hand, seat) {
            self.link = None;
        }
    }

    /// The address of a new solo game that goes on from this step.
    fn game_address(&self, study: &Study, now: Millis) -> Option<String> {
        let save = Save {
            id: Seed::random().ok()?.to_string().chars().take(12).collect(),
            saved_at: now,
            name: String::new(),
            level: self.settings.level,
            seed: Seed::random().ok()?,
            clock: None,
            marks: Marks { undo: true, ..Marks::default() },
            record: study.record_so_far(),
        };
        Some(format!("{}#save={}", self.home(), URL_SAFE_NO_PAD.encode(stored::encode(&save))))
    }

    pub fn home(&self) -> String {
        format!("./?language={}{}", self.words.language(), self.carried)
    }

    fn halt(&mut self, state: Analysis) {
        self.analysis = state;
        self.effects.push(Effect::StopWorker);
    }

    /// The worker gets one seat's view and no more, though the page holds every card.
    fn ask_next(&mut self) {
        let Some(study) = self.study.as_ref().filter(|_| self.analysis == Analysis::Idle) else { return };
        let Some(place) = study.unjudged().next() else { return };
        let moment = study.moment(place);
        (self.asked, self.analysis) = (self.asked + 1, Analysis::Judging(place));
        let request = json!({"id": self.asked, "language": self.words.language(), "tens": self.settings.tens,
                             "view": moment.view, "played": moment.played});
        self.effects.push(Effect::Ask(request.to_string()));
    }

    fn hear(&mut self, answer: &str) {
        let (Analysis::Judging(place), Some(study)) = (self.analysis, &mut self.study) else { return };
        let answer: serde_json::Value = serde_json::from_str(answer).unwrap_or_default();
        if answer["id"] != self.asked {
            return;
        }
        match serde_json::from_value(answer) {
            Ok(finding) => {
                study.findings.insert(place, finding);
                self.analysis = Analysis::Idle;
            }
            Err(_) => self.halt(Analysis::Failed),
        }
    }
}
