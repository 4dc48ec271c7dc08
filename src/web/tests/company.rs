//! The page's side of an online table, against the protocol's sample messages.

use super::*;

const NOTICES: &str = include_str!("../../../tests/data/server-notices-v1.jsonl");

/// A tab that has been welcomed to a table and shown a game under way.
fn seated() -> Tab {
    let mut tab = Tab::open("table=7GQ4M-XK2PD");
    tab.send(Input::SocketOpened);
    for wanted in [r#"{"welcome""#, r#""stage":"#] {
        tab.send(Input::Socket(NOTICES.lines().find(|line| line.contains(wanted)).unwrap().into()));
    }
    assert!(tab.app.presenter.is_some());
    tab
}

#[test]
fn the_token_outlasts_a_server_that_is_down_or_newer_but_not_a_table_that_is_gone() {
    for (refusal, kept) in [(None, true), (Some("protocol"), true), (Some("no-such-table"), false)] {
        let mut tab = seated();
        tab.query.clear();
        let mut tab = tab.reload();
        match refusal {
            Some(reason) => {
                tab.send(Input::Socket(format!(r#"{{"refused":{{"reason":"{reason}","message":""}}}}"#)))
            }
            None => assert!(tab.press("leave", false)),
        }
        assert_eq!((tab.phase(), tab.app.last_ticket.is_some()), ("menu".into(), kept), "{refusal:?}");
    }
}

#[test]
fn a_token_goes_only_to_the_server_that_gave_it() {
    let first = seated();
    let ticket = &first.app.online.as_ref().unwrap().ticket;
    for (server, sent) in [("", true), ("https://example.com", false)] {
        let mut tab = Tab::sharing(&format!("server={server}&table={}", ticket.code), &first.storage);
        tab.send(Input::SocketOpened);
        assert_eq!(format!("{:?}", tab.effects()).contains(&ticket.token), sent);
    }
}

#[test]
fn a_silent_line_is_dialled_again() {
    let mut tab = seated();
    tab.effects();
    tab.wait(41_000);
    assert!(tab.effects().contains(&Effect::Connect("wss://example.org/game/socket?protocol=1".into())));
    assert_shows(&tab, "Reconnecting…");
    assert!(tab.values("data-action").is_empty());
}
