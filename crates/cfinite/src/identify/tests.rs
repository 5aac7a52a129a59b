use cfinite_poly::kernel::primes;
use cfinite_poly::kernel::testing::{check, q};
use cfinite_poly::{BigInt, BigRational, IntoRational, Series};
use itertools::Itertools;
use num_integer::binomial;
use rayon::prelude::*;

use super::{Candidate, CandidateKind, Identification, Identifier, identify};
use crate::{Reader, Terms, Verdict};

/// The candidates that `check` does not find to hold, with its reasons.
fn not_read_back(found: &Identification, terms: &[BigRational], offset: i64) -> Vec<String> {
    let terms = Terms::new(terms.to_vec(), Some(offset)).unwrap();
    let checks =
        found.candidates().iter().map(|it| Reader::new().check(&terms, it.formula()).unwrap());
    let faults = checks.filter(|it| it.verdict() != Verdict::Holds || !it.failures().is_empty());
    faults.map(|it| format!("{}: {}", it.text(), it.reason().unwrap_or("fails"))).collect()
}

/// Identifies all but the last five terms, and expects those five of a candidate of this kind.
#[track_caller]
fn formula(
    kind: CandidateKind,
    offset: i64,
    terms: impl IntoIterator<Item = impl IntoRational>,
) -> String {
    let terms = terms.into_iter().map(IntoRational::into_rational).collect_vec();
    let (given, withheld) = terms.split_at(terms.len() - 5);
    let found = Identifier::new().offset(offset).identify(given).unwrap();
    let candidate = found.candidates().iter().find(|candidate| candidate.kind() == kind);
    let candidate = candidate.unwrap_or_else(|| panic!("no {kind} in:\n{found}"));
    assert_eq!(candidate.next_terms(), withheld, "{candidate}");
    assert_eq!(not_read_back(&found, given, offset), [""; 0]);
    candidate.formula().to_owned()
}

fn by_rule(count: usize, first: &[i64], next: impl Fn(usize, &[BigInt]) -> BigInt) -> Vec<BigInt> {
    let mut terms = first.iter().map(|&term| term.into()).collect_vec();
    while terms.len() < count {
        terms.push(next(terms.len(), &terms));
    }
    terms
}

fn divisors(n: u64) -> impl Iterator<Item = u64> {
    (1..=n).filter(move |&d| n.is_multiple_of(d))
}

#[test]
fn linear_rules_come_from_few_terms() {
    let regions = (1..=15u64).map(|n| 1 + binomial(n, 2) + binomial(n, 4));
    assert_eq!(
        formula(CandidateKind::Polynomial, 1, regions),
        "a(n) = (n^4 - 6*n^3 + 23*n^2 - 18*n + 24)/24"
    );
    assert_eq!(
        formula(CandidateKind::QuasiPolynomial, 0, (0..17u64).map(|n| n * n * n / 2)),
        "a(n) = (2*n^3 - 1 + (-1)^n)/4"
    );
    assert_eq!(
        formula(CandidateKind::CFinite, 0, by_rule(14, &[0, 1], |n, a| &a[n - 1] + &a[n - 2])),
        "a(n) = a(n-1) + a(n-2), a(0) = 0, a(1) = 1"
    );
}

#[test]
fn holonomic_rules_come_by_algebra_or_by_lattices() {
    assert_eq!(
        formula(CandidateKind::Hypergeometric, 0, (0..15u64).map(|n| binomial(2 * n, n) / (n + 1))),
        "a(n) = binomial(2*n,n)/(n+1)"
    );
    // Linear algebra needs 13 terms to find this rule at all.
    let quartic = |n: u32| (0..=n).map(|k| BigInt::from(binomial(n, k)).pow(4)).sum::<BigInt>();
    assert_eq!(
        formula(CandidateKind::Holonomic, 0, (0..16).map(quartic)),
        "n^3*a(n) - 2*(2*n-1)*(3*n^2-3*n+1)*a(n-1) - 4*(n-1)*(4*n-5)*(4*n-3)*a(n-2) = 0, \
         a(0) = 1, a(1) = 2"
    );
}

#[test]
fn triangles_have_a_rule_inside_and_one_for_each_edge() {
    fn stirling(n: u64, k: u64) -> u64 {
        if n == 0 || k == 0 {
            u64::from(n == k)
        } else {
            k * stirling(n - 1, k) + stirling(n - 1, k - 1)
        }
    }
    let rows =
        |entry: fn(u64, u64) -> u64| (0..10).flat_map(move |n| (0..=n).map(move |k| entry(n, k)));
    assert_eq!(
        formula(CandidateKind::Triangle, 0, rows(stirling)),
        "Triangle T(n,k), 0 <= k <= n, 0 outside: T(n,k) = T(n-1,k-1) + k*T(n-1,k) for n >= 1"
    );
    fn edged(n: u64, k: u64) -> u64 {
        if k == 0 {
            n * n + 1
        } else if k == n {
            1 << n
        } else {
            edged(n - 1, k) + 2 * edged(n - 1, k - 1)
        }
    }
    assert_eq!(
        formula(CandidateKind::Triangle, 1, rows(edged).chain([101, edged(10, 1)])),
        "Triangle T(n,k), 0 <= k <= n, 0 outside: T(n,k) = T(n-1,k) + 2*T(n-1,k-1) \
         for n >= 1, 1 <= k <= n; T(n,0) = n^2+1 for n >= 0"
    );
}

