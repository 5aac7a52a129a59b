use std::ops::ControlFlow;

use cfinite_poly::kernel::testing::{Random, check, q};
use cfinite_poly::{BigRational, Context, Progress};

use crate::{CFinite, Error, Reader};

pub fn read(text: &str) -> CFinite {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn assert_begins(a: &CFinite, offset: i64, terms: &str) {
    let terms: Vec<_> = terms.split(' ').map(q).collect();
    assert_eq!((a.offset(), a.terms(offset, terms.len()).unwrap()), (offset, terms), "{a}");
}

pub fn assert_fault<T: std::fmt::Debug>(
    text: &str,
    result: Result<T, Error>,
    place: &str,
    cause: &str,
) {
    let Err(Error::Algebra(cfinite_poly::Error::Parse(fault))) = result else {
        panic!("{text}: {result:?}");
    };
    assert_eq!(&text[fault.span()], place, "{text}");
    assert!(fault.message().contains(cause), "{text}: {fault}");
}

#[test]
fn every_form_gives_the_same_sequence() {
    let fibonacci = CFinite::from_recurrence([1, 1], [0, 1]).unwrap();
    for text in [
        "0, 1, 1, 2, 3, 5, 8",
        "# a(n) = F(n)\n0 0\n1 1\n2 1\n3 2\n4 3\n5 5\n",
        "n,a(n)\n0,0\n1,1\n2,1\n3,2\n4,3\n5,5\n",
        "x/(1-x-x**2)",
        "LinearRecurrence[{1,1},{0,1}]",
        "LinearRecurrence[{1, 1}, {0, 1}, 50]",
        "a(n) = a(n-1) + a(n-2), a(0) = 0, a(1) = 1",
        "F(0) = 0; F(1) = F(2) = 1; F(n+2) - F(n+1) = F(n)",
        "3u(k+1) = 3(u(k) + u(k-1)) with u(1) = 1 and u(0) = 0.",
        "{x[n] == x[n-1] + x[n-2], x[0] == 0, x[1] == 1}",
        "a(n) = a(n-1) + F(n-2)\na(0) = 0",
        "a(n) = F(n)",
        "(L(n-1) + L(n+1))/5",
        "-F(-n)/(-1)^n",
        "Fibonacci[k]",
        r"\frac{z}{1-z-z²}",
        "A(x) = x/(1-x-x^2)",
        "f_0 = 0, f_1 = 1, f_n = f_{n-1} + f_{n-2} for n >= 2.",
        "x + x^2 + 2x^3 + 3x^4 + 5x^5 + O(x^6)",
        "# A guess.\nConjecture: a(n) = a(n-1) + a(n-2) for n >= 2.\nConjecture: G.f.: x/(1-x-x^2).",
    ] {
        let reading = Reader::new().sequence(text).unwrap_or_else(|e| panic!("{text}: {e}"));
        assert_eq!(reading.sequence(), &fibonacci, "{text}");
        assert_eq!(
            reading.spare_terms().is_some(),
            text.contains('5') && !text.contains(['L']),
            "{text}"
        );
    }
}

#[test]
fn formulas_give_their_terms() {
    for (text, terms) in [
        ("-3/7", "-3/7 -3/7"),
        ("F(10) + 2^3", "63 63"),
        ("binomial(10, 7)", "120 120"),
        ("n(n+1)/2", "0 1 3 6 10"),
        ("0^n + 2^(1-n)", "3 1 1/2 1/4"),
        ("n/2^n + (3^n)^-1", "1 5/6 11/18"),
        ("binomial(n-2, 2) + binomial(n, -1)", "3 1 0 0 1 3"),
        ("binomial(F(n+3), 2)", "1 3 10 28"),
        ("floor((2-n)/3)", "0 0 0 -1 -1 -1 -2"),
        ("ceil(n/2 + 1e-30)", "1 1 2 2 3"),
        ("floor(n^2/4)", "0 0 1 2 4 6 9"),
        ("2^floor(n/2) * F(floor(n/3) + 2)", "1 1 2 4 8 8 24"),
        ("sum(k(k+1), k=1..3)", "20 20"),
        ("sum(sum(F(i), i=0..k), k=0..n)", "0 1 3 7 14"),
        ("a(n) = 3*a(n-1) + n^2, a(0) = 2", "2 7 25 84"),
        ("a(n+1) = a(n)/2 + n, a(0) = 4", "4 2 2 3"),
        ("a(n) = 2a(n-1), a(0) = 7, a(1) = 1", "7 1 2 4"),
    ] {
        assert_begins(&read(text), 0, terms);
    }
}

#[test]
fn offsets_count_absolutely() {
    let from = |offset, text| Reader::new().offset(offset).sequence(text).unwrap().into_sequence();
    assert_begins(&from(2, "1/(1-2x)"), 2, "4 8");
    assert_begins(&from(-2, "1/(x-2x^2)"), -2, "0 1 2");
    assert_begins(&from(-2, "n^3"), -2, "-8 -1 0 1");
    assert_begins(&from(5, "1 2 4 8"), 5, "1 2");
    assert_begins(&from(5, "LinearRecurrence[{2},{1}]"), 5, "1 2");
    assert_begins(&from(5, "a(n) = a(n-1) + n, a(-3) = 0"), -3, "0 -2 -3");
    assert_begins(&read("3 1\n4 2\n5 4\n6 8\n"), 3, "1 2");
}

#[test]
fn sums_match_their_terms_added_one_by_one() {
    let late = read("(3+x^2)/(1-2x)").with_offset(-40);
    let reader = Reader::new().define("T", late).unwrap();
    check(120, |r| {
        let (low_step, high_step) =
            r.pick(&[(0, 1), (0, 1), (0, 0), (1, 1), (1, 2), (-1, 1), (1, 0), (0, -2)]);
        let mut bodies =
            vec!["F(k)", "k(n-k) - 2^k/3^n", "(n + F(2k))(L(n) - k)", "sum(F(i), i=1..k)"];
        if [(0, 1), (0, 0), (1, 1)].contains(&(low_step, high_step)) {
            bodies.extend([
                "F(k)T(n-k)",
                "n*T(k)/2^(2n-2k+1)",
                "k*(n-k+F(k-n))^2",
                "sum(F(i)L(n-k-i), i=0..n-k)",
            ]);
        }
        let (body, start) = (r.pick(&bodies), r.between(-2, 2));
        let (low, high) = (r.between(-3, 3), r.between(-3, 3));
        let text = format!("sum({body}, k={low_step}n+{low}..{high_step}n+{high})");
        let sum =
            reader.clone().offset(start).sequence(&text).unwrap_or_else(|e| panic!("{text}: {e}"));
        for n in start..start + 7 {
            let at = |k: i64| {
                let constant = body.replace('n', &format!("({n})")).replace('k', &format!("({k})"));
                reader.sequence(&format!("0n + {constant}")).unwrap().sequence().term(0).unwrap()
            };
            let expected: BigRational = (low_step * n + low..=high_step * n + high).map(at).sum();
            assert_eq!(sum.sequence().term(n).unwrap(), expected, "{text} at {n}");
        }
    });
}

#[test]
fn faults_name_their_place_and_cause() {
    for (text, place, cause) in [
        ("1/n", "n", "not C-finite"),
        ("F(n^2)", "n^2", "not C-finite"),
        ("F(2^n)", "2^n", "not C-finite"),
        ("1 + n^n", "n^n", "not C-finite"),
        ("n^0.5", "0.5", "integer"),
        ("n + G(n)", "G", "unknown name 'G'"),
        ("n + F", "F", "argument"),
        ("n/(n-n)", "(n-n)", "division by zero"),
        ("0^(n-1)", "0^(n-1)", "division by zero"),
        ("F(n + 10^30)", "F(n + 10^30)", "64 bits"),
        ("binomial(2n, n)", "n", "must not depend on n"),
        ("sum(F(n*k), k=0..n)", "n*k", "linear"),
        ("sum(binomial(n,k)^2, k=0..n)", "binomial(n,k)", "one such binomial"),
        ("sum(k, k=0..n^2)", "n^2", "linear"),
        ("sum(n, n=0..3)", "n", "in use"),
        ("(1+x)/(x-x^2)", "(x-x^2)", "pole at x = 0"),
        ("x/(1-n)", "n", "unknown name"),
        ("1/2x", "2x", "ambiguous"),
        ("a(n) = a(n-1) + a(n-2), a(0) = 1", "a(n) = a(n-1) + a(n-2)", "needs 2 and has 1"),
        ("a(n) = a(n-10^30), a(0) = 1", "a(n) = a(n-10^30)", "too few"),
        ("a(n) = n*a(n-1), a(0) = 1", "n", "coefficient"),
        ("a(n) = 1 + a(n-1)^2, a(0) = 1", "a(n-1)^2", "linear"),
        ("a(2n) = a(n), a(0) = 1", "2n", "plus or minus"),
        ("a(n) = a(n-1), a(0) = 1, a(0) = 2", "a(0) = 2", "another value"),
        ("a(n) = a(n-1) + b(n), a(0) = 1", "b(n)", "unknown name"),
        ("a(n) = a(n), a(0) = 1", "a(n) = a(n)", "cancel"),
        ("a(0) = 1", "a(0) = 1", "no rule"),
        ("E.g.f.: 1/(1-x)", "1/(1-x)", "not C-finite"),
        ("G.f.: 1/(1-x) = 1 + x", "1 + x", "not equal"),
        ("a(n) = n.\nG.f.: 1/(1-x).", "a(n) = n.", "fails at index 0"),
        ("2^n for n < 5", "for n < 5", "goes on for ever"),
        ("LinearRecurrence[{1,1},{1}]", "{1}", "too few"),
    ] {
        assert_fault(text, text.parse::<CFinite>(), place, cause);
    }
    assert!(matches!("2,3,5,7,11,13".parse::<CFinite>(), Err(Error::Unconfirmed { .. })));
    assert!(matches!("1, 2, ?, 4".parse::<CFinite>(), Err(Error::Terms { .. })));
    for name in ["", "2a", "a b", "n", "sum"] {
        assert!(Reader::new().define(name, CFinite::default()).is_err(), "{name}");
    }
}

#[test]
fn a_header_does_not_make_a_table_a_formula() {
    for header in ["x", "n", "2^n", "a(n) = -2^n"] {
        let table = format!("{header}\r\n-1\r\n-2\r\n-4\r\n-8\r\n# end");
        assert_eq!(read(&table), read("-2^n"), "{header}");
    }
    for (text, line) in [("n,a(n)\n0,1\n1,x\n2,4", 3), ("n,a,b\n0,1,2\n1,3,4\n", 2)] {
        let fault = text.parse::<CFinite>();
        assert!(matches!(fault, Err(Error::Terms { line: at, .. }) if at == line), "{fault:?}");
    }
    assert_eq!(read("a(n) = 2a(n-1), a(0) =\n3"), read("3*2^n"));
    assert_eq!(read("x^2 + 2x\n+ 1"), read("(1+x)^2"));
}

#[test]
fn brackets_alone_meet_the_nesting_limit() {
    use cfinite_poly::{Error::Limit, Limit::Nesting};
    let refused = "(".repeat(100_000).parse::<CFinite>();
    assert!(matches!(refused, Err(Error::Algebra(Limit { limit: Nesting, .. }))));
}

/// Sums of 1 over k0 ≤ k1 ≤ … ≤ n, each from 0 or from minus its upper bound.
fn nested_sums(depth: usize, from: &str) -> String {
    (0..depth).fold("1".into(), |body, level| {
        let top = if level + 1 == depth { "n".into() } else { format!("k{}", level + 1) };
        format!("sum({body}, k{level}={from}{top}..{top})")
    })
}

#[test]
fn deeply_nested_sums_stay_cheap() {
    assert_eq!(read(&nested_sums(60, "0")), read("binomial(n + 60, 60)"));
}

#[test]
fn absurd_formulas_pass_a_limit() {
    let brackets = "(".repeat(100_000) + "n";
    let product = format!("sum({}, k=0..n)", "(n+k)".repeat(60));
    for text in [
        "1/(1-x^(10^12))",
        "9^9^9",
        "9^9^9^9",
        "1e999999999",
        "n^1000000",
        "2^(10^30n)",
        "F(10^18n)",
        "F(n)^(10^9)",
        "binomial(n, 10^6)",
        "binomial(10^30, 10^20)",
        "floor(n/10^12)",
        "sum(k, k=10^12..n)",
        &brackets,
        &product,
        &nested_sums(60, "-"),
    ] {
        let result = text.parse::<CFinite>();
        assert!(
            matches!(result, Err(Error::Algebra(cfinite_poly::Error::Limit { .. }))),
            "{text:.40}"
        );
    }
    let impatient = Context::new().observer(|_: &Progress| ControlFlow::Break(()));
    let cancelled = Reader::new().context(&impatient).sequence("F(n + 1000)");
    assert_eq!(cancelled, Err(cfinite_poly::Error::Cancelled.into()));
}

pub fn random_sequence(r: &mut Random) -> CFinite {
    let near = r.between(-5, 5);
    CFinite::from_parts(r.pick(&[0, near, near, i64::MIN, i64::MAX]), r.function(5, 70))
}

#[test]
fn printed_sequences_read_back() {
    check(200, |r| {
        let a = random_sequence(r);
        assert_eq!(read(&a.to_string()), a);
    });
}

#[cfg(feature = "serde")]
#[test]
fn serialised_sequences_read_back_and_are_checked() {
    use serde_json::{from_value, json};
    check(100, |r| {
        let a = random_sequence(r);
        assert_eq!(from_value::<CFinite>(json!(a)).unwrap(), a);
    });
    let form = |initial: &[&str]| json!({"offset": 0, "signature": ["1/2"], "initial": initial});
    assert_eq!(json!(read("3/2^n")), form(&["3"]));
    for initial in [&[][..], &["1/0"], &["x"]] {
        assert!(from_value::<CFinite>(form(initial)).is_err());
    }
}

#[test]
fn damaged_formulas_never_panic() {
    let sources = [
        "a ( n ) = 2 * a ( n - 1 ) + F ( n ) , a ( 0 ) = a ( 1 ) = 1",
        "sum ( F ( k ) * 2 ^ ( n - k ) , k = 0 .. n + 1 ) = binomial ( n , 2 ) / 3 ^ n",
        "sum ( binomial ( n , k ) * floor ( k / 2 ) , k = 1 .. n ) - L ( 1 - n ) ^ 2",
        "LinearRecurrence [ { 1 , 2 } , { 0 , 1 } ]",
        "x * ( 1 + x ) / ( 1 - x ^ 2 )",
        "a_ { n + 1 } = n ! * a_n / sqrt ( 4 ) , a_0 = 1 for n >= 0 . - _A_",
        "E.g.f.: exp ( x ) * Product_ { k >= 1 } ( 1 - x ^ k ) + O ( x ^ 3 )",
        r"\frac { [ x ^ n ] cos ( x ) } { Sum_ { d | n + 1 } ( d mod 2 ) }",
    ];
    let mut spare: Vec<_> = sources.iter().flat_map(|source| source.split(' ')).collect();
    spare.extend(["", "", "9223372036854775807", "-9223372036854775808", "\n", "é", "{}"]);
    let small = Context::new().limit(cfinite_poly::Limit::Memory, 1 << 20);
    let small = small.limit(cfinite_poly::Limit::Work, 1 << 24);
    let terms = "1, 1, 2, 5".parse().unwrap();
    check(4000, |r| {
        let mut tokens: Vec<_> = r.pick(&sources).split(' ').collect();
        for _ in 0..r.between(1, 2) {
            let place = r.below(tokens.len());
            tokens[place] = r.pick(&spare);
        }
        let text = tokens.join(" ");
        let reader = Reader::new().context(&small).offset(r.pick(&[0, 0, -2, i64::MIN, i64::MAX]));
        let errors = [
            reader.sequence(&text).err(),
            reader.prove(&text).err(),
            reader.terms(&text, None, 3).err(),
            reader.check(&terms, &text).err(),
        ];
        for error in errors.into_iter().flatten() {
            if let Error::Algebra(cfinite_poly::Error::Parse(fault)) = error {
                assert!(text.get(fault.span()).is_some(), "{text}");
            }
        }
    });
}

#[test]
#[ignore = "needs the folder named by CFINITE_CORPUS"]
fn corpus_generating_functions_give_their_terms() {
    let path = std::env::var("CFINITE_CORPUS").unwrap() + "/oeis-gf.jsonl";
    let rows = std::fs::read_to_string(path).unwrap();
    assert!(!rows.is_empty());
    for line in rows.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let offset = row["offset"].as_i64().unwrap();
        let reading = Reader::new().offset(offset).sequence(row["gf"].as_str().unwrap());
        let terms: Vec<_> =
            row["terms"].as_array().unwrap().iter().map(|t| t.as_str().unwrap()).collect();
        let sequence = reading.unwrap_or_else(|e| panic!("{}: {e}", row["id"])).into_sequence();
        assert_begins(&sequence, offset, &terms.join(" "));
    }
}
