use cfinite_poly::kernel::testing::{Random, check, q};
use cfinite_poly::{BigInt, BigRational, Context, Limit};
use itertools::Itertools;
use num_traits::{One, ToPrimitive};

use super::Surd;
use crate::Reader;
use crate::text::tests::assert_fault;

fn terms(text: &str, count: usize) -> Vec<BigRational> {
    let terms = Reader::new().terms(text, None, count);
    terms.unwrap_or_else(|error| panic!("{text}: {error}")).into_values()
}

#[track_caller]
fn assert_terms(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = terms(text, expected.split(' ').count());
        assert_eq!(found.iter().join(" "), *expected, "{text}");
    }
}

#[test]
fn explicit_formulas_give_published_terms() {
    assert_terms(&[
        ("n!", "1 1 2 6 24"),
        ("(2k-1)!!", "1 1 3 15 105"),
        ("binomial(1/2, n)", "1 1/2 -1/8 1/16"),
        ("C(-2, n) + C(n-1, -1)", "1 -2 3 -4"),
        ("n^n mod 7", "1 1 4 6 4 3"),
        ("2^(2^(10n)) mod 10", "2 6 6 6 6"),
        ("floor(n*(1+sqrt(5))/2)", "0 1 3 4 6 8 9 11"),
        ("round(sqrt(n)) + round(-n/2)", "0 0 0 0 0 -1"),
        ("floor((n+1)^(2/3)) + ceiling(log_2(n+1))", "1 2 4 4 5 6 6 7 8"),
        ("((1+I)^n + (1-I)^n)/2 * n!", "1 1 0 -12 -96"),
        ("(n+1)!*2*cos(n*Pi/3) + 2*sin(Pi*n/2)", "2 4 -6 -50"),
        ("Sum_{d|n} mu(n/d)*2^d/n for n >= 1", "2 1 2 3 6 9"),
        ("sigma(n) + sigma_2(n) + tau(n) + phi(n) for n > 0", "4 11 18 33 38 68"),
        ("Bell(n) + Catalan(n)", "2 2 4 10 29 94"),
        ("Bernoulli(n)", "1 -1/2 1/6 0 -1/30"),
        ("NumbPart(n) + prime(n+1)", "3 4 7 10 16 20 28"),
        ("Stirling1(n+2, 2) + Stirling2(n+2, 2)", "2 0 18 -35"),
        ("subfactorial(n) + harmonic(n)", "1 1 5/2 23/6"),
        ("[x^n] (1+x+x^2)^n", "1 1 3 7 19 51"),
        ("gcd(n, 6) + lcm(n, 2) + max(n, 2) + |n-1| + [n = 2]", "9 5 8 14"),
        ("Product_{k=1..n} (2^k - 1)", "1 1 3 21 315"),
        ("a(n) = r^n/n!, where r = 2", "1 2 2 4/3"),
    ]);
}

#[test]
fn recurrences_are_solved_for_their_newest_term() {
    assert_terms(&[
        ("a(n) = n*a(n-1) + (-1)^n, a(0)=1", "1 0 1 2 9 44 265"),
        ("a(0) = 1, a(n) = Sum_{k=0..n-1} a(k)*a(n-1-k)", "1 1 2 5 14 42"),
        ("B(0) = 1, Sum_{k=0..n} C(n+1,k)*B(k) = 0", "1 -1/2 1/6 0 -1/30"),
        ("a(0..3) = 1, a(n)*a(n-4) = a(n-1)*a(n-3) + a(n-2)^2", "1 1 1 1 2 3 7 23 59"),
        ("a(0)=0, a(1)=1, a(2n) = a(n), a(2n+1) = a(n) + a(n+1)", "0 1 1 2 1 3 2 3 1"),
        ("Q(1) = Q(2) = 1, Q(n) = Q(n-Q(n-1)) + Q(n-Q(n-2))", "1 1 2 3 3 4 5 5 6"),
        ("1/a(n+1) = 1/a(n) + 1, a(1) = 1", "1 1/2 1/3"),
        ("u(n) = v(n)*u(n-1), v(n) = v(n-1) + 1, u(0) = 1, v(0) = 0", "1 1 2 6 24"),
        ("a(n) = 0 for n < 0, a(0) = 1, a(n) = n*a(n-1) + a(n-2)", "1 1 3 10 43"),
        ("a(n) = 1 for 1 <= n <= 2; a(n) = a(n-1)*a(n-2) + 1 for n > 2", "1 1 2 3 7 22"),
        ("a(n) = n! for n >= 3", "6 24"),
    ]);
}