#[test]
fn regular_sequences_have_a_rule_for_each_class() {
    let stern =
        by_rule(
            50,
            &[0, 1],
            |n, a| if n % 2 == 0 { a[n / 2].clone() } else { &a[n / 2] + &a[n / 2 + 1] },
        );
    assert_eq!(
        formula(CandidateKind::Regular, 0, stern),
        "a(2*n) = a(n) for n >= 1; a(2*n+1) = a(n) + a(n+1) for n >= 1"
    );
    assert_eq!(
        formula(CandidateKind::Regular, 0, (0..70u64).map(|n| n.count_ones() % 2)),
        "a(2*n) = a(n) for n >= 1; a(2*n+1) = -a(n) + 1 for n >= 0"
    );
    assert_eq!(
        formula(CandidateKind::Regular, 0, by_rule(60, &[0], |n, a| &a[n / 3] * 10 + n % 3)),
        "a(3*n) = 10*a(n) for n >= 1; a(3*n+1) = 10*a(n) + 1 for n >= 0; \
         a(3*n+2) = 10*a(n) + 2 for n >= 0"
    );
}

#[test]
fn transforms_with_a_linear_rule_are_found() {
    let product = |exponent: fn(u64) -> u64| {
        let weight = move |k: usize| divisors(k as u64).map(|d| d * exponent(d)).sum::<u64>();
        by_rule(25, &[1], move |n, a| (1..=n).map(|k| &a[n - k] * weight(k)).sum::<BigInt>() / n)
    };
    assert_eq!(
        formula(CandidateKind::Product, 0, product(|_| 1)),
        "G.f.: Product_{k>=1} 1/(1-x^k)"
    );
    assert_eq!(
        formula(CandidateKind::Product, 0, product(|k| k % 2)),
        "G.f.: Product_{k>=1} 1/(1-x^(2*k-1))"
    );
    assert_eq!(
        formula(CandidateKind::Product, 0, product(|k| k + 3 * u64::from(k == 1))),
        "G.f.: Product_{k>=1} 1/(1-x^k)^(k + 3*[k=1])"
    );
    assert_eq!(
        formula(CandidateKind::DivisorSum, 1, (1..30).map(|n| divisors(n).sum::<u64>())),
        "a(n) = Sum_{d|n} (n/d) for n >= 1"
    );
    let totient = |n: u64| (1..=n).filter(|&k| num_integer::gcd(k, n) == 1).count();
    assert_eq!(
        formula(CandidateKind::DivisorSum, 1, (1..30).map(totient)),
        "a(n) = Sum_{d|n} mu(n/d)*d for n >= 1"
    );
    let of_square = |n: u64| primes::factorize(n).values().map(|e| e * e + 1).product::<u64>();
    assert_eq!(
        formula(CandidateKind::Multiplicative, 1, (1..84).map(of_square)),
        "Multiplicative with a(p^e) = e^2 + 1"
    );
    // A parabola in e fits the powers of 3 too.
    let moebius =
        |n: u64| primes::factorize(n).values().map(|&e| -i8::from(e == 1)).product::<i8>();
    assert_eq!(
        formula(CandidateKind::Multiplicative, 1, (1..80).map(moebius)),
        "Multiplicative with a(p^e) = -[e=1]"
    );
}

#[test]
fn generating_functions_obey_equations() {
    let x = Series::new(crate::QPoly::x(), 25);
    let terms = |series: Series| series.to_ordinary().unwrap().coefficients();
    let bell = terms((x.exp().unwrap() - 1u8).exp().unwrap());
    assert_eq!(formula(CandidateKind::Differential, 0, bell), "E.g.f.: exp(exp(x)-1)");
    assert_eq!(
        formula(CandidateKind::Differential, 0, terms((2u8 - x.exp().unwrap()).recip().unwrap())),
        "E.g.f.: 1/(2 - exp(x))"
    );
    assert_eq!(
        formula(CandidateKind::Differential, 0, terms(x.tan().unwrap())),
        "E.g.f. A(x) satisfies: A(x)^2 - A'(x) + 1 = 0"
    );
    assert_eq!(
        formula(CandidateKind::Algebraic, 0, (0..20u64).map(|n| binomial(2 * n, n) / (n + 1))),
        "G.f.: (1 - sqrt(1-4*x))/(2*x)"
    );
    assert_eq!(
        formula(CandidateKind::Algebraic, 0, (0..20u64).map(|n| binomial(3 * n, n) / (2 * n + 1))),
        "G.f. A(x) satisfies: x*A(x)^3 - A(x) + 1 = 0"
    );
    assert_eq!(
        formula(CandidateKind::Algebraic, 0, (0..20u64).map(|n| binomial(2 * n, n))),
        "G.f.: 1/sqrt(1-4*x)"
    );
}

