//! One alpha-beta search with a null window: does side 0 reach a target?
//!
//! It is Ginsberg's partition search. Each result names the cards whose rank decided it, and holds for any position
//! that differs only in lower cards of the same suit and worth.

use super::{
    ordering::{Cards, History},
    table::{Bound, Key, Table},
};
use crate::{
    bots::{
        packed::{Kind, and_above, kinds_in, suit_set},
        sim::{PlayRules, Playout, Rng},
    },
    rules::Points,
};

pub struct Search {
    play_rules: PlayRules,
    table: Table,
    history: History,
    /// For each kind, those of its suit and worth.
    same_worth: [u32; 32],
    /// By seat and kind. Their sum over all cards held is the hash of a position's shape.
    shape_keys: [[u64; 32]; 4],
    /// How many more plays it may search.
    plays_left: u64,
}

/// What a search carries along with the position.
#[derive(Clone, Copy)]
struct Node {
    in_play: Points,
    target: Points,
    shape: u64,
    /// Whether the trick has another card of the winning card's suit.
    wins_by_rank: bool,
}

/// The points that no side has won yet.
pub fn in_play(now: &Playout, play_rules: &PlayRules) -> Points {
    let held: Points = now.hands.iter().map(|hand| play_rules.worth_of(hand)).sum();
    let last_trick = if now.tricks_left > 0 { play_rules.rules.last_trick } else { 0 };
    held + last_trick + if now.trick_len > 0 { now.trick_points } else { 0 }
}

impl Search {
    pub fn new(play_rules: PlayRules, budget: u64) -> Search {
        let same_worth: [u32; 32] = std::array::from_fn(|kind| {
            let is_same = |&other: &Kind| play_rules.worth[other % 8] == play_rules.worth[kind % 8];
            kinds_in(suit_set(kind / 8)).filter(is_same).map(|other| 1 << other).sum()
        });
        let shape_key = |seat: u64, kinds: u32| {
            let mut rng = Rng::new(u64::from(kinds) << 2 | seat);
            rng.next_word() << 32 | rng.next_word()
        };
        let shape_keys = [0, 1, 2, 3].map(|seat| same_worth.map(|kinds| shape_key(seat, kinds)));
        let (table, history) = (Table::new(budget), History::new(&play_rules));
        Search { play_rules, table, history, same_worth, shape_keys, plays_left: budget }
    }

    /// A bound on side 0's share of the points in play: a lower one if it reaches `target`, else an upper one.
    /// `None` once the budget is spent.
    pub fn bound(&mut self, now: &Playout, target: Points) -> Option<Points> {
        let keys = now.hands.iter().zip(&self.shape_keys);
        let shape =
            keys.flat_map(|(hand, keys)| hand.iter().map(|kind| keys[kind])).fold(0, u64::wrapping_add);
        let node = Node { in_play: in_play(now, &self.play_rules), target, shape, wins_by_rank: true };
        Some(self.search(now, node)?.points)
    }

    #[inline(always)]
    fn search(&mut self, now: &Playout, node: Node) -> Option<Bound> {
        match () {
            _ if now.trick_len == 1 => Some(self.try_cards::<1>(now, node, None)?.0),
            _ if now.trick_len == 2 => Some(self.try_cards::<2>(now, node, None)?.0),
            _ if now.trick_len == 3 => Some(self.try_cards::<3>(now, node, None)?.0),
            _ if node.target <= 0 || now.tricks_left == 0 => Some(Bound { points: 0, deciding: 0 }),
            _ if node.target > node.in_play => Some(Bound { points: node.in_play, deciding: 0 }),
            _ if now.tricks_left == 1 => Some(self.last_trick(now, node)),
            _ => self.sure_bound(now, node).or_else(|| self.search_leads(now, node)),
        }
    }

    fn search_leads(&mut self, now: &Playout, node: Node) -> Option<Bound> {
        let key = Key::new(now, node.shape);
        let first = match self.table.get(&key, node.target) {
            Ok(bound) => return Some(bound),
            Err(lead) => lead,
        };
        let (bound, lead) = self.try_cards::<0>(now, node, first)?;
        self.table.put(&key, bound, bound.points >= node.target, lead);
        Some(bound)
    }

