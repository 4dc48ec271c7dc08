//! The lobby, quick play and ratings. On PostgreSQL the players use two servers.

use serde_json::{Value, json};

use crate::{
    api::*,
    client::*,
    server::{LONG_LEASE, Server},
    store::Store,
};

fn site(store: &Store, options: &str) -> Vec<Server> {
    let count = if store.postgres.is_some() { 2 } else { 1 };
    (0..count).map(|_| Server::at(store, &format!("{LONG_LEASE} {options}"))).collect()
}

fn rating(server: &Server, player: &Player) -> Value {
    let rating = &server.read(&player.path(""), None)["ratings"]["basic"];
    json!([rating["rating"], rating["games"]])
}

#[test]
fn strangers_who_come_one_by_one_share_a_table_unless_one_blocks_another() {
    let store = Store::new();
    let servers = site(&store, "");
    let (near, far) = (&servers[0], servers.last().unwrap());
    let [anna, boris, vera] = ["Anna", "Boris", "Vera"].map(|name| near.new_player(name));
    let mut first = [anna.quick(near)];
    start(&mut first);
    let second = boris.quick(far);
    assert_eq!(
        (&second.code, second.seat(), &second.room["members"][1]["waiting"]),
        (&first[0].code, None, &json!(true))
    );

    let listed = far.read("tables", None);
    let table = &listed["tables"][0];
    assert_eq!(
        json!([table["code"], table["stage"], table["rated"], table["free_seats"]]),
        json!([second.code, "playing", true, 2])
    );
    assert!(
        column(&table["players"], "/rating/rating").contains(&&json!(1500))
            && listed["online"].as_u64() >= Some(1)
    );

    near.ok(&format!("PUT {}", anna.path(&format!("/blocks/{}", vera.id))), Some(&anna), Value::Null);
    assert_ne!(vera.quick(far).code, second.code);
    let guest = Client::enter(far, json!({"quick": {"name": "Guest", "rules": {}}}));
    assert!(guest.code != second.code && guest.room["table"].is_null());

    // The seat follows the key, and quick play leads back to it.
    assert_eq!(far.read(&anna.path("/waiting"), Some(&anna))["seats"], json!([second.code]));
    let again = anna.quick(far);
    assert_eq!((&again.code, again.seat()), (&second.code, first[0].seat()));
}

