//! What a command works under: limits, threads, progress and the style of its report.

use std::error::Error;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::thread::available_parallelism;

use cfinite_poly::{BigInt, BigRational, Context, Limit, Progress, parse_number_with};
use num_traits::Bounded;
use rayon::ThreadPoolBuilder;

use crate::arguments::{Argument, Options};
use crate::failure::{Cause, Failure, Result};
use crate::input::Input;
use crate::progress::{Latest, Painter};
use crate::report::{Report, Style};

/// Bytes for reading a machine integer, so that `9^9^9` is out of range before it is computed.
const MACHINE_INTEGER_MEMORY: u64 = 1 << 20;
const MAX_THREADS: usize = 4096;
/// Word operations that take about a second.
const QUICK_WORK: u64 = 1_000_000_000;

pub struct Setup {
    pub context: Context,
    pub style: Style,
    quick_work: u64,
}

impl Setup {
    /// Runs `job` with a progress bar, and on the threads that the options ask for.
    pub fn run(options: &Options, job: impl FnOnce(&Self) -> Result<Report>) -> Result<Report> {
        let mut setup = Self {
            context: if options.no_limits { Context::unlimited() } else { Context::new() },
            style: Style { format: options.format, full: options.full },
            quick_work: QUICK_WORK,
        };
        let threads = setup.optional("--threads", &options.threads)?;
        if threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            return Err(Failure::new(format!("--threads: must be from 1 to {MAX_THREADS}")));
        }
        let (latest, pool_failure) = (Latest::default(), Arc::new(OnceLock::new()));
        let _painter = Painter::start(latest.clone());
        let pool = pool_failure.clone();
        // Long products and gcds report nothing, and would start a thread for every core.
        if threads
            .is_some_and(|threads| available_parallelism().is_ok_and(|all| threads < all.get()))
        {
            pool.get_or_init(|| threads.and_then(build_pool));
        }
        setup.context = setup.context.observer(move |progress: &Progress| {
            if let Ok(mut latest) = latest.try_lock() {
                *latest = Some(progress.clone());
            }
            // Other work reports after its limit checks and before it uses rayon. Without
            // --threads, rayon builds its own pool on first use.
            match pool.get_or_init(|| threads.and_then(build_pool)) {
                None => ControlFlow::Continue(()),
                Some(_) => ControlFlow::Break(()),
            }
        });
        job(&setup).map_err(|failure| match pool_failure.get() {
            Some(Some(cause)) => Failure::new(format!("--threads: cannot start them: {cause}")),
            _ => failure,
        })
    }

    pub fn report(&self) -> Report {
        Report::new(self.style)
    }

    /// The context for an extra that nobody asked for, and that is left out if it takes long.
    pub fn quick(&self) -> Context {
        self.context.clone().limit(Limit::Work, self.quick_work)
    }

    /// The setup for one of `parts` jobs that together keep to the limit on work.
    pub fn share(&self, parts: u64) -> Self {
        let work = self.context.allowed(Limit::Work) / parts;
        let context = self.context.clone().limit(Limit::Work, work);
        Self { context, style: self.style, quick_work: self.quick_work / parts.isqrt() }
    }

    /// An argument's text: that of the file it names, or its own.
    pub fn input(&self, argument: &str) -> Result<Input> {
        Input::from_argument(argument, &self.context)
    }

    /// The value of the option `name`, such as `2/3` or `0.6`.
    pub fn number(&self, name: &str, text: &str) -> Result<BigRational> {
        Input::typed(text)
            .parse(|text| parse_number_with(text, &self.context))
            .map_err(|f| f.about(name))
    }

    /// The value of the option `name`, such as `10^18 + 9`.
    pub fn big_integer(&self, name: &str, text: &str) -> Result<BigInt> {
        let number = self.number(name, text)?;
        if !number.is_integer() {
            return Err(Failure::new(format!("{name}: {text} is not a whole number")));
        }
        Ok(number.into_raw().0)
    }

    /// As [`big_integer`](Self::big_integer), within the range of a machine integer.
    pub fn integer<T: Machine>(&self, name: &str, text: &str) -> Result<T> {
        let context = self.context.clone().limit(Limit::Memory, MACHINE_INTEGER_MEMORY);
        let value = match (Self { context, ..*self }).big_integer(name, text) {
            Err(failure) if matches!(failure.cause(), Cause::Limit(Limit::Memory)) => None,
            value => T::try_from(value?).ok(),
        };
        value.ok_or_else(|| {
            let (least, most) = (T::min_value(), T::max_value());
            Failure::new(format!("{name}: {text} is not between {least} and {most}"))
        })
    }

    /// As [`integer`](Self::integer), for an option that may be absent.
    pub fn optional<T: Machine>(&self, name: &str, text: &Option<Argument>) -> Result<Option<T>> {
        text.as_ref().map(|text| self.integer(name, text)).transpose()
    }

    /// Integers split by commas, bare or in brackets.
    pub fn integers<T: Machine>(&self, name: &str, text: &str) -> Result<Vec<T>> {
        let bare = text.trim().trim_start_matches(['{', '[']).trim_end_matches(['}', ']']);
        bare.split_terminator(',').map(|item| self.integer(name, item)).collect()
    }
}

/// A machine integer.
pub trait Machine: TryFrom<BigInt> + Bounded + Display {}

impl<T: TryFrom<BigInt> + Bounded + Display> Machine for T {}

/// Sets up rayon's global pool, and gives the system's reason if that fails.
fn build_pool(threads: usize) -> Option<String> {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let builder = if threads == 1 { builder.use_current_thread() } else { builder };
    builder.build_global().err()?.source().map(ToString::to_string)
}
