use cfinite_poly::kernel::syntax::Relation;
use cfinite_poly::kernel::testing::check;
use cfinite_poly::{BigInt, Context, Limit, RationalFunction, ZPoly};

use super::{Findings, Real, examine};
use crate::text::tests::read;
use crate::{CFinite, Reader};

const RELATIONS: [Relation; 5] =
    [Relation::Greater, Relation::AtLeast, Relation::Less, Relation::AtMost, Relation::Unequal];

fn brief() -> Context {
    Context::new().limit(Limit::Work, 30_000_000)
}

/// Compares what was found with the signs of the first `count` terms.
fn assert_agrees(a: &Real, relation: Relation, found: &Findings, count: usize) {
    let signs = a.signs(count, &Context::new()).unwrap();
    let fails = |place: &u64| !relation.holds(signs[*place as usize]);
    let seen = 0..found.unseen.unwrap_or(u64::MAX).min(count as u64);
    let first = found.failures.map(|(first, _)| first).filter(|first| seen.contains(first));
    assert_eq!(first, seen.clone().find(fails), "{a:?} {relation} {found:?}");
    if let Some(from) = found.holds_from().filter(|&from| from <= count as u64) {
        assert_eq!(seen.rev().find(fails), from.checked_sub(1), "{a:?} {relation} {found:?}");
    }
}

/// Small factors, so that ties in modulus, repeated roots and roots of unity are common.
#[test]
fn findings_agree_with_the_terms() {
    check(120, |r| {
        let mut part = || {
            let mut denominator = ZPoly::one();
            for _ in 0..r.between(1, 3) {
                let (a, b) = (r.between(-3, 3), r.between(-4, 4));
                let factors =
                    [vec![1, -1], vec![1, -a], vec![2, -3], vec![1, a, b], vec![1, -1, 0, b]];
                denominator *= ZPoly::from_iter(r.pick(&factors));
            }
            let numerator: ZPoly = (0..r.between(1, 6)).map(|_| r.between(-9, 30)).collect();
            CFinite::from_parts(0, RationalFunction::new(numerator, denominator).unwrap())
        };
        let mut a = Real::from(part());
        let surd = part();
        if r.below(4) == 0 {
            (a.surd, a.radicand) = (surd, BigInt::from(r.pick(&[2, 5])));
        }
        let relation = r.pick(&RELATIONS);
        assert_agrees(&a, relation, &examine(&a, relation, &brief()).unwrap(), 250);
    });
}

/// These lie past the exact terms, so only intervals see them.
#[test]
fn planted_late_failures_are_found() {
    check(12, |r| {
        let place = r.pick(&[2100, 2500, 10_007, 1 << 40]) + r.between(0, 9);
        let pattern = r.pick(&["1", "2^n", "F(n+1)", "(2 + (-1)^n)", "(3^n + n*(-2)^n + 9)"]);
        let place = if pattern == "1" { place } else { place.min(2600) };
        let a = read(&format!("(n - {place})^2 * {pattern}")).into();
        for relation in [Relation::Greater, Relation::Unequal] {
            let found = examine(&a, relation, &Context::new()).unwrap();
            assert_eq!(found.failures, Some((place as u64, place as u64)), "{pattern}");
        }
    });
}

#[test]
fn a_root_that_cancels_against_a_surd_does_not_lead() {
    let reader = Reader::new();
    let line = reader.line("F(n) - ((1+sqrt(5))/2)^n/sqrt(5) + 1/2").unwrap();
    let a = reader.scope().real(&line.statements[0].node).unwrap();
    assert!(examine(&a, Relation::Greater, &brief()).unwrap().always_holds());
}

#[test]
#[ignore = "needs the folder named by CFINITE_CORPUS"]
fn corpus_positive_sequences_are_decided() {
    let path = std::env::var("CFINITE_CORPUS").unwrap() + "/oeis-positive.jsonl";
    let rows = std::fs::read_to_string(path).unwrap();
    let mut undecided = Vec::new();
    for line in rows.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let numbers = |key: &str| -> Vec<BigInt> {
            let texts = row[key].as_array().unwrap().iter();
            texts.map(|text| text.as_str().unwrap().parse().unwrap()).collect()
        };
        let a = CFinite::from_recurrence(numbers("signature"), numbers("terms")).unwrap();
        let a = a.with_offset(row["offset"].as_i64().unwrap());
        let proof = Reader::new().define("a", a.clone()).unwrap().prove("a(n) > 0").unwrap();
        match proof.counterexample() {
            Some(case) => assert!(a.term(case.index()).unwrap().numer() <= &BigInt::ZERO),
            None if !proof.is_decided() => undecided.push(row["id"].to_string()),
            None => {}
        }
    }
    assert!(rows.lines().count() >= 100 * undecided.len().max(1), "{undecided:?}");
}
