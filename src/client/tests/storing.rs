use super::tab::{DAY, Memory, QUICK, START, Tab};
use crate::client::{
    Effect, Input, Storage,
    store::{DaysPlayed, SeatToken},
};

fn in_play(storage: &Memory) -> Tab {
    let mut tab = Tab::sharing(QUICK, storage);
    tab.click("start").play_until("play").click("play");
    tab
}

fn save_key(storage: &Memory) -> String {
    storage.keys().into_iter().find(|key| key.starts_with("pinochle:save:")).unwrap()
}

#[test]
fn a_reload_after_any_move_changes_nothing() {
    let query = "speed=instant&level=easy&seed=3&rules=standard";
    let (mut steady, mut reloaded) = (Tab::open(query), Tab::open(query));
    steady.click("start").play_until("score");
    reloaded.click("start");
    while reloaded.phase() != "score" {
        let before = reloaded.actions();
        reloaded = reloaded.reload();
        assert_eq!(reloaded.actions(), before);
        while reloaded.actions() == before {
            reloaded.step();
        }
    }
    assert_eq!(reloaded.actions(), steady.actions());
}

#[test]
fn a_new_visit_offers_the_game_and_another_table_does_not() {
    let storage = Memory::default();
    let left = in_play(&storage).actions();
    assert_eq!(Tab::sharing("id=other", &storage).values("data-action"), ["start"]);
    assert_eq!(Tab::sharing(QUICK, &storage).click("continue").actions(), left);
}

#[test]
fn two_tabs_keep_their_own_games() {
    let storage = Memory::default();
    let (mut first, second) = (in_play(&storage), in_play(&storage));
    let played = [first.click("play").actions(), second.actions()];
    assert_eq!([first.reload().actions(), second.reload().actions()], played);
}

#[test]
fn a_tab_that_is_overtaken_stops_and_can_take_the_game_back() {
    let storage = Memory::default();
    let mut first = in_play(&storage);
    let mut second = Tab::visit(&format!("?{QUICK}"), &storage, START + DAY);
    let further = second.click("continue").click("play").click("play").actions();
    let saved = storage.get(&save_key(&storage));
    first.click("play").wait(100_000);
    first.assert_shows("gone on in another tab");
    assert_eq!(storage.get(&save_key(&storage)), saved);
    assert_eq!(first.click("resume").actions(), further);
}

#[test]
fn without_storage_the_game_plays_on_says_so_once_and_moves_to_its_own_tab() {
    let mut tab = Tab::sharing(
        &format!("{QUICK}&host=x&on-timeout=autoplay&player-name=Ann"),
        &Memory { is_full: true, ..Memory::default() },
    );
    tab.click("start").click("dismiss no-storage").play_until("play").click("play");
    assert!(tab.app.cx.notices.is_empty());
    let played = tab.actions();
    assert_eq!(tab.click("open menu").click("leave").click("continue").actions(), played);

    let Some(Effect::OpenTab(link)) = tab.click("open menu").click("own-tab").effects().pop() else {
        panic!()
    };
    let link = link.split_once('?').unwrap().1;
    let own = Tab::open(link);
    assert_eq!(
        (own.actions(), &own.app.settings().name, own.app.settings().on_timeout),
        (played, &tab.app.settings().name, tab.app.settings().on_timeout)
    );
    Tab::open(&link[..link.len() - 40]).assert_shows("incomplete or damaged");
}

#[test]
fn a_damaged_or_newer_save_is_kept_aside_with_a_message() {
    for (from, to, message) in [
        ("}]}}}", "", "damaged"),
        ("\"pass\"", "\"play AS\"", "damaged"),
        ("\"version\":1", "\"version\":7", "format 7"),
    ] {
        let mut storage = Memory::default();
        let tab = in_play(&storage);
        let key = save_key(&storage);
        let spoiled = storage.get(&key).unwrap().replacen(from, to, 1);
        storage.set(&key, &spoiled);
        let mut tab = tab.reload();
        tab.assert_shows(message);
        tab.click("start");
        // A newer one stays where the newer release looks for it.
        let place = if message == "format 7" { key } else { format!("pinochle:aside:0:{key}") };
        assert_eq!(storage.get(&place), Some(spoiled));
    }
}

