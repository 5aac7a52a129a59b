//! A sequence as a sum of residues at its characteristic roots.
//!
//! Past its transient, a(n) is the sum of the residues of z^(n+e)·N(z)/D(z), where N and D are the
//! reversed parts of the generating function and e accounts for their degrees and the offset.
//! Putting z = r·(1 + s) at a root r of multiplicity m turns z^n into r^n·Σ C(n,i)·s^i. So the
//! residue takes one series division to m terms, and a change from binomials to powers of n.

use std::ops::Range;

use cfinite_poly::kernel::{Budget, Reshape, divide_known, qpoly_over};
use cfinite_poly::{BigInt, Context, QPoly, ZPoly};

use super::field::{NumberField, bits, over_common};
use super::shares::short_shares;
use crate::cost;
use crate::error::Result;
use crate::sequence::CFinite;

/// From this degree and count of factors on, a function is split into partial fractions first.
const SPLITTING_MIN_DEGREE: usize = 200;
const SPLITTING_MIN_FACTORS: usize = 4;

/// Σ_j n^j·Σ_r `weights[j]`(r)·r^n/χ'(r), over the roots r of the irreducible `polynomial` χ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RootSum {
    /// Primitive, with a positive leading coefficient.
    pub polynomial: ZPoly,
    /// Of lower degree than χ.
    pub weights: Vec<QPoly>,
}

/// The sums that add up to a(`origin` + n) past the transient, one for each irreducible factor.
pub fn root_sums(sequence: &CFinite, origin: i64, context: &Context) -> Result<Vec<RootSum>> {
    let (numerator, denominator) = sequence.generating_function().integer_parts();
    let exponent = denominator.length() as i128 - 1 - numerator.length() as i128
        + i128::from(origin)
        - i128::from(sequence.offset());
    let integrand = Integrand {
        numerator: numerator.reversed(numerator.length()),
        denominator: denominator.reversed(denominator.length()),
        exponent,
        context,
    };
    let factorization = integrand.denominator.factor_with(context)?;
    let factors = factorization.factors();
    let parts = integrand.split(factors)?;
    let solve = |(done, (factor, multiplicity)): (usize, &(ZPoly, usize))| {
        context.report("solving the recurrence", done as u64, Some(factors.len() as u64))?;
        let part = parts.as_ref().map_or(&integrand, |parts| &parts[done]);
        let weights = part.weights(factor, *multiplicity)?;
        Ok(RootSum { polynomial: factor.clone(), weights })
    };
    factors.iter().enumerate().map(solve).collect()
}

/// z^`exponent`·`numerator`/`denominator`.
struct Integrand<'a> {
    numerator: ZPoly,
    denominator: ZPoly,
    exponent: i128,
    context: &'a Context,
}

impl Integrand<'_> {
    /// For each factor, a short integrand with the same residues at its roots, if they come cheaply.
    fn split(&self, factors: &[(ZPoly, usize)]) -> Result<Option<Vec<Self>>> {
        let (degree, context) = (self.denominator.length() - 1, self.context);
        let is_long = degree >= SPLITTING_MIN_DEGREE && factors.len() >= SPLITTING_MIN_FACTORS;
        if !is_long || self.numerator.length() > degree {
            return Ok(None);
        }
        let powers = factors.iter().map(|(f, times)| f.pow_with(*times as u64, context));
        let powers = powers.collect::<Result<Vec<_>, _>>()?;
        let part = |(share, power): (QPoly, &ZPoly)| {
            let (above, below) = share.integer_parts();
            Self { numerator: above.clone(), denominator: power.scale(below), ..*self }
        };
        let shares = short_shares(&self.numerator, &self.denominator, &powers, context)?;
        Ok(shares.map(|shares| shares.into_iter().zip(&powers).map(part).collect()))
    }

    fn weights(&self, factor: &ZPoly, multiplicity: usize) -> Result<Vec<QPoly>> {
        let field = NumberField::new(factor, self.context);
        if multiplicity == 1 {
            // χ' cancels, which saves an inverse with far longer coefficients than the answer.
            let cofactor = field.reduce(&divide_known(&self.denominator, factor).into())?;
            let numerator = field.reduce(&self.numerator.clone().into())?;
            let numerator = field.mul(&numerator, &field.pow(&QPoly::x(), self.exponent)?)?;
            return Ok(vec![field.mul(&numerator, &field.inverse(&cofactor)?)?]);
        }
        let (count, degree) = (multiplicity as f64, field.degree() as f64);
        let size = count * (count.log2() + bits(&factor.clone().into()));
        let lags = count.min(self.denominator.length() as f64 - count);
        self.context.admit(cost::residue_at_root(count, degree, lags, size))?;

        let numerator = self.expand(&field, &self.numerator, 0..multiplicity)?;
        let denominator = self.expand(&field, &self.denominator, multiplicity..2 * multiplicity)?;
        let inverse = field.inverse(&denominator[0])?;
        let mut series: Vec<QPoly> = Vec::new();
        for done in 0..multiplicity {
            self.context.report("expanding at a root", done as u64, Some(multiplicity as u64))?;
            let known = denominator[1..].iter().zip(series.iter().rev());
            let term = numerator.get(done).cloned().unwrap_or_default();
            let rest = known.fold(term, |rest, (a, b)| rest - a * b);
            series.push(field.mul(&field.reduce(&rest)?, &inverse)?);
        }
        // dz = r·ds adds one to the exponent.
        let power = field.pow(&QPoly::x(), self.exponent + 1)?;
        let scale = field.mul(&power, &factor.derivative().into())?;
        let weights = series.iter().rev().map(|term| field.mul(term, &scale));
        self.in_powers_of_n(&weights.collect::<Result<Vec<_>>>()?)
    }

    /// The coefficients of the given `powers` of s in g(r·(1 + s)), as far as its degree.
    fn expand(&self, field: &NumberField, g: &ZPoly, powers: Range<usize>) -> Result<Vec<QPoly>> {
        let (end, length) = (powers.end.min(g.length()), g.length() as f64);
        let size = g.height() as f64 + length.min(end as f64 * length.log2());
        self.context.admit(cost::expansion_at_root(end as f64, length, size))?;
        // Coefficient i of `derived` is that of g times C(i, k).
        let (mut derived, mut terms) = (g.clone(), Vec::new());
        for k in 0..end {
            self.context.report("expanding at a root", k as u64, Some(end as u64))?;
            if powers.contains(&k) {
                terms.push(field.reduce(&derived.clone().into())?);
            }
            let coefficients = derived.coefficients().iter().enumerate();
            derived = coefficients.map(|(i, c)| c * i.saturating_sub(k) / (k + 1)).collect();
        }
        Ok(terms)
    }

    /// The coefficients of the powers of n in Σ `weights[i]`·C(n + exponent, i), by Horner's rule.
    fn in_powers_of_n(&self, weights: &[QPoly]) -> Result<Vec<QPoly>> {
        let (weights, common) = over_common(weights.iter());
        let (mut sum, mut factorial) = (Vec::<ZPoly>::new(), BigInt::from(1));
        for (i, weight) in weights.iter().enumerate().rev() {
            self.context.report(
                "expanding binomials",
                sum.len() as u64,
                Some(weights.len() as u64),
            )?;
            sum.insert(0, weight.scale(&factorial));
            for j in 1..sum.len() {
                sum[j - 1] = &sum[j - 1] + sum[j].scale(self.exponent - i as i128);
            }
            factorial *= i.max(1);
        }
        let denominator = common * factorial;
        Ok(sum.into_iter().map(|numerator| qpoly_over(numerator, denominator.clone())).collect())
    }
}
