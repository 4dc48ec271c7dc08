//! Tells of a snapshot that has just been shown: screen readers, the speaker, the statistics and the host page.

use crate::{
    client::{
        context::{Context, STARTED},
        io::{Cue, Effect},
        session::Session,
        store::{GameResult, Mode, Stats},
    },
    i18n::{Formatter, events},
    protocol::embed::{GameKind, HostEvent},
    rules::{Action, Ending},
    table::{Snapshot, Stage},
    ui::notice::Notice,
};

/// `before` is none when the table has only now appeared.
pub fn announce(before: Option<&Snapshot>, shown: &Snapshot, session: &dyn Session, cx: &mut Context) {
    for line in events::since(&Formatter::for_snapshot(&cx.messages, shown, cx.settings.tens), before, shown)
    {
        cx.announce(line);
    }
    play_sounds(before, shown, cx);
    if let Some(result) = shown.winner.and_then(|_| session.result(shown)) {
        cx.store.update(|stats: &mut Stats| stats.add(GameResult { finished_at: cx.clock.date, ..result }));
    }
    // Firefox asks the player, so elsewhere than in Safari this waits for a finished game.
    if shown.winner.is_some() || cx.window.is_safari {
        cx.keep_storage();
    }
    if cx.window.is_safari && cx.window.is_embedded && !session.is_shared() && shown.stage == Stage::Score {
        cx.notify_once(Notice::TemporaryStorage);
    }
    tell_start(shown, session, cx);
    if let Some(before) = before {
        tell_host(before, shown, session, cx);
    }
}

fn play_sounds(before: Option<&Snapshot>, shown: &Snapshot, cx: &mut Context) {
    let position = &shown.position;
    let has_acted = before.is_some_and(|before| before.position.actions().len() < position.actions().len());
    match position.actions().last() {
        None => cx.sound(Cue::Deal),
        Some(Action::Play(_) | Action::Give(_) | Action::Bury(_)) if has_acted => cx.sound(Cue::Card),
        Some(Action::Meld(..) | Action::Dix | Action::Exchange) if has_acted => cx.sound(Cue::Meld),
        Some(Action::NoMeld) if has_acted => cx.sound(Cue::Card),
        Some(_) if has_acted => cx.sound(Cue::Call),
        Some(_) => {}
    }
    if shown.stage == Stage::Over && shown.winner.is_some() {
        let has_lost =
            shown.own.is_some_and(|own| shown.winner != Some(position.seating().side_of(own.seat)));
        cx.sound(if has_lost { Cue::Loss } else { Cue::Win });
    }
}

/// For a hand's score, once its last trick has left the table.
pub fn sound_score(shown: &Snapshot, cx: &mut Context) {
    match shown.position.score() {
        Some(hand) if hand.ending == Ending::MoonMade => cx.sound(Cue::Flourish),
        Some(hand) if hand.contract().is_some() && !hand.made() => cx.sound(Cue::Set),
        _ => {}
    }
}

fn kind_of(session: &dyn Session) -> GameKind {
    match session.mode() {
        Mode::Game => GameKind::Game,
        Mode::Practice => GameKind::Practice,
        Mode::Lesson | Mode::Exercise => GameKind::Lesson,
        Mode::Daily(_) => GameKind::Daily,
    }
}

/// Once for each game that the player opens: the tab remembers it through an undo or a reload.
fn tell_start(shown: &Snapshot, session: &dyn Session, cx: &mut Context) {
    let is_under_way = shown.winner.is_none();
    if is_under_way == cx.tab_value(STARTED).is_some() {
        return;
    }
    cx.set_tab_value(STARTED, is_under_way.then(String::new));
    cx.effects.extend(is_under_way.then(|| {
        Effect::TellHost(HostEvent::GameStart {
            kind: kind_of(session),
            rules: *shown.position.rules(),
            online: session.is_shared(),
            resumed: shown.hand_index() > 0 || !shown.position.actions().is_empty(),
        })
    }));
}

fn tell_host(before: &Snapshot, shown: &Snapshot, session: &dyn Session, cx: &mut Context) {
    let (totals, hands) = (shown.totals(), shown.sheet.len());
    let kind = kind_of(session);
    let scored = shown.sheet.last().filter(|_| hands > before.sheet.len());
    let hand_end = scored.and_then(|hand| {
        Some(HostEvent::HandEnd {
            kind,
            hand: shown.hand_index(),
            score: hand.score,
            totals,
            record: session.record()?,
        })
    });
    let winner = shown.winner.filter(|_| before.winner.is_none());
    let game_end = winner
        .and_then(|winner| Some(HostEvent::GameEnd { kind, winner, totals, record: session.record()? }));
    cx.effects.extend(hand_end.into_iter().chain(game_end).map(Effect::TellHost));
}
