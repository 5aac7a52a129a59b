use cfinite_poly::Context;

use crate::Reader;
use crate::text::numeric::Evaluator;
use crate::text::tests::{assert_fault, read};

/// Reads `text` as a sequence, and compares it with its values one by one.
fn assert_reads(text: &str, count: usize) {
    let (reader, context) = (Reader::new(), Context::new());
    let (line, evaluator) = (reader.line(text).unwrap(), Evaluator::new(reader.names(), &context));
    for (n, term) in read(text).iter().take(count).enumerate() {
        let value = evaluator.rational(&line.statements[0].node, &[("n", n.into())]);
        assert_eq!(Ok(term), value, "{text} at {n}");
    }
}

#[test]
fn nested_and_mixed_sums_are_read() {
    for text in [
        "sum(sum(k*j, j=0..k)*(n-k), k=0..n)",
        "sum(sum(j*(n-k), j=0..k), k=0..n)",
        "sum(sum(n*j, j=1..k-1), k=0..n)",
        "sum(sum(j*F(k), j=k..n), k=0..n)",
        "sum(sum(F(j+k), j=0..n), k=0..n)",
        "sum(F(n+k)*2^(k-2n), k=-n..2n)",
        "sum(floor((n+k)/2), k=0..floor(n/3))",
        "sum(F(k*n), k=1..3)",
        "sum(k^n, k=0..4)",
    ] {
        assert_reads(text, 45);
    }
}

#[test]
fn binomial_sums_are_read() {
    for text in [
        "sum(binomial(n-k, k), k=0..n)",
        "sum(binomial(n-k-1, k), k=0..n)",
        "sum(binomial(n-k, k)*k*(-1)^k, k=1..floor(n/2))",
        "sum(binomial(n, 2k+1)*5^k, k=0..n)",
        "sum(binomial(n+k, 2k), k=0..n)",
        "sum(binomial(2n, k)*F(n-k), k=0..2n-1)",
        "sum(binomial(k, n-k), k=0..n)",
    ] {
        assert_reads(text, 60);
    }
}

#[test]
fn rounding_and_remainders_are_read() {
    for text in [
        "(n mod 3) + (n^2 mod 4) - mod(n/2, -3)",
        "F(n) mod 4",
        "2^n mod 24",
        "floor(F(n)/2) + ceil(2^n/3) + round(3^n/7)",
        "round(n/4) + round((5-n)/2)",
        "floor(2^n/3 + 5/2^n)",
        "round(((1+sqrt(5))/2)^n/sqrt(5))",
        "floor((1+sqrt(2))^n)",
        "(-1)^(n(n+1)/2) + (-1)^F(n)",
        "abs(n-7) + abs((-2)^n + 5) + sign(n^2 - 30n)",
        "max(F(n), n^2) - 2min(n, 9) + [n = 3] + 4*[2 < mod(n, 5) <= 3]",
        "binomial(n+2, n) + binomial(5, n) + binomial(6, 9-2n) + binomial(-3, n-2)",
    ] {
        assert_reads(text, 200);
    }
}

#[test]
fn surds_are_exact() {
    for (text, plain) in [
        ("(((1+sqrt(5))/2)^n - ((1-sqrt(5))/2)^n)/sqrt(5)", "F(n)"),
        ("(1+sqrt(2))^n + n + (1-sqrt(2))^n", "(2-2x)/(1-2x-x^2) + x/(1-x)^2"),
        ("((1+sqrt(-1))^n + (1-sqrt(-1))^n)/2", "(1-x)/(1-2x+2x^2)"),
        ("4^(n/2) + sqrt(9)", "2^n + 3"),
        ("2^(n/2)*(1+(-1)^n)/2", "1/(1-2x^2)"),
        ("2cos(n*Pi/3)", "(2-x)/(1-x+x^2)"),
        ("Fibonacci(n) + 3!", "F(n) + 6"),
    ] {
        assert_eq!(read(text), read(plain), "{text}");
    }
    for (text, cause) in
        [("(1+sqrt(2))^n", "must be rational"), ("floor((3/2)^n)", "no recurrence")]
    {
        assert_fault(text, Reader::new().sequence(text), text, cause);
    }
}

#[test]
fn nested_calls_evaluate_each_argument_once() {
    for opening in ["abs(", "floor(", "max(1, ", "round("] {
        let nest = |core| format!("{}{core}{}", opening.repeat(30), ")".repeat(30));
        assert_reads(&nest("n"), 5);
        assert!(Reader::new().sequence(&nest("1/n")).is_err());
    }
    let binomials = format!("n + {}1{}", "binomial(1, ".repeat(40), ")".repeat(40));
    assert_eq!(read(&binomials), read("n + 1"));
}
