use crate::rules::{Action, Melds, Points, Suit, View};

pub fn decide(view: &View) -> Option<Action> {
    super::random::decide(view, view.position().actions().len() as u64)
}

pub fn hand_worth(view: &View) -> Points {
    Suit::ALL.into_iter().map(|suit| Melds::of(view.hand(), suit, view.rules()).points).max().unwrap_or(0)
        + 130
}
