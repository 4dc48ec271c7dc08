//! The play of the cards with all hands open. Tests hold it to the rules engine.

use std::hint::select_unpredictable;

use super::Hands;
use crate::{
    bots::holding::{Kind, kind_of, suit_set},
    rules::{
        Points, Position, Rank, Rules,
        options::{Deck, MustBeat},
    },
};

/// The rules of play for one trump, as sets.
#[derive(Debug, Clone)]
pub struct Laws {
    pub rules: Rules,
    pub trump: usize,
    /// For each kind, those that take a trick from it.
    pub beaters: [u32; 32],
    pub worth: [Points; 8],
    /// What a seat with none of the led suit must choose from, if it can.
    due_when_void: u32,
    /// By led suit: everything if the winning card must be beaten, else nothing.
    duty_to_beat: [u32; 4],
}

impl Laws {
    pub fn new(rules: &Rules, trump: usize) -> Laws {
        let beaters = std::array::from_fn(|kind| {
            let ruffs = if kind / 8 == trump { 0 } else { suit_set(trump) };
            suit_set(kind / 8) & (!1 << kind) | ruffs
        });
        let duty = |led| match rules.must_beat {
            MustBeat::Always => u32::MAX,
            MustBeat::TrumpLead if led == trump => u32::MAX,
            _ => 0,
        };
        Laws {
            rules: *rules,
            trump,
            beaters,
            worth: std::array::from_fn(|rank| Rank::ALL.get(rank).map_or(0, |&rank| rules.worth(rank))),
            due_when_void: if rules.must_trump { suit_set(trump) } else { 0 },
            duty_to_beat: std::array::from_fn(duty),
        }
    }

    pub fn is_double_deck(&self) -> bool {
        self.rules.deck == Deck::Double
    }

    /// The kinds of `held` that may be played to a trick which `best` is winning.
    #[inline]
    fn answers(&self, held: u32, led: usize, best: Kind) -> u32 {
        let or_else = |first: u32, second: u32| select_unpredictable(first != 0, first, second);
        let due = or_else(held & suit_set(led), held & self.due_when_void);
        if self.rules.must_beat == MustBeat::HighestTrump && led == self.trump && due != 0 {
            return 1 << due.ilog2();
        }
        or_else(due & self.beaters[best % 32] & self.duty_to_beat[led % 4], or_else(due, held))
    }

