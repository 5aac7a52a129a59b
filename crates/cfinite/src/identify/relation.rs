//! The one relation finder: columns modulo a prime, the least relation, its lift and exact check.
//!
//! A row is *predicted* if it is a combination of the rows above it, for then every relation that
//! fits those fits it too. The others went into finding the relation, and are no evidence for it.

use cfinite_poly::kernel::{Field, fp, rational};
use cfinite_poly::{BigInt, BigRational, Context, Matrix};

use crate::error::Result;

/// A relation among columns, modulo a prime.
pub struct Image {
    /// The columns with a nonzero coefficient, rising.
    pub support: Vec<usize>,
    /// The rows that the others predict, rising.
    pub predicted: Vec<usize>,
}

/// The relation among the fewest first `columns` that involves a `wanted` one.
///
/// Columns are taken only while fewer than `max_rank` are independent, so they may be endless.
pub fn least(
    field: Field,
    columns: impl Iterator<Item = Vec<u64>>,
    max_rank: usize,
    wanted: impl Fn(usize) -> bool,
) -> Option<Image> {
    // Each reduced column is 1 at its pivot, and is followed by its makeup of the given columns.
    let mut reduced: Vec<(usize, Vec<u64>)> = Vec::new();
    for (number, mut column) in columns.enumerate() {
        let rows = column.len();
        if column.iter().all(|&entry| entry == 0) {
            continue;
        }
        column.resize(rows + number, 0);
        column.push(1);
        for (pivot, earlier) in &reduced {
            let factor = field.neg(column[*pivot]);
            field.add_scaled(&mut column[..earlier.len()], earlier, factor);
        }
        if let Some(pivot) = column[..rows].iter().position(|&entry| entry != 0) {
            if reduced.len() == max_rank {
                return None;
            }
            reduced.push((pivot, fp::scaled(field, &column, field.inv(column[pivot])?)));
            continue;
        }
        let support: Vec<usize> = (0..=number).filter(|&j| column[rows + j] != 0).collect();
        if support.iter().any(|&j| wanted(j)) {
            let is_predicted = |&row: &usize| reduced.iter().all(|(pivot, _)| *pivot != row);
            return Some(Image { support, predicted: (0..rows).filter(is_predicted).collect() });
        }
    }
    None
}

/// The coprime integers that make each of the `rows` sum to zero exactly, if they are unique.
pub fn lift(rows: Vec<Vec<BigRational>>, context: &Context) -> Result<Option<Vec<BigInt>>> {
    let kernel = Matrix::new(rows)?.kernel_with(context)?;
    // A vector of the kernel has a 1, so its numerators over one denominator are coprime.
    Ok(match &kernel[..] {
        [only] => Some(rational::over_common_denominator(only).0),
        _ => None,
    })
}
