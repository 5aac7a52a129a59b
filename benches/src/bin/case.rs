//! Times one operation of the public interface. Usage: `case OPERATION FILE`.
//!
//! The file, which cases.py writes, has lines of hexadecimal integers. The output is the best time
//! in seconds, the result's digest, the bytes of input and output, and the peak of resident bytes
//! from the moment that the input is ready. It needs Linux.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use cfinite::holonomic::Holonomic;
use cfinite::{CFinite, CFiniteMod, Guesser, guess_cfinite};
use cfinite_benches::digest::{Digest, Digested};
use cfinite_benches::memory::{peak_bytes, reset_peak};
use cfinite_games::{Chain, Length, PileGame, Race, Steps};
use cfinite_poly::{
    BigInt, BigRational, Interval, Matrix, ModPoly, Notation, QPoly, RationalFunction, Series,
    ZPoly, format_number, parse_number,
};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The lines of a case, each of which is a list or a polynomial.
struct Case(Vec<Vec<BigInt>>);

impl Case {
    fn read(path: &str) -> Outcome<Self> {
        let number = |word: &str| BigInt::parse_bytes(word.as_bytes(), 16).ok_or("not a number");
        let line = |line: &str| line.split_whitespace().map(number).collect();
        Ok(Self(std::fs::read_to_string(path)?.lines().map(line).collect::<Result<_, _>>()?))
    }

    /// The first number of a line.
    fn word(&self, line: usize) -> u64 {
        u64::try_from(&self.0[line][0]).expect("a word")
    }

    /// A line of residues, as a caller and the peers hold them.
    fn take_words(&mut self, line: usize) -> Vec<u64> {
        let line = std::mem::take(&mut self.0[line]);
        line.iter().map(|value| u64::try_from(value).expect("a word")).collect()
    }

    fn polynomials<const N: usize>(&mut self) -> [ZPoly; N] {
        std::array::from_fn(|line| std::mem::take(&mut self.0[line]).into())
    }

    fn function(&self, line: usize) -> Outcome<RationalFunction> {
        let [numerator, denominator] = [line, line + 1].map(|line| ZPoly::new(&self.0[line]));
        Ok(RationalFunction::new(numerator, denominator)?)
    }

    fn sequence(&self, line: usize) -> Outcome<CFinite> {
        Ok(CFinite::from_generating_function(self.function(line)?)?)
    }

    /// The game whose steps and weights are at `line`. The target is on the last line.
    fn pile(&self, line: usize) -> Outcome<Length> {
        let total: BigInt = self.0[line + 1].iter().sum();
        let chance = |(step, weight)| (i64::try_from(step).expect("a step"), (weight, &total));
        let steps = Steps::new(self.0[line].iter().zip(&self.0[line + 1]).map(chance))?;
        Ok(PileGame::new(steps, self.word(self.0.len() - 1))?.length(0)?)
    }

    /// Each line lists a state's moves as next state and weight; the state after the last is the end.
    fn chain(&self) -> Outcome<Chain> {
        let moves = |line: &Vec<BigInt>| -> Vec<_> {
            let total: BigInt = line.iter().skip(1).step_by(2).sum();
            line.chunks(2)
                .map(|pair| (pair[0].to_string(), (pair[1].clone(), total.clone())))
                .collect()
        };
        let states =
            self.0.iter().enumerate().map(|(state, line)| (state.to_string(), moves(line)));
        Ok(Chain::new([self.0.len().to_string()], states)?)
    }
}

/// The best time of a call, over batches of 2 ms or more, for 0.1 s. The peers keep the same rule.
fn time_as<T, E: Into<Box<dyn Error>>>(
    work: impl Fn() -> Result<T, E>,
    digest: impl Fn(&T) -> Digest,
) -> Outcome<(f64, Digest)> {
    reset_peak()?;
    let (mut best, mut spent, mut batch) = (f64::INFINITY, 0.0, 1);
    loop {
        let start = Instant::now();
        (1..batch).for_each(|_| drop(black_box(work())));
        let result = black_box(work());
        let seconds = start.elapsed().as_secs_f64();
        (best, spent) = (best.min(seconds / f64::from(batch)), spent + seconds);
        if spent > 0.1 {
            return Ok((best, digest(&result.map_err(Into::into)?)));
        }
        batch *= if seconds < 0.002 { 2 } else { 1 };
    }
}

fn time<T: Digested, E: Into<Box<dyn Error>>>(
    work: impl Fn() -> Result<T, E>,
) -> Outcome<(f64, Digest)> {
    time_as(work, T::digest)
}

fn time_sure<T: Digested>(work: impl Fn() -> T) -> Outcome<(f64, Digest)> {
    time(|| Ok::<T, std::convert::Infallible>(work()))
}

