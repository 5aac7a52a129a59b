use std::io::Write;
use std::process::{Command, Stdio};

use cfinite_poly::kernel::testing::{Random, check, q};
use cfinite_poly::kernel::{Reshape, rational};
use cfinite_poly::{BigRational, Notation, RationalFunction, ZPoly};

use crate::{CFinite, Error, Reader};

fn sequence(function: &str) -> CFinite {
    CFinite::from_generating_function(function.parse().unwrap()).unwrap()
}

/// Roots of every kind, some repeated, with a transient and an offset near or far.
fn mixed(random: &mut Random) -> CFinite {
    let mut denominator = ZPoly::one();
    for _ in 0..random.below(4) {
        let degree = random.below(4) + 1;
        let factor = match random.below(3) {
            0 => ZPoly::one() - ZPoly::one().shifted(random.below(6) + 1),
            _ => ZPoly::constant(random.between(1, 3)) + random.zpoly(degree, 2).shifted(1),
        };
        denominator *= factor.pow(random.pick(&[1, 1, 2, 3])).unwrap();
    }
    let length = random.below(denominator.length() + 3);
    let function = RationalFunction::new(random.zpoly(length, 4), denominator).unwrap();
    CFinite::from_parts(random.pick(&[0, 0, 1, -3, 7, 1000, -1000]), function)
}

#[test]
fn forms_give_the_terms_from_their_start_and_no_earlier() {
    check(200, |random| {
        let sequence = mixed(random);
        let form = sequence.closed_form().unwrap();
        let terms = sequence.terms(sequence.offset(), sequence.complexity() + 3).unwrap();
        for (n, term) in (sequence.offset()..).zip(terms).filter(|t| t.0 >= form.holds_from() - 1) {
            assert_eq!(rational::eq(&form.term(n).unwrap(), &term), n >= form.holds_from());
        }
    });
}

#[test]
fn rules_and_forms_read_back_in_text_and_as_oeis_writes_them() {
    check(100, |random| {
        let sequence = mixed(random);
        assert_eq!(sequence.to_string().parse(), Ok(sequence.clone()));
        let form = sequence.closed_form().unwrap();
        let start = form.holds_from();
        for text in [
            form.to_string(),
            format!("a(n) = {} for n >= {start}.", super::format_for_oeis(&form)),
        ] {
            let read = Reader::new().offset(start).sequence(&text).map(|it| it.into_sequence());
            assert_eq!(read, sequence.starting_at(start), "{text}");
        }
    });
}

#[test]
fn a_sum_over_roots_is_read_for_any_polynomial_or_refused() {
    let read = |text: &str| text.parse::<CFinite>();
    assert_eq!(read("sum(r^n over the roots r of x^2-x-1)"), read("L(n)"));
    assert_eq!(
        read("sum((n+r^n)^2/r over the roots r of (x-2)(x+1))"),
        read("(n+2^n)^2/2 - (n+(-1)^n)^2")
    );
    for (text, place, cause) in [
        ("sum(r^n/(r-1) over the roots r of x^2-1)", "(r-1)", "division by zero"),
        ("sum(r^(n^2) over the roots r of x^2-2)", "(n^2)", "not C-finite"),
        ("sum(r/n over the roots r of x^2-2)", "n", "not C-finite"),
        ("sum(r^n over the roots r of 7)", "7", "polynomial"),
        ("[1, 2][n mod 3]", "[n mod 3]", "n mod 2"),
    ] {
        crate::text::tests::assert_fault(text, read(text), place, cause);
    }
}

