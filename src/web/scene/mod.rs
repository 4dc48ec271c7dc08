//! Draws the app as a tree of nodes. Layout and motion are left to the style sheets.

mod bidding;
pub mod cards;
mod chat;
mod coaching;
pub mod controls;
mod dialogs;
pub mod hand;
mod lobby;
mod meld;
mod menu;
mod narration;
mod new_game;
mod rules_page;
mod score;
mod seats;
mod settings;
mod stats;
mod table;
mod trick;
mod voice;

pub use voice::{Scale, Voice};

use super::{
    app::{App, Notice},
    node::{Node, button, el, say},
};
use crate::rules::options::{Allowed, OPTIONS};

/// What [`draw`] gives before any game has begun. It leads to far less code.
pub fn draw_menu(app: &App) -> Node {
    let dialog = app.dialogs.last().and_then(|&dialog| dialogs::draw_for_menu(app, dialog));
    let lesson = app.settings.offer_lesson.then(|| menu::lesson_offer(app));
    frame(app, "menu", menu::draw(app), Extras { dialog, lesson, chat: None })
}

pub fn draw(app: &App) -> Node {
    let table = app.presenter.as_ref().map(|presenter| table::Table::of(app, presenter));
    let (phase, mut screen) = match (&table, &app.online) {
        (Some(table), _) => (table.presenter.stage().word(), table.draw()),
        (_, Some(online)) => (if online.room.is_some() { "lobby" } else { "menu" }, lobby::draw(app, online)),
        _ => return draw_menu(app),
    };
    if let Some((action, _)) = &app.draft.hint {
        screen.mark_hinted(&action.to_string());
    }
    let extras = Extras {
        dialog: app.dialogs.last().and_then(|&dialog| dialogs::draw(app, dialog)),
        lesson: table.and_then(|table| table.lesson()),
        chat: app.online.as_ref().filter(|_| app.chat_open).map(|online| chat::draw(app, online)),
    };
    frame(app, phase, screen, extras)
}

/// What may lie over a screen or beside it.
struct Extras {
    dialog: Option<Node>,
    lesson: Option<Node>,
    chat: Option<Node>,
}

fn frame(app: &App, phase: &str, mut screen: Node, Extras { dialog, lesson, chat }: Extras) -> Node {
    if dialog.is_some() {
        screen.disarm();
    }
    let settings = &app.settings;
    el("div.app")
        .attr("data-phase", phase)
        .attr("data-theme", settings.theme.word())
        .attr("data-back", settings.back.word())
        .attr("data-speed", settings.speed.word())
        .flag("data-four-colours", settings.four_colours)
        .flag("data-chat", chat.is_some())
        .maybe(dialog.is_none().then(|| notices(app)))
        .maybe(lesson)
        .child(el("main.room").child(screen).maybe(chat))
        .child(dialog.map_or_else(|| live_region(app), |dialog| dialog.child(live_region(app))))
}

/// It goes inside an open dialog, since all else is then inert while an online game goes on.
fn live_region(app: &App) -> Node {
    let mut log =
        el("div.unseen").attr("role", "log").attr("aria-live", "polite").label(app.words.get("log"));
    for (number, line) in &app.spoken {
        log.push(say("p", line).key(&number.to_string()));
    }
    log
}

fn notices(app: &App) -> Node {
    let words = &app.words;
    let mut list = el("div.notices").attr("role", "status");
    for Notice { key, detail } in &app.notices {
        let text = match OPTIONS.iter().find(|(option, _)| key == "notice.bad-option" && option == detail) {
            Some((option, Allowed::Numbers { from, to, step, .. })) => {
                words.fill(key, &[&words.of("option", option), step, from, to])
            }
            _ => words.fill(key, &[detail]),
        };
        let own_tab = key == "notice.no-storage" && app.address.embedded && app.online.is_none();
        list.push(
            el("div.notice")
                .key(key)
                .child(say("p", &text))
                .maybe(own_tab.then(|| button("button", words.get("own-tab"), "own-tab")))
                .child(button("button", words.get("ok"), &format!("dismiss {key}"))),
        );
    }
    list
}
