//! What a seat can be sure of about the other hands.

use super::playout::{PlayRules, PublicState};
use crate::{
    bots::{
        packed::{ACE, KING, PackedHand, TEN, kind_of, kinds_in},
        seats::{SEATS, to_array},
    },
    rules::{Card, Cards, MeldKind, Melds, Phase, Rank, Seat, Suit, View, options::RunExtras},
};

/// The index of the kitty or the buried cards, which follows the seats'.
pub const FACE_DOWN: usize = SEATS;
pub const PILES: usize = SEATS + 1;

pub type Piles = [PackedHand; PILES];

/// A hand may not hold more than `copies` of every kind in `set` at once.
#[derive(Debug, Clone, Copy)]
pub struct Constraint {
    pub set: u32,
    pub copies: usize,
}

/// `constraints` and `received` apply to a whole hand: the cards held plus those played.
#[derive(Debug, Clone)]
pub struct Evidence {
    pub played: Piles,
    /// The cards that each seat is known to hold now.
    pub held: Piles,
    /// How many hidden cards each seat holds.
    pub hidden_count: [usize; PILES],
    /// All the hidden cards.
    pub hidden: PackedHand,
    pub constraints: [Vec<Constraint>; PILES],
    /// Passed cards, which say nothing of what the seat was dealt.
    pub received: Piles,
    pub gave: Piles,
    /// An estimate, unlike the rest: the relative odds that each seat holds each kind.
    pub prior: [[f32; 32]; PILES],
}

impl Evidence {
    /// Only voids and failures to beat.
    pub fn of_play(view: &View) -> Evidence {
        let (position, seating) = (view.position(), view.seating());
        let mut evidence = Evidence {
            played: to_array(seating.seats().map(|seat| PackedHand::of(position.played(seat)))),
            held: Piles::default(),
            hidden_count: to_array(seating.seats().map(|seat| position.cards_left(seat))),
            hidden: PackedHand::of(view.unseen()),
            constraints: Default::default(),
            received: Piles::default(),
            gave: Piles::default(),
            prior: [[1.0; 32]; PILES],
        };
        evidence.held[view.seat().index()] = PackedHand::of(view.hand());
        evidence.hidden_count[view.seat().index()] = 0;
        evidence.held[FACE_DOWN] = PackedHand::of(position.buried());
        evidence.hidden_count[FACE_DOWN] =
            evidence.hidden.len().saturating_sub(evidence.hidden_count.iter().sum());
        let play_rules = position.trump().map(|trump| PlayRules::new(view.rules(), trump as usize));
        if let Some(state) = play_rules.and_then(|play_rules| PublicState::of(position, &play_rules)) {
            for seat in 0..seating.players() {
                for kind in kinds_in(evidence.hidden.kinds & !state.possible[seat]) {
                    evidence.constraints[seat]
                        .push(Constraint { set: 1 << kind, copies: evidence.played[seat].count(kind) });
                }
            }
        }
        evidence
    }

    /// Everything: also the meld that was shown and that was not, the cards passed and the kitty.
    pub fn of(view: &View) -> Evidence {
        let (position, mut evidence) = (view.position(), Evidence::of_play(view));
        let (Some(trump), Some((declarer, _))) = (position.trump(), position.contract()) else {
            return evidence;
        };
        let (mut gave, mut received) = (Cards::EMPTY, Cards::EMPTY);
        for (giver, cards) in position.passed_cards() {
            *if giver == view.seat() { &mut received } else { &mut gave } = cards;
        }
        let partner = view.seating().partner(view.seat());
        if let Some(partner) = partner {
            evidence.received[partner.index()] = PackedHand::of(received);
            evidence.gave[partner.index()] = PackedHand::of(gave);
        }
        let passed_on = if view.seat() == declarer { received } else { received - gave };

        for seat in view.seating().clockwise_from(view.seat()).skip(1) {
            let mut known =
                position.shown()[seat].union(if Some(seat) == partner { passed_on } else { Cards::EMPTY });
            // With a kitty, the marriage may have been buried.
            let holds_marriage = view.rules().trump_needs_marriage && view.rules().kitty == 0;
            if position.phase() == Phase::Give && seat == declarer && holds_marriage {
                known = MeldKind::Marriage.pattern(trump);
            }
            evidence.place(seat.index(), known - position.played(seat));
            if position.meld_is_laid() {
                evidence.forbid_unshown_meld(view, seat, trump);
            }
        }
        if position.meld_is_laid() && view.rules().pass_cards > 0 {
            evidence.set_prior_after_passing(view, declarer, trump as usize);
        }
        if view.rules().kitty > 0 && view.seat() != declarer {
            evidence.account_for_kitty(view, trump as usize);
        }
        evidence
    }

