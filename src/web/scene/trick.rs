use super::{Voice, cards::picture, hand::arrange, table::Table};
use crate::{
    rules::{Card, Cards, Trick},
    web::node::{Node, el, say},
};

impl Voice<'_> {
    /// Four fixed slots, with the leader and the card that is winning marked.
    pub fn trick(&self, trick: &Trick, own_card_from: i32) -> Node {
        let winner = trick.winning().map(|(seat, _)| seat);
        let mut slots = el("div.trick")
            .attr("role", "group")
            .label(self.words.get("trick"))
            .vars(&[("from", own_card_from)]);
        for places in 0..4 {
            let (seat, played) = (trick.leader().after(places), trick.cards().get(places));
            let card = played.map(|&card| {
                picture(card, self.words)
                    .key(&card.to_string())
                    .flag("data-winning", winner == Some(seat) && trick.cards().len() > 1)
            });
            slots.push(
                el("div.slot")
                    .attr("data-side", self.side(seat))
                    .maybe(played.map(|_| say("span.unseen", self.name(seat))))
                    .maybe(card)
                    .maybe((places == 0).then(|| say("span.led", self.words.get("trick.led")))),
            );
        }
        slots
    }
}

impl Table<'_> {
    pub fn lingering_trick(&self) -> Option<&Trick> {
        self.voice.shown.position.tricks().last().filter(|_| self.presenter.lingers_until.is_some())
    }

    pub fn trick(&self) -> Option<Node> {
        let (voice, position) = (&self.voice, &self.voice.shown.position);
        let (finished, taken) = (self.lingering_trick(), position.tricks().len());
        let trick = finished.or(position.trick())?;
        let own_card = trick.plays().find(|&(seat, _)| voice.is_own(seat));
        let node = voice
            .trick(trick, own_card.map_or(0, |(_, card)| self.place_in_hand(card)))
            .key(&(taken - usize::from(finished.is_some())).to_string())
            .flag("data-brisk", self.app.claiming);
        Some(match finished.and_then(Trick::winning) {
            Some((winner, _)) => node.attr("data-taken", voice.side(winner)),
            None => node,
        })
    }

    /// Where a card that has just been played stood in the hand, in half steps from its middle.
    fn place_in_hand(&self, card: Card) -> i32 {
        let mut cards = self.voice.shown.own.map_or(Cards::EMPTY, |own| own.cards);
        cards.insert(card);
        let hand = arrange(cards, self.app.settings.sort, self.voice.shown.position.trump());
        2 * hand.iter().rposition(|held| held.card == card).unwrap_or(0) as i32 + 1 - hand.len() as i32
    }
}
