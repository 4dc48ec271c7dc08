//! Clubs and their events, through the routes of `docs/clubs.md`.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{
    api::{Player, column},
    client::*,
    server::{Server, TIMEOUT},
    store::Store,
};

const NULL: Value = Value::Null;

/// The first player organises it.
struct Club {
    id: String,
    players: Vec<Player>,
}

impl Club {
    fn new(server: &Server, names: &[&str]) -> Club {
        let players: Vec<Player> = names.iter().map(|name| server.new_player(name)).collect();
        let id = words(&server.ok("POST clubs", Some(&players[0]), json!({"name": "Тузы"}))["id"]).concat();
        players
            .iter()
            .for_each(|player| _ = server.ok(&format!("POST clubs/{id}/members"), Some(player), NULL));
        Club { id, players }
    }

    fn page(&self, server: &Server, player: usize) -> Value {
        server.read(&format!("clubs/{}", self.id), Some(&self.players[player]))
    }

    fn change(&self, server: &Server, player: usize, change: Value) -> u16 {
        server.call(&format!("POST clubs/{}/changes", self.id), Some(&self.players[player]), change).0
    }

    /// Gives its path. The first `entrants` players check in.
    fn event(&self, server: &Server, entrants: usize, mut settings: Value) -> String {
        (settings["speed"], settings["level"], settings["turn_seconds"]) =
            (json!("instant"), json!("easy"), json!(0));
        let made = server.ok(&format!("POST clubs/{}/events", self.id), Some(&self.players[0]), settings);
        let path = format!("events/{}", words(&made["id"]).concat());
        self.players[..entrants]
            .iter()
            .for_each(|player| _ = server.ok(&format!("POST {path}/entrants"), Some(player), NULL));
        path
    }

    fn post(&self, server: &Server, path: &str, body: Value) -> Value {
        server.ok(&format!("POST {path}"), Some(&self.players[0]), body)
    }

