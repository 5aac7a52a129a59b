//! What the plots of games show.

use cfinite_games::first_to::FirstTo;
use cfinite_games::{Length, Race};
use cfinite_poly::BigRational;
use cfinite_poly::kernel::rational;
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::rules::Player;
use crate::failure::{Failure, Result};
use crate::plot::{Chart, Series};
use crate::setup::Setup;

/// A length is drawn until this many thousandths of the games that end have ended.
const SHOWN_OF_LENGTH: u16 = 995;
/// A race is drawn until a player has ended this many thousandths of their games.
const SHOWN_OF_RACE: u16 = 960;
/// A longer game is drawn from its quantiles, as exact chances grow too long to list.
const MOST_TURNS: f64 = 20_000.0;
/// Thousandths between those quantiles.
const QUANTILE_SPACING: usize = 15;
/// The law of a profit is drawn without the tails below this share of its highest chance.
const VISIBLE_SHARE: f64 = 1e-4;

fn rounded(value: &impl ToPrimitive) -> f64 {
    value.to_f64().unwrap_or(f64::INFINITY)
}

/// For each share in thousandths of the games that end, the turn by which they have ended and
/// their chance. It is empty if no game ends.
fn ended_by(
    setup: &Setup,
    length: &Length,
    shares: impl IntoIterator<Item = u16>,
) -> Result<Vec<(f64, f64)>> {
    if length.shortest().is_none() {
        return Ok(Vec::new());
    }
    let ends = length.end_probability_with(&setup.context)?;
    let level = |share: u16| rational::mul(&ends, &BigRational::new(share.into(), 1000.into()));
    let levels = shares.into_iter().map(level).collect_vec();
    let turns = length.quantiles_with(&levels, &setup.context)?;
    let point = |(turn, level): (Option<_>, _)| Some((rounded(&turn?), rounded(level)));
    Ok(turns.into_iter().zip(&levels).filter_map(point).collect())
}

fn from_zero(name: String, chances: Vec<f64>) -> Series {
    Series { name, points: (0..).map(f64::from).zip(chances).collect() }
}

fn nothing_ends() -> Failure {
    Failure::new("--plot: the game cannot end, so there is nothing to draw")
}

/// The chance of each length, up to `turns` if that is given.
pub fn length(setup: &Setup, player: &Player, turns: Option<usize>) -> Result<Chart> {
    let last = match turns {
        Some(turns) => turns as f64,
        None => {
            ended_by(setup, &player.length, [SHOWN_OF_LENGTH])?.pop().ok_or_else(nothing_ends)?.0
        }
    };
    let mut chart = Chart {
        title: format!("Length with {}", player.title),
        x_label: "Turn k",
        y_label: "Chance",
        laws: Vec::new(),
        curve: None,
    };
    if !last.is_finite() {
        return Err(Failure::new("--plot: the game is too long for an axis"));
    } else if turns.is_some() || last <= MOST_TURNS {
        let chances = player.length.chances_with(last as usize + 1, &setup.context)?;
        let chances = chances.iter().map(rounded).collect();
        chart.laws.push(from_zero("Play ends at turn k".into(), chances));
    } else {
        let shares = (5..=SHOWN_OF_LENGTH).step_by(QUANTILE_SPACING);
        let points = ended_by(setup, &player.length, shares)?;
        chart.curve = Some(Series { name: "Play has ended by turn k".into(), points });
    }
    Ok(chart)
}

/// The chance that each seat wins in each round.
pub fn race(setup: &Setup, race: &Race) -> Result<Chart> {
    // The fastest player who surely ends cuts the race short. Without one, all have their time.
    let timed = race.players().iter().filter(|it| it.surely_ends() == race.surely_ends()).dedup();
    let ends: Vec<_> = timed.map(|it| ended_by(setup, it, [SHOWN_OF_RACE])).try_collect()?;
    let choose = if race.surely_ends() { f64::min } else { f64::max };
    let last =
        ends.iter().flatten().map(|point| point.0).reduce(choose).ok_or_else(nothing_ends)?;
    if last > MOST_TURNS {
        return Err(Failure::new(format!("--plot: a race is drawn for up to {MOST_TURNS} rounds")));
    }
    let wins = race.rounded_win_chances_with(last as usize + 1, &setup.context)?;
    Ok(Chart {
        title: "Who wins the race, and when".into(),
        x_label: "Round",
        y_label: "Chance of winning in that round",
        laws: (1..)
            .zip(wins)
            .map(|(seat, wins)| from_zero(format!("Player {seat}"), wins))
            .collect(),
        curve: None,
    })
}

/// The law of a match's profit, beside its limit.
pub fn profit(setup: &Setup, game: &FirstTo) -> Result<Chart> {
    let law = game.rounded_profit_law_with(&setup.context)?;
    let floor = VISIBLE_SHARE * law.iter().map(|point| point.1).fold(0.0, f64::max);
    let first = law.iter().position(|point| point.1 >= floor).unwrap_or(0);
    let end = law.iter().rposition(|point| point.1 >= floor).map_or(0, |last| last + 1);
    let series = |name: &str, chance: &dyn Fn(&(i64, f64)) -> f64| Series {
        name: name.into(),
        points: law[first..end].iter().map(|point| (point.0 as f64, chance(point))).collect(),
    };
    let limit = game.limit_law();
    Ok(Chart {
        title: format!("Profit in a match to {} wins", game.target()),
        x_label: "First player's wins less the second's",
        y_label: "Chance",
        laws: vec![series("Exact law", &|point| point.1)],
        curve: Some(series("Limit law", &|point| limit.profit_chance(point.0))),
    })
}
