//! What people read between decisions: what the meld means for the bid, and a hand's score.

use super::model::{SingleHand, TableView};
use crate::{
    i18n::{Formatter, events, results, t},
    protocol::socket::DealVerdict,
    rules::{Action, BySide, Ending, HandScore, Points, Seat, Side},
    ui::{
        command::{Destination, TableCommand},
        controls::{figure, grid, row, scroller},
        motion::{counting, sparks},
        node::{Node, button, el, text},
    },
};

/// Stands in the prompt's place while the meld is being read.
pub fn meld_prompt(view: &TableView) -> Node {
    let (f, position) = (&view.formatter, view.position());
    let outlook =
        position.contract().zip(position.still_needed()).map(|((declarer, _), needed)| match needed {
            _ if position.ending() == Some(Ending::OutOfReach) => t!(f, "ending.out-of-reach"),
            0 if position.has_saved_meld(f.seating.side_of(declarer)) => t!(f, "meld.covers"),
            0 => t!(f, "meld.covers-with-trick"),
            _ => {
                let (side, total) = (f.seating.side_of(declarer), f.points(position.rules().trick_points()));
                t!(
                    f,
                    "meld.needs",
                    side = f.side(side),
                    form = f.side_form(side),
                    needed = f.points(needed),
                    total = total
                )
            }
        });
    let line = match view.session.is_reconnecting {
        true => Some(text("p.warning", t!(f, "reconnecting")).attr("role", "alert")),
        false => view.draft.error.clone().or(outlook).map(|line| text("p.outlook", line)),
    };
    el("div.prompt").children(line).child(continue_button(view, t!(f, "meld.continue")))
}

/// The button that ends a pause. Once it is pressed, a line on the wait for the others.
fn continue_button(view: &TableView, label: String) -> Node {
    let f = &view.formatter;
    let timed = |label: String| match view.countdown {
        Some(countdown) => t!(f, "with-seconds", text = label, seconds = countdown.left.div_ceil(1000)),
        None => label,
    };
    if !view.session.is_reconnecting && f.viewer.is_some_and(|seat| view.snapshot.reading[seat]) {
        button("button.primary", timed(label), TableCommand::Continue).key("continue").default_focus()
    } else {
        text("p.waiting", timed(t!(f, "waiting")))
    }
}

pub fn review_button(f: &Formatter) -> Node {
    button("button", t!(f, "review"), TableCommand::Review)
}

fn deal_verdict(view: &TableView) -> Option<Node> {
    let verdict = view.shared()?.deal_verdict?;
    Some(
        text("p.note.verdict", t!(view.formatter, "deal" / DealVerdict(verdict)))
            .attr("data-verdict", verdict),
    )
}

fn misdeal_panel(view: &TableView, caller: Seat) -> Node {
    let f = &view.formatter;
    el("section.panel.misdeal-panel")
        .child(text("h2", t!(f, "misdeal")))
        .child(text("p", events::action(f, caller, Action::Misdeal)))
        .child(text("p.note", results::void_hand(f, view.position())))
        .children(deal_verdict(view))
        .child(continue_button(view, t!(f, "misdeal.continue")))
}

