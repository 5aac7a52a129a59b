use super::*;
use crate::testing::{check, check_all_paths};

#[test]
fn long_products_match_num_bigint() {
    check_all_paths(150, |random| {
        let lengths = [1, 64, 400, 450, 900, 6399, 6400, 65_536, 65_600, 300_000];
        let [a, b] = [(); 2].map(|()| {
            let bits = random.pick(&lengths);
            random.nonzero(bits)
        });
        assert_eq!([mul(&a, &b), mul_transform(&a, &b)], [&a * &b, &a * &b]);
        assert_eq!(mul_transform(&a, &a), &a * &a);
    });
}

#[test]
fn the_largest_sums_of_three_and_of_four_primes_are_exact() {
    for (limbs, primes) in [(1_700_000, 3), (2_200_000, 4)] {
        assert_eq!(primes_needed(128, limbs), primes);
        let power = BigInt::one() << (64 * limbs);
        let all_ones = &power - 1;
        assert!(mul(&all_ones, &all_ones) == (&power << (64 * limbs)) - (power << 1) + 1);
    }
}

#[test]
fn the_backend_matches_num_bigint() {
    check(120, |random| {
        let [a, b, common] = [(); 3].map(|()| {
            let bits = random.pick(&[1, 64, 130, 1300, 2100, 9000]);
            random.nonzero(bits)
        });
        let (a, b) = (a * &common, b * common);
        assert_eq!(gcd(&a, &b), a.gcd(&b));
        assert_eq!(div_rem(&a, &b), a.div_rem(&b));
        assert_eq!(to_decimal(&a), a.to_string());
        assert_eq!(from_digits(&a.abs().to_string()), Some(a.abs()));
        let (f, g) = half_gcd::shrink(a.abs(), b.abs(), 0);
        assert_eq!((f, g), (a.gcd(&b), BigInt::ZERO));
        let inverse = inverse_mod(&a, &(b.abs() + 1));
        let modulus = b.abs() + 1;
        assert_eq!(
            inverse.map(|i| modulo(&(i * &a), &modulus)),
            a.gcd(&modulus).is_one().then(BigInt::one)
        );
    });
}

#[test]
fn exact_division_finds_every_remainder() {
    check(400, |random| {
        let [a, b] = [(); 2].map(|()| {
            let (bits, twos) =
                (random.pick(&[1, 64, 65, 200, 7000]), random.pick(&[0, 0, 3, 64, 70]));
            random.nonzero(bits) << twos
        });
        let (divisor, scratch) = (ExactDivisor::new(&b), &mut Vec::new());
        assert_eq!(divisor.divide(&(&a * &b), scratch).as_ref(), Some(&a));
        let error = random.integer(1) << random.below((a.bits() + b.bits() + 70) as usize);
        let other = &a * &b + error;
        assert_eq!(divisor.divide(&other, scratch), div_exact(&other, &b));
        assert_eq!(divisor.divide(&a, scratch), div_exact(&a, &b));
        let factor = random.integer(64) << random.pick(&[0, 0, 9]);
        for value in [&other, &(&a * &b)] {
            let quotient = divisor.divide_product(value, &factor, scratch);
            assert_eq!(quotient, div_exact(&(value * &factor), &b));
        }
    });
}

#[test]
fn reciprocals_divide_and_decimals_halve_on_both_sides_of_their_cutoffs() {
    check(40, |random| {
        let [a, b] = [(); 2].map(|()| {
            let bits = random.pick(&[1, 127, 1990, 13_300, 39_000, 45_000, 130_000]);
            random.nonzero(bits)
        });
        let dividend = &a * &b + random.integer(b.bits());
        assert!(div_rem(&dividend, &b) == dividend.div_rem(&b));
        let (dividend, divisor) = (dividend.abs(), b.abs());
        let reciprocal = newton::Reciprocal::new(&divisor, random.pick(&[3000, 30_000]));
        assert!(reciprocal.div_rem(&dividend) == dividend.div_rem(&divisor));
        let round = pow(&10.into(), a.bits() * 3 / 10) - random.below(2);
        for value in [a, round] {
            assert!(to_decimal(&value) == value.to_string());
            assert!(from_digits(&format!("00{}", value.abs())) == Some(value.abs()));
        }
    });
    assert_eq!(["", "+1", "1 ", "١"].map(from_digits), [const { None }; 4]);
}

#[test]
fn very_long_numbers_divide_print_and_read_back() {
    check(3, |random| {
        let (a, b, common) =
            (random.nonzero(900_000), random.nonzero(400_000), random.nonzero(300_000));
        assert!(div_rem(&a, &b) == a.div_rem(&b));
        assert!(from_digits(&to_decimal(&a.abs())) == Some(a.abs()));
        assert!(gcd(&mul(&b, &common), &mul(&(&b + 1), &common)) == common.abs());
    });
}

#[test]
fn the_gcd_of_fibonacci_numbers_is_a_fibonacci_number() {
    let fibonacci =
        |n| (0..n).fold((BigInt::ZERO, BigInt::one()), |(a, b), _| (b.clone(), a + b)).0;
    let (a, b) = (fibonacci(90_000), fibonacci(59_970));
    assert_eq!(gcd(&a, &b), 832_040.into());
    assert_eq!(half_gcd::shrink(a, b, 0).0, 832_040.into());
}

#[test]
fn fractions_are_reconstructed() {
    check(60, |random| {
        let bits = random.pick(&[10, 70, 500, 5000]);
        let fraction = random.rational(bits);
        let modulus = pow(&crate::lift::prime(9).into(), bits / 24 + 1);
        let residue = fraction.numer() * inverse_mod(fraction.denom(), &modulus).unwrap();
        assert_eq!(reconstruct(&residue, &modulus), fraction.into_raw());
    });
}

#[test]
fn mapped_squares_match_their_definition() {
    check_all_paths(30, |random| {
        let (count, weight_bits) = (random.pick(&[1, 2, 5, 13]), random.pick(&[1, 40]));
        let mut values: Vec<BigInt> = (0..count).map(|_| random.integer(9000)).collect();
        values[0] = (BigInt::one() << 9000) - 1;
        let mut row = |_| (1..2 * count).map(|_| random.integer(weight_bits)).collect::<Vec<_>>();
        let rows: Vec<_> = (0..count).map(&mut row).collect();
        let image = |row: &Vec<BigInt>| {
            itertools::iproduct!(0..count, 0..count)
                .map(|(i, j)| &row[i + j] * &values[i] * &values[j])
                .sum()
        };
        assert!(mapped_square(&values, || rows.clone()) == Some(rows.iter().map(image).collect()));
    });
}
