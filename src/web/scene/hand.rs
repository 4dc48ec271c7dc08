//! The player's own cards.

use super::{cards::face, table::Table};
use crate::{
    rules::{Card, Cards, Rank, Suit},
    table::Stage,
    web::{
        app::HeldCard,
        node::{Node, el},
        stored::Sort,
    },
};

/// An upright phone shows more cards than this in two rows.
const ONE_ROW_AT_MOST: usize = 7;

/// The cards from left to right, with black and red suits in turn.
pub fn arrange(cards: Cards, sort: Sort, trump: Option<Suit>) -> Vec<HeldCard> {
    let mut suits = [Suit::Spades, Suit::Hearts, Suit::Clubs, Suit::Diamonds];
    while sort == Sort::Trump && trump.is_some_and(|trump| suits[0] != trump) {
        suits = [suits[1], suits[2], suits[3], suits[0]];
    }
    let mut ranks = Rank::ALL;
    if sort != Sort::Low {
        ranks.reverse();
    }
    let kinds = suits.into_iter().flat_map(|suit| ranks.map(|rank| Card::new(rank, suit)));
    kinds.flat_map(|card| (0..cards.count(card)).map(move |copy| HeldCard { card, copy })).collect()
}

impl Table<'_> {
    /// The cards that the partner has passed to this player, until the first card is led.
    fn received(&self) -> Cards {
        let position = &self.voice.shown.position;
        let gift = position.gifts().into_iter().find(|(giver, _)| self.voice.is_own(giver.partner()));
        gift.filter(|_| position.played(self.voice.south).is_empty()).map_or(Cards::EMPTY, |(_, cards)| cards)
    }

    pub fn hand(&self) -> Node {
        let (words, shown, draft) = (self.voice.words, self.voice.shown, &self.app.draft);
        let own = shown.own.map_or(Cards::EMPTY, |own| own.cards);
        let cards = arrange(own, self.app.settings.sort, shown.position.trump());
        let legal = self.decision.as_ref().map_or(Cards::EMPTY, |view| view.legal_cards());
        let giving = self.decision.is_some() && shown.stage == Stage::Give;
        let received = self.received();
        let first = cards.iter().position(|held| legal.has(held.card));
        let back_row = if cards.len() > ONE_ROW_AT_MOST { cards.len().div_ceil(2) } else { 0 };

        let mut hand = el("div.hand")
            .heavy()
            .key(&shown.position.dealer().to_string())
            .attr("role", "group")
            .attr("tabindex", "-1")
            .label(words.get("your-hand"))
            .flag("data-dealing", shown.stage == Stage::Bid);
        for (place, &held) in cards.iter().enumerate() {
            let HeldCard { card, copy } = held;
            let (is_legal, is_new) = (legal.has(card), copy < received.count(card));
            let (row, column, columns) = match place.checked_sub(back_row) {
                None => (1, place, back_row),
                Some(column) => (0, column, cards.len() - back_row),
            };
            let mut label = words.card(card);
            for (key, applies) in [("card.received", is_new), ("card.illegal", first.is_some() && !is_legal)]
            {
                if applies {
                    label = words.fill(key, &[&label]);
                }
            }
            let is_start = place == first.unwrap_or(0);
            let node = face(el("button.card"), card, words)
                .key(&held.to_string())
                .attr("data-card", &held.to_string())
                .attr("tabindex", if is_legal || giving || is_start { "0" } else { "-1" })
                .label(&label)
                .flag("data-received", is_new)
                .flag("data-dimmed", first.is_some() && !is_legal)
                .flag("data-lifted", draft.lifted == Some(held) || draft.to_give.contains(&held))
                .flag("data-focus", is_start && (is_legal || giving))
                .vars(&[
                    ("place", place as i32),
                    ("places", cards.len() as i32),
                    ("row", row),
                    ("column", column as i32),
                    ("columns", columns as i32),
                ]);
            hand.push(match () {
                _ if is_legal => node.attr("data-action", &format!("play {card}")),
                _ if giving => {
                    node.attr("data-action", &format!("select {card}")).pressed(draft.to_give.contains(&held))
                }
                _ => node.attr("data-ui", "try"),
            });
        }
        hand
    }
}
