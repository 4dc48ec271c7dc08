//! An online table's chat: what has been said, what is still to send, and who has come and gone.

use std::collections::{BTreeSet, VecDeque};

use crate::{
    client::{context::Context, io::Cue},
    i18n::{Messages, t},
    protocol::{
        api::PlayerId,
        socket::{ChatLine, ClientMessage, Phrase, Refusal, RoomView},
    },
    rules::Seat,
    table::Millis,
    ui::{
        chat::{ChatButton, ChatView, LineView},
        command::PlayersCommand,
    },
};

const LINES_KEPT: usize = 100;
/// How long a line stays on the table itself.
const SHOWN_FOR: Millis = 6000;
const RESEND_DELAY: Millis = 1000;

enum Entry {
    Said(ChatLine),
    Event(String),
}

/// A line of this player's that the server has not acknowledged.
struct Unsent {
    id: u32,
    phrase: Option<Phrase>,
    text: String,
}

#[derive(Default)]
pub struct Chat {
    /// Each with the time at which it leaves the table.
    entries: Vec<(Entry, Millis)>,
    /// Sent one at a time, so that they keep their order.
    outbox: VecDeque<Unsent>,
    /// When to send the first of them. None while it is on its way.
    send_at: Option<Millis>,
    /// The members whom this player has muted.
    pub muted: BTreeSet<u32>,
    is_open: bool,
    unread: usize,
}

/// The text, or the phrase in the reader's language.
fn words(phrase: Option<Phrase>, text: &str, m: &Messages) -> String {
    phrase.map_or_else(|| text.into(), |phrase| t!(m, "phrase" / Phrase(phrase)))
}

impl Chat {
    /// The server sends the recent lines again after every join.
    pub fn rejoined(&mut self) {
        self.entries.clear();
        self.send_at = Some(0);
    }

    fn is_muted(&self, member: u32, player: Option<&PlayerId>, cx: &Context) -> bool {
        self.muted.contains(&member) || cx.community.is_muted(player)
    }

    fn is_heard(&self, line: &ChatLine, cx: &Context) -> bool {
        !cx.settings.mute_chat && !self.is_muted(line.from, line.player.as_ref(), cx)
    }

    /// The ids of the members who are muted.
    pub fn muted_in(&self, room: &RoomView, cx: &Context) -> Vec<u32> {
        let muted = room.members.iter().filter(|member| self.is_muted(member.id, member.player.as_ref(), cx));
        muted.map(|member| member.id).collect()
    }

    fn push(&mut self, entry: Entry, until: Millis) {
        self.entries.push((entry, until));
        self.entries.drain(..self.entries.len().saturating_sub(LINES_KEPT));
    }

    /// A line that `is_new` has just been said; others were said before this player joined.
    pub fn receive(&mut self, line: ChatLine, is_new: bool, cx: &mut Context) {
        if is_new && self.is_heard(&line, cx) {
            self.unread += usize::from(!self.is_open);
            cx.announce(format!("{}: {}", line.name, words(line.phrase, &line.text, &cx.messages)));
            cx.sound(Cue::Call);
        }
        self.push(Entry::Said(line), if is_new { cx.now() + SHOWN_FOR } else { 0 });
    }

    pub fn add_event(&mut self, event: String, cx: &mut Context) {
        cx.announce(event.clone());
        self.push(Entry::Event(event), cx.now() + SHOWN_FOR);
    }

    pub fn say(&mut self, phrase: Option<Phrase>, text: String) {
        self.outbox.push_back(Unsent { id: getrandom::u32().unwrap_or_default(), phrase, text });
    }

    /// The line to send now, if any. A server of revision 0 acknowledges none, so it gets each line once.
    pub fn next_message(&mut self, room: &RoomView, now: Millis) -> Option<ClientMessage> {
        if room.revision == 0 {
            return self
                .outbox
                .pop_front()
                .map(|line| line.phrase.map_or(ClientMessage::Say(line.text), ClientMessage::Phrase));
        }
        let Unsent { id, phrase, text } = self.outbox.front()?;
        self.send_at.take_if(|at| *at <= now).map(|_| ClientMessage::Chat {
            id: *id,
            phrase: *phrase,
            text: text.clone(),
        })
    }

    pub fn awaits_reply(&self) -> bool {
        self.send_at.is_none() && !self.outbox.is_empty()
    }

    pub fn acknowledged(&mut self, id: u32) {
        if self.outbox.pop_front_if(|line| line.id == id).is_some() {
            self.send_at = Some(0);
        }
    }

    /// A refusal does not name its message. Sending a line twice does no harm, so any may be taken for the line's.
    pub fn refused(&mut self, refusal: Refusal, now: Millis) {
        if matches!(refusal, Refusal::ChatEmpty | Refusal::ChatTooLong) && self.awaits_reply() {
            self.outbox.pop_front();
        }
        self.send_at.get_or_insert(now + RESEND_DELAY);
    }

    pub fn toggle(&mut self) {
        (self.is_open, self.unread) = (!self.is_open, 0);
    }

    pub fn schedule(&self, cx: &mut Context) {
        let times = self.entries.iter().map(|&(_, until)| until).chain(self.send_at);
        cx.wake_at(times.filter(|&time| time > cx.now()).min());
    }

    pub fn button(&self, cx: &Context) -> ChatButton {
        ChatButton { is_open: self.is_open, unread: self.unread, is_muted: cx.settings.mute_chat }
    }

    fn recent(&self, now: Millis) -> impl Iterator<Item = &Entry> {
        self.entries.iter().rev().filter(move |(_, until)| *until > now).map(|(entry, _)| entry)
    }

    /// What the people in seats have just said, the latest first.
    pub fn speech(&self, room: &RoomView, cx: &Context) -> Vec<(Seat, String)> {
        let speech = self.recent(cx.now()).filter_map(|entry| {
            let Entry::Said(line) = entry else { return None };
            let speaker =
                room.members.iter().find(|member| member.id == line.from && self.is_heard(line, cx))?;
            Some((speaker.seat?, words(line.phrase, &line.text, &cx.messages)))
        });
        speech.collect()
    }

    pub fn latest_event(&self, now: Millis) -> Option<String> {
        self.recent(now)
            .find_map(|entry| if let Entry::Event(event) = entry { Some(event.clone()) } else { None })
    }

    pub fn view(&self, room: &RoomView, cx: &Context) -> Option<ChatView> {
        let (m, is_player) = (&cx.messages, room.viewer().is_some_and(|viewer| viewer.player.is_some()));
        let said = self.entries.iter().filter_map(|(entry, _)| match entry {
            Entry::Event(event) => Some(LineView::Event(event.clone())),
            Entry::Said(line) => (line.from == room.you || self.is_heard(line, cx)).then(|| {
                let report = (is_player && line.from != room.you && line.phrase.is_none()).then(|| {
                    PlayersCommand::Report { player: line.player.clone(), line: Some(line.text.clone()) }
                });
                LineView::Said { name: line.name.clone(), words: words(line.phrase, &line.text, m), report }
            }),
        });
        let unsent = self.outbox.iter().map(|line| LineView::Unsent(words(line.phrase, &line.text, m)));
        self.is_open.then(|| ChatView {
            lines: said.chain(unsent).collect(),
            is_muted: cx.settings.mute_chat,
            muted_people: self.muted_in(room, cx).len(),
            free_chat: (room.public && is_player).then_some(!room.phrases_only),
        })
    }
}