#[test]
fn series_give_published_terms() {
    assert_terms(&[
        ("(1-sqrt(1-4z))/(2z)", "1 1 2 5 14 42"),
        ("E.g.f.: exp(exp(x)-1).", "1 1 2 5 15 52 203"),
        ("E.g.f.: sec(t) + tan(t)", "1 1 1 2 5 16 61"),
        ("E.g.f.: exp(x)*(cos(sqrt(3)*x) + sin(-x*sqrt(3))/sqrt(3))", "1 0 -4 -8 0 32"),
        ("E.g.f.: -LambertW(-x)", "0 1 2 9 64"),
        ("E.g.f.: (1+x)^x * e^x", "1 1 3 4"),
        ("Product_{k>=1} 1/(1-x^k)", "1 1 2 3 5 7 11 15 22"),
        ("Sum_{k>=0} x^(k^2)/Product_{j=1..k} (1-x^j)", "1 1 1 1 2 2 3 3 4"),
        ("Sum_{k>=0} x^((k-40)^2)", "1 2 0 0 2"),
        ("Sum_{k>=0} C(k,12)*x^(k-12)", "1 13 91"),
        ("(cos(x) - 1 + x^2/2 - x^4/24 + x^6/720)*8!/x^8", "1 0 -1/90"),
        ("G.f. A(x) satisfies A(x) = 1 + x*A(x)^3", "1 1 3 12 55"),
        ("A(x) = 1/(1-x)^(1/2)", "1 1/2 3/8"),
        ("f(t) = 2^t", "1 2 4"),
    ]);
    assert_eq!(terms("2 + 3x + 5x^2 + O(x^4)", 10), ["2", "3", "5", "0"].map(q));
    assert_eq!(terms("exp(x)/x^300*x^300 + O(x^400)", usize::MAX).len(), 400);
}

#[test]
fn faults_name_their_place_and_cause() {
    for (text, place, cause) in [
        ("1/(n-3)!", "(n-3)!", "no factorial at n = 0"),
        ("n!/(n-2)", "(n-2)", "division by zero at n = 2"),
        ("sqrt(n)", "sqrt(n)", "index 2 is sqrt(2)"),
        ("n! + log(n+2)", "log(n+2)", "no exact value"),
        ("n! + foo", "foo", "unknown name"),
        ("Sum_{k=1..n} k! + k", "k", "a sum ends at"),
        ("Sum_{k>=0} n/k!", "k>=0", "without end"),
        ("a(n) = n*a(n-2), a(0) = 1", "a(n-2)", "too few starting values: a(-1)"),
        ("a(n)^2 = a(n-1), a(0) = 1", "a(n)^2 = a(n-1)", "cannot be solved"),
        ("(n-2)a(n) = (n-2)a(n-1), a(0) = 1", "(n-2)a(n) = (n-2)a(n-1)", "any a(2) fits"),
        ("a(n) = n*a(n-1), a(0) = 1, a(3) = 7", "a(n) = n*a(n-1)", "contradict"),
        ("log(x)", "log(x)", "log"),
        ("sqrt(x)", "sqrt(x)", "fractional power"),
        ("exp(x)/x", "exp(x)/x", "pole"),
        ("1/(sin(x) - sin(x))", "(sin(x) - sin(x))", "is 0"),
        ("Sum_{k>=0} x/2^k", "x/2^k", "ever higher powers"),
    ] {
        assert_fault(text, Reader::new().terms(text, None, 5), place, cause);
    }
}

#[test]
fn absurd_formulas_pass_a_limit_at_once() {
    let nested =
        (0..12).fold("n!".into(), |body: String, i| format!("Sum_{{k{i}=1..100}} ({body}*k{i})"));
    for text in [
        "(10^9)!",
        "(10^30 + n)!!",
        "binomial(10^10 + n, 5*10^9)",
        "Sum_{k=1..10^18} 1/k",
        "Sum_{k=1..10^9} 1/k",
        "Product_{k=1..10^12} k",
        "Sum_{i=1..10^8} Sum_{j=1..i} Sum_{k=1..j} gcd(i, j, k)",
        "2^(2^n)",
        "n!^n!^n!",
        "a(n) = a(n-1)^2 + 1, a(0) = 1",
        "prime(10^15 + n)",
        "Bell(10^9 + n)",
        "exp(x)/x^(10^12)",
        &nested,
        &("exp(".repeat(10_000) + "x" + &")".repeat(10_000)),
    ] {
        let error = Reader::new().terms(text, None, 60).expect_err(text);
        assert!(error.limit().is_some(), "{text:.60}: {error}");
    }
    let far = Reader::new().terms("a(n) = n*a(n-1)^2, a(0) = 1", Some(1 << 60), 1);
    assert_eq!(far.unwrap_err().limit(), Some(Limit::Degree));
}

