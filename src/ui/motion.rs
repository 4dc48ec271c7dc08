//! Markup that exists for the style sheet to animate. It is complete and true when nothing moves.

use super::node::{Node, el, text};
use crate::{i18n::Scale, rules::Points};

const SPARKS: i32 = 14;

/// A figure that counts from one value to another, and then reads `label`.
pub fn counting(scale: Scale, from: Points, to: Points, label: String) -> Node {
    el("b.counting")
        .key(to)
        .vars(&[("start", from / scale.unit()), ("end", to / scale.unit())])
        .child(text("span", label))
}

/// Suit signs that burst from the middle of the parent, behind its contents.
pub fn sparks() -> Node {
    let spark = |place| el("i").vars(&[("spark", place), ("suit", place % 4), ("reach", 2 + place % 3)]);
    el("span.sparks").children((0..SPARKS).map(spark))
}
