//! Hints, bid odds and review, built on the expert bot. The results are data; callers put them into words.
//!
//! Every function that judges a decision takes a [`View`](crate::rules::View), so it knows only what that seat knew.
//! Only [`OpenPlay`] uses the other hands.

mod advice;
mod endless;
mod odds;
mod open_cards;
mod reason;
mod replay;
mod review;
#[cfg(test)]
mod tests;
mod verdict;

#[cfg(feature = "coach")]
pub(crate) use self::review::check_record;
pub use self::{
    advice::advice,
    endless::may_never_end,
    odds::{NoOdds, Odds, OddsRow},
    open_cards::OpenPlay,
    reason::{Claim, Facts, Reason},
    review::{Review, ReviewedDecision, TrickChance, review},
    verdict::{Verdict, judge},
};
pub(crate) use self::{
    advice::{expert_result, play_out},
    open_cards::open_plays,
    replay::{Decision, HandReplay},
    review::{JudgedDecision, decisions_to_judge},
};
