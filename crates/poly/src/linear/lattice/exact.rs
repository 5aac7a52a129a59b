//! Lattice reduction in integers alone (de Weger, 1987).
//!
//! With d_k the Gram determinant of the first k rows and μ the Gram–Schmidt coefficients, each
//! λ_(k,j) = d_(j+1)·μ_(k,j) is an integer, and so every division below is exact.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::arith::integer::{self, div, mul};
use crate::base::cost;
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;

/// Lovász's factor, in hundredths. It is below that of the floating-point reduction, whose results
/// then need no further swaps.
pub const LOVASZ_PERCENT: u32 = 98;

struct Basis<'a> {
    rows: &'a mut [Vec<BigInt>],
    minors: Vec<BigInt>,
    lambdas: Vec<Vec<BigInt>>,
}

/// Reduces the basis, or fails if its rows are dependent.
pub fn reduce_exactly(rows: &mut [Vec<BigInt>], meter: &Meter) -> Result<()> {
    let (count, mut k) = (rows.len(), 1);
    let mut basis = Basis::new(rows, meter)?;
    while k < count {
        let Basis { rows, minors, .. } = &basis;
        meter.charge(cost::exact_lattice_steps(count + rows[k].len(), minors[k + 1].bits()))?;
        basis.shorten(k, k - 1);
        let Basis { minors, lambdas, .. } = &basis;
        let lambda = &lambdas[k][k - 1];
        let swapped = div(&(mul(&minors[k - 1], &minors[k + 1]) + mul(lambda, lambda)), &minors[k]);
        if &swapped * 100u32 < &minors[k] * LOVASZ_PERCENT {
            basis.swap(k, swapped);
            k = (k - 1).max(1);
        } else {
            (0..k - 1).rev().for_each(|j| basis.shorten(k, j));
            k += 1;
        }
    }
    Ok(())
}

impl<'a> Basis<'a> {
    fn new(rows: &'a mut [Vec<BigInt>], meter: &Meter) -> Result<Self> {
        let (mut minors, mut lambdas) = (vec![BigInt::one()], Vec::<Vec<BigInt>>::new());
        for (k, row) in rows.iter().enumerate() {
            meter.charge(cost::exact_lattice_steps(k * k / 2 + row.len(), minors[k].bits()))?;
            let mut own: Vec<BigInt> = Vec::new();
            for (j, earlier) in rows[..=k].iter().enumerate() {
                let (inner, other) = (inner_product(row, earlier), lambdas.get(j).unwrap_or(&own));
                let project = |value, i: usize| {
                    div(&(mul(&minors[i + 1], &value) - mul(&own[i], &other[i])), &minors[i])
                };
                own.push((0..j).fold(inner, project));
            }
            let dependent = || Error::InvalidArgument("the rows of the basis are dependent".into());
            minors.push(own.pop().filter(|minor| !minor.is_zero()).ok_or_else(dependent)?);
            lambdas.push(own);
        }
        Ok(Self { rows, minors, lambdas })
    }

    /// Makes |μ_(k,j)| at most 1/2.
    fn shorten(&mut self, k: usize, j: usize) {
        let (lambda, minor) = (&mut self.lambdas[k][j], &self.minors[j + 1]);
        let rest = integer::balanced_mod(lambda, minor);
        let multiple = div(&(&*lambda - &rest), minor);
        if !multiple.is_zero() {
            *lambda = rest;
            subtract_row(self.rows, k, j, &multiple);
            subtract_row(&mut self.lambdas, k, j, &multiple);
        }
    }

    /// Swaps rows `k` − 1 and `k`, which changes d_k to `minor`.
    fn swap(&mut self, k: usize, minor: BigInt) {
        let Self { rows, minors, lambdas } = self;
        let lambda = lambdas[k].pop().expect("row k has k coefficients");
        rows.swap(k - 1, k);
        lambdas.swap(k - 1, k);
        for later in &mut lambdas[k + 1..] {
            let old = std::mem::take(&mut later[k]);
            later[k] = div(&(mul(&minors[k + 1], &later[k - 1]) - mul(&lambda, &old)), &minors[k]);
            later[k - 1] = div(&(mul(&minor, &old) + mul(&lambda, &later[k])), &minors[k + 1]);
        }
        lambdas[k].push(lambda);
        minors[k] = minor;
    }
}

pub fn inner_product(a: &[BigInt], b: &[BigInt]) -> BigInt {
    a.iter().zip(b).map(|(a, b)| mul(a, b)).sum()
}

/// Subtracts a `multiple` of row `j` from row `k`, as far as the shorter goes.
pub fn subtract_row(rows: &mut [Vec<BigInt>], k: usize, j: usize, multiple: &BigInt) {
    let [target, source] = rows.get_disjoint_mut([k, j]).expect("two rows");
    target.iter_mut().zip(source).for_each(|(own, other)| *own -= mul(other, multiple));
}
