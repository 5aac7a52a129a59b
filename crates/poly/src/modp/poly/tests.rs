//! Each operation against its definition.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;

use super::any::AnyModPoly;
use super::*;
use crate::base::error::ErrorKind;
use crate::linear::matrix::Matrix;
use crate::testing::{Random, check, check_all_paths};

const PRIMES: [u64; 8] = [2, 3, 7, 257, 998_244_353, 1_000_000_007, (1 << 61) - 1, u64::MAX - 58];
const COMPOSITES: [u64; 6] = [4, 15, 1001, 1 << 40, 1_000_003 * 998_244_353, u64::MAX];

fn any_modulus(random: &mut Random) -> u64 {
    if random.below(3) == 0 { random.pick(&COMPOSITES) } else { random.pick(&PRIMES) }
}

/// Fewer than `bound` coefficients, sometimes sparse or all −1.
fn poly(random: &mut Random, modulus: u64, bound: usize) -> ModPoly {
    let (length, style) = (random.below(bound), random.below(8));
    let coefficient = |_| match style {
        0 => modulus - 1,
        1 if random.below(6) > 0 => 0,
        _ => random.word(),
    };
    ModPoly::new((0..length).map(coefficient), modulus).unwrap()
}

fn monic(random: &mut Random, modulus: u64, bound: usize) -> ModPoly {
    let f = poly(random, modulus, bound);
    f.sibling([f.coefficients(), &[1]].concat())
}

fn read(text: &str) -> ModPoly {
    text.parse().unwrap()
}

fn div_rem_naive(a: &ModPoly, b: &ModPoly) -> Option<(ModPoly, ModPoly)> {
    a.field.inv(b.leading_coefficient())?;
    let (quotient, remainder) = fp::div_rem_naive(a.field, a.coefficients(), b.coefficients());
    Some((a.sibling(quotient), a.sibling(remainder)))
}

/// Euclid's algorithm as Euclid has it, with the cofactors; `None` where it meets a non-unit.
fn extended_gcd_naive(a: &ModPoly, b: &ModPoly) -> Option<(ModPoly, ModPoly, ModPoly)> {
    if a.degree() < b.degree() {
        return extended_gcd_naive(b, a).map(|(gcd, t, s)| (gcd, s, t));
    }
    let (zero, one) = (a.sibling(vec![]), a.sibling(vec![u64::from(!a.is_zero())]));
    let (mut upper, mut lower) = ([a.clone(), one.clone(), zero.clone()], [b.clone(), zero, one]);
    while !lower[0].is_zero() {
        let quotient = div_rem_naive(&upper[0], &lower[0])?.0;
        upper.iter_mut().zip(&lower).for_each(|(upper, lower)| *upper -= &quotient * lower);
        std::mem::swap(&mut upper, &mut lower);
    }
    let inverse = a.field.inv(upper[0].leading_coefficient().max(1))?;
    Some(upper.map(|f| f.scale(inverse)).into())
}

fn resultant_naive(a: &ModPoly, b: &ModPoly) -> u64 {
    let (Some(m), Some(n)) = (a.degree(), b.degree()) else { return 0 };
    let row = |f: &ModPoly, degree: usize, shift: usize| -> Vec<BigInt> {
        (0..m + n).map(|k| (degree + shift).checked_sub(k).map_or(0, |i| f[i]).into()).collect()
    };
    let rows = (0..n).map(|shift| row(a, m, shift)).chain((0..m).map(|shift| row(b, n, shift)));
    let sylvester: Matrix<BigInt> = Matrix::from_rows(rows).unwrap();
    a.residue(sylvester.determinant().unwrap())
}

fn compose_naive(outer: &ModPoly, inner: &ModPoly) -> ModPoly {
    outer.coefficients().iter().rev().fold(outer.sibling(vec![]), |sum, &c| sum * inner + c)
}

/// Trial division by every monic polynomial, in the order of the listing.
fn factor_naive(f: &ModPoly) -> Vec<(ModPoly, usize)> {
    let (p, mut rest, mut factors) = (f.modulus(), f.monic().unwrap(), Vec::new());
    for degree in 1.. {
        if rest.coefficients().len() <= 2 * degree {
            break;
        }
        for lower in (0..degree).map(|_| 0..p).multi_cartesian_product() {
            let divisor = f.sibling(lower.into_iter().rev().chain([1]).collect());
            let mut times = 0;
            while (&rest % &divisor).is_zero() {
                (rest, times) = (rest / &divisor, times + 1);
            }
            factors.extend((times > 0).then_some((divisor, times)));
        }
    }
    factors.extend((rest.degree() > Some(0)).then_some((rest, 1)));
    factors
}