fn on_integers(operation: &str, mut case: Case) -> Outcome<(f64, Digest)> {
    let [list] = case.polynomials();
    let value = BigRational::from(list[0].clone());
    match operation {
        "print" => time_sure(|| format_number(&value, Notation::Text)),
        "parse" => {
            let text = format_number(&value, Notation::Text);
            time(|| parse_number(&text))
        }
        _ => time_sure(|| list.content()),
    }
}

fn on_polynomials(operation: &str, mut case: Case) -> Outcome<(f64, Digest)> {
    case.0.resize(case.0.len().max(2), Vec::new());
    let [f, g] = case.polynomials();
    let over_q = || [&f, &g].map(QPoly::from);
    match operation {
        "mul" => time_sure(|| &f * &g),
        "gcd" => time_sure(|| f.gcd(&g)),
        "divexact" => time(|| f.div_exact(&g)),
        "resultant" => time(|| f.resultant(&g)),
        "compose" => time(|| f.compose(&g)),
        "pow" => time(|| f.pow(u64::try_from(&g[0]).expect("an exponent"))),
        "evaluate" => time(|| f.evaluate(&g[0])),
        "divrem" => {
            let [f, g] = over_q();
            time(|| f.div_rem(&g))
        }
        "xgcd" => {
            let [f, g] = over_q();
            time(|| f.extended_gcd(&g).map(|(gcd, s, t)| (gcd, (s, t))))
        }
        "factor" => time_as(
            || f.factor(),
            |found| found.factors().iter().map(|(f, times)| f.digest() * *times as u64).sum(),
        ),
        "roots" => time(|| {
            let roots = f.real_roots()?;
            roots.iter().try_for_each(|root| root.refine(19).map(drop)).map(|()| roots.len())
        }),
        _ => Err(format!("there is no operation named {operation}").into()),
    }
}

/// The lines are two polynomials, and then the modulus.
fn on_residues(operation: &str, case: &Case) -> Outcome<(f64, Digest)> {
    let [f, g] = [0, 1].map(|line| ModPoly::new(&case.0[line], case.word(2)));
    let (f, g, length) = (f?, g?, case.0[0].len());
    match operation {
        "mul" => time_sure(|| &f * &g),
        "divrem" => time(|| f.div_rem(&g)),
        "gcd" => time(|| f.gcd(&g)),
        "inverse" => time(|| f.recip_series(length)),
        "exp" => time(|| f.exp_series(length)),
        _ => time(|| f.log_series(length)),
    }
}

/// The lines are two polynomials, and then the precision.
fn on_series(operation: &str, mut case: Case) -> Outcome<(f64, Digest)> {
    let [f, g] = case.polynomials().map(|f| Series::new(f, case.word(2) as usize));
    match operation {
        "inverse" => time(|| f.recip()),
        "exp" => time(|| f.exp()),
        "log" => time(|| f.log()),
        "compose" => time(|| f.compose(&g)),
        _ => time(|| f.revert()),
    }
}

/// The lines are the rows, and for `solve` then the right-hand side.
fn on_matrices(operation: &str, mut case: Case) -> Outcome<(f64, Digest)> {
    let right = if operation == "solve" { case.0.pop() } else { None }.unwrap_or_default();
    let matrix = Matrix::<BigInt>::new(case.0)?;
    match operation {
        "det" => time(|| matrix.determinant()),
        "solve" => time_as(|| matrix.solve(&right), |(x, below)| x.digest() / below.digest()),
        "rank" => time(|| matrix.rank()),
        "kernel" => time_as(|| matrix.kernel(), |basis| basis.len().digest()),
        "inverse" => time_as(|| matrix.inverse(), |inverse| inverse.to_rows().digest()),
        _ => time(|| matrix.characteristic_polynomial()),
    }
}

/// The lines are the size, the entries row by row, and the right-hand side.
fn on_polynomial_matrices(operation: &str, case: &Case) -> Outcome<(f64, Digest)> {
    let (size, entries) =
        (case.word(0) as usize, Vec::from_iter(case.0[1..].iter().map(ZPoly::new)));
    let (rows, right) = entries.split_at(size * size);
    let matrix = Matrix::from_rows(rows.chunks(size).map(<[_]>::to_vec))?;
    match operation {
        "det" => time(|| matrix.determinant()),
        _ => time_as(|| matrix.solve(right), |(x, below)| x.digest() / below.digest()),
    }
}

