use serde_json::json;

use super::{Evening, id};
use crate::{
    protocol::api::Participant,
    rules::{Points, Seed, below},
    server::club::{Place, season_standings},
};

fn duplicate(players: usize, rounds: usize, hands: usize) -> Evening {
    let mut evening = Evening::new(players, json!({"rounds": rounds, "hands": hands, "duplicate": true}));
    evening.open_in_order();
    evening
}

/// By table, the first side's matchpoints and their top.
fn matchpoints(evening: &Evening, hand: usize) -> Vec<(u32, u32)> {
    let tables = evening.event.rounds[0].matchpoints(evening.event.settings.rules().seating(), hand);
    tables.into_iter().flatten().map(|sides| (sides[0].won, sides[0].top)).collect()
}

/// The first side's leads are 130, 130, -370 and 200 on one hand, and -50, 0, 50 and -50 on the other.
#[test]
fn four_tables_as_worked_out_on_paper() {
    let mut evening = duplicate(16, 1, 2);
    evening.play(0, &[[250, 120], [100, 150]]);
    evening.play(1, &[[230, 100], [150, 150]]);
    evening.play(2, &[[-250, 120], [200, 150]]);
    assert_eq!(evening.standings(), [""; 0], "scores tell of deals that a table has yet to play");
    evening.play(3, &[[300, 100], [90, 140]]);
    assert_eq!(matchpoints(&evening, 0), [(3, 6), (3, 6), (0, 6), (6, 6)]);
    assert_eq!(matchpoints(&evening, 1), [(1, 6), (4, 6), (6, 6), (1, 6)]);
    // Of 12: the first sides have 4, 7, 6 and 7, and their opponents the rest. The lead splits the ties.
    let first_of_each_pair: Vec<String> = evening.standings().into_iter().step_by(2).collect();
    assert_eq!(
        first_of_each_pair,
        [
            "1 p1 6667 -80",
            "3 p12 5833 150",
            "5 p4 5833 130",
            "7 p11 5000 320",
            "9 p10 5000 -320",
            "11 p5 4167 -130",
            "13 p13 4167 -150",
            "15 p0 3333 80"
        ]
    );
}

#[test]
fn a_lone_table_is_compared_with_the_bots_and_waits_for_them() {
    let mut evening = duplicate(2, 1, 1);
    evening.play(0, &[[200, 100]]);
    for (table, score) in [(1, [250, 100]), (2, [200, 100]), (3, [150, 100])] {
        evening.play(table, &[score]);
    }
    assert!(!evening.event.is_finished);
    evening.play(4, &[[-200, 100]]);
    assert_eq!(matchpoints(&evening, 0), [(5, 8)]);
    assert_eq!(evening.standings(), ["1 p0 6250 100", "2 p1 3750 -100"]);
}

#[test]
fn a_missed_hand_counts_forty_percent_and_an_unfinished_one_fifty() {
    let mut evening = duplicate(8, 2, 2);
    evening.play(0, &[[200, 100], [200, 100]]);
    evening.play(1, &[[100, 100]]);
    evening.play(2, &[[0, 0], [300, 100]]);
    evening.change(json!({"end_round": 1}));
    // The second hand of the first table has only the expert's to compare with.
    assert_eq!(matchpoints(&evening, 1), [(0, 2)]);
    assert_eq!(evening.standings()[..3], ["1 p5 7500 0", "1 p7 7500 0", "3 p0 5000 200"]);

    evening.change(json!({"check_out": "p5"}));
    evening.open_in_order();
    (0..2).for_each(|table| evening.play(table, &[[100, 100], [100, 100]]));
    assert_eq!(evening.standings()[..2], ["1 p7 6250 0", "2 p5 5750 0"]);
}

#[test]
fn three_handed_seats_are_each_compared_with_their_own() {
    let settings = json!({"rounds": 1, "hands": 1, "duplicate": true, "rules": {"preset": "three-handed"}});
    let mut evening = Evening::new(6, settings);
    evening.open_in_order();
    evening.play(0, &[[300, 100, 50]]);
    evening.play(1, &[[-300, 100, 90]]);
    let best = ["1 p0 10000 200", "2 p4 10000 10", "3 p5 10000 -10"];
    assert_eq!(evening.standings(), [best, ["4 p1 0 -200", "5 p2 0 -250", "6 p3 0 -400"]].concat());
}

