//! Lattice reduction and Gram determinants, against fraction-free elimination.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use super::Lattice;
use super::exact::reduce_exactly;
use super::gram::leading_minors;
use super::long::{short_kernel, steer};
use crate::arith::{integer, rational};
use crate::base::context::Context;
use crate::base::meter::Meter;
use crate::testing::{Random, check, q};
use crate::{Matrix, lift};

fn minors_by_elimination(rows: &[Vec<i64>]) -> Vec<BigInt> {
    let inner = |a: &[i64], b: &[i64]| a.iter().zip(b).map(|(a, b)| BigInt::from(*a) * b).sum();
    let mut gram: Vec<Vec<BigInt>> =
        rows.iter().map(|a| rows.iter().map(|b| inner(a, b)).collect()).collect();
    let mut minors = vec![BigInt::from(1)];
    for k in 0..rows.len() {
        for (i, j) in (k + 1..rows.len()).cartesian_product(k + 1..rows.len()) {
            gram[i][j] = (&gram[i][j] * &gram[k][k] - &gram[i][k] * &gram[k][j]) / &minors[k];
        }
        minors.push(gram[k][k].clone());
    }
    minors
}

/// The identity, beside one column of long numbers.
fn knapsack(random: &mut Random) -> Vec<Vec<i64>> {
    let count = 1 + random.below(16);
    let row =
        |k| (0..count).map(|j| i64::from(j == k)).chain([random.between(0, 1 << 40)]).collect();
    (0..count).map(row).collect()
}

#[test]
fn gram_determinants_agree_with_elimination() {
    let context = Context::new();
    let agree = |rows: &[Vec<i64>]| {
        assert_eq!(leading_minors(rows, &Meter::new(&context)), Ok(minors_by_elimination(rows)));
    };
    check(50, |random| agree(&knapsack(random)));
    agree(&[vec![lift::prime(0) as i64, 0], vec![3, 4]]);
}

#[test]
fn reduction_keeps_the_volume_and_evens_the_basis() {
    let context = Context::new();
    check(50, |random| {
        let rows = knapsack(random);
        let mut lattice = Lattice { rows: rows.clone() };
        assert!(lattice.reduce(&Meter::new(&context)).unwrap().is_some());
        for row in &lattice.rows {
            let terms = rows.iter().zip(row).map(|(old, c)| BigInt::from(old[rows.len()]) * c);
            assert_eq!(terms.sum::<BigInt>(), row[rows.len()].into());
        }
        let minors = minors_by_elimination(&lattice.rows);
        assert_eq!(minors.last(), minors_by_elimination(&rows).last());
        for (a, b, c) in minors.iter().map(integer::log2).tuple_windows() {
            assert!(c - b > b - a - 1.0, "a squared length falls by more than half");
        }
    });
}

#[test]
fn pruning_is_exact_where_doubles_cannot_tell() {
    let context = Context::new();
    let length = (1 << 40) + 1;
    for (slack, kept) in [(0, 2), (1, 1)] {
        let mut lattice = Lattice { rows: vec![vec![3, 0], vec![1, length]] };
        lattice.prune((length as u128).pow(2) - slack, &Meter::new(&context)).unwrap();
        assert_eq!(lattice.rows.len(), kept);
    }
}

fn gram_determinant(rows: &[Vec<BigInt>]) -> BigInt {
    let matrix = Matrix::new(rows).unwrap();
    (&matrix * matrix.transpose()).determinant().unwrap()
}

/// Both of Lovász's conditions, by the Gram–Schmidt process in fractions.
fn assert_reduced(rows: &[Vec<BigInt>]) {
    let inner = |a: &[BigRational], b: &[BigRational]| {
        a.iter().zip(b).fold(q("0"), |sum, (a, b)| rational::add(&sum, &rational::mul(a, b)))
    };
    let mut frame: Vec<Vec<BigRational>> = Vec::new();
    for row in rows {
        let mut rest: Vec<BigRational> = row.iter().cloned().map(Into::into).collect();
        for (j, axis) in frame.iter().enumerate() {
            let square = inner(axis, axis);
            if j + 1 == frame.len() {
                let share = rational::quotient(&inner(&rest, &rest), &square);
                assert!(rational::cmp(&share, &q("98/100")).is_ge());
            }
            let mu = rational::quotient(&inner(&rest, axis), &square);
            assert!(rational::cmp(&mu.abs(), &q("1/2")).is_le());
            let project = |(r, a)| rational::sub(r, &rational::mul(a, &mu));
            rest = rest.iter().zip(axis).map(project).collect();
        }
        frame.push(rest);
    }
}

