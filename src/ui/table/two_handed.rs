//! What only the two-handed table has: the stock, the other player's face-up cards, and the choice of a meld.

use super::{bidding::action_button, model::TableView};
use crate::{
    i18n::{about, t, two_handed},
    rules::{Action, Cards, MeldKind, MeldOffer, Seat, TwoHanded, View},
    settings::Sort,
    table::Stage,
    ui::{
        cards::{face, picture, spread},
        command::TableCommand,
        controls::figure,
        layout::arrange,
        node::{Node, el, text},
    },
};

pub const STOCK: &str = ".stock > .pile";
/// The stock is drawn with a back for so many cards.
const CARDS_PER_BACK: usize = 4;

/// The state while its cards lie on the felt.
fn in_play<'a>(view: &'a TableView) -> Option<&'a TwoHanded> {
    view.position().two_handed().filter(|_| matches!(view.stage, Stage::Play | Stage::Declare))
}

pub fn stock(view: &TableView) -> Option<Node> {
    let (f, state) = (&view.formatter, in_play(view)?);
    let Some(bottom) = state.under_stock() else { return Some(empty_stock(view, state)) };
    let backs = (0..state.stock_left().div_ceil(CARDS_PER_BACK) as i32)
        .map(|place| el("span.back").vars(&[("place", place)]));
    let pile = el("span.pile").child(face(el("span.card"), bottom, f).key(bottom)).children(backs);
    let count = figure("p", t!(f, "stock"), state.stock_left().to_string());
    Some(el("div.stock").image(two_handed::stock(f, state)).child(pile).child(count))
}

/// It shows the last hidden card for one trick, unless the player has drawn that.
fn empty_stock(view: &TableView, state: &TwoHanded) -> Node {
    let f = &view.formatter;
    let drawer = two_handed::last_drawer(view.position()).filter(|&seat| !f.is_viewer(seat));
    let last =
        state.last_drawn().zip(drawer).filter(|_| view.trick_number() == view.position().rules().hand_size());
    let last = last.map(|(card, seat)| {
        el("p.last-drawn")
            .child(text("small", t!(f, "stock.last", name = f.name(seat))))
            .child(picture(card, f))
    });
    el("div.stock.gone")
        .child(el("p.duty").child(text("small", t!(f, "stock.gone"))).child(text("b", t!(f, "stock.follow"))))
        .children(last)
}

/// The player's own lie with their hand, and a spectator has both seats' here.
pub fn face_up(view: &TableView, seat: Seat) -> Option<Node> {
    let (f, state) = (&view.formatter, in_play(view)?);
    let cards = arrange(state.face_up(seat), Sort::HighFirst, None);
    let label = two_handed::face_up(f, view.position(), seat).filter(|_| !f.is_viewer(seat))?;
    Some(
        el("div.face-up")
            .key(seat)
            .flag("data-near", seat == f.south())
            .image(label)
            .vars(&[("count", cards.len() as i32)])
            .child(text("small", about!(f, "face-up", seat)))
            .child(
                el("span.row")
                    .children(cards.into_iter().map(|held| face(el("span.card"), held.card, f).key(held))),
            ),
    )
}

/// What the seat has scored since the last trick was won, until the next one is.
pub fn latest_melds(view: &TableView, seat: Seat) -> Option<Node> {
    let (f, state, position) = (&view.formatter, in_play(view)?, view.position());
    let in_trick =
        position.trick()?.cards().len() + view.finished_trick.map_or(0, |trick| trick.cards().len());
    let since = position.actions().iter().rev().skip(in_trick).take_while(|action| action.is_declaration());
    // The dealer's dix has no action.
    let count =
        if view.trick_number() == 0 { 1 } else { since.filter(|&&action| action != Action::NoMeld).count() };
    let melds = &state.melds()[state.melds().len().saturating_sub(count)..];
    let (_, last) = melds.last().filter(|(melder, _)| *melder == seat)?;
    let points = f.scale.signed(melds.iter().map(|(_, meld)| meld.points).sum());
    let bubble = el("p.bubble.melded").key(state.melds().len()).flag("data-high", true);
    Some(bubble.child(text("b", points)).child(text("span", f.meld(last))))
}

/// The card on its way from the stock to another player.
pub fn drawn_card(view: &TableView) -> Option<Node> {
    let draws = in_play(view).map(TwoHanded::draws).filter(|&draws| draws > 0)?;
    Some(el("div.packets.drawn").key(draws).measured_to(STOCK).child(el("span.back")))
}

/// The player's view, if they have a dix or a meld to choose from.
fn choosing<'a>(view: &'a TableView) -> Option<&'a View> {
    view.decision.as_ref().filter(|own| view.stage == Stage::Declare && !own.must_decline())
}

/// It stands in the prompt, where it is in sight however many melds there are.
pub fn decline_button(view: &TableView) -> Option<Node> {
    choosing(view)
        .map(|_| action_button(view, "button.decline", view.formatter.action(Action::NoMeld), Action::NoMeld))
}

pub fn offers(view: &TableView) -> Option<Node> {
    let (f, state, own) = (&view.formatter, in_play(view)?, choosing(view)?);
    let (melds, mut buttons) = (own.meld_offers(), Vec::new());
    for action in own.declarations() {
        let dix = |card| (f.action(action), Cards::from_iter([card]), MeldKind::Dix.points(1, own.rules()));
        let (name, cards, points) = match (action, melds.iter().find(|offer| offer.action == action)) {
            (Action::Meld(_, Some(twin)), Some(MeldOffer { meld, .. })) => {
                (t!(f, "declare.with", meld = f.meld(meld), card = f.card(twin)), meld.cards, meld.points)
            }
            (_, Some(MeldOffer { meld, .. })) => (f.meld(meld), meld.cards, meld.points),
            (Action::Exchange, _) => dix(state.bottom()),
            (Action::Dix, _) => dix(state.dix()),
            _ => continue,
        };
        let button = el("button.offer")
            .key(action)
            .on_click(TableCommand::Act(action))
            .flag("data-hinted", view.is_hinted(action))
            .flag("data-focus", buttons.is_empty());
        buttons.push(
            button
                .child(spread(cards, f))
                .child(text("b", f.scale.signed(points)))
                .child(text("span.name", name)),
        );
    }
    let panel = el("div.panel.offers").key(own.position().actions().len()).group(t!(f, "declare"));
    Some(panel.children(buttons))
}
