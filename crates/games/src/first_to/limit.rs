//! What a match tends to as n grows.

use std::cmp::Ordering;
use std::f64::consts::{PI, TAU};
use std::fmt;

use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigInt, BigRational, Context};

use super::model::{FirstTo, Regime};
use super::special::{beta_density, beta_mean};
use super::urn::Side;
use crate::error::Result;

/// The law that a match approaches as its target n grows while its score stays, scaled to the
/// match's own n so that it stands beside the exact values. `Display` states it in words.
///
/// # Examples
/// ```
/// use cfinite_games::first_to::{FirstTo, LimitKind};
///
/// let limit = FirstTo::polya(100, 2, 1)?.limit_law();
/// assert_eq!(limit.kind(), LimitKind::BetaMixture);
/// assert_eq!(limit.win_probability()?.to_string(), "3/4");
/// let curve: Vec<f64> = (-100..=100).map(|profit| limit.profit_chance(profit)).collect();
/// assert!((curve.iter().sum::<f64>() - 1.0).abs() < 0.01);
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LimitLaw(FirstTo);

/// The family of a [`LimitLaw`]. Z is the profit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LimitKind {
    /// A constant chance of 0 or 1: one player takes every round.
    Certain,
    /// A constant chance p other than 0, 1/2 and 1. For p > 1/2 the loser's wins are negative
    /// binomial, and Z is normal with mean n(p − q)/p and variance nq/p².
    BiasedNormal,
    /// A constant chance of 1/2: Z is normal with variance 2n, so the mean margin is 2√(n/π).
    FairNormal,
    /// Pólya's urn: Z/n tends to (2ξ − 1)/max(ξ, 1 − ξ), where ξ has the urn's Beta law.
    BetaMixture,
    /// Drawing without replacement: each player wins by k with chance 2^−(k+1).
    Geometric,
}

impl FirstTo {
    /// The law that this match approaches as n grows.
    pub fn limit_law(&self) -> LimitLaw {
        LimitLaw(self.clone())
    }
}

/// The chances p and q of this player and the rival in the next round.
fn round_chances(side: &Side) -> (f64, f64) {
    let total = integer::log2(&(&side.weight + &side.rival_weight));
    [&side.weight, &side.rival_weight].map(|weight| (integer::log2(weight) - total).exp2()).into()
}

/// The balls of this player and of the rival.
fn balls(side: &Side) -> (f64, f64) {
    [&side.weight, &side.rival_weight].map(|weight| integer::log2(weight).exp2()).into()
}

impl LimitLaw {
    /// The family of the law.
    pub fn kind(&self) -> LimitKind {
        match &self.0.regime {
            Regime::Constant(p) if p.0.is_integer() => LimitKind::Certain,
            Regime::Constant(p) if *p.0.denom() == 2.into() => LimitKind::FairNormal,
            Regime::Constant(_) => LimitKind::BiasedNormal,
            Regime::Polya(_) => LimitKind::BetaMixture,
            Regime::AntiOkCorral => LimitKind::Geometric,
        }
    }

    /// The exact limit of the first player's chance to win.
    ///
    /// # Errors
    /// A limit, for an urn of very many balls.
    ///
    /// # Complexity
    /// For Pólya's urn, that of [`FirstTo::win_probability`] with n the count of balls.
    pub fn win_probability(&self) -> Result<BigRational> {
        self.win_probability_with(&Context::new())
    }

    /// [`win_probability`](Self::win_probability) under a context.
    pub fn win_probability_with(&self, context: &Context) -> Result<BigRational> {
        let [first, _] = self.0.sides();
        if first.change < 0 || first.weight == first.rival_weight {
            return Ok(rational::ratio(1.into(), 2.into()));
        }
        if first.change == 0 {
            return Ok(BigInt::from(first.weight > first.rival_weight).into());
        }
        // For ξ of law Beta(a, b), P(ξ > 1/2) is the chance of b heads before a tails.
        let count = |balls: &BigInt| u64::try_from(balls).unwrap_or(u64::MAX);
        let (needs, rival_needs) = (count(&first.rival_weight), count(&first.weight));
        let (weight, rival_weight) = (1.into(), 1.into());
        let coin = Side { sign: 1, weight, rival_weight, change: 0, needs, rival_needs };
        Ok(coin.power_sums(|_| 0, 0, context)?.remove(0))
    }

