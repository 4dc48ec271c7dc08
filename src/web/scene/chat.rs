//! The chat, which takes room beside or below the table and so never covers a card.

use super::controls::{entry, scroller, tool};
use crate::{
    table::online::{MAX_CHAT_CHARS, Phrase},
    web::{
        app::App,
        node::{Node, button, el, say},
        online::Online,
    },
};

pub fn toggle(app: &App) -> Option<Node> {
    let unread = app.online.as_ref()?.unread;
    let count = (unread > 0).then(|| say("b.count", &unread.to_string()));
    Some(
        tool("chat", app.words.get("chat"), "chat")
            .attr("aria-expanded", if app.chat_open { "true" } else { "false" })
            .maybe(count),
    )
}

pub fn draw(app: &App, online: &Online) -> Node {
    let (words, muted) = (&app.words, app.settings.mute_chat);
    let you = online.room.as_ref().map(|room| room.you);
    let mut lines = el("div");
    for (line, _) in online.chat.iter().filter(|(line, _)| !muted || Some(line.from) == you) {
        lines.push(el("p").child(say("b", &line.name)).child(say("span", line.words(words))));
    }
    let mut phrases = el("div.phrases");
    for phrase in Phrase::ALL {
        phrases.push(button("button.small", words.of("phrase", phrase), &format!("phrase {phrase}")));
    }
    let mute = button(
        "button.small",
        words.get("chat.mute"),
        if muted { "set mute-chat off" } else { "set mute-chat on" },
    );
    let close = button("button.close", "", "chat").label(words.get("close"));
    el("section.chat.paper")
        .label(words.get("chat"))
        .child(el("header").child(say("h2", words.get("chat"))).child(mute.pressed(muted)).child(close))
        .child(scroller("div.lines", words.get("chat.lines")).child(lines))
        .child(phrases)
        .child(entry("say", words.get("chat.field"), words.get("chat.send"), MAX_CHAT_CHARS))
}
