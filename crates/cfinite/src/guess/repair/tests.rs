use cfinite_poly::kernel::testing::{check, q};
use cfinite_poly::kernel::{Field, rational};
use cfinite_poly::{BigRational, Context, IntoRational, Limit};

use super::search::best_candidates;
use crate::{CFinite, Error, Guesser, Repair};

/// Each repair as `index=value` pairs.
fn repairs(guesser: &Guesser, terms: &[i64]) -> Vec<String> {
    let describe = |repair: &Repair| {
        let pairs = repair.corrections().iter().map(|c| format!("{}={}", c.index(), c.expected()));
        pairs.collect::<Vec<_>>().join(" ")
    };
    guesser.repair(terms).unwrap().iter().map(describe).collect()
}

const FIBONACCI: [i64; 14] = [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233];

#[test]
fn a_wrong_term_is_named_wherever_it_is() {
    for position in 0..FIBONACCI.len() {
        let mut terms = FIBONACCI;
        terms[position] += 1;
        let expected = format!("{}={}", position + 5, FIBONACCI[position]);
        assert_eq!(repairs(&Guesser::new().offset(5), &terms), [expected]);
    }
    assert!(repairs(&Guesser::new(), &FIBONACCI).is_empty());
}

#[test]
fn a_tie_is_reported() {
    assert_eq!(repairs(&Guesser::new(), &[1, 0, 1, 0, 1, 0, -1, 0, 1, 0]), ["2=-1", "6=1"]);
}

#[test]
fn each_correction_needs_two_spare_terms() {
    assert_eq!(repairs(&Guesser::new(), &[1, 2, 4, 8, 16, 33]), ["5=32"]);
    assert!(repairs(&Guesser::new(), &[1, 2, 4, 8, 17]).is_empty());
    assert!(repairs(&Guesser::new().min_spare(3), &[1, 2, 4, 8, 16, 33]).is_empty());
    assert_eq!(repairs(&Guesser::new(), &[1, 2, 4, 9, 16, 32, 65, 128]), ["3=8 6=64"]);
    assert!(repairs(&Guesser::new(), &[1, 2, 4, 9, 16, 32, 65]).is_empty());
}

#[test]
fn transients_and_zeros_are_kept() {
    assert_eq!(repairs(&Guesser::new(), &[9, 7, 1, 2, 4, 8, 16, 32, 64, 100, 256, 512]), ["9=128"]);
    assert_eq!(repairs(&Guesser::new(), &[0, 0, 0, 5, 0, 0]), ["3=0"]);
    assert!(repairs(&Guesser::new(), &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]).is_empty());
}

#[test]
fn planted_errors_are_found_whenever_enough_terms_are_clean() {
    check(400, |random| {
        let order = 1 + random.below(7);
        let sequence = CFinite::from_generating_function(random.function(order, 6)).unwrap();
        let (complexity, wrong) = (sequence.complexity(), 1 + random.below(2));
        let count = 2 * (complexity + wrong + 1) + random.pick(&[0, 1, 3, 10, 100]);
        let mut terms: Vec<BigRational> = sequence.terms(0, count).unwrap();
        let mut positions: Vec<usize> = (0..wrong).map(|_| random.below(count)).collect();
        positions.sort_unstable();
        positions.dedup();
        for &position in &positions {
            terms[position] = rational::add(&terms[position], &(random.word() | 1).into_rational());
        }
        let found = Guesser::new().repair(&terms).unwrap();
        let score =
            |repair: &Repair| repair.guess().sequence().complexity() + repair.corrections().len();
        for repair in &found {
            let fitted = repair.guess().sequence().terms(0, count).unwrap();
            let differing = (0..count).filter(|&k| !rational::eq(&fitted[k], &terms[k]));
            assert!(differing.eq(repair.corrections().iter().map(|c| c.index() as usize)));
            assert!(2 * score(repair) + 2 <= count && score(repair) == score(&found[0]));
        }
        let is_clean =
            |start| positions.iter().all(|k| !(start..start + 2 * complexity).contains(k));
        let past_transient = positions[0] + sequence.order() >= complexity;
        if past_transient && (0..=count - 2 * complexity).any(is_clean) {
            let planted = complexity + positions.len();
            let plain = Guesser::new().guess(&terms).map(|guess| guess.sequence().complexity());
            if plain.is_ok_and(|plain| plain < planted) {
                return;
            }
            assert!(score(&found[0]) <= planted);
            // Then the repair without its first correction ties, and is the one reported.
            let lengthens_transient = positions[0] + sequence.order() == complexity;
            let is_planted = |repair: &Repair| *repair.guess().sequence() == sequence;
            assert!(
                score(&found[0]) < planted || lengthens_transient || found.iter().any(is_planted)
            );
        }
    });
}

