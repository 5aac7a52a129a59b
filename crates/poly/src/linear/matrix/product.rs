//! Products of matrices over a ring.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::Matrix;
use super::bound::Bound;
use super::dot::{dot_mod, dot_signed};
use super::images::Images;
use super::ring::Ring;
use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::lift;

/// The product of two matrices whose shapes fit.
pub fn product<R: Ring>(a: &Matrix<R>, b: &Matrix<R>, context: &Context) -> Result<Matrix<R>> {
    let sparse = schoolbook_cost(a, b);
    if let Some((a, b)) = R::as_integer_matrix(a).zip(R::as_integer_matrix(b))
        && let Some(cost) = cost_by_limbs(a, b)
        && cost.work < sparse.work
        && context.admit(cost).is_ok()
    {
        let values = product_by_limbs(a, b, context)?.into_iter().map(R::from_integer).collect();
        return Ok(Matrix::from_dense((a.size(), b.width), values));
    }
    let images = product_images(a, b);
    let dense = images.cost();
    if dense.work < sparse.work && context.admit(dense).is_ok() {
        return product_by_images(&images, context);
    }
    context.admit(sparse)?;
    product_schoolbook(a, b, context)
}

fn schoolbook_cost<R: Ring>(a: &Matrix<R>, b: &Matrix<R>) -> Cost {
    let pairs: f64 = a.columns.iter().map(|&k| b.places(k).len() as f64).sum();
    let [left, right] = [a, b].map(|matrix| matrix.bytes() / matrix.values.len().max(1) as f64);
    cost::sparse_matrix_product(pairs, a.size() as f64 * b.width as f64, left, right)
}

/// Adds up multiples of the rows of `b`.
pub fn product_schoolbook<R: Ring>(
    a: &Matrix<R>,
    b: &Matrix<R>,
    context: &Context,
) -> Result<Matrix<R>> {
    let mut product = Matrix::without_rows(b.width);
    let (mut sums, mut touched) = (vec![None::<R>; b.width], Vec::new());
    for i in 0..a.size() {
        context.report("multiplying matrices", i as u64, Some(a.size() as u64))?;
        for (k, factor) in a.row(i) {
            for (j, value) in b.row(k) {
                let sum = sums[j].take().unwrap_or_else(|| {
                    touched.push(j);
                    R::default()
                });
                sums[j] = Some(sum + factor.times(value));
            }
        }
        touched.sort_unstable();
        product.push_row(touched.drain(..).map(|j| (j, sums[j].take().unwrap_or_default())));
    }
    Ok(product)
}

/// `None` unless the rows of `a` are short enough for [`product_by_limbs`].
pub fn cost_by_limbs(a: &Matrix<BigInt>, b: &Matrix<BigInt>) -> Option<Cost> {
    (lift::height(&a.values) + (a.width as f64).log2() <= 62.0)
        .then(|| cost::matrix_product_by_limbs(a.size(), a.width, b.width, signed_limbs(b)))
}

/// How many digits from −2^63 up to 2^63 the longest entry has in base 2^64.
fn signed_limbs(matrix: &Matrix<BigInt>) -> usize {
    (lift::height(&matrix.values) as usize + 1) / 64 + 1
}

/// The product's entries, row by row, where the magnitudes in a row of `a` add up to at most 2^62.
/// Each limb of an entry is then one dot product and a carry.
pub fn product_by_limbs(
    a: &Matrix<BigInt>,
    b: &Matrix<BigInt>,
    context: &Context,
) -> Result<Vec<BigInt>> {
    let (inner, length) = (a.width, signed_limbs(b));
    let mut digits = vec![0; b.width * length * inner];
    for (k, j, value) in b.entries() {
        let (mut limbs, mut carry) = (value.iter_u64_digits().map(i128::from), 0);
        for place in j * length..(j + 1) * length {
            let limb = limbs.next().unwrap_or(0);
            carry += if value.is_negative() { -limb } else { limb };
            digits[place * inner + k] = carry as i64;
            carry = (carry - i128::from(carry as i64)) >> 64;
        }
    }
    let (mut row, mut limbs) = (vec![0; inner], vec![0; length + 1]);
    let mut values = vec![BigInt::ZERO; a.size() * b.width];
    for (i, values) in values.chunks_mut(b.width.max(1)).enumerate() {
        context.report("multiplying matrices", i as u64, Some(a.size() as u64))?;
        row.fill(0);
        a.row(i).for_each(|(k, value)| row[k] = value.to_i64().expect("the entry is short"));
        for (j, value) in values.iter_mut().enumerate() {
            let mut carry = 0;
            for (place, limb) in (j * length..).zip(&mut limbs[..length]) {
                carry += dot_signed(&row, &digits[place * inner..]);
                (*limb, carry) = (carry as u64, carry >> 64);
            }
            limbs[length] = carry as u64;
            integer::assign_twos_complement(value, &mut limbs);
        }
    }
    Ok(values)
}

/// The job of a dense product, whose entries the Cauchy–Schwarz inequality bounds.
pub fn product_images<'a, R: Ring>(a: &'a Matrix<R>, b: &'a Matrix<R>) -> Images<'a, R> {
    Images {
        task: "multiplying matrices",
        operands: [a, b],
        outputs: a.size().saturating_mul(b.width),
        bound: a.longest_row() + b.column_bounds().fold(Bound::default(), Bound::max),
        image: cost::dense_matrix_product(a.size(), a.width, b.width),
    }
}

/// Runs [`product_images`].
pub fn product_by_images<R: Ring>(images: &Images<R>, context: &Context) -> Result<Matrix<R>> {
    let [(height, inner), (_, width)] = images.operands.map(Matrix::shape);
    let image =
        |field, [a, b]: [Vec<u64>; 2]| Some(product_mod(field, [height, inner, width], &a, &b));
    let values = images.run(image, context)?.expect("every prime gives an image");
    Ok(Matrix::from_dense((height, width), values))
}

fn product_mod(field: Field, [height, inner, width]: [usize; 3], a: &[u64], b: &[u64]) -> Vec<u64> {
    let column = |j| (0..inner).map(|k| b[k * width + j]).collect_vec();
    let (columns, mut product) = ((0..width).map(column).collect_vec(), Vec::new());
    for row in (0..height).map(|i| &a[i * inner..][..inner]) {
        product.extend(columns.iter().map(|column| dot_mod(field, row, column)));
    }
    product
}
