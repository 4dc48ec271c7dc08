use super::{Voice, cards::spread, controls::scroller, table::Table};
use crate::{
    rules::{Ending, Team},
    web::node::{Node, action, el, say},
};

impl Voice<'_> {
    /// All four melds face up, named and summed, team by team.
    pub fn melds(&self) -> Node {
        let mut melds = el("div.melds");
        self.teams().into_iter().for_each(|team| melds.push(self.team_melds(team)));
        melds
    }

    fn team_melds(&self, team: Team) -> Node {
        let position = &self.shown.position;
        let sum = position.team_meld(team);
        let lost = position.rules().counted_meld(sum) < sum;
        let heading = el("h3")
            .child(say("span", self.team(team)))
            .child(say(if lost { "s" } else { "b" }, &self.points(sum)));
        let mut section =
            el("div.team").child(heading.maybe(lost.then(|| say("small", self.words.get("meld.too-small")))));
        let first = if self.south.team() == team { self.south } else { self.south.next() };
        for seat in [first, first.partner()] {
            let cards = position.shown()[seat];
            section.push(
                el("div.meld")
                    .child(
                        el("p.owner")
                            .child(say("span", self.name(seat)))
                            .child(say("b", &self.points(position.meld()[seat]))),
                    )
                    .maybe((!cards.is_empty()).then(|| spread(cards, self.words)))
                    .child(say("p.names", &self.meld_list(seat))),
            );
        }
        section
    }
}

impl Table<'_> {
    pub fn meld_panel(&self) -> Node {
        let (voice, position) = (&self.voice, &self.voice.shown.position);
        let words = voice.words;
        let outlook =
            position.contract().zip(position.still_needed()).map(|((declarer, _), needed)| match needed {
                _ if position.ending() == Some(Ending::OutOfReach) => words.get("ending.out-of-reach").into(),
                0 => words.get("meld.covers").into(),
                _ => {
                    let all = voice.points(position.rules().trick_points());
                    words.fill("meld.needs", &[&voice.team(declarer.team()), &voice.points(needed), &all])
                }
            });
        let foot = el("div.foot")
            .maybe(outlook.map(|outlook| say("p.note", &outlook)))
            .child(self.go_on(words.get("meld.continue")));
        el("section.panel.paper.meld-panel")
            .child(say("h2", words.get("meld")))
            .child(scroller("div.scrolls", words.get("meld")).child(voice.melds()))
            .child(foot)
    }

    /// The button that ends a pause; once pressed at an online table, a word on the wait for the others.
    pub fn go_on(&self, label: &str) -> Node {
        let (words, shown) = (self.voice.words, self.voice.shown);
        let seconds = self.presenter.countdown(self.app.now).map(|countdown| countdown.left.div_ceil(1000));
        let timed = |text: &str| {
            seconds.map_or(text.into(), |seconds| words.fill("with-seconds", &[&text, &seconds]))
        };
        let connected = self.app.online.as_ref().is_none_or(|online| online.is_joined());
        if connected && shown.own.is_some_and(|own| shown.reading[own.seat]) {
            action("button.primary", &timed(label), "continue").preferred()
        } else {
            say("p.waiting", &timed(words.get("waiting")))
        }
    }
}
