//! A player's ratings, figures and games.

use super::{Loaded, name_of, person, rating_text};
use crate::{
    i18n::{Language, Messages, Scale, t},
    protocol::api::{
        GameSummary, History, Missed, OwnProfile, Participant, PlayerId, Profile, Rating, Relation,
    },
    rules::{Points, Preset, Rules},
    settings::Settings,
    table::Millis,
    ui::{
        command::{Command, Dialog, PlayersCommand},
        controls::row,
        faces,
        node::{Node, button, el, text},
    },
};

pub struct ProfileView<'a> {
    pub id: &'a PlayerId,
    pub profile: &'a Loaded<Profile>,
    pub history: &'a Loaded<History>,
    /// The lists of whoever is looking, if they are a player.
    pub viewer: Option<&'a OwnProfile>,
    pub format_date: fn(Millis, Language) -> String,
}

impl ProfileView<'_> {
    fn date(&self, m: &Messages, time: i64) -> String {
        (self.format_date)(time.unsigned_abs(), m.language())
    }
}

pub fn draw(m: &Messages, settings: &Settings, view: &ProfileView) -> Vec<Node> {
    view.profile.draw(m, |profile| {
        let heading =
            el("div.profile").child(faces::person(Some(profile.picture))).child(text("h3", &profile.name));
        let ratings = Preset::ALL.iter().filter_map(|&preset| {
            let rating = profile.ratings.get(preset.name()).filter(|rating| rating.games > 0)?;
            Some(rating_chart(m, preset, *rating, profile.rating_history.get(preset.name())?))
        });
        let history = view.history.draw(m, |history| games(m, settings, view, history));
        let mut body = vec![heading];
        body.extend(actions(m, view, profile).into_iter().chain(ratings).chain([figures(m, profile)]));
        body.extend(best_melds(m, settings, view, profile).into_iter().chain(partners(m, profile)).flatten());
        body.extend([text("h3", t!(m, "profile.games")), el("div.list.single").children(history)]);
        body
    })
}

fn actions(m: &Messages, view: &ProfileView, profile: &Profile) -> Option<Node> {
    if profile.own.is_some() {
        let open = |dialog| button("button", t!(m, "dialog" / Dialog(dialog)), Command::Open(dialog));
        return Some(el("div.list").children([Dialog::Account, Dialog::Recovery].map(open)));
    }
    let viewer = view.viewer?;
    let toggle = |relation, list: &[Participant], (on, off): (String, String)| {
        let is_on = list.iter().any(|other| other.id.as_ref() == Some(view.id));
        let command = PlayersCommand::Relate { relation, player: view.id.clone(), is_on: !is_on };
        button("button.small", if is_on { off } else { on }, command)
    };
    let report = PlayersCommand::Report { player: Some(view.id.clone()), line: None };
    Some(el("div.choice").children([
        toggle(Relation::Mutes, &viewer.muted, (t!(m, "chat.mute"), t!(m, "chat.unmute"))),
        toggle(Relation::Blocks, &viewer.blocked, (t!(m, "block"), t!(m, "unblock"))),
        button("button.small", t!(m, "report.name"), report),
    ]))
}

/// The area under the rating's course, from the first game shown to the last.
fn rating_chart(m: &Messages, preset: Preset, rating: Rating, history: &[(i64, i64)]) -> Node {
    const FIRST_RATING: i64 = 1500;
    let start = (history.len() as i64 == rating.games).then_some(FIRST_RATING);
    let points: Vec<i64> = start.into_iter().chain(history.iter().map(|&(_, rating)| rating)).collect();
    let (low, high) = points
        .iter()
        .fold((rating.rating, rating.rating), |(low, high), &point| (low.min(point), high.max(point)));
    let corner = |(index, point): (usize, &i64)| {
        let (across, down) =
            (index * 100 / (points.len() - 1).max(1), 5 + (high - point) * 80 / (high - low).max(1));
        format!("{across}% {down}%,")
    };
    let outline: String = points.iter().enumerate().map(corner).collect();
    let area = el("span").attr("style", format!("clip-path:polygon({outline}100% 100%,0 100%)"));
    let games = t!(m, "profile.rated-games", count = rating.games);
    let about = if rating.provisional { format!("{games} · {}", t!(m, "provisional")) } else { games };
    el("section.rating")
        .key(preset)
        .child(
            el("p")
                .child(text("span", t!(m, "preset" / Preset(preset))))
                .child(text("b", rating_text(rating))),
        )
        .child(
            el("div.course")
                .image(t!(m, "profile.chart", low = low, high = high))
                .child(area)
                .children([high, low].map(|rating| text("small", rating.to_string()))),
        )
        .child(text("p.note", about))
}

