use cfinite_poly::kernel::testing::{Random, check, check_all_paths, q};
use cfinite_poly::kernel::{lift, rational};
use cfinite_poly::{BigInt, RationalFunction};

use super::*;

fn kernel_primes() -> BigInt {
    (0..3).map(lift::prime).map(BigInt::from).product()
}

/// Series, spoilt series and noise, with multiples of the kernel's own primes mixed in.
fn awkward_terms(random: &mut Random) -> Vec<BigRational> {
    let (count, bits) = (1 + random.below(16), random.pick(&[1, 2, 40]));
    let mut terms = match random.below(3) {
        0 => (0..count).map(|_| random.rational(bits)).collect(),
        _ => random.function(4, bits).series(count).unwrap(),
    };
    for _ in 0..random.below(3) {
        let place = random.below(count);
        let nudge = random.pick(&[
            q("1"),
            kernel_primes().into(),
            rational::ratio(1.into(), kernel_primes()),
        ]);
        terms[place] = rational::add(&terms[place], &nudge);
    }
    terms
}

#[test]
fn both_methods_match_the_search_over_the_rationals() {
    check_all_paths(600, |random| {
        let (terms, min_spare) = (awkward_terms(random), random.below(3));
        let signature = naive::shortest_rule(&terms);
        let (complexity, guesser) = (signature.len(), Guesser::new().min_spare(min_spare));
        let expected = match terms.len().checked_sub(2 * complexity + min_spare) {
            Some(_) => Ok(CFinite::from_recurrence(signature, &terms[..complexity]).unwrap()),
            None => {
                Err(Error::Unconfirmed { complexity, terms_needed: 2 * complexity + min_spare })
            }
        };
        for method in [Method::BerlekampMassey, Method::Pade] {
            assert_eq!(
                guesser.clone().method(method).guess(&terms).map(Guess::into_sequence),
                expected
            );
        }
    });
}

#[test]
fn long_rules_are_recovered() {
    check_all_paths(6, |random| {
        let bits = random.pick(&[2, 6]);
        let function = random.function(150, bits);
        let terms = function.series(320).unwrap();
        for method in [Method::BerlekampMassey, Method::Pade] {
            assert_eq!(
                Guesser::new()
                    .method(method)
                    .guess(&terms)
                    .unwrap()
                    .sequence()
                    .generating_function(),
                &function
            );
        }
    });
}

#[test]
fn primes_that_lower_or_raise_the_complexity_do_no_harm() {
    let p = kernel_primes();
    let lowered = guess_cfinite((0..12).map(|n| (&p << n) + 1)).unwrap();
    assert_eq!(lowered.sequence().signature(), [q("3"), q("-2")]);
    let raised = guess_cfinite((0..8).rev().map(|n| p.pow(n))).unwrap();
    assert_eq!(raised.sequence().signature(), [rational::ratio(1.into(), p)]);
}

#[test]
fn zeros_and_transients_get_the_right_verdict() {
    let unconfirmed =
        |complexity| Err(Error::Unconfirmed { complexity, terms_needed: 2 * complexity + 2 });
    assert_eq!(guess_cfinite([0, 0, 0, 0, 1, 0, 1]), unconfirmed(5));
    assert_eq!(guess_cfinite([0, 0, 7]), unconfirmed(3));
    assert_eq!(guess_cfinite([0]), unconfirmed(0));
    assert!(guess_cfinite([0, 0, 0]).unwrap().sequence().is_zero());
    let transient =
        Guesser::new().offset(5).guess([1, 2, 3, 0, 0, 0, 0, 0, 0, 0]).unwrap().into_sequence();
    assert_eq!((transient.order(), transient.holds_from()), (0, 8));
    assert_eq!(guess_cfinite([0u8; 0]), Err(Error::NoTerms));
    assert!(matches!(
        guess_cfinite(0u64..),
        Err(Error::Algebra(cfinite_poly::Error::Limit { .. }))
    ));
}

#[test]
fn pade_takes_given_degrees() {
    check(200, |random| {
        let function: RationalFunction = random.function(6, 3);
        let [m, n] = [function.numerator(), function.denominator()]
            .map(|f| f.degree().unwrap_or(0) + random.below(3));
        let mut terms = function.series(m + n + 1).unwrap();
        assert_eq!(CFinite::pade(&terms, m, n).unwrap().generating_function(), &function);
        assert_eq!(
            CFinite::pade(&terms, m + 1, n),
            Err(Error::TooFewTerms { needed: m + n + 2, given: m + n + 1 })
        );
        terms = function.series(2 * (m + n + 1)).unwrap();
        *terms.last_mut().unwrap() += q("1");
        assert_eq!(CFinite::pade(&terms, m, n), Err(Error::NoFit { numerator: m, denominator: n }));
    });
}

