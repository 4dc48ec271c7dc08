//! The lesson's line of guidance, chosen from the position.

use super::model::{SingleHand, TableView};
use crate::{
    i18n::t,
    rules::{Points, Suit, View, text_enum},
    table::Stage,
    ui::{
        build::IS_FULL,
        command::Destination,
        node::{Node, button, el, text},
    },
};

/// What the lesson advises on its hand: a bid that the review accepts, and that any legal play nearly always makes.
pub const LESSON_BID: Points = 330;
pub const LESSON_TRUMP: Suit = Suit::Hearts;

text_enum! {
    pub enum Topic {
        Open, Auction, Outbid, Trump, OthersTrump, Meld, Tricks, Counters, Twins, Duties, Clock, Lead, Partner, Void, NoTrump, Follow, Watch, Last, Score,
    }
}

/// One for each of the first tricks. After them the lesson speaks of the trick in hand.
const BASICS: [Topic; 5] = [Topic::Tricks, Topic::Counters, Topic::Twins, Topic::Duties, Topic::Clock];

pub fn lesson(view: &TableView) -> Option<Node> {
    view.single_hand.filter(|&hand| IS_FULL && hand == SingleHand::Lesson)?;
    let (f, rules) = (&view.formatter, view.position().rules());
    let [bid, total, ten, target] =
        [LESSON_BID, rules.trick_points(), rules.last_trick, rules.target].map(|points| f.points(points));
    let line = t!(f, "lesson" / Topic(topic(view)), bid = bid, total = total, ten = ten, target = target);
    Some(
        el("aside.notice.lesson")
            .label(t!(f, "course.whole-hand"))
            .child(text("p", line).attr("aria-live", "polite"))
            .child(button("button", t!(f, "lesson.skip"), Destination::Menu)),
    )
}

fn topic(view: &TableView) -> Topic {
    match (view.stage, &view.decision) {
        (Stage::Bid, _) if view.position().actions().is_empty() => Topic::Open,
        (Stage::Bid, Some(_)) => Topic::Outbid,
        (Stage::Bid, None) => Topic::Auction,
        (Stage::Trump | Stage::Bury | Stage::Give, Some(_)) => Topic::Trump,
        (Stage::Trump | Stage::Bury | Stage::Give, None) => Topic::OthersTrump,
        (Stage::Meld | Stage::Declare, _) => Topic::Meld,
        (Stage::Play, _) if let Some(&topic) = BASICS.get(view.trick_number()) => topic,
        (Stage::Play, _) if view.trick_number() + 2 >= view.position().rules().hand_size() => Topic::Last,
        (Stage::Play, Some(own)) if view.finished_trick.is_none() => card_advice(own),
        (Stage::Play, _) => Topic::Watch,
        (Stage::Score | Stage::Over, _) => Topic::Score,
    }
}

fn card_advice(own: &View) -> Topic {
    let holds = |suit| !own.hand().of_suit(suit).is_empty();
    match own.position().trick().and_then(|trick| trick.winning().zip(trick.cards().first())) {
        None => Topic::Lead,
        Some(((winner, _), _)) if own.seating().are_allies(winner, own.seat()) => Topic::Partner,
        Some((_, led)) if holds(led.suit) => Topic::Follow,
        Some(_) if own.position().trump().is_some_and(holds) => Topic::Void,
        Some(_) => Topic::NoTrump,
    }
}
