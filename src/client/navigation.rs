//! Moving between screens: starting, resuming, joining and leaving games.

use super::{
    context::{Context, TabState},
    io::Effect,
    saves,
    screens::{MenuScreen, Screen, TableScreen},
    session::{LocalSession, RemoteSession, Session, Update},
    store::Save,
};
use crate::{
    rules::Seed,
    settings::Setting,
    table::Snapshot,
    ui::{command::Destination, notice::Notice},
};

/// Where the address leads, or else the game that this tab was at.
pub fn first_screen(cx: &mut Context) -> Screen {
    let screen =
        match (cx.address.invitation.clone(), Save::from_fragment(&cx.address.fragment), cx.tab_state()) {
            (Some(code), ..) => {
                Some(remote(RemoteSession::join(&code, cx.address.parameter("watch").is_some(), cx)))
            }
            (_, Some(save), _) => {
                cx.effects.push(Effect::ClearAddress);
                save.map_err(|_| cx.notify(Notice::BadLink)).ok().and_then(|save| take_over(&save, cx))
            }
            (.., Some(TabState::Solo(id))) => resume(&id, cx),
            (.., Some(TabState::Online(code))) => Some(remote(RemoteSession::join(&code, false, cx))),
            (None, None, None) => None,
        };
    screen.unwrap_or_else(|| Screen::Menu(MenuScreen::load(cx)))
}

pub fn go(screen: &mut Screen, destination: Destination, cx: &mut Context) {
    // The static menu's Play can arrive after a reload has returned to the game.
    if destination == Destination::LatestSaveOrNewGame && screen.session().is_some() {
        return;
    }
    if let Some(mut session) = screen.take_session() {
        session.close(cx);
    }
    cx.dialogs.clear();
    cx.set_tab_state(None);
    let next = match destination {
        Destination::Menu => None,
        Destination::NewGame => new_game(cx),
        Destination::UntimedGame => {
            cx.choose(Setting::TurnTime(0));
            new_game(cx)
        }
        Destination::LatestSave => resume_latest(cx),
        Destination::LatestSaveOrNewGame => resume_latest(cx).or_else(|| new_game(cx)),
        Destination::Save(id) => resume(&id, cx),
        Destination::Lesson => Some(local(LocalSession::lesson(cx), cx)),
        Destination::Daily => {
            saves::remove_past_dailies(cx);
            Some(local(LocalSession::daily(cx), cx))
        }
        Destination::Host => Some(remote(RemoteSession::host(cx))),
        Destination::Quick => Some(remote(RemoteSession::quick(cx))),
        Destination::Join(code) => Some(remote(RemoteSession::join(&code, false, cx))),
    };
    *screen = next.unwrap_or_else(|| Screen::Menu(MenuScreen::load(cx)));
}

/// Moves the session to the screen that its update needs.
pub fn follow(screen: &mut Screen, update: Update, cx: &mut Context) {
    let snapshot = match update {
        Update::Closed => return go(screen, Destination::Menu, cx),
        Update::NewTable(snapshot) | Update::Next(snapshot) => Some(snapshot),
        Update::Lobby => None,
    };
    if let Some(session) = screen.take_session() {
        *screen = match snapshot {
            Some(snapshot) => table(session, snapshot, cx),
            None => Screen::Lobby(session),
        };
    }
}

fn table(session: Box<dyn Session>, first: Snapshot, cx: &mut Context) -> Screen {
    cx.dialogs.clear();
    cx.dismiss(Notice::Copied.kind());
    let mut table = TableScreen::new(session, first, cx.now());
    table.step_shown(None, cx);
    Screen::Table(Box::new(table))
}

fn local(mut session: LocalSession, cx: &mut Context) -> Screen {
    cx.window.is_paused_by_host = false;
    session.open(cx);
    let first = session.snapshot(cx.now());
    table(Box::new(session), first, cx)
}

fn remote(session: RemoteSession) -> Screen {
    Screen::Lobby(Box::new(session))
}

fn new_game(cx: &mut Context) -> Option<Screen> {
    let Some((id, seed)) = Save::new_id().zip(cx.address.seed.or_else(|| Seed::random().ok())) else {
        cx.notify(Notice::NoRandomness);
        return None;
    };
    saves::prune(cx);
    Some(local(LocalSession::new(id, seed, cx.settings.rules, cx.settings.level.into(), cx), cx))
}

fn resume(id: &str, cx: &mut Context) -> Option<Screen> {
    LocalSession::resume(id, cx).map(|session| local(session, cx))
}

fn resume_latest(cx: &mut Context) -> Option<Screen> {
    let (save, _) = saves::unfinished(cx).into_iter().next()?;
    resume(&save.id, cx)
}

/// Opens a game that another page has handed to this one.
fn take_over(save: &Save, cx: &mut Context) -> Option<Screen> {
    if cx.settings.name.is_empty() && !save.name.is_empty() {
        cx.choose(Setting::player_name(&save.name));
    }
    let name = saves::name(cx, &save.id);
    save.merge_into(&mut cx.store, &name);
    resume(&save.id, cx)
}
