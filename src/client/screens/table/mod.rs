//! The table: shows a session's snapshots, and turns the player's commands into actions.

mod announce;
mod bid_aids;
mod declining;
mod guiding;
mod melds;
mod presenter;
mod sharing;
mod step;

use self::{melds::MeldDisplay, presenter::Presenter, step::StepState};
use crate::{
    client::{
        context::Context,
        io::{Cue, Effect},
        learning::Exercise,
        online::account,
        session::{Pacing, Session, SessionEvent, Update},
        store::{DaysPlayed, Mode},
    },
    coach::NoOdds,
    i18n::{Formatter, events, t},
    protocol::coach_worker::{CoachAnswer, CoachQuery},
    rules::{Action, Card, Melds, Suit, View},
    table::{Countdown, Millis, Snapshot, Stage},
    ui::{
        build::IS_FULL,
        command::{Dialog, HeldCard, TableCommand},
        dialogs::{DialogView, HandView},
        notice::Notice,
        table::{SessionView, SingleHand, TableView},
    },
};

/// At normal speed: how long a finished trick stays, and how long a card waits before it plays itself.
const TRICK_TIME: Millis = 1550;
const AUTO_PLAY_DELAY: Millis = 600;
/// In a lesson a trick stays until the learner goes on.
const UNTIL_READ: Millis = 1 << 40;

pub struct TableScreen {
    pub session: Box<dyn Session>,
    /// Some for a scene of the course or a puzzle.
    pub exercise: Option<Exercise>,
    presenter: Presenter,
    step: StepState,
    /// Whether the player has said that the rest of the tricks are theirs.
    is_claiming: bool,
    melds: Option<MeldDisplay>,
    lit_suit: Option<Suit>,
    daily_streak: usize,
}

fn is_urgent(countdown: &Countdown) -> bool {
    countdown.left <= (countdown.total / 3).min(10_000)
}

impl TableScreen {
    /// Changes nothing outside itself; [`TableScreen::step_shown`] does.
    pub fn new(session: Box<dyn Session>, first: Snapshot, now: Millis) -> TableScreen {
        let presenter = Presenter::new(first, now);
        TableScreen {
            session,
            exercise: None,
            presenter,
            step: StepState::default(),
            is_claiming: false,
            melds: None,
            lit_suit: None,
            daily_streak: 0,
        }
    }

    /// The player's view, when the table on the screen waits for their decision.
    fn decision(&self, cx: &Context) -> Option<View> {
        self.presenter
            .shown
            .decision()
            .filter(|_| self.session.accepts(self.presenter.shown.step, cx) && !self.is_stopped_by_guide())
    }

    /// The player's view, on turn or not.
    fn own_view(&self) -> Option<View> {
        let Snapshot { position, own, .. } = &self.presenter.shown;
        own.and_then(|own| View::new(position, own.seat, own.cards).ok())
    }

