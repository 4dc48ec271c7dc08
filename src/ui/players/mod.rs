//! The dialogs of a server's people: its tables, profiles, leaderboards and the player's own account.

mod account;
mod leaders;
mod profile;
pub mod tables;

pub use account::qr_code;
pub use profile::ProfileView;

use super::{
    build::full_only,
    command::{Dialog, PlayersCommand},
    faces,
    lobby::Link,
    node::{Node, button, el, text},
};
use crate::{
    i18n::{Messages, t},
    protocol::api::{
        Leaderboard, Participant, Period, PlayerId, Profile, PublicTable, Rating, Reason, Tables,
    },
    rules::Preset,
    settings::Settings,
};

/// Something that is asked of a server.
#[derive(Default)]
pub enum Loaded<T> {
    #[default]
    Waiting,
    Ready(T),
    Failed(Option<Reason>),
}

impl<T> From<Result<T, Option<Reason>>> for Loaded<T> {
    fn from(reply: Result<T, Option<Reason>>) -> Loaded<T> {
        reply.map_or_else(Loaded::Failed, Loaded::Ready)
    }
}

impl<T> Loaded<T> {
    pub fn value(&self) -> Option<&T> {
        if let Loaded::Ready(value) = self { Some(value) } else { None }
    }

    pub fn draw(&self, m: &Messages, draw: impl FnOnce(&T) -> Vec<Node>) -> Vec<Node> {
        match self {
            Loaded::Waiting => vec![text("p.waiting", t!(m, "loading"))],
            Loaded::Ready(value) => draw(value),
            Loaded::Failed(reason) => vec![text("p.note.caution", failure(m, *reason))],
        }
    }
}

pub fn failure(m: &Messages, reason: Option<Reason>) -> String {
    reason.map_or_else(|| t!(m, "request.no-answer"), |reason| t!(m, "request" / Reason(reason)))
}

pub enum PlayersView<'a> {
    Online {
        tables: &'a Loaded<Tables<PublicTable>>,
        typed_code: &'a str,
        own_id: Option<&'a PlayerId>,
    },
    Profile(ProfileView<'a>),
    Leaders((Preset, Period), &'a Loaded<Leaderboard>),
    Account(&'a Loaded<Profile>),
    Recovery(Link),
    /// With the name of another player that this browser would lose.
    Recover {
        name: &'a str,
        replaced: Option<&'a str>,
    },
    Delete,
}

/// The dialog, its body and its foot.
pub fn draw(m: &Messages, settings: &Settings, view: &PlayersView) -> (Dialog, Vec<Node>, Option<Node>) {
    full_only();
    match view {
        PlayersView::Online { tables, typed_code, own_id } => {
            (Dialog::Friends, tables::draw(m, settings, tables, typed_code, *own_id), None)
        }
        PlayersView::Profile(view) => (Dialog::Profile, profile::draw(m, settings, view), None),
        PlayersView::Leaders(board, leaders) => (Dialog::Leaders, leaders::draw(m, *board, leaders), None),
        PlayersView::Account(profile) => {
            (Dialog::Account, profile.draw(m, |profile| account::draw(m, settings, profile)), None)
        }
        PlayersView::Recovery(link) => (Dialog::Recovery, account::recovery(m, link), None),
        PlayersView::Recover { name, replaced } => {
            let warning = replaced.map(|name| {
                text(
                    "p.note.caution",
                    t!(
                        m,
                        "recover.replaces",
                        name = if name.is_empty() { t!(m, "guest") } else { name.into() }
                    ),
                )
            });
            let body = std::iter::once(text("p", t!(m, "recover.ask", name = name))).chain(warning).collect();
            (
                Dialog::Recover,
                body,
                Some(account::confirm(m, "button.primary", t!(m, "recover.yes"), PlayersCommand::Recover)),
            )
        }
        PlayersView::Delete => {
            let foot = account::confirm(m, "button.danger", t!(m, "account.delete"), PlayersCommand::Delete);
            (Dialog::DeletePlayer, vec![text("p", t!(m, "account.delete-warning"))], Some(foot))
        }
    }
}

/// A provisional rating has a question mark.
pub fn rating_text(rating: Rating) -> String {
    format!("{}{}", rating.rating, if rating.provisional { "?" } else { "" })
}

pub fn name_of(m: &Messages, person: &Participant) -> String {
    match &*person.name {
        _ if person.former => t!(m, "former-player"),
        "" => t!(m, "seat.bot"),
        name => name.into(),
    }
}

/// A picture, a name and a rating. A lasting player's opens their profile.
pub fn person(m: &Messages, person: &Participant) -> Node {
    let node = match &person.id {
        Some(id) => el("button.person").on_click(PlayersCommand::Profile(id.clone())),
        None => el("span.person"),
    };
    node.child(faces::person(person.picture))
        .child(text("b", name_of(m, person)))
        .children(person.rating.map(|rating| text("small", rating_text(rating))))
}

/// A small button whose name for screen readers says whom it is about.
pub fn button_about(label: String, name: &str, command: impl Into<super::command::Command>) -> Node {
    button("button.small", &label, command).label(format!("{label}: {name}"))
}
