//! The table: the score, the seats, the middle, the hand and the tools.

mod bars;
mod bidding;
mod guide;
mod hand;
mod kitty;
mod lesson;
mod melds;
mod model;
mod online;
mod pauses;
mod result;
mod seats;
mod tallies;
mod two_handed;

pub use bars::time_warning;
pub use guide::{GuidePanel, GuideView};
pub use lesson::LESSON_BID;
pub use model::{BidAids, Draft, Halt, LaidMelds, SessionView, SharedTable, SingleHand, TableView};

use super::{
    layout::{arrange, reading_order},
    node::{Node, button, el, text},
    summaries,
};
use crate::{
    i18n::t,
    rules::{Card, Cards, Seat},
    table::Stage,
};

pub fn draw(view: &TableView) -> Node {
    let f = &view.formatter;
    el("div.table")
        .heavy()
        .attr("data-stage", view.stage)
        .attr("data-players", f.seating.players())
        .flag("data-your-turn", view.decision.is_some() && view.snapshot.has_decision())
        .vars(&[("players", f.seating.players() as i32)])
        .attr("data-step", view.snapshot.step)
        .flag("data-advised", view.draft.hint.is_some())
        .flag("data-held", view.guide().is_some_and(|guide| guide.holds_tricks))
        .flag("data-brisk", view.is_claiming)
        .flag("data-crowded", melds::is_crowded(view))
        .flag("data-melds", view.melds.is_some())
        .child(text("h1.unseen", f.title()))
        .child(felt(view))
        .child(bars::status(view))
        .children(reading_order(f.seating, f.south()).map(|seat| seats::seat(view, seat)))
        .children(kitty::face_down(view))
        .children(two_handed::stock(view))
        .children(f.seating.seats().filter_map(|seat| two_handed::face_up(view, seat)))
        .child(el("div.middle").children(middle(view).map(Node::heavy)))
        .children(tallies::tallies(view))
        .child(bars::prompt(view))
        .child(match view.shared().filter(|shared| shared.room.seat().is_none()) {
            Some(shared) => online::spectator_line(f, shared),
            None => hand::hand(view),
        })
        .child(bars::tools(view))
}

/// What stands above the table in an exercise or the guided hand.
pub fn guidance(view: &TableView) -> Option<Node> {
    view.guide().map(guide::bar).or_else(|| lesson::lesson(view))
}

/// The cloth, with the site's logo or the title printed on it.
fn felt(view: &TableView) -> Node {
    let print = match &view.settings.branding.logo {
        Some(logo) => el("img").attr("alt", "").attr("src", logo),
        None => el("span").attr("data-title", view.formatter.title()),
    };
    el("div.felt").attr("aria-hidden", true).child(print)
}

fn middle(view: &TableView) -> Option<Node> {
    if let Some(halt) = &view.session.halt {
        return Some(halt_panel(view, halt));
    }
    match (view.stage, &view.decision) {
        _ if let Some(guide @ GuideView { panel: Some(panel), .. }) = view.guide() => {
            Some(guide::panel(view, guide, panel))
        }
        _ if let Some(laid) = view.melds => Some(melds::melds(view, laid)),
        (Stage::Bid, Some(decision)) => Some(bidding::bid_panel(view, decision)),
        (Stage::Bid, None) => bidding::meld_by_trump(view).map(|melds| el("div.panel.quiet").child(melds)),
        (Stage::Trump, Some(decision)) => Some(bidding::trump_panel(view, decision)),
        (Stage::Give, Some(decision)) => Some(bidding::give_panel(view, decision)),
        (Stage::Bury, Some(decision)) => Some(kitty::bury_panel(view, decision)),
        (Stage::Trump | Stage::Bury | Stage::Give, None) => kitty::turned_up(view),
        (Stage::Declare, _) => two_handed::offers(view),
        (Stage::Meld | Stage::Play, _) => trick(view),
        (Stage::Score, _) => pauses::score_panel(view),
        (Stage::Over, _) => Some(result::result_panel(view)),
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
    let from_its_player = |slot: Node, (seat, card): (Seat, Card)| match f.is_viewer(seat) {
        true => slot.vars(&[("from", place_in_hand(view, card))]),
        false => slot.measured_to(format!("[data-seat='{seat}'] .avatar")),
    };
    let node = summaries::trick(f, trick, from_its_player).key(view.trick_number());
    let Some((side, points)) = view.trick_taken() else { return Some(node) };
    let gain = (points > 0 && view.settings.counts).then(|| text("b.trick-gain", f.scale.signed(points)));
    Some(node.measured_to(tallies::pile_of(side)).children(gain))
}

/// Where a card that has just been played stood in the hand, in half cards from its middle.
fn place_in_hand(view: &TableView, card: Card) -> i32 {
    let hand =
        arrange(view.own_cards() + Cards::from_iter([card]), view.settings.sort, view.position().trump());
    2 * hand.iter().rposition(|held| held.card == card).unwrap_or(0) as i32 + 1 - hand.len() as i32
}
