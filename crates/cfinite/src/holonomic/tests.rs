use cfinite_poly::kernel::testing::{Random, check, q};
use cfinite_poly::kernel::{Field, lift, rational};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, Limit, Notation};

use super::sieve::Sieve;
use super::system::{Shape, System};
use super::{Guesser, exact, excluded, guess};
use crate::Error;

/// The first dependence among the columns of the dense system, by Gaussian elimination.
fn solve_dense(system: System, shape: Shape) -> Option<Vec<u64>> {
    let (field, count) = (system.field, system.terms.len() - shape.order);
    let mut reduced: Vec<(usize, Vec<u64>)> = Vec::new();
    for unknown in 0..shape.unknowns() {
        let (power, lag) = (unknown / (shape.order + 1), unknown % (shape.order + 1));
        let entry = |k: usize| {
            let n = field.reduce(&(BigInt::from(system.offset) + k));
            field.mul(field.pow(n, power as u64), system.terms[k - lag])
        };
        let mut column: Vec<u64> = (shape.order..system.terms.len()).map(entry).collect();
        column.extend((0..=unknown).map(|k| u64::from(k == unknown)));
        for (row, earlier) in &reduced {
            let factor = field.mul(field.neg(column[*row]), field.inv(earlier[*row]).unwrap());
            field.add_scaled(&mut column, earlier, factor);
        }
        match column[..count].iter().position(|&c| c != 0) {
            Some(row) => reduced.push((row, column)),
            None => return Some(column.split_off(count)),
        }
    }
    None
}

/// Residues that are often sparse, or follow a rule.
fn awkward_residues(random: &mut Random) -> (Field, Vec<u64>) {
    let field = Field::new(random.pick(&[2, 3, 7, 101, u64::MAX - 58]));
    let (kind, lag, mut terms) = (random.below(3), 1 + random.below(4), Vec::new());
    for n in 0..6 + random.below(25) {
        terms.push(match kind {
            0 if random.below(3) > 0 => 0,
            1 if n >= lag => field.add(field.mul(terms[n - lag], n as u64), terms[n - 1]),
            _ => field.reduce_word(random.word()),
        });
    }
    (field, terms)
}

#[test]
fn the_basis_agrees_with_dense_elimination() {
    check(500, |random| {
        let (field, terms) = awkward_residues(random);
        let system = System { field, offset: random.between(-9, 9), terms: &terms };
        let shape = Shape { order: random.below(6), degree: random.below(6) };
        assert_eq!(system.solve(shape, &Context::new()).unwrap(), solve_dense(system, shape));
    });
}

#[test]
fn the_sieve_is_sound_and_leaves_no_shape_of_random_terms() {
    check(100, |random| {
        let (field, awkward) = awkward_residues(random);
        let large = Field::new(u64::MAX - 58);
        let plain: Vec<u64> = (0..40).map(|_| large.reduce_word(random.word())).collect();
        for (field, terms, is_plain) in [(field, &awkward, false), (large, &plain, true)] {
            let (system, context) =
                (System { field, offset: random.between(-9, 9), terms }, Context::new());
            let bound = terms.len() - random.below(5);
            let mut sieve = Sieve::new(system, bound, &context);
            for (order, degree) in itertools::iproduct!(1..bound, 0..bound) {
                let shape = Shape { order, degree };
                if shape.unknowns() <= bound.min(terms.len() - order) {
                    let is_excluded = sieve.first_open(order..=order, degree).unwrap() > order;
                    assert!(if is_plain {
                        is_excluded
                    } else {
                        !is_excluded || solve_dense(system, shape).is_none()
                    });
                }
            }
        }
    });
}

#[test]
fn excluded_pairs_are_the_maximal_ones_of_full_rank() {
    check(200, |random| {
        let (field, terms) = awkward_residues(random);
        let (system, count) = (System { field, offset: 0, terms: &terms }, terms.len());
        let full = |order, degree| {
            let shape = Shape { order, degree };
            shape.unknowns() + order <= count && solve_dense(system, shape).is_none()
        };
        let maximal = |&(r, d): &(usize, usize)| full(r, d) && !full(r + 1, d) && !full(r, d + 1);
        let expected: Vec<_> = itertools::iproduct!(1..count, 0..count).filter(maximal).collect();
        assert_eq!(excluded(&terms, field.modulus()).unwrap(), expected);
    });
}

/// Terms of a random rule whose p_0 = 1 + c·n^2 never vanishes.
fn planted(random: &mut Random, shape: Shape, offset: i64, count: usize) -> Vec<BigRational> {
    let rule: Vec<_> = (0..shape.order).map(|_| random.zpoly(shape.degree + 1, 70)).collect();
    let c = if shape.degree < 2 { 0 } else { random.between(0, 2) };
    let mut terms: Vec<_> =
        (0..shape.order).map(|_| rational::ratio(random.nonzero(8), 3.into())).collect();
    for n in (offset + shape.order as i64..).take(count - shape.order) {
        let weigh = |(p, term): (&crate::ZPoly, _)| rational::mul(&p.evaluate(n).unwrap(), term);
        let sum = rule
            .iter()
            .zip(terms.iter().rev())
            .map(weigh)
            .fold(q("0"), |a, b| rational::add(&a, &b));
        terms.push(rational::quotient(&sum, &(1 + c * n * n).into_rational()));
    }
    terms
}

