use cfinite_poly::kernel::testing::{Random, check, q};
use cfinite_poly::kernel::{Reshape, integer_series, rational};
use cfinite_poly::{BigInt, BigRational, Context, Matrix, RationalFunction, ZPoly};
use num_traits::{One, Zero};

use super::CFinite;
use super::ring::Ring;
use super::tuning::{BARRETT_MIN_LAGS, POWERING_MIN_STEP};
use crate::Error;

/// More than twice the complexity of any result below, so that agreement is equality.
const COMPARED: usize = 60;

fn random(random: &mut Random, order: usize) -> CFinite {
    CFinite::from_parts(random.between(-3, 3), random.function(order, 3))
}

fn series(text: &str) -> CFinite {
    CFinite::from_parts(0, text.parse().unwrap())
}

/// Terms by long division, which shares nothing with the code under test.
struct Table(i64, Vec<BigRational>);

impl Table {
    fn new(a: &CFinite, count: usize) -> Self {
        let (above, signature) = (a.function.numerator(), a.signature());
        let mut terms: Vec<BigRational> = Vec::new();
        for k in 0..count {
            let earlier = signature.iter().zip(terms.iter().rev());
            terms.push(rational::add(
                &above.coefficient(k),
                &total(earlier.map(|(c, t)| rational::mul(c, t))),
            ));
        }
        Self(a.offset, terms)
    }

    fn at(&self, index: i64) -> &BigRational {
        &self.1[(index - self.0) as usize]
    }
}

fn total(values: impl Iterator<Item = BigRational>) -> BigRational {
    values.fold(BigRational::zero(), |sum, value| rational::add(&sum, &value))
}

fn table(a: &CFinite) -> Table {
    Table::new(a, COMPARED + 20)
}

fn assert_terms(result: &CFinite, offset: i64, expected: impl Fn(i64) -> BigRational) {
    assert_eq!(result.offset, offset);
    let (above, below) = result.function.integer_parts();
    assert_eq!(result.function, RationalFunction::new(above.clone(), below.clone()).unwrap());
    for (n, term) in (offset..).zip(Table::new(result, COMPARED).1) {
        assert!(rational::eq(&term, &expected(n)), "term {n}");
    }
}

fn is_limit<T>(result: Result<T, Error>) -> bool {
    matches!(result, Err(Error::Algebra(cfinite_poly::Error::Limit { .. })))
}

#[test]
fn terms_near_and_far_agree_with_long_division() {
    check(150, |r| {
        let a = random(r, 6);
        let all = Table::new(&a, 200).1;
        assert!(a.iter().zip(&all).all(|(x, y)| rational::eq(&x, y)));
        let (skipped, count) = (r.below(150), r.below(20));
        let from = a.offset + skipped as i64;
        assert!(rational::eq(&a.term(from).unwrap(), &all[skipped]));
        assert_eq!(a.terms(from, count).unwrap(), all[skipped..skipped + count]);
        assert_eq!(Table::new(&a.starting_at(from).unwrap(), 30).1, all[skipped..skipped + 30]);
    });
}

#[test]
fn rules_of_order_two_and_rules_in_a_power_of_x_jump_by_their_shortcuts() {
    check(100, |r| {
        let last = r.pick(&[1, -1, 1, -1, 3, -2]);
        let rule = ZPoly::from_iter([1, r.between(-4, 4), last]).inflated(r.pick(&[1, 1, 1, 3]));
        let length = r.below(5);
        let a = CFinite::from_parts(0, RationalFunction::new(r.zpoly(length, 4), rule).unwrap());
        let (all, index) = (Table::new(&a, 300).1, 60 + r.below(230));
        assert_eq!(a.term(index as i64).unwrap(), all[index]);
        assert_eq!(a.terms(index as i64, 8).unwrap(), all[index..index + 8]);
    });
}

