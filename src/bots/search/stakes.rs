//! What the end of a hand is worth to a team: its score, and what that does to the chance of winning the game.

use super::Mind;
use crate::{
    bots::sim::logistic,
    rules::{ByTeam, Phase, Points, Rules, Team, View, options::MadeBid},
};

#[derive(Debug, Clone, Copy)]
pub struct Outcome {
    /// What the bot seeks. Early in a game it is about the same as `points`.
    pub utility: f32,
    /// The team's score for the hand, less the other team's.
    pub points: f32,
    /// 1 if the bid was made, else 0.
    pub made: f32,
}

impl Outcome {
    pub fn halfway_to(self, other: Outcome) -> Outcome {
        Outcome {
            utility: (self.utility + other.utility) / 2.0,
            points: (self.points + other.points) / 2.0,
            made: (self.made + other.made) / 2.0,
        }
    }
}

/// How a hand went, whatever the bid. Pairs are by team.
#[derive(Debug, Clone, Copy)]
pub struct Course {
    pub declarers: usize,
    pub meld: [Points; 2],
    /// None if it was not played.
    pub tricks: Option<[Points; 2]>,
}

impl Course {
    /// Thrown in where the rules allow that and the bid needs nearly every trick.
    pub fn unless_hopeless(self, bid: Points, rules: &Rules) -> Course {
        let needed = rules.tricks_needed(bid, self.meld[self.declarers]);
        let hopeless = rules.throw_in && 10 * needed > 9 * rules.trick_points();
        Course { tricks: self.tricks.filter(|_| !hopeless), ..self }
    }

    /// The declarers' points, to be held against their bid.
    pub fn points(&self, rules: &Rules) -> Points {
        self.tricks.map_or(0, |tricks| rules.team_points(self.meld[self.declarers], tricks[self.declarers]))
    }
}

pub struct Stakes {
    rules: Rules,
    team: Team,
    totals: ByTeam<Points>,
    /// How far the leading team gets in a hand, and by how much a hand moves the lead, about.
    pace: f32,
    swing: f32,
    /// The worth of winning the game, in points; 0 to a mind that ignores the totals.
    prize: f32,
    /// The share of a result's worth that lies in its points alone.
    for_points: f32,
}

impl Stakes {
    pub fn new(view: &View, mind: Mind) -> Stakes {
        let rules = *view.rules();
        let [pace, swing] = if rules.made_bid == MadeBid::Bid { [0.7, 0.8] } else { [1.1, 1.5] }
            .map(|share| share * rules.trick_points() as f32);
        let totals = view.position().totals();
        // Cards are played with care even in a decided game, but no bid should risk the game for points.
        let for_points = if view.position().phase() == Phase::Bid { 0.01 } else { 0.2 };
        let mut stakes =
            Stakes { rules, team: view.seat().team(), totals, pace, swing, prize: 0.0, for_points };
        if mind.shrewd {
            // The chance rises by a quarter of the logistic's argument around an even score.
            stakes.prize = 4.0 * stakes.doubt(totals);
        }
        stakes
    }

    /// The lead that gives odds of e to 1.
    fn doubt(&self, totals: ByTeam<Points>) -> f32 {
        let to_go = (self.rules.target - totals.0[0].max(totals.0[1])).clamp(0, 2 * self.rules.target);
        self.swing * (to_go as f32 / self.pace + 0.5).sqrt() / 1.7
    }

    pub fn judge(&self, bid: Points, course: Course) -> Outcome {
        let (rules, declarers, defenders) = (&self.rules, course.declarers, 1 - course.declarers);
        let mut score = ByTeam::<Points>::default();
        score.0[declarers] = rules.declarer_score(bid, course.points(rules));
        score.0[defenders] = match course.tricks {
            Some(tricks) => rules.team_points(course.meld[defenders], tricks[defenders]),
            None => rules.counted_meld(course.meld[defenders]),
        };
        let lead = |points: ByTeam<Points>| (points[self.team] - points[self.team.other()]) as f32;
        let totals = ByTeam::from_fn(|team| self.totals[team] + score[team]);
        let chance = match rules.winner(totals, Team::ALL[declarers]) {
            Some(winner) => f32::from(winner == self.team),
            None => logistic(lead(totals) / self.doubt(totals)),
        };
        Outcome {
            utility: match self.prize > 0.0 {
                true => self.for_points * lead(score) + (1.0 - self.for_points) * self.prize * (chance - 0.5),
                false => lead(score),
            },
            points: lead(score),
            made: f32::from(score.0[declarers] > 0),
        }
    }
}
