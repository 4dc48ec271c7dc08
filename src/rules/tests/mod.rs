mod auction;
mod meld;
mod options;
mod play;
mod properties;
mod record;
mod score;
mod shuffle;

use super::{testing::*, *};

const ANY: [&str; 4] = [""; 4];

fn next(game: &Game) -> Next {
    game.hand().view_on_turn().unwrap().next().unwrap()
}

/// The error for an action, which must change nothing.
fn refusal(game: &Game, action: &str) -> Illegal {
    let mut tried = game.clone();
    let why = tried.act(action.parse().unwrap()).unwrap_err();
    assert_eq!(&tried, game);
    why
}
