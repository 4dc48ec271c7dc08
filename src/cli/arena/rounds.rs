//! Playing the hands and games of which a match is made.

use serde::{Deserialize, Serialize};

use super::player::{Player, ask_level};
use crate::{
    bots::Level,
    cli::Failure,
    rules::{Action, ByTeam, Game, Hand, Phase, Points, Position, Rules, Seat, Seed, Team, View},
};

/// Players who are set as often as not may never reach the target. So many hands still fit in a record.
const MOST_HANDS: usize = 300;

type Decide<'a> = dyn FnMut(&View, u64) -> Result<Action, Failure> + 'a;

/// What came of one deal played twice, or of one game. Pairs hold a's figure, then b's.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Round {
    pub number: u64,
    /// a's points minus b's, over all the hands.
    pub lead: Points,
    /// Games won; an unfinished one counts for neither.
    pub won: [u32; 2],
    pub hands: u32,
    pub calls: u32,
    pub bids: [u32; 2],
    pub made: [u32; 2],
}

impl Round {
    fn count(&mut self, position: &Position, team_a: Team, play_only: bool) {
        let Some(hand) = position.score() else { return };
        let points = if play_only { hand.tricks } else { hand.score };
        let side = usize::from(hand.declarer.team() != team_a);
        self.lead += points[team_a] - points[team_a.other()];
        self.hands += 1;
        self.calls += position.auction().calls().len() as u32;
        self.bids[side] += 1;
        self.made[side] += u32::from(hand.made());
    }
}

/// Game 0 has the deals that the page gives for this seed; no two games of any seeds are alike.
pub fn game_seed(seed: u64, number: u64) -> Seed {
    let mut seed = Seed::from_number(seed);
    seed.0[8..16].copy_from_slice(&number.to_le_bytes());
    seed
}

fn illegal(why: impl ToString) -> Failure {
    Failure::Input(why.to_string())
}

pub fn play_game(
    rules: &Rules,
    seed: Seed,
    decide: &mut Decide,
    after_hand: &mut dyn FnMut(&Position),
) -> Result<Game, Failure> {
    let mut game = Game::new(*rules, seed.first_dealer(), seed.deal(0, rules));
    loop {
        while let Some(view) = game.hand().view_on_turn() {
            let luck = seed.for_bot(game.hand_index(), view.position().actions().len());
            game.act(decide(&view, luck)?).map_err(illegal)?;
        }
        after_hand(game.hand().position());
        if game.winner().is_some() || game.sheet().len() == MOST_HANDS {
            return Ok(game);
        }
        game.deal(seed.deal(game.hand_index() + 1, rules)).map_err(illegal)?;
    }
}

/// Games come in twos, on the same cards with the teams swapped.
pub fn game(rules: &Rules, seed: u64, number: u64, players: &mut [Player; 2]) -> Result<Round, Failure> {
    let (team_a, mut round) = (Team::ALL[number as usize % 2], Round { number, ..Round::default() });
    let mut decide =
        |view: &View, luck| players[usize::from(view.seat().team() != team_a)].decide(view, luck);
    let mut count = |position: &Position| round.count(position, team_a, false);
    if let Some(winner) = play_game(rules, game_seed(seed, number / 2), &mut decide, &mut count)?.winner() {
        round.won[usize::from(winner != team_a)] = 1;
    }
    Ok(round)
}

pub fn paired_deal(
    rules: &Rules,
    seed: u64,
    number: u64,
    play_only: bool,
    players: &mut [Player; 2],
) -> Result<Round, Failure> {
    let (seed, dealer) = (game_seed(seed, number), Seat::ALL[number as usize % 4]);
    let start = match play_only {
        true => fixed_contract(rules, seed, dealer)?,
        false => Hand::new(*rules, dealer, ByTeam::default(), seed.deal(0, rules)),
    };
    let mut round = Round { number, ..Round::default() };
    for team_a in Team::ALL {
        let mut hand = start.clone();
        while let Some(view) = hand.view_on_turn() {
            let luck = seed.for_bot(0, view.position().actions().len());
            let action = players[usize::from(view.seat().team() != team_a)].decide(&view, luck)?;
            hand.act(action).map_err(illegal)?;
        }
        round.count(hand.position(), team_a, play_only);
    }
    Ok(round)
}

/// A hand that `easy` has brought to the first lead from all four seats. It cannot be thrown in.
fn fixed_contract(rules: &Rules, seed: Seed, dealer: Seat) -> Result<Hand, Failure> {
    let rules = Rules { throw_in: false, ..*rules };
    // A declarer without a marriage ends the hand unplayed, so the cards are dealt again.
    for attempt in 0..MOST_HANDS {
        let mut hand = Hand::new(rules, dealer, ByTeam::default(), seed.deal(attempt, &rules));
        while let Some(view) = hand.view_on_turn() {
            if view.position().phase() == Phase::Play {
                return Ok(hand);
            }
            hand.act(ask_level(Level::Easy, &view, 0, 100)?).map_err(illegal)?;
        }
    }
    Err(illegal("no deal came to be played under these rules"))
}
