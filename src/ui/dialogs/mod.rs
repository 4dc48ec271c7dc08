//! The modal dialogs, in their common frame.

mod hand;
mod house_rules;
mod learning;
mod navigation;
mod new_game;
mod people;
mod rules;
mod settings;
mod stats;

pub use hand::{HandView, TrumpOdds};
pub use learning::{CourseView, PuzzlesView};
pub use navigation::GameMenuView;
pub use new_game::{Setup, rules_fields};
pub use settings::ClockView;
pub use stats::{ChartedGame, StatsView, Summary};

use super::{
    build::IS_FULL,
    clubs::{self, ClubsView},
    command::{Command, Destination, Dialog, TableCommand},
    controls::{close_button, scroller},
    faces,
    lobby::Link,
    menu::SavedGame,
    node::{Node, button, el, text},
    notice::BadOption,
    players::{self, PlayersView},
};
use crate::{
    i18n::{Messages, t},
    protocol::socket::RoomView,
    rules::{Action, Rules},
    settings::Settings,
};

pub enum DialogView<'a> {
    Menu(GameMenuView),
    NewGame {
        setup: Setup,
        bad_option: Option<&'a BadOption>,
        may_never_end: bool,
        can_start: bool,
    },
    Rules(Rules),
    Melds(Rules),
    Picture,
    Language,
    Course(CourseView),
    Puzzles(PuzzlesView),
    Thousand,
    Settings(ClockView),
    Stats(StatsView),
    Saves(Vec<SavedGame>),
    Players(PlayersView<'a>),
    /// The evening's page, over one of its tables.
    Evening(ClubsView<'a>),
    /// A club's dialogs give their own titles.
    Club {
        title: String,
        body: Vec<Node>,
        foot: Option<Node>,
    },
    Leave {
        /// Whether leaving counts as a loss.
        is_at_stake: bool,
        is_in_event: bool,
    },
    People {
        room: &'a RoomView,
        muted: Vec<u32>,
    },
    OtherDevice(Link),
    Sheet {
        hand: HandView<'a>,
        can_download: bool,
        can_review: bool,
    },
    LastTrick(HandView<'a>),
    ThisHand(HandView<'a>),
    ThrowIn(HandView<'a>),
    Moon(HandView<'a>),
    Odds {
        hand: HandView<'a>,
        odds: &'a [TrumpOdds],
        is_thinking: bool,
    },
    /// With the reason why there are none.
    NoOdds(String),
}

pub fn draw(m: &Messages, settings: &Settings, view: &DialogView, notices: Node) -> Node {
    let confirmation = |confirm| {
        Some(el("div.buttons").child(button("button", t!(m, "play-on"), Command::Close)).child(confirm))
    };
    let (dialog, body, foot) = match view {
        DialogView::People { .. }
        | DialogView::OtherDevice(_)
        | DialogView::Leave { .. }
        | DialogView::Club { .. }
            if !IS_FULL =>
        {
            unreachable!()
        }
        DialogView::Menu(menu) => (Dialog::Menu, navigation::game_menu(m, settings, menu), None),
        DialogView::NewGame { setup, bad_option, may_never_end, can_start } => {
            let play = text("button.primary", t!(m, "static.play"));
            let play = if bad_option.is_some() {
                play.flag("disabled", true)
            } else {
                play.on_click(Destination::NewGame)
            };
            (
                Dialog::NewGame,
                new_game::draw(m, settings, setup, *bad_option, *may_never_end),
                can_start.then_some(play),
            )
        }
        DialogView::People { room, muted } => (Dialog::People, people::draw(m, room, muted), None),
        DialogView::OtherDevice(link) => (Dialog::OtherDevice, people::other_device(m, link), None),
        DialogView::NoOdds(why) => (Dialog::Odds, vec![text("p", why)], None),
        DialogView::Rules(in_force) => (Dialog::Rules, rules::draw(m, settings, in_force), None),
        DialogView::Melds(in_force) => (Dialog::Melds, rules::meld_chart(m, settings, in_force), None),
        DialogView::Language => (Dialog::Language, vec![settings::languages(settings)], None),
        DialogView::Course(view) => (Dialog::Course, learning::course(m, view), None),
        DialogView::Puzzles(view) => {
            let (body, foot) = learning::puzzles(m, view);
            (Dialog::Puzzles, body, foot)
        }
        DialogView::Thousand => (Dialog::Thousand, learning::thousand(m), None),
        DialogView::Picture => (Dialog::Picture, vec![faces::picker(m, settings.picture)], None),
        DialogView::Settings(clock) => (Dialog::Settings, settings::draw(m, settings, clock), None),
        DialogView::Stats(stats) => (Dialog::Stats, stats::draw(m, stats, settings.tens), None),
        DialogView::Saves(saves) => (Dialog::Saves, navigation::saves(m, settings, saves), None),
        DialogView::Players(view) => players::draw(m, settings, view),
        DialogView::Evening(view) => (Dialog::Evening, clubs::evening_cards(view), None),
        DialogView::Club { title, body, foot } => {
            return frame(m, Dialog::Club, title, body.clone(), foot.clone(), notices).key(title);
        }
        DialogView::Leave { is_at_stake, is_in_event } => {
            let warning = if *is_in_event { t!(m, "club.leave-table") } else { t!(m, "leave.warning") };
            let loss = is_at_stake.then(|| text("p.note.caution", t!(m, "leave.rated")));
            let leave = button("button.danger", t!(m, "leave"), Destination::Menu);
            (Dialog::Leave, loss.into_iter().chain([text("p", warning)]).collect(), confirmation(leave))
        }
        DialogView::Sheet { hand, can_download, can_review } => {
            let buttons = el("div.buttons")
                .child(button("button", t!(m, "download"), TableCommand::Download))
                .children(can_review.then(|| button("button", t!(m, "review"), TableCommand::Review)));
            let sheet = &hand.snapshot.sheet;
            (Dialog::Sheet, hand::sheet(hand), (*can_download && !sheet.is_empty()).then_some(buttons))
        }
        DialogView::LastTrick(hand) => (Dialog::LastTrick, hand::last_trick(hand), None),
        DialogView::ThisHand(hand) => (Dialog::ThisHand, hand::this_hand(hand, settings.counts), None),
        DialogView::ThrowIn(hand) => {
            let throw_in = button("button.danger", t!(m, "throw-in"), TableCommand::Act(Action::ThrowIn));
            (Dialog::ThrowIn, hand::throw_in(hand), confirmation(throw_in))
        }
        DialogView::Moon(hand) => {
            let is_sure = hand.snapshot.decision().is_some_and(|own| own.winning_lead().is_some());
            let selector = if is_sure { "button.primary" } else { "button" };
            let moon = button(selector, t!(m, "moon"), TableCommand::Act(Action::Moon));
            (Dialog::Moon, hand::moon(hand), confirmation(moon))
        }
        DialogView::Odds { hand, odds, is_thinking } => {
            (Dialog::Odds, hand::odds(hand, odds, *is_thinking), None)
        }
    };
    frame(m, dialog, &t!(m, "dialog" / Dialog(dialog)), body, foot, notices)
}

fn frame(
    m: &Messages,
    dialog: Dialog,
    title: &str,
    body: Vec<Node>,
    foot: Option<Node>,
    notices: Node,
) -> Node {
    el("dialog.paper")
        .key(dialog)
        .attr("data-dialog", dialog)
        .label(title)
        .child(el("header").child(text("h2", title)).child(close_button(m, Command::Close)))
        .child(notices)
        .child(scroller("div.body", title.into()).children(body))
        .children(foot.map(|foot| el("div.foot").child(foot)))
}