/// The lines are those of [`Case::chain`], with any number of ends, and for `race` then the count of
/// players. Building the chain is part of the time.
fn on_explored(operation: &str, mut case: Case) -> Outcome<(f64, Digest)> {
    const DIGITS: usize = 12;
    let word = |value: &BigInt| usize::try_from(value).expect("a word");
    let players = case.0.pop_if(|_| operation == "race").map_or(0, |line| word(&line[0]));
    let rows: Vec<Vec<usize>> = case.0.iter().map(|line| line.iter().map(word).collect()).collect();
    let explore = || {
        Chain::explore(0, |&state| {
            let row = rows.get(state).map_or(&[][..], Vec::as_slice);
            let total: usize = row.iter().skip(1).step_by(2).sum();
            row.chunks(2).map(move |pair| (pair[0], (pair[1], total)))
        })
    };
    // Floating point is good for eight digits.
    let rounded = |value: &Interval| {
        let digits = format!("{:.7e}", value.to_f64())[..9].replace('.', "");
        digits.parse::<u64>().expect("a positive number").digest()
    };
    let first_end = rows.len();
    match operation {
        "exact" => time(|| {
            let game = explore()?;
            Outcome::Ok((
                game.outcomes()?.remove(&first_end).ok_or("no end")?,
                game.length().mean()?,
            ))
        }),
        "race" => time_as(
            || Race::new(vec![explore()?.length(); players])?.certified(DIGITS).win_probabilities(),
            |chances| rounded(&chances[players - 1]),
        ),
        "outcomes" => time_as(
            || {
                let game = explore()?;
                Outcome::Ok(game.by_state(game.length().certified(DIGITS).outcomes()?))
            },
            |chances| rounded(&chances[&first_end]),
        ),
        _ => time_as(|| explore()?.length().certified(DIGITS).mean(), rounded),
    }
}

fn run(operation: &str, mut case: Case) -> Outcome<(f64, Digest)> {
    let function = |sequence: &CFinite| sequence.generating_function().digest();
    match operation.split_once('.').unwrap_or(("", operation)) {
        ("int", operation) => on_integers(operation, case),
        ("mod", operation) => on_residues(operation, &case),
        ("series", operation) => on_series(operation, case),
        ("matrix", operation) => on_matrices(operation, case),
        ("polymatrix", operation) => on_polynomial_matrices(operation, &case),
        ("explored", operation) => on_explored(operation, case),
        (_, "ruleterm") => {
            let [rule @ .., first, index] = &case.0[..] else { return Err("too few lines".into()) };
            let sequence =
                Holonomic::from_recurrence(rule.iter().map(ZPoly::new), (0..).zip(first))?;
            let index = i64::try_from(&index[0])?;
            time(|| sequence.term(index))
        }
        (_, "expand") => {
            let f = case.function(0)?;
            time(|| f.series(case.word(2) as usize))
        }
        (_, "ratadd") => {
            let (f, g) = (case.function(0)?, case.function(2)?);
            time_sure(|| &f + &g)
        }
        (_, "guess") => {
            let [numerators, denominators] = [0, 1].map(|line| std::mem::take(&mut case.0[line]));
            let pairs = numerators.into_iter().zip(denominators);
            let terms: Vec<_> = pairs.map(|(a, b)| BigRational::new_raw(a, b)).collect();
            time_as(|| guess_cfinite(&terms), |guess| function(guess.sequence()))
        }
        (_, "guessmod") => {
            let terms = case.take_words(0);
            time_as(
                || Guesser::new().guess_mod(&terms, case.word(1)),
                |guess| guess.sequence().generating_function().1.digest(),
            )
        }
        (_, "holonomic") => time_as(
            || cfinite::holonomic::guess(&case.0[0]),
            |guess| guess.coefficients()[1].digest() / guess.coefficients()[0].digest(),
        ),
        (_, "term" | "fibonacci") => {
            let sequence = case.sequence(0)?;
            time(|| sequence.term(case.word(2) as i64))
        }
        (_, "termmod") => {
            let [signature, initial] = [0, 1].map(|line| case.take_words(line));
            time(|| {
                CFiniteMod::from_recurrence(&signature, &initial, case.word(3))?.term(case.word(2))
            })
        }
        (_, "hadamard") => {
            let (a, b) = (case.sequence(0)?, case.sequence(2)?);
            time_as(|| a.hadamard(&b), function)
        }
        (_, "chain") => {
            let chain = case.chain()?;
            time(|| chain.length("0")?.mean())
        }
        (_, "solo") => time(|| Outcome::Ok(case.pile(0)?.generating_function()?)),
        (_, "racefunction" | "odds") => {
            let race = || Outcome::Ok(Race::new([case.pile(0)?, case.pile(2)?])?);
            match operation {
                "odds" => time(|| Outcome::Ok(race()?.win_probabilities()?.remove(0))),
                _ => time(|| Outcome::Ok(race()?.win_generating_function(0)?)),
            }
        }
        _ => on_polynomials(operation, case),
    }
}

fn main() -> Outcome<()> {
    let [_, operation, path] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: case OPERATION FILE".into());
    };
    let case = Case::read(path)?;
    let input_bytes = case.0.digest().bytes;
    let (seconds, digest) = run(operation, case)?;
    println!("{seconds:e} {} {} {}", digest.value, input_bytes + digest.bytes, peak_bytes()?);
    Ok(())
}
