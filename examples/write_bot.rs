//! A bot of your own: it reads one view a line and answers with one action, as `pinochle bot` does.
//!
//! ```sh
//! cargo build --release --no-default-features --example write_bot
//! pinochle arena --a exec:target/release/examples/write_bot --b easy
//! ```

use std::io;

use pinochle::rules::{Action, LegalActions, Melds, Suit, View};

/// Bids a little over its meld, names its longest suit, and always gives and plays its highest cards.
fn decide(view: &View) -> Option<Action> {
    let (hand, rules) = (view.hand(), view.rules());
    let length = |suit: &Suit| hand.of_suit(*suit).len();
    Some(match view.legal_actions()? {
        LegalActions::Bid { min_bid, may_pass, .. } => {
            let trump = view.position().trump_choices(hand).into_iter().max_by_key(length);
            let limit =
                trump.map_or(0, |suit| Melds::of(hand, suit, rules).points + rules.trick_points() / 2);
            min_bid.filter(|&bid| bid <= limit || !may_pass).map_or(Action::Pass, Action::Bid)
        }
        LegalActions::Trump { suits, .. } => Action::Trump(suits.into_iter().max_by_key(length)?),
        LegalActions::Give { .. } => {
            let mut cards: Vec<_> = hand.iter().collect();
            cards.sort_by_key(|card| card.rank);
            Action::Give(cards.into_iter().rev().take(rules.pass_cards).collect())
        }
        LegalActions::Play { cards, .. } => Action::Play(cards.into_iter().max_by_key(|card| card.rank)?),
        _ => return None,
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in io::stdin().lines() {
        let view: View = serde_json::from_str(&line?)?;
        println!("{}", decide(&view).ok_or("no action for this view")?);
    }
    Ok(())
}