fn figures(m: &Messages, profile: &Profile) -> Node {
    let share = |part: i64, whole: i64| match whole {
        0 => "—".into(),
        _ => t!(m, "stats.share", part = part, whole = whole, percent = (100 * part + whole / 2) / whole),
    };
    let rows = [
        (t!(m, "stats.wins"), share(profile.wins, profile.games)),
        (t!(m, "profile.bids"), share(profile.bids_made, profile.bids)),
        (t!(m, "profile.met"), profile.met.to_string()),
    ];
    el("table.figures").child(el("tbody").children(rows.map(|(heading, value)| row("tr", heading, [value]))))
}

fn best_melds(m: &Messages, settings: &Settings, view: &ProfileView, profile: &Profile) -> Option<[Node; 2]> {
    let melds = profile.best_melds.iter().map(|meld| {
        let scale = Scale::new(settings.tens, &meld.rules.parse().unwrap_or_default());
        el("button.small")
            .on_click(PlayersCommand::OpenGame { id: meld.game.clone(), seat: 0 })
            .child(text("b", format!("{} ", scale.points(meld.points as Points))))
            .child(text("small", view.date(m, meld.played_at)))
    });
    (!profile.best_melds.is_empty())
        .then(|| [text("h3", t!(m, "profile.melds")), el("div.choice").children(melds)])
}

fn partners(m: &Messages, profile: &Profile) -> Option<[Node; 2]> {
    let rows = profile.partners.iter().map(|partner| {
        el("li")
            .child(person(m, &partner.player))
            .child(text("small", t!(m, "profile.together", count = partner.games)))
    });
    (!profile.partners.is_empty())
        .then(|| [text("h3", t!(m, "profile.partners")), el("ul.people").children(rows)])
}

fn games(m: &Messages, settings: &Settings, view: &ProfileView, history: &History) -> Vec<Node> {
    let rows = history.games.iter().filter_map(|game| game_row(m, settings, view, game));
    let more =
        history.next.as_ref().map(|_| button("button", t!(m, "profile.more"), PlayersCommand::MoreGames));
    rows.chain(more)
        .chain(history.games.is_empty().then(|| text("p.note", t!(m, "profile.no-games"))))
        .collect()
}

/// None for rules that this page does not know.
fn game_row(m: &Messages, settings: &Settings, view: &ProfileView, game: &GameSummary) -> Option<Node> {
    let rules: Rules = game.rules.parse().ok()?;
    let (seating, scale) = (rules.seating(), Scale::new(settings.tens, &rules));
    let (seat, subject) =
        seating.seats().zip(&game.seats).find(|(_, person)| person.id.as_ref() == Some(view.id))?;
    let own = seating.side_of(seat);
    let sides = || std::iter::once(own).chain(seating.other_sides(own));
    let score: Vec<String> =
        sides().filter_map(|side| Some(scale.points(*game.totals.get(side.index())?))).collect();
    let names = |side| {
        let people = seating.seats_of(side).filter_map(|seat| game.seats.get(seat.index()));
        people.map(|person| name_of(m, person)).collect::<Vec<_>>().join(", ")
    };
    let result = match subject.missed {
        Some(Missed::Left) => t!(m, "profile.left"),
        _ if game.winner.is_none() => t!(m, "profile.no-winner"),
        _ if game.winner == Some(own.index()) => t!(m, "profile.won"),
        _ => t!(m, "profile.lost"),
    };
    let kind = match (game.rated, game.public) {
        (true, _) if subject.missed == Some(Missed::Start) => t!(m, "profile.late"),
        (true, _) => t!(m, "rated"),
        (_, true) => t!(m, "unrated"),
        _ => t!(m, "private"),
    };
    let open = el("button")
        .on_click(PlayersCommand::OpenGame { id: game.id.clone(), seat: seat.index() })
        .child(text("span", format!("{result} {}", score.join("\u{a0}:\u{a0}"))))
        .child(text("small", sides().map(names).collect::<Vec<_>>().join(" — ")))
        .child(text("small", format!("{} · {kind} · {}", m.rules(&rules), view.date(m, game.played_at))));
    let share = button("button.link", t!(m, "share"), PlayersCommand::ShareGame(game.id.clone()));
    Some(el("div.saved").key(&game.id).child(open).child(share))
}
