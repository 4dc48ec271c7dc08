use super::*;
use crate::{
    bots::{
        packed::{Kind, PackedHand, card_of, kind_of, kinds_in},
        policy::Policy,
        seats::to_array,
        tests::{positions, random_positions},
    },
    rules::{
        Action, BySeat, Cards, Hand, Melds, Phase, Points, Rules, Suit, Trick, View,
        options::{Counters, Deck, MustBeat},
        testing::{card, game_with, seat, side},
    },
};

/// Every position with a card to play, from this many random hands.
fn positions_in_play(hands: u64) -> Vec<Hand> {
    let all = (0..hands).flat_map(random_positions);
    let in_play: Vec<_> = all.filter(|hand| hand.position().phase() == Phase::Play).collect();
    assert!(in_play.len() > 20 * hands as usize, "only {} positions", in_play.len());
    in_play
}

pub fn full_state(hand: &Hand) -> (PublicState, PlayRules) {
    let position = hand.position();
    let play_rules = PlayRules::new(position.rules(), position.trump().unwrap() as usize);
    let mut state = PublicState::of(position, &play_rules).unwrap();
    state.playout.hands = to_array(hand.held().iter().copied().map(PackedHand::of));
    state.buried = PackedHand::of(position.buried());
    (state, play_rules)
}

#[test]
fn a_packed_hand_melds_as_the_rules_do() {
    let rng = &mut Rng::new(0);
    for seed in 0..200 {
        let rules = *random_positions(seed)[0].position().rules();
        for _ in 0..20 {
            // Up to the whole deck, for the rare melds.
            let share = rng.uniform();
            let cards: Cards = rules.whole_deck().iter().filter(|_| rng.uniform() < share).collect();
            let (packed, trump) = (PackedHand::of(cards), rng.below(4));
            let melds = Melds::of(cards, Suit::ALL[trump], &rules);
            assert_eq!(packed.cards(), cards);
            assert_eq!(packed.meld(trump, &rules), melds.points, "{cards} under {rules}");
            assert_eq!(packed.shown(trump), PackedHand::of(melds.shown).kinds, "{cards} under {rules}");
        }
    }
}

#[test]
fn a_playout_follows_the_rules() {
    for mut hand in positions_in_play(200) {
        let (mut state, play_rules) = full_state(&hand);
        let (view, now) = (hand.view_on_turn().unwrap(), state.playout);
        assert_eq!(
            (now.turn, now.legal(&play_rules)),
            (view.seat().index(), PackedHand::of(view.legal_cards()).kinds)
        );
        assert!((0..4).all(|seat| now.hands[seat].kinds & !state.possible[seat] == 0));
        let kind = kinds_in(now.legal(&play_rules)).last().unwrap();
        hand.act(Action::Play(card_of(kind))).unwrap();
        state.play(kind, &play_rules);
        let taken = state.with_buried(state.playout.taken, &play_rules);
        for side in view.seating().sides() {
            let position = hand.position();
            assert_eq!(
                (taken.points[side.index()], taken.has_trick(side.index())),
                (position.trick_points()[side], position.tricks_taken(side) > 0)
            );
        }
    }
}

#[test]
fn the_policy_ignores_hidden_cards() {
    for hand in positions_in_play(20) {
        let (open, play_rules) = full_state(&hand);
        let mut blind = open;
        (1..4)
            .for_each(|places| blind.playout.hands[(open.playout.turn + places) % 4] = PackedHand::default());
        if open.playout.turn != open.declarer {
            blind.buried = PackedHand::default();
        }
        let rate = |state| {
            Policy::for_rules(&play_rules.rules).rate(state, open.playout.legal(&play_rules), &play_rules).of
        };
        assert_eq!(rate(&open), rate(&blind));
    }
}

/// Whether the rules engine would have let everything happen as it did with these cards still held.
fn explains_plays(layout: &Layout, view: &View) -> bool {
    let (position, held) =
        (view.position(), view.seating().by_seat(|seat| layout.hands[seat.index()].cards()));
    let mut hands = view.seating().by_seat(|seat| held[seat] + position.played(seat));
    let deck = hands.iter().copied().sum::<Cards>() + layout.face_down.cards();
    let legal = position.tricks().iter().chain(position.trick()).all(|played| {
        let mut trick = Trick::new(view.seating(), played.leader(), position.trump().unwrap());
        played.plays().all(|(seat, card)| {
            let legal = trick.legal(hands[seat], view.rules()).has(card);
            hands[seat].remove(card);
            trick.push(card);
            legal
        })
    });
    let sizes = view.seating().seats().all(|seat| held[seat].len() == position.cards_left(seat));
    legal && sizes && deck == view.rules().whole_deck() && held[view.seat()] == view.hand()
}

fn explains_meld_and_passes(layout: &Layout, view: &View) -> bool {
    let (position, held) =
        (view.position(), view.seating().by_seat(|seat| layout.hands[seat.index()].cards()));
    let mut hands = view.seating().by_seat(|seat| held[seat] + position.played(seat));
    let meld = |seat| Melds::of(hands[seat], position.trump().unwrap(), view.rules()).shown;
    let melds = !position.meld_is_laid() || view.seating().by_seat(meld) == *position.shown();
    melds
        && position.passed_cards().into_iter().rev().all(|(giver, cards)| {
            let partner = view.seating().partner(giver).unwrap();
            let arrived = cards.first_beyond(hands[partner]).is_none();
            (hands[giver], hands[partner]) = (hands[giver] + cards, hands[partner] - cards);
            arrived
        })
}

