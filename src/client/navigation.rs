//! Moving between screens: starting, resuming, joining and leaving games.

use super::{
    clubs,
    context::{Context, STARTED, TabState},
    io::Effect,
    learning::{Collection, Exercise},
    online::community,
    saves,
    screens::{MenuScreen, Screen, TableScreen},
    session::{Admission, LocalSession, RemoteSession, Session, Update},
    store::{DecodeError, Mode, Save},
};
use crate::{
    bots::Level,
    rules::{Action, Game, Rules, Seed},
    settings::Setting,
    table::Snapshot,
    ui::{
        build::{IS_FULL, full_only},
        clubs::command::ClubPage,
        command::{Destination, Dialog, ExerciseId},
        notice::{Notice, Scope},
    },
};

/// An ordinary shuffle, picked because the player deals and holds a run, a pinochle and side aces.
const LESSON_SEED: u64 = 34_533;

/// A screen, or why there is none to go to but the menu.
type Outcome = Result<Screen, Option<Notice>>;

/// Where the address leads, or else the game that this tab was at.
pub fn first_screen(cx: &mut Context) -> Screen {
    let fragment = cx.address.fragment.clone();
    let credentials = fragment.strip_prefix("player=");
    let club_page = club_page(cx);
    let is_online = credentials.is_some()
        || club_page.is_some()
        || clubs::is_remembered(cx)
        || cx.address.invitation.is_some()
        || matches!(cx.tab_state(), Some(TabState::Online(_)));
    let is_learning = matches!(cx.tab_state(), Some(TabState::Solo(id)) if Mode::of(&id) == Mode::Exercise);
    if (is_online || is_learning) && !IS_FULL {
        cx.load_full_build(String::new());
        return or_menu(Err(None), cx);
    }
    if let Some(credentials) = credentials {
        cx.effects.push(Effect::ClearAddress);
        community::recover(credentials, cx);
        return or_menu(Err(None), cx);
    }
    if is_online {
        clubs::restore(cx);
    }
    if let Some(page) = club_page.filter(|_| IS_FULL) {
        cx.set_tab_state(None);
        cx.effects.extend(matches!(page, ClubPage::Invitation(_)).then_some(Effect::ClearAddress));
        clubs::show(page, cx);
        return Screen::Clubs;
    }
    let outcome = match (cx.address.invitation.clone(), Save::from_fragment(&fragment), cx.tab_state()) {
        // A reload keeps the tab's own seat, which may not be the browser's.
        (Some(code), _, Some(TabState::Online(way_back)))
            if fragment.is_empty() && way_back.starts_with(&format!("{code}#")) =>
        {
            remote(Admission::join(&way_back, false, cx), cx)
        }
        (Some(code), ..) => {
            // A seat's token must not stay in the address, from where it could be passed on as an invitation.
            cx.effects.extend(
                (!fragment.is_empty()).then(|| Effect::ReplaceAddress(cx.address.without_fragment())),
            );
            remote(
                Admission::join(&format!("{code}#{fragment}"), cx.address.parameter("watch").is_some(), cx),
                cx,
            )
        }
        (_, Some(save), _) => {
            cx.effects.push(Effect::ClearAddress);
            take_over(save, cx)
        }
        (.., Some(TabState::Solo(id))) if is_learning => {
            let restored = Exercise::restore(cx).zip(saves::read(cx, &id));
            restored.ok_or(None).and_then(|(exercise, save)| with_exercise(exercise, save, cx))
        }
        (.., Some(TabState::Solo(id))) => resume(&id, cx).or(Err(None)),
        (.., Some(TabState::Online(code))) => remote(Admission::join(&code, false, cx), cx),
        (None, None, None) if cx.clubs.page().is_some() => Ok(Screen::Clubs),
        (None, None, None) => Err(None),
    };
    or_menu(outcome, cx)
}

fn club_page(cx: &Context) -> Option<ClubPage> {
    // A link in a message often takes the sentence's last sign with it.
    let id =
        |name| Some(cx.address.parameter(name)?.chars().take_while(char::is_ascii_alphanumeric).collect());
    id("club").map(ClubPage::Invitation).or_else(|| id("projector").map(ClubPage::Projector))
}

fn or_menu(outcome: Outcome, cx: &mut Context) -> Screen {
    outcome.unwrap_or_else(|notice| {
        notice.into_iter().for_each(|notice| cx.notify(notice));
        Screen::Menu(MenuScreen::load(cx))
    })
}

