//! Calibrates the `cost` modules: sets each job's estimate beside its time and memory on one thread,
//! and fails if a job outgrows a limit on memory that admits it. Arguments select jobs by name.
//!
//! A job's estimate is the least limit under which it runs, which is that of its dearest step. The
//! formulas aim at one nanosecond for each operation. It needs Linux.

use std::env;
use std::error::Error;
use std::process::{Command, ExitCode};
use std::time::Instant;

use cfinite::{CFinite, CFiniteMod, Guesser, holonomic};
use cfinite_benches::inputs::{Generator, holonomic_terms, pile, sequence};
use cfinite_benches::memory::{peak_bytes, reset_peak};
use cfinite_games::paper::Conjecture;
use cfinite_games::{Race, SymbolicPileGame};
use cfinite_poly::kernel::primes;
use cfinite_poly::{Context, Error as AlgebraError, Limit, ZPoly};

type Outcome<T> = Result<T, Box<dyn Error>>;
type Job = Box<dyn Fn(&Context) -> Result<(), cfinite_games::Error>>;
/// Prepares the input of a job.
type Maker = fn() -> Outcome<Job>;

const MIB: f64 = (1 << 20) as f64;

/// What no estimate counts: the program's own pages, and the tables that a thread keeps.
const FIXED_BYTES: f64 = 8.0 * MIB;

const PRIME: u64 = 998_244_353;

fn job<T, E: Into<cfinite_games::Error>>(
    run: impl Fn(&Context) -> Result<T, E> + 'static,
) -> Outcome<Job> {
    Ok(Box::new(move |context| run(context).map(drop).map_err(Into::into)))
}

fn residues(count: usize) -> Vec<u64> {
    Generator(1).digits(count).into_iter().map(i64::unsigned_abs).collect()
}

fn law(steps: &'static str, target: usize) -> Outcome<Job> {
    job(move |c| pile(steps, target).generating_function_with(c))
}

fn race(target: usize) -> Result<Race, cfinite_games::Error> {
    Race::new([pile("1,-1", target), pile("1,-1", target)])
}

const JOBS: &[(&str, Maker)] = &[
    ("power of a polynomial", || job(|c| ZPoly::from_iter([1, 2, 3]).pow_with(10_000, c))),
    ("factor", || job(|c| Generator(1).polynomial(300, 64).factor_with(c))),
    ("guess", || {
        let terms = sequence(8000, 1).terms(0, 16_010)?;
        job(move |c| Guesser::new().context(c).guess(&terms))
    }),
    ("modular guess", || {
        let terms = residues(400_000);
        job(move |c| Guesser::new().context(c).min_spare(0).guess_mod(&terms, PRIME))
    }),
    ("repair", || job(|c| Guesser::new().context(c).repair(primes::below(17_390)))),
    ("holonomic guess", || {
        let terms = holonomic_terms(10, 70);
        job(move |c| holonomic::Guesser::new().context(c).guess(&terms))
    }),
    ("far term of order 2", || {
        job(|c| CFinite::from_recurrence([1, 1], [0, 1])?.term_with(100_000_000, c))
    }),
    ("far term of order 20", || job(|c| sequence(20, 1).term_with(2_000_000, c))),
    ("many terms", || job(|c| sequence(10, 1).terms_with(0, 20_000, c))),
    ("modular term", || {
        let list = residues(150_000);
        let sequence = CFiniteMod::from_recurrence(&list, &list, 1_000_000_007)?;
        job(move |c| sequence.term_with(1 << 30, c))
    }),
    ("Hadamard product", || job(|c| sequence(180, 1).hadamard_with(&sequence(180, 2), c))),
    ("law of two steps", || law("2:1/3,-1:2/3", 5000)),
    ("law of four steps", || law("2,1,-1,-2", 4000)),
    ("law of three steps", || law("1:3/5,-1:1/5,-3:1/5", 2500)),
    ("law of long steps", || law("20,3,-1,-20", 800)),
    ("mean of a pile game", || job(|c| pile("2,1,-1,-2", 5000).mean_with(c))),
    ("symbolic law", || {
        let game = SymbolicPileGame::new("1:p,-2:q".parse()?, 100)?;
        job(move |c| game.length_with(0, c))
    }),
    ("race", || job(|c| race(400)?.win_probabilities_with(c))),
    ("law of a race", || job(|c| race(110)?.win_generating_function_with(0, c))),
    ("conjecture", || job(|c| Conjecture::new(400).context(c).search())),
];

/// The least value of `limit` that admits the job, to within a tenth.
fn estimate(job: &Job, limit: Limit) -> Result<f64, cfinite_games::Error> {
    let mut allowed = 1;
    loop {
        match job(&Context::unlimited().limit(limit, allowed)) {
            Ok(()) => return Ok(allowed as f64),
            Err(cfinite_games::Error::Algebra(AlgebraError::Limit { needed, .. })) => {
                allowed = (needed + 1).max(allowed + allowed / 10);
            }
            Err(error) => return Err(error),
        }
    }
}

/// Prints a job's row, and tells whether it kept within its estimate of memory.
fn measure(name: &str, job: &Job) -> Outcome<bool> {
    reset_peak()?;
    let (before, start) = (peak_bytes()?, Instant::now());
    job(&Context::unlimited())?;
    let (seconds, peak) = (start.elapsed().as_secs_f64(), (peak_bytes()? - before) as f64);
    let (nanoseconds, bytes) =
        (1e9 * seconds / estimate(job, Limit::Work)?, estimate(job, Limit::Memory)?);
    println!(
        "| {name} | {seconds:.2} | {nanoseconds:.2} | {:.0} | {:.0} |",
        peak / MIB,
        bytes / MIB
    );
    Ok(peak <= bytes + FIXED_BYTES)
}

fn main() -> Outcome<ExitCode> {
    let words: Vec<String> = env::args().skip(1).collect();
    if let [flag, wanted] = &words[..]
        && flag == "--alone"
    {
        rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
        let (name, make) = JOBS.iter().find(|job| job.0 == wanted).ok_or("no such job")?;
        return Ok(u8::from(!measure(name, &make()?)?).into());
    }
    println!("| Job | Seconds | Nanoseconds per estimated operation | Peak MiB | Estimated MiB |");
    println!("|---|---|---|---|---|");
    let mut failed = Vec::new();
    for (name, _) in JOBS {
        // Each has a process of its own, where it cannot reuse memory that an earlier job freed.
        if (words.is_empty() || words.iter().any(|word| name.contains(word)))
            && !Command::new(env::current_exe()?).args(["--alone", name]).status()?.success()
        {
            failed.push(*name);
        }
    }
    if !failed.is_empty() {
        eprintln!("These jobs failed, or outgrew their estimates: {}", failed.join(", "));
    }
    Ok(u8::from(!failed.is_empty()).into())
}
