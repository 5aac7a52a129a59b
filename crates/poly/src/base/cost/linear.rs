//! Costs in `linear`.

use super::Cost;
use crate::lift::PRIME_BITS;

/// One product of words within a long dot product.
const DOT_STEP: f64 = 0.4;

/// So many `rows` of so many zero entries.
pub fn zeros(rows: usize, columns: usize) -> Cost {
    Cost { bytes: 64.0, work: 10.0 } * (rows as f64 * columns as f64)
}

/// Clearing so many `entries` of a common denominator of this degree and height.
pub fn clearing(entries: usize, degree: usize, bits: u64) -> Cost {
    let bytes = (degree as f64 + 1.0) * (32.0 + bits as f64 / 8.0);
    Cost { bytes, work: 10.0 * bytes } * entries as f64
}

/// The bytes of a typical minor, where the largest has this degree and height.
fn minor_bytes(degree: f64, bits: f64) -> f64 {
    (degree + 1.0) * (32.0 + bits / 8.0) / 2.0
}

/// Bareiss's elimination of so many `rows` with so many `rights` sides. The envelope has `lower`
/// places below the diagonal and `upper` above it, and the determinant this degree and height.
pub fn bareiss(
    rows: usize,
    rights: usize,
    [lower, upper]: [f64; 2],
    degree: f64,
    bits: f64,
) -> Cost {
    let (rows, further) = (rows.max(1) as f64, rights.saturating_sub(1) as f64);
    let minors = (2.0 + 2.0 * further) * rows + upper;
    let steps = (rows + lower) * (2.0 + upper / rows) + further * (rows + lower + upper);
    Cost { bytes: minors, work: 30.0 * steps } * minor_bytes(degree, bits)
}

/// Fraction-free Gauss–Jordan elimination, with minors up to this degree and height.
pub fn gauss_jordan(rows: usize, columns: usize, degree: usize, bits: f64) -> Cost {
    let entry = Cost { bytes: 2.0, work: 10.0 * rows.min(columns) as f64 };
    entry * (rows as f64 * columns as f64 * minor_bytes(degree as f64, bits))
}

/// Elimination modulo a prime, and then solving for so many `rights` sides.
pub fn lu(rows: usize, columns: usize, rights: usize) -> Cost {
    let (entries, rank) = (rows as f64 * columns as f64, rows.min(columns) as f64);
    let eliminating = entries * (6.0 + DOT_STEP * rank / 3.0) + 150.0 * rank;
    let solving = Cost { bytes: 16.0 * rank, work: rank * (30.0 + DOT_STEP * rank) };
    Cost { bytes: 16.0 * entries, work: eliminating } + solving * rights as f64
}

/// A characteristic polynomial modulo a prime.
pub fn hessenberg(rows: usize) -> Cost {
    let rows = rows as f64;
    Cost { bytes: 32.0, work: 20.0 + 0.6 * rows } * (rows * rows)
}

/// One `image` at each point that polynomials of this `degree` need: evaluating so many
/// `coefficients` there, and then interpolating so many `outputs`.
pub fn images_at_points(image: Cost, coefficients: usize, outputs: usize, degree: usize) -> Cost {
    if degree == 0 {
        return image;
    }
    let (points, outputs) = (degree as f64 + 1.0, outputs as f64);
    let point = Cost {
        bytes: 32.0 + 16.0 * outputs,
        work: 100.0 + 2.0 * coefficients as f64 + points * (3.0 + 2.0 * outputs),
    };
    image.repeated(points) + point * points
}

/// The work of Dixon's lifting to so many `bits`, where the entries have so many `digits`.
pub fn dixon_column(rows: usize, digits: f64, bits: f64) -> f64 {
    let (rows, steps) = (rows as f64, bits / PRIME_BITS + 1.0);
    steps * rows * (40.0 + DOT_STEP * rows * (digits + 1.0) + steps)
}