    /// The approximation to the mean profit.
    pub fn mean_profit(&self) -> f64 {
        let side = self.favourite();
        let (p, q) = round_chances(&side);
        let lead = match self.kind() {
            LimitKind::Geometric => return 0.0,
            LimitKind::BetaMixture if side.weight == side.rival_weight => return 0.0,
            LimitKind::BetaMixture => self.mixture_mean(|lead| lead),
            _ => side.rival_needs as f64 - side.needs as f64 * (q / p),
        };
        side.sign as f64 * lead
    }

    /// The approximation to the variance of the profit.
    pub fn variance(&self) -> f64 {
        let side = self.favourite();
        let (p, q) = round_chances(&side);
        match self.kind() {
            LimitKind::Geometric => 6.0,
            LimitKind::BetaMixture => {
                let mean = self.mixture_mean(|lead| lead);
                self.mixture_mean(|lead| (lead - mean).powi(2))
            }
            LimitKind::FairNormal => (side.needs + side.rival_needs) as f64,
            _ => side.needs as f64 * q / (p * p),
        }
    }

    /// The approximation to the mean margin.
    pub fn mean_margin(&self) -> f64 {
        match self.kind() {
            LimitKind::Geometric => 2.0,
            LimitKind::BetaMixture => self.mixture_mean(f64::abs),
            LimitKind::FairNormal => (2.0 * self.variance() / PI).sqrt(),
            _ => self.mean_profit().abs(),
        }
    }

    /// The approximation to the chance of this profit: the curve to draw over the exact law.
    ///
    /// No match ends level, but the curves of the continuous laws run through 0.
    pub fn profit_chance(&self, profit: i64) -> f64 {
        let margin = profit.unsigned_abs() as f64;
        match self.kind() {
            LimitKind::Geometric if profit == 0 => 0.0,
            LimitKind::Geometric => (-margin - 1.0).exp2(),
            LimitKind::BetaMixture => {
                // A margin of k stands for the stretch from k − 1 to k.
                let n = self.0.target() as f64;
                let middle = profit.signum() as f64 * (margin - 0.5);
                self.mixture_density(middle / n) / n
            }
            _ => {
                let (distance, variance) = (profit as f64 - self.mean_profit(), self.variance());
                if variance == 0.0 {
                    return f64::from(distance == 0.0);
                }
                (-distance * distance / (2.0 * variance)).exp() / (TAU * variance).sqrt()
            }
        }
    }

    /// The approximation to the chance that the loser ends with `wins` rounds.
    ///
    /// For [`LimitKind::BiasedNormal`] this is the negative binomial law, whose distance in total
    /// variation is at most the chance of an upset; otherwise it follows from the profit.
    pub fn loser_wins_chance(&self, wins: u64) -> f64 {
        let (n, side) = (self.0.target(), self.favourite());
        let (p, q) = round_chances(&side);
        if self.kind() == LimitKind::BiasedNormal && side.needs > 0 && q > 0.0 {
            let Some(losses) = wins.checked_sub(n - side.rival_needs) else { return 0.0 };
            let (needs, losses) = (side.needs as f64, losses as f64);
            return beta_density(needs, losses + 1.0, p, q) * p / (needs + losses);
        }
        match n.saturating_sub(wins) as i64 {
            0 => 0.0,
            margin => self.profit_chance(margin) + self.profit_chance(-margin),
        }
    }

