//! Move ordering: the cards that are likeliest to end a search come first.

use crate::{
    bots::{
        packed::{Kind, kinds_in, suit_set},
        seats::SEATS,
        sim::{PlayRules, Playout},
    },
    rules::Points,
};

/// The history heuristic: a card that has lately ended searches at the same point of the hand is tried sooner.
pub struct History {
    /// By the point of the hand, and then by kind.
    bonuses: Vec<[i8; 32]>,
}

impl History {
    const MOST_BONUS: i8 = 24;

    pub fn new(play_rules: &PlayRules) -> History {
        History { bonuses: vec![[0; 32]; (play_rules.rules.hand_size() + 1) * SEATS * SEATS * 32] }
    }

    #[inline(always)]
    fn index(now: &Playout) -> usize {
        let to_beat = if now.trick_len > 0 { now.best } else { 0 };
        ((now.tricks_left * SEATS + now.turn) * SEATS + now.trick_len) * 32 + to_beat
    }

    #[inline(always)]
    pub fn record(&mut self, now: &Playout, kind: Kind, ended_search: bool) {
        let bonus = &mut self.bonuses[History::index(now)][kind % 32];
        *bonus = (*bonus + if ended_search { History::MOST_BONUS } else { -History::MOST_BONUS }) / 2;
    }
}

/// The distinct legal cards of one turn. They are ranked only if the first does not end the search.
pub struct Cards {
    first: Option<Kind>,
    left: u32,
    /// Each is a priority times 32, plus the kind.
    priorities: [i16; 32],
    is_ranked: bool,
}

impl Cards {
    /// `first` comes first if it is legal.
    #[inline]
    pub fn new(legal: u32, first: Option<Kind>) -> Cards {
        let first = if legal.is_power_of_two() {
            Some(legal.ilog2() as Kind)
        } else {
            first.filter(|kind| legal >> kind & 1 != 0)
        };
        Cards {
            first,
            left: legal & !first.map_or(0, |kind| 1 << kind),
            priorities: [0; 32],
            is_ranked: false,
        }
    }

    /// Leaves these cards out.
    #[inline]
    pub fn skip(&mut self, kinds: u32) {
        self.left &= !kinds;
    }

    #[inline(always)]
    pub fn next(&mut self, now: &Playout, history: &History, play_rules: &PlayRules) -> Option<Kind> {
        if self.first.is_some() {
            return self.first.take();
        }
        if self.left & self.left.wrapping_sub(1) == 0 {
            return kinds_in(std::mem::take(&mut self.left)).next();
        }
        if !std::mem::replace(&mut self.is_ranked, true) {
            let bonuses = &history.bonuses[History::index(now)];
            for kind in kinds_in(self.left) {
                let priority = priority(now, kind, play_rules) + Points::from(bonuses[kind % 32]);
                self.priorities[kind % 32] = (priority * 32 + kind as Points) as i16;
            }
        }
        let best = kinds_in(self.left).map(|kind| self.priorities[kind % 32]).max()? as Kind & 31;
        self.left ^= 1 << best;
        Some(best)
    }
}

#[inline(always)]
fn priority(now: &Playout, kind: Kind, play_rules: &PlayRules) -> Points {
    let (trumps, leads) = (suit_set(play_rules.trump), now.trick_len == 0);
    let led = suit_set(if leads { kind / 8 } else { now.led });
    let wins = leads || play_rules.beaters[now.best % 32] >> kind & 1 != 0;
    let (mut best, mut is_ours) =
        if wins { (kind, true) } else { (now.best, now.winner % 2 == now.turn % 2) };
    let mut choices = 0;
    // Each later seat takes the trick from the other side if it can, with its highest card.
    for places in 1..SEATS - now.trick_len {
        let held = now.hands[(now.turn + places) % SEATS].kinds;
        let playable = if held & led != 0 { held & led } else { held };
        let beaters = playable & play_rules.beaters[best % 32];
        if beaters != 0 {
            (best, is_ours) = (beaters.ilog2() as Kind, places == 2);
        }
        choices += if places == 2 { 0 } else { playable.count_ones() as Points };
    }
    let (worth, rank, is_trump) =
        (play_rules.worth[kind % 8], (kind % 8) as Points, Points::from(trumps >> kind & 1 != 0));
    let others =
        (now.hands[(now.turn + 1) % 4].kinds | now.hands[(now.turn + 3) % 4].kinds) & suit_set(kind / 8);
    let is_top = Points::from(others >> kind <= 1);
    let length = now.hands[now.turn % 4].length(kind / 8) as Points;
    // The constants are fitted to the number of plays searched.
    match (leads, is_ours) {
        (true, _) => {
            let gain = if is_ours {
                20 + 2 * worth - 30 * is_trump + 10 * Points::from(best == kind)
            } else {
                4 * is_trump + 12 * is_top
            };
            gain - 6 * choices - 2 * rank - 4 * length
        }
        (false, true) => 80 + 8 * worth + now.trick_points - 40 * is_trump - 25 * is_top - 12 * rank,
        (false, false) => -5 * worth - 40 * is_trump - 25 * is_top - 4 * rank - 4 * length,
    }
}
