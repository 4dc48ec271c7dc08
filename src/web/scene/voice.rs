use crate::{
    rules::{Card, Cards, Illegal, Meld, Points, Rules, Seat, Suit, Team, options::Counters},
    table::Snapshot,
    web::{app::App, messages::Messages, solo::OWN_SEAT},
};

/// Writes points as the player has asked: whole, or divided by ten under rules where they all divide.
#[derive(Clone, Copy)]
pub struct Scale(Points);

impl Scale {
    pub fn new(tens: bool, rules: &Rules) -> Scale {
        Scale(if tens && rules.counters == Counters::TenEach { 10 } else { 1 })
    }

    pub fn points(self, points: Points) -> String {
        format!("{}{}", if points < 0 { "−" } else { "" }, (points / self.0).unsigned_abs())
    }

    pub fn signed(self, points: Points) -> String {
        format!("{}{}", if points > 0 { "+" } else { "" }, self.points(points))
    }
}

impl Messages {
    pub fn suit(&self, suit: Suit) -> &str {
        self.of("suit", &suit)
    }

    pub fn card(&self, card: Card) -> String {
        self.fill("card", &[&self.of("rank", &card.rank.letter()), &self.of("of-suit", &card.suit)])
    }

    pub fn cards(&self, cards: Cards) -> String {
        cards.iter().map(|card| self.card(card)).collect::<Vec<_>>().join(", ")
    }

    pub fn meld(&self, meld: &Meld) -> String {
        let name = self.of("meld", &meld.kind);
        match (meld.count, self.find(&format!("meld.{}.{}", meld.kind, meld.count))) {
            (_, Some(special)) => special.into(),
            (1, _) => name.into(),
            (count, _) => format!("{name} ×{count}"),
        }
    }

    /// The preset's name, marked if options differ from it.
    pub fn rules(&self, rules: &Rules) -> String {
        let (preset, changes) = rules.nearest_preset();
        let name = self.of("preset", &preset);
        if changes.is_empty() { name.into() } else { self.fill("preset.changed", &[&name]) }
    }
}

/// Speaks of one table to one viewer.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    pub words: &'a Messages,
    pub shown: &'a Snapshot,
    pub scale: Scale,
    /// The seat at the bottom of the screen.
    pub south: Seat,
}

impl<'a> Voice<'a> {
    pub fn of(app: &'a App, shown: &'a Snapshot) -> Voice<'a> {
        Voice::new(&app.words, shown, app.settings.tens)
    }

    pub fn new(words: &'a Messages, shown: &'a Snapshot, tens: bool) -> Voice<'a> {
        let south = shown.own.map_or(OWN_SEAT, |own| own.seat);
        Voice { words, shown, scale: Scale::new(tens, shown.position.rules()), south }
    }

    pub fn points(&self, points: Points) -> String {
        self.scale.points(points)
    }

    pub fn is_own(&self, seat: Seat) -> bool {
        self.shown.own.is_some_and(|own| own.seat == seat)
    }

    pub fn name(&self, seat: Seat) -> &'a str {
        match self.shown.players[seat].name.as_str() {
            "" if self.is_own(seat) => self.words.get("you"),
            "" => self.words.of("bot", &seat),
            name => name,
        }
    }

    /// The viewer's team first.
    pub fn teams(&self) -> [Team; 2] {
        [self.south.team(), self.south.team().other()]
    }

    /// "We" and "They"; for a spectator, the points of the compass.
    pub fn team(&self, team: Team) -> &'a str {
        let keys = if self.shown.own.is_some() {
            ["team.we", "team.they"]
        } else {
            ["team.north-south", "team.east-west"]
        };
        self.words.get(keys[usize::from(team != self.south.team())])
    }

    /// Where a seat is on the screen.
    pub fn side(&self, seat: Seat) -> &'static str {
        ["south", "west", "north", "east"][seat.places_from(self.south)]
    }

    /// A sentence about a seat: `{0}` is its name and `{1}` the value. The viewer has the `.you` form, if there is one.
    pub fn about(&self, key: &str, seat: Seat, value: &str) -> String {
        let own = format!("{key}.you");
        let key = if self.is_own(seat) && self.words.find(&own).is_some() { &own } else { key };
        self.words.fill(key, &[&self.name(seat), &value])
    }

    /// Why a card may not be played.
    pub fn objection(&self, why: Illegal) -> String {
        let words = self.words;
        match why {
            Illegal::MustFollow(suit) => words.of("why.follow", &suit).into(),
            Illegal::MustTrump => words.get("why.trump").into(),
            Illegal::MustBeat(card) => words.fill("why.beat", &[&words.card(card)]),
            Illegal::MustPlayHighest(card) => words.fill("why.highest", &[&words.card(card)]),
            _ => words.get("why.not-yet").into(),
        }
    }
}
