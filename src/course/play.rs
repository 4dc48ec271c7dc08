//! The tricks: what the learner may do, why a trick went as it did, and how the bid stands.

use super::line::{Line, Topic::*};
use crate::rules::{Action, Card, Cards, Points, Rank, Suit, Trick, TwoHanded, View, options::Counters};

pub fn advice(view: &View) -> Vec<Line> {
    let Some((trick, trump)) = view.position().trick().zip(view.position().trump()) else {
        return Vec::new();
    };
    let Some((winner, best)) = trick.winning() else { return leading(view, trick, trump) };
    let (legal, led) = (view.legal_cards(), trick.cards()[0].suit);
    let (winners, follows) =
        (legal.filter(|card| card.beats(best, trump)), !view.hand().of_suit(led).is_empty());
    if trick.is_free() {
        let topic = match () {
            _ if winners.is_empty() => FreeToLose,
            _ if winners.of_suit(led).is_empty() => FreeToTrump,
            _ => FreeToBeat,
        };
        return vec![topic.of_card(best), ready_meld(view)];
    }
    if let Some(only) = legal.kinds().next().filter(|&only| view.hand().of_suit(led).kinds().eq([only])) {
        return vec![OnlyCard.of_card(only)];
    }
    let (is_partners, threats) = (
        view.seating().are_allies(winner, view.seat()),
        view.unseen().filter(|card| card.beats(best, trump)),
    );
    let is_last = trick.cards().len() + 1 == view.seating().players();
    let topic = match () {
        _ if winners == legal && follows && legal != view.hand().of_suit(led) => MustBeat,
        _ if !follows && legal != view.hand() => MustTrump,
        _ if is_partners && is_last => PartnerHasWon,
        _ if is_partners && threats.is_empty() => PartnerIsSure,
        _ if is_partners && threats.of_suit(best.suit).is_empty() => PartnerIsTop,
        _ if is_partners => PartnerIsAhead,
        _ if follows && winners.is_empty() => CannotBeat,
        _ if follows => CanBeat,
        _ if winners.is_empty() => Discard,
        _ => MayTrump,
    };
    vec![Line { suit: Some(led), seat: Some(view.seating().next(view.seat())), ..topic.of_card(best) }]
}

fn leading(view: &View, trick: &Trick, trump: Suit) -> Vec<Line> {
    let unseen = view.unseen();
    let sure = view.hand().kinds().find(|&card| !unseen.kinds().any(|other| other.beats(card, trump)));
    if trick.is_free() {
        // While suit need not be followed, even an ace is likely to be trumped.
        let sure = sure.filter(|_| !view.meld_offers().is_empty());
        return [ready_meld(view)].into_iter().chain(sure.map(|card| LeadSure.of_card(card))).collect();
    }
    let is_top = |card: &Card| {
        card.suit != trump && unseen.of_suit(card.suit).kinds().all(|other| other.rank <= card.rank)
    };
    vec![match (view.hand().kinds().find(is_top), sure) {
        (Some(top), _) if sure != Some(top) => LeadTop.of_card(top),
        (_, Some(sure)) => LeadSure.of_card(sure),
        _ => LeadLow.line(),
    }]
}

fn ready_meld(view: &View) -> Line {
    view.meld_offers()
        .first()
        .map_or(NothingReady.line(), |best| Line { meld: best.meld.points, ..WinToMeld.line() })
}

pub fn declaring(view: &View) -> Vec<Line> {
    let swap = view
        .position()
        .two_handed()
        .and_then(TwoHanded::under_stock)
        .filter(|_| view.check(Action::Exchange).is_ok());
    let meld = view.meld_offers().first().map(|best| Line { meld: best.meld.points, ..MeldNow.line() });
    swap.map(|card| SwapDix.of_card(card)).or(meld).into_iter().collect()
}

/// Who took the trick that has just ended, and why; then the learner's part in it, or else its points.
pub fn last_trick(view: &View) -> Vec<Line> {
    let Some((trick, (winner, best))) =
        view.position().tricks().last().and_then(|trick| Some((trick, trick.winning()?)))
    else {
        return Vec::new();
    };
    let cards: Cards = trick.cards().iter().copied().collect();
    let topic = match () {
        _ if best.suit != trick.cards()[0].suit => WonByTrump,
        _ if cards.count(best) > 1 => WonByFirst,
        _ if best.rank == Rank::Ten && cards.has(Card::new(Rank::King, best.suit)) => WonByTen,
        _ => WonByHighest,
    };
    let points = trick.points(view.rules());
    let counters = cards.filter(|card| card.rank >= Rank::King).len() as Points;
    let worth = match points {
        0 => EmptyTrick.line(),
        _ if view.rules().counters == Counters::TenEach && points == 10 * counters => {
            Line { points, meld: 10, ..TrickCounters.line() }
        }
        _ => Line { points, ..TrickPoints.line() },
    };
    vec![Line { seat: Some(winner), ..topic.of_card(best) }, own_part(view, trick).unwrap_or(worth)]
}

/// What the learner did with counters, in a game with partners, when the card that won lay there already.
fn own_part(view: &View, trick: &Trick) -> Option<Line> {
    let (seating, rules, trump, me) = (view.seating(), view.rules(), view.position().trump()?, view.seat());
    let ((winner, best), place) = trick.winning().zip(trick.plays().position(|(seat, _)| seat == me))?;
    let (own, mut before) = (trick.cards()[place], Trick::new(seating, trick.leader(), trump));
    trick.cards()[..place].iter().for_each(|&card| before.push(card));
    seating.partner(me).filter(|_| before.winning() == Some((winner, best)))?;
    // Otherwise the learner could not know who would win.
    let was_clear = place + 1 == seating.players() || best.rank == Rank::Ace;
    let others = before
        .legal(view.hand() + Cards::from_iter([own]), rules)
        .filter(|card| was_clear && !card.beats(best, trump));
    let is_counter = |card: &Card| rules.worth(card.rank) > 0;
    match (seating.are_allies(winner, me), is_counter(&own)) {
        (true, true) => Some(Fed.of_card(own)),
        (true, false) => {
            let spare =
                others.kinds().rfind(|card| is_counter(card) && card.rank != Rank::Ace && card.suit != trump);
            spare.map(|card| Withheld.of_card(card))
        }
        (false, true) => others
            .kinds()
            .any(|card| !is_counter(&card) && card.suit == own.suit)
            .then(|| GaveAway.of_card(own)),
        (false, false) => None,
    }
}

/// How the bid or the stock stands.
pub fn standing(view: &View) -> Option<Line> {
    let position = view.position();
    if let Some(count) = position.two_handed().map(TwoHanded::stock_left) {
        return Some(Line { count, ..if count > 0 { StockLeft } else { StockIsGone }.line() });
    }
    let ((declarer, bid), points) = position.contract().zip(position.still_needed())?;
    let left = view.rules().trick_points() - position.trick_points().iter().sum::<Points>();
    let topic = match points {
        _ if position.hides_buried() => return None,
        0 if position.has_saved_meld(view.seating().side_of(declarer)) => BidIsMade,
        0 => return None,
        _ if points > left => BidIsLost,
        _ => Needs,
    };
    Some(Line { seat: Some(declarer), bid, points, ..topic.line() })
}
