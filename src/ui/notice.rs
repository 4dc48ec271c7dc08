//! Messages that stay until they are dismissed or their cause is gone.

use strum::IntoStaticStr;

use super::{
    build::IS_FULL,
    command::{Command, Field, RulesCommand},
    controls::entry,
    node::{Node, button, el, text},
    options::OptionKey,
    players,
};
use crate::{
    i18n::{Messages, t},
    protocol::{
        api::Reason,
        socket::{MAX_NAME_CHARS, Refusal},
    },
    rules::{Points, Preset},
    settings::RuleSet,
};

#[derive(Debug, Clone, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Notice {
    NoStorage,
    /// The browser forgets a frame's storage when it closes.
    TemporaryStorage,
    Damaged,
    Newer(u64),
    /// The site or the server is of a later release than this page.
    Outdated,
    NoWorker,
    NoCoach,
    NoLanguage,
    NoRandomness,
    BadOption(BadOption),
    /// The kitty had to change with the players or the deck.
    KittyChanged(usize),
    /// A change of players has led to another game.
    PresetChanged(Preset),
    /// Whether points are now shown in tens.
    UnitsChanged(bool),
    /// The address has rules that are refused, for this reason.
    BadRules(String),
    RulesOffered(RuleSet),
    RulesDeleted(RuleSet),
    BadLink,
    BadSeatLink,
    SeatLost,
    GameGone,
    Import(ImportOutcome),
    Copied,
    NotCopied(String),
    Refused(Refusal),
    AskName,
    Loading,
    RequestFailed(Option<Reason>),
    /// The server no longer knows this browser's key.
    PlayerGone,
    PlayerDeleted,
    KeyReplaced,
    Recovered,
    BadRecovery,
    RecoveryInFrame,
    Reported,
    SeatGiven,
    NameNeeded,
    TimePassed,
    /// With the greatest that is allowed.
    BadScore(Points),
    TableWaits,
}

/// A value that was refused for an option.
#[derive(Debug, Clone, PartialEq)]
pub struct BadOption {
    pub key: OptionKey,
    pub typed: String,
    pub why: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ImportOutcome {
    Whole,
    StorageFull,
    Newer(u64),
    Damaged,
}

/// What a notice is about. It goes when that does.
#[derive(PartialEq)]
pub enum Scope {
    Page,
    Screen,
    Dialog,
}

impl Notice {
    /// A new notice replaces an older one of its kind.
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    pub fn scope(&self) -> Scope {
        use Notice::*;
        match self {
            NoStorage | TemporaryStorage | Damaged | Newer(_) | Outdated | NoLanguage | PlayerGone => {
                Scope::Page
            }
            NoWorker | NoCoach | NoRandomness | BadLink | BadSeatLink | SeatLost | GameGone | Copied
            | NotCopied(_) | Refused(_) | AskName | Loading | RequestFailed(_) | PlayerDeleted
            | Recovered | BadRecovery | RecoveryInFrame | Reported | SeatGiven | TableWaits | NameNeeded
            | BadRules(_) | RulesOffered(_) => Scope::Screen,
            BadOption(_) | Import(_) | KeyReplaced | KittyChanged(_) | PresetChanged(_) | UnitsChanged(_)
            | RulesDeleted(_) | TimePassed | BadScore(_) => Scope::Dialog,
        }
    }

