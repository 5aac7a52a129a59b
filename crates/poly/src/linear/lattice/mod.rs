//! Lattice reduction (Lenstra, Lenstra and Lovász) that floating point only steers.
//!
//! The basis is integral and changes by swaps and by adding whole multiples of one row to another,
//! so it spans the same lattice whatever the rounding.

mod exact;
mod gram;
pub mod long;
#[cfg(test)]
mod tests;

use crate::arith::integer;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use gram::leading_minors;

/// Neighbours are swapped if that shrinks the first one's squared length below this share.
const LOVASZ_FACTOR: f64 = 0.99;
/// A row is shortened by another if its Gram–Schmidt coefficient is above this.
const SIZE_TOLERANCE: f64 = 0.51;
/// Each pass starts from fresh floating-point data. The second is usually the last.
const MAX_PASSES: usize = 32;
/// A pass ends when a row's squared length in floating point is off by this share.
const MAX_DRIFT: f64 = 1e-3;
/// The steps from one measurement of drift to the next.
const DRIFT_PERIOD: u64 = 7;
/// Entries stay below this, so that inner products fit 128 bits.
const MAX_ENTRY: f64 = (1u64 << 52) as f64;

/// Linearly independent rows of equal length.
#[derive(Clone)]
pub struct Lattice {
    pub rows: Vec<Vec<i64>>,
}

impl Lattice {
    /// The bits of the longest entry.
    pub fn height(&self) -> u32 {
        let all = self.rows.iter().flatten().fold(0, |all, entry| all | entry.unsigned_abs());
        u64::BITS - all.leading_zeros()
    }

    /// Reduces the basis, then drops the last rows where no vector of squared length up to `bound`
    /// can involve them. Returns false, with an unreduced basis, if words or doubles were too short.
    pub fn reduce_and_prune(&mut self, bound: u128, meter: &Meter) -> Result<bool> {
        let Some(last_length) = self.reduce(meter)? else { return Ok(false) };
        if last_length * last_length > bound as f64 {
            self.prune(bound, meter)?;
        }
        Ok(true)
    }

    /// A vector that involves the last row is at least as long as that row's Gram–Schmidt vector,
    /// whose squared length is the ratio of the last two Gram determinants. These are exact.
    pub fn prune(&mut self, bound: u128, meter: &Meter) -> Result<()> {
        let minors = leading_minors(&self.rows, meter)?;
        let too_long = |pair: &&[_]| pair[1] > integer::mul(&pair[0], &bound.into());
        let dropped = minors.windows(2).rev().take_while(too_long).count();
        self.rows.truncate(self.rows.len() - dropped);
        Ok(())
    }

    /// On success, returns the approximate length of the last Gram–Schmidt vector.
    pub fn reduce(&mut self, meter: &Meter) -> Result<Option<f64>> {
        for _ in 0..MAX_PASSES {
            let mut pass = Pass::new(&mut self.rows, meter)?;
            match pass.run(meter)? {
                Outcome::Reduced => return Ok(pass.triangle.iter().flatten().last().copied()),
                Outcome::Changed => {}
                Outcome::Overflow => break,
            }
        }
        Ok(None)
    }
}

enum Outcome {
    Reduced,
    /// Rows were swapped or rounding errors have grown, so another pass is needed.
    Changed,
    Overflow,
}

struct Pass<'a> {
    rows: &'a mut [Vec<i64>],
    /// The rows in an orthonormal frame, in which they form a lower triangle. Working with this
    /// rather than with inner products loses half as many digits.
    triangle: Vec<Vec<f64>>,
    /// For each row, a bound on its entries.
    sizes: Vec<f64>,
}

impl<'a> Pass<'a> {
    /// Orthogonalises by the modified Gram–Schmidt process.
    fn new(rows: &'a mut [Vec<i64>], meter: &Meter) -> Result<Self> {
        let count = rows.len();
        let mut frame: Vec<Vec<f64>> = Vec::with_capacity(count);
        let mut triangle = vec![vec![0.0; count]; count];
        for (k, row) in rows.iter().enumerate() {
            meter.charge(cost::row_steps(k * row.len()))?;
            let mut rest: Vec<f64> = row.iter().map(|&entry| entry as f64).collect();
            for (axis, coordinate) in frame.iter().zip(&mut triangle[k]) {
                *coordinate = dot(&rest, axis);
                subtract_multiple(&mut rest, axis, *coordinate);
            }
            let length = dot(&rest, &rest).sqrt().max(f64::EPSILON);
            triangle[k][k] = length;
            frame.push(rest.iter().map(|entry| entry / length).collect());
        }
        let sizes = rows.iter().map(|row| largest(row)).collect();
        Ok(Self { rows, triangle, sizes })
    }