    pub fn handle(&mut self, command: TableCommand, by_touch: bool, cx: &mut Context) {
        match command {
            TableCommand::Play { card, copy }
                if by_touch
                    && !cx.settings.one_tap
                    && self.step.draft.lifted != Some(HeldCard { card, copy }) =>
            {
                let draft = &mut self.step.draft;
                (draft.lifted, draft.error) = (Some(HeldCard { card, copy }), None);
            }
            TableCommand::Play { card, .. } => self.act(Action::Play(card), cx),
            TableCommand::Act(Action::NoMeld) if self.presenter.shown.stage == Stage::Declare => {
                self.step.has_declined = true
            }
            TableCommand::Act(action) => self.act(action, cx),
            TableCommand::GoOn => self.go_on(cx),
            TableCommand::Select { card, copy } if self.is_stopped_by_guide() => {
                self.point_out(HeldCard { card, copy }, cx)
            }
            TableCommand::Select { card, copy } => {
                if let Some(own) = self.decision(cx) {
                    self.step.select(HeldCard { card, copy }, &own, cx);
                }
            }
            TableCommand::Try(card) => self.step.refuse(self.why_unplayable(card, cx), cx),
            TableCommand::Amount(amount) => self.step.draft.bid = Some(amount),
            TableCommand::Light(suit) => self.light(suit, cx),
            TableCommand::ShowMeld(seat)
                if matches!(self.presenter.shown.stage, Stage::Meld | Stage::Play) =>
            {
                self.melds = Some(MeldDisplay::whole(&self.presenter.shown.position, seat))
            }
            TableCommand::HideMeld if self.is_recalling() => self.melds = None,
            TableCommand::ShowMeld(_) | TableCommand::HideMeld => {}
            TableCommand::Continue if self.presenter.trick_stays_until.take().is_some() => {}
            TableCommand::Continue => {
                self.session.handle(SessionEvent::Proceed(self.presenter.shown.step), cx)
            }
            TableCommand::Claim => self.is_claiming = true,
            TableCommand::Hint => self.ask_for_help(self.decision(cx).map(CoachQuery::Hint), cx),
            TableCommand::Odds => {
                let view = self.own_view().filter(|own| NoOdds::of(own).is_none());
                self.ask_for_help(view.map(CoachQuery::Odds), cx);
                cx.dialogs.push(Dialog::Odds);
            }
            TableCommand::Review => cx.effects.extend(self.review_address(cx).map(Effect::OpenTab)),
            TableCommand::ShareDaily => cx.effects.extend(self.daily_line(cx)),
            TableCommand::ShareResult => cx.effects.push(self.result_line(cx)),
            TableCommand::Download => {
                let text = self.session.record().map(|record| record.to_json());
                cx.effects
                    .extend(text.map(|text| Effect::Download { name: "pinochle-game.json".into(), text }));
            }
        }
    }

