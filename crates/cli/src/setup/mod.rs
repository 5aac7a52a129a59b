//! What a command works under: its limits, and the style of its report.

mod threads;
mod values;

use std::ops::ControlFlow;
use std::sync::Arc;

use cfinite_poly::{Context, Limit, Progress};
use threads::Pool;

use crate::arguments::{Argument, Options};
use crate::failure::Result;
use crate::input::Input;
use crate::progress::{Latest, Painter};
use crate::report::{Format, Report, Style};

/// Word operations that take about a second.
const QUICK_WORK: u64 = 1_000_000_000;

pub struct Setup {
    pub context: Context,
    pub style: Style,
    quick_work: u64,
}

impl Setup {
    /// For work under `context` that writes no report.
    pub fn new(context: Context) -> Self {
        let style = Style { format: Format::Text, full: false };
        Self { context, style, quick_work: QUICK_WORK }
    }

    /// Runs `job` with a progress bar, and on the threads that the options ask for.
    pub fn run<T>(options: &Options, job: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let context = if options.no_limits { Context::unlimited() } else { Context::new() };
        let style = Style { format: options.format, full: options.full };
        let mut setup = Self { style, ..Self::new(context) };
        let pool = Arc::new(Pool::new(setup.optional("--threads", &options.threads)?)?);
        let (latest, watched) = (Latest::default(), pool.clone());
        let _painter = Painter::start(latest.clone());
        setup.context = setup.context.observer(move |progress: &Progress| {
            if let Ok(mut latest) = latest.try_lock() {
                *latest = Some(progress.clone());
            }
            // Work reports after its limit checks and before it uses rayon.
            if watched.start() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        job(&setup).map_err(|failure| pool.failure().unwrap_or(failure))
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

    /// The text of terms: standard input, one argument or the file that it names, or many.
    pub fn listed(&self, arguments: &[Argument]) -> Result<Input> {
        match arguments {
            [] => self.input("-"),
            [only] => self.input(only),
            many => Ok(Input::typed(&itertools::join(many.iter().map(|term| &**term), " "))),
        }
    }

    /// An argument's text: that of the file it names, or its own.
    pub fn input(&self, argument: &str) -> Result<Input> {
        Input::from_argument(argument, &self.context)
    }
}
