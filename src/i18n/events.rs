//! What happens at a table, in sentences: for screen readers, the prompt, the score and the review.

use super::{
    formatter::Formatter,
    keys::{about, t},
    messages::Messages,
};
use crate::{
    rules::{Action, Ending, HandScore, Melds, Points, Position, Rules, Seat, options::MadeBid},
    table::{Millis, OnTimeout, Snapshot, Stage},
};

impl<'a> Formatter<'a> {
    pub fn for_snapshot(messages: &'a Messages, snapshot: &Snapshot, wants_tens: bool) -> Formatter<'a> {
        let (rules, viewer) = (snapshot.position.rules(), snapshot.own.map(|own| own.seat));
        Formatter::new(messages, rules, wants_tens, viewer, |seat| snapshot.players[seat].name.clone())
    }
}

/// What has happened since `before`. With no earlier snapshot of this hand, where the hand stands.
pub fn since(f: &Formatter, before: Option<&Snapshot>, now: &Snapshot) -> Vec<String> {
    let position = &now.position;
    let known = before.map(|before| &before.position).filter(|known| known.dealer() == position.dealer());
    let mut lines = Vec::new();
    match known {
        Some(known) => lines.extend(
            (known.actions().len()..position.actions().len()).flat_map(|n| numbered_action(f, position, n)),
        ),
        None => {
            lines.push(about!(f, "say.deals", position.dealer()));
            let own = now.own.filter(|own| !own.cards.is_empty());
            lines.extend(own.map(|own| t!(f, "say.hand", cards = f.cards(own.cards))));
        }
    }
    if known.is_none_or(|known| known.contract().is_none()) {
        lines.extend(auction_result(f, position));
    }
    if known.is_none() {
        lines.extend(position.trump().map(|trump| t!(f, "say.trump", suit = f.suit(trump))));
        let plays = position.trick().into_iter().flat_map(|trick| trick.plays());
        lines.extend(plays.map(|(seat, card)| action(f, seat, Action::Play(card))));
    }
    let totals = t!(f, "say.totals", scores = f.scores(now.totals()));
    match now.stage {
        stage if before.is_some_and(|before| before.stage == stage) => {}
        Stage::Meld => lines.extend(
            f.seating
                .seats()
                .map(|seat| format!("{}. {}.", f.name(seat), meld_list(f, position, seat, ", "))),
        ),
        Stage::Score => lines.extend(now.sheet.last().map(|hand| {
            format!("{}. {} {totals}", f.outcome(hand), score_notes(f, position.rules(), hand).join(" "))
        })),
        Stage::Over => {
            lines.extend(position.forfeited().map(|seat| action(f, seat, Action::Timeout)));
            lines.push(format!("{} {totals}", game_result(f, now)));
        }
        _ => {}
    }
    if now.turn().is_some_and(|seat| f.is_viewer(seat)) {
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
        Action::Trump(_) | Action::ThrowIn => position.contract().map(|(declarer, _)| declarer),
        Action::Give(_) => position.passed_cards().get(nth).map(|&(giver, _)| giver),
        Action::Play(_) => trick.map(|trick| f.seating.after(trick.leader(), nth)),
        Action::Timeout => None,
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
        Action::Play(card) => about!(f, "say.plays", seat, card = f.card(card)),
        Action::ThrowIn => about!(f, "ending.thrown-in", seat),
        Action::Timeout => about!(f, "over.timeout", seat),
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

/// A seat's melds, each with its points. A line may break only at the separator.
pub fn meld_list(f: &Formatter, position: &Position, seat: Seat, separator: &str) -> String {
    let melds_with = |trump| Melds::of(position.shown()[seat], trump, position.rules()).list;
    let mut melds = position.trump().map(melds_with).unwrap_or_default();
    // Marriages in several suits are named together.
    melds.dedup_by(|meld, first| {
        let same = meld.kind == first.kind;
        if same {
            (first.count, first.points) = (first.count + meld.count, first.points + meld.points);
        }
        same
    });
    let named = melds
        .iter()
        .map(|meld| format!("{}: {}", f.meld(meld), f.points(meld.points)).replace(' ', "\u{a0}"));
    if melds.is_empty() { t!(f, "meld.none") } else { named.collect::<Vec<_>>().join(separator) }
}

/// Why a hand was not played out, if it was not.
pub fn early_ending(f: &Formatter, hand: &HandScore) -> Option<String> {
    match hand.ending {
        Ending::ThrownIn => Some(action(f, hand.declarer, Action::ThrowIn)),
        Ending::OutOfReach => Some(t!(f, "ending.out-of-reach")),
        Ending::NoMarriage => Some(about!(f, "ending.no-marriage", hand.declarer)),
        Ending::Played | Ending::Timeout => None,
    }
}

/// Why the score is not simply meld plus tricks.
pub fn score_notes(f: &Formatter, rules: &Rules, hand: &HandScore) -> Vec<String> {
    let least = rules.tricks_to_save();
    let lost_meld = f.sides().filter_map(|side| {
        let (meld, tricks, name) = (hand.side_meld(side), hand.tricks[side], f.side(side));
        let too_few_tricks = hand.ending == Ending::Played && tricks < least && meld + tricks > 0;
        match too_few_tricks {
            true if least == 1 => Some(t!(f, "lost.no-trick", side = name)),
            true => Some(t!(f, "lost.few-tricks", side = name, points = f.points(least))),
            false => (rules.counted_meld(meld) < meld)
                .then(|| t!(f, "lost.small-meld", side = name, points = f.points(least))),
        }
    });
    let bid = match (hand.made(), rules.made_bid) {
        (true, MadeBid::Bid) => Some(t!(f, "bid.scores.bid")),
        (true, MadeBid::Points) => None,
        (false, _) => Some(t!(f, "score.subtracted")),
    };
    early_ending(f, hand).into_iter().chain(lost_meld).chain(bid).collect()
}

/// Who won the game.
pub fn game_result(f: &Formatter, snapshot: &Snapshot) -> String {
    let winners: Vec<Seat> = snapshot.winner.into_iter().flat_map(|side| f.seating.seats_of(side)).collect();
    match (f.viewer, &winners[..]) {
        (Some(viewer), _) if winners.contains(&viewer) => t!(f, "over.won"),
        (None, &[first, second]) => t!(f, "over.winners", first = f.name(first), second = f.name(second)),
        _ => t!(f, "over.lost"),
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
        Stage::Give if position.passed_cards().is_empty() => about!(f, "turn.give", seat, count = count),
        Stage::Give => about!(f, "turn.give-back", seat, count = count),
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
