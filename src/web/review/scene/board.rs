//! The four hands, face up, and what lies between them.

use super::Scene;
use crate::{
    rules::{Action, Cards, Seat},
    web::{
        node::{Node, el, say},
        scene::{
            cards::{face, picture, suit_name},
            hand::arrange,
        },
        stored::Sort,
    },
};

fn cards_of(action: Action) -> Cards {
    match action {
        Action::Play(card) => Cards::from_iter([card]),
        Action::Give(cards) => cards,
        _ => Cards::EMPTY,
    }
}

impl Scene<'_> {
    /// Trump, the bid and the tricks, as they stand at this step.
    pub(super) fn facts(&self) -> Node {
        let (voice, words, position) = (&self.voice, self.words, self.study.now().position());
        let mut facts = el("p.facts").maybe(position.trump().map(|trump| suit_name(trump, words)));
        let Some((declarer, bid)) = position.contract() else {
            return facts.child(say("span", words.get("auction")));
        };
        facts.push(say(
            "span",
            &words.fill("review.contract", &[&voice.team(declarer.team()), &voice.points(bid)]),
        ));
        facts.maybe(position.still_needed().map(|needed| match needed {
            0 => say("span.needs", words.get("review.made")),
            _ => say("span.needs", &words.fill("review.needs", &[&voice.points(needed)])),
        }))
    }

    pub(super) fn board(&self) -> Node {
        let seats = (1..=4).map(|places| self.study.seat.after(places));
        seats.fold(el("div.board"), |board, seat| board.child(self.holder(seat)).child(self.spot(seat)))
    }

    fn holder(&self, seat: Seat) -> Node {
        let (voice, words, position) = (&self.voice, self.words, self.study.now().position());
        let note = match position.meld_is_laid() {
            true => Some(words.fill("review.meld", &[&voice.points(position.meld()[seat])])),
            false => (position.dealer() == seat).then(|| words.get("dealer").to_lowercase()),
        };
        let is_declarer = position.contract().is_some_and(|(declarer, _)| declarer == seat);
        let plate = el("p.name")
            .child(say("b", voice.name(seat)).flag("data-turn", position.turn() == Some(seat)))
            .maybe(is_declarer.then(|| say("span.declarer", words.get("review.declarer"))))
            .maybe(note.map(|note| say("span", &note)));
        el("div.holder")
            .key(&seat.to_string())
            .attr("data-side", voice.side(seat))
            .child(plate)
            .child(self.cards(seat))
    }

    /// Before a decision, the cards that were chosen are raised, and so are better ones.
    fn cards(&self, seat: Seat) -> Node {
        let held = self.study.now().held()[seat];
        let decision = self.study.decision().filter(|_| seat == self.study.seat);
        let played = decision.map_or(Cards::EMPTY, |(played, _)| cards_of(played));
        let mistake = decision.and_then(|(_, found)| found).filter(|found| found.verdict.is_mistake());
        let better = mistake.map_or(Cards::EMPTY, |found| cards_of(found.verdict.best));
        let mut row = el("div.spread");
        for held in arrange(held, Sort::High, None) {
            let is_among = |cards: Cards| held.copy < cards.count(held.card);
            row.push(
                face(el("span.card"), held.card, self.words)
                    .key(&held.to_string())
                    .flag("data-chosen", is_among(played))
                    .flag("data-worse", mistake.is_some() && is_among(played) && !is_among(better))
                    .flag("data-better", is_among(better)),
            );
        }
        if held.is_empty() { row } else { row.attr("role", "img").label(&self.words.cards(held)) }
    }

    /// The seat's card in the trick; before the play, its last call.
    fn spot(&self, seat: Seat) -> Node {
        let spot = el("div.spot").key(&seat.to_string()).attr("data-side", self.voice.side(seat));
        let Some(trick) = self.study.trick() else {
            let call = self.study.now().position().auction().calls().iter().rfind(|call| call.seat == seat);
            let text =
                call.map(|call| call.bid.map_or(self.words.get("pass").into(), |bid| self.voice.points(bid)));
            return spot.maybe(text.map(|text| say("span.said", &text)));
        };
        let card = trick.plays().find(|play| play.0 == seat).map(|play| {
            picture(play.1, self.words)
                .flag("data-winning", trick.winning() == Some(play) && trick.cards().len() > 1)
        });
        spot.maybe(card)
            .maybe((trick.leader() == seat).then(|| say("span.first", self.words.get("trick.led"))))
    }
}
