//! A club's pages: the list of one's clubs, a club, an evening, a round's results and the standings.

mod club;
pub mod command;
mod dialogs;
mod entrance;
mod evening;
mod forms;
mod parts;
mod round;
mod standings;
mod tables;

pub use dialogs::dialog;
pub use evening::evening_cards;
pub use standings::Scoring;

use self::command::{ClubDialog, ClubPage};
use super::{
    build::full_only,
    command::{Command, Destination},
    controls::scroller,
    lobby::Link,
    node::{Node, button, el, text},
    notice::BadOption,
    players::{Loaded, failure},
};
use crate::{
    i18n::{Language, Messages, t},
    protocol::{
        api::Reason,
        clubs::{Club, ClubList, ClubSummary, EventView, RoundView, Season},
    },
    settings::Settings,
    table::Millis,
};

/// What a server gave for a page.
pub enum PageData {
    List(ClubList),
    Invitation(ClubSummary),
    Club(Club),
    Season(Season),
    Event(EventView),
    Round(RoundView),
}

pub struct ClubsView<'a> {
    pub messages: &'a Messages,
    pub settings: &'a Settings,
    pub page: &'a ClubPage,
    pub data: &'a Loaded<PageData>,
    pub dialog: Option<&'a ClubDialog>,
    pub bad_option: Option<&'a BadOption>,
    /// Empty if this browser has no player yet.
    pub own_id: &'a str,
    pub typed_name: &'a str,
    /// The club's link, once its page has been read.
    pub link: Option<Link>,
    /// The time since the data arrived.
    pub age: Millis,
    /// Whether the last attempt to read it again failed.
    pub is_stale: bool,
    /// Whether it is shown over a table, which has to be left first to go elsewhere.
    pub is_at_table: bool,
    /// Whether the round on show was dealt as its commitment promised, if this tab played in it.
    pub is_deal_honest: Option<bool>,
    pub may_ask_to_notify: bool,
    pub can_fill_screen: bool,
    pub format_day: fn(Millis, Language) -> String,
}

impl ClubsView<'_> {
    fn date(&self, time: i64) -> String {
        (self.format_day)(time.cast_unsigned(), self.messages.language())
    }

    fn is_own(&self, id: &Option<String>) -> bool {
        id.as_deref() == Some(self.own_id)
    }

    fn stale_warning(&self) -> Option<Node> {
        self.is_stale.then(|| text("p.note.caution", t!(self.messages, "club.stale")).attr("role", "alert"))
    }
}

/// The heading, the way back and the cards of a page.
struct Sheet {
    title: String,
    back: Command,
    /// The main cards, and those that stand beside them on a wide screen.
    columns: [Vec<Node>; 2],
}

pub fn draw(view: &ClubsView) -> Node {
    full_only();
    let m = view.messages;
    let Sheet { title, back, columns } = match (view.data, view.page) {
        (Loaded::Ready(PageData::Event(event)), ClubPage::Projector(_)) => {
            return standings::projector(view, event);
        }
        (Loaded::Ready(PageData::List(list)), _) => entrance::list(view, list),
        (Loaded::Ready(PageData::Invitation(club)), _) => entrance::invitation(view, club),
        (Loaded::Ready(PageData::Club(club)), _) => club::page(view, club),
        (Loaded::Ready(PageData::Event(event)), _) => evening::page(view, event),
        (Loaded::Ready(PageData::Season(season)), ClubPage::Season(id, number)) => {
            standings::season(view, season, id, *number)
        }
        (Loaded::Ready(PageData::Round(round)), ClubPage::Round(id, number)) => {
            round::page(view, round, id, *number)
        }
        (data, page) => {
            let line = match (data, page) {
                (Loaded::Failed(Some(Reason::NotFound)), ClubPage::Invitation(_)) => t!(m, "club.bad-link"),
                (Loaded::Failed(Some(Reason::NotFound)), _) => t!(m, "club.gone"),
                (Loaded::Failed(Some(Reason::NotYours)), ClubPage::Invitation(_)) => t!(m, "club.removed"),
                (Loaded::Failed(Some(Reason::NotYours | Reason::BadKey)), _) => t!(m, "club.members-only"),
                (Loaded::Failed(reason), _) => failure(m, *reason),
                _ => t!(m, "loading"),
            };
            let back = if *page == ClubPage::List { Destination::Menu.into() } else { ClubPage::List.into() };
            let card = el("section.paper.sheet-card").child(text("p", line).attr("role", "status"));
            Sheet { title: t!(m, "clubs"), back, columns: [vec![card], Vec::new()] }
        }
    };
    let columns =
        columns.into_iter().filter(|cards| !cards.is_empty()).map(|cards| el("div.cards").children(cards));
    el("div.club")
        .key(view.page)
        .attr("data-page", view.page)
        .child(
            el("header")
                .child(button("button.small", t!(m, "club.back"), back).default_focus())
                .child(text("h1", &title)),
        )
        .children(view.stale_warning())
        .child(scroller("div.sheets", title).children(columns))
}
