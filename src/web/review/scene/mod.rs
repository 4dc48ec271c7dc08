//! Draws the review page. Layout is left to `review.css`.

mod board;
mod comment;
mod findings;

use std::fmt::Display;

use super::{app::App, opening::Trouble, study::Study};
use crate::{
    rules::{BySeat, Seat},
    table::{Holding, Player, Snapshot, Stage},
    web::{
        messages::Messages,
        node::{Node, button, el, say},
        scene::{
            Voice,
            controls::{option, select},
        },
    },
};

struct Scene<'a> {
    app: &'a App,
    study: &'a Study,
    words: &'a Messages,
    voice: Voice<'a>,
}

pub fn draw(app: &App) -> Node {
    let words = &app.words;
    let page = match &app.study {
        Some(study) => {
            let shown = snapshot(study, words);
            Scene { app, study, words, voice: Voice::new(words, &shown, app.settings.tens) }.draw()
        }
        None => el("main.welcome").child(
            el("div.panel.paper")
                .child(say("h1", words.get("review")))
                .maybe(app.trouble.as_ref().map(|trouble| notice(trouble, words)))
                .child(say("p", words.get("review.welcome")))
                .child(button("button.primary", words.get("review.open-record"), "open"))
                .child(home(app)),
        ),
    };
    el("div.app")
        .attr("data-theme", app.settings.theme.word())
        .flag("data-four-colours", app.settings.four_colours)
        .child(page)
}

/// The table at this step. A record has no names, so the players go by where they sit.
fn snapshot(study: &Study, words: &Messages) -> Snapshot {
    let name = |seat: Seat| words.of("review.player", &seat.places_from(study.seat)).into();
    Snapshot {
        step: 0,
        stage: Stage::Play,
        position: study.now().position().clone(),
        own: Some(Holding { seat: study.seat, cards: study.now().held()[study.seat] }),
        players: BySeat::from_fn(|seat| Player { name: name(seat), ..Player::default() }),
        reading: BySeat::default(),
        sheet: Vec::new(),
        countdown: None,
        winner: None,
    }
}

fn notice(trouble: &Trouble, words: &Messages) -> Node {
    let numbers: Vec<&dyn Display> = trouble.numbers.iter().map(|number| number as _).collect();
    let text = el("p")
        .child(say("span", &words.fill(&format!("trouble.{}", trouble.cause), &numbers)))
        .maybe(trouble.detail.as_ref().map(|detail| say("small", detail).attr("lang", "en")));
    el("div.notice").attr("role", "alert").child(text)
}

fn home(app: &App) -> Node {
    say("a.home", app.words.get("review.home")).attr("href", &app.home())
}

impl Scene<'_> {
    fn draw(&self) -> Node {
        let dismiss = || button("button", self.words.get("ok"), "dismiss");
        el("main.study")
            .vars(&[("dealt", self.study.record.rules.hand_size() as i32)])
            .child(
                el("div.stage")
                    .child(self.heading())
                    .child(self.facts())
                    .child(self.board())
                    .child(self.steps()),
            )
            .child(
                el("div.margin.paper")
                    .maybe(
                        self.app.trouble.as_ref().map(|trouble| notice(trouble, self.words).child(dismiss())),
                    )
                    .child(self.comment())
                    .child(self.play_on())
                    .maybe(self.progress())
                    .maybe(self.graph())
                    .child(self.mistakes())
                    .child(self.sharing()),
            )
    }

    fn heading(&self) -> Node {
        let (study, words) = (self.study, self.words);
        let mut hands = select("hand", &study.hand.to_string()).label(words.get("review.which-hand"));
        for hand in 0..study.stories.len() {
            hands.push(option(&hand.to_string(), &words.fill("review.hand", &[&(hand + 1)])));
        }
        let mut seats = select("seat", &study.seat.to_string()).label(words.get("review.which-seat"));
        for seat in Seat::ALL {
            seats.push(option(&seat.to_string(), words.of("review.seat", &seat)));
        }
        el("div.heading")
            .child(say("h1", words.get("review")))
            .maybe((study.stories.len() > 1).then_some(hands))
            .child(seats)
    }

    fn steps(&self) -> Node {
        let (step, last) = (self.study.step, self.study.steps());
        let control = |command, end| {
            let label = self.words.of("review", &command);
            button("button", "", command)
                .key(command)
                .label(label)
                .attr("title", label)
                .attr("aria-disabled", if step == end { "true" } else { "false" })
        };
        let slider = el("input")
            .attr("type", "range")
            .attr("data-field", "step")
            .attr("max", &last.to_string())
            .attr("value", &step.to_string())
            .label(self.words.get("review.step"));
        el("div.steps")
            .child(control("back-trick", 0))
            .child(control("back", 0))
            .child(slider)
            .child(control("forward", last))
            .child(control("forward-trick", last))
    }

    fn play_on(&self) -> Node {
        let is_over = self.study.now().position().turn().is_none();
        button("button.primary", self.words.get("review.play-on"), "play-on").flag("disabled", is_over)
    }

    fn sharing(&self) -> Node {
        let words = self.words;
        let link = self.app.link.as_ref().map(|(link, copied)| {
            let note = words.get(if *copied { "review.copied" } else { "review.copy" });
            el("label.shared")
                .child(say("span.note", note).attr("role", "status"))
                .child(el("input").attr("readonly", "").attr("value", link))
        });
        el("div.sharing")
            .child(button("button", words.get("review.share"), "share"))
            .maybe(link)
            .child(button("button", words.get("download"), "download").key("download"))
            .child(button("button", words.get("review.open-record"), "open").key("open"))
            .child(home(self.app))
    }
}
