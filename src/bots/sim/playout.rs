//! Fast card play with all hands known. Tests check it against the rules engine.

use std::hint::select_unpredictable;

use crate::{
    bots::{
        packed::{ACE, KING, Kind, PackedHand, kind_of, suit_set},
        seats::{SEATS, SIDES, Seats, to_array},
    },
    rules::{
        Points, Position, Rank, Rules,
        options::{Deck, MustBeat},
    },
};

pub type Hands = [PackedHand; SEATS];

/// The rules of play for one trump, as sets of kinds.
#[derive(Debug, Clone)]
pub struct PlayRules {
    pub rules: Rules,
    pub seats: Seats,
    pub trump: usize,
    /// For each kind, those that take a trick from it.
    pub beaters: [u32; 32],
    pub worth: [Points; 8],
    /// The kinds that are worth the same as the next lower one.
    pub worth_as_below: u32,
    /// What a seat with none of the led suit must choose from, if it can.
    due_when_void: u32,
    /// By led suit: everything if the winning card must be beaten, else nothing.
    duty_to_beat: [u32; 4],
}

impl PlayRules {
    pub fn new(rules: &Rules, trump: usize) -> PlayRules {
        let beaters = std::array::from_fn(|kind| {
            let ruffs = if kind / 8 == trump { 0 } else { suit_set(trump) };
            suit_set(kind / 8) & (!1 << kind) | ruffs
        });
        let duty = |led| match rules.must_beat {
            MustBeat::Always | MustBeat::EvenRuffed => u32::MAX,
            MustBeat::TrumpLead if led == trump => u32::MAX,
            _ => 0,
        };
        let worth: [Points; 8] =
            std::array::from_fn(|rank| Rank::ALL.get(rank).map_or(0, |&rank| rules.worth(rank)));
        let as_below = (1..=ACE).filter(|&rank| worth[rank] == worth[rank - 1]);
        PlayRules {
            rules: *rules,
            seats: Seats::of(rules),
            trump,
            beaters,
            worth,
            worth_as_below: as_below.map(|rank| 0x0101_0101 << rank).sum(),
            due_when_void: if rules.must_trump { suit_set(trump) } else { 0 },
            duty_to_beat: std::array::from_fn(duty),
        }
    }

    pub fn is_double_deck(&self) -> bool {
        self.rules.deck == Deck::Double
    }

    pub fn worth_of(&self, cards: &PackedHand) -> Points {
        cards.iter().map(|kind| self.worth[kind % 8]).sum()
    }

    /// The kinds of `held` that may be played to a trick in which `best` is the card to beat.
    #[inline]
    fn legal_follows(&self, held: u32, led: usize, best: Kind) -> u32 {
        let or_else = |first: u32, second: u32| select_unpredictable(first != 0, first, second);
        let due = or_else(held & suit_set(led), held & self.due_when_void);
        if self.rules.must_beat == MustBeat::HighestTrump && led == self.trump && due != 0 {
            return 1 << due.ilog2();
        }
        or_else(due & self.beaters[best % 32] & self.duty_to_beat[led % 4], or_else(due, held))
    }

    /// The kinds that a seat cannot hold if it played `kind` to that trick.
    #[inline]
    fn ruled_out_by(&self, kind: Kind, led: usize, best: Kind) -> u32 {
        let (card, suit) = (1 << kind, suit_set(kind / 8));
        let only_if = |condition: bool, set: u32| set & u32::from(condition).wrapping_neg();
        let void = only_if(kind / 8 != led, suit_set(led) | self.due_when_void & !suit);
        let beaters = self.beaters[best % 32];
        let due = (suit_set(led) | self.due_when_void) & suit;
        let unbeaten = only_if(beaters & card == 0, beaters & due & self.duty_to_beat[led % 4]);
        let highest = self.rules.must_beat == MustBeat::HighestTrump && led == self.trump;
        void | unbeaten | only_if(highest, self.beaters[kind % 32] & due)
    }
}

/// What each side has won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Taken {
    pub points: [Points; SIDES],
    /// A bit for each side that has a trick.
    sides: u8,
}

impl Taken {
    #[inline(always)]
    pub fn add_trick(&mut self, side: usize, points: Points) {
        self.points[side] += points;
        self.sides |= 1 << side;
    }

    pub fn has_trick(&self, side: usize) -> bool {
        self.sides >> side & 1 != 0
    }

