use crate::{
    rules::{Card, Cards, Suit},
    web::{
        messages::Messages,
        node::{Node, el, say},
    },
};

/// A card's face on the given element. The style sheet paints the pips and the courts.
pub fn face(node: Node, card: Card, words: &Messages) -> Node {
    let letter = card.rank.letter();
    node.attr("data-suit", &card.suit.to_string())
        .attr("data-rank", &letter.to_string())
        .child(el("span.art"))
        .child(el("span.corner").attr("data-index", words.of("index", &letter)))
        .child(el("span.corner.far").attr("data-index", words.of("index", &letter)))
}

/// A card that is only looked at.
pub fn picture(card: Card, words: &Messages) -> Node {
    face(el("span.card"), card, words).attr("role", "img").label(&words.card(card))
}

/// Overlapping cards, named together.
pub fn spread(cards: Cards, words: &Messages) -> Node {
    let mut row = el("span.spread")
        .attr("role", "img")
        .label(&words.cards(cards))
        .vars(&[("count", cards.len() as i32)]);
    cards.iter().for_each(|card| row.push(face(el("span.card"), card, words)));
    row
}

pub fn suit_sign(suit: Suit, words: &Messages) -> Node {
    el("span.sign").attr("data-suit", &suit.to_string()).attr("role", "img").label(words.suit(suit))
}

/// A suit's sign beside its name.
pub fn suit_name(suit: Suit, words: &Messages) -> Node {
    el("span.suit-name")
        .child(el("span.sign").attr("data-suit", &suit.to_string()))
        .child(say("span", words.suit(suit)))
}
