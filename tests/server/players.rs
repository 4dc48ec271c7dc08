//! Accounts, histories and safety.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    api::*,
    backup::copy,
    client::*,
    server::{Server, failure_of},
    store::Store,
};

const ODD_NAME: &str = "<b>'); DROP--\"Ж";

#[test]
fn a_private_game_is_kept_with_names_and_listed_only_to_its_players() {
    let store = Store::new();
    let server = Server::at(&store, "");
    let [anna, boris, vera, stranger] =
        ["Anna", "Boris", ODD_NAME, "Gleb"].map(|name| server.new_player(name));
    let clients = short_game(&server, &[&anna, &boris, &vera]);
    short_game(&server, &[&anna]);
    assert_eq!(server.read("tables", None)["tables"], json!([]));

    let count = |viewer| server.read(&anna.path("/games"), viewer)["games"].as_array().unwrap().len();
    assert_eq!([Some(&anna), Some(&boris), Some(&stranger), None].map(count), [2, 1, 0, 0]);
    let listed = &server.read(&boris.path("/games"), Some(&boris))["games"][0];
    assert_eq!(listed["id"], clients[0].room["game_id"]);
    let game = server.read(&format!("games/{}", listed["id"].as_str().unwrap()), None);
    assert_eq!(game["players"], json!(["Anna", "Boris", ODD_NAME, "Bot"]));
    let record = pinochle::rules::Record::from_json(&game.to_string()).unwrap();
    let totals = pinochle::rules::Game::replay(&record).unwrap().unwrap().totals();
    assert_eq!((json!(totals), &game["played_at"]), (listed["totals"].clone(), &listed["played_at"]));

    let (own, seen) =
        (server.read(&vera.path(""), Some(&vera)), server.read(&vera.path(""), Some(&stranger)));
    let sheet = clients[0].room["table"]["sheet"].as_array().unwrap();
    let bids = sheet.iter().filter(|hand| hand["declarer"] == 2).count();
    let wins = u8::from(clients[0].room["table"]["winner"] == 0);
    assert_eq!(json!([own["games"], own["wins"], own["bids"], own["met"]]), json!([1, wins, bids, 2]));
    assert_eq!(own["ratings"]["basic"], json!({"rating": 1500, "games": 0, "provisional": true}));
    assert_eq!(column(&own["partners"], "/player/name"), ["Anna"]);
    assert_eq!(json!([seen["partners"], seen["best_melds"], seen["own"]]), json!([[], [], null]));
    assert!(!store.sql().texts("SELECT key_hash FROM players").contains(&anna.key));
}

#[test]
fn a_history_comes_in_pages_with_no_game_missed_or_repeated() {
    let server = Server::new("");
    let anna = server.new_player("Anna");
    let mut ids: Vec<Value> =
        (0..23).map(|_| short_game(&server, &[&anna])[0].room["game_id"].clone()).collect();
    ids.reverse();
    let first = server.read(&anna.path("/games"), Some(&anna));
    let second =
        server.read(&anna.path(&format!("/games?next={}", first["next"].as_str().unwrap())), Some(&anna));
    assert_eq!(
        [column(&first["games"], "/id"), column(&second["games"], "/id")].concat(),
        Vec::from_iter(&ids)
    );
    assert_eq!(second["next"], Value::Null);
    assert_eq!(server.read(&anna.path("/export"), Some(&anna))["games"].as_array().unwrap().len(), 23);
}

#[test]
fn a_deleted_player_leaves_nothing_but_a_former_player_in_others_games() {
    let store = Store::new();
    let server = Server::at(&store, "");
    let [anna, boris] = ["Anna", "Boris"].map(|name| server.new_player(name));
    let games = [&[&anna, &boris][..], &[&anna]]
        .map(|players| words(&short_game(&server, players)[0].room["game_id"]).concat());
    server.ok(&format!("PUT {}", boris.path(&format!("/blocks/{}", anna.id))), Some(&boris), Value::Null);
    server.ok("POST reports", Some(&boris), json!({"player": anna.id}));
    server.ok(&format!("DELETE {}", anna.path("")), Some(&anna), Value::Null);

    assert_eq!(
        server.read(&format!("games/{}", games[0]), None)["players"],
        json!(["a former player", "Boris", "Bot", "Bot"])
    );
    for path in [format!("games/{}", games[1]), anna.path(""), anna.path("/games")] {
        assert_eq!(server.call(&format!("GET {path}"), None, Value::Null).0, 404);
    }
    assert_eq!(Client::connect(&server).refusal_of(anna.signed(open_request(""))), "bad-key");
    let ids = "SELECT player FROM game_players UNION SELECT other FROM acquaintances UNION SELECT other FROM relations
        UNION SELECT player FROM reports UNION SELECT id FROM players";
    assert_eq!(store.sql().texts(ids), [boris.id]);
}

