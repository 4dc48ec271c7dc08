//! The table: the score, the seats, the middle, the hand and the tools.

mod bars;
mod bidding;
mod hand;
mod kitty;
mod lesson;
mod model;
mod online;
mod pauses;
mod seats;

pub use bars::time_warning;
pub use lesson::{LESSON_BID, lesson};
pub use model::{Draft, Halt, SessionView, SharedTable, SingleHand, TableView};

use super::{
    layout::{arrange, compass, reading_order},
    node::{Node, button, el, text},
    summaries,
};
use crate::{
    i18n::t,
    rules::{Card, Cards},
    table::Stage,
};

pub fn draw(view: &TableView) -> Node {
    let f = &view.formatter;
    el("div.table")
        .heavy()
        .attr("data-stage", view.stage)
        .attr("data-players", f.seating.players())
        .flag("data-your-turn", view.decision.is_some())
        .attr("data-step", view.snapshot.step)
        .flag("data-advised", view.draft.hint.is_some())
        .child(text("h1.unseen", t!(f, "static.title")))
        .child(bars::status(view))
        .children(reading_order(f.seating, f.south()).map(|seat| seats::seat(view, seat)))
        .children(kitty::face_down(view))
        .child(el("div.middle").children(middle(view).map(Node::heavy)))
        .child(bars::prompt(view))
        .child(match view.session.shared.as_ref().filter(|shared| shared.room.seat().is_none()) {
            Some(shared) => online::spectator_line(f, shared),
            None => hand::hand(view),
        })
        .child(bars::tools(view))
}

fn middle(view: &TableView) -> Option<Node> {
    if let Some(halt) = &view.session.halt {
        return Some(halt_panel(view, halt));
    }
    match (view.stage, &view.decision) {
        (Stage::Bid, Some(decision)) => Some(bidding::bid_panel(view, decision)),
        (Stage::Bid, None) => bidding::meld_by_trump(view).map(|melds| el("div.panel.quiet").child(melds)),
        (Stage::Trump, Some(decision)) => Some(bidding::trump_panel(view, decision)),
        (Stage::Give, Some(decision)) => Some(bidding::give_panel(view, decision)),
        (Stage::Bury, Some(decision)) => Some(kitty::bury_panel(view, decision)),
        (Stage::Trump | Stage::Bury | Stage::Give, None) => kitty::turned_up(view),
        (Stage::Meld, _) => Some(pauses::meld_panel(view)),
        (Stage::Play, _) => trick(view),
        (Stage::Score, _) => pauses::score_panel(view),
        (Stage::Over, _) => Some(pauses::result_panel(view)),
    }
}

fn halt_panel(view: &TableView, halt: &Halt) -> Node {
    let f = &view.formatter;
    let why = if halt.is_in_other_tab { t!(f, "halt.other-tab") } else { t!(f, "halt.paused") };
    el("div.panel")
        .key(&why)
        .child(text("p.lead", why).attr("role", "alert"))
        .child(button("button.primary", t!(f, "halt.play-here"), halt.resume.clone()).default_focus())
}

fn trick(view: &TableView) -> Option<Node> {
    let (f, position) = (&view.formatter, view.position());
    let trick = view.finished_trick.or(position.trick())?;
    let own_card = trick.plays().find(|&(seat, _)| f.is_viewer(seat));
    let node = summaries::trick(f, trick, own_card.map_or(0, |(_, card)| place_in_hand(view, card)))
        .key(view.trick_number())
        .flag("data-brisk", view.is_claiming);
    Some(match view.finished_trick.and_then(|trick| trick.winning()) {
        Some((winner, _)) => node.attr("data-taken", compass(f.seating, f.south(), winner)),
        None => node,
    })
}

/// Where a card that has just been played stood in the hand, in half cards from its middle.
fn place_in_hand(view: &TableView, card: Card) -> i32 {
    let hand = arrange(view.own_cards() + Cards::from_iter([card]), view.sort, view.position().trump());
    2 * hand.iter().rposition(|held| held.card == card).unwrap_or(0) as i32 + 1 - hand.len() as i32
}
