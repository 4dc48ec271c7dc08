//! The meld, laid on the felt before each seat. A small screen shows one seat's at a time.

use super::model::{LaidMelds, TableView};
use crate::{
    i18n::{events, t},
    rules::{Meld, Seat},
    ui::{
        cards::spread,
        command::TableCommand,
        controls::figure,
        layout::compass,
        motion::sparks,
        node::{Node, button, el, text},
    },
};

/// Above this size, all the melds together need the room of the player's hand too.
const CROWDED: i32 = 42;

/// The room that a seat's meld takes, in cards. A group's name and margins take about three.
fn size(view: &TableView, seat: Seat) -> i32 {
    let groups = events::grouped(&events::shown_melds(view.position(), seat));
    groups.iter().map(|meld| meld.cards.len() as i32 + 3).sum()
}

fn sizes(view: &TableView) -> impl Iterator<Item = i32> {
    view.formatter.seating.seats().map(|seat| size(view, seat))
}

pub fn is_crowded(view: &TableView) -> bool {
    view.melds.is_some() && sizes(view).sum::<i32>() > CROWDED
}

pub fn melds(view: &TableView, laid: LaidMelds) -> Node {
    let (f, position) = (&view.formatter, view.position());
    let step = |label: String, sign: &str, seat: Seat| {
        button("button", sign, TableCommand::ShowMeld(seat)).label(label)
    };
    let steps = el("div.meld-steps")
        .child(step(t!(f, "meld.previous"), "‹", f.seating.after(laid.shown, f.seating.players() - 1)))
        .child(figure("p", f.name(laid.shown), f.points(position.meld()[laid.shown])))
        .child(step(t!(f, "meld.next"), "›", f.seating.next(laid.shown)));
    el("section.laid-melds")
        .label(t!(f, "meld"))
        .vars(&[("total", sizes(view).sum()), ("largest", sizes(view).max().unwrap_or(0))])
        .children(f.seating.seats().map(|seat| seat_meld(view, seat).flag("data-shown", seat == laid.shown)))
        .child(steps)
}

fn seat_meld(view: &TableView, seat: Seat) -> Node {
    let (f, position) = (&view.formatter, view.position());
    let melds = events::shown_melds(position, seat);
    let (groups, is_big) = (events::grouped(&melds), events::is_big_meld(position, seat));
    let group = |(meld, place): (&Meld, i32)| {
        let name = figure("p", f.meld(meld), f.points(meld.points));
        el("div.group").vars(&[("place", place)]).child(spread(meld.cards, f)).child(name)
    };
    // Until its turn a meld only keeps its place, so that the others do not move when it comes.
    let is_laid = view.has_laid_meld(seat);
    el(if is_laid { "div.laid" } else { "div.laid.unlaid" })
        .key(seat)
        .attr("data-side", compass(f.seating, f.south(), seat))
        .group(f.name(seat))
        .flag("data-big", is_big)
        .vars(&[("size", size(view, seat))])
        .children(groups.iter().zip(0..).map(group))
        .children(groups.is_empty().then(|| text("p.none", t!(f, "meld.none"))))
        .children(melds.is_roundhouse().then(|| text("p.roundhouse", t!(f, "meld.roundhouse"))))
        .children((is_big && is_laid).then(sparks))
}
