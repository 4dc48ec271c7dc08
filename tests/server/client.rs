//! A client that plays any legal move, and keeps every message.

use std::{net::TcpStream, time::Duration};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket, client::IntoClientRequest};

use crate::server::{Server, TIMEOUT};

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub code: String,
    pub token: String,
    pub room: Value,
    pub hands: Vec<Value>,
    pub received: Vec<String>,
    answered: Value,
    /// Whether silence ends the connection. Otherwise it fails the test.
    may_time_out: bool,
}

pub fn settings(rules: Value) -> Value {
    json!({"rules": rules, "turn_seconds": 3600, "on_timeout": "forfeit", "level": "easy", "speed": "instant"})
}

pub fn open_request(name: &str) -> Value {
    json!({"open": {"name": name, "settings": settings(json!({}))}})
}

pub fn join_request(code: &str, name: &str) -> Value {
    json!({"join": {"code": code, "name": name, "watch": false}})
}

/// SHA-256 of a label and some values in hexadecimal.
pub fn hash(label: &str, parts: &[&str]) -> String {
    let digits = parts.concat();
    let bytes: Vec<u8> =
        (0..digits.len()).step_by(2).map(|i| u8::from_str_radix(&digits[i..i + 2], 16).unwrap()).collect();
    Sha256::digest([label.as_bytes(), &bytes].concat()).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn words(value: &Value) -> Vec<&str> {
    value.as_str().unwrap().split_whitespace().collect()
}

pub fn texts(value: &Value) -> Vec<&str> {
    value.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

/// Seats people at a new table, in order.
pub fn seat_people(server: &Server, people: usize, rules: Value) -> Vec<Client> {
    let host = Client::enter(server, json!({"open": {"name": "Anna", "settings": settings(rules)}}));
    let code = host.code.clone();
    let guests = ["Boris", "Vera", "Gleb"][..people - 1]
        .iter()
        .map(|name| Client::enter(server, join_request(&code, name)));
    [host].into_iter().chain(guests).collect()
}

/// Lets everyone play until their room is as wanted, or their connection ends.
pub fn play(clients: &mut [Client], done: impl Fn(&Value) -> bool + Sync) {
    std::thread::scope(|scope| {
        for client in clients {
            scope.spawn(|| client.play(&done));
        }
    });
}

pub fn start(clients: &mut [Client]) {
    clients[0].send(json!("start"));
    play(clients, |room| room["game"] == 1);
}

pub fn is_over(room: &Value) -> bool {
    room["table"]["stage"] == "over"
}

impl Client {
    pub fn connect(server: &Server) -> Client {
        Client::connect_with(server, "protocol=1", None)
    }

    pub fn connect_with(server: &Server, query: &str, forwarded_for: Option<&str>) -> Client {
        Client::open(&server.address, query, forwarded_for, TIMEOUT).unwrap()
    }

    /// For a server that may be dead or frozen.
    pub fn try_connect(address: &str, silence: Duration) -> Option<Client> {
        Client::open(address, "protocol=1", None, silence)
            .map(|client| Client { may_time_out: true, ..client })
    }

    fn open(address: &str, query: &str, forwarded_for: Option<&str>, silence: Duration) -> Option<Client> {
        let stream = TcpStream::connect(address).ok()?;
        stream.set_read_timeout(Some(silence)).and(stream.set_nodelay(true)).ok()?;
        let mut request = format!("ws://{address}/socket?{query}").into_client_request().unwrap();
        if let Some(address) = forwarded_for {
            request.headers_mut().insert("x-forwarded-for", address.parse().unwrap());
        }
        let (socket, _) = tungstenite::client(request, stream).ok()?;
        let (code, token, room, answered, hands, received) = Default::default();
        Some(Client { socket, code, token, room, hands, received, answered, may_time_out: false })
    }

    pub fn enter(server: &Server, request: Value) -> Client {
        let mut client = Client::connect(server);
        client.send(request);
        client.next("room");
        client
    }

    pub fn rejoin_request(&self) -> Value {
        json!({"join": {"code": self.code, "name": "", "token": self.token, "watch": false}})
    }

    /// Tries again, as the protocol asks, while the table is changing servers.
    pub fn rejoin(&self, server: &Server) -> Client {
        for _ in 0..10 {
            let mut client = Client::connect(server);
            client.send(self.rejoin_request());
            if client.receive().is_some_and(|first| first.get("welcome").is_some()) {
                client.next("room");
                return client;
            }
            assert!(client.received.iter().all(|text| text.contains("restarting")), "{:?}", client.received);
        }
        panic!("the table did not come back")
    }

    /// A connection that has ended shows at the next read.
    pub fn send(&mut self, request: Value) {
        self.socket.send(Message::text(request.to_string())).ok();
    }

    /// The next message, unless the connection has ended.
    pub fn receive(&mut self) -> Option<Value> {
        let text = match self.socket.read() {
            Ok(Message::Text(text)) => text.to_string(),
            Err(tungstenite::Error::Io(why))
                if why.kind() == std::io::ErrorKind::WouldBlock && !self.may_time_out =>
            {
                panic!("no message came")
            }
            _ => return None,
        };
        let message: Value = serde_json::from_str(&text).unwrap();
        self.received.push(text);
        if let Some(welcome) = message.get("welcome") {
            (self.code, self.token) = (words(&welcome["code"]).concat(), words(&welcome["token"]).concat());
        }
        if let Some(room) = message.get("room") {
            self.room = room.clone();
        }
        self.hands.extend(message.get("hand").cloned());
        Some(message)
    }

    /// The next message of this kind. No refusal may come first.
    pub fn next(&mut self, kind: &str) -> Value {
        loop {
            let message = self.receive().unwrap_or_else(|| panic!("closed before a {kind}"));
            if message == kind || message.get(kind).is_some() {
                return message.get(kind).cloned().unwrap_or_default();
            }
            assert!(message.get("refused").is_none(), "{message} before a {kind}");
        }
    }

    pub fn await_room(&mut self, is_wanted: impl Fn(&Value) -> bool) {
        while !is_wanted(&self.room) {
            self.next("room");
        }
    }

    pub fn refusal(&mut self) -> String {
        let refused = self.next("refused");
        assert!(words(&refused["message"]).len() > 1, "{refused}");
        refused["reason"].as_str().unwrap().into()
    }

    pub fn refusal_of(&mut self, request: Value) -> String {
        self.send(request);
        self.refusal()
    }

    pub fn seat(&self) -> Option<usize> {
        let own = self.room["members"].as_array()?.iter().find(|member| member["id"] == self.room["you"])?;
        Some(own["seat"].as_u64()? as usize)
    }

    /// The nonce that this client gives for a commitment. A real client's is random.
    pub fn nonce(&self, commitment: &str) -> String {
        hash("", &[&self.token, commitment])
    }

    /// Gives the reason if a refusal ends the play.
    pub fn play(&mut self, done: impl Fn(&Value) -> bool) -> Option<String> {
        let mut is_new = true;
        while !done(&self.room) {
            if is_new {
                self.answer();
            }
            let message = self.receive()?;
            is_new = message.get("room").is_some();
            match message["refused"]["reason"].as_str() {
                None if message == "ping" => self.send(json!("pong")),
                None | Some("stale") => {}
                Some("storage") => return Some("storage".into()),
                Some(_) => panic!("{message}"),
            }
        }
        None
    }

    pub fn answer(&mut self) {
        let Some(seat) = self.seat() else { return };
        let (draw, table) = (self.room["draw"].clone(), self.room["table"].clone());
        let nonce = self.nonce(draw["commitment"].as_str().unwrap());
        if draw["closed"] == true {
            self.send(json!({"nonce": nonce}));
        } else if draw["pledges"][seat].is_null() {
            self.send(json!({"pledge": {"commitment": draw["commitment"], "pledge": hash("pinochle nonce", &[&nonce])}}));
        }
        if std::mem::replace(&mut self.answered, table["step"].clone()) == table["step"] {
            return;
        }
        if self.room["turn"] == seat {
            self.send(self.action());
        } else if table["reading"][seat] == true {
            self.send(json!({"proceed": table["step"]}));
        }
    }

    /// The highest card of the suit led, or else of trump, is legal under any rules.
    pub fn action(&self) -> Value {
        let table = &self.room["table"];
        let (rules, actions) = (&table["position"]["rules"], texts(&table["position"]["actions"]));
        let mut cards = words(&table["own"]["cards"]);
        cards.sort_by_key(|card| "ATKQJ9".find(&card[..1]));
        let action = match table["stage"].as_str().unwrap() {
            "bid" if actions.is_empty() => format!("bid {}", rules["min_bid"]),
            "bid" => "pass".into(),
            "trump" => format!("trump {}", &cards[0][1..]),
            "give" => format!("give {}", cards[..4].join(" ")),
            _ => {
                let played: Vec<&str> =
                    actions.iter().filter_map(|action| action.strip_prefix("play ")).collect();
                let led = played.get(played.len() / 4 * 4).map(|card| &card[1..]);
                let trump = actions.iter().find_map(|action| action.strip_prefix("trump "));
                let best = [led, trump]
                    .into_iter()
                    .flatten()
                    .find_map(|suit| cards.iter().find(|card| card.ends_with(suit)));
                format!("play {}", best.unwrap_or(&cards[0]))
            }
        };
        json!({"act": {"step": table["step"], "action": action}})
    }
}
