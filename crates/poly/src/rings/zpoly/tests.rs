use super::gcd::{cofactors, gcd_naive};
use super::reshape::Reshape;
use super::*;
use crate::arith::convolution::{
    product_kronecker, product_multimodular, product_naive, product_schoolbook, product_window,
};
use crate::arith::rational;
use crate::testing::{Random, check, check_all_paths};
use crate::{Error, QPoly};

fn any(random: &mut Random, lengths: &[usize], bits: &[u64]) -> ZPoly {
    let (length, bits) = (random.pick(lengths), random.pick(bits));
    random.zpoly(length, bits)
}

#[test]
fn all_products_agree_in_any_window() {
    check_all_paths(250, |random| {
        let [a, b] = [(); 2].map(|()| {
            any(random, &[1, 2, 7, 33, 70, 130], &[1, 20, 23, 40, 62, 63, 64, 65, 128, 700])
        });
        let (a, b) = (
            a.coefficients(),
            if random.below(5) == 0 { a.coefficients() } else { b.coefficients() },
        );
        let start = random.below(2) * random.below(a.len() + b.len() + 2);
        let window = start..start + random.below(a.len() + b.len() + 2);
        let expected = product_naive(a, b, window.clone());
        for product in [product_window, product_schoolbook, product_kronecker, product_multimodular]
        {
            assert_eq!(product(a, b, window.clone()), expected);
        }
    });
}

#[test]
fn long_products_agree_where_many_primes_take_over() {
    check_all_paths(3, |random| {
        let a = any(random, &[5000], &[1000, 2000]);
        let b = if random.below(2) == 0 { &a } else { &any(random, &[4000], &[1100]) };
        let all = 0..a.len() + b.len() - 1;
        assert!(
            (&a * b).coefficients() == product_kronecker(a.coefficients(), b.coefficients(), all)
        );
    });
}

#[test]
fn lopsided_products_go_in_slabs() {
    check_all_paths(4, |random| {
        let short = any(random, &[40], &[5, 100]);
        let growing: Vec<BigInt> = (1..300).map(|k| random.integer(200 * k)).collect();
        let window = random.below(100)..200 + random.below(200);
        let expected = product_naive(short.coefficients(), &growing, window.clone());
        assert!(product_kronecker(short.coefficients(), &growing, window) == expected);
    });
}

#[test]
fn the_ring_laws_hold() {
    check(100, |random| {
        let [a, b, c] = [(); 3].map(|()| any(random, &[0, 1, 3, 20], &[3, 70]));
        assert_eq!((&a + &b) * &c, &a * &c + &b * &c);
        assert_eq!(&a - &b + &b, a);
        assert_eq!((&a * &b).theta(), a.theta() * &b + &a * b.theta());
        assert_eq!(a.theta(), ZPoly::x() * a.derivative());
        assert_eq!(a.inflated(2).shifted(1).pow(3).unwrap(), (&a * &a * &a).inflated(2).shifted(3));
        let point = random.rational(8);
        let horner = |f: &ZPoly, x| {
            f.coefficients().iter().rev().fold(crate::BigRational::zero(), |s, c| s * x + c)
        };
        let inner = horner(&b, &point);
        assert!(rational::eq(
            &a.compose(&b).unwrap().evaluate(&point).unwrap(),
            &a.evaluate(&inner).unwrap()
        ));
        assert!(rational::eq(&b.evaluate(&point).unwrap(), &inner));
    });
}

#[test]
fn the_recurrence_for_powers_agrees_with_squaring() {
    check(60, |random| {
        let f = any(random, &[1, 2, 6], &[1, 8, 63, 130]).shifted(1).plus(&random.nonzero(70));
        let exponent = random.pick(&[1, 2, 7, 40]);
        let expected = power::pow_squaring(&f, exponent);
        assert_eq!(power::pow_miller(&f, exponent), expected);
        assert_eq!(f.pow(exponent), Ok(expected));
    });
}

#[test]
fn values_at_integers_agree_with_horner() {
    check(60, |random| {
        let (f, bits) = (any(random, &[0, 1, 17, 70], &[3, 70]), random.pick(&[1, 62, 64, 1100]));
        let point = random.integer(bits);
        let horner = f.coefficients().iter().rfold(BigInt::ZERO, |sum, c| sum * &point + c);
        assert_eq!(f.evaluate(&point).unwrap().into_raw(), (horner, BigInt::one()));
    });
}

