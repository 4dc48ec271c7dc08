use std::io::{self, Write};

use serde_json::json;

use super::{Failure, print_json};
use crate::rules::{Cards, Melds, Rules, Suit};

#[derive(clap::Args)]
pub struct Options {
    /// The trump suit: S, H, D or C
    #[arg(long, value_name = "SUIT")]
    trump: Suit,
    /// Cards, such as AS TS KS QS JS
    #[arg(value_name = "CARD")]
    cards: Vec<String>,
}

pub fn run(options: &Options, rules: &Rules, json: bool) -> Result<(), Failure> {
    let cards = options.cards.join(" ").parse::<Cards>().map_err(|why| Failure::Input(why.to_string()))?;
    rules.check_in_deck(cards).map_err(Failure::Input)?;
    let melds = Melds::of(cards, options.trump, rules);
    if json {
        let shown: Vec<_> = melds.shown.iter().collect();
        return Ok(print_json(&json!({"points": melds.points, "shown": shown, "melds": melds.list}))?);
    }
    let mut out = io::stdout().lock();
    for meld in &melds.list {
        let times = if meld.count > 1 { format!(" × {}", meld.count) } else { String::new() };
        writeln!(
            out,
            "{:<20}{:>5}  {}",
            meld.kind.word().replace('-', " ") + &times,
            meld.points,
            meld.cards
        )?;
    }
    Ok(writeln!(out, "{:<20}{:>5}", "total", melds.points)?)
}
