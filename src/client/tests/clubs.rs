//! A member's page during an evening, against a server that the test plays.

use serde_json::{Value, json};

use super::tab::Tab;
use crate::{
    client::{Effect, HttpResponse, Input},
    protocol::clubs::EventSettings,
};

const CODE: &str = "7GQ4M-XK2PD";

/// A tab, and what its server would now say of the evening. With null, the server is down.
struct Member {
    tab: Tab,
    event: Value,
    /// The bodies of the changes that were sent.
    changes: Vec<String>,
    connections: usize,
}

fn evening() -> Value {
    json!({
        "id": "e1", "club": "c1", "club_name": "Aces", "settings": EventSettings::default(), "organiser": true,
        "revision": 1, "now": 0, "finished": false, "paused": false, "round": 0, "under_way": false,
        "people": [{"player": {"id": "ann", "name": "Ann"}, "here": true, "checked_in": true}],
        "tables": [], "standings": [], "games": [],
    })
}

impl Member {
    /// Ann has joined by the link, and opened the evening.
    fn new() -> Member {
        let tab = Tab::open("club=c1&player-name=Ann&server=https://example.org/");
        let mut member = Member { tab, event: evening(), changes: Vec::new(), connections: 0 };
        member.wait(100).tab.click("join-club");
        member.wait(100).tab.click("club event");
        member.wait(100);
        member
    }

    fn answer(&self, path: &str) -> Value {
        match path {
            "players" => json!({"id": "ann", "key": "secret"}),
            "clubs/c1/invitation" => json!({"name": "Aces", "members": 1}),
            "clubs/c1/members" => json!({"id": "c1"}),
            "clubs/c1" => json!({
                "id": "c1", "name": "Aces", "link": "c1", "rules": {}, "organiser": true, "members": [], "tables": [],
                "events": [{"id": "e1", "settings": {}, "players": ["ann"]}], "past": [], "season": 1, "now": 0,
            }),
            "events/e1" | "events/e1/changes" => self.event.clone(),
            _ => Value::Null,
        }
    }

    fn wait(&mut self, length: u64) -> &mut Member {
        for _ in 0..length / 20 {
            for effect in self.tab.wait(20).effects() {
                self.connections += usize::from(matches!(effect, Effect::Connect(_)));
                let Effect::Fetch(request) = effect else { continue };
                let answer = self.answer(request.address.split_once("api/").unwrap().1);
                self.changes.extend(request.body.filter(|_| request.address.ends_with("changes")));
                let body = if answer.is_null() { String::new() } else { answer.to_string() };
                self.tab.send(Input::Fetched(HttpResponse {
                    id: request.id,
                    is_success: !body.is_empty(),
                    body,
                }));
            }
        }
        self
    }

    fn open_round(&mut self, is_connected_elsewhere: bool) -> &mut Member {
        let away = if is_connected_elsewhere { json!([]) } else { json!(["ann"]) };
        self.event["tables"] = json!([{
            "code": CODE, "players": ["ann"], "seats": ["ann", null, null, null], "away": away, "former": [],
            "started": false, "over": false, "hands_played": 0,
        }]);
        (self.event["round"], self.event["under_way"], self.event["seat"]) =
            (json!(1), json!(true), json!(CODE));
        self.wait(2500)
    }
}

#[test]
fn a_player_is_taken_to_their_table_once_and_may_then_stay_away() {
    let mut member = Member::new();
    assert_eq!(member.open_round(false).connections, 1);
    member.tab.click("leave");
    member.wait(5000).tab.assert_shows("Go to your table");
    member.tab = member.tab.reload();
    member.wait(5000).tab.assert_shows("Go to your table");
    assert_eq!(member.connections, 1);
}

#[test]
fn the_table_is_found_from_the_clubs_page_too() {
    let mut member = Member::new();
    member.tab.click("club club");
    assert_eq!(member.wait(100).open_round(false).connections, 1);
}

#[test]
fn neither_a_hidden_tab_nor_a_second_device_takes_the_seat() {
    assert_eq!(Member::new().open_round(true).connections, 0);
    let mut member = Member::new();
    member.tab.send(Input::Hidden(true));
    assert_eq!(member.open_round(false).connections, 0);
    member.tab.send(Input::Hidden(false));
    assert_eq!(member.wait(100).connections, 1);
}

#[test]
fn an_outage_keeps_the_page_and_what_was_entered() {
    let mut member = Member::new();
    member.event = Value::Null;
    member.wait(2500).tab.assert_shows("The server does not answer");
    member.tab.click("plan-evening").enter("rounds", "7").click("save");
    assert_eq!(member.wait(100).tab.count("dialog.paper"), 1);

    member.event = evening();
    member.tab.click("save");
    member.wait(2500).tab.assert_lacks("The server does not answer");
    assert_eq!((member.tab.count("dialog.paper"), member.changes.len()), (0, 2));
    assert!(member.changes.iter().all(|change| change.contains(r#""rounds":7"#)));
}

#[test]
fn a_solo_game_while_waiting_gives_way_to_the_table_even_after_a_reload() {
    let mut member = Member::new();
    member.tab.send(Input::History(None)).click("start");
    member.tab = member.tab.reload();
    assert_eq!(member.wait(100).tab.count("div.table"), 1);
    assert_eq!(member.open_round(false).connections, 1);
}

#[test]
fn the_table_waits_while_a_form_is_open() {
    let mut member = Member::new();
    member.tab.click("plan-evening");
    assert_eq!(member.open_round(false).connections, 0);
    member.tab.click("close");
    assert_eq!(member.wait(100).connections, 1);
}

#[test]
fn a_slow_double_tap_on_pause_counts_once() {
    let mut member = Member::new();
    member.event["round"] = json!(1);
    member.wait(2500).tab.click("pause");
    member.event["paused"] = json!(true);
    member.wait(300).tab.click("pause");
    assert_eq!(member.wait(1000).changes, [r#"{"pause":true}"#]);
    member.tab.click("pause");
    assert_eq!(member.wait(100).changes[1], r#"{"pause":false}"#);
}