#[test]
fn guesses_modulo_a_prime_continue_the_terms() {
    check(100, |random| {
        let prime = random.pick(&[2, 7, 998_244_353, u64::MAX - 58]);
        let Ok(sequence) = CFinite::from_parts(0, random.function(50, 4)).modulo(prime) else {
            return;
        };
        let terms = sequence.terms(0, 200).unwrap();
        let guess = Guesser::new().guess_mod(&terms[..110], prime).unwrap();
        assert_eq!(guess.sequence().terms(0, 200).unwrap(), terms);
        assert_eq!(guess.sequence(), &sequence);
    });
    assert_eq!(Guesser::new().guess_mod([3, 6, 3, 6], 9), Err(Error::NotPrime(9.into())));
    assert_eq!(Guesser::new().guess_mod([q("1/7")], 7), Err(Error::NoResidue(7.into())));
}

#[test]
#[ignore = "reads the OEIS corpus from the folder CFINITE_CORPUS"]
fn corpus_guesses_give_the_minimal_signature_and_never_contradict_their_terms() {
    let rows =
        std::fs::read_to_string(std::env::var("CFINITE_CORPUS").unwrap() + "/oeis.jsonl").unwrap();
    let numbers = |list: &serde_json::Value| {
        list.as_array().unwrap().iter().map(|t| q(t.as_str().unwrap())).collect::<Vec<_>>()
    };
    let mut owed = 0;
    for row in rows.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let (terms, offset) = (numbers(&row["terms"]), row["offset"].as_i64().unwrap());
        let guess = Guesser::new().offset(offset).guess(&terms);
        assert_eq!(
            Guesser::new().offset(offset).method(Method::Pade).guess(&terms),
            guess,
            "{}",
            row["id"]
        );
        if let Ok(guess) = &guess {
            assert_eq!(
                guess.sequence().terms(offset, terms.len()).unwrap(),
                terms,
                "{}",
                row["id"]
            );
        }
        if row["kind"] == "cfinite" && row["spare_terms"].as_i64() >= Some(2) {
            let signature = numbers(row.get("minimal_signature").unwrap_or(&row["signature"]));
            let found =
                guess.map(|guess| (guess.sequence().signature(), Some(guess.spare_terms() as u64)));
            assert_eq!(found, Ok((signature, row["spare_terms"].as_u64())), "{}", row["id"]);
            owed += 1;
        }
    }
    println!("{owed} rows gave their minimal signature");
    assert!(owed > 0);
}

#[test]
fn a_guess_is_shown_as_one() {
    let shown = guess_cfinite([1, 2, 4, 8, 16]).unwrap().to_string();
    assert_eq!(shown, "a(n) = 2*a(n-1), a(0) = 1 (guessed, with 3 to spare)");
}

#[test]
fn the_shortest_rule_modulo_2_is_that_of_an_exhaustive_search() {
    for (count, bits) in (0..=8usize).flat_map(|count| (0..1u32 << count).map(move |b| (count, b)))
    {
        let terms: Vec<u32> = (0..count).map(|n| bits >> n & 1).collect();
        let fits = |length: usize, rule: u32| {
            let next = |n: usize| (0..length).map(|i| rule >> i & terms[n - 1 - i]).sum::<u32>();
            (length..count).all(|n| next(n) % 2 == terms[n])
        };
        let least = (0..).find(|&length| (0..1 << length).any(|rule| fits(length, rule)));
        for method in [Method::BerlekampMassey, Method::Pade] {
            let shortest = Guesser::new().method(method).shortest_mod(&terms, 2).unwrap();
            assert_eq!(Some(shortest.complexity()), least, "{terms:?}");
            let given: Vec<_> = terms.iter().map(|&term| crate::BigInt::from(term)).collect();
            assert_eq!(shortest.terms(0, count).unwrap(), given);
        }
    }
}

#[test]
fn every_power_of_two_is_guessed_as_a_ratio() {
    for shift in 1..130u32 {
        let terms = (0..4).rev().map(|n| crate::BigInt::from(1) << (shift * n));
        let signature = guess_cfinite(terms).unwrap().sequence().signature();
        assert_eq!(signature, [q(&format!("1/{}", crate::BigInt::from(1) << shift))]);
    }
}
