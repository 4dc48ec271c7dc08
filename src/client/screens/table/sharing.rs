//! Links and lines that take a game elsewhere: to the review, or to a friend.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::TableScreen;
use crate::{
    client::{context::Context, io::Effect, online::community, store::Mode},
    i18n::{results, t},
    rules::Seat,
    settings::to_query,
};

/// Shared results number the days from the start of 2026.
const FIRST_DAILY: u32 = 20_453;

impl TableScreen {
    /// The day's result as a line to share. It tells nothing of the cards.
    pub(super) fn daily_line(&self, cx: &Context) -> Option<Effect> {
        let (Mode::Daily(day), Some(hand)) = (self.session.mode(), self.presenter.shown.sheet.last()) else {
            return None;
        };
        let f = self.hand_view(cx).formatter;
        let lead = f.scale.signed(f.seating.lead(f.seating.side_of(f.south()), &hand.score));
        let place = cx.account.standing.map(|it| t!(f, "daily.place", place = it.place, count = it.players));
        let line = t!(f, "daily.share", number = day.saturating_sub(FIRST_DAILY), lead = lead);
        let text = place.map_or(line.clone(), |place| format!("{line} {place}"));
        Some(Effect::Share { text, link: cx.address.page.clone() })
    }

    pub(super) fn review_address(&self, cx: &Context) -> Option<String> {
        let (record, settings) = (
            self.session.record().filter(|_| self.session.allows_review())?,
            to_query(&cx.settings.carried()),
        );
        let (seat, hand) = (
            self.presenter.shown.own.map_or(Seat::FIRST, |own| own.seat),
            record.hands.len().saturating_sub(1),
        );
        let own = self.presenter.shown.own.map_or(String::new(), |_| format!("own={seat}&"));
        if let Some(id) = self.session.game_id() {
            return Some(community::game_link(id, &format!("{own}seat={seat}&hand={hand}"), cx));
        }
        let record = BASE64_URL_SAFE_NO_PAD.encode(record.to_json());
        Some(format!("review.html?{settings}&{own}seat={seat}&hand={hand}#record={record}"))
    }

    /// The final score, with a link to the game where a server keeps it, and else to the site.
    pub(super) fn result_line(&self, cx: &Context) -> Effect {
        let (f, shown) = (self.hand_view(cx).formatter, &self.presenter.shown);
        let has_won = results::has_won(&f, shown);
        let totals: Vec<_> = f.sides().map(|side| f.points(shown.totals()[side])).collect();
        let text = t!(f, "over.share", form = has_won, title = f.title(), score = totals.join(" : "));
        let link =
            self.session.game_id().map_or(cx.address.page.clone(), |id| community::shared_link(id, cx));
        Effect::Share { text, link }
    }
}
