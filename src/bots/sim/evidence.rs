//! What a seat can be sure of about the other three hands.

use super::{Hands, Laws, Watched};
use crate::{
    bots::holding::{ACE, Holding, each, kind_of},
    rules::{Card, Cards, MeldKind, Melds, Phase, Rank, Seat, Suit, View, options::RunExtras},
};

/// A hand may not hold more than `copies` of every kind in `set` at once.
#[derive(Debug, Clone, Copy)]
pub struct Ban {
    pub set: u32,
    pub copies: usize,
}

/// Bans and `received` speak of a whole hand: the cards held, with those played put back.
#[derive(Debug, Clone)]
pub struct Evidence {
    pub played: Hands,
    /// The cards that each seat is known to hold now.
    pub held: Hands,
    /// How many more each seat holds.
    pub room: [usize; 4],
    /// The cards that fill that room.
    pub hidden: Holding,
    pub bans: [Vec<Ban>; 4],
    /// Cards that came by a pass, or left by one, and so not by the luck of the deal.
    pub received: Hands,
    pub gave: Hands,
    /// Not certain, unlike the rest: how much likelier than chance each card is to be with each seat.
    pub leaning: [[f32; 32]; 4],
}

impl Evidence {
    /// Only voids and failures to beat.
    pub fn of_play(view: &View) -> Evidence {
        let position = view.position();
        let mut evidence = Evidence {
            played: Seat::ALL.map(|seat| Holding::of(position.played(seat))),
            held: Hands::default(),
            room: Seat::ALL.map(|seat| position.cards_left(seat)),
            hidden: Holding::of(view.unseen()),
            bans: Default::default(),
            received: Hands::default(),
            gave: Hands::default(),
            leaning: [[1.0; 32]; 4],
        };
        evidence.held[view.seat().index()] = Holding::of(view.hand());
        evidence.room[view.seat().index()] = 0;
        let laws = position.trump().map(|trump| Laws::new(view.rules(), trump as usize));
        if let Some(table) = laws.and_then(|laws| Watched::of(position, &laws)) {
            for seat in 0..4 {
                for kind in each(evidence.hidden.kinds & !table.possible[seat]) {
                    evidence.bans[seat]
                        .push(Ban { set: 1 << kind, copies: evidence.played[seat].count(kind) });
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
        for (giver, cards) in position.gifts() {
            *if giver == view.seat() { &mut received } else { &mut gave } = cards;
        }
        let partner = view.seat().partner();
        evidence.received[partner.index()] = Holding::of(received);
        evidence.gave[partner.index()] = Holding::of(gave);
        let passed_on = if view.seat() == declarer { received } else { received - gave };

        for seat in (1..4).map(|places| view.seat().after(places)) {
            let mut sure =
                position.shown()[seat].union(if seat == partner { passed_on } else { Cards::EMPTY });
            if position.phase() == Phase::Give && seat == declarer && view.rules().trump_needs_marriage {
                sure = MeldKind::Marriage.pattern(trump);
            }
            evidence.place(seat.index(), sure - position.played(seat));
            if position.meld_is_laid() {
                evidence.ban_unshown_meld(view, seat, trump);
            }
        }
        if position.meld_is_laid() && view.rules().pass_cards > 0 {
            evidence.lean_after_passing(view, declarer, trump as usize);
        }
        evidence
    }

    /// A view from outside may contradict itself, so only cards that are there, and fit, are placed.
    fn place(&mut self, seat: usize, cards: Cards) {
        for kind in cards.iter().map(kind_of) {
            if self.room[seat] > 0 && self.hidden.count(kind) > 0 {
                self.hidden.remove(kind);
                self.held[seat].add(kind);
                self.room[seat] -= 1;
            }
        }
    }

    /// Every meld is shown, so the seat has none beyond those.
    fn ban_unshown_meld(&mut self, view: &View, seat: Seat, trump: Suit) {
        let shown = view.position().shown()[seat];
        let bans = &mut self.bans[seat.index()];
        let mut ban = |pattern: Cards| {
            let copies = pattern.kinds().map(|card| shown.count(card)).min().unwrap_or(0);
            bans.push(Ban { set: Holding::of(pattern).kinds, copies: copies.into() });
        };
        for suit in Suit::ALL {
            ban(MeldKind::Marriage.pattern(suit));
        }
        for meld in MeldKind::ALL[MeldKind::Dix as usize..].iter().chain(&[MeldKind::Run]) {
            ban(meld.pattern(trump));
        }
        if Melds::of(shown, trump, view.rules()).list.iter().any(|meld| meld.kind == MeldKind::Run)
            && view.rules().run_extras == RunExtras::Cards
        {
            for rank in [Rank::King, Rank::Queen] {
                ban([Card::new(rank, trump)].into_iter().collect());
            }
        }
    }

    /// Trumps and aces go to the declarer, and side cards come back.
    fn lean_after_passing(&mut self, view: &View, declarer: Seat, trump: usize) {
        let share = view.rules().pass_cards as f32 * 3.0 / view.rules().hand_size() as f32;
        let knows_pass = view.seat().team() == declarer.team();
        for kind in 0..32 {
            let (of_declarer, of_partner) = match (kind / 8 == trump, kind % 8 == ACE) {
                (true, _) => (if knows_pass { 2.2 } else { 4.0 }, 0.15),
                (_, true) => (if knows_pass { 1.7 } else { 2.8 }, 0.3),
                _ => (1.0, 1.0),
            };
            self.leaning[declarer.index()][kind] = of_declarer * (0.6 + 0.4 * share) + 0.4 * (1.0 - share);
            self.leaning[declarer.partner().index()][kind] = 1.0 + (of_partner - 1.0) * share;
        }
    }
}
