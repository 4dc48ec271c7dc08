use super::{
    Action, BySeat, Cards, Deal, HandRecord, IllegalAction, Phase, Position, Rules, Seat, Standing, View,
};

/// One hand, with every hidden card. Players get a [`View`] of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hand {
    deal: Deal,
    held: BySeat<Cards>,
    position: Position,
}

impl Hand {
    pub(crate) fn new(rules: Rules, dealer: Seat, standing: Standing, deal: Deal) -> Hand {
        Hand { deal, held: *deal.hands(), position: Position::new(rules, dealer, standing) }
    }

    /// What is on the table. It includes the passed and the buried cards: see [`Position::seen_by`].
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The cards that each seat holds now.
    pub fn held(&self) -> &BySeat<Cards> {
        &self.held
    }

    /// What one seat knows.
    pub fn view(&self, seat: Seat) -> View {
        View::new_unchecked(self.position.seen_by(Some(seat)), seat, self.held[seat])
    }

    /// The view of the seat that must act, while the hand lasts.
    pub fn view_on_turn(&self) -> Option<View> {
        self.position.turn().map(|seat| self.view(seat))
    }

    /// Carries out an action for the seat on turn.
    pub fn act(&mut self, action: Action) -> Result<(), IllegalAction> {
        let position = &mut self.position;
        let seat = position.turn().ok_or(IllegalAction::WrongPhase(position.phase()))?;
        position.check(action, Some(self.held[seat]))?;
        match action {
            Action::Play(card) => self.held[seat].remove(card),
            Action::Bury(cards) => self.held[seat] = self.held[seat] - cards,
            Action::Give(cards) => {
                self.held[seat] = self.held[seat] - cards;
                if let Some(partner) = position.seating().partner(seat) {
                    self.held[partner] = self.held[partner] + cards;
                }
            }
            _ => {}
        }
        position.push(action);
        match (position.phase(), position.turn()) {
            (Phase::Trump, Some(declarer)) => {
                position.show_kitty(self.deal.kitty());
                self.held[declarer] = self.held[declarer] + self.deal.kitty();
                if position.trump_choices(self.held[declarer]).is_empty() {
                    position.end_without_marriage(&self.held);
                }
            }
            (Phase::Meld, _) => position.lay_meld(&self.held),
            _ => {}
        }
        Ok(())
    }

    /// The deal and the actions so far.
    pub fn record(&self) -> HandRecord {
        HandRecord {
            dealer: self.position.dealer(),
            deal: *self.deal.hands(),
            kitty: self.deal.kitty(),
            actions: self.position.actions().to_vec(),
        }
    }
}
