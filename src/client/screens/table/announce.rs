//! Tells of a snapshot that has just been shown: screen readers, the speaker, the statistics and the host page.

use crate::{
    client::{
        context::Context,
        io::{Cue, Effect},
        session::Session,
        store::Stats,
    },
    i18n::{Formatter, events},
    protocol::embed::HostEvent,
    rules::Action,
    table::{Snapshot, Stage},
};

/// `before` is none when the table has only now appeared.
pub fn announce(before: Option<&Snapshot>, shown: &Snapshot, session: &dyn Session, cx: &mut Context) {
    for line in events::since(&Formatter::for_snapshot(&cx.messages, shown, cx.settings.tens), before, shown)
    {
        cx.announce(line);
    }
    play_sounds(before, shown, cx);
    if let Some(result) = shown.winner.and_then(|_| session.result(shown)) {
        cx.store.update(|stats: &mut Stats| stats.add(result));
    }
    if let Some(before) = before {
        tell_host(before, shown, session, cx);
    }
}

fn play_sounds(before: Option<&Snapshot>, shown: &Snapshot, cx: &mut Context) {
    let position = &shown.position;
    let has_acted = before.is_some_and(|before| before.position.actions().len() < position.actions().len());
    match position.actions().last() {
        None => cx.sound(Cue::Deal),
        Some(Action::Play(_) | Action::Give(_)) if has_acted => cx.sound(Cue::Card),
        Some(_) if has_acted => cx.sound(Cue::Call),
        Some(_) => {}
    }
    if shown.stage == Stage::Over {
        let has_lost =
            shown.own.is_some_and(|own| shown.winner != Some(position.seating().side_of(own.seat)));
        cx.sound(if has_lost { Cue::Loss } else { Cue::Win });
    }
}

fn tell_host(before: &Snapshot, shown: &Snapshot, session: &dyn Session, cx: &mut Context) {
    let (totals, hands) = (shown.totals(), shown.sheet.len());
    let scored = shown.sheet.last().filter(|_| hands > before.sheet.len());
    let hand_end = scored.and_then(|hand| {
        Some(HostEvent::HandEnd { hand: hands - 1, score: hand.score, totals, record: session.record()? })
    });
    let winner = shown.winner.filter(|_| before.winner.is_none());
    let game_end =
        winner.and_then(|winner| Some(HostEvent::GameEnd { winner, totals, record: session.record()? }));
    cx.effects.extend(hand_end.into_iter().chain(game_end).map(Effect::TellHost));
}
