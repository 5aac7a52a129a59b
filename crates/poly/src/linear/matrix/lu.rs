//! Gaussian elimination modulo one of our primes, arranged so that its work is dot products (Crout).

use super::dot::dot_mod;
use crate::arith::word::{Field, wide};

/// The decomposition L·U of a greatest regular submatrix.
pub struct Lu {
    pub field: Field,
    width: usize,
    /// Row by row, in the first columns: L below the diagonal, whose own diagonal is 1, and U above.
    packed: Vec<u64>,
    /// The inverses of U's diagonal.
    inverses: Vec<u64>,
    /// The matrix's rows, those of the submatrix first.
    pub rows: Vec<usize>,
    /// The columns of the submatrix: each that is independent of those before it.
    pub pivots: Vec<usize>,
    /// That of a square matrix.
    pub determinant: u64,
}

impl Lu {
    /// Decomposes the matrix of this shape that has these residues, row by row.
    pub fn new(field: Field, (height, width): (usize, usize), mut packed: Vec<u64>) -> Self {
        let (mut rows, mut determinant) = (Vec::from_iter(0..height), 1);
        let most = height.min(width);
        let (mut pivots, mut inverses) = (Vec::with_capacity(most), Vec::with_capacity(most));
        let mut column = vec![0; height];
        for j in 0..width {
            let rank = pivots.len();
            if rank == height {
                break;
            }
            for (i, row) in packed.chunks_exact(width).enumerate() {
                column[i] = field.sub(row[j], dot_mod(field, &row[..i.min(rank)], &column));
            }
            let Some(found) = (rank..height).find(|&i| column[i] != 0) else {
                determinant = 0;
                continue;
            };
            if found > rank {
                let (early, late) = packed.split_at_mut(found * width);
                early[rank * width..][..width].swap_with_slice(&mut late[..width]);
                column.swap(rank, found);
                rows.swap(rank, found);
                determinant = field.neg(determinant);
            }
            let inverse = field.inv(column[rank]).expect("the modulus is prime");
            for (i, (row, &entry)) in packed.chunks_exact_mut(width).zip(&column).enumerate() {
                row[rank] = if i > rank { field.mul(entry, inverse) } else { entry };
            }
            determinant = field.mul(determinant, column[rank]);
            pivots.push(j);
            inverses.push(inverse);
        }
        Self { field, width, packed, inverses, rows, pivots, determinant }
    }

    /// The v with A·v = `right`, for a regular square matrix A.
    pub fn solve(&self, right: &[u64]) -> Vec<u64> {
        let (field, size) = (self.field, self.width);
        let row = |i: usize| &self.packed[i * size..][..size];
        let mut v = vec![0; size];
        for i in 0..size {
            v[i] = field.sub(right[self.rows[i]], dot_mod(field, &row(i)[..i], &v));
        }
        for i in (0..size).rev() {
            let rest = field.sub(v[i], dot_mod(field, &row(i)[i + 1..], &v[i + 1..]));
            v[i] = field.mul(rest, self.inverses[i]);
        }
        v
    }
}

/// The determinant of a square matrix with these residues, row by row. Rows are scaled instead of
/// divided, which takes more products but only one inverse.
pub fn determinant_by_scaling(field: Field, size: usize, mut entries: Vec<u64>) -> u64 {
    // Pivot k scales each later row, and then stands once on the diagonal.
    let (mut determinant, mut pivots, mut excess) = (1, 1, 1);
    for k in 0..size {
        let Some(found) = (k..size).find(|i| entries[i * size + k] != 0) else { return 0 };
        if found > k {
            (k..size).for_each(|j| entries.swap(k * size + j, found * size + j));
            determinant = field.neg(determinant);
        }
        let (own, later) = entries[k * size..].split_at_mut(size);
        for row in later.chunks_exact_mut(size) {
            let factor = field.neg(row[k]);
            for (entry, &above) in row[k + 1..].iter_mut().zip(&own[k + 1..]) {
                *entry = field.reduce_wide(wide(*entry, own[k]) + wide(above, factor));
            }
        }
        (excess, pivots) = (field.mul(excess, pivots), field.mul(pivots, own[k]));
    }
    field.mul(field.mul(determinant, pivots), field.inv(excess).expect("the modulus is prime"))
}
