//! Choosing a card, or the throw-in.

use super::{
    Mind, Scope, manners,
    race::{Choice, Trial},
    stakes::{Course, Outcome, Stakes},
};
use crate::{
    bots::{
        holding::{Holding, card_of, each, kind_of},
        policy::Policy,
        sim::{Hands, Laws, Watched, solve},
    },
    rules::{Action, Points, Team, View},
};

/// With so few tricks left, each deal is also solved exactly.
const EXACT_TRICKS: usize = 4;

/// The table as this seat sees it: only its own hand is filled in.
fn seen_table(view: &View) -> Option<(Watched, Laws)> {
    let laws = Laws::new(view.rules(), view.position().trump()? as usize);
    let mut table = Watched::of(view.position(), &laws)?;
    table.playout.hands[view.seat().index()] = Holding::of(view.hand());
    Some((table, laws))
}

/// Each legal card, favoured by good manners and by `trust` points for each unit of the policy's log-odds.
fn cards(view: &View, table: &Watched, laws: &Laws, trust: f32) -> Vec<Choice> {
    let legal = table.playout.legal(laws);
    let ratings = Policy::for_rules(view.rules()).rate(table, legal, laws);
    let choice = |kind| Choice {
        action: Action::Play(card_of(kind)),
        favour: trust * ratings.log_odds(kind).max(-12.0) - manners::offence(view, card_of(kind)),
    };
    each(legal).map(choice).collect()
}

/// The card that the policy likes, with no search. It counts the cards gone. It minds who holds or lacks what
/// only under `must_trump`, where forced plays leave less room for skill: that keeps the levels evenly spaced.
pub fn at_a_glance(view: &View) -> Option<Action> {
    let (table, laws) = seen_table(view)?;
    let unaware = Watched { shown: [0; 4], possible: [u32::MAX; 4], ..table };
    let table = if view.rules().must_trump { table } else { unaware };
    let best = cards(view, &table, &laws, 0.5).into_iter().max_by(|a, b| a.favour.total_cmp(&b.favour));
    best.map(|choice| choice.action)
}

pub struct Play {
    laws: Laws,
    stakes: Stakes,
    table: Watched,
    bid: Points,
    meld: [Points; 2],
    choices: Vec<Choice>,
}

impl Play {
    pub(super) fn new(view: &View, mind: Mind, scope: Scope) -> Option<Play> {
        let (position, (table, laws)) = (view.position(), seen_table(view)?);
        let mut choices = cards(view, &table, &laws, if mind.shrewd { 0.1 } else { 0.5 });
        if !mind.shrewd && scope == Scope::Sensible {
            let liked = at_a_glance(view)?;
            choices.retain(|choice| choice.action == liked);
        }
        if position.may_throw_in() {
            choices.push(Choice { action: Action::ThrowIn, favour: -5.0 });
        }
        let meld = Team::ALL.map(|team| position.team_meld(team));
        Some(Play {
            laws,
            stakes: Stakes::new(view, mind),
            table,
            bid: position.contract()?.1,
            meld,
            choices,
        })
    }

    fn judge(&self, tricks: Option<[Points; 2]>) -> Outcome {
        self.stakes.judge(self.bid, Course { declarers: self.table.declarer % 2, meld: self.meld, tricks })
    }
}

impl Trial for Play {
    fn choices(&self) -> &[Choice] {
        &self.choices
    }

    fn deal(&mut self, hands: &Hands) {
        self.table.playout.hands = *hands;
    }

    fn attempt(&mut self, choice: usize, work: &mut usize) -> Outcome {
        let Action::Play(card) = self.choices[choice].action else { return self.judge(None) };
        let (mut table, laws) = (self.table, &self.laws);
        table.play(kind_of(card), laws);
        *work += table.playout.plays_left() + 1;
        let likely = self.judge(Some(Policy::for_rules(&laws.rules).play_out(table, laws)));
        if self.table.playout.tricks_left > EXACT_TRICKS {
            return likely;
        }
        // The policy errs and the solver peeks, so the truth lies between them.
        let (tricks, plays) = solve(&table.playout, laws);
        *work += plays / 3;
        likely.halfway_to(self.judge(Some(tricks)))
    }
}
