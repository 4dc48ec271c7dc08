use super::node::{Node, el, text};
use crate::{
    i18n::{Messages, t},
    rules::{Card, Cards, Rank, Suit},
};

/// A card's face on the given element. The style sheet paints the pips and the courts.
pub fn face(node: Node, card: Card, m: &Messages) -> Node {
    let index = t!(m, "index" / Rank(card.rank));
    node.attr("data-suit", card.suit)
        .attr("data-rank", card.rank)
        .child(el("span.art"))
        .child(el("span.corner").attr("data-index", &index))
        .child(el("span.corner.far").attr("data-index", &index))
}

/// A card that is only looked at.
pub fn picture(card: Card, m: &Messages) -> Node {
    face(el("span.card"), card, m).image(m.card(card))
}

/// Overlapping cards, named together.
pub fn spread(cards: Cards, m: &Messages) -> Node {
    el("span.spread")
        .image(m.cards(cards))
        .vars(&[("count", cards.len() as i32)])
        .children(cards.iter().map(|card| face(el("span.card"), card, m)))
}

pub fn suit_sign(suit: Suit, m: &Messages) -> Node {
    el("span.sign").attr("data-suit", suit).image(m.suit(suit))
}

/// A suit's sign beside its name.
pub fn suit_name(suit: Suit, m: &Messages) -> Node {
    el("span.suit-name").child(el("span.sign").attr("data-suit", suit)).child(text("span", m.suit(suit)))
}
