//! Playing whole games, for `selfplay` and `arena`.

use super::output::Failure;
use crate::{
    bots::{self, Effort, Level},
    rules::{Action, Game, Position, Rules, Seed, View},
};

/// A game is cut off here, since under some rules nobody reaches the target. This many hands fit in a record.
pub const MAX_HANDS: usize = 300;

/// Chooses an action from a view and a seed.
type Decide<'a> = dyn FnMut(&View, u64) -> Result<Action, Failure> + 'a;

pub fn bot_action(level: Level, view: &View, bot_seed: u64, percent: u32) -> Result<Action, Failure> {
    bots::decide_with(level, view, bot_seed, Effort::percent(percent))
        .ok_or_else(|| Failure::Input(format!("{level} has no action for seat {}", view.seat())))
}

/// Game 0 has the deals that the page gives for this seed; each other game has a seed of its own.
pub fn game_seed(seed: u64, number: u64) -> Seed {
    let mut bytes = *Seed::from_number(seed).as_bytes();
    bytes[8..16].copy_from_slice(&number.to_le_bytes());
    Seed::from_bytes(bytes)
}

pub fn play_game(
    rules: &Rules,
    seed: Seed,
    decide: &mut Decide,
    after_hand: &mut dyn FnMut(&Position),
) -> Result<Game, Failure> {
    let mut game = Game::from_seed(*rules, &seed);
    loop {
        while let Some(view) = game.hand().view_on_turn() {
            let bot_seed = seed.for_bot(game.hand_index(), view.position().actions().len());
            game.act(decide(&view, bot_seed)?).map_err(Failure::input)?;
        }
        after_hand(game.hand().position());
        if game.winner().is_some() || game.hand_index() + 1 == MAX_HANDS {
            return Ok(game);
        }
        game.deal_from_seed(&seed).map_err(Failure::input)?;
    }
}