pub fn go(screen: &mut Screen, destination: Destination, cx: &mut Context) {
    // The static menu's Play can arrive after a reload has returned to the game.
    if destination == Destination::LatestSaveOrNewGame && screen.session().is_some() {
        return;
    }
    // A table that a club led to leads back to it.
    let destination = match (destination, cx.clubs.page()) {
        (Destination::Menu, Some(page)) if screen.session().is_some() => Destination::Club(page.clone()),
        (destination, _) => destination,
    };
    if !matches!(
        destination,
        Destination::Club(_) | Destination::ClubTable | Destination::Join(_) | Destination::Watch(_)
    ) {
        clubs::close(cx);
    }
    let left = screen.take_session().and_then(|mut session| {
        session.close(cx);
        session.handover(cx)
    });
    if let (Destination::Join(code), Some(Dialog::Friends)) = (&destination, cx.dialogs.last()) {
        cx.typed_code.clone_from(code);
    }
    cx.dialogs.clear();
    cx.notices.retain(|notice| notice.scope() == Scope::Page);
    cx.set_tab_state(None);
    cx.set_tab_value(STARTED, None);
    cx.window.call = None;
    cx.community.invited.clear();
    let outcome = match destination {
        Destination::Menu => Err(None),
        Destination::NewGame => new_game(cx).and_then(|save| local(save, true, cx)),
        Destination::GameAfterLesson => new_game(cx).and_then(|save| local(save, false, cx)),
        Destination::UntimedGame => {
            cx.choose(Setting::TurnTime(0));
            new_game(cx).and_then(|save| local(save, false, cx))
        }
        Destination::PastTimeout => {
            left.and_then(|save| past_timeout(save, cx)).ok_or(None).and_then(|save| local(save, false, cx))
        }
        Destination::LatestSave => resume_latest(cx),
        Destination::LatestSaveOrNewGame => resume_latest(cx).or_else(|_| local(new_game(cx)?, true, cx)),
        Destination::Save(id) => resume(&id, cx),
        Destination::Lesson => lesson(cx).ok_or(None).and_then(|save| local(save, false, cx)),
        Destination::Course => {
            cx.dialogs.push(Dialog::Course);
            Err(None)
        }
        Destination::Exercise(id) => exercise(id, cx),
        Destination::Daily => daily(cx),
        Destination::Host => remote(Admission::host(cx.settings.rules, cx), cx),
        Destination::ClubTable => {
            remote(Admission::host(cx.clubs.start_hosting().unwrap_or_default(), cx), cx)
        }
        Destination::Club(page) => {
            clubs::show(page, cx);
            Ok(Screen::Clubs)
        }
        Destination::Quick => remote(Admission::quick(cx), cx),
        Destination::Join(code) => remote(Admission::join(&code, false, cx), cx),
        Destination::Watch(code) => remote(Admission::join(&code, true, cx), cx),
    };
    *screen = or_menu(outcome, cx);
}

/// Moves the session to the screen that its update needs.
pub fn follow(screen: &mut Screen, update: Update, cx: &mut Context) {
    let snapshot = match update {
        Update::Closed(notice) => {
            go(screen, Destination::Menu, cx);
            cx.dialogs.extend((!cx.typed_code.is_empty()).then_some(Dialog::Friends));
            return notice.into_iter().for_each(|notice| cx.notify(notice));
        }
        Update::NewTable(snapshot) | Update::Next(snapshot) => Some(snapshot),
        Update::Lobby => None,
    };
    cx.typed_code.clear();
    if matches!(screen, Screen::Table(_)) || snapshot.is_some() {
        // An organiser may be busy with the evening when their own table starts.
        cx.dialogs.retain(|dialog| matches!(dialog, Dialog::Evening | Dialog::Club));
        cx.dismiss(Notice::Copied.kind());
    }
    if let Some(session) = screen.take_session() {
        *screen = match snapshot {
            Some(snapshot) => table(session, snapshot, cx),
            None => Screen::Lobby(session),
        };
    }
}

fn table(session: Box<dyn Session>, first: Snapshot, cx: &mut Context) -> Screen {
    let mut table = TableScreen::new(session, first, cx.now());
    table.step_shown(None, cx);
    Screen::Table(Box::new(table))
}