    /// The bound, with the card that reached the seat's aim, if one did.
    fn try_cards<const PLACE: usize>(
        &mut self,
        now: &Playout,
        node: Node,
        first: Option<Kind>,
    ) -> Option<(Bound, Option<Kind>)> {
        // This lets the compiler fit the code to each place in a trick.
        assert!(now.trick_len == PLACE && self.play_rules.seats.has_partners());
        let maximising = now.turn.is_multiple_of(2);
        let limit = now.card_that_limits(&self.play_rules).map_or(0, and_above);
        let mut best = Bound { points: if maximising { 0 } else { node.in_play }, deciding: limit };
        let distinct = now.distinct_legal(&self.play_rules);
        let mut cards = Cards::new(distinct, first);
        while let Some(kind) = cards.next(now, &self.history, &self.play_rules) {
            let Bound { points, deciding } = self.try_card(now, node, kind)?;
            let reaches_aim = (points >= node.target) == maximising;
            self.history.record(now, kind, reaches_aim);
            if reaches_aim {
                return Some((Bound { points, deciding: deciding | limit }, Some(kind)));
            }
            best.points = if maximising { best.points.max(points) } else { best.points.min(points) };
            best.deciding |= deciding;
            if deciding >> kind & 1 == 0 {
                cards.skip(self.same_worth[kind % 32] & !deciding);
            }
        }
        // These were left out as equal to a lower card. Where one of them decides, so must that card.
        for kind in kinds_in(now.legal(&self.play_rules) & !distinct & best.deciding) {
            best.deciding |= and_above((distinct & ((1 << kind) - 1)).ilog2() as Kind);
        }
        Some((best, None))
    }

    #[inline(always)]
    fn try_card(&mut self, now: &Playout, node: Node, kind: Kind) -> Option<Bound> {
        self.plays_left = self.plays_left.checked_sub(1)?;
        let mut next = *now;
        next.play(kind, &self.play_rules);
        let [gained, lost] = [0, 1].map(|side| next.taken.points[side] - now.taken.points[side]);
        let node = Node {
            in_play: node.in_play - gained - lost,
            target: node.target - gained,
            shape: node.shape.wrapping_sub(self.shape_keys[now.turn % 4][kind % 32]),
            wins_by_rank: (now.trick_len > 0)
                & ((kind / 8 == now.best / 8) | node.wins_by_rank & (next.best == now.best)),
        };
        let winner = if next.trick_len == 0 && node.wins_by_rank { and_above(next.best) } else { 0 };
        let rest = self.search(&next, node)?;
        Some(Bound { points: gained + rest.points, deciding: rest.deciding | winner })
    }

    fn last_trick(&self, now: &Playout, node: Node) -> Bound {
        let cards =
            [0, 1, 2, 3].map(|places| now.hands[(now.turn + places) % 4].kinds.trailing_zeros() as Kind % 32);
        let beats = |best: usize, next: usize| self.play_rules.beaters[cards[best]] >> cards[next] & 1 != 0;
        let winner = (1..4).fold(0, |best, next| if beats(best, next) { next } else { best });
        let wins_by_rank = cards.iter().filter(|&card| card / 8 == cards[winner] / 8).count() > 1;
        Bound {
            points: if (now.turn + winner).is_multiple_of(2) { node.in_play } else { 0 },
            deciding: if wins_by_rank { and_above(cards[winner]) } else { 0 },
        }
    }

    /// The bound that follows from trumps that the other side cannot beat or equal, if it settles the target.
    fn sure_bound(&self, now: &Playout, node: Node) -> Option<Bound> {
        let trumps = [0, 1].map(|side| {
            (now.hands[side].kinds | now.hands[side + 2].kinds) & suit_set(self.play_rules.trump)
        });
        let side = usize::from(trumps[1] > trumps[0]);
        let (mut own, others, mut sure) = (trumps[side], trumps[1 - side], 0);
        while own.leading_zeros() < others.leading_zeros() {
            let kind = own.ilog2() as Kind;
            own ^= 1 << kind;
            let count = now.hands[side].count(kind) + now.hands[side + 2].count(kind);
            sure += count as Points * self.play_rules.worth[kind % 8];
            let points = if side == 0 { sure } else { node.in_play - sure };
            if (points >= node.target) == (side == 0) {
                return Some(Bound { points, deciding: if others == 0 { 0 } else { and_above(kind) } });
            }
        }
        None
    }
}
