//! A player at the table: the plate with name and clock, and the backs of their cards.

use super::{model::TableView, online};
use crate::{
    i18n::t,
    rules::Seat,
    table::{Countdown, Stage},
    ui::{
        layout::compass,
        node::{Node, el, text},
    },
};

pub fn seat(view: &TableView, seat: Seat) -> Node {
    let (f, name) = (&view.formatter, view.formatter.name(seat));
    let is_on_turn = view.snapshot.turn() == Some(seat);
    let mut members = view.session.shared.iter().flat_map(|shared| &shared.room.members);
    let picture = members.find(|member| member.seat == Some(seat)).and_then(|member| member.picture);
    let avatar = match view.countdown.filter(|_| is_on_turn) {
        Some(countdown) => clock(view, countdown),
        None if let Some(picture) = picture => {
            el("span.avatar").attr("data-picture", picture).attr("aria-hidden", true)
        }
        None => el("span.avatar")
            .attr("data-initial", String::from_iter(name.chars().next()))
            .attr("aria-hidden", true),
    };
    let dealer = (view.position().dealer() == seat).then(|| {
        text("span.dealer", t!(f, "dealer.sign")).image(t!(f, "dealer")).attr("title", t!(f, "dealer"))
    });
    let about = el("div.about").child(text("b", name)).children(caption(view, seat));
    let edge = compass(f.seating, f.south(), seat);
    el("div.seat")
        .key(edge)
        .attr("data-side", edge)
        .group(name)
        .flag("data-turn", is_on_turn)
        .flag("data-away", view.snapshot.players[seat].away)
        .children((!f.is_viewer(seat)).then(|| backs(view, seat)))
        .child(el("div.plate").attr("data-seat", seat).child(avatar).child(about).children(dealer))
}

fn clock(view: &TableView, countdown: Countdown) -> Node {
    let (f, seconds) = (&view.formatter, countdown.left.div_ceil(1000));
    let is_long = seconds >= 100;
    let percent_left = (seconds.saturating_mul(100_000) / countdown.total.max(1)).min(100);
    text(
        "span.avatar.clock",
        if is_long { t!(f, "clock.minutes", count = seconds.div_ceil(60)) } else { seconds.to_string() },
    )
    .flag("data-long", is_long)
    .attr("role", "timer")
    .label(t!(f, "seconds-left", count = seconds))
    .flag("data-urgent", view.is_urgent)
    .vars(&[("left", percent_left as i32)])
}

/// The line under a name: what the player has just said or called, or their part in the hand.
fn caption(view: &TableView, seat: Seat) -> Option<Node> {
    let (f, position, player) = (&view.formatter, view.position(), &view.snapshot.players[seat]);
    let shared = view.session.shared.as_ref();
    let speech = shared.and_then(|shared| shared.speech.iter().find(|(speaker, _)| *speaker == seat));
    let call = position
        .auction()
        .calls()
        .iter()
        .rfind(|call| call.seat == seat && view.snapshot.stage == Stage::Bid);
    Some(match (speech, call.map(|call| call.bid)) {
        (Some((_, words)), _) => text("span.call.said", words).attr("title", words),
        (_, Some(Some(bid))) => text("span.call", f.points(bid))
            .key(bid)
            .flag("data-high", position.auction().high() == Some((seat, bid))),
        (_, Some(None)) => text("span.call.passed", t!(f, "pass")),
        _ if let Some(absence) = shared.and_then(|shared| online::absence(view, shared, seat)) => {
            text("small", &absence).attr("title", absence)
        }
        _ if let Some((_, bid)) = position.contract().filter(|&(declarer, _)| declarer == seat) => {
            let label = t!(f, "seat.declarer", bid = f.points(bid));
            text("span.call", f.points(bid)).flag("data-high", true).image(&label).attr("title", label)
        }
        _ if f.seating.partner(seat).is_some_and(|partner| f.is_viewer(partner)) => {
            text("small", t!(f, "seat.partner"))
        }
        _ if player.bot && shared.is_some() => text("small", t!(f, "seat.bot")),
        _ => return None,
    })
}

fn backs(view: &TableView, seat: Seat) -> Node {
    let count = view.position().cards_left(seat) as i32;
    // The key makes the cards fly in anew with each hand.
    el("div.backs")
        .key(view.snapshot.hand_index())
        .vars(&[("count", count)])
        .children((0..count).map(|place| el("span.back").vars(&[("place", place)])))
}
