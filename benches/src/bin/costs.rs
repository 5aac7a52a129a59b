//! Calibrates the `cost` modules: sets each job's estimate beside its time and memory on one thread.
//!
//! A job's estimate is the least limit under which it runs, which is that of its dearest step. The
//! formulas aim at one nanosecond for each operation. It needs Linux.

use std::error::Error;
use std::time::Instant;

use cfinite::{CFinite, Guesser, holonomic};
use cfinite_benches::inputs::{Generator, holonomic_terms, pile, sequence};
use cfinite_benches::memory::{peak_bytes, reset_peak};
use cfinite_games::paper::Conjecture;
use cfinite_games::{Race, SymbolicPileGame};
use cfinite_poly::{Context, Error as AlgebraError, Limit, ZPoly};

type Outcome = Result<(), cfinite_games::Error>;
type Job = Box<dyn Fn(&Context) -> Outcome>;

fn job<T, E: Into<cfinite_games::Error>>(run: impl Fn(&Context) -> Result<T, E> + 'static) -> Job {
    Box::new(move |context| run(context).map(drop).map_err(Into::into))
}

fn jobs() -> Result<Vec<(&'static str, Job)>, Box<dyn Error>> {
    let dense = Generator(1).polynomial(300, 64);
    let terms = sequence(3000, 1).terms(0, 6010)?;
    let (rule_terms, symbolic) = (holonomic_terms(10, 30), "1:p,-2:q".parse()?);
    let symbolic = SymbolicPileGame::new(symbolic, 100)?;
    let race = |target| Race::new([pile("1,-1", target), pile("1,-1", target)]);
    Ok(vec![
        ("power of a polynomial", job(|c| ZPoly::from_iter([1, 2, 3]).pow_with(10_000, c))),
        ("factor", job(move |c| dense.factor_with(c))),
        ("guess", job(move |c| Guesser::new().context(c).guess(&terms))),
        ("holonomic guess", job(move |c| holonomic::Guesser::new().context(c).guess(&rule_terms))),
        ("far term", job(|c| CFinite::from_recurrence([1, 1], [0, 1])?.term_with(100_000_000, c))),
        ("many terms", job(|c| sequence(10, 1).terms_with(0, 20_000, c))),
        (
            "modular term",
            job(|c| sequence(10_000, 1).modulo(998_244_353)?.term_with(1u64 << 60, c)),
        ),
        ("Hadamard product", job(|c| sequence(120, 1).hadamard_with(&sequence(120, 2), c))),
        ("law of a pile game", job(|c| pile("2,1,-1,-2", 1000).generating_function_with(c))),
        ("mean of a pile game", job(|c| pile("2,1,-1,-2", 5000).mean_with(c))),
        ("symbolic law", job(move |c| symbolic.length_with(0, c))),
        ("race", job(move |c| race(400)?.win_probabilities_with(c))),
        ("conjecture", job(|c| Conjecture::new(400).context(c).search())),
    ])
}

/// The least value of `limit` that admits the job, to within a quarter.
fn estimate(job: &Job, limit: Limit) -> Result<f64, cfinite_games::Error> {
    let mut allowed = 1;
    loop {
        match job(&Context::unlimited().limit(limit, allowed)) {
            Ok(()) => return Ok(allowed as f64),
            Err(cfinite_games::Error::Algebra(AlgebraError::Limit { needed, .. })) => {
                allowed = (needed + 1).max(allowed + allowed / 4);
            }
            Err(error) => return Err(error),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    println!("| Job | Seconds | Nanoseconds per estimated operation | Peak MiB | Estimated MiB |");
    println!("|---|---|---|---|---|");
    for (name, job) in jobs()? {
        reset_peak()?;
        let (before, start) = (peak_bytes()?, Instant::now());
        job(&Context::unlimited())?;
        let (seconds, peak) = (start.elapsed().as_secs_f64(), peak_bytes()? - before);
        let nanoseconds = 1e9 * seconds / estimate(&job, Limit::Work)?;
        let [peak, estimated] =
            [peak as f64, estimate(&job, Limit::Memory)?].map(|bytes| bytes / f64::from(1 << 20));
        println!("| {name} | {seconds:.2} | {nanoseconds:.2} | {peak:.0} | {estimated:.0} |");
    }
    Ok(())
}