#[test]
fn somos_4_is_bilinear() {
    let somos = by_rule(25, &[1; 4], |n, a| (&a[n - 1] * &a[n - 3] + a[n - 2].pow(2)) / &a[n - 4]);
    assert_eq!(
        formula(CandidateKind::Somos, 0, somos),
        "a(n)*a(n-4) = a(n-1)*a(n-3) + a(n-2)^2 for n >= 4"
    );
}

#[test]
fn a_linear_rule_is_not_restated_by_wider_kinds() {
    let found = identify(by_rule(15, &[3, 1, 4], |n, a| &a[n - 1] * 7 - &a[n - 2] * 7 + &a[n - 3]))
        .unwrap();
    assert_eq!(
        found.candidates().iter().map(Candidate::kind).collect_vec(),
        [CandidateKind::CFinite]
    );
}

#[test]
fn short_and_odd_input_is_no_fault() {
    assert_eq!(identify([0u8; 0]), Err(crate::Error::NoTerms));
    assert_eq!(Identifier::new().offset(i64::MAX).identify([1]), Err(crate::Error::IndexOverflow));
    check(40, |random| {
        let terms = (0..=random.below(12)).map(|_| random.rational(2)).collect_vec();
        let offset = random.pick(&[0, 1, 2, -3, 1 << 40, -(1 << 62)]);
        let found = Identifier::new().offset(offset).identify(&terms).unwrap();
        assert!(found.candidates().iter().all(|it| it.spare_terms() <= terms.len()), "{found}");
    });
}

#[test]
#[ignore = "takes some seconds"]
fn random_lists_get_no_candidate() {
    let candidate = |seed| {
        let random = &mut cfinite_poly::kernel::testing::Random::new(seed);
        let (count, most) = (25 + random.below(40), random.pick(&[1, 2, 3, 9, 1000, 1 << 40]));
        let mut terms = (0..count).map(|_| random.between(0, most)).collect_vec();
        if seed % 2 == 1 {
            (1..count).for_each(|n| terms[n] += terms[n - 1]);
        }
        identify(&terms).unwrap().best().map(|best| format!("{terms:?}: {best}"))
    };
    let found: Vec<String> = (0..1000).into_par_iter().filter_map(candidate).collect();
    assert!(found.len() <= 1, "{found:#?}");
}

fn corpus(name: &str) -> Vec<(serde_json::Value, Identifier, Vec<BigRational>)> {
    let folder = std::env::var("CFINITE_CORPUS").unwrap();
    let row = |line: &str| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let terms =
            row["terms"].as_array().unwrap().iter().map(|t| q(t.as_str().unwrap())).collect();
        let identifier = Identifier::new().offset(row["offset"].as_i64().unwrap());
        (row, identifier, terms)
    };
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap().lines().map(row).collect()
}

#[test]
#[ignore = "needs the folder named by CFINITE_CORPUS"]
fn corpus_sample_is_mostly_identified() {
    let survey = |(row, identifier, terms): (serde_json::Value, Identifier, Vec<BigRational>)| {
        let (given, withheld) = terms.split_at(terms.len() - 3);
        let found = identifier.identify(given).unwrap();
        let unread = not_read_back(&found, given, row["offset"].as_i64().unwrap());
        assert!(unread.is_empty(), "{}: {unread:#?}", row["id"]);
        let best = found.best()?;
        match best.next_terms() {
            next if next.starts_with(withheld) => Some(Ok(())),
            next if withheld.starts_with(&next) => None,
            _ => Some(Err(format!("{}: {best}", row["id"]))),
        }
    };
    let outcomes: Vec<_> = corpus("oeis-sample.jsonl").into_par_iter().filter_map(survey).collect();
    let wrong = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect_vec();
    let right = outcomes.len() - wrong.len();
    println!("{right} right, and wrong: {wrong:#?}");
    assert!(right >= 510 && wrong.len() <= 10);
}

#[test]
#[ignore = "needs the folder named by CFINITE_CORPUS"]
fn corpus_of_little_data_needs_fewer_terms_than_linear_algebra() {
    let rows = corpus("oeis-little-data.jsonl");
    let is_found =
        |(row, identifier, terms): &&(serde_json::Value, Identifier, Vec<BigRational>)| {
            let (given, next) =
                terms.split_at(row["terms_linear_algebra"].as_u64().unwrap() as usize);
            identifier
                .identify(given)
                .unwrap()
                .best()
                .is_some_and(|best| best.next_terms() == next[..5])
        };
    let found = rows.iter().filter(is_found).count();
    println!("found {found} of {}", rows.len());
    assert!(2 * found >= rows.len());
}