#[test]
fn dense_rules_jump_by_barrett_reduction() {
    check(6, |r| {
        let order = BARRETT_MIN_LAGS - 1 + r.below(3);
        let rule: ZPoly =
            [BigInt::one()].into_iter().chain((0..order).map(|_| r.nonzero(2))).collect();
        let context = Context::new();
        let ring = Ring::new(&rule, &context);
        let inverse = integer_series(&ZPoly::one(), &rule, 700);
        for length in [0, 1, order, order + 1, 2 * order] {
            let f = r.zpoly(length, 70).into_coefficients();
            assert_eq!(ring.reduce_barrett(f.clone(), &inverse), ring.reduce_naive(f));
        }
        let a = CFinite::from_parts(0, RationalFunction::new(ZPoly::one(), rule.clone()).unwrap());
        assert_eq!(a.term(699).unwrap().numer(), &inverse[699]);
    });
}

#[test]
fn rules_run_backwards_unless_there_is_a_transient() {
    check(150, |r| {
        let a = random(r, 5);
        let start = a.offset - r.between(1, 70);
        if a.transient() > 0 {
            assert!(matches!(a.term(start), Err(Error::BeforeStart { .. })));
            assert!(matches!(a.subsequence(-1, 50), Err(Error::BeforeStart { .. })));
            return;
        }
        let earlier = a.starting_at(start).unwrap();
        assert_eq!(earlier.signature(), a.signature());
        assert_eq!(earlier.starting_at(a.offset).unwrap(), a);
        let (all, count) = (table(&earlier).1, r.below(COMPARED));
        assert_eq!(a.terms(start, count).unwrap(), all[..count]);
        assert_eq!(a.term(start).unwrap(), all[0]);
        let step = r.between(-3, -1);
        assert_terms(&a.subsequence(step, 2).unwrap(), a.offset, |n| a.term(step * n + 2).unwrap());
    });
}

#[test]
fn sums_multiples_and_differences_are_termwise() {
    check(60, |r| {
        let (a, b, factor) = (random(r, 4), random(r, 4), r.rational(5));
        let (s, t, start) = (table(&a), table(&b), a.offset.max(b.offset));
        assert_terms(&a.add(&b).unwrap(), start, |n| rational::add(s.at(n), t.at(n)));
        assert_terms(&a.sub(&b).unwrap(), start, |n| rational::sub(s.at(n), t.at(n)));
        assert_terms(&a.scale(&factor), a.offset, |n| rational::mul(s.at(n), &factor));
        assert_terms(&a.differences().unwrap(), a.offset, |n| rational::sub(s.at(n + 1), s.at(n)));
    });
}

#[test]
fn convolutions_match_their_sums() {
    check(30, |r| {
        let (a, b) = (random(r, 4), random(r, 4));
        let (s, t) = (table(&a), table(&b));
        assert_terms(&a.cauchy(&b).unwrap(), a.offset + b.offset, |n| {
            total((a.offset..=n - b.offset).map(|k| rational::mul(s.at(k), t.at(n - k))))
        });
        assert_terms(&a.partial_sums().unwrap(), a.offset, |n| {
            total((a.offset..=n).map(|k| s.at(k).clone()))
        });
        assert_terms(&a.binomial_transform().unwrap(), a.offset, |n| {
            let m = i128::from(n - a.offset);
            let weight = |k| BigRational::from_integer(num_integer::binomial(m, k).into());
            total((0..=m).map(|k| rational::mul(&weight(k), &s.1[k as usize])))
        });
    });
}

#[test]
fn powers_are_termwise() {
    check(40, |r| {
        let (a, exponent) = (random(r, 3), r.below(4));
        let s = table(&a);
        let power = a.pow(exponent as u64).unwrap();
        assert_terms(&power, a.offset, |n| rational::pow(s.at(n), exponent as i64));
    });
    let signs = series("(1-x)/(1+x^3)");
    assert_eq!(signs.pow(u64::MAX).unwrap(), signs);
}

