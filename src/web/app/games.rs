//! Starting, saving, resuming and leaving solo games.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

use super::App;
use crate::{
    bots::Level,
    rules::Seed,
    web::{
        effect::Effect,
        presenter::Presenter,
        solo::{OWN_SEAT, Occasion, Solo},
        stored::{self, Save, Trouble},
    },
};

/// A table keeps this many unfinished games; a further one takes the place of the oldest.
const UNFINISHED_KEPT: usize = 10;

pub(super) enum Destination {
    Table { code: String, watch: bool },
    HandedOver(String),
    Solo(String),
}

impl App {
    /// Each game has a key of its own, so games in two tabs never meet. All tables share the deal of the day.
    pub(super) fn save_name(&self, id: &str) -> String {
        let is_daily = matches!(Occasion::of(id), Occasion::Daily(_));
        format!("{}|{id}", if is_daily { "" } else { &self.address.id })
    }

    fn tab_key(&self) -> String {
        format!("pinochle:tab:{}", self.address.id)
    }

    /// Notes where a reload of this tab returns to.
    pub(super) fn mark_tab(&mut self, place: &str) {
        self.tab.set(&self.tab_key(), place);
    }

    /// Where the address leads, or else the game that this tab was at.
    pub(super) fn destination(&self) -> Option<Destination> {
        let mark = self.tab.get(&self.tab_key()).unwrap_or_default();
        let watch = self.query.iter().any(|(name, _)| name == "watch");
        match (&self.address.invitation, self.fragment.strip_prefix("save="), mark.split_once(' ')) {
            (Some(code), ..) => Some(Destination::Table { code: code.clone(), watch }),
            (_, Some(link), _) => Some(Destination::HandedOver(link.into())),
            (.., Some(("solo", id))) => Some(Destination::Solo(id.into())),
            (.., Some(("online", code))) => Some(Destination::Table { code: code.into(), watch: false }),
            _ => None,
        }
    }

    pub(super) fn take_up_where_left(&mut self) {
        match self.destination() {
            Some(Destination::Table { code, watch }) => self.join(&code, watch),
            Some(Destination::HandedOver(link)) => self.adopt(&link),
            Some(Destination::Solo(id)) => self.resume(&id),
            None => {}
        }
        self.list_saves();
    }

    pub(super) fn list_saves(&mut self) {
        self.saves.clear();
        for name in self.vault.names::<Save>(&self.save_name("")) {
            let Some(save) = self.vault.read::<Save>(&name).filter(|save| name == self.save_name(&save.id))
            else {
                continue;
            };
            if Occasion::of(&save.id) == Occasion::Game
                && save.game().is_ok_and(|game| game.winner().is_none())
            {
                let place = self.saves.partition_point(|later| later.saved_at > save.saved_at);
                self.saves.insert(place, save);
            }
        }
        self.tickets_unread = true;
        self.days_played = self.vault.read("").unwrap_or_else(|| self.days_played.clone());
    }

    pub(super) fn start_solo(&mut self) {
        let Ok((seed, id)) = Seed::random().and_then(|seed| Ok((seed, Seed::random()?))) else {
            return self.notify("notice.no-randomness", "");
        };
        self.leave();
        // Finished games go, as their results are in the statistics, and so do those that were only dealt.
        let kept: Vec<String> = self
            .saves
            .iter()
            .filter(|save| save.is_begun())
            .take(UNFINISHED_KEPT - 1)
            .map(|save| save.id.clone())
            .collect();
        let today = Occasion::Daily(self.today());
        self.remove_saves(&self.save_name(""), &|id| {
            !kept.iter().any(|kept| kept == id) && Occasion::of(id) != today
        });
        let id = id.to_string().chars().take(12).collect();
        self.sit_down(Solo::new(id, self.address.seed.unwrap_or(seed), &self.settings, self.now));
    }

    /// Removes the saves whose name begins with `start` and whose id is unwanted, unless they cannot be read.
    pub(super) fn remove_saves(&mut self, start: &str, is_unwanted: &dyn Fn(&str) -> bool) {
        for name in self.vault.names::<Save>(start) {
            let save = self.vault.read::<Save>(&name);
            if save.is_some_and(|save| name == self.save_name(&save.id) && is_unwanted(&save.id)) {
                self.vault.remove::<Save>(&name);
            }
        }
    }

    /// Lets `look` see the app at a table that is not played or saved. None unless the app is at the menu.
    pub fn rehearse<T>(&mut self, look: fn(&App) -> T) -> Option<T> {
        if self.presenter.is_some() || self.online.is_some() {
            return None;
        }
        let solo = Solo::single_hand(Occasion::Lesson, &self.settings, self.now);
        self.presenter = Some(Presenter::new(solo.table.snapshot(Some(OWN_SEAT), self.now), self.now));
        let seen = look(self);
        self.presenter = None;
        Some(seen)
    }

    pub(super) fn resume_latest(&mut self) {
        if let Some(id) = self.saves.first().map(|save| save.id.clone()) {
            self.resume(&id);
        }
    }