#[test]
fn ring_operations_are_those_of_the_integers() {
    check_all_paths(150, |random| {
        let (m, bound) = (any_modulus(random), random.pick(&[4, 30, 200]));
        let [a, b] = [(); 2].map(|()| poly(random, m, bound));
        let (f, g, number) = (a.lift(), b.lift(), random.between(-9, 9));
        let image = |f: ZPoly| f.modulo(m).unwrap();
        assert_eq!([&a + &b, &a - &b, &a * &b, -&a], [&f + &g, &f - &g, &f * &g, -&f].map(image));
        assert_eq!(number - &a * number, image(ZPoly::constant(number) - f.scale(number)));
        assert_eq!(a.derivative(), image(f.derivative()));
        let integrable = (1..).zip(a.coefficients()).all(|(k, &c)| c == 0 || m.gcd(&k) == 1);
        assert_eq!(a.integral().ok().map(|f| f.derivative()), integrable.then(|| a.clone()));
        assert_eq!(a.pow(3).unwrap(), image(&f * &f * &f));
        assert_eq!(a.evaluate(number), a.residue(f.evaluate(number).unwrap().to_integer()));
        assert_eq!(read(&a.to_string()), a);
    });
}

#[test]
fn division_and_gcds_match_euclid_and_fail_where_he_does() {
    check_all_paths(200, |random| {
        let (m, bound) = (any_modulus(random), random.pick(&[3, 6, 12, 12, 40, 150, 900]));
        let common = monic(random, m, bound / 2 + 1);
        let [a, b] = [(); 2].map(|()| poly(random, m, bound) * &common);
        assert_eq!(a.div_rem(&b).ok(), div_rem_naive(&a, &b));
        let expected = extended_gcd_naive(&a, &b);
        assert_eq!(a.extended_gcd(&b).ok(), expected);
        match (a.gcd(&b), expected) {
            (Ok(gcd), Some((expected, ..))) => assert_eq!(gcd, expected),
            (Err(Error::NotAUnit { value, modulus }), None) => {
                assert!(modulus.is_multiple_of(&value) && value != 1.into() && value != modulus);
            }
            other => panic!("{other:?}"),
        }
        if let (Ok(gcd), Ok(lcm)) = (a.gcd(&b), a.lcm(&b)) {
            assert_eq!(Ok(gcd * lcm), (&a * &b).monic());
        }
    });
}

#[test]
fn resultants_are_sylvesters_determinant() {
    check(400, |random| {
        let m = any_modulus(random);
        let [a, b] = [(); 2].map(|()| poly(random, m, 9));
        assert_eq!(a.resultant(&b), Ok(resultant_naive(&a, &b)));
        if let Some(n @ 1..) = a.degree() {
            // Over the integers, res(f, f') = ±leading·discriminant.
            let f = a.lift();
            let signed = f.resultant(&f.derivative()).unwrap() * if n % 4 < 2 { 1 } else { -1 };
            assert_eq!(a.discriminant(), Ok(a.residue(signed / f.leading_coefficient())));
        }
    });
}

#[test]
fn long_resultants_are_products_over_roots() {
    check_all_paths(12, |random| {
        let p = random.pick(&PRIMES[4..]);
        let roots = (0..random.between(350, 1100)).map(|_| random.word()).collect_vec();
        let linear = |&root: &u64| ModPoly::x(p).unwrap() - root;
        let (a, b) =
            (roots.iter().map(linear).reduce(|a, b| a * b).unwrap(), poly(random, p, 1200));
        let product = roots.iter().fold(1, |product, root| a.field.mul(product, b.evaluate(root)));
        assert_eq!(a.resultant(&b), Ok(product));
    });
}

#[test]
fn powers_and_compositions_match_repeated_products() {
    check_all_paths(100, |random| {
        let (m, bound) = (any_modulus(random), random.pick(&[3, 10, 120]));
        let (outer, inner) = (poly(random, m, 40), poly(random, m, bound));
        let (divisor, exponent) = (monic(random, m, bound), random.below(20));
        let composed = compose_naive(&outer, &inner);
        assert_eq!(outer.compose(&inner), Ok(composed.clone()));
        assert_eq!(outer.compose_mod(&inner, &divisor), Ok(composed % &divisor));
        assert_eq!(outer.taylor_shift(-5), compose_naive(&outer, &(ModPoly::x(m).unwrap() - 5)));
        let one = ModPoly::one(m).unwrap() % &divisor;
        let power = (0..exponent).fold(one.clone(), |power, _| power * &inner % &divisor);
        assert_eq!(inner.pow_mod(exponent, &divisor), Ok(power.clone()));
        let coprime = inner.gcd(&divisor).map(|gcd| gcd.degree() == Some(0));
        match inner.pow_mod(-1 - exponent as i64, &divisor) {
            Ok(inverse) => assert_eq!(inverse * power * inner % divisor, one),
            Err(_) => assert!(coprime != Ok(true) || COMPOSITES.contains(&m)),
        }
    });
}

