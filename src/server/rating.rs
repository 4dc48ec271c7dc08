//! Ratings, by the Weng-Lin method. A side whose players average 400 more wins ten games to one.

use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

use crate::{
    protocol::api::Rating,
    rules::{BySeat, Seat, Side},
};

pub type Skill = WengLinRating;

pub const NEWCOMER: Skill = Skill { rating: 1500.0, uncertainty: 150.0 };
/// `normal`, the only bot at a rated table, fixes the scale.
pub const BOT: Skill = Skill { rating: 1500.0, uncertainty: 0.0 };
const PROVISIONAL_GAMES: i64 = 10;
/// A rating stays free enough to follow a player who improves.
const MIN_UNCERTAINTY: f64 = 45.0;
const CONFIG: WengLinConfig = WengLinConfig { beta: 245.0, uncertainty_tolerance: 0.000_001 };

pub fn shown(skill: Skill, games: i64) -> Rating {
    Rating { rating: skill.rating.round() as i64, games, provisional: games < PROVISIONAL_GAMES }
}

/// The skill of the player in `seat` after a game. With no `winner`, they left it, and lose to everyone.
pub fn after_game(skills: &BySeat<Skill>, seat: Seat, winner: Option<Side>) -> Skill {
    let seating = skills.seating();
    let own = seating.side_of(seat);
    let team = |side| seating.seats_of(side).map(|seat| skills[seat]).collect::<Vec<_>>();
    let rank =
        |side| MultiTeamOutcome::new(if winner.map_or(side != own, |winner| side == winner) { 1 } else { 2 });
    let teams: Vec<_> = seating.sides().map(|side| (team(side), rank(side))).collect();
    let teams: Vec<_> = teams.iter().map(|(team, rank)| (&team[..], *rank)).collect();
    let place = seating.seats_of(own).take_while(|&other| other != seat).count();
    let skill = weng_lin_multi_team(&teams, &CONFIG)[own.index()][place];
    Skill { uncertainty: skill.uncertainty.max(MIN_UNCERTAINTY), ..skill }
}

#[cfg(test)]
mod tests;
