use serde_json::json;

use super::tab::{QUICK, Tab};
use crate::{
    bots,
    client::{Effect, Input, WorkerEvent},
    protocol::{
        bot_worker::BotResponse,
        embed::{HostCommand, Versioned},
    },
    rules::{Game, Record, Seat},
    ui::command::{Command, Dialog},
};

#[test]
fn no_clock_runs_before_play() {
    let tab = Tab::open("");
    assert_eq!(
        (tab.phase(), tab.app.wakes_at(), tab.values("data-action")),
        ("menu".into(), None, vec!["start".into()])
    );
}

#[test]
fn running_out_of_time_warns_and_then_loses_the_game() {
    let mut tab = Tab::started(QUICK);
    tab.wait(19_900);
    assert!(tab.values("data-urgent").is_empty());
    tab.wait(200);
    tab.assert_shows("Move in 10 s or lose the game");
    tab.wait(10_000);
    assert_eq!(tab.phase(), "over");
    tab.assert_shows("You ran out of time");
    assert!(tab.app.cx.announcer.lines.iter().any(|line| line.text.starts_with("You ran out of time")));
    tab.click("start-untimed").wait(3_600_000);
    assert_eq!(tab.phase(), "bid");
}

#[test]
fn autoplay_makes_the_one_move_and_is_marked() {
    let mut tab = Tab::started(&format!("{QUICK}&on-timeout=autoplay&turn-seconds=20&time-limit-scale=.5"));
    let before = tab.actions().len();
    tab.wait(8000);
    tab.assert_shows("Time is running out: 2 s");
    tab.wait(2100);
    assert!(tab.actions().len() > before && tab.phase() != "over" && tab.save().assists.autoplay);
}

#[test]
fn the_clock_and_the_bots_stop_while_the_player_cannot_see_the_table() {
    for query in [QUICK, "level=easy&seed=2"] {
        for (away, back) in [
            (Input::Hidden(true), Input::Hidden(false)),
            (Input::OutOfView(true), Input::OutOfView(false)),
            (Input::Host(HostCommand::Pause), Input::Host(HostCommand::Resume)),
            (Command::Open(Dialog::Rules).into(), Command::Close.into()),
        ] {
            let mut tab = Tab::started(query);
            let before = tab.actions();
            tab.send(away);
            tab.wait(3_600_000);
            tab.send(back);
            assert_eq!(tab.actions(), before);
            tab.wait(60_000);
            assert_eq!(tab.phase(), "over");
        }
    }
}

#[test]
fn the_meld_and_the_score_wait_for_the_player() {
    let mut tab = Tab::started(QUICK);
    for phase in ["meld", "score"] {
        tab.play_until(phase).wait(3_600_000);
        assert_eq!(tab.phase(), phase);
    }
}

#[test]
fn a_finished_trick_stays_to_be_read() {
    let mut tab = Tab::started("level=easy&seed=1");
    while tab.values("data-taking").is_empty() {
        tab.step();
    }
    let before = tab.actions();
    tab.wait(1200);
    assert_eq!((tab.values("data-taking").len(), tab.actions()), (1, before));
    tab.wait(500);
    assert!(tab.values("data-taking").is_empty());
}

#[test]
fn a_touch_lifts_a_card_and_a_second_plays_it() {
    let mut tab = Tab::started(QUICK);
    let before = tab.play_until("play").actions();
    tab.press("play", true);
    assert_eq!((tab.actions(), tab.values("data-lifted").len()), (before.clone(), 1));
    tab.press("play", true);
    assert_ne!(tab.actions(), before);
}

#[test]
fn a_double_click_acts_once() {
    let mut tab = Tab::started(QUICK);
    let before = tab.play_until("play").click("play").actions();
    tab.send(tab.find_click("play", false, true).unwrap());
    assert_eq!(tab.actions(), before);
}

#[test]
fn an_illegal_card_says_why() {
    let mut tab = Tab::started(QUICK);
    while tab.values("data-dimmed").is_empty() {
        tab.step();
    }
    let before = tab.actions();
    tab.click("try");
    tab.assert_shows("were led and you hold a");
    assert_eq!(tab.actions(), before);
}

#[test]
fn the_picker_starts_at_a_sensible_bid_and_reaches_any_legal_one() {
    let mut tab = Tab::started("speed=instant&level=easy&seed=3");
    let worth = bots::sensible_bid(&tab.decision().unwrap());
    assert!(worth > 100);
    assert_eq!(tab.values("data-action"), [format!("bid {worth}")]);
    tab.click(&format!("amount {}", worth + 50)).click(&format!("amount {}", worth + 40));
    assert_eq!(tab.values("data-action"), [format!("bid {}", worth + 40)]);
    let listed = |tab: &Tab| -> Vec<String> {
        tab.nodes().into_iter().filter(|node| node.selector == "option").map(|node| node.key).collect()
    };
    let mut reached = std::collections::BTreeSet::new();
    for first in listed(&tab) {
        tab.enter("amount", &first);
        reached.extend(listed(&tab));
    }
    assert_eq!(reached.len(), 999);
    tab.enter("amount", "9990");
    assert_eq!(tab.click("bid").actions(), ["bid 9990", "pass", "pass", "pass"]);
}

