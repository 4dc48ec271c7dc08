//! The score of a hand, the sheet of all hands, and the game's result.

use super::{
    Voice,
    cards::suit_sign,
    controls::{grid, row, scroller},
    table::Table,
};
use crate::{
    rules::{ByTeam, Ending, HandScore, Team, options::MadeBid},
    web::node::{Node, action, button, el, say},
};

impl Voice<'_> {
    fn line(&self, selector: &'static str, key: &str, cell: &dyn Fn(Team) -> String) -> Node {
        row(selector, self.words.get(key), &self.teams().map(cell))
    }

    /// The sum behind one hand's score.
    fn reckoning(&self, hand: &HandScore) -> Node {
        let rules = self.shown.position.rules();
        let totals = HandScore::totals(&self.shown.sheet);
        let mut body = el("tbody");
        if hand.trump.is_some() {
            body.push(self.line("tr", "meld", &|team| self.points(hand.team_meld(team))));
        }
        if hand.ending == Ending::Played {
            body.push(self.line("tr", "score.tricks", &|team| self.points(hand.tricks[team])));
            body.push(self.line("tr.sum", "score.points", &|team| {
                self.points(rules.team_points(hand.team_meld(team), hand.tricks[team]))
            }));
        }
        let bid = self
            .words
            .fill(if hand.made() { "score.bid-made" } else { "score.bid-set" }, &[&self.points(hand.bid)]);
        body.push(self.line("tr", "score.bid", &|team| {
            if team == hand.declarer.team() { bid.clone() } else { "—".into() }
        }));
        body.push(self.line("tr.sum", "score.hand", &|team| self.scale.signed(hand.score[team])));
        body.push(self.line("tr.total", "score.total", &|team| self.points(totals[team])));
        let [we, they] = self.teams().map(|team| self.team(team));
        grid("table.figures", &["", we, they], body)
    }

    /// Says why the score is not simply meld plus tricks.
    pub fn explanations(&self, hand: &HandScore) -> Vec<String> {
        let (words, rules) = (self.words, self.shown.position.rules());
        let mut notes = Vec::new();
        if hand.ending != Ending::Played {
            notes.push(self.about(&format!("ending.{}", hand.ending), hand.declarer, ""));
        }
        for team in self.teams() {
            let (meld, least) = (hand.team_meld(team), rules.tricks_to_save());
            let key = match () {
                _ if hand.ending == Ending::Played
                    && hand.tricks[team] < least
                    && meld + hand.tricks[team] > 0 =>
                {
                    if least == 1 {
                        "lost.no-trick"
                    } else {
                        "lost.few-tricks"
                    }
                }
                _ if rules.counted_meld(meld) < meld => "lost.small-meld",
                _ => continue,
            };
            notes.push(words.fill(key, &[&self.team(team), &self.points(least)]));
        }
        match (hand.made(), rules.made_bid) {
            (true, MadeBid::Bid) => notes.push(words.get("bid.scores.bid").into()),
            (true, MadeBid::Points) => {}
            (false, _) => notes.push(words.get("score.subtracted").into()),
        }
        notes
    }

    /// Every hand so far, with the running totals.
    pub fn sheet(&self) -> Node {
        let words = self.words;
        if self.shown.sheet.is_empty() {
            return say("p", words.get("sheet.empty"));
        }
        let (mut body, mut totals) = (el("tbody"), ByTeam([0, 0]));
        for (index, hand) in self.shown.sheet.iter().enumerate() {
            let bid = say(
                if hand.made() { "span" } else { "s" },
                &format!("{} {}", self.name(hand.declarer), self.points(hand.bid)),
            );
            let contract =
                el("td.declared").child(bid).maybe(hand.trump.map(|trump| suit_sign(trump, words)));
            let mut line = row("tr", &(index + 1).to_string(), &[]).child(contract);
            for team in self.teams() {
                totals[team] += hand.score[team];
                line.push(
                    el("td")
                        .child(say("small", &self.scale.signed(hand.score[team])))
                        .child(say("b", &self.points(totals[team]))),
                );
            }
            body.push(line);
        }
        let [we, they] = self.teams().map(|team| self.team(team));
        grid("table.figures.sheet", &[words.get("sheet.number"), words.get("score.bid"), we, they], body)
    }
}

impl Table<'_> {
    pub fn score_panel(&self) -> Option<Node> {
        let (voice, hand) = (&self.voice, self.voice.shown.sheet.last()?);
        let mut notes = el("div.notes");
        voice.explanations(hand).iter().for_each(|note| notes.push(say("p.note", note)));
        let checked =
            self.app.online.as_ref().and_then(|online| online.hands.get(voice.shown.sheet.len() - 1));
        let notes = notes.maybe(checked.map(|hand| {
            say("p.note.verdict", voice.words.of("deal", &hand.verdict))
                .attr("data-verdict", hand.verdict.word())
        }));
        let review = button("button", voice.words.get("review"), "review");
        let next =
            voice.words.get(if voice.shown.winner.is_some() { "score.result" } else { "score.continue" });
        Some(
            el("section.panel.paper.score-panel")
                .child(say("h2", &voice.verdict(hand)))
                .child(
                    scroller("div.scrolls", voice.words.get("dialog.sheet"))
                        .child(voice.reckoning(hand))
                        .child(notes),
                )
                .child(
                    self.single_hand_ending()
                        .unwrap_or_else(|| el("div.buttons").child(review).child(self.go_on(next))),
                ),
        )
    }

    pub fn over_panel(&self) -> Node {
        let (voice, shown) = (&self.voice, self.voice.shown);
        let (words, totals) = (voice.words, HandScore::totals(&shown.sheet));
        let both = totals.0.iter().all(|&total| total >= shown.position.rules().target);
        let why = match shown.position.forfeited() {
            Some(seat) => Some(voice.about("over.timeout", seat, "")),
            None => both.then(|| words.get("over.both").into()),
        };
        let mut scores = el("div.final");
        for team in voice.teams() {
            let score =
                el("p").child(say("span", voice.team(team))).child(say("b", &voice.points(totals[team])));
            scores.push(score.flag("data-won", shown.winner == Some(team)));
        }
        let won = shown.own.is_some_and(|own| shown.winner == Some(own.seat.team()));
        let lost_on_time = self.app.solo.is_some() && shown.position.forfeited().is_some();
        let buttons = el("div.buttons")
            .child(button("button", words.get("score.points"), "open sheet"))
            .maybe((!shown.sheet.is_empty()).then(|| button("button", words.get("review"), "review")))
            .child(button("button", words.get("dialog.menu"), "leave"));
        el("section.panel.paper.over-panel")
            .flag("data-won", won)
            .child(say("h2", &voice.result()))
            .maybe(why.map(|why| say("p.lead", &why)))
            .child(scores)
            .maybe(self.again())
            .maybe(lost_on_time.then(|| button("button", words.get("over.untimed"), "start-untimed")))
            .child(buttons)
    }

    fn again(&self) -> Option<Node> {
        let words = self.voice.words;
        let Some(online) = &self.app.online else {
            return Some(action("button.primary", words.get("dialog.new-game"), "start").preferred());
        };
        let room = online.room.as_ref().filter(|room| online.is_joined() && room.seat().is_some())?;
        Some(match room.members.iter().any(|member| member.id == room.you && member.rematch) {
            false => action("button.primary", words.get("rematch"), "start").preferred(),
            true if room.may_start => button("button.primary", words.get("rematch.now"), "start-now"),
            true => say("p.waiting", words.get("waiting")),
        })
    }
}
