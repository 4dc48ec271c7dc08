//! Playing under the family rules.

use super::tab::{QUICK, Tab};
use crate::rules::{Seed, testing::random_rules};

#[test]
fn burying_shows_the_meld_warns_of_a_loss_and_outlasts_a_reload() {
    let hands = ["AS TS KS QS JS 9S AH KH QH 9H AD JD 9D 9D AC", "", "", "TC JH 9H"];
    let mut tab = Tab::at(QUICK, "three-handed", hands, "pass, pass");
    assert_eq!((tab.values("data-received").len(), tab.values("data-seat").len()), (3, 3));
    tab.click("trump S").click("select TC").click("select JH");
    tab.assert_shows("Your meld: 320");
    let mut tab = tab.reload();
    tab.click("select KH");
    tab.assert_shows("This breaks: Marriage. Your meld falls from 320 to 300. | Bury them anyway");
    tab.click("bury KH JH TC");
    assert_eq!(tab.phase(), "meld");
    tab.play_until("score")
        .assert_shows("Buried: king of hearts, jack of hearts, ten of clubs. Their 20 points count");
}

#[test]
fn the_moon_is_confirmed_and_scores_its_stake() {
    let hands = ["AS AS TS TS KS KS QS JS AH AH AD AD", "", "", ""];
    let mut tab = Tab::at(QUICK, "moon=500,hands=1", hands, "bid 200, pass, pass, pass, trump S");
    tab.play_until("play").click("open moon").assert_shows("you score 500 in place of your points");
    tab.click("moon").assert_shows("moon: every trick");
    tab.click("claim").play_until("score").assert_shows("You shot the moon!");
    tab.assert_shows("This hand | +500");
    tab.play_until("over").assert_shows("All the hands are played");
}

#[test]
fn a_sure_moon_is_offered_in_place_of_the_claim_if_it_scores_more() {
    let hands = ["AS AS TS TS KS KS QS JS AH AH AD AD", "", "", ""];
    for (stake, may_claim) in [(500, false), (100, true)] {
        let mut tab = Tab::at(QUICK, &format!("moon={stake}"), hands, "bid 200, pass, pass, pass, trump S");
        assert_eq!(tab.play_until("play").text().contains("The rest are mine"), may_claim);
    }
}

#[test]
fn a_misdeal_is_shown_and_is_not_counted_as_a_hand() {
    let mut tab = Tab::at(QUICK, "misdeal=five-nines,hands=4", ["9S 9S 9H 9H 9D", "", "", ""], "");
    tab.click("misdeal").assert_shows("The hand does not count, and you deal again.");
    let mut tab = tab.reload();
    assert_eq!(tab.phase(), "score");
    tab.click("continue").assert_shows("Auction | Hand 1 of 4");
    assert_eq!(tab.snapshot().hand_index(), 1);
    tab.play_until("score").assert_shows("On to hand 2 of 4");
    tab.play_until("bid").assert_shows("Auction | Hand 2 of 4");
}

#[test]
fn a_side_at_the_target_is_told_that_it_must_make_a_bid() {
    let hands = ["9S 9S 9H 9H 9D 9D 9C 9C JS JS JH JH", "AS AS AH AH AD AD AC AC", "", ""];
    let mut tab = Tab::at(QUICK, "win=bidder-out,target=100", hands, "bid 900, pass, pass, pass");
    tab.play_until("score").assert_shows("They have enough points, but must make a bid to win.");
}

#[test]
fn any_mix_of_rules_plays_to_a_score_with_every_message_filled_in() {
    for seed in 0..40 {
        let rules = random_rules(&mut Seed::from_number(seed).stream(0));
        let mut tab = Tab::started(&format!("speed=instant&level=easy&seed={seed}&rules={rules}"));
        assert_eq!(tab.snapshot().position.rules(), &rules);
        tab.play_until("score");
        for dialog in ["open sheet", "open this-hand"] {
            assert!(!tab.click(dialog).text().contains(['{', '}']));
            tab.click("close");
        }
        let text = tab.click("open menu").click("open rules").text();
        assert!(!text.contains("null") && !text.contains("  "), "{text}");
    }
}
