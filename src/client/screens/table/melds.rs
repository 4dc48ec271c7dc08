//! Lays the meld one player after another, and calls it back during the play.

use crate::{
    client::{context::Context, io::Cue},
    i18n::events,
    rules::{Position, Seat},
    table::Millis,
    ui::table::LaidMelds,
};

/// At normal speed: how long a player's meld stands alone, and how much longer for each group in it.
const SEAT_TIME: Millis = 700;
const GROUP_TIME: Millis = 450;

pub struct MeldDisplay {
    pub laid: LaidMelds,
    /// When the next player lays theirs.
    next_at: Option<Millis>,
}

impl MeldDisplay {
    /// The declarer lays first. None before there is one.
    pub fn begin(position: &Position, cx: &mut Context) -> Option<MeldDisplay> {
        let (declarer, _) = position.contract()?;
        if cx.settings.pace(SEAT_TIME) == 0 {
            return Some(MeldDisplay::whole(position, declarer));
        }
        let mut display = MeldDisplay { laid: LaidMelds { count: 0, shown: declarer }, next_at: None };
        display.lay(declarer, position, cx);
        Some(display)
    }

    /// Everyone's is laid, and a small screen shows this seat's.
    pub fn whole(position: &Position, shown: Seat) -> MeldDisplay {
        MeldDisplay { laid: LaidMelds { count: position.seating().players(), shown }, next_at: None }
    }

    pub fn advance(&mut self, position: &Position, cx: &mut Context) {
        if self.next_at.is_some_and(|at| at <= cx.now()) {
            self.lay(position.seating().next(self.laid.shown), position, cx);
        }
        cx.wake_at(self.next_at);
    }

    fn lay(&mut self, seat: Seat, position: &Position, cx: &mut Context) {
        self.laid = LaidMelds { count: self.laid.count + 1, shown: seat };
        let groups = events::grouped(&events::shown_melds(position, seat)).len() as Millis;
        let time = cx.settings.pace(SEAT_TIME + groups * GROUP_TIME).max(1);
        self.next_at = (self.laid.count < position.seating().players()).then_some(cx.now() + time);
        if groups > 0 {
            cx.sound(if events::is_big_meld(position, seat) { Cue::Flourish } else { Cue::Meld });
        }
    }
}
