use num_bigint::BigInt;

use super::probable::{passes_base_two, passes_lucas};
use super::*;
use crate::testing::check;

fn is_prime_by_division(n: u64) -> bool {
    n > 1 && (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor))
}

#[test]
fn primes_agree_with_division() {
    let expected: Vec<u64> = (0..30_000).filter(|&n| is_prime_by_division(n)).collect();
    assert_eq!(below(30_000), expected);
    assert_eq!((0..30_000).filter(|&n| is_prime(n)).collect::<Vec<_>>(), expected);
    for n in (1 << 32) - 300..(1 << 32) + 300 {
        assert_eq!(is_prime(n), is_prime_by_division(n), "{n}");
    }
}

#[test]
fn strong_pseudoprimes_are_composite() {
    for n in [3_215_031_751, 4_759_123_141, 341_550_071_728_321, 3_825_123_056_546_413_051] {
        assert!(passes_base_two(&n.into()) && !is_prime(n), "{n}");
    }
    // It passes Miller's test to every prime base up to 41.
    let long: BigInt = "3317044064679887385961981".parse().unwrap();
    assert!(passes_base_two(&long) && !is_probable_prime(&long));
}

#[test]
fn each_half_of_the_probable_test_errs_only_where_it_is_known_to() {
    let errors = |test: fn(&BigInt) -> bool| -> Vec<u64> {
        (5..11_000).step_by(2).filter(|&n| test(&n.into()) != is_prime(n)).collect()
    };
    // A001262 and A217719 of the OEIS.
    assert_eq!(errors(passes_base_two), [2047, 3277, 4033, 4681, 8321]);
    assert_eq!(errors(passes_lucas), [989, 3239, 5777, 10877]);
}

#[test]
fn mersenne_primes_are_told_from_the_rest() {
    let passes = |&exponent: &u32| is_probable_prime(&((BigInt::from(1) << exponent) - 1));
    let exponents: Vec<u32> = (0..130).filter(passes).collect();
    assert_eq!(exponents, [2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127]);
}

#[test]
fn planted_primes_are_found() {
    check(300, |random| {
        let (mut n, mut planted) = (1u64, BTreeMap::new());
        let shift = random.pick(&[32, 43, 50, 56]);
        let mut prime = 2;
        for _ in 0..8 {
            if random.below(3) > 0 {
                prime = (random.word() >> shift..).find(|&n| is_prime(n)).unwrap();
            }
            let Some(product) = n.checked_mul(prime) else { break };
            n = product;
            *planted.entry(prime).or_default() += 1;
        }
        assert_eq!(factorize(n), planted);
    });
}

#[test]
fn a_long_number_splits_within_enough_steps() {
    let n = ((BigInt::from(1) << 89) - 1) * 1_000_003;
    assert_eq!(rho_divisor(&n, 1, 1 << 14), Some(1_000_003.into()));
    assert_eq!(rho_divisor(&n, 1, 16), None);
}
