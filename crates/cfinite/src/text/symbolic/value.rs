//! The value of an expression: a sequence in a running index j = 0, 1, 2, …

use cfinite_poly::kernel::{
    Budget, Reshape, checked_mul, from_coprime, integer, mul_low, qpoly_over, reduce,
};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::Zero;

use crate::cost;
use crate::error::Result;
use crate::sequence::CFinite;

/// An argument's period is looked for up to this, or up to its order if that is more.
const PERIOD_SEARCH_MIN: usize = 60;

/// Polynomials are kept as such, since their products are far cheaper than Hadamard products.
#[derive(Clone, Debug)]
pub enum Value {
    Polynomial(QPoly),
    /// At offset 0.
    Sequence(CFinite),
}

/// The integers `first` + `step`·j.
#[derive(Clone, Debug)]
pub struct Progression {
    pub first: BigInt,
    pub step: BigInt,
}

/// A constant sequence becomes a polynomial.
impl From<CFinite> for Value {
    fn from(sequence: CFinite) -> Self {
        let value = Self::Sequence(sequence);
        value.as_constant().map_or(value, Self::constant)
    }
}

impl Value {
    pub fn constant(value: impl IntoRational) -> Self {
        Self::Polynomial(QPoly::constant(value))
    }

    /// The first `preperiod` + `period` of `values`, whose last `period` repeat, over `denominator`.
    pub fn cyclic(
        values: &ZPoly,
        preperiod: usize,
        period: usize,
        denominator: &BigInt,
        context: &Context,
    ) -> Result<Self> {
        let numerator = values - values.window(0..preperiod).shifted(period);
        let cycle = (ZPoly::one() - ZPoly::one().shifted(period)).scale(denominator);
        Ok(CFinite::from_parts(0, reduce(&numerator, &cycle, context)?).into())
    }

    pub fn is_zero(&self) -> bool {
        self.as_constant().is_some_and(|value| value.is_zero())
    }

    pub fn as_constant(&self) -> Option<BigRational> {
        match self {
            Self::Polynomial(f) => (f.degree() < Some(1)).then(|| f.coefficient(0)),
            Self::Sequence(a) => {
                let steady = a.complexity() == 1 && a.signature() == [1.into_rational()];
                (steady || a.is_zero()).then(|| a.iter().next()).flatten()
            }
        }
    }

    pub fn into_sequence(self, context: &Context) -> Result<CFinite> {
        let f = match self {
            Self::Sequence(a) => return Ok(a),
            Self::Polynomial(f) => f,
        };
        let (whole, denominator) = f.integer_parts();
        let count = whole.length();
        context.admit(cost::polynomial_sequence(count as f64, whole.height() as f64))?;
        let rule = ZPoly::from_iter([1, -1]).pow_with(count as u64, context)?;
        let numerator = mul_low(&tabulate(whole, count, context)?.into(), &rule, count);
        Ok(CFinite::from_parts(0, from_coprime(numerator, rule.scale(denominator))))
    }

    pub fn scale(&self, factor: impl IntoRational) -> Self {
        match self {
            Self::Polynomial(f) => Self::Polynomial(f.scale(factor)),
            Self::Sequence(a) => Self::Sequence(a.scale(factor)),
        }
    }

    pub fn add(self, other: Self, context: &Context) -> Result<Self> {
        Ok(match (self, other) {
            (Self::Polynomial(f), Self::Polynomial(g)) => Self::Polynomial(f + g),
            (a, b) => {
                let (a, b) = (a.into_sequence(context)?, b.into_sequence(context)?);
                Self::Sequence(a.add_with(&b, context)?)
            }
        })
    }

    pub fn mul(self, other: Self, context: &Context) -> Result<Self> {
        if let (Self::Polynomial(f), Self::Polynomial(g)) = (&self, &other) {
            let ((f, c), (g, d)) = (f.integer_parts(), g.integer_parts());
            context.afford_integers(1.0, (c.bits() + d.bits()) as f64)?;
            return Ok(Self::Polynomial(qpoly_over(
                checked_mul(f, g, context)?,
                integer::mul(c, d),
            )));
        }
        Ok(match (self.as_constant(), other.as_constant()) {
            (Some(factor), _) => other.scale(factor),
            (_, Some(factor)) => self.scale(factor),
            _ => {
                let (a, b) = (self.into_sequence(context)?, other.into_sequence(context)?);
                Self::Sequence(a.hadamard_with(&b, context)?)
            }
        })
    }

    pub fn pow(&self, exponent: u64, context: &Context) -> Result<Self> {
        Ok(match self {
            Self::Polynomial(f) => Self::Polynomial(f.pow_with(exponent, context)?),
            Self::Sequence(a) => Self::Sequence(a.pow_with(exponent, context)?),
        })
    }

    /// The termwise reciprocal of a nonzero constant or a geometric sequence.
    pub fn recip(&self) -> Option<Self> {
        match (self.as_constant(), self) {
            (Some(value), _) => (!value.is_zero()).then(|| Self::constant(value.recip())),
            (None, Self::Sequence(a)) if a.order() == 1 && a.complexity() == 1 => {
                let (first, ratio) = (a.iter().next()?, a.signature().pop()?);
                Some(Self::Sequence(CFinite::geometric(first.recip(), ratio.recip())))
            }
            _ => None,
        }
    }

    /// The arithmetic progressions of integers that interlace to this value, if there are any:
    /// one for 2n + 1, and three for floor(n/3).
    pub fn progressions(&self, context: &Context) -> Result<Option<Vec<Progression>>> {
        let a = match self {
            Self::Sequence(a) => a,
            Self::Polynomial(f) => {
                let (first, step) = (f.coefficient(0), f.coefficient(1));
                let linear = f.degree() < Some(2) && first.is_integer() && step.is_integer();
                let (first, step) = (first.into_raw().0, step.into_raw().0);
                return Ok(linear.then(|| vec![Progression { first, step }]));
            }
        };
        let (longest, complexity) = (a.order().max(PERIOD_SEARCH_MIN), a.complexity());
        let terms = a.terms_with(0, 2 * longest + complexity, context)?;
        if !terms.iter().all(BigRational::is_integer) {
            return Ok(None);
        }
        let t = terms.into_iter().map(|term| term.into_raw().0).collect_vec();
        // A second difference obeys the rule of `a`, so `complexity` zeros show that it vanishes.
        let is_period =
            |&p: &usize| (0..complexity).all(|j| &t[j] + &t[j + 2 * p] == &t[j + p] * 2);
        Ok((1..=longest).find(is_period).map(|p| {
            (0..p).map(|j| Progression { first: t[j].clone(), step: &t[j + p] - &t[j] }).collect()
        }))
    }
}

/// The values of `f` at 0..`count`.
pub fn tabulate(f: &ZPoly, count: usize, context: &Context) -> Result<Vec<BigInt>> {
    context.admit(cost::tabulation(count as f64, f.length() as f64, f.height() as f64))?;
    let value = |j: usize| {
        context.report("tabulating a polynomial", j as u64, Some(count as u64))?;
        Ok(f.evaluate_with(j, context)?.into_raw().0)
    };
    (0..count).map(value).collect()
}
