//! The search of all that a client received for cards and secrets that it must not see.

use serde_json::Value;

use crate::client::*;

fn is_card(word: &str) -> bool {
    matches!(word.as_bytes(), [rank, suit] if b"ATKQJ9".contains(rank) && b"SHDC".contains(suit))
}

fn sorted(mut cards: Vec<&str>) -> Vec<&str> {
    cards.sort_unstable();
    cards
}

/// Checks every byte that a client received against the game's finished hands.
pub fn audit(client: &Client, hands: &[Value]) {
    let (seat, mut revealed) = (client.seat(), 0);
    for mut message in client.received.iter().map(|text| text.parse::<Value>().unwrap()) {
        if message.get("hand").is_some() {
            assert_eq!(message["hand"]["record"]["hands"].as_array().unwrap().len(), 1);
            revealed += 1;
            continue;
        }
        if let Some(table) = message.pointer_mut("/room/table").filter(|table| !table.is_null()) {
            assert_eq!(table["sheet"].as_array().unwrap().len(), revealed, "revealed before its score");
            let shows_last = revealed > 0
                && table["position"]["dealer"] == hands[revealed - 1]["record"]["hands"][0]["dealer"];
            // The hand after the last known one cannot be checked.
            let Some(hand) = hands.get(revealed - usize::from(shows_last)) else { continue };
            let hand = &hand["record"]["hands"][0];
            let (own, actions, shown) =
                (table["own"].take(), table["position"]["actions"].take(), table["position"]["shown"].take());
            audit_cards(hand, seat, &own, &texts(&actions), &shown);
        }
        let rest = message.to_string();
        // A table's code is two groups of five, so it holds no word of two characters.
        assert!(!rest.split(|c: char| !c.is_alphanumeric()).any(is_card), "a card in {rest}");
        for secret in
            hands.iter().flat_map(|hand| hand["nonces"].as_array().unwrap().iter().chain([&hand["seed"]]))
        {
            assert!(secret.as_str().is_none_or(|secret| !rest.contains(secret)), "a seed or nonce in {rest}");
        }
    }
}

/// The three places in a room that hold cards, in a hand that the opener won and in which cards are passed.
fn audit_cards(hand: &Value, seat: Option<usize>, own: &Value, seen: &[&str], shown: &Value) {
    let declarer = (hand["dealer"].as_u64().unwrap() as usize + 1) % 4;
    let mut held: Vec<Vec<&str>> = hand["deal"].as_array().unwrap().iter().map(words).collect();
    let (mut giver, mut passes, mut played) = ((declarer + 2) % 4, 0, Vec::new());
    assert!(seen.len() <= texts(&hand["actions"]).len());
    for (&seen, action) in seen.iter().zip(texts(&hand["actions"])) {
        played.extend(action.strip_prefix("play "));
        let Some(cards) = action.strip_prefix("give ") else {
            assert_eq!(seen, action);
            continue;
        };
        assert_eq!(seen, if seat.is_some_and(|seat| seat % 2 == declarer % 2) { action } else { "give" });
        for card in cards.split(' ') {
            let place = held[giver].iter().position(|held| *held == card).unwrap();
            held[giver].remove(place);
            held[(giver + 2) % 4].push(card);
        }
        (giver, passes) = ((giver + 2) % 4, passes + 1);
    }
    for (seat, meld) in shown.as_array().unwrap().iter().map(words).enumerate() {
        assert!(meld.is_empty() || passes == 2, "meld shown early");
        assert!(meld.iter().all(|card| held[seat].contains(card)) && meld.len() <= 12);
    }
    let Some(seat) = seat else { return assert_eq!(*own, Value::Null) };
    assert_eq!(own["seat"], seat);
    // What the seat held after the passing is what it holds now and some of the cards played.
    let mut gone = sorted(held[seat].clone());
    for card in words(&own["cards"]) {
        gone.remove(gone.iter().position(|held| *held == card).expect("another seat's card"));
    }
    assert!(gone.iter().all(|card| played.contains(card)) && gone.len().abs_diff(played.len() / 4) <= 1);
}
