//! Bidding and naming trump: on each deal the auction is guessed to its end, and the hand played out.

use super::{
    Mind, Scope,
    exchange::{lay_table, play_from},
    race::{Choice, Trial},
    reading::{Bidder, Reading},
    stakes::{Course, Outcome, Stakes},
    worlds::Worlds,
};
use crate::{
    bots::{
        Effort,
        appraisal::{Appraisal, may_name, promise},
        easy,
        holding::Holding,
        signals::Signals,
        sim::{Dice, Hands, Laws},
    },
    rules::{Action, BID_STEP, Phase, Points, Rules, Seat, Suit, View, options::MadeBid},
};

/// A meld bid is a message, so it is sent by custom and not by its worth as a contract.
pub fn conventional_call(view: &View) -> Option<Action> {
    let hand = Some(Holding::of(view.hand())).filter(|_| view.position().phase() == Phase::Bid)?;
    Signals::read(view.position()).meld_bid(view.seat(), &hand, view.rules()).map(Action::Bid)
}

/// The suits worth trying as trump. A short one is left out unless its marriage is the only one.
fn likely_trumps(hand: &Holding, rules: &Rules) -> Vec<usize> {
    let Some(best) = Appraisal::of(hand, rules).trump else { return Vec::new() };
    let least = promise(hand, best, rules) - rules.trick_points() / 10;
    let likely =
        |suit| may_name(hand, suit, rules) && hand.length(suit) > 2 && promise(hand, suit, rules) >= least;
    (0..4).filter(|&suit| suit == best || likely(suit)).collect()
}

pub struct Bidding<'a> {
    view: &'a View,
    stakes: Stakes,
    reading: Reading,
    laws: Vec<Laws>,
    dice: Dice,
    /// What being set costs this seat beyond its points.
    blame: f32,
    choices: Vec<Choice>,
    /// For each choice, the suit that this seat would name.
    trumps: Vec<Option<usize>>,
    hands: Hands,
    /// On this deal: what the others would name and bid, and the hands played so far, by declarer and trump.
    their_trumps: [Option<usize>; 4],
    bidders: [Bidder; 4],
    courses: [[Option<Course>; 4]; 4],
}

