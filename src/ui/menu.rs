//! The main menu. `index.html` shows a static copy of it until the wasm arrives.

use super::{
    cards::face,
    clubs::command::ClubPage,
    command::{Command, Destination, Dialog, ExerciseId},
    controls::tool,
    faces::{self, Mood},
    layout::compass,
    node::{Node, button, el, text},
};
use crate::{
    course::Lesson,
    i18n::{Messages, Scale, t},
    rules::{BySide, MeldKind, Points, Preset, Rules, Seat, Suit},
    settings::{Setting, Settings, Switch},
};

pub struct MenuView {
    /// The latest first.
    pub saves: Vec<SavedGame>,
    /// Days in a row on which the deal of the day was played.
    pub streak: usize,
    pub has_server: bool,
    /// The code of the online table to return to.
    pub last_table: Option<String>,
    /// Each table's code, and the name of who invites.
    pub invitations: Vec<(String, String)>,
    /// None in a frame, which shows no links.
    pub review_address: Option<String>,
}

pub struct SavedGame {
    pub id: String,
    pub rules: Rules,
    pub level: &'static str,
    pub totals: BySide<Points>,
    pub date: String,
    pub is_practice: bool,
    /// It can still be restored.
    pub is_deleted: bool,
}

impl SavedGame {
    /// Its rules and its score.
    pub fn describe(&self, m: &Messages, settings: &Settings) -> String {
        let scale = Scale::new(settings.tens, &self.rules);
        let totals: Vec<_> = self.totals.iter().map(|&total| scale.points(total)).collect();
        format!("{} · {}", settings.rules_name(m, &self.rules), totals.join("\u{a0}:\u{a0}"))
    }
}

const FIRST_LESSON: Destination = Destination::Exercise(ExerciseId::Scene(Lesson::Tricks, 0));

/// The command of a button that was pressed before this wasm ran: in the static menu, or in the solo build's.
pub fn pressed_command(name: &str) -> Option<Command> {
    use {Destination::*, Dialog::*};
    let dialogs =
        [Dialog::NewGame, Rules, Settings, Stats, Friends, Dialog::Course, Language].map(Command::Open);
    let games =
        [LatestSaveOrNewGame, FIRST_LESSON, Daily, Host, Destination::Club(ClubPage::List)].map(Command::Go);
    let table = name.strip_prefix("join ").map(|code| Join(code.into()).into());
    let mut commands = dialogs.into_iter().chain(games);
    table.or_else(|| commands.find(|command| command.to_string() == name))
}

pub fn draw(m: &Messages, settings: &Settings, view: &MenuView) -> Node {
    let tools = el("nav.tools")
        .label(t!(m, "tools"))
        .child(tool("book", t!(m, "static.rules"), Command::Open(Dialog::Rules)))
        .child(tool("sliders", t!(m, "static.settings"), Command::Open(Dialog::Settings)))
        .child(tool("chart", t!(m, "static.stats"), Command::Open(Dialog::Stats)))
        .child(tool("globe", t!(m, "static.language-name"), Command::Open(Dialog::Language)));
    let links = view.review_address.as_ref().map(|review| {
        el("p.aside").child(text("a", t!(m, "review.open")).attr("href", review)).child(
            text("a", t!(m, "embed")).attr("href", format!("embed.html?language={}", settings.language)),
        )
    });
    el("div.menu").child(banner(m, settings)).child(choices(m, settings, view)).child(tools).children(links)
}

