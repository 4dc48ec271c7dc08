//! Which calls a search tries, and the bonus that each starts with.

use super::config::{Scope, SearchConfig};
use crate::{
    bots::{
        auction_state::AuctionState,
        easy,
        evaluator::Choice,
        packed::PackedHand,
        policy::bidding::{CallRatings, Turn},
    },
    rules::{Action, BID_STEP, Points, View, options::MadeBid},
};

/// The network's dislike of a call counts up to these log-odds, so that a clear gain still outweighs it.
const LEAST_LOG_ODDS: f32 = -8.0;
/// A bid this far from the network's amount is e times less likely.
const AMOUNT_SPREAD: f32 = 20.0;
/// Below these log-odds, the call was ruled out by convention.
const RULED_OUT: f32 = -30.0;

/// The passes and bids worth trying. `trumps` are the suits that the seat might name.
pub fn choices(
    view: &View,
    trumps: &[usize],
    opinion: Option<(Turn, CallRatings)>,
    config: SearchConfig,
    scope: Scope,
) -> Vec<Choice> {
    let (rules, hand, state) = (view.rules(), PackedHand::of(view.hand()), AuctionState::of(view.position()));
    let pass = Choice { action: Action::Pass, bonus: 0.0 };
    let (worth, sensible) = (easy::sensible_bid(view), scope == Scope::Sensible);
    let cannot_bid = trumps.is_empty() || state.defers_to_partner(view.seat(), worth, hand.plain_meld(rules));
    let Some(least) = state.least().filter(|_| !(sensible && cannot_bid && state.may_pass())) else {
        return vec![pass];
    };
    let turn = CallContext::new(view, state, least, worth);
    let mut choices = match opinion.filter(|_| sensible) {
        Some((learned, ratings)) => turn.by_network(&learned, ratings, config.call_prior),
        None => turn.by_rule_of_thumb(scope),
    };
    let covered = trumps.iter().any(|&trump| rules.counted_meld(hand.meld(trump, rules)) >= least);
    let obliged = match turn.partner_leads {
        true => turn.is_asked && worth >= least,
        false => rules.made_bid == MadeBid::Points && covered,
    };
    // Two partners who each prefer their own suit must not raise a lost bid for ever.
    let unlimited = !sensible || !state.may_pass();
    choices.retain(|choice| match choice.action {
        Action::Bid(bid) if scope == Scope::Wide(Some(choice.action)) => bid >= least,
        Action::Bid(bid) => {
            (unlimited || bid <= turn.highest) && state.signals.meaning(view.seat(), bid).is_none()
        }
        _ => state.may_pass() && !(obliged && sensible),
    });
    choices.dedup_by_key(|choice| choice.action);
    if choices.is_empty() {
        let bids = !state.may_pass() || obliged;
        choices.push(if bids { Choice { action: Action::Bid(least), ..pass } } else { pass });
    }
    choices
}

struct CallContext<'a> {
    view: &'a View,
    least: Points,
    /// The hand's sensible bid, and the highest that is tried.
    worth: Points,
    highest: Points,
    /// What the partner's opening suggests beyond an ordinary hand.
    partners_extra: Points,
    partner_leads: bool,
    /// The partner holds the bid with a meld bid, which asks this seat to take over.
    is_asked: bool,
    /// 1 for the single deck, and 2 for the double.
    scale: Points,
}

