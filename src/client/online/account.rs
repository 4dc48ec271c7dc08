//! This browser's player: making one, keeping its name and key, and asking what waits for it.

use super::requests::{Call, Reply};
use crate::{
    client::{context::Context, store::StoredPlayer},
    i18n::t,
    protocol::api::{Credentials, DailyEntry, DailyStanding, PlayerChange, Reason, Waiting},
    rules::Record,
    table::Millis,
    ui::notice::Notice,
};

/// How often the menu asks for invitations.
const WAITING_INTERVAL: Millis = 20_000;
const REGISTER_RETRY: Millis = 2000;

#[derive(Default)]
pub struct Account {
    pub player: Option<StoredPlayer>,
    pub waiting: Waiting,
    asks_at: Millis,
    /// When to try again to make a player, after the server's store was away.
    registers_at: Option<Millis>,
    /// A day's result that waits for a server and a player.
    unsent_daily: Option<(u32, Record)>,
    has_tried_for_daily: bool,
    pub standing: Option<DailyStanding>,
}

/// A frame has a player for each site that embeds it, so that no site can act as the player of another.
fn storage_name(cx: &Context) -> String {
    match cx.window.is_embedded {
        true => format!("{}|in {}", cx.address.server, cx.address.parameter("host").unwrap_or_default()),
        false => cx.address.server.clone(),
    }
}

pub fn own_name(cx: &Context) -> String {
    if cx.settings.name.is_empty() { t!(cx.messages, "guest") } else { cx.settings.name.clone() }
}

pub fn load(cx: &mut Context) {
    let player = cx.store.read(&storage_name(cx));
    if let Some(StoredPlayer { name, .. }) = player.as_ref().filter(|_| cx.settings.name.is_empty()) {
        cx.settings.name.clone_from(name);
    }
    if player != cx.account.player {
        (cx.account.player, cx.account.waiting, cx.account.asks_at) = (player, Waiting::default(), 0);
    }
}

pub fn set_player(player: Option<StoredPlayer>, cx: &mut Context) {
    let name = storage_name(cx);
    match player {
        Some(player) => _ = cx.store.write(&name, &player),
        None => cx.store.remove::<StoredPlayer>(&name),
    }
    load(cx);
}

/// Makes a player if there is none. If that fails, the person plays as a guest.
pub fn prepare(cx: &mut Context) {
    load(cx);
    if cx.account.player.is_none() && !is_busy(cx) {
        let player = PlayerChange {
            name: Some(own_name(cx)),
            picture: cx.settings.picture,
            ..PlayerChange::default()
        };
        cx.send(Call::Register(cx.settings.name.clone()), "POST", "players", &player);
    }
    send_name(cx);
}

/// Whether a table should wait, because the server is about to know the player or their name.
pub fn is_busy(cx: &Context) -> bool {
    cx.account.registers_at.is_some()
        || cx.requests.is_pending(|call| {
            matches!(call, Call::Register(_) | Call::Rename(_) | Call::ReplaceKey | Call::Delete)
        })
}

/// Tells the server of a name that has changed here.
pub fn send_name(cx: &mut Context) {
    let name = cx.settings.name.clone();
    let Some(player) = cx.account.player.as_ref().filter(|player| !name.is_empty() && player.name != name)
    else {
        return;
    };
    let change = PlayerChange { name: Some(name.clone()), ..PlayerChange::default() };
    cx.send(Call::Rename(name), "PATCH", &format!("players/{}", player.id), &change);
}

pub fn send_picture(picture: u8, cx: &mut Context) {
    if let Some(path) = cx.account.player.as_ref().map(|player| format!("players/{}", player.id)) {
        cx.send(
            Call::Change,
            "PATCH",
            &path,
            &PlayerChange { picture: Some(picture), ..PlayerChange::default() },
        );
    }
}

pub fn key_refused(key: &str, cx: &mut Context) {
    // Another tab may have replaced it.
    load(cx);
    let Some(player) = cx.account.player.clone().filter(|player| player.key == key) else { return };
    let replaced = player.next_key.clone().map(|key| StoredPlayer { key, next_key: None, ..player });
    if replaced.is_none() {
        cx.notify(Notice::PlayerGone);
    }
    set_player(replaced, cx);
}

pub fn enter_daily(day: u32, record: Record, cx: &mut Context) {
    let account = &mut cx.account;
    (account.unsent_daily, account.has_tried_for_daily, account.standing) =
        (Some((day, record)), false, None);
}

/// Asks again at once, as when the menu appears.
pub fn refresh_waiting(cx: &mut Context) {
    (cx.account.waiting, cx.account.asks_at) = (Waiting::default(), 0);
}

pub fn advance(is_at_menu: bool, cx: &mut Context) {
    if cx.account.registers_at.take_if(|at| is_at_menu || *at <= cx.clock.now).is_some() && !is_at_menu {
        prepare(cx);
    }
    cx.wake_at(cx.account.registers_at);
    if !cx.server.is_online() {
        return;
    }
    let Some(id) = cx.account.player.as_ref().map(|player| player.id.clone()) else {
        if cx.account.unsent_daily.is_some() && !std::mem::replace(&mut cx.account.has_tried_for_daily, true)
        {
            prepare(cx);
        }
        return;
    };
    if let Some((day, record)) = cx.account.unsent_daily.take() {
        cx.send(Call::Daily, "POST", &format!("daily/{day}"), &DailyEntry { record });
    }
    if is_at_menu && !cx.window.is_hidden {
        if cx.account.asks_at <= cx.now() {
            cx.account.asks_at = cx.now() + WAITING_INTERVAL;
            cx.get(Call::Waiting, &format!("players/{id}/waiting"));
        }
        cx.wake_at(Some(cx.account.asks_at));
    }
}

/// Play goes on without these, so most failures are not shown.
pub fn receive(call: &Call, reply: &Reply, cx: &mut Context) {
    match call {
        Call::Register(_) if reply.0 == Err(Some(Reason::Storage)) => {
            cx.account.registers_at = Some(cx.now() + REGISTER_RETRY);
            cx.notify(Notice::RequestFailed(Some(Reason::Storage)));
        }
        Call::Register(name) => {
            cx.dismiss(Notice::RequestFailed(None).kind());
            // Another tab may have made one meanwhile.
            load(cx);
            if let (Ok(Credentials { id, key }), None) = (reply.read(), &cx.account.player) {
                set_player(Some(StoredPlayer { id, key, name: name.clone(), next_key: None }), cx);
                send_name(cx);
            }
        }
        Call::Rename(name) if reply.0.is_ok() => set_player(
            cx.account.player.clone().map(|player| StoredPlayer { name: name.clone(), ..player }),
            cx,
        ),
        Call::Waiting => cx.account.waiting = reply.read().unwrap_or_default(),
        Call::Daily => cx.account.standing = reply.read().ok(),
        _ => {}
    }
}
