use crate::{
    client::{
        context::Context,
        saves,
        store::{DaysPlayed, SeatToken},
    },
    settings::to_query,
    ui::menu::{MenuView, SavedGame},
};

#[derive(Default)]
pub struct MenuScreen {
    /// The latest first.
    pub saves: Vec<SavedGame>,
    days_played: DaysPlayed,
    last_table: Option<String>,
}

impl MenuScreen {
    pub fn load(cx: &mut Context) -> MenuScreen {
        let saves = saves::unfinished(cx).into_iter().map(|(save, game)| SavedGame {
            id: save.id,
            rules: *game.rules(),
            level: save.level.name(),
            totals: game.totals(),
        });
        MenuScreen {
            saves: saves.collect(),
            days_played: cx.store.load(),
            last_table: SeatToken::last_table(&mut cx.store, &cx.address.server, cx.clock.date),
        }
    }

    pub fn view(&self, has_server: bool, cx: &Context) -> MenuView {
        MenuView {
            saves: self.saves.clone(),
            streak: self.days_played.streak(cx.clock.today()),
            has_server,
            last_table: self.last_table.clone(),
            review_address: (!cx.window.is_embedded)
                .then(|| format!("review.html?{}", to_query(&cx.settings.carried()))),
        }
    }
}
