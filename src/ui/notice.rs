//! Messages that stay until they are dismissed.

use strum::IntoStaticStr;

use super::{
    command::{Command, OptionKey},
    node::{Node, button, el, text},
};
use crate::{
    i18n::{Messages, t},
    protocol::socket::Refusal,
    rules::Points,
};

#[derive(Debug, Clone, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Notice {
    NoStorage,
    Damaged(String),
    Newer(u64),
    NoWorker,
    NoCoach,
    NoLanguage,
    NoRandomness,
    BadOption { key: OptionKey, from: Points, to: Points, step: Points },
    BadLink,
    Imported,
    ImportFull,
    ImportNewer(u64),
    ImportDamaged(String),
    Copied,
    NotCopied(String),
    Refused(Refusal),
}

impl Notice {
    /// A new notice replaces an older one of its kind.
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    fn text(&self, m: &Messages) -> String {
        match self {
            Notice::NoStorage => t!(m, "notice.no-storage"),
            Notice::Damaged(detail) => t!(m, "notice.damaged", detail = detail),
            Notice::Newer(version) => t!(m, "notice.newer", version = version),
            Notice::NoWorker => t!(m, "notice.no-worker"),
            Notice::NoCoach => t!(m, "notice.no-coach"),
            Notice::NoLanguage => t!(m, "notice.no-language"),
            Notice::NoRandomness => t!(m, "notice.no-randomness"),
            Notice::BadOption { key, from, to, step } => {
                t!(
                    m,
                    "notice.bad-option",
                    option = t!(m, "option" / OptionKey(*key)),
                    step = step,
                    from = from,
                    to = to
                )
            }
            Notice::BadLink => t!(m, "notice.bad-link"),
            Notice::Imported => t!(m, "notice.imported"),
            Notice::ImportFull => t!(m, "notice.import-full"),
            Notice::ImportNewer(version) => t!(m, "notice.import-newer", version = version),
            Notice::ImportDamaged(detail) => t!(m, "notice.import-damaged", detail = detail),
            Notice::Copied => t!(m, "notice.copied"),
            Notice::NotCopied(link) => t!(m, "notice.not-copied", link = link),
            Notice::Refused(refusal) => t!(m, "refused", form = refusal),
        }
    }
}

pub fn draw(m: &Messages, notices: &[Notice], offers_own_tab: bool) -> Node {
    el("div.notices").attr("role", "status").children(notices.iter().map(|notice| {
        let own_tab = offers_own_tab && *notice == Notice::NoStorage;
        el("div.notice")
            .key(notice.kind())
            .child(text("p", notice.text(m)))
            .children(own_tab.then(|| button("button", t!(m, "own-tab"), Command::OwnTab)))
            .child(button("button", t!(m, "ok"), Command::Dismiss(notice.kind())))
    }))
}
