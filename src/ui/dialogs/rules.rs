//! The rules in force, in words and pictures.

use crate::{
    i18n::{Messages, Scale, t},
    rules::{
        Meld, MeldKind, Points, Rules, Suit,
        options::{Deck, MadeBid, RunExtras},
    },
    ui::{
        cards::spread,
        command::OptionKey,
        controls::figure,
        node::{Node, el, text},
    },
};

/// One line on what an option's value means.
pub fn meaning(m: &Messages, rules: &Rules, key: OptionKey, scale: Scale) -> String {
    let form =
        rules.entries().into_iter().find(|entry| entry.0 == key.0).map(|entry| entry.1).unwrap_or_default();
    let value = match form.parse() {
        Ok(points) if key.0 != "pass_cards" => scale.points(points),
        _ => form.clone(),
    };
    let [ten, fifty, minimum, total] = [10, 50, 200, rules.trick_points()].map(|points| scale.points(points));
    t!(
        m,
        "rule" / OptionKey(key),
        form = form,
        value = value,
        ten = ten,
        fifty = fifty,
        minimum = minimum,
        total = total
    )
}

pub fn draw(m: &Messages, rules: &Rules, wants_tens: bool) -> Vec<Node> {
    let scale = Scale::new(wants_tens, rules);
    let option = |key| meaning(m, rules, OptionKey(key), scale);
    let section = |heading: String, lines: &[String]| {
        [text("h3", heading), el("ul").children(lines.iter().map(|line| text("li", line)))]
    };
    let auction =
        ["opener", "min_bid", "fifties_from", "pass_is_final", "trump_needs_marriage", "pass_cards"]
            .map(option);
    let play = [
        t!(m, "rule.follow"),
        option("must_trump"),
        option("must_beat"),
        t!(m, "rule.winner"),
        option("throw_in"),
    ];
    let score = [
        option("counters"),
        option("last_trick"),
        option("made_bid"),
        t!(m, "rule.set"),
        option("save_meld"),
    ];

    let mut body = vec![text("p.note", t!(m, "rules.in-force", rules = m.rules(rules)))];
    body.extend(section(
        t!(m, "rules.aim"),
        &[t!(m, "rule.teams"), option("target"), option("deck"), t!(m, "rule.ranks", form = rules.deck)],
    ));
    body.extend(section(t!(m, "rules.auction"), &[&[t!(m, "rule.bid")][..], &auction].concat()));
    if rules.deck == Deck::Double && rules.made_bid == MadeBid::Points {
        body.extend([text("h3", t!(m, "rules.meld-bids")), text("p", meld_bids(m, rules, scale))]);
    }
    body.extend(section(
        t!(m, "rules.meld"),
        &[t!(m, "rule.melds", form = rules.deck), option("run_extras")],
    ));
    body.push(
        el("ul.meld-table")
            .children(MeldKind::ALL.iter().filter_map(|&kind| meld_row(m, rules, scale, kind))),
    );
    body.extend(section(t!(m, "rules.play"), &play));
    body.extend(section(t!(m, "rules.score"), &score));
    body.extend([text("h3", t!(m, "rules.clock")), text("p", t!(m, "rule.clock"))]);
    body.extend([
        text("h3", t!(m, "rules.controls")),
        text("p", t!(m, "rule.controls")),
        text("p.note", t!(m, "credit")),
    ]);
    body
}

fn meld_bids(m: &Messages, rules: &Rules, scale: Scale) -> String {
    let limit = (rules.min_bid + 100).min(rules.fifties_from.0.unwrap_or(Points::MAX));
    let [opening, step, jump, meld, limit] =
        [rules.min_bid, 10, 20, 100, limit].map(|points| scale.points(points));
    t!(m, "rule.meld-bids", opening = opening, step = step, jump = jump, meld = meld, limit = limit)
}

/// None for a meld that these rules do not have.
fn meld_row(m: &Messages, rules: &Rules, scale: Scale, kind: MeldKind) -> Option<Node> {
    let cards = kind.pattern(if kind == MeldKind::Marriage { Suit::Clubs } else { Suit::Hearts });
    let most = match kind {
        MeldKind::RunExtra => u8::from(rules.run_extras == RunExtras::Cards),
        _ => cards.kinds().map(|card| rules.copies(card.rank)).min().unwrap_or(0),
    };
    let multiples: Vec<String> = (2..=most)
        .map(|count| format!("×{count}:\u{a0}{}", scale.points(kind.points(count, rules))))
        .collect();
    let meld = Meld { kind, count: 1, cards, points: kind.points(1, rules) };
    let about = el("div")
        .child(figure("p.owner", m.meld(&meld), scale.points(meld.points)))
        .child(text("p.names", t!(m, "meld-about" / MeldKind(kind))))
        .child(text("p.names", multiples.join(" · ")));
    (most > 0).then(|| el("li").child(spread(cards, m)).child(about))
}