    /// The side of the player who is the likelier to win the next round, or else of the first.
    fn favourite(&self) -> Side {
        let [first, second] = self.0.sides();
        if first.weight >= second.weight { first } else { second }
    }

    /// The density of the limit of Z/n in Pólya's urn.
    fn mixture_density(&self, z: f64) -> f64 {
        if z.abs() >= 1.0 {
            return 0.0;
        }
        let (a, b) = balls(&self.0.sides()[usize::from(z < 0.0)]);
        let share = (2.0 - z.abs()).recip();
        beta_density(a, b, share, (1.0 - z.abs()) * share) * share * share
    }

    /// The mean of `f` at the favourite's lead in Pólya's urn.
    fn mixture_mean(&self, f: impl Fn(f64) -> f64) -> f64 {
        let (more, fewer) = balls(&self.favourite());
        let n = self.0.target() as f64;
        beta_mean(fewer, more, |share| f(n * (1.0 - 2.0 * share) / share.max(1.0 - share)))
    }
}

impl fmt::Display for LimitLaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.favourite();
        let player = if side.sign > 0 { 1 } else { 2 };
        let [won, lost] = [side.needs, side.rival_needs].map(|needs| self.0.target() - needs);
        match self.kind() {
            LimitKind::Certain => write!(f, "player {player} takes every round"),
            LimitKind::FairNormal if won + lost > 0 => write!(
                f,
                "the profit is near normal with mean {} and variance v = 2n − {}, and the mean \
                 margin near √(2v/π)",
                won as i64 - lost as i64,
                won + lost
            ),
            LimitKind::FairNormal => f.write_str(
                "the profit is near normal with variance 2n, and the mean margin near 2√(n/π)",
            ),
            LimitKind::BiasedNormal => {
                let (own, rival) = (&side.weight, &side.rival_weight);
                let text = |numerator, denominator| {
                    rational::to_text(&rational::ratio(numerator, denominator))
                };
                let mean = text((own - rival) * side.sign, own.clone());
                let variance = text(integer::mul(rival, &(own + rival)), integer::mul(own, own));
                let chance = text(own.clone(), own + rival);
                // The favourite still needs n − `won` rounds.
                let (needs, factor) = match won {
                    0 => ("n".to_owned(), "n".to_owned()),
                    _ => (format!("n − {won}"), format!("(n − {won})")),
                };
                let shift = (rival * won - own * lost) * side.sign;
                let shift = match shift.cmp(&BigInt::ZERO) {
                    Ordering::Equal => String::new(),
                    Ordering::Less => format!(" − {}", text(-shift, own.clone())),
                    Ordering::Greater => format!(" + {}", text(shift, own.clone())),
                };
                let further = if lost > 0 { "further " } else { "" };
                write!(
                    f,
                    "player {player} almost always wins, the loser's {further}wins are near the \
                     negative binomial law NB({needs}, {chance}), and the profit is near normal \
                     with mean ({mean})·n{shift} and variance ({variance})·{factor}"
                )
            }
            LimitKind::BetaMixture => {
                let [Side { weight: a, rival_weight: b, .. }, _] = self.0.sides();
                let density = |sign: char, power: BigInt| {
                    let numerator = match u8::try_from(&power) {
                        Ok(0) => "1".to_owned(),
                        Ok(1) => format!("(1{sign}z)"),
                        _ => format!("(1{sign}z)^{power}"),
                    };
                    format!("{numerator}/(B({a}, {b})·(2{sign}z)^{})", &a + &b)
                };
                let (right, left) = (density('−', &b - 1), density('+', &a - 1));
                write!(
                    f,
                    "profit/n tends to (2ξ−1)/max(ξ, 1−ξ), where ξ has the law Beta({a}, {b}); \
                     its density is {right} for z > 0, and {left} for z < 0"
                )
            }
            LimitKind::Geometric => f.write_str(
                "the margin is k with chance near 2^−k, and either player is as likely to win \
                 by it",
            ),
        }
    }
}
