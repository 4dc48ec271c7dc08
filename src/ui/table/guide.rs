//! What an exercise adds to the table: the guide's words and buttons, and its own panel in the middle.

use super::{bidding::meld_by_trump, model::TableView};
use crate::{
    i18n::t,
    rules::{Action, Meld, Suit},
    ui::{
        build::full_only,
        cards::{spread, suit_name},
        command::{Command, TableCommand},
        node::{Node, button, el, text},
    },
};

#[derive(Default)]
pub struct GuideView {
    pub title: String,
    pub lines: Vec<String>,
    /// The first is the way on.
    pub buttons: Vec<(String, Command)>,
    pub panel: Option<GuidePanel>,
    /// Whether tapping a card marks it.
    pub selects: bool,
    pub holds_tricks: bool,
    pub allows_help: bool,
    /// In a puzzle, the answer that was given and the best one.
    pub answer: Option<(Action, Action)>,
}

pub enum GuidePanel {
    Choices(Vec<Action>),
    /// Those found so far, of `count`.
    Melds {
        trump: Suit,
        found: Vec<Meld>,
        count: usize,
    },
}

pub fn bar(guide: &GuideView) -> Node {
    full_only();
    let buttons = guide.buttons.iter().enumerate().map(|(place, (label, command))| {
        let is_way_on = place == 0 && !guide.selects;
        let node = button(if is_way_on { "button.primary" } else { "button" }, label, command.clone());
        node.key(label).flag("data-takes-focus", is_way_on)
    });
    let words = el("div.words")
        .attr("aria-live", "polite")
        .child(text("small", &guide.title))
        .child(text("p", guide.lines.join(" ")));
    el("aside.notice.lesson.guide")
        .label(&guide.title)
        .attr(
            "data-verdict",
            guide.answer.map_or("", |(given, best)| if given == best { "right" } else { "wrong" }),
        )
        .child(words)
        .child(el("div.ways").children(buttons))
}

pub fn panel(view: &TableView, guide: &GuideView, panel: &GuidePanel) -> Node {
    full_only();
    let f = &view.formatter;
    match panel {
        GuidePanel::Choices(choices) => {
            let buttons = choices.iter().enumerate().map(|(place, &action)| {
                let node = el("button.offer").key(action).flag("data-hinted", view.is_hinted(action));
                let node = match action {
                    Action::Give(cards) | Action::Bury(cards) => node.child(spread(cards, f)),
                    _ => node.child(text("b.name", f.action(action))),
                };
                match guide.answer {
                    Some((given, best)) => {
                        node.flag("disabled", true).flag("data-wrong", action == given && given != best)
                    }
                    None => node.on_click(TableCommand::Act(action)).flag("data-focus", place == 0),
                }
            });
            let melds = meld_by_trump(view).filter(|_| view.position().trump().is_none());
            el("div.panel.offers.choices").group(t!(f, "puzzle.choices")).children(melds).children(buttons)
        }
        GuidePanel::Melds { trump, found, count } => {
            let tally = text("span", t!(f, "course.found", found = found.len(), all = count));
            let heading =
                el("p.found").child(text("span", t!(f, "trump"))).child(suit_name(*trump, f)).child(tally);
            let melds = found.iter().map(|meld| {
                let points = text("b", f.scale.signed(meld.points));
                el("div.offer")
                    .key(meld.cards)
                    .child(spread(meld.cards, f))
                    .child(points)
                    .child(text("span.name", f.meld(meld)))
            });
            el("div.panel.offers").child(heading.attr("role", "status")).children(melds)
        }
    }
}
