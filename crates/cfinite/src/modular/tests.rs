use cfinite_poly::kernel::testing::{check_all_paths, q};

use super::*;

#[test]
fn residues_match_exact_terms_near_and_far() {
    check_all_paths(200, |random| {
        let moduli =
            ["1", "2", "9", "998244353", "18446744073709551615", "100000000000000000000000000000"];
        let (modulus, order) = (q(random.pick(&moduli)).to_integer(), random.pick(&[2, 5, 60]));
        let exact = CFinite::from_parts(random.between(-3, 3), random.function(order, 2));
        let Ok(sequence) = exact.modulo(&modulus) else {
            let terms = exact.generating_function().series(200).unwrap();
            return assert!(
                terms.iter().any(|term| !integer::gcd(term.denom(), &modulus).is_one())
            );
        };
        let (skipped, count) = (random.below(500), random.pick(&[0, 1, 1, 7, 150]));
        let residue = |t: &BigRational| {
            integer::modulo(
                &(t.numer() * integer::inverse_mod(t.denom(), &modulus).unwrap()),
                &modulus,
            )
        };
        let expected: Vec<_> = exact.generating_function().series(skipped + count).unwrap()
            [skipped..]
            .iter()
            .map(residue)
            .collect();
        assert_eq!(sequence.terms(exact.offset() + skipped as i64, count), Ok(expected));
    });
}

#[test]
fn rules_built_from_residues_match_stepping() {
    check_all_paths(200, |random| {
        let (modulus, order) = (random.pick(&[1, 2, 3, 12, 998_244_353]), random.below(7));
        let length = order + random.below(3);
        let mut list = |length| (0..length).map(|_| random.between(-3, 3)).collect::<Vec<i64>>();
        let (signature, initial) = (list(order), list(length));
        let mut terms: Vec<i64> = initial.iter().map(|term| term.rem_euclid(modulus)).collect();
        while terms.len() < 90 {
            let next: i64 =
                signature.iter().zip(terms.iter().rev()).map(|(c, term)| c * term).sum();
            terms.push(next.rem_euclid(modulus));
        }
        let built = CFiniteMod::from_recurrence(&signature, &initial, modulus).unwrap();
        let expected: Vec<BigInt> = terms[80..].iter().map(|&term| term.into()).collect();
        assert_eq!(
            (built.term(80), built.terms(80, 10)),
            (Ok(expected[0].clone()), Ok(expected.clone()))
        );
        assert!(built.lowest.get().is_none(), "a term needs no gcd");
        if prime_field(modulus.into()).is_ok() {
            let exact = CFinite::from_recurrence(&signature, &initial).unwrap();
            assert_eq!(Ok(&built), exact.modulo(modulus).as_ref());
        }
        assert_eq!(built.with_offset(-5).terms(75, 10), Ok(expected));
    });
    let too_few = Error::TooFewTerms { needed: 2, given: 1 };
    assert_eq!(CFiniteMod::from_recurrence([1, 0], [1], 7), Err(too_few));
    let halves = CFiniteMod::from_generating_function(&ZPoly::one(), &ZPoly::from_iter([2, 1]), 6);
    assert_eq!(halves, Err(Error::NoResidue(6.into())));
}

#[test]
fn rules_run_backwards_where_they_can() {
    let fibonacci = CFinite::from_recurrence([1, 1], [0, 1]).unwrap().modulo(100).unwrap();
    assert_eq!(fibonacci.terms(-4, 7).unwrap(), [97, 2, 99, 1, 0, 1, 1].map(BigInt::from));
    assert_eq!(fibonacci.term(-1000), Ok(25.into()));
    let doubling = CFinite::geometric(1, 2);
    assert_eq!(doubling.modulo(9).unwrap().term(-1), Ok(5.into()));
    assert_eq!(
        doubling.modulo(10).unwrap().term(-1),
        Err(Error::BeforeStart { index: (-1).into(), offset: 0 })
    );
    assert_eq!(doubling.modulo(0), Err(Error::BadModulus(0.into())));
}

#[test]
fn residues_print_as_their_recurrence() {
    let rule = CFinite::from_recurrence([0, -1], [12, 3]).unwrap().with_offset(-1);
    let text = |modulus| rule.modulo(modulus).unwrap().to_string();
    assert_eq!(text(10), "a(n) = 9*a(n-2) (mod 10), a(-1) = 2, a(0) = 3");
    assert_eq!(text(1), "a(n) = 0 (mod 1), a(-1) = 0");
}

#[test]
fn residues_before_the_offset_are_those_of_the_exact_terms() {
    for text in ["7^(n+2)", "1 + 7^(n+1)", "3^n + 7*2^n", "F(n) + 49*14^n", "7 + 1/(1-x)"] {
        let sequence: CFinite = text.parse().unwrap();
        for (from, modulus) in itertools::iproduct!(-4..2, [1, 2, 5, 7, 21, 49]) {
            let residue = |term| CFinite::geometric(term, 1).modulo(modulus)?.term(0);
            let exact = sequence.terms(from, 6);
            let expected = exact.and_then(|terms| terms.into_iter().map(residue).collect());
            assert_eq!(sequence.terms_mod(from, 6, modulus), expected, "{text}, {from}, {modulus}");
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn format_one_reads_and_writes() {
    let stored = r#"{"offset":0,"modulus":"9","numerator":["1"],"denominator":["1","7"]}"#;
    let doubling = CFinite::geometric(1, 2).modulo(9).unwrap();
    assert_eq!(serde_json::to_string(&doubling).unwrap(), stored);
    assert_eq!(serde_json::from_str(stored).ok(), Some(doubling));
    assert!(
        serde_json::from_str::<CFiniteMod>(&stored.replace(r#"["1","7"]"#, r#"["3"]"#)).is_err()
    );
}
