//! The public operations, against their definitions.

use std::ops::ControlFlow;

use super::*;
use crate::testing::{check, q};
use crate::{Context, Error, ErrorKind, Limit, Progress};

fn fractions<T: Entry>(matrix: &Matrix<T>) -> Matrix<T::Fraction> {
    matrix.map(|_, _, value| {
        let (numerator, denominator) = value.parts();
        T::Fraction::from_parts(numerator.clone(), denominator.unwrap_or(&Domain::unit()))
    })
}

/// The reduced row echelon form and its pivots, as at school.
fn reduce_naive<F: Entry>(matrix: &Matrix<F>) -> (Matrix<F>, Vec<usize>) {
    let (mut rows, mut pivots) = (matrix.to_rows(), Vec::new());
    for j in 0..matrix.width {
        let rank = pivots.len();
        let Some(found) = (rank..rows.len()).find(|&i| !rows[i][j].vanishes()) else { continue };
        rows.swap(rank, found);
        let (numerator, denominator) = rows[rank][j].parts();
        let inverse = F::from_parts(denominator.unwrap().clone(), numerator);
        let pivot_row: Vec<F> = rows[rank].iter().map(|value| value.times(&inverse)).collect();
        for row in &mut rows {
            let cleared = |(own, other): (&F, &F)| own.clone().plus(-other.times(&row[j]));
            *row = row.iter().zip(&pivot_row).map(cleared).collect();
        }
        rows[rank] = pivot_row;
        pivots.push(j);
    }
    (Matrix::from_dense(matrix.shape(), rows.concat()), pivots)
}

fn any_shape<T: Drawn>(random: &mut Random, most: usize) {
    let (height, width) = (random.below(most), random.below(most));
    let matrix = deficient::<T>(random, height, width);
    let (reduced, pivots) = reduce_naive(&fractions(&matrix));
    let (form, denominator) = matrix.echelon_form().unwrap();
    assert_eq!(fractions(&form), reduced.scale(&fractions(&column(&[denominator]))[(0, 0)]));
    assert_eq!([&matrix, &matrix.transpose()].map(|m| m.rank().unwrap()), [pivots.len(); 2]);

    let kernel = matrix.kernel().unwrap();
    let ends = kernel.iter().map(|v| v.iter().rposition(|value| !value.vanishes()).unwrap());
    assert!(ends.eq((0..width).filter(|j| !pivots.contains(j))));
    assert!(kernel.iter().all(|v| product_naive(&matrix, &column(v)).values.is_empty()));

    let reachable = product_naive(&matrix, &any(random, width, 1));
    assert_eq!(&matrix * matrix.transpose(), product_naive(&matrix, &matrix.transpose()));
    for right in [reachable, any(random, height, 1)] {
        let columns = [matrix.transpose().to_rows(), right.transpose().to_rows()].concat();
        let joined = Matrix::from_dense((width + 1, height), columns.concat());
        match matrix.solution(&right.to_rows().concat()).unwrap() {
            Some(v) => {
                assert_eq!(product_naive(&fractions(&matrix), &column(&v)), fractions(&right))
            }
            None => assert!(reduce_naive(&fractions(&joined)).1.len() > pivots.len()),
        }
    }
    if height > 0 {
        assert_eq!(
            [format!("{matrix}").parse(), format!("{matrix:#}").parse()],
            [Ok(matrix.clone()), Ok(matrix)]
        );
    }
}

fn square<T: Drawn>(random: &mut Random, most: usize) {
    let size = random.below(most);
    let (matrix, right) = (deficient::<T>(random, size, size), any::<T>(random, size, 1));
    let determinant = by_cofactors(&matrix.to_rows());
    assert_eq!(matrix.determinant().unwrap().parts(), determinant.parts());
    assert_eq!(matrix.pow(3).unwrap(), product_naive(&matrix, &product_naive(&matrix, &matrix)));
    let (solved, inverse) = (matrix.solve(&right.to_rows().concat()), matrix.inverse());
    if determinant.vanishes() {
        return assert_eq!([solved.err(), inverse.err()], [const { Some(Error::Singular) }; 2]);
    }
    let (numerators, denominator) = solved.unwrap();
    assert_eq!(denominator.parts(), determinant.parts());
    assert_eq!(product_naive(&matrix, &column(&numerators)), right.scale(&determinant));
    let inverse = inverse.unwrap();
    assert_eq!(product_naive(&fractions(&matrix), &inverse), Matrix::identity(size));
    assert_eq!(inverse, inverse.map(|_, _, value| value.clone().canonical()));
}

#[test]
fn matrices_of_any_shape_match_school_elimination() {
    check(120, |random| any_shape::<BigInt>(random, 8));
    check(60, |random| any_shape::<BigRational>(random, 7));
    check(30, |random| any_shape::<ZPoly>(random, 5));
    check(20, |random| any_shape::<RationalFunction>(random, 4));
}

#[test]
fn square_matrices_match_their_definitions() {
    check(120, |random| square::<BigInt>(random, 7));
    check(60, |random| square::<BigRational>(random, 6));
    check(30, |random| square::<ZPoly>(random, 5));
    check(20, |random| square::<RationalFunction>(random, 4));
}

