//! The chat. It takes room beside or below the table, so it never covers a card.

use super::{
    build::full_only,
    command::{Command, Dialog, Field, PlayersCommand, SessionCommand},
    controls::{close_button, entry, scroller, tool},
    node::{Node, button, el, text},
};
use crate::{
    i18n::{Messages, t},
    protocol::socket::{MAX_CHAT_CHARS, Phrase},
    settings::{Setting, Switch},
};

pub struct ChatView {
    pub lines: Vec<LineView>,
    /// Whether the setting `mute-chat` hides everyone's lines.
    pub is_muted: bool,
    pub muted_people: usize,
    /// At a public table, whether this player sees typed lines. None where everyone does.
    pub free_chat: Option<bool>,
}

pub enum LineView {
    Said {
        name: String,
        words: String,
        /// For a typed line of someone else's.
        report: Option<PlayersCommand>,
    },
    /// The player's own, which the server has yet to acknowledge.
    Unsent(String),
    Event(String),
}

#[derive(Clone, Copy)]
pub struct ChatButton {
    pub is_open: bool,
    pub is_muted: bool,
    pub unread: usize,
}

pub fn toggle(m: &Messages, chat: ChatButton) -> Node {
    tool("chat", if chat.is_muted { t!(m, "chat.off") } else { t!(m, "chat") }, SessionCommand::ToggleChat)
        .flag("data-muted", chat.is_muted)
        .attr("aria-expanded", chat.is_open)
        .children((chat.unread > 0).then(|| text("b.count", chat.unread.to_string())))
}

pub fn draw(m: &Messages, view: &ChatView) -> Node {
    full_only();
    let lines = view.lines.iter().map(|line| match line {
        LineView::Said { name, words, report } => {
            el("p").child(text("b", name)).child(text("span", words)).children(report.clone().map(|report| {
                button("button.link", t!(m, "report.line"), report)
                    .label(format!("{}: {words}", t!(m, "report.line")))
            }))
        }
        LineView::Unsent(words) => {
            el("p.unsent").child(text("span", words)).child(text("small", t!(m, "sending")))
        }
        LineView::Event(event) => text("p.event", event),
    });
    let phrases = Phrase::ALL.iter().map(|&phrase| {
        button("button.small", t!(m, "phrase" / Phrase(phrase)), SessionCommand::Phrase(phrase))
    });
    let mute = match view.muted_people {
        _ if view.is_muted => button(
            "button.small",
            t!(m, "chat.unmute"),
            Command::Set(Setting::Switch(Switch::MuteChat, false)),
        ),
        0 => button("button.small", t!(m, "dialog.people"), Command::Open(Dialog::People)),
        count => button("button.small", t!(m, "chat.muted", count = count), Command::Open(Dialog::People)),
    };
    let opt_out = (view.free_chat == Some(true))
        .then(|| button("button.small.link", t!(m, "chat.phrases-only"), SessionCommand::FreeChat(false)));
    let header = el("header")
        .child(text("h2", t!(m, "chat")))
        .child(mute)
        .child(close_button(m, SessionCommand::ToggleChat));
    el("section.chat.paper")
        .label(t!(m, "chat"))
        .child(header)
        .child(scroller("div.lines", t!(m, "chat.lines")).child(el("div").children(lines)))
        .child(el("div.phrases").children(phrases).children(opt_out))
        .child(match view.free_chat {
            Some(false) => button("button.small", t!(m, "chat.free"), SessionCommand::FreeChat(true)),
            _ => entry(Field::Say, "", t!(m, "chat.field"), t!(m, "chat.send"), MAX_CHAT_CHARS),
        })
}
