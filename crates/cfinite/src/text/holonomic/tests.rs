//! Derived rules, against the formulas evaluated term by term.

use cfinite_poly::ErrorKind;

use crate::holonomic::Holonomic;
use crate::text::formula::Formula;
use crate::text::interpret::Request;
use crate::text::reader::Reader;

#[test]
fn each_form_has_the_terms_of_its_formula_and_a_small_order() {
    let reader = Reader::new();
    for (text, order) in [
        ("binomial(2n,n)/(n+1)", 1),
        ("C(2n,n) - C(2n,n+1)", 1),
        ("binomial(1/2, n)*(-4)^n", 1),
        ("binomial(3n-7, n-2)", 1),
        ("binomial(4-2n, n)", 1),
        ("n!*binomial(2n, 5-n)", 1),
        ("(6n)!*n!/((3n)!*(2n)!^2)", 1),
        ("(2n-1)!!*pochhammer(1/3, n)/gamma(n+2)", 1),
        ("pochhammer(-3, n) + Catalan(2n+1)", 1),
        ("1/n!!", 2),
        ("1/binomial(n, floor(n/2))", 2),
        ("1/n + n! for n >= 1", 2),
        ("F(n)*n! + 1", 3),
        ("harmonic(2n) - harmonic(n)", 2),
        ("harmonic(n)^2", 3),
        ("harmonic(n, 2)*subfactorial(n)", 4),
        ("sum(k*k!, k=3..n)", 2),
        ("sum(1/k, k=n+1..2n)", 2),
        ("sum(sum(1/j!, j=0..k), k=0..floor(n/2))", 5),
        ("product((3k-1)/k^2, k=2..n)", 1),
        ("sum(binomial(n,k)^3, k=0..n)", 2),
        ("sum(1/binomial(n,k), k=0..n)", 2),
        ("sum((-1)^k*n*binomial(n,k)/k, k=1..n)", 2),
        ("sum(Catalan(k)*Catalan(n-1-k) - k!, k=0..n-1)", 3),
        ("a(n) = n*a(n-1) + (-1)^n, a(0) = 1", 2),
        ("u(k+2) = u(k+1)/(k+1) - u(k) + 1/k!, u(1) = 1, u(2) = 0", 3),
        ("a(n) = n*a(n-1) for n >= 3, a(1) = 7, a(2) = 1, a(3) = 3", 1),
        ("a(n) = n!, a(0) = 5", 1),
        ("(1-sqrt(1-4x))/(2x)", 1),
        ("(1-x-sqrt(1-2x-3x^2))/(2x^2)", 2),
        ("2/(1+sqrt(1-4x))", 1),
        ("((1-sqrt(1-4x))/(2x))^3/(x - sqrt(1-4x))", 4),
        ("log(1-x)^2/(1-x)", 3),
        ("E.g.f.: exp(x+x^2/2)", 2),
        ("E.g.f.: e^(-x)*(1-2x)^(-1/3)", 2),
        ("sin(x/(1-x)) + atan(x^2)", 8),
        ("asin(x)^2 + cosh(2x)", 6),
    ] {
        let sequence = reader.holonomic(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let line = reader.line(text).unwrap();
        let (formula, count) = (Formula::read(&line, &reader).unwrap(), 36);
        let expected =
            reader.unrolled(&formula, Request { from: None, count, modulus: None }).unwrap();
        assert_eq!(
            (sequence.offset(), sequence.terms(sequence.offset(), count).unwrap()),
            expected,
            "{text}"
        );
        assert!(sequence.order() <= order, "{text}: {sequence}");
    }
}

#[test]
fn differential_equations_are_solved() {
    for (equation, solution) in [
        ("A'(x) = A(x), A(0) = 1", "1/n!"),
        ("y''(t) + y(t) = 0, y(0) = 0, y'(0) = 1", "sin(x)"),
        ("A'(x) = 1/(1-x), a(0) = 0", "-log(1-x)"),
        ("x^2*A'(x) + (x-1)*A(x) + 1 = 0", "n!"),
        ("E.g.f.: (1-x)*A'(x) = x*A(x), a(0) = 1", "subfactorial(n)"),
    ] {
        assert_eq!(equation.parse::<Holonomic>(), Ok(solution.parse().unwrap()), "{equation}");
    }
}

#[test]
fn faults_have_a_place_and_a_cause() {
    for (text, place, cause) in [
        ("n!/(n-30)", "(n-30)", "division by zero"),
        ("1/binomial(40, n)", "binomial(40, n)", "division by zero"),
        ("(50-n)!", "(50-n)!", "falls below 0"),
        ("1/(n! + 1)", "(n! + 1)", "must be hypergeometric"),
        ("(n^2)!", "(n^2)", "must be linear"),
        ("n! + Bell(n)", "Bell(n)", "no known recurrence"),
        ("sum(binomial(n,k)*binomial(n+k,k), k=0..n)", "binomial(n+k,k)", "a factor in a sum"),
        ("a(n) = n*a(n-1)^2, a(0) = 1", "a(n-1)^2", "must be linear"),
        ("a(n) = 2^n*a(n-1), a(0) = 1", "2^n", "rational function of n"),
        ("a(n)/(n-200) = a(n-1), a(0) = 1", "a(n)/(n-200) = a(n-1)", "by zero at n = 200"),
        ("A''(x) = A(x), A(0) = 1", "A''(x) = A(x)", "leaves a(1) free"),
        ("exp(exp(x)-1)", "exp(exp(x)-1)", "no linear differential equation"),
    ] {
        let error = text.parse::<Holonomic>().unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert_eq!(
            text[error.span().unwrap()].trim_matches(['(', ')']),
            place.trim_matches(['(', ')'])
        );
    }
    for huge in [
        "(10^7*n)!",
        "n!^(10^9)",
        "harmonic(n)^1000",
        "a(n) = n*a(n-1) + n!, a(0) = 1, a(10^15) = 1",
    ] {
        assert_eq!(huge.parse::<Holonomic>().unwrap_err().kind(), ErrorKind::Limit, "{huge}");
    }
}

#[test]
fn identities_are_proved_and_late_failures_found() {
    let motzkin = "(1-x-sqrt(1-2x-3x^2))/(2x^2)".parse().unwrap();
    let reader = Reader::new().define_holonomic("M", motzkin).unwrap();
    for (claim, start) in [
        ("sum(binomial(n,k)^2, k=0..n) = binomial(2n,n)", 0),
        ("sum(k*k!, k=0..n) = (n+1)! - 1", 0),
        ("sum(harmonic(k), k=1..n) = (n+1)*harmonic(n) - n", 0),
        ("sum(binomial(n,k)*M(k), k=0..n) = Catalan(n+1)", 0),
        ("M(n) = M(n-1) + sum(M(k)*M(n-2-k), k=0..n-2)", 1),
    ] {
        let proof = reader.prove(claim).unwrap();
        assert_eq!((proof.is_proved(), proof.start()), (true, start), "{claim}: {proof}");
    }
    let late = reader.prove("n! + binomial(n, 150) = product(k, k=1..n)").unwrap();
    assert_eq!(late.counterexample().map(|case| case.index()), Some(150));
    assert_eq!(
        reader.prove("M(n) < 2^n + 1").unwrap().counterexample().map(|case| case.index()),
        Some(8)
    );
    assert!(!reader.prove("M(n) <= 3^n").unwrap().is_decided());
    assert!(reader.prove("n!*(n-200)/(n-200) = n!").is_ok_and(|proof| !proof.is_proved()));
}