    fn wait_for(&self, server: &Server, path: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let answer = server.read(path, Some(&self.players[0]));
            if is_wanted(&answer) {
                return answer;
            }
            assert!(started.elapsed() < 2 * TIMEOUT, "{path} still answers {answer}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Connects everyone who has a seat in the round, to the servers in turn.
    fn sit(&self, servers: &[&Server], event: &Value) -> Vec<Client> {
        let tables = event["tables"].as_array().unwrap().iter();
        let seats = tables.flat_map(|table| texts(&table["players"]).into_iter().map(move |id| (table, id)));
        let enter = |((table, id), server): ((&Value, &str), &&Server)| {
            let player = self.players.iter().find(|player| player.id == id).unwrap();
            Client::enter(server, player.signed(join_request(table["code"].as_str().unwrap(), "")))
        };
        seats.zip(servers.iter().cycle()).map(enter).collect()
    }
}

fn file(server: &Server, path: &str, player: &Player) -> String {
    server.get_with(&format!("/api/{path}"), &format!("authorization: Bearer {}\r\n", player.key))
}

#[test]
fn only_members_see_a_club_and_only_its_present_link_admits() {
    let server = Server::new("");
    let (club, stranger) = (Club::new(&server, &["Ann", "Ben", "Vera"]), server.new_player("Gleb"));
    let (event, id) = (club.event(&server, 2, json!({})), &club.id);
    for path in [
        format!("clubs/{id}"),
        format!("clubs/{id}/seasons/1"),
        event.clone(),
        format!("{event}/standings.csv"),
    ] {
        assert_eq!(server.call(&format!("GET {path}"), Some(&stranger), NULL).0, 403, "{path}");
        assert_eq!(server.call(&format!("GET {path}"), None, NULL).0, 401, "{path}");
    }
    assert_eq!(server.call(&format!("POST {event}/entrants"), Some(&stranger), NULL).0, 403);
    assert_eq!(server.call(&format!("POST {event}/rounds"), Some(&club.players[1]), NULL).0, 403);
    assert_eq!(server.read(&format!("clubs/{id}/invitation"), None), json!({"name": "Тузы", "members": 3}));

    let join = |link: &str, player| server.call(&format!("POST clubs/{link}/members"), Some(player), NULL).0;
    assert_eq!(club.change(&server, 1, json!({"remove": club.players[2].id})), 403);
    assert_eq!(club.change(&server, 0, json!({"remove": club.players[1].id})), 200);
    assert_eq!(join(id, &club.players[1]), 403);
    assert_eq!(
        column(&club.post(&server, &format!("{event}/rounds"), NULL)["tables"], "/players"),
        [&json!([club.players[0].id])]
    );

    let replace =
        || (club.change(&server, 0, json!({"replace_link": id})), club.page(&server, 2)["link"].clone());
    let (_, link) = replace();
    assert_eq!(replace(), (200, link.clone()), "a repeat changes nothing");
    let link = link.as_str().unwrap();
    assert_eq!(
        [
            join(id, &stranger),
            join(id, &club.players[2]),
            join(link, &stranger),
            join(link, &club.players[1])
        ],
        [404, 200, 200, 200]
    );
    for name in ["", " \u{200B}", &"я".repeat(61)] {
        assert_eq!(club.change(&server, 0, json!({"rename": name})), 400);
    }
}

#[test]
fn a_club_always_has_an_organiser_and_goes_with_its_last_member() {
    let server = Server::new("");
    let club = Club::new(&server, &["Ann", "Ben", "Vera"]);
    let organisers = || {
        column(&club.page(&server, 2)["members"], "/organiser")
            .into_iter()
            .map(|it| it == true)
            .collect::<Vec<_>>()
    };
    assert_eq!(club.change(&server, 0, json!({"demote": club.players[0].id})), 409);
    assert_eq!(club.change(&server, 0, json!({"hand_over": "nobody"})), 404);
    assert_eq!(club.change(&server, 0, json!({"hand_over": club.players[1].id})), 200);
    assert_eq!(organisers(), [false, true, false]);
    server.ok(&format!("DELETE {}", club.players[1].path("")), Some(&club.players[1]), NULL);
    assert_eq!(organisers(), [true, false]);
    for player in [0, 2] {
        assert_eq!(club.change(&server, player, json!({"remove": club.players[player].id})), 200);
    }
    assert_eq!(server.call(&format!("GET clubs/{}/invitation", club.id), None, NULL).0, 404);
}

#[test]
fn a_club_lists_its_members_tables_and_passes_its_rules_on() {
    let server = Server::new("");
    let club = Club::new(&server, &["Ann", "Ben"]);
    let table = Client::enter(&server, club.players[1].signed(open_request("")));
    assert_eq!(
        [0, 1].map(|player| club.change(&server, player, json!({"add_table": table.code}))),
        [403, 200]
    );
    let listed = &club.page(&server, 0)["tables"][0];
    assert_eq!([&listed["code"], &listed["players"][0]["name"]], [&json!(table.code), &json!("Ben")]);

    let event = club.event(&server, 0, json!({}));
    assert_eq!(club.change(&server, 0, json!({"rules": {"preset": "three-handed"}})), 200);
    assert_eq!(server.read(&event, Some(&club.players[1]))["settings"]["rules"]["players"], 3);
    assert_eq!(
        server.call(&format!("POST {event}/rounds"), Some(&club.players[0]), NULL).0,
        409,
        "nobody has checked in"
    );
}

#[test]
fn an_evening_survives_a_kill_and_a_backup_and_ends_in_the_season() {
    let store = Store::new();
    let mut server = Server::at(&store, "--lease-millis 500");
    let club = Club::new(&server, &["=1+1", "Вера", "Ann", "Ben", "Gleb", "Dina"]);
    let starts_at = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let settings =
        json!({"rounds": 2, "hands": 2, "break_seconds": 0, "starts_at": starts_at, "weekly": true});
    let event = club.event(&server, 6, settings);
    assert!(file(&server, &format!("{event}/calendar.ics"), &club.players[1]).contains("RRULE:FREQ=WEEKLY"));
    let round = club.post(&server, &format!("{event}/rounds"), NULL);
    assert_eq!(
        club.post(&server, &format!("{event}/rounds"), NULL)["tables"][0]["code"],
        round["tables"][0]["code"]
    );
    let mut clients = club.sit(&[&server], &round);
    play(&mut clients, |room| room["table"]["sheet"][0].is_object());
    server.kill();

    let (copy, backup) = (Store::new(), store.data.path().join("backup"));
    assert!(store.command("backup").arg(&backup).output().unwrap().status.success());
    assert!(copy.command("restore").arg(&backup).output().unwrap().status.success());
    let server = Server::at(&copy, "");
    let mut clients: Vec<Client> = clients.iter().map(|client| client.rejoin(&server)).collect();
    play(&mut clients, is_over);
    let mut clients = club.sit(&[&server], &club.wait_for(&server, &event, |event| event["round"] == 2));
    play(&mut clients, is_over);
    let end = club.wait_for(&server, &event, |event| event["finished"] == true);

    assert_eq!(column(&end["standings"], "/played"), [4; 6]);
    let games: Vec<Value> =
        texts(&end["games"]).iter().map(|id| server.read(&format!("games/{id}"), None)).collect();
    assert_eq!(games.iter().map(|game| game["hands"].as_array().unwrap().len()).collect::<Vec<_>>(), [2; 4]);
    let history = server.read(&club.players[1].path("/games"), Some(&club.players[1]));
    let own_total = |game: &Value| {
        let seat = column(&game["seats"], "/name").iter().position(|name| *name == "Вера").unwrap();
        game["totals"][seat % 2].as_i64().unwrap()
    };
    let total: i64 = history["games"].as_array().unwrap().iter().map(own_total).sum();
    let csv = file(&server, &format!("{event}/standings.csv"), &club.players[1]);
    for part in [
        "text/csv; charset=utf-8",
        "\r\n\r\n\u{FEFF}Place,Name,Points",
        ",'=1+1,",
        &format!(",Вера,{total},"),
    ] {
        assert!(csv.contains(part), "{part} is not in {csv}");
    }

    let page = club.page(&server, 1);
    assert_eq!(page["events"][0]["settings"]["starts_at"], starts_at + 7 * 86_400_000);
    assert!(texts(&page["past"][0]["players"]).contains(&end["standings"][0]["id"].as_str().unwrap()));
    assert_eq!(club.change(&server, 0, json!({"start_season": 2})), 200);
    let season = |number| server.read(&format!("clubs/{}/seasons/{number}", club.id), Some(&club.players[1]));
    assert_eq!(column(&season(1)["standings"], "/id"), column(&end["standings"], "/id"));
    assert_eq!(season(2)["standings"], json!([]));
}

#[test]
fn duplicate_gives_every_table_the_same_cards_and_keeps_them_secret_until_the_round_ends() {
    let server = Server::new("");
    let club = Club::new(&server, &["A", "B", "C", "D", "E", "F", "G", "H", "Watcher"]);
    let event = club.event(&server, 8, json!({"rounds": 1, "hands": 1, "duplicate": true}));
    let round = club.post(&server, &format!("{event}/rounds"), NULL);
    let mut clients = club.sit(&[&server], &round);
    clients.iter_mut().for_each(|client| client.await_room(|room| room["game"] == 1));
    let dealt = |client: &Client| {
        json!([client.room["table"]["own"], client.room["table"]["position"]["dealer"], client.room["draw"]])
    };
    assert_eq!(
        clients[..4].iter().map(dealt).collect::<Vec<_>>(),
        clients[4..].iter().map(dealt).collect::<Vec<_>>()
    );

    let finished = club.players.iter().find(|player| round["tables"][0]["players"][0] == player.id).unwrap();
    play(&mut clients[..4], is_over);
    for outsider in [finished, &club.players[8]] {
        assert_eq!(
            Client::connect(&server).refusal_of(outsider.signed(join_request(&clients[4].code, ""))),
            "table-full"
        );
    }
    let seen = club.wait_for(&server, &event, |event| event["tables"][0]["over"] == true);
    assert_eq!([&seen["games"], &seen["standings"]], [&json!([]); 2]);
    assert_eq!(server.call(&format!("GET {event}/rounds/1"), Some(finished), NULL).0, 404);
    assert_eq!(server.read(&finished.path("/export"), Some(finished))["games"], json!([]));

    play(&mut clients[4..], is_over);
    club.wait_for(&server, &event, |event| event["finished"] == true);
    let results =
        club.wait_for(&server, &format!("{event}/rounds/1"), |round| round["tables"][2]["game"].is_string());
    assert_eq!(column(&results["tables"], "/bots"), [&NULL, &NULL, &json!("expert")]);
    let seed = results["seed"].as_str().unwrap();
    assert_eq!(clients[0].room["draw"]["commitment"], hash("pinochle seed", &[seed]));
    assert!(clients.iter().all(|client| client.hands.is_empty() && !client.received.concat().contains(seed)));
    let deal = |id: &&Value| {
        server.read(&format!("games/{}", id.as_str().unwrap()), None)["hands"][0]["deal"].clone()
    };
    let deals: Vec<Value> = column(&results["tables"], "/game").iter().map(deal).collect();
    assert_eq!(deals, vec![deals[0].clone(); 3]);
}

#[test]
fn deleting_a_club_stops_its_tables_and_leaves_nothing() {
    let store = Store::new();
    let server = Server::at(&store, "");
    let club = Club::new(&server, &["Bob", "bob"]);
    assert_eq!(column(&club.page(&server, 0)["members"], "/player/name"), ["Bob", "bob 2"]);
    let event = club.event(&server, 2, json!({"starts_at": 4_000_000_000_000_u64, "weekly": true}));
    let mut clients = club.sit(&[&server], &club.post(&server, &format!("{event}/rounds"), NULL));
    clients[0].await_room(|room| room["game"] == 1);
    club.post(&server, &format!("{event}/changes"), json!({"pause": true}));
    server.ok(&format!("DELETE clubs/{}", club.id), Some(&club.players[0]), NULL);
    assert_eq!(server.call(&format!("POST clubs/{}/members", club.id), Some(&club.players[1]), NULL).0, 404);
    clients[0].await_room(is_over);
    let started = Instant::now();
    while !store.sql().texts("SELECT id FROM clubs UNION SELECT id FROM events").is_empty() {
        assert!(started.elapsed() < TIMEOUT, "the club is still stored");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn an_event_runs_across_servers_and_outlives_one() {
    let store = Store::postgres();
    let mut servers: Vec<Server> = (0..2).map(|_| Server::at(&store, "--lease-millis 3000")).collect();
    let club = Club::new(&servers[0], &["A", "B", "C", "D", "E", "Substitute"]);
    let event = club.event(&servers[1], 5, json!({"rounds": 1, "hands": 3}));
    let (changes, round) =
        (format!("{event}/changes"), club.post(&servers[0], &format!("{event}/rounds"), NULL));
    let mut clients = club.sit(&[&servers[0], &servers[1]], &round);
    play(&mut clients, |room| room["table"]["sheet"][0].is_object());

    club.post(&servers[1], &changes, json!({"pause": true}));
    clients.iter_mut().for_each(|client| client.await_room(|room| room["event"]["paused"] == true));
    servers.remove(0);
    let (server, substitute) = (&servers[0], &club.players[5]);
    club.post(
        server,
        &changes,
        json!({"seat": {"round": 1, "table": 1, "seat": 0, "player": substitute.id}}),
    );
    let mut rejoined: Vec<Client> = clients[1..4].iter().map(|client| client.rejoin(server)).collect();
    rejoined[0].await_room(|room| room["members"][0]["name"] == "Substitute");
    rejoined.push(Client::enter(server, substitute.signed(join_request(&clients[0].code, ""))));
    club.post(server, &changes, json!({"pause": false}));
    rejoined.iter_mut().for_each(|client| client.await_room(|room| room["event"]["paused"] == false));
    play(&mut rejoined, is_over);

    let end = club.post(server, &changes, json!({"end_round": 1}));
    let mut played: Vec<_> =
        column(&end["standings"], "/played").iter().map(|count| count.as_u64().unwrap()).collect();
    played.sort();
    assert_eq!((&end["finished"], played.len(), &played[3..]), (&json!(true), 6, &[3, 3, 3][..]));
    clients[4].rejoin(server).await_room(is_over);
}
