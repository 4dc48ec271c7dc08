use super::*;

fn after(rules: &str, calls: &str) -> Game {
    game_with(rules, ANY, calls)
}

fn contract(rules: &str, calls: &str) -> Option<(Seat, Points)> {
    after(rules, calls).hand().position().contract()
}

fn bid(by: u8, min_bid: Option<Points>, may_pass: bool) -> LegalActions {
    LegalActions::Bid { seat: seat(by), min_bid, may_pass, may_misdeal: None }
}

#[test]
fn the_dealer_opens_and_must_bid() {
    assert_eq!(next(&after("basic", "")), bid(0, Some(10), false));
    assert_eq!(refusal(&after("basic", ""), "pass"), IllegalAction::MustOpen);
    assert_eq!(next(&after("basic", "bid 120")), bid(1, Some(130), true));
}

#[test]
fn a_bid_is_a_higher_multiple_of_ten() {
    let game = after("basic", "bid 120");
    for low in ["bid 120", "bid 0", "bid -10", "bid -2147483648"] {
        assert_eq!(refusal(&game, low), IllegalAction::BidTooLow(130));
    }
    assert_eq!(refusal(&game, "bid 135"), IllegalAction::BidStep(10));
    assert_eq!(refusal(&game, "bid 10000"), IllegalAction::BidTooHigh);
    assert_eq!(refusal(&after("min_bid=250", ""), "bid 240"), IllegalAction::BidTooLow(250));
}

#[test]
fn after_the_highest_bid_the_others_can_only_pass() {
    assert_eq!(next(&after("basic", "bid 9990")), bid(1, None, true));
    assert_eq!(next(&after("fifties_from=600", "bid 9950")), bid(1, None, true));
    assert_eq!(refusal(&after("basic", "bid 9990"), "bid 9990"), IllegalAction::BidTooHigh);
}

#[test]
fn three_passes_in_a_row_end_it_and_a_passer_may_return() {
    assert_eq!(contract("basic", "bid 10, pass, pass"), None);
    assert_eq!(
        contract("basic", "bid 10, pass, pass, bid 20, pass, bid 30, pass, pass, pass"),
        Some((seat(1), 30))
    );
}

#[test]
fn a_final_pass_is_skipped_until_one_is_left() {
    assert_eq!(
        next(&after("pass_is_final=true", "bid 10, pass, bid 20, pass, bid 30")),
        bid(2, Some(40), true)
    );
    assert_eq!(contract("pass_is_final=true", "bid 10, pass, bid 20, pass, pass"), Some((seat(2), 20)));
}

#[test]
fn the_dealer_is_stuck_after_three_passes() {
    for rules in ["opener=left,min_bid=170", "opener=left,min_bid=170,pass_is_final=true,fifties_from=50"] {
        assert!(
            matches!(next(&after(rules, "")), LegalActions::Bid { seat: first, may_pass: true, .. } if first == seat(1))
        );
        assert_eq!(contract(rules, "pass, pass, pass"), Some((seat(0), 170)));
        assert!(after(rules, "pass, pass, pass").hand().position().auction().dealer_stuck());
        assert_eq!(contract(rules, "pass, pass, bid 200"), None);
    }
}

#[test]
fn bids_go_in_fifties_above_the_threshold() {
    assert_eq!(next(&after("fifties_from=600", "bid 590")), bid(1, Some(600), true));
    assert_eq!(next(&after("fifties_from=600", "bid 600")), bid(1, Some(650), true));
    assert_eq!(refusal(&after("fifties_from=600", "bid 500"), "bid 610"), IllegalAction::BidStep(50));
    assert_eq!(next(&after("fifties_from=50,min_bid=170", "")), bid(0, Some(200), false));
}

const WON: &str = "bid 100, pass, pass, pass";

#[test]
fn the_declarer_names_any_suit() {
    assert_eq!(next(&after("basic", WON)), LegalActions::Trump { seat: seat(0), suits: Suit::ALL.into() });
    assert_eq!(refusal(&after("basic", WON), "play AS"), IllegalAction::WrongPhase(Phase::Trump));
}

#[test]
fn trump_may_need_a_marriage() {
    let game = after("trump_needs_marriage=true", WON);
    assert_eq!(next(&game), LegalActions::Trump { seat: seat(0), suits: vec![Suit::Spades] });
    assert_eq!(refusal(&game, "trump H"), IllegalAction::NoMarriage(Suit::Hearts));

    let game =
        game_with("trump_needs_marriage=true", ["AS AS TS TS AH AH TH TH AD AD TD TD", "", "", ""], WON);
    let hand = game.sheet()[0];
    assert_eq!(
        (hand.ending, hand.trump, hand.score, hand.meld),
        (Ending::NoMarriage, None, [-100, 0].into(), [0; 4].into())
    );
}

#[test]
fn the_partner_gives_first_and_meld_follows_the_return() {
    for count in 1..=4 {
        let mut game = after(&format!("pass_cards={count}"), &format!("{WON}, trump S"));
        assert_eq!(next(&game), LegalActions::Give { seat: seat(2) });
        assert_eq!(refusal(&game, "give"), IllegalAction::GiveCount(count));
        let passed: Cards = game.hand().held()[seat(2)].iter().take(count).collect();
        game.act(Action::Give(passed)).unwrap();
        assert_eq!(
            (next(&game), game.hand().held()[seat(0)].len()),
            (LegalActions::Give { seat: seat(0) }, 12 + count)
        );
        assert!(!game.hand().position().meld_is_laid());
        game.act(Action::Give(passed)).unwrap();
        assert!(game.hand().position().awaits_first_lead());

        let seen = |by| game.hand().view(seat(by)).position().actions()[5].to_string();
        assert_eq!([seen(1), seen(2)], ["give".into(), format!("give {passed}")]);
    }
    let game = after("pass_cards=1", &format!("{WON}, trump S"));
    assert_eq!(refusal(&game, "give AS"), IllegalAction::NotHeld(card("AS")));
}
