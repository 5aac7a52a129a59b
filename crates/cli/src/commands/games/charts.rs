//! What the plots of games show.

use std::fmt::Display;

use cfinite_games::first_to::{FirstTo, LimitLaw, Summary, WinBy};
use cfinite_games::{Length, Race};
use cfinite_poly::kernel::rational;
use cfinite_poly::{BigRational, parse_number_with};
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::player::Player;
use super::precision::{Method, Precision, ask, rounded};
use super::race::Durations;
use crate::failure::{Failure, Result, if_affordable};
use crate::plot::{COLOURS, Chart, Mark, Picture, Ranking, Series};
use crate::report::{Value, counted};
use crate::setup::Setup;

/// More digits than the eye can tell.
const DRAWN: Precision = Precision::Digits(6);
/// A length is drawn until this many thousandths of the games that end have ended.
const SHOWN_OF_LENGTH: u16 = 995;
/// A race is drawn until a player has ended this many thousandths of their games.
const SHOWN_OF_RACE: u16 = 960;
/// A longer game is drawn from its quantiles, as its chances grow too many to list.
const MOST_TURNS: f64 = 20_000.0;
/// Thousandths between those quantiles.
const QUANTILE_SPACING: usize = 15;
/// A law is drawn without the tails below this share of its highest chance.
const VISIBLE_SHARE: f64 = 1e-4;
/// Squares stand on an axis if there are at most so many numbers for each of them.
const MOST_GAP: f64 = 8.0;

fn float(value: &impl ToPrimitive) -> f64 {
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
    let ends = DRAWN.compute(setup, |it| ask!(it, length.end_probability_with / end_probability()));
    let Value::Decimal(ends) = ends?.0 else { unreachable!("digits were asked for") };
    let ends = parse_number_with(&ends, &setup.context)?;
    let level = |share: u16| rational::mul(&ends, &BigRational::new(share.into(), 1000.into()));
    let levels = shares.into_iter().map(level).collect_vec();
    let turns = length.quantiles_with(&levels, &setup.context)?;
    let point = |(turn, level): (Option<_>, _)| Some((float(&turn?), float(level)));
    Ok(turns.into_iter().zip(&levels).filter_map(point).collect())
}

fn from_zero(name: String, chances: impl IntoIterator<Item = f64>) -> Series {
    Series { name, points: (0..).map(f64::from).zip(chances).collect() }
}

fn nothing_ends() -> Failure {
    Failure::new("the game cannot end, so there is nothing to draw")
}

/// The marks of those that are known. They describe the games that end.
fn marks(mean: Option<f64>, median: Option<f64>, surely_ends: bool) -> Vec<Mark> {
    let names = match surely_ends {
        true => ["Mean", "Median"],
        false => ["Mean, given an end,", "Median, given an end,"],
    };
    names
        .into_iter()
        .zip([mean, median])
        .filter_map(|(name, at)| Some(Mark { name, at: at? }))
        .collect()
}

/// The first point by which the chances sum to half of `total`.
fn median(points: impl IntoIterator<Item = (f64, f64)>, total: f64) -> Option<f64> {
    // Rounding must not hide an exact half.
    let mut missing = total * (0.5 - 1e-9);
    let reaches = |point: &(f64, f64)| {
        missing -= point.1;
        missing <= 0.0
    };
    points.into_iter().find(reaches).map(|point| point.0)
}

/// The chance of each length of the `game`, up to `turns` if that is given.
pub fn length(setup: &Setup, length: &Length, game: &str, turns: Option<usize>) -> Result<Picture> {
    let ended = match turns {
        Some(_) => if_affordable(ended_by(setup, length, [500]))?.unwrap_or_default(),
        None => ended_by(setup, length, [500, SHOWN_OF_LENGTH])?,
    };
    let last = turns.map(|turns| turns as f64).or(ended.last().map(|point| point.0));
    let last = last.ok_or_else(nothing_ends)?;
    let moments = |it: &Method| ask!(it, length.moments_given_end_with / moments_given_end(1));
    let moments = length.shortest().map(|_| DRAWN.compute(setup, moments)).transpose()?;
    let mean = moments.and_then(|(moments, _)| rounded(&moments.raw[1]));
    let mut chart = Chart {
        title: format!("Length with {game}"),
        x_label: "Turn k",
        y_label: "Chance",
        laws: Vec::new(),
        curve: None,
        marks: marks(mean, ended.first().map(|point| point.0), length.surely_ends()),
    };
    if !last.is_finite() {
        return Err(Failure::new("the game is too long to draw on an axis"));
    } else if turns.is_some() || last <= MOST_TURNS {
        let count = last as usize + 1;
        let (chances, _) =
            DRAWN.compute(setup, |it| ask!(it, length.chances_with / chances(count)))?;
        chart
            .laws
            .push(from_zero("Play ends at turn k".into(), chances.iter().filter_map(rounded)));
    } else {
        let shares = (5..=SHOWN_OF_LENGTH).step_by(QUANTILE_SPACING);
        let points = ended_by(setup, length, shares)?;
        chart.curve = Some(Series { name: "Play has ended by turn k".into(), points });
    }
    Ok(Picture::Chart(chart))
}

