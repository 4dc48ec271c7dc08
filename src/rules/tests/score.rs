use super::*;

/// Each seat holds one whole suit, and seat 0 declares. Spades take every trick; with another trump, its holder does.
/// Each meld is two marriages (40), or in trump a double run and two dixes (1520).
fn played(rules: &str, bid: Points, trump: &str) -> Game {
    let mut game = game_with(rules, ANY, &format!("bid {bid}, pass, pass, pass, trump {trump}"));
    while let Some(view) = game.hand().view_on_turn() {
        game.act(Action::Play(view.legal_cards().iter().next().unwrap())).unwrap();
    }
    game
}

fn score(rules: &str, bid: Points, trump: &str) -> Vec<Points> {
    played(rules, bid, trump).sheet()[0].score.as_slice().to_vec()
}

#[test]
fn a_made_bid_scores_the_bid_or_the_points() {
    assert_eq!(played("basic", 100, "S").sheet()[0].tricks.as_slice(), [250, 0]);
    assert_eq!(score("basic", 100, "S"), [100, 80]);
    assert_eq!(score("basic", 1810, "S"), [1810, 80]);
    assert_eq!(score("made_bid=points", 100, "S"), [1810, 80]);
}

#[test]
fn a_failed_bid_is_subtracted() {
    assert_eq!(score("basic", 1820, "S"), [-1820, 80]);
    assert_eq!(score("made_bid=points", 90, "H"), [-90, 1810]);
}

#[test]
fn cards_are_worth_what_the_option_says() {
    for (option, worth) in [
        ("ten-each", [0, 0, 0, 10, 10, 10]),
        ("ten-five", [0, 0, 5, 5, 10, 10]),
        ("eleven", [0, 2, 3, 4, 10, 11]),
    ] {
        assert_eq!(Rank::ALL.map(|rank| rules(&format!("counters={option}")).worth(rank)), worth);
    }
    assert_eq!(played("last_trick=20", 100, "S").sheet()[0].tricks.as_slice(), [260, 0]);
    assert_eq!(rules("double-deck").trick_points(), 500);
}

#[test]
fn meld_is_saved_as_the_option_says() {
    assert_eq!(score("save_meld=always", 80, "H"), [80, 1810]);
    assert_eq!(score("save_meld=counter", 80, "H"), [-80, 1810]);
    assert_eq!(score("save_meld=counter", 80, "S"), [80, 0]);
    assert_eq!(rules("save_meld=counter,counters=eleven").side_points(60, 2, true), 62);
    let twenty = rules("save_meld=twenty");
    assert_eq!(
        [(190, 200), (200, 200), (500, 190)].map(|(meld, tricks)| twenty.side_points(meld, tricks, true)),
        [200, 400, 0]
    );
}

#[test]
fn the_declarer_may_throw_in_only_in_place_of_the_first_lead() {
    let calls = "bid 100, pass, pass, pass, trump H";
    assert_eq!(refusal(&game_with("basic", ANY, calls), "throw-in"), IllegalAction::NoThrowIn);
    assert_eq!(
        refusal(&game_with("throw_in=true", ANY, &format!("{calls}, play AS")), "throw-in"),
        IllegalAction::TooLateToThrowIn
    );
    let hand = game_with("throw_in=true,save_meld=counter", ANY, &format!("{calls}, throw-in")).sheet()[0];
    assert_eq!(
        (hand.ending, hand.score, hand.tricks),
        (Ending::ThrownIn, [-100, 1560].into(), [0, 0].into())
    );
    let small =
        game_with("throw_in=true,save_meld=twenty", ANY, "bid 100, pass, pass, pass, trump S, throw-in");
    assert_eq!(small.totals().as_slice(), [-100, 0]);
}

#[test]
fn a_bid_out_of_reach_is_thrown_in_by_itself() {
    let ending = |rules, bid| {
        game_with(rules, ANY, &format!("bid {bid}, pass, pass, pass, trump H")).hand().position().ending()
    };
    assert_eq!(ending("throw_in=true", 330), None);
    assert_eq!(ending("throw_in=true", 340), Some(Ending::OutOfReach));
    assert_eq!(ending("throw_in=true,save_meld=twenty", 260), Some(Ending::OutOfReach));
    assert_eq!(ending("basic", 340), None);
}

#[test]
fn the_target_wins_and_the_declarer_wins_when_both_reach_it() {
    let winner = |rules, bid, trump| played(rules, bid, trump).winner().map(Side::index);
    assert_eq!(winner("basic", 990, "S"), None);
    assert_eq!(winner("basic", 1000, "S"), Some(0));
    assert_eq!(winner("basic", 80, "H"), Some(1));
    assert_eq!(
        Standing { totals: [1500, 1000].into(), hands_left: None }.winner(&rules("basic"), side(1), true),
        Some(side(1))
    );
}

#[test]
fn the_deal_moves_clockwise_until_the_game_is_over() {
    let mut game = played("basic", 100, "S");
    let deal = deal_with(game.rules(), ANY);
    game.deal(deal).unwrap();
    assert_eq!(
        (game.hand().position().dealer(), game.hand().position().totals()),
        (seat(1), [100, 80].into())
    );
    assert_eq!(game.deal(deal), Err(NextHandError::HandUnfinished));
    assert_eq!(played("basic", 1000, "S").deal(deal), Err(NextHandError::GameOver));
}

#[test]
fn running_out_of_time_loses_the_game_and_scores_nothing() {
    let game = game_with("basic", ANY, "bid 100, timeout");
    assert_eq!((game.winner(), game.sheet().len()), (Some(side(0)), 0));
    assert_eq!(refusal(&game, "pass"), IllegalAction::WrongPhase(Phase::Done(Ending::Timeout)));
}
