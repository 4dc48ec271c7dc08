//! The player's own turn.

use std::{fmt, str::FromStr};

use super::App;
use crate::{
    rules::{Action, Card, View},
    table::{Millis, OnTimeout, Stage, online::Request},
    web::{
        effect::Cue,
        scene::Voice,
        solo::{OWN_SEAT, Occasion},
    },
};

/// How long a card that plays itself waits, at normal speed.
const FORCED_CARD_WAITS: Millis = 600;

/// One card of the hand, told apart from its twins. Written as `AS.0`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HeldCard {
    pub card: Card,
    pub copy: u8,
}

impl FromStr for HeldCard {
    type Err = ();

    fn from_str(text: &str) -> Result<HeldCard, ()> {
        let (card, copy) = text.split_once('.').ok_or(())?;
        Ok(HeldCard { card: card.parse().map_err(drop)?, copy: copy.parse().map_err(drop)? })
    }
}

impl fmt::Display for HeldCard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.card, self.copy)
    }
}

impl App {
    /// The player's view, when the table on the screen waits for their decision.
    pub fn decision(&self) -> Option<View> {
        let shown = &self.presenter.as_ref()?.shown;
        let open = match &self.online {
            Some(online) => online.is_joined() && online.answered != Some(shown.step),
            None => !self.paused_by_host && self.solo.as_ref().is_some_and(|solo| !solo.overtaken),
        };
        shown.decision().filter(|_| open)
    }

    pub(super) fn act(&mut self, action: Action) {
        if action == Action::Timeout || self.decision().is_none_or(|view| view.check(action).is_err()) {
            return;
        }
        let Some(presenter) = &mut self.presenter else { return };
        let step = presenter.shown.step;
        presenter.lingers_until = None;
        if action == Action::ThrowIn {
            self.dialogs.clear();
        }
        if let Some(online) = &mut self.online {
            online.answered = Some(step);
            self.request(&Request::Act { step, action });
        } else if self
            .solo
            .as_mut()
            .is_some_and(|solo| solo.table.act(OWN_SEAT, step, action, self.now).is_ok())
        {
            self.solo_changed();
        }
    }

    pub(super) fn proceed(&mut self) {
        let Some(step) = self.presenter.as_ref().map(|presenter| presenter.shown.step) else { return };
        match &mut self.solo {
            Some(solo) if solo.occasion != Occasion::Game && solo.table.stage() == Stage::Score => {
                self.leave()
            }
            Some(solo) => drop(solo.table.proceed(OWN_SEAT, step)),
            None => self.request(&Request::Proceed(step)),
        }
    }

    /// Marks a card to pass, or takes the mark off.
    pub(super) fn select(&mut self, name: &str, card: Option<HeldCard>) {
        let Some((view, card)) = self.decision().zip(card.filter(|held| name.parse() == Ok(held.card)))
        else {
            return;
        };
        let (marked, due) = (&mut self.draft.to_give, view.rules().pass_cards);
        self.draft.objection = None;
        match marked.iter().position(|&known| known == card) {
            Some(index) => drop(marked.remove(index)),
            None if marked.len() < due => marked.push(card),
            None => self.object(self.words.get("why.enough").into()),
        }
    }

    /// Says why a card cannot be played now.
    pub(super) fn object_to(&mut self, card: Option<HeldCard>) {
        let Some((presenter, held)) = self.presenter.as_ref().zip(card) else { return };
        let why = match self.decision().map(|view| view.check(Action::Play(held.card))) {
            Some(Err(why)) => Voice::of(self, &presenter.shown).objection(why),
            _ if presenter.stage() == Stage::Play => self.words.get("why.wait").into(),
            _ => self.words.get("why.not-yet").into(),
        };
        self.object(why);
    }

    fn object(&mut self, why: String) {
        self.speak(why.clone());
        (self.draft.objection, self.draft.lifted) = (Some(why), None);
    }

    /// Plays a claimed card, or a forced one if the player asked for that. Returns whether it did.
    pub(super) fn play_by_itself(&mut self) -> bool {
        let wanted = (self.claiming || self.settings.play_forced) && self.dialogs.is_empty();
        let idle = self.presenter.as_ref().is_some_and(|presenter| presenter.is_idle());
        let Some(view) = (wanted && idle).then(|| self.decision()).flatten() else { return false };
        let mut legal = view.legal_cards().kinds();
        let forced = legal.next().filter(|_| legal.next().is_none());
        let Some(card) = view.winning_lead().filter(|_| self.claiming).or(forced) else { return false };
        let wait = self.settings.pace(if self.claiming { FORCED_CARD_WAITS / 3 } else { FORCED_CARD_WAITS });
        let at = *self.draft.plays_at.get_or_insert(self.now + wait);
        if at > self.now {
            self.wake_at(Some(at));
            return false;
        }
        self.act(Action::Play(card));
        true
    }

    pub(super) fn warn_of_time(&mut self) {
        let Some(presenter) = self.presenter.as_ref().filter(|_| !self.draft.warned) else { return };
        let urgent =
            presenter.countdown(self.now).filter(|countdown| countdown.running && countdown.is_urgent());
        if let Some(countdown) = urgent.filter(|_| self.decision().is_some()) {
            self.draft.warned = true;
            self.speak(self.time_warning(countdown.left));
            self.sound(Cue::Hurry);
        }
    }

    pub fn time_warning(&self, left: Millis) -> String {
        let on_timeout = match (&self.solo, self.online.as_ref().and_then(|online| online.room.as_ref())) {
            (Some(solo), _) => solo.table.timing().on_timeout,
            (_, room) => room.map_or(OnTimeout::Autoplay, |room| room.settings.on_timeout),
        };
        let key = if on_timeout == OnTimeout::Forfeit { "say.hurry-or-lose" } else { "say.hurry" };
        self.words.fill(key, &[&left.div_ceil(1000)])
    }
}
