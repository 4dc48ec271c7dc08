//! Flat Monte Carlo over deals that respect voids and failures to beat. It bids as `easy` does.

use super::random_playouts::{LANES, play_randomly};
use crate::{
    bots::{
        easy,
        effort::Effort,
        packed::{Kind, card_of, kinds_in},
        sim::{Evidence, PlayRules, PublicState, Rng, Sampler},
    },
    rules::{Action, View},
};

const PLAYOUTS: u64 = 30_000;

pub fn decide(view: &View, seed: u64, effort: Effort) -> Option<Action> {
    let easy_action = easy::decide(view)?;
    if !matches!(easy_action, Action::Play(_)) || view.legal_cards().kinds().count() == 1 {
        return Some(easy_action);
    }
    let (rng, evidence) = (&mut Rng::new(seed), Evidence::of_play(view));
    let play_rules = &PlayRules::new(view.rules(), view.position().trump()? as usize);
    let mut now = PublicState::of(view.position(), play_rules)?.playout;
    now.hands[now.turn] = evidence.held[now.turn];
    let mut totals: Vec<(i64, Kind)> = kinds_in(now.legal(play_rules)).map(|kind| (0, kind)).collect();
    let mut sampler = Sampler::new(&evidence, rng);
    for batch in 0..(PLAYOUTS * u64::from(effort.percent) / 100).div_ceil((totals.len() * LANES) as u64) {
        let mut deals = [now; LANES];
        deals.iter_mut().for_each(|deal| deal.hands = sampler.sample(rng).hands);
        for (total, kind) in &mut totals {
            let mut playouts = deals;
            playouts.iter_mut().for_each(|playout| playout.play(*kind, play_rules));
            let taken = play_randomly(playouts, play_rules, rng);
            *total +=
                taken.iter().map(|points| i64::from(points[play_rules.seats.side_of(now.turn)])).sum::<i64>();
        }
        if batch % 64 == 63 && (effort.out_of_time)() {
            break;
        }
    }
    totals.into_iter().max().map(|(_, kind)| Action::Play(card_of(kind)))
}
