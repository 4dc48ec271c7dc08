use super::{cards::face, controls::tool, voice::Scale};
use crate::{
    rules::{MeldKind, Suit},
    web::{
        app::App,
        node::{Node, action, button, el, say},
        stored::Save,
    },
};

pub fn draw(app: &App) -> Node {
    let (words, settings) = (&app.words, &app.settings);
    let mut choices = el("div.choices");
    match app.saves.first() {
        Some(save) => {
            let label = el("button.primary.play").attr("data-action", "continue").preferred();
            choices.push(
                label.child(say("span", words.get("continue"))).child(say("small", &describe(app, save))),
            );
            choices.push(action("button", words.get("dialog.new-game"), "start"));
        }
        None => choices.push(action("button.primary.play", words.get("play"), "start").preferred()),
    }
    let setup = format!("{} · {}", words.rules(&settings.rules), words.of("level", &settings.level));
    choices.push(
        el("button.setup")
            .attr("data-ui", "open new-game")
            .child(say("span", &setup))
            .child(say("u", words.get("change"))),
    );
    let streak = app.days_played.streak(app.today());
    let daily = el("button").attr("data-ui", "daily").child(say("span", words.get("daily")));
    let daily = daily.maybe((streak > 0).then(|| {
        say("b.streak", &streak.to_string()).attr("role", "img").label(&words.fill("daily.days", &[&streak]))
    }));
    choices.push(el("div.buttons").child(button("button", words.get("learn"), "learn")).child(daily));
    if app.has_server {
        let back = app
            .last_ticket
            .as_ref()
            .map(|ticket| button("button", words.get("friends.return"), &format!("join {}", ticket.code)));
        let online = el("div.buttons")
            .child(action("button", words.get("friends.host"), "host"))
            .child(button("button", words.get("dialog.friends"), "open friends"));
        choices = choices.maybe(back).child(online);
    }
    if app.saves.len() > 1 {
        choices.push(button("button.link", words.get("dialog.saves"), "open saves"));
    }

    let other = words.language().other();
    let tools = el("nav.tools")
        .label(words.get("tools"))
        .child(tool("book", words.get("dialog.rules"), "open rules"))
        .child(tool("sliders", words.get("dialog.settings"), "open settings"))
        .child(tool("chart", words.get("dialog.stats"), "open stats"))
        .child(tool("globe", other.own_name(), "other-language").attr("lang", other.word()));
    let link = |key: &str, address: &str| say("a", words.get(key)).attr("href", address);
    let links = el("p.aside")
        .child(link("review.open", &app.review_address()))
        .child(link("embed", &format!("embed.html?language={}", settings.language)));
    el("div.menu")
        .child(banner(app))
        .child(choices)
        .child(tools)
        .maybe((!app.address.embedded).then_some(links))
}

/// Shown on the menu until the first game, or until it is turned down.
pub fn lesson_offer(app: &App) -> Node {
    let words = &app.words;
    el("aside.notice.lesson")
        .label(words.get("learn"))
        .child(say("p", words.get("lesson.offer")))
        .child(button("button", words.get("lesson.accept"), "learn"))
        .child(button("button", words.get("lesson.decline"), "set offer-lesson off"))
}

/// The pinochle itself, above the title. `index.html` shows the same until the wasm arrives.
fn banner(app: &App) -> Node {
    let words = &app.words;
    let mut emblem = el("div.emblem").attr("aria-hidden", "true");
    MeldKind::Pinochle.pattern(Suit::Spades).iter().for_each(|card| {
        emblem.push(face(el("span.card"), card, words));
    });
    el("header.banner")
        .child(emblem)
        .child(say("h1", words.get("title")))
        .child(say("p", words.get("tagline")))
}

/// A saved game in a line: its rules and its score.
pub fn describe(app: &App, save: &Save) -> String {
    let scale = Scale::new(app.settings.tens, &save.record.rules);
    let [we, they] =
        save.game().map(|game| game.totals().0).unwrap_or_default().map(|total| scale.points(total));
    format!("{} · {we} : {they}", app.words.rules(&save.record.rules))
}
