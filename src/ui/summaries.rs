//! Parts of a hand or a game that both the table and its dialogs show.

use super::{
    cards::{picture, spread, suit_sign},
    controls::{figure, grid, row},
    layout::compass,
    node::{Node, el, text},
};
use crate::{
    i18n::{Formatter, events, t},
    rules::{Cards, Ending, HandScore, Position, Side, Trick},
};

/// Every call so far, a column for each seat.
pub fn auction(f: &Formatter, position: &Position) -> Node {
    let mut calls = position.auction().calls().iter().peekable();
    let Some(first) = calls.peek() else { return text("p", t!(f, "auction.empty")) };
    let seats: Vec<_> = f.seating.clockwise_from(first.seat).collect();
    let rounds = std::iter::from_fn(|| {
        calls.peek()?;
        let cells =
            seats.iter().map(|&seat| calls.next_if(|call| call.seat == seat).map(|call| f.call(call.bid)));
        Some(el("tr").children(cells.map(|call| text("td", call.unwrap_or_default()))))
    });
    grid("table.calls", seats.iter().map(|&seat| f.name(seat).into()), rounds)
}

/// Every meld face up, named and summed, side by side.
pub fn melds(f: &Formatter, position: &Position) -> Node {
    el("div.melds")
        .attr("data-players", f.seating.players())
        .children(f.sides().map(|side| side_melds(f, position, side)))
}

fn side_melds(f: &Formatter, position: &Position, side: Side) -> Node {
    let sum = position.side_meld(side);
    let is_lost = position.rules().counted_meld(sum) < sum;
    let heading = el("h3")
        .child(text("span", f.side(side)))
        .child(text(if is_lost { "s" } else { "b" }, f.points(sum)))
        .children(is_lost.then(|| text("small", t!(f, "meld.too-small"))));
    let seats = f.seating.clockwise_from(f.south()).filter(|&seat| f.seating.side_of(seat) == side);
    el("div.team").child(heading).children(seats.map(|seat| {
        let cards = position.shown()[seat];
        el("div.meld")
            .children(
                f.seating
                    .partner(seat)
                    .map(|_| figure("p.owner", f.name(seat), f.points(position.meld()[seat]))),
            )
            .children((!cards.is_empty()).then(|| spread(cards, f)))
            .child(text("p.names", events::meld_list(f, position, seat, "\u{a0}· ")))
    }))
}

/// The kitty as it was turned up, and the buried cards as far as the viewer may see them.
pub fn kitty(f: &Formatter, position: &Position) -> Option<Node> {
    let pile = |label: String, cards: Cards| {
        (!cards.is_empty()).then(|| el("p").child(text("span", label)).child(spread(cards, f)))
    };
    let kitty = pile(t!(f, "kitty"), position.kitty())?;
    Some(el("div.piles").child(kitty).children(pile(t!(f, "buried"), position.buried())))
}

/// A slot for each seat, with the leader and the winning card marked.
/// `own_card_from` is where the viewer's card flies in from, in half cards from the middle of the hand.
pub fn trick(f: &Formatter, trick: &Trick, own_card_from: i32) -> Node {
    let slots = f.seating.clockwise_from(trick.leader()).map(|seat| {
        let play = trick.plays().find(|play| play.0 == seat);
        let is_winning = play == trick.winning() && trick.cards().len() > 1;
        el("div.slot")
            .attr("data-side", compass(f.seating, f.south(), seat))
            .children(play.map(|_| text("span.unseen", f.name(seat))))
            .children(play.map(|(_, card)| picture(card, f).key(card).flag("data-winning", is_winning)))
            .children((seat == trick.leader()).then(|| text("span.led", t!(f, "trick.led"))))
    });
    el("div.trick")
        .attr("data-players", f.seating.players())
        .group(t!(f, "trick"))
        .vars(&[("from", own_card_from)])
        .children(slots)
}

/// Every hand so far, with the running totals.
pub fn score_sheet(f: &Formatter, sheet: &[HandScore]) -> Node {
    if sheet.is_empty() {
        return text("p", t!(f, "sheet.empty"));
    }
    let mut totals = f.seating.by_side(|_| 0);
    let rows = sheet.iter().zip(1..).map(|(hand, number)| {
        let bid = format!("{} {}", f.name(hand.declarer), f.points(hand.bid));
        let contract = el("td.declared")
            .child(text(if hand.made() { "span" } else { "s" }, bid))
            .children(hand.trump.map(|trump| suit_sign(trump, f)))
            .children(
                matches!(hand.ending, Ending::MoonMade | Ending::MoonLost)
                    .then(|| text("small", t!(f, "moon.short"))),
            );
        row("tr", number.to_string(), []).child(contract).children(f.sides().map(|side| {
            totals[side] += hand.score[side];
            el("td")
                .child(text("small", f.scale.signed(hand.score[side])))
                .child(text("b", f.points(totals[side])))
        }))
    });
    let headings =
        [t!(f, "sheet.number"), t!(f, "score.bid")].into_iter().chain(f.sides().map(|side| f.side(side)));
    grid("table.figures.sheet", headings, rows)
}