/// The player deals, bids and names spades.
fn declaring(rules: &str, bid: i32) -> Tab {
    let mut tab = Tab::started(&format!("speed=instant&level=easy&seed=3&rules={rules}"));
    tab.enter("amount", &bid.to_string());
    tab.click("bid").click("trump S");
    tab
}

#[test]
fn received_cards_are_marked_and_exactly_enough_go_back() {
    let mut tab = declaring("pass_cards=3", 900);
    assert_eq!((tab.values("data-received").len(), tab.values("data-card").len()), (3, 15));
    assert!(!tab.click("select").click("select").press("give", false));
    tab.click("select").click("select");
    assert_eq!(tab.values("data-lifted").len(), 3);
    assert_eq!(tab.click("give").phase(), "meld");
}

#[test]
fn throwing_in_is_confirmed() {
    let mut tab = declaring("throw_in=true", 350);
    assert!(!tab.click("continue").press("throw-in", false));
    assert_eq!(tab.click("open throw-in").values("data-action"), ["throw-in"]);
    tab.click("throw-in");
    tab.assert_shows("You threw the hand in.");
}

#[test]
fn lost_meld_is_explained_and_scores_divide_by_ten() {
    let mut tab = declaring("save_meld=twenty&tens=on", 900);
    tab.play_until("score");
    tab.assert_shows("You missed your bid of 90 |");
    let hand = tab.snapshot().sheet[0];
    for (team, name) in ["We", "They"].into_iter().enumerate() {
        let lost = format!("{name} took under 20 in tricks, so meld and tricks are lost.");
        assert_eq!(tab.text().contains(&lost), hand.tricks.as_slice()[team] < 200, "{}", tab.text());
    }
    declaring("counters=eleven&tens=on", 900).play_until("score").assert_shows("You missed your bid of 900");
}

#[test]
fn undo_goes_back_to_the_last_choice_and_marks_the_game() {
    let mut tab = declaring("basic", 900);
    let before = tab.click("continue").actions();
    tab.click("play").click("undo");
    assert_eq!((tab.actions(), tab.phase()), (before, "play".into()));
    assert_eq!(tab.click("undo").phase(), "trump");
    assert!(tab.save().assists.undo);
}

#[test]
fn a_claim_plays_the_hand_out() {
    let mut tab = Tab::started(QUICK);
    while tab.find_click("claim", false, false).is_none() {
        assert_ne!(tab.phase(), "over", "this seed never lets the player claim");
        tab.step();
    }
    let claimed = tab.snapshot().position.tricks().len();
    assert_eq!(tab.click("claim").phase(), "score");
    let winners: Vec<_> =
        tab.snapshot().position.tricks()[claimed..].iter().map(|trick| trick.winning().unwrap().0).collect();
    assert!(claimed <= 10 && winners == vec![Seat::FIRST; 12 - claimed], "{claimed}: {winners:?}");
}

#[test]
fn a_forced_card_plays_itself_on_request() {
    let mut tab = Tab::started(&format!("{QUICK}&play-forced=on"));
    while tab.phase() != "score" {
        assert!(tab.decision().is_none_or(|view| view.legal_cards().kinds().count() != 1));
        tab.step();
    }
}

#[test]
fn a_failed_worker_is_restarted_and_a_game_played_without_it_is_not_counted_at_its_level() {
    let request = |tab: &mut Tab| {
        tab.effects()
            .into_iter()
            .rev()
            .find_map(|effect| if let Effect::AskBot(request) = effect { Some(request) } else { None })
    };
    let mut tab = Tab::started("speed=instant&level=expert&seed=2&turn-seconds=0&rules=target=200");
    tab.effects();
    assert!(
        tab.send(Input::Bot(WorkerEvent::Failed))
            .effects()
            .ends_with(&[Effect::StartBots { is_two_handed: false }])
            && tab.actions().is_empty()
    );
    let id = request(tab.send(Input::Bot(WorkerEvent::Ready))).unwrap().id;
    tab.send(Input::Bot(WorkerEvent::Response(BotResponse { id, action: "bid 770".parse().ok() })));
    assert!(tab.actions()[0] == "bid 770" && !tab.save().assists.weaker_bots);

    // From here on the worker is silent.
    tab.play_until("play").assert_shows("Simpler ones play");
    tab.effects();
    assert!(tab.wait(5000).click("play").effects().contains(&Effect::StartBots { is_two_handed: false }));
    let request = request(tab.send(Input::Bot(WorkerEvent::Ready)).click("play")).unwrap();
    tab.send(Input::Bot(WorkerEvent::Response(BotResponse {
        id: request.id,
        action: bots::rule_of_thumb(&request.view),
    })));
    tab.assert_lacks("Simpler ones play");
    tab.play_until("over").click("leave").click("open stats").assert_shows("· Mixed bots");
}

