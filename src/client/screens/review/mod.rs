//! The review: steps through a record while the coach judges its decisions.

mod open;
mod session;

use self::session::{Finding, Place, ReviewSession};
use crate::{
    client::{
        context::Context,
        io::{Effect, FileTooLarge},
        online::Call,
        store::{Mode, Progress, Save},
    },
    formats::MAX_RECORD_BYTES,
    protocol::{
        api::Reason,
        coach_worker::{CoachAnswer, CoachQuery},
    },
    rules::{RecordErrorKind, Seat},
    settings::{Setting, to_query},
    ui::{
        build::full_only,
        command::ReviewCommand,
        review::{AnalysisState, OpenError, ReviewView, StepView},
    },
};

pub struct ReviewScreen {
    session: Option<ReviewSession>,
    error: Option<OpenError>,
    analysis: AnalysisState,
    /// The action that the coach was last asked about.
    judging: Place,
    /// The hand and the seat whose play with open cards it was last asked about.
    solving: (usize, Seat),
    /// The player's seat, if they have come from their own table. Its mistakes are kept to be practised.
    own_seat: Option<Seat>,
    /// The link on show, and whether it reached the clipboard.
    link: Option<(String, bool)>,
}

impl ReviewScreen {
    pub fn new(cx: &mut Context) -> ReviewScreen {
        full_only();
        let mut screen = ReviewScreen {
            session: None,
            error: None,
            analysis: AnalysisState::Running,
            judging: (0, 0),
            solving: (0, Seat::FIRST),
            own_seat: cx.address.parameter("own").and_then(|seat| seat.parse().ok()),
            link: None,
        };
        match cx
            .address
            .fragment
            .strip_prefix("game=")
            .map(|id| id.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()))
        {
            Some(id) if hex::decode(id).is_ok() => cx.get(Call::Game, &format!("games/{id}")),
            Some(_) => screen.error = Some(OpenError::LinkCut),
            None if cx.address.fragment.is_empty() => {}
            None => screen.open(open::link(&cx.address.fragment)),
        }
        screen.go_to_address(cx);
        screen
    }

    fn go_to_address(&mut self, cx: &mut Context) {
        let seat = cx.address.parameter("seat").and_then(|seat| seat.parse().ok()).map(ReviewCommand::Seat);
        let hand = cx.address.parameter("hand").and_then(|hand| hand.parse().ok()).map(ReviewCommand::Hand);
        seat.into_iter().chain(hand).for_each(|command| self.apply(command, cx));
    }

    /// Opens a game that a server keeps.
    pub fn open_game(&mut self, reply: Result<String, Option<Reason>>, cx: &mut Context) {
        full_only();
        self.open(reply.map_err(OpenError::Server).and_then(|text| open::file(&text)));
        self.go_to_address(cx);
    }

    /// A record that cannot be opened leaves the one before it on show.
    fn open(&mut self, opened: Result<ReviewSession, OpenError>) {
        match opened {
            Ok(session) => {
                (self.session, self.error, self.link, self.analysis) =
                    (Some(session), None, None, AnalysisState::Running)
            }
            Err(error) => self.error = Some(error),
        }
    }

    pub fn open_file(&mut self, file: Result<String, FileTooLarge>, cx: &mut Context) {
        full_only();
        self.open(file.or(Err(RecordErrorKind::TooLarge.into())).and_then(|text| open::file(&text)));
        if self.error.is_some() {
            cx.effects.push(Effect::Reveal(".notice"));
        } else {
            (cx.coach.is_busy, self.own_seat) = (false, None);
            cx.address.fragment =
                self.session.iter().map(|session| open::fragment(&session.record)).collect();
            self.keep_place(cx);
        }
    }

    /// Puts the record, the seat and the hand in the address, so that a reload returns to them.
    fn keep_place(&self, cx: &mut Context) {
        let Some(ReviewSession { seat, hand, .. }) = &self.session else { return };
        let address =
            format!("review.html?{}&seat={seat}&hand={hand}#{}", carried_query(cx), cx.address.fragment);
        cx.effects.push(Effect::ReplaceAddress(address));
    }

    pub fn handle(&mut self, command: ReviewCommand, cx: &mut Context) {
        full_only();
        let place =
            |screen: &ReviewScreen| screen.session.as_ref().map(|session| (session.seat, session.hand));
        let before = place(self);
        self.apply(command, cx);
        if place(self) != before {
            self.link = None;
            self.keep_place(cx);
        }
    }

    fn apply(&mut self, command: ReviewCommand, cx: &mut Context) {
        match (command, &mut self.session) {
            (ReviewCommand::Open, _) => cx.effects.push(Effect::PickFile { max_bytes: MAX_RECORD_BYTES }),
            (ReviewCommand::Dismiss, _) => self.error = None,
            (ReviewCommand::Cancel, _) => self.stop_analysis(AnalysisState::Cancelled, cx),
            (ReviewCommand::Analyse, _) => self.analysis = AnalysisState::Running,
            (_, None) => {}
            (ReviewCommand::Download, Some(session)) => {
                cx.effects.push(Effect::Download {
                    name: "pinochle-game.json".into(),
                    text: session.record.to_json(),
                });
            }
            (ReviewCommand::Share, Some(session)) => {
                let link = format!("{}#hand={}", cx.address.page, session.shared_hand().encode());
                cx.effects.extend([Effect::Copy(link.clone()), Effect::Reveal(".shared")]);
                self.link = Some((link, false));
            }
            (ReviewCommand::PlayOn, Some(session)) => match save_to_play_on(session, cx) {
                Some(save) => cx.effects.push(Effect::Visit(home(cx) + &save.to_fragment())),
                None => self.error = Some(OpenError::NoRandomness),
            },
            (ReviewCommand::Back, Some(session)) => session.step = session.step.saturating_sub(1),
            (ReviewCommand::Forward, Some(session)) => session.go((session.hand, session.step + 1)),
            (ReviewCommand::BackTrick, Some(session)) => {
                let step = session.boundaries().rfind(|&step| step < session.step);
                session.step = step.unwrap_or(session.step);
            }
            (ReviewCommand::ForwardTrick, Some(session)) => {
                let step = session.boundaries().find(|&step| step > session.step);
                session.step = step.unwrap_or(session.step);
            }
            (ReviewCommand::Step(step), Some(session)) => session.go((session.hand, step)),
            (ReviewCommand::Hand(hand), Some(session)) => session.go((hand, 0)),
            (ReviewCommand::Show { hand, step }, Some(session)) => {
                session.go((hand, step));
                cx.effects.extend([".comment", ".board"].map(Effect::Reveal));
            }
            (ReviewCommand::Seat(seat), Some(session)) => {
                session.seat = session.record.rules.seating().seat(seat.index()).unwrap_or(session.seat)
            }
            (ReviewCommand::ThisHand, Some(session)) => session.covers_whole_game = false,
            (ReviewCommand::WholeGame, Some(session)) => session.covers_whole_game = true,
        }
    }

    pub fn copied(&mut self, succeeded: bool) {
        self.link.iter_mut().for_each(|(_, is_copied)| *is_copied = succeeded);
    }

    fn stop_analysis(&mut self, state: AnalysisState, cx: &mut Context) {
        (self.analysis, cx.coach.is_busy) = (state, false);
        cx.effects.push(Effect::StopCoach);
    }

    /// Asks about the next decision, with that seat's view and no more. Then asks about the hand with open cards.
    pub fn advance(&mut self, cx: &mut Context) {
        full_only();
        let is_idle = self.analysis == AnalysisState::Running && !cx.coach.is_busy;
        let Some(session) = self.session.as_ref().filter(|_| is_idle) else { return };
        if let Some(place) = session.unjudged().next() {
            let decision = session.decision(place);
            self.judging = place;
            cx.ask_coach(CoachQuery::Judge { view: decision.view, played: decision.played });
        } else if session.open_plays().is_none() {
            self.solving = (session.hand, session.seat);
            cx.ask_coach(CoachQuery::OpenCards { record: session.hand_alone(), seat: session.seat });
        }
    }

    pub fn receive(&mut self, answer: CoachAnswer, cx: &mut Context) {
        match (answer, &mut self.session) {
            (CoachAnswer::Judgement { verdict, reason }, Some(session)) => {
                if verdict.is_mistake() && self.own_seat == Some(session.seat) {
                    let hand = session.before(self.judging);
                    cx.store.update(|progress: &mut Progress| progress.add_mistake(hand));
                }
                session.findings.push(Finding { place: self.judging, verdict, reason })
            }
            (CoachAnswer::OpenCards { open_cards }, Some(session)) => {
                session.solved.push((self.solving, open_cards))
            }
            _ => self.stop_analysis(AnalysisState::Failed, cx),
        }
    }

    pub fn view<'a>(&'a self, cx: &'a Context) -> ReviewView<'a> {
        full_only();
        let step =
            self.session.as_ref().map(|session| session.view(&cx.messages, cx.settings.tens, self.analysis));
        ReviewView {
            step: step.map(|step| Box::new(StepView { link: self.link.as_ref(), ..step })),
            error: self.error.as_ref(),
            home: home(cx),
            is_loading: cx.requests.is_pending(|call| *call == Call::Game),
        }
    }
}

fn home(cx: &Context) -> String {
    format!("./?{}", carried_query(cx))
}

/// The language, and the settings that came to this page in its address.
fn carried_query(cx: &Context) -> String {
    let mut settings = cx.settings.carried();
    settings.retain(|setting| {
        let given = cx.address.parameter(setting.name());
        matches!(setting, Setting::Language(_))
            || given.is_some_and(|value| Setting::parse(setting.name(), value).is_ok())
    });
    let server = cx
        .address
        .parameter("server")
        .map(|server| form_urlencoded::byte_serialize(server.as_bytes()).collect::<String>());
    to_query(&settings) + &server.map(|server| format!("&server={server}")).unwrap_or_default()
}

/// None where the browser gives no random numbers.
fn save_to_play_on(session: &ReviewSession, cx: &Context) -> Option<Save> {
    Some(Save::new(
        Mode::Practice.new_id(cx.random_seed())?,
        session.record_so_far(),
        cx.settings.level.into(),
        cx.random_seed()?,
        cx.clock.date,
    ))
}
