//! Holonomic sequences, against their terms computed one by one in fractions.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use cfinite_poly::kernel::integer;
use cfinite_poly::kernel::testing::{Random, check};
use cfinite_poly::{BigInt, BigRational, Context, ErrorKind, Progress, ZPoly};
use itertools::Itertools;
use num_traits::Zero;

use super::residues::Ring;
use super::{Holonomic, exact_residues};
use crate::{CFinite, Error, Reader};

const MOTZKIN: &str = "(n+2)a(n) = (2n+1)a(n-1) + (3n-3)a(n-2), a(0) = 1, a(1) = 1";

fn read(text: &str) -> Holonomic {
    text.parse().unwrap()
}

/// A sequence that may have a transient and singular indices, and its first `count` terms.
fn planted(
    random: &mut Random,
    most_order: usize,
    most_degree: usize,
    count: usize,
) -> (Holonomic, Vec<BigRational>) {
    let (order, offset) = (random.below(most_order + 1), random.between(-3, 3));
    let mut small =
        || (0..=random.below(most_degree + 1)).map(|_| random.between(-4, 4)).collect::<ZPoly>();
    let mut rule = (0..=order).map(|_| small()).collect_vec();
    if rule[0].is_zero() {
        rule[0] = ZPoly::new([-random.between(0, 9), 1]);
    }
    let (given, mut terms, mut values) = (order.max(1) + random.below(3), Vec::new(), Vec::new());
    for n in (offset..).take(count) {
        let at = |p: &ZPoly| p.evaluate(n).unwrap();
        if terms.len() < given || at(&rule[0]).is_zero() {
            terms.push(BigRational::new(
                random.between(-5, 5).into(),
                random.pick(&[1, 1, 2]).into(),
            ));
            values.push((n, terms[terms.len() - 1].clone()));
        } else {
            let sum: BigRational =
                rule[1..].iter().zip(terms.iter().rev()).map(|(p, a)| at(p) * a).sum();
            terms.push(-sum / at(&rule[0]));
        }
    }
    (Holonomic::from_recurrence(rule, values).unwrap(), terms)
}

fn first_terms(sequence: &Holonomic, count: usize) -> Vec<BigRational> {
    sequence.terms(sequence.offset(), count).unwrap()
}

#[test]
fn near_and_far_terms_follow_the_rule() {
    check(12, |random| {
        let (a, terms) = planted(random, 3, 2, 120);
        assert_eq!(first_terms(&a, 120), terms);
        for skipped in [1, 40, 117] {
            assert_eq!(
                a.terms(a.offset() + skipped as i64, 3).unwrap(),
                terms[skipped..][..3],
                "{a}"
            );
        }
    });
}

#[test]
fn jumps_over_many_blocks_and_with_long_coefficients_agree_with_steps() {
    let long = "(10^40n+1)a(n) = (n^9-3)a(n-1) + a(n-2), a(0) = 1, a(1) = 2";
    for (text, index) in [(MOTZKIN, 6000), ("harmonic(n)", 900), ("(-1)^n/n!", 1500), (long, 90)] {
        let a = read(text);
        assert_eq!(a.term(index).unwrap(), a.terms(0, index as usize + 1).unwrap()[index as usize]);
    }
}

#[test]
fn residues_are_those_of_the_exact_terms() {
    let moduli = [1.into(), 7.into(), 1000.into(), 1_000_003.into(), (BigInt::from(1) << 89) - 1];
    check(20, |random| {
        let ((a, terms), modulus) = (planted(random, 3, 2, 60), random.pick(&moduli));
        for skipped in [0, 13, 57] {
            let residues = a.terms_mod(a.offset() + skipped as i64, 3, &modulus);
            assert_eq!(residues, exact_residues(&terms[skipped..][..3], &modulus), "{a}");
        }
    });
    assert_eq!(read(MOTZKIN).terms_mod(1000, 1, 1_000_000_007).unwrap(), [898_068_982.into()]);
    // Derangements satisfy !n ≡ (−1)^(n−k)·!k modulo n − k.
    assert_eq!(
        read("subfactorial(n)").terms_mod(10_i64.pow(18) + 6, 1, 1000).unwrap(),
        [265.into()]
    );
}

#[test]
fn giant_steps_agree_with_single_ones() {
    check(12, |random| {
        let rule = (0..random.between(2, 4)).map(|_| random.zpoly(3, 70)).collect_vec();
        let modulus = BigInt::from(random.pick(&[998_244_353_u64, 1 << 40, (1 << 61) - 1, 1001]));
        let first = i128::from(random.between(-50, 50));
        let (all, context) = (first..first + i128::from(random.between(1, 300)), Context::new());
        let ring = Ring::new(&rule, &modulus, all.clone(), &context);
        let (giant, single) =
            (ring.by_giant_steps(all.clone()).unwrap(), ring.by_blocks(all).unwrap());
        assert_eq!((giant.matrix, giant.divisor), (single.matrix, single.divisor));
    });
}

#[test]
fn each_operation_gives_the_terms_that_it_stands_for() {
    check(25, |random| {
        let ((a, left), (b, right)) = (planted(random, 2, 1, 90), planted(random, 2, 1, 90));
        let (offset, count) = (a.offset().max(b.offset()), 40);
        let pairs = || {
            left[(offset - a.offset()) as usize..]
                .iter()
                .zip(&right[(offset - b.offset()) as usize..])
        };
        let expect =
            |result: Holonomic, offset: i64, terms: &mut dyn Iterator<Item = BigRational>| {
                let expected = (offset, terms.take(count).collect_vec());
                assert_eq!((result.offset(), first_terms(&result, count)), expected, "{a}; {b}");
            };
        expect(&a - &b, offset, &mut pairs().map(|(a, b)| a - b));
        expect(&a * &b, offset, &mut pairs().map(|(a, b)| a * b));
        let convolved = |n: usize| (0..=n).map(|k| &left[k] * &right[n - k]).sum();
        expect(a.cauchy(&b).unwrap(), a.offset() + b.offset(), &mut (0..).map(convolved));
        expect(a.partial_sums().unwrap(), a.offset(), &mut (0..).map(|n| left[..=n].iter().sum()));
        let (step, shift) = (random.between(1, 2), random.between(-4, 4));
        let start = (a.offset()..).find(|n| step * n + shift >= a.offset()).unwrap();
        let section =
            &mut (start..).map(|n| left[(step * n + shift - a.offset()) as usize].clone());
        expect(a.subsequence(step, shift).unwrap(), start, section);
    });
}

