//! The player's own cards.

use super::{
    guide::GuidePanel,
    model::TableView,
    seats::{DEALERS_FACE, PACKETS, deal_order},
    two_handed::STOCK,
};
use crate::{
    i18n::{about, t},
    rules::{Action, Card, Cards, Melds},
    table::Stage,
    ui::{
        cards::face,
        command::{HeldCard, TableCommand},
        layout::arrange,
        node::{Node, el},
    },
};

/// An upright phone shows more cards than this in two rows.
const ONE_ROW_AT_MOST: usize = 7;

/// The kitty until the player has buried, and the cards that the partner has passed until the player's first card.
fn received(view: &TableView) -> Cards {
    let (f, position) = (&view.formatter, view.position());
    if holds_kitty(view) {
        return position.kitty();
    }
    let partner =
        f.viewer.and_then(|seat| f.seating.partner(seat)).filter(|_| position.played(f.south()).is_empty());
    let passed = position.passed_cards().into_iter().find(|&(giver, _)| Some(giver) == partner);
    passed.map_or(Cards::EMPTY, |(_, cards)| cards)
}

/// The card that the player has drawn, until they play one.
fn drawn(view: &TableView) -> Option<Card> {
    let (own, position) = (view.snapshot.own?, view.position());
    own.drawn
        .filter(|_| position.played(own.seat).len() == position.two_handed().map_or(0, |state| state.draws()))
}

fn holds_kitty(view: &TableView) -> bool {
    matches!(view.snapshot.stage, Stage::Trump | Stage::Bury)
        && view.snapshot.turn().is_some_and(|seat| view.formatter.is_viewer(seat))
}

pub fn hand(view: &TableView) -> Node {
    let (f, draft) = (&view.formatter, view.draft);
    let face_up = view.position().two_handed().map_or(Cards::EMPTY, |state| state.face_up(f.south()));
    let is_face_up = |held: &HeldCard| held.copy < face_up.count(held.card);
    let (mut cards, hidden): (Vec<_>, Vec<_>) =
        arrange(view.own_cards(), view.settings.sort, view.position().trump())
            .into_iter()
            .partition(is_face_up);
    // Face-up cards come first, and an empty place parts them from the others.
    let (laid, gap) = (cards.len(), usize::from(!cards.is_empty() && !hidden.is_empty()));
    cards.extend(hidden);
    let legal = view.decision.as_ref().map_or(Cards::EMPTY, |own| own.legal_cards());
    let is_giving = match view.guide() {
        Some(guide) if guide.panel.is_some() => guide.selects,
        _ => view.decision.is_some() && matches!(view.snapshot.stage, Stage::Give | Stage::Bury),
    };
    let received = received(view);
    let supposed = view.guide().and_then(|guide| match guide.panel {
        Some(GuidePanel::Melds { trump, .. }) => Some(trump),
        _ => None,
    });
    let (trump, rules) = (view.position().trump().or(supposed), view.position().rules());
    let lit = view.lit_suit.map_or(Cards::EMPTY, |suit| Melds::of(view.own_cards(), suit, rules).shown);
    let first_legal = cards.iter().position(|held| legal.has(held.card));
    let back_row = if laid == 0 && cards.len() > ONE_ROW_AT_MOST { cards.len().div_ceil(2) } else { laid };
    let drawn =
        drawn(view).map(|card| HeldCard { card, copy: view.own_cards().count(card).saturating_sub(1) });

    let nodes = cards.iter().enumerate().map(|(place, &held)| {
        let HeldCard { card, copy } = held;
        let (is_legal, is_received) = (legal.has(card), copy < received.count(card));
        let (is_dimmed, is_start) = (first_legal.is_some() && !is_legal, place == first_legal.unwrap_or(0));
        let (row, column, columns) = match place.checked_sub(back_row) {
            None => (1, place, back_row),
            Some(column) => (0, column, cards.len() - back_row),
        };
        let mut label = f.card(card);
        if Some(card.suit) == trump {
            label = t!(f, "card.trump", card = label);
        }
        if is_received {
            label = if holds_kitty(view) {
                t!(f, "card.from-kitty", card = label)
            } else {
                t!(f, "card.received", card = label)
            };
        }
        if is_face_up(&held) {
            label = t!(f, "card.face-up", card = label);
        }
        if drawn == Some(held) {
            label = t!(f, "card.drawn", card = label);
        }
        if is_dimmed {
            label = t!(f, "card.illegal", card = label);
        }
        let node = face(el("button.card"), card, f)
            .key(held)
            .attr("data-card", held)
            .attr("tabindex", if is_legal || is_start { 0 } else { -1 })
            .label(label)
            .flag("data-received", is_received || drawn == Some(held))
            .flag("data-face-up", is_face_up(&held))
            .flag("data-trump", Some(card.suit) == trump)
            .flag("data-lit", copy < lit.count(card))
            .flag("data-dimmed", is_dimmed)
            .flag("data-lifted", draft.lifted == Some(held) || draft.marked.contains(&held))
            .flag("data-focus", is_start && (is_legal || is_giving))
            .flag("data-hinted", copy == 0 && view.is_hinted(Action::Play(card)))
            .vars(&[
                ("place", (place + if place < laid { 0 } else { gap }) as i32),
                ("places", (cards.len() + gap) as i32),
                ("packet", (place * PACKETS / cards.len()) as i32),
                ("row", row),
                ("column", column as i32),
                ("columns", columns as i32),
            ]);
        let node = if drawn == Some(held) { node.measured_to(STOCK) } else { node };
        match (is_legal, is_giving) {
            (true, _) => node.on_click(TableCommand::Play { card, copy }),
            (_, true) => {
                node.on_click(TableCommand::Select { card, copy }).pressed(draft.marked.contains(&held))
            }
            _ => node.on_click(TableCommand::Try(card)),
        }
    });
    el("div.hand")
        .heavy()
        .key(view.snapshot.hand_index())
        .group(t!(f, "your-hand"))
        .attr("tabindex", -1)
        .flag("data-dealing", view.is_dealing())
        .attr("data-laid", if laid > 0 { about!(f, "face-up", f.south()) } else { String::new() })
        .vars(&[
            ("order", deal_order(view, f.south())),
            ("laid", laid as i32),
            ("slots", (cards.len() + gap) as i32),
        ])
        .measured_to(DEALERS_FACE)
        .children(nodes)
}
