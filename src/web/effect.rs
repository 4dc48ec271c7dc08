use super::messages::Language;

/// Something that the app asks of the browser.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    /// Start the bots' worker, if it is not running.
    StartWorker,
    /// Post this JSON to the worker.
    Ask(String),
    /// Post this JSON to the coach's worker, which is loaded on first use.
    AskCoach(String),
    /// End the coach's worker, so that the next question loads it afresh.
    DropCoach,
    Sound(Cue),
    /// Tell the host page of an event, with its detail as JSON.
    Event(&'static str, String),
    /// Write a warning to the console.
    Warn(String),
    LoadLanguage(Language),
    /// Find out whether this address has a server.
    Probe(String),
    Connect(String),
    Send(String),
    Disconnect,
    /// Take the invitation out of the page's address, so that a reload does not follow it again.
    ForgetInvitation,
    Download {
        name: &'static str,
        text: String,
    },
    OpenTab(String),
    Copy(String),
    PickFile,
    ToggleFullScreen,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Deal,
    Card,
    Call,
    YourTurn,
    Hurry,
    Win,
    Loss,
}
