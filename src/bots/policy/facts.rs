//! The facts by which a card is rated. They come from the player's own hand and from what all have seen.
//!
//! Any change here needs new weights: see `pinochle train`.

use crate::bots::{
    holding::{ACE, KING, Kind, QUEEN, RUNNING_TOTAL, TEN, each, ranks_above, suit_set},
    sim::{Laws, Watched},
};

/// At least as many as the facts use, and a power of two.
pub const ROWS: usize = 1024;

pub trait Tally: Copy {
    fn add(&mut self, row: usize);
}

/// Gives each fact a block of rows, one for every mix of its parts' values.
#[derive(Clone, Copy)]
struct Sheet<T> {
    tally: T,
    next_block: usize,
}

impl<T: Tally> Sheet<T> {
    /// Each part is a value and how many values it has; a greater one counts as the last.
    #[inline(always)]
    fn note<const N: usize>(&mut self, parts: [(usize, usize); N]) {
        self.note_if(true, || parts);
    }

    #[inline(always)]
    fn note_if<const N: usize>(&mut self, applies: bool, parts: impl FnOnce() -> [(usize, usize); N]) {
        let (mut row, mut size) = (0, 1);
        for (value, values) in parts() {
            (row, size) = (row * values + value.min(values - 1), size * values);
        }
        if applies {
            self.tally.add(self.next_block + row);
        }
        self.next_block += size;
        debug_assert!(self.next_block <= ROWS);
    }
}

#[inline(always)]
fn flag(holds: bool) -> (usize, usize) {
    (holds.into(), 2)
}

/// A count up to 31, told exactly when it is small and roughly when it is large: 0 to 9.
#[inline(always)]
fn roughly(count: usize) -> usize {
    usize::from(b"01234566778889999999999999999999"[count % 32] - b'0')
}

#[inline(always)]
fn byte(counts: u64, rank: usize) -> usize {
    usize::from((counts >> (rank % 8 * 8)) as u8)
}

/// What is known of another seat's cards.
#[derive(Clone, Copy)]
struct Other {
    may_hold: u32,
    holds: u32,
}

impl Other {
    /// Whether it can take a trick from a card that `beaters` beat.
    #[inline(always)]
    fn threat(self, led: u32, beaters: u32) -> (usize, usize) {
        let follows = usize::from(self.holds & led != 0);
        let above =
            usize::from(self.may_hold & led & beaters != 0) + usize::from(self.holds & led & beaters != 0);
        let void = 6 + usize::from(self.may_hold & beaters != 0);
        (std::hint::select_unpredictable(self.may_hold & led == 0, void, 2 * above + follows), 8)
    }

    /// None, unknown, some, or the highest that is out.
    #[inline(always)]
    fn stake(self, suit: u32, top: u32) -> (usize, usize) {
        let steps = [self.may_hold & suit, self.holds & suit, self.holds & top];
        (steps.into_iter().map(|set| usize::from(set != 0)).sum(), 4)
    }
}

#[inline(always)]
fn highest(set: u32) -> u32 {
    1 << (set | 1).ilog2() & set
}

