//! What the coach shows at the table: the lesson, the odds, and the end of a single hand.

use super::{Voice, cards::suit_sign, controls::grid, table::Table};
use crate::{
    rules::{Action, Points},
    table::Stage,
    web::{
        app::App,
        node::{Node, action, button, el, say},
        solo::{LESSON_BID, Occasion},
    },
};

/// The first tricks each bring a fact; after them the lesson speaks of the trick in hand.
const FACTS: usize = 4;

impl Voice<'_> {
    /// An action as its button would name it.
    pub fn action(&self, action: Action) -> String {
        let words = self.words;
        match action {
            Action::Bid(amount) => words.fill("bid.button", &[&self.points(amount)]),
            Action::Trump(suit) => words.suit(suit).into(),
            Action::Give(cards) => words.cards(cards),
            Action::Play(card) => words.card(card),
            Action::ThrowIn => words.get("throw-in").into(),
            Action::Pass | Action::Timeout => words.get("pass").into(),
        }
    }
}

impl Table<'_> {
    pub fn is_lesson(&self) -> bool {
        self.app.solo.as_ref().is_some_and(|solo| solo.occasion == Occasion::Lesson)
    }

    /// The guided hand's word on the moment. It follows the position, so it holds whatever the player does.
    pub fn lesson(&self) -> Option<Node> {
        if !self.is_lesson() {
            return None;
        }
        let (voice, position) = (&self.voice, &self.voice.shown.position);
        let trick = self.lingering_trick().or(position.trick());
        let taken = position.tricks().len() - usize::from(self.lingering_trick().is_some());
        let step = match (self.presenter.stage(), &self.decision) {
            (Stage::Bid, _) if position.actions().is_empty() => "open".into(),
            (Stage::Bid, _) => "auction".into(),
            (Stage::Play, _) if taken < FACTS => format!("trick-{taken}"),
            (Stage::Play, _) if taken + 2 >= position.rules().hand_size() => "last".into(),
            (Stage::Play, Some(view)) if self.lingering_trick().is_none() => {
                match trick.and_then(|trick| trick.winning().zip(trick.cards().first())) {
                    None => "lead",
                    Some(((winner, _), _)) if winner == view.seat().partner() => "partner",
                    Some((_, led)) if view.hand().of_suit(led.suit).is_empty() => "void",
                    Some(_) => "follow",
                }
                .into()
            }
            (Stage::Play, _) => "watch".into(),
            (stage, _) => String::from(stage.word()),
        };

        let numbers = [
            LESSON_BID,
            position.rules().trick_points(),
            position.rules().last_trick,
            position.rules().target,
        ];
        let [bid, all, ten, target] = numbers.map(|points| voice.points(points));
        let text = voice.words.fill(&format!("lesson.{step}"), &[&bid, &all, &ten, &target]);
        let skip = button("button", voice.words.get("lesson.skip"), "leave");
        Some(
            el("aside.notice.lesson")
                .label(voice.words.get("learn"))
                .child(say("p", &text).attr("aria-live", "polite"))
                .child(skip),
        )
    }

    /// What stands under the score in place of the next hand, when there is none.
    pub fn single_hand_ending(&self) -> Option<Node> {
        let (app, voice, words) = (self.app, &self.voice, self.voice.words);
        let buttons = el("div.buttons").child(button("button", words.get("review"), "review"));
        match app.solo.as_ref()?.occasion {
            Occasion::Game => None,
            Occasion::Lesson => {
                Some(buttons.child(action("button.primary", words.get("lesson.play"), "start").preferred()))
            }
            Occasion::Daily(_) => {
                let result = |key: &str, score: Option<[Points; 2]>| {
                    let lead = score.map_or("…".into(), |[we, they]| voice.scale.signed(we - they));
                    el("p").child(say("span", words.get(key))).child(say("b", &lead))
                };
                let own = voice.shown.sheet.last().map(|hand| hand.score.0);
                let beside = el("div.final")
                    .attr("role", "status")
                    .child(result("you", own))
                    .child(result("level.expert", app.coach.expert));
                let streak = words.fill("daily.streak", &[&app.days_played.streak(app.today())]);
                let leave = action("button.primary", words.get("to-menu"), "continue").preferred();
                Some(
                    el("div.foot.daily")
                        .child(beside)
                        .child(say("p.note", &streak))
                        .child(buttons.child(leave)),
                )
            }
        }
    }
}

/// A row of bars for each trump: the chance to make each bid.
pub fn odds(app: &App, voice: &Voice, body: Node) -> Node {
    let words = voice.words;
    let Some(first) = app.coach.odds.first() else {
        return body.maybe(app.coach_is_thinking().then(|| say("p.waiting", words.get("hint.thinking"))));
    };
    let bids: Vec<String> = first.chances.iter().map(|[bid, _]| voice.points(*bid)).collect();
    let headings: Vec<&str> =
        std::iter::once(words.get("score.bid")).chain(bids.iter().map(String::as_str)).collect();
    let mut rows = el("tbody");
    for odds in &app.coach.odds {
        let mut row = el("tr").child(
            el("th")
                .attr("scope", "row")
                .child(suit_sign(odds.trump, words))
                .child(say("small", &voice.points(odds.meld))),
        );
        odds.chances
            .iter()
            .for_each(|&[_, percent]| row.push(say("td", &format!("{percent}%")).vars(&[("size", percent)])));
        rows.push(row);
    }
    body.child(grid("table.odds", &headings, rows)).child(say("p.note", words.get("odds.about")))
}
