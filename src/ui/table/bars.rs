//! The rows around the table: the status, the prompt and the tools.

use super::{model::TableView, pauses, two_handed};
use crate::{
    i18n::{about, events, t},
    rules::{Action, View},
    table::Stage,
    ui::{
        cards::suit_sign,
        chat,
        command::{Command, Dialog, SessionCommand, TableCommand},
        controls::tool,
        node::{Node, button, el, text},
    },
};

pub fn status(view: &TableView) -> Node {
    el("div.status").child(scoreboard(view)).child(contract(view))
}

fn scoreboard(view: &TableView) -> Node {
    let f = &view.formatter;
    // The new totals wait until the last trick, or the meld of a hand that is thrown in, has been seen.
    let is_scored = matches!(view.stage, Stage::Score | Stage::Over);
    let totals = if is_scored { view.snapshot.totals() } else { view.position().totals() };
    let score = |side| el("span").child(text("small", f.side(side))).child(text("b", f.points(totals[side])));
    el("button.scoreboard")
        .on_click(Command::Open(Dialog::Sheet))
        .attr("title", t!(f, "dialog.sheet"))
        .children(f.sides().map(score))
        .child(text("span.unseen", t!(f, "dialog.sheet")))
}

fn contract(view: &TableView) -> Node {
    let (f, position) = (&view.formatter, view.position());
    let is_scored = matches!(view.stage, Stage::Score | Stage::Over);
    let target = f.points(if is_scored {
        view.snapshot.target()
    } else {
        position.standing().target(position.rules())
    });
    let length = events::hand_count(f, view.snapshot).unwrap_or_else(|| match view.session.is_practice {
        true => t!(f, "target.practice", target = target),
        false => t!(f, "target", target = target),
    });
    // An event stopped this hand, so its bid means nothing.
    if view.stage == Stage::Over && position.ending().is_none() && view.snapshot.winner.is_none() {
        return el("div.contract").child(text("small", length));
    }
    let trump = position.trump().map(|trump| {
        let label = t!(f, "trump");
        el("span.trump").attr("title", &label).child(text("span.unseen", label)).child(suit_sign(trump, f))
    });
    let heading =
        position.two_handed().map_or_else(|| t!(f, "auction"), |state| f.suit(state.turned_up().suit));
    let bid = position.contract().map_or(text("b", heading), |(declarer, bid)| {
        el("b.bid")
            .child(text("span.who", t!(f, "contract.who", name = f.name(declarer))))
            .child(text("span", f.points(bid)))
    });
    el("div.contract").children(trump).child(el("div").child(bid).child(text("small", length)))
}

/// One line on whose turn it is or what is wrong, with the buttons that go with a lead.
pub fn prompt(view: &TableView) -> Node {
    let (f, decision) = (&view.formatter, view.decision.as_ref());
    match view.melds.filter(|_| view.session.halt.is_none()) {
        _ if view.event().is_some_and(|place| place.paused) && view.stage != Stage::Over => {
            let evening = button("button.small", t!(f, "dialog.evening"), Command::Open(Dialog::Evening));
            return el("div.prompt")
                .child(text("p.warning", t!(f, "club.paused-short")).attr("role", "alert"))
                .child(evening);
        }
        // The guide says what to do next.
        _ if view.guide().is_some_and(|guide| !guide.buttons.is_empty()) && view.draft.error.is_none() => {
            return el("div.prompt");
        }
        Some(_) if view.stage == Stage::Meld => return pauses::meld_prompt(view),
        Some(_) => {
            let back = button("button.primary", t!(f, "meld.back"), TableCommand::HideMeld).key("back");
            let turn = view.decision.as_ref().map(|_| text("p", events::turn(f, view.snapshot)));
            return el("div.prompt")
                .children(time_warning(view).or(turn))
                .child(back.flag("data-takes-focus", true));
        }
        None => {}
    }
    let is_sure = decision.is_some_and(|own| own.hand().len() > 1 && own.winning_lead().is_some());
    let moon = decision.map(View::position).filter(|position| position.may_moon());
    // One tap on the claim would throw away a moon that is certain and scores more.
    let moon_first = is_sure && moon.is_some_and(|position| position.score_that_beats_moon().is_none());
    let may_claim = is_sure && !view.is_claiming && !moon_first && view.guide().is_none();
    let moon = moon.map(|_| {
        button(
            if moon_first { "button.small.primary" } else { "button.small" },
            t!(f, "moon"),
            Command::Open(Dialog::Moon),
        )
        .flag("data-hinted", view.is_hinted(Action::Moon))
    });
    let may_throw_in = decision.is_some_and(|own| own.position().may_throw_in());
    el("div.prompt")
        .child(prompt_line(view))
        .children(time_warning(view))
        .children(may_claim.then(|| button("button.small.primary", t!(f, "claim"), TableCommand::Claim)))
        .children(moon)
        .children(two_handed::decline_button(view))
        .children(
            may_throw_in.then(|| button("button.small", t!(f, "throw-in"), Command::Open(Dialog::ThrowIn))),
        )
}