#[test]
fn each_kind_of_root_has_its_text() {
    for (function, text) in [
        ("0", "0"),
        ("1+x^3", "0"),
        ("(2+x(1+x)/(1-x)^3)/(1-3x)", "(7*3^n - n^2 - 3*n - 3)/2"),
        ("x/(1-x-2x^2)", "(2^n - (-1)^n)/3"),
        ("1/(2+x)^2", "(n+1)*(-1/2)^n/4"),
        ("x/(1-2x)^2", "n*2^(n-1)"),
        ("1/((1-x)(1-2x))", "2^(n+1) - 1"),
        ("1/(1-4x^2)", "(2^n + (-2)^n)/2"),
        ("60/(1-x) - 60/(2-x)", "60 - 30/2^n"),
        ("x/(1-x)^3", "n*(n+1)/2"),
        ("(-1+4x-5x^2+8x^3)/(1-x)^4", "(n-1)^3"),
        ("x^1000/(1-2x)", "2^(n-1000)"),
        ("(1+2x+3x^2)/(1-x^3)", "[1, 2, 3][n mod 3]"),
        ("1/((1-x)(1-x^4))", "n/4 + [4, 3, 2, 1][n mod 4]/4"),
        ("x/(1-x-x^2)", "sqrt(5)*(((1+sqrt(5))/2)^n - ((1-sqrt(5))/2)^n)/5"),
        ("(2-2x)/(1-2x-x^2)", "(1+sqrt(2))^n + (1-sqrt(2))^n"),
        ("1/(1-2x+2x^2)", "((1-sqrt(-1))*(1+sqrt(-1))^n + (1+sqrt(-1))*(1-sqrt(-1))^n)/2"),
        ("(3-x^2)/(1-x^2-x^3)", "sum(r^n over the roots r of x^3-x-1)"),
        ("1/(1-x-x^9)", "sum(r^(n+1)/(9*r-8) over the roots r of x^9-x^8-1)"),
        ("x^4/(1-x^4-x^5)", "sum(r^n/(5*r^4-1) over the roots r of x^5-x-1)"),
    ] {
        assert_eq!(sequence(function).closed_form().unwrap().to_string(), text);
    }
    let form = sequence("x^4/(1-x^4-x^5)").closed_form().unwrap();
    assert_eq!(form.term(100), Ok(q("627401")));
}

#[test]
fn each_notation_has_its_lists_and_root_sums() {
    let form = sequence("x^2/(1-x^2-x^3) + 1/(1+x^2)").closed_form().unwrap();
    for (notation, root_sum, list) in [
        (
            Notation::Latex,
            r"\sum_{r^{3}-r-1=0} \left(\frac{r^{n}}{3 r^{2}-1}\right)",
            r"\left[1, 0, -1, 0\right]_{n \bmod 4}",
        ),
        (Notation::Pari, "trace(Mod(x, x^3-x-1)^n/(3*x^2-1))", "[1, 0, -1, 0][n%4+1]"),
        (
            Notation::Mathematica,
            "RootSum[Function[r, r^3-r-1], Function[r, r^n/(3*r^2-1)]]",
            "{1, 0, -1, 0}[[Mod[n, 4]+1]]",
        ),
        (
            Notation::Maple,
            "sum(r^n/(3*r^2-1), r = RootOf(_Z^3-_Z-1))",
            "[1, 0, -1, 0][n-4*floor(n/4)+1]",
        ),
        (
            Notation::Sage,
            "sum(r^n/(3*r^2-1) for r, _ in QQ['x']('x^3-x-1').roots(QQbar))",
            "[1, 0, -1, 0][n%4]",
        ),
    ] {
        assert_eq!(form.format(notation), format!("{root_sum} + {list}"));
    }
}

#[test]
fn far_values_are_quick_or_refused() {
    let far = 10i64.pow(18);
    let steps = sequence("1/((1-x)(1-x^1500))").closed_form().unwrap();
    assert_eq!(steps.term(far), Ok(q("666666666666667")));
    for function in ["1/(1-2x)", "x/(1-x-x^2)", "1/(1-x^2-x^3)"] {
        let refused = sequence(function).closed_form().unwrap().term(far);
        assert!(matches!(refused, Err(Error::Algebra(cfinite_poly::Error::Limit { .. }))));
    }
    let early = sequence("1/(1+x)").with_offset(i64::MIN).closed_form().unwrap();
    assert_eq!(early.term(i64::MAX), Ok(q("-1")));
    let late = sequence("x").with_offset(i64::MAX).closed_form();
    assert_eq!(late, Err(Error::IndexOverflow));
}

#[test]
fn growth_names_the_modulus_and_the_power() {
    for (function, text) in [
        ("1+x", "0^n"),
        ("1/((1-x)(1-x^2)(1-x^3))", "n^2"),
        ("1/((1+x)(2-x)^2)", "1"),
        ("1/((1-x)(1000000-1000001x))", "1.0^n"),
        ("1/((1-2x)(1+4x^2)^2(1-x)^5)", "n*2^n"),
        ("1/(1-10^9x)", "(1e9)^n"),
        ("x^4/(1-x^4-x^5)", "1.1673^n"),
    ] {
        assert_eq!(sequence(function).growth(5).unwrap().to_string(), text);
    }
    assert!(matches!(sequence("1").growth(0), Err(Error::InvalidArgument(_))));
}