    pub fn receive(&mut self, answer: CoachAnswer, cx: &mut Context) {
        match self.exercise.as_mut().filter(|exercise| IS_FULL && matches!(exercise, Exercise::Question(_))) {
            Some(question) => question.receive(answer, cx),
            None => self.step.receive(answer, &self.presenter.shown, cx),
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        let Some(own) = self.decision(cx).filter(|own| own.check(action).is_ok()) else { return };
        self.step.draft.lifted = None;
        if self.exercise.as_mut().filter(|_| IS_FULL).is_none_or(|exercise| exercise.act(&own, action, cx)) {
            (self.presenter.trick_stays_until, self.melds) = (None, None);
            cx.dialogs.retain(|&dialog| !matches!(dialog, Dialog::ThrowIn | Dialog::Moon));
            self.session.handle(SessionEvent::Act { step: self.presenter.shown.step, action }, cx);
        }
    }

    fn is_recalling(&self) -> bool {
        self.melds.is_some() && self.presenter.shown.stage == Stage::Play
    }

    fn light(&mut self, suit: Suit, cx: &mut Context) {
        self.lit_suit = Some(suit).filter(|&suit| self.lit_suit != Some(suit));
        if let Some((suit, own)) = self.lit_suit.zip(self.own_view()) {
            let melds = Melds::of(own.hand(), suit, own.rules());
            cx.announce(events::named(&self.hand_view(cx).formatter, &melds, ", "));
        }
    }

    fn why_unplayable(&self, card: Card, cx: &Context) -> String {
        match self.decision(cx).map(|own| own.check(Action::Play(card))) {
            Some(_) if self.offers_choices(cx) => t!(cx.messages, "why.choose"),
            Some(Err(why)) => cx.messages.illegal_card(why),
            _ if self.session_view(cx).is_sending => t!(cx.messages, "sending"),
            _ if self.is_stopped_by_guide() => t!(cx.messages, "why.read-first"),
            _ if self.session_view(cx).halt.is_some() => t!(cx.messages, "halt.paused"),
            _ if matches!(self.presenter.stage(), Stage::Play | Stage::Declare) => {
                t!(cx.messages, "why.wait")
            }
            _ => t!(cx.messages, "why.not-yet"),
        }
    }

    fn ask_for_help(&mut self, query: Option<CoachQuery>, cx: &mut Context) {
        // The advice needs the prompt and the hand.
        self.melds.take_if(|_| self.presenter.shown.stage == Stage::Play);
        if let Some(query) = query.filter(|_| self.session_view(cx).allows_help) {
            cx.ask_coach(query);
            self.session.handle(SessionEvent::HintUsed, cx);
        }
    }

    /// Does all that is due. Returns an update that needs another screen.
    pub fn advance(&mut self, cx: &mut Context) -> Option<Update> {
        loop {
            while let Some(update) = self.session.next_update() {
                let Update::Next(snapshot) = update else { return Some(update) };
                self.presenter.push(snapshot, cx.now());
            }
            let stage_before = self.presenter.stage();
            let trick_time = match self.exercise {
                Some(_) => UNTIL_READ,
                None => cx.settings.pace(if self.is_claiming { TRICK_TIME / 2 } else { TRICK_TIME }),
            };
            while let Some(before) = self.presenter.advance(cx.now(), trick_time) {
                if before.step != self.presenter.shown.step {
                    self.step_shown(Some(&before), cx);
                }
            }
            if stage_before != Stage::Score && self.presenter.stage() == Stage::Score {
                announce::sound_score(&self.presenter.shown, cx);
            }
            cx.is_reading = self.is_recalling() || self.is_stopped_by_guide();
            let pacing = Pacing { is_behind: self.presenter.is_behind(), is_hurried: self.is_claiming };
            if !self.decline_when_due(cx) && !self.auto_play(cx) && !self.session.advance(pacing, cx) {
                break;
            }
        }
        if let Some(melds) = &mut self.melds {
            melds.advance(&self.presenter.shown.position, cx);
        }
        if self.presenter.gathers_at.take_if(|at| *at <= cx.now()).is_some() && self.presenter.is_behind() {
            cx.sound(Cue::Gather);
        }
        cx.wake_at(self.presenter.trick_stays_until);
        cx.wake_at(self.presenter.gathers_at);
        self.run_clock(cx);
        self.record_progress(cx);
        None
    }

    /// `before` is none when the table has only now appeared.
    pub fn step_shown(&mut self, before: Option<&Snapshot>, cx: &mut Context) {
        let shown = &self.presenter.shown;
        (self.step, cx.coach.is_busy) = (StepState::new(shown, cx), false);
        if matches!(shown.stage, Stage::Meld | Stage::Score) {
            cx.notices.retain(|notice| !matches!(notice, Notice::Reported | Notice::Copied));
        }
        self.melds = match (shown.stage, before.map(|before| before.stage)) {
            (Stage::Meld, _) => MeldDisplay::begin(&shown.position, cx),
            // A meld that was called back makes way for the player's turn.
            (Stage::Play, Some(Stage::Play)) if shown.decision().is_none() => self.melds.take(),
            _ => None,
        };
        self.lit_suit = self.lit_suit.filter(|_| shown.stage == Stage::Bid);
        self.is_claiming &= shown.stage == Stage::Play;
        cx.dialogs.retain(|&dialog| !matches!(dialog, Dialog::ThrowIn | Dialog::Moon));
        announce::announce(before, shown, self.session.as_ref(), cx);
        if shown.has_decision() && !self.is_claiming {
            cx.sound(Cue::YourTurn);
        }
        if let (Mode::Daily(day), Stage::Score, Some(record)) =
            (self.session.mode(), shown.stage, self.session.record())
        {
            account::enter_daily(day, record.clone(), cx);
            cx.ask_coach(CoachQuery::ExpertResult { record, seed: Mode::daily_seed(day) });
            cx.store.update(|DaysPlayed(days)| _ = days.insert(day));
            self.daily_streak = cx.store.load::<DaysPlayed>().streak(cx.clock.today());
        }
    }

    /// Plays a claimed card, or a forced one if the player asked for that. Returns whether it did.
    fn auto_play(&mut self, cx: &mut Context) -> bool {
        let is_wanted = (self.is_claiming || cx.settings.play_forced) && self.exercise.is_none();
        let is_ready = cx.dialogs.is_empty()
            && !self.is_recalling()
            && !self.session.is_paused(cx)
            && !self.presenter.is_behind();
        let Some(own) = (is_wanted && is_ready).then(|| self.decision(cx)).flatten() else { return false };
        let mut legal = own.legal_cards().kinds();
        let forced = legal.next().filter(|_| legal.next().is_none());
        let Some(card) = own.winning_lead().filter(|_| self.is_claiming).or(forced) else { return false };
        let delay = cx.settings.pace(if self.is_claiming { AUTO_PLAY_DELAY / 3 } else { AUTO_PLAY_DELAY });
        let at = *self.step.auto_play_at.get_or_insert(cx.now() + delay);
        if at > cx.now() {
            cx.wake_at(Some(at));
            return false;
        }
        self.act(Action::Play(card), cx);
        true
    }

    /// Redraws the countdown each second, and warns once when it is low.
    fn run_clock(&mut self, cx: &mut Context) {
        let Some(countdown) = self.presenter.countdown(cx.now()).filter(|countdown| countdown.running) else {
            return;
        };
        cx.wake_at(countdown.left.checked_sub(1).map(|left| cx.now() + left % 1000 + 1));
        if is_urgent(&countdown) && !self.step.has_warned_of_time && self.decision(cx).is_some() {
            self.step.has_warned_of_time = true;
            cx.announce(events::time_warning(&cx.messages, countdown.left, self.session_view(cx).on_timeout));
            cx.sound(Cue::Hurry);
        }
    }

    fn session_view(&self, cx: &Context) -> SessionView<'_> {
        self.session.table_view(&self.presenter.shown, self.presenter.stage(), cx)
    }

