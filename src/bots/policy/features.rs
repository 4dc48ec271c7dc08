//! The policy's input features. They use only the player's own hand and public information.
//!
//! Any change here needs new weights: see `pinochle train`.

use crate::bots::{
    packed::{ACE, KING, Kind, QUEEN, RUNNING_TOTAL, TEN, kinds_in, ranks_above, suit_set},
    seats::SEATS,
    sim::{CardUse, PlayRules, PublicState},
};

/// The rows of weights that the features use.
pub const ROWS: usize = 1203;

/// Receives the row of each active feature.
pub trait FeatureSink: Copy {
    fn add(&mut self, row: usize);
}

/// One-hot encoding: each feature has a block of rows, one for every combination of its parts' values.
#[derive(Clone, Copy)]
struct FeatureEncoder<T> {
    sink: T,
    next_block: usize,
}

impl<T: FeatureSink> FeatureEncoder<T> {
    /// Each part is `(value, number of values)`. A value that is too large is clamped.
    #[inline(always)]
    fn encode<const N: usize>(&mut self, parts: [(usize, usize); N]) {
        self.encode_if(true, || parts);
    }

    #[inline(always)]
    fn encode_if<const N: usize>(&mut self, applies: bool, parts: impl FnOnce() -> [(usize, usize); N]) {
        let (mut row, mut size) = (0, 1);
        for (value, values) in parts() {
            (row, size) = (row * values + value.min(values - 1), size * values);
        }
        if applies {
            self.sink.add(self.next_block + row);
        }
        self.next_block += size;
        debug_assert!(self.next_block <= ROWS);
    }
}

#[inline(always)]
fn flag(value: bool) -> (usize, usize) {
    (value.into(), 2)
}

/// Maps a count up to 31 to a bucket from 0 to 9. Small counts have a bucket each.
#[inline(always)]
fn bucket(count: usize) -> usize {
    usize::from(b"01234566778889999999999999999999"[count % 32] - b'0')
}

#[inline(always)]
fn byte(counts: u64, rank: usize) -> usize {
    usize::from((counts >> (rank % 8 * 8)) as u8)
}

/// What is known of another seat's cards.
#[derive(Clone, Copy)]
struct OtherSeat {
    may_hold: u32,
    known: u32,
    last_use: [CardUse; 4],
}

impl OtherSeat {
    /// Whether this seat may follow suit, and may or does hold one of `beaters`.
    #[inline(always)]
    fn threat(self, led: u32, beaters: u32) -> (usize, usize) {
        let follows = usize::from(self.known & led != 0);
        let above =
            usize::from(self.may_hold & led & beaters != 0) + usize::from(self.known & led & beaters != 0);
        let void = 6 + usize::from(self.may_hold & beaters != 0);
        (std::hint::select_unpredictable(self.may_hold & led == 0, void, 2 * above + follows), 8)
    }

    /// What this seat holds of a suit: nothing, unknown, some card, or the highest that is out.
    #[inline(always)]
    fn holding(self, suit: u32, top: u32) -> (usize, usize) {
        let steps = [self.may_hold & suit, self.known & suit, self.known & top];
        (steps.into_iter().map(|set| usize::from(set != 0)).sum(), 4)
    }

    /// Whether it has shown two or more kinds of the suit, and still holds them.
    #[inline(always)]
    fn is_long(self, suit: u32) -> (usize, usize) {
        flag(self.known & suit & (self.known & suit).wrapping_sub(1) != 0)
    }

    #[inline(always)]
    fn last_use(self, suit: usize) -> (usize, usize) {
        (self.last_use[suit % 4] as usize, CardUse::COUNT)
    }
}

#[inline(always)]
fn highest(set: u32) -> u32 {
    1 << (set | 1).ilog2() & set
}

