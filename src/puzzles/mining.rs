//! Finding puzzles in self-play.

use rayon::prelude::*;

use super::{Grade, Puzzle, PuzzleHand, Theme};
use crate::{
    bots::{self, Effort, Level, Valuation},
    coach::{self, Claim, Reason},
    rules::{Action, Game, Phase, Preset, Rules, Seed, View},
};

/// Deals are searched in batches, between which the quotas are looked at. So the result does not depend on threads.
const BATCH: u64 = 40;
/// The search ends here even if a quota is not filled.
const MOST_DEALS_PER_PUZZLE: u64 = 12;
const SCREENING: u32 = 8;
const CONFIRMING: u32 = 300;
/// In shares of a hand's trick points: a wrong choice loses at least the first, and an equal card at most the second.
const CLEAR_LOSS: f32 = 0.025;
const NO_LOSS: f32 = 0.002;
/// Calls and passes of cards move whole bids, so their losses must be this many times greater.
const CONTRACT_FACTOR: f32 = 3.0;
/// A player who has not seen the hand played cannot be asked to remember more tricks than this.
const MOST_TRICKS: usize = 6;
/// These are true, but would not tell a learner why.
const VAGUE: [Claim; 8] = [
    Claim::CloseCall,
    Claim::GoAhead,
    Claim::CannotWin,
    Claim::DrawHigher,
    Claim::SmallStake,
    Claim::MeldNow,
    Claim::TrumpHolding,
    Claim::PartnerMayLose,
];

/// Up to `count` puzzles, spread evenly over the themes and grades. `progress` gets the number found so far.
pub fn mine(count: usize, seed: u64, progress: &dyn Fn(usize)) -> Vec<Puzzle> {
    let (quota, mut found) = (count.div_ceil(Theme::ALL.len() * Grade::ALL.len()), Vec::<Puzzle>::new());
    let has_room = |found: &[Puzzle], theme, grade| {
        found.len() < count
            && found.iter().filter(|it| (it.theme, it.grade) == (theme, grade)).count() < quota
    };
    for first in (0..count as u64 * MOST_DEALS_PER_PUZZLE).step_by(BATCH as usize) {
        let search = |deal| in_deal(seed, deal, &|theme, grade| has_room(&found, theme, grade));
        for puzzle in (first..first + BATCH).into_par_iter().filter_map(search).collect::<Vec<_>>() {
            let alike = found.iter().filter(|other| is_alike(&puzzle, other)).count();
            found.extend(
                (has_room(&found, puzzle.theme, puzzle.grade) && 2 * alike < quota).then_some(puzzle),
            );
        }
        progress(found.len());
        if found.len() == count {
            break;
        }
    }
    mixed(found)
}

/// At most half of a theme's puzzles of one grade may have the same reason, or a pass as their answer.
fn is_alike(a: &Puzzle, b: &Puzzle) -> bool {
    let both_pass = a.answers == [Action::Pass] && a.answers == b.answers;
    (a.theme, a.grade) == (b.theme, b.grade) && (both_pass || a.reason.claim == b.reason.claim)
}

/// In rounds, each with one puzzle of every theme and grade. The page asks them in this order.
fn mixed(found: Vec<Puzzle>) -> Vec<Puzzle> {
    let kind = |puzzle: &Puzzle| (puzzle.grade as usize, puzzle.theme as usize);
    let round =
        |index: usize| found[..index].iter().filter(|other| kind(other) == kind(&found[index])).count();
    let mut order: Vec<usize> = (0..found.len()).collect();
    order.sort_by_key(|&index| (round(index), kind(&found[index])));
    order.into_iter().map(|index| found[index].clone()).collect()
}

/// The first puzzle that is wanted in one hand of `normal` bots.
fn in_deal(seed: u64, deal: u64, is_wanted: &(dyn Fn(Theme, Grade) -> bool + Sync)) -> Option<Puzzle> {
    let presets = [
        Preset::Basic,
        Preset::Standard,
        Preset::Basic,
        Preset::Standard,
        Preset::TwoHanded,
        Preset::ThreeHanded,
    ];
    let (rules, seed) =
        (Rules::of(presets[deal as usize % presets.len()]), Seed::from_number(seed << 32 | deal));
    let mut game = Game::from_seed(rules, &seed);
    loop {
        let view = game.hand().view_on_turn().filter(|view| view.position().tricks().len() <= MOST_TRICKS)?;
        let bot_seed = seed.for_bot(0, view.position().actions().len());
        let usual = bots::decide(Level::Normal, &view, bot_seed)?;
        let hand = || PuzzleHand::new(rules, &game.hand().record(), view.seat());
        if let Some(puzzle) = examine(&view, usual, bot_seed, is_wanted, &hand) {
            return Some(puzzle);
        }
        game.act(usual).ok()?;
    }
}

fn theme_of(view: &View) -> Option<Theme> {
    Some(match view.position().phase() {
        _ if view.rules().is_two_handed() => Theme::TwoHanded,
        Phase::Bid | Phase::Trump => Theme::Bidding,
        Phase::Give | Phase::Bury => Theme::Passing,
        _ if view.position().may_throw_in() => return None,
        _ if view.position().trick()?.cards().is_empty() => Theme::Leading,
        _ => Theme::Following,
    })
}

