//! What the end of a hand is worth to a side: its score, and its effect on the chance of winning the game.

use crate::{
    bots::{
        packed::PackedHand,
        policy::Policy,
        seats::{SIDES, Seats},
        sim::{Hands, PlayRules, PublicState, Taken, exp, logistic},
    },
    rules::{
        BySide, Phase, Points, Rules, Side, Standing, View,
        options::{MadeBid, NoMarriage, Win},
    },
};

#[derive(Debug, Clone, Copy)]
pub struct Outcome {
    /// What the bot maximises. Early in a game it is about the same as `points`.
    pub utility: f32,
    /// The side's score for the hand.
    pub score: f32,
    /// `score` less the mean of the other sides'.
    pub points: f32,
    /// 1 if the bid was made, else 0.
    pub made: f32,
    /// 1 if this seat won the auction and was set, else 0. Only the bidding fills it in.
    pub set: f32,
}

impl Outcome {
    /// Each outcome comes after its weight.
    pub fn mean(outcomes: impl IntoIterator<Item = (f32, Outcome)>) -> Outcome {
        let (mut sums, mut total) = ([0.0; 5], 0.0);
        for (weight, Outcome { utility, score, points, made, set }) in outcomes {
            sums.iter_mut()
                .zip([utility, score, points, made, set])
                .for_each(|(sum, value)| *sum += weight * value);
            total += weight;
        }
        let [utility, score, points, made, set] = sums.map(|sum| sum / total);
        Outcome { utility, score, points, made, set }
    }
}

/// A hand's meld and tricks by side, before they are compared with a bid.
#[derive(Debug, Clone, Copy)]
pub struct HandResult {
    pub declarers: usize,
    pub meld: [Points; SIDES],
    /// None if it was not played.
    pub tricks: Option<Taken>,
    pub moon: bool,
}

fn sum_by_side(hands: &Hands, seats: Seats, meld: impl Fn(&PackedHand) -> Points) -> [Points; SIDES] {
    let mut sums = [0; SIDES];
    (0..seats.count).for_each(|seat| sums[seats.side_of(seat)] += meld(&hands[seat]));
    sums
}

impl HandResult {
    /// Counts the meld and plays the hand out from its first lead.
    pub fn play(policy: &Policy, state: PublicState, play_rules: &PlayRules, work: &mut usize) -> HandResult {
        let PlayRules { rules, seats, trump, .. } = play_rules;
        *work += state.playout.plays_left(play_rules) + 6 * (rules.pass_cards + rules.kitty);
        HandResult {
            declarers: seats.side_of(state.declarer),
            meld: sum_by_side(&state.playout.hands, *seats, |hand| hand.meld(*trump, rules)),
            tricks: Some(policy.play_out(state, play_rules)),
            moon: false,
        }
    }

    /// A hand whose declarer can name no trump.
    pub fn without_marriage(hands: &Hands, declarer: usize, rules: &Rules) -> HandResult {
        let (seats, counts) = (Seats::of(rules), rules.no_marriage == NoMarriage::OthersMeld);
        let meld = sum_by_side(hands, seats, |hand| if counts { hand.plain_meld(rules) } else { 0 });
        HandResult { declarers: seats.side_of(declarer), meld, tricks: None, moon: false }
    }

    /// Thrown in where the rules allow that and the bid needs nearly every trick.
    pub fn unless_hopeless(self, bid: Points, rules: &Rules) -> HandResult {
        let needed = rules.tricks_needed(bid, self.meld[self.declarers]);
        let hopeless = rules.throw_in && 10 * needed > 9 * rules.trick_points();
        HandResult { tricks: self.tricks.filter(|_| !hopeless), ..self }
    }

    /// The declarers' points, to compare with their bid.
    pub fn points(&self, rules: &Rules) -> Points {
        self.tricks.map_or(0, |taken| self.side_points(self.declarers, taken, rules))
    }

    fn side_points(&self, side: usize, taken: Taken, rules: &Rules) -> Points {
        rules.side_points(self.meld[side], taken.points[side], taken.has_trick(side))
    }

    fn score(&self, side: usize, bid: Points, rules: &Rules) -> Points {
        // A moon that fails ends the hand before its tricks count.
        let counted = self.tricks.filter(|taken| !self.moon || taken.has_every_trick(self.declarers));
        match counted {
            _ if side == self.declarers && self.moon => rules.moon_score(bid, counted.is_some()),
            _ if side == self.declarers => rules.declarer_score(bid, self.points(rules)),
            Some(taken) => self.side_points(side, taken, rules),
            None => rules.counted_meld(self.meld[side]),
        }
    }
}

