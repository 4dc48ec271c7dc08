//! A club's pages, and the evening that a player has checked in to. Both outlast the tables that they lead to.

mod commands;
mod following;
mod reading;
mod witness;

use serde::{Deserialize, Serialize};

use self::witness::Witness;
pub use self::{
    commands::{handle, set_rules},
    following::{advance, observe_room},
    reading::{ClubCall, receive},
};
use super::{context::Context, io::Effect, online::community::site_link};
use crate::{
    protocol::clubs::{Club, EventView},
    rules::Rules,
    table::Millis,
    ui::{
        build::{IS_FULL, full_only},
        clubs::{
            ClubsView, PageData,
            command::{ClubCommand, ClubDialog, ClubPage},
        },
        command::{Destination, Dialog},
        lobby::Link,
        players::Loaded,
    },
};

const TAB_VALUE: &str = "club";

/// What a reload of the tab keeps.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Memory {
    /// On show, or to return to from a table.
    page: Option<ClubPage>,
    /// The unfinished event that the player has checked in to.
    followed: Option<String>,
    /// The last table that the player was taken to. They are not taken there twice.
    entered: Option<String>,
    witness: Witness,
}

#[derive(Default)]
pub struct Clubs {
    memory: Memory,
    data: Loaded<PageData>,
    read_at: Millis,
    is_stale: bool,
    /// When the server was last asked. None if it should be asked at once.
    asked_at: Option<Millis>,
    /// The wait between two readings, which grows with an event's size.
    interval: Millis,
    dialog: Option<ClubDialog>,
    /// Whether the dialog waits for the answer to a change, and closes with it.
    closes_dialog: bool,
    /// A new club's name, while its founder has yet to give their own.
    typed_name: String,
    /// It needs a player, whom the server is making.
    waiting_command: Option<ClubCommand>,
    /// The table of the followed event that waits for the player.
    seat: Option<String>,
    /// The last such table that the player was told of, when they could not be taken there.
    announced: Option<String>,
    /// When to leave a table whose game is over.
    leaves_at: Option<Millis>,
    may_pause_at: Millis,
    /// The club that should list the table that is being opened.
    hosts_for: Option<String>,
}

impl Clubs {
    pub fn page(&self) -> Option<&ClubPage> {
        self.memory.page.as_ref()
    }

    fn club(&self) -> Option<&Club> {
        if let Some(PageData::Club(club)) = self.data.value() { Some(club) } else { None }
    }

    fn event(&self) -> Option<&EventView> {
        if let Some(PageData::Event(event)) = self.data.value() { Some(event) } else { None }
    }

    /// Those of the club on show.
    pub fn rules(&self) -> Option<Rules> {
        self.club().map(|club| club.rules)
    }

    /// Gives the rules for a table that the club on show will list.
    pub fn start_hosting(&mut self) -> Option<Rules> {
        self.hosts_for = self.club().map(|club| club.id.clone());
        self.rules()
    }
}

/// The club's rules as they stand in their dialog, while that is on top.
pub fn drafted_rules(cx: &Context) -> Option<Rules> {
    match (cx.dialogs.last(), &cx.clubs.dialog) {
        (Some(Dialog::Club), Some(ClubDialog::Rules(rules))) => Some(*rules),
        _ => None,
    }
}

pub fn is_remembered(cx: &Context) -> bool {
    cx.tab_value(TAB_VALUE).is_some()
}

pub fn restore(cx: &mut Context) {
    full_only();
    cx.clubs.memory =
        cx.tab_value(TAB_VALUE).and_then(|text| crate::protocol::from_json(&text).ok()).unwrap_or_default();
}

fn remember(cx: &mut Context) {
    let memory = Some(&cx.clubs.memory).filter(|memory| memory.page.is_some() || memory.followed.is_some());
    cx.set_tab_value(TAB_VALUE, memory.and_then(|memory| serde_json::to_string(memory).ok()));
}

/// The player has left the clubs' pages. An evening that they have checked in to still takes them to their table.
pub fn close(cx: &mut Context) {
    if IS_FULL && cx.clubs.memory.page.take().is_some() {
        cx.clubs = Clubs { memory: std::mem::take(&mut cx.clubs.memory), ..Clubs::default() };
        remember(cx);
    }
}

/// Lets the browser's Back return to the present page. A frame leaves its host's history alone.
pub fn add_history(cx: &mut Context) {
    cx.effects.extend((!cx.window.is_embedded).then_some(Effect::AddHistory));
}

/// Where an entry of the browser's history leads.
pub fn destination_of(state: Option<String>) -> Destination {
    full_only();
    state.and_then(|text| crate::protocol::from_json(&text).ok()).map_or(Destination::Menu, Destination::Club)
}

pub fn show(page: ClubPage, cx: &mut Context) {
    full_only();
    if cx.clubs.page() != Some(&page) {
        (cx.clubs.data, cx.clubs.is_stale) = (Loaded::Waiting, false);
    }
    cx.effects.extend(
        serde_json::to_string(&page).ok().filter(|_| !cx.window.is_embedded).map(Effect::SetHistoryState),
    );
    (cx.clubs.memory.page, cx.clubs.asked_at, cx.clubs.hosts_for) = (Some(page), None, None);
    remember(cx);
}

/// `value` is a club's link or, for its members, its id.
fn link(value: &str, cx: &Context) -> String {
    site_link("", &format!("club={value}&"), "", cx).trim_end_matches('#').into()
}

fn own_id(cx: &Context) -> &str {
    cx.account.player.as_ref().map_or("", |player| &player.id)
}

pub fn view(is_at_table: bool, cx: &Context) -> ClubsView<'_> {
    full_only();
    let clubs = &cx.clubs;
    let is_local = cx.server.shared_address(&cx.address).is_none();
    ClubsView {
        messages: &cx.messages,
        settings: &cx.settings,
        page: clubs.page().unwrap_or(&ClubPage::List),
        data: &clubs.data,
        dialog: clubs.dialog.as_ref(),
        bad_option: cx.bad_option(),
        own_id: own_id(cx),
        typed_name: &clubs.typed_name,
        link: clubs.club().map(|club| Link { link: link(&club.link, cx), is_local }),
        age: cx.now() - clubs.read_at,
        is_stale: clubs.is_stale,
        is_at_table,
        is_deal_honest: match (clubs.page(), clubs.data.value()) {
            (Some(ClubPage::Round(event, number)), Some(PageData::Round(round))) => {
                clubs.memory.witness.verify(event, *number, round)
            }
            _ => None,
        },
        may_ask_to_notify: cx.window.may_ask_to_notify,
        can_fill_screen: cx.window.can_fill_screen,
        format_day: cx.window.local_time.format_day,
    }
}
