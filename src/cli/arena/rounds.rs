//! Playing the hands and games of which a match is made.

use serde::{Deserialize, Serialize};

use super::player::Player;
use crate::{
    bots::Level,
    cli::{
        games::{MAX_HANDS, bot_action, game_seed, play_game},
        output::Failure,
    },
    rules::{Hand, Phase, Points, Position, Rules, Seat, Seed, Side, Standing, View, options::Threshold},
};

/// The result of one deal played with a on each side in turn, or of one game. Pairs hold a's figure, then b's.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Round {
    pub number: u64,
    /// a's points minus those of each other side, summed over those sides and all the hands.
    pub lead: Points,
    /// Games won; an unfinished one counts for neither.
    pub won: [u32; 2],
    pub hands: u32,
    pub calls: u32,
    pub bids: [u32; 2],
    pub made: [u32; 2],
    /// Hands that ended before the first lead. Older journals lack it.
    #[serde(default)]
    pub unplayed: u32,
}

impl Round {
    fn count(&mut self, position: &Position, side_a: Side, play_only: bool) {
        let Some(hand) = position.score() else {
            // A void hand is worth nothing to anyone, and the margin of single deals must include that.
            self.hands += u32::from(position.misdeal_caller().is_some());
            return;
        };
        let points = if play_only { hand.tricks } else { hand.score };
        let seating = position.seating();
        let entrant = entrant_at(hand.declarer, side_a, position.rules());
        self.lead += seating.other_sides(side_a).map(|side| points[side_a] - points[side]).sum::<Points>();
        self.hands += 1;
        self.calls += position.auction().calls().len() as u32;
        self.unplayed += u32::from(position.tricks().is_empty());
        self.bids[entrant] += u32::from(hand.contract().is_some());
        self.made[entrant] += u32::from(hand.made());
    }
}

/// 0 if a plays this seat, and 1 if b does.
fn entrant_at(seat: Seat, side_a: Side, rules: &Rules) -> usize {
    usize::from(rules.seating().side_of(seat) != side_a)
}

/// Consecutive games have the same cards, with a on each side in turn.
pub fn game(rules: &Rules, seed: u64, number: u64, players: &mut [Player; 2]) -> Result<Round, Failure> {
    let sides: Vec<Side> = rules.seating().sides().collect();
    let (side_a, mut round) = (sides[number as usize % sides.len()], Round { number, ..Round::default() });
    let mut decide =
        |view: &View, bot_seed| players[entrant_at(view.seat(), side_a, rules)].decide(view, bot_seed);
    let mut count = |position: &Position| round.count(position, side_a, false);
    if let Some(winner) =
        play_game(rules, game_seed(seed, number / sides.len() as u64), &mut decide, &mut count)?.winner()
    {
        round.won[usize::from(winner != side_a)] = 1;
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
    let (seed, dealer) = (game_seed(seed, number), rules.seating().after(Seat::FIRST, number as usize));
    let start = match play_only {
        true => fixed_contract(rules, seed, dealer)?,
        false => Hand::new(*rules, dealer, Standing::start(rules), seed.deal(0, rules)),
    };
    let mut round = Round { number, ..Round::default() };
    for side_a in rules.seating().sides() {
        let mut hand = start.clone();
        while let Some(view) = hand.view_on_turn() {
            let bot_seed = seed.for_bot(0, view.position().actions().len());
            let action = players[entrant_at(view.seat(), side_a, rules)].decide(&view, bot_seed)?;
            hand.act(action).map_err(Failure::input)?;
        }
        round.count(hand.position(), side_a, play_only);
    }
    Ok(round)
}

/// A hand that `easy` has played in every seat up to the first lead. It has no throw-in and no moon.
fn fixed_contract(rules: &Rules, seed: Seed, dealer: Seat) -> Result<Hand, Failure> {
    let rules = Rules { throw_in: false, moon: Threshold(None), ..*rules };
    // A misdeal or a declarer without a marriage ends the hand unplayed, so the cards are dealt again.
    for attempt in 0..MAX_HANDS {
        let mut hand = Hand::new(rules, dealer, Standing::start(&rules), seed.deal(attempt, &rules));
        while let Some(view) = hand.view_on_turn() {
            if view.position().phase() == Phase::Play {
                return Ok(hand);
            }
            hand.act(bot_action(Level::Easy, &view, 0, 100)?).map_err(Failure::input)?;
        }
    }
    Err(Failure::input("no deal came to be played under these rules"))
}
