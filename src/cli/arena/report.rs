//! The result of a match, with 95% intervals.

use std::fmt;

use serde::Serialize;

use super::rounds::Round;

const Z95: f64 = 1.96;

#[derive(Debug, Serialize)]
pub struct Report {
    pub a: String,
    pub b: String,
    pub play_only: bool,
    #[serde(skip)]
    sides: usize,
    /// a's points minus the mean of the other sides', a hand.
    margin: f64,
    /// `None` for a single round.
    ci95: Option<f64>,
    /// Deals, each played once for each side; in whole games, hands.
    deals: u64,
    #[serde(flatten)]
    games: Option<Games>,
    calls_per_auction: f64,
    bids_made: f64,
    /// The share of the hands that ended before the first lead.
    unplayed: f64,
    bids: [u64; 2],
    made: [u64; 2],
}

#[derive(Debug, Serialize)]
struct Games {
    games: u64,
    wins: [u64; 2],
    /// An unfinished game is shared evenly among the sides.
    win_rate: f64,
    win_rate_ci95: [f64; 2],
}

fn rounded(value: f64, places: i32) -> f64 {
    (value * 10f64.powi(places)).round() / 10f64.powi(places)
}

/// Wilson's interval for a share.
fn share_interval(share: f64, trials: f64) -> [f64; 2] {
    let correction = Z95 * Z95 / trials;
    let half_width = Z95 * (share * (1.0 - share) / trials + correction / (4.0 * trials)).sqrt();
    [-half_width, half_width]
        .map(|offset| rounded((share + correction / 2.0 + offset) / (1.0 + correction), 4))
}

impl Report {
    pub fn of(
        names: [String; 2],
        rounds: &[Round],
        sides: usize,
        play_only: bool,
        whole_games: bool,
    ) -> Report {
        let sum =
            |field: &dyn Fn(&Round) -> u32| rounds.iter().map(|round| u64::from(field(round))).sum::<u64>();
        let (count, hands) = (rounds.len() as f64, sum(&|round| round.hands) as f64);
        let lead = |round: &Round| f64::from(round.lead) / (sides - 1) as f64;
        let margin = rounds.iter().map(lead).sum::<f64>() / hands;
        let squared_residual = |round: &Round| (lead(round) - margin * f64::from(round.hands)).powi(2);
        let variance = rounds.iter().map(squared_residual).sum::<f64>() * count / (count - 1.0);
        let wins = [0, 1].map(|entrant| sum(&|round| round.won[entrant]));
        let unfinished = count - (wins[0] + wins[1]) as f64;
        let win_rate = (wins[0] as f64 + unfinished / sides as f64) / count;
        let made = [0, 1].map(|entrant| sum(&|round| round.made[entrant]));
        let [a, b] = names;
        Report {
            a,
            b,
            play_only,
            sides,
            margin: rounded(margin, 2),
            ci95: (count > 1.0).then(|| rounded(Z95 * variance.sqrt() / hands, 2)),
            deals: if whole_games { hands } else { count } as u64,
            games: whole_games.then(|| Games {
                games: count as u64,
                wins,
                win_rate: rounded(win_rate, 4),
                win_rate_ci95: share_interval(win_rate, count),
            }),
            calls_per_auction: rounded(sum(&|round| round.calls) as f64 / hands, 2),
            bids_made: rounded(
                (made[0] + made[1]) as f64 / sum(&|round| round.bids[0] + round.bids[1]).max(1) as f64,
                4,
            ),
            unplayed: rounded(sum(&|round| round.unplayed) as f64 / hands, 4),
            bids: [0, 1].map(|entrant| sum(&|round| round.bids[entrant])),
            made,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Report { a, b, margin, deals, bids, made, .. } = self;
        if let Some(Games { games, wins, win_rate, win_rate_ci95 }) = self.games {
            let [rate, low, high] = [win_rate, win_rate_ci95[0], win_rate_ci95[1]].map(|share| 100.0 * share);
            writeln!(
                f,
                "{a} won {} of {games} games and {b} {}: {rate:.1}% ({low:.1} to {high:.1})",
                wins[0], wins[1]
            )?;
        }
        let interval = self.ci95.map_or(String::new(), |ci95| format!(" ± {ci95:.1}"));
        let unit = if self.play_only { "trick points" } else { "points" };
        let sample = match self.sides {
            _ if self.games.is_some() => "hands",
            2 => "deals, each played twice",
            _ => "deals, each played three times",
        };
        write!(f, "{a} over {b}: {margin:+.1}{interval} {unit} a hand, in {deals} {sample}")?;
        if *bids == [0; 2] {
            return Ok(());
        }
        writeln!(f, "\nbids made: {} of {} by {a}, {} of {} by {b}", made[0], bids[0], made[1], bids[1])?;
        writeln!(f, "hands not played out: {:.1}%", 100.0 * self.unplayed)?;
        write!(f, "calls in an auction: {:.1}", self.calls_per_auction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_by_the_hand_and_its_interval_by_the_deal() {
        let rounds = [20, 60, -20, 100].map(|lead| Round { lead, hands: 2, ..Round::default() });
        let report = Report::of(Default::default(), &rounds, 2, true, false);
        // The deals' margins are 10, 30, -10 and 50, whose standard deviation is 25.82.
        assert_eq!((report.margin, report.ci95, report.deals), (20.0, Some(25.3), 4));
        assert_eq!(Report::of(Default::default(), &rounds[..1], 2, true, false).ci95, None);
    }

    #[test]
    fn a_win_rate_has_wilsons_interval() {
        assert_eq!(share_interval(0.5, 100.0), [0.4038, 0.5962]);
        assert_eq!(share_interval(1.0, 10.0), [0.7225, 1.0]);
    }
}
