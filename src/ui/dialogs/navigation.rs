//! The dialogs that lead elsewhere: the table's menu and the saved games.

use crate::{
    i18n::{Messages, t},
    settings::{Settings, Switch},
    ui::{
        build::IS_FULL,
        command::{Command, Destination, Dialog, SessionCommand},
        controls::switch,
        menu::SavedGame,
        node::{Node, button, el, text},
    },
};

pub struct GameMenuView {
    pub can_fill_screen: bool,
    pub offers_own_tab: bool,
    /// Whether others share the table, so that it can be linked to, and leaving is confirmed.
    pub is_shared: bool,
    pub is_in_event: bool,
    pub is_exercise: bool,
}

pub fn game_menu(m: &Messages, settings: &Settings, view: &GameMenuView) -> Vec<Node> {
    let open = |dialog| button("button", t!(m, "dialog" / Dialog(dialog)), Command::Open(dialog));
    let exits = match view.is_shared {
        true => vec![
            open(Dialog::People),
            open(Dialog::OtherDevice),
            match view.is_in_event {
                true => open(Dialog::Evening),
                false => button("button", t!(m, "lobby.invite"), SessionCommand::ShareInvitation),
            },
            button("button", t!(m, "leave"), Command::Open(Dialog::Leave)),
        ],
        false => {
            let onward = match IS_FULL && view.is_exercise {
                true => button("button", t!(m, "dialog" / Dialog(Dialog::Course)), Destination::Course),
                false => open(Dialog::NewGame),
            };
            vec![onward, button("button", t!(m, "static.to-menu"), Destination::Menu)]
        }
    };
    let list = el("div.list")
        .children([Dialog::Sheet, Dialog::Rules, Dialog::Settings, Dialog::Stats].map(open))
        .children(view.can_fill_screen.then(|| button("button", t!(m, "full-screen"), Command::FullScreen)))
        .children(view.offers_own_tab.then(|| button("button", t!(m, "own-tab"), Command::OwnTab)))
        .children(exits);
    let sound = switch(t!(m, "setting.sound"), Switch::Sound, settings.sound);
    vec![button("button.primary", t!(m, "play-on"), Command::Close), list, sound]
}

pub fn saves(m: &Messages, settings: &Settings, saves: &[SavedGame]) -> Vec<Node> {
    let row = |save: &SavedGame| {
        let kind = if save.is_practice { t!(m, "saves.practice") } else { t!(m, "saves.game") };
        let about = [
            text("span", format!("{} · {}", save.describe(m, settings), t!(m, "level", form = save.level))),
            text("small", format!("{kind} · {}", save.date)),
        ];
        let (game, link) = match save.is_deleted {
            true => (
                el("button").flag("disabled", true),
                button("button.link", t!(m, "saves.restore"), Command::Restore(save.id.clone())),
            ),
            false => (
                el("button").on_click(Destination::Save(save.id.clone())),
                button("button.link", t!(m, "discard"), Command::Discard(save.id.clone())),
            ),
        };
        el("div.saved")
            .key(&save.id)
            .flag("data-deleted", save.is_deleted)
            .child(game.children(about))
            .child(link)
    };
    saves.iter().map(row).collect()
}
