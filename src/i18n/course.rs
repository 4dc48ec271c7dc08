use super::{formatter::Formatter, keys::t};
use crate::{
    course::{Line, Topic},
    rules::Suit,
};

/// A line of a lesson as a sentence.
pub fn course_line(f: &Formatter, line: &Line) -> String {
    t!(
        f,
        "topic" / Topic(line.topic),
        name = line.seat.map_or("", |seat| f.name(seat)),
        form = line.seat.map_or("other", |seat| f.form(seat)),
        card = line.card.map(|card| f.card(card)).unwrap_or_default(),
        suit = line.suit.map(|suit| f.suit(suit)).unwrap_or_default(),
        in_suit = line.suit.map(|suit| t!(f, "in-suit" / Suit(suit))).unwrap_or_default(),
        meld = f.points(line.meld),
        bid = f.points(line.bid),
        points = f.points(line.points),
        number = line.count,
    )
}