fn choices(m: &Messages, settings: &Settings, view: &MenuView) -> Node {
    let latest = view.saves.iter().find(|save| !save.is_practice && !save.is_deleted);
    let choices = match latest {
        Some(save) => el("div.choices")
            .child(
                el("button.primary.play")
                    .on_click(Destination::LatestSave)
                    .default_focus()
                    .child(text("span", t!(m, "continue")))
                    .child(text("small", save.describe(m, settings))),
            )
            .child(button("button", t!(m, "dialog.new-game"), Destination::NewGame)),
        None => el("div.choices")
            .child(button("button.primary.play", t!(m, "static.play"), Destination::NewGame).default_focus()),
    };
    let setup =
        format!("{} · {}", settings.rules_name(m, &settings.rules), t!(m, "level", form = settings.level));
    let streak = (view.streak > 0)
        .then(|| text("b.streak", view.streak.to_string()).image(t!(m, "daily.days", count = view.streak)));
    let single_hands = el("div.buttons")
        .child(button("button", t!(m, "static.learn"), Command::Open(Dialog::Course)))
        .child(
            el("button")
                .on_click(Destination::Daily)
                .child(text("span", t!(m, "static.daily")))
                .children(streak),
        );
    let last_table = view.last_table.clone();
    let online = view.has_server.then(|| {
        el("div.buttons")
            .child(button("button", t!(m, "friends.host"), Destination::Host))
            .child(button("button", t!(m, "dialog.friends"), Command::Open(Dialog::Friends)))
            .child(button("button", t!(m, "clubs"), ClubPage::List))
    });
    let game =
        |&preset| preset_button(m, settings, &settings.rules, preset, t!(m, "preset-line" / Preset(preset)));
    choices
        .child(el("div.games").group(t!(m, "static.rules")).children(Preset::ALL.iter().map(game)))
        .child(setup_button(m, setup))
        .child(single_hands)
        .children(last_table.map(|code| button("button", t!(m, "friends.return"), Destination::Join(code))))
        .children(view.invitations.iter().map(|(code, name)| {
            button("button.invited", t!(m, "invited-by", name = name), Destination::Join(code.clone()))
                .key(code)
        }))
        .children(online)
        .children(
            (!view.saves.is_empty())
                .then(|| button("button.link", t!(m, "dialog.saves"), Command::Open(Dialog::Saves))),
        )
}

/// Chooses a preset. The one that `rules` are nearest to keeps its house rules, unless those are saved under a name.
pub fn preset_button(
    m: &Messages,
    settings: &Settings,
    rules: &Rules,
    preset: Preset,
    about: String,
) -> Node {
    let (nearest, changes) = rules.nearest_preset();
    let is_chosen = nearest == preset && settings.rule_set(rules).is_none();
    // The preset's own line may no longer be true.
    let about = if is_chosen && !changes.is_empty() { t!(m, "preset.own-rules") } else { about };
    el("button")
        .on_click(Command::Set(Setting::Rules(if is_chosen { *rules } else { Rules::of(preset) })))
        .pressed(is_chosen)
        .child(text("b", t!(m, "preset" / Preset(preset))))
        .child(text("small", about))
}

/// Shows the rules and the level, and opens the dialog that changes them.
pub fn setup_button(m: &Messages, setup: String) -> Node {
    el("button.setup")
        .on_click(Command::Open(Dialog::NewGame))
        .child(text("span", setup))
        .child(text("u", t!(m, "static.change")))
}

/// Shown until the first game, or until it is turned down.
pub fn lesson_offer(m: &Messages) -> Node {
    el("aside.notice.lesson")
        .label(t!(m, "static.learn"))
        .child(text("p", t!(m, "lesson.offer")))
        .child(button("button", t!(m, "lesson.accept"), FIRST_LESSON))
        .child(button(
            "button",
            t!(m, "lesson.decline"),
            Command::Set(Setting::Switch(Switch::OfferLesson, false)),
        ))
}

fn banner(m: &Messages, settings: &Settings) -> Node {
    let pinochle = MeldKind::Pinochle.pattern(Suit::Spades).iter().map(|card| face(el("span.card"), card, m));
    let emblem = match &settings.branding.logo {
        Some(logo) => el("div.emblem").child(el("img").attr("alt", "").attr("src", logo)),
        None => el("div.emblem").children(pinochle),
    };
    let seating = settings.rules.seating();
    let bots = seating.seats().skip(1).map(|seat| {
        el("li")
            .attr("data-side", compass(seating, Seat::FIRST, seat))
            .child(faces::bot(seat, Mood::Calm))
            .child(text("b.player", m.bot(seat)))
            .child(text("small", t!(m, "bot.character", form = seat)))
    });
    el("header.banner")
        .child(emblem.attr("aria-hidden", true))
        .child(text("h1", m.title()).flag("data-long", m.title().chars().count() > 10))
        .child(text("p", t!(m, "static.tagline")))
        .child(el("ul.company").label(t!(m, "setting.level")).children(bots))
}
