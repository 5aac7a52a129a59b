use std::sync::atomic::{AtomicUsize, Ordering};

use num_rational::BigRational;
use num_traits::{One, Zero};

use super::circular::{Family, pair_newton, pair_recurrence};
use super::compose::{compose_horner, compose_modular, revert_lagrange, revert_modular};
use super::divide::{quotient_newton, quotient_recurrence};
use super::exponential::{exp_newton, exp_recurrence, exp_relaxed, log_recurrence, pow_recurrence};
use super::*;
use crate::base::error::{ErrorKind, Limit};
use crate::base::tuning::SERIES_NEWTON_MIN_LEN;
use crate::testing::{Random, check, q};

/// A series with a constant term of 0, and denominators of one of several kinds.
fn vanishing(random: &mut Random, precision: usize) -> Series {
    let length = random.pick(&[2, 3, 6, precision, precision]);
    let (kind, zeros) = (random.below(5), random.pick(&[1, 1, 1, 2, 3]));
    let coefficient = |k: usize| match kind {
        _ if k < zeros => q("0"),
        0 => random.rational(3),
        1 => (random.integer(3), k).into_rational(),
        2 if k == zeros + 1 && precision < 20 => (1, crate::lift::prime(0)).into_rational(),
        _ => random.integer(4).into(),
    };
    let series = Series::new((0..length).map(coefficient).collect::<QPoly>(), precision);
    if kind == 3 { series.to_exponential().unwrap() } else { series }
}

fn small(random: &mut Random) -> Series {
    let precision = 1 + random.below(12);
    vanishing(random, precision)
}

/// Σ weight(k)·f^k, by products of lists of fractions.
fn taylor(f: &Series, weight: impl Fn(usize) -> BigRational) -> Series {
    let f = f.coefficients();
    let mut sum = vec![BigRational::zero(); f.len()];
    for k in (0..f.len()).rev() {
        sum = (0..f.len()).map(|n| (0..=n).map(|j| &f[j] * &sum[n - j]).sum()).collect();
        sum[0] += weight(k);
    }
    sum.into_iter().collect()
}

fn binomial(top: &BigRational, k: usize) -> BigRational {
    (0..k).map(|j| (top - j.into_rational()) / (j + 1).into_rational()).product()
}

#[test]
fn functions_agree_with_their_taylor_sums() {
    let over_factorial = |k: usize| (1, (1..=k as u64).product::<u64>()).into_rational();
    let sign = |k: usize| q(["1", "-1"][k % 2]);
    let odd = |k: usize| (k % 2).into_rational();
    let over = |k: usize| (1, k.max(1)).into_rational();
    check(40, |random| {
        let f = small(random);
        let agrees = |found: Result<Series>, weight: &dyn Fn(usize) -> BigRational| {
            assert_eq!(found, Ok(taylor(&f, weight)));
        };
        agrees(f.exp(), &over_factorial);
        agrees(f.sinh(), &|k| odd(k) * over_factorial(k));
        agrees(f.cosh(), &|k| odd(k + 1) * over_factorial(k));
        agrees(f.sin(), &|k| odd(k) * sign(k / 2) * over_factorial(k));
        agrees(f.cos(), &|k| odd(k + 1) * sign(k / 2) * over_factorial(k));
        agrees(f.atanh(), &|k| odd(k) * over(k));
        agrees(f.atan(), &|k| odd(k) * sign(k / 2) * over(k));
        agrees(f.asinh(), &|k| odd(k) * binomial(&q("-1/2"), k / 2) * over(k));
        agrees((&f + 1).log(), &|k| if k == 0 { q("0") } else { -sign(k) * over(k) });
        agrees((&f + 1).recip(), &sign);
        let exponent = random.rational(5);
        agrees((&f + 1).pow(&exponent), &|k| binomial(&exponent, k));
        assert_eq!(f.sin().unwrap().asin().as_ref(), Ok(&f));
        assert_eq!(f.tan().unwrap().atan().as_ref(), Ok(&f));
        assert_eq!(f.tanh().unwrap().atanh().as_ref(), Ok(&f));
        let outer = vanishing(random, f.precision()) + random.rational(4);
        agrees(outer.compose(&f), &|k| outer.polynomial().coefficient(k));
    });
}

#[test]
fn newton_agrees_with_the_recurrences() {
    check(12, |random| {
        let (count, context) =
            (SERIES_NEWTON_MIN_LEN * random.pick(&[1, 2]) + random.below(9), &Context::new());
        let [f, a] = [(); 2].map(|()| vanishing(random, count).polynomial);
        let b = &f + (random.nonzero(3), random.nonzero(3));
        assert_eq!(
            quotient_newton(&a, &b, count, context),
            quotient_recurrence(&a, &b, count, context)
        );
        assert_eq!(exp_newton(&f, count, context), exp_recurrence(&f, count, context));
        let logarithm = Series::new(&f + 1, count).log().unwrap().polynomial;
        assert_eq!(exp_recurrence(&logarithm, count, context), Ok(&f + 1));
        let family = random.pick(&[Family::Circular, Family::Hyperbolic]);
        assert_eq!(
            pair_newton(&f, family, count, context),
            pair_recurrence(&f, family, count, context)
        );
        let (base, exponent) = (f + 1, random.rational(3));
        let power = exponential::pow(&base, &exponent, count, context);
        assert_eq!(power, pow_recurrence(&base, &exponent, count, context));
    });
}

