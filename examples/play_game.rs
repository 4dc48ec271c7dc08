//! Plays one game between bots, and prints each hand's score and the game's record.
//!
//! `cargo run --release --no-default-features --example play_game`

use pinochle::{
    bots::{self, Level},
    rules::{Game, Rules, Seed},
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules: Rules = "standard,target=1000".parse()?;
    let seed = Seed::from_number(7);
    let mut game = Game::from_seed(rules, &seed);
    let winner = loop {
        while let Some(view) = game.hand().view_on_turn() {
            let bot_seed = seed.for_bot(game.hand_index(), view.position().actions().len());
            game.act(bots::decide(Level::Normal, &view, bot_seed).ok_or("the bot has no action")?)?;
        }
        println!("after hand {}: {:?}", game.hand_index() + 1, game.totals());
        match game.winner() {
            Some(side) => break side,
            None => game.deal_from_seed(&seed)?,
        }
    };
    println!("side {} won\n{}", winner.index(), game.record().to_json());
    Ok(())
}