pub fn score_panel(view: &TableView) -> Option<Node> {
    if let Some(caller) = view.position().misdeal_caller() {
        return Some(misdeal_panel(view, caller));
    }
    let (f, hand, verdict) = (&view.formatter, view.scored_hand()?, deal_verdict(view));
    let game_notes = if is_round_over(view) { Vec::new() } else { results::game_notes(f, view.snapshot) };
    let notes = [results::score_notes(f, view.position(), hand), game_notes];
    let notes = notes.into_iter().flatten().map(|note| text("p.note", note));
    let buttons = el("div.buttons").children(view.allows_review.then(|| review_button(f)));
    let foot = match view.single_hand {
        None if view.snapshot.winner.is_some() || is_round_over(view) => {
            buttons.child(continue_button(view, t!(f, "score.result")))
        }
        None => buttons.child(continue_button(view, events::next_hand(f, view.snapshot))),
        Some(SingleHand::Exercise) => buttons,
        Some(SingleHand::Lesson) => buttons.child(
            button("button.primary", t!(f, "lesson.play"), Destination::GameAfterLesson).default_focus(),
        ),
        Some(SingleHand::Daily { expert, streak, standing }) => el("div.foot.daily")
            .child(daily_comparison(f, hand.score, expert))
            .child(text("p", {
                let place = standing
                    .map(|it| format!(" {}", t!(f, "daily.place", place = it.place, count = it.players)));
                t!(f, "daily.streak", count = streak) + &place.unwrap_or_default()
            }))
            .child(buttons.child(button("button", t!(f, "share"), TableCommand::ShareDaily)).child(
                button("button.primary", t!(f, "dialog.menu"), TableCommand::Continue).default_focus(),
            )),
    };
    let caveat = matches!(view.single_hand, Some(SingleHand::Daily { standing: Some(_), .. }))
        .then(|| text("p.note", t!(f, "daily.caveat")));
    let body = scroller("div.scrolls", t!(f, "dialog.sheet"))
        .child(score_table(view, hand))
        .child(el("div.notes").children(notes).children(verdict).children(caveat));
    let heading = el("header").children(flourish(f, hand)).child(text("h2", f.outcome(hand)));
    Some(el("section.panel.score-panel").child(heading).child(body).child(foot))
}

/// An event's table does not play a tie off.
fn is_round_over(view: &TableView) -> bool {
    view.event().is_some() && view.position().hands_left().is_some_and(|left| left <= 1)
}

/// A stamp for a missed bid, and a moon for a moon.
fn flourish(f: &Formatter, hand: &HandScore) -> Option<Node> {
    match hand.contract().map(|_| hand.made())? {
        true => (hand.ending == Ending::MoonMade).then(|| el("span.moon").child(sparks())),
        false => Some(text("b.stamp", t!(f, "score.stamp")).attr("aria-hidden", true)),
    }
}

fn daily_comparison(f: &Formatter, own: BySide<Points>, expert: Option<BySide<Points>>) -> Node {
    let lead = |score: BySide<Points>| f.scale.signed(f.seating.lead(f.seating.side_of(f.south()), &score));
    el("div.final").attr("role", "status").child(figure("p", t!(f, "you"), lead(own))).child(figure(
        "p",
        t!(f, "level", form = "expert"),
        expert.map_or("…".into(), lead),
    ))
}

/// The sum behind one hand's score.
fn score_table(view: &TableView, hand: &HandScore) -> Node {
    let (f, rules, totals) = (&view.formatter, view.position().rules(), view.snapshot.totals());
    let line = |selector, heading, cell: &dyn Fn(Side) -> String| row(selector, heading, f.sides().map(cell));
    let mut rows = Vec::new();
    if hand.trump.is_some() || hand.meld.iter().any(|&meld| meld > 0) {
        rows.push(line("tr", t!(f, "meld"), &|side| f.points(hand.side_meld(side))));
    }
    if hand.ending.is_played_out() {
        let took_trick = |side| view.position().tricks_taken(side) > 0;
        let points =
            |side| f.points(rules.side_points(hand.side_meld(side), hand.tricks[side], took_trick(side)));
        rows.push(line("tr", t!(f, "score.tricks"), &|side| f.points(hand.tricks[side])));
        rows.extend(hand.contract().map(|_| line("tr.sum", t!(f, "score.points"), &points)));
    }
    let bid = |side| match hand.made() {
        _ if side != f.seating.side_of(hand.declarer) => "—".into(),
        true if hand.ending == Ending::MoonMade => t!(f, "score.moon-row-made"),
        false if hand.ending == Ending::MoonLost => t!(f, "score.moon-row-lost"),
        true => t!(f, "score.bid-made", bid = f.points(hand.bid)),
        false => t!(f, "score.bid-set", bid = f.points(hand.bid)),
    };
    rows.extend(hand.contract().map(|_| line("tr", t!(f, "score.bid"), &bid)));
    rows.push(line("tr.sum", t!(f, "score.hand"), &|side| f.scale.signed(hand.score[side])));
    rows.push(row("tr.total", t!(f, "score.total"), []).children(f.sides().map(|side| {
        let total = totals[side];
        el("td").child(counting(f.scale, total - hand.score[side], total, f.points(total)))
    })));
    grid("table.figures", [String::new()].into_iter().chain(f.sides().map(|side| f.side(side))), rows)
}