#[test]
fn sums_converge_strictly_inside_the_circle() {
    let rotating = sequence("1/(1-x+4x^2)");
    for z in ["1/2", "-1/2", "2/3"] {
        assert_eq!(rotating.sum_at(q(z)), Err(Error::Diverges));
    }
    let inside = rational::sub(&q("1/2"), &rational::pow(&q("10"), -40));
    assert_eq!(rotating.sum_at(&inside).ok(), rotating.generating_function().evaluate(inside).ok());
    assert_eq!(sequence("1/(1+x)").sum_at(1), Err(Error::Diverges));
    assert_eq!(sequence("1+2x").sum_at(100), Ok(q("201")));
    for (offset, at_half, at_zero) in [(0, "2", Some("1")), (2, "1/2", Some("0")), (-1, "4", None)]
    {
        let ones = sequence("1/(1-x)").with_offset(offset);
        assert_eq!(ones.sum_at(q("1/2")), Ok(q(at_half)));
        assert_eq!(ones.sum_at(0).ok(), at_zero.map(q));
    }
}

#[test]
fn dots_agree_with_partial_sums_or_diverge_with_them() {
    check(60, |random| {
        let mut draw = || {
            let (offset, scale) = (random.between(-1, 2), random.pick(&["x", "x/3", "x/9"]));
            let function = random.function(2, 2).compose(&scale.parse().unwrap()).unwrap();
            CFinite::from_parts(offset, function)
        };
        let (a, b) = (draw(), draw());
        let b = random.pick(&[&a, &b, &b]);
        let terms = |s: &CFinite| s.terms(a.offset().max(b.offset()), 300).unwrap();
        let products: Vec<_> =
            terms(&a).iter().zip(&terms(b)).map(|(a, b)| rational::mul(a, b)).collect();
        let small = |value: &BigRational| (value.numer() * 1000u16).bits() < value.denom().bits();
        match a.dot(b) {
            Ok(sum) => assert!(small(&products.iter().fold(sum, |r, p| rational::sub(&r, p)))),
            Err(error) => assert!(error == Error::Diverges && !products[290..].iter().all(small)),
        }
    });
}

#[test]
fn dots_on_the_boundary_follow_the_reduced_product() {
    assert_eq!(sequence("1/(1-2x)").dot(&sequence("1/(2+x)")), Err(Error::Diverges));
    assert_eq!(sequence("1/(1-2x^2)").dot(&sequence("3+x/(2-x^2)")), Ok(q("3")));
}

#[test]
#[ignore = "needs PARI's gp on the path"]
fn pari_evaluates_the_forms() {
    let (mut script, cases) = (String::from("default(realprecision, 300);\n"), 300);
    for seed in 0..cases {
        let sequence = mixed(&mut Random::new(seed));
        let form = sequence.closed_form().unwrap();
        let terms = sequence.terms(form.holds_from(), 8).unwrap();
        let terms = terms.iter().map(rational::to_text).collect::<Vec<_>>().join(",");
        let (formula, before) = (form.format(Notation::Pari), form.holds_from() - 1);
        script += &format!("a(n) = {formula};\n");
        script += &format!("print(norml2(vector(8, k, a(k + ({before}))) - [{terms}]) < 1e-99)\n");
    }
    let mut gp = Command::new("gp");
    let mut gp = gp.arg("-qf").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    gp.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = String::from_utf8(gp.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(output, "1\n".repeat(cases as usize));
}

#[test]
#[ignore = "needs the folder CFINITE_CORPUS"]
fn corpus_closed_forms_reproduce_their_terms() {
    let folder = std::env::var("CFINITE_CORPUS").expect("CFINITE_CORPUS names a folder");
    let mut confirmed = 0;
    for line in std::fs::read_to_string(folder + "/oeis.jsonl").unwrap().lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        if row["spare_terms"].as_i64().is_none_or(|spare| spare < 2) {
            continue;
        }
        let terms = row["terms"].as_array().unwrap().iter().map(|term| q(term.as_str().unwrap()));
        let (terms, offset) = (terms.collect::<Vec<_>>(), row["offset"].as_i64().unwrap());
        let sequence = crate::guess_cfinite(&terms).unwrap().into_sequence().with_offset(offset);
        let form = sequence.closed_form().unwrap();
        for (n, term) in (offset..).zip(&terms).filter(|(n, _)| *n >= form.holds_from()) {
            assert!(rational::eq(&form.term(n).unwrap(), term), "{} at {n}", row["id"]);
        }
        assert!(sequence.growth(20).unwrap().power() < sequence.order().max(1), "{}", row["id"]);
        confirmed += 1;
    }
    assert!(confirmed > 0, "the corpus has no confirmed row");
}