#[test]
fn planted_rules_predict_withheld_terms() {
    check(60, |random| {
        let shape = Shape { order: 1 + random.below(3), degree: random.below(4) };
        let (offset, given) = (random.between(2, 50), shape.unknowns() + shape.order + 12);
        let terms = planted(random, shape, offset, given + 3);
        if terms.iter().any(|term| term.numer().bits() == 0) {
            return;
        }
        let guesser = Guesser::new().offset(offset);
        let found = guesser.guess(&terms[..given]).unwrap();
        assert!((found.order() + 1) * (found.degree() + 1) <= shape.unknowns());
        let texts = |terms: &[BigRational]| terms.iter().map(rational::to_text).collect::<Vec<_>>();
        assert_eq!(texts(&found.next_terms(3).unwrap()), texts(&terms[given..]));

        let field = Field::new(lift::prime(0));
        let image = guesser.guess_mod(&terms[..given], field.modulus()).unwrap();
        let residues = |terms: &[BigRational]| crate::modular::residues(field, terms).unwrap();
        assert_eq!(residues(&image.next_terms(3).unwrap()), residues(&terms[given..]));
    });
}

const CATALAN: [u64; 14] = [1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796, 58786, 208012, 742900];

#[test]
fn a_rule_needs_its_spare_equations() {
    let found = guess(&CATALAN[..8]).unwrap();
    assert_eq!(
        (found.order(), found.degree(), found.holds_from(), found.spare_equations()),
        (1, 1, 1, 4)
    );
    assert_eq!(guess(&CATALAN[..7]), Err(Error::NoHolonomicRule { excluded: vec![(3, 0)] }));
    assert!(Guesser::new().max_unknowns(3).guess(CATALAN).is_err());
}

#[test]
fn rules_are_written_in_each_notation() {
    let found = guess(CATALAN).unwrap();
    assert_eq!(found.format(Notation::Mathematica), "(n+1)*a[n] - (4*n-2)*a[n-1] == 0");
    assert_eq!(
        found.format(Notation::Latex),
        r"\left(n+1\right) a_{n} - \left(4 n-2\right) a_{n-1} = 0"
    );
    let image = Guesser::new().guess_mod(CATALAN, 17).unwrap();
    assert_eq!(image.to_string(), "(n+1)*a(n) + (13*n+2)*a(n-1) = 0 (mod 17)");
    assert_eq!(image.next_terms(5).unwrap().len(), 2, "p_0 vanishes at 16");
}

#[test]
fn a_rule_may_leave_a_term_undetermined() {
    // (n−5)·a(n) = n·a(n−1) holds of binomial(n, 5), and says nothing of a(5).
    let terms = (0..16u64).map(|n| num_integer::binomial(n, 5));
    assert_eq!(guess(terms).unwrap().undetermined(), [5]);
    assert!(guess(CATALAN).unwrap().undetermined().is_empty());
}

#[test]
fn roots_on_typos_and_jumps_confirm_nothing() {
    let is_prime = |n: &u64| (2..*n).all(|divisor| !n.is_multiple_of(divisor));
    let mut catalan = CATALAN;
    catalan[13] += 1;
    let lists: [Vec<u64>; 6] = [
        catalan.into(),
        vec![0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 234],
        (1..=100).map(|n| (2..=n).filter(is_prime).count() as u64).collect(),
        (0..100u64).map(|n| u64::from(n.count_ones() % 2)).collect(),
        (0..70u64).map(|n| (n + (5 * n * n).isqrt()) / 2).collect(),
        (0..120u64).map(u64::isqrt).collect(),
    ];
    for terms in lists {
        assert!(matches!(guess(&terms), Err(Error::NoHolonomicRule { .. })), "{terms:?}");
    }
}

#[test]
fn integers_must_go_on_as_integers() {
    // 12!/n! is whole up to n = 12, and half of it is not.
    let terms = |scale: u64| (0..=12).map(move |n| ((n + 1..=12).product::<u64>(), scale));
    let fractions = |scale| terms(scale).map(|(term, scale)| q(&format!("{term}/{scale}")));
    assert!(guess(fractions(1)).is_err());
    assert_eq!(guess(fractions(2)).unwrap().to_string(), "n*a(n) - a(n-1) = 0");
}

#[test]
fn a_common_factor_becomes_a_later_start() {
    let twice_factorial = (0..13u64).map(|n| if n == 0 { 0 } else { 2 * (1..=n).product::<u64>() });
    let found = guess(twice_factorial).unwrap();
    assert_eq!((found.to_string().as_str(), found.holds_from()), ("a(n) - n*a(n-1) = 0", 2));
}