    fn run(&mut self, meter: &Meter) -> Result<Outcome> {
        let (mut k, mut steps, mut swapped, mut work) = (1, 0u64, false, 0);
        while k < self.rows.len() {
            for j in (0..k).rev() {
                let (coordinate, length) = (self.triangle[k][j], self.triangle[j][j]);
                if coordinate.abs() > SIZE_TOLERANCE * length.abs() {
                    if !self.subtract_row(k, j, (coordinate / length).round()) {
                        return Ok(Outcome::Overflow);
                    }
                    work += self.rows[k].len() / 2 + j / 4;
                }
            }
            steps += 1;
            if steps.is_multiple_of(DRIFT_PERIOD) && self.has_drifted(k) {
                break;
            }
            let [before, along, across] =
                [self.triangle[k - 1][k - 1], self.triangle[k][k - 1], self.triangle[k][k]];
            work += 2 * self.rows.len();
            if along * along + across * across < LOVASZ_FACTOR * before * before {
                self.swap(k);
                swapped = true;
                k = (k - 1).max(1);
            } else {
                k += 1;
            }
            if work > 1 << 20 {
                meter.charge(cost::row_steps(std::mem::take(&mut work)))?;
            }
        }
        meter.charge(cost::row_steps(work))?;
        Ok(if swapped || k < self.rows.len() { Outcome::Changed } else { Outcome::Reduced })
    }

    fn has_drifted(&self, k: usize) -> bool {
        let row: Vec<f64> = self.rows[k].iter().map(|&entry| entry as f64).collect();
        (dot(&self.triangle[k], &self.triangle[k]) / dot(&row, &row) - 1.0).abs() > MAX_DRIFT
    }

    /// Subtracts a whole `multiple` of row `j` from the later row `k`, unless that could overflow.
    fn subtract_row(&mut self, k: usize, j: usize, multiple: f64) -> bool {
        let fits = |sizes: &[f64]| sizes[k] + multiple.abs() * sizes[j] < MAX_ENTRY;
        if !fits(&self.sizes) {
            (self.sizes[k], self.sizes[j]) = (largest(&self.rows[k]), largest(&self.rows[j]));
            if !fits(&self.sizes) {
                return false;
            }
        }
        self.sizes[k] += multiple.abs() * self.sizes[j];
        let (earlier, later) = self.rows.split_at_mut(k);
        let pairs = later[0].iter_mut().zip(&earlier[j]);
        // Nothing wraps, but unchecked operations vectorise.
        match multiple as i64 {
            1 => pairs.for_each(|(a, b)| *a = a.wrapping_sub(*b)),
            -1 => pairs.for_each(|(a, b)| *a = a.wrapping_add(*b)),
            whole => pairs.for_each(|(a, b)| *a = a.wrapping_sub(b.wrapping_mul(whole))),
        }
        let (earlier, later) = self.triangle.split_at_mut(k);
        subtract_multiple(&mut later[0], &earlier[j][..=j], multiple);
        true
    }

    /// Swaps rows `k` − 1 and `k`, and restores the triangle by a Givens rotation.
    fn swap(&mut self, k: usize) {
        self.rows.swap(k - 1, k);
        self.sizes.swap(k - 1, k);
        self.triangle.swap(k - 1, k);
        let (along, across) = (self.triangle[k - 1][k - 1], self.triangle[k - 1][k]);
        let length = (along * along + across * across).sqrt();
        let (cosine, sine) = (along / length, across / length);
        for row in &mut self.triangle[k - 1..] {
            let (a, b) = (row[k - 1], row[k]);
            (row[k - 1], row[k]) = (cosine * a + sine * b, cosine * b - sine * a);
        }
        self.triangle[k - 1][k] = 0.0;
    }
}

fn largest(row: &[i64]) -> f64 {
    row.iter().map(|entry| entry.unsigned_abs()).max().unwrap_or(0) as f64
}

fn subtract_multiple(target: &mut [f64], source: &[f64], multiple: f64) {
    target.iter_mut().zip(source).for_each(|(a, b)| *a -= multiple * b);
}

/// Keeps several partial sums, since one chain of additions cannot be vectorised.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}
