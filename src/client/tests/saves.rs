//! Newer play is never replaced by older, and nothing is deleted unasked.

use super::tab::{DAY, Memory, QUICK, START, Tab};
use crate::{
    client::{Effect, Input, Storage},
    protocol::embed::HostCommand,
};

fn later(query: &str, storage: &Memory, days: u64) -> Tab {
    Tab::visit(&format!("?{query}"), storage, START + days * DAY)
}

fn in_play(mut tab: Tab) -> Tab {
    tab.click("start").play_until("play").click("play").click("play").click("play");
    tab
}

fn import(tab: &mut Tab, backup: &str) {
    tab.click("open stats").send(Input::File(Ok(backup.into()))).assert_shows("The backup is imported.");
    tab.click("close");
}

/// Undoes two cards, and plays one that was not played before.
fn take_another_line(tab: &mut Tab) -> Vec<String> {
    let first = tab.actions();
    tab.click("undo").click("undo");
    let other = tab.values("data-action").pop().unwrap();
    let second = tab.click(&other).actions();
    assert!(second.len() < first.len() && !first.starts_with(&second));
    second
}

#[test]
fn a_reloaded_tab_takes_up_the_other_tabs_shorter_line() {
    let storage = Memory::default();
    let mut first = in_play(Tab::sharing(QUICK, &storage)).reload();
    let mut second = later(QUICK, &storage, 1);
    let line = take_another_line(second.click("continue"));
    assert_eq!(first.send(Input::StorageChanged).click("resume").actions(), line);
}

#[test]
fn a_game_finished_in_another_tab_stays_finished() {
    for has_heard in [true, false] {
        let storage = Memory::default();
        let mut first = in_play(Tab::sharing(QUICK, &storage));
        later(QUICK, &storage, 1).click("continue").play_until("over");
        if has_heard {
            first.send(Input::StorageChanged);
        }
        later(QUICK, &storage, 3).click("start");
        first.press("play", false);
        first.click("resume").assert_shows("That game has been finished or deleted.");
        assert_eq!(first.unfinished().len(), 1);
    }
}

#[test]
fn an_import_keeps_later_play_though_it_is_shorter_and_keeps_a_line_that_it_replaces() {
    let mut home = in_play(Tab::open(QUICK));
    let (long_line, old_backup) = (home.actions(), home.click("open menu").click("leave").export());
    let mut away = later(QUICK, &Memory::default(), 1);
    import(&mut away, &old_backup);
    let short_line = take_another_line(away.click("continue"));
    import(away.click("open menu").click("leave"), &old_backup);
    assert_eq!(away.unfinished().len(), 1);

    for _ in 0..2 {
        import(&mut home, &away.export());
    }
    assert_eq!(home.unfinished().len(), 2);
    assert_eq!(home.click("continue").actions(), short_line);
    assert_eq!(
        home.click("open menu").click("leave").click("open saves").click("resume practice").actions(),
        long_line
    );
}

#[test]
fn an_import_revives_no_finished_game_and_lists_games_by_their_dates() {
    let query = format!("{QUICK}&turn-seconds=5");
    let mut old = Tab::started(&query);
    old.wait(6000).click("leave");
    let mut here = in_play(later(&query, &Memory::default(), 5));
    let unfinished = here.click("open menu").click("leave").export();
    here.click("continue").click("undo").play_until("over");

    let mut here = later(&query, &here.storage, 7);
    here.click("start").click("open menu").click("leave");
    import(&mut here, &unfinished);
    import(&mut here, &old.export());
    assert_eq!(here.unfinished().len(), 1);
    let bars = here
        .click("open stats")
        .nodes()
        .into_iter()
        .filter(|node| node.attribute("style").is_some_and(|style| style.contains("--size")));
    assert_eq!(Vec::from_iter(bars.map(|bar| bar.attribute("data-helped").is_some())), [false, true]);
}

#[test]
fn an_import_adds_only_the_settings_that_the_player_has_not_chosen() {
    let (mut here, mut there) = (Tab::open(""), Tab::open(""));
    here.click("open settings").click("set theme blue").click("set speed fast").click("close");
    there.click("open settings").click("set theme red").click("set back gold").click("close");
    import(&mut here, &there.export());
    let here = here.reload();
    assert_eq!(
        ["data-theme", "data-speed", "data-back"].map(|name| here.values(name).remove(0)),
        ["blue", "fast", "gold"]
    );
}

#[test]
fn no_number_of_games_pushes_one_out_but_untouched_deals_go() {
    let mut tab = in_play(Tab::open(QUICK));
    for _ in 0..12 {
        tab.send(Input::Host(HostCommand::NewGame)).send(Input::Host(HostCommand::NewGame)).click("pass");
    }
    assert_eq!(tab.unfinished().len(), 13);
}