    /// Whether no other side has a trick.
    pub fn has_every_trick(&self, side: usize) -> bool {
        self.sides & !(1 << side) == 0
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Playout {
    pub hands: Hands,
    pub turn: usize,
    /// How many cards are in the trick. The next five fields mean nothing while there is none.
    pub trick_len: usize,
    pub led: usize,
    pub best: Kind,
    /// The highest card of the suit led, which may have been trumped.
    pub best_of_led: Kind,
    pub winner: usize,
    pub trick_points: Points,
    pub taken: Taken,
    /// The tricks not yet finished.
    pub tricks_left: usize,
}

impl Playout {
    pub fn new(hands: Hands, leader: usize, play_rules: &PlayRules) -> Playout {
        let tricks_left = play_rules.rules.hand_size();
        Playout {
            hands,
            turn: leader,
            trick_len: 0,
            led: 0,
            best: 0,
            best_of_led: 0,
            winner: 0,
            trick_points: 0,
            taken: Taken::default(),
            tricks_left,
        }
    }

    #[inline]
    pub fn legal(&self, play_rules: &PlayRules) -> u32 {
        let held = self.hands[self.turn % SEATS].kinds;
        if self.trick_len == 0 {
            held
        } else {
            play_rules.legal_follows(held, self.led, self.card_to_beat(held, play_rules))
        }
    }

    /// The card whose rank limits the choice of the seat on turn, by the duty to beat it.
    #[inline]
    pub fn card_that_limits(&self, play_rules: &PlayRules) -> Option<Kind> {
        let hand = &self.hands[self.turn % SEATS];
        let card = self.card_to_beat(hand.kinds, play_rules);
        let has_duty = self.trick_len > 0 && play_rules.duty_to_beat[self.led % 4] != 0;
        let is_due = card / 8 == self.led || hand.kinds & suit_set(self.led % 4) == 0;
        (has_duty && is_due && hand.length(card / 8) > 1).then_some(card)
    }

    /// The card that the holder of these kinds may have to beat.
    #[inline(always)]
    fn card_to_beat(&self, held: u32, play_rules: &PlayRules) -> Kind {
        let ignores_trumps =
            play_rules.rules.must_beat == MustBeat::EvenRuffed && held & suit_set(self.led % 4) != 0;
        if ignores_trumps { self.best_of_led } else { self.best }
    }

    #[inline(always)]
    pub fn play(&mut self, kind: Kind, play_rules: &PlayRules) {
        if self.trick_len == 0 {
            self.lead(kind, play_rules)
        } else {
            self.follow(kind, play_rules)
        }
        if self.trick_len == play_rules.seats.count {
            self.finish_trick(play_rules);
        }
    }

    #[inline(always)]
    fn lead(&mut self, kind: Kind, play_rules: &PlayRules) {
        self.hands[self.turn % SEATS].remove(kind);
        (self.led, self.best, self.winner, self.trick_points) =
            (kind / 8, kind, self.turn, play_rules.worth[kind % 8]);
        (self.best_of_led, self.trick_len, self.turn) = (kind, 1, play_rules.seats.after(self.turn, 1));
    }

    #[inline(always)]
    fn follow(&mut self, kind: Kind, play_rules: &PlayRules) {
        self.hands[self.turn % SEATS].remove(kind);
        let wins = play_rules.beaters[self.best % 32] >> kind & 1 != 0;
        self.best = select_unpredictable(wins, kind, self.best);
        self.winner = select_unpredictable(wins, self.turn, self.winner);
        self.best_of_led = self.best_of_led.max(select_unpredictable(kind / 8 == self.led, kind, 0));
        self.trick_points += play_rules.worth[kind % 8];
        (self.trick_len, self.turn) = (self.trick_len + 1, play_rules.seats.after(self.turn, 1));
    }

    /// Gives a full trick to its winner.
    #[inline(always)]
    fn finish_trick(&mut self, play_rules: &PlayRules) {
        self.tricks_left -= 1;
        let bonus = if self.tricks_left == 0 { play_rules.rules.last_trick } else { 0 };
        self.taken.add_trick(play_rules.seats.side_of(self.winner), self.trick_points + bonus);
        (self.trick_len, self.turn) = (0, self.winner);
    }

    pub fn plays_left(&self, play_rules: &PlayRules) -> usize {
        play_rules.seats.count * self.tricks_left - self.trick_len
    }
}

/// A playout, with the public information about each hand.
#[derive(Debug, Clone, Copy)]
pub struct PublicState {
    pub playout: Playout,
    pub declarer: usize,
    /// Like a hand, these are known to one seat only: the declarer.
    pub buried: PackedHand,
    /// The cards not yet played, counted as in a packed hand.
    pub unplayed: [u64; 4],
    /// By seat, the kinds shown in the meld and not played since.
    pub shown: [u32; SEATS],
    /// By seat, the kinds that its plays have not ruled out.
    pub possible: [u32; SEATS],
    /// By seat and suit, how it played its last card of that suit. It hints at what the seat has left.
    pub last_use: [[CardUse; 4]; SEATS],
}

/// What a card did in its trick, at the time that it was played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CardUse {
    None,
    Led,
    TookLead,
    Discarded,
    LowToOpponent,
    CounterToOpponent,
    LowToPartner,
    CounterToPartner,
}

impl CardUse {
    pub const COUNT: usize = 8;

