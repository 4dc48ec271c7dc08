//! The menu runs by itself until the game's code has arrived.

use super::*;

fn click(command: &str) -> Input {
    Input::Click { command: command.into(), card: None, by_touch: false, is_second: false }
}

#[test]
fn the_menu_alone_does_what_the_whole_app_does() {
    let [mut early, mut whole] = [(); 2].map(|()| Tab::open(QUICK));
    let commands = "open rules|close|open new-game|set rules standard|close|open settings|set theme blue|close|\
                    open stats|close|open friends|close|set offer-lesson off|other-language";
    for command in commands.split('|') {
        assert!(early.app.update_menu(&click(command), START), "{command}");
        whole.send(click(command));
        assert_eq!(scene::draw_menu(&early.app), scene::draw(&whole.app), "{command}");
        assert_eq!(early.effects(), whole.effects(), "{command}");
        assert_eq!(early.storage.entries, whole.storage.entries, "{command}");
    }
    assert_eq!(early.values("data-theme"), ["blue"]);
}

#[test]
fn what_needs_a_game_is_left_for_later() {
    let mut tab = Tab::open(QUICK);
    let before = scene::draw(&tab.app);
    let others = [Input::Change("code".into(), "7GQ4M".into()), Input::Host("new-game".into())];
    for input in ["start", "begin", "learn", "daily", "host", "quick"].map(click).iter().chain(&others) {
        assert!(!tab.app.update_menu(input, START));
    }
    assert_eq!(scene::draw(&tab.app), before);
    assert!(tab.app.update_menu(&Input::Arrived, START));
    tab.click("start");
    assert!(!tab.app.update_menu(&Input::Arrived, START), "a reload returns to the game");
}

#[test]
fn a_rehearsal_draws_a_table_and_leaves_no_trace() {
    let mut tab = Tab::open(QUICK);
    let (before, _) = (scene::draw(&tab.app), tab.effects());
    assert_eq!(tab.app.rehearse(scene::draw).unwrap().0.attribute("data-phase"), Some("bid"));
    assert_eq!((scene::draw(&tab.app), tab.effects(), tab.storage.keys()), (before, vec![], vec![]));
    assert_eq!(tab.click("start").app.rehearse(scene::draw), None);
}