#[test]
fn sums_in_words_agree_with_the_general_methods() {
    let found = [(); 5].map(|()| AtomicUsize::new(0));
    check(150, |random| {
        let (count, context) = (random.pick(&[2, 3, 9, 32, 33, 45, 90]), &Context::new());
        let length = random.pick(&[1, 2, 3, 4, count]).min(count - 1);
        let bits = random.pick(&[1, 3, 8, 29, 54, 60, 62]).min(if count > 45 { 29 } else { 62 });
        let f = QPoly::from(random.zpoly(length, bits).shifted(1));
        let a = QPoly::from(random.zpoly(length, 70)) / random.pick(&[1, 1, 6]);
        let b = (&f + random.pick(&[1, 1, -1, 2, -6])) / random.pick(&[1, 1, 6]);
        let agree =
            |which: usize, fast: Option<Result<QPoly>>, twin: &dyn Fn() -> Result<QPoly>| {
                if let Some(fast) = fast {
                    assert!(fast == twin(), "operation {which}");
                    found[which].fetch_add(1, Ordering::Relaxed);
                }
            };
        for a in [&a, &QPoly::one()] {
            let twin = || quotient_recurrence(a, &b, count, context);
            agree(0, words::quotient(a, &b, count, context), &twin);
        }
        agree(1, words::exp(&f, count, context), &|| exp_recurrence(&f, count, context));
        let unit = &f + 1;
        agree(2, words::log(&unit, count, context), &|| log_recurrence(&unit, count, context));
        agree(3, words::compose(&a, &f, count, context), &|| {
            compose_horner(&a, &f, count, context)
        });
        let g = (f.shifted(1) + QPoly::x() * random.pick(&[1, 1, -1, 3])) / random.pick(&[1, 1, 4]);
        let (g, count) = (g.truncate(count.min(33)), count.min(33));
        let undone = |r: Result<QPoly>| compose_horner(&g, &r?, count, context);
        agree(4, words::revert(&g, count, context).map(undone), &|| Ok(QPoly::x()));
    });
    assert!(found.iter().all(|times| times.load(Ordering::Relaxed) > 40), "{found:?}");
}

#[test]
fn the_relaxed_exponential_agrees_with_its_recurrence() {
    check(8, |random| {
        let (count, context) = (random.pick(&[2, 40, 260]), &Context::new());
        let f =
            random.zpoly(count - 1, 3).shifted(2).truncate(count) + ZPoly::x() * random.nonzero(2);
        assert!(exp_relaxed(&f, count, context) == exp_recurrence(&f.into(), count, context));
    });
}

#[test]
fn many_primes_agree_with_horner() {
    check(150, |random| {
        let (count, context) = (2 + random.below(34), &Context::new());
        let f = vanishing(random, count) + random.rational(4);
        let g = vanishing(random, count) * random.pick(&[(1, 1), (1, 1), (1 << 20, 3), (1, 6)]);
        let Some(valuation) = g.valuation() else { return };
        let f = f.polynomial.truncate(count.div_ceil(valuation));
        if !f.is_zero() {
            let modular = compose_modular(&f, &g.polynomial, count, context);
            assert_eq!(modular, compose_horner(&f, &g.polynomial, count, context));
        }
        if valuation == 1 {
            let reverted = g.revert().unwrap().polynomial;
            assert_eq!(compose_horner(&g.polynomial, &reverted, count, context), Ok(QPoly::x()));
            let monic = &g.polynomial / g.polynomial.coefficient(1);
            if monic.len() > 2 {
                assert_eq!(
                    revert_modular(&monic, count, context),
                    revert_lagrange(&monic, count, context)
                );
            }
        }
    });
}

#[test]
fn pade_recovers_functions_and_fits_series() {
    check(60, |random| {
        let function = random.function(4, 20);
        let (numerator, denominator) = function.integer_parts();
        let (m, n) = (numerator.len() + random.below(3), denominator.len() - 1 + random.below(3));
        let series = Series::from_function(&function, m + n + 1).unwrap();
        assert_eq!(series.coefficients(), function.series(m + n + 1).unwrap());
        assert_eq!(series.pade(m, n), Ok(function));

        let series = vanishing(random, m + n + 1) + 1;
        match series.pade(m, n) {
            Ok(fit) => {
                assert!(fit.numerator().len() <= m + 1 && fit.denominator().len() <= n + 1);
                assert_eq!(Series::from_function(&fit, m + n + 1), Ok(series));
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::Undefined),
        }
    });
}