#[test]
fn the_sieve_keeps_every_repair_that_all_starts_give() {
    check(1500, |random| {
        // Small primes make many stretches degenerate.
        let field = Field::new(random.pick(&[2, 3, 7, 101, (1 << 61) - 1]));
        let (order, wrong) = (random.below(20), random.below(4));
        let first = order + random.pick(&[0, 0, 1, 12]);
        let count = 2 * (first + wrong) + random.pick(&[1, 2, 3, 8, 30]);
        let mut draw = |count| (0..count).map(|_| field.reduce_word(random.word())).collect();
        let (rule, mut terms): (Vec<u64>, Vec<u64>) = (draw(order), draw(first));
        (first..count).for_each(|k| terms.push(field.dot(&rule, &terms[k - order..])));
        for k in 0..wrong {
            let inside = random.below(count.min(15));
            terms[if k == 0 { inside } else { count - 1 - inside }] =
                field.reduce_word(random.word());
        }
        let [sifted, plain] = [0, count].map(|cutoff| {
            let found = best_candidates(field, &terms, count / 2, cutoff, &Context::new()).unwrap();
            found.into_iter().map(|candidate| candidate.positions).collect::<Vec<_>>()
        });
        assert_eq!(sifted, plain, "{terms:?}");
    });
}

#[test]
fn a_long_rule_is_found_between_two_wrong_terms() {
    let signature = (1..=80).map(|k| k * k % 7 - 3).chain([1]);
    let sequence = CFinite::from_recurrence(signature, (0..81).map(|k| k % 5)).unwrap();
    let mut terms = sequence.terms(0, 200).unwrap();
    (terms[20], terms[183]) = (q("9"), q("9"));
    let [repair] = &Guesser::new().repair(&terms).unwrap()[..] else { panic!("one repair") };
    assert_eq!(*repair.guess().sequence(), sequence);
}

#[test]
fn a_long_list_with_no_rule_takes_less_than_cubic_work() {
    let guesser = Guesser::new().context(&Context::new().limit(Limit::Work, 100_000_000));
    assert_eq!(guesser.repair(cfinite_poly::kernel::primes::below(4410)), Ok(vec![]));
}

#[test]
fn a_long_list_with_a_short_rule_takes_little_work() {
    let mut terms: Vec<i64> = (0..30_000).map(|n| n * n + n % 7).collect();
    (terms[10_000], terms[20_000]) = (0, 0);
    let guesser = Guesser::new().context(&Context::new().limit(Limit::Work, 2_000_000_000));
    assert_eq!(repairs(&guesser, &terms), ["10000=100000004 20000=400000001"]);
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(Guesser::new().repair([0u8; 0]), Err(Error::NoTerms));
    assert_eq!(Guesser::new().repair([q("1/2")]), Ok(vec![]));
    assert_eq!(Guesser::new().offset(i64::MAX).repair(FIBONACCI), Err(Error::IndexOverflow));
    assert_eq!(Guesser::new().min_spare(usize::MAX).repair(FIBONACCI), Ok(vec![]));
}
