//! Bidding and naming trump: on each deal the rest of the auction is predicted, and the hand is played out.

use super::{
    calls,
    config::{Scope, SearchConfig},
    inference::{BidInference, BidderModel},
    simulation::Simulation,
};
use crate::{
    bots::{
        appraisal::{Appraisal, may_name, trump_value},
        auction_state::AuctionState,
        easy,
        evaluator::Choice,
        packed::PackedHand,
        passing::Chooser,
        policy::{
            Policy,
            bidding::{BidPolicy, Bidder},
        },
        seats::SEATS,
        sim::{Layout, PlayRules, Rng},
        utility::{HandResult, Outcome, Utility},
    },
    rules::{Action, BID_STEP, Phase, Points, Rules, Seat, Suit, View, options::MadeBid},
};

/// A call by the network takes about as long as this many plays.
const PLAYS_PER_CALL: usize = 3;
/// A deal on which so many bids in a row would be topped is taken to have no winning bid.
const BIDS_PREDICTED: usize = 63;

/// A meld bid informs the partner, so it is made by convention and not by its value as a contract.
pub fn conventional_call(view: &View) -> Option<Action> {
    Some(view).filter(|view| view.position().phase() == Phase::Bid).and_then(easy::meld_bid).map(Action::Bid)
}

/// The suits worth trying as trump. A short one is left out unless its marriage is the only one.
fn likely_trumps(hand: &PackedHand, rules: &Rules) -> Vec<usize> {
    let Some(best) = Appraisal::of(hand, rules).trump else { return Vec::new() };
    let least = trump_value(hand, best, rules) - rules.trick_points() / 10;
    let likely = |suit| {
        may_name(hand, suit, rules) && hand.length(suit) > 2 && trump_value(hand, suit, rules) >= least
    };
    (0..4).filter(|&suit| suit == best || likely(suit)).collect()
}

pub struct Bidding<'a> {
    view: &'a View,
    utility: Utility,
    inference: BidInference<'a>,
    play_rules: Vec<PlayRules>,
    passes: Chooser<'static>,
    rng: Rng,
    /// A penalty for being set, on top of the points lost.
    set_penalty: f32,
    /// A further one for a hand that is not played.
    unplayed_penalty: f32,
    choices: Vec<Choice>,
    /// For each choice, the suit that this seat would name.
    trumps: Vec<Option<usize>>,
    layout: Layout,
    /// On the present deal: the suit that each seat would name, and how it would bid.
    their_trumps: [Option<usize>; SEATS],
    bidders: [BidderModel; SEATS],
    learned_bidders: Option<[Bidder; SEATS]>,
    /// The last call tried on the present deal, and the contract that it led to.
    last_call: Option<(Option<Points>, (Seat, Points))>,
    /// A cache for the present deal, by declarer and trump.
    hand_results: [[Option<HandResult>; 4]; SEATS],
}

