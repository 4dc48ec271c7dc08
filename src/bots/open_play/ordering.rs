//! Move ordering: the cards that are likeliest to end a search come first.

use crate::{
    bots::{
        packed::{Kind, kinds_in, suit_set},
        sim::{PlayRules, Playout},
    },
    rules::Points,
};

/// The distinct legal cards of one turn. They are ranked only if the first does not end the search.
pub struct Cards {
    first: Option<Kind>,
    unranked: u32,
    /// Each is a priority times 32, plus the kind.
    ranked: [Points; 24],
    count: usize,
}

impl Cards {
    /// `first` comes first if it is legal.
    #[inline]
    pub fn new(now: &Playout, first: Option<Kind>, play_rules: &PlayRules) -> Cards {
        let legal = now.distinct_legal(play_rules);
        let first = if legal.is_power_of_two() {
            Some(legal.ilog2() as Kind)
        } else {
            first.filter(|kind| legal >> kind & 1 != 0)
        };
        Cards { first, unranked: legal & !first.map_or(0, |kind| 1 << kind), ranked: [0; 24], count: 0 }
    }

    #[inline]
    pub fn next(&mut self, now: &Playout, play_rules: &PlayRules) -> Option<Kind> {
        if self.first.is_some() {
            return self.first.take();
        }
        for kind in kinds_in(std::mem::take(&mut self.unranked)) {
            self.ranked[self.count] = priority(now, kind, play_rules) * 32 + kind as Points;
            self.count += 1;
        }
        let (best, place) =
            self.ranked[..self.count].iter().copied().zip(0..).max_by_key(|&(rank, _)| rank)?;
        self.count -= 1;
        self.ranked[place] = self.ranked[self.count];
        Some(best as Kind & 31)
    }
}

fn priority(now: &Playout, kind: Kind, play_rules: &PlayRules) -> Points {
    let (seats, trumps, leads) = (play_rules.seats, suit_set(play_rules.trump), now.trick_len == 0);
    let led = suit_set(if leads { kind / 8 } else { now.led });
    let wins = leads || play_rules.beaters[now.best % 32] >> kind & 1 != 0;
    let (mut best, mut is_ours) =
        if wins { (kind, true) } else { (now.best, now.winner % 2 == now.turn % 2) };
    let mut choices = 0;
    // Each later seat takes the trick from the other side if it can, with its highest card.
    for places in 1..seats.count - now.trick_len {
        let held = now.hands[seats.after(now.turn, places)].kinds;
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
            let gain =
                if is_ours { 20 + 2 * worth - 20 * is_trump + 10 * Points::from(best == kind) } else { 0 };
            gain - 10 * is_trump - 6 * choices - 2 * rank - 4 * length
        }
        (false, true) => 80 + 5 * worth + now.trick_points - 40 * is_trump - 25 * is_top - 12 * rank,
        (false, false) => -5 * worth - 40 * is_trump - 25 * is_top - 4 * rank - 4 * length,
    }
}
