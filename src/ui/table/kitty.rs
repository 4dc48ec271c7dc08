//! The kitty: face down, turned up, and the choice of cards to bury.

use super::{bidding::confirm_button, model::TableView};
use crate::{
    i18n::{events, t},
    rules::{Action, View},
    table::Stage,
    ui::{
        cards::{picture, spread},
        node::{Node, el, text},
    },
};

/// The kitty during the auction, and the buried cards during the play.
pub fn face_down(view: &TableView) -> Option<Node> {
    let (f, count) = (&view.formatter, view.position().rules().kitty);
    let label = match view.stage {
        Stage::Bid if count > 0 => t!(f, "kitty"),
        Stage::Play if count > 0 => t!(f, "buried"),
        _ => return None,
    };
    let backs = el("span.pile")
        .vars(&[("count", count as i32)])
        .children((0..count).map(|place| el("span.back").vars(&[("place", place as i32)])));
    Some(el("div.kitty").image(format!("{label}: {count}")).child(backs).child(text("small", label)))
}

/// For those who wait while the declarer decides.
pub fn turned_up(view: &TableView) -> Option<Node> {
    let (f, kitty) = (&view.formatter, view.position().kitty());
    let cards = el("div.turned")
        .vars(&[("count", kitty.len() as i32)])
        .children(kitty.iter().map(|card| picture(card, f)));
    (!kitty.is_empty())
        .then(|| el("div.panel.quiet.shown-kitty").child(text("p.lead", t!(f, "kitty"))).child(cards))
}

pub fn bury_panel(view: &TableView, own: &View) -> Node {
    let (f, chosen) = (&view.formatter, view.draft.marked_cards());
    let (effect, is_loss) = events::meld_after_burying(f, own, chosen).unwrap_or_default();
    let label = if is_loss { t!(f, "bury.confirm-loss") } else { t!(f, "bury.confirm") };
    el("div.panel.giving")
        .child(text("p.note.bury-advice", t!(f, "bury.advice")))
        .child(el("div.tray").children((!chosen.is_empty()).then(|| spread(chosen, f))))
        .child(text(if is_loss { "p.note.effect.warning" } else { "p.note.effect" }, effect))
        .child(confirm_button(view, label, Action::Bury(chosen), own.rules().kitty))
}
