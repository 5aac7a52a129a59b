//! Sequences whose terms may hold one real square root.

use std::cmp::Ordering;

use cfinite_poly::kernel::{Scaled, cofactors_with, integer};
use cfinite_poly::{BigInt, BigRational, Context, ZPoly};

use crate::error::Result;
use crate::sequence::CFinite;

/// The sequence `plain` + √`radicand`·`surd` at offset 0. Unless `surd` is zero, the radicand is
/// positive and no square.
#[derive(Clone, Debug)]
pub struct Real {
    pub plain: CFinite,
    pub surd: CFinite,
    pub radicand: BigInt,
}

/// The generating function (`plain` + √`radicand`·`surd`)/`denominator`, whose three polynomials
/// have no common root.
pub struct Quotient {
    pub plain: ZPoly,
    pub surd: ZPoly,
    pub radicand: BigInt,
    pub denominator: ZPoly,
}

impl From<CFinite> for Real {
    fn from(plain: CFinite) -> Self {
        Self { plain, surd: CFinite::default(), radicand: BigInt::ZERO }
    }
}

impl Real {
    pub fn is_rational(&self) -> bool {
        self.surd.is_zero()
    }

    pub fn transient(&self) -> usize {
        self.plain.transient().max(self.surd.transient())
    }

    /// At least the count of terms that fix the rest.
    pub fn complexity(&self) -> usize {
        self.plain.complexity() + self.surd.complexity()
    }

    /// This sequence less a rational one.
    pub fn minus(&self, other: &CFinite, context: &Context) -> Result<Self> {
        Ok(Self { plain: self.plain.sub_with(other, context)?, ..self.clone() })
    }

    /// The terms at `first` + `step`·j.
    pub fn sampled(&self, first: usize, step: usize, context: &Context) -> Result<Self> {
        let part = |a: &CFinite| match a.is_zero() {
            true => Ok(CFinite::default()),
            false => a.sampled(first as i64, step as i64, context),
        };
        Ok(Self {
            plain: part(&self.plain)?,
            surd: part(&self.surd)?,
            radicand: self.radicand.clone(),
        })
    }

    pub fn quotient(&self, context: &Context) -> Result<Quotient> {
        let (p, q) = self.plain.generating_function().integer_parts();
        let (r, s) = self.surd.generating_function().integer_parts();
        let (_, only_q, only_s) = cofactors_with(q, s, context)?;
        let radicand = self.radicand.clone();
        Ok(Quotient { plain: p * &only_s, surd: r * &only_q, radicand, denominator: q * &only_s })
    }

    /// The signs of the first `count` terms.
    pub fn signs(&self, count: usize, context: &Context) -> Result<Vec<Ordering>> {
        if self.is_rational() {
            // Scaling by positive numbers spares the gcds.
            let terms =
                Scaled::new(self.plain.generating_function(), context)?.series(count, context)?;
            return Ok(terms.iter().map(|term| term.cmp(&BigInt::ZERO)).collect());
        }
        let (plain, surd) =
            (self.plain.terms_with(0, count, context)?, self.surd.terms_with(0, count, context)?);
        Ok(plain.iter().zip(&surd).map(|(a, b)| self.sign_of(a, b)).collect())
    }

    pub fn sign_at(&self, index: i64, context: &Context) -> Result<Ordering> {
        Ok(self
            .sign_of(&self.plain.term_with(index, context)?, &self.surd.term_with(index, context)?))
    }

    /// The sign of a + b·√radicand.
    fn sign_of(&self, a: &BigRational, b: &BigRational) -> Ordering {
        let [own, other] = [a, b].map(|part| part.numer().cmp(&BigInt::ZERO));
        if own != other.reverse() {
            return own.then(other);
        }
        let square =
            |x: &BigRational, y: &BigRational| integer::pow(&integer::mul(x.numer(), y.denom()), 2);
        if square(a, b) > square(b, a) * &self.radicand { own } else { other }
    }
}
