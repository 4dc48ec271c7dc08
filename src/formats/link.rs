//! One hand, encoded for a link's fragment. `docs/coach.md` describes the format.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};

use crate::rules::{
    Action, BID_STEP, BySide, Card, Cards, Game, HandRecord, Points, Record, Rules, Seat, Seating, Suit,
    options::OPTIONS,
};

const VERSION: u8 = 1;
/// Version 1 has room for no other seating.
const SEATING: Seating = Seating::PARTNERSHIP;
/// The bytes of the version, then of the length of what follows.
const HEADER: usize = 3;
const HEADER_DIGITS: usize = 4;
/// Versions up to 3 begin with this. Other text is taken for damage, not for a newer version.
const FIRST_DIGIT: char = 'A';
const CHECKSUM: usize = 3;
/// A total is stored as its offset from the start of this range.
const TOTALS: std::ops::Range<Points> = -(1 << 17)..1 << 17;
const BIDS: usize = 1000;
const MAX_PASSED: usize = 4;

const TAGS: usize = 8;
const PASS: usize = 0;
const RAISE: usize = 1;
const BID: usize = 2;
const TRUMP: usize = 3;
const GIVE: usize = 4;
const PLAY: usize = 5;
const THROW_IN: usize = 6;
/// Followed by whether the seat on turn ran out of time.
const END: usize = 7;

/// A legal hand, and the seat from which to look at it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SharedHand {
    pub rules: Rules,
    pub seat: Seat,
    /// The game's totals before the hand, which affect its best decisions.
    pub totals: BySide<Points>,
    pub hand: HandRecord,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link is cut short")]
    CutShort,
    #[error("the link has been altered")]
    Altered,
    #[error("the link is of version {0}, which is newer than this program")]
    Newer(u8),
}

/// The number of bits needed to store one of `values` values.
fn width(values: usize) -> u32 {
    values.next_power_of_two().ilog2()
}

#[derive(Default)]
struct BitWriter(Vec<bool>);

impl BitWriter {
    fn put(&mut self, value: usize, values: usize) -> &mut BitWriter {
        self.0.extend((0..width(values)).rev().map(|bit| value >> bit & 1 == 1));
        self
    }

    fn seat(&mut self, seat: Seat) -> &mut BitWriter {
        self.put(seat.index(), SEATING.players())
    }

    fn card(&mut self, card: Card) -> &mut BitWriter {
        self.put(Card::all().position(|other| other == card).unwrap_or(0), Card::KINDS)
    }

    fn actions(&mut self, actions: &[Action]) {
        let mut high = 0;
        for &action in actions {
            match action {
                Action::Pass => self.put(PASS, TAGS),
                Action::Bid(bid) if std::mem::replace(&mut high, bid) + BID_STEP == bid => {
                    self.put(RAISE, TAGS)
                }
                Action::Bid(bid) => self.put(BID, TAGS).put((bid / BID_STEP) as usize, BIDS),
                Action::Trump(suit) => self.put(TRUMP, TAGS).put(suit as usize, 4),
                Action::Give(cards) => {
                    cards.iter().fold(self.put(GIVE, TAGS).put(cards.len(), MAX_PASSED + 1), BitWriter::card)
                }
                Action::Play(card) => self.put(PLAY, TAGS).card(card),
                Action::ThrowIn => self.put(THROW_IN, TAGS),
                Action::Timeout => break,
            };
        }
        self.put(END, TAGS).put(actions.contains(&Action::Timeout).into(), 2);
    }

    fn bytes(&self) -> Vec<u8> {
        let byte =
            |bits: &[bool]| bits.iter().zip((0..8).rev()).map(|(&bit, place)| u8::from(bit) << place).sum();
        self.0.chunks(8).map(byte).collect()
    }
}

struct BitReader<'a> {
    bytes: &'a [u8],
    bit: usize,
}