#[test]
fn many_values_match_horner_and_interpolate_back() {
    check_all_paths(60, |random| {
        let (m, bound) = (any_modulus(random), random.pick(&[5, 40, 700]));
        let f = poly(random, m, bound);
        let points = (0..random.below(bound)).map(|_| random.word() % m).collect_vec();
        assert_eq!(f.evaluate_many(&points), points.iter().map(|x| f.evaluate(x)).collect_vec());
        let (f, apart) =
            (f.truncate(points.len()), |(a, b): (&u64, &u64)| a.abs_diff(*b).gcd(&m) == 1);
        let found = ModPoly::interpolate(points.iter().zip(f.evaluate_many(&points)), m);
        let mut pairs =
            points.iter().enumerate().flat_map(|(k, a)| points[..k].iter().map(move |b| (a, b)));
        assert_eq!(found.ok(), (PRIMES[4..].contains(&m) || pairs.all(apart)).then_some(f));
    });
}

#[test]
fn series_match_their_recurrences() {
    check_all_paths(100, |random| {
        let (m, bound) = (any_modulus(random), random.pick(&[4, 20, 300, 1500]));
        let (h, length) = (poly(random, m, bound) * ModPoly::x(m).unwrap(), random.below(bound));
        let (f, field) = (&h - 1, h.field);
        let inverse = fp::series_div_naive(field, &[1], f.coefficients(), length);
        assert_eq!(f.recip_series(length), Ok(f.sibling(inverse)));
        // E' = h'·E gives k·E_k = Σ j·h_j·E_(k−j).
        let (slope, mut terms) = (h.derivative(), vec![1]);
        for k in 1..length as u64 {
            let Some(inverse) = field.inv(k % m) else {
                let error = Err(Error::NotAUnit { value: k.into(), modulus: m.into() });
                return assert_eq!(
                    [h.exp_series(length), (h + 1).log_series(length)],
                    [error.clone(), error]
                );
            };
            terms.push(field.mul(field.dot(slope.coefficients(), &fp::reversed(&terms)), inverse));
        }
        let exponential = h.sibling(terms);
        assert_eq!(h.exp_series(length), Ok(exponential.truncate(length)));
        assert_eq!(exponential.log_series(length), Ok(h.truncate(length)));
    });
}

#[test]
fn factors_and_roots_match_trial_division() {
    check(400, |random| {
        let (p, bound) = random.pick(&[(2, 14), (2, 5), (3, 8), (5, 5), (7, 4)]);
        let mut power =
            || monic(random, p, bound).pow(random.pick(&[1, 1, 2, 3, 4, 7, 10])).unwrap();
        let f = -(power() * power() * power());
        let (found, expected) = (f.factor().unwrap(), factor_naive(&f));
        assert_eq!((found.constant(), found.factors()), (p - 1, &expected[..]));
        assert_eq!(read(&found.to_string()), f);
        let linear = expected.iter().filter(|(g, _)| g.degree() == Some(1));
        let roots = linear.map(|(g, times)| (f.field.neg(g[0]), *times)).sorted().collect_vec();
        assert_eq!(f.roots(), Ok(roots));
        let parts = expected.into_iter().map(|(g, times)| (times, g)).into_grouping_map();
        let parts = parts.reduce(|a, _, b| a * b).into_iter().sorted_by_key(|part| part.0);
        assert_eq!(f.square_free_parts(), Ok(parts.map(|(times, g)| (g, times)).collect()));
    });
}

#[test]
fn long_factors_pass_rabins_test_and_multiply_back() {
    check_all_paths(24, |random| {
        let p = random.pick(&PRIMES);
        let (repeated, x) = (monic(random, p, 12), ModPoly::x(p).unwrap());
        let f = monic(random, p, 130) * &repeated * &repeated;
        let factors = f.factor().unwrap().factors().to_vec();
        assert!(factors.iter().map(|(g, _)| g).all_unique());
        for (g, _) in &factors {
            let mut power = x.clone();
            for _ in 0..g.degree().unwrap() / 2 {
                power = power.pow_mod(p, g).unwrap();
                assert_eq!(g.gcd(&(&power - &x)).unwrap().degree(), Some(0));
            }
        }
        let powers = factors.iter().map(|(g, times)| g.pow(*times as u64).unwrap());
        assert_eq!(powers.fold(ModPoly::one(p).unwrap(), |a, b| a * b), f);
    });
}

