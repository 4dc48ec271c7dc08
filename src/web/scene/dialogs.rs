use super::{
    Voice, coaching,
    controls::{scroller, switch},
    lobby, menu, new_game, notices, rules_page, settings, stats,
};
use crate::web::{
    app::{App, Dialog},
    node::{Node, action, button, el, say},
};

/// None unless the dialog can be opened from the main menu.
pub fn draw_for_menu(app: &App, dialog: Dialog) -> Option<Node> {
    let body = empty_body(app, dialog);
    let (body, foot) = match dialog {
        Dialog::NewGame => (
            new_game::draw(app, body),
            app.online.is_none().then(|| action("button.primary", app.words.get("play"), "start")),
        ),
        Dialog::Rules => (rules_page::draw(app, body), None),
        Dialog::Settings => (settings::draw(app, body), None),
        Dialog::Stats => (stats::draw(app, body), None),
        Dialog::Saves => (saves(app, body), None),
        Dialog::Friends => (lobby::ways_in(app, body), None),
        _ => return None,
    };
    Some(frame(app, dialog, body, foot))
}

/// None when the dialog speaks of a table that is no longer there.
pub fn draw(app: &App, dialog: Dialog) -> Option<Node> {
    let (words, body) = (&app.words, empty_body(app, dialog));
    let voice = app.presenter.as_ref().map(|presenter| Voice::of(app, &presenter.shown));
    let (body, foot) = match dialog {
        Dialog::Menu => (game_menu(app, body), None),
        Dialog::Sheet => {
            let voice = voice?;
            let between_hands = app.online.is_none() || voice.shown.position.ending().is_some();
            let review = between_hands.then(|| button("button", words.get("review"), "review"));
            let download = (!voice.shown.sheet.is_empty()).then(|| {
                el("div.buttons").child(button("button", words.get("download"), "download")).maybe(review)
            });
            (body.child(voice.sheet()), download)
        }
        Dialog::Odds => (coaching::odds(app, &voice?, body), None),
        Dialog::LastTrick => (last_trick(&voice?, body), None),
        Dialog::ThisHand => (this_hand(&voice?, body), None),
        Dialog::ThrowIn => {
            let (voice, confirm) = (voice?, action("button.danger", words.get("throw-in"), "throw-in"));
            let bid = voice.points(voice.shown.position.contract()?.1);
            (body.child(say("p", &words.fill("throw-in.warning", &[&bid]))), Some(confirmation(app, confirm)))
        }
        Dialog::Leave => {
            let confirm = button("button.danger", words.get("leave"), "leave");
            (body.child(say("p", words.get("leave.warning"))), Some(confirmation(app, confirm)))
        }
        _ => return draw_for_menu(app, dialog),
    };
    Some(frame(app, dialog, body, foot))
}

fn empty_body(app: &App, dialog: Dialog) -> Node {
    scroller("div.body", app.words.of("dialog", &dialog))
}

fn frame(app: &App, dialog: Dialog, body: Node, foot: Option<Node>) -> Node {
    let title = app.words.of("dialog", &dialog);
    let close = button("button.close", "", "close").label(app.words.get("close"));
    el("dialog.paper")
        .key(dialog.word())
        .attr("data-dialog", dialog.word())
        .label(title)
        .child(el("header").child(say("h2", title)).child(close))
        .child(notices(app))
        .child(body)
        .maybe(foot.map(|foot| el("div.foot").child(foot)))
}

fn confirmation(app: &App, confirm: Node) -> Node {
    el("div.buttons").child(button("button", app.words.get("play-on"), "close")).child(confirm)
}

fn game_menu(app: &App, body: Node) -> Node {
    let words = &app.words;
    let open = |dialog: Dialog| button("button", words.of("dialog", &dialog), &format!("open {dialog}"));
    let leave = match app.online {
        Some(_) => button("button", words.get("leave"), "open leave"),
        None => button("button", words.get("to-menu"), "leave"),
    };
    let list = el("div.list")
        .child(open(Dialog::Sheet))
        .child(open(Dialog::Rules))
        .child(open(Dialog::Settings))
        .child(open(Dialog::Stats))
        .maybe(app.can_fill_screen.then(|| button("button", words.get("full-screen"), "full-screen")))
        .maybe(
            (app.address.embedded && app.solo.is_some())
                .then(|| button("button", words.get("own-tab"), "own-tab")),
        )
        .child(if app.solo.is_some() {
            open(Dialog::NewGame)
        } else {
            button("button", words.get("lobby.copy"), "copy")
        })
        .child(leave);
    body.child(button("button.primary", words.get("play-on"), "close")).child(list).child(switch(
        words,
        "sound",
        app.settings.sound,
    ))
}

fn saves(app: &App, mut body: Node) -> Node {
    for save in &app.saves {
        let about = format!("{} · {}", menu::describe(app, save), app.words.of("level", &save.level));
        let discard = button("button.link", app.words.get("discard"), &format!("discard {}", save.id));
        body.push(
            el("div.saved")
                .key(&save.id)
                .child(button("button", &about, &format!("resume {}", save.id)))
                .child(discard),
        );
    }
    body
}

fn last_trick(voice: &Voice, body: Node) -> Node {
    let position = &voice.shown.position;
    let Some(trick) = position.tricks().last() else { return body };
    let taken = trick
        .winning()
        .map(|(winner, _)| voice.about("say.takes", winner, &voice.points(trick.points(position.rules()))));
    body.child(voice.trick(trick, 0)).maybe(taken.map(|taken| say("p.lead", &taken)))
}

fn this_hand(voice: &Voice, mut body: Node) -> Node {
    let (words, position) = (voice.words, &voice.shown.position);
    if position.meld_is_laid() {
        let (points, [we, they]) = (position.trick_points(), voice.teams());
        let taken = words.fill(
            "tricks-so-far",
            &[&voice.team(we), &voice.points(points[we]), &voice.team(they), &voice.points(points[they])],
        );
        body = body.child(say("p.lead", &taken)).child(voice.melds());
    }
    for (giver, cards) in position.gifts().into_iter().filter(|(_, cards)| !cards.is_empty()) {
        body.push(say("p", &voice.about("say.gives", giver, &words.cards(cards))));
    }
    body.child(say("h3", words.get("auction"))).child(voice.auction())
}
