mod interface;
mod methods;
mod square;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::entry::Domain;
use super::{Entry, Matrix};
use crate::testing::Random;
use crate::{RationalFunction, ZPoly};

/// An entry type that the properties can draw from.
trait Drawn: Entry {
    fn draw(random: &mut Random, bits: u64) -> Self;
}

impl Drawn for BigInt {
    fn draw(random: &mut Random, bits: u64) -> Self {
        random.integer(bits)
    }
}

impl Drawn for BigRational {
    fn draw(random: &mut Random, bits: u64) -> Self {
        random.rational(bits)
    }
}

impl Drawn for ZPoly {
    fn draw(random: &mut Random, bits: u64) -> Self {
        let length = random.below(4);
        // Roots at the first points make the matrix singular there.
        random.zpoly(length, bits)
            * ZPoly::from_iter(random.pick(&[[1, 0], [1, 0], [0, 1], [-1, 1]]))
    }
}

impl Drawn for RationalFunction {
    fn draw(random: &mut Random, bits: u64) -> Self {
        let denominator = ZPoly::from_iter([random.between(-2, 2), random.pick(&[1, -3])]);
        Self::new(ZPoly::draw(random, bits.min(4)), denominator).unwrap()
    }
}

/// Dense or sparse, sometimes with a row that vanishes modulo our first primes.
fn any<T: Drawn>(random: &mut Random, height: usize, width: usize) -> Matrix<T> {
    let (bits, one_in) = (random.pick(&[1, 8, 8, 31, 49, 50, 64, 130]), random.pick(&[1, 1, 1, 3]));
    let entry = |_| if random.below(one_in) == 0 { T::draw(random, bits) } else { T::default() };
    let matrix = Matrix::from_dense((height, width), (0..height * width).map(entry).collect());
    let (row, factor) = (random.below(3 * height + 1), whole::<T>(random.aimed(210)));
    matrix.map(|i, _, value| if i == row { value.times(&factor) } else { value.clone() })
}

/// As [`any`], but often of low rank.
fn deficient<T: Drawn>(random: &mut Random, height: usize, width: usize) -> Matrix<T> {
    match random.below(2 * height.min(width) + 2) {
        rank if rank < height.min(width) => {
            product_naive(&any(random, height, rank), &any(random, rank, width))
        }
        _ => any(random, height, width),
    }
}

fn whole<T: Entry>(value: impl Into<BigInt>) -> T {
    T::from_whole(super::ring::Ring::from_integer(value.into()))
}

fn product_naive<T: Entry>(a: &Matrix<T>, b: &Matrix<T>) -> Matrix<T> {
    let entry =
        |i, j| (0..a.width).map(|k| a[(i, k)].times(&b[(k, j)])).fold(T::default(), T::plus);
    let row = |i| (0..b.width).map(move |j| (j, entry(i, j)));
    Matrix::from_sorted(b.width, (0..a.size()).map(row))
}

fn column<T: Entry>(values: &[T]) -> Matrix<T> {
    Matrix::from_dense((values.len(), 1), values.to_vec())
}

fn by_cofactors<T: Domain>(rows: &[Vec<T>]) -> T {
    let Some((first, rest)) = rows.split_first() else { return T::unit() };
    let minor =
        |k: usize| rest.iter().map(|row| [&row[..k], &row[k + 1..]].concat()).collect::<Vec<_>>();
    let add = |sum: T, k: usize| first[k].times(&by_cofactors(&minor(k))).plus(-sum);
    (0..first.len()).rev().fold(T::default(), add)
}