impl<'a> Bidding<'a> {
    pub fn new(view: &'a View, config: SearchConfig, scope: Scope, rng: &mut Rng) -> Bidding<'a> {
        let (rules, hand) = (view.rules(), PackedHand::of(view.hand()));
        let mut bidding = Bidding {
            view,
            utility: Utility::of(view),
            inference: BidInference::of(view, config),
            play_rules: (0..4).map(|trump| PlayRules::new(rules, trump)).collect(),
            passes: config.passes(),
            rng: Rng::new(rng.below(1 << 30) as u64),
            // When declarers score all their points, a bid that usually fails can gain a little by denying the
            // opponents. Partners dislike such bids. Alone, a bot goes a little past the even point: that
            // livens the auction, and costs nothing that a match can measure.
            set_penalty: match (rules.made_bid, scope) {
                (MadeBid::Points, Scope::Sensible) if BidPolicy::for_rules(rules).is_some() => {
                    0.12 * rules.trick_points() as f32
                }
                (MadeBid::Points, Scope::Sensible) if view.seating().partner(view.seat()).is_some() => {
                    0.4 * rules.trick_points() as f32
                }
                (MadeBid::Points, Scope::Sensible) => -0.35 * rules.trick_points() as f32,
                _ => 0.0,
            },
            unplayed_penalty: config.unplayed_penalty * rules.trick_points() as f32,
            choices: Vec::new(),
            trumps: Vec::new(),
            layout: Layout::default(),
            their_trumps: [None; SEATS],
            bidders: Default::default(),
            learned_bidders: None,
            last_call: None,
            hand_results: Default::default(),
        };
        let (me, likely) = (view.seat().index(), likely_trumps(&hand, rules));
        bidding.bidders[me] = bidding.inference.own_model(me, Appraisal::of(&hand, rules));
        if view.position().phase() == Phase::Bid {
            // With a kitty, trump is chosen on each deal once the kitty is seen, so one suit stands for all.
            let tried = if rules.kitty > 0 { likely.len().min(1) } else { likely.len() };
            let trumps = &likely[..tried];
            let opinion = bidding.inference.learned.as_ref().and_then(|learned| learned.rate(&hand));
            for Choice { action, bonus } in calls::choices(view, trumps, opinion, config, scope) {
                if action == Action::Pass || trumps.is_empty() {
                    bidding.add_choice(action, trumps.first().copied(), bonus);
                } else {
                    trumps.iter().for_each(|&trump| bidding.add_choice(action, Some(trump), bonus));
                }
            }
            if view.check(Action::Misdeal).is_ok() {
                bidding.add_choice(Action::Misdeal, None, 0.0);
            }
            return bidding;
        }
        for trump in (0..4).filter(|&suit| may_name(&hand, suit, rules)) {
            if scope != Scope::Sensible || likely.contains(&trump) {
                bidding.add_choice(
                    Action::Trump(Suit::ALL[trump]),
                    Some(trump),
                    trump_value(&hand, trump, rules) as f32 / 5.0,
                );
            }
        }
        bidding
    }

    fn add_choice(&mut self, action: Action, trump: Option<usize>, bonus: f32) {
        self.choices.push(Choice { action, bonus });
        self.trumps.push(trump);
    }

    /// The predicted declarer and bid after this call.
    fn contract_after(&mut self, bid: Option<Points>, work: &mut usize) -> (Seat, Points) {
        let known = self.last_call.filter(|&(last, _)| last == bid).map(|(_, contract)| contract);
        if let Some(contract) = self.view.position().contract().or(known) {
            return contract;
        }
        let mut calls = 0;
        let contract = match self.inference.learned.as_ref().zip(self.learned_bidders.as_ref()) {
            // Every call meets the same random choices of the other seats.
            Some((learned, bidders)) => {
                learned.contract_after((self.view.seat(), bid), bidders, self.rng.clone(), &mut calls)
            }
            None => self.contract_by_rule_of_thumb(bid),
        };
        *work += PLAYS_PER_CALL * calls;
        self.last_call = Some((bid, contract));
        contract
    }

    /// Later calls, the seat's own included, follow the bidder models.
    fn contract_by_rule_of_thumb(&self, bid: Option<Points>) -> (Seat, Points) {
        let (position, rules, me) = (self.view.position(), self.view.rules(), self.view.seat());
        let mut high = bid.map(|bid| (me, bid)).or(position.auction().high());
        let seating = position.seating();
        let mut out = seating.by_seat(|seat| self.is_out(seat));
        out[me] = bid.is_none();
        let mut seat = seating.next(me);
        let mut calls_left = if rules.one_call {
            seating.players().saturating_sub(position.auction().calls().len() + 1)
        } else {
            usize::MAX
        };
        while calls_left > 0 && seat != high.map_or(position.dealer(), |(bidder, _)| bidder) {
            calls_left -= 1;
            let least = rules.bid_at_least(high.map_or(rules.min_bid, |(_, bid)| bid + BID_STEP));
            let over_partner = high.is_some_and(|(bidder, _)| seating.are_allies(bidder, seat));
            let least = least.filter(|_| !out[seat]);
            match least.and_then(|least| {
                self.bidders[seat.index()].call(least, over_partner, calls_left == 0, rules)
            }) {
                Some(bid) => high = Some((seat, bid)),
                None => out[seat] |= rules.pass_is_final,
            }
            seat = seating.next(seat);
        }
        high.unwrap_or((position.dealer(), rules.min_bid))
    }

    fn awaits_kitty(&self) -> bool {
        self.view.rules().kitty > 0 && self.view.position().phase() == Phase::Bid
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.view.position().auction().is_out(seat, self.view.rules())
    }

    /// The lowest bid of this seat's that no other would top, on the present deal.
    pub fn winning_bid(&mut self, work: &mut usize) -> Points {
        let (rules, seating, me) = (self.view.rules(), self.view.seating(), self.view.seat());
        if self.learned_bidders.is_some() {
            let least = AuctionState::of(self.view.position()).least();
            let bids = std::iter::successors(least, |bid| rules.bid_at_least(bid + BID_STEP));
            let bids: Vec<Points> = bids.take(BIDS_PREDICTED).collect();
            let topped = bids.partition_point(|&bid| self.contract_after(Some(bid), work) != (me, bid));
            return bids.get(topped).copied().unwrap_or(Points::MAX);
        }
        let rivals = seating.seats().filter(|&seat| seat != me && !self.is_out(seat));
        rivals
            .map(|seat| self.bidders[seat.index()].most[usize::from(seating.are_allies(seat, me))])
            .fold(0, Points::max)
    }

    /// How the present deal goes with this declarer and trump. With no trump the hand is not played.
    pub fn hand_result(&mut self, declarer: usize, trump: Option<usize>, work: &mut usize) -> HandResult {
        let Some(trump) = trump else {
            return HandResult::without_marriage(&self.layout.hands, declarer, self.view.rules());
        };
        let play_rules = &self.play_rules[trump];
        *self.hand_results[declarer][trump].get_or_insert_with(|| {
            HandResult::play(
                Policy::for_rules(&play_rules.rules),
                self.layout.at_first_lead(declarer, play_rules, self.passes),
                play_rules,
                work,
            )
        })
    }
}

impl Simulation for Bidding<'_> {
    fn choices(&self) -> &[Choice] {
        &self.choices
    }

