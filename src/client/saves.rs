//! The saved solo games of this table.

use super::{context::Context, store::Save};
use crate::rules::Game;

/// A table keeps this many unfinished games; a further one takes the place of the oldest.
const UNFINISHED_KEPT: usize = 10;

/// A whole game, or one of the single hands, which have `basic` rules and no clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Game,
    Lesson,
    /// The deal of this day, counted from 1970.
    Daily(u32),
}

impl Mode {
    /// A single hand's save is known by its id.
    pub fn of(id: &str) -> Mode {
        match id.strip_prefix("daily-").and_then(|day| day.parse().ok()) {
            Some(day) => Mode::Daily(day),
            None if id == "lesson" => Mode::Lesson,
            None => Mode::Game,
        }
    }

    /// Far from the small numbers that people pick as seeds.
    pub fn daily_seed(day: u32) -> u64 {
        1_000_000_000 + u64::from(day)
    }
}

/// A game's name in the store. All tables share the deal of the day.
pub fn name(cx: &Context, id: &str) -> String {
    let table = if matches!(Mode::of(id), Mode::Daily(_)) { "" } else { &cx.address.id };
    format!("{table}|{id}")
}

pub fn read(cx: &mut Context, id: &str) -> Option<Save> {
    cx.store.read(&name(cx, id))
}

pub fn remove(cx: &mut Context, id: &str) {
    cx.store.remove::<Save>(&name(cx, id));
}

/// The saves whose names begin so, without those of a table whose own name only begins like this one's.
fn list(cx: &mut Context, start: &str) -> Vec<Save> {
    let found = cx.store.list::<Save>(start).into_iter();
    found.filter(|(found, save)| *found == name(cx, &save.id)).map(|(_, save)| save).collect()
}

/// The latest first.
pub fn unfinished(cx: &mut Context) -> Vec<(Save, Game)> {
    let whole_games = list(cx, &name(cx, "")).into_iter().filter(|save| Mode::of(&save.id) == Mode::Game);
    let mut games: Vec<_> = whole_games
        .filter_map(|save| save.game().ok().filter(|game| game.winner().is_none()).map(|game| (save, game)))
        .collect();
    games.sort_by_key(|(save, _)| std::cmp::Reverse(save.saved_at));
    games
}

/// Makes room for a new game. Finished games go, since the statistics have them, and so do those only dealt.
pub fn prune(cx: &mut Context) {
    let begun = unfinished(cx).into_iter().filter(|(save, _)| save.is_begun());
    let kept: Vec<String> = begun.take(UNFINISHED_KEPT - 1).map(|(save, _)| save.id).collect();
    for save in list(cx, &name(cx, "")) {
        if !kept.contains(&save.id) && Mode::of(&save.id) != Mode::Daily(cx.clock.today()) {
            remove(cx, &save.id);
        }
    }
}

pub fn remove_past_dailies(cx: &mut Context) {
    for save in list(cx, "|daily-") {
        if matches!(Mode::of(&save.id), Mode::Daily(day) if day < cx.clock.today()) {
            remove(cx, &save.id);
        }
    }
}
