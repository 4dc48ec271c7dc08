//! The dialogs about the hand under way.

use crate::{
    i18n::{Formatter, events, t, two_handed},
    rules::{Action, Points, Suit},
    table::Snapshot,
    ui::{
        build::IS_FULL,
        cards::suit_sign,
        controls::grid,
        node::{Node, el, text},
        summaries,
    },
};

pub struct HandView<'a> {
    pub formatter: Formatter<'a>,
    pub snapshot: &'a Snapshot,
    /// In a puzzle, whose player has not seen the tricks played.
    pub lists_tricks: bool,
}

pub struct TrumpOdds {
    pub trump: Suit,
    pub meld: Points,
    /// Bids, each with the chance in percent to make it.
    pub chances: Vec<(Points, u8)>,
}

pub fn sheet(HandView { formatter: f, snapshot, .. }: &HandView) -> Vec<Node> {
    let count = events::hand_count(f, snapshot).filter(|_| snapshot.winner.is_none());
    count
        .map(|count| text("p.note", count))
        .into_iter()
        .chain([summaries::score_sheet(f, &snapshot.sheet)])
        .collect()
}

pub fn last_trick(HandView { formatter: f, snapshot, .. }: &HandView) -> Vec<Node> {
    let position = &snapshot.position;
    let Some(trick) = position.tricks().last() else { return Vec::new() };
    let taken =
        trick.winning().map(|(winner, _)| events::trick_taken(f, winner, trick.points(position.rules())));
    [summaries::trick(f, trick, |slot, _| slot)]
        .into_iter()
        .chain(taken.map(|taken| text("p.lead", taken)))
        .collect()
}

pub fn this_hand(
    HandView { formatter: f, snapshot, lists_tricks }: &HandView,
    shows_counts: bool,
) -> Vec<Node> {
    let (position, mut body) = (&snapshot.position, Vec::new());
    if IS_FULL && *lists_tricks && !position.tricks().is_empty() {
        body.push(summaries::all_tricks(f, position));
    }
    if position.meld_is_laid() && shows_counts {
        body.push(text("p.lead", t!(f, "tricks-so-far", scores = f.scores(position.trick_points()))));
        body.extend(position.hides_buried().then(|| text("p.note", t!(f, "buried.not-counted"))));
    }
    if position.meld_is_laid() || position.meld().iter().any(|&meld| meld > 0) {
        body.push(summaries::melds(f, position));
    }
    body.extend(summaries::kitty(f, position));
    let passed = position.passed_cards().into_iter().filter(|(_, cards)| !cards.is_empty());
    body.extend(passed.map(|(giver, cards)| text("p", events::action(f, giver, Action::Give(cards)))));
    match position.two_handed() {
        Some(state) => body.push(text("p", two_handed::stock(f, state))),
        None => body.extend([text("h3", t!(f, "auction")), summaries::auction(f, position)]),
    }
    body
}

pub fn throw_in(HandView { formatter: f, snapshot, .. }: &HandView) -> Vec<Node> {
    Vec::from_iter(
        snapshot
            .position
            .contract()
            .map(|(_, bid)| text("p", t!(f, "throw-in.warning", bid = f.points(bid)))),
    )
}

pub fn moon(HandView { formatter: f, snapshot, .. }: &HandView) -> Vec<Node> {
    let (position, rules) = (&snapshot.position, snapshot.position.rules());
    let warning = position.contract().map(|(_, bid)| {
        let (stake, loss) = (f.points(rules.moon_score(bid, true)), f.points(-rules.moon_score(bid, false)));
        text("p", t!(f, "moon.warning", stake = stake, loss = loss))
    });
    let no_gain = position
        .score_that_beats_moon()
        .map(|usual| text("p.note.caution", t!(f, "moon.no-gain", points = f.points(usual))));
    warning.into_iter().chain(no_gain).collect()
}

/// A row of bars for each trump.
pub fn odds(HandView { formatter: f, .. }: &HandView, odds: &[TrumpOdds], is_thinking: bool) -> Vec<Node> {
    let Some(first) = odds.first() else {
        return Vec::from_iter(is_thinking.then(|| text("p.waiting", t!(f, "hint.thinking"))));
    };
    let headings =
        [t!(f, "score.bid")].into_iter().chain(first.chances.iter().map(|&(bid, _)| f.points(bid)));
    let rows = odds.iter().map(|row| {
        let trump = el("th")
            .attr("scope", "row")
            .child(suit_sign(row.trump, f))
            .child(text("small", f.points(row.meld)));
        let bar =
            |&(_, percent): &(Points, u8)| text("td", f.percent(percent)).vars(&[("size", percent.into())]);
        el("tr").child(trump).children(row.chances.iter().map(bar))
    });
    vec![grid("table.odds", headings, rows), text("p.note", t!(f, "odds.about"))]
}
