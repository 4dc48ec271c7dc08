//! Every hand face up, and what lies between them.

use super::model::StepView;
use crate::{
    i18n::{events, t, two_handed},
    rules::{Action, Cards, Seat, TwoHanded},
    settings::Sort,
    ui::{
        cards::{face, picture, spread, suit_name},
        layout::{arrange, compass, reading_order},
        node::{Node, el, text},
    },
};

/// Trump, the bid and what it still needs, as they stand at this step.
pub fn contract(view: &StepView) -> Node {
    let (f, position) = (&view.formatter, view.hand.position());
    let bid = match position.contract() {
        Some((declarer, bid)) => {
            t!(f, "review.contract", side = f.side(f.seating.side_of(declarer)), bid = f.points(bid))
        }
        None => match position.two_handed().map(TwoHanded::stock_left) {
            Some(0) => t!(f, "stock.gone"),
            Some(count) => f.labelled(&t!(f, "stock"), &count.to_string()),
            None => t!(f, "auction"),
        },
    };
    let needs = events::progress(f, position).map(|needs| text("span.needs", needs));
    el("p.facts")
        .children(position.trump().map(|trump| suit_name(trump, f)))
        .child(text("span", bid))
        .children(needs)
}

pub fn board(view: &StepView) -> Node {
    let f = &view.formatter;
    el("div.board")
        .attr("data-players", f.seating.players())
        .children(reading_order(f.seating, f.south()).flat_map(|seat| {
            let holder = el("div.holder").child(plate(view, seat)).child(cards(view, seat));
            [holder, spot(view, seat)]
                .map(|node| node.key(seat).attr("data-side", compass(f.seating, f.south(), seat)))
        }))
        .children(face_down(view))
}

/// The kitty until it is taken, and then the buried cards; or the card under the stock.
fn face_down(view: &StepView) -> Option<Node> {
    let (f, position) = (&view.formatter, view.hand.position());
    let (label, cards) = match position.contract() {
        _ if let Some(state) = position.two_handed() => {
            (t!(f, "stock.turned-up"), Cards::from_iter(state.under_stock()))
        }
        None => (t!(f, "kitty"), view.hand.record().kitty),
        Some(_) if position.buried().is_empty() => (t!(f, "kitty"), position.kitty()),
        Some(_) => (t!(f, "buried"), position.buried()),
    };
    (!cards.is_empty()).then(|| el("p.aside-cards").child(text("span", label)).child(spread(cards, f)))
}

fn plate(view: &StepView, seat: Seat) -> Node {
    let (f, position) = (&view.formatter, view.hand.position());
    let note = match position.meld_is_laid() {
        true => Some(t!(f, "review.meld", meld = f.points(position.meld()[seat]))),
        false => (position.dealer() == seat).then(|| t!(f, "review.dealer")),
    };
    let is_declarer = position.contract().is_some_and(|(declarer, _)| declarer == seat);
    el("p.name")
        .child(text("b", f.name(seat)).flag("data-turn", position.turn() == Some(seat)))
        .children(is_declarer.then(|| text("span.declarer", t!(f, "review.declarer"))))
        .children(note.map(|note| text("span", note)))
}

fn cards_of(action: Action) -> Cards {
    match action {
        Action::Play(card) => Cards::from_iter([card]),
        Action::Give(cards) | Action::Bury(cards) | Action::Meld(cards, _) => cards,
        _ => Cards::EMPTY,
    }
}

/// Before a decision, the cards that were chosen are raised, and so are better ones.
fn cards(view: &StepView, seat: Seat) -> Node {
    let (f, cards) = (&view.formatter, view.hand.held()[seat]);
    let decision = view.decision.as_ref().filter(|_| f.is_viewer(seat));
    let played = decision.map_or(Cards::EMPTY, |decision| cards_of(decision.played));
    let better = decision.and_then(|decision| decision.better.as_ref()).map(|better| cards_of(better.action));
    let face_up = view.hand.position().two_handed().map_or(Cards::EMPTY, |state| state.face_up(seat));
    let row = el("div.spread").children(arrange(cards, Sort::HighFirst, None).into_iter().map(|held| {
        let is_among = |cards: Cards| held.copy < cards.count(held.card);
        face(el("span.card"), held.card, f)
            .key(held)
            .flag("data-face-up", is_among(face_up))
            .flag("data-chosen", is_among(played))
            .flag("data-worse", is_among(played) && better.is_some_and(|better| !is_among(better)))
            .flag("data-better", better.is_some_and(is_among))
    }));
    let melded = (!face_up.is_empty()).then(|| two_handed::face_up(f, view.hand.position(), seat)).flatten();
    let label = melded.map_or(f.cards(cards), |melded| format!("{}. {melded}", f.cards(cards)));
    if cards.is_empty() { row } else { row.image(label) }
}

/// The seat's card in the trick; before the play, its last call.
fn spot(view: &StepView, seat: Seat) -> Node {
    let f = &view.formatter;
    let Some(trick) = view.trick else {
        let call = view.hand.position().auction().calls().iter().rfind(|call| call.seat == seat);
        return el("div.spot").children(call.map(|call| text("span.said", f.call(call.bid))));
    };
    let card = trick.plays().find(|play| play.0 == seat).map(|play| {
        picture(play.1, f).flag("data-winning", trick.winning() == Some(play) && trick.cards().len() > 1)
    });
    el("div.spot")
        .children(card)
        .children((trick.leader() == seat).then(|| text("span.first", t!(f, "trick.led"))))
}
