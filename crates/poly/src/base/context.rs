//! Limits, progress and cancelling.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use num_rational::BigRational;

use crate::base::cost::{self, Cost};
use crate::base::error::{Error, Limit, Result};

/// The limits of a computation, and who watches it.
///
/// An operation that can run long has a twin, `name_with`, that takes a context; the plain one
/// uses [`Context::new`]. Limits are compared with estimates before memory is allocated, never
/// with the clock, and each step of a computation is held to them on its own.
///
/// # Examples
/// ```
/// use cfinite_poly::{Context, Error, Limit, ZPoly};
///
/// let tight = Context::new().limit(Limit::Degree, 100);
/// let refused = ZPoly::from_iter([1, 1]).pow_with(1000, &tight);
/// assert!(matches!(refused, Err(Error::Limit { limit: Limit::Degree, .. })));
/// ```
#[derive(Clone)]
pub struct Context {
    /// Indexed by [`Limit`].
    limits: [u64; 5],
    observer: Option<Arc<dyn Observer>>,
}

const DEFAULT_NESTING: u64 = 200;

impl Context {
    /// The default limits, which [`Limit`] lists, and no observer.
    pub fn new() -> Self {
        let limits = [256 << 20, DEFAULT_NESTING, 10_000_000, 4 << 30, 4_000_000_000_000];
        Self { limits, observer: None }
    }

    /// Refuses only what no machine could hold or finish: 2^40 terms, 16 TiB, 2^63 operations.
    ///
    /// The nesting limit stays, since it guards the thread's stack. No context allows more than
    /// the address space holds.
    pub fn unlimited() -> Self {
        Self { limits: [1 << 44, DEFAULT_NESTING, 1 << 40, 1 << 44, 1 << 63], observer: None }
    }

    /// Sets one limit.
    #[must_use]
    pub fn limit(mut self, limit: Limit, allowed: u64) -> Self {
        self.limits[limit as usize] = allowed;
        self
    }

    /// The value of one limit.
    pub fn allowed(&self, limit: Limit) -> u64 {
        self.limits[limit as usize]
    }

    /// Sets who hears of progress and may cancel.
    #[must_use]
    pub fn observer(mut self, observer: impl Observer + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// Hears of progress, from any thread. Closures are observers.
///
/// # Examples
/// ```
/// use std::ops::ControlFlow;
/// use cfinite_poly::{Context, Error, Progress, RationalFunction};
///
/// let impatient = Context::new().observer(|_: &Progress| ControlFlow::Break(()));
/// let f: RationalFunction = "1/(1-x-x^2)".parse()?;
/// assert_eq!(f.series_with(10_000, &impatient), Err(Error::Cancelled));
/// # Ok::<(), Error>(())
/// ```
pub trait Observer: Send + Sync {
    /// Breaking ends the computation with [`Error::Cancelled`].
    fn progress(&self, progress: &Progress) -> ControlFlow<()>;
}

impl<F: Fn(&Progress) -> ControlFlow<()> + Send + Sync> Observer for F {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        self(progress)
    }
}

/// How far the current task has come.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    task: &'static str,
    done: u64,
    total: Option<u64>,
}

impl Progress {
    /// A few words on the task, for people; the wording may change.
    pub fn task(&self) -> &str {
        self.task
    }

    /// The steps that are done.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The steps in all, where that is known.
    pub fn total(&self) -> Option<u64> {
        self.total
    }
}

/// The side of a [`Context`] that algorithms see. Estimates are floats, which cannot overflow.
pub trait Budget {
    /// Refuses `needed` if it passes `limit`.
    fn check(&self, limit: Limit, needed: f64) -> Result<()>;

    /// Reports progress, and fails if the observer cancels.
    fn report(&self, task: &'static str, done: u64, total: Option<u64>) -> Result<()>;

    /// Refuses a job whose cost passes the limit on memory or on work.
    fn admit(&self, cost: Cost) -> Result<()> {
        self.check(Limit::Memory, cost.bytes)?;
        self.check(Limit::Work, cost.work)
    }

    /// Refuses to build `count` integers of `bits` bits each by a few fast products.
    fn afford_integers(&self, count: f64, bits: f64) -> Result<()> {
        self.check(Limit::Degree, count - 1.0)?;
        self.admit(cost::integers(count, bits))
    }
}

/// The most that the address space can hold, so that a size within a limit fits a `usize`.
fn addressable(limit: Limit) -> u64 {
    match limit {
        Limit::Input | Limit::Memory => isize::MAX as u64,
        Limit::Degree => (isize::MAX as usize / size_of::<BigRational>()) as u64,
        Limit::Nesting | Limit::Work => u64::MAX,
    }
}

impl Budget for Context {
    fn check(&self, limit: Limit, needed: f64) -> Result<()> {
        let allowed = self.allowed(limit).min(addressable(limit));
        if needed > allowed as f64 {
            return Err(Error::Limit { limit, needed: needed as u64, allowed });
        }
        Ok(())
    }

    fn report(&self, task: &'static str, done: u64, total: Option<u64>) -> Result<()> {
        match &self.observer {
            Some(observer) if observer.progress(&Progress { task, done, total }).is_break() => {
                Err(Error::Cancelled)
            }
            _ => Ok(()),
        }
    }
}
