use crate::{
    client::{
        context::Context,
        online::account,
        saves,
        store::{DaysPlayed, Mode, Save, SeatToken},
    },
    rules::Game,
    settings::to_query,
    ui::menu::{MenuView, SavedGame},
};

#[derive(Default)]
pub struct MenuScreen {
    saves: Vec<(Save, Game)>,
    /// Games deleted since the menu appeared, which can still be restored.
    deleted: Vec<(Save, Game)>,
    days_played: DaysPlayed,
    last_table: Option<String>,
}

impl MenuScreen {
    pub fn load(cx: &mut Context) -> MenuScreen {
        account::refresh_waiting(cx);
        let mut menu = MenuScreen::default();
        menu.reload(cx);
        menu
    }

    pub fn reload(&mut self, cx: &mut Context) {
        self.saves = saves::unfinished(cx);
        self.deleted.retain(|(gone, _)| self.saves.iter().all(|(save, _)| save.id != gone.id));
        self.days_played = cx.store.load();
        self.last_table = SeatToken::last_table(&mut cx.store, &cx.address.server, cx.clock.date);
    }

    pub fn delete(&mut self, id: &str, cx: &mut Context) {
        self.deleted.extend(self.saves.extract_if(.., |(save, _)| save.id == id));
        saves::remove(cx, id);
    }

    pub fn restore(&mut self, id: &str, cx: &mut Context) {
        self.deleted.iter().filter(|(save, _)| save.id == id).for_each(|(save, _)| saves::merge(cx, save));
        self.reload(cx);
    }

    /// The latest first.
    pub fn saved_games(&self, cx: &Context) -> Vec<SavedGame> {
        let mut all: Vec<_> = self
            .saves
            .iter()
            .map(|game| (game, false))
            .chain(self.deleted.iter().map(|game| (game, true)))
            .collect();
        all.sort_by_cached_key(|((save, _), _)| u64::MAX - save.saved_at);
        let rows = all.into_iter().map(|((save, game), is_deleted)| SavedGame {
            id: save.id.clone(),
            rules: *game.rules(),
            level: save.level.name(),
            totals: game.totals(),
            date: (cx.window.format_date)(save.saved_at, cx.messages.language()),
            is_practice: save.mode() == Mode::Practice,
            is_deleted,
        });
        rows.collect()
    }

    pub fn view(&self, cx: &Context) -> MenuView {
        MenuView {
            saves: self.saved_games(cx),
            streak: self.days_played.streak(cx.clock.today()),
            has_server: cx.server.is_online(),
            last_table: cx.account.waiting.seats.first().or(self.last_table.as_ref()).cloned(),
            invitations: cx
                .account
                .waiting
                .invitations
                .iter()
                .map(|it| (it.table.clone(), it.from.clone()))
                .collect(),
            review_address: (!cx.window.is_embedded)
                .then(|| format!("review.html?{}", to_query(&cx.settings.carried()))),
        }
    }
}
