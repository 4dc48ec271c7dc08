//! What lies on the felt and is said at the seats: meld, piles, bids and the result.

use super::tab::{QUICK, Tab};
use crate::{
    client::{Cue, Effect},
    i18n::{Formatter, Language, Tens, results, tests::messages},
    rules::{Ending, options::MadeBid, testing::walk_random_game},
};

const PACED: &str = "turn-seconds=0";
/// With spades as trump these meld 290, 60, 20 and 80.
const HANDS: [&str; 4] = [
    "AS AS TS TS KS QS JS AH AD AC JD 9H",
    "KH QH QS JD TH TH JH 9D 9D TC JC 9C",
    "KD QD AH AD AC TD TD JS KH JH 9C TC",
    "9S 9S KS QH KD KC KC QD JC 9H QC QC",
];
const DECLARED: &str = "bid 330, pass, pass, pass, trump S";

fn laid(tab: &Tab) -> usize {
    tab.count("div.laid")
}

#[test]
fn the_meld_is_laid_one_player_after_another_and_adds_up() {
    let mut tab = Tab::at(PACED, "basic", HANDS, DECLARED);
    tab.assert_shows("Run | 150 | Aces around | 100 | Pinochle | 40");
    tab.assert_shows("We | 290 | in meld | They | 0 | in meld");
    assert!(tab.effects().contains(&Effect::Sound(Cue::Flourish)));
    assert_eq!((laid(&tab), tab.count("span.sparks")), (1, 1));
    assert_eq!(laid(tab.wait(2100)), 2);
    tab.assert_shows("They | 60");
    assert_eq!(laid(tab.wait(4000)), 4);
    tab.assert_shows("We | 310 | in meld | 20 to go");
    assert_eq!(tab.app.wakes_at(), None);
}

#[test]
fn the_laying_can_be_skipped_and_takes_no_time_at_instant_speed() {
    assert_eq!(laid(&Tab::at(QUICK, "basic", HANDS, DECLARED)), 4);
    let mut tab = Tab::at(PACED, "basic", HANDS, DECLARED);
    assert_eq!(laid(tab.click("meld 3")), 4);
    assert_eq!(Tab::at(PACED, "basic", HANDS, DECLARED).click("continue").phase(), "play");
}

#[test]
fn the_bots_and_the_clock_wait_while_the_meld_is_called_back() {
    let mut tab = Tab::at("turn-seconds=20", "basic", HANDS, DECLARED);
    tab.click("continue").click("meld 3").wait(60_000).assert_shows("‹ | Nora | 80 | ›");
    assert_eq!((laid(&tab), tab.phase()), (4, "play".into()));
    let before = tab.click("hide-meld").click("play AS").click("meld 0").actions();
    assert_eq!(tab.wait(5000).actions(), before);
    assert_eq!(laid(tab.click("hide-meld").wait(700)), 0);
    assert!(tab.actions().len() > before.len());
}

#[test]
fn a_hand_that_is_thrown_in_asks_nothing_of_the_defenders_and_is_scored_after_its_meld() {
    let tab = Tab::at(QUICK, "throw_in=true,save_meld=counter", HANDS, "bid 900, pass, pass, pass, trump S");
    tab.assert_shows("We | 0 | They | 0 | Score sheet");
    tab.assert_shows("cannot make it | They | 140 | in meld | Even every trick");
}

#[test]
fn the_piles_show_the_points_and_what_the_defenders_collect_unless_counts_are_off() {
    let trick = format!("{DECLARED}, play AS, play QS, play JS, play KS");
    let tab = Tab::at(QUICK, "basic", HANDS, &trick);
    tab.assert_shows("We | 20 | meld 310 | bid made | They | 0 | meld 140 | collecting 140");
    assert_eq!(tab.values("data-trump").len(), 6);

    let mut tab = Tab::at(&format!("{QUICK}&counts=off"), "basic", HANDS, &trick);
    tab.assert_shows("We | meld 310 | They | meld 140 | Your lead");
    tab.click("open this-hand").assert_lacks("so far");
}

