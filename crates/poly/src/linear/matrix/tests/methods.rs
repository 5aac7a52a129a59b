//! Each fast method, called directly, against its naive twin.

use super::super::cramer::{Denominator, Solved, Systems};
use super::super::ring::Ring;
use super::super::{bareiss, characteristic, echelon, product, words};
use super::*;
use crate::Context;
use crate::arith::integer;
use crate::testing::{check, check_all_paths};

/// A matrix, up to five right sides, and what Bareiss's elimination makes of them.
fn systems<R: Ring + Drawn>(random: &mut Random, most: usize) -> (Matrix<R>, Matrix<R>, Solved<R>) {
    let (size, count) = (1 + random.below(most), random.pick(&[0, 1, 1, 5]));
    let (matrix, mut rights) = (deficient(random, size, size), any(random, count, size));
    if random.below(4) == 0 {
        rights = product_naive(&rights, &matrix.transpose());
    }
    let solved = bareiss::solve(&matrix, &rights, &Context::new()).unwrap();
    (matrix, rights, solved)
}

#[test]
fn primes_and_points_match_elimination() {
    fn property<R: Ring + Drawn>(random: &mut Random, most: usize) {
        let (matrix, rights, solved) = systems::<R>(random, most);
        let systems = Systems::new(&matrix, &rights);
        assert_eq!(systems.by_images(&Context::new()).unwrap(), solved);
        let parts = solved.numerators.iter().chain([&solved.denominator]);
        assert!(parts.flat_map(R::integers).all(|c| integer::log2(c) <= systems.bound.bits));
    }
    check_all_paths(100, |random| property::<BigInt>(random, 9));
    check(100, |random| property::<ZPoly>(random, 4));
}

#[test]
fn lifting_matches_elimination() {
    check(400, |random| {
        let (matrix, rights, solved) = systems::<BigInt>(random, 10);
        let lift =
            |wanted| Systems::new(&matrix, &rights).by_dixon(wanted, &Context::new()).unwrap();
        let Some((cramer, least)) = lift(Denominator::Determinant).zip(lift(Denominator::Any))
        else {
            return assert!((&solved.denominator % crate::lift::prime(0)).vanishes());
        };
        assert_eq!(cramer, solved);
        if let Some(factor) = integer::div_exact(&solved.denominator, &least.denominator) {
            assert!(echelon::common_divisor(&least.denominator, &least.numerators).is_unity());
            assert_eq!(least.expanded(&factor), solved);
        } else {
            assert_eq!([&least, &solved], [&Solved::singular(); 2]);
        }
    });
}

#[test]
fn words_match_elimination_or_give_up() {
    check(600, |random| {
        let (matrix, rights, solved) = systems::<BigInt>(random, 5);
        match words::solve(&matrix, &rights) {
            Some(found) => assert_eq!(found, solved),
            None => assert!((matrix.minor_bounds().all + rights.longest_row()).bits > 60.0),
        }
    });
    let extreme = Matrix::new([[0, i64::MIN], [1, i64::MIN]]).unwrap();
    assert_eq!(extreme.determinant().unwrap(), BigInt::from(1) << 63);
}

#[test]
fn the_bound_covers_a_matrix_that_attains_it() {
    let sign = |i: usize, j: usize| 1 - 2 * ((i & j).count_ones() as i32 % 2);
    for bits in [0, 63, 64, 3000] {
        let hadamard = Matrix::from_fn(16, 16, |i, j| BigInt::from(sign(i, j)) << bits);
        let slack = hadamard.minor_bounds().all.bits - (32 + 16 * bits) as f64;
        assert!((0.0..0.01).contains(&slack));
        assert_eq!(hadamard.determinant().unwrap(), BigInt::from(1) << (32 + 16 * bits));
    }
}

#[test]
fn modular_echelon_forms_match_gauss_jordan() {
    fn property<R: Ring + Drawn>(random: &mut Random, most: usize) {
        let (height, width, context) = (random.below(most), random.below(most), Context::new());
        let matrix = deficient::<R>(random, height, width);
        let expected = echelon::gauss_jordan(&matrix, &context).unwrap().in_lowest_terms();
        assert_eq!(echelon::echelon(&matrix, &context).unwrap().in_lowest_terms(), expected);
        assert_eq!(matrix.rank().unwrap(), expected.pivots.len());
    }
    check(300, |random| property::<BigInt>(random, 12));
    check(60, |random| property::<ZPoly>(random, 6));
}

#[test]
fn both_products_match_the_definition() {
    fn property<R: Ring + Drawn>(random: &mut Random) {
        let ([height, inner, width], context) =
            ([(); 3].map(|()| random.below(11)), Context::new());
        let (a, b) = (any::<R>(random, height, inner), any(random, inner, width));
        let (images, expected) = (product::product_images(&a, &b), product_naive(&a, &b));
        assert_eq!(product::product_by_images(&images, &context).unwrap(), expected);
        assert_eq!(product::product_schoolbook(&a, &b, &context).unwrap(), expected);
    }
    check_all_paths(100, property::<BigInt>);
    check(100, property::<ZPoly>);
}

#[test]
fn products_by_limbs_match_the_definition() {
    check(300, |random| {
        let [height, inner, width] = [4, 20, 4].map(|most| random.below(most));
        let (short, long) =
            (random.pick(&[1, 57, 58, 62]), random.pick(&[1, 62, 63, 64, 127, 128]));
        // Entries of one sign and the greatest magnitude make the largest sums.
        let is_extreme = random.below(3) == 0;
        let mut entry =
            |bits| if is_extreme { (BigInt::from(1) << bits) - 1 } else { random.integer(bits) };
        let a = Matrix::from_fn(height, inner, |_, _| entry(short));
        let b = Matrix::from_fn(inner, width, |_, _| entry(long));
        if product::cost_by_limbs(&a, &b).is_some() {
            let values = product::product_by_limbs(&a, &b, &Context::new()).unwrap();
            assert_eq!(Matrix::from_dense((height, width), values), product_naive(&a, &b));
        }
    });
}

#[test]
fn characteristic_polynomials_are_determinants() {
    fn property<T: Drawn>(random: &mut Random, most: usize) {
        let (size, context) = (random.below(most), Context::new());
        let (matrix, point) = (deficient::<T>(random, size, size), T::draw(random, 20));
        let coefficients = characteristic::by_leverrier(&matrix, &context).unwrap();
        let lifted = characteristic::by_images(&matrix, &context).unwrap();
        assert_eq!(column(&lifted), column(&coefficients));
        let value = lifted.into_iter().rfold(T::default(), |sum, c| sum.times(&point).plus(c));
        let shifted = Matrix::identity(size).scale(&point) - matrix;
        assert_eq!(value.parts(), shifted.determinant().unwrap().parts());
    }
    check(150, |random| property::<BigInt>(random, 9));
    check(60, |random| property::<BigRational>(random, 6));
    check(40, |random| property::<ZPoly>(random, 5));
    check(15, |random| property::<RationalFunction>(random, 4));
}
