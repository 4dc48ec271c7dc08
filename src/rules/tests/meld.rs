use super::*;

fn points(rules_text: &str, hand: &str) -> Points {
    Melds::of(cards(hand), Suit::Hearts, &rules(rules_text)).points
}

fn copies(rules_text: &str, meld: &str, expected: &[Points]) {
    for (index, &expected) in expected.iter().enumerate() {
        assert_eq!(
            points(rules_text, &format!("{meld} ").repeat(index + 1)),
            expected,
            "{} × {meld}",
            index + 1
        );
    }
}

#[test]
fn sequences_and_pinochles_score_by_the_table() {
    copies("deck=double", "AH TH KH QH JH", &[150, 1500, 2250, 3000]);
    copies("deck=double", "KH QH", &[40, 80, 120, 160]);
    copies("deck=double", "KC QC", &[20, 40, 60, 80]);
    copies("basic", "9H", &[10, 20]);
    copies("deck=double", "QS JD", &[40, 300, 600, 900]);
}

#[test]
fn arounds_multiply_as_the_option_says() {
    for (around, one) in [("AS AH AD AC", 100), ("KS KH KD KC", 80), ("QS QH QD QC", 60), ("JS JH JD JC", 40)]
    {
        copies("double_around=twice", around, &[one, 2 * one, 3 * one, 4 * one]);
        copies("double_around=tenfold", around, &[one, 10 * one, 15 * one, 20 * one]);
    }
}

#[test]
fn near_misses_score_nothing() {
    for hand in ["", "TS TH TD TC", "9S 9D 9C", "AS AS AD AC", "KS QD", "QD JS", "AH TH KH JH"] {
        assert_eq!(points("basic", hand), 0, "{hand}");
    }
    assert_eq!(points("basic", "AS TS KS QS JS"), 20);
}

#[test]
fn a_card_serves_once_in_each_class() {
    assert_eq!(points("basic", "QS KS KS"), 20);
    assert_eq!(points("basic", "KS QS JD QH QD QC"), 20 + 40 + 60);
    assert_eq!(points("basic", "KS QS KH QH KD QD KC QC"), 240);
}

#[test]
fn extras_beside_a_run_follow_the_option() {
    let run = "AH TH KH QH JH";
    for (extras, none, spare_cards, marriage) in [
        ("", 150, 150, 190),
        ("KH", 150, 190, 190),
        ("QH", 150, 190, 190),
        ("KH QH", 190, 230, 230),
        (run, 1500, 1500, 1580),
    ] {
        let with = |option: &str| points(&format!("run_extras={option}"), &format!("{run} {extras}"));
        assert_eq!(
            [with("none"), with("cards"), with("marriage")],
            [none, spare_cards, marriage],
            "{extras}"
        );
    }
    assert_eq!(points("run_extras=cards", "KH KH QH"), 40);
}

#[test]
fn the_fewest_cards_that_prove_the_melds_are_shown() {
    let shown = |rules_text, hand| Melds::of(cards(hand), Suit::Hearts, &rules(rules_text)).shown;
    assert_eq!(shown("basic", "KS KS QS QS JD QH QD QC AC 9S"), cards("KS KS QS QS JD QH QD QC"));
    assert_eq!(shown("basic", "KS KS QS JD JD"), cards("KS QS JD"));
    assert_eq!(shown("basic", "AH TH KH KH QH JH"), cards("AH TH KH QH JH"));
    assert_eq!(shown("basic", "AH TH KH KH QH QH JH"), cards("AH TH KH KH QH QH JH"));
    assert_eq!(shown("run_extras=cards", "AH TH KH KH QH JH"), cards("AH TH KH KH QH JH"));
    assert_eq!(shown("run_extras=marriage", "AH TH KH KH QH JH"), cards("AH TH KH QH JH"));
}

#[test]
fn partners_do_not_meld_together() {
    let hands = [
        "QS QS AS AS TS TS JS JS 9S 9S AH AH",
        "TH TH KH KH JH JH 9H 9H AD AD TD TD",
        "KS KS JD JD QH QH QD QD 9D 9D AC AC",
        "",
    ];
    let game = game_with("basic", hands, "bid 10, pass, pass, pass, trump C");
    assert_eq!(game.hand().position().side_meld(side(0)), 0);
}
