use super::*;

fn seating(players: usize) -> Seating {
    Seating::for_players(players).unwrap()
}

#[test]
fn four_play_as_partners_and_fewer_play_alone() {
    for (players, sides, partners) in [
        (4, &[0, 1, 0, 1][..], &[Some(2), Some(3), Some(0), Some(1)][..]),
        (3, &[0, 1, 2], &[None; 3]),
        (2, &[0, 1], &[None; 2]),
    ] {
        let seating = seating(players);
        assert_eq!(seating.by_seat(|seat| seating.side_of(seat).index()).as_slice(), sides);
        assert_eq!(seating.by_seat(|seat| seating.partner(seat).map(Seat::index)).as_slice(), partners);
        assert_eq!(seating.seat(players), None);
        for seat in seating.seats() {
            let allies =
                seating.seats().filter(|&other| other == seat || seating.partner(seat) == Some(other));
            assert!(seating.seats_of(seating.side_of(seat)).eq(allies.clone()));
            assert!(seating.seats().filter(|&other| seating.are_allies(seat, other)).eq(allies));
        }
    }
    assert_eq!([1, 5].map(Seating::for_players), [None, None]);
}

#[test]
fn turns_go_clockwise() {
    for (players, order, others) in
        [(4, &[1, 2, 3, 0][..], &[0][..]), (3, &[1, 2, 0], &[2, 0]), (2, &[1, 0], &[0])]
    {
        let seating = seating(players);
        assert_eq!(seating.clockwise_from(seat(1)).map(Seat::index).collect::<Vec<_>>(), order);
        assert_eq!(seating.other_sides(side(1)).map(Side::index).collect::<Vec<_>>(), others);
        assert_eq!(seating.next(seat(1)).index(), order[1]);
        assert!(seating.clockwise_from(seat(1)).map(|to| seating.distance(seat(1), to)).eq(0..players));
    }
}

#[test]
fn a_lead_is_over_the_best_other_side() {
    assert_eq!(seating(4).lead(side(1), &[300, -100].into()), -400);
    assert_eq!(seating(3).lead(side(0), &[300, -100, 250].into()), 50);
}

#[test]
fn a_trick_has_one_card_from_each_seat() {
    let mut trick = Trick::new(seating(3), seat(2), Suit::Hearts);
    ["KS", "9S", "AS"].into_iter().for_each(|name| trick.push(card(name)));
    assert_eq!((trick.is_complete(), trick.winning()), (true, Some((seat(1), card("AS")))));
}

#[test]
fn values_by_seat_keep_their_length_in_json() {
    let three = seating(3).by_seat(Seat::index);
    assert_eq!(serde_json::to_string(&three).unwrap(), "[0,1,2]");
    assert_eq!(serde_json::from_str::<BySeat<usize>>("[0,1,2]").unwrap(), three);
    assert_ne!(three, [0, 1, 2, 0].into());
    assert_eq!(three[seat(3)], 0);
    for json in ["[]", "[1]", "[1,2,3,4,5]"] {
        assert!(
            serde_json::from_str::<BySeat<usize>>(json).unwrap_err().to_string().contains("invalid length")
        );
    }
}

#[test]
fn a_deal_for_another_seating_is_refused() {
    let error = Deal::new([Cards::EMPTY; 3].into(), &rules("basic")).unwrap_err();
    assert_eq!(error.to_string(), "3 hands are dealt, not 4");
}
