//! The commands that run bots.

use super::{Failure, print_json};
use crate::{
    bots::{self, Level},
    rules::{Game, Rules, Seed},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Let four bots play whole games, and print one record a line
    Selfplay {
        #[arg(long, default_value = "easy")]
        level: Level,
        #[arg(long, default_value_t = 1)]
        games: u64,
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

pub fn run(command: Command, rules: &Rules, _json: bool) -> Result<(), Failure> {
    let Command::Selfplay { level, games, seed } = command;
    for number in 0..games {
        let seed = Seed::from_number(seed.wrapping_add(number));
        let mut game = Game::new(*rules, seed.first_dealer(), seed.deal(0, rules));
        while game.winner().is_none() && game.hand_index() < 200 {
            let luck = seed.for_bot(game.hand_index(), game.hand().position().actions().len());
            match game.hand().view_on_turn().and_then(|view| bots::decide(level, &view, luck)) {
                Some(action) => game.act(action).map_err(|why| Failure::Input(why.to_string()))?,
                None => game
                    .deal(seed.deal(game.hand_index() + 1, rules))
                    .map_err(|why| Failure::Input(why.into()))?,
            }
        }
        print_json(&game.record())?;
    }
    Ok(())
}