#[test]
fn a_hosted_table_is_listed_only_while_its_host_wants_it_and_someone_is_there() {
    let server = Server::new("");
    let mut clients = seat_people(&server, 2, json!({}));
    let listed = || server.read("tables", None)["tables"].as_array().unwrap().len();
    assert_eq!((clients[1].refusal_of(json!({"publish": true})), listed()), ("not-host".into(), 0));
    for is_public in [true, false, true] {
        clients[0].send(json!({"publish": is_public}));
        clients[0].await_room(|room| (room["public"] == true) == is_public);
        assert_eq!(listed(), usize::from(is_public));
    }
    drop(clients);
    server.await_answer("/api/tables", |answer| answer.ends_with(r#""tables":[]}"#));
}

#[test]
fn a_rated_game_moves_the_ratings_and_a_leaderboard_lists_those_who_have_met_ten() {
    let store = Store::new();
    let servers = site(&store, "");
    let server = &servers[0];
    let players = ["Anna", "Boris", "Vera", "Gleb"].map(|name| server.new_player(name));
    let mut clients: Vec<Client> =
        players.iter().zip(servers.iter().cycle()).map(|(player, server)| player.quick(server)).collect();
    play(&mut clients, is_over);
    for (player, client) in players.iter().zip(&clients) {
        // Half of 150² / √(2 × 245² + 4 × 150²) is 24.5.
        let expected = if client.room["table"]["winner"] == client.seat().unwrap() % 2 { 1525 } else { 1475 };
        assert_eq!(rating(server, player), json!([expected, 1]));
        assert_eq!(client.room["members"][client.seat().unwrap()]["rating"]["rating"], expected);
    }
    let (anna, board) =
        (&players[0], |period| server.read(&format!("leaderboards/basic/{period}"), None)["leaders"].clone());
    assert_eq!(server.read(&anna.path("/games"), None)["games"][0]["rated"], true);
    assert_eq!(server.read(&anna.path(""), None)["rating_history"]["basic"][0][1], rating(server, anna)[0]);

    for others in [3, 3, 1] {
        assert_eq!(board("all-time"), json!([]));
        let others: Vec<Player> = (0..others).map(|_| server.new_player("Other")).collect();
        short_game(server, &Vec::from_iter([anna].into_iter().chain(&others)));
    }
    assert_eq!(column(&board("all-time"), "/player/name"), ["Anna"]);
    assert_eq!(board("month")[0]["gain"].as_i64().map(i64::abs), Some(25));
    store.sql().execute("UPDATE ratings SET month = month - 1");
    assert_eq!(board("month"), json!([]));
}

#[test]
fn a_rated_game_that_is_left_or_never_finished_is_a_loss() {
    let server = Server::new("--expire-seconds 1");
    for says_so in [true, false] {
        let player = server.new_player("Anna");
        let mut clients = [player.quick(&server)];
        start(&mut clients);
        clients[0].send(json!(if says_so { "leave" } else { "pong" }));
        drop(clients);
        server.await_answer(&format!("/api/{}", player.path("")), |answer| answer.contains(r#""games":1"#));
        server.await_metric("pinochle_tables 0");
        assert_eq!(rating(&server, &player), json!([1470, 1]));
    }
}

#[test]
fn a_game_is_kept_in_the_same_transaction_as_its_last_move() {
    let store = Store::new();
    let server = Server::at(&store, "");
    let mut clients = seat_people(&server, 4, json!({"target": 100}));
    start(&mut clients);
    store.sql().execute("ALTER TABLE games RENAME TO hidden");
    std::thread::scope(|scope| {
        clients
            .iter_mut()
            .for_each(|client| _ = scope.spawn(|| assert_eq!(client.play(is_over).unwrap(), "storage")));
    });
    let mut again: Vec<Client> = clients.iter().map(|client| client.rejoin(&server)).collect();
    assert!(again[0].room["table"]["winner"].is_null());
    store.sql().execute("ALTER TABLE hidden RENAME TO games");
    play(&mut again, is_over);
    assert_eq!(store.sql().texts("SELECT id FROM games"), [again[0].room["game_id"].as_str().unwrap()]);
}

#[test]
fn a_table_is_not_offered_to_someone_who_left_it_or_whom_a_player_there_blocks() {
    let server = Server::new("");
    let [anna, boris, vera] = ["Anna", "Boris", "Vera"].map(|name| server.new_player(name));
    let mut clients = [anna.quick(&server), boris.quick(&server)];
    start(&mut clients);
    clients[1].send(json!("leave"));
    while clients[1].receive().is_some() {}
    assert_ne!(boris.quick(&server).code, clients[0].code);

    server.ok(&format!("PUT {}", anna.path(&format!("/blocks/{}", vera.id))), Some(&anna), Value::Null);
    let is_listed = |viewer| server.read("tables", viewer).to_string().contains(&clients[0].code);
    assert_eq!([None, Some(&vera)].map(is_listed), [true, false]);
    let mut watcher = Client::enter(&server, vera.signed(join_request(&clients[0].code, "")));
    assert!(column(&watcher.room["members"], "/waiting").iter().all(|waiting| waiting.is_null()));
    assert_eq!(watcher.refusal_of(json!({"reserve": true})), "seat-taken");
}

#[test]
fn a_replaced_key_ends_the_old_devices_seat_and_a_deleted_player_leaves_the_table() {
    let store = Store::new();
    let servers = site(&store, "");
    let (near, far) = (&servers[0], servers.last().unwrap());
    let [anna, boris] = ["Anna", "Boris"].map(|name| near.new_player(name));
    let mut clients = [anna.quick(near), boris.quick(near)];
    start(&mut clients);
    let renewed = Player { key: "1".repeat(64), ..anna.clone() };
    far.ok(&format!("POST {}", anna.path("/key")), Some(&anna), json!({"key": renewed.key}));
    assert_eq!(clients[0].refusal(), "restarting");
    assert_eq!(clients[0].rejoin(near).seat(), None);
    let back = Client::enter(far, renewed.signed(clients[0].rejoin_request()));
    assert_eq!((back.seat(), &back.room["at_stake"]), (clients[0].seat(), &json!(true)));

    far.ok(&format!("DELETE {}", anna.path("")), Some(&renewed), Value::Null);
    let listed = far.read("tables", None).to_string();
    assert!(listed.contains("Boris") && !listed.contains("Anna") && !listed.contains(&anna.id), "{listed}");
}
