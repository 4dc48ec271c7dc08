//! Exact play of a hand between two sides, with all cards open. Only the review uses it, never a bot.
//!
//! It is MTD(f): alpha-beta searches with a null window, which share a transposition table.

mod ordering;
mod table;
#[cfg(test)]
mod tests;

use self::table::{Bounds, Table};
use super::{
    packed::{Kind, PackedHand, card_of, kind_of, kinds_in, suit_set},
    policy::Policy,
    seats::to_array,
    sim::{PlayRules, Playout, PublicState},
};
use crate::rules::{Card, Hand, Phase, Points};

/// Solves the positions of one hand. Later positions are cheaper, and speed up the earlier ones.
pub struct OpenSolver {
    play_rules: PlayRules,
    table: Table,
    /// How many more plays it may search.
    plays_left: u64,
}

/// The trick points that the side on turn ends with, if all play perfectly from here.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OpenValue {
    pub best: Card,
    pub after_best: Points,
    pub after_played: Points,
}

impl OpenSolver {
    /// `None` before trump is named, with three players, and after a call of the moon. `budget` limits the plays searched in all.
    pub fn new(hand: &Hand, budget: u64) -> Option<OpenSolver> {
        let play_rules = PlayRules::new(hand.position().rules(), hand.position().trump()? as usize);
        (play_rules.seats.has_partners() && !hand.position().moon_is_called())
            .then(|| OpenSolver::with_rules(play_rules, budget))
    }

    pub fn with_rules(play_rules: PlayRules, budget: u64) -> OpenSolver {
        OpenSolver { play_rules, table: Table::new(budget), plays_left: budget }
    }

    /// Compares a legal card with the best one. `None` if no card is to be played, or once the budget is spent.
    pub fn compare(&mut self, hand: &Hand, played: Card) -> Option<OpenValue> {
        let position = Some(hand.position()).filter(|position| position.phase() == Phase::Play)?;
        let mut state = PublicState::of(position, &self.play_rules)?;
        state.playout.hands = to_array(hand.held().iter().copied().map(PackedHand::of));
        let buried = self.play_rules.worth_of(&PackedHand::of(position.buried()));
        let total = self.play_rules.rules.trick_points() - buried;
        let is_first = self.play_rules.seats.side_of(state.playout.turn) == 0;
        let own = |first: Points| if is_first { first } else { total - first };
        let after = |kind, play_rules: &PlayRules| {
            let mut next = state;
            next.play(kind, play_rules);
            next
        };
        let after_played = own(self.solve(&after(kind_of(played), &self.play_rules))?);
        let mut value = OpenValue { best: played, after_best: after_played, after_played };
        for kind in kinds_in(state.playout.distinct_legal(&self.play_rules)) {
            // One narrow search shows that most cards are no better.
            let (next, target) =
                (after(kind, &self.play_rules), own(value.after_best) + Points::from(is_first));
            let now = &next.playout;
            let found =
                now.taken.points[0] + self.search(now, self.in_play(now), target - now.taken.points[0])?;
            if (found >= target) == is_first {
                (value.best, value.after_best) = (card_of(kind), own(self.solve(&next)?));
            }
        }
        // Declarers with no points are taken to have no trick, and so not to get the buried cards.
        let declares = is_first == (self.play_rules.seats.side_of(state.declarer) == 0);
        for points in [&mut value.after_best, &mut value.after_played] {
            *points += if declares && *points > 0 { buried } else { 0 };
        }
        Some(value)
    }

    /// The trick points that side 0 ends with. `None` once the budget is spent.
    pub fn solve(&mut self, state: &PublicState) -> Option<Points> {
        let (now, policy) = (&state.playout, Policy::for_rules(&self.play_rules.rules));
        let (in_play, taken) = (self.in_play(now), now.taken.points[0]);
        let (mut least, mut most) = (0, in_play);
        let mut guess = (policy.play_out(*state, &self.play_rules).points[0] - taken).clamp(least, most);
        while least < most {
            let target = guess.max(least + 1);
            guess = self.search(now, in_play, target)?;
            *if guess >= target { &mut least } else { &mut most } = guess;
        }
        Some(taken + least)
    }

    /// The points that no side has won yet.
    fn in_play(&self, now: &Playout) -> Points {
        let held: Points = now.hands.iter().map(|hand| self.play_rules.worth_of(hand)).sum();
        let last_trick = if now.tricks_left > 0 { self.play_rules.rules.last_trick } else { 0 };
        held + last_trick + if now.trick_len > 0 { now.trick_points } else { 0 }
    }

    /// A bound on side 0's share of the points in play: a lower one if it reaches `target`, else an upper one.
    fn search(&mut self, now: &Playout, in_play: Points, target: Points) -> Option<Points> {
        if target <= 0 || now.tricks_left == 0 {
            return Some(0);
        }
        if target > in_play {
            return Some(in_play);
        }
        if now.trick_len > 0 || now.tricks_left == 1 {
            return Some(self.try_cards(now, in_play, target, None)?.0);
        }
        let [least, conceded] = self.sure_points(now);
        let mut bounds = Bounds { least, most: in_play - conceded, lead: None };
        if bounds.decide(target).is_none() {
            let key = self.table.key(now, &self.play_rules);
            bounds = self.table.get(key).unwrap_or(bounds);
            if bounds.decide(target).is_none() {
                let (value, lead) = self.try_cards(now, in_play, target, bounds.lead)?;
                *if value >= target { &mut bounds.least } else { &mut bounds.most } = value;
                bounds.lead = lead.or(bounds.lead);
                self.table.put(key, bounds, now.tricks_left);
            }
        }
        bounds.decide(target)
    }

    /// As `search`, with the card that reached the seat's aim, if one did.
    fn try_cards(
        &mut self,
        now: &Playout,
        in_play: Points,
        target: Points,
        first: Option<Kind>,
    ) -> Option<(Points, Option<Kind>)> {
        let maximising = self.play_rules.seats.side_of(now.turn) == 0;
        let mut best = if maximising { 0 } else { in_play };
        let mut cards = ordering::Cards::new(now, first, &self.play_rules);
        while let Some(kind) = cards.next(now, &self.play_rules) {
            self.plays_left = self.plays_left.checked_sub(1)?;
            let mut next = *now;
            next.play(kind, &self.play_rules);
            let [gained, lost] = [0, 1].map(|side| next.taken.points[side] - now.taken.points[side]);
            let value = gained + self.search(&next, in_play - gained - lost, target - gained)?;
            if (value >= target) == maximising {
                return Some((value, Some(kind)));
            }
            best = if maximising { best.max(value) } else { best.min(value) };
        }
        Some((best, None))
    }

    /// By side, the worth of its trumps that the other side cannot beat or equal.
    fn sure_points(&self, now: &Playout) -> [Points; 2] {
        let trumps = |side: usize| {
            (now.hands[side].kinds | now.hands[side + 2].kinds) & suit_set(self.play_rules.trump)
        };
        [0, 1].map(|side| {
            let above = u32::MAX.checked_shl(32 - trumps(1 - side).leading_zeros()).unwrap_or(0);
            let worth = |kind| {
                (now.hands[side].count(kind) + now.hands[side + 2].count(kind)) as Points
                    * self.play_rules.worth[kind % 8]
            };
            kinds_in(trumps(side) & above).map(worth).sum()
        })
    }
}
