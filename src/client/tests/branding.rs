//! A site's own title, logo and names, and the event that tells it of a game's start.

use super::tab::{QUICK, Tab};
use crate::{client::Effect, protocol::embed::HostEvent};

#[test]
fn a_sites_title_and_names_stay_text_in_every_language() {
    let mut tab = Tab::open(&format!("{QUICK}&title=<b>{{Elks}}</b>&bot-names=Al,+,{{name}}"));
    tab.click("open language").click("set language ru").assert_shows("<b>{Elks}</b>");
    assert_eq!(tab.app.title(), "<b>{Elks}</b>");
    let names = tab.click("start").nodes().into_iter().filter(|node| node.selector == "b.player");
    assert_eq!(Vec::from_iter(names.map(|node| node.text)), ["Al", "Пётр", "{name}", "Вы"]);
}

#[test]
fn a_logo_comes_from_the_games_origin_or_from_the_address_itself() {
    let open = |logo: &str| {
        let logo: String = form_urlencoded::byte_serialize(logo.as_bytes()).collect();
        Tab::open(&format!("{QUICK}#logo={logo}"))
    };
    for logo in ["/logo.png", "../my logo.svg", "data:image/png;base64,AA+/"] {
        assert_eq!(open(logo).values("src"), [logo]);
    }
    let long = format!("data:image/png,{}", "A".repeat(100_000));
    for logo in
        ["https://a.example/x", "//a.example", "/\\a.example", "/\t/a.example", "data:text/html,", &long]
    {
        let mut tab = open(logo);
        assert!(tab.values("src").is_empty(), "{logo}");
        assert!(
            tab.effects().iter().any(|effect| matches!(effect, Effect::Warn(text) if text.contains("logo=")))
        );
    }
}

/// Whether each start since the last call was of a resumed game.
fn starts(tab: &mut Tab) -> Vec<bool> {
    let resumed = |effect| match effect {
        Effect::TellHost(HostEvent::GameStart { resumed, .. }) => Some(resumed),
        _ => None,
    };
    tab.effects().into_iter().filter_map(resumed).collect()
}

#[test]
fn the_host_hears_of_a_start_once_for_each_game_that_is_opened() {
    let mut tab = Tab::started(&format!("{QUICK}&rules=target=100"));
    assert_eq!(starts(&mut tab), [false]);
    let mut tab = tab.reload();
    assert!(starts(tab.play_until("play").click("undo").play_until("play")).is_empty());
    assert_eq!(starts(tab.click("open menu").click("leave").click("continue")), [true]);
    assert!(starts(tab.play_until("over")).is_empty());
    assert_eq!(starts(tab.reload().click("start")), [false]);
}
