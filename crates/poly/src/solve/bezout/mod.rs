//! The Bézout equation h = u·g + v·f, and what it gives: resultants, inverses, and sums of products.

mod euclid;
mod products;
mod residues;
mod subresultant;
#[cfg(test)]
mod tests;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

pub use products::{sum_of_products, sum_of_products_mod};
use residues::residue_sum;

use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::error::Result;
use crate::base::tuning::{SHORT_COFACTORS_MIN_BITS, SUBRESULTANT_MAX_DEGREES};
use crate::lift::Lift;
use crate::modp::fp;
use crate::rings::qpoly::{QPoly, qpoly_over};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::gcd::cofactors_with;
use crate::rings::zpoly::reshape::Reshape;

impl ZPoly {
    /// The resultant: the determinant of Sylvester's matrix. It is zero if either polynomial is,
    /// or if they share a root, and 1 for two nonzero constants.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if it would be too large.
    ///
    /// # Complexity
    /// O(n³·b) word operations, for degree n and coefficients of b words.
    pub fn resultant(&self, other: &Self) -> Result<BigInt> {
        self.resultant_with(other, &Context::new())
    }

    /// [`resultant`](Self::resultant) under a context.
    pub fn resultant_with(&self, other: &Self, context: &Context) -> Result<BigInt> {
        let (Some(own_degree), Some(degree)) = (self.degree(), other.degree()) else {
            return Ok(BigInt::ZERO);
        };
        if own_degree == 0 {
            return Ok(self.pow_with(degree as u64, context)?.leading_coefficient().clone());
        }
        if let Some([resultant, ..]) = by_subresultants(self, other, false, context)? {
            return Ok(resultant.into_coefficients().pop().unwrap_or_default());
        }
        if cofactors_with(self, other, context)?.0.len() > 1 {
            return Ok(BigInt::ZERO);
        }
        let (_, scaled) = residue_sum(&Self::zero(), other, self, degree, context)?;
        Ok(integer::div(&scaled, self.leading_coefficient()))
    }
}

impl QPoly {
    /// The resultant, with the conventions, errors and cost of [`ZPoly::resultant`].
    pub fn resultant(&self, other: &Self) -> Result<BigRational> {
        self.resultant_with(other, &Context::new())
    }

    /// [`resultant`](Self::resultant) under a context.
    pub fn resultant_with(&self, other: &Self, context: &Context) -> Result<BigRational> {
        let ((f, denominator_f), (g, denominator_g)) =
            (self.integer_parts(), other.integer_parts());
        let power = |base, f: &ZPoly| {
            ZPoly::constant(base).pow_with(f.degree().unwrap_or(0) as u64, context)
        };
        let denominator = power(denominator_f, g)? * power(denominator_g, f)?;
        Ok(rational::ratio(
            f.resultant_with(g, context)?,
            denominator.leading_coefficient().clone(),
        ))
    }

    /// `(g, s, t)` with `s·self + t·other = g`, where g is the [`gcd`](Self::gcd) and s has the
    /// least degree.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::QPoly;
    /// let (g, s, t) = "x^1024-3".parse::<QPoly>()?.extended_gcd(&"x^1024+5".parse()?)?;
    /// assert_eq!([g, s, t].map(|f| f.to_string()), ["1", "-1/8", "1/8"]);
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the cofactors would be too large.
    ///
    /// # Complexity
    /// O(n log² n) word operations for each word of the cofactors' coefficients, for degree n.
    pub fn extended_gcd(&self, other: &Self) -> Result<(Self, Self, Self)> {
        self.extended_gcd_with(other, &Context::new())
    }

    /// [`extended_gcd`](Self::extended_gcd) under a context.
    pub fn extended_gcd_with(&self, other: &Self, context: &Context) -> Result<(Self, Self, Self)> {
        let ((a, denominator_a), (b, denominator_b)) =
            (self.integer_parts(), other.integer_parts());
        let (gcd, a, b) = cofactors_with(a, b, context)?;
        let leading = gcd.leading_coefficient().clone();
        if leading.is_zero() {
            return Ok(Default::default());
        }
        let (s, t, denominator) = match b.degree() {
            None => (ZPoly::one(), ZPoly::zero(), a.leading_coefficient().clone()),
            Some(0) => (ZPoly::zero(), ZPoly::one(), b.leading_coefficient().clone()),
            Some(_) => coprime_cofactors(&a, &b, context)?,
        };
        let denominator = integer::mul(&denominator, &leading);
        Ok((
            qpoly_over(gcd, leading),
            qpoly_over(s.scale(denominator_a), denominator.clone()),
            qpoly_over(t.scale(denominator_b), denominator),
        ))
    }
}