#[test]
fn what_a_side_is_told_that_it_needs_comes_true() {
    let (m, mut seen) = (messages(Language::ENGLISH), std::collections::BTreeSet::new());
    for number in 0..150 {
        let mut told = Vec::new();
        walk_random_game(number, |game| {
            let position = game.hand().position();
            let f = Formatter::new(&m, game.rules(), Tens::Off, None, |_| String::new());
            told.extend(f.sides().filter_map(|side| Some((side, results::side_need(&f, position, side)?))));
            let Some(ending) = position.ending() else { return };
            let told = std::mem::take(&mut told);
            let Some(hand) = position.score().filter(|_| ending == Ending::Played) else { return };
            for (side, words) in told {
                let (kind, holds) = match words.split_once(' ').unwrap() {
                    ("bid", "made") => ("made", hand.made()),
                    ("cannot", "make it") => ("set", !hand.made()),
                    ("cannot", "score") => ("nothing", hand.score[side] == 0),
                    ("collecting", points) => (
                        "collecting",
                        game.rules().made_bid == MadeBid::Bid && hand.score[side] >= points.parse().unwrap(),
                    ),
                    _ => continue,
                };
                assert!(holds, "game {number}: {words}: {hand:?}");
                seen.insert(kind);
            }
        });
    }
    assert_eq!(seen.len(), 4, "{seen:?}");
}

#[test]
fn a_suits_meld_is_lit_and_named_until_it_is_tapped_again() {
    let mut tab = Tab::at(QUICK, "basic", HANDS, "");
    tab.click("light S").assert_shows("Run:\u{a0}150 · Aces\u{a0}around:\u{a0}100 · Pinochle:\u{a0}40");
    assert_eq!(tab.values("data-lit").len(), 9);
    assert!(tab.click("light S").values("data-lit").is_empty());
}

fn highlighted(tab: &Tab) -> Vec<String> {
    let primary = tab.nodes().into_iter().filter(|node| node.selector == "button.primary");
    primary.filter_map(|node| node.attribute("data-action").map(String::from)).collect()
}

#[test]
fn a_bid_that_cannot_be_made_is_never_the_highlighted_button() {
    let mut tab = Tab::at(QUICK, "basic", HANDS, "bid 10, bid 20, pass, pass");
    assert!(highlighted(&tab)[0].starts_with("bid "));
    assert_eq!(highlighted(tab.enter("amount", "550")), ["pass"]);
    // The dealer cannot pass.
    assert!(highlighted(Tab::at(QUICK, "basic", HANDS, "").enter("amount", "2000")).is_empty());
    let raise = Tab::at(QUICK, "made_bid=points", HANDS, "bid 10, pass, bid 20, pass");
    assert_eq!(highlighted(&raise), ["pass"]);
    let no_marriage = ["AS AS TS TS AH AH TH TH AD AD AC AC", "", "", ""];
    let tab = Tab::at(QUICK, "trump_needs_marriage=true", no_marriage, "bid 10, bid 20, pass, pass");
    assert_eq!(highlighted(&tab), ["pass"]);
}

#[test]
fn a_meld_bid_is_offered_and_says_what_it_shows() {
    // A double pinochle and a marriage: 32 in tens.
    let hands = ["QS QS JD JD KH QH TS TS TS TH TH TH TD TD TD TC TC TC JC JC", "", "", ""];
    let mut tab = Tab::at(PACED, "double-deck", hands, "bid 500, bid 520, pass");
    tab.assert_shows("Walter | 52: shows 20");
    tab.assert_shows("Bid 53 | Bid 55 | shows 30");
    tab.click("bid 550").assert_shows("You | 55: shows 30");
    Tab::at(PACED, "basic", HANDS, "bid 10, bid 30, bid 60, pass").assert_lacks("shows");
}

#[test]
fn one_tap_plays_a_card_for_those_who_choose_that() {
    let mut tab = Tab::at(QUICK, "basic", HANDS, DECLARED);
    tab.click("continue").click("open menu").click("open settings").click("set one-tap on");
    let before = tab.click("close").click("close").actions();
    tab.press("play", true);
    assert_ne!(tab.actions(), before);
}

#[test]
fn a_chosen_picture_is_at_the_seat_after_a_reload() {
    let mut tab = Tab::open(QUICK);
    tab.click("open settings").click("open picture").click("set picture 7");
    assert_eq!(tab.reload().click("start").values("data-picture"), ["7"]);
}

#[test]
fn the_result_has_the_course_of_the_game_and_can_be_shared() {
    let mut tab = Tab::at(QUICK, "target=330", HANDS, DECLARED);
    tab.play_until("over").assert_shows("Biggest meld: You, 290 | Highest bid made: You, 330");
    let hand = tab.snapshot().sheet[0];
    let [tricks, score] = [hand.tricks, hand.score].map(|points| points.as_slice().to_vec());
    assert_eq!(tab.values("points")[0], "0,100 1,0 ");
    let Some(Effect::Share { text, .. }) = tab.click("share-result").effects().pop() else { panic!() };
    assert_eq!(text, format!("Pinochle: I won, 330 : {}!", score[1]));
    tab.click("open sheet").assert_shows(&format!("We | 310 | {} | +330 | 330", tricks[0]));
}
