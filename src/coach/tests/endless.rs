use super::*;
use crate::coach::may_never_end;

/// How many of 20 games between rule-of-thumb players have no winner after 300 hands.
fn unfinished_games(rules: Rules) -> usize {
    let is_unfinished = |&number: &u64| {
        let seed = Seed::from_number(number);
        let mut game = Game::from_seed(rules, &seed);
        while game.winner().is_none() && game.sheet().len() < 300 {
            match game.hand().view_on_turn() {
                Some(view) => game.act(bots::rule_of_thumb(&view).unwrap()).unwrap(),
                None => game.deal_from_seed(&seed).unwrap(),
            }
        }
        game.winner().is_none()
    };
    (0..20).filter(is_unfinished).count()
}

#[test]
fn the_warning_agrees_with_self_play_on_both_sides_of_each_limit() {
    for (base, ending, endless) in [
        ("basic", "", "save_meld=twenty"),
        ("standard", "", "min_bid=500"),
        ("double-deck", "", "deck=single"),
        ("basic", "min_bid=270", "min_bid=350"),
        ("basic,min_bid=350", "pass_cards=4", "pass_cards=0"),
        ("basic,trump_needs_marriage=true", "min_bid=220", "min_bid=310"),
        ("three-handed", "min_bid=350", "min_bid=430"),
        ("three-handed,min_bid=400", "kitty=6", "kitty=0"),
        ("three-handed,min_bid=600", "mercy=true", ""),
        ("double-deck", "min_bid=700", "min_bid=800"),
        ("double-deck,min_bid=850", "pass_cards=4", "pass_cards=0"),
        ("double-deck,min_bid=850", "target=100", "target=5000"),
    ] {
        let (ending, endless) = (rules(&format!("{base},{ending}")), rules(&format!("{base},{endless}")));
        assert!(!may_never_end(&ending) && unfinished_games(ending) < 2, "{ending}");
        assert!(may_never_end(&endless) && unfinished_games(endless) >= 5, "{endless}");
    }
}
