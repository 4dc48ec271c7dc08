use super::*;

#[test]
fn russian_ranks_and_suits_are_read() {
    assert_eq!(cards("Т♠ 10♠ К♥ д♦ В♣ 9♣"), cards("AS TS KH QD JC 9C"));
    assert_eq!(cards("ТП, Кч, ДБ, ВТ, ТТ, 10т"), cards("AS KH QD JC AC TC"));
    assert_eq!(cards("Т пик, 10 ЧЕРВЕЙ, Q spades Jdiamonds"), cards("AS TH QS JD"));
    assert_eq!("play Д треф".parse(), Ok(Action::Play(card("QC"))));
}

#[test]
fn suits_are_read_by_name() {
    for names in [
        "Spades hearts DIAMONDS clubs",
        "spade heart diamond club",
        "Пики червы БУБНЫ трефы",
        "пик черви буби крести",
    ] {
        assert_eq!(names.split(' ').map(|name| name.parse().unwrap()).collect::<Vec<Suit>>(), Suit::ALL);
    }
    assert_eq!("trump черви".parse(), Ok(Action::Trump(Suit::Hearts)));
}

#[test]
fn look_alike_letters_are_read_unless_they_leave_ten_or_ace_in_doubt() {
    // U+0422 is the Cyrillic Т; U+0410, U+041A, U+041D and U+0421 look like A, K, H and C.
    assert_eq!(
        [card("\u{422}S"), card("TS"), card("T♠")].map(|card| card.rank),
        [Rank::Ace, Rank::Ten, Rank::Ten]
    );
    assert_eq!(cards("\u{410}\u{421} \u{41A}\u{41D} T\u{421}"), cards("AC KH TC"));
    for text in ["\u{422}\u{421}", "\u{422}\u{41D}", "TП", "T пик"] {
        assert!(text.parse::<Cards>().unwrap_err().to_string().contains("write 10 or A"), "{text}");
    }
}

#[test]
fn other_text_is_no_card() {
    for text in ["", "A", "S", "8S", "1S", "ASS", "A S", "пик", "Ж♠", "AS spades"] {
        assert!(text.parse::<Card>().unwrap_err().to_string().contains("is not a card"), "{text}");
    }
}
