//! The whole page: a screen, and the dialog, notices and chat over or beside it.

use super::{
    chat::{self, ChatView},
    clubs::{self, ClubsView},
    dialogs::{self, DialogView},
    lobby::{self, LobbyView},
    menu::{self, MenuView},
    node::{Node, el, text},
    notice::{self, Notice},
    review::{self, ReviewView},
    table::{self, TableView},
};
use crate::{
    i18n::{Messages, t},
    settings::Settings,
};

pub struct PageView<'a> {
    pub messages: &'a Messages,
    pub settings: &'a Settings,
    pub screen: ScreenView<'a>,
    pub dialog: Option<DialogView<'a>>,
    pub chat: Option<ChatView>,
    pub notices: &'a [Notice],
    /// Whether the game could move from its frame to a tab of its own.
    pub offers_own_tab: bool,
    pub announcements: &'a [Announcement],
}

/// A line for screen readers.
pub struct Announcement {
    pub number: usize,
    pub text: String,
    /// All else is inert while a dialog is open, so it has a live region of its own.
    pub is_in_dialog: bool,
}

pub enum ScreenView<'a> {
    Menu(MenuView),
    Lobby(LobbyView<'a>),
    Table(Box<TableView<'a>>),
    Review(ReviewView<'a>),
    Clubs(ClubsView<'a>),
}

pub fn draw(view: &PageView) -> Node {
    let (m, settings) = (view.messages, view.settings);
    let app =
        el("div.app").attr("data-theme", settings.theme).flag("data-four-colours", settings.four_colours);
    let (phase, mut screen, lesson) = match &view.screen {
        ScreenView::Review(review) => return app.child(review::draw(m, review)),
        ScreenView::Menu(menu) => {
            ("menu", menu::draw(m, settings, menu), settings.offer_lesson.then(|| menu::lesson_offer(m)))
        }
        ScreenView::Clubs(clubs) => ("menu", clubs::draw(clubs), None),
        ScreenView::Lobby(lobby) => (lobby.phase(), lobby::draw(m, settings, lobby), None),
        ScreenView::Table(table) => (table.stage.name(), table::draw(table), table::guidance(table)),
    };
    let notices = notice::draw(m, view.notices, view.offers_own_tab);
    let (notices, dialog) = match &view.dialog {
        Some(dialog) => {
            screen.remove_actions();
            let warning =
                if let ScreenView::Table(table) = &view.screen { table::time_warning(table) } else { None };
            (
                None,
                Some(
                    dialogs::draw(m, settings, dialog, notices.children(warning))
                        .child(live_region(view, true)),
                ),
            )
        }
        None => (Some(notices), None),
    };
    app.attr("data-phase", phase)
        .attr("data-back", settings.back)
        .attr("data-speed", settings.speed)
        .flag("data-moves", settings.pace(1000) > 0)
        .flag("data-chat", view.chat.is_some())
        .children(notices)
        .children(lesson)
        .child(el("main.room").child(screen).children(view.chat.as_ref().map(|chat| chat::draw(m, chat))))
        .child(live_region(view, false))
        .children(dialog)
}

fn live_region(view: &PageView, is_in_dialog: bool) -> Node {
    let lines = view.announcements.iter().filter(|line| line.is_in_dialog == is_in_dialog);
    let lines = lines.map(|line| text("p", &line.text).key(line.number));
    el("div.unseen")
        .attr("role", "log")
        .attr("aria-live", "polite")
        .label(t!(view.messages, "log"))
        .children(lines)
}