#[test]
fn the_time_warning_shows_beside_any_prompt_and_in_a_dialog() {
    let mut tab = Tab::started(QUICK);
    let request = tab.play_until("play").click("hint").coach_request().unwrap();
    tab.coach_responds(
        json!({"id": request.id, "action": tab.values("data-action")[0], "reason": "Because."}),
    );
    tab.wait(21_000).assert_shows("Because. | Move in 9 s or lose the game");
    tab.press("play", true);
    tab.assert_shows("Tap it again to play it | Move in 9 s or lose the game");
    tab.click("open menu").click("open rules").assert_shows("Rules | The clock is stopped with 9 s left");
}

#[test]
fn the_deal_is_announced_once_the_dialog_has_gone() {
    let mut tab = Tab::open(QUICK);
    tab.wait(1000).click("open new-game").wait(1000).click("start").assert_lacks("Your hand: ");
    tab.wait(200).assert_shows("Your hand: ");
    assert!(tab.app.cx.announcer.lines.iter().all(|line| !line.is_in_dialog));
}

#[test]
fn rules_under_which_a_game_may_never_end_are_warned_of() {
    let mut tab = Tab::open("");
    tab.click("open new-game").assert_lacks("hardly ever end");
    tab.enter("option.save_meld", "twenty").assert_shows("hardly ever end");
    assert!(format!("{:?}", Tab::open("rules=min_bid=500").effects()).contains("hardly ever end"));
}

#[test]
fn the_double_decks_rules_name_no_card_that_it_lacks() {
    let text =
        Tab::open("rules=double-deck").click("open rules").text().to_lowercase().replace("no nines", "");
    assert!(text.contains("80 cards") && !text.contains("nine") && !text.contains("dix"), "{text}");
}

#[test]
fn the_host_hears_of_each_hand_and_of_the_end() {
    let mut tab = Tab::started(&format!("{QUICK}&rules=target=500"));
    let events: Vec<_> = (tab.play_until("over").effects().into_iter())
        .filter_map(|effect| {
            if let Effect::TellHost(event) = effect { Some(json!(Versioned::new(event))) } else { None }
        })
        .collect();
    let [ready, start, hands @ .., end] = &events[..] else { panic!("{events:?}") };
    assert_eq!(*ready, json!({"pinochle": 1, "event": "ready", "detail": {}}));
    let rules = &end["detail"]["record"]["rules"];
    assert_eq!(start["event"], "game-start");
    assert_eq!(start["detail"], json!({"kind": "game", "rules": rules, "online": false, "resumed": false}));
    let game = Game::replay(&serde_json::from_value::<Record>(end["detail"]["record"].clone()).unwrap())
        .unwrap()
        .unwrap();
    assert_eq!(
        json!([end["event"], end["detail"]["winner"], end["detail"]["totals"], hands.len()]),
        json!(["game-end", game.winner(), game.totals(), game.sheet().len()])
    );
    for (index, (event, hand)) in hands.iter().zip(game.sheet()).enumerate() {
        let (detail, recorded) =
            (&event["detail"], event["detail"]["record"]["hands"].as_array().unwrap().len());
        assert_eq!(
            json!([event["event"], detail["hand"], detail["score"], recorded, detail["kind"]]),
            json!(["hand-end", index, hand.score, index + 1, "game"])
        );
    }
}

#[test]
fn a_bad_parameter_is_named_and_the_default_serves() {
    let bad = [
        "level=flat",
        "rules=standard,target=5",
        "turn-seconds=-1",
        "time-limit-scale=x",
        "seed=1.5",
        "sound=loud",
        "server=javascript://x",
        "language=xx",
    ];
    let mut tab = Tab::open(&bad.join("&"));
    let warnings = format!("{:?}", tab.effects());
    assert!(bad.iter().all(|pair| warnings.contains(&pair.replacen('=', "=\\\"", 1))), "{warnings}");
    assert_eq!(tab.app.settings(), Tab::open("").app.settings());
    assert_eq!(Tab::open("language=RU-ru&level=").app.settings().language.tag(), "ru");
}

#[test]
fn the_hosts_pause_outlasts_its_new_game() {
    let mut tab = Tab::open(QUICK);
    tab.send(Input::Host(HostCommand::Pause));
    tab.send(Input::Host(HostCommand::NewGame));
    tab.wait(3_600_000);
    assert_eq!(tab.phase(), "bid");
    tab.send(Input::Host(HostCommand::Resume));
    tab.wait(60_000);
    assert_eq!(tab.phase(), "over");
}

#[test]
fn the_sample_table_leaves_no_trace() {
    let mut tab = Tab::open(QUICK);
    let before = tab.app.draw();
    assert_eq!(tab.app.draw_sample_table().unwrap().0.attribute("data-phase"), Some("bid"));
    assert_eq!(
        (tab.app.draw(), tab.app.take_effects(), tab.storage.entries.take().len()),
        (before, vec![], 0)
    );
    assert_eq!(tab.click("start").app.draw_sample_table(), None);
}