fn local(save: Save, may_have_clock: bool, cx: &mut Context) -> Outcome {
    let mut session = LocalSession::new(save, cx).ok_or(None)?;
    if !may_have_clock {
        session.remove_clock(cx.now());
    }
    cx.window.is_paused_by_host = false;
    session.open(cx);
    let first = session.snapshot(cx.now());
    Ok(table(Box::new(session), first, cx))
}

fn remote(admission: Admission, cx: &mut Context) -> Outcome {
    full_only();
    Ok(Screen::Lobby(Box::new(RemoteSession::new(admission, cx))))
}

fn dealt(mode: Mode, rules: Rules, level: Level, seed: Seed, cx: &Context) -> Option<Save> {
    Some(Save::new(
        mode.new_id(cx.random_seed())?,
        Game::from_seed(rules, &seed).record(),
        level,
        seed,
        cx.clock.date,
    ))
}

fn new_game(cx: &mut Context) -> Result<Save, Option<Notice>> {
    saves::prune(cx);
    let seed = cx.address.seed.or_else(|| cx.random_seed());
    seed.and_then(|seed| dealt(Mode::Game, cx.settings.rules, cx.settings.level.into(), seed, cx))
        .ok_or(Some(Notice::NoRandomness))
}

pub fn lesson(cx: &Context) -> Option<Save> {
    dealt(Mode::Lesson, Rules::default(), Level::Easy, Seed::from_number(LESSON_SEED), cx)
}

fn exercise(id: ExerciseId, cx: &mut Context) -> Outcome {
    full_only();
    saves::prune(cx);
    let Some((exercise, record)) = Exercise::begin(id, cx) else {
        // There are no more, or they are still on their way.
        Collection::load(cx);
        cx.dialogs.extend([Dialog::Course, Dialog::Puzzles]);
        return Err(None);
    };
    let id = Mode::Exercise.new_id(cx.random_seed()).ok_or(Some(Notice::NoRandomness))?;
    // The guide talks about the learner's cards, which the meld would hide.
    with_exercise(
        exercise,
        Save { is_read: true, ..Save::new(id, record, Level::Easy, Seed::from_number(0), cx.clock.date) },
        cx,
    )
}

fn with_exercise(exercise: Exercise, save: Save, cx: &mut Context) -> Outcome {
    let mut screen = local(save, false, cx)?;
    if let Screen::Table(table) = &mut screen {
        table.exercise = Some(exercise);
    }
    Ok(screen)
}

/// Today's deal goes on where it was left, since it is played once.
fn daily(cx: &mut Context) -> Outcome {
    saves::prune(cx);
    let today = cx.clock.today();
    let fresh = dealt(
        Mode::Daily(today),
        Rules::default(),
        Level::Expert,
        Seed::from_number(Mode::daily_seed(today)),
        cx,
    )
    .ok_or(None)?;
    local(saves::read(cx, &fresh.id).unwrap_or(fresh), false, cx)
}

/// A practice game from the position in which the player's time ran out.
fn past_timeout(mut lost: Save, cx: &Context) -> Option<Save> {
    lost.record.hands.last_mut()?.actions.pop_if(|action| *action == Action::Timeout)?;
    Some(Save {
        is_read: true,
        ..Save::new(
            Mode::Practice.new_id(cx.random_seed())?,
            lost.record,
            lost.level,
            lost.seed,
            cx.clock.date,
        )
    })
}

fn resume(id: &str, cx: &mut Context) -> Outcome {
    local(saves::read(cx, id).ok_or(Notice::GameGone)?, true, cx)
}

fn resume_latest(cx: &mut Context) -> Outcome {
    let (save, _) =
        saves::unfinished(cx).into_iter().find(|(save, _)| save.mode() == Mode::Game).ok_or(None)?;
    local(save, true, cx)
}

/// Opens a game that another page has handed to this one.
fn take_over(save: Result<Save, DecodeError>, cx: &mut Context) -> Outcome {
    let save = save.map_err(|error| {
        if matches!(error, DecodeError::Newer(_)) { Notice::Outdated } else { Notice::BadLink }
    })?;
    if cx.settings.name.is_empty() && !save.name.is_empty() {
        cx.choose(Setting::player_name(&save.name));
    }
    saves::merge(cx, &save);
    resume(&save.id, cx)
}
