//! The analysis: its progress, the graph, and the costliest decisions.

use super::Scene;
use crate::{
    coach::Verdict,
    rules::{Action, Ending},
    web::{
        node::{Node, button, el, say},
        review::{app::Analysis, study::Place},
    },
};

const MOST_LISTED: usize = 8;

impl Scene<'_> {
    pub(super) fn progress(&self) -> Option<Node> {
        let (words, all) = (self.words, self.study.places().count());
        let done = Some(all - self.study.unjudged().count()).filter(|&done| done < all)?;
        let (state, command) = match self.app.analysis {
            Analysis::Cancelled => ("review.cancelled", "analyse"),
            Analysis::Failed => ("review.failed", "analyse"),
            _ => ("review.working", "cancel"),
        };
        let bar = el("progress").attr("max", &all.to_string()).attr("value", &done.to_string());
        Some(
            el("div.working")
                .child(el("label").child(say("span", &words.fill(state, &[&done, &all]))).child(bar))
                .child(button("button.small", words.of("review", &command), command)),
        )
    }

    /// A bar for each trick, as the seat could judge the chance when it played to it; then the result.
    pub(super) fn graph(&self) -> Option<Node> {
        let (study, words, end) = (self.study, self.words, self.study.story().end().position());
        let (declarer, bid) = end.contract()?;
        let plays = study
            .places_in(study.hand)
            .filter(|&(_, number)| matches!(end.actions()[number], Action::Play(_)));
        let mut bars: Vec<_> = plays
            .enumerate()
            .map(|(trick, place)| {
                let verdict = study.findings.get(&place).map(|found| found.verdict);
                let is_mistake = verdict.is_some_and(|verdict| verdict.is_mistake());
                ((trick + 1).to_string(), place.1, verdict.map(|verdict| verdict.percent()), is_mistake)
            })
            .collect();
        bars.first()?;
        if let Some(hand) = end.score().filter(|hand| hand.ending == Ending::Played) {
            let (sign, percent) = if hand.made() { ("✓", 100) } else { ("✗", 0) };
            bars.push((sign.into(), study.steps(), Some(percent), false));
        }

        let current = bars.iter().rposition(|bar| bar.1 <= study.step);
        let figures: Vec<_> = bars.iter().filter_map(|bar| Some(format!("{}%", bar.2?))).collect();
        let mut graph =
            el("div.graph").attr("role", "img").label(&words.fill("review.by-trick", &[&figures.join(", ")]));
        let mut before = None;
        for (index, (name, step, percent, is_mistake)) in bars.into_iter().enumerate() {
            let is_repeat = std::mem::replace(&mut before, percent) == percent;
            let bar = percent.map(|percent| {
                el("span.bar")
                    .vars(&[("percent", percent.into())])
                    .attr("data-percent", &percent.to_string())
                    .flag("data-repeat", is_repeat)
            });
            graph.push(
                el("span.column")
                    .attr("data-ui", &format!("step {step}"))
                    .attr("data-name", &name)
                    .flag("data-current", current == Some(index))
                    .flag("data-mistake", is_mistake)
                    .maybe(bar),
            );
        }
        let title =
            if declarer.team() == study.seat.team() { "review.our-chance" } else { "review.their-chance" };
        Some(
            el("section.chances")
                .child(say("h2", &words.fill(title, &[&self.voice.points(bid)])))
                .child(graph)
                .child(say("p.note", words.get("review.graph-note"))),
        )
    }

    pub(super) fn mistakes(&self) -> Node {
        let (study, words, mistakes) = (self.study, self.words, self.study.mistakes());
        let scope = |name: &str, is_on| {
            button("button.small", words.of("review.scope", &name), &format!("scope {name}"))
                .key(name)
                .pressed(is_on)
        };
        let scopes =
            el("div.choice").child(scope("hand", !study.whole_game)).child(scope("game", study.whole_game));
        let list = mistakes.iter().take(MOST_LISTED).fold(el("ol"), |list, (place, verdict)| {
            list.child(el("li").key(&format!("{place:?}")).child(self.mistake(*place, verdict)))
        });
        let is_clean = mistakes.is_empty() && study.unjudged().next().is_none();
        el("section.mistakes")
            .child(say("h2", words.get("review.costliest")))
            .maybe((study.stories.len() > 1).then_some(scopes))
            .maybe((!mistakes.is_empty()).then_some(list))
            .child(
                el("div").attr("role", "status").maybe(is_clean.then(|| say("p", words.get("review.clean")))),
            )
            .child(say("p.note", words.get("review.method")))
    }

    fn mistake(&self, place: Place, verdict: &Verdict) -> Node {
        let (words, moment) = (self.words, self.study.moment(place));
        let mut when = match (moment.trick(), moment.played) {
            (Some(trick), _) => words.fill("review.trick", &[&(trick + 1)]),
            (_, Action::Trump(_)) => words.get("trump").into(),
            (_, Action::Give(_)) => words.get("review.give").into(),
            (_, Action::ThrowIn) => words.get("meld").into(),
            _ => words.get("auction").into(),
        };
        if self.study.whole_game {
            when = format!("{} · {when}", words.fill("review.hand", &[&(place.0 + 1)]));
        }
        el("button.mistake")
            .attr("data-ui", &format!("show {} {}", place.0, place.1))
            .attr("aria-current", if place == (self.study.hand, self.study.step) { "step" } else { "false" })
            .child(say("span", &format!("{when}: {}", self.name_of(moment.played))))
            .child(say("b", &words.fill("review.instead", &[&self.name_of(verdict.best)])))
            .child(say("span.gain", &self.gain(verdict)))
    }
}
