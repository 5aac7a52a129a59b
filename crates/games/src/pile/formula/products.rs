//! Polynomials whose roots are products of the roots of another.
//!
//! For f = Π(1 − α_i·x) with u roots, the products of d roots, repeats allowed, fall into orbits by
//! their exponents: α_1²·α_2 has the pattern (2, 1). Each orbit is the roots of a polynomial over
//! the integers, whose power sums are monomial symmetric functions of the powers of the α_i.

use std::collections::HashMap;

use cfinite_poly::kernel::lift::Lift;
use cfinite_poly::kernel::{Field, Reshape, fp};
use cfinite_poly::{Context, ModPoly, ZPoly};
use itertools::Itertools;
use num_integer::binomial;

use crate::cost;
use crate::error::Result;

/// The products of some of so many `roots` that have these exponents.
#[derive(Clone, Debug)]
pub(super) struct Orbit {
    /// Positive, from the largest down.
    exponents: Vec<usize>,
    roots: usize,
}

impl Orbit {
    /// The orbits of the products of 1 to `most` roots. The caller has afforded their count.
    pub fn all(roots: usize, most: usize) -> Vec<Self> {
        fn patterns(total: usize, largest: usize, parts: usize) -> Vec<Vec<usize>> {
            match (total, parts) {
                (0, _) => vec![Vec::new()],
                (_, 0) => Vec::new(),
                _ => (total.div_ceil(parts)..=largest.min(total))
                    .flat_map(|first| {
                        let rests = patterns(total - first, first, parts - 1).into_iter();
                        rests.map(move |rest| [vec![first], rest].concat())
                    })
                    .collect(),
            }
        }
        let all = (1..=most).flat_map(|total| patterns(total, total, roots));
        all.map(|exponents| Self { exponents, roots }).collect()
    }

    /// How many roots each product has, with repeats.
    pub fn factors(&self) -> usize {
        self.exponents.iter().sum()
    }

    /// How many products there are.
    pub fn size(&self) -> usize {
        let choose = |(ways, left), count| (ways * binomial(left, count), left - count);
        self.repeats().fold((1, self.roots), choose).0
    }

    /// The exponent of any one root in the product of the whole orbit.
    pub fn degree(&self) -> usize {
        self.size() * self.factors() / self.roots
    }

    fn repeats(&self) -> impl Iterator<Item = usize> {
        self.exponents.iter().dedup_with_count().map(|(count, _)| count)
    }

    /// Π(1 − π·x) over these products π of the roots of `f` = Π(1 − α_i·x).
    ///
    /// Its Mahler measure is at most that of `f` to the power [`degree`](Self::degree), which with
    /// Landau's inequality bounds its coefficients.
    pub fn polynomial(&self, f: &ZPoly, context: &Context) -> Result<ZPoly> {
        let (size, inputs) = (self.size(), [f.coefficients()]);
        let bits = size as f64 + self.degree() as f64 * f.log2_norm();
        let image = |field: Field, inputs: &[Vec<u64>]| {
            let slope = fp::derivative(field, &inputs[0]).into_iter().map(|c| field.neg(c));
            let sums =
                fp::series_div(field, &slope.collect_vec(), &inputs[0], size * self.factors());
            let ordered =
                Monomials { field, sums, size, known: HashMap::new() }.sums(&self.exponents);
            let orderings = self.repeats().flat_map(|count| 1..=count as u64);
            let scale = field.inv(field.neg(orderings.fold(1, |all, k| field.mul(all, k))))?;
            let slope = ModPoly::new(fp::scaled(field, &ordered, scale), field.modulus()).ok()?;
            let product = slope.integral().ok()?.exp_series(size + 1).ok()?;
            Some((0..=size).map(|k| product.coefficient(k)).collect())
        };
        let work = cost::orbit_image(size, self.factors());
        Ok(Lift::new("multiplying roots", &inputs, work, context)
            .by_bound(size + 1, bits, image)?
            .into())
    }
}

/// Sums of monomials in distinct roots, from the power sums of the roots.
struct Monomials {
    field: Field,
    /// From the first power on.
    sums: Vec<u64>,
    size: usize,
    known: HashMap<Vec<usize>, Vec<u64>>,
}

impl Monomials {
    /// For k from 1 to the size, Σ (α_i^a·α_j^b·…)^k over distinct i, j, … in any order.
    ///
    /// Letting the last root be any root adds the monomials in which it is one of the others.
    fn sums(&mut self, exponents: &[usize]) -> Vec<u64> {
        let Some((&last, others)) = exponents.split_last() else { return vec![1; self.size] };
        if let Some(known) = self.known.get(exponents) {
            return known.clone();
        }
        let (field, mut all) = (self.field, self.sums(others));
        for (k, sum) in (1..).zip(&mut all) {
            *sum = field.mul(*sum, self.sums[k * last - 1]);
        }
        for place in 0..others.len() {
            let mut merged = others.to_vec();
            merged[place] += last;
            merged.sort_by(|a, b| b.cmp(a));
            field.add_scaled(&mut all, &self.sums(&merged), field.neg(1));
        }
        self.known.insert(exponents.to_vec(), all.clone());
        all
    }
}

/// C(`roots` + 1 + `order`, `order`): the products of up to `order` roots, where one of d roots
/// counts `order` − d + 1 times.
pub(super) fn count(roots: f64, order: usize) -> f64 {
    (1..=order).fold(1.0, |ways, i| ways * (roots + 1.0 + i as f64) / i as f64)
}

#[cfg(test)]
mod tests {
    use cfinite_poly::BigInt;
    use cfinite_poly::kernel::testing::check;

    use super::*;

    #[test]
    fn the_orbits_hold_every_product_once() {
        check(40, |random| {
            let roots = (0..1 + random.below(4)).map(|_| random.nonzero(40)).collect_vec();
            let with_roots = |roots: &mut dyn Iterator<Item = BigInt>| {
                roots.fold(ZPoly::one(), |f, root| f * ZPoly::from(vec![1.into(), -root]))
            };
            let (f, most) = (with_roots(&mut roots.iter().cloned()), random.below(5));
            let choices = (1..=most).flat_map(|d| roots.iter().combinations_with_replacement(d));
            let orbits = Orbit::all(roots.len(), most).into_iter();
            let all = orbits
                .fold(ZPoly::one(), |all, it| all * it.polynomial(&f, &Context::new()).unwrap());
            assert_eq!(all, with_roots(&mut choices.map(|choice| choice.into_iter().product())));
        });
    }
}
