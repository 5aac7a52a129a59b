//! Every call into the libraries: under the caller's limits, open to Ctrl-C, and safe from panics.

use std::hash::{Hash, Hasher};
use std::ops::{ControlFlow, Deref};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigInt, BigRational, Context, Limit, Progress};
use pyo3::intern;
use pyo3::prelude::*;

use crate::fault::{Fault, OrRaise, internal};
use crate::results::{Object, ToPython, imported};
use crate::worker::{Pending, guarded, is_fork};

/// How often a waiting caller looks for a signal.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// A job of nearly linear or quadratic cost in so many words takes about a millisecond at most, and
/// runs on the caller's thread.
const LIGHT_WORDS: usize = 512;
/// The size of a job whose cost its input does not tell.
pub const HEAVY: usize = usize::MAX;

/// In the order of the tuple that `cfinite.limits` keeps.
const SETTABLE: [Limit; 4] = [Limit::Input, Limit::Degree, Limit::Memory, Limit::Work];

/// The limits that the caller is under.
pub fn context(py: Python<'_>) -> PyResult<Context> {
    let current = imported!(py, "cfinite._limits", "current").call_method0(intern!(py, "get"))?;
    let Some(set) = current.extract::<Option<[Option<u64>; 4]>>()? else {
        return Ok(Context::new());
    };
    let set = SETTABLE.into_iter().zip(set).filter_map(|(limit, most)| Some((limit, most?)));
    Ok(set.fold(Context::new(), |context, (limit, most)| {
        context.limit(limit, most.min(Context::unlimited().allowed(limit)))
    }))
}

/// Refuses what would pass the limit on memory if it were all kept.
#[pyfunction]
pub fn afford(py: Python<'_>, bytes: f64) -> PyResult<()> {
    context(py)?.check(Limit::Memory, bytes).or_raise(py)
}

/// Runs a job on so many `words` of data.
///
/// A heavy one runs on other threads, since only the main one sees signals, and a single long
/// product reports no progress. After an interrupt it is left to stop at its next report.
pub fn run<T: Send + 'static, E: Into<Fault>>(
    py: Python<'_>,
    words: usize,
    job: impl FnOnce(&Context) -> Result<T, E> + Send + 'static,
) -> PyResult<T> {
    let context = context(py)?;
    let outcome = if words <= LIGHT_WORDS && !is_fork() {
        guarded(|| job(&context).map_err(Into::into))
    } else {
        let interrupted = Arc::new(AtomicBool::new(false));
        let watched = interrupted.clone();
        let context = context.observer(move |_: &Progress| match watched.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        let pending = Pending::start(move || job(&context).map_err(Into::into));
        let mut pending = pending.map_err(|cause| internal(py, &cause))?;
        loop {
            let finished = pending.spin().or_else(|| py.detach(|| pending.wait(SIGNAL_INTERVAL)));
            if let Some(outcome) = finished {
                break outcome;
            }
            if let Err(signal) = py.check_signals() {
                interrupted.store(true, Ordering::Relaxed);
                pending.abandon();
                return Err(signal);
            }
        }
    };
    outcome.map_err(|panic| internal(py, &panic))?.map_err(|fault| fault.raised(py))
}

/// As [`run`], with the result as a Python object.
pub fn answer<T: ToPython + Send + 'static, E: Into<Fault>>(
    py: Python<'_>,
    words: usize,
    job: impl FnOnce(&Context) -> Result<T, E> + Send + 'static,
) -> PyResult<Object<'_>> {
    run(py, words, job)?.to_python(py)
}

/// The size of a value in words. Counting may stop once it is too large to be light.
pub trait Size {
    fn words(&self) -> usize {
        HEAVY
    }
}

impl Size for BigInt {
    fn words(&self) -> usize {
        1 + (self.bits() / 64) as usize
    }
}

impl Size for BigRational {
    fn words(&self) -> usize {
        self.numer().words() + self.denom().words() - 1
    }
}

impl<T: Size> Size for [T] {
    fn words(&self) -> usize {
        self.iter().take(LIGHT_WORDS + 1).map(T::words).fold(0, usize::saturating_add)
    }
}

/// A value that a job may hold for longer than Python does.
pub struct Shared<T> {
    value: Arc<T>,
    pub words: usize,
}

impl<T: Size + Send + Sync + 'static> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { words: value.words(), value: Arc::new(value) }
    }

    /// Asks what may take long however small the value is.
    pub fn ask<'py, R: ToPython + Send + 'static, E: Into<Fault>>(
        &self,
        py: Python<'py>,
        question: impl FnOnce(&T, &Context) -> Result<R, E> + Send + 'static,
    ) -> PyResult<Object<'py>> {
        self.ask_sized(py, HEAVY, question)
    }

    /// Asks a question of so many `words`.
    pub fn ask_sized<'py, R: ToPython + Send + 'static, E: Into<Fault>>(
        &self,
        py: Python<'py>,
        words: usize,
        question: impl FnOnce(&T, &Context) -> Result<R, E> + Send + 'static,
    ) -> PyResult<Object<'py>> {
        let value = self.value.clone();
        answer(py, words, move |context| question(&value, context))
    }

    /// Asks what cannot fail, and is quick for a small value.
    pub fn tell<'py, R: ToPython + Send + 'static>(
        &self,
        py: Python<'py>,
        question: impl FnOnce(&T) -> R + Send + 'static,
    ) -> PyResult<Object<'py>> {
        self.ask_sized(py, self.words, |value, _| Ok::<_, Fault>(question(value)))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), words: self.words }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Hash> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}
