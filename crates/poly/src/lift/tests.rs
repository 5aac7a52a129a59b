use num_rational::BigRational;

use super::reduce::reduce_by_each;
use super::*;
use crate::arith::rational;
use crate::base::tuning::{CRT_LEAF_PRIMES, CRT_RUN_LEN};
use crate::modp::fp;
use crate::testing::{check, check_all_paths};

fn fields(count: usize) -> Vec<Field> {
    (0..count).map(prime).map(Field::new).collect()
}

fn reduce_naive(fields: &[Field], values: &[BigInt]) -> Vec<Vec<u64>> {
    let residue = |value, field: &Field| integer::modulo(value, &field.modulus().into());
    let list =
        |field| values.iter().map(|value| residue(value, field).try_into().unwrap()).collect();
    fields.iter().map(list).collect()
}

#[test]
fn blocks_reduce_as_division_does() {
    check_all_paths(60, |random| {
        let (fields, count) = (fields(random.pick(&[1, 2, 5])), random.pick(&[0, 15, 16, 17, 50]));
        let value = |_| {
            let bits = random.pick(&[1, 32, 64, 65, 4096, 4097, 20_000]);
            random.integer(bits)
        };
        let values: Vec<BigInt> = (0..count).map(value).collect();
        assert_eq!(reduce_by_each(&fields, &values), reduce_naive(&fields, &values));
    });
}

#[test]
fn lifting_undoes_reducing_up_to_the_bound() {
    check_all_paths(24, |random| {
        let leaf = CRT_LEAF_PRIMES;
        let primes = random.pick(&[1, 2, 32, 33, 63, 64, 65, leaf, leaf + 1, 2 * leaf + 3]);
        let count = if primes < 3 { 17 * CRT_RUN_LEN + 1 } else { random.pick(&[4, 16, 70, leaf]) };
        let primes: Vec<u64> = (0..primes).map(prime).collect();
        let bound = product(&primes) * 49u8 / 100u8;
        // The residues of −1 are the largest there are.
        let mut values = vec![bound.clone(), -&bound, BigInt::from(-1), BigInt::ZERO];
        values.resize_with(count, || random.integer(bound.bits() - 1));
        let lifted = Lifted::new(&primes, reduce_naive(&fields(primes.len()), &values));
        assert!(lifted.integers() == values);
        let negated: Vec<BigInt> = values[1..].iter().map(|value| -value).collect();
        assert!(lifted.quotients(1..count, &BigInt::from(-1)) == negated);
    });
}

/// Lifts these fractions, by a check that knows them. Gives the bits of the last modulus.
fn bits_to_lift(fractions: &[BigRational], height: f64) -> u64 {
    let (numerators, denominator) = rational::over_common_denominator(fractions);
    let (inputs, context) = ([&numerators[..], std::slice::from_ref(&denominator)], Context::new());
    let image = |field: Field, parts: &[Vec<u64>]| {
        Some(((), fp::scaled(field, &parts[0], field.inv(parts[1][0])?)))
    };
    let job = Lift::new("testing", &inputs, 0.0, &context).unlucky(denominator.bits() as f64);
    let check = |(): &(), lifted: &Lifted| {
        lifted.fractions(|found, common| {
            Ok((found == numerators && common == denominator).then_some(lifted.bits()))
        })
    };
    job.by_check(height, image, check).unwrap()
}

#[test]
fn fractions_that_look_like_integers_are_lifted_at_once() {
    for twos in 0..70 {
        for odd in [1, 3, prime(0)] {
            let fraction = rational::ratio(1.into(), BigInt::from(odd) << twos);
            assert!(bits_to_lift(&[BigRational::from(BigInt::from(1)), fraction], 1e9) <= 400);
        }
    }
}

#[test]
fn every_lift_ends_within_its_true_height() {
    check(400, |random| {
        let bits = random.pick(&[23, 60, 250]);
        let fractions: Vec<_> = (0..=random.below(4)).map(|_| random.rational(bits)).collect();
        let (numerators, denominator) = rational::over_common_denominator(&fractions);
        let height = height(&numerators).max(denominator.bits() as f64);
        assert!(bits_to_lift(&fractions, height) as f64 <= 2.0 * height + SPARE_BITS + 51.0);
    });
}

#[test]
#[should_panic(expected = "did not end within its proved bound")]
fn a_check_that_never_accepts_does_not_loop() {
    let context = Context::new();
    let job = Lift::new("testing", &[], 0.0, &context);
    let _ = job.by_check(500.0, |_, _| Some(((), vec![1])), |(), _| Ok(None::<()>));
}

#[test]
#[should_panic(expected = "too many unlucky primes")]
fn an_image_that_never_comes_does_not_loop() {
    let context = Context::new();
    let _ = Lift::new("testing", &[], 0.0, &context).unlucky(500.0).by_bound(1, 9.0, |_, _| None);
}