/// It has a place of its own, so that it neither hides a hint nor is hidden by one.
pub fn time_warning(view: &TableView) -> Option<Node> {
    let (f, clock) = (&view.formatter, view.countdown.filter(|_| view.is_urgent && view.decision.is_some())?);
    Some(text(
        "p.time-warning",
        match clock.running {
            true => events::time_warning(f, clock.left, view.session.on_timeout),
            false => t!(f, "say.clock-stopped", count = clock.left.div_ceil(1000)),
        },
    ))
}

fn prompt_line(view: &TableView) -> Node {
    let (f, draft, is_own_turn) = (&view.formatter, view.draft, view.decision.is_some());
    let event = view.shared().and_then(|shared| shared.event.as_ref()).filter(|_| !is_own_turn);
    match view.finished_trick.and_then(|trick| trick.winning()) {
        _ if view.session.is_reconnecting => text("p.warning", t!(f, "reconnecting")).attr("role", "alert"),
        _ if let Some(error) = &draft.error => text("p.warning", error),
        _ if draft.lifted.is_some() => text("p", t!(f, "turn.tap-again")),
        _ if view.session.is_sending => text("p", t!(f, "sending")),
        _ if let Some(event) = event => text("p.event", event),
        _ if let Some((_, hint)) = &draft.hint => text("p.advice", hint),
        _ if view.is_coach_thinking && is_own_turn => text("p", t!(f, "hint.thinking")),
        Some(_) if is_own_turn && view.snapshot.stage == Stage::Play => text("p", t!(f, "takes-and-leads")),
        Some((winner, _)) => text("p", about!(f, "takes", winner)),
        None if view.has_declined => text("p", t!(f, "turn.draw")),
        None => text("p", events::turn(f, view.snapshot)),
    }
}

pub fn tools(view: &TableView) -> Node {
    let (f, session) = (&view.formatter, &view.session);
    let help = [
        tool("undo", t!(f, "undo"), SessionCommand::Undo).flag("disabled", !session.can_undo),
        tool("hint", t!(f, "hint"), TableCommand::Hint)
            .flag("disabled", view.decision.as_ref().is_none_or(View::must_decline)),
    ];
    el("nav.tools")
        .label(t!(f, "tools"))
        .child(
            tool("trick", t!(f, "tool.last-trick"), Command::Open(Dialog::LastTrick))
                .flag("disabled", view.position().tricks().is_empty()),
        )
        .child(tool("list", t!(f, "tool.this-hand"), Command::Open(Dialog::ThisHand)))
        .child(tool("book", t!(f, "tool.melds"), Command::Open(Dialog::Melds)))
        .children(help.into_iter().filter(|_| view.allows_help()))
        .children(view.shared().map(|shared| chat::toggle(f, shared.chat)))
        .child(tool("menu", t!(f, "dialog.menu"), Command::Open(Dialog::Menu)))
}
