//! Choosing, naming and sharing rules.

use super::tab::{Memory, START, Tab};
use crate::{client::Effect, rules::options::OPTIONS};

fn dialog(query: &str) -> Tab {
    let mut tab = Tab::open(query);
    tab.click("open new-game");
    tab
}

fn chosen(tab: &Tab) -> String {
    tab.app.settings().rules.to_string()
}

#[test]
fn the_menu_remembers_the_game_that_was_chosen() {
    let mut tab = Tab::open("");
    tab.click("set rules three-handed");
    let mut tab = tab.reload();
    assert_eq!(tab.click("start").values("data-seat").len(), 3);
}

#[test]
fn every_option_is_offered_unless_it_does_not_apply() {
    let missing = |query| {
        let fields = dialog(query).values("data-field");
        let keys = OPTIONS.iter().map(|option| option.0);
        keys.filter(|key| !fields.contains(&format!("option.{key}"))).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(missing("rules=trump_needs_marriage=true"), "");
    assert_eq!(missing("rules=three-handed,hands=4"), "target pass_cards no_marriage win mercy");
    assert_eq!(missing("rules=double-deck,one_call=true"), "pass_is_final misdeal meld_dix");
}

#[test]
fn the_kitty_and_the_passing_follow_the_players_and_the_deck() {
    let mut tab = dialog("rules=standard,kitty=4");
    tab.enter("option.moon", "500").enter("option.players", "3").assert_shows("The game is now Three-handed");
    assert_eq!(chosen(&tab), "three-handed,moon=500");
    tab.assert_shows("Three-handed | With your changes");
    tab.assert_shows("Shooting the moon: 500");
    assert_eq!(chosen(tab.enter("option.players", "4")), "standard,moon=500");
    tab.enter("option.players", "3").enter("option.deck", "double");
    tab.assert_shows("The kitty is now 2 cards");
    tab.assert_shows("Points are now shown in tens");
    tab.enter("option.counters", "eleven").assert_shows("Points are now shown whole");

    let mut tab = dialog("rules=double-deck");
    assert_eq!(chosen(tab.enter("option.players", "3").enter("option.players", "4")), "double-deck");
}

#[test]
fn the_usual_values_of_a_meld_follow_the_other_options() {
    dialog("rules=standard,double_around=twice,meld_aces=150").assert_shows("Usually: 100/200");
}

#[test]
fn a_forbidden_mix_is_refused_with_its_cause() {
    let mut tab = dialog("");
    tab.enter("option.meld_pinochle", "300").assert_shows("Pinochle: two must score more than one");
    assert!(tab.values("data-action").is_empty());
    tab.enter("option.meld_pinochle", "40, 80").assert_lacks("two must score");
    assert_eq!(chosen(&tab), "basic,meld_pinochle=40/80");
    assert_eq!(chosen(tab.enter("option.meld_pinochle", "")), "basic");
    Tab::open("rules=three-handed,kitty=4").assert_shows("the kitty must be one of: 0, 3, 6");
}

#[test]
fn the_double_deck_is_shown_and_typed_in_tens_unless_the_player_says_otherwise() {
    let mut tab = dialog("rules=double-deck&speed=instant&level=easy");
    tab.assert_shows("game to 500.");
    tab.enter("option.target", "5").assert_shows("a whole number from 10 to 1000");
    tab.enter("option.target", "350").enter("option.meld_run", "25");
    assert_eq!(chosen(&tab), "double-deck,target=3500,meld_run=250");
    tab.click("start").assert_shows("game to 350 ");
    tab.click("open menu").click("open settings").click("set tens off").assert_shows("game to 3500");
}

#[test]
fn named_rules_are_kept_shared_backed_up_and_restored() {
    let mut tab = dialog("");
    tab.enter("option.moon", "500").enter("rules-name", "Gran & <b>us</b>");
    let Some(Effect::Share { link, .. }) = tab.click("share-rules").effects().pop() else { panic!() };
    tab.click("close").assert_shows("Gran & <b>us</b> · Normal");

    let mut friend = Tab::visit(&link, &Memory::default(), START);
    friend.click("keep-rules").assert_shows("Gran & <b>us</b> · Normal");
    assert_eq!(chosen(&friend), "basic,moon=500");
    friend.reload().assert_lacks("Save them for later?");

    let mut other = dialog("");
    other.enter("option.mercy", "true").enter("rules-name", "Gran & <b>us</b>");
    other.send(crate::client::Input::File(Ok(tab.export()))).assert_shows("Gran & <b>us</b> 2");
    other.click("delete-rules");
    assert_eq!(other.app.settings().rule_sets.len(), 1);
    assert_eq!(other.click("keep-rules").app.settings().rule_sets.len(), 2);
}