    #[inline(always)]
    fn of_follow(kind: Kind, now: &Playout, play_rules: &PlayRules) -> CardUse {
        use CardUse::*;
        let to_partner = play_rules.seats.side_of(now.winner) == play_rules.seats.side_of(now.turn);
        let given = [LowToOpponent, CounterToOpponent, LowToPartner, CounterToPartner]
            [2 * usize::from(to_partner) + usize::from(kind % 8 >= KING)];
        let beaten = select_unpredictable(kind / 8 == now.led, given, Discarded);
        select_unpredictable(play_rules.beaters[now.best % 32] >> kind & 1 != 0, TookLead, beaten)
    }
}

impl PublicState {
    /// The state before the first lead.
    pub fn new(hands: Hands, declarer: usize, shown: [u32; SEATS], play_rules: &PlayRules) -> PublicState {
        let whole_suit = if play_rules.is_double_deck() { 0x0404_0404_0400 } else { 0x0202_0202_0202 };
        let playout = Playout::new(hands, declarer, play_rules);
        PublicState {
            playout,
            declarer,
            buried: PackedHand::default(),
            unplayed: [whole_suit; 4],
            shown,
            possible: [u32::MAX; SEATS],
            last_use: [[CardUse::None; 4]; SEATS],
        }
    }

    /// A real hand's state before its first lead, with empty hands, and the cards played since.
    pub fn start_and_plays(position: &Position, play_rules: &PlayRules) -> Option<(PublicState, Vec<Kind>)> {
        let shown = to_array(position.shown().iter().map(|&cards| PackedHand::of(cards).kinds));
        let mut plays = Vec::new();
        for trick in position.tricks().iter().chain(position.trick()) {
            plays.extend(trick.cards().iter().map(|&card| kind_of(card)));
        }
        Some((PublicState::new(Hands::default(), position.contract()?.0.index(), shown, play_rules), plays))
    }

    /// A real hand's present state, with empty hands.
    pub fn of(position: &Position, play_rules: &PlayRules) -> Option<PublicState> {
        let (mut state, plays) = PublicState::start_and_plays(position, play_rules)?;
        plays.into_iter().for_each(|kind| state.play(kind, play_rules));
        Some(state)
    }

    #[inline(always)]
    pub fn play(&mut self, kind: Kind, play_rules: &PlayRules) {
        let Playout { turn, trick_len, led, .. } = self.playout;
        let last_use = &mut self.last_use[turn % SEATS][kind / 8 % 4];
        *last_use = CardUse::Led;
        if trick_len > 0 {
            *last_use = CardUse::of_follow(kind, &self.playout, play_rules);
            let best = self.playout.card_to_beat(1 << kind, play_rules);
            self.possible[turn % SEATS] &= !play_rules.ruled_out_by(kind, led, best);
        }
        self.shown[turn % SEATS] &= !(1 << kind);
        self.unplayed[kind / 8 % 4] -= 1 << (kind % 8 * 8);
        self.playout.play(kind, play_rules);
    }

    /// Adds the buried points, which the declarers get if they have a trick.
    pub fn with_buried(&self, mut taken: Taken, play_rules: &PlayRules) -> Taken {
        let declarers = play_rules.seats.side_of(self.declarer);
        if taken.has_trick(declarers) {
            taken.points[declarers] += play_rules.worth_of(&self.buried);
        }
        taken
    }
}
