use super::table::Table;
use crate::{
    rules::Seat,
    table::Stage,
    web::node::{Node, el, say},
};

impl Table<'_> {
    pub fn seat(&self, seat: Seat) -> Node {
        let (voice, shown) = (&self.voice, self.voice.shown);
        let (words, position, name) = (voice.words, &shown.position, voice.name(seat));
        let on_turn = shown.turn() == Some(seat);
        let avatar = match self.presenter.countdown(self.app.now).filter(|_| on_turn) {
            Some(countdown) => {
                let seconds = countdown.left.div_ceil(1000);
                let face = if seconds < 100 {
                    seconds.to_string()
                } else {
                    words.fill("clock.minutes", &[&seconds.div_ceil(60)])
                };
                say("span.avatar.clock", &face)
                    .flag("data-long", seconds >= 100)
                    .attr("role", "timer")
                    .label(&words.fill("seconds-left", &[&seconds]))
                    .flag("data-urgent", countdown.is_urgent())
                    .vars(&[(
                        "left",
                        (seconds.saturating_mul(100_000) / countdown.total.max(1)).min(100) as i32,
                    )])
            }
            None => el("span.avatar")
                .attr("data-initial", &name.chars().take(1).collect::<String>())
                .attr("aria-hidden", "true"),
        };
        let dealer = (position.dealer() == seat).then(|| {
            let label = words.get("dealer");
            say("span.dealer", words.get("dealer.sign")).attr("role", "img").label(label).attr("title", label)
        });
        let plate = el("div.plate")
            .child(avatar)
            .child(el("div.about").child(say("b", name)).maybe(self.remark(seat)))
            .maybe(dealer);
        el("div.seat")
            .key(voice.side(seat))
            .attr("data-side", voice.side(seat))
            .attr("role", "group")
            .label(name)
            .flag("data-turn", on_turn)
            .flag("data-away", shown.players[seat].away)
            .maybe((!voice.is_own(seat)).then(|| self.backs(seat)))
            .child(plate)
    }

    /// The line under a name: what the player has just said or called, or their part in the hand.
    fn remark(&self, seat: Seat) -> Option<Node> {
        let (voice, shown) = (&self.voice, self.voice.shown);
        let (words, position, player) = (voice.words, &shown.position, &shown.players[seat]);
        let call = position
            .auction()
            .calls()
            .iter()
            .rfind(|call| call.seat == seat)
            .filter(|_| shown.stage == Stage::Bid);
        Some(match (self.app.last_words(seat), call.map(|call| call.bid)) {
            (Some(said), _) => say("span.call.said", said).attr("title", said),
            (_, Some(Some(bid))) => {
                let bid_text = voice.points(bid);
                say("span.call", &bid_text)
                    .key(&bid_text)
                    .flag("data-high", position.auction().high() == Some((seat, bid)))
            }
            (_, Some(None)) => say("span.call.passed", words.get("pass")),
            _ if player.bot && !player.name.is_empty() => say("small", words.get("seat.stand-in")),
            _ if player.away => say("small", words.get("seat.away")),
            _ if let Some((_, bid)) = position.contract().filter(|&(declarer, _)| declarer == seat) => {
                let label = words.fill("seat.declarer", &[&voice.points(bid)]);
                say("span.call", &voice.points(bid))
                    .flag("data-high", true)
                    .attr("role", "img")
                    .label(&label)
                    .attr("title", &label)
            }
            _ if voice.is_own(seat.partner()) => say("small", words.get("seat.partner")),
            _ if player.bot && self.app.online.is_some() => say("small", words.get("seat.bot")),
            _ => return None,
        })
    }

    fn backs(&self, seat: Seat) -> Node {
        let position = &self.voice.shown.position;
        let count = position.cards_left(seat) as i32;
        // The dealer changes with each hand, so the key makes the cards fly in anew.
        let mut fan = el("div.backs").key(&position.dealer().to_string()).vars(&[("count", count)]);
        (0..count).for_each(|place| fan.push(el("span.back").vars(&[("place", place)])));
        fan
    }
}
