//! The jobs that are timed, by name and size.

use std::error::Error;

use cfinite::{CFinite, Guesser, guess_cfinite};
use cfinite_games::Race;
use cfinite_poly::{BigInt, BigRational, RationalFunction, ZPoly};

use crate::answer::{Answer, bytes};
use crate::inputs::{Generator, holonomic_terms, pile, sequence};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A job with its input ready.
pub struct Workload {
    /// The size of the input in binary.
    pub input_bytes: u64,
    /// Does the job once.
    pub run: Box<dyn Fn() -> Outcome<Answer>>,
}

const SMALL_PRIME: u64 = 998_244_353;
const FAIR: &str = "1,-1";
const UP_ONE: &str = "1:1/3,-1:2/3";
const UP_TWO: &str = "2:1/3,-1:2/3";

fn job(input_bytes: u64, run: impl Fn() -> Outcome<Answer> + 'static) -> Workload {
    Workload { input_bytes, run: Box::new(run) }
}

fn function(sequence: &CFinite) -> Answer {
    Answer::Function(sequence.generating_function().clone())
}

fn on_polynomials(a: ZPoly, b: ZPoly, operation: fn(&ZPoly, &ZPoly) -> ZPoly) -> Workload {
    job(bytes(a.coefficients().iter().chain(b.coefficients())), move || {
        Ok(Answer::Polynomials(vec![operation(&a, &b)]))
    })
}

fn product(degree: usize, bits: usize) -> Workload {
    let mut random = Generator(1);
    on_polynomials(random.polynomial(degree, bits), random.polynomial(degree, bits), |a, b| a * b)
}

fn guess(terms: Vec<BigRational>) -> Workload {
    let size = bytes(terms.iter().flat_map(|term| [term.numer(), term.denom()]));
    job(size, move || Ok(function(guess_cfinite(&terms)?.sequence())))
}

fn solo(law: &'static str, target: usize) -> Workload {
    job(0, move || Ok(Answer::Function(pile(law, target).generating_function()?)))
}

fn race(laws: [&str; 2], target: usize) -> Outcome<Race> {
    Ok(Race::new(laws.map(|law| pile(law, target)))?)
}

fn odds(laws: [&'static str; 2], target: usize) -> Workload {
    job(0, move || Ok(Answer::Number(race(laws, target)?.win_probabilities()?.remove(0))))
}

/// The workload of this name, where `size` is its degree, order, index or target.
pub fn prepare(name: &str, size: usize) -> Outcome<Workload> {
    Ok(match name {
        "product-64" => product(size, 64),
        "product-1000" => product(size, 1000),
        "gcd" => {
            let mut random = Generator(1);
            let [common, a, b] = [(); 3].map(|()| random.polynomial(size / 2, 64));
            on_polynomials(&common * a, common * b, ZPoly::gcd)
        }
        "guess" => guess(sequence(size, 1).terms(0, 2 * size + 10)?),
        "guess-rational" => {
            let sixths = sequence(size, 1)
                .generating_function()
                .compose(&"x/6".parse::<RationalFunction>()?)?;
            guess(sixths.series(2 * size + 10)?)
        }
        "guess-mod" => {
            let terms = sequence(size, 1).modulo(SMALL_PRIME)?.terms(0, 2 * size + 10)?;
            job(bytes(&terms), move || {
                let guess = Guesser::new().guess_mod(&terms, SMALL_PRIME)?;
                Ok(Answer::Polynomials(vec![guess.sequence().generating_function().1.clone()]))
            })
        }
        "hadamard" => {
            let (a, b) = (sequence(size, 1), sequence(size, 2));
            job(32 * size as u64, move || Ok(function(&a.hadamard(&b)?)))
        }
        "term-mod" => {
            let residues = sequence(size, 1).modulo(SMALL_PRIME)?;
            job(16 * size as u64, move || Ok(Answer::Number(residues.term(10u64.pow(18))?.into())))
        }
        "term" | "fibonacci" => {
            let rule = if name == "term" {
                sequence(10, 1)
            } else {
                CFinite::from_recurrence([1, 1], [0, 1])?
            };
            job(0, move || Ok(Answer::Number(rule.term(size as i64)?)))
        }
        "solo-up-two" => solo(UP_TWO, size),
        "solo-roulette" => solo("35:1/37,-1:36/37", size),
        "solo-down-two" => solo("1:2/3,-2:1/3", size),
        "solo-four-steps" => solo("2,1,-1,-2", size),
        "race-function" => {
            job(0, move || Ok(Answer::Function(race([FAIR; 2], size)?.win_generating_function(0)?)))
        }
        "race-odds" => odds([FAIR; 2], size),
        "race-odds-unequal" => odds([FAIR, UP_TWO], size),
        "factor" => {
            // In x/9, as the peers take it, the denominator begins with 1.
            let wins = race([UP_ONE; 2], size)?.win_generating_function(0)?;
            let scaled =
                wins.integer_parts().1.compose(&ZPoly::from_iter([0, 9]))?.primitive_part();
            job(bytes(scaled.coefficients()), move || {
                Ok(Answer::Polynomials(
                    scaled.factor()?.factors().iter().map(|factor| factor.0.clone()).collect(),
                ))
            })
        }
        "holonomic" => {
            let terms: Vec<BigInt> = holonomic_terms(10, size);
            job(bytes(&terms), move || {
                Ok(Answer::Polynomials(cfinite::holonomic::guess(&terms)?.coefficients().to_vec()))
            })
        }
        _ => return Err(format!("there is no workload named {name}").into()),
    })
}
