//! The rules of a match.

use std::fmt;

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::{BigInt, IntoRational};

use super::urn::Side;
use crate::error::{Error, Result};
use crate::rules::steps::check_chance;

/// The largest target whose count of rounds fits an `i64`.
pub(super) const MAX_TARGET: u64 = i64::MAX as u64 / 2;

/// A match of two players that ends when one of them has won n rounds, and its score so far.
///
/// # Examples
/// ```
/// use cfinite_games::{BigRational, first_to::FirstTo};
///
/// let best_of_seven = FirstTo::constant(4, "1/2".parse::<BigRational>()?)?;
/// let comeback = best_of_seven.with_score(1, 3)?.win_probability()?;
/// assert_eq!(comeback.to_string(), "1/8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FirstTo {
    target: u64,
    pub(crate) regime: Regime,
    score: [u64; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Regime {
    Constant(Reduced),
    Polya([u64; 2]),
    AntiOkCorral,
}

/// A number that the final score gives. Rounds played before the starting score count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quantity {
    /// Z, the first player's wins less the second's.
    Profit,
    /// |Z|, the winner's lead.
    Margin,
    /// n − |Z|, the rounds that the loser wins.
    LoserWins,
    /// 2n − |Z|, the length of the match.
    Rounds,
}

impl Quantity {
    pub(super) fn at(self, profit: i64, target: u64) -> i64 {
        match self {
            Self::Profit => profit,
            Self::Margin => profit.abs(),
            Self::LoserWins => target as i64 - profit.abs(),
            Self::Rounds => 2 * target as i64 - profit.abs(),
        }
    }
}

impl FirstTo {
    /// The first player wins each round with the same `chance`.
    ///
    /// # Errors
    /// [`Error::NotAChance`] outside 0 to 1; [`Error::InvalidMatch`] unless 1 ≤ `target` < 2^62.
    pub fn constant(target: u64, chance: impl IntoRational) -> Result<Self> {
        let chance = chance.try_into_rational()?;
        check_chance(&chance)?;
        Self::new(target, Regime::Constant(Reduced(chance)))
    }

    /// Pólya's urn, which starts with `first` and `second` balls of the players' colours. The
    /// colour drawn wins the round, and the ball goes back with another like it.
    ///
    /// # Errors
    /// [`Error::InvalidMatch`] if a colour has no ball, or unless 1 ≤ `target` < 2^62.
    pub fn polya(target: u64, first: u64, second: u64) -> Result<Self> {
        if first.min(second) == 0 {
            let message = "Pólya's urn needs at least one ball of each colour";
            return Err(Error::InvalidMatch(message.into()));
        }
        Self::new(target, Regime::Polya([first, second]))
    }

    /// An urn of `target` balls of each colour, drawn without replacement. The colour drawn wins
    /// the round, so whoever trails is the likelier to win the next.
    ///
    /// # Errors
    /// [`Error::InvalidMatch`] unless 1 ≤ `target` < 2^62.
    pub fn anti_ok_corral(target: u64) -> Result<Self> {
        Self::new(target, Regime::AntiOkCorral)
    }

    fn new(target: u64, regime: Regime) -> Result<Self> {
        if !(1..=MAX_TARGET).contains(&target) {
            let message = format!("a match is to at least 1 win and under 2^62, not to {target}");
            return Err(Error::InvalidMatch(message));
        }
        Ok(Self { target, regime, score: [0, 0] })
    }

    /// The same match once the players have won `first` and `second` rounds, with the urn as
    /// those rounds leave it. The match may be over.
    ///
    /// # Errors
    /// [`Error::InvalidMatch`] if a score passes the target, or both reach it.
    pub fn with_score(self, first: u64, second: u64) -> Result<Self> {
        let target = self.target;
        if first.max(second) > target || first.min(second) == target {
            let message = format!("a match to {target} wins never stands at {first} to {second}");
            return Err(Error::InvalidMatch(message));
        }
        Ok(Self { score: [first, second], ..self })
    }

    /// The wins that end the match: n.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// The rounds that the first and the second player have won.
    pub fn score(&self) -> (u64, u64) {
        self.score.into()
    }

    /// The first player's wins, then the second's.
    pub(super) fn sides(&self) -> [Side; 2] {
        let (start, change): ([BigInt; 2], i64) = match &self.regime {
            Regime::Constant(Reduced(p)) => ([p.numer().clone(), p.denom() - p.numer()], 0),
            Regime::Polya(balls) => (balls.map(BigInt::from), 1),
            Regime::AntiOkCorral => ([self.target; 2].map(BigInt::from), -1),
        };
        let weight = |player: usize| &start[player] + change * self.score[player] as i64;
        [(0, 1), (1, -1)].map(|(player, sign)| Side {
            sign,
            weight: weight(player),
            rival_weight: weight(1 - player),
            change,
            needs: self.target - self.score[player],
            rival_needs: self.target - self.score[1 - player],
        })
    }
}

/// The words that open the rules of a match, and its target as the formatter `f` wants it.
pub(super) fn write_opening(target: u64, f: &mut fmt::Formatter<'_>) -> Result<String, fmt::Error> {
    let n = if f.alternate() { "n".to_owned() } else { target.to_string() };
    write!(f, "first to {n} {}", if n == "1" { "win" } else { "wins" })?;
    Ok(n)
}

/// The rules in words; with `{:#}`, for any target n.
impl fmt::Display for FirstTo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = write_opening(self.target, f)?;
        match &self.regime {
            Regime::Constant(Reduced(p)) => {
                write!(f, ", player 1 taking each round with chance {}", rational::to_text(p))
            }
            Regime::Polya([a, b]) => write!(f, ", by Pólya's urn with {a} + {b} balls at first"),
            Regime::AntiOkCorral => write!(f, ", drawing {n} + {n} balls without replacement"),
        }?;
        match self.score {
            [0, 0] => Ok(()),
            [first, second] => write!(f, ", from a score of {first} to {second}"),
        }
    }
}
