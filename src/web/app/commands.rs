//! What the controls do.

use super::{App, Dialog, HeldCard};
use crate::{
    rules::{Action, Rules},
    table::online::Request,
    web::{
        effect::Effect,
        json,
        solo::{self, OWN_SEAT, Occasion},
        stored::{self, Choices, Trouble},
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
            "continue" if self.presenter.is_some() => self.proceed(),
            // Play was pressed before the wasm had arrived.
            "begin" if self.presenter.is_some() || self.online.is_some() => {}
            "begin" if self.saves.is_empty() => self.start_solo(),
            "continue" | "begin" => self.resume_latest(),
            "resume" => self.resume(rest),
            "discard" => self.discard(rest),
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

            "open" => self.open(rest),
            "close" => drop(self.dialogs.pop()),
            "dismiss" => self.notices.retain(|notice| notice.key != rest),
            "set" => rest.split_once(' ').into_iter().for_each(|(name, value)| self.change(name, value)),
            "other-language" => self.choose("language", self.words.language().other().word()),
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

    fn open(&mut self, name: &str) {
        let Ok(dialog) = name.parse() else { return };
        if dialog == Dialog::Stats {
            self.stats = self.vault.read("").unwrap_or_default();
        }
        self.dialogs.retain(|&open| open != dialog);
        self.dialogs.push(dialog);
    }

    pub(super) fn change(&mut self, field: &str, value: &str) {
        match (field, field.strip_prefix("option.")) {
            ("amount", _) => self.draft.bid = value.parse().ok(),
            ("say" | "code", _) if value.trim().is_empty() => {}
            ("say", _) => self.request(&Request::Say(value.into())),
            ("code", _) => self.join(value, false),
            (_, Some(option)) => {
                let mut rules: Rules = self.settings.rules;
                self.notices.retain(|notice| notice.key != "notice.bad-option");
                match rules.set(option, value) {
                    Ok(()) => self.choose("rules", &rules.to_string()),
                    Err(_) => self.notify("notice.bad-option", option),
                }
            }
            _ => self.choose(field, value),
        }
    }

    pub(super) fn choose(&mut self, name: &str, value: &str) {
        if self.settings.set(name, value).is_err() {
            return;
        }
        // Read afresh, so that what another tab chose meanwhile is kept.
        let mut choices: Choices = self.vault.read("").unwrap_or_default();
        choices.remember(name, value, &self.query);
        self.vault.write("", &choices);
        self.settings_changed();
        self.tell_server_of(name);
    }

    pub(super) fn settings_changed(&mut self) {
        if self.settings.language != self.words.language() {
            self.effects.push(Effect::LoadLanguage(self.settings.language));
        }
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
