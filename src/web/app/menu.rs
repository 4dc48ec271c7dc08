//! What the app does with no game.
//!
//! The page downloads the code that [`App::update_menu`] leads to before the rest, so nothing here may call
//! into a game. See "Weight and speed" in docs/architecture.md.

use super::{App, Dialog, Input};
use crate::{
    rules::Rules,
    table::Millis,
    web::{effect::Effect, json, messages::Messages, stored::Choices},
};

impl App {
    /// Does what [`App::update`] would before any game has begun, unless the input needs more than the menu.
    /// Returns whether it did; if not, nothing has changed.
    pub fn update_menu(&mut self, input: &Input, now: Millis) -> bool {
        self.now = now;
        let heard = self.hear_in_menu(input);
        self.report_troubles();
        heard
    }

    pub(super) fn hear_in_menu(&mut self, input: &Input) -> bool {
        let at_table = self.solo.is_some() || self.online.is_some();
        match input {
            Input::Click { is_second: true, .. } if !at_table => {}
            Input::Click { command, is_second: false, .. } => return self.click_in_menu(command),
            Input::Change(field, value) => return self.change_setting(field, value),
            Input::Arrived => return self.destination().is_none(),
            Input::Hidden(hidden) if !at_table => self.hidden = *hidden,
            Input::StorageChanged if !at_table => self.list_saves(),
            Input::OutOfView(out) => self.out_of_view = *out,
            Input::Messages(text) => match text.as_deref().and_then(Messages::parse) {
                Some(words) if words.language() == self.settings.language => self.words = words,
                Some(_) => {}
                None => self.notify("notice.no-language", ""),
            },
            Input::Server(text) => {
                let about = text.as_ref().and_then(|text| json::parse(text).ok());
                self.has_server = about.is_some_and(|about| about["online"] == true);
            }
            _ => return false,
        }
        true
    }

    fn click_in_menu(&mut self, command: &str) -> bool {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        match verb {
            "" => {}
            "open" => self.open(rest),
            "close" => drop(self.dialogs.pop()),
            "dismiss" => self.notices.retain(|notice| notice.key != rest),
            "discard" => self.discard(rest),
            "set" => {
                return rest.split_once(' ').is_some_and(|(name, value)| self.change_setting(name, value));
            }
            "other-language" => self.choose("language", self.words.language().other().word()),
            _ => return false,
        }
        true
    }

    fn open(&mut self, name: &str) {
        let Ok(dialog) = name.parse() else { return };
        if dialog == Dialog::Stats {
            self.stats = self.vault.read("").unwrap_or_default();
        }
        self.dialogs.retain(|&open| open != dialog);
        self.dialogs.push(dialog);
    }

    fn change_setting(&mut self, field: &str, value: &str) -> bool {
        match (field, field.strip_prefix("option.")) {
            ("amount" | "say" | "code", _) => return false,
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
        true
    }

    pub(super) fn choose(&mut self, name: &str, value: &str) {
        if self.settings.set(name, value).is_err() {
            return;
        }
        // Read afresh, so that what another tab chose meanwhile is kept.
        let mut choices: Choices = self.vault.read("").unwrap_or_default();
        choices.remember(name, value, &self.query);
        self.vault.write("", &choices);
        self.settings_changed(name);
    }

    pub(super) fn load_choices(&mut self) {
        self.vault.read::<Choices>("").unwrap_or_default().apply(&mut self.settings, &self.query);
        self.settings_changed("");
    }

    fn settings_changed(&mut self, name: &str) {
        if self.settings.language != self.words.language() {
            self.effects.push(Effect::LoadLanguage(self.settings.language));
        }
        if self.solo.is_some() || self.online.is_some() {
            self.changed_setting = Some(name.into());
        }
    }
}