    fn text(&self, m: &Messages) -> String {
        match self {
            Notice::Refused(_)
            | Notice::SeatLost
            | Notice::BadSeatLink
            | Notice::PlayerDeleted
            | Notice::KeyReplaced
            | Notice::Recovered
            | Notice::BadRecovery
            | Notice::RecoveryInFrame
            | Notice::SeatGiven
            | Notice::NameNeeded
            | Notice::TimePassed
            | Notice::BadScore(_)
            | Notice::TableWaits
            | Notice::Reported
                if !IS_FULL =>
            {
                unreachable!()
            }
            Notice::NoStorage => t!(m, "notice.no-storage"),
            Notice::TemporaryStorage => t!(m, "notice.temporary-storage"),
            Notice::Damaged => t!(m, "notice.damaged"),
            Notice::Newer(version) => t!(m, "notice.newer", version = version),
            Notice::Outdated => t!(m, "notice.outdated"),
            Notice::NoWorker => t!(m, "notice.no-worker"),
            Notice::NoCoach => t!(m, "notice.no-coach"),
            Notice::NoLanguage => t!(m, "notice.no-language"),
            Notice::NoRandomness => t!(m, "notice.no-randomness"),
            Notice::BadOption(bad) => bad.why.clone(),
            Notice::KittyChanged(count) => t!(m, "notice.kitty-changed", count = count),
            Notice::PresetChanged(preset) => {
                t!(m, "notice.preset-changed", preset = t!(m, "preset" / Preset(*preset)))
            }
            Notice::UnitsChanged(true) => t!(m, "notice.in-tens"),
            Notice::UnitsChanged(false) => t!(m, "notice.whole-points"),
            Notice::BadRules(why) => t!(m, "notice.bad-rules", why = why),
            Notice::RulesOffered(set) => t!(m, "notice.rules-offered", name = set.name),
            Notice::RulesDeleted(set) => t!(m, "notice.rules-deleted", name = set.name),
            Notice::BadLink => t!(m, "notice.bad-link"),
            Notice::BadSeatLink => t!(m, "notice.bad-seat-link"),
            Notice::SeatLost => t!(m, "notice.seat-lost"),
            Notice::GameGone => t!(m, "notice.game-gone"),
            Notice::Import(ImportOutcome::Whole) => t!(m, "notice.imported"),
            Notice::Import(ImportOutcome::StorageFull) => t!(m, "notice.import-full"),
            Notice::Import(ImportOutcome::Newer(version)) => t!(m, "notice.import-newer", version = version),
            Notice::Import(ImportOutcome::Damaged) => t!(m, "notice.import-damaged"),
            Notice::Copied => t!(m, "notice.copied"),
            Notice::NotCopied(link) => t!(m, "notice.not-copied", link = link),
            Notice::Refused(refusal) => t!(m, "refused", form = refusal),
            Notice::AskName => t!(m, "name.ask"),
            Notice::Loading => t!(m, "connecting"),
            Notice::RequestFailed(reason) => players::failure(m, *reason),
            Notice::PlayerGone => t!(m, "notice.player-gone"),
            Notice::PlayerDeleted => t!(m, "notice.player-deleted"),
            Notice::KeyReplaced => t!(m, "notice.key-replaced"),
            Notice::Recovered => t!(m, "notice.recovered"),
            Notice::BadRecovery => t!(m, "notice.bad-recovery"),
            Notice::RecoveryInFrame => t!(m, "notice.recovery-in-frame"),
            Notice::SeatGiven => t!(m, "club.seat-given"),
            Notice::NameNeeded => t!(m, "club.name-needed"),
            Notice::TimePassed => t!(m, "club.time-passed"),
            Notice::BadScore(limit) => t!(m, "club.bad-score", limit = limit),
            Notice::TableWaits => t!(m, "club.table-waits"),
            Notice::Reported => t!(m, "notice.reported"),
        }
    }
}

pub fn draw(m: &Messages, notices: &[Notice], offers_own_tab: bool) -> Node {
    el("div.notices").attr("role", "status").children(notices.iter().map(|notice| {
        let remedy = match notice {
            Notice::NoStorage | Notice::TemporaryStorage if offers_own_tab => {
                Some(button("button", t!(m, "own-tab"), Command::OwnTab))
            }
            Notice::Outdated | Notice::Newer(_) => Some(button("button", t!(m, "reload"), Command::Reload)),
            Notice::RulesOffered(set) => {
                Some(button("button", t!(m, "name.save"), RulesCommand::KeepRules(set.clone())))
            }
            Notice::RulesDeleted(set) => {
                Some(button("button", t!(m, "saves.restore"), RulesCommand::KeepRules(set.clone())))
            }
            Notice::AskName => {
                Some(entry(Field::PlayerName, "", t!(m, "name.ask"), t!(m, "name.save"), MAX_NAME_CHARS))
            }
            _ => None,
        };
        let dismiss =
            if matches!(notice, Notice::AskName | Notice::Outdated) { t!(m, "later") } else { t!(m, "ok") };
        el("div.notice")
            .key(notice.kind())
            .attr("data-notice", notice.kind())
            // The field shows the question itself.
            .child(text(if *notice == Notice::AskName { "p.unseen" } else { "p" }, notice.text(m)))
            .children(remedy)
            .child(button("button", dismiss, Command::Dismiss(notice.kind())))
    }))
}
