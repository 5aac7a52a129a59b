use cfinite_poly::kernel::testing::{check as property, q};
use itertools::Itertools;

use super::{Check, Verdict, check};
use crate::{CFinite, Reader, Terms};

const CATALAN: [u32; 12] = [1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796, 58786];

fn summary(check: &Check) -> String {
    let failures = check.failures().iter().map(|failure| failure.index()).join(",");
    let from = check.holds_from().map_or("-".into(), |from| from.to_string());
    format!("{} {from} [{failures}]", check.verdict())
}

#[test]
fn verdicts_follow_the_stated_range_or_else_excuse_a_start() {
    for (formula, expected) in [
        ("C(2n,n)/(n+1)", "holds 0 []"),
        ("a(n) = (2n)!/(n!*(n+1)!) = C(2n,n) - C(2n,n+1).", "holds 0 []"),
        ("a(n) = (2n)!/(n!*(n+1)!) = C(2n,n) - C(2n,n+1) + [n=7].", "fails 8 [7]"),
        ("a(n) = C(2n,n-1)/n", "holds 1 []"),
        ("a(n) = C(2n,n-1)/n for n >= 0", "unread - []"),
        ("a(n) = Catalan(n) + [n < 4]", "holds 4 [0,1,2,3]"),
        ("a(n) = Catalan(n) + [n = 4]", "fails 5 [4]"),
        ("a(n) = Catalan(n) + [n = 1] for n >= 1", "fails 2 [1]"),
        ("a(n) = Catalan(n) + [n = 6] for n > 6", "holds 7 []"),
        ("a(n) = n for 1 <= n <= 2", "holds - []"),
        ("a(n) = 0", "fails - [0,1,2,3,4,5,6,7,8,9]"),
        ("a(n) = 2^(2^(2^n))", "fails - [0,1,2,3,4]"),
        ("(n+2)a(n+1) = (4n+2)a(n), a(0) = 1", "holds 0 []"),
        ("(n+2)a(n+1) = (4n+2)a(n), a(0) = 2", "fails 1 [0]"),
        ("a(n) = 1 for n > 50", "unread - []"),
        ("a(2n+2) == 0 (mod 2) for n >= 0", "holds 0 []"),
        ("a(1) = a(2) = 1, a(3) = 2, (n+1)a(n) = (4n-2)a(n-1)", "unread - []"),
        ("a(n) < 4^n for n > 0", "holds 1 []"),
        ("a(n) < 2^n for n > 0", "fails - [5,6,7,8,9,10,11]"),
        ("u(0) = 1, v(0) = 0, v(n) = v(n-1) + 1, u(n) = u(n-1)*(4v(n)-2)/(v(n)+1)", "holds 0 []"),
        ("G.f.: (1-sqrt(1-4x))/(2x) = 2/(1+sqrt(1-4x))", "holds 0 []"),
        ("G.f.: 1 + x + 2x^2 + 5x^3 + O(x^4)", "holds 0 []"),
        ("G.f. A(x) satisfies: A(x) = 1/(1 - x*A(x))", "holds 0 []"),
        ("G.f. A(x) satisfies: x*A(x)^2 - A(x) + 1 = 0", "holds 0 []"),
        ("G.f. A(x) satisfies: x*A(x)^2 - A(x) + 1 = x^7", "fails - [7]"),
        ("E.g.f. A(x) satisfies: x*A''(x) + (2-4x)*A'(x) = 2*A(x)", "holds 0 []"),
        ("LinearRecurrence[{3,-1},{1,1}]", "fails - [4,5,6,7,8,9,10,11]"),
        ("a(n) = n if n is prime", "unread - []"),
        ("a(n) = n (for the first few)", "unread - []"),
        ("a(n) = [n/2]", "unread - []"),
        ("a(n) = A000984(n)/(n+1)", "unread - []"),
        ("a(n) ~ 4^n/(sqrt(Pi)*n^(3/2))", "unread - []"),
        ("Sum_{n>=0} a(n)/4^n = 2", "unread - []"),
        ("Catalan numbers.", "unread - []"),
        ("", "unread - []"),
    ] {
        let found = check(CATALAN, formula).unwrap();
        assert_eq!(summary(&found), expected, "{formula}: {found}");
        assert_eq!(found.reason().is_some(), found.verdict() == Verdict::Unread);
    }
    let late = |place: u8| check([0; 90], &format!("[n = {place}]")).unwrap().verdict();
    assert_eq!([late(19), late(20)], [Verdict::Holds, Verdict::Fails]);
}

#[test]
fn a_planted_wrong_term_is_the_first_failure() {
    property(30, |r| {
        let sequence =
            CFinite::from_recurrence([r.between(1, 9), r.between(1, 9)], [1, r.between(2, 9)])
                .unwrap();
        let (mut terms, place) = (sequence.terms(0, 60).unwrap(), r.between(20, 59));
        let right = terms[place as usize].clone();
        terms[place as usize] += q("1");
        for formula in [sequence.to_string(), format!("G.f.: {}", sequence.generating_function())] {
            let found = check(&terms, &formula).unwrap();
            let first = &found.failures()[0];
            assert_eq!(found.verdict(), Verdict::Fails, "{formula}");
            assert_eq!((first.index(), first.expected()), (place, Some(&right)), "{formula}");
        }
    });
}