impl BitReader<'_> {
    fn take(&mut self, values: usize) -> Option<usize> {
        let mut value = 0;
        for _ in 0..width(values) {
            value = value << 1 | usize::from(self.bytes.get(self.bit / 8)? >> (7 - self.bit % 8) & 1);
            self.bit += 1;
        }
        Some(value).filter(|&value| value < values)
    }

    fn seat(&mut self) -> Option<Seat> {
        SEATING.seat(self.take(SEATING.players())?)
    }

    fn card(&mut self) -> Option<Card> {
        Card::all().nth(self.take(Card::KINDS)?)
    }

    fn actions(&mut self) -> Option<Vec<Action>> {
        let (mut actions, mut high) = (Vec::new(), 0);
        loop {
            actions.push(match self.take(TAGS)? {
                PASS => Action::Pass,
                tag @ (RAISE | BID) => {
                    high = if tag == RAISE { high + BID_STEP } else { self.take(BIDS)? as Points * BID_STEP };
                    Action::Bid(high)
                }
                TRUMP => Action::Trump(Suit::ALL[self.take(4)?]),
                GIVE => {
                    Action::Give((0..self.take(MAX_PASSED + 1)?).map(|_| self.card()).collect::<Option<_>>()?)
                }
                PLAY => Action::Play(self.card()?),
                THROW_IN => Action::ThrowIn,
                _ => break,
            });
        }
        actions.extend((self.take(2)? == 1).then_some(Action::Timeout));
        Some(actions)
    }

    fn hand(&mut self) -> Option<SharedHand> {
        let mut rules = Rules::default();
        for (key, allowed) in OPTIONS {
            let values = allowed.values();
            rules.set(key, &values[self.take(values.len())?]).ok()?;
        }
        let (seat, dealer) = (self.seat()?, self.seat()?);
        let mut total = || Some(self.take(TOTALS.len())? as Points + TOTALS.start);
        let totals = BySide::from([total()?, total()?]);
        let mut deal = SEATING.by_seat(|_| Cards::EMPTY);
        for card in rules.whole_deck().iter() {
            deal[self.seat()?].insert(card);
        }
        Some(SharedHand { rules, seat, totals, hand: HandRecord { dealer, deal, actions: self.actions()? } })
    }
}

impl SharedHand {
    pub fn record(&self) -> Record {
        Record { rules: self.rules, hands: vec![self.hand.clone()] }
    }

    pub fn encode(&self) -> String {
        let mut writer = BitWriter::default();
        for ((_, allowed), (_, value)) in OPTIONS.iter().zip(self.rules.entries()) {
            let values = allowed.values();
            writer.put(values.iter().position(|known| *known == value).unwrap_or(0), values.len());
        }
        writer.seat(self.seat).seat(self.hand.dealer);
        for &total in self.totals.iter() {
            writer.put((total.clamp(TOTALS.start, TOTALS.end - 1) - TOTALS.start) as usize, TOTALS.len());
        }
        for card in Card::all() {
            let holders = SEATING
                .seats()
                .flat_map(|seat| std::iter::repeat_n(seat, self.hand.deal[seat].count(card).into()));
            holders.fold(&mut writer, BitWriter::seat);
        }
        writer.actions(&self.hand.actions);

        let body = writer.bytes();
        let length = ((body.len() + CHECKSUM) as u16).to_be_bytes();
        URL_SAFE_NO_PAD.encode([&[VERSION][..], &length, &body, &Sha256::digest(&body)[..CHECKSUM]].concat())
    }

    /// Ignores any text after the hand, such as a full stop that was copied with the link.
    pub fn decode(text: &str) -> Result<SharedHand, LinkError> {
        let first_bytes = |count: usize| {
            let digits = text.as_bytes().get(..(4 * count).div_ceil(3)).ok_or(LinkError::CutShort)?;
            URL_SAFE_NO_PAD.decode(digits).map_err(|_| LinkError::Altered)
        };
        if !text.is_empty() && !text.starts_with(FIRST_DIGIT) {
            return Err(LinkError::Altered);
        }
        let header = first_bytes(HEADER)?;
        let length = usize::from(u16::from_be_bytes([header[1], header[2]]));
        // If all that follows the header passes its checksum, a different length in the header is damage.
        if intact_length(&text[HEADER_DIGITS..]).is_some_and(|actual| actual != length) {
            return Err(LinkError::Altered);
        }
        let bytes = match header[0] {
            VERSION => first_bytes(HEADER + length)?,
            newer if newer > VERSION => return Err(LinkError::Newer(newer)),
            _ => return Err(LinkError::Altered),
        };
        let shared = checked_body(&bytes[HEADER..]).and_then(|bytes| BitReader { bytes, bit: 0 }.hand());
        shared.filter(|shared| Game::replay(&shared.record()).is_ok()).ok_or(LinkError::Altered)
    }
}

/// The bytes before the checksum, if they match it.
fn checked_body(bytes: &[u8]) -> Option<&[u8]> {
    let (body, checksum) = bytes.split_last_chunk::<CHECKSUM>()?;
    Sha256::digest(body).starts_with(checksum).then_some(body)
}

/// The length in bytes of the base64 at the start of `text`, if it is a body with its checksum.
fn intact_length(text: &str) -> Option<usize> {
    let digits = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next()?;
    let bytes = URL_SAFE_NO_PAD.decode(digits).ok()?;
    checked_body(&bytes).map(|_| bytes.len())
}