#[test]
fn series_go_on_where_words_end() {
    check(80, |random| {
        let a = any(random, &[0, 1, 4, 60], &[2, 62]);
        let b = any(random, &[0, 2, 12, 210], &[1, 8, 62, 70]).shifted(1).plus(&BigInt::one());
        let count = if b.height() > 8 { 70 } else { 300 };
        let terms = ZPoly::from(series::integer_series(&a, &b, count));
        let product = product_naive(terms.coefficients(), b.coefficients(), 0..count);
        assert!(ZPoly::from(product) == a.truncate(count));
    });
}

#[test]
fn division_undoes_multiplication() {
    check(150, |random| {
        let [a, b] = [(); 2].map(|()| any(random, &[1, 2, 9, 33, 100], &[2, 30, 70]));
        assert_eq!((&a * &b).div_exact(&b).unwrap(), a);
        if b.len() > 1 {
            assert_eq!((&a * &b + ZPoly::one()).div_exact(&b), Err(Error::Inexact));
        }
        let (quotient, remainder, multiplier) = a.pseudo_div_rem(&b).unwrap();
        assert!(remainder.len() < b.len() && quotient * &b + remainder == a.scale(multiplier));
        let (f, g) = (
            QPoly::from(a).scale(random.rational(5)),
            QPoly::from(b).scale(crate::testing::q("2/3")),
        );
        let (quotient, remainder) = f.div_rem(&g).unwrap();
        assert!(remainder.degree() < g.degree());
        assert_eq!(quotient * g + remainder, f);
    });
    assert_eq!(ZPoly::one().div_exact(&ZPoly::zero()), Err(Error::DivisionByZero));
}

#[test]
fn a_quotient_is_refused_only_if_it_swells() {
    let power = QPoly::from(ZPoly::one().shifted(500_000));
    for divisor in [[-2, 1], [-1, 2]] {
        let refused = power.div_rem(&QPoly::from_iter(divisor));
        assert!(matches!(refused, Err(Error::Limit { .. })), "{divisor:?}");
    }
    let (_, tangent) = power.div_rem(&QPoly::from_iter([1, -2, 1])).unwrap();
    assert_eq!(tangent, QPoly::from_iter([-499_999, 500_000]));
}

#[test]
fn the_modular_gcd_matches_euclid() {
    check_all_paths(200, |random| {
        let [a, b, common] =
            [(); 3].map(|()| any(random, &[0, 1, 2, 3, 5, 9], &[2, 8, 14, 30, 300]));
        let (a, b) = (a * &common, b * common);
        let (gcd, left, right) = cofactors(&a, &b);
        assert_eq!(gcd, gcd_naive(&a, &b));
        assert_eq!((&gcd * left, gcd * right), (a, b));
    });
}

#[test]
fn planted_gcds_of_high_degree_or_long_coefficients_are_found() {
    check_all_paths(2, |random| {
        for (length, bits) in [(700, 64), (3, 140_000)] {
            let [a, common] = [(); 2].map(|()| random.zpoly(length, bits));
            let b = &a * ZPoly::x() + ZPoly::one();
            assert!(
                (a * &common).gcd(&(b * &common))
                    == common.primitive_part().scale(common.content())
            );
        }
    });
}

#[test]
fn unlucky_primes_do_not_raise_a_gcd() {
    let parse = |text: &str| text.parse::<ZPoly>().unwrap();
    assert_eq!(parse("2x^2+7x-15").gcd(&parse("2x^2+1996488713x-2994733074")), parse("2x-3"));
    for word_prime in [(1_i64 << 31) - 1, (1 << 61) - 1] {
        let (f, g) = (ZPoly::x() + 1, ZPoly::x() + 1 + word_prime);
        assert_eq!((&f * parse("x+2")).gcd(&(g * parse("x+2"))), parse("x+2"));
        assert_eq!((&f * parse("x+2^30")).gcd(&(&f + word_prime)), ZPoly::one());
    }
    let p: BigInt = (0..5).map(crate::lift::prime).map(BigInt::from).product();
    assert_eq!(parse("(2x-3)(x+5)").gcd(&parse(&format!("(2x-3)(x+5+{p})"))), parse("2x-3"));
    assert_eq!(
        parse(&format!("({p}x+1)(x+1)")).gcd(&parse(&format!("({p}x+1)(x+2)"))),
        parse(&format!("{p}x+1"))
    );
}
