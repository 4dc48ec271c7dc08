//! The rules in force, in words and pictures.

use super::{cards::spread, voice::Scale};
use crate::{
    rules::{
        Meld, MeldKind, Points, Rules, Suit,
        options::{Deck, MadeBid, RunExtras},
    },
    web::{
        app::App,
        messages::Messages,
        node::{Node, el, say},
    },
};

/// The sections, each with the options that it tells of. A name that is no option is a plain message.
const SECTIONS: &[(&str, &[&str])] = &[
    ("aim", &["teams", "target", "deck", "ranks"]),
    (
        "auction",
        &["bid", "opener", "min_bid", "fifties_from", "pass_is_final", "trump_needs_marriage", "pass_cards"],
    ),
    ("meld", &["melds", "run_extras"]),
    ("play", &["follow", "must_trump", "must_beat", "winner", "throw_in"]),
    ("score", &["counters", "last_trick", "made_bid", "set", "save_meld"]),
];

/// One line on what an option's value means.
pub fn meaning(words: &Messages, rules: &Rules, key: &str, value: &str, scale: Scale) -> String {
    let exact = format!("rule.{key}.{value}");
    let message = if words.find(&exact).is_some() { exact } else { format!("rule.{key}") };
    let number = match value.parse::<Points>() {
        Ok(points) if key != "pass_cards" => scale.points(points),
        _ => value.into(),
    };
    let [ten, fifty, to_save, all] = [10, 50, 200, rules.trick_points()].map(|points| scale.points(points));
    words.fill(&message, &[&number, &ten, &fifty, &to_save, &all])
}

pub fn draw(app: &App, mut body: Node) -> Node {
    let words = &app.words;
    let online = app.online.as_ref().and_then(|online| online.room.as_ref()).map(|room| &room.settings.rules);
    let rules = app
        .presenter
        .as_ref()
        .map(|presenter| presenter.shown.position.rules())
        .or(online)
        .unwrap_or(&app.settings.rules);
    let (scale, entries) = (Scale::new(app.settings.tens, rules), rules.entries());
    body.push(say("p.note", &words.fill("rules.in-force", &[&words.rules(rules)])));
    for (section, keys) in SECTIONS {
        body.push(say("h3", words.of("rules", section)));
        let mut list = el("ul");
        for key in *keys {
            let value = entries.iter().find(|(known, _)| known == key).map_or("", |(_, value)| value);
            list.push(say("li", &meaning(words, rules, key, value, scale)));
        }
        body.push(list);
        match *section {
            "meld" => body.push(meld_table(words, rules, scale)),
            "auction" if rules.deck == Deck::Double && rules.made_bid == MadeBid::Points => {
                body.push(say("h3", words.get("rules.meld-bids")));
                let [least, ten, twenty, hundred] =
                    [rules.min_bid, 10, 20, 100].map(|points| scale.points(points));
                let below =
                    scale.points((rules.min_bid + 100).min(rules.fifties_from.0.unwrap_or(Points::MAX)));
                body.push(say(
                    "p",
                    &words.fill("rule.meld-bids", &[&least, &ten, &twenty, &hundred, &below]),
                ));
            }
            _ => {}
        }
    }
    body.child(say("h3", words.get("rules.clock")))
        .child(say("p", words.get("rule.clock")))
        .child(say("h3", words.get("rules.controls")))
        .child(say("p", words.get("rule.controls")))
        .child(say("p.note", words.get("credit")))
}

fn meld_table(words: &Messages, rules: &Rules, scale: Scale) -> Node {
    let mut table = el("ul.meld-table");
    for &kind in MeldKind::ALL {
        let cards = kind.pattern(if kind == MeldKind::Marriage { Suit::Clubs } else { Suit::Hearts });
        let most = cards.kinds().map(|card| rules.copies(card.rank)).min().unwrap_or(0);
        if most == 0 || kind == MeldKind::RunExtra && rules.run_extras != RunExtras::Cards {
            continue;
        }
        let more =
            (2..=most).map(|count| format!("×{count}:\u{a0}{}", scale.points(kind.points(count, rules))));
        let more: Vec<String> = more.filter(|_| kind != MeldKind::RunExtra).collect();
        let meld = Meld { kind, count: 1, cards, points: kind.points(1, rules) };
        let about = el("div")
            .child(
                el("p.owner")
                    .child(say("span", &words.meld(&meld)))
                    .child(say("b", &scale.points(meld.points))),
            )
            .child(say("p.names", words.of("meld-about", &kind)))
            .child(say("p.names", &more.join(" · ")));
        table.push(el("li").child(spread(cards, words)).child(about));
    }
    table
}
