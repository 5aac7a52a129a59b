//! Factors with short coefficients, straight from products of a few modular ones (Zassenhaus, 1969).
//!
//! Where the prime exceeds Mignotte's bound, every factor of up to half the degree shows modulo it,
//! once it is scaled to the leading coefficient. Elsewhere a monic factor may still be read as small
//! fractions (Wang, 1983). Most subsets fail at the first coefficient, which is a plain sum.

use num_bigint::BigInt;
use num_integer::Integer;

use super::tuning::SUBSETS_PER_DEGREE;
use crate::arith::word::Field;
use crate::arith::{integer, small};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::modp::fp;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

/// A polynomial, and its monic irreducible factors modulo the prime.
pub type Part = (ZPoly, Vec<Vec<u64>>);

/// What a search has split a polynomial into.
pub struct Split {
    pub parts: Vec<Part>,
    /// Whether the parts are proved irreducible.
    pub is_complete: bool,
}

/// The bits that a prime needs for a complete search.
///
/// For a factor g of degree m, the coefficients of lc(f)·g/lc(g) are at most C(m, j)·‖f‖.
pub fn bits_needed(f: &ZPoly) -> f64 {
    ((f.len() - 1) / 2) as f64 + f.log2_norm() + 1.0
}

/// Tries subsets by rising size, as many as the degree repays.
pub fn search(f: ZPoly, field: Field, mut modular: Vec<Vec<u64>>, meter: &Meter) -> Result<Split> {
    let is_covered = bits_needed(&f) < (field.modulus() as f64).log2();
    let (mut parts, mut budget) = (Vec::new(), (SUBSETS_PER_DEGREE * f.len()) as f64);
    let (mut rest, mut size) = (f, 1);
    // True factors with short ends and a long middle make every subset of them look likely.
    let (mut products, most_products) =
        (0, if is_covered { usize::MAX } else { 2 * modular.len() });
    while 2 * size <= modular.len() && products < most_products {
        let count = (0..size).map(|k| (modular.len() - k) as f64 / (k + 1) as f64).product::<f64>();
        if count > budget {
            break;
        }
        budget -= count;
        meter.charge(cost::factor_subsets(count))?;
        let (mut chosen, mut taken) = (Vec::from_iter(0..size), vec![false; modular.len()]);
        let (mut reader, mut left) = (Reader::new(&rest, field, is_covered), modular.len());
        loop {
            if chosen.iter().all(|&k| !taken[k]) && 2 * size <= left {
                let members = chosen.iter().map(|&k| &modular[k]);
                let others = (0..modular.len()).filter(|k| !taken[*k] && !chosen.contains(k));
                // Only the side of lower degree is sure to be covered.
                let is_lower = 2 * members.clone().map(|g| g.len() - 1).sum::<usize>() < rest.len();
                let found = match is_covered && !is_lower {
                    true => reader
                        .divisor(&rest, others.map(|k| &modular[k]), &mut products, meter)?
                        .map(|(g, h)| (h, g)),
                    false => reader.divisor(&rest, members.clone(), &mut products, meter)?,
                };
                if let Some((factor, cofactor)) = found {
                    parts.push((factor, members.cloned().collect()));
                    chosen.iter().for_each(|&k| taken[k] = true);
                    left -= size;
                    (reader, rest) = (Reader::new(&cofactor, field, is_covered), cofactor);
                }
            }
            if products >= most_products || !advance(&mut chosen, modular.len()) {
                break;
            }
        }
        modular =
            modular.into_iter().zip(taken).filter(|pair| !pair.1).map(|pair| pair.0).collect();
        size += 1;
    }
    let is_complete = is_covered && 2 * size > modular.len();
    parts.push((rest, modular));
    Ok(Split { parts, is_complete })
}

/// Moves on to the next subset of the numbers below `count`, if there is one.
fn advance(chosen: &mut [usize], count: usize) -> bool {
    let size = chosen.len();
    let Some(place) = (0..size).rfind(|&place| chosen[place] + size - place < count) else {
        return false;
    };
    let first = chosen[place] + 1;
    chosen[place..].iter_mut().zip(first..).for_each(|(slot, next)| *slot = next);
    true
}

/// Reads a monic polynomial modulo the prime as one over the integers.
struct Reader {
    field: Field,
    /// The leading coefficient, and a bound on it times a sum of roots, if the prime covers them.
    scale: Option<(u64, f64)>,
}

impl Reader {
    fn new(f: &ZPoly, field: Field, is_covered: bool) -> Self {
        let scale =
            || (field.reduce(f.leading_coefficient()), f.log2_norm().exp2() * f.len() as f64);
        Self { field, scale: is_covered.then(scale) }
    }

    /// The product of the `members` as a factor of `f`, and its cofactor, if it is one. It is
    /// counted among the `products` if it has to be multiplied out.
    fn divisor<'a>(
        &self,
        f: &ZPoly,
        members: impl Iterator<Item = &'a Vec<u64>> + Clone,
        products: &mut usize,
        meter: &Meter,
    ) -> Result<Option<(ZPoly, ZPoly)>> {
        let field = self.field;
        let trace = members.clone().fold(0, |sum, g| field.add(sum, g[g.len() - 2]));
        let constant = || members.clone().fold(1, |product, g| field.mul(product, g[0]));
        let is_likely = match self.scale {
            Some((leading, bound)) => {
                let scaled = |residue| field.least(field.mul(residue, leading));
                let ends = || f.coefficient(0) * f.leading_coefficient();
                scaled(trace).abs() as f64 <= bound
                    && integer::div_exact(&ends(), &scaled(constant()).into()).is_some()
            }
            None => fraction(field, trace).is_some() && fraction(field, constant()).is_some(),
        };
        if !is_likely {
            return Ok(None);
        }
        *products += 1;
        let monic = members.fold(vec![1], |product, g| fp::mul(field, &product, g));
        let leading = match self.scale {
            Some((leading, _)) => Some(leading),
            None => monic.iter().try_fold(1_u64, |common, &c| {
                let (_, denominator) = fraction(field, c)?;
                Some(common.lcm(&denominator)).filter(|&common| common < fraction_bound(field))
            }),
        };
        let Some(leading) = leading else { return Ok(None) };
        let lifted = monic.iter().map(|&c| small::integer(field.least(field.mul(c, leading))));
        let factor = ZPoly::from(Vec::<BigInt>::from_iter(lifted)).primitive_part();
        meter.charge(cost::factor_product(f.len(), f.height()))?;
        Ok(f.div_exact(&factor).ok().map(|cofactor| (factor, cofactor)))
    }
}

/// One residue in some hundreds is a fraction with parts below this.
fn fraction_bound(field: Field) -> u64 {
    1 << (field.modulus().ilog2() / 2).saturating_sub(4)
}

/// The magnitudes of the numerator and denominator of a small fraction with this residue.
fn fraction(field: Field, residue: u64) -> Option<(u64, u64)> {
    let (mut a, mut b, bound) = ((field.modulus(), 0), (residue, 1), fraction_bound(field));
    while b.0 >= bound && b.1 < bound {
        let quotient = a.0 / b.0;
        (a, b) = (b, (a.0 - quotient * b.0, a.1 + quotient * b.1));
    }
    (b.1 < bound).then_some(b)
}
