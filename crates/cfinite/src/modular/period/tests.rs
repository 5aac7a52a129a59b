use std::collections::HashMap;

use cfinite_poly::kernel::primes;
use cfinite_poly::kernel::testing::check;
use cfinite_poly::{BigInt, Context, Limit};

use crate::{CFinite, Error};

/// The first window of terms that recurs gives the preperiod and period.
fn by_stepping(signature: &[i64], initial: &[i64], modulus: i64) -> (usize, BigInt) {
    let mut window: Vec<i64> = initial.iter().map(|term| term.rem_euclid(modulus)).collect();
    let mut seen = HashMap::new();
    loop {
        let index = seen.len();
        if let Some(first) = seen.insert(window.clone(), index) {
            return (first, (index - first).into());
        }
        let next: i64 = signature.iter().zip(window.iter().rev()).map(|(c, term)| c * term).sum();
        window.push(next.rem_euclid(modulus));
        window.remove(0);
    }
}

fn period(sequence: &CFinite, modulus: &BigInt) -> (usize, BigInt) {
    let found = sequence.modulo(modulus).unwrap().period().unwrap();
    (found.preperiod(), found.period().clone())
}

fn number(text: &str) -> BigInt {
    text.parse().unwrap()
}

fn fibonacci() -> CFinite {
    CFinite::from_recurrence([1, 1], [0, 1]).unwrap()
}

#[test]
fn periods_agree_with_stepping() {
    check(1500, |random| {
        let (order, largest) = random.pick(&[(1, 2000), (2, 130), (3, 33), (5, 9), (10, 2)]);
        let (modulus, length) = (random.between(1, largest), order + random.below(3));
        let signature: Vec<i64> = (0..order).map(|_| random.between(-4, 4)).collect();
        let initial: Vec<i64> = (0..length).map(|_| random.between(-6, 6)).collect();
        let sequence = CFinite::from_recurrence(&signature, &initial).unwrap().with_offset(-3);
        assert_eq!(period(&sequence, &modulus.into()), by_stepping(&signature, &initial, modulus));
    });
}

#[test]
fn repeated_roots_agree_with_stepping() {
    let cubes = CFinite::from_recurrence([4, -6, 4, -1], [0, 0, 0, 1]).unwrap();
    for modulus in 1..70 {
        assert_eq!(
            period(&cubes, &modulus.into()),
            by_stepping(&[4, -6, 4, -1], &[0, 0, 0, 1], modulus)
        );
    }
}

#[test]
fn long_moduli_are_served() {
    let power = |base: u8, exponent| BigInt::from(base).pow(exponent);
    assert_eq!(period(&fibonacci(), &power(10, 100)), (0, power(10, 99) * 15));
    assert_eq!(period(&CFinite::geometric(1, 2), &power(10, 30)), (30, power(5, 29) * 4));
    let mersenne: BigInt = power(2, 127) - 1;
    assert_eq!(period(&CFinite::geometric(1, 2), &mersenne.pow(2)), (0, &mersenne * 127));
    // A Fibonacci prime F(n) of odd index has the period 4n.
    let prime = fibonacci().term(131).unwrap().to_integer();
    assert_eq!(period(&fibonacci(), &prime), (0, 524.into()));
    assert_eq!(period(&fibonacci(), &(prime * 1_000_003)), (0, number("262001048")));
}

#[test]
fn fibonacci_modulo_a_large_prime_has_the_least_period() {
    let prime = 10u64.pow(18) + 9;
    let residues = fibonacci().modulo(prime).unwrap();
    let period = u64::try_from(residues.period().unwrap().period()).unwrap();
    let repeats = |index: u64| residues.terms(index, 2).unwrap() == [0.into(), 1.into()];
    assert!(repeats(period));
    assert!(primes::factorize(period).keys().all(|factor| !repeats(period / factor)));
}

#[test]
fn primes_that_are_only_probable_are_listed() {
    let listed = |sequence: CFinite, modulus: &BigInt| {
        sequence.modulo(modulus).unwrap().period().unwrap().probable_primes().to_vec()
    };
    let mersenne: BigInt = BigInt::from(2).pow(127) - 1;
    assert_eq!(listed(CFinite::geometric(1, 2), &(&mersenne * 10)), [mersenne]);
    assert_eq!(listed(fibonacci(), &BigInt::from(10).pow(100)), []);
    // A word p for which p² + p + 1 is a long prime, and divides the period.
    let cubic: CFinite = "1/(1-x-x^3)".parse().unwrap();
    let long = |p: u64| BigInt::from(p) * (p + 1) + 1;
    let mut candidates =
        (1 << 33..).filter(|&p| primes::is_prime(p) && primes::is_probable_prime(&long(p)));
    let p = candidates.find(|&p| period(&cubic, &p.into()).1 % long(p) == BigInt::ZERO).unwrap();
    assert_eq!(listed(cubic, &p.into()), [long(p)]);
}

#[test]
fn only_a_needed_number_must_be_factored() {
    let brief = Context::new().limit(Limit::Work, 1_000_000_000);
    let prime = 10u64.pow(18) + 9;
    let period = |text: &str, modulus: BigInt| {
        text.parse::<CFinite>().unwrap().modulo(modulus).unwrap().period_with(&brief)
    };
    assert_eq!(period("1/(1-x^23)", prime.into()).unwrap().period(), &23.into());
    let Err(Error::Unfactored { name, .. }) = period("1/(1-x-x^23)", prime.into()) else {
        panic!("a value of hundreds of bits is needed");
    };
    assert!(name.starts_with("Φ_") && name.ends_with("(1000000000000000009)"), "{name}");
    let cofactor: BigInt = (BigInt::from(2).pow(89) - 1u8) * prime;
    let expected = Error::Unfactored { name: "the modulus".into(), cofactor: cofactor.clone() };
    assert_eq!(period("1/(1-2x)", cofactor * 6), Err(expected));
}
