//! Lattice reduction and Gram determinants, against fraction-free elimination.

use itertools::Itertools;
use num_bigint::BigInt;

use super::Lattice;
use super::gram::leading_minors;
use crate::arith::integer;
use crate::base::context::Context;
use crate::base::meter::Meter;
use crate::lift;
use crate::testing::{Random, check};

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
