//! A player at the table: face, name, clock, speech bubble and the backs of their cards.

use super::{model::TableView, online, two_handed};
use crate::{
    i18n::t,
    rules::{Seat, text_enum},
    table::{Countdown, Stage},
    ui::{
        faces::{self, Mood},
        layout::compass,
        motion::counting,
        node::{Node, el, text},
    },
};

/// Each player gets their cards in so many packets.
pub const PACKETS: usize = 4;
pub const DEALERS_FACE: &str = "[data-dealer] .avatar";

text_enum! {
    /// When a bot has something to say.
    enum Remark { Declares, Made, Set }
}

pub fn seat(view: &TableView, seat: Seat) -> Node {
    let (f, name) = (&view.formatter, view.formatter.name(seat));
    let is_on_turn = view.snapshot.turn() == Some(seat);
    let is_dealer = view.position().dealer() == seat;
    let dealer = is_dealer.then(|| {
        text("span.dealer", t!(f, "dealer.sign")).image(t!(f, "dealer")).attr("title", t!(f, "dealer"))
    });
    let avatar = el("div.avatar")
        .child(face(view, seat))
        .children(view.countdown.filter(|_| is_on_turn).map(|countdown| clock(view, countdown)))
        .children(dealer);
    let edge = compass(f.seating, f.south(), seat);
    let cards =
        (!f.is_viewer(seat)).then(|| [Some(backs(view, seat)), packets(view), two_handed::drawn_card(view)]);
    let plate = el("div.plate")
        .attr("data-seat", seat)
        .child(avatar.children(cards.into_iter().flatten().flatten()))
        .child(text("b.player", name))
        .child(el("div.speech").children(caption(view, seat)));
    el("div.seat")
        .key(edge)
        .attr("data-side", edge)
        .group(name)
        .flag("data-turn", is_on_turn)
        .flag("data-dealer", is_dealer)
        .flag("data-shows-meld", view.melds.is_some_and(|melds| melds.shown == seat))
        .flag("data-away", view.snapshot.players[seat].away)
        .vars(&[("order", deal_order(view, seat))])
        .child(plate)
}

/// The dealer deals to the left first.
pub fn deal_order(view: &TableView, seat: Seat) -> i32 {
    let seating = view.formatter.seating;
    seating.distance(seating.next(view.position().dealer()), seat) as i32
}

fn is_bot(view: &TableView, seat: Seat) -> bool {
    // A bot that stands in for a person keeps the person's name and face.
    view.snapshot.players[seat].bot && view.snapshot.players[seat].name.is_empty()
}

pub fn face(view: &TableView, seat: Seat) -> Node {
    if is_bot(view, seat) {
        return faces::bot(seat, mood(view, seat));
    }
    let mut members = view.shared().into_iter().flat_map(|shared| &shared.room.members);
    let picture = members.find(|member| member.seat == Some(seat)).and_then(|member| member.picture);
    faces::person(picture.or(view.settings.picture.filter(|_| view.formatter.is_viewer(seat))))
}

/// It follows from the score alone, so a face tells nothing of the cards.
fn mood(view: &TableView, seat: Seat) -> Mood {
    let seating = view.formatter.seating;
    let is_glad = match (view.stage, view.scored_hand()) {
        (Stage::Over, _) => view.snapshot.winner == Some(seating.side_of(seat)),
        (_, Some(hand)) if hand.contract().is_none() => seating.lead(seating.side_of(seat), &hand.score) >= 0,
        (_, Some(hand)) if seating.are_allies(seat, hand.declarer) => hand.made(),
        (_, Some(hand)) if !hand.made() => true,
        _ => return Mood::Calm,
    };
    if is_glad { Mood::Glad } else { Mood::Sorry }
}

fn clock(view: &TableView, countdown: Countdown) -> Node {
    let (f, seconds) = (&view.formatter, countdown.left.div_ceil(1000));
    let percent_left = (seconds.saturating_mul(100_000) / countdown.total.max(1)).min(100);
    let left = if seconds >= 100 {
        t!(f, "clock.minutes", count = seconds.div_ceil(60))
    } else {
        seconds.to_string()
    };
    el("span.clock")
        .attr("role", "timer")
        .label(t!(f, "seconds-left", count = seconds))
        .flag("data-urgent", view.is_urgent)
        .vars(&[("left", percent_left as i32)])
        .child(text("span", left))
}

