//! `pinochle meld`: counts the meld in some cards.

use std::io::{self, Write};

use super::output::{Failure, print_json};
use crate::{
    formats::meld_summary,
    rules::{Cards, Melds, Rules, Suit},
};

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
    let cards = options.cards.join(" ").parse::<Cards>().map_err(Failure::input)?;
    rules.check_in_deck(cards).map_err(Failure::input)?;
    let melds = Melds::of(cards, options.trump, rules);
    if json {
        return Ok(print_json(&meld_summary(&melds))?);
    }
    let mut out = io::stdout().lock();
    for meld in &melds.list {
        let times = if meld.count > 1 { format!(" × {}", meld.count) } else { String::new() };
        writeln!(
            out,
            "{:<20}{:>5}  {}",
            meld.kind.name().replace('-', " ") + &times,
            meld.points,
            meld.cards
        )?;
    }
    if melds.is_roundhouse() {
        writeln!(out, "a marriage in each suit: a roundhouse")?;
    }
    Ok(writeln!(out, "{:<20}{:>5}", "total", melds.points)?)
}
