use super::controls::{choice, labelled, option, select, switch, text_field};
use crate::{
    table::{
        Millis, OnTimeout,
        online::{MAX_NAME_CHARS, Speed},
    },
    web::{
        app::App,
        messages::Language,
        node::{Node, el, say},
        stored::{Back, Sort, Theme},
    },
};

const CLOCKS: [Millis; 6] = [15, 30, 60, 120, 300, 0];

pub fn draw(app: &App, body: Node) -> Node {
    let (words, settings) = (&app.words, &app.settings);
    let fixed = app.online.is_some() && app.presenter.is_some();
    body.child(choice(words, "language", Language::WORDS, settings.language.word()))
        .child(name(app))
        .child(if fixed { say("p.note", words.get("clock.fixed")) } else { clock(app) })
        .child(choice(words, "speed", Speed::WORDS, settings.speed.word()))
        .child(choice(words, "sort", Sort::WORDS, settings.sort.word()))
        .child(choice(words, "theme", Theme::WORDS, settings.theme.word()))
        .child(choice(words, "back", Back::WORDS, settings.back.word()))
        .child(switch(words, "four-colours", settings.four_colours))
        .child(switch(words, "sound", settings.sound))
        .child(switch(words, "play-forced", settings.play_forced))
        .child(switch(words, "tens", settings.tens))
}

pub fn name(app: &App) -> Node {
    let field = text_field(MAX_NAME_CHARS).attr("data-field", "player-name").attr("autocomplete", "nickname");
    labelled(app.words.get("setting.player-name"), field.attr("value", &app.settings.name))
}

pub fn clock(app: &App) -> Node {
    let (words, settings) = (&app.words, &app.settings);
    let current = settings.turn.div_ceil(1000);
    let mut times = select("turn-seconds", &current.to_string());
    for seconds in (!CLOCKS.contains(&current)).then_some(current).into_iter().chain(CLOCKS) {
        let label = if seconds == 0 {
            words.get("clock.off").into()
        } else {
            words.fill("clock.seconds", &[&seconds])
        };
        times.push(option(&seconds.to_string(), &label));
    }
    let usual = if app.online.is_some() { OnTimeout::Autoplay } else { OnTimeout::Forfeit };
    let outcome = settings.on_timeout.unwrap_or(usual).word();
    el("div.list.single")
        .child(labelled(words.get("setting.turn-seconds"), times))
        .maybe((current > 0).then(|| choice(words, "on-timeout", OnTimeout::WORDS, outcome)))
}