#[test]
fn subsequences_and_shifts_pick_their_terms() {
    check(60, |r| {
        let (a, step, shift) = (random(r, 4), r.between(0, 4), r.between(-5, 12));
        let exists = |n: &i64| a.transient() == 0 || step * n + shift >= a.offset;
        let Some(start) = (a.offset..20).find(exists) else { return };
        let result = a.subsequence(step, shift).unwrap();
        assert_terms(&result, start, |n| a.term(step * n + shift).unwrap());
        assert_eq!(a.shift(shift), a.subsequence(1, shift));
    });
    check(20, |r| {
        let a = random(r, 3).with_offset(0).add(&series("x^70")).unwrap();
        let step = POWERING_MIN_STEP as i64 - r.between(0, 1);
        let expected: Vec<_> = (0..12).map(|n| a.term(step * n + 1).unwrap()).collect();
        let found = a.subsequence(step, 1).unwrap().terms(0, 12).unwrap();
        assert!(found.iter().zip(&expected).all(|(x, y)| rational::eq(x, y)));
    });
    assert_eq!(series("1/(1-x^2)").subsequence(1 << 62, 0).unwrap(), series("1/(1-x)"));
}

#[test]
fn interlacing_takes_turns() {
    check(40, |r| {
        let count = r.between(1, 3);
        let parts: Vec<_> = (0..count).map(|_| random(r, 2)).collect();
        let tables: Vec<_> = parts.iter().map(table).collect();
        let start = count * parts.iter().map(CFinite::offset).max().unwrap();
        assert_terms(&CFinite::interlace(&parts).unwrap(), start, |n| {
            tables[n.rem_euclid(count) as usize].at(n.div_euclid(count)).clone()
        });
    });
    assert!(matches!(CFinite::interlace([]), Err(Error::InvalidArgument(_))));
}

#[test]
fn forced_recurrences_hold_after_their_starting_values() {
    check(60, |r| {
        let forcing = random(r, 3).with_offset(0);
        let mut rule = vec![BigRational::from_integer(r.nonzero(3))];
        rule.extend((0..r.below(4)).map(|_| r.rational(3)));
        let initial: Vec<_> = (0..rule.len() - 1 + r.below(3)).map(|_| r.rational(4)).collect();
        let a = table(&CFinite::from_forced_recurrence(&rule, &forcing, &initial).unwrap()).1;
        assert_eq!(a[..initial.len()], initial);
        for (n, wanted) in table(&forcing).1.iter().enumerate().skip(initial.len()) {
            let left = total(rule.iter().enumerate().map(|(i, c)| rational::mul(c, &a[n - i])));
            assert!(rational::eq(&left, wanted));
        }
    });
    let forced = |rule: [i32; 3]| CFinite::from_forced_recurrence(rule, &CFinite::default(), [1]);
    assert_eq!(forced([1, 1, 1]), Err(Error::TooFewTerms { needed: 2, given: 1 }));
    assert!(matches!(forced([0, 1, 1]), Err(Error::InvalidArgument(_))));
}

#[test]
fn far_terms_that_stay_small_are_found() {
    let far = 10_i64.pow(18);
    assert_eq!(series("1/((1-x)(1-x^1500))").term(far).unwrap(), q("666666666666667"));
    assert_eq!(series("x/(1-x)^2").term(i64::MIN).unwrap(), q("-9223372036854775808"));
    assert_eq!(series("(1+x)/3").terms(far, 2).unwrap(), [q("0"), q("0")]);
    let farthest = series("x/(1-x)^2").with_offset(i64::MIN).term(i64::MAX).unwrap();
    assert_eq!(farthest, q("18446744073709551615"));
}

