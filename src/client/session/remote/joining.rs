//! Getting to an online table and back: the first request, the seat's token, and the links that lead there.

use crate::{
    client::{
        context::{Context, TabState},
        store::SeatToken,
    },
    i18n::t,
    protocol::socket::{ClientMessage, TableSettings},
    table::OnTimeout,
    ui::{lobby::Link, notice::Notice},
};

pub struct Admission {
    /// The first message of a connection, until there is a token.
    first_request: ClientMessage,
    pub token: SeatToken,
    /// An invited player has had no screen on which to give a name.
    should_ask_name: bool,
}

pub fn own_name(cx: &Context) -> String {
    if cx.settings.name.is_empty() { t!(cx.messages, "guest") } else { cx.settings.name.clone() }
}

impl Admission {
    fn new(first_request: ClientMessage) -> Admission {
        Admission { first_request, token: SeatToken::default(), should_ask_name: false }
    }

    pub fn host(cx: &Context) -> Admission {
        let chosen = &cx.settings;
        let settings = TableSettings {
            rules: chosen.rules,
            turn_seconds: chosen.turn_time.div_ceil(1000) as u32,
            on_timeout: chosen.on_timeout.unwrap_or(OnTimeout::Autoplay),
            level: chosen.level.into(),
            speed: chosen.speed,
        };
        Admission::new(ClientMessage::Open { name: own_name(cx), settings })
    }

    pub fn quick(cx: &mut Context) -> Admission {
        // By this the server knows a repeated request of this tab's, and gives up the first one's seat.
        let client_id =
            cx.tab_value("client").and_then(|id| id.parse().ok()).or_else(|| getrandom::u64().ok());
        cx.set_tab_value("client", client_id.map(|id| id.to_string()));
        Admission::new(ClientMessage::Quick { name: own_name(cx), rules: cx.settings.rules, client_id })
    }

    /// Takes a table's code as people type it, its invitation, or a link to one seat.
    pub fn join(typed: &str, watch: bool, cx: &mut Context) -> Admission {
        let (rest, seat) =
            typed.split_once("#seat=").map_or((typed, None), |(rest, seat)| (rest, Some(seat.trim())));
        let code = rest
            .rsplit("table=")
            .next()
            .and_then(|rest| rest.split(['&', '#']).next())
            .unwrap_or_default()
            .trim();
        let stored: Option<SeatToken> = cx.store.read(&SeatToken::name(&cx.address.server, code));
        // A link that was cut short must not take the place of a token that works.
        let seat = seat.filter(|seat| seat.parse::<crate::rules::Seed>().is_ok());
        let token = match (stored, seat) {
            (Some(stored), seat) if seat.is_none_or(|seat| seat == stored.token) => stored,
            (_, seat) => SeatToken {
                code: code.into(),
                token: seat.unwrap_or_default().into(),
                ..SeatToken::default()
            },
        };
        Admission {
            first_request: ClientMessage::Join { code: code.into(), name: own_name(cx), token: None, watch },
            should_ask_name: token.token.is_empty(),
            token,
        }
    }

    /// The first message of a new connection.
    pub fn request(&self, cx: &Context) -> ClientMessage {
        let SeatToken { code, token, is_spectator, .. } = self.token.clone();
        match token.is_empty() {
            true => self.first_request.clone(),
            false => {
                ClientMessage::Join { code, name: own_name(cx), token: Some(token), watch: is_spectator }
            }
        }
    }

    /// Makes this table the one that a reload and the menu return to.
    pub fn store(&mut self, cx: &mut Context) {
        self.token.used_at = cx.clock.date;
        cx.store.write(&SeatToken::name(&cx.address.server, &self.token.code), &self.token);
        cx.set_tab_state(Some(TabState::Online(self.token.code.clone())));
    }

    pub fn forget(&self, cx: &mut Context) {
        cx.store.remove::<SeatToken>(&SeatToken::name(&cx.address.server, &self.token.code));
    }

    pub fn ask_name_once(&mut self, cx: &mut Context) {
        if std::mem::take(&mut self.should_ask_name) && cx.settings.name.is_empty() {
            cx.notify(Notice::AskName);
        }
    }

    pub fn invitation(&self, cx: &Context) -> Link {
        let shared = cx.server.shared_address(&cx.address);
        Link {
            link: format!("{}?table={}", shared.unwrap_or(&cx.address.server), self.token.code),
            is_local: shared.is_none(),
        }
    }

    /// The token is in the fragment, which a browser sends to no server.
    pub fn seat_link(&self, cx: &Context) -> Link {
        let invitation = self.invitation(cx);
        Link { link: format!("{}#seat={}", invitation.link, self.token.token), ..invitation }
    }
}
