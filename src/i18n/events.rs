//! What happens at a table, in sentences: for screen readers, the prompt, the score and the review.

use super::{
    formatter::Formatter,
    keys::{about, t},
    messages::Messages,
    results::{game_notes, game_result, score_notes, void_hand},
    scale::Tens,
    two_handed,
};
use crate::{
    rules::{Action, Cards, Meld, Melds, Points, Position, Seat, View},
    table::{Millis, OnTimeout, Snapshot, Stage},
};

impl<'a> Formatter<'a> {
    pub fn for_snapshot(messages: &'a Messages, snapshot: &Snapshot, tens: Tens) -> Formatter<'a> {
        let (rules, viewer) = (snapshot.position.rules(), snapshot.own.map(|own| own.seat));
        Formatter::new(messages, rules, tens, viewer, |seat| snapshot.players[seat].name.clone())
    }
}

/// What has happened since `before`. With no earlier snapshot of this hand, where the hand stands.
pub fn since(f: &Formatter, before: Option<&Snapshot>, now: &Snapshot) -> Vec<String> {
    let position = &now.position;
    let known =
        before.filter(|before| before.hand_index() == now.hand_index()).map(|before| &before.position);
    let mut lines = Vec::new();
    match known {
        Some(known) => lines.extend(
            (known.actions().len()..position.actions().len()).flat_map(|n| numbered_action(f, position, n)),
        ),
        None => {
            lines.extend(hand_count(f, now).map(|count| format!("{count}.")));
            lines.push(about!(f, "say.deals", position.dealer()));
            let own = now.own.filter(|own| !own.cards.is_empty());
            lines.extend(own.map(|own| t!(f, "say.hand", cards = f.cards(own.cards))));
        }
    }
    if known.is_none_or(|known| known.contract().is_none()) {
        lines.extend(auction_result(f, position).into_iter().chain(kitty(f, position)));
    }
    if known.is_none() {
        lines.extend(position.trump().map(|trump| t!(f, "say.trump", suit = f.suit(trump))));
        let plays = position.trick().into_iter().flat_map(|trick| trick.plays());
        lines.extend(plays.map(|(seat, card)| action(f, seat, Action::Play(card))));
    }
    lines.extend(two_handed::changes(f, known, position, now.own.and_then(|own| own.drawn)));
    let totals = t!(f, "say.totals", scores = f.scores(now.totals()));
    match now.stage {
        stage if before.is_some_and(|before| before.stage == stage) => {}
        Stage::Meld => lines.extend(
            f.seating
                .seats()
                .map(|seat| format!("{}. {}.", f.name(seat), meld_list(f, position, seat, ", "))),
        ),
        Stage::Score if position.misdeal_caller().is_some() => lines.push(void_hand(f, position)),
        Stage::Score => lines.extend(now.sheet.last().map(|hand| {
            let notes = [score_notes(f, position, hand), game_notes(f, now)].concat();
            format!("{}. {} {totals}", f.outcome(hand), notes.join(" "))
        })),
        Stage::Over => {
            lines.extend(position.forfeited().map(|seat| action(f, seat, Action::Timeout)));
            lines.push(format!("{} {totals}", game_result(f, now)));
        }
        _ => {}
    }
    if now.has_decision() {
        lines.push(turn(f, now));
    }
    lines
}

/// One of the position's actions, and who took the trick if it completed one.
fn numbered_action(f: &Formatter, position: &Position, number: usize) -> Vec<String> {
    let (earlier, this) = (&position.actions()[..number], position.actions()[number]);
    let same_kind =
        earlier.iter().filter(|other| std::mem::discriminant(*other) == std::mem::discriminant(&this));
    let (nth, players) = (same_kind.count(), f.seating.players());
    let trick = position.tricks().get(nth / players).or(position.trick());
    let seat = match this {
        Action::Bid(_) | Action::Pass => position.auction().calls().get(number).map(|call| call.seat),
        Action::Misdeal => position.misdeal_caller(),
        Action::Trump(_) | Action::Bury(_) | Action::Moon | Action::ThrowIn => {
            position.contract().map(|(declarer, _)| declarer)
        }
        Action::Give(_) => position.passed_cards().get(nth).map(|&(giver, _)| giver),
        Action::Play(_) => trick.map(|trick| f.seating.after(trick.leader(), nth)),
        Action::Meld(..) | Action::Dix | Action::Exchange => {
            let plays = earlier.iter().filter(|action| matches!(action, Action::Play(_))).count();
            position.tricks().get(plays / players - 1).and_then(|trick| Some(trick.winning()?.0))
        }
        // Most tricks bring no meld, and saying so would only hold a screen reader up.
        Action::NoMeld | Action::Timeout => None,
    };
    let completed = trick.filter(|_| matches!(this, Action::Play(_)) && (nth + 1) % players == 0);
    let taken =
        completed.and_then(|trick| Some(trick_taken(f, trick.winning()?.0, trick.points(position.rules()))));
    seat.map(|seat| action(f, seat, this)).into_iter().chain(taken).collect()
}

pub fn action(f: &Formatter, seat: Seat, action: Action) -> String {
    match action {
        Action::Bid(bid) => about!(f, "say.bids", seat, bid = f.points(bid)),
        Action::Pass => about!(f, "say.passes", seat),
        Action::Trump(suit) => t!(f, "say.trump", suit = f.suit(suit)),
        Action::Give(cards) if cards.is_empty() => about!(f, "say.gives-unseen", seat),
        Action::Give(cards) => about!(f, "say.gives", seat, cards = f.cards(cards)),
        Action::Bury(cards) if cards.is_empty() => about!(f, "say.buries-unseen", seat),
        Action::Bury(cards) => about!(f, "say.buries", seat, cards = f.cards(cards)),
        Action::Misdeal => about!(f, "say.misdeal", seat),
        Action::Moon => about!(f, "say.moon", seat),
        Action::Play(card) => about!(f, "say.plays", seat, card = f.card(card)),
        Action::ThrowIn => about!(f, "ending.thrown-in", seat),
        Action::Timeout => about!(f, "over.timeout", seat),
        Action::Meld(cards, _) => about!(f, "say.melds", seat, cards = f.cards(cards)),
        Action::NoMeld => about!(f, "say.no-meld", seat),
        Action::Dix => about!(f, "say.dix", seat),
        Action::Exchange => about!(f, "say.exchanges", seat),
    }
}

pub fn trick_taken(f: &Formatter, winner: Seat, points: Points) -> String {
    about!(f, "say.takes", winner, points = f.points(points))
}

/// None while the auction is on.
pub fn auction_result(f: &Formatter, position: &Position) -> Option<String> {
    let (declarer, bid) = position.contract()?;
    Some(match position.auction().dealer_stuck() {
        true => about!(f, "say.stuck", declarer, bid = f.points(bid)),
        false => about!(f, "say.declarer", declarer, bid = f.points(bid)),
    })
}

/// None until a kitty is turned up.
pub fn kitty(f: &Formatter, position: &Position) -> Option<String> {
    (!position.kitty().is_empty()).then(|| t!(f, "say.kitty", cards = f.cards(position.kitty())))
}

/// As in "Hand 3 of 4". None unless the game has a fixed number of hands.
pub fn hand_count(f: &Formatter, snapshot: &Snapshot) -> Option<String> {
    let (count, number) = (snapshot.position.rules().hands.0? as usize, snapshot.hands_scored_before() + 1);
    Some(if number > count { t!(f, "hand.extra") } else { t!(f, "hand.of", number = number, count = count) })
}

/// The label of the button that deals again after a score.
pub fn next_hand(f: &Formatter, snapshot: &Snapshot) -> String {
    let number = snapshot.sheet.len() + 1;
    match snapshot.position.rules().hands.0 {
        Some(count) if number <= count as usize => t!(f, "score.continue-to", number = number, count = count),
        _ => t!(f, "score.continue"),
    }
}

/// What the declarers still need, in a few words. None before the meld.
pub fn progress(f: &Formatter, position: &Position) -> Option<String> {
    let ((declarer, _), needed) = position.contract().zip(position.still_needed())?;
    Some(match needed {
        _ if position.moon_is_called() => t!(f, "contract.moon"),
        0 if position.has_saved_meld(f.seating.side_of(declarer)) => t!(f, "contract.made"),
        0 => t!(f, "contract.needs-trick"),
        _ if position.hides_buried() => t!(f, "contract.needs-at-most", points = f.points(needed)),
        _ => t!(f, "contract.needs", points = f.points(needed)),
    })
}

/// What burying these cards does to the meld, and whether that is a loss.
pub fn meld_after_burying(f: &Formatter, own: &View, buried: Cards) -> Option<(String, bool)> {
    let trump = own.position().trump()?;
    let [before, after] = [own.hand(), own.hand() - buried].map(|hand| Melds::of(hand, trump, own.rules()));
    let broken: Vec<String> =
        before.list.iter().filter(|meld| !after.list.contains(meld)).map(|meld| f.meld(meld)).collect();
    let (from, to) = (f.points(before.points), f.points(after.points));
    Some(match after.points < before.points {
        true => (t!(f, "bury.breaks", melds = broken.join(", "), from = from, to = to), true),
        false => (t!(f, "bury.keeps", meld = to), false),
    })
}

pub fn shown_melds(position: &Position, seat: Seat) -> Melds {
    let (shown, rules) = (position.shown()[seat], position.rules());
    position
        .trump()
        .map_or_else(|| Melds::without_trump(shown, rules), |trump| Melds::of(shown, trump, rules))
}

/// Marriages in several suits are named together.
pub fn grouped(melds: &Melds) -> Vec<Meld> {
    let mut groups = melds.list.clone();
    groups.dedup_by(|meld, first| {
        let same = meld.kind == first.kind;
        if same {
            (first.count, first.points) = (first.count + meld.count, first.points + meld.points);
            first.cards = first.cards + meld.cards;
        }
        same
    });
    groups
}

/// Whether one player's meld is worth as much as all the tricks.
pub fn is_big_meld(position: &Position, seat: Seat) -> bool {
    position.meld()[seat] >= position.rules().trick_points()
}

pub fn meld_list(f: &Formatter, position: &Position, seat: Seat, separator: &str) -> String {
    let Some(state) = position.two_handed() else { return named(f, &shown_melds(position, seat), separator) };
    let own = state.melds().iter().filter(|(melder, _)| *melder == seat);
    let lines: Vec<_> = own.map(|(_, meld)| two_handed::meld_line(f, meld).replace(' ', "\u{a0}")).collect();
    if lines.is_empty() { t!(f, "meld.none") } else { lines.join(separator) }
}

/// The melds, each with its points. A line may break only at the separator.
pub fn named(f: &Formatter, melds: &Melds, separator: &str) -> String {
    let roundhouse = melds.is_roundhouse().then(|| t!(f, "meld.roundhouse"));
    let named = grouped(melds)
        .into_iter()
        .map(|meld| f.labelled(&f.meld(&meld), &f.points(meld.points)).replace(' ', "\u{a0}"));
    if melds.list.is_empty() {
        t!(f, "meld.none")
    } else {
        roundhouse.into_iter().chain(named).collect::<Vec<_>>().join(separator)
    }
}

/// What the seat on turn has to do.
pub fn turn(f: &Formatter, snapshot: &Snapshot) -> String {
    let (position, Some(seat)) = (&snapshot.position, snapshot.turn()) else { return String::new() };
    let count = position.rules().pass_cards;
    match snapshot.stage {
        Stage::Bid if !position.auction().may_pass(position.rules()) => about!(f, "turn.open", seat),
        Stage::Bid => about!(f, "turn.bid", seat),
        Stage::Trump => about!(f, "turn.trump", seat),
        Stage::Bury => about!(f, "turn.bury", seat, count = position.rules().kitty),
        Stage::Give if position.passed_cards().is_empty() => about!(f, "turn.give", seat, count = count),
        Stage::Give => about!(f, "turn.give-back", seat, count = count),
        Stage::Declare if f.is_viewer(seat) && !snapshot.has_decision() => t!(f, "turn.draw"),
        Stage::Declare if snapshot.decision().is_some_and(|own| own.check(Action::Dix).is_ok()) => {
            t!(f, "turn.dix")
        }
        Stage::Declare => about!(f, "turn.declare", seat),
        _ if position.trick().is_some_and(|trick| trick.cards().is_empty()) => about!(f, "turn.lead", seat),
        _ => about!(f, "turn.play", seat),
    }
}

pub fn time_warning(messages: &Messages, left: Millis, on_timeout: OnTimeout) -> String {
    match on_timeout {
        OnTimeout::Forfeit => t!(messages, "say.hurry-or-lose", count = left.div_ceil(1000)),
        OnTimeout::Autoplay => t!(messages, "say.hurry", count = left.div_ceil(1000)),
    }
}