#[test]
fn coefficients_that_aim_at_the_primes_are_lifted() {
    let found = guess((0..14u32).map(|n| (BigInt::from(1) << (4 * n)) * (n.pow(3) + 1))).unwrap();
    assert_eq!(found.next_terms(1).unwrap(), [(BigInt::from(2745) << 56u8).into_rational()]);
}

#[test]
fn a_transient_delays_the_rule() {
    let found = guess([7, 1, 2, 4, 8, 16, 32, 64, 128, 256]).unwrap();
    assert_eq!((found.to_string().as_str(), found.holds_from()), ("a(n) - 2*a(n-1) = 0", 2));
}

#[test]
fn zeros_confirm_nothing() {
    assert!(guess([0; 40]).is_err());
    assert!(guess((0..100u32).map(|n| u32::from(n.isqrt().pow(2) == n))).is_err());
    let aerated = guess(CATALAN.into_iter().flat_map(|term| [term, 0])).unwrap();
    assert_eq!((aerated.order(), aerated.spare_equations()), (2, 10));
}

#[test]
fn unlucky_primes_do_not_mislead_the_lift() {
    let terms: Vec<BigRational> =
        (0..12).map(|n| ((lift::prime(0) << n) + 1).into_rational()).collect();
    let lifted =
        |order| exact::lift(Shape { order, degree: 0 }, 0, &terms, &Context::new()).unwrap();
    assert_eq!(lifted(1), None);
    assert_eq!(lifted(2), Some(vec![1.into(), (-3).into(), 2.into()]));
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(guess([0u8; 0]), Err(Error::NoTerms));
    assert_eq!(guess([1]), Err(Error::NoHolonomicRule { excluded: vec![] }));
    assert_eq!(Guesser::new().offset(i64::MAX).guess(CATALAN), Err(Error::IndexOverflow));
    assert_eq!(excluded(CATALAN, 6), Err(Error::NotPrime(6.into())));
    assert_eq!(excluded([q("1/7")], 7), Err(Error::NoResidue(7.into())));
    let is_limit = |error| matches!(error, Error::Algebra(cfinite_poly::Error::Limit { .. }));
    assert!(is_limit(excluded(0..100_000, 101).unwrap_err()));
    assert!(is_limit(guess(CATALAN).unwrap().next_terms(5_000_000).unwrap_err()));
    let tight = Context::new().limit(Limit::Work, 10);
    assert!(is_limit(Guesser::new().context(&tight).guess(CATALAN).unwrap_err()));
}

#[test]
#[ignore = "needs the folder named by CFINITE_CORPUS"]
fn corpus_holonomic_rows_predict_their_last_term() {
    let path = std::path::Path::new(&std::env::var("CFINITE_CORPUS").unwrap()).join("oeis.jsonl");
    let (mut rows, mut found) = (0, 0);
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        if row["kind"] != "holonomic" {
            continue;
        }
        let texts: Vec<&str> =
            row["terms"].as_array().unwrap().iter().map(|t| t.as_str().unwrap()).collect();
        let (last, given) = texts.split_last().unwrap();
        rows += 1;
        match Guesser::new()
            .offset(row["offset"].as_i64().unwrap())
            .guess(given.iter().map(|t| q(t)))
        {
            Ok(rule) => {
                let next: Vec<String> =
                    rule.next_terms(1).unwrap().iter().map(rational::to_text).collect();
                assert_eq!(next, [*last], "{}", row["id"]);
                found += 1;
            }
            Err(error) => assert!(matches!(error, Error::NoHolonomicRule { .. }), "{}", row["id"]),
        }
    }
    println!("found {found} of {rows}");
    assert!(rows > 0 && 10 * found >= 9 * rows);
}

#[test]
#[ignore = "needs the folder named by CFINITE_CORPUS"]
fn corpus_sample_rarely_confirms_a_false_rule() {
    const WITHHELD: usize = 3;
    let folder = std::env::var("CFINITE_CORPUS").unwrap();
    let (mut right, mut wrong) = (0, Vec::new());
    for line in std::fs::read_to_string(format!("{folder}/oeis-sample.jsonl")).unwrap().lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let terms: Vec<BigRational> =
            row["terms"].as_array().unwrap().iter().map(|t| q(t.as_str().unwrap())).collect();
        let (given, withheld) = terms.split_at(terms.len() - WITHHELD);
        let next = match crate::guess_cfinite(given) {
            Ok(rule) => rule.sequence().terms(given.len() as i64, WITHHELD),
            Err(_) => match Guesser::new().offset(row["offset"].as_i64().unwrap()).guess(given) {
                Ok(rule) => rule.next_terms(WITHHELD),
                Err(_) => continue,
            },
        };
        match withheld.starts_with(&next.unwrap()) {
            true => right += 1,
            false => wrong.push(row["id"].to_string()),
        }
    }
    println!("{right} right, and wrong: {wrong:?}");
    assert!(right >= 380 && wrong.len() <= 6, "{right} right, and wrong: {wrong:?}");
}
