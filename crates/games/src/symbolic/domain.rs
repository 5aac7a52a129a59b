//! The values of p for which a game is played, and sampling among them.

use std::fmt;

use cfinite::kernel::Fraction;
use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::{Sampler, Typesetter};
use cfinite_poly::{
    BigInt, BigRational, Context, Interval, Notation, QPoly, RationalFunction, ZPoly,
};
use itertools::Itertools;
use num_traits::{One, Signed, Zero};

use crate::error::{Error, Result};
use crate::pile::symbolic::forms;

/// The digits of an irrational end in a description.
const SHOWN_DIGITS: usize = 12;

/// The values of p between 0 and 1 at which all the chances of a game are positive.
///
/// There the same moves are possible, so one formula holds throughout. Where a chance vanishes, it may
/// fail. `Display` writes the domain, as in `0 < p < 1/2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Domain {
    /// The chances that are not plainly positive from 0 to 1.
    doubtful: Vec<QPoly>,
    intervals: Vec<[Interval; 2]>,
    /// The ends of a part of the first interval. Sample t is low + (high − low)/(t + 1).
    sampled: [Reduced; 2],
}

impl Domain {
    /// Chances that are zero for every p do not count.
    pub(super) fn new<'c>(
        chances: impl IntoIterator<Item = &'c QPoly>,
        context: &Context,
    ) -> Result<Self> {
        let mut doubtful = Vec::new();
        for chance in chances.into_iter().unique() {
            // A form in p and q with no negative coefficient is positive for 0 < p < 1.
            let form = forms::homogenised(chance, chance.degree().unwrap_or(0), context)?;
            if form.integer_parts().0.coefficients().iter().any(Signed::is_negative) {
                doubtful.push(chance.clone());
            }
        }
        let mut intervals = Vec::new();
        for (left, right) in separated_roots(&doubtful, context)?.into_iter().tuple_windows() {
            let inside = Interval::new(left.high(), right.low())?.midpoint();
            let values = doubtful.iter().map(|chance| chance.evaluate_with(&inside, context));
            if values.process_results(|mut values| values.all(|value| value.is_positive()))? {
                intervals.push([left, right]);
            }
        }
        let Some([left, right]) = intervals.first() else {
            let listed =
                doubtful.iter().map(|chance| Typesetter(Notation::Text).qpoly(chance, "p"));
            return Err(Error::InvalidSteps(format!(
                "no p between 0 and 1 makes all the chances positive: they include {}",
                listed.take(5).join(", ")
            )));
        };
        let sampled = [left.high(), right.low()].map(|end| Reduced(end.clone()));
        Ok(Self { doubtful, intervals, sampled })
    }

    /// What several domains share.
    pub(super) fn common<'d>(
        all: impl IntoIterator<Item = &'d Self>,
        context: &Context,
    ) -> Result<Self> {
        Self::new(all.into_iter().flat_map(|domain| &domain.doubtful), context)
    }

    /// The open intervals in rising order, each by enclosures of its two ends. A rational end is exact.
    pub fn intervals(&self) -> &[[Interval; 2]] {
        &self.intervals
    }

    /// One value in the domain.
    #[doc(hidden)]
    pub fn example(&self) -> BigRational {
        self.sample(&BigInt::one())
    }

    /// Refuses a value that is not in the domain.
    pub(super) fn check(&self, p: &BigRational, context: &Context) -> Result<()> {
        let mut is_inside = p.is_positive() && p.numer() < p.denom();
        for chance in &self.doubtful {
            is_inside &= chance.evaluate_with(p, context)?.is_positive();
        }
        let outside = || {
            format!(
                "the chances are all positive for {self}, and not at p = {}",
                rational::to_text(p)
            )
        };
        is_inside.then_some(()).ok_or_else(|| Error::InvalidSteps(outside()))
    }

    /// Distinct values for t = 1, 2, 3, …
    pub(super) fn sample(&self, t: &BigInt) -> BigRational {
        let [Reduced(low), Reduced(high)] = &self.sampled;
        rational::add(
            low,
            &rational::quotient(&rational::sub(high, low), &BigRational::from(t + 1)),
        )
    }

    /// t as a function of p. The substitution keeps the greater of a fraction's two degrees.
    fn sample_number(&self) -> Result<RationalFunction> {
        let [Reduced(low), Reduced(high)] = &self.sampled;
        Ok(RationalFunction::new(
            QPoly::constant(high) - QPoly::x(),
            QPoly::x() - QPoly::constant(low),
        )?)
    }

    /// The functions of p whose values `solve` gives. Their parts are proved to have at most this `degree`.
    pub(super) fn fractions(
        &self,
        degree: f64,
        solve: impl Fn(&BigRational) -> Result<Vec<BigRational>> + Sync,
        context: &Context,
    ) -> Result<Vec<RationalFunction>> {
        let sampler = Sampler::new("solving at sample chances", context);
        let found = sampler.fractions(degree as usize, |t| solve(&self.sample(t)).map(Some))?;
        let t = self.sample_number()?;
        found.iter().map(|f| Ok(f.compose_with(&t, context)?)).collect()
    }

    /// As [`fractions`](Self::fractions), for one generating function.
    pub(super) fn function(
        &self,
        degree: f64,
        solve: impl Fn(&BigRational) -> Result<RationalFunction> + Sync,
        context: &Context,
    ) -> Result<Fraction> {
        let found = Fraction::interpolate(degree as usize, |t| solve(&self.sample(t)), context)?;
        Ok(found.with_parameter(&self.sample_number()?, context)?)
    }
}

/// Enclosures that do not touch, of 0, of 1 and of the roots of `chances` between them.
fn separated_roots(chances: &[QPoly], context: &Context) -> Result<Vec<Interval>> {
    let [zero, one] = [BigRational::zero(), BigRational::one()];
    let mut product = ZPoly::from_iter([0, 1, -1]);
    for chance in chances {
        product = cfinite_poly::kernel::checked_mul(&product, chance.integer_parts().0, context)?;
    }
    let roots = product.real_roots_with(context)?;
    let from_zero = roots.iter().skip_while(|root| root.interval().exact() != Some(&zero));
    let roots =
        from_zero.take_while_inclusive(|root| root.interval().exact() != Some(&one)).collect_vec();
    let mut digits = SHOWN_DIGITS;
    loop {
        let all: Vec<Interval> =
            roots.iter().map(|root| root.refine_with(digits, context)).try_collect()?;
        if all.windows(2).all(|pair| rational::cmp(pair[0].high(), pair[1].low()).is_lt()) {
            return Ok(all);
        }
        digits *= 2;
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: &Interval| match end.exact() {
            Some(value) => rational::to_text(value),
            None => end.decimal(SHOWN_DIGITS).expect("it was refined so far") + "…",
        };
        let interval =
            |[left, right]: &[Interval; 2]| format!("{} < p < {}", end(left), end(right));
        f.pad(&self.intervals.iter().map(interval).join(" or "))
    }
}