impl<'a> Bidding<'a> {
    pub(super) fn new(view: &'a View, mind: Mind, scope: Scope, dice: &mut Dice) -> Bidding<'a> {
        let (rules, hand) = (view.rules(), Holding::of(view.hand()));
        let mut bidding = Bidding {
            view,
            stakes: Stakes::new(view, mind),
            reading: Reading::of(view),
            laws: (0..4).map(|trump| Laws::new(rules, trump)).collect(),
            dice: Dice::new(dice.below(1 << 30) as u64),
            // Where the opponents would score all their points, a bid that mostly fails can still gain a
            // little. No partner enjoys that.
            blame: match (rules.made_bid, scope) {
                (MadeBid::Points, Scope::Sensible) => 0.4 * rules.trick_points() as f32,
                _ => 0.0,
            },
            choices: Vec::new(),
            trumps: Vec::new(),
            hands: Hands::default(),
            their_trumps: [None; 4],
            bidders: Default::default(),
            courses: Default::default(),
        };
        let (me, likely) = (view.seat().index(), likely_trumps(&hand, rules));
        bidding.bidders[me] = bidding.reading.steady_bidder(me, Appraisal::of(&hand, rules));
        if view.position().phase() == Phase::Bid {
            bidding.offer_calls(&hand, &likely, scope);
            return bidding;
        }
        for trump in (0..4).filter(|&suit| may_name(&hand, suit, rules)) {
            if scope != Scope::Sensible || likely.contains(&trump) {
                bidding.offer(
                    Action::Trump(Suit::ALL[trump]),
                    Some(trump),
                    promise(&hand, trump, rules) as f32 / 5.0,
                );
            }
        }
        bidding
    }

    fn offer(&mut self, action: Action, trump: Option<usize>, favour: f32) {
        self.choices.push(Choice { action, favour });
        self.trumps.push(trump);
    }

    fn offer_calls(&mut self, hand: &Holding, trumps: &[usize], scope: Scope) {
        let (view, rules, auction) = (self.view, self.view.rules(), self.view.position().auction());
        let Some(least) = auction.min_bid(rules) else { return self.offer(Action::Pass, None, 0.0) };
        let (signals, partner) = (Signals::read(view.position()), view.seat().partner());
        let partner_leads = auction.high().is_some_and(|(bidder, _)| bidder == partner);
        let (all_points, scale) = (rules.made_bid == MadeBid::Points, rules.trick_points() / 250);
        let covered = trumps.iter().any(|&trump| rules.counted_meld(hand.meld(trump, rules)) >= least);
        let worth = easy::hand_worth(view);
        // A meld bid asks the partner to take over.
        let asked = partner_leads && signals.meld[partner].is_some();
        let obliged = if partner_leads { asked && worth >= least } else { all_points && covered };
        if auction.may_pass(rules) && !(obliged && scope == Scope::Sensible) {
            // Taking the bid from a partner who wants it needs a clear gain.
            let courtesy = if all_points { 30.0 } else { 8.0 };
            self.offer(
                Action::Pass,
                None,
                if partner_leads && !asked { courtesy * scale as f32 } else { 0.0 },
            );
        }

        // A partner who opened high may have much meld. Its later bids may rest on this seat's, so they add nothing.
        let opening = auction.calls().iter().find_map(|call| call.bid.filter(|_| call.seat == partner));
        let hint = opening.map_or(0, |bid| (bid - rules.trick_points()).max(0));
        let utmost = worth + 12 * BID_STEP * scale + hint;
        let mut bids = Vec::new();
        if all_points || scope != Scope::Sensible {
            bids.push(least);
        }
        if all_points && !partner_leads {
            bids.push(easy::brisk_bid(view, least, worth + 30 * scale));
        }
        if !all_points || scope != Scope::Sensible {
            // A bid far below the hand's worth would mislead the partner, unless it is enough for the game.
            let enough = rules.bid_at_least(rules.target - view.position().totals()[view.seat().team()]);
            bids.extend(enough.filter(|&enough| enough < worth).map(|enough| enough.max(least)));
            bids.extend(
                (-7..=12).map(|steps| rules.bid_at_most(worth + steps * BID_STEP * scale).max(least)),
            );
            bids.extend((1..=6).map(|sixths| rules.bid_at_most(utmost - (6 - sixths) * hint / 6).max(least)));
        }
        // Two partners who each prefer their own suit must not raise a lost bid for ever.
        let any_height = scope != Scope::Sensible || !auction.may_pass(rules);
        bids.retain(|&bid| {
            (any_height || bid <= utmost) && signals.meaning(view.seat(), bid, rules).is_none()
        });
        if let Scope::Wide(Some(Action::Bid(bid))) = scope {
            bids.push(bid);
        }
        bids.dedup();
        for bid in bids {
            // Nobody likes an auction that creeps, so a jump is worth a little in itself.
            let favour = if all_points && bid > least { 4.0 * scale as f32 } else { 0.0 };
            for &trump in trumps {
                self.offer(Action::Bid(bid), Some(trump), favour);
            }
            if trumps.is_empty() && (scope != Scope::Sensible || !auction.may_pass(rules)) {
                self.offer(Action::Bid(bid), None, favour);
            }
        }
    }

    /// The declarer and the bid if this seat calls so. If it bids, it goes on by rule of thumb.
    fn contract_after(&self, bid: Option<Points>) -> (Seat, Points) {
        let (position, rules, me) = (self.view.position(), self.view.rules(), self.view.seat());
        if let Some(contract) = position.contract() {
            return contract;
        }
        let mut high = bid.map(|bid| (me, bid)).or(position.auction().high());
        let mut out = Seat::ALL.map(|seat| rules.pass_is_final && position.auction().has_passed(seat));
        out[me.index()] = bid.is_none();
        let mut seat = me.next();
        while seat != high.map_or(position.dealer(), |(bidder, _)| bidder) {
            let least = rules.bid_at_least(high.map_or(rules.min_bid, |(_, bid)| bid + BID_STEP));
            let over_partner = high.is_some_and(|(bidder, _)| bidder == seat.partner());
            let least = least.filter(|_| !out[seat.index()]);
            match least.and_then(|least| self.bidders[seat.index()].call(least, over_partner, rules)) {
                Some(bid) => high = Some((seat, bid)),
                None => out[seat.index()] |= rules.pass_is_final,
            }
            seat = seat.next();
        }
        high.unwrap_or((position.dealer(), rules.min_bid))
    }

    fn course(&mut self, declarer: usize, trump: Option<usize>, work: &mut usize) -> Course {
        let Some(trump) = trump else {
            return Course { declarers: declarer % 2, meld: [0; 2], tricks: None };
        };
        let laws = &self.laws[trump];
        *self.courses[declarer][trump]
            .get_or_insert_with(|| play_from(lay_table(self.hands, declarer, laws), laws, work))
    }
}

impl Trial for Bidding<'_> {
    fn choices(&self) -> &[Choice] {
        &self.choices
    }

