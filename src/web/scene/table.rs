//! The table: the score, the four seats, the middle, the hand and the tools.

use super::{Voice, cards::suit_sign, controls::tool};
use crate::{
    rules::{HandScore, Seat, View},
    table::{Stage, online::Reason},
    web::{
        app::App,
        node::{Node, button, el, say},
        online::Line,
        presenter::Presenter,
    },
};

pub struct Table<'a> {
    pub app: &'a App,
    pub presenter: &'a Presenter,
    pub voice: Voice<'a>,
    /// The player's view, when the table waits for them.
    pub decision: Option<View>,
}

impl<'a> Table<'a> {
    pub fn of(app: &'a App, presenter: &'a Presenter) -> Table<'a> {
        Table { app, presenter, voice: Voice::of(app, &presenter.shown), decision: app.decision() }
    }

    pub fn draw(&self) -> Node {
        let words = self.voice.words;
        let mut table = el("div.table")
            .heavy()
            .attr("data-stage", self.presenter.stage().word())
            .flag("data-your-turn", self.decision.is_some())
            .flag("data-advised", self.app.draft.hint.is_some())
            .child(say("h1.unseen", words.get("title")))
            .child(el("div.status").child(self.scoreboard()).maybe(self.contract()));
        (1..=4).for_each(|places| table.push(self.seat(self.voice.south.after(places))));
        table
            .child(el("div.middle").maybe(self.middle().map(Node::heavy)))
            .child(self.prompt())
            .child(self.hand())
            .child(self.tools())
    }

    fn middle(&self) -> Option<Node> {
        if let Some(standstill) = self.standstill() {
            return Some(standstill);
        }
        match (self.presenter.stage(), &self.decision) {
            (Stage::Bid, Some(view)) => Some(self.bid_picker(view)),
            (Stage::Bid, None) => self.meld_by_trump().map(|melds| el("div.panel.quiet").child(melds)),
            (Stage::Trump, Some(view)) => Some(self.trump_picker(view)),
            (Stage::Give, Some(view)) => Some(self.give_panel(view)),
            (Stage::Trump | Stage::Give, None) => None,
            (Stage::Meld, _) => Some(self.meld_panel()),
            (Stage::Play, _) => self.trick(),
            (Stage::Score, _) => self.score_panel(),
            (Stage::Over, _) => Some(self.over_panel()),
        }
    }

    /// Why the game does not go on in this tab, and the way to make it.
    fn standstill(&self) -> Option<Node> {
        let (why, command) = match (&self.app.solo, &self.app.online) {
            (Some(solo), _) if solo.overtaken => ("halt.other-tab", format!("resume {}", solo.id)),
            (Some(_), _) if self.app.paused_by_host => ("halt.paused", "unpause".into()),
            (_, Some(online)) if online.line == Line::Refused(Reason::Replaced) => {
                ("halt.other-tab", format!("join {}", online.ticket.code))
            }
            _ => return None,
        };
        let words = self.voice.words;
        let go_on = button("button.primary", words.get("halt.play-here"), &command).preferred();
        Some(el("div.panel").key(why).child(say("p.lead", words.get(why)).attr("role", "alert")).child(go_on))
    }

    fn scoreboard(&self) -> Node {
        let (voice, sheet) = (&self.voice, &self.voice.shown.sheet);
        // The score waits until the last trick has been seen.
        let early = self.presenter.stage() != voice.shown.stage;
        let totals = if early { voice.shown.position.totals() } else { HandScore::totals(sheet) };
        let mut board = el("button.scoreboard")
            .attr("data-ui", "open sheet")
            .attr("title", voice.words.get("dialog.sheet"));
        for team in voice.teams() {
            board.push(
                el("span").child(say("small", voice.team(team))).child(say("b", &voice.points(totals[team]))),
            );
        }
        board.child(say("span.unseen", voice.words.get("dialog.sheet")))
    }

    fn contract(&self) -> Option<Node> {
        let (voice, position) = (&self.voice, &self.voice.shown.position);
        let words = voice.words;
        let Some((declarer, bid)) = position.contract() else {
            let target = words.fill("target", &[&voice.points(position.rules().target)]);
            return Some(
                el("div.contract")
                    .child(el("div").child(say("b", words.get("auction"))).child(say("small", &target))),
            );
        };
        let needs = match position.still_needed() {
            _ if position.ending().is_some() && self.presenter.stage() != Stage::Play => None,
            Some(0) => Some(words.get("contract.made").into()),
            needed => needed.map(|needed| words.fill("contract.needs", &[&voice.points(needed)])),
        };
        let trump = position.trump().map(|trump| {
            el("span.trump")
                .attr("title", words.get("trump"))
                .child(say("span.unseen", words.get("trump")))
                .child(suit_sign(trump, words))
        });
        let bid =
            el("b.bid").child(say("span.who", voice.name(declarer))).child(say("span", &voice.points(bid)));
        Some(
            el("div.contract")
                .maybe(trump)
                .child(el("div").child(bid).maybe(needs.map(|needs| say("small", &needs)))),
        )
    }

    /// One line on whose turn it is, or on why a card cannot be played, with the buttons that go with a lead.
    fn prompt(&self) -> Node {
        let (app, words) = (self.app, self.voice.words);
        let offline = app
            .online
            .as_ref()
            .is_some_and(|online| !online.is_joined() && !matches!(online.line, Line::Refused(_)));
        let urgent = self
            .presenter
            .countdown(app.now)
            .filter(|countdown| countdown.is_urgent() && self.decision.is_some());
        let text = match (&app.draft.objection, self.lingering_trick().and_then(|trick| trick.winning())) {
            _ if offline => say("p.warning", words.get("reconnecting")).attr("role", "alert"),
            (Some(why), _) => say("p.warning", why),
            _ if app.draft.lifted.is_some() => say("p", words.get("turn.tap-again")),
            _ if let Some(countdown) = urgent => say("p.warning", &app.time_warning(countdown.left)),
            _ if let Some((_, hint)) = &app.draft.hint => say("p.advice", hint),
            _ if app.coach_is_thinking() && self.decision.is_some() => say("p", words.get("hint.thinking")),
            (_, Some((winner, _))) => say(
                "p",
                &self.voice.about(
                    if self.decision.is_some() { "takes-and-leads" } else { "takes" },
                    winner,
                    "",
                ),
            ),
            _ => say("p", &self.voice.request()),
        };
        let view = self.decision.as_ref();
        let may_claim =
            !app.claiming && view.is_some_and(|view| view.hand().len() > 1 && view.winning_lead().is_some());

        let may_throw_in = view.is_some_and(|view| view.position().may_throw_in());
        el("div.prompt")
            .child(text)
            .maybe(may_claim.then(|| button("button.small.primary", words.get("claim"), "claim")))
            .maybe(may_throw_in.then(|| button("button.small", words.get("throw-in"), "open throw-in")))
            .maybe(
                self.free_seat()
                    .map(|seat| button("button.small", words.get("lobby.sit"), &format!("sit {seat}"))),
            )
    }

    /// A bot's seat that a spectator may take between hands.
    fn free_seat(&self) -> Option<Seat> {
        let room = self.app.online.as_ref()?.room.as_ref().filter(|room| room.seat().is_none())?;
        let free =
            Seat::ALL.into_iter().find(|&seat| room.members.iter().all(|member| member.seat != Some(seat)));
        free.filter(|_| matches!(self.presenter.stage(), Stage::Score | Stage::Over))
    }

    fn tools(&self) -> Node {
        let (app, words, position) = (self.app, self.voice.words, &self.voice.shown.position);
        let helped = app.solo.as_ref().filter(|_| app.may_help());
        let hint =
            helped.map(|_| tool("hint", words.get("hint"), "hint").flag("disabled", self.decision.is_none()));
        let undo =
            helped.map(|solo| tool("undo", words.get("undo"), "undo").flag("disabled", !solo.may_undo()));
        el("nav.tools")
            .label(words.get("tools"))
            .child(
                tool("trick", words.get("tool.last-trick"), "open last-trick")
                    .flag("disabled", position.tricks().is_empty()),
            )
            .child(tool("list", words.get("tool.this-hand"), "open this-hand"))
            .maybe(undo)
            .maybe(hint)
            .maybe(super::chat::toggle(app))
            .child(tool("menu", words.get("dialog.menu"), "open menu"))
    }
}
