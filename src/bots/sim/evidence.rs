//! What a seat can be sure of about the other hands.

use super::playout::{Hands, PlayRules, PublicState};
use crate::{
    bots::{
        packed::{ACE, PackedHand, kind_of, kinds_in},
        seats::{SEATS, partner_of, to_array},
    },
    rules::{Card, Cards, MeldKind, Melds, Phase, Rank, Seat, Suit, View, options::RunExtras},
};

/// A hand may not hold more than `copies` of every kind in `set` at once.
#[derive(Debug, Clone, Copy)]
pub struct Constraint {
    pub set: u32,
    pub copies: usize,
}

/// `constraints` and `received` apply to a whole hand: the cards held plus those played.
#[derive(Debug, Clone)]
pub struct Evidence {
    pub played: Hands,
    /// The cards that each seat is known to hold now.
    pub held: Hands,
    /// How many hidden cards each seat holds.
    pub hidden_count: [usize; SEATS],
    /// All the hidden cards.
    pub hidden: PackedHand,
    pub constraints: [Vec<Constraint>; SEATS],
    /// Passed cards, which say nothing of what the seat was dealt.
    pub received: Hands,
    pub gave: Hands,
    /// An estimate, unlike the rest: the relative odds that each seat holds each kind.
    pub prior: [[f32; 32]; SEATS],
}

impl Evidence {
    /// Only voids and failures to beat.
    pub fn of_play(view: &View) -> Evidence {
        let (position, seating) = (view.position(), view.seating());
        let mut evidence = Evidence {
            played: to_array(seating.seats().map(|seat| PackedHand::of(position.played(seat)))),
            held: Hands::default(),
            hidden_count: to_array(seating.seats().map(|seat| position.cards_left(seat))),
            hidden: PackedHand::of(view.unseen()),
            constraints: Default::default(),
            received: Hands::default(),
            gave: Hands::default(),
            prior: [[1.0; 32]; SEATS],
        };
        evidence.held[view.seat().index()] = PackedHand::of(view.hand());
        evidence.hidden_count[view.seat().index()] = 0;
        let play_rules = position.trump().map(|trump| PlayRules::new(view.rules(), trump as usize));
        if let Some(state) = play_rules.and_then(|play_rules| PublicState::of(position, &play_rules)) {
            for seat in 0..SEATS {
                for kind in kinds_in(evidence.hidden.kinds & !state.possible[seat]) {
                    evidence.constraints[seat]
                        .push(Constraint { set: 1 << kind, copies: evidence.played[seat].count(kind) });
                }
            }
        }
        evidence
    }

    /// Everything: also the meld that was shown and that was not, and the cards passed.
    pub fn of(view: &View) -> Evidence {
        let (position, mut evidence) = (view.position(), Evidence::of_play(view));
        let (Some(trump), Some((declarer, _))) = (position.trump(), position.contract()) else {
            return evidence;
        };
        let (mut gave, mut received) = (Cards::EMPTY, Cards::EMPTY);
        for (giver, cards) in position.passed_cards() {
            *if giver == view.seat() { &mut received } else { &mut gave } = cards;
        }
        let partner = partner_of(view.seat().index());
        evidence.received[partner] = PackedHand::of(received);
        evidence.gave[partner] = PackedHand::of(gave);
        let passed_on = if view.seat() == declarer { received } else { received - gave };

        for seat in view.seating().clockwise_from(view.seat()).skip(1) {
            let mut known =
                position.shown()[seat].union(if seat.index() == partner { passed_on } else { Cards::EMPTY });
            if position.phase() == Phase::Give && seat == declarer && view.rules().trump_needs_marriage {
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
        evidence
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
        let share = view.rules().pass_cards as f32 * 3.0 / view.rules().hand_size() as f32;
        let knows_pass = view.seating().are_allies(view.seat(), declarer);
        for kind in 0..32 {
            let (of_declarer, of_partner) = match (kind / 8 == trump, kind % 8 == ACE) {
                (true, _) => (if knows_pass { 2.2 } else { 4.0 }, 0.15),
                (_, true) => (if knows_pass { 1.7 } else { 2.8 }, 0.3),
                _ => (1.0, 1.0),
            };
            self.prior[declarer.index()][kind] = of_declarer * (0.6 + 0.4 * share) + 0.4 * (1.0 - share);
            self.prior[partner_of(declarer.index())][kind] = 1.0 + (of_partner - 1.0) * share;
        }
    }
}
