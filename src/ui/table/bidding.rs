//! The decisions before the play: the bid, trump, and the cards to pass.

use super::{
    lesson::LESSON_TRUMP,
    model::{SingleHand, TableView},
};
use crate::{
    i18n::{Formatter, events, t},
    rules::{Action, BID_STEP, MAX_BID, Melds, Points, Rules, Suit, View, options::MadeBid},
    ui::{
        cards::{spread, suit_name, suit_sign},
        command::{Field, TableCommand},
        controls::{option, select},
        node::{Node, button, el, text},
        summaries,
    },
};

const JUMP: Points = 50;
/// The list has every bid this near to the chosen one, and round ones beyond, so any bid is two choices away at most.
const NEAR: Points = 250;

pub fn action_button(view: &TableView, selector: &'static str, label: String, action: Action) -> Node {
    button(selector, label, TableCommand::Act(action)).flag("data-hinted", view.is_hinted(action))
}

fn own_meld(view: &TableView, trump: Suit) -> String {
    view.formatter.points(Melds::of(view.own_cards(), trump, view.position().rules()).points)
}

/// None for a spectator.
pub fn meld_by_trump(view: &TableView) -> Option<Node> {
    let f = &view.formatter;
    let odds = view.allows_help().then(|| button("button.small", t!(f, "odds"), TableCommand::Odds));
    let chips = Suit::ALL.map(|suit| {
        el("button.chip")
            .on_click(TableCommand::Light(suit))
            .pressed(view.lit_suit == Some(suit))
            .child(suit_sign(suit, f))
            .child(text("b", own_meld(view, suit)))
    });
    let words = match view.lit_suit {
        Some(suit) => text(
            "span.lit",
            events::named(f, &Melds::of(view.own_cards(), suit, view.position().rules()), " · "),
        ),
        None => text("span", t!(f, "bid.your-meld")),
    };
    let caption = el("div.caption").child(words).children(odds.filter(|_| view.lit_suit.is_none()));
    f.viewer.map(|_| el("div.melds-by-trump").child(caption).children(chips))
}

/// As in "Bid 250", or "Bid 53: shows 30".
fn bid_button(view: &TableView, selector: &'static str, amount: Points) -> Node {
    let (f, bid) = (&view.formatter, Action::Bid(amount));
    let shown = view.bidding.meld_bids.iter().find(|&&(bid, _)| bid == amount);
    el(selector)
        .on_click(TableCommand::Act(bid))
        .flag("data-hinted", view.is_hinted(bid))
        .child(text("span", f.action(bid)))
        .children(shown.map(|&(_, meld)| text("small", t!(f, "bid.would-show", meld = f.points(meld)))))
}

pub fn bid_panel(view: &TableView, own: &View) -> Node {
    let (f, rules, auction) = (&view.formatter, own.rules(), own.position().auction());
    let chosen = view.draft.bid.filter(|&bid| own.check(Action::Bid(bid)).is_ok());
    let amounts =
        auction.min_bid(rules).map(|least| (chosen.unwrap_or(view.bidding.suggested.max(least)), least));
    let is_sound = amounts.is_some_and(|(amount, _)| amount <= view.bidding.sound_up_to);
    let pass = auction.may_pass(rules).then(|| {
        let selector = if is_sound { "button" } else { "button.primary" };
        action_button(view, selector, t!(f, "pass"), Action::Pass).flag("data-focus", !is_sound)
    });
    let bid = amounts.map(|(amount, _)| {
        bid_button(view, if is_sound { "button.primary" } else { "button" }, amount).default_focus()
    });
    let meld_bid = view.bidding.own_meld_bid.filter(|&bid| amounts.is_some_and(|(amount, _)| amount != bid));
    let misdeal = own
        .check(Action::Misdeal)
        .is_ok()
        .then(|| action_button(view, "button", t!(f, "misdeal"), Action::Misdeal));
    let note = match own.position().trump_choices(own.hand()).is_empty() {
        true if rules.kitty > 0 => text("p.note.warning", t!(f, "bid.no-marriage-yet")),
        true => text("p.note.warning", t!(f, "bid.no-marriage")),
        false if rules.one_call => text("p.note", t!(f, "bid.one-call")),
        false => text("p.note", t!(f, "bid.scores" / MadeBid(rules.made_bid))),
    };
    el("div.panel.bidding")
        .group(t!(f, "auction"))
        .children(meld_by_trump(view))
        .children(amounts.map(|(amount, least)| stepper(f, rules, amount, least)))
        .child(
            el("div.buttons")
                .children(misdeal)
                .children(pass)
                .children(bid)
                .children(meld_bid.map(|bid| bid_button(view, "button.meld-bid", bid))),
        )
        .child(note)
}