#[test]
fn an_entry_gets_a_verdict_for_each_line() {
    let lines = [
        ("%N A000217 Triangular numbers: a(n) = binomial(n+1,2).", "holds"),
        ("%F A000217 G.f.: x/(1-x)^3. - _Name_, Jan 01 2001", "holds"),
        ("%F A000217 A000217(n) = A000217(n-1) + n.", "holds"),
        ("%F A000217 a(n) = n^2.", "fails"),
        ("%F A000217 b(n) = n^2.", "unread"),
        ("%F A000217 For odd n: (Start)", "unread"),
        ("%F A000217 a(n) = n*ceiling(n/2). (End)", "unread"),
        ("%F A000217 From _Name_, Jan 01 2001: (Start)", "unread"),
        ("%F A000217 a(n) = n^3. (End)", "fails"),
        ("%F A000217 a(n) = n^2/2", "unread"),
        ("%F A000217 + n/2.", "unread"),
        ("%F A000217 a(n) = (10^9 + n)!.", "unread"),
    ];
    let entry = format!(
        "%S A000217 1,3,6,10,15,21,28\r\n%C A000217 a(n) = 5\r\n{}\r\n%O A000217 1,2",
        lines.iter().map(|l| l.0).join("\r\n")
    );
    let checks = Reader::new().check_entry(&entry).unwrap();
    assert_eq!(checks.len(), lines.len());
    for (check, (line, verdict)) in checks.iter().zip(lines) {
        assert_eq!(
            (check.text(), &*check.verdict().to_string()),
            (&line[11..], verdict),
            "{check}"
        );
    }
}

#[test]
fn triangles_and_multiplicative_functions_are_checked() {
    let stirling = [1, 1, 1, 1, 3, 1, 1, 7, 6, 1, 1, 15, 25, 10, 1];
    let triangle =
        |rules| summary(&check(stirling, &format!("{}: {rules}", super::triangle::LABEL)).unwrap());
    let rules =
        "T(n,k) = T(n-1,k-1) + (k+1)*T(n-1,k) for n >= 2, 1 <= k <= n-1; T(n,0) = 1 for n >= 1";
    assert_eq!(triangle(rules), "holds 1 []");
    assert_eq!(
        triangle("T(n,k) = T(n-1,k-1) + 2*T(n-1,k) for n >= 1, 1 <= k <= n"),
        "fails 14 [8,12,13]"
    );

    let (reader, sigma) = (Reader::new().offset(1), "1,3,4,7,6,12,8,15,13,18,12,28");
    let verdict = |terms: &str, rules| {
        summary(
            &reader
                .check(&terms.parse().unwrap(), &format!("Multiplicative with {rules}"))
                .unwrap(),
        )
    };
    assert_eq!(verdict(sigma, "a(p^e) = (p^(e+1)-1)/(p-1). - _Name_, Aug 01 2001"), "holds 1 []");
    assert_eq!(verdict(sigma, "a(2^e) = 2^(e+1) - 1, a(p^e) = p^e + 1 for p >= 3"), "fails 10 [9]");
    assert_eq!(verdict(&sigma.replace("18", "19"), "a(p) = p + 1"), "fails 11 [10]");
}

#[test]
#[ignore = "needs the folder named by CFINITE_CORPUS"]
fn corpus_formulas_are_read_and_none_is_called_false() {
    let path = std::env::var("CFINITE_CORPUS").unwrap() + "/oeis-formulas.jsonl";
    let (mut true_rows, mut read) = (0, 0);
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let terms: Terms = row["terms"].to_string().parse().unwrap();
        let reader = Reader::new().offset(row["offset"].as_i64().unwrap());
        let found = reader.check(&terms, row["line"].as_str().unwrap()).unwrap();
        if row["holds"] == true {
            assert_ne!(found.verdict(), Verdict::Fails, "{}: {found}", row["id"]);
            true_rows += 1;
            read += usize::from(found.verdict() == Verdict::Holds);
        }
    }
    assert!(true_rows > 0 && 100 * read >= 95 * true_rows, "{read} of {true_rows}");
}

#[test]
fn an_infinite_product_ends_though_its_exponents_go_up_and_down() {
    // Partitions into odd parts, and with two colours for the parts 1 modulo 3.
    let holds = |terms: &[u8], formula| check(terms, formula).unwrap().verdict() == Verdict::Holds;
    assert!(holds(&[1, 1, 1, 2, 2, 3, 4, 5], "G.f.: Product_{k>=1} 1/(1-x^k)^(k mod 2)"));
    assert!(holds(&[1, 2, 4, 7, 13], "G.f.: Product_{k>=1} 1/(1-x^k)^([1, 2, 1][k mod 3])"));
    assert!(holds(&[1, 0, 1, 0, 1, 0, 2], "G.f.: Sum_{k>=0} x^(k + 5*(k mod 2))"));
}
