//! The screens. Each owns its state, which ends when the player leaves it.

mod menu;
mod review;
mod table;

pub use menu::MenuScreen;
pub use review::ReviewScreen;
pub use table::TableScreen;

use super::session::Session;

pub enum Screen {
    Menu(MenuScreen),
    /// A lobby has no state but its session's.
    Lobby(Box<dyn Session>),
    Table(Box<TableScreen>),
    Review(Box<ReviewScreen>),
    /// Its state is in the context, since a table has to lead back to it.
    Clubs,
}

impl Screen {
    pub fn session(&self) -> Option<&dyn Session> {
        match self {
            Screen::Lobby(session) => Some(session.as_ref()),
            Screen::Table(table) => Some(table.session.as_ref()),
            Screen::Menu(_) | Screen::Review(_) | Screen::Clubs => None,
        }
    }

    pub fn session_mut(&mut self) -> Option<&mut dyn Session> {
        match self {
            Screen::Lobby(session) => Some(session.as_mut()),
            Screen::Table(table) => Some(table.session.as_mut()),
            Screen::Menu(_) | Screen::Review(_) | Screen::Clubs => None,
        }
    }

    /// Takes the session out, and leaves an empty menu.
    pub fn take_session(&mut self) -> Option<Box<dyn Session>> {
        match std::mem::replace(self, Screen::Menu(MenuScreen::default())) {
            Screen::Lobby(session) => Some(session),
            Screen::Table(table) => Some(table.session),
            Screen::Menu(_) | Screen::Review(_) | Screen::Clubs => None,
        }
    }
}