#[test]
fn many_factors_of_one_degree_are_told_apart() {
    // x^(p^k) − x is the product of the irreducible polynomials whose degree divides k.
    let counts = |text| read(text).factor().unwrap().factors().iter().counts_by(|f| f.0.degree());
    let expected = [(1, 2), (2, 1), (4, 3), (8, 30)].map(|(degree, count)| (Some(degree), count));
    assert_eq!(counts("x^256-x (mod 2)"), expected.into());
    assert_eq!(counts("x^243-x (mod 3)"), [(Some(1), 3), (Some(5), 48)].into());
    assert_eq!(read("x^257-x mod 257").roots(), Ok((0..257).map(|root| (root, 1)).collect()));
}

#[test]
fn factor_degrees_count_repeated_factors_once() {
    // Both primes are 3 modulo 4, so x^2 + 1 is irreducible.
    let f: ZPoly = "(1-x)^3(1+x^2)^2".parse().unwrap();
    for prime in [7.into(), BigInt::from(2).pow(89) - 1] {
        assert_eq!(AnyModPoly::new(&f, &prime).factor_degrees(&Context::new()), Ok(vec![1, 2]));
    }
}

#[test]
fn errors_name_their_cause() {
    let message = |result: Result<ModPoly>| result.unwrap_err().to_string();
    let (f, zero) = (read("2x+3 (mod 6)"), read("0 (mod 6)"));
    assert_eq!(message(f.try_mul(&read("x mod 2^3-1"))), "the moduli differ: 6 and 7");
    assert_eq!(message(f.monic()), "2 has no inverse modulo 6: they share a factor");
    assert_eq!(message(f.recip_series(4)), "3 has no inverse modulo 6: they share a factor");
    assert_eq!(
        message(read("x^6 (mod 7)").integral()),
        "7 has no inverse modulo 7: they share a factor"
    );
    assert_eq!(read("x^7 (mod 7)").integral(), Ok(read("x^8 (mod 7)")));
    assert_eq!(message("x/14 (mod 7)".parse()), "14 has no inverse modulo 7: they share a factor");
    assert_eq!(f.pow_mod(2, &zero), Err(Error::DivisionByZero));
    assert_eq!(f.roots(), Err(Error::NotPrime(6.into())));
    assert!(message(f.log_series(3)).ends_with("needs the constant term 1, not 3"));
    assert!(message(f.exp_series(3)).ends_with("needs the constant term 0, not 3"));
    assert!(message(ModPoly::interpolate([(1, 2), (8, 3)], 7)).ends_with("x = 1 modulo 7"));
    assert_eq!(read("7x (mod 7)").roots().unwrap_err().kind(), ErrorKind::Undefined);
    for modulus in [-7, 0, 1, 1i128 << 64] {
        assert!(message(ModPoly::x(modulus)).starts_with("the modulus must be from 2"));
    }
    for text in ["x+1", "x (mod x)", "x (mod 7", "(mod 7)", "x mod"] {
        assert_eq!(text.parse::<ModPoly>().unwrap_err().kind(), ErrorKind::Parse, "{text}");
    }
}

#[test]
fn huge_jobs_are_refused() {
    let f = read("x^100000+x+1 (mod 998244353)");
    let huge = [f.pow(u64::MAX), f.compose(&f), f.recip_series(usize::MAX), f.log_series(1 << 30)];
    assert!(huge.into_iter().all(|result| result.unwrap_err().limit() == Some(Limit::Degree)));
    let brief = Context::new().limit(Limit::Work, 10_000_000);
    let refusals = [f.factor_with(&brief).err(), f.pow_mod_with(u64::MAX, &f, &brief).err()];
    assert_eq!(refusals.map(|error| error?.limit()), [Some(Limit::Work); 2]);
}

#[cfg(feature = "serde")]
#[test]
fn format_one_reads_and_writes() {
    let (stored, f) = (r#"{"modulus":"7","coefficients":["6","0","1"]}"#, read("x^2-1 (mod 7)"));
    assert_eq!(serde_json::to_string(&f).unwrap(), stored);
    assert_eq!(serde_json::from_str(stored).ok(), Some(f));
    assert!(serde_json::from_str::<ModPoly>(&stored.replace('7', "0")).is_err());
}
