//! The rule-of-thumb player.

use super::{
    appraisal::{Appraisal, usual_meld},
    packed::PackedHand,
    passing::{self, Direction},
    signals::Signals,
    trick_context::TrickContext,
};
use crate::rules::{
    Action, Card, Phase, Points, Rank, Seat, Suit, View,
    options::{MadeBid, Win},
};

/// With less meld than this, a hand with five nines is worse than a new one.
const GOOD_MELD: Points = 150;

/// An action by rule of thumb, or `None` if the seat is not on turn.
pub fn decide(view: &View) -> Option<Action> {
    let (position, rules, hand) = (view.position(), view.rules(), PackedHand::of(view.hand()));
    position.turn().filter(|&turn| turn == view.seat())?;
    Some(match position.phase() {
        Phase::Bid if view.check(Action::Misdeal).is_ok() && hand.plain_meld(rules) < GOOD_MELD => {
            Action::Misdeal
        }
        Phase::Bid => call(view).map_or(Action::Pass, Action::Bid),
        Phase::Trump => Action::Trump(Suit::ALL[Appraisal::of(&hand, rules).trump?]),
        Phase::Give | Phase::Bury => {
            let direction = Direction::of(view);
            direction.action(passing::choose(&hand, direction, position.trump()? as usize, rules).cards())
        }
        _ if position.may_moon() && moon_is_sure_to_pay(view) => Action::Moon,
        _ if position.may_throw_in() && is_hopeless(view) => Action::ThrowIn,
        _ => Action::Play(play(view)?),
    })
}

/// The highest bid that the hand makes about three times in four. It may be below the lowest legal bid.
pub fn sensible_bid(view: &View) -> Points {
    let rules = view.rules();
    let appraisal = Appraisal::of(&PackedHand::of(view.hand()), rules);
    let shown = Signals::read(view.position()).partners_meld(view.seat());
    let support = shown.filter(|_| appraisal.trump.is_some()).map_or(0, |meld| meld + 40 - usual_meld(rules));
    rules.bid_at_most(appraisal.points + support - rules.trick_points() / 6)
}

pub fn partner_holds_bid(view: &View) -> bool {
    view.position()
        .auction()
        .high()
        .is_some_and(|(bidder, _)| view.seating().partner(view.seat()) == Some(bidder))
}

fn call(view: &View) -> Option<Points> {
    let (rules, auction, seat) = (view.rules(), view.position().auction(), view.seat());
    let (least, worth, hand) = (auction.min_bid(rules)?, sensible_bid(view), PackedHand::of(view.hand()));
    let worth = if game_depends_on_bid(view, least) {
        rules.bid_at_most(worth + rules.trick_points() / 5)
    } else {
        worth
    };
    let signals = Signals::read(view.position());
    if let Some(bid) = signals.meld_bid(seat, &hand) {
        return Some(bid);
    }
    let partner_leads = partner_holds_bid(view);
    let wanted = match rules.made_bid {
        // A meld bid asks the partner to take over.
        _ if partner_leads && signals.partners_meld(seat).is_some() => worth + 100 >= least && worth > 0,
        MadeBid::Bid if partner_leads => worth >= least + 40,
        MadeBid::Points if partner_leads => worth >= least + rules.trick_points() / 2,
        _ => worth >= least,
    };
    let bid = match rules.made_bid {
        MadeBid::Bid => worth.max(least),
        MadeBid::Points if partner_leads => least,
        MadeBid::Points if rules.one_call && calls_last(view) => least,
        MadeBid::Points if rules.one_call => only_bid(view, least, worth),
        MadeBid::Points => jump_bid(view, least, worth),
    };
    (wanted || !auction.may_pass(rules)).then_some(bid)
}

/// Whether the game's end makes this auction worth a risk. The original rules keep their fixed rule of thumb.
fn game_depends_on_bid(view: &View, least: Points) -> bool {
    let (position, rules, seating) = (view.position(), view.rules(), view.seating());
    let wins_by_making = |seat: Seat, bid: Points| {
        let side = seating.side_of(seat);
        let score = seating.by_side(|other| if other == side { bid } else { 0 });
        position.standing().after(rules, &score).winner(rules, side, true) == Some(side)
    };
    let rival = position.auction().high().filter(|&(bidder, _)| !seating.are_allies(bidder, view.seat()));
    !rules.is_original()
        && (rival.is_some_and(|(bidder, bid)| wins_by_making(bidder, bid))
            || rules.win == Win::BidderOut && rules.hands.0.is_none() && wins_by_making(view.seat(), least))
}

/// Under `one_call`, whether nobody calls after this seat.
pub fn calls_last(view: &View) -> bool {
    view.position().auction().calls().len() + 1 >= view.seating().players()
}

