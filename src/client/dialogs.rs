//! The view model of the dialog that is open.

use super::{
    clubs,
    context::Context,
    learning, online,
    screens::Screen,
    store::{Mode, Progress, Stats},
};
use crate::{
    coach::may_never_end,
    table::OnTimeout,
    ui::{
        build::IS_FULL,
        clubs::dialog as club_dialog,
        command::Dialog,
        dialogs::{ChartedGame, ClockView, DialogView, GameMenuView, Setup, StatsView, Summary},
    },
};

const CHARTED_GAMES: usize = 30;

/// What dialogs show from the store, as it was when one was last opened.
#[derive(Default)]
pub struct Records {
    stats: Stats,
    progress: Progress,
}

impl Records {
    /// Reads what the dialog on top needs.
    pub fn load(&mut self, cx: &mut Context) {
        match cx.dialogs.last() {
            Some(Dialog::Stats) => self.stats = cx.store.load(),
            Some(Dialog::Course | Dialog::Puzzles) if IS_FULL => self.progress = cx.store.load(),
            _ => {}
        }
    }
}

/// None when the dialog is about a screen that is no longer there.
pub fn view<'a>(
    dialog: Dialog,
    screen: &'a Screen,
    records: &Records,
    cx: &'a Context,
) -> Option<DialogView<'a>> {
    let (session, settings) = (screen.session(), &cx.settings);
    let is_shared = session.is_some_and(|session| session.is_shared());
    let clock = ClockView {
        seconds: settings.turn_time.div_ceil(1000),
        on_timeout: settings.on_timeout.unwrap_or(OnTimeout::Forfeit),
        is_fixed: false,
    };
    // A single hand has no clock of its own to set.
    let in_force = session.and_then(|session| {
        session.setup().filter(|_| dialog != Dialog::Settings || !session.mode().is_single_hand())
    });
    Some(match (dialog, screen) {
        (Dialog::NewGame, _) => {
            let setup = in_force.filter(|_| is_shared).unwrap_or(Setup {
                rules: settings.rules,
                level: Some(settings.level),
                clock,
            });
            DialogView::NewGame {
                may_never_end: may_never_end(&setup.rules),
                setup,
                bad_option: cx.bad_option(),
                can_start: !is_shared && !cx.dialogs.contains(&Dialog::Friends),
            }
        }
        (Dialog::Rules, _) => DialogView::Rules(
            in_force.map(|setup| setup.rules).or(cx.clubs.rules()).unwrap_or(settings.rules),
        ),
        (Dialog::Evening, _) => DialogView::Evening(clubs::view(true, cx)),
        (Dialog::Club, _) => {
            let (title, body, foot) = club_dialog(&clubs::view(session.is_some(), cx))?;
            DialogView::Club { title, body, foot }
        }
        (Dialog::Melds, _) => DialogView::Melds(in_force.map_or(settings.rules, |setup| setup.rules)),
        (Dialog::Language, _) => DialogView::Language,
        (Dialog::Course, _) => DialogView::Course(learning::course_view(&records.progress)),
        (Dialog::Puzzles, _) => DialogView::Puzzles(learning::puzzles_view(&records.progress, cx)),
        (Dialog::Thousand, _) => DialogView::Thousand,
        (Dialog::Picture, _) => DialogView::Picture,
        (Dialog::Settings, _) => DialogView::Settings(in_force.map_or(clock, |setup| setup.clock)),
        (Dialog::People | Dialog::OtherDevice, _) => session?.dialog_view(dialog, cx)?,
        (Dialog::Stats, _) => DialogView::Stats(stats_view(&records.stats, cx)),
        (
            Dialog::Friends
            | Dialog::Profile
            | Dialog::Leaders
            | Dialog::Account
            | Dialog::Recovery
            | Dialog::Recover
            | Dialog::DeletePlayer,
            _,
        ) => DialogView::Players(online::dialog_view(dialog, cx)?),
        (Dialog::Leave, _) => session?.dialog_view(dialog, cx)?,
        (Dialog::Menu, _) => DialogView::Menu(GameMenuView {
            can_fill_screen: cx.window.can_fill_screen,
            offers_own_tab: cx.window.is_embedded && !is_shared,
            is_shared,
            is_exercise: IS_FULL && session.is_some_and(|session| session.mode() == Mode::Exercise),
            is_in_event: session.and_then(|session| session.room()).is_some_and(|room| room.event.is_some()),
        }),
        (Dialog::Saves, Screen::Menu(menu)) => DialogView::Saves(menu.saved_games(cx)),
        (Dialog::Sheet, Screen::Table(table)) => {
            let hand = table.hand_view(cx);
            let is_between_hands = !is_shared || hand.snapshot.position.ending().is_some();
            let can_download = table.session.record().is_some();
            DialogView::Sheet {
                can_download,
                can_review: is_between_hands && table.session.allows_review(),
                hand,
            }
        }
        (Dialog::LastTrick, Screen::Table(table)) => DialogView::LastTrick(table.hand_view(cx)),
        (Dialog::ThisHand, Screen::Table(table)) => DialogView::ThisHand(table.hand_view(cx)),
        (Dialog::ThrowIn, Screen::Table(table)) => DialogView::ThrowIn(table.hand_view(cx)),
        (Dialog::Moon, Screen::Table(table)) => DialogView::Moon(table.hand_view(cx)),
        (Dialog::Odds, Screen::Table(table)) => table.odds_view(cx),
        (
            Dialog::Saves
            | Dialog::Sheet
            | Dialog::LastTrick
            | Dialog::ThisHand
            | Dialog::ThrowIn
            | Dialog::Moon
            | Dialog::Odds,
            _,
        ) => return None,
    })
}

fn stats_view(Stats(games): &Stats, cx: &Context) -> StatsView {
    let mut summaries: Vec<Summary> = Vec::new();
    for game in games {
        let (preset, has_house_rules) = (game.rules.trim_end_matches('+'), game.rules.ends_with('+'));
        let is_its_row = |row: &Summary| {
            (&row.level, &*row.preset, row.has_house_rules) == (&game.level, preset, has_house_rules)
        };
        let row = match summaries.iter().position(is_its_row) {
            Some(index) => &mut summaries[index],
            None => summaries.push_mut(Summary {
                level: game.level.clone(),
                preset: preset.into(),
                has_house_rules,
                best: game.best,
                ..Summary::default()
            }),
        };
        row.games += 1;
        row.wins += u64::from(game.won);
        row.helped += u64::from(game.helped);
        row.bids += u64::from(game.bids);
        row.made += u64::from(game.made);
        row.hands += u64::from(game.hands);
        row.meld += u64::from(game.meld);
        row.best = row.best.max(game.best);
    }
    let recent = games[games.len().saturating_sub(CHARTED_GAMES)..].iter();
    let recent = recent.map(|game| ChartedGame { won: game.won, helped: game.helped, margin: game.margin });
    StatsView {
        recent: recent.collect(),
        summaries,
        is_storage_at_risk: cx.window.is_safari && cx.window.is_storage_kept != Some(true),
    }
}