fn stepper(f: &Formatter, rules: &Rules, amount: Points, least: Points) -> Node {
    let most = rules.bid_at_most(MAX_BID);
    let step = |by: Points| {
        let target = match by {
            ..0 => rules.bid_at_most(amount + by).max(least),
            _ => rules.bid_at_least(amount + by).unwrap_or(most),
        };
        // At either end the button stays, and keeps the focus, but does nothing.
        button("button", f.scale.signed(by), TableCommand::Amount(target))
            .attr("aria-disabled", target == amount)
    };
    let listed = std::iter::successors(Some(least), |bid| rules.bid_at_least(bid + BID_STEP))
        .filter(|bid| (bid - amount).abs() <= NEAR || bid % (2 * NEAR) == 0 || [least, most].contains(bid));
    let list = select(Field::Amount, amount)
        .label(t!(f, "bid.amount"))
        .children(listed.map(|bid| option(bid, f.points(bid))));
    let (down, up) = (rules.bid_step(amount), rules.bid_step(amount + BID_STEP));
    let jump = |step: Points| JUMP.max(2 * step);
    el("div.stepper").children([step(-jump(down)), step(-down), list, step(up), step(jump(up))])
}

pub fn trump_panel(view: &TableView, own: &View) -> Node {
    let (f, choices) = (&view.formatter, own.position().trump_choices(own.hand()));
    let taught =
        (view.single_hand == Some(SingleHand::Lesson) && view.draft.hint.is_none()).then_some(LESSON_TRUMP);
    let suits = Suit::ALL.map(|suit| {
        let node = el("button").child(suit_name(suit, f));
        if !choices.contains(&suit) {
            return node.flag("disabled", true).child(text("small", t!(f, "trump.no-marriage")));
        }
        node.on_click(TableCommand::Act(Action::Trump(suit)))
            .flag("data-focus", taught.unwrap_or(choices[0]) == suit)
            .flag("data-hinted", taught == Some(suit) || view.is_hinted(Action::Trump(suit)))
            .child(text("small", t!(f, "trump.meld", meld = own_meld(view, suit))))
    });
    el("div.panel")
        .group(t!(f, "trump"))
        .children(events::auction_result(f, own.position()).map(|result| text("p.lead", result)))
        .children(summaries::kitty(f, own.position()))
        .child(el("div.trumps").children(suits))
}

/// Carries out the action once `due` cards are marked. Until then it counts them.
pub fn confirm_button(view: &TableView, label: String, action: Action, due: usize) -> Node {
    match view.draft.marked.len() {
        chosen if chosen == due => {
            action_button(view, "button.primary", label, action).key("confirm").flag("data-takes-focus", true)
        }
        chosen => text("button.primary", t!(view.formatter, "give.count", chosen = chosen, count = due))
            .flag("disabled", true),
    }
}

pub fn give_panel(view: &TableView, own: &View) -> Node {
    let (f, chosen) = (&view.formatter, view.draft.marked_cards());
    let is_first = own.position().passed_cards().is_empty();
    let confirm = confirm_button(view, t!(f, "give.confirm"), Action::Give(chosen), own.rules().pass_cards);
    el("div.panel.giving")
        .child(text("p.note", if is_first { t!(f, "give.advice") } else { t!(f, "give.advice-back") }))
        .child(el("div.tray").children((!chosen.is_empty()).then(|| spread(chosen, f))))
        .child(confirm)
}