#[test]
fn large_dense_matrices_give_known_answers() {
    let hilbert = Matrix::from_fn(40, 40, |i, j| q(&format!("1/{}", i + j + 1)));
    let inverse = hilbert.inverse().unwrap();
    assert_eq!(inverse.entries().map(|entry| entry.2).sum::<BigRational>(), q("1600"));
    assert_eq!(&hilbert * inverse, Matrix::identity(40));

    // Smith's determinant: that of the gcds is the product of the totients.
    let gcds = Matrix::from_fn(90, 90, |i, j| num_integer::gcd(i + 1, j + 1));
    let totient = |n: usize| (1..=n).filter(|&k| num_integer::gcd(n, k) == 1).count();
    assert_eq!(gcds.determinant().unwrap(), (1..=90).map(totient).product::<BigInt>());

    let cubes = Matrix::from_fn(70, 70, |i, j| (i + j + 1).pow(3));
    assert_eq!((cubes.rank(), cubes.determinant()), (Ok(4), Ok(BigInt::ZERO)));
    assert_eq!(cubes.kernel().unwrap()[0][..6], [1, -4, 6, -4, 1, 0].map(BigInt::from));
}

#[test]
fn kernels_and_echelon_forms_are_normalised() {
    let integers = Matrix::new([[-4, 6, 8]]).unwrap();
    assert_eq!(Matrix::new(integers.kernel().unwrap()), "[[3, 2, 0], [2, 0, 1]]".parse());
    assert_eq!(integers.echelon_form(), Ok(("[[2, -3, -4]]".parse().unwrap(), 2.into())));
    let fractions = Matrix::<BigRational>::from(integers);
    assert_eq!(Matrix::new(fractions.kernel().unwrap()), "[[3/2, 1, 0], [2, 0, 1]]".parse());
    assert_eq!(fractions.echelon_form(), Ok(("[[1, -3/2, -2]]".parse().unwrap(), q("1"))));
    let unreduced = BigRational::new_raw(2.into(), (-4).into());
    assert_eq!(Matrix::new([[unreduced]]), "[[-1/2]]".parse());
}

#[test]
fn misshapen_input_is_named() {
    let wide = Matrix::new([[1, 2, 3], [4, 5, 6]]).unwrap();
    let message = |error: Option<Error>| {
        assert_eq!(error.as_ref().map(Error::kind), Some(ErrorKind::InvalidInput));
        error.unwrap().to_string()
    };
    assert_eq!(
        message(wide.determinant().err()),
        "only a square matrix has a determinant, and this one is 2 × 3"
    );
    let right = [BigInt::ZERO; 2];
    let errors = [wide.inverse().err(), wide.pow(2).err(), wide.solve(&right).err()];
    assert!(errors.into_iter().all(|error| message(error).contains("square")));
    assert!(message(wide.characteristic_polynomial().err()).contains("square"));
    assert!(message(wide.try_mul(&wide).err()).contains("2 × 3 and 2 × 3 cannot be multiplied"));
    assert!(message(wide.try_sub(&wide.transpose()).err()).contains("2 × 3 and 3 × 2"));
    assert_eq!(message(wide.solution(&[]).err()), "expected 2 entries, found 0");
    assert_eq!(message(Matrix::new([vec![1, 2], vec![3]]).err()), "expected 2 entries, found 1");
}

#[test]
fn faults_in_text_have_their_place() {
    let place = |text: &str| text.parse::<Matrix<BigInt>>().unwrap_err().span().unwrap();
    assert_eq!(place("[[1, 2], [3]]"), 9..12);
    assert_eq!(place("[[1, 1/2]]"), 5..8);
    assert_eq!(place("[1, 2]"), 1..1);
    assert_eq!(place("[[1] [2]]"), 5..5);
    assert_eq!(place("[[1]] é"), 6..8);
    assert_eq!(place("[[1"), 3..3);
    let matrix: Matrix<BigInt> = " [ [1, -20,],\r\n [2^9, 4], ] ".parse().unwrap();
    assert_eq!(format!("{matrix:#}"), "[[  1, -20],\n [512,   4]]");
}

#[test]
fn limits_and_observers_reach_every_method() {
    let tight = Context::new().limit(Limit::Work, 100);
    let impatient = Context::new().observer(|_: &Progress| ControlFlow::Break(()));
    for size in [2, 20, 60] {
        let matrix = Matrix::from_fn(size, size, |i, j| (i * i * j + 7 * j * j + i) % 101 + 1);
        for (context, kind) in [(&tight, ErrorKind::Limit), (&impatient, ErrorKind::Cancelled)] {
            let errors = [
                matrix.determinant_with(context).err(),
                matrix.inverse_with(context).err(),
                matrix.rank_with(context).err(),
                matrix.kernel_with(context).err(),
                matrix.pow_with(2, context).err(),
                matrix.characteristic_polynomial_with(context).err(),
            ];
            assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(kind); 6]);
        }
    }
    let (growing, shear) = (Matrix::new([[1, 1], [1, 0]]), Matrix::new([[1, 1], [0, 1]]));
    assert_eq!(growing.unwrap().pow(u64::MAX).unwrap_err().limit(), Some(Limit::Memory));
    assert_eq!(shear.unwrap().pow(u64::MAX).unwrap()[(0, 1)], u64::MAX.into());
}