    /// The kinds that a seat cannot hold if it played `kind` to that trick.
    #[inline]
    fn denied_by(&self, kind: Kind, led: usize, best: Kind) -> u32 {
        let (card, suit) = (1 << kind, suit_set(kind / 8));
        let only_if = |holds: bool, set: u32| set & u32::from(holds).wrapping_neg();
        let void = only_if(kind / 8 != led, suit_set(led) | self.due_when_void & !suit);
        let beaters = self.beaters[best % 32];
        let due = (suit_set(led) | self.due_when_void) & suit;
        let unbeaten = only_if(beaters & card == 0, beaters & due & self.duty_to_beat[led % 4]);
        let highest = self.rules.must_beat == MustBeat::HighestTrump && led == self.trump;
        void | unbeaten | only_if(highest, self.beaters[kind % 32] & due)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Playout {
    pub hands: Hands,
    pub turn: usize,
    /// How many cards are in the trick. The next four fields mean nothing while there is none.
    pub place: usize,
    pub led: usize,
    pub best: Kind,
    pub winner: usize,
    pub pot: Points,
    /// Trick points by team.
    pub taken: [Points; 2],
    /// The tricks not yet finished.
    pub tricks_left: usize,
}

impl Playout {
    pub fn new(hands: Hands, leader: usize, laws: &Laws) -> Playout {
        let tricks_left = laws.rules.hand_size();
        Playout {
            hands,
            turn: leader,
            place: 0,
            led: 0,
            best: 0,
            winner: 0,
            pot: 0,
            taken: [0; 2],
            tricks_left,
        }
    }

    #[inline]
    pub fn legal(&self, laws: &Laws) -> u32 {
        let held = self.hands[self.turn % 4].kinds;
        if self.place == 0 { held } else { laws.answers(held, self.led, self.best) }
    }

    #[inline]
    pub fn play(&mut self, kind: Kind, laws: &Laws) {
        if self.place == 0 {
            self.lead(kind, laws)
        } else {
            self.follow(kind, laws)
        }
        if self.place == 4 {
            self.gather(laws);
        }
    }

    #[inline(always)]
    fn lead(&mut self, kind: Kind, laws: &Laws) {
        self.hands[self.turn % 4].remove(kind);
        (self.led, self.best, self.winner, self.pot) = (kind / 8, kind, self.turn, laws.worth[kind % 8]);
        (self.place, self.turn) = (1, (self.turn + 1) % 4);
    }

    #[inline(always)]
    fn follow(&mut self, kind: Kind, laws: &Laws) {
        self.hands[self.turn % 4].remove(kind);
        let wins = laws.beaters[self.best % 32] >> kind & 1 != 0;
        self.best = select_unpredictable(wins, kind, self.best);
        self.winner = select_unpredictable(wins, self.turn, self.winner);
        self.pot += laws.worth[kind % 8];
        (self.place, self.turn) = (self.place + 1, (self.turn + 1) % 4);
    }

    /// Gives a full trick to its winner.
    #[inline(always)]
    fn gather(&mut self, laws: &Laws) {
        self.tricks_left -= 1;
        self.taken[self.winner % 2] +=
            self.pot + if self.tricks_left == 0 { laws.rules.last_trick } else { 0 };
        (self.place, self.turn) = (0, self.winner);
    }

    pub fn plays_left(&self) -> usize {
        4 * self.tricks_left - self.place
    }
}

/// A playout, with what everyone at the table knows about it.
#[derive(Debug, Clone, Copy)]
pub struct Watched {
    pub playout: Playout,
    pub declarer: usize,
    /// The cards not yet played, counted as in a holding.
    pub live: [u64; 4],
    /// By seat, the kinds shown in the meld and not played since.
    pub shown: [u32; 4],
    /// By seat, the kinds that its plays have not ruled out.
    pub possible: [u32; 4],
}

impl Watched {
    /// The table before the first lead.
    pub fn new(hands: Hands, declarer: usize, shown: [u32; 4], laws: &Laws) -> Watched {
        let whole_suit = if laws.is_double_deck() { 0x0404_0404_0400 } else { 0x0202_0202_0202 };
        let playout = Playout::new(hands, declarer, laws);
        Watched { playout, declarer, live: [whole_suit; 4], shown, possible: [u32::MAX; 4] }
    }

    /// The table of a real hand before its first lead, with no cards in the hands, and the plays since.
    pub fn retrace(position: &Position, laws: &Laws) -> Option<(Watched, Vec<Kind>)> {
        let shown =
            position.shown().0.map(|cards| cards.kinds().fold(0, |set, card| set | 1 << kind_of(card)));
        let mut plays = Vec::new();
        for trick in position.tricks().iter().chain(position.trick()) {
            plays.extend(trick.cards().iter().map(|&card| kind_of(card)));
        }
        Some((Watched::new(Hands::default(), position.contract()?.0.index(), shown, laws), plays))
    }

    /// The table of a real hand as it stands, with no cards in the hands.
    pub fn of(position: &Position, laws: &Laws) -> Option<Watched> {
        let (mut table, plays) = Watched::retrace(position, laws)?;
        plays.into_iter().for_each(|kind| table.play(kind, laws));
        Some(table)
    }

    #[inline]
    pub fn play(&mut self, kind: Kind, laws: &Laws) {
        let Playout { turn, place, led, best, .. } = self.playout;
        if place > 0 {
            self.possible[turn % 4] &= !laws.denied_by(kind, led, best);
        }
        self.shown[turn % 4] &= !(1 << kind);
        self.live[kind / 8 % 4] -= 1 << (kind % 8 * 8);
        self.playout.play(kind, laws);
    }
}
