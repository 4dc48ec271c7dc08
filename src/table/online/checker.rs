//! A client's side of the checked deal.

use serde::{Deserialize, Serialize};

use super::{Draw, Request, Reveal, Room, commitment, mix, pledge};
use crate::{
    rules::{Action, Game, Seat, Seed, word_enum},
    table::{Holding, Snapshot, Stage},
};

word_enum!(
    /// What a client can tell of a deal, from best to worst.
    Verdict {
        /// Its own nonce and every other pledged one went in: nobody could have chosen the deal.
        Fair = "fair",
        /// The deal follows from the seed that the server committed to, but a nonce is missing.
        Committed = "committed",
        /// The deal follows from the seed, but this client never saw the commitment.
        Unwitnessed = "unwitnessed",
        /// The server broke its commitment, or dealt other cards than it revealed.
        Failed = "failed",
    }
);

/// Remembers what the server promised at one table. Store it with the token, so that a reload keeps it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checker {
    witnessed: Vec<Witness>,
}

/// What the client saw of one hand.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Witness {
    game: u32,
    hand: u32,
    draw: Draw,
    nonce: Seed,
    /// Whether the draw changed when it no longer could.
    altered: bool,
    dealt: Option<Holding>,
    actions: Vec<Action>,
    verdict: Option<Verdict>,
}

/// Earlier hands are forgotten, which bounds what the page stores.
const REMEMBERED: usize = 40;

impl Checker {
    /// Takes note of every room that arrives, and gives the pledge or nonce to send, if one is due.
    /// `rejoined` marks a connection's first room. `fresh` is a new random number, such as [`Seed::random`].
    pub fn see(&mut self, room: &Room, rejoined: bool, fresh: Seed) -> Option<Request> {
        let (game, hand) = match &room.table {
            Some(table) => {
                let ended = table.position.score().is_some();
                let hand = table.sheet.len().saturating_sub(ended.into()) as u32;
                if let Some(witness) = self.find(room.game, hand) {
                    witness.see_play(table);
                }
                if table.winner.is_some() { (room.game.wrapping_add(1), 0) } else { (room.game, hand + 1) }
            }
            None => (room.game.wrapping_add(1), 0),
        };
        let draw = room.draw;
        if self.find(game, hand).is_none() {
            if self.witnessed.len() >= REMEMBERED {
                self.witnessed.remove(0);
            }
            let (draw, actions) = (Draw { closed: false, ..draw }, Vec::new());
            let nonce = fresh;
            self.witnessed.push(Witness {
                game,
                hand,
                draw,
                nonce,
                altered: false,
                dealt: None,
                actions,
                verdict: None,
            });
        }
        self.find(game, hand)?.see_draw(draw, room.seat(), rejoined)
    }

    /// Checks a finished hand against what was promised and what was seen.
    pub fn verify(&mut self, reveal: &Reveal) -> Verdict {
        let mixed = mix(&reveal.seed, &reveal.nonces);
        let follows = matches!(&reveal.record.hands[..], [hand]
            if hand.deal == *mixed.deal(0, &reveal.record.rules).hands()
                && (reveal.hand > 0 || hand.dealer == mixed.first_dealer()));
        if !follows || Game::replay(&reveal.record).is_err() {
            return Verdict::Failed;
        }
        let Some(witness) = self.find(reveal.game, reveal.hand) else { return Verdict::Unwitnessed };
        let verdict = witness.judge(reveal);
        witness.verdict = Some(verdict);
        witness.actions = Vec::new();
        verdict
    }

    fn find(&mut self, game: u32, hand: u32) -> Option<&mut Witness> {
        self.witnessed.iter_mut().find(|witness| (witness.game, witness.hand) == (game, hand))
    }
}

impl Witness {
    fn see_draw(&mut self, draw: Draw, seat: Option<Seat>, rejoined: bool) -> Option<Request> {
        let before = self.draw;
        if draw.commitment != before.commitment || before.closed && draw != before {
            self.altered = true;
            return None;
        }
        self.draw = draw;
        let own = pledge(&self.nonce);
        match (draw.closed, draw.pledges[seat?] == Some(own)) {
            (false, false) => Some(Request::Pledge { commitment: draw.commitment, pledge: own }),
            (true, true) if rejoined || !before.closed => Some(Request::Nonce(self.nonce)),
            _ => None,
        }
    }

    fn see_play(&mut self, table: &Snapshot) {
        if self.verdict.is_none() {
            self.dealt = self.dealt.or(table.own.filter(|_| table.stage == Stage::Bid));
            self.actions = table.position.actions().to_vec();
        }
    }

    fn judge(&self, reveal: &Reveal) -> Verdict {
        let hand = &reveal.record.hands[0];
        let pledged = |seat: &Seat| reveal.nonces[*seat].as_ref().map(pledge) == self.draw.pledges[*seat];
        let forged = |seat: &Seat| self.draw.closed && reveal.nonces[*seat].is_some() && !pledged(seat);
        let as_seen = |(seen, told): (&Action, &Action)| match (seen, told) {
            (Action::Give(cards), Action::Give(_)) if cards.is_empty() => true,
            _ => seen == told,
        };
        let honest = !self.altered
            && self.verdict != Some(Verdict::Failed)
            && commitment(&reveal.seed) == self.draw.commitment
            && !Seat::ALL.iter().any(forged)
            && self.dealt.is_none_or(|own| hand.deal[own.seat] == own.cards)
            && self.actions.len() <= hand.actions.len()
            && self.actions.iter().zip(&hand.actions).all(as_seen);
        let own = Some(self.nonce);
        if !honest {
            Verdict::Failed
        } else if self.draw.closed
            && Seat::ALL.iter().all(pledged)
            && self.dealt.map_or(reveal.nonces.0.contains(&own), |dealt| reveal.nonces[dealt.seat] == own)
        {
            Verdict::Fair
        } else {
            Verdict::Committed
        }
    }
}
