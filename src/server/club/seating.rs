//! Who sits with whom in a round: new partners first, then new opponents. Bots fill the last table.

use std::collections::HashMap;

use rand_chacha::ChaCha20Rng;

use crate::{
    protocol::api::PlayerId,
    rules::{Seat, Seating, below},
};

/// Two people who are partners again cost more than any number of second turns with a bot.
const REPEATED_PAIR: u64 = 1 << 20;
/// How many swaps a search tries in all, and for each item before it starts afresh.
const SWAPS: usize = 60_000;
const SWAPS_AN_ITEM: usize = 100;

/// How often each two players have met. A player's entry with themselves counts their meetings with bots.
struct History {
    partnered: Vec<Vec<u64>>,
    opposed: Vec<Vec<u64>>,
}

impl History {
    fn of(seating: Seating, players: &[PlayerId], earlier: &[&[Option<PlayerId>]]) -> History {
        let indexes: HashMap<&PlayerId, usize> = players.iter().zip(0..).collect();
        let zeros = vec![vec![0; players.len()]; players.len()];
        let mut history = History { partnered: zeros.clone(), opposed: zeros };
        for table in earlier {
            for (seat, other) in seating
                .seats()
                .flat_map(|seat| seating.clockwise_from(seat).skip(1).map(move |other| (seat, other)))
            {
                let Some(&own) = table[seat.index()].as_ref().and_then(|id| indexes.get(id)) else {
                    continue;
                };
                let Some(met) =
                    table[other.index()].as_ref().map_or(Some(own), |id| indexes.get(id).copied())
                else {
                    continue;
                };
                let counts = if seating.are_allies(seat, other) {
                    &mut history.partnered
                } else {
                    &mut history.opposed
                };
                counts[own][met] += 1;
            }
        }
        history
    }

    fn pair_cost(&self, pair: &[usize]) -> u64 {
        let (first, last) = (pair[0], pair[pair.len() - 1]);
        self.partnered[first][last].pow(2) * if first == last { 1 } else { REPEATED_PAIR }
    }

    fn table_cost(&self, sides: &[&[usize]], is_full: bool) -> u64 {
        let cost_of = |(index, side): (usize, &&[usize])| -> u64 {
            let opponents = || sides[index + 1..].iter().copied().flatten();
            let met = |&own: &usize| {
                opponents()
                    .copied()
                    .chain((!is_full).then_some(own))
                    .map(|other| self.opposed[own][other].pow(2))
                    .sum::<u64>()
            };
            side.iter().map(met).sum()
        };
        sides.iter().enumerate().map(cost_of).sum()
    }
}

/// Each table's seats. `fixed` has indexes of `players`, two by two, if partners do not rotate.
/// `earlier` has the tables of the rounds before.
pub fn seat(
    seating: Seating,
    players: &[PlayerId],
    fixed: Option<Vec<usize>>,
    earlier: &[&[Option<PlayerId>]],
    rng: &mut ChaCha20Rng,
) -> Vec<Vec<Option<PlayerId>>> {
    let (history, side_count) = (History::of(seating, players, earlier), seating.sides().count());
    let side_size = seating.players() / side_count;
    let order = match fixed {
        Some(pairs) => pairs,
        None if side_size == 1 => (0..players.len()).collect(),
        None => new_pairs(&history, players.len(), rng),
    };
    let mut sides: Vec<&[usize]> = order.chunks(side_size).collect();
    // Someone whose partner is a bot stays last, so that all the bots are at one table.
    let movable = players.len() / side_size;
    group(&mut sides, movable, side_count, rng, |table| history.table_cost(table, table.len() == side_count));
    let seats = |table: &[&[usize]]| {
        let occupant = |seat: Seat| {
            Some(players[*table.get(seating.side_of(seat).index())?.get(seat.index() / side_count)?].clone())
        };
        seating.seats().map(occupant).collect()
    };
    sides.chunks(side_count).map(seats).collect()
}

/// A round-robin never repeats a pair while the same people play, where a search could reach a dead end.
/// The search is for when people have come or gone.
fn new_pairs(history: &History, count: usize, rng: &mut ChaCha20Rng) -> Vec<usize> {
    let cost = |order: &Vec<usize>| order.chunks(2).map(|pair| history.pair_cost(pair)).sum::<u64>();
    // An odd number stand in a circle, and any other player is the partner of whoever's turn it is.
    let circle = count.saturating_sub(1) | 1;
    let turn = |first: usize| -> Vec<usize> {
        let pairs =
            (1..=circle / 2).flat_map(|step| [(first + step) % circle, (first + circle - step) % circle]);
        pairs.chain([first]).chain(circle..count).collect()
    };
    let mut searched: Vec<usize> = (0..count).collect();
    group(&mut searched, count, 2, rng, |pair| history.pair_cost(pair));
    (0..circle).map(turn).chain([searched]).min_by_key(cost).unwrap_or_default()
}

/// Reorders the first `movable` items so that the groups of `size` cost as little as can be found.
fn group<T: Copy>(
    items: &mut [T],
    movable: usize,
    size: usize,
    rng: &mut ChaCha20Rng,
    cost: impl Fn(&[T]) -> u64,
) {
    let total = |items: &[T]| items.chunks(size).map(&cost).sum::<u64>();
    let around = |items: &[T], index: usize| items.chunks(size).nth(index / size).map_or(0, &cost);
    let (mut trial, mut least) = (items.to_vec(), u64::MAX);
    for _ in 0..SWAPS / (SWAPS_AN_ITEM * movable.max(20)) {
        (1..movable).for_each(|last| trial.swap(last, below(rng, last + 1)));
        for _ in 0..SWAPS_AN_ITEM * movable {
            let (a, b) = (below(rng, movable), below(rng, movable));
            let before = around(&trial, a) + around(&trial, b);
            trial.swap(a, b);
            if around(&trial, a) + around(&trial, b) > before {
                trial.swap(a, b);
            }
        }
        if total(&trial) < least {
            least = total(&trial);
            items.copy_from_slice(&trial);
        }
        if least == 0 {
            return;
        }
    }
}
