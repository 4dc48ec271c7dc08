//! What the controls do, beyond those of the menu.

use super::{App, HeldCard};
use crate::{
    rules::Action,
    table::online::Request,
    web::{
        effect::Effect,
        json,
        solo::{self, OWN_SEAT, Occasion},
        stored::{self, Trouble},
    },
};

impl App {
    pub(super) fn click(&mut self, command: &str, card: Option<String>, by_touch: bool, is_second: bool) {
        let card: Option<HeldCard> = card.and_then(|key| key.parse().ok());
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        // The second half of a double click would land on whatever the first half brought up.
        let repeats = matches!(verb, "amount" | "undo") || by_touch && card.is_some();
        if is_second && !repeats {
            return;
        }
        match verb {
            "start" if self.online.is_some() => self.start_online(),
            "start" => self.start_solo(),
            "start-untimed" => {
                self.choose("turn-seconds", "0");
                self.start_solo();
            }
            "continue" if self.presenter.is_some() => self.proceed(),
            // Play was pressed before the wasm had arrived.
            "begin" if self.presenter.is_some() || self.online.is_some() => {}
            "begin" if self.saves.is_empty() => self.start_solo(),
            "continue" | "begin" => self.resume_latest(),
            "resume" => self.resume(rest),
            "leave" => self.leave(),
            "unpause" => self.paused_by_host = false,
            "own-tab" => self.open_own_tab(),

            "play" if by_touch && self.draft.lifted != card => {
                (self.draft.lifted, self.draft.objection) = (card, None)
            }
            "select" => self.select(rest, card),
            "try" => self.object_to(card),
            "amount" => self.draft.bid = rest.parse().ok(),
            "claim" => self.claiming = true,
            "undo" if self.may_help() => self.undo(),
            "hint" | "odds" => self.ask_for_help(verb == "odds"),
            "learn" => self.start_single_hand(Occasion::Lesson),
            "daily" => self.start_single_hand(Occasion::Daily(self.today())),
            "review" => self.open_review(),

            "full-screen" => self.effects.push(Effect::ToggleFullScreen),
            "export" => self
                .effects
                .push(Effect::Download { name: "pinochle-backup.json", text: stored::export(&self.vault) }),
            "import" => self.effects.push(Effect::PickFile),
            "download" => {
                let text = self.open_record().map(|record| json::write(&record));
                self.effects.extend(text.map(|text| Effect::Download { name: "pinochle-game.json", text }));
            }
            _ => match command.parse::<Action>() {
                Ok(action) => self.act(action),
                Err(_) => self.online_command(verb, rest),
            },
        }
    }

    pub(super) fn change(&mut self, field: &str, value: &str) {
        match field {
            "amount" => self.draft.bid = value.parse().ok(),
            _ if value.trim().is_empty() => {}
            "say" => self.request(&Request::Say(value.into())),
            "code" => self.join(value, false),
            _ => {}
        }
    }

    /// Brings the game under way into line with a setting that has just changed.
    pub(super) fn follow_settings(&mut self) {
        let Some(name) = self.changed_setting.take() else { return };
        self.tell_server_of(&name);
        let Some(solo) = &mut self.solo else { return };
        let timing = solo.occasion.timing(&self.settings);
        if timing != solo.table.timing() {
            solo.table.set_timing(timing, self.now);
        }
        solo.table.seat(OWN_SEAT, solo::players(&self.settings.name)[OWN_SEAT].clone(), self.now);
        self.solo_changed();
    }

    pub(super) fn import(&mut self, file: &[u8]) {
        match stored::import(&mut self.vault, file) {
            Ok(whole) => {
                self.notify(if whole { "notice.imported" } else { "notice.import-full" }, "");
                self.stats = self.vault.read("").unwrap_or_default();
                self.load_choices();
                self.storage_changed();
            }
            Err(Trouble::Newer(version)) => self.notify("notice.import-newer", &version.to_string()),
            Err(Trouble::Damaged(why)) => self.notify("notice.import-damaged", &why),
            Err(Trouble::Unwritable) => self.notify("notice.import-full", ""),
        }
    }
}