/// Dixon's method for so many `rights` sides. The first takes twice the steps, and a reconstruction.
pub fn dixon(rows: usize, digits: f64, bits: f64, rights: usize) -> Cost {
    let (size, columns) = (rows as f64, rights as f64 + 2.0);
    let layers = Cost { bytes: 8.0, work: 10.0 * digits } * (size * size * digits);
    let column = Cost { bytes: size * (32.0 + bits / 4.0), work: dixon_column(rows, digits, bits) };
    lu(rows, rows, 0) + layers + column * columns + Cost::work(2e4 + 100.0 * bits)
}

/// The primes that take the denominator of a solution to the determinant.
pub fn rest_of_determinant(rows: usize) -> Cost {
    lu(rows, rows, 0).repeated(rows as f64 / 70.0) + Cost::work(1e4)
}

/// A product of dense matrices modulo a prime.
pub fn dense_matrix_product(rows: usize, inner: usize, columns: usize) -> Cost {
    let [rows, inner, columns] = [rows, inner, columns].map(|count| count as f64);
    Cost { bytes: 16.0, work: 2.0 } * (inner * (rows + columns))
        + Cost { bytes: 8.0, work: 6.0 + DOT_STEP * inner } * (rows * columns)
}

/// A product of a dense matrix of words with one whose entries have so many `limbs`.
pub fn matrix_product_by_limbs(rows: usize, inner: usize, columns: usize, limbs: usize) -> Cost {
    let entries = Cost { bytes: 72.0, work: 20.0 } * (rows as f64 * columns as f64);
    dense_matrix_product(rows, inner, columns) * limbs as f64 + entries
}

/// A product in which so many `pairs` of entries meet, of `left` and `right` bytes, in at most so
/// many `places`.
pub fn sparse_matrix_product(pairs: f64, places: f64, left: f64, right: f64) -> Cost {
    let multiplying = (left * right / 64.0).min(20.0 * (left + right));
    let work = pairs * (40.0 + (left + right) / 4.0 + multiplying);
    Cost { bytes: pairs.min(places) * (48.0 + 2.0 * (left + right)), work }
}

/// The result of so many more `squarings`, where the last took so many `entries` from `before` to
/// `after` bytes. Entries that are long and have nearly doubled are taken to go on doubling.
pub fn rest_of_matrix_power(before: f64, after: f64, entries: usize, squarings: u32) -> Cost {
    let is_doubling = after > 1.8 * before && after > 4096.0 * entries as f64;
    Cost::bytes(if is_doubling { after * f64::from(squarings).exp2() } else { after })
}

/// The inner products of so many `rows` of words, of this `length`.
pub fn gram_matrix(rows: usize, length: usize) -> Cost {
    Cost::work(rows as f64 * rows as f64 * (20.0 + length as f64))
}

/// The leading minors of a Gram matrix of so many `rows`, modulo one prime.
pub fn gram_minors(rows: usize) -> Cost {
    let rows = rows as f64;
    Cost::work(rows * (rows * rows / 6.0 + 20.0 * rows + 1e3))
}

/// Feeding a knapsack lattice of so many `rows` a digit for each of its modular `factors`.
pub fn knapsack_column(factors: usize, rows: usize, modulus_bits: u64) -> Cost {
    Cost::work(factors as f64 * (300.0 + modulus_bits as f64 / 8.0 + 8.0 * rows as f64))
}

/// So many `steps` of exact lattice reduction, each a few products of numbers of so many `bits`.
pub fn exact_lattice_steps(steps: usize, bits: u64) -> Cost {
    let limbs = bits as f64 / 64.0;
    Cost { bytes: 32.0 + 8.0 * limbs, work: 150.0 + 3.0 * limbs * limbs.min(300.0) } * steps as f64
}

/// Taking the steps of one reduction in words on so many `rows` of this `length` and height.
pub fn lattice_round(rows: usize, length: usize, bits: u64) -> Cost {
    let (rows, limbs) = (rows as f64, 1.0 + bits as f64 / 64.0);
    Cost { bytes: 120.0 + 24.0 * limbs, work: 300.0 + rows * limbs }
        * (rows * (rows + length as f64))
}

/// So many `entries` of a lattice's rows that are updated in words or doubles.
pub fn row_steps(entries: usize) -> Cost {
    Cost::work(entries as f64)
}
