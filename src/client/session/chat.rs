//! An online table's chat.

use crate::{
    client::{context::Context, io::Cue},
    i18n::{Messages, t},
    protocol::socket::{ChatLine, Phrase, RoomView},
    rules::Seat,
    table::Millis,
    ui::chat::{ChatButton, ChatView},
};

const LINES_KEPT: usize = 100;
/// How long a line stays at its speaker's seat.
const SPEECH_TIME: Millis = 6000;

#[derive(Default)]
pub struct Chat {
    /// Each line with the time at which it leaves its speaker's seat.
    lines: Vec<(ChatLine, Millis)>,
    is_open: bool,
    unread: usize,
}

/// The line's text, or its phrase in the reader's language.
fn words(line: &ChatLine, m: &Messages) -> String {
    line.phrase.map_or_else(|| line.text.clone(), |phrase| t!(m, "phrase" / Phrase(phrase)))
}

impl Chat {
    /// The server sends the recent lines again after every join.
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn receive(&mut self, line: ChatLine, is_new: bool, cx: &mut Context) {
        if is_new && !cx.settings.mute_chat {
            self.unread += usize::from(!self.is_open);
            cx.announce(format!("{}: {}", line.name, words(&line, &cx.messages)));
            cx.sound(Cue::Call);
        }
        if self.lines.len() >= LINES_KEPT {
            self.lines.remove(0);
        }
        self.lines.push((line, if is_new { cx.now() + SPEECH_TIME } else { 0 }));
    }

    pub fn toggle(&mut self) {
        (self.is_open, self.unread) = (!self.is_open, 0);
    }

    pub fn advance(&self, cx: &mut Context) {
        cx.wake_at(self.lines.iter().map(|&(_, until)| until).find(|&until| until > cx.now()));
    }

    pub fn button(&self) -> ChatButton {
        ChatButton { is_open: self.is_open, unread: self.unread }
    }

    /// What the people in seats have just said.
    pub fn speech(&self, room: &RoomView, cx: &Context) -> Vec<(Seat, String)> {
        let speech = room.members.iter().filter(|_| !cx.settings.mute_chat).filter_map(|member| {
            let (line, _) =
                self.lines.iter().rfind(|(line, until)| line.from == member.id && *until > cx.now())?;
            Some((member.seat?, words(line, &cx.messages)))
        });
        speech.collect()
    }

    pub fn view(&self, viewer: Option<u32>, cx: &Context) -> Option<ChatView> {
        let is_muted = cx.settings.mute_chat;
        let shown = self.lines.iter().filter(|(line, _)| !is_muted || Some(line.from) == viewer);
        let lines = shown.map(|(line, _)| (line.name.clone(), words(line, &cx.messages)));
        self.is_open.then(|| ChatView { lines: lines.collect(), is_muted })
    }
}