/// A bound on the bits of the resultant, and of every minor of Sylvester's matrix.
fn sylvester_bits(a: &ZPoly, b: &ZPoly) -> f64 {
    (b.len() - 1) as f64 * a.log2_norm() + (a.len() - 1) as f64 * b.log2_norm()
}

/// The resultant and perhaps its cofactors, where the degrees are low.
fn by_subresultants(
    a: &ZPoly,
    b: &ZPoly,
    with_cofactors: bool,
    context: &Context,
) -> Result<Option<[ZPoly; 3]>> {
    let ([in_words, in_integers], degrees) = (SUBRESULTANT_MAX_DEGREES, a.len() + b.len() - 2);
    let bits = degrees as u64 * a.height().max(b.height());
    if degrees <= in_words
        && bits <= 128
        && let Some(found) = subresultant::in_words(a, b, with_cofactors)
    {
        return Ok(Some(found));
    }
    if degrees > in_integers {
        return Ok(None);
    }
    context.afford_integers(degrees as f64, 3.0 * bits as f64)?;
    Ok(Some(subresultant::in_integers(a, b, with_cofactors)))
}

/// `(s, t, d)` with s·a + t·b = d, for coprime a and b, where b is not constant.
fn coprime_cofactors(a: &ZPoly, b: &ZPoly, context: &Context) -> Result<(ZPoly, ZPoly, BigInt)> {
    if a.len() <= 1 {
        return Ok((ZPoly::one(), ZPoly::zero(), a[0].clone()));
    }
    if let Some([resultant, s, t]) = by_subresultants(a, b, true, context)? {
        return Ok((s, t, resultant[0].clone()));
    }
    // A sparse pair may have far shorter cofactors than its resultant gives.
    let bits = sylvester_bits(a, b);
    if bits > SHORT_COFACTORS_MIN_BITS
        && let Some(found) = short_cofactors(a, b, bits / 32.0, context)?
    {
        return Ok(found);
    }
    match a.len() < b.len() {
        true => cofactors_of_resultant(b, a, context).map(|(t, s, resultant)| (s, t, resultant)),
        false => cofactors_of_resultant(a, b, context),
    }
}

/// With d the resultant, for deg a ≥ deg b. By Cramer's rule all are minors of Sylvester's matrix.
fn cofactors_of_resultant(
    a: &ZPoly,
    b: &ZPoly,
    context: &Context,
) -> Result<(ZPoly, ZPoly, BigInt)> {
    let inputs = [a.coefficients(), b.coefficients()];
    let image = |field, inputs: &[Vec<u64>]| {
        inputs.iter().all(|f| f.last() != Some(&0)).then_some(())?;
        let (resultant, [mut s, mut t]) =
            fp::resultant_with_cofactors(field, &inputs[0], &inputs[1])?;
        s.resize(b.len() - 1, 0);
        t.resize(a.len() - 1, 0);
        Some([s, t, vec![resultant]].concat())
    };
    // An unlucky prime divides the resultant or a leading coefficient.
    let bits = sylvester_bits(a, b);
    let job = Lift::new("inverting a polynomial", &inputs, fp::gcd_work(a.len()), context);
    let mut s = job.unlucky(2.0 * bits).by_bound(a.len() + b.len() - 1, bits, image)?;
    let (resultant, t) = (s.pop().expect("the last output"), s.split_off(b.len() - 1));
    Ok((s.into(), t.into(), resultant))
}

/// With the least d, if primes of so many `tried_bits` show it.
fn short_cofactors(
    a: &ZPoly,
    b: &ZPoly,
    tried_bits: f64,
    context: &Context,
) -> Result<Option<(ZPoly, ZPoly, BigInt)>> {
    let inputs = [a.coefficients(), b.coefficients()];
    let image = |field, inputs: &[Vec<u64>]| {
        let b = Some(&inputs[1]).filter(|b| b.last() != Some(&0))?;
        let mut inverse = fp::inverse_mod(field, &fp::trimmed(inputs[0].clone()), b)?;
        inverse.resize(b.len() - 1, 0);
        Some(((), inverse))
    };
    let content = b.content();
    let primitive = b.divided(&content);
    let (work, bits) = (fp::gcd_work(a.len().max(b.len())), sylvester_bits(a, b));
    let job = Lift::new("inverting a polynomial", &inputs, work, context).unlucky(2.0 * bits);
    job.by_check(bits, image, |(), lifted| {
        let found = lifted.fractions(|s, denominator| {
            let s = ZPoly::from(s);
            let t = (ZPoly::constant(&denominator) - &s * a).div_exact(&primitive).ok();
            Ok(t.map(|t| (s.scale(&content), t, integer::mul(&denominator, &content))))
        })?;
        Ok((found.is_some() || lifted.bits() as f64 > tried_bits).then_some(found))
    })
}
