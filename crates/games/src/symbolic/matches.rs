//! Matches with an open chance.
//!
//! A plain match has at most R = 2n − 1 more rounds, so the mean of any number that its score gives is
//! a form of degree R in p and q, with whole coefficients. A lead of k adds a walk on under 2k states.

use std::fmt;

use cfinite_poly::kernel::{Budget, Sampler, Typesetter, integer};
use cfinite_poly::{BigInt, BigRational, Context, Notation, QPoly, RationalFunction, ZPoly};
use itertools::Itertools;

use super::domain::Domain;
use super::moments::sums;
use super::template::read_chance;
use crate::chain::moments::{Moments, afford_order};
use crate::cost;
use crate::error::{Error, Result};
use crate::first_to::{Quantity, Summary, WinBy};
use crate::pile::symbolic::forms;

/// A match to n wins and a lead of k, as [`WinBy`], whose first player wins a round with an open chance.
///
/// # Examples
/// ```
/// use cfinite_games::{format_in_p, symbolic::Match};
///
/// let tennis = Match::new(4, 2, "p")?.summary()?;
/// let hold = format_in_p(tennis.win_probability(), Default::default());
/// assert_eq!(hold, "p^4*(3-2*p)*(5-8*p+4*p^2)/(1-2*p+2*p^2)");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    /// The match at the chance 1/2.
    fair: WinBy,
    chance: QPoly,
    domain: Domain,
}

impl Match {
    /// The match to `target` wins and a `lead`, which is 1 in a plain match. The `chance` of a round is
    /// a polynomial such as `p` or `p^2+2*p^2*q`.
    ///
    /// # Errors
    /// Those of [`WinBy::new`]; [`Error::InvalidSteps`] unless the chance depends on p, and lies
    /// strictly between 0 and 1 for some p.
    pub fn new(target: u64, lead: u64, chance: &str) -> Result<Self> {
        let context = Context::new();
        let chance = read_chance(chance, &context)?;
        if chance.degree() <= Some(0) {
            return Err(Error::InvalidSteps(
                "this chance does not depend on p, so give it as a number".into(),
            ));
        }
        context.admit(cost::symbolic_rules(chance.degree().unwrap_or(0) as f64, 2.0))?;
        let domain = Domain::new([&chance, &(QPoly::one() - &chance)], &context)?;
        Ok(Self { fair: WinBy::new(target, lead, (1, 2))?, chance, domain })
    }

    /// The same match from a score, with the errors of [`WinBy::with_score`].
    pub fn with_score(self, first: u64, second: u64) -> Result<Self> {
        Ok(Self { fair: self.fair.with_score(first, second)?, ..self })
    }

    /// The values of p for which the match's figures hold.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// The chance of winning, the mean and variance of the profit, and the mean margin and length.
    ///
    /// # Errors
    /// A limit.
    ///
    /// # Complexity
    /// O(n + k) numeric matches, and O((n + k)²) operations on their figures.
    pub fn summary(&self) -> Result<Summary<RationalFunction>> {
        self.summary_with(&Context::new())
    }

    /// [`summary`](Self::summary) under a context.
    pub fn summary_with(&self, context: &Context) -> Result<Summary<RationalFunction>> {
        let ask = |game: &WinBy| {
            let it = game.summary_with(context)?;
            let all = [
                it.win_probability(),
                it.mean_profit(),
                it.variance(),
                it.mean_margin(),
                it.mean_rounds(),
            ];
            Ok(all.into_iter().cloned().collect())
        };
        // The variance holds the square of the mean.
        let found = self.figures([2.0, 2.0], ask, context)?.into_iter().collect_tuple();
        let (win_probability, mean_profit, variance, mean_margin, mean_rounds) =
            found.expect("one for each figure");
        Ok(Summary { win_probability, mean_profit, variance, mean_margin, mean_rounds })
    }

