use super::*;

/// Worked out apart from this code, from the description in `docs/formats.md`.
#[test]
fn the_shuffle_is_pinned() {
    let seed = Seed::from_number(1);
    let hands = |hand, rules_text| {
        seed.deal(hand, &rules(rules_text)).hands().iter().map(Cards::to_string).collect::<Vec<_>>()
    };
    assert_eq!(
        hands(0, "basic"),
        [
            "AS TS KS JH 9H AD TD KD KD QC JC 9C",
            "QS JS 9S 9S AH TH QH JH 9H TD 9D 9C",
            "TS QS AH KH QH AD QD AC TC TC QC JC",
            "AS KS JS TH KH QD JD JD 9D AC KC KC"
        ]
    );
    assert_eq!(hands(3, "double-deck")[2], "AS TS TS KS JS AH AH QH QH TD QD AC TC TC TC KC KC QC JC JC");
    assert_eq!(seed.first_dealer(Seating::PARTNERSHIP), seat(3));
    assert_eq!(seed.to_string().parse(), Ok(seed));
    assert_eq!(format!("{seed} {seed:?}"), format!("01{} Seed(..)", "0".repeat(62)));
}

#[test]
fn every_card_reaches_every_seat_equally_often() {
    const DEALS: usize = 8000;
    let (seed, basic) = (Seed::from_number(7), rules("basic"));
    let mut counts = [[0.0; Card::KINDS]; 4];
    for hand in 0..DEALS {
        for (seat, cards) in seed.deal(hand, &basic).hands().iter().enumerate() {
            cards.iter().for_each(|card| counts[seat][card.index()] += 1.0);
        }
    }
    let expected = DEALS as f64 / 2.0;
    let chi_squared: f64 =
        counts.iter().flatten().map(|count: &f64| (count - expected).powi(2) / expected).sum();
    // 69 degrees of freedom: a fair shuffle passes 112 less than once in a thousand seeds.
    assert!(chi_squared < 112.0, "{chi_squared}");
}

#[test]
fn fresh_seeds_differ() {
    assert_ne!(Seed::random().unwrap(), Seed::random().unwrap());
}
