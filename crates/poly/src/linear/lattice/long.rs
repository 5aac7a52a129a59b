//! Lattices with entries of any length, as in guessing a rule from few terms.
//!
//! The reduction in words sees only the leading bits of the rows, beside an identity matrix that
//! records its steps. Those steps are then taken on the whole rows, as Lehmer's gcd does with
//! Euclid's. An exact reduction ends the job, so the result never depends on rounding.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::Lattice;
use super::exact::{inner_product, reduce_exactly, subtract_row};
use crate::arith::integer;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::base::tuning::LATTICE_WINDOW_BITS;
use crate::linear::matrix::Matrix;

/// A reduced basis (Lenstra, Lenstra and Lovász, with factor 0.98) of all the integer vectors v that
/// are orthogonal to each of the `equations`, of which there is at least one. Short rows come first.
///
/// With fewer equations than unknowns, a true rule is often the first of them, and much shorter
/// than the second (Kauers and Koutschan, *Guessing with little data*, 2022).
pub fn short_kernel(equations: &[Vec<BigInt>], context: &Context) -> Result<Vec<Vec<BigInt>>> {
    let unknowns = common_length(equations)?;
    context.admit(cost::zeros(unknowns, unknowns))?;
    let (mut rows, meter) =
        (Matrix::identity(unknowns).to_rows(), Meter::for_task("reducing a lattice", context));
    for equation in equations {
        impose(&mut rows, equation, &meter)?;
    }
    reduce_exactly(&mut rows, &meter)?;
    Ok(rows)
}

/// Passes to a basis of the vectors that satisfy one more equation.
fn impose(rows: &mut Vec<Vec<BigInt>>, equation: &[BigInt], meter: &Meter) -> Result<()> {
    // A heavy column of errors makes the reduction clear them first.
    let errors: Vec<BigInt> = rows.iter().map(|row| inner_product(row, equation)).collect();
    if errors.iter().all(Zero::is_zero) {
        return Ok(());
    }
    let weight = longest(rows) + height(&errors) + 2 * LATTICE_WINDOW_BITS;
    rows.iter_mut().zip(errors).for_each(|(row, error)| row.push(error << weight));
    steer(rows, meter)?;
    // Euclid's algorithm clears what it has left, so that one row alone has an error.
    let last = equation.len();
    loop {
        let mut wrong: Vec<_> = (0..rows.len()).filter(|&i| !rows[i][last].is_zero()).collect();
        wrong.sort_by(|&i, &j| rows[i][last].magnitude().cmp(rows[j][last].magnitude()));
        if let [only] = wrong[..] {
            rows.remove(only);
            rows.iter_mut().for_each(|row| row.truncate(last));
            return Ok(());
        }
        meter.charge(cost::exact_lattice_steps(wrong.len() * last, longest(rows)))?;
        for &i in &wrong[1..] {
            let multiple = integer::div(&rows[i][last], &rows[wrong[0]][last]);
            subtract_row(rows, i, wrong[0], &multiple);
        }
    }
}

/// Shortens the rows by their leading bits. Where that stalls, it goes on with those rows that were
/// too short to be seen. So each round lowers the total height or the count of rows, and it ends.
pub(super) fn steer(mut rows: &mut [Vec<BigInt>], meter: &Meter) -> Result<()> {
    let total = |rows: &[Vec<BigInt>]| rows.iter().map(|row| height(row)).sum::<u64>();
    while rows.len() > 1 {
        let (count, top, before) = (rows.len(), longest(rows), total(rows));
        meter.charge(cost::lattice_round(count, rows[0].len(), top))?;
        let leading = |entry: &BigInt| {
            let bits = entry.magnitude() << LATTICE_WINDOW_BITS >> top;
            BigInt::from_biguint(entry.sign(), bits).to_i64().expect("the window fits a word")
        };
        let window = |k: usize| {
            (0..count).map(|j| i64::from(j == k)).chain(rows[k].iter().map(leading)).collect()
        };
        // Even where rounding stops this early, its steps so far are sound.
        let mut lattice = Lattice { rows: (0..count).map(window).collect() };
        lattice.reduce(meter)?;
        let steps = Matrix::new(lattice.rows.iter().map(|row| &row[..count]))?;
        let shorter = steps.try_mul_with(&Matrix::new(rows.iter())?, meter.context)?;
        rows.swap_with_slice(&mut shorter.to_rows());
        if total(rows) >= before {
            let top = longest(rows);
            let is_seen = |row: &Vec<BigInt>| height(row) + LATTICE_WINDOW_BITS / 2 > top;
            rows.sort_by_cached_key(is_seen);
            let unseen = rows.partition_point(|row| !is_seen(row));
            rows = &mut rows[..unseen];
        }
    }
    Ok(())
}

fn common_length(rows: &[Vec<BigInt>]) -> Result<usize> {
    let expected = rows.first().map_or(0, Vec::len);
    let odd = rows.iter().map(Vec::len).find(|&length| length != expected);
    odd.map_or(Ok(expected), |found| Err(Error::Shape { expected, found }))
}

fn height(row: &[BigInt]) -> u64 {
    row.iter().map(BigInt::bits).max().unwrap_or(0)
}

fn longest(rows: &[Vec<BigInt>]) -> u64 {
    rows.iter().map(|row| height(row)).max().unwrap_or(0)
}