#[test]
fn sampled_deals_agree_with_everything_seen() {
    let rng = &mut Rng::new(0);
    for hand in (0..100).flat_map(random_positions) {
        let view = hand.view_on_turn().unwrap();
        let mut samplers =
            [Evidence::of(&view), Evidence::of_play(&view)].map(|evidence| Sampler::new(&evidence, rng));
        for _ in 0..3 {
            let [full, plain] = samplers.each_mut().map(|sampler| sampler.sample(rng));
            let agrees = explains_plays(&full, &view) && explains_meld_and_passes(&full, &view);
            assert!(agrees && explains_plays(&plain, &view), "{full:?} in {}", serde_json::json!(view));
        }
    }
}

#[test]
fn sampled_deals_are_as_likely_as_a_fair_shuffle_makes_them() {
    // Seat 2 shows the marriage in clubs, and nobody shows aces.
    let hands = [
        "AS AS TS TS QS QS JS JS AH AH TH TH",
        "KS KS 9S 9S QH QH KD KD QD JD JD KC",
        "KC QC KH KH JH JH 9H 9H AD AD TD TD",
        "",
    ];
    let view = game_with("basic", hands, "bid 100, pass, pass, pass, trump S, play AH").hand().view(seat(1));
    let (rng, evidence) = (&mut Rng::new(0), Evidence::of(&view));
    let mut sampler = Sampler::new(&evidence, rng);
    let mut tallies = [[[0.0f32; 32]; 4]; 2];
    let mut count = |which: usize, hands: Hands, weight: f32| {
        (0..4).for_each(|seat| hands[seat].iter().for_each(|kind| tallies[which][seat][kind] += weight));
    };
    (0..20_000).for_each(|_| count(0, sampler.sample(rng).hands, 1.0 / 20_000.0));
    // The slow way: shuffle all the other cards, and keep the deals that show the same meld.
    let others: Vec<Kind> = PackedHand::of(view.rules().whole_deck() - view.hand()).iter().collect();
    let shown = view.position().shown().as_slice();
    let (mut pack, mut kept) = (others, 0);
    while kept < 10_000 {
        let mut hands = Hands::default();
        let fits = [3, 2, 0].into_iter().enumerate().all(|(turn, seat)| {
            for place in 12 * turn..12 * turn + 12 {
                pack.swap(place, place + rng.below(36 - place));
                hands[seat].add(pack[place]);
            }
            hands[seat].shown(0) == PackedHand::of(shown[seat]).kinds
                && hands[seat].meld(0, view.rules()) == view.position().meld().as_slice()[seat]
        });
        if fits && hands[0].count(kind_of(card("AH"))) > 0 {
            hands[0].remove(kind_of(card("AH")));
            hands[1] = PackedHand::of(view.hand());
            count(1, hands, 1.0 / 10_000.0);
            kept += 1;
        }
    }
    for (seat, kind) in (0..4).flat_map(|seat| (0..32).map(move |kind| (seat, kind))) {
        let [quick, slow] = tallies.map(|tally| tally[seat][kind]);
        assert!((quick - slow).abs() < 0.04, "seat {seat} holds {quick} of {}, not {slow}", card_of(kind));
    }
}

/// Side 0's points from here on, by trying everything with the rules engine.
fn minimax(held: BySeat<Cards>, trick: Trick, trump: Suit, rules: &Rules) -> Points {
    if let Some((winner, _)) = trick.winning().filter(|_| trick.is_complete()) {
        let is_last = held[winner].is_empty();
        let won = trick.points(rules) + if is_last { rules.last_trick } else { 0 };
        let rest =
            if is_last { 0 } else { minimax(held, Trick::new(rules.seating(), winner, trump), trump, rules) };
        return rest + if rules.seating().side_of(winner) == side(0) { won } else { 0 };
    }
    let seat = trick.turn();
    let values = trick.legal(held[seat], rules).kinds().map(|card| {
        let (mut held, mut trick) = (held, trick);
        held[seat].remove(card);
        trick.push(card);
        minimax(held, trick, trump, rules)
    });
    if rules.seating().side_of(seat) == side(0) { values.max() } else { values.min() }.unwrap()
}

#[test]
fn the_solver_agrees_with_plain_minimax_under_every_option() {
    let mut seed = 0;
    for mix in 0..2 * 4 * 2 * 3 * 2 {
        let rules = Rules {
            deck: Deck::ALL[mix % 2],
            must_beat: MustBeat::ALL[mix / 2 % 4],
            must_trump: mix / 8 % 2 == 1,
            counters: Counters::ALL[mix / 16 % 3],
            last_trick: [10, 20][mix / 48],
            ..Rules::default()
        };
        for _ in 0..3 {
            seed += 1;
            for hand in positions(rules, seed).iter().rev().take(16) {
                let ((state, play_rules), position) = (full_state(hand), hand.position());
                let rest =
                    minimax(*hand.held(), *position.trick().unwrap(), position.trump().unwrap(), &rules);
                let first = position.trick_points()[side(0)] + rest;
                assert_eq!(
                    solve(&state.playout, 0, &play_rules).0.points,
                    [first, rules.trick_points() - first, 0],
                    "{rules}, {seed}"
                );
            }
        }
    }
}
