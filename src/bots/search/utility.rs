//! What the end of a hand is worth to a side: its score, and its effect on the chance of winning the game.

use super::config::SearchConfig;
use crate::{
    bots::{
        policy::Policy,
        seats::{SIDES, partner_of, side_of},
        sim::{PlayRules, PublicState, logistic},
    },
    rules::{BySide, Phase, Points, Rules, Side, View, options::MadeBid},
};

#[derive(Debug, Clone, Copy)]
pub struct Outcome {
    /// What the bot maximises. Early in a game it is about the same as `points`.
    pub utility: f32,
    /// The side's score for the hand.
    pub score: f32,
    /// `score` less the other side's.
    pub points: f32,
    /// 1 if the bid was made, else 0.
    pub made: f32,
    /// 1 if this seat won the auction and was set, else 0. Only the bidding fills it in.
    pub set: f32,
}

impl Outcome {
    pub fn average(self, other: Outcome) -> Outcome {
        Outcome {
            utility: (self.utility + other.utility) / 2.0,
            score: (self.score + other.score) / 2.0,
            points: (self.points + other.points) / 2.0,
            made: (self.made + other.made) / 2.0,
            set: (self.set + other.set) / 2.0,
        }
    }
}

/// A hand's meld and tricks by side, before they are compared with a bid.
#[derive(Debug, Clone, Copy)]
pub struct HandResult {
    pub declarers: usize,
    pub meld: [Points; SIDES],
    /// None if it was not played.
    pub tricks: Option<[Points; SIDES]>,
}

impl HandResult {
    /// Counts the meld and plays the hand out from its first lead.
    pub fn play(state: PublicState, play_rules: &PlayRules, work: &mut usize) -> HandResult {
        let meld = state.playout.hands.map(|hand| hand.meld(play_rules.trump, &play_rules.rules));
        *work += state.playout.plays_left() + 6 * play_rules.rules.pass_cards;
        HandResult {
            declarers: side_of(state.declarer),
            meld: std::array::from_fn(|seat| meld[seat] + meld[partner_of(seat)]),
            tricks: Some(Policy::for_rules(&play_rules.rules).play_out(state, play_rules)),
        }
    }

    /// Thrown in where the rules allow that and the bid needs nearly every trick.
    pub fn unless_hopeless(self, bid: Points, rules: &Rules) -> HandResult {
        let needed = rules.tricks_needed(bid, self.meld[self.declarers]);
        let hopeless = rules.throw_in && 10 * needed > 9 * rules.trick_points();
        HandResult { tricks: self.tricks.filter(|_| !hopeless), ..self }
    }

    /// The declarers' points, to compare with their bid.
    pub fn points(&self, rules: &Rules) -> Points {
        self.tricks.map_or(0, |tricks| rules.side_points(self.meld[self.declarers], tricks[self.declarers]))
    }
}

pub struct Utility {
    rules: Rules,
    side: Side,
    totals: BySide<Points>,
    /// The leading side's typical score in a hand.
    score_per_hand: f32,
    /// The typical change of the lead in a hand.
    lead_per_hand: f32,
    /// The worth of winning the game, in points; 0 for a level that ignores the totals.
    win_value: f32,
    /// The weight of the hand's points in the utility. The chance to win the game has the rest.
    points_weight: f32,
}

impl Utility {
    pub fn new(view: &View, config: SearchConfig) -> Utility {
        let rules = *view.rules();
        let [score_per_hand, lead_per_hand] =
            if rules.made_bid == MadeBid::Bid { [0.7, 0.8] } else { [1.1, 1.5] }
                .map(|share| share * rules.trick_points() as f32);
        let totals = view.position().totals();
        // Points keep card play sensible in a decided game, but a bid must not risk the game for them.
        let points_weight = if view.position().phase() == Phase::Bid { 0.01 } else { 0.2 };
        let mut utility = Utility {
            rules,
            side: view.seating().side_of(view.seat()),
            totals,
            score_per_hand,
            lead_per_hand,
            win_value: 0.0,
            points_weight,
        };
        if config.uses_inference {
            // The logistic's slope at 0 is 1/4, so at an even score a point of lead is worth one of utility.
            utility.win_value = 4.0 * utility.lead_scale(totals);
        }
        utility
    }

    /// The lead at which the odds of winning the game are e to 1.
    fn lead_scale(&self, totals: BySide<Points>) -> f32 {
        let to_go = (self.rules.target - totals.as_slice().iter().copied().max().unwrap_or(0))
            .clamp(0, 2 * self.rules.target);
        self.lead_per_hand * (to_go as f32 / self.score_per_hand + 0.5).sqrt() / 1.7
    }

    pub fn outcome(&self, bid: Points, hand_result: HandResult) -> Outcome {
        let (rules, seating) = (&self.rules, self.rules.seating());
        let declarers = seating.sides().nth(hand_result.declarers).unwrap_or(self.side);
        let score = seating.by_side(|side| match hand_result.tricks {
            _ if side == declarers => rules.declarer_score(bid, hand_result.points(rules)),
            Some(tricks) => rules.side_points(hand_result.meld[side.index()], tricks[side.index()]),
            None => rules.counted_meld(hand_result.meld[side.index()]),
        });
        let lead = |points: BySide<Points>| {
            (points[self.side] - seating.other_sides(self.side).map(|side| points[side]).max().unwrap_or(0))
                as f32
        };
        let totals = seating.by_side(|side| self.totals[side] + score[side]);
        let chance = match rules.winner(totals, declarers) {
            Some(winner) => f32::from(winner == self.side),
            None => logistic(lead(totals) / self.lead_scale(totals)),
        };
        Outcome {
            utility: match self.win_value > 0.0 {
                true => {
                    self.points_weight * lead(score)
                        + (1.0 - self.points_weight) * self.win_value * (chance - 0.5)
                }
                false => lead(score),
            },
            score: score[self.side] as f32,
            points: lead(score),
            made: f32::from(score[declarers] > 0),
            set: 0.0,
        }
    }
}