pub struct Utility {
    rules: Rules,
    side: Side,
    standing: Standing,
    /// The leading side's typical score in a hand.
    score_per_hand: f32,
    /// The typical change of the lead in a hand.
    lead_per_hand: f32,
    /// The worth of winning the game, in points.
    win_value: f32,
    /// The weight of the hand's points in the utility. The chance to win the game has the rest.
    points_weight: f32,
}

impl Utility {
    pub fn of(view: &View) -> Utility {
        // Points keep card play sensible in a decided game, but a bid must not risk the game for them.
        let points_weight = if view.position().phase() == Phase::Bid { 0.01 } else { 0.2 };
        Utility::new(
            view.rules(),
            view.seating().side_of(view.seat()),
            view.position().standing(),
            points_weight,
        )
    }

    pub fn new(rules: &Rules, side: Side, standing: Standing, points_weight: f32) -> Utility {
        let [score_per_hand, lead_per_hand] =
            if rules.made_bid == MadeBid::Bid { [0.7, 0.8] } else { [1.1, 1.5] }
                .map(|share| share * rules.trick_points() as f32);
        let mut utility = Utility {
            rules: *rules,
            side,
            standing,
            score_per_hand,
            lead_per_hand,
            win_value: 0.0,
            points_weight,
        };
        // The logistic's slope at 0 is 1/4, so at an even score a point of lead is worth one of utility.
        utility.win_value = 4.0 * utility.lead_scale(&standing);
        utility
    }

    /// The lead at which the odds of winning the game are e to 1.
    fn lead_scale(&self, standing: &Standing) -> f32 {
        let to_go = (self.rules.target - standing.totals.iter().copied().max().unwrap_or(0))
            .clamp(0, 2 * self.rules.target);
        let hands_to_go = match standing.hands_left {
            Some(left) => left.max(1) as f32,
            None => to_go as f32 / self.score_per_hand + 0.5,
        };
        self.lead_per_hand * hands_to_go.sqrt() / 1.7
    }

    /// The side's points less the mean of the others'.
    fn lead(&self, points: &BySide<Points>) -> f32 {
        let others = self.rules.seating().other_sides(self.side);
        others.clone().map(|other| (points[self.side] - points[other]) as f32).sum::<f32>()
            / others.count() as f32
    }

    /// The chance to win a game that goes on from this standing.
    fn chance(&self, standing: &Standing) -> f32 {
        let (rules, seating, scale) = (&self.rules, self.rules.seating(), self.lead_scale(standing));
        // Where only a made bid wins, points beyond the target are just a reserve against a set.
        let discounts = rules.win == Win::BidderOut && standing.hands_left.is_none();
        let totals = seating.by_side(|side| match standing.totals[side] {
            total if discounts && total > rules.target => rules.target + (total - rules.target) / 4,
            total => total,
        });
        if seating.sides().len() == 2 {
            return logistic(self.lead(&totals) / scale);
        }
        let odds = |other| exp((totals[other] - totals[self.side]) as f32 / scale);
        1.0 / (1.0 + seating.other_sides(self.side).map(odds).sum::<f32>())
    }

    pub fn outcome(&self, bid: Points, hand_result: HandResult) -> Outcome {
        let (rules, seating) = (&self.rules, self.rules.seating());
        let declarers = seating.sides().nth(hand_result.declarers).unwrap_or(self.side);
        let score = seating.by_side(|side| hand_result.score(side.index(), bid, rules));
        self.of_score(score, declarers, score[declarers] > 0)
    }

    /// For the two-handed game, where `made` says that the side outscored the other.
    pub fn of_two_scores(&self, score: [Points; 2]) -> Outcome {
        let score = BySide::from(score);
        self.of_score(score, self.side, self.lead(&score) > 0.0)
    }

    fn of_score(&self, score: BySide<Points>, declarers: Side, made: bool) -> Outcome {
        let (rules, standing) = (&self.rules, self.standing.after(&self.rules, &score));
        let chance = match standing.winner(rules, declarers, made) {
            Some(winner) => f32::from(winner == self.side),
            None => self.chance(&standing),
        };
        let points = self.lead(&score);
        Outcome {
            utility: self.utility(points, chance),
            score: score[self.side] as f32,
            points,
            made: made.into(),
            set: 0.0,
        }
    }

    /// A void hand leaves the game as it stands.
    pub fn misdeal(&self) -> Outcome {
        Outcome {
            utility: self.utility(0.0, self.chance(&self.standing)),
            score: 0.0,
            points: 0.0,
            made: 0.0,
            set: 0.0,
        }
    }

    fn utility(&self, points: f32, chance: f32) -> f32 {
        self.points_weight * points + (1.0 - self.points_weight) * self.win_value * (chance - 0.5)
    }
}