/// Calls `rated` with each legal kind and the tally of its facts.
#[inline(always)]
pub fn describe<T: Tally>(
    table: &Watched,
    legal: u32,
    laws: &Laws,
    tally: T,
    mut rated: impl FnMut(Kind, T),
) {
    let now = &table.playout;
    let (hand, trump, place) = (&now.hands[now.turn % 4], laws.trump % 4, now.place);
    let out: [u64; 4] = std::array::from_fn(|suit| table.live[suit].wrapping_sub(hand.suits[suit]));
    let out_kinds = (0..4).fold(0, |set, suit| set | ranks_above(out[suit], 0) << (suit * 8));
    let out_length = |suit: usize| roughly(byte(out[suit % 4].wrapping_mul(RUNNING_TOTAL), 7));
    let others = [1, 2, 3]
        .map(|places| (now.turn + places) % 4)
        .map(|seat| Other { may_hold: table.possible[seat] & out_kinds, holds: table.shown[seat] });
    let (leads, role) = (place == 0, ((now.turn + 4 - table.declarer) % 4, 4));
    let (trumps, top_trump) = (suit_set(trump), highest(out_kinds & suit_set(trump)));
    let is_master =
        |suit: usize| highest(hand.kinds & suit_set(suit)) >= highest(out_kinds & suit_set(suit)).max(1);
    let side_masters = (1..4).filter(|step| is_master((trump + step) % 4)).count();
    let partner_wins = flag(now.winner % 2 == now.turn % 2);

    let mut sheet = Sheet { tally, next_block: 0 };
    sheet.note([flag(laws.is_double_deck()), (laws.rules.must_beat as usize, 3), flag(leads)]);
    sheet.note([(place, 4), role]);
    sheet.note([flag(leads), (roughly(now.tricks_left).saturating_sub(2), 8)]);
    sheet.note([flag(leads), (roughly(hand.length(trump)), 7), (out_length(trump), 9)]);
    sheet.note([flag(leads), flag(is_master(trump)), (side_masters, 4)]);
    for other in others {
        sheet.note([flag(leads), other.stake(trumps, top_trump)]);
    }
    let (led, over_best) = (suit_set(now.led % 4), laws.beaters[now.best % 32]);
    sheet.note_if(!leads, || {
        let kind_of_best = usize::from(now.best / 8 == trump) + usize::from(now.led == trump);
        let is_top = over_best & out_kinds & suit_set(now.best / 8 % 4) == 0;
        [(place.wrapping_sub(1), 3), partner_wins, (kind_of_best, 3), flag(is_top)]
    });
    sheet.note_if(!leads, || [(place.wrapping_sub(1), 3), ((now.pot as usize + 4) / 10, 4)]);
    sheet.note_if(!leads, || [(out_length(now.led), 8), flag(hand.kinds & led == 0)]);
    sheet.note_if(place == 1 || place == 2, || [partner_wins, others[0].threat(led, over_best)]);
    sheet.note_if(place == 1, || [others[1].threat(led, over_best)]);

    let mut suits_left = legal;
    while suits_left != 0 {
        let suit = suits_left.trailing_zeros() as usize / 8;
        let cards = suit_set(suit);
        suits_left &= !cards;
        let (mine, theirs, is_trump) = (hand.suits[suit], out[suit], usize::from(suit == trump));
        let (mine_up_to, theirs_up_to) =
            (mine.wrapping_mul(RUNNING_TOTAL), theirs.wrapping_mul(RUNNING_TOTAL));
        let (length, their_length) = (byte(mine_up_to, 7), byte(theirs_up_to, 7));
        // A lead, a follow or a play from a void; each in a side suit or in trump.
        let manner = (2 * (usize::from(!leads) + usize::from(!leads && suit != now.led)) + is_trump, 6);
        let lead = (manner.0, 3);
        let cheap = byte(mine_up_to, QUEEN);

        let mut sheet = sheet;
        sheet.note([manner, (roughly(length) - 1, 7)]);
        sheet.note([manner, (roughly(their_length), 10)]);
        sheet.note([
            lead,
            (byte(mine, ACE), 3),
            (byte(theirs, ACE), 3),
            (byte(mine, TEN), 3),
            (byte(theirs, TEN), 2),
        ]);
        sheet.note([lead, (length - cheap, 4), (cheap, 4)]);
        for other in others {
            sheet.note([lead, other.stake(cards, highest(out_kinds & cards))]);
        }
        for kind in each(legal & cards) {
            let (rank, beaters) = (kind % 8, laws.beaters[kind % 32]);
            let (above, twins) = (their_length - byte(theirs_up_to, rank), byte(theirs, rank));
            let wins = leads || over_best >> kind & 1 != 0;
            let (led, counter) = (if leads { cards } else { led }, rank >= KING);

            let mut sheet = sheet;
            sheet.note([manner, (rank, 6), flag(byte(mine, rank) > 1)]);
            sheet.note([manner, (above, 5), flag(twins > 0)]);
            sheet.note([
                lead,
                (length - byte(mine_up_to, rank), 3),
                (byte(mine_up_to, rank) - 1, 3),
                (their_length - above - twins, 3),
            ]);
            sheet.note_if(!leads, || {
                [(place.wrapping_sub(1), 3), partner_wins, flag(wins), flag(counter), flag(suit != now.led)]
            });
            sheet.note_if(leads, || [role, (is_trump, 2), flag(above == 0), flag(counter)]);
            sheet.note_if(wins && place < 3, || [flag(leads), others[0].threat(led, beaters)]);
            sheet.note_if(wins && place < 2, || [flag(leads), others[1].threat(led, beaters)]);
            sheet.note_if(leads, || [others[2].threat(led, beaters)]);
            rated(kind, sheet.tally);
        }
    }
}