#[test]
fn every_route_checks_whose_key_it_is_and_names_what_is_wrong() {
    let server = Server::new("");
    let [anna, boris] = ["Anna", "Boris"].map(|name| server.new_player(name));
    let unknown = Player { key: "0".repeat(64), ..anna.clone() };
    let reason =
        |request: &str, player, body| server.call(request, player, body).1["error"]["reason"].clone();
    let block = format!("/blocks/{}", boris.id);
    for (method, rest) in [
        ("PATCH", ""),
        ("DELETE", ""),
        ("POST", "/key"),
        ("GET", "/export"),
        ("GET", "/waiting"),
        ("PUT", &block),
    ] {
        let ask =
            |player| reason(&format!("{method} {}", anna.path(rest)), player, json!({"key": "1".repeat(64)}));
        assert_eq!(
            [None, Some(&unknown), Some(&boris)].map(ask),
            ["bad-key", "bad-key", "not-yours"],
            "{method} {rest}"
        );
    }
    for (request, body, expected) in [
        ("POST players".into(), json!({}), "bad-request"),
        ("POST players".into(), json!({"name": "я".repeat(25)}), "bad-request"),
        ("POST players".into(), json!({"name": "A", "picture": 24}), "bad-request"),
        ("POST players".into(), json!({"name": "a".repeat(33_000)}), "too-large"),
        (format!("POST {}", anna.path("/key")), json!({"key": "short"}), "bad-request"),
        (format!("GET {}", anna.path("/games?next=x")), Value::Null, "bad-request"),
        (format!("POST {}", boris.path("/invitations")), json!({"table": "00000-00000"}), "not-yours"),
        ("POST reports".into(), json!({"player": "\0"}), "not-found"),
        ("GET games/%00".into(), Value::Null, "not-found"),
        ("GET leaderboards/poker/month".into(), Value::Null, "not-found"),
    ] {
        assert_eq!(reason(&request, Some(&anna), body), expected, "{request}");
    }
    assert_eq!(server.call("OPTIONS players", None, Value::Null).0, 204);

    let renewed = Player { key: "1".repeat(64), ..anna.clone() };
    server.ok(&format!("POST {}", anna.path("/key")), Some(&anna), json!({"key": renewed.key}));
    assert_eq!(reason(&format!("GET {}", anna.path("/waiting")), Some(&anna), Value::Null), "bad-key");
    server.ok(&format!("PATCH {}", anna.path("")), Some(&renewed), json!({"name": " Аня\0\n", "picture": 3}));
    let mut host = Client::enter(&server, renewed.signed(open_request("someone else")));
    assert_eq!(
        json!([host.room["members"][0]["name"], host.room["members"][0]["picture"]]),
        json!(["Аня", 3])
    );

    host.send(json!({"rename": "Rude"}));
    host.send(json!({"picture": 4}));
    host.await_room(|room| room["members"][0]["picture"] == 4);
    assert_eq!(server.read(&anna.path(""), None)["name"], "Rude");
    assert!((0..5000).any(|_| reason("POST players", None, json!({"name": "A"})) == "too-fast"));
}

