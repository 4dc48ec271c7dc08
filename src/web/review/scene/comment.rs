//! What has just happened, and what the coach thinks of the decision that comes next.

use super::Scene;
use crate::{
    coach::Verdict,
    rules::{Action, Ending, Points, options::Counters},
    web::node::{Node, el, say},
};

impl Scene<'_> {
    pub(super) fn comment(&self) -> Node {
        let mut comment =
            el("div.comment").attr("aria-live", "polite").child(say("p", &self.news().join(" ")));
        let Some((played, finding)) = self.study.decision() else { return comment };
        let (words, played) = (self.words, self.name_of(played));
        let had_choice = self.study.moment((self.study.hand, self.study.step)).had_choice();
        comment.push(match finding {
            _ if !had_choice => say("p.opinion", &words.fill("review.forced", &[&played])),
            None => say("p.opinion", &words.fill("review.chosen", &[&played])),
            Some(found) if !found.verdict.is_mistake() => {
                say("p.opinion", &words.fill("review.sound", &[&played]))
            }
            Some(found) => el("p.opinion.blame")
                .child(say("span", &words.fill("review.chosen", &[&played])))
                .child(say(
                    "b",
                    &words.fill(
                        "review.better",
                        &[&self.name_of(found.verdict.best), &self.gain(&found.verdict)],
                    ),
                ))
                .maybe(found.reason.as_ref().map(|reason| say("span.note", reason))),
        });
        comment
    }

    pub(super) fn name_of(&self, action: Action) -> String {
        let words = self.words;
        match action {
            Action::Bid(bid) => words.fill("seat.declarer", &[&self.voice.points(bid)]),
            Action::Pass => words.get("pass").to_lowercase(),
            Action::Trump(suit) => words.suit(suit).to_lowercase(),
            Action::Give(cards) => words.cards(cards),
            Action::Play(card) => words.card(card),
            Action::ThrowIn | Action::Timeout => words.get("throw-in").to_lowercase(),
        }
    }

    /// What the better action is worth, to the nearest whole point.
    pub(super) fn gain(&self, verdict: &Verdict) -> String {
        let points = verdict.loss.round() as Points;
        match self.app.settings.tens && self.study.record.rules.counters == Counters::TenEach {
            true => self.words.fill("review.tenths", &[&(points / 10), &(points % 10)]),
            false => format!("+{points}"),
        }
    }

    fn news(&self) -> Vec<String> {
        let (voice, words, position) = (&self.voice, self.words, self.study.now().position());
        let before = self.study.story().after(self.study.step.saturating_sub(1)).position();
        let (Some(&action), Some(seat)) = (position.actions().last(), before.turn()) else {
            return vec![voice.about("say.deals", position.dealer(), "")];
        };
        let mut news = vec![match action {
            Action::Bid(bid) => voice.about("say.bids", seat, &voice.points(bid)),
            Action::Pass => voice.about("say.passes", seat, ""),
            Action::Trump(suit) => words.fill("say.trump", &[&words.suit(suit)]),
            Action::Give(cards) => voice.about("say.gives", seat, &words.cards(cards)),
            Action::Play(card) => voice.about("say.plays", seat, &words.card(card)),
            Action::ThrowIn => voice.about("ending.thrown-in", seat, ""),
            Action::Timeout => voice.about("over.timeout", seat, ""),
        }];
        if let (None, Some((declarer, bid))) = (before.contract(), position.contract()) {
            let key = if position.auction().dealer_stuck() { "say.stuck" } else { "say.declarer" };
            news.push(voice.about(key, declarer, &voice.points(bid)));
        }
        if let Some(trick) = position.tricks().get(before.tricks().len()) {
            let points = |team| position.trick_points()[team] - before.trick_points()[team];
            news.extend(
                trick.winning().map(|(winner, _)| {
                    voice.about("say.takes", winner, &voice.points(points(winner.team())))
                }),
            );
        }
        if let Some(hand) = position.score() {
            match hand.ending {
                Ending::OutOfReach => news.push(words.get("ending.out-of-reach").into()),
                Ending::NoMarriage => news.push(voice.about("ending.no-marriage", hand.declarer, "")),
                _ => {}
            }
            let result = voice.about(
                if hand.made() { "score.made" } else { "score.set" },
                hand.declarer,
                &voice.points(hand.bid),
            );
            let [ours, theirs] = voice.teams().map(|team| voice.scale.signed(hand.score[team]));
            news.push(words.fill("review.result", &[&result, &ours, &theirs]));
        }
        news
    }
}
