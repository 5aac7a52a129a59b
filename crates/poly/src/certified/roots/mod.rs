//! Rational and real roots.
//!
//! The rational roots of each square-free part are found p-adically and divided out. What is left
//! has a sign at every rational point, so that isolating and narrowing never meet a zero.

mod bracket;
mod isolate;
mod rational;
#[cfg(test)]
mod tests;
mod value;

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::Interval;
use crate::arith::rational::cmp;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::{Error, Result};
use crate::rings::qpoly::QPoly;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::stride;
use crate::rings::zpoly::reshape::Reshape;
use bracket::Bracket;

/// The significant digits that `Display` writes.
const DISPLAY_DIGITS: usize = 15;

/// A real root of a polynomial, in an [`Interval`] that holds no other and can be narrowed at will.
///
/// `Display` writes a rational root as a fraction, and any other to 15 significant digits. Values
/// are equal if their polynomials and intervals are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RealRoot {
    interval: Interval,
    multiplicity: usize,
    /// None for a rational root.
    source: Option<Source>,
}

/// The root is ±t or ±1/t, for the positive root t of `polynomial` in `bracket`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Source {
    polynomial: Arc<ZPoly>,
    bracket: Bracket,
    inverted: bool,
    negated: bool,
}

impl Source {
    fn into_root(self, multiplicity: usize) -> RealRoot {
        let [mut low, mut high] = self.bracket.ends();
        if self.inverted {
            (low, high) = (high.recip(), low.recip());
        }
        if self.negated {
            (low, high) = (-high, -low);
        }
        RealRoot { interval: Interval::between(low, high), multiplicity, source: Some(self) }
    }
}

impl RealRoot {
    /// An interval that holds this root and no other. Its ends are equal exactly if the root is
    /// rational.
    pub fn interval(&self) -> &Interval {
        &self.interval
    }

    /// How many times the root occurs.
    pub fn multiplicity(&self) -> usize {
        self.multiplicity
    }

    /// A part of the [interval](Self::interval) that holds the root and fixes at least so many
    /// significant `digits` of it.
    ///
    /// # Errors
    /// [`Error::Limit`] if that would take too long.
    ///
    /// # Complexity
    /// O(log `digits`) values of the polynomial, at a precision that doubles up to `digits`.
    pub fn refine(&self, digits: usize) -> Result<Interval> {
        self.refine_with(digits, &Context::new())
    }

    /// [`refine`](Self::refine) under a context.
    pub fn refine_with(&self, digits: usize, context: &Context) -> Result<Interval> {
        let Some(source) = &self.source else { return Ok(self.interval.clone()) };
        // One more digit would do; with five, the last is nearly always the nearest.
        let bits = (digits as f64 + 5.0) * std::f64::consts::LOG2_10;
        let terms = source.polynomial.coefficients().iter().filter(|c| c.bits() > 0);
        context.admit(cost::real_value(terms.count() as f64, bits, bits).repeated(4.0))?;
        Ok(self.narrowed(bits as u64 + 1, &mut Tally::new(context))?.interval)
    }

    /// The same root in an interval whose relative width is at most 2^−`bits`.
    fn narrowed(&self, bits: u64, tally: &mut Tally) -> Result<Self> {
        let Some(source) = &self.source else { return Ok(self.clone()) };
        let bracket = source.bracket.narrowed(&source.polynomial, bits, tally)?;
        Ok(Source { bracket, ..source.clone() }.into_root(self.multiplicity))
    }
}

impl fmt::Display for RealRoot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.source.is_none() {
            return self.interval.fmt(f);
        }
        let narrow = self.refine_with(DISPLAY_DIGITS, &Context::unlimited());
        f.write_str(&narrow.and_then(|it| it.decimal(DISPLAY_DIGITS)).map_err(|_| fmt::Error)?)
    }
}

/// The work so far. How close the roots lie, and so how long a search takes, is not known ahead.
struct Tally<'a> {
    spent: f64,
    context: &'a Context,
}

impl<'a> Tally<'a> {
    fn new(context: &'a Context) -> Self {
        Self { spent: 0.0, context }
    }

    fn spend(&mut self, cost: Cost) -> Result<()> {
        self.context.admit(Cost::work(self.spent) + cost)?;
        self.spent += cost.work;
        self.context.report("finding roots", (self.spent / 1e6) as u64, None)
    }
}