fn is_in_lattice(basis: &Matrix<BigInt>, vector: &[BigInt]) -> bool {
    let weights = basis.transpose().solution(vector).unwrap();
    weights.is_some_and(|weights| weights.iter().all(BigRational::is_integer))
}

#[test]
fn long_lattices_are_reduced_with_and_without_steering() {
    let context = Context::new();
    check(60, |random| {
        let (count, bits) = (1 + random.below(6), random.pick(&[2, 30, 70, 300]));
        let (extra, is_knapsack) = (random.below(3), random.pick(&[false, true]));
        let entry = |i, j| match is_knapsack && j < count {
            true => BigInt::from(i == j),
            false => random.integer(bits),
        };
        let basis = Matrix::from_fn(count, count + extra, entry);
        let (mut steered, mut plain, meter) =
            (basis.to_rows(), basis.to_rows(), Meter::new(&context));
        steer(&mut steered, &meter).unwrap();
        let steered = reduce_exactly(&mut steered, &meter).map(|_| steered);
        if basis.rank().unwrap() < count {
            return assert!(steered.unwrap_err().to_string().contains("dependent"));
        }
        reduce_exactly(&mut plain, &meter).unwrap();
        for rows in [steered.unwrap(), plain] {
            assert_reduced(&rows);
            assert!(rows.iter().all(|row| is_in_lattice(&basis, row)));
            assert_eq!(gram_determinant(&rows), gram_determinant(&basis.to_rows()));
        }
    });
}

#[test]
fn a_kernel_lattice_holds_every_integer_solution() {
    check(60, |random| {
        let (count, unknowns, bits) =
            (1 + random.below(4), 1 + random.below(6), random.pick(&[2, 90]));
        let equations = Matrix::from_fn(count, unknowns, |_, _| random.integer(bits));
        let rows = short_kernel(&equations.to_rows(), &Context::new()).unwrap();
        assert_eq!(rows.len(), unknowns - equations.rank().unwrap());
        assert_reduced(&rows);
        let basis = Matrix::from_fn(rows.len(), unknowns, |i, j| &rows[i][j]);
        assert_eq!((&equations * basis.transpose()).entries().count(), 0);
        // No integer vector is left out exactly if the largest minors are coprime.
        let minor = |columns: Vec<usize>| {
            Matrix::from_fn(rows.len(), rows.len(), |i, j| &rows[i][columns[j]])
                .determinant()
                .unwrap()
        };
        let minors = (0..unknowns).combinations(rows.len()).map(minor);
        assert_eq!(minors.fold(BigInt::ZERO, |all, next| integer::gcd(&all, &next)), 1.into());
    });
}

#[test]
fn a_short_rule_stands_out_from_too_few_equations() {
    // Apéry's numbers: n³·a(n) = (34n³ − 51n² + 27n − 5)·a(n−1) − (n − 1)³·a(n−2).
    let mut a = vec![BigInt::from(1), BigInt::from(5)];
    for n in 2..62usize {
        let middle = &a[n - 1] * (34 * n.pow(3) + 27 * n - 51 * n * n - 5);
        a.push((middle - &a[n - 2] * (n - 1).pow(3)) / n.pow(3));
    }
    let entry = |i: usize, j: usize| &a[59 + i - j / 4] * (59 + i).pow(j as u32 % 4);
    let rows = short_kernel(&Matrix::from_fn(3, 12, entry).to_rows(), &Context::new()).unwrap();
    let rule: Vec<BigInt> = rows[0].iter().map(|c| c * &rows[0][3]).collect();
    assert_eq!(rule, [0, 0, 0, 1, 5, -27, 51, -34, -1, 3, -3, 1].map(BigInt::from));
}
