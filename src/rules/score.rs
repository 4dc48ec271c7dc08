use serde::{Deserialize, Serialize};

use super::{
    BySeat, ByTeam, Ending, Points, Position, Rules, Seat, Suit, Team,
    options::{MadeBid, SaveMeld},
};

/// Under `save_meld=twenty`, the meld and the trick points that a team needs for them to count.
const TWENTY: Points = 200;

/// One line of the score sheet. Meld and tricks stand as they were before `save_meld`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandScore {
    pub declarer: Seat,
    pub bid: Points,
    pub trump: Option<Suit>,
    pub meld: BySeat<Points>,
    pub tricks: ByTeam<Points>,
    pub score: ByTeam<Points>,
    pub ending: Ending,
}

impl HandScore {
    pub fn team_meld(&self, team: Team) -> Points {
        team.seats().into_iter().map(|seat| self.meld[seat]).sum()
    }

    pub fn totals(sheet: &[HandScore]) -> ByTeam<Points> {
        ByTeam::from_fn(|team| sheet.iter().map(|hand| hand.score[team]).sum())
    }

    pub fn made(&self) -> bool {
        self.score[self.declarer.team()] > 0
    }
}

impl Rules {
    pub fn counted_meld(&self, team_meld: Points) -> Points {
        if self.save_meld == SaveMeld::Twenty && team_meld < TWENTY { 0 } else { team_meld }
    }

    /// The trick points without which a team has no points at all.
    pub fn tricks_to_save(&self) -> Points {
        match self.save_meld {
            SaveMeld::Always => 0,
            SaveMeld::Counter => 1,
            SaveMeld::Twenty => TWENTY,
        }
    }

    /// A team's points after a hand that was played out.
    pub fn team_points(&self, team_meld: Points, tricks: Points) -> Points {
        if tricks < self.tricks_to_save() { 0 } else { self.counted_meld(team_meld) + tricks }
    }

    /// The trick points that make the bid for a team with this meld.
    pub fn tricks_needed(&self, bid: Points, team_meld: Points) -> Points {
        (bid - self.counted_meld(team_meld)).max(self.tricks_to_save())
    }

    /// What the declarer's team adds to its total with these points.
    pub fn declarer_score(&self, bid: Points, points: Points) -> Points {
        match self.made_bid {
            _ if points < bid => -bid,
            MadeBid::Bid => bid,
            MadeBid::Points => points,
        }
    }

    /// Who has won with these totals, after a hand that `declarers` bid.
    pub fn winner(&self, totals: ByTeam<Points>, declarers: Team) -> Option<Team> {
        [declarers, declarers.other()].into_iter().find(|&team| totals[team] >= self.target)
    }
}

impl Position {
    /// The score of a hand that is over. One lost on time has none.
    pub fn score(&self) -> Option<HandScore> {
        let (ending, (declarer, bid)) = self.ending().zip(self.contract())?;
        let (rules, tricks) = (self.rules(), self.trick_points());
        let mut score = match ending {
            Ending::Timeout => return None,
            Ending::Played => ByTeam::from_fn(|team| rules.team_points(self.team_meld(team), tricks[team])),
            _ => ByTeam::from_fn(|team| rules.counted_meld(self.team_meld(team))),
        };
        let points = if ending == Ending::Played { score[declarer.team()] } else { 0 };
        score[declarer.team()] = rules.declarer_score(bid, points);
        Some(HandScore { declarer, bid, trump: self.trump(), meld: self.meld(), tricks, score, ending })
    }

    /// The trick points that the declarer's team has yet to take, once the meld is laid.
    pub fn still_needed(&self) -> Option<Points> {
        let (declarer, bid) = self.contract().filter(|_| self.meld_is_laid())?;
        let team = declarer.team();
        Some((self.rules().tricks_needed(bid, self.team_meld(team)) - self.trick_points()[team]).max(0))
    }
}