#[test]
fn what_cannot_fit_is_refused() {
    let far = 10_i64.pow(18);
    for text in ["x/(1-x-x^2)", "1/(1-3x+x^2)", "1/(2-x)", "1/(1-2x)", "1/(1-x-x^100000)"] {
        let a = series(text);
        assert!(is_limit(a.term(far)), "{text}");
        assert!(is_limit(a.terms(-far, 3)), "{text}");
        assert!(is_limit(a.terms(0, usize::MAX)), "{text}");
        assert!(is_limit(a.subsequence(far, 0)), "{text}");
        assert!(is_limit(a.pow(far as u64)), "{text}");
    }
    assert!(is_limit(series("x/(1-x-x^2)").terms(10_000_000, 1_000_000)));
    assert!(is_limit(series("x/(1-x-x^2)").pow(100_000)));
}

#[test]
fn rules_over_powers_of_two_are_guessed() {
    for twos in 0..70 {
        let ratio = BigRational::new(1.into(), BigInt::from(1) << twos);
        let sequence = CFinite::geometric(ratio.recip().pow(3), ratio);
        let guess = crate::guess_cfinite(sequence.terms(0, 4).unwrap()).unwrap();
        assert_eq!(guess.sequence(), &sequence);
    }
}

#[test]
fn holonomic_rules_over_powers_of_two_are_guessed() {
    let term = |n: u32| BigInt::from(n.pow(3) + 1) << (4 * n);
    let guess = crate::holonomic::guess((0..14).map(term)).unwrap();
    let weigh = |(lag, p): (u32, &ZPoly)| p.evaluate(14).unwrap() * term(14 - lag);
    let parts: Vec<BigRational> = (0..).zip(guess.coefficients()).map(weigh).collect();
    assert!(!parts[0].is_zero() && parts.into_iter().sum::<BigRational>().is_zero());
}

#[test]
fn operators_work_termwise() {
    check(40, |random| {
        let [a, b] = [2, 0].map(|offset| CFinite::from_parts(offset, random.function(3, 4)));
        let number = random.rational(20);
        assert_eq!([2 * &a, 1 + &a, &number - &a], [&a + &a, &a + 1, &-&a + &number]);
        let combined = &(&(&a * &b) - (&a * &number)) + (&(&a + &number) - 3);
        let term =
            |(a, b): (BigRational, BigRational)| &a * b - &a * &number + a + &number - q("3");
        let expected: Vec<_> = a.iter().zip(b.iter().skip(2)).map(term).take(12).collect();
        assert_eq!((combined.offset(), combined.terms(2, 12).unwrap()), (2, expected));
    });
}

#[test]
fn operators_do_not_capture_the_methods() {
    use std::ops::{Add, Sub};
    let a = CFinite::geometric(1, 2);
    let by_reference = &a;
    assert_eq!(a.add(&a), Ok(Add::add(&a, &a)));
    assert_eq!(by_reference.sub(&a), Ok(Sub::sub(&a, &a)));
}

#[test]
fn transfer_matrices_give_their_powers() {
    check(100, |random| {
        let (size, bits, one_in) =
            (random.below(6), random.pick(&[1, 3, 60]), random.pick(&[1, 3]));
        let mut entry = |_, _| random.rational(bits) * BigInt::from(random.below(one_in) == 0);
        let [start, matrix, end] = [(1, size), (size, size), (size, 1)]
            .map(|(rows, columns)| Matrix::from_fn(rows, columns, &mut entry));
        let [first, last] = [&start, &end].map(|vector| vector.to_rows().concat());
        let sequence = CFinite::from_transfer_matrix(&matrix, first, last).unwrap();
        let rows = std::iter::successors(Some(start), |row| Some(row * &matrix));
        let expected = rows.map(|row| (row * &end)[(0, 0)].clone());
        assert!(
            sequence.iter().zip(expected).take(2 * size + 2).all(|(a, b)| rational::eq(&a, &b))
        );
        assert!(sequence.complexity() <= size);
    });
    let wide = Matrix::new([[1, 2]]).unwrap();
    for (matrix, cause) in [(wide, "square"), (Matrix::identity(2), "one entry for each row")] {
        let error = CFinite::from_transfer_matrix(&matrix, [1], [1, 1]).unwrap_err();
        assert!(error.to_string().contains(cause));
    }
}
