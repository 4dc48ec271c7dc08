//! Choosing a card, the throw-in or the moon.

use super::{
    config::{Scope, SearchConfig},
    etiquette,
    forecast::Forecast,
    simulation::Simulation,
};
use crate::{
    bots::{
        evaluator::Choice,
        packed::{Kind, PackedHand, card_of, kind_of, kinds_in},
        policy::Policy,
        seats::{SEATS, SIDES, to_array},
        sim::{Layout, PlayRules, PublicState, Taken, exp, solve},
        utility::{HandResult, Outcome, Utility},
    },
    rules::{Action, Points, View, options::MadeBid},
};

/// With this many tricks left or fewer, each deal is also solved exactly.
const EXACT_TRICKS: usize = 4;
/// The standard deviation of the points by which a playout is shifted, for each trick left.
const SPREAD_PER_TRICK: f32 = 0.8;

/// The state as this seat sees it: only its own hand is filled in.
fn visible_state(view: &View) -> Option<(PublicState, PlayRules)> {
    let play_rules = PlayRules::new(view.rules(), view.position().trump()? as usize);
    let mut state = PublicState::of(view.position(), &play_rules)?;
    state.playout.hands[view.seat().index()] = PackedHand::of(view.hand());
    state.buried = PackedHand::of(view.position().buried());
    Some((state, play_rules))
}

/// Each legal card in the scope. Its bonus is `policy_weight` times the policy's log-odds, less the etiquette penalty.
fn cards(
    view: &View,
    state: &PublicState,
    play_rules: &PlayRules,
    policy_weight: f32,
    scope: Scope,
) -> Vec<Choice> {
    let legal = state.playout.legal(play_rules);
    let ratings = Policy::for_rules(view.rules()).rate(state, legal, play_rules);
    let choice = |kind| Choice {
        action: Action::Play(card_of(kind)),
        bonus: policy_weight * ratings.log_odds(kind).max(-12.0) - etiquette::penalty(view, card_of(kind)),
    };
    let is_tried = |&kind: &Kind| scope != Scope::Sensible || !etiquette::is_fault(view, card_of(kind));
    kinds_in(legal).filter(is_tried).map(choice).collect()
}

/// The policy's best card, with no search. With partners and no `must_trump` it has a handicap, which keeps `normal`
/// well below `expert`: it tracks no voids or shown meld, and plays low unless the policy clearly prefers another card.
pub fn policy_card(view: &View) -> Option<Action> {
    let (state, play_rules) = visible_state(view)?;
    let (state, policy_weight) = match view.rules().must_trump || !play_rules.seats.has_partners() {
        true => (state, 0.5),
        false => (PublicState { shown: [0; SEATS], possible: [u32::MAX; SEATS], ..state }, 0.16),
    };
    let best = cards(view, &state, &play_rules, policy_weight, Scope::Sensible)
        .into_iter()
        .max_by(|a, b| a.bonus.total_cmp(&b.bonus));
    best.map(|choice| choice.action)
}

pub struct Play {
    play_rules: PlayRules,
    utility: Utility,
    state: PublicState,
    bid: Points,
    moon: bool,
    smooths: bool,
    forecast: Option<Forecast>,
    meld: [Points; SIDES],
    choices: Vec<Choice>,
}

impl Play {
    pub fn new(view: &View, config: SearchConfig, scope: Scope) -> Option<Play> {
        let (position, (state, play_rules)) = (view.position(), visible_state(view)?);
        let mut choices =
            cards(view, &state, &play_rules, if config.uses_inference { 0.1 } else { 0.5 }, scope);
        if scope == Scope::Sensible && !config.searches_cards(view) {
            let best = policy_card(view)?;
            choices.retain(|choice| choice.action == best);
        }
        if position.may_throw_in() {
            choices.push(Choice { action: Action::ThrowIn, bonus: -5.0 });
        }
        if position.may_moon() {
            // A few lucky deals must not tip the choice.
            choices.push(Choice { action: Action::Moon, bonus: -10.0 });
        }
        let meld = to_array(view.seating().sides().map(|side| position.side_meld(side)));
        let seats = play_rules.seats;
        let mut play = Play {
            play_rules,
            utility: Utility::of(view),
            state,
            bid: position.contract()?.1,
            moon: position.moon_is_called(),
            smooths: config.smooths_playouts && view.rules().made_bid == MadeBid::Bid && seats.has_partners(),
            forecast: None,
            meld,
            choices,
        };
        // The network predicts points, so it cannot tell whether a moon is made.
        if play.smooths && !play.moon && !position.may_moon() {
            play.forecast =
                Forecast::new(&state, &play.play_rules, &|taken| play.outcome(Some(taken), false));
        }
        Some(play)
    }

    fn outcome(&self, tricks: Option<Taken>, moon: bool) -> Outcome {
        let declarers = self.play_rules.seats.side_of(self.state.declarer);
        self.utility.outcome(self.bid, HandResult { declarers, meld: self.meld, tricks, moon })
    }

    /// The mean outcome if a counter or two may go the other way. Whether one playout just makes the bid is mostly
    /// chance, and that chance would hide the small, real gaps between cards.
    fn smoothed_outcome(&self, taken: Taken) -> Outcome {
        let now = &self.state.playout;
        let spread = SPREAD_PER_TRICK * now.tricks_left as f32;
        let [first, second] = [0, 1].map(|side| taken.points[side] - now.taken.points[side]);
        Outcome::mean([-20, -10, 0, 10, 20].map(|shift: Points| {
            // A side keeps the points that it has already won.
            let (moved, mut taken) = (shift.max(-first).min(second), taken);
            taken.points[0] += moved;
            taken.points[1] -= moved;
            let deviations = shift as f32 / spread;
            (exp(-deviations * deviations / 2.0), self.outcome(Some(taken), false))
        }))
    }
}

impl Simulation for Play {
    fn choices(&self) -> &[Choice] {
        &self.choices
    }

    fn set_deal(&mut self, layout: &Layout) {
        (self.state.playout.hands, self.state.buried) = (layout.hands, layout.face_down);
    }

    fn simulate(&mut self, choice: usize, work: &mut usize) -> Outcome {
        let (mut state, play_rules, action) = (self.state, &self.play_rules, self.choices[choice].action);
        match action {
            Action::Play(card) => state.play(kind_of(card), play_rules),
            Action::Moon => {}
            _ => return self.outcome(None, false),
        }
        *work += state.playout.plays_left(play_rules) + 1;
        let moon = self.moon || action == Action::Moon;
        let predicted =
            self.forecast.as_ref().map(|forecast| forecast.play_and_predict(&mut state, play_rules, work));
        let taken = Policy::for_rules(&play_rules.rules).play_out(state, play_rules);
        let is_long = self.state.playout.tricks_left > EXACT_TRICKS;
        if is_long && self.smooths && !moon {
            let played = self.smoothed_outcome(taken);
            return predicted.map_or(played, |predicted| Outcome::mean([(1.0, played), (1.0, predicted)]));
        }
        let likely = self.outcome(Some(taken), moon);
        // The solver knows two sides that play for points.
        if is_long || moon || !play_rules.seats.has_partners() {
            return likely;
        }
        // The policy makes mistakes and the solver sees all hands, so real play lies between them.
        let (taken, plays) = solve(&state.playout, play_rules.worth_of(&state.buried), play_rules);
        *work += plays / 3;
        Outcome::mean([(1.0, likely), (1.0, self.outcome(Some(state.with_buried(taken, play_rules)), false))])
    }
}
