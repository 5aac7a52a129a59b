//! What square matrices have always done.

use super::*;
use crate::Error;
use crate::testing::check;

#[test]
fn elimination_matches_cofactor_expansion() {
    check(300, |random| {
        let (size, longest) = (random.below(6), random.pick(&[2, 3]));
        let mut row = |_| {
            let entry = |_| {
                let length = random.below(longest);
                random.zpoly(length, 3)
            };
            (0..size).map(entry).collect::<Vec<_>>()
        };
        let (right, rows) = (row(0), (0..size).map(row).collect::<Vec<_>>());
        let (matrix, expected) = (Matrix::from_rows(rows.clone()).unwrap(), by_cofactors(&rows));
        assert_eq!(matrix.determinant().unwrap(), expected);
        let Ok((numerators, determinant)) = matrix.solve(&right) else {
            return assert!(expected.is_zero() && matrix.solve(&right) == Err(Error::Singular));
        };
        assert_eq!(determinant, expected);
        for (row, right) in rows.iter().zip(right) {
            assert_eq!(
                row.iter().zip(&numerators).fold(ZPoly::zero(), |sum, (a, b)| sum + a * b),
                right * &determinant
            );
        }
    });
}

#[test]
fn a_long_band_is_solved_within_the_default_limits() {
    let size = 20_000usize;
    let row = |s: usize| {
        [(s.wrapping_sub(1), -1), (s, 2), (s + 1, -1)].into_iter().filter(|e| e.0 < size)
    };
    let matrix =
        Matrix::from_sparse_rows((0..size).map(|s| row(s).map(|(k, v)| (k, BigInt::from(v)))))
            .unwrap();
    let (numerators, determinant) = matrix.solve(&vec![BigInt::from(2); size]).unwrap();
    assert_eq!((&numerators[0], determinant), (&(size * (size + 1)).into(), (size + 1).into()));
}

#[test]
fn wrong_shapes_are_named() {
    let one = || BigInt::from(1);
    assert_eq!(Matrix::from_rows([[one(), one()]]), Err(Error::Shape { expected: 1, found: 2 }));
    assert_eq!(
        Matrix::from_rows([[one()]]).unwrap().solve(&[]),
        Err(Error::Shape { expected: 1, found: 0 })
    );
}

#[test]
fn entry_types_are_inferred_and_shown_as_before() {
    let matrix: Matrix<BigInt> =
        Matrix::from_rows([[0, 2], [3, 1]].map(|row| row.map(Into::into))).unwrap();
    assert_eq!(format!("{matrix:?}"), "Matrix { rows: [{1: 2}, {0: 3, 1: 1}] }");
    let outside = Matrix::from_sparse_rows([[(1, ZPoly::zero())]]);
    assert_eq!(outside, Err(Error::Shape { expected: 1, found: 2 }));
}