    fn deal(&mut self, hands: &Hands) {
        (self.hands, self.courses) = (*hands, Default::default());
        for seat in (1..4).map(|places| self.view.seat().after(places).index()) {
            let appraisal = Appraisal::of(&hands[seat], self.view.rules());
            self.their_trumps[seat] = appraisal.trump;
            self.bidders[seat] = self.reading.bidder(seat, appraisal, &mut self.dice);
        }
    }

    fn attempt(&mut self, choice: usize, work: &mut usize) -> Outcome {
        let call = if let Action::Bid(bid) = self.choices[choice].action { Some(bid) } else { None };
        let (declarer, bid) = self.contract_after(call);
        let trump = if declarer == self.view.seat() {
            self.trumps[choice]
        } else {
            self.their_trumps[declarer.index()]
        };
        *work += 1;
        let course = self.course(declarer.index(), trump, work);
        let outcome = self.stakes.judge(bid, course.unless_hopeless(bid, self.view.rules()));
        let blame = if declarer == self.view.seat() { self.blame * (1.0 - outcome.made) } else { 0.0 };
        Outcome { utility: outcome.utility - blame, ..outcome }
    }
}

/// How a seat would fare as declarer with one trump.
#[derive(Debug, Clone)]
pub struct Prospect {
    pub trump: Suit,
    /// The seat's own meld, before any cards are passed.
    pub meld: Points,
    samples: Vec<Sample>,
}

#[derive(Debug, Clone, Copy)]
struct Sample {
    /// The team's meld and tricks.
    points: Points,
    weight: f32,
    /// The lowest bid that the other three would let stand.
    stands_from: Points,
}

impl Prospect {
    /// The chance to make this bid, if it is the one that the seat is left with.
    pub fn chance(&self, bid: Points) -> f32 {
        // Others sometimes let a bid stand that they were expected to top.
        let weight = |sample: &Sample| sample.weight * if bid >= sample.stands_from { 1.0 } else { 0.25 };
        let made: f32 = self.samples.iter().filter(|sample| sample.points >= bid).map(weight).sum();
        // An empty sum is minus zero, which would print as "-0".
        made.abs() / self.samples.iter().map(weight).sum::<f32>()
    }
}

/// The seat's prospects with each suit that it may name, during the auction or when it is to name trump.
pub fn prospects(view: &View, seed: u64, effort: Effort) -> Vec<Prospect> {
    let (rules, hand, mind) = (view.rules(), Holding::of(view.hand()), Mind::EXPERT);
    if view.position().phase() != Phase::Bid
        && !(view.position().phase() == Phase::Trump && view.is_on_turn())
    {
        return Vec::new();
    }
    let dice = &mut Dice::new(seed);
    let (mut bidding, mut worlds) =
        (Bidding::new(view, mind, Scope::Sensible, dice), Worlds::new(view, mind, dice));
    let prospect =
        |trump: Suit| Prospect { trump, meld: hand.meld(trump as usize, rules), samples: Vec::new() };
    let mut prospects: Vec<Prospect> =
        view.position().trump_choices(view.hand()).into_iter().map(prospect).collect();
    let mut work = 0;
    for deals in 1.. {
        let (hands, weight) = worlds.next(&mut work, effort);
        bidding.deal(&hands);
        let rivals = (1..4).map(|places| (view.seat().after(places), places == 2));
        let stands_from = rivals
            .filter(|&(seat, _)| !(rules.pass_is_final && view.position().auction().has_passed(seat)))
            .map(|(seat, is_partner)| bidding.bidders[seat.index()].most[usize::from(is_partner)])
            .fold(0, Points::max);
        let stands_from = if view.position().contract().is_some() { 0 } else { stands_from };
        for prospect in &mut prospects {
            let points =
                bidding.course(view.seat().index(), Some(prospect.trump as usize), &mut work).points(rules);
            prospect.samples.push(Sample { points, weight, stands_from });
        }
        if deals % 16 == 0 && (work >= mind.work(view, effort) || (effort.out_of_time)()) {
            break;
        }
    }
    prospects
}
