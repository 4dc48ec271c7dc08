//! The chat. It takes room beside or below the table, so it never covers a card.

use super::{
    command::{Command, Field, SessionCommand},
    controls::{close_button, entry, scroller, tool},
    node::{Node, button, el, text},
};
use crate::{
    i18n::{Messages, t},
    protocol::socket::{MAX_CHAT_CHARS, Phrase},
    settings::{Setting, Switch},
};

pub struct ChatView {
    /// Each speaker's name and words.
    pub lines: Vec<(String, String)>,
    pub is_muted: bool,
}

#[derive(Clone, Copy)]
pub struct ChatButton {
    pub is_open: bool,
    pub unread: usize,
}

pub fn toggle(m: &Messages, chat: ChatButton) -> Node {
    tool("chat", t!(m, "chat"), SessionCommand::ToggleChat)
        .attr("aria-expanded", chat.is_open)
        .children((chat.unread > 0).then(|| text("b.count", chat.unread.to_string())))
}

pub fn draw(m: &Messages, view: &ChatView) -> Node {
    let lines =
        view.lines.iter().map(|(name, words)| el("p").child(text("b", name)).child(text("span", words)));
    let phrases = Phrase::ALL.iter().map(|&phrase| {
        button("button.small", t!(m, "phrase" / Phrase(phrase)), SessionCommand::Phrase(phrase))
    });
    let mute = Command::Set(Setting::Switch(Switch::MuteChat, !view.is_muted));
    let header = el("header")
        .child(text("h2", t!(m, "chat")))
        .child(button("button.small", t!(m, "chat.mute"), mute).pressed(view.is_muted))
        .child(close_button(m, SessionCommand::ToggleChat));
    el("section.chat.paper")
        .label(t!(m, "chat"))
        .child(header)
        .child(scroller("div.lines", t!(m, "chat.lines")).child(el("div").children(lines)))
        .child(el("div.phrases").children(phrases))
        .child(entry(Field::Say, t!(m, "chat.field"), t!(m, "chat.send"), MAX_CHAT_CHARS))
}
