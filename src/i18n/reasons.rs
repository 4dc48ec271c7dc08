use super::{keys::t, messages::Messages, scale::Scale};
use crate::{
    coach::{Claim, Reason},
    rules::{Points, Suit},
};

/// The coach's reason as a sentence.
pub fn reason_text(Reason { claim, facts }: &Reason, messages: &Messages, scale: Scale) -> String {
    let points = |points: Option<Points>| points.map(|points| scale.points(points)).unwrap_or_default();
    t!(
        messages,
        "reason" / Claim(*claim),
        suit = facts.suit.map(|suit| t!(messages, "in-suit" / Suit(suit))).unwrap_or_default(),
        meld = points(facts.meld),
        bid = points(facts.bid),
        chance = messages.percent(facts.chance.unwrap_or_default()),
        count = facts.count.unwrap_or_default(),
        score = points(facts.score),
        gain = points(facts.gain),
        needed = points(facts.needed),
        total = points(facts.total),
    )
}