/// The chance that each seat wins in each round. Of many seats, some are drawn, evenly spaced.
pub fn race<'a>(
    setup: &Setup,
    race: &Race,
    games: impl IntoIterator<Item = &'a String>,
) -> Result<Picture> {
    // The fastest player who surely ends cuts the race short. Without one, all have their time.
    let timed = race.players().iter().filter(|it| it.surely_ends() == race.surely_ends()).dedup();
    let ends: Vec<_> = timed.map(|it| ended_by(setup, it, [SHOWN_OF_RACE])).try_collect()?;
    let choose = if race.surely_ends() { f64::min } else { f64::max };
    let last =
        ends.iter().flatten().map(|point| point.0).reduce(choose).ok_or_else(nothing_ends)?;
    if last > MOST_TURNS {
        return Err(Failure::new(format!("a race is drawn for up to {MOST_TURNS} rounds")));
    }
    let wins = race.rounded_win_chances_with(last as usize + 1, &setup.context)?;
    let ending = |round: usize| (round as f64, wins.iter().map(|seat| seat[round]).sum());
    let endings = (0..=last as usize).map(ending).collect_vec();
    let (durations, _) = DRAWN.compute(setup, |method| Durations::new(method, race, 1))?;
    let parts = durations
        .rounds
        .iter()
        .flatten()
        .filter_map(|it| rounded(&it.chance).zip(rounded(&it.raw[1])));
    let (total, sum) = parts
        .fold((0.0, 0.0), |(total, sum), (chance, mean)| (total + chance, sum + chance * mean));

    let (count, drawn) = (wins.len(), wins.len().min(COLOURS.len()));
    let seats = (0..drawn).map(|place| place * (count - 1) / (drawn - 1).max(1));
    let rounds = visible(&endings).end;
    let law =
        |seat: usize| from_zero(format!("Player {}", seat + 1), wins[seat][..rounds].to_vec());
    let games = games.into_iter().dedup().join(" against ");
    Ok(Picture::Chart(Chart {
        title: format!("A race of {} with {games}", counted(count, "player")),
        x_label: "Round",
        y_label: "Chance of winning in that round",
        laws: seats.map(law).collect(),
        curve: None,
        marks: marks(Some(sum / total), median(endings, total), race.surely_ends()),
    }))
}

/// The points from the first to the last that can be seen beside the highest.
fn visible(points: &[(f64, f64)]) -> std::ops::Range<usize> {
    let floor = VISIBLE_SHARE * points.iter().map(|point| point.1).fold(0.0, f64::max);
    let first = points.iter().position(|point| point.1 >= floor).unwrap_or(0);
    first..points.iter().rposition(|point| point.1 >= floor).map_or(0, |last| last + 1)
}

/// The law of a match's profit, beside its limit.
pub fn first_to(setup: &Setup, game: &FirstTo, summary: &Summary) -> Result<Picture> {
    let law = game.rounded_profit_law_with(&setup.context)?;
    Ok(profit(game, &law, summary, Some(&game.limit_law())))
}

/// The `law` of the profit in a match that needs a lead.
pub fn win_by(game: &WinBy, law: &[(i64, BigRational)], summary: &Summary) -> Picture {
    let rounded = law.iter().map(|(profit, chance)| (*profit, float(chance)));
    profit(game, &rounded.collect_vec(), summary, None)
}

fn profit(
    game: &impl Display,
    law: &[(i64, f64)],
    summary: &Summary,
    limit: Option<&LimitLaw>,
) -> Picture {
    let points = law.iter().map(|&(profit, chance)| (profit as f64, chance)).collect_vec();
    let shown = visible(&points);
    let curve = |limit: &LimitLaw| {
        let points = law[shown.clone()].iter().map(|it| (it.0 as f64, limit.profit_chance(it.0)));
        Series { name: "Limit law".into(), points: points.collect() }
    };
    Picture::Chart(Chart {
        title: format!("Profit in a match: {game}"),
        x_label: "First player's wins less the second's",
        y_label: "Chance",
        laws: vec![Series { name: "Exact law".into(), points: points[shown.clone()].to_vec() }],
        curve: limit.map(curve),
        marks: marks(Some(float(summary.mean_profit())), median(points, 1.0), true),
    })
}

/// The turns that begin in each state.
pub fn visits(player: &Player, visits: &[(String, Value)]) -> Result<Picture> {
    by_state(player, format!("Visits with {}", player.title), "Mean turns begun there", visits)
}

/// Each state's share of the turns in the long run.
pub fn frequencies(player: &Player, shares: &[(String, Value)]) -> Result<Picture> {
    by_state(player, format!("The long run with {}", player.title), "Share of the turns", shares)
}

/// Numbered states stand along an axis. Named ones are listed, or the largest of them.
fn by_state(
    player: &Player,
    title: String,
    size: &'static str,
    sizes: &[(String, Value)],
) -> Result<Picture> {
    let finite = sizes.iter().filter_map(|(state, size)| Some((state.clone(), rounded(size)?)));
    let mut bars = finite.collect_vec();
    let name = match sizes.len() - bars.len() {
        _ if bars.is_empty() => {
            return Err(Failure::new("--plot: no state has a finite number to draw"));
        }
        0 => size.to_owned(),
        left_out => format!("{size}, without {} of infinite size", counted(left_out, "state")),
    };
    let numbered =
        |(state, size): &(String, f64)| Some((f64::from(state.parse::<i32>().ok()?), *size));
    if let Some(mut points) = bars.iter().map(numbered).collect::<Option<Vec<_>>>() {
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        if points[points.len() - 1].0 - points[0].0 < MOST_GAP * points.len() as f64 {
            return Ok(Picture::Chart(Chart {
                title,
                x_label: player.state_noun(),
                y_label: size,
                laws: vec![Series { name, points }],
                curve: None,
                marks: Vec::new(),
            }));
        }
    }
    let (count, most) = (bars.len(), Ranking::MOST_BARS);
    if count <= most {
        return Ok(Picture::Ranking(Ranking { title, size_label: name, bars }));
    }
    bars.sort_by(|a, b| b.1.total_cmp(&a.1));
    bars.truncate(most);
    let size_label = format!("{name}: the {most} largest of {count} states");
    Ok(Picture::Ranking(Ranking { title, size_label, bars }))
}