#[test]
fn matchpoints_add_up_and_follow_the_lead() {
    for seed in 0..40 {
        let rng = &mut Seed::from_number(seed).stream(0);
        let tables = 2 + below(rng, 7);
        let mut evening = duplicate(4 * tables, 1, 1);
        let scores: Vec<[Points; 2]> =
            (0..tables).map(|_| [0; 2].map(|_| below(rng, 5) as Points * 100 - 200)).collect();
        scores.iter().enumerate().for_each(|(table, &score)| evening.play(table, &[score]));
        let all = evening.event.rounds[0].matchpoints(evening.event.settings.rules().seating(), 0);
        let (all, top): (Vec<_>, _) = (all.into_iter().flatten().collect(), 2 * (tables as u32 - 1));
        assert!(all.iter().all(|sides| sides[0].won + sides[1].won == top && sides[0].top == top));
        assert_eq!(all.iter().map(|sides| sides[0].won).sum::<u32>(), tables as u32 * top / 2);
        for (a, b) in (0..tables).flat_map(|a| (0..tables).map(move |b| (a, b))) {
            let lead = |table: usize| scores[table][0] - scores[table][1];
            assert_eq!(all[a][0].won.cmp(&all[b][0].won), lead(a).cmp(&lead(b)), "seed {seed}");
        }
    }
}

#[test]
fn ordinary_points_add_up_as_tables_play_and_a_correction_changes_them() {
    let mut evening = Evening::new(5, json!({"rounds": 1, "hands": 2}));
    evening.open_in_order();
    evening.play(0, &[[200, 100]]);
    assert_eq!(evening.standings(), ["1 p0 200 100", "1 p2 200 100", "3 p1 100 -100", "3 p3 100 -100"]);
    let correct = |score| json!({"correct": {"round": 1, "table": 1, "hand": 2, "score": score}});
    assert!(evening.attempt("p0", correct(json!([0, 0]))).is_err(), "the round is under way");
    evening.play(0, &[[200, 100], [-150, 80]]);
    evening.play(1, &[[90, 0], [90, 0]]);
    assert_eq!(evening.standings()[..3], ["1 p4 180 180", "2 p1 180 130", "2 p3 180 130"]);

    evening.change(correct(json!([150, 80])));
    assert_eq!(evening.standings()[0], "1 p0 350 170");
    let shown = json!(evening.event.round_view(1, "p1", &evening.facts).unwrap().tables[0].hands[1]);
    assert_eq!(
        [&shown["played"]["score"], &shown["correction"]["score"]],
        [&json!([-150, 80]), &json!([150, 80])]
    );
    assert_eq!(shown["corrector"]["name"], "p0");
    for bad in [json!([1, 2, 3]), json!([20_001, 0]), json!([i32::MIN, 0])] {
        assert!(evening.attempt("p0", correct(bad)).is_err());
    }
    evening.change(correct(json!(null)));
    assert_eq!(evening.standings()[0], "1 p4 180 180");
}

#[test]
fn a_season_gives_a_point_for_playing_and_one_for_each_player_beaten() {
    let event = |places: &[(usize, usize)]| {
        places.iter().map(|&(player, place)| Place { player: id(player), place }).collect()
    };
    let events = [event(&[(0, 1), (1, 2), (2, 2), (3, 4)]), event(&[(3, 1), (1, 2), (4, 3)])];
    let rows = season_standings(&events, |id| Participant { name: id.into(), ..Participant::default() });
    let rows: Vec<_> = rows.iter().map(|row| (row.place, &*row.player.name, row.score, row.played)).collect();
    assert_eq!(rows, [(1, "p0", 4, 1), (1, "p3", 4, 2), (3, "p1", 4, 2), (4, "p2", 2, 1), (5, "p4", 1, 1)]);
}