#[test]
fn nesting_just_within_the_limit_fits_the_stack() {
    let deep = |open: &str, leaf: &str, close: &str, n| open.repeat(n) + leaf + &close.repeat(n);
    assert_eq!(terms(&deep("sin(", "x", ")", 99), 2), ["0", "1"].map(q));
    assert_eq!(terms(&deep("1*abs(0+", "n!", ")^1", 39), 3), ["1", "1", "2"].map(q));
    let rule = format!("a(0) = 1, {} = n*a(n-1)", deep("1*(0+", "a(n)", ")", 97));
    assert_eq!(terms(&rule, 3)[2], q("2"));
    let refused = Reader::new().terms(&deep("sin(", "x", ")", 190), None, 2);
    assert_eq!(refused.unwrap_err().limit(), Some(Limit::Nesting));
}

#[test]
fn stepping_from_the_last_value_agrees_with_starting_afresh() {
    let factorial = |n: i64| (1..=n).fold(BigInt::one(), |total, k| total * k);
    check(30, |r| {
        let [a, b, c, d] = [40, 30, 20, 30].map(|most| r.between(-most, most));
        let text = format!("C(abs({a}n + {b}), abs({c}n + {d})) + Sum_{{k=0..abs({a}n + {d})}} k!");
        for (n, found) in (0..).zip(terms(&text, 5)) {
            let (top, bottom) = ((a * n + b).abs(), (c * n + d).abs());
            let binomial = factorial(top) / (factorial(bottom) * factorial(top - bottom))
                * u8::from(bottom <= top);
            let expected = binomial + (0..=(a * n + d).abs()).map(factorial).sum::<BigInt>();
            assert_eq!(found, expected.into(), "{text} at {n}");
        }
    });
}

#[test]
fn the_evaluators_agree_on_c_finite_formulas() {
    // A factor n!/n! changes no term, but leaves only the evaluator of numbers.
    let parts = [
        "F(2n-3)",
        "L(n)^2",
        "floor(n^2/3)",
        "(-2)^n/3",
        "binomial(n-4, 3)",
        "sum(F(k)*2^(n-k), k=1..n)",
    ];
    check(20, |r| {
        let text = format!("{} * {} - {}", r.pick(&parts), r.pick(&parts), r.pick(&parts));
        assert_eq!(terms(&format!("({text})*n!/n!"), 80), terms(&text, 80), "{text}");
        let function = format!("({})", r.function(4, 10));
        if let Ok(expected) = Reader::new().terms(&function, None, 20).map(|t| t.into_values())
            && function.contains('x')
        {
            assert_eq!(terms(&format!("{function}*exp(x)/exp(x)"), 20), expected, "{function}");
        }
    });
}

#[test]
fn surds_agree_with_floating_point_and_form_a_field() {
    let random = |r: &mut Random, least: i64| {
        let parts = (0..3).map(|_| (r.between(-9, 9), r.between(least, 60))).collect_vec();
        let surd =
            |&(c, d): &(i64, i64)| Surd::sqrt(&BigInt::from(d).into()).mul(&Surd::integer(c));
        let value = parts.iter().map(|&(c, d)| c as f64 * (d as f64).sqrt()).sum::<f64>();
        (parts.iter().map(surd).fold(Surd::integer(0), |a, b| a.add(&b)), value)
    };
    check(200, |r| {
        let ((a, x), (b, y)) = (random(r, 0), random(r, 0));
        let floor = a.mul(&b).floor().unwrap().to_f64().unwrap();
        assert!(floor <= x * y + 1e-9 && x * y < floor + 1.0 + 1e-9, "({a})*({b})");
        let c = random(r, -30).0;
        assert_eq!(
            c.recip().map(|inverse| inverse.mul(&c)),
            (!c.is_zero()).then(|| Surd::integer(1))
        );
        assert_eq!(c.pow(3, &Context::new()).unwrap(), c.mul(&c).mul(&c));
    });
    let (p, two) = (BigInt::from(1_000_003), BigRational::from(BigInt::from(2)));
    assert_eq!(Surd::sqrt(&(&two * &p * &p)), Surd::sqrt(&two).mul(&Surd::integer(p)));
}