    pub fn view<'a>(&'a self, cx: &'a Context) -> TableView<'a> {
        let HandView { formatter, snapshot, .. } = self.hand_view(cx);
        let decision = self.decision(cx).filter(|_| !self.step.has_declined);
        let countdown = self.presenter.countdown(cx.now());
        TableView {
            formatter,
            has_declined: self.step.has_declined,
            snapshot,
            stage: self.presenter.stage(),
            finished_trick: self.presenter.finished_trick(),
            countdown,
            is_urgent: countdown.as_ref().is_some_and(is_urgent),
            bidding: bid_aids::bid_aids(&snapshot.position, decision.as_ref(), self.session.mode()),
            lit_suit: self.lit_suit,
            melds: self.melds.as_ref().map(|melds| melds.laid),
            decision,
            draft: &self.step.draft,
            settings: &cx.settings,
            is_claiming: self.is_claiming,
            is_coach_thinking: cx.coach.is_busy,
            single_hand: match self.session.mode() {
                Mode::Game | Mode::Practice => None,
                Mode::Lesson => Some(SingleHand::Lesson),
                Mode::Exercise => Some(SingleHand::Exercise),
                Mode::Daily(_) => Some(SingleHand::Daily {
                    expert: self.step.expert_score,
                    streak: self.daily_streak,
                    standing: cx.account.standing,
                }),
            },
            guide: self.guide(cx),
            session: self.session_view(cx),
            allows_review: self.session.allows_review(),
        }
    }

    pub fn hand_view<'a>(&'a self, cx: &'a Context) -> HandView<'a> {
        let snapshot = &self.presenter.shown;
        let formatter = Formatter::for_snapshot(&cx.messages, snapshot, cx.settings.tens);
        HandView { formatter, snapshot, lists_tricks: matches!(self.exercise, Some(Exercise::Question(_))) }
    }

    pub fn odds_view<'a>(&'a self, cx: &'a Context) -> DialogView<'a> {
        match self.own_view().and_then(|own| NoOdds::of(&own)) {
            Some(why) => DialogView::NoOdds(t!(cx.messages, "no-odds" / NoOdds(why))),
            None => DialogView::Odds {
                hand: self.hand_view(cx),
                odds: &self.step.odds,
                is_thinking: cx.coach.is_busy,
            },
        }
    }
}
