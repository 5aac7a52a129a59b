//! A sequence as a sum of residues at its characteristic roots.
//!
//! Past its transient, a(n) is the sum of the residues of z^(n+e)·N(z)/D(z), where N and D are the
//! reversed parts of the generating function and e accounts for their degrees and the offset.
//! Putting z = r·e^t at a root r of multiplicity m turns z^n into r^n·Σ (nt)^j/j!, and any
//! polynomial g(z) into Σ (θ^k g)(r)·t^k/k!. So the residue takes one series division to m terms.

use cfinite_poly::kernel::{Budget, Reshape, divide_known, rational};
use cfinite_poly::{BigInt, Context, QPoly, ZPoly};

use super::field::{NumberField, bits};
use crate::error::Result;
use crate::sequence::CFinite;

/// The work of a product and a sum in a number field, for each coefficient and each bit of one.
const WORK_PER_COEFFICIENT: f64 = 2000.0;
const WORK_PER_BIT: f64 = 20.0;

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
    let (above, below) = sequence.generating_function().integer_parts();
    let exponent = below.length() as i128 - 1 - above.length() as i128 + i128::from(origin)
        - i128::from(sequence.offset());
    let integrand = Integrand {
        numerator: above.reversed(above.length()),
        denominator: below.reversed(below.length()),
        exponent,
        context,
    };
    let factorization = integrand.denominator.factor_with(context)?;
    let factors = factorization.factors();
    let solve = |(done, (factor, multiplicity)): (u64, &(ZPoly, usize))| {
        context.report("solving the recurrence", done, Some(factors.len() as u64))?;
        let weights = integrand.weights(factor, *multiplicity)?;
        Ok(RootSum { polynomial: factor.clone(), weights })
    };
    (0..).zip(factors).map(solve).collect()
}

/// z^`exponent`·`numerator`/`denominator`.
struct Integrand<'a> {
    numerator: ZPoly,
    denominator: ZPoly,
    exponent: i128,
    context: &'a Context,
}

impl Integrand<'_> {
    fn weights(&self, factor: &ZPoly, multiplicity: usize) -> Result<Vec<QPoly>> {
        let field = NumberField::new(factor, self.context);
        if multiplicity == 1 {
            // χ' cancels, which saves an inverse with far longer coefficients than the answer.
            let cofactor = field.reduce(&divide_known(&self.denominator, factor).into())?;
            let above = field.reduce(&self.numerator.clone().into())?;
            let above = field.mul(&above, &field.pow(&QPoly::x(), self.exponent)?)?;
            return Ok(vec![field.mul(&above, &field.inverse(&cofactor)?)?]);
        }
        let count = multiplicity as f64;
        let size = count * (count.log2() + bits(&factor.clone().into()));
        let each = field.degree() as f64 * (WORK_PER_COEFFICIENT + WORK_PER_BIT * size);
        self.context.afford(count * field.degree() as f64 * size, count * count * each)?;

        // dz = z·dt adds one to the exponent.
        let above = self.expand(&field, &self.numerator, self.exponent + 1, 0..multiplicity)?;
        let below = self.expand(&field, &self.denominator, 0, multiplicity..2 * multiplicity)?;
        let inverse = field.inverse(&below[0])?;
        let mut series: Vec<QPoly> = Vec::new();
        for (done, term) in (0..).zip(above) {
            self.context.report("expanding at a repeated root", done, Some(multiplicity as u64))?;
            let known = below[1..].iter().zip(series.iter().rev());
            let rest = known.fold(term, |rest, (a, b)| rest - a * b);
            series.push(field.mul(&field.reduce(&rest)?, &inverse)?);
        }
        let power = field.pow(&QPoly::x(), self.exponent + 1)?;
        let mut scale = field.mul(&power, &factor.derivative().into())?;
        let weight = |(j, term): (u64, &QPoly)| {
            scale = scale.scale(rational::ratio(1.into(), j.max(1).into()));
            field.mul(term, &scale)
        };
        (0..).zip(series.iter().rev()).map(weight).collect()
    }

    /// The coefficients of the given `powers` of t in e^(`shift`·t)·g(r·e^t).
    fn expand(
        &self,
        field: &NumberField,
        g: &ZPoly,
        shift: i128,
        powers: std::ops::Range<usize>,
    ) -> Result<Vec<QPoly>> {
        let reach = (g.length() as f64 + (shift as f64).abs()).log2();
        let size = g.height() as f64 + powers.end as f64 * reach;
        let work = powers.end as f64 * g.length() as f64 * (200.0 + size / 8.0);
        self.context.afford(g.length() as f64 * (64.0 + size / 4.0), work)?;
        let (mut derived, mut factorial, mut terms) = (g.clone(), BigInt::from(1), Vec::new());
        for k in 0..powers.end {
            if powers.contains(&k) {
                let value = field.reduce(&derived.clone().into())?;
                terms.push(value.scale(rational::ratio(1.into(), factorial.clone())));
            }
            derived = (shift..).zip(derived.coefficients()).map(|(i, c)| c * i).collect();
            factorial *= k + 1;
        }
        Ok(terms)
    }
}
