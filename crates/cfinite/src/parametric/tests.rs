use cfinite_poly::kernel::testing::{Random, check, q};
use cfinite_poly::{Error as Algebra, ErrorKind, Notation};

use super::*;
use crate::Guesser;

const CHEBYSHEV: &str = "T(n) = 2y*T(n-1) - T(n-2), T(0) = 1, T(1) = y";

fn read(text: &str) -> Sequence {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn function(text: &str) -> String {
    read(text).format_generating_function(Notation::Text)
}

fn refusal(text: &str) -> String {
    text.parse::<Sequence>().unwrap_err().to_string()
}

/// Some have zeros or poles at the first sample points.
fn coefficient(random: &mut Random) -> RationalFunction {
    let all =
        ["0", "1", "-2", "x", "x-1", "x^2-3x+2", "2x+1", "1/2", "1/(x-2)", "x/(x+1)", "2^70*x"];
    random.pick(&all).parse().unwrap()
}

/// A sequence, and its first terms by the plain recurrence.
fn planted(random: &mut Random, count: usize) -> (Sequence, Vec<RationalFunction>) {
    let signature: Vec<_> = (0..random.below(4)).map(|_| coefficient(random)).collect();
    let mut terms: Vec<_> =
        (0..signature.len() + random.below(2)).map(|_| coefficient(random)).collect();
    let sequence = Sequence::from_recurrence(signature.clone(), terms.clone(), 'y').unwrap();
    while terms.len() < count {
        let products = signature.iter().zip(terms.iter().rev()).map(|(c, term)| c * term);
        terms.push(products.fold(RationalFunction::zero(), |sum, product| sum + product));
    }
    (sequence, terms)
}

#[test]
fn powers_by_recurrence_are_those_by_squaring() {
    let context = Context::new();
    check(40, |random| {
        let lower: Vec<_> = (0..random.below(4)).map(|_| random.zpoly(2, 3)).collect();
        let base: Bivariate = lower.into_iter().chain([ZPoly::new([3, -1])]).collect();
        let times = random.below(14) as u64;
        let expected = base.pow_by_squaring(times, &context);
        assert_eq!(base.pow_by_recurrence(times, &context), expected);
        assert_eq!(base.pow(times, &context), expected);
    });
}

#[test]
fn terms_near_and_far_follow_the_recurrence() {
    check(30, |random| {
        let (sequence, terms) = planted(random, 12);
        assert_eq!(sequence.terms(3, 9).unwrap(), terms[3..]);
        let (point, from) = (q("-3/7"), random.pick(&[-4, 60]));
        let expected = sequence.at(&point).unwrap().terms(from, 6);
        let found = sequence
            .terms(from, 6)
            .map(|all| all.iter().map(|f| f.evaluate(&point).unwrap()).collect());
        assert_eq!(found, expected);
    });
    let far = read(CHEBYSHEV).terms(500, 3).unwrap();
    assert_eq!(far[2].evaluate(3).ok(), read(CHEBYSHEV).at(3).unwrap().term(502).ok());
}

#[test]
fn a_planted_rule_is_guessed_and_one_wrong_term_spoils_it() {
    check(40, |random| {
        let (sequence, mut terms) = planted(random, 11);
        let guess = Guesser::new().guess_parametric(terms.clone(), 'y').unwrap();
        assert_eq!(
            (guess.spare_terms(), guess.sequence()),
            (11 - 2 * sequence.complexity(), &sequence)
        );
        // The fault hides at the first three points.
        terms[10] += "(x-1)(x-2)(x-3)".parse::<RationalFunction>().unwrap();
        let spoilt = Guesser::new().guess_parametric(terms, 'y');
        assert!(matches!(spoilt, Err(Error::Unconfirmed { .. })), "{spoilt:?}");
    });
}

#[test]
fn a_rule_with_a_pole_at_a_sample_point_is_found() {
    assert_eq!(function("(y-1)^3, (y-1)^2, y-1, 1"), "-(1-4*y+6*y^2-4*y^3+y^4)/(1-y+x)");
}

#[test]
fn hadamard_products_multiply_terms() {
    check(40, |random| {
        let (a, first) = planted(random, 14);
        let (b, second) =
            if random.below(3) == 0 { (a.clone(), first.clone()) } else { planted(random, 14) };
        let (product, shift) = (a.hadamard(&b).unwrap(), random.below(3));
        assert!(
            product
                .terms(0, 14)
                .unwrap()
                .into_iter()
                .eq(first.iter().zip(&second).map(|(a, b)| a * b))
        );
        let at = |sequence: &Sequence| sequence.at(q("5/11")).unwrap();
        assert_eq!(at(&product), at(&a).hadamard(&at(&b)).unwrap());
        assert_eq!(product.order(), at(&product).order());
        let later = b.with_offset(shift as i64);
        assert_eq!(at(&a.hadamard(&later).unwrap()), at(&a).hadamard(&at(&later)).unwrap());
    });
    assert_eq!(read("y^n").hadamard(&read("w^n")), Err(Error::TwoParameters('y', 'w')));
}

#[test]
fn packed_products_agree_with_those_at_a_point() {
    check(10, |random| {
        let mut dense =
            || (0..random.pick(&[3, 12])).map(|_| random.zpoly(4, 70)).collect::<Bivariate>();
        let (a, b, point) = (dense(), dense(), 1009.into());
        assert_eq!(a.mul(&b, &Context::new()).unwrap().at(&point), a.at(&point) * b.at(&point));
    });
}

#[test]
fn rules_functions_and_closed_forms_read_back() {
    check(40, |random| {
        let sequence = planted(random, 0).0.with_offset(random.between(-1, 2));
        assert_eq!(read(&sequence.to_string()), sequence);
        let from = |offset| Reader::new(crate::Reader::new().offset(offset));
        let text = format!("G.f.: {}", sequence.format_generating_function(Notation::Text));
        assert_eq!(from(sequence.offset).sequence(&text).unwrap().sequence(), &sequence, "{text}");
        match sequence.closed_form().unwrap() {
            Some(form) => {
                let reading = from(form.holds_from()).sequence(&form.to_string());
                let tail = sequence.starting_at(form.holds_from(), &Context::new());
                assert_eq!(reading.map(crate::Reading::into_sequence), tail, "{form}");
            }
            None => assert_eq!(sequence.order(), 3),
        }
    });
}

#[test]
fn each_form_is_read() {
    for (text, expected) in [
        ("1, y, y^2+1, y^3+2*y, y^4+3*y^2+1, y^5+4*y^3+3*y, …", "1/(1-y*x-x^2)"),
        ("{{1}, {1,1}, {1,2,1}, {1,3,3,1}}", "1/(1-(1+y)*x)"),
        ("1\n1 1\n1 2 1\n1 3 3 1", "1/(1-(1+y)*x)"),
        ("n,a(n)\n2,1\n3,y\n4,y^2\n5,y^3", "x^2/(1-y*x)"),
        ("1 + y\n2 + y\n3 + y\n4 + y\n5 + y\n6 + y", "(1+y-y*x)/(1-x)^2"),
        ("1/(1-x-y*x)^30", "1/(1-(1+y)*x)^30"),
        ("1/(1-x-xy^2)", "1/(1-(1+y^2)*x)"),
        ("(1-x^2*y^2)/((1-x*y)(1-x))", "(1+y*x)/(1-x)"),
        (CHEBYSHEV, "(1-y*x)/(1-2*y*x+x^2)"),
        ("U_{n+1} = 2x U_n - U_{n-1}, U_0 = 1, U_1 = 2x", "1/(1-2*x*t+t^2)"),
        ("1/(1-2x*t+t^2)", "1/(1-2*x*t+t^2)"),
        ("A(x) = 1/(1-2x*t+t^2)", "1/(1+t^2-2*t*x)"),
        ("a(n) = k*a(n-1) + n, a(1) = 1", "x/((1-x)^2*(1-k*x))"),
        ("a(n) = y*a(n-1) for n >= 1, a(0) = 1, a(1) = y", "1/(1-y*x)"),
        ("LinearRecurrence[{y,1},{0,1}]", "x/(1-y*x-x^2)"),
        ("sum(binomial(n,k)*y^k, k=0..n)", "1/(1-(1+y)*x)"),
        ("F(n)*y^(-n)", "y*x/(y^2-y*x-x^2)"),
        ("0, 1, 1, 2, 3, 5, 8", "x/(1-x-x^2)"),
    ] {
        assert_eq!(function(text), expected, "{text}");
    }
}

#[test]
fn faults_are_named() {
    for (text, cause) in [
        ("1/(1-x*y-w*x^2)", "only one parameter, and here are two: y and w"),
        ("1, y, w, 3", "two: y and w"),
        ("a(n) = b*a(n-1) + c, a(0) = 1", "two: b and c"),
        ("a(n) = y*a(n-1) + a(n-2), a(0) = 1", "needs its first 2"),
        ("a(n) = y*a(n-1), a(0) = 1, a(2) = 1", "a(1) is missing"),
        ("a(n) = y*a(n-1) for n >= 1, a(0) = 1, a(1) = 2", "contradicts"),
        ("a(n) = y*n*a(n-1), a(0) = 1", "must not depend on n"),
        ("a(n) = y*a(n-1)^2, a(0) = 1", "linear in a"),
        ("1/(x*y)", "no power series"),
        ("sqrt(y)^n", "do not cancel"),
        ("1, n, n^2, n^3", "other than n"),
        ("1, y, y^2, foo", "unknown name 'foo'"),
        ("1, 2, 4, o, 16", "line 1"),
        ("n,a,b\n0,1,2\n1,3,9\n2,5,7", "column"),
        ("0 1\n1 1\n2 2 3\n3 5", "line 3"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
    for text in ["y^(10^9*n)", "1/(1-x*y-x)^(10^6)", "a(n) = y*a(n-10^9), a(0) = 1"] {
        assert_eq!(text.parse::<Sequence>().unwrap_err().kind(), ErrorKind::Limit, "{text}");
    }
    assert_eq!(read(CHEBYSHEV).term(i64::MAX).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_values_at_which_results_fail_are_named() {
    let sequence = read("1/((2y+1)(y^2+1) - x)");
    assert_eq!(sequence.undefined_at().to_string(), "y = -1/2 or y^2+1 = 0");
    assert_eq!(sequence.at(q("-1/2")), Err(Algebra::DivisionByZero.into()));
    let fails_at = |text| read(text).closed_form().unwrap().unwrap().fails_at().to_string();
    assert_eq!(["1/(1-2y*x+x^2)", CHEBYSHEV].map(fails_at), ["y = -1 or y = 1", ""]);
}

#[test]
fn the_plain_prover_turns_to_a_parameter() {
    let geometric = "sum(r^k, k=0..n-1) = (1-r^n)/(1-r)";
    let proof = crate::prove(geometric).unwrap();
    assert_eq!((proof.is_proved(), proof.parameter()), (true, Some('r')));
    assert_eq!(proof.undefined_at().unwrap().to_string(), "r = 1");

    let later = crate::Prover::new(&crate::Reader::new()).start(3).prove(geometric).unwrap();
    assert_eq!(later.start(), 3);

    let wrong = crate::prove("sum(r^k, k=0..n) = (1-r^n)/(1-r)").unwrap();
    assert!(wrong.is_decided() && !wrong.is_proved());
    assert_eq!(crate::prove("F(n)^2 >= F(n)").unwrap().parameter(), None);
}

#[test]
fn identities_are_proved_or_refuted() {
    let reader = Reader::default().define("T", read(CHEBYSHEV)).unwrap();
    let reader = reader
        .define("U", read("1/(1-2y*x+x^2)"))
        .unwrap()
        .define("S", read("1 + x^3/(1-x*y)"))
        .unwrap();
    for claim in [
        "T(n)^2 - (y^2-1)*U(n-1)^2 = 1",
        "2T(m)T(n) = T(m+n) + T(m-n)",
        "2T(n) = (y+sqrt(y^2-1))^n + (y-sqrt(y^2-1))^n",
        "T(n+1) = y*U(n) - U(n-1) = (U(n+1) - U(n-1))/2",
        "S(n) = y^(n-3) for n >= 3",
    ] {
        assert!(reader.prove(claim).unwrap().is_proved(), "{claim}");
    }
    for (claim, index) in [
        ("T(n) = y^n", 2),
        ("S(n+1) = y*S(n) for n >= 1", 2),
        ("T(n) + y*binomial(n, 9) = T(n)", 9),
        ("(y*n + 2y*n - y^2*n)*binomial(n, 4) = 0", 4),
        ("U(n) = U(n) + ((y-1)(y-2))^n - ((y-1)(y-2)(y-3))^n", 1),
    ] {
        assert_eq!(reader.prove(claim).unwrap().failure(), [("n".to_owned(), index)], "{claim}");
    }
    assert!(reader.prove("T(n) = y^n for n = 0..1").unwrap().summary().contains("n = 0..1"));
    let geometric = reader.prove("sum(w^k, k=0..n) = (w^(n+1)-1)/(w-1)").unwrap();
    assert_eq!(
        (geometric.is_proved(), geometric.undefined_at().unwrap().to_string()),
        (true, "w = 1".into())
    );
    assert!(reader.prove("T(n) >= 1").is_err() && reader.prove("T(n) = w^n").is_err());
}

#[cfg(feature = "serde")]
#[test]
fn sequences_survive_serialising() {
    let sequence = read("1/(k-x)").with_offset(-2);
    let json = serde_json::to_string(&sequence).unwrap();
    assert_eq!(serde_json::from_str::<Sequence>(&json).unwrap(), sequence);
    assert!(serde_json::from_str::<Sequence>(&json.replace("\"k\"", "\"n\"")).is_err());
}
