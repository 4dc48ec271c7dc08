//! Parts of a hand or a game that both the table and its dialogs show.

use super::{
    cards::{picture, spread, suit_sign},
    controls::{figure, grid, row},
    layout::compass,
    node::{Node, el, text},
};
use crate::{
    i18n::{Formatter, events, t},
    rules::{Card, Cards, HandScore, Position, Seat, Side, Trick},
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

/// The cards played, each at its player's side, with the lead and the winning card marked.
/// `decorate` may add to each card's slot.
pub fn trick(f: &Formatter, trick: &Trick, decorate: impl Fn(Node, (Seat, Card)) -> Node) -> Node {
    let slots = trick.plays().map(|play @ (seat, card)| {
        let is_winning = Some(play) == trick.winning() && trick.cards().len() > 1;
        let slot = el("div.slot")
            .key(seat)
            .attr("data-side", compass(f.seating, f.south(), seat))
            .child(text("span.unseen", f.name(seat)))
            .child(picture(card, f).flag("data-winning", is_winning))
            .children((seat == trick.leader()).then(|| text("span.led", t!(f, "trick.led"))));
        decorate(slot, play)
    });
    el("div.trick").attr("data-players", f.seating.players()).group(t!(f, "trick")).children(slots)
}

/// A row for each finished trick and a column for each seat, with the lead and the winning card marked.
pub fn all_tricks(f: &Formatter, position: &Position) -> Node {
    let seats = || f.seating.clockwise_from(f.south());
    let rows = position.tricks().iter().map(|trick| {
        el("tr").children(seats().filter_map(|seat| {
            let play = trick.plays().find(|play| play.0 == seat)?;
            let led = (seat == trick.leader()).then(|| text("small", t!(f, "trick.led")));
            Some(
                el("td")
                    .child(picture(play.1, f).flag("data-winning", Some(play) == trick.winning()))
                    .children(led),
            )
        }))
    });
    grid("table.calls.all-tricks", seats().map(|seat| f.name(seat).into()), rows)
}

/// Every hand so far: its bid, and a row for each side with the running total.
pub fn score_sheet(f: &Formatter, sheet: &[HandScore]) -> Node {
    if sheet.is_empty() {
        return text("p", t!(f, "sheet.empty"));
    }
    let (mut totals, mut rows) = (f.seating.by_side(|_| 0), Vec::new());
    for (hand, number) in sheet.iter().zip(1..) {
        let contract = el("th")
            .attr("colspan", 5)
            .child(text("span", format!("{number}. {}", f.outcome(hand))))
            .children(hand.trump.map(|trump| suit_sign(trump, f)));
        rows.push(
            el("tr.declared").flag("data-set", hand.contract().is_some() && !hand.made()).child(contract),
        );
        for side in f.sides() {
            totals[side] += hand.score[side];
            let [meld, tricks, total] =
                [hand.side_meld(side), hand.tricks[side], totals[side]].map(|it| f.points(it));
            rows.push(row("tr", f.side(side), [meld, tricks, f.scale.signed(hand.score[side]), total]));
        }
    }
    let headings = [
        String::new(),
        t!(f, "sheet.meld"),
        t!(f, "score.tricks"),
        t!(f, "sheet.score"),
        t!(f, "score.total"),
    ];
    grid("table.figures.sheet", headings, rows)
}
