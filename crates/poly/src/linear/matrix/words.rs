//! Bareiss's elimination in machine words, which gives up when a minor outgrows them.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Matrix;
use super::cramer::Solved;

/// Cramer's numerators and the determinant, or only a determinant of zero.
pub fn solve(matrix: &Matrix<BigInt>, rights: &Matrix<BigInt>) -> Option<Solved<BigInt>> {
    let (size, width) = (matrix.size(), matrix.size() + rights.size());
    let mut a = vec![0; size * width];
    for i in 0..size {
        for (j, value) in matrix.row(i) {
            a[i * width + j] = value.to_i64()?;
        }
    }
    for (k, i, value) in rights.entries() {
        a[i * width + size + k] = value.to_i64()?;
    }
    let (mut minor, mut sign) = (1, 1);
    for k in 0..size {
        let Some(found) = (k..size).find(|i| a[i * width + k] != 0) else {
            return Some(Solved::singular());
        };
        if found > k {
            (k..width).for_each(|j| a.swap(k * width + j, found * width + j));
            sign = -sign;
        }
        let (pivot_row, later) = a[k * width..].split_at_mut(width);
        for row in later.chunks_exact_mut(width) {
            for j in k + 1..width {
                row[j] = quotient(wide(row[j], pivot_row[k]) - wide(row[k], pivot_row[j]), minor)?;
            }
        }
        minor = pivot_row[k];
    }
    let determinant = minor.checked_mul(sign)?;
    for column in size..width {
        for i in (0..size).rev() {
            let mut rest = wide(a[i * width + column], determinant);
            for j in i + 1..size {
                rest = rest.checked_sub(wide(a[i * width + j], a[j * width + column]))?;
            }
            a[i * width + column] = quotient(rest, a[i * width + i])?;
        }
    }
    let mut numerators = Vec::with_capacity(size * rights.size());
    for column in size..width {
        numerators.extend((0..size).map(|i| BigInt::from(a[i * width + column])));
    }
    Some(Solved { numerators, denominator: determinant.into() })
}

fn wide(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

fn quotient(dividend: i128, divisor: i64) -> Option<i64> {
    match i64::try_from(dividend) {
        Ok(short) => short.checked_div(divisor),
        Err(_) => dividend.checked_div(divisor.into())?.try_into().ok(),
    }
}