    fn set_deal(&mut self, layout: &Layout) {
        (self.layout, self.hand_results, self.last_call) = (*layout, Default::default(), None);
        self.learned_bidders = self.inference.learned.as_ref().map(|learned| learned.bidders(&layout.hands));
        self.rng = Rng::new(self.rng.next_word());
        for seat in self.view.seating().clockwise_from(self.view.seat()).skip(1).map(Seat::index) {
            let appraisal = Appraisal::of(&layout.hands[seat], self.view.rules());
            self.their_trumps[seat] = appraisal.trump;
            self.bidders[seat] = self.inference.bidder(seat, appraisal, &mut self.rng);
        }
        if self.awaits_kitty() {
            let with_kitty =
                |hand: PackedHand| Appraisal::of(&hand.with(&layout.face_down), self.view.rules()).trump;
            self.their_trumps = layout.hands.map(with_kitty);
        }
    }

    fn simulate(&mut self, choice: usize, work: &mut usize) -> Outcome {
        let call = match self.choices[choice].action {
            Action::Misdeal => return self.utility.misdeal(),
            Action::Bid(bid) => Some(bid),
            _ => None,
        };
        let (declarer, bid) = self.contract_after(call, work);
        let trump = if declarer == self.view.seat() && !self.awaits_kitty() {
            self.trumps[choice]
        } else {
            self.their_trumps[declarer.index()]
        };
        *work += 1;
        let hand_result =
            self.hand_result(declarer.index(), trump, work).unless_hopeless(bid, self.view.rules());
        let outcome = self.utility.outcome(bid, hand_result);
        let penalty =
            self.set_penalty + if hand_result.tricks.is_none() { self.unplayed_penalty } else { 0.0 };
        let set = if declarer == self.view.seat() { 1.0 - outcome.made } else { 0.0 };
        Outcome { utility: outcome.utility - penalty * set, set, ..outcome }
    }
}