#[test]
fn what_cannot_be_moved_aside_is_left_where_it_is() {
    let mut storage = Memory::default();
    storage.set("pinochle:settings:", "{");
    let mut tab = Tab::sharing(QUICK, &Memory { is_full: true, ..storage.clone() });
    tab.click("start");
    assert_eq!(storage.get("pinochle:settings:").as_deref(), Some("{"));
}

#[test]
fn a_choice_is_remembered_until_the_address_says_something_new() {
    let storage = Memory::default();
    let mut tab = Tab::sharing("rules=standard", &storage);
    tab.click("open new-game").click("set rules double-deck").enter("option.target", "300");
    tab.enter("option.target", "3005");
    tab.assert_shows("Game to: it must be a whole number from 10 to 1000.");
    let rules = |query| Tab::sharing(query, &storage).app.settings().rules.to_string();
    assert_eq!(
        ["rules=standard", "", "rules=basic"].map(rules),
        ["double-deck,target=3000", "double-deck,target=3000", "basic"]
    );
}

#[test]
fn a_game_counts_once_and_a_backup_adds_to_what_is_there() {
    let finished = || {
        let mut tab = Tab::open(&format!("{QUICK}&rules=target=200"));
        tab.click("start").play_until("over");
        let mut tab = tab.reload();
        tab.play_until("over").click("leave");
        tab
    };
    let (mut here, mut there) = (finished(), finished());
    there
        .click("open settings")
        .click("set theme red")
        .click("close")
        .click("start")
        .click("open menu")
        .click("leave");
    let backup = there.export();
    for _ in 0..2 {
        here.send(Input::File(Ok(backup.clone())));
    }
    here.click("open stats").assert_shows("Basic, with changes · Easy | Games | 2 |");
    assert_eq!((here.values("data-theme"), here.unfinished().len()), (vec!["red".into()], 1));

    let stored = here.storage.entries.borrow().clone();
    here.send(Input::File(Ok(backup[..100].into())));
    here.assert_shows("Nothing was changed.");
    assert_eq!(*here.storage.entries.borrow(), stored);
}

#[test]
fn everything_stored_by_version_1_still_opens() {
    let mut tab = Tab::open("speed=instant");
    tab.send(Input::File(Ok(include_str!("../../../tests/data/backup-v1.json").into())));
    let mut tab = tab.reload();
    assert!(tab.app.cx.notices.is_empty(), "{}", tab.text());
    assert_eq!(
        (tab.app.settings().name.as_str(), tab.app.settings().rules.to_string()),
        ("Анна", "standard".into())
    );
    tab.click("open stats").assert_shows("Easy | Games | 1 | Wins | 1 of 1 (100%) | Your bids made | — | Your average meld | 10 | Best hand | 250",
    );
    assert_eq!(
        tab.click("close").click("continue").actions().join(", "),
        "pass, bid 250, bid 290, pass, pass, trump C, give AS TS KS JH, give TS TS KH JH, \
 play AC, play KC, play QC, play 9C, play AD, play 9D"
    );
    assert!(tab.save().assists.undo);

    let store = &mut tab.app.cx.store;
    assert_eq!(store.load::<DaysPlayed>().0, [20_800].into());
    assert_eq!(store.read::<SeatToken>("https://example.org/game/|7GQ4MXK2PD").unwrap().code, "7GQ4M-XK2PD");
}

#[test]
fn an_import_keeps_the_save_that_has_come_further_whichever_is_newer() {
    let mut behind = in_play(&Memory::default());
    let mut ahead = Tab::open(QUICK);
    ahead.send(Input::File(Ok(behind.click("open menu").export())));
    let further = ahead.click("continue").click("play").click("open menu").actions();
    behind.wait(DAY);
    ahead.send(Input::File(Ok(behind.click("leave").click("continue").click("open menu").export())));
    behind.send(Input::File(Ok(ahead.export())));
    assert_eq!([ahead.reload().actions(), behind.reload().actions()], [further.clone(), further]);
}
