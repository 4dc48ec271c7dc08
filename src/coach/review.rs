//! The review of one seat's decisions over a whole record.

use serde::{Serialize, Serializer};

use super::{
    open_cards::{OpenPlay, open_plays},
    replay::{Decision, HandReplay},
    verdict::{Verdict, judge},
};
use crate::{
    bots::Effort,
    rules::{Action, Game, Record, RecordError, RecordErrorKind, Seat},
};

/// A seat's decisions and what they cost. Its JSON is what `pinochle review --json` prints.
// Fields here are in alphabetical order, which is that of the printed keys.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// One for each card that the seat played.
    pub chances: Vec<TrickChance>,
    /// One for each action that had an alternative.
    pub decisions: Vec<ReviewedDecision>,
    /// What each card could have taken with all cards open. The first tricks of a hard hand may be missing.
    pub open_cards: Vec<OpenPlay>,
}

/// The chance that the bid is made, as the seat could judge it after choosing its card. Two-handed: that the
/// seat outscores the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TrickChance {
    /// The hand's index in the record.
    pub hand: usize,
    /// From 0 to 100.
    pub percent: u8,
    /// The trick's index in the hand.
    pub trick: usize,
}

/// One action of the reviewed seat.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewedDecision {
    /// The action's index in the hand.
    pub action: usize,
    /// The same as `played`, unless that was a mistake.
    pub best: Action,
    /// The standard error of `loss`.
    #[serde(serialize_with = "tenths")]
    pub error: f32,
    /// The hand's index in the record.
    pub hand: usize,
    /// What the mistake cost in points, or 0.
    #[serde(serialize_with = "tenths")]
    pub loss: f32,
    /// The action taken.
    pub played: Action,
}

/// Rounds as an f64, because an f32 that is widened later would print its rounding error.
fn tenths<S: Serializer>(number: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64((f64::from(*number) * 10.0).round() / 10.0)
}

/// Judges every decision of one seat, on what that seat knew. It runs a search for each, on the calling thread.
///
/// ```
/// use pinochle::{coach, rules::{Game, Rules, Seat, Seed}};
///
/// let rules = Rules::default();
/// let mut game = Game::new(rules, Seat::FIRST, Seed::from_number(7).deal(0, &rules));
/// game.act("bid 900".parse()?)?;
/// let review = coach::review(&game.record(), Seat::FIRST)?;
/// assert!(review.decisions[0].loss > 500.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review(record: &Record, seat: Seat) -> Result<Review, RecordError> {
    let judged: Vec<_> =
        decisions_to_judge(record, seat)?.into_iter().filter_map(JudgedDecision::of).collect();
    Ok(Review::of(&judged, open_plays(record, seat, Effort::FULL)))
}

/// Checks that the record is a legal game, and has this seat.
pub fn check_record(record: &Record, seat: Seat) -> Result<(), RecordError> {
    Game::replay(record)?;
    record.rules.seating().seat(seat.index()).ok_or(RecordErrorKind::NoSuchSeat(seat))?;
    Ok(())
}

/// Checks the record, and lists the seat's decisions, each with the index of its hand.
pub fn decisions_to_judge(record: &Record, seat: Seat) -> Result<Vec<(usize, Decision)>, RecordError> {
    check_record(record, seat)?;
    let replays = HandReplay::from_start(record);
    let hands = replays.iter().enumerate();
    Ok(hands.flat_map(|(hand, replay)| std::iter::repeat(hand).zip(replay.decisions(seat))).collect())
}

pub struct JudgedDecision {
    pub hand: usize,
    pub decision: Decision,
    pub verdict: Verdict,
}

impl JudgedDecision {
    pub fn of((hand, decision): (usize, Decision)) -> Option<JudgedDecision> {
        let verdict = judge(&decision.view, decision.played, Effort::FULL)?;
        Some(JudgedDecision { hand, decision, verdict })
    }
}

impl Review {
    pub(crate) fn of(judged: &[JudgedDecision], open_cards: Vec<OpenPlay>) -> Review {
        let mut review = Review { chances: Vec::new(), decisions: Vec::new(), open_cards };
        for &JudgedDecision { hand, ref decision, verdict } in judged {
            let (Verdict { best, loss, error, .. }, percent) = (verdict, verdict.percent());
            review.chances.extend(decision.trick().map(|trick| TrickChance { hand, percent, trick }));
            if decision.had_choice() {
                let (action, played) = (decision.number, decision.played);
                review.decisions.push(ReviewedDecision { action, best, error, hand, loss, played });
            }
        }
        review
    }
}
