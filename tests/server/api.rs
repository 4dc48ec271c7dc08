//! The routes under `api/`, as a client that knows only `docs/players.md` calls them.

use serde_json::{Value, json};

use crate::{client::*, server::Server};

#[derive(Clone)]
pub struct Player {
    pub id: String,
    pub key: String,
}

impl Server {
    /// `request` is a method and a path under `api/`. Gives the status and the body.
    pub fn call(&self, request: &str, player: Option<&Player>, body: Value) -> (u16, Value) {
        let (method, path) = request.split_once(' ').unwrap();
        let key = player.map_or(String::new(), |player| format!("authorization: Bearer {}\r\n", player.key));
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let answer = self.send(method, &format!("/api/{path}"), &key, &body);
        assert!(answer.contains("access-control-allow-origin: *"), "{answer}");
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.parse().unwrap_or_default())
    }

    #[track_caller]
    pub fn ok(&self, request: &str, player: Option<&Player>, body: Value) -> Value {
        let (status, answer) = self.call(request, player, body);
        assert_eq!(status, 200, "{request}: {answer}");
        answer
    }

    #[track_caller]
    pub fn read(&self, path: &str, player: Option<&Player>) -> Value {
        self.ok(&format!("GET {path}"), player, Value::Null)
    }

    pub fn new_player(&self, name: &str) -> Player {
        let made = self.ok("POST players", None, json!({"name": name}));
        Player { id: words(&made["id"]).concat(), key: words(&made["key"]).concat() }
    }
}

impl Player {
    pub fn path(&self, rest: &str) -> String {
        format!("players/{}{rest}", self.id)
    }

    /// The request with this player's key in it.
    pub fn signed(&self, mut request: Value) -> Value {
        request.as_object_mut().unwrap().values_mut().for_each(|fields| fields["key"] = json!(self.key));
        request
    }

    pub fn quick(&self, server: &Server) -> Client {
        Client::enter(server, self.signed(json!({"quick": {"name": "", "rules": {}}})))
    }
}

/// Plays a private game of one hand or so, with bots in the other seats.
pub fn short_game(server: &Server, players: &[&Player]) -> Vec<Client> {
    let open = json!({"open": {"name": "", "settings": settings(json!({"target": 100}))}});
    let mut clients = vec![Client::enter(server, players[0].signed(open))];
    for player in &players[1..] {
        clients.push(Client::enter(server, player.signed(join_request(&clients[0].code, ""))));
    }
    start(&mut clients);
    play(&mut clients, is_over);
    clients
}

pub fn column<'a>(list: &'a Value, pointer: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap_or(&Value::Null)).collect()
}
