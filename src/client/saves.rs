//! The saved solo games of this table.

use super::{
    context::Context,
    store::{Mode, Save},
};
use crate::{
    rules::{Game, Seat},
    table::Millis,
};

/// A finished game stays this long, since a tab may still show its result.
const FINISHED_KEPT_FOR: Millis = 86_400_000;

/// A game's name in the store. All tables share the deal of the day.
pub fn name(cx: &Context, id: &str) -> String {
    let table = if matches!(Mode::of(id), Mode::Daily(_)) { "" } else { &cx.address.id };
    format!("{table}|{id}")
}

pub fn read(cx: &mut Context, id: &str) -> Option<Save> {
    cx.store.read(&name(cx, id))
}

pub fn merge(cx: &mut Context, save: &Save) {
    let name = name(cx, &save.id);
    save.merge_into(&mut cx.store, &name);
}

pub fn remove(cx: &mut Context, id: &str) {
    cx.store.remove::<Save>(&name(cx, id));
}

/// The saves whose names begin so, without those of a table whose own name only begins like this one's.
fn list(cx: &mut Context, start: &str) -> Vec<(Save, Game)> {
    let found = cx.store.list::<Save>(start).into_iter().filter(|(found, save)| *found == name(cx, &save.id));
    found.filter_map(|(_, save)| save.game().ok().map(|game| (save, game))).collect()
}

/// Games and practice games, the latest first.
pub fn unfinished(cx: &mut Context) -> Vec<(Save, Game)> {
    let mut games = list(cx, &name(cx, ""));
    games.retain(|(save, game)| !save.mode().is_single_hand() && game.winner().is_none());
    games.sort_by_cached_key(|(save, _)| Millis::MAX - save.saved_at);
    games
}

/// Removes what holds no play to go back to: games that are over or were only dealt, exercises, and past deals of the day.
pub fn prune(cx: &mut Context) {
    for (save, game) in [list(cx, &name(cx, "")), list(cx, "|daily-")].concat() {
        let (position, auction) = (game.hand().position(), game.hand().position().auction());
        let has_played = game.hand_index() > 0
            || position.contract().is_some()
            || !position.played(Seat::FIRST).is_empty()
            || auction.calls().iter().any(|call| call.seat == Seat::FIRST);
        let is_spent = match save.mode() {
            Mode::Daily(day) => day < cx.clock.today(),
            _ if game.winner().is_some() => save.saved_at.saturating_add(FINISHED_KEPT_FOR) < cx.clock.date,
            Mode::Exercise => true,
            Mode::Game => !has_played,
            Mode::Practice | Mode::Lesson => false,
        };
        if is_spent {
            remove(cx, &save.id);
        }
    }
}