#[test]
fn text_calculus_and_factorials_invert() {
    check(60, |random| {
        let f = small(random) + random.rational(9);
        assert_eq!(f.to_string().parse().as_ref(), Ok(&f));
        assert_eq!(f.integral().unwrap().derivative(), f);
        assert_eq!(f.theta(), (f.derivative().polynomial * QPoly::x()) + f.scale(0));
        let exponential = f.to_exponential().unwrap();
        let mut derived = exponential.clone();
        for coefficient in f.coefficients() {
            assert_eq!(derived.coefficient(0), Some(coefficient));
            derived = derived.derivative();
        }
        assert_eq!(exponential.to_ordinary(), Ok(f));
    });
}

fn read(text: &str) -> Series {
    text.parse().unwrap()
}

#[test]
fn precision_follows_the_lowest_power() {
    assert_eq!(read("4x^2+4x^3+O(x^5)").sqrt(), Ok(read("2x+x^2-x^3/4+O(x^4)")));
    assert_eq!(read("-8+O(x^2)").pow((2, 3)), Ok(read("4+O(x^2)")));
    assert_eq!(read("x+x^2+O(x^4)").pow(2), Ok(read("x^2+2x^3+O(x^4)")));
    assert_eq!(read("x+O(x^4)").pow(u128::MAX), Ok(read("O(x^4)")));
    assert_eq!(read("-1+O(x^4)").pow(u128::MAX), Ok(read("-1+O(x^4)")));
    assert_eq!(read("x^2+O(x^5)") / read("x-x^2+O(x^4)"), read("x+x^2+O(x^3)"));
    assert_eq!(read("1+x+O(x^2)").compose(&read("x^3+O(x^9)")), Ok(read("1+x^3+O(x^6)")));
    assert_eq!(read("O(1)").compose(&read("x+O(x^9)")), Ok(read("O(1)")));
    assert!(read("O(x)").cos().unwrap().coefficient(0).unwrap().is_one());
}

#[test]
fn what_does_not_exist_is_named() {
    let cause = |result: Result<Series>| result.unwrap_err().to_string();
    assert!(cause(read("2+x+O(x^3)").log()).ends_with("constant term of 1, and here it is 2"));
    assert!(cause(read("1+x+O(x^3)").exp()).starts_with("the exponential"));
    assert!(cause(read("O(1)").sin()).ends_with("unknown"));
    assert!(cause(read("2+x+O(x^3)").sqrt()).ends_with("its first coefficient, 2, has none"));
    assert!(cause(read("-1+O(x^3)").sqrt()).contains("-1, has none"));
    assert!(cause(read("x^3+O(x^5)").sqrt()).contains("begins with x^3"));
    assert!(cause(read("x^2+O(x^5)").revert()).contains("multiple of x"));
    assert!(cause(read("x+O(x^5)").compose(&read("1+x+O(x^5)"))).contains("substitution"));
    assert_eq!(read("x+O(x^5)").recip(), Err(Error::PoleAtZero));
    assert_eq!(read("O(x^5)").recip(), Err(Error::DivisionByZero));
    assert_eq!(read("1-x^2/2+O(x^3)").pade(1, 1).unwrap_err().kind(), ErrorKind::Undefined);
    assert_eq!(read("1+O(x^3)").pade(2, usize::MAX).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert!("1+x".parse::<Series>().is_err() && "1 O(x)".parse::<Series>().is_err());
}

#[test]
fn huge_expansions_are_refused_and_tame_ones_are_not() {
    let x = |precision| Series::new(QPoly::x(), precision);
    assert_eq!(x(usize::MAX).exp().unwrap_err().limit(), Some(Limit::Degree));
    for refused in
        [x(1 << 20).exp(), x(1 << 20).tan(), (x(1 << 20) + 2).recip(), (x(9) + 2).pow(u64::MAX)]
    {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::Limit);
    }
    let squares = (1 - x(100_000)) * (1 - x(100_000));
    assert_eq!(Series::recip(&squares).unwrap().coefficient(99_999), Some(q("100000")));
}

#[test]
fn late_slow_growth_and_one_long_coefficient_are_not_refused() {
    let series = |f: QPoly, count| Series::new(f, count);
    let (late, count) = (QPoly::x().pow(70).unwrap(), 100_000);
    let divisor = QPoly::new([1, -1]).pow(15).unwrap();
    let quotient = series(late, count).try_div(&series(divisor, count)).unwrap();
    assert_eq!(quotient.polynomial.coefficient(count - 1), binomial(&q("99943"), 14));

    let context = Context::new().limit(Limit::Memory, 10 << 20);
    let (long, inner) = (num_bigint::BigInt::one() << 1_000_000_u32, QPoly::new([0, 1, 1]));
    let composed =
        series(QPoly::x() * &long, 500).compose_with(&series(inner.clone(), 500), &context);
    assert!(composed.unwrap() == series(inner * &long, 500));
}
