//! Tells of what has just been shown: to the ear, to screen readers, to the host page and to the statistics.

use super::{App, Dialog, Draft};
use crate::{
    rules::{Action, HandScore, Record},
    table::{Snapshot, Stage},
    web::{
        effect::{Cue, Effect},
        json,
        scene::Voice,
        solo::Occasion,
        stored::{GameResult, Stats},
    },
};

/// The lines that the live region keeps: enough for everything between two of the player's turns.
const SPOKEN_LINES: usize = 16;

impl App {
    pub(super) fn speak(&mut self, line: String) {
        let number = self.spoken.last().map_or(0, |(number, _)| number.wrapping_add(1));
        if self.spoken.len() >= SPOKEN_LINES {
            self.spoken.remove(0);
        }
        self.spoken.push((number, line));
    }

    pub(super) fn sound(&mut self, cue: Cue) {
        if self.settings.sound && !self.effects.contains(&Effect::Sound(cue)) {
            self.effects.push(Effect::Sound(cue));
        }
    }

    /// The hands that are over, which hide nothing.
    pub fn open_record(&self) -> Option<Record> {
        match &self.solo {
            Some(solo) => Some(solo.table.game().open_record()),
            None => self.online.as_ref()?.record(),
        }
    }

    /// Follows up a new snapshot on the screen. `before` is none when the table has only now appeared.
    pub(super) fn shown_anew(&mut self, before: Option<&Snapshot>) {
        let Some(shown) = self.presenter.as_ref().map(|presenter| presenter.shown.clone()) else { return };
        if before.is_some_and(|before| before.step == shown.step) {
            return;
        }
        self.draft = Draft::default();
        self.coach_moves_on();
        self.claiming &= shown.stage == Stage::Play;
        self.dialogs.retain(|&dialog| dialog != Dialog::ThrowIn);
        Voice::of(self, &shown).narrate(before).into_iter().for_each(|line| self.speak(line));

        let acted =
            before.is_some_and(|before| before.position.actions().len() < shown.position.actions().len());
        match shown.position.actions().last() {
            None => self.sound(Cue::Deal),
            Some(Action::Play(_) | Action::Give(_)) if acted => self.sound(Cue::Card),
            Some(_) if acted => self.sound(Cue::Call),
            Some(_) => {}
        }
        if shown.decision().is_some() && !self.claiming {
            self.sound(Cue::YourTurn);
        }
        if shown.stage == Stage::Over {
            self.sound(if shown.own.is_none_or(|own| Some(own.seat.team()) == shown.winner) {
                Cue::Win
            } else {
                Cue::Loss
            });
        }
        if shown.winner.is_some() {
            self.count_game(&shown);
        }
        if let Some(before) = before {
            self.tell_host(before, &shown);
        }
    }

    fn tell_host(&mut self, before: &Snapshot, shown: &Snapshot) {
        let scored = shown.sheet.last().filter(|_| shown.sheet.len() > before.sheet.len());
        let won = shown.winner.filter(|_| before.winner.is_none());
        if scored.is_none() && won.is_none() {
            return;
        }
        let game = format!(
            r#""totals":{},"record":{}"#,
            json::write(&HandScore::totals(&shown.sheet)),
            json::write(&self.open_record())
        );
        if let Some(hand) = scored {
            let detail = format!(
                r#"{{"hand":{},"score":{},{game}}}"#,
                shown.sheet.len() - 1,
                json::write(&hand.score)
            );
            self.effects.push(Effect::Event("hand-end", detail));
        }
        if let Some(winner) = won {
            self.effects
                .push(Effect::Event("game-end", format!(r#"{{"winner":{},{game}}}"#, winner.index())));
        }
    }

    fn count_game(&mut self, shown: &Snapshot) {
        let Some(own) = shown.own else { return };
        let (id, level, helped) = match (&self.solo, &self.online) {
            (Some(solo), _) if solo.occasion == Occasion::Game => {
                (solo.id.clone(), solo.level.word(), solo.marks.hints || solo.marks.undo)
            }
            (_, Some(online)) => (
                format!("{}/{}", online.ticket.code, online.room.as_ref().map_or(0, |room| room.game)),
                "online",
                false,
            ),
            _ => return,
        };
        let (preset, changes) = shown.position.rules().nearest_preset();
        let rules = format!("{preset}{}", if changes.is_empty() { "" } else { "+" });
        let won = shown.winner == Some(own.seat.team());
        let mut stats: Stats = self.vault.read("").unwrap_or_default();
        stats.add(GameResult { won, helped, ..GameResult::new(id, level, rules, &shown.sheet, own.seat) });
        self.vault.write("", &stats);
    }
}