impl<'a> CallContext<'a> {
    fn new(view: &'a View, state: AuctionState, least: Points, worth: Points) -> CallContext<'a> {
        let (rules, partner) = (view.rules(), view.seating().partner(view.seat()));
        // A high opening by the partner suggests meld. Its later bids may be based on this seat's, so they are ignored.
        let mut calls = view.position().auction().calls().iter();
        let opening = calls.find_map(|call| call.bid.filter(|_| Some(call.seat) == partner));
        let partners_extra = opening.map_or(0, |bid| (bid - rules.trick_points()).max(0));
        let (partner_leads, scale) = (easy::partner_holds_bid(view), rules.trick_points() / 250);
        CallContext {
            view,
            least,
            worth,
            highest: worth + 12 * BID_STEP * scale + partners_extra,
            partners_extra,
            partner_leads,
            is_asked: partner_leads && state.signals.partners_meld(view.seat()).is_some(),
            scale,
        }
    }

    /// The lowest bid that wins the game if it is made and only the bid is scored.
    fn enough(&self) -> Option<Points> {
        let (view, rules) = (self.view, self.view.rules());
        let needed = rules.target - view.position().totals()[view.seating().side_of(view.seat())];
        rules.bid_at_least(needed.max(self.least))
    }

    fn by_network(&self, turn: &Turn, ratings: CallRatings, prior: f32) -> Vec<Choice> {
        let [pass, least, jump] = ratings.log_odds;
        let choice = |action, log_odds: f32| Choice {
            action,
            bonus: prior * self.scale as f32 * log_odds.max(LEAST_LOG_ODDS),
        };
        let amount = turn.bid_near(ratings.amount);
        let mut bids = vec![self.least];
        if self.view.rules().made_bid == MadeBid::Bid {
            bids.extend((-4..=4).map(|steps| turn.bid_near((amount + steps * BID_STEP) as f32)));
            bids.extend(self.enough());
        } else {
            bids.push(amount);
        }
        let mut choices = vec![choice(Action::Pass, pass)];
        for bid in bids {
            let off = (bid - amount) as f32 / AMOUNT_SPREAD;
            let log_odds = match () {
                _ if bid == self.least => least.max(jump - off * off),
                // The network cannot aim at one exact amount.
                _ if Some(bid) == self.enough() => least.max(jump),
                _ => jump - off * off,
            };
            if log_odds > RULED_OUT {
                choices.push(choice(Action::Bid(bid), log_odds));
            }
        }
        // Only the game's end could give the search a gain that outweighs such a penalty.
        if turn.to_go.iter().all(|&to_go| to_go > 3 * self.view.rules().trick_points()) {
            choices.retain(|choice| choice.bonus > -100.0 * self.scale as f32);
        }
        choices
    }

    fn by_rule_of_thumb(&self, scope: Scope) -> Vec<Choice> {
        let &CallContext { view, least, worth, highest, partners_extra, scale, .. } = self;
        let (rules, wide) = (view.rules(), scope != Scope::Sensible);
        let all_points = rules.made_bid == MadeBid::Points;
        let mut bids = Vec::new();
        if all_points || wide {
            bids.push(least);
        }
        if all_points && !self.partner_leads && !rules.one_call {
            bids.push(easy::jump_bid(view, least, worth + 30 * scale));
        }
        // A seat with one call must bid at once all that it takes to keep the others out.
        let bids_once = rules.one_call && !easy::calls_last(view);
        if !all_points || bids_once || wide {
            // A bid far below the hand's worth would mislead the partner, unless it is enough for the game.
            bids.extend(self.enough().filter(|&enough| enough < worth));
            bids.extend(
                (-7..=12).map(|steps| rules.bid_at_most(worth + steps * BID_STEP * scale).max(least)),
            );
            bids.extend(
                (0..6)
                    .rev()
                    .map(|sixths| rules.bid_at_most(highest - sixths * partners_extra / 6).max(least)),
            );
        }
        if let Scope::Wide(Some(Action::Bid(bid))) = scope {
            bids.push(bid);
        }
        // Taking the bid from a partner who wants it needs a clear gain.
        let partner_bonus = if all_points { 30.0 } else { 8.0 };
        let bonus = if self.partner_leads && !self.is_asked { partner_bonus * scale as f32 } else { 0.0 };
        let mut choices = vec![Choice { action: Action::Pass, bonus }];
        for bid in bids {
            // A jump shortens the auction, so it gets a small bonus.
            let bonus = if all_points && bid > least && !rules.one_call { 4.0 * scale as f32 } else { 0.0 };
            choices.push(Choice { action: Action::Bid(bid), bonus });
        }
        choices
    }
}