    pub(super) fn resume(&mut self, id: &str) {
        let save = self.vault.read::<Save>(&self.save_name(id));
        // With no storage, the game that was left for the menu lives on in the list alone.
        let listed = self.saves.iter().find(|save| save.id == id);
        let latest = listed.into_iter().chain(&save).max_by_key(|save| save.progress());
        match latest.and_then(|save| Solo::resume(save, &self.settings, self.now)) {
            Some(solo) => self.sit_down(solo),
            None => self.leave(),
        }
    }

    /// Takes over a game that an embedded table has handed to its own tab.
    fn adopt(&mut self, link: &str) {
        let text = URL_SAFE_NO_PAD.decode(link).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        let save = text
            .ok_or(Trouble::Damaged("the link is incomplete".into()))
            .and_then(|text| stored::decode::<Save>(&text));
        self.effects.push(Effect::ForgetInvitation);
        match save {
            Ok(save) => {
                if self.settings.name.is_empty() && !save.name.is_empty() {
                    self.choose("player-name", &save.name);
                }
                let id = save.id.clone();
                self.saves.push(save);
                self.resume(&id);
            }
            Err(_) => self.notify("notice.bad-link", ""),
        }
    }

    pub(super) fn open_own_tab(&mut self) {
        let fragment = self
            .solo
            .as_ref()
            .map(|solo| URL_SAFE_NO_PAD.encode(stored::encode(&solo.save(self.now, self.date()))));
        let fragment = fragment.map_or(String::new(), |save| format!("#save={save}"));
        let query = self.settings.to_query();
        self.effects.push(Effect::OpenTab(format!("{}?{query}{fragment}", self.page)));
        self.paused_by_host = true;
    }

    pub(super) fn sit_down(&mut self, mut solo: Solo) {
        self.solo = None;
        if self.settings.offer_lesson {
            self.choose("offer-lesson", "off");
        }
        solo.saved_text = self.vault.text::<Save>(&self.save_name(&solo.id));
        if solo.level != Level::Easy {
            self.effects.push(Effect::StartWorker);
        }
        self.mark_tab(&format!("solo {}", solo.id));
        self.dialogs.clear();
        (self.solo, self.paused_by_host) = (Some(solo), false);
        self.show_solo_afresh();
    }

    fn show_solo_afresh(&mut self) {
        let paused = self.is_paused();
        let Some(solo) = &mut self.solo else { return };
        solo.table.hold_clock(paused, self.now);
        self.presenter = Some(Presenter::new(solo.table.snapshot(Some(OWN_SEAT), self.now), self.now));
        self.claiming = false;
        self.shown_anew(None);
        self.solo_changed();
    }

    pub(super) fn undo(&mut self) {
        if let Some(solo) = &mut self.solo {
            solo.undo(self.now);
            self.dialogs.clear();
            self.show_solo_afresh();
        }
    }

    /// Shows and saves the solo table as it now stands.
    pub(super) fn solo_changed(&mut self) {
        self.storage_changed();
        let Some((solo, presenter)) = self.solo.as_ref().zip(self.presenter.as_mut()) else { return };
        presenter.push(solo.table.snapshot(Some(OWN_SEAT), self.now), self.now);
        let (save, name) = (solo.save(self.now, self.date()), self.save_name(&solo.id));
        if !solo.overtaken && self.vault.write(&name, &save) {
            let text = self.vault.text::<Save>(&name);
            self.solo.iter_mut().for_each(|solo| solo.saved_text = text.clone());
        }
    }

    /// Stops this tab's game if another tab has taken it further, so that neither writes over the other.
    pub(super) fn storage_changed(&mut self) {
        let Some(solo) = &self.solo else {
            return if self.online.is_none() {
                self.list_saves()
            };
        };
        let name = self.save_name(&solo.id);
        if solo.overtaken || self.vault.text::<Save>(&name).is_none_or(|text| Some(text) == solo.saved_text) {
            return;
        }
        let theirs = self.vault.read::<Save>(&name);
        if let Some(solo) = self.solo.as_mut().filter(|_| theirs.is_some()) {
            solo.overtaken = true;
            solo.table.hold_clock(true, self.now);
            self.dialogs.clear();
        }
    }

    pub(super) fn discard(&mut self, id: &str) {
        self.vault.remove::<Save>(&self.save_name(id));
        self.saves.retain(|save| save.id != id);
    }

    /// Goes to the menu.
    pub(super) fn leave(&mut self) {
        let left = self.solo.take().filter(|solo| {
            solo.occasion == Occasion::Game && !solo.overtaken && solo.table.game().winner().is_none()
        });
        self.leave_online();
        self.dialogs.clear();
        self.presenter = None;
        self.tab.remove(&self.tab_key());
        self.list_saves();
        if let Some(solo) = left {
            self.saves.retain(|save| save.id != solo.id);
            self.saves.insert(0, solo.save(self.now, self.date()));
        }
    }
}