/// What the player has just said or called, or else their part in the hand.
fn caption(view: &TableView, seat: Seat) -> Option<Node> {
    let (f, position, player) = (&view.formatter, view.position(), &view.snapshot.players[seat]);
    let shared = view.shared();
    let speech = shared.and_then(|shared| shared.speech.iter().find(|(speaker, _)| *speaker == seat));
    let declared = position.contract().filter(|&(declarer, _)| declarer == seat);
    Some(match speech {
        Some((_, words)) => el("p.bubble.said").key(words).attr("title", words).child(text("span", words)),
        _ if let Some(call) = last_call(view, seat) => call,
        _ if let Some(absence) = shared.and_then(|shared| online::absence(view, shared, seat)) => {
            text("small", &absence).attr("title", absence)
        }
        _ if view.stage == Stage::Over => return None,
        _ if let Some(melds) = two_handed::latest_melds(view, seat) => melds,
        _ if view.melds.is_some() && view.has_laid_meld(seat) => {
            let points = f.points(position.meld()[seat]);
            el("p.bubble").key("meld").image(t!(f, "tally.meld", points = points)).child(text("b", points))
        }
        _ if let Some(hand) = view.scored_hand() => {
            let score = hand.score[f.seating.side_of(seat)];
            let occasion = declared.map(|_| if hand.made() { Remark::Made } else { Remark::Set });
            el("p.bubble")
                .key("score")
                .flag("data-loss", score < 0)
                .child(counting(f.scale, 0, score, f.scale.signed(score)))
                .children(occasion.and_then(|occasion| remark(view, seat, occasion)))
        }
        _ if let Some((_, bid)) = declared => {
            let words = match position.moon_is_called() {
                true => t!(f, "seat.moon"),
                false => t!(f, "seat.declarer", bid = f.points(bid)),
            };
            let is_news = matches!(view.stage, Stage::Trump | Stage::Bury | Stage::Give);
            el("p.bubble.declares")
                .flag("data-high", true)
                .child(text("b", words))
                .children(remark(view, seat, Remark::Declares).filter(|_| is_news))
        }
        _ if f.seating.partner(seat).is_some_and(|partner| f.is_viewer(partner)) => {
            text("small", t!(f, "seat.partner"))
        }
        _ if player.bot && shared.is_some() => text("small", t!(f, "seat.bot")),
        _ => return None,
    })
}

/// None outside the auction.
fn last_call(view: &TableView, seat: Seat) -> Option<Node> {
    let (f, auction) = (&view.formatter, view.position().auction());
    let calls = || auction.calls().iter().filter(|call| call.seat == seat && view.stage == Stage::Bid);
    let bid = calls().next_back()?.bid;
    // Only a player's first call can be a meld bid.
    let words = match view.bidding.meld_shown[seat].filter(|_| calls().count() == 1) {
        Some(meld) => t!(f, "bid.shows", bid = f.call(bid), meld = f.points(meld)),
        None => f.call(bid),
    };
    Some(
        el("p.bubble")
            .key(calls().count())
            .flag("data-passed", bid.is_none())
            .flag("data-high", bid.is_some_and(|bid| auction.high() == Some((seat, bid))))
            .child(text("b", words)),
    )
}

/// Each bot has two lines for each occasion, and takes them in turn.
fn remark(view: &TableView, seat: Seat, occasion: Remark) -> Option<Node> {
    let line = format!("{seat}.{}", view.snapshot.hand_index() % 2);
    is_bot(view, seat).then(|| text("q", t!(view.formatter, "remark" / Remark(occasion), form = line)))
}

fn hidden_cards(view: &TableView, seat: Seat) -> usize {
    let face_up = view.position().two_handed().map_or(0, |state| state.face_up(seat).len());
    view.position().cards_left(seat).saturating_sub(face_up)
}

fn backs(view: &TableView, seat: Seat) -> Node {
    let count = if view.stage == Stage::Over { 0 } else { hidden_cards(view, seat) as i32 };
    // The key makes the fan open anew with each hand.
    el("div.backs")
        .key(view.snapshot.hand_index())
        .vars(&[("count", count)])
        .children((0..count).map(|place| el("span.back").vars(&[("place", place)])))
}

/// The cards on their way from the dealer.
fn packets(view: &TableView) -> Option<Node> {
    let packets = (0..PACKETS as i32).map(|packet| el("span.back").vars(&[("packet", packet)]));
    view.is_dealing().then(|| {
        el("div.packets").key(view.snapshot.hand_index()).measured_to(DEALERS_FACE).children(packets)
    })
}
