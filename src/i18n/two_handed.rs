//! What happens only in the two-handed game, in sentences.

use super::{
    formatter::Formatter,
    keys::{about, t},
};
use crate::rules::{Action, Card, Meld, Position, Seat, TwoHanded};

/// As in "Royal marriage: 40".
pub fn meld_line(f: &Formatter, meld: &Meld) -> String {
    f.labelled(&f.meld(meld), &f.points(meld.points))
}

/// The stock as it stands.
pub fn stock(f: &Formatter, state: &TwoHanded) -> String {
    match state.under_stock() {
        Some(card) => t!(f, "say.stock", count = state.stock_left(), card = f.card(card)),
        None => t!(f, "say.stock-gone"),
    }
}

/// The seat's face-up cards, if it has any.
pub fn face_up(f: &Formatter, position: &Position, seat: Seat) -> Option<String> {
    let cards = position.shown()[seat];
    (!cards.is_empty()).then(|| format!("{}: {}.", about!(f, "face-up", seat), f.cards(cards)))
}

/// Who drew the stock's last hidden card.
pub fn last_drawer(position: &Position) -> Option<Seat> {
    Some(position.tricks().get(position.rules().hand_size() - 1)?.winning()?.0)
}

/// What the actions since `before` have brought; with no `before`, how the hand stands. `drawn` is the viewer's last draw.
pub fn changes(
    f: &Formatter,
    before: Option<&Position>,
    position: &Position,
    drawn: Option<Card>,
) -> Vec<String> {
    let Some(state) = position.two_handed() else { return Vec::new() };
    let Some(earlier) = before.and_then(Position::two_handed) else {
        let is_dealt = position.actions().is_empty() && !state.melds().is_empty();
        let dix = is_dealt.then(|| about!(f, "say.dealers-dix", position.dealer()));
        let face_up = f.seating.seats().filter_map(|seat| face_up(f, position, seat));
        return [stock(f, state)].into_iter().chain(dix).chain(face_up).collect();
    };
    let melds = state.melds().iter().skip(earlier.melds().len());
    let mut lines: Vec<String> = melds.map(|(_, meld)| meld_line(f, meld) + ".").collect();
    let swapped = earlier.under_stock().zip(state.under_stock()).filter(|(was, is)| was != is);
    lines.extend(swapped.map(|(card, _)| t!(f, "say.swapped-for", card = f.card(card))));
    let has_drawn = matches!(position.actions().last(), Some(Action::Meld(..) | Action::NoMeld));
    lines.extend(
        drawn.filter(|_| has_drawn).map(|card| about!(f, "say.draws", f.south(), card = f.card(card))),
    );
    if let Some((card, seat)) =
        state.last_drawn().zip(last_drawer(position)).filter(|_| earlier.stock_left() > 0)
    {
        lines.extend((!f.is_viewer(seat)).then(|| about!(f, "say.draws", seat, card = f.card(card))));
        lines.push(stock(f, state));
    }
    lines
}
