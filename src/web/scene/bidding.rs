//! The decisions before the play: the bid, trump, and the cards to pass.

use super::{
    Voice,
    cards::{spread, suit_name, suit_sign},
    controls::{grid, option, select},
    table::Table,
};
use crate::{
    bots,
    rules::{Action, BID_STEP, Cards, MAX_BID, Melds, Points, Suit, View, options::MadeBid},
    web::{
        node::{Node, action, button, el, say},
        solo::{LESSON_BID, LESSON_TRUMP},
    },
};

const JUMP: Points = 50;
/// The list has every bid so near to the chosen one, and round ones beyond: any bid is two choices away at most.
const NEAR: Points = 250;

/// Where the picker starts. Where only the bid is scored, that is what the hand is worth; elsewhere low is best.
fn opening_amount(view: &View, least: Points) -> Points {
    match view.rules().made_bid {
        MadeBid::Bid => view.rules().bid_at_most(bots::sensible_bid(view)).max(least),
        MadeBid::Points => least,
    }
}

impl Table<'_> {
    fn meld_with(&self, trump: Suit) -> Option<String> {
        let shown = self.voice.shown;
        Some(self.voice.points(Melds::of(shown.own?.cards, trump, shown.position.rules()).points))
    }

    pub fn meld_by_trump(&self) -> Option<Node> {
        let words = self.voice.words;
        let odds = self.app.may_help().then(|| button("button.small", words.get("odds"), "odds"));
        let mut row = el("div.melds-by-trump")
            .child(el("div.caption").child(say("span", words.get("bid.your-meld"))).maybe(odds));
        for suit in Suit::ALL {
            row.push(el("span.chip").child(suit_sign(suit, words)).child(say("b", &self.meld_with(suit)?)));
        }
        Some(row)
    }

    pub fn bid_picker(&self, view: &View) -> Node {
        let (voice, rules, auction) = (&self.voice, view.rules(), view.position().auction());
        let words = voice.words;
        let mut panel = el("div.panel.bidding")
            .attr("role", "group")
            .label(words.get("auction"))
            .maybe(self.meld_by_trump());
        let mut calls = el("div.buttons").maybe(auction.may_pass(rules).then(|| {
            action("button", words.get("pass"), "pass").flag("data-focus", auction.min_bid(rules).is_none())
        }));
        if let Some(least) = auction.min_bid(rules) {
            let chosen = self.app.draft.bid.filter(|&bid| view.check(Action::Bid(bid)).is_ok());
            let amount = chosen.unwrap_or_else(|| {
                if self.is_lesson() { least.max(LESSON_BID) } else { opening_amount(view, least) }
            });
            panel.push(self.stepper(view, amount, least));
            let label = words.fill("bid.button", &[&voice.points(amount)]);
            calls.push(action("button.primary", &label, &Action::Bid(amount).to_string()).preferred());
        }
        let lacks_marriage = view.position().trump_choices(view.hand()).is_empty();
        let note = if lacks_marriage {
            words.get("bid.no-marriage")
        } else {
            words.of("bid.scores", &rules.made_bid)
        };
        panel.child(calls).child(say(if lacks_marriage { "p.note.warning" } else { "p.note" }, note))
    }

    fn stepper(&self, view: &View, amount: Points, least: Points) -> Node {
        let (voice, rules) = (&self.voice, view.rules());
        let step = |by: Points| {
            let target = match by {
                ..0 => rules.bid_at_most(amount + by).max(least),
                _ => rules.bid_at_least(amount + by).unwrap_or(rules.bid_at_most(MAX_BID)),
            };
            // At either end the button stays, and keeps the focus, but does nothing.
            button("button", &voice.scale.signed(by), &format!("amount {target}"))
                .attr("aria-disabled", if target == amount { "true" } else { "false" })
        };
        let mut list = select("amount", &amount.to_string()).label(voice.words.get("bid.amount"));
        let ends = [least, rules.bid_at_most(MAX_BID)];
        let legal = std::iter::successors(Some(least), |bid| rules.bid_at_least(bid + BID_STEP));
        for bid in
            legal.filter(|bid| (bid - amount).abs() <= NEAR || bid % (2 * NEAR) == 0 || ends.contains(bid))
        {
            list.push(option(&bid.to_string(), &voice.points(bid)));
        }
        let (down, up) = (rules.bid_step(amount), rules.bid_step(amount + BID_STEP));
        let leap = |step: Points| JUMP.max(2 * step);
        el("div.stepper")
            .child(step(-leap(down)))
            .child(step(-down))
            .child(list)
            .child(step(up))
            .child(step(leap(up)))
    }

    pub fn trump_picker(&self, view: &View) -> Node {
        let (words, position) = (self.voice.words, view.position());
        let choices = position.trump_choices(view.hand());
        let taught = (self.is_lesson() && self.app.draft.hint.is_none()).then_some(LESSON_TRUMP);
        let mut suits = el("div.trumps");
        for suit in Suit::ALL {
            let node = el("button").child(suit_name(suit, words));
            suits.push(if choices.contains(&suit) {
                node.attr("data-action", &Action::Trump(suit).to_string())
                    .flag("data-focus", taught.unwrap_or(choices[0]) == suit)
                    .flag("data-hinted", taught == Some(suit))
                    .child(say(
                        "small",
                        &words.fill("trump.meld", &[&self.meld_with(suit).unwrap_or_default()]),
                    ))
            } else {
                node.flag("disabled", true).child(say("small", words.get("trump.no-marriage")))
            });
        }
        let key = if position.auction().dealer_stuck() { "say.stuck" } else { "say.declarer" };
        let bid = position.contract().map_or(0, |(_, bid)| bid);
        let heading = self.voice.about(key, view.seat(), &self.voice.points(bid));
        el("div.panel")
            .attr("role", "group")
            .label(words.get("trump"))
            .child(say("p.lead", &heading))
            .child(suits)
    }

    pub fn give_panel(&self, view: &View) -> Node {
        let (words, due) = (self.voice.words, view.rules().pass_cards);
        let chosen: Cards = self.app.draft.to_give.iter().map(|held| held.card).collect();
        let advice =
            words.get(if view.position().gifts().is_empty() { "give.advice" } else { "give.advice-back" });
        let confirm = if chosen.len() == due {
            action("button.primary", words.get("give.confirm"), &Action::Give(chosen).to_string())
        } else {
            say("button.primary", &words.fill("give.count", &[&chosen.len(), &due])).flag("disabled", true)
        };
        let tray = el("div.tray").maybe((!chosen.is_empty()).then(|| spread(chosen, words)));
        el("div.panel.giving").child(say("p.note", advice)).child(tray).child(confirm)
    }
}

impl Voice<'_> {
    /// Every call so far, a column for each seat.
    pub fn auction(&self) -> Node {
        let position = &self.shown.position;
        let calls = position.auction().calls();
        let Some(first) = calls.first() else { return say("p", self.words.get("auction.empty")) };
        let seats = [0, 1, 2, 3].map(|places| first.seat.after(places));
        let (mut body, mut rest) = (el("tbody"), calls.iter().peekable());
        while rest.peek().is_some() {
            let mut round = el("tr");
            for seat in seats {
                let call = rest.next_if(|call| call.seat == seat);
                let text =
                    call.map(|call| call.bid.map_or(self.words.get("pass").into(), |bid| self.points(bid)));
                round.push(say("td", &text.unwrap_or_default()));
            }
            body.push(round);
        }
        grid("table.calls", &seats.map(|seat| self.name(seat)), body)
    }
}
