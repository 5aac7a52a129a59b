use cfinite_poly::kernel::testing::{Random, check};
use cfinite_poly::{BigRational, Context};

use super::{Analyser, Bound};
use crate::text::numeric::Evaluator;
use crate::text::symbolic::value::Progression;
use crate::text::tests::read;
use crate::{Error, Guesser, Reader};

fn reader() -> Reader {
    Reader::new().define("T", read("(3+x^2)/(1-2x)")).unwrap()
}

/// The bound in n from `start`, for any m ≥ 0.
fn bound(text: &str, start: i64) -> Result<Bound, Error> {
    let (reader, context) = (reader(), Context::new());
    let line = reader.line(text).unwrap();
    let values = Progression { first: start.into(), step: 1.into() };
    Analyser::new(reader.names(), &context, "n", &values)
        .with_index("m", 0)
        .bound(&line.statements[0].node)
}

/// None if a term does not exist.
fn values(text: &str, start: i64, m: i64, count: u64) -> Option<Vec<BigRational>> {
    let (reader, context) = (reader(), Context::new());
    let (line, evaluator) = (reader.line(text).unwrap(), Evaluator::new(reader.names(), &context));
    let node = &line.statements[0].node;
    let at = |n: i64| evaluator.rational(node, &[("m", m.into()), ("n", n.into())]).ok();
    (start..).take(count as usize).map(at).collect()
}

/// If there is a small bound, the values obey a rule within it, well past those that fix it.
fn is_bounded_rightly(text: &str, r: &mut Random) -> bool {
    let start = r.between(0, 2);
    let Some(bound) = bound(text, start).ok().filter(|bound| bound.cases() <= 16) else {
        return false;
    };
    let (first, count) = (start + bound.transient as i64, 2 * bound.order() + 8);
    let Some(values) = values(text, first, r.between(0, 3), count) else { return false };
    let guess = Guesser::new().guess(values);
    let sequence = guess.unwrap_or_else(|e| panic!("{text}: {e}")).into_sequence();
    assert!(sequence.complexity() as u64 <= bound.order(), "{text}: {bound:?}");
    true
}

fn linear(r: &mut Random, names: &[&str]) -> String {
    let terms: String =
        names.iter().map(|name| format!("({}){name} + ", r.between(-1, 2))).collect();
    format!("{terms}({})", r.between(-2, 2))
}

fn factor(r: &mut Random, names: &[&str]) -> String {
    let form = linear(r, names);
    let shapes = [
        "1",
        "1",
        "(#)",
        "F(#)",
        "(-1)^(#)",
        "2^(#)",
        "floor((#)/2)",
        "F(floor((#)/2))",
        "T(#)",
        "0^(#)",
        "m^(#)",
    ];
    r.pick(&shapes).replace('#', &form)
}

#[test]
fn bounds_hold_for_products_and_nested_sums() {
    let bounded = std::sync::atomic::AtomicU32::new(0);
    check(400, |r| {
        let ends = ["0", "1", "-2", "n", "n-1", "2n+1", "floor(n/2)", "n+m", "m", "-n"];
        let (first, last) = (r.pick(&ends), r.pick(&ends));
        let body = format!("{}*{}", factor(r, &["n", "k", "m"]), factor(r, &["k"]));
        let text = match r.below(5) {
            0 => format!(
                "{}*{} + {}^2",
                factor(r, &["n", "m"]),
                factor(r, &["n"]),
                factor(r, &["n"]).replace('^', "*")
            ),
            1 => {
                let inner = r.pick(&["0..k", "1..k-1", "k..n", "0..n-k", "k-2..k+m"]);
                format!(
                    "sum(sum({}, j={inner}), k={}..{last})",
                    factor(r, &["j", "k", "n"]),
                    r.pick(&["0", "1"])
                )
            }
            _ => format!("sum({body}, k={first}..{last})"),
        };
        bounded
            .fetch_add(is_bounded_rightly(&text, r).into(), std::sync::atomic::Ordering::Relaxed);
    });
    assert!(bounded.into_inner() > 60);
}

#[test]
fn bounds_hold_for_binomial_sums() {
    let bounded = std::sync::atomic::AtomicU32::new(0);
    check(400, |r| {
        let shapes = [
            ("n-k", "k"),
            ("n", "2k"),
            ("n+k", "2k"),
            ("n-2k", "k"),
            ("k", "n-k"),
            ("2n", "k"),
            ("n", "3k"),
            ("2n-k", "k"),
            ("n+m", "k"),
            ("n+k", "k"),
        ];
        let (top, bottom) = r.pick(&shapes);
        let (first, last) = (
            r.pick(&["0", "0", "1", "-1", "2"]),
            r.pick(&["n", "n", "n-1", "n+1", "floor(n/2)", "floor((n-1)/2)", "2n", "n+m"]),
        );
        let (up, down, weight) = (r.between(-2, 2), r.between(-1, 1), factor(r, &["n", "k"]));
        let text = format!(
            "sum(binomial({top} + ({up}), {bottom} + ({down}))*{weight}, k={first}..{last})"
        );
        bounded
            .fetch_add(is_bounded_rightly(&text, r).into(), std::sync::atomic::Ordering::Relaxed);
    });
    assert!(bounded.into_inner() > 50);
}

#[test]
fn bounds_can_be_counted_by_hand() {
    for (text, cases) in [
        ("F(n)^4 - F(n-2)F(n-1)F(n+1)F(n+2) - 1", 6),
        ("F(m+n) - F(m)F(n+1) - F(m-1)L(n)", 2),
        ("F(m*n)", 2),
        ("n^2*2^n + n", 5),
        ("sum(F(k), k=0..n)", 6),
        ("T(n)", 3),
        ("(n+1)^2 - n^2 - 2n - 1", 3),
    ] {
        assert_eq!(bound(text, 0).unwrap().cases(), cases, "{text}");
    }
    for text in [
        "F(n^2)",
        "n^m",
        "1/F(n)",
        "binomial(2n, n)",
        "sum(binomial(2n, k), k=0..n)",
        "sum(k^n, k=0..m)",
        "sum(F(k*n), k=0..m)",
        "T(n-m)",
    ] {
        assert!(bound(text, 0).is_err(), "{text}");
    }
}