#[test]
fn an_operator_reads_reports_and_renames_bans_and_deletes() {
    let store = Store::new();
    let server = Server::at(&store, "");
    let [anna, boris] = ["Anna", "Rude"].map(|name| server.new_player(name));
    let mut host = Client::enter(&server, anna.signed(open_request("")));
    Client::enter(&server, boris.signed(join_request(&host.code, "")))
        .send(json!({"say": "you \u{1b}[2J fool"}));
    let said = host.next("chat")["text"].clone();
    let report = |line: &Value| {
        server
            .call("POST reports", Some(&anna), json!({"player": boris.id, "table": host.code, "line": line}))
            .0
    };
    assert_eq!([&said, &said, &json!("what he never said"), &Value::Null].map(report), [200, 200, 404, 200]);

    let run = |task: &str| {
        let output = store.command(&format!("players {task}")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let reports = run("reports");
    assert!(
        reports.lines().count() == 2 && reports.contains(&format!("{} \"Rude\" said {said}", boris.id)),
        "{reports}"
    );
    run(&format!("rename {} Polite", boris.id));
    assert_eq!(server.read(&boris.path(""), None)["name"], "Polite");
    run(&format!("ban {}", boris.id));
    assert_eq!(Client::connect(&server).refusal_of(boris.signed(open_request(""))), "banned");
    run(&format!("unban {}", boris.id));
    Client::enter(&server, boris.signed(open_request("")));
    run(&format!("delete {}", boris.id));
    assert!(
        failure_of(&mut store.command(&format!("players ban {}", boris.id)))
            .contains("no player with that id")
    );
}

#[test]
fn the_deal_of_the_day_counts_a_first_record_that_replays_on_that_days_deal() {
    use pinochle::{
        bots::{self, Level},
        rules::{Game, Rules, Seed},
    };
    let server = Server::new("");
    let today = std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() / 86_400;
    let played = |day: u64, seed| {
        let mut game = Game::from_seed(Rules::default(), &Seed::from_number(1_000_000_000 + day));
        while let Some(view) = game.hand().view_on_turn() {
            game.act(bots::decide(Level::Random, &view, seed).unwrap()).unwrap();
        }
        let totals = game.totals();
        (totals.as_slice()[0] - totals.as_slice()[1], json!({"record": game.record()}))
    };
    let mut results: Vec<_> = (0..10).map(|seed| played(today, seed)).collect();
    results.sort_by_key(|(lead, _)| *lead);
    let ((low, worst), (high, best)) = (results[0].clone(), results[9].clone());
    let ([anna, boris], route) =
        (["Anna", "Boris"].map(|name| server.new_player(name)), format!("POST daily/{today}"));
    assert_eq!(server.ok(&route, Some(&anna), worst.clone()), json!({"lead": low, "place": 1, "players": 1}));
    assert_eq!(
        server.ok(&route, Some(&boris), best.clone()),
        json!({"lead": high, "place": 1, "players": 2})
    );
    assert_eq!(server.ok(&route, Some(&anna), best), json!({"lead": low, "place": 2, "players": 2}));

    let mut unfinished = worst;
    unfinished["record"]["hands"][0]["actions"] = json!([]);
    for (day, body) in
        [(today, unfinished), (today, played(today - 1, 0).1), (today - 3, played(today - 3, 0).1)]
    {
        assert_eq!(server.call(&format!("POST daily/{day}"), Some(&anna), body).0, 400);
    }
}

#[test]
fn a_backup_holds_every_row_of_every_player() {
    let (store, folder) = (Store::new(), TempDir::new().unwrap());
    let mut server = Server::at(&store, "");
    let [anna, boris] = ["Anna", ODD_NAME].map(|name| server.new_player(name));
    short_game(&server, &[&anna, &boris]);
    let host = Client::enter(&server, anna.signed(open_request("")));
    server.ok(&format!("POST {}", boris.path("/invitations")), Some(&anna), json!({"table": host.code}));
    assert_eq!(
        server.read(&boris.path("/waiting"), Some(&boris))["invitations"],
        json!([{"table": host.code, "from": "Anna"}])
    );
    server.ok(&format!("PUT {}", anna.path(&format!("/mutes/{}", boris.id))), Some(&anna), Value::Null);
    server.ok("POST reports", Some(&anna), json!({"player": boris.id}));
    let mut leaver = [anna.quick(&server)];
    start(&mut leaver);
    leaver[0].send(json!("leave"));
    while leaver[0].receive().is_some() {}
    store.sql().execute(&format!("INSERT INTO daily VALUES ('{}', 1, -20)", anna.id));
    let post = |path: String, body| server.ok(&format!("POST {path}"), Some(&anna), body);
    let club = words(&post("clubs".into(), json!({"name": ODD_NAME}))["id"]).concat();
    let event = words(&post(format!("clubs/{club}/events"), json!({}))["id"]).concat();
    post(format!("clubs/{club}/changes"), json!({"add_table": host.code}));
    for route in ["entrants", "rounds"] {
        post(format!("events/{event}/{route}"), Value::Null);
    }
    let export = server.read(&anna.path("/export"), Some(&anna));
    server.stop();

    let (file, target) = (
        folder.path().join("backup"),
        if store.postgres.is_some() { Store::sqlite() } else { Store::postgres() },
    );
    copy(&store, "backup", &file);
    copy(&target, "restore", &file);
    let sqlite = [&store, &target].into_iter().find(|store| store.postgres.is_none()).unwrap();
    for table in sqlite
        .sql()
        .texts("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations'")
    {
        let [before, after] = [&store, &target]
            .map(|store| store.sql().texts(&format!("SELECT CAST(count(*) AS TEXT) FROM {table}")));
        assert!(before == after && before != ["0"], "{table}: {before:?} became {after:?}");
    }
    assert_eq!(Server::at(&target, "").read(&anna.path("/export"), Some(&anna)), export);
}