/// A seat that cannot call again bids most of what it has, but not so that it looks like a meld bid.
fn only_bid(view: &View, least: Points, worth: Points) -> Points {
    let bid = view.rules().bid_at_most(least + (worth - least) * 2 / 3).max(least);
    if Signals::read(view.position()).meaning(view.seat(), bid).is_some() { least } else { bid }
}

/// Whether every trick is certain, and the stake is more than they would bring without it.
fn moon_is_sure_to_pay(view: &View) -> bool {
    let (position, rules) = (view.position(), view.rules());
    let meld = position.side_meld(view.seating().side_of(view.seat()));
    let points = rules.side_points(meld, rules.trick_points(), true);
    view.winning_lead().is_some()
        && position
            .contract()
            .is_some_and(|(_, bid)| rules.moon_score(bid, true) > rules.declarer_score(bid, points))
}

/// A low-risk jump towards `limit` that shortens the auction. For rules under which a made bid scores all points.
pub fn jump_bid(view: &View, least: Points, limit: Points) -> Points {
    let rules = view.rules();
    let floor = rules.trick_points() * 4 / 5;
    let jump = ((limit - least) / 3).min(rules.trick_points() / 5).max(floor.min(limit) - least);
    let bid = rules.bid_at_most(least + jump).max(least);
    if Signals::read(view.position()).meaning(view.seat(), bid).is_some() { least } else { bid }
}

/// Whether the bid needs nearly every trick from a hand that cannot take them.
fn is_hopeless(view: &View) -> bool {
    let position = view.position();
    let strong = |card: Card| card.rank == Rank::Ace || Some(card.suit) == position.trump();
    let share = (view.hand().filter(strong).len() * 100 / view.rules().hand_size()) as Points;
    position.still_needed().is_some_and(|needed| needed * 100 > view.rules().trick_points() * (share + 35))
}

fn play(view: &View) -> Option<Card> {
    if let Some(card) = view.winning_lead().filter(|_| view.position().moon_is_called()) {
        return Some(card);
    }
    let context = TrickContext::of(view)?;
    view.legal_cards().kinds().max_by_key(|&card| match context.trick.winning() {
        None => lead_priority(view, &context, card),
        Some((winner, best)) => follow_priority(view, &context, card, winner, best),
    })
}

fn lead_priority(view: &View, context: &TrickContext, card: Card) -> Points {
    let (seat, rank) = (view.seat(), card.rank as Points);
    let length = view.hand().of_suit(card.suit).len() as Points;
    let declares = view.position().contract().is_some_and(|(declarer, _)| declarer == seat);
    let trumps_out = context.opponents().any(|opponent| !context.is_void(opponent, context.trump));
    let cheap = -4 * view.rules().worth(card.rank) - rank;
    match (card.suit == context.trump, context.likely_wins(card)) {
        (false, true) if length == 1 => 400,
        (true, true) if declares && trumps_out => 300 - rank,
        (false, true) => 200 - length,
        (true, false) if declares && 3 * length > view.hand().len() as Points => 20 + cheap,
        (true, _) => -60 + cheap,
        (false, false) => length + cheap,
    }
}

fn follow_priority(view: &View, context: &TrickContext, card: Card, winner: Seat, best: Card) -> Points {
    let (rank, worth) = (card.rank as Points, view.rules().worth(card.rank));
    let wins = card.beats(best, context.trump);
    let ruffs = card.suit == context.trump && context.trick.cards()[0].suit != context.trump;
    // Trumps and top cards could take a later trick, so playing them has a cost.
    let cost = rank + 60 * Points::from(card.suit == context.trump) + 45 * Points::from(context.is_top(card));
    // A fellow defender keeps its points for itself, so a trick that can be taken from it is taken.
    let leaves_trick = context.is_partner(winner) || context.is_ally(winner) && !wins;
    if leaves_trick && context.likely_wins(best) {
        4 * worth - cost - 10 * Points::from(wins)
    } else if wins && context.likely_wins(card) && (!ruffs || worth + context.trick.points(view.rules()) > 0)
    {
        200 + 4 * worth - cost
    } else {
        -8 * worth - cost
    }
}

/// The suit that the hand would name, if it may name any.
pub fn best_trump(view: &View) -> Option<Suit> {
    Appraisal::of(&PackedHand::of(view.hand()), view.rules()).trump.map(|trump| Suit::ALL[trump])
}

/// The bid that the convention for showing meld asks of this hand, if any.
pub fn meld_bid(view: &View) -> Option<Points> {
    Signals::read(view.position()).meld_bid(view.seat(), &PackedHand::of(view.hand()))
}
