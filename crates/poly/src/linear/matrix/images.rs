//! Results over Z or Z\[x\], from their values at many points modulo many primes.

use num_bigint::BigInt;

use super::Matrix;
use super::bound::Bound;
use super::dot::dot_mod;
use super::ring::Ring;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::lift::{Lift, PRIME_BITS};

/// A job on two matrices whose results are polynomials in their entries.
pub struct Images<'a, R: Ring> {
    pub task: &'static str,
    pub operands: [&'a Matrix<R>; 2],
    pub outputs: usize,
    /// Covers every output.
    pub bound: Bound,
    /// The cost of one image.
    pub image: Cost,
}

impl<R: Ring> Images<'_, R> {
    /// The cost for one prime, once the entries are reduced.
    fn cost_per_prime(&self) -> Cost {
        let coefficients = self.values().map(|value| value.integers().len()).sum();
        cost::images_at_points(self.image, coefficients, self.outputs, self.bound.degree)
    }

    fn values(&self) -> impl Iterator<Item = &R> {
        self.operands.into_iter().flat_map(|matrix| &matrix.values)
    }

    /// The cost of [`run`](Self::run).
    pub fn cost(&self) -> Cost {
        let primes = (self.bound.bits / PRIME_BITS).ceil();
        let lengths = self.values().flat_map(R::integers).map(|c| c.iter_u64_digits().len());
        let (count, limbs) = lengths.fold((0, 0), |(count, limbs), own| (count + 1, limbs + own));
        let per_prime = self.cost_per_prime() + Cost::work(cost::reducing(count, limbs));
        let coefficients = self.outputs.saturating_mul(self.bound.degree.saturating_add(1));
        per_prime.repeated(primes) + cost::crt(coefficients, primes)
    }

    /// The outputs, given their `image` for the dense residues of the operands.
    ///
    /// There may be no image where one polynomial within the bound vanishes. The result is `None`
    /// if that happens too often for this polynomial to be anything but zero.
    pub fn run(
        &self,
        image: impl Fn(Field, [Vec<u64>; 2]) -> Option<Vec<u64>> + Sync,
        context: &Context,
    ) -> Result<Option<Vec<R>>> {
        let (Bound { degree, bits }, per_prime) = (self.bound, self.cost_per_prime());
        context.admit(per_prime)?;
        let image = |field, residues: &[Vec<u64>]| {
            let at = |point| {
                image(field, [0, 1].map(|k| self.operands[k].values_at(field, &residues[k], point)))
            };
            if degree == 0 {
                return at(0);
            }
            let samples = (0..=2 * degree).filter_map(|point| Some((point, at(point as u64)?)));
            let (points, values): (Vec<_>, Vec<_>) = samples.take(degree + 1).unzip();
            (points.len() > degree).then(|| interpolate(field, &points, values).concat())
        };
        let [left, right] = self.operands.map(|matrix| R::all_integers(&matrix.values));
        let inputs = [&left[..], &right[..]];
        let job = Lift::new(self.task, &inputs, per_prime.work, context).unlucky(bits);
        let count = self.outputs.saturating_mul(degree + 1);
        let gather = |mut coefficients: Vec<BigInt>| {
            let output = |k: usize| {
                R::from_integers(
                    coefficients[k..].iter_mut().step_by(self.outputs).map(std::mem::take),
                )
            };
            (0..self.outputs).map(output).collect()
        };
        Ok(job.by_bound_if_any(count, bits, image)?.map(gather))
    }
}

impl<R: Ring> Matrix<R> {
    /// The dense matrix of values at a point, given the `residues` of all the coefficients.
    fn values_at(&self, field: Field, mut residues: &[u64], point: u64) -> Vec<u64> {
        if residues.len() == self.values.len() {
            return self.scatter(residues.to_vec());
        }
        let longest = self.values.iter().map(|value| value.integers().len()).max();
        let powers = field.powers(point, longest.unwrap_or(0));
        let value_at = |value: &R| {
            let own = residues.split_off(..value.integers().len()).expect("one for each");
            dot_mod(field, own, &powers)
        };
        self.scatter(self.values.iter().map(value_at).collect())
    }

    /// The dense matrix of values at a point, modulo a prime.
    pub(super) fn image(&self, field: Field, point: u64) -> Vec<u64> {
        match R::as_integer_matrix(self) {
            Some(matrix) => self.scatter(field.reduce_all(&matrix.values)),
            None => self.values_at(field, &field.reduce_all(&R::all_integers(&self.values)), point),
        }
    }
}

/// Turns vectors of values at small rising `points` into vectors of coefficients, by Newton's
/// divided differences.
fn interpolate(field: Field, points: &[usize], mut vectors: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    let (prime, count) = (field.modulus(), points.len());
    // From p = q·k + r follows 1/k = −q/r.
    let mut inverses = vec![0, 1];
    for k in 2..=points[count - 1] as u64 {
        inverses.push(field.mul(prime - prime / k, inverses[(prime % k) as usize]));
    }
    for order in 1..count {
        for k in (order..count).rev() {
            let inverse = inverses[points[k] - points[k - order]];
            let (earlier, later) = vectors.split_at_mut(k);
            for (own, &before) in later[0].iter_mut().zip(&earlier[k - 1]) {
                *own = field.mul(field.sub(*own, before), inverse);
            }
        }
    }
    for first in (0..count).rev() {
        for k in first + 1..count {
            let (earlier, later) = vectors.split_at_mut(k);
            for (own, &next) in earlier[k - 1].iter_mut().zip(&later[0]) {
                *own = field.sub(*own, field.mul(next, points[first] as u64));
            }
        }
    }
    vectors
}