#[test]
fn forcing_terms_are_added_in() {
    check(15, |random| {
        let (forcing, right) = planted(random, 2, 1, 30);
        let first = forcing.offset() - 1;
        let rule = [ZPoly::new([20, 1]), ZPoly::new([random.between(-3, 3), 1])];
        let a = Holonomic::from_forced_recurrence(rule.clone(), &forcing, [(first, 3)]).unwrap();
        let terms = first_terms(&a, 31);
        assert_eq!(terms[0], BigRational::from_integer(3.into()));
        for (place, n) in (first + 1..).take(30).enumerate() {
            let at = |lag: usize| rule[lag].evaluate(n).unwrap() * &terms[place + 1 - lag];
            assert_eq!(at(0) + at(1), right[place]);
        }
    });
}

#[test]
fn text_and_differential_equations_read_back() {
    check(40, |random| {
        let (a, terms) = planted(random, 3, 2, 30);
        let again = read(&a.to_string());
        assert_eq!((again.offset(), first_terms(&again, 30)), (a.offset(), terms.clone()), "{a}");
        let equation = a.differential_equation().unwrap();
        if equation.coefficients().len() > 1 {
            let again = Reader::new().offset(a.offset()).holonomic(&equation.to_string());
            assert_eq!(again.map(|it| first_terms(&it, 30)), Ok(terms.clone()), "{equation}");
        }
        if a.offset() >= 0 {
            let (left, right) = (equation.coefficients().to_vec(), equation.right_side());
            let again = Holonomic::from_differential_equation(left, right, equation.values());
            assert_eq!(again.unwrap().terms(a.offset(), 30).unwrap(), terms, "{equation}");
        }
    });
}

#[test]
fn equality_and_hashes_do_not_depend_on_the_rule() {
    let longer = read("a(n) = (n+1)a(n-1) - (n-1)a(n-2), a(0) = 1, a(1) = 1");
    let (factorials, state) = (read("n!"), RandomState::new());
    assert_eq!((longer.order(), factorials.order()), (2, 1));
    assert_eq!(longer, factorials);
    assert_eq!(state.hash_one(&longer), state.hash_one(&factorials));
    assert_ne!(factorials, factorials.with_offset(1).unwrap());
    assert_ne!(factorials, read("n! + binomial(n, 40)"));
    assert_eq!(
        Holonomic::from(&"n*2^n".parse::<CFinite>().unwrap()),
        read("2^n*n!/(n!/(n+1)) - 2^n")
    );
}

#[test]
fn eighth_powers_of_binomials_have_order_four() {
    let sum = |n: u32| {
        let binomials = (0..=n).scan(BigInt::from(1), |next, k| {
            Some(std::mem::replace(next, &*next * (n - k) / (k + 1)))
        });
        binomials.map(|binomial| integer::pow(&binomial, 8)).sum::<BigInt>()
    };
    let guessed = super::guess((0..140).map(sum)).unwrap().sequence().unwrap();
    let least = guessed.least_order().unwrap();
    assert_eq!((guessed.order(), least.order(), least.degree()), (5, 4, 21));
    assert_eq!(least.term(200).unwrap(), sum(200).into());
}

#[test]
fn missing_and_contradictory_values_are_named() {
    let rule = || [ZPoly::new([-5, 1]), ZPoly::new([-1])];
    let with = |values: &[(i64, i32)]| Holonomic::from_recurrence(rule(), values.iter().copied());
    assert_eq!(with(&[(0, 1)]), Err(Error::ValueNeeded { index: 5, is_singular: true }));
    assert_eq!(with(&[(0, 1), (5, 2), (7, 2)]), Err(Error::Contradiction { index: 7 }));
    assert_eq!(
        with(&[(0, 0), (5, 2), (7, 1)]).unwrap().to_string(),
        "(n-5)*a(n) - a(n-1) = 0, a(0) = 0, a(5) = 2"
    );
    assert_eq!(with(&[]), Err(Error::NoTerms));
    let short = "a(n) = n*a(n-2), a(0) = 1".parse::<Holonomic>();
    assert_eq!(short, Err(Error::ValueNeeded { index: 1, is_singular: false }));
    let unsolvable = "x*A'(x) - A(x) = x, a(1) = 1".parse::<Holonomic>();
    assert_eq!(unsolvable.unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn long_work_is_refused_or_cancelled() {
    let motzkin = read(MOTZKIN);
    for refused in [
        motzkin.term(i64::MAX).map(drop),
        motzkin.terms(0, 9_000_000).map(drop),
        motzkin.terms_mod(i64::MAX, 1, 7).map(drop),
        motzkin.subsequence(1_000_000_000, 0).map(drop),
        motzkin.with_offset(1 << 50).unwrap().differential_equation().map(drop),
    ] {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::Limit);
    }
    let impatient = Context::new().observer(|_: &Progress| ControlFlow::Break(()));
    assert_eq!(motzkin.term_with(1_000_000, &impatient).unwrap_err().kind(), ErrorKind::Cancelled);
}
