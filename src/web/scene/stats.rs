use super::{controls::row, voice::Scale};
use crate::{
    rules::{Points, Rules},
    web::{
        app::App,
        node::{Node, button, el, say},
        stored::Summary,
    },
};

const CHARTED_GAMES: usize = 30;

pub fn draw(app: &App, mut body: Node) -> Node {
    let words = &app.words;
    if app.stats.0.is_empty() {
        body.push(say("p", words.get("stats.empty")));
    } else {
        body = body
            .child(say("h3", words.get("stats.recent")))
            .child(chart(app))
            .child(say("p.note", words.get("stats.legend")));
    }
    app.stats.summaries().iter().for_each(|summary| body.push(figures(app, summary)));
    let transfer = el("div.buttons").child(button("button", words.get("export"), "export")).child(button(
        "button",
        words.get("import"),
        "import",
    ));
    body.child(say("h3", words.get("backup"))).child(say("p.note", words.get("backup.about"))).child(transfer)
}

/// A bar for each recent game: up for a win, down for a loss, as long as the margin.
fn chart(app: &App) -> Node {
    let games = &app.stats.0[app.stats.0.len().saturating_sub(CHARTED_GAMES)..];
    let widest = games.iter().map(|game| game.margin.unsigned_abs()).max().unwrap_or(0).max(1);
    let wins = games.iter().filter(|game| game.won).count();
    let mut chart =
        el("div.chart").attr("role", "img").label(&app.words.fill("stats.chart", &[&wins, &games.len()]));
    for game in games {
        let size = u64::from(game.margin.unsigned_abs()) * 100 / u64::from(widest);
        chart.push(
            el("span")
                .flag("data-won", game.won)
                .flag("data-helped", game.helped)
                .vars(&[("size", size as i32)]),
        );
    }
    chart
}

fn figures(app: &App, summary: &Summary) -> Node {
    let words = &app.words;
    let known = |group: &str, name| words.find(&format!("{group}.{name}")).unwrap_or(name).to_owned();
    let rules = match summary.rules.strip_suffix('+') {
        Some(preset) => words.fill("preset.changed", &[&known("preset", preset)]),
        None => known("preset", summary.rules),
    };
    let share = |part: u64, whole: u64| match (100 * part + whole / 2).checked_div(whole) {
        Some(percent) => words.fill("stats.share", &[&part, &whole, &percent]),
        None => "—".into(),
    };
    // Changed rules may have scores that do not divide by ten.
    let scale = Scale::new(app.settings.tens && !summary.rules.ends_with('+'), &Rules::default());
    let meld = (summary.meld + summary.hands / 2)
        .checked_div(summary.hands)
        .map_or("—".into(), |meld| scale.points(meld as Points));
    let mut body = el("tbody");
    for (key, value) in [
        ("games", summary.games.to_string()),
        ("wins", share(summary.wins, summary.games)),
        ("bids", share(summary.made, summary.bids)),
        ("meld", meld),
        ("best", scale.points(summary.best)),
        ("helped", summary.helped.to_string()),
    ] {
        body.push(row("tr", words.of("stats", &key), &[value]));
    }
    el("table.figures")
        .child(say("caption", &format!("{rules} · {}", known("level", summary.level))))
        .child(body)
}