    /// Each profit with which the match can end, in rising order, with its chance. It has the errors of
    /// [`summary`](Self::summary), and that cost for each profit.
    pub fn profit_law(&self) -> Result<Vec<(i64, RationalFunction)>> {
        self.profit_law_with(&Context::new())
    }

    /// [`profit_law`](Self::profit_law) under a context.
    pub fn profit_law_with(&self, context: &Context) -> Result<Vec<(i64, RationalFunction)>> {
        let chances =
            |game: &WinBy| Ok(game.profit_law_with(context)?.into_iter().map(|it| it.1).collect());
        let found = self.figures([1.0, 1.0], chances, context)?;
        Ok(self.fair.profit_law_with(context)?.into_iter().map(|it| it.0).zip(found).collect())
    }

    /// The moments of `quantity` up to `order`. It has the errors of [`summary`](Self::summary), and that
    /// cost for each order.
    pub fn moments(&self, quantity: Quantity, order: usize) -> Result<Moments<RationalFunction>> {
        self.moments_with(quantity, order, &Context::new())
    }

    /// [`moments`](Self::moments) under a context.
    pub fn moments_with(
        &self,
        quantity: Quantity,
        order: usize,
        context: &Context,
    ) -> Result<Moments<RationalFunction>> {
        afford_order(order, context)?;
        let ask =
            |game: &WinBy| Ok(sums(Some(&game.moments_with(quantity, order, context)?), order));
        let found = self.figures([1.0, order as f64 + 1.0], ask, context)?;
        Moments::from_sums_in_p(&found, context)?.ok_or(Error::CannotEnd)
    }

    /// Figures whose degrees in the chance are at most these multiples of R and of 2k, together.
    fn figures(
        &self,
        [plain, walk]: [f64; 2],
        ask: impl Fn(&WinBy) -> Result<Vec<BigRational>> + Sync,
        context: &Context,
    ) -> Result<Vec<RationalFunction>> {
        let (target, lead, (first, second)) =
            (self.fair.target(), self.fair.lead(), self.fair.score());
        let at = |p: &BigRational| ask(&WinBy::new(target, lead, p)?.with_score(first, second)?);
        let rounds = target.saturating_sub(first) as f64 + target.saturating_sub(second) as f64;
        let degree = plain * rounds + if lead > 1 { walk * 2.0 * lead as f64 } else { 0.0 };
        context.admit(cost::symbolic_solves(degree, rounds))?;
        let in_chance = if lead > 1 {
            Domain::new([], context)?.fractions(degree, at, context)?
        } else {
            polynomials(degree as usize, ask(&self.fair)?.len(), at, context)?
        };
        let chance = self.chance.clone().into();
        in_chance.iter().map(|f| Ok(f.compose_with(&chance, context)?)).collect()
    }
}

/// So many forms of this `degree` with whole coefficients, from their values at p : q = t : 1.
fn polynomials(
    degree: usize,
    count: usize,
    at: impl Fn(&BigRational) -> Result<Vec<BigRational>> + Sync,
    context: &Context,
) -> Result<Vec<RationalFunction>> {
    let solve = |t: &BigInt| -> Result<[ZPoly; 1]> {
        let scale = integer::pow(&(t + 1), degree as u64);
        let whole =
            |value: &BigRational| integer::mul(value.numer(), &integer::div(&scale, value.denom()));
        Ok([at(&BigRational::new_raw(t.clone(), t + 1))?.iter().map(whole).collect()])
    };
    let [found] = Sampler::new("solving at sample chances", context).polynomials(degree, solve)?;
    let padded = found.coefficients().iter().cloned().pad_using(count, |_| QPoly::zero());
    padded.map(|form| Ok(forms::in_p(&form, degree, context)?.into())).collect()
}

/// The rules in words. The alternate form `{:#}` calls the target n.
impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = if f.alternate() { format!("{:#}", self.fair) } else { self.fair.to_string() };
        let chance = Typesetter(Notation::Text).function(&self.chance.clone().into(), "p");
        f.write_str(&rules.replace(" with a lead of 1,", ",").replace("1/2", &chance.to_string()))
    }
}
