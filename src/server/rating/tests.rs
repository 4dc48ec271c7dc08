//! Simulated players, whose games are won by chance according to their true strengths.

use rand_chacha::ChaCha20Rng;

use super::*;
use crate::rules::{Rules, Seed, below};

/// Under `basic`, `normal` wins 87.8% of games against `easy` in the arena, and 32.7% against `expert`.
const EASY: f64 = 1157.0;
const EXPERT: f64 = 1626.0;
const GAMES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Honest,
    /// Leaves four in five of the games that they are losing, and by mistake one in twenty of the others.
    Leaves,
    OnlyBots,
}

#[derive(Clone, Copy)]
struct Player {
    strength: f64,
    skill: Skill,
    habit: Habit,
}

fn chance(rng: &mut ChaCha20Rng) -> f64 {
    below(rng, 1 << 20) as f64 / f64::from(1 << 20)
}

fn players(count: usize, habit: Habit) -> impl Iterator<Item = Player> {
    let strength = move |index| EASY + (EXPERT - EASY) * index as f64 / (count - 1) as f64;
    (0..count).map(move |index| Player { strength: strength(index), skill: NEWCOMER, habit })
}

/// Each round seats everyone once, at tables of one to four people.
fn play(players: &mut [Player], seed: u64) {
    let rng = &mut Seed::from_number(seed).stream(0);
    for _ in 0..GAMES {
        let (alone, mut queue): (Vec<_>, Vec<_>) =
            (0..players.len()).partition(|&i| players[i].habit == Habit::OnlyBots);
        alone.into_iter().for_each(|index| play_game(players, vec![index], rng));
        while !queue.is_empty() {
            let people = (1 + below(rng, 4)).min(queue.len());
            let table = (0..people).map(|_| queue.swap_remove(below(rng, queue.len()))).collect();
            play_game(players, table, rng);
        }
    }
}

fn play_game(players: &mut [Player], table: Vec<usize>, rng: &mut ChaCha20Rng) {
    let seating = Rules::default().seating();
    let mut places: Vec<Option<usize>> = (0..4).map(|index| table.get(index).copied()).collect();
    let seats = seating.by_seat(|_| places.swap_remove(below(rng, places.len())));
    let skills = seating.by_seat(|seat| seats[seat].map_or(BOT, |index| players[index].skill));
    let strength = |side| {
        seating
            .seats_of(side)
            .map(|seat| seats[seat].map_or(BOT.rating, |index| players[index].strength))
            .sum::<f64>()
    };
    let sides: Vec<Side> = seating.sides().collect();
    let first_wins = 1.0 / (1.0 + 10f64.powf((strength(sides[1]) - strength(sides[0])) / 800.0));
    let winner = sides[usize::from(chance(rng) >= first_wins)];
    for (seat, index) in seating.seats().filter_map(|seat| Some((seat, seats[seat]?))) {
        let urge = if seating.side_of(seat) == winner { 0.05 } else { 0.8 };
        let leaves = players[index].habit == Habit::Leaves && chance(rng) < urge;
        players[index].skill = after_game(&skills, seat, (!leaves).then_some(winner));
    }
}

/// Spearman's, for players who are listed in order of strength.
fn rank_correlation(players: &[Player]) -> f64 {
    let rank =
        |player: &Player| players.iter().filter(|other| other.skill.rating < player.skill.rating).count();
    let squares: usize =
        players.iter().enumerate().map(|(index, player)| index.abs_diff(rank(player)).pow(2)).sum();
    1.0 - 6.0 * squares as f64 / (players.len() * (players.len().pow(2) - 1)) as f64
}

#[test]
fn ratings_find_the_order_of_true_strength() {
    for seed in 0..5 {
        let mut pool: Vec<Player> = players(200, Habit::Honest).collect();
        play(&mut pool, seed);
        let correlation = rank_correlation(&pool);
        println!("rank correlation {correlation:.3}");
        assert!(correlation >= 0.85);
    }
}

#[test]
fn neither_leaving_nor_playing_only_bots_pays() {
    const EACH: usize = 1000;
    // The points by which those with the first habit are overrated, beside as many honest players.
    let advantage = |habits: &[Habit]| {
        let mut pool: Vec<Player> =
            [&Habit::Honest].into_iter().chain(habits).flat_map(|&habit| players(EACH, habit)).collect();
        play(&mut pool, 0);
        let excess =
            |group: &[Player]| group.iter().map(|player| player.skill.rating - player.strength).sum::<f64>();
        (excess(&pool[EACH..2 * EACH]) - excess(&pool[..EACH])) / EACH as f64
    };
    let [leaves, only_bots, beside_leavers] =
        [&[Habit::Leaves][..], &[Habit::OnlyBots], &[Habit::OnlyBots, Habit::Leaves]].map(advantage);
    println!(
        "leaving: {leaves:.1}; only bots: {only_bots:.1}; only bots, where half the others leave: {beside_leavers:.1}"
    );
    // Five points are about twice the standard error of the difference.
    assert!(leaves < -5.0 && only_bots < 5.0);
}

#[test]
fn a_newcomers_first_game_beside_bots_moves_them_by_thirty() {
    let seating = Rules::default().seating();
    let skills = seating.by_seat(|seat| if seat == Seat::FIRST { NEWCOMER } else { BOT });
    let winners = seating.sides().map(Some).chain([None]);
    let ratings = winners.map(|winner| shown(after_game(&skills, Seat::FIRST, winner), 1).rating);
    // Half of 150² / √(2 × 245² + 150²).
    assert_eq!(ratings.collect::<Vec<_>>(), [1530, 1470, 1470]);
}
