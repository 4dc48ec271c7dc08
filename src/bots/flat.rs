//! The yardstick: flat Monte Carlo over deals that respect voids and failures to beat. It bids as `easy` does.

use super::{
    Effort, easy,
    holding::{Kind, card_of, each},
    sim::{ABREAST, Dealer, Dice, Evidence, Laws, Playout, Watched, play_randomly},
};
use crate::rules::{Action, View};

const PLAYOUTS: u64 = 30_000;

pub fn decide(view: &View, seed: u64, effort: Effort) -> Option<Action> {
    let plain = easy::decide(view)?;
    if !matches!(plain, Action::Play(_)) || view.legal_cards().kinds().count() == 1 {
        return Some(plain);
    }
    let (dice, evidence) = (&mut Dice::new(seed), Evidence::of_play(view));
    let laws = &Laws::new(view.rules(), view.position().trump()? as usize);
    let mut now = Watched::of(view.position(), laws)?.playout;
    now.hands = evidence.held;
    let mut totals: Vec<(i64, Kind)> = each(now.legal(laws)).map(|kind| (0, kind)).collect();
    let mut dealer = Dealer::new(&evidence, dice);
    for batch in 0..(PLAYOUTS * u64::from(effort.percent) / 100).div_ceil((totals.len() * ABREAST) as u64) {
        let deals = [(); ABREAST].map(|()| Playout { hands: dealer.deal(dice), ..now });
        for (total, kind) in &mut totals {
            let mut playouts = deals;
            playouts.iter_mut().for_each(|playout| playout.play(*kind, laws));
            let taken = play_randomly(playouts, laws, dice);
            *total += taken.iter().map(|points| i64::from(points[now.turn % 2])).sum::<i64>();
        }
        if batch % 64 == 63 && (effort.out_of_time)() {
            break;
        }
    }
    totals.into_iter().max().map(|(_, kind)| Action::Play(card_of(kind)))
}