fn examine(
    view: &View,
    usual: Action,
    seed: u64,
    is_wanted: &dyn Fn(Theme, Grade) -> bool,
    hand: &dyn Fn() -> PuzzleHand,
) -> Option<Puzzle> {
    let theme = theme_of(view).filter(|&theme| Grade::ALL.iter().any(|&grade| is_wanted(theme, grade)))?;
    let easy = bots::rule_of_thumb(view)?;
    let values = |sample: u64, percent| {
        bots::evaluate(view, Some(easy), seed.wrapping_add(sample), Effort::percent(percent))
    };
    let screened = values(1, SCREENING);
    let choices = choices(view, &screened);
    let answers = clear_answers(view, &screened, &choices, 1.0)?;
    // `normal` passes cards as `easy` does, so a hasty `expert` takes its place.
    let middling = if theme == Theme::Passing {
        bots::decide_with(Level::Expert, view, seed, Effort::percent(1))?
    } else {
        usual
    };
    let grade = match (answers.contains(&easy), answers.contains(&middling)) {
        (true, _) => Grade::Easy,
        (_, true) => Grade::Medium,
        _ => Grade::Hard,
    };
    let reason = is_wanted(theme, grade).then(|| Reason::of(view, answers[0], Effort::FULL))??;
    let mut wrong = screened.iter().map(|value| value.action).filter(|action| !answers.contains(action));
    let fits_a_wrong_card =
        wrong.any(|action| matches!(action, Action::Play(_)) && claim_of(view, action) == Some(reason.claim));
    // The answer must also be what a hint would say, which allows for conventions.
    if VAGUE.contains(&reason.claim)
        || fits_a_wrong_card
        || !answers.contains(&coach::advice(view, Effort::FULL)?)
    {
        return None;
    }
    let is_confirmed = |sample| {
        clear_answers(view, &values(sample, CONFIRMING), &choices, 3.0).is_some_and(|again| {
            again.len() == answers.len() && again.iter().all(|action| answers.contains(action))
        })
    };
    [2, 3].into_iter().all(is_confirmed).then(|| Puzzle {
        hand: hand(),
        theme,
        grade,
        choices: choices.unwrap_or_default(),
        answers,
        reason,
    })
}

fn claim_of(view: &View, action: Action) -> Option<Claim> {
    Reason::of(view, action, Effort::FULL).map(|reason| reason.claim)
}

/// For a call or a pass of cards, the best action and up to three that are tempting, in an order that tells nothing.
fn choices(view: &View, values: &[Valuation]) -> Option<Vec<Action>> {
    let best = values
        .first()
        .filter(|_| matches!(view.position().phase(), Phase::Bid | Phase::Give | Phase::Bury))?;
    let clear = 1.5 * CONTRACT_FACTOR * CLEAR_LOSS * view.rules().trick_points() as f32;
    let worse = values.iter().filter(|value| best.points - value.points > clear).map(|value| value.action);
    let mut choices: Vec<Action> = match view.position().phase() {
        Phase::Bid => {
            worse.clone().step_by(3).take(2).chain(worse.filter(|&call| call == Action::Pass)).collect()
        }
        // The answer's reason must not fit another choice too.
        _ => worse.filter(|&other| claim_of(view, other) != claim_of(view, best.action)).take(3).collect(),
    };
    choices.push(best.action);
    choices.sort_by_key(|&action| (if let Action::Bid(bid) = action { bid } else { 0 }, action.to_string()));
    choices.dedup();
    Some(choices)
}

/// The answers, if each of the rest is clearly worse by so many standard errors.
fn clear_answers(
    view: &View,
    values: &[Valuation],
    choices: &Option<Vec<Action>>,
    errors: f32,
) -> Option<Vec<Action>> {
    let is_offered =
        |value: &&Valuation| choices.as_ref().is_none_or(|choices| choices.contains(&value.action));
    let offered: Vec<&Valuation> = values.iter().filter(is_offered).collect();
    let (best, all) = (*offered.first()?, view.rules().trick_points() as f32);
    let loss = |value: &Valuation| best.points - value.points;
    let is_equal = |value: &&Valuation| match (best.action, value.action) {
        (Action::Play(a), Action::Play(b)) => a.suit == b.suit && loss(value) <= NO_LOSS * all,
        (a, b) => a == b,
    };
    let (answers, wrong): (Vec<_>, Vec<_>) = offered.iter().copied().partition(is_equal);
    let least = CLEAR_LOSS * all * if matches!(best.action, Action::Play(_)) { 1.0 } else { CONTRACT_FACTOR };
    let is_clear = |value: &&Valuation| loss(value) > least.max(errors * (value.error + best.error));
    let is_whole = choices.as_ref().is_none_or(|choices| choices.len() == offered.len());
    let is_puzzle = is_whole && answers.len() <= 2 && !wrong.is_empty() && wrong.iter().all(is_clear);
    is_puzzle.then(|| answers.iter().map(|value| value.action).collect())
}