    /// A seat that cannot have had the kitty's cards holds at most the other copies. Few bury trumps or aces.
    fn account_for_kitty(&mut self, view: &View, trump: usize) {
        let (position, me) = (view.position(), view.seat());
        let may_hold_kitty = |seat| position.may_hold_kitty(seat);
        let own = if may_hold_kitty(me) { Cards::EMPTY } else { view.hand() + position.played(me) };
        let free = view.rules().whole_deck() - position.kitty() - own;
        for seat in view.seating().seats().filter(|&seat| seat != me && !may_hold_kitty(seat)) {
            for card in position.kitty().kinds() {
                let copies = free.count(card).into();
                self.constraints[seat.index()].push(Constraint { set: 1 << kind_of(card), copies });
            }
        }
        self.prior[FACE_DOWN] = std::array::from_fn(|kind| match kind % 8 {
            _ if kind / 8 == trump => 0.01,
            ACE => 0.01,
            TEN => 5.0,
            KING => 2.0,
            _ => 1.0,
        });
    }

    /// A view from outside may contradict itself, so a card is placed only if it is hidden and the seat has room for it.
    fn place(&mut self, seat: usize, cards: Cards) {
        for kind in cards.iter().map(kind_of) {
            if self.hidden_count[seat] > 0 && self.hidden.count(kind) > 0 {
                self.hidden.remove(kind);
                self.held[seat].add(kind);
                self.hidden_count[seat] -= 1;
            }
        }
    }

    /// Every meld is shown, so the seat has none beyond those.
    fn forbid_unshown_meld(&mut self, view: &View, seat: Seat, trump: Suit) {
        let shown = view.position().shown()[seat];
        let constraints = &mut self.constraints[seat.index()];
        let mut forbid = |pattern: Cards| {
            let copies = pattern.kinds().map(|card| shown.count(card)).min().unwrap_or(0);
            constraints.push(Constraint { set: PackedHand::of(pattern).kinds, copies: copies.into() });
        };
        for suit in Suit::ALL {
            forbid(MeldKind::Marriage.pattern(suit));
        }
        for meld in MeldKind::ALL[MeldKind::Dix as usize..].iter().chain(&[MeldKind::Run]) {
            forbid(meld.pattern(trump));
        }
        if Melds::of(shown, trump, view.rules()).list.iter().any(|meld| meld.kind == MeldKind::Run)
            && view.rules().run_extras == RunExtras::Cards
        {
            for rank in [Rank::King, Rank::Queen] {
                forbid([Card::new(rank, trump)].into_iter().collect());
            }
        }
    }

    /// Trumps and aces go to the declarer, and side cards come back.
    fn set_prior_after_passing(&mut self, view: &View, declarer: Seat, trump: usize) {
        let Some(partner) = view.seating().partner(declarer) else { return };
        let share = view.rules().pass_cards as f32 * 3.0 / view.rules().hand_size() as f32;
        let knows_pass = view.seating().are_allies(view.seat(), declarer);
        for kind in 0..32 {
            let (of_declarer, of_partner) = match (kind / 8 == trump, kind % 8 == ACE) {
                (true, _) => (if knows_pass { 2.2 } else { 4.0 }, 0.15),
                (_, true) => (if knows_pass { 1.7 } else { 2.8 }, 0.3),
                _ => (1.0, 1.0),
            };
            self.prior[declarer.index()][kind] = of_declarer * (0.6 + 0.4 * share) + 0.4 * (1.0 - share);
            self.prior[partner.index()][kind] = 1.0 + (of_partner - 1.0) * share;
        }
    }
}