impl ZPoly {
    /// The rational roots in rising order, each with its multiplicity.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::{BigRational, ZPoly};
    /// let f: ZPoly = "(2x-1)^2 (x^2-2)".parse()?;
    /// assert_eq!(f.rational_roots()?, [(BigRational::new(1.into(), 2.into()), 2)]);
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Undefined`] for the zero polynomial; [`Error::Limit`] if the work passes the limit.
    ///
    /// # Complexity
    /// A few [gcds](Self::gcd), and for each root modulo a prime, O(n) products of integers as long
    /// as the two end coefficients together. Nothing is factored.
    pub fn rational_roots(&self) -> Result<Vec<(BigRational, usize)>> {
        self.rational_roots_with(&Context::new())
    }

    /// [`rational_roots`](Self::rational_roots) under a context.
    pub fn rational_roots_with(&self, context: &Context) -> Result<Vec<(BigRational, usize)>> {
        let (mut roots, tally) = (Vec::new(), &mut Tally::new(context));
        for (part, multiplicity) in self.parts_with_roots(context)? {
            roots
                .extend(rational::split(part, tally)?.roots.into_iter().map(|r| (r, multiplicity)));
        }
        roots.sort_by(|a, b| cmp(&a.0, &b.0));
        Ok(roots)
    }

    /// The distinct real roots in rising order, in disjoint intervals. Their count and every digit
    /// are proved.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ZPoly;
    /// let roots = "(x^2-2)(3x-1)^2".parse::<ZPoly>()?.real_roots()?;
    /// assert_eq!(roots.len(), 3);
    /// assert_eq!((roots[1].to_string().as_str(), roots[1].multiplicity()), ("1/3", 2));
    /// assert_eq!(roots[2].refine(25)?.decimal(25)?, "1.414213562373095048801689");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Undefined`] for the zero polynomial; [`Error::Limit`] if the work passes the limit.
    ///
    /// # Complexity
    /// For degree n, n²/2 sums for each halving of an interval that may hold two roots. The numbers
    /// summed are only as long as it takes to tell their signs.
    pub fn real_roots(&self) -> Result<Vec<RealRoot>> {
        self.real_roots_with(&Context::new())
    }

    /// [`real_roots`](Self::real_roots) under a context.
    pub fn real_roots_with(&self, context: &Context) -> Result<Vec<RealRoot>> {
        let (mut roots, tally) = (Vec::new(), &mut Tally::new(context));
        for (part, multiplicity) in self.parts_with_roots(context)? {
            let rational::Split { roots: exact, rest } = rational::split(part, tally)?;
            let exact = exact.into_iter().map(Interval::from);
            roots.extend(exact.map(|interval| RealRoot { interval, multiplicity, source: None }));
            let positive = isolate::positive_roots(&rest, tally)?;
            let mirrored = match stride(&rest) % 2 {
                0 => positive.clone(),
                _ => isolate::positive_roots(&rest.dilated(&BigInt::from(-1)), tally)?,
            };
            let negative = mirrored.into_iter().map(|source| Source { negated: true, ..source });
            roots.extend(negative.chain(positive).map(|source| source.into_root(multiplicity)));
        }
        separate(&mut roots, tally)?;
        Ok(roots)
    }

    fn parts_with_roots(&self, context: &Context) -> Result<Vec<(Self, usize)>> {
        if self.is_zero() {
            return Err(Error::Undefined("every number is a root of the zero polynomial".into()));
        }
        self.square_free_parts_with(context)
    }
}

/// Sorts distinct roots, narrowing their intervals until no two meet.
fn separate(roots: &mut [RealRoot], tally: &mut Tally) -> Result<()> {
    let mut gain = 1;
    loop {
        roots.sort_by(|a, b| cmp(a.interval.low(), b.interval.low()));
        let meet = |pair: &[RealRoot]| cmp(pair[0].interval.high(), pair[1].interval.low()).is_ge();
        let meetings: Vec<bool> = roots.windows(2).map(meet).collect();
        if !meetings.contains(&true) {
            return Ok(());
        }
        for (place, root) in roots.iter_mut().enumerate() {
            let near = &meetings[place.saturating_sub(1)..meetings.len().min(place + 1)];
            if let Some(source) = root.source.as_ref().filter(|_| near.contains(&true)) {
                *root = root.narrowed(source.bracket.bits() + gain, tally)?;
            }
        }
        gain *= 2;
    }
}

impl QPoly {
    /// The rational roots, as [`ZPoly::rational_roots`] gives them.
    pub fn rational_roots(&self) -> Result<Vec<(BigRational, usize)>> {
        self.rational_roots_with(&Context::new())
    }

    /// [`rational_roots`](Self::rational_roots) under a context.
    pub fn rational_roots_with(&self, context: &Context) -> Result<Vec<(BigRational, usize)>> {
        self.integer_parts().0.rational_roots_with(context)
    }

    /// The real roots, as [`ZPoly::real_roots`] gives them.
    pub fn real_roots(&self) -> Result<Vec<RealRoot>> {
        self.real_roots_with(&Context::new())
    }

    /// [`real_roots`](Self::real_roots) under a context.
    pub fn real_roots_with(&self, context: &Context) -> Result<Vec<RealRoot>> {
        self.integer_parts().0.real_roots_with(context)
    }
}
