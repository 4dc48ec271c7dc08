use super::*;

/// A trick led by seat 0, with hearts as trump.
fn trick(played: &str) -> Trick {
    let mut trick = Trick::new(Seating::PARTNERSHIP, seat(0), Suit::Hearts);
    played.split_whitespace().for_each(|name| trick.push(card(name)));
    trick
}

#[test]
fn legal_cards_follow_the_options() {
    for (options, played, hand, legal) in [
        ("basic", "", "AS 9H 9D", "AS 9H 9D"),
        ("basic", "KS", "AS 9S AH 9D", "AS 9S"),
        ("basic", "KS", "AH 9D", "AH 9D"),
        ("basic", "KH", "AH TH KH 9H AS", "AH TH"),
        ("basic", "QH KH", "KH 9H AS", "KH 9H"),
        ("basic", "KH 9H", "AH JH", "AH"),
        ("must_trump=true", "KS", "AH 9H 9D", "AH 9H"),
        ("must_trump=true", "KS KH", "AH 9H 9D", "AH 9H"),
        ("must_trump=true", "KS", "AC 9D", "AC 9D"),
        ("must_beat=highest-trump", "AH", "TH KH 9H", "TH"),
        ("must_beat=highest-trump", "KS", "AS 9S", "AS 9S"),
        ("must_beat=highest-trump,must_trump=true", "KS QH", "AH 9H", "AH 9H"),
        ("must_beat=always", "KS", "AS KS 9S", "AS"),
        ("must_beat=always", "KS 9H", "AS 9S", "AS 9S"),
        ("must_beat=always", "KS QH", "AH 9H 9D", "AH 9H 9D"),
        ("must_beat=always,must_trump=true", "KS QH", "AH 9H 9D", "AH"),
        ("must_beat=always,must_trump=true", "KS AH", "AH 9H 9D", "AH 9H"),
    ] {
        assert_eq!(
            trick(played).legal(cards(hand), &rules(options)),
            cards(legal),
            "{options}: {played} / {hand}"
        );
    }
}

#[test]
fn a_refused_card_is_told_why() {
    let why = |options, played, hand, tried| {
        trick(played).check(card(tried), cards(hand), &rules(options)).unwrap_err()
    };
    assert_eq!(why("basic", "KH", "9H AS", "AS").to_string(), "hearts were led and you hold a heart");
    assert_eq!(why("basic", "", "9H", "AS"), IllegalAction::NotHeld(card("AS")));
    assert_eq!(why("basic", "KH", "AH 9H", "9H"), IllegalAction::MustBeat(card("KH")));
    assert_eq!(why("standard", "KS", "9H 9D", "9D"), IllegalAction::MustTrump);
    assert_eq!(
        why("must_beat=highest-trump", "AH", "TH 9H", "9H"),
        IllegalAction::MustPlayHighest(card("TH"))
    );
}

#[test]
fn trump_then_the_led_suit_then_the_first_twin_wins() {
    for (played, winner) in
        [("KS TS QS AD", 1), ("AS 9H AS TS", 1), ("AS 9H JH 9H", 2), ("9S AS AS AD", 1), ("9C AS AD AS", 0)]
    {
        assert_eq!(trick(played).winning().unwrap().0, seat(winner), "{played}");
    }
}

#[test]
fn the_declarer_leads_and_then_each_winner() {
    let mut game = game_with("basic", ANY, "bid 10, bid 20, pass, pass, pass, trump C");
    assert_eq!(game.hand().position().turn(), Some(seat(1)));
    for name in ["AH", "AD", "9C", "AS"] {
        game.act(Action::Play(card(name))).unwrap();
    }
    assert_eq!(
        (game.hand().position().turn(), game.hand().position().trick_points()),
        (Some(seat(3)), [0, 30].into())
    );
}

#[test]
fn the_rest_are_claimed_only_when_the_view_proves_it() {
    let lead = |hand| {
        game_with("basic", [hand, "", "", ""], "bid 10, pass, pass, pass, trump S")
            .hand()
            .view(seat(0))
            .winning_lead()
    };
    assert_eq!(lead("AS AS TS TS KS KS QS QS JS JS AH AH"), Some(card("AS")));
    assert_eq!(lead("AS AS TS TS KS KS QS QS JS JS AH TH"), None);
    assert_eq!(lead("AS AS TS TS KS AH AH TH TH AD AD AC"), None);
    assert_eq!(lead("TS TS KS KS QS QS JS JS 9S 9S AH AH"), None);
}
