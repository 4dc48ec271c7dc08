//! The rule-of-thumb player. It is part of the page, so it is kept small.

use super::{
    appraisal::{Appraisal, usual_meld},
    holding::Holding,
    passing::{self, Way},
    signals::Signals,
};
use crate::rules::{Action, Card, Cards, Phase, Points, Rank, Seat, Suit, Trick, View, options::MadeBid};

pub fn decide(view: &View) -> Option<Action> {
    let (position, rules, hand) = (view.position(), view.rules(), Holding::of(view.hand()));
    position.turn().filter(|&turn| turn == view.seat())?;
    Some(match position.phase() {
        Phase::Bid => call(view).map_or(Action::Pass, Action::Bid),
        Phase::Trump => Action::Trump(Suit::ALL[Appraisal::of(&hand, rules).trump?]),
        Phase::Give => {
            Action::Give(passing::choose(&hand, way(view), position.trump()? as usize, rules).cards())
        }
        _ if position.may_throw_in() && is_hopeless(view) => Action::ThrowIn,
        _ => Action::Play(play(view)?),
    })
}

pub fn way(view: &View) -> Way {
    if view.hand().len() > view.rules().hand_size() { Way::Back } else { Way::ToDeclarer }
}

/// The highest bid that the hand makes about three times in four.
pub fn hand_worth(view: &View) -> Points {
    let rules = view.rules();
    let appraisal = Appraisal::of(&Holding::of(view.hand()), rules);
    let shown = Signals::read(view.position()).meld[view.seat().partner()];
    let support = shown.filter(|_| appraisal.trump.is_some()).map_or(0, |meld| meld + 40 - usual_meld(rules));
    rules.bid_at_most(appraisal.points + support - rules.trick_points() / 6)
}

fn call(view: &View) -> Option<Points> {
    let (rules, auction, seat) = (view.rules(), view.position().auction(), view.seat());
    let (least, worth, hand) = (auction.min_bid(rules)?, hand_worth(view), Holding::of(view.hand()));
    let signals = Signals::read(view.position());
    if let Some(bid) = signals.meld_bid(seat, &hand, rules) {
        return Some(bid);
    }
    let partner = seat.partner();
    let partner_leads = auction.high().is_some_and(|(bidder, _)| bidder == partner);
    let wanted = match rules.made_bid {
        // A meld bid asks the partner to take over.
        _ if partner_leads && signals.meld[partner].is_some() => worth + 100 >= least && worth > 0,
        MadeBid::Bid if partner_leads => worth >= least + 40,
        MadeBid::Points if partner_leads => worth >= least + rules.trick_points() / 2,
        _ => worth >= least,
    };
    let bid = match rules.made_bid {
        MadeBid::Bid => worth.max(least),
        MadeBid::Points if partner_leads => least,
        MadeBid::Points => brisk_bid(view, least, worth),
    };
    (wanted || !auction.may_pass(rules)).then_some(bid)
}

/// Where a made bid scores all points: a jump towards `limit` that shortens the auction and risks little.
pub fn brisk_bid(view: &View, least: Points, limit: Points) -> Points {
    let rules = view.rules();
    let floor = rules.trick_points() * 4 / 5;
    let jump = ((limit - least) / 3).min(rules.trick_points() / 5).max(floor.min(limit) - least);
    let bid = rules.bid_at_most(least + jump).max(least);
    if Signals::read(view.position()).meaning(view.seat(), bid, rules).is_some() { least } else { bid }
}

/// Whether the bid needs nearly every trick from a hand that cannot take them.
fn is_hopeless(view: &View) -> bool {
    let position = view.position();
    let strong = |card: Card| card.rank == Rank::Ace || Some(card.suit) == position.trump();
    let share = (view.hand().filter(strong).len() * 100 / view.rules().hand_size()) as Points;
    position.still_needed().is_some_and(|needed| needed * 100 > view.rules().trick_points() * (share + 35))
}

fn play(view: &View) -> Option<Card> {
    let table = Table::of(view)?;
    view.legal_cards().kinds().max_by_key(|&card| match table.trick.winning() {
        None => table.lead_appeal(card),
        Some((winner, best)) => table.follow_appeal(card, winner, best),
    })
}

/// What a careful player keeps in mind during a trick.
pub struct Table<'a> {
    view: &'a View,
    pub trick: Trick,
    pub trump: Suit,
    unseen: Cards,
}

impl Table<'_> {
    pub fn of(view: &View) -> Option<Table<'_>> {
        let position = view.position();
        Some(Table { view, trick: *position.trick()?, trump: position.trump()?, unseen: view.unseen() })
    }

    fn is_void(&self, seat: Seat, suit: Suit) -> bool {
        let showed_out = |trick: &Trick| {
            trick.cards()[0].suit == suit && trick.cards()[seat.places_from(trick.leader())].suit != suit
        };
        self.unseen.of_suit(suit).is_empty() || self.view.position().tricks().iter().any(showed_out)
    }

    pub fn is_top(&self, card: Card) -> bool {
        !self.unseen.of_suit(card.suit).kinds().any(|other| other.rank > card.rank)
    }

    /// Whether no opponent who has yet to play is likely to beat this card.
    pub fn holds(&self, card: Card) -> bool {
        let led = self.trick.cards().first().unwrap_or(&card).suit;
        let later = (1..4 - self.trick.cards().len()).step_by(2);
        later.map(|places| self.view.seat().after(places)).all(|seat| match self.is_void(seat, led) {
            true => self.is_void(seat, self.trump) || card.suit == self.trump && self.is_top(card),
            false => card.suit != led || self.is_top(card),
        })
    }

    fn lead_appeal(&self, card: Card) -> Points {
        let (seat, rank) = (self.view.seat(), card.rank as Points);
        let length = self.view.hand().of_suit(card.suit).len() as Points;
        let declares = self.view.position().contract().is_some_and(|(declarer, _)| declarer == seat);
        let trumps_out = [1, 3].iter().any(|&places| !self.is_void(seat.after(places), self.trump));
        let cheap = -4 * self.view.rules().worth(card.rank) - rank;
        match (card.suit == self.trump, self.holds(card)) {
            (false, true) if length == 1 => 400,
            (true, true) if declares && trumps_out => 300 - rank,
            (false, true) => 200 - length,
            (true, false) if declares && 3 * length > self.view.hand().len() as Points => 20 + cheap,
            (true, _) => -60 + cheap,
            (false, false) => length + cheap,
        }
    }

    fn follow_appeal(&self, card: Card, winner: Seat, best: Card) -> Points {
        let (rank, worth) = (card.rank as Points, self.view.rules().worth(card.rank));
        let wins = card.beats(best, self.trump);
        let ruffs = card.suit == self.trump && self.trick.cards()[0].suit != self.trump;
        // What it hurts to part with: a trump, or a card that could take a later trick.
        let cost = rank + 60 * Points::from(card.suit == self.trump) + 45 * Points::from(self.is_top(card));
        if winner == self.view.seat().partner() && self.holds(best) {
            4 * worth - cost - 10 * Points::from(wins)
        } else if wins && self.holds(card) && (!ruffs || worth + self.trick.points(self.view.rules()) > 0) {
            200 + 4 * worth - cost
        } else {
            -8 * worth - cost
        }
    }
}
