//! The game in sentences, for screen readers.

use super::Voice;
use crate::{
    rules::{Action, HandScore, Melds, Seat},
    table::{Snapshot, Stage},
};

impl Voice<'_> {
    /// What has happened since `before`; with none, where the game stands.
    pub fn narrate(&self, before: Option<&Snapshot>) -> Vec<String> {
        let (position, words) = (&self.shown.position, self.words);
        let mut lines = Vec::new();
        let told = before.filter(|before| before.position.dealer() == position.dealer());
        match told.map(|before| before.position.actions().len()) {
            Some(count) => {
                (count..position.actions().len()).for_each(|index| self.tell_action(index, &mut lines))
            }
            None => {
                lines.push(self.about("say.deals", position.dealer(), ""));
                lines.extend(self.shown.own.map(|own| words.fill("say.hand", &[&words.cards(own.cards)])));
            }
        }
        if told.is_none_or(|before| before.position.contract().is_none())
            && let Some((declarer, bid)) = position.contract()
        {
            let key = if position.auction().dealer_stuck() { "say.stuck" } else { "say.declarer" };
            lines.push(self.about(key, declarer, &self.points(bid)));
        }
        if told.is_none() {
            lines.extend(position.trump().map(|trump| words.fill("say.trump", &[&words.suit(trump)])));
            for (seat, card) in position.trick().iter().flat_map(|trick| trick.plays()) {
                lines.push(self.about("say.plays", seat, &words.card(card)));
            }
        }
        match self.shown.stage {
            stage if before.is_some_and(|before| before.stage == stage) => {}
            Stage::Meld => lines.extend(Seat::ALL.map(|seat| self.tell_meld(seat))),
            Stage::Score => lines.extend(self.shown.sheet.last().map(|hand| self.tell_score(hand))),
            Stage::Over => {
                lines.extend(position.forfeited().map(|seat| self.about("over.timeout", seat, "")));
                lines.push(format!("{} {}", self.result(), self.totals()));
            }
            _ => {}
        }
        if self.shown.turn().is_some_and(|seat| self.is_own(seat)) {
            lines.push(self.request());
        }
        lines
    }

    fn tell_action(&self, index: usize, lines: &mut Vec<String>) {
        let (position, words) = (&self.shown.position, self.words);
        let earlier = |like: fn(&Action) -> bool| {
            position.actions()[..index].iter().filter(|action| like(action)).count()
        };
        let caller = position.auction().calls().get(index).map(|call| call.seat);
        let Some(seat) = caller.or(position.contract().map(|(declarer, _)| declarer)) else { return };
        match position.actions()[index] {
            Action::Bid(bid) => lines.push(self.about("say.bids", seat, &self.points(bid))),
            Action::Pass => lines.push(self.about("say.passes", seat, "")),
            Action::Trump(suit) => lines.push(words.fill("say.trump", &[&words.suit(suit)])),
            Action::Give(cards) => {
                let giver = if earlier(|action| matches!(action, Action::Give(_))) == 0 {
                    seat.partner()
                } else {
                    seat
                };
                lines.push(self.about(
                    if cards.is_empty() { "say.gives-unseen" } else { "say.gives" },
                    giver,
                    &words.cards(cards),
                ));
            }
            Action::Play(card) => {
                let played = earlier(|action| matches!(action, Action::Play(_)));
                let Some(trick) = position.tricks().get(played / 4).or(position.trick()) else { return };
                lines.push(self.about("say.plays", trick.leader().after(played), &words.card(card)));
                if let Some((winner, _)) = trick.winning().filter(|_| played % 4 == 3) {
                    lines.push(self.about("say.takes", winner, &self.points(trick.points(position.rules()))));
                }
            }
            Action::ThrowIn => lines.push(self.about("ending.thrown-in", seat, "")),
            Action::Timeout => {}
        }
    }

    /// A seat's melds, each with its points.
    pub fn meld_list(&self, seat: Seat) -> String {
        let position = &self.shown.position;
        let mut melds = position
            .trump()
            .map_or(Vec::new(), |trump| Melds::of(position.shown()[seat], trump, position.rules()).list);
        // Marriages in several suits are named together.
        melds.dedup_by(|meld, first| {
            let same = meld.kind == first.kind;
            if same {
                (first.count, first.points) = (first.count + meld.count, first.points + meld.points);
            }
            same
        });
        let named: Vec<String> = melds
            .iter()
            .map(|meld| {
                format!("{}: {}", self.words.meld(meld), self.points(meld.points)).replace(' ', "\u{a0}")
            })
            .collect();
        if named.is_empty() { self.words.get("meld.none").into() } else { named.join("\u{a0}· ") }
    }

    fn tell_meld(&self, seat: Seat) -> String {
        format!("{}. {}.", self.name(seat), self.meld_list(seat).replace("\u{a0}·", ","))
    }

    fn tell_score(&self, hand: &HandScore) -> String {
        format!("{}. {} {}", self.verdict(hand), self.explanations(hand).join(" "), self.totals())
    }

    /// Whether the bid was made.
    pub fn verdict(&self, hand: &HandScore) -> String {
        self.about(
            if hand.made() { "score.made" } else { "score.set" },
            hand.declarer,
            &self.points(hand.bid),
        )
    }

    pub fn totals(&self) -> String {
        let (totals, [we, they]) = (HandScore::totals(&self.shown.sheet), self.teams());
        self.words.fill(
            "say.totals",
            &[&self.team(we), &self.points(totals[we]), &self.team(they), &self.points(totals[they])],
        )
    }

    /// Who won the game.
    pub fn result(&self) -> String {
        match (self.shown.winner, self.shown.own) {
            (Some(winner), Some(own)) => {
                self.words.get(if own.seat.team() == winner { "over.won" } else { "over.lost" }).into()
            }
            (Some(winner), None) => {
                let [first, second] = winner.seats().map(|seat| self.name(seat));
                self.words.fill("over.winners", &[&first, &second])
            }
            (None, _) => String::new(),
        }
    }

    /// What the seat on turn has to do.
    pub fn request(&self) -> String {
        let (position, Some(seat)) = (&self.shown.position, self.shown.turn()) else { return String::new() };
        let key = match self.shown.stage {
            Stage::Bid if !position.auction().may_pass(position.rules()) => "turn.open",
            Stage::Bid => "turn.bid",
            Stage::Trump => "turn.trump",
            Stage::Give if position.gifts().is_empty() => "turn.give",
            Stage::Give => "turn.give-back",
            _ if position.trick().is_some_and(|trick| trick.cards().is_empty()) => "turn.lead",
            _ => "turn.play",
        };
        self.about(key, seat, &position.rules().pass_cards.to_string())
    }
}