/// Calls `rated` with each legal kind and a sink that has received its features.
#[inline(always)]
pub fn encode_cards<T: FeatureSink>(
    state: &PublicState,
    legal: u32,
    play_rules: &PlayRules,
    sink: T,
    mut rated: impl FnMut(Kind, T),
) {
    let now = &state.playout;
    let (hand, trump, place) = (&now.hands[now.turn % SEATS], play_rules.trump % 4, now.trick_len);
    let (seats, declares) = (play_rules.seats, u64::from(now.turn == state.declarer).wrapping_neg());
    let out: [u64; 4] = std::array::from_fn(|suit| {
        state.unplayed[suit].wrapping_sub(hand.suits[suit] + (state.buried.suits[suit] & declares))
    });
    let to_follow = seats.count - 1 - place;
    let out_kinds = (0..4).fold(0, |set, suit| set | ranks_above(out[suit], 0) << (suit * 8));
    let out_length = |suit: usize| bucket(byte(out[suit % 4].wrapping_mul(RUNNING_TOTAL), 7));
    let other = |places| {
        let seat = seats.after(now.turn, places);
        let (known, last_use) = (state.shown[seat], state.last_use[seat]);
        OtherSeat { may_hold: state.possible[seat] & out_kinds, known, last_use }
    };
    let others = [other(1), other(2), other(3)];
    let (leads, role) = (place == 0, (seats.after(now.turn, seats.count - state.declarer), SEATS));
    let (trumps, top_trump) = (suit_set(trump), highest(out_kinds & suit_set(trump)));
    let holds_top =
        |suit: usize| highest(hand.kinds & suit_set(suit)) >= highest(out_kinds & suit_set(suit)).max(1);
    let side_tops = (1..4).filter(|step| holds_top((trump + step) % 4)).count();
    // With three players, the other defender stands in for the partner.
    let defends = |seat| seats.side_of(seat) != seats.side_of(state.declarer);
    let partner_wins = flag(defends(now.winner) == defends(now.turn));

    let mut encoder = FeatureEncoder { sink, next_block: 0 };
    encoder.encode([
        flag(play_rules.is_double_deck()),
        (play_rules.rules.must_beat as usize, 3),
        flag(leads),
    ]);
    encoder.encode([(place, SEATS), role]);
    encoder.encode([flag(leads), (bucket(now.tricks_left).saturating_sub(2), 8)]);
    encoder.encode([flag(leads), (bucket(hand.length(trump)), 7), (out_length(trump), 9)]);
    encoder.encode([flag(leads), flag(holds_top(trump)), (side_tops, 4)]);
    for other in others {
        encoder.encode([flag(leads), other.holding(trumps, top_trump), other.is_long(trumps)]);
        encoder.encode_if(leads, || [other.last_use(trump)]);
    }
    let side_suits_of = |length| (1..4).filter(|step| hand.length(trump + step) == length).count();
    encoder.encode([flag(leads), (side_suits_of(0), 3), (side_suits_of(1), 3)]);
    let (led, over_best) = (suit_set(now.led % 4), play_rules.beaters[now.best % 32]);
    encoder.encode_if(!leads, || {
        let kind_of_best = usize::from(now.best / 8 == trump) + usize::from(now.led == trump);
        let is_top = over_best & out_kinds & suit_set(now.best / 8 % 4) == 0;
        [(place.wrapping_sub(1), 3), partner_wins, (kind_of_best, 3), flag(is_top)]
    });
    encoder.encode_if(!leads, || [(place.wrapping_sub(1), 3), ((now.trick_points as usize + 4) / 10, 4)]);
    encoder.encode_if(!leads, || [(out_length(now.led), 8), flag(hand.kinds & led == 0)]);
    encoder.encode_if(!leads && to_follow > 0, || [partner_wins, others[0].threat(led, over_best)]);
    encoder.encode_if(!leads && to_follow > 1, || [others[1].threat(led, over_best)]);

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
        let play_type = (2 * (usize::from(!leads) + usize::from(!leads && suit != now.led)) + is_trump, 6);
        let lead = (play_type.0, 3);
        let non_counters = byte(mine_up_to, QUEEN);

        let mut encoder = encoder;
        encoder.encode([play_type, (bucket(length) - 1, 7)]);
        encoder.encode([play_type, (bucket(their_length), 10)]);
        encoder.encode([
            lead,
            (byte(mine, ACE), 3),
            (byte(theirs, ACE), 3),
            (byte(mine, TEN), 3),
            (byte(theirs, TEN), 2),
        ]);
        encoder.encode([lead, (length - non_counters, 4), (non_counters, 4)]);
        for other in others {
            encoder.encode([lead, other.holding(cards, highest(out_kinds & cards)), other.is_long(cards)]);
            encoder.encode([(play_type.0, 5), other.last_use(suit)]);
        }
        for kind in kinds_in(legal & cards) {
            let (rank, beaters) = (kind % 8, play_rules.beaters[kind % 32]);
            let (above, equal) = (their_length - byte(theirs_up_to, rank), byte(theirs, rank));
            let wins = leads || over_best >> kind & 1 != 0;
            let (led, counter) = (if leads { cards } else { led }, rank >= KING);

            let mut encoder = encoder;
            encoder.encode([play_type, (rank, 6), flag(byte(mine, rank) > 1)]);
            encoder.encode([play_type, (above, 5), flag(equal > 0)]);
            encoder.encode([
                lead,
                (length - byte(mine_up_to, rank), 3),
                (byte(mine_up_to, rank) - 1, 3),
                (their_length - above - equal, 3),
            ]);
            encoder.encode_if(!leads, || {
                [(place.wrapping_sub(1), 3), partner_wins, flag(wins), flag(counter), flag(suit != now.led)]
            });
            encoder.encode_if(leads, || [role, (is_trump, 2), flag(above == 0), flag(counter)]);
            encoder.encode_if(wins && to_follow > 0, || [flag(leads), others[0].threat(led, beaters)]);
            encoder.encode_if(wins && to_follow > 1, || [flag(leads), others[1].threat(led, beaters)]);
            encoder.encode_if(to_follow > 2, || [others[2].threat(led, beaters)]);
            // Four players have a set of weights for each value of `must_trump`.
            encoder.encode_if(!seats.has_partners() && !play_rules.rules.must_trump, || [flag(leads)]);
            rated(kind, encoder.sink);
        }
    }
}