#[test]
fn a_deleted_game_can_be_restored_and_rows_have_a_date_and_a_kind() {
    let storage = Memory::default();
    let played = in_play(Tab::sharing(QUICK, &storage)).actions();
    let mut tab = later(QUICK, &storage, 1);
    tab.click("start")
        .click("open menu")
        .click("leave")
        .click("open saves")
        .assert_shows("Game · day 20801 | Delete");
    tab.click("discard").click("discard").assert_shows("Game · day 20800 | Restore");
    assert!(storage.keys().iter().all(|key| !key.contains(":save:")));
    assert_eq!(
        tab.click("restore").click("restore").click("discard").click("close").click("continue").actions(),
        played
    );
}

#[test]
fn after_a_loss_on_time_the_game_goes_on_uncounted_with_no_clock() {
    let mut tab = in_play(Tab::open(QUICK));
    let position = tab.actions();
    assert_eq!(tab.wait(31_000).click("past-timeout").wait(3_600_000).actions(), position);
    let mut tab = tab.reload();
    assert_eq!(tab.wait(3_600_000).actions(), position);
    assert_eq!(tab.click("open menu").click("leave").values("data-action"), ["start"]);
    let backup = tab.export();
    tab.click("open saves").assert_shows("Practice, not counted");
    tab.click("resume").play_until("over").assert_shows("is not counted");
    tab.click("leave").click("open stats").assert_shows("Games | 1 | Wins | 0 of 1");

    let mut tab = later(QUICK, &tab.storage, 2);
    import(tab.click("start").click("open menu").click("leave"), &backup);
    assert_eq!(tab.unfinished().len(), 1);
}

#[test]
fn a_reload_keeps_the_marked_cards_and_the_result() {
    let mut tab = Tab::started("speed=instant&level=easy&seed=3&rules=pass_cards=3,target=100");
    tab.enter("amount", "900").click("bid").click("trump S").click("select").click("select");
    let marked = |tab: &Tab| {
        Vec::from_iter(
            tab.nodes()
                .into_iter()
                .filter(|node| node.attribute("data-lifted").is_some())
                .map(|node| node.key),
        )
    };
    let before = marked(&tab);
    let mut tab = tab.reload();
    assert_eq!((before.len(), marked(&tab)), (2, before));

    tab.play_until("over");
    Tab::sharing(QUICK, &tab.storage).click("start");
    assert_eq!(tab.reload().phase(), "over");
}

#[test]
fn the_new_game_dialog_keeps_house_rules_and_refuses_a_bad_target() {
    let mut tab = Tab::open("rules=standard,target=500");
    tab.click("open new-game").click("set rules standard").assert_shows("House rules (1 changed)");
    tab.enter("option.target", "505")
        .enter("option.last_trick", "20")
        .assert_shows("it must be a multiple of 10");
    assert!(tab.values("data-action").is_empty() && tab.values("value").contains(&"505".into()));
    tab.enter("option.target", "600").assert_lacks("it must be");
    assert_eq!(tab.click("start").save().record.rules.to_string(), "standard,target=600,last_trick=20");

    tab.click("open menu")
        .click("open new-game")
        .enter("option.target", "1")
        .click("close")
        .assert_lacks("it must be");
}

#[test]
fn the_running_games_clock_changes_in_the_settings_and_not_in_the_new_game_dialog() {
    let seconds = |tab: &Tab| tab.snapshot().countdown.map(|countdown| countdown.total / 1000);
    let mut tab = Tab::started(QUICK);
    tab.click("open menu").click("open new-game").enter("turn-seconds", "15").click("close");
    tab.click("open settings").click("set theme red");
    let mut tab = tab.reload();
    assert_eq!(seconds(&tab), Some(30));
    assert_eq!(seconds(tab.click("open menu").click("open settings").enter("turn-seconds", "60")), Some(60));
    assert_eq!(seconds(Tab::sharing("turn-seconds=0", &tab.storage).click("continue")), None);
}

#[test]
fn safari_is_asked_to_keep_the_storage_and_its_players_are_told() {
    let mut framed = Tab::open(&format!("{QUICK}&host=x"));
    framed.app.cx.window.is_safari = true;
    assert!(framed.click("start").effects().contains(&Effect::PersistStorage));
    framed.play_until("score").assert_shows("In its own tab the game is kept. | Continue in its own tab");
    framed.click("open menu").click("open stats").assert_shows("seven days");
    framed.send(Input::Persisted).assert_lacks("seven days");

    let mut other = Tab::started(QUICK);
    assert!(!other.effects().contains(&Effect::PersistStorage));
    assert!(other.play_until("over").effects().contains(&Effect::PersistStorage));
    other.click("leave").click("open stats").assert_lacks("Safari");
}
