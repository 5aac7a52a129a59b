//! What games answer with: exact or certified numbers, moments, cross-checks and charts.

use cfinite_cli::kernel::{Failure, Method, MomentValues, Picture, Precision, Setup};
use cfinite_games::CrossCheck;
use cfinite_poly::ErrorKind;
use pyo3::prelude::*;

use crate::arguments::Whole;
use crate::fault::Fault;
use crate::job::{HEAVY, answer, run};
use crate::results::{Object, ToPython, report};

/// The argument that asks for certified decimals.
pub type Digits = Option<Whole<u16>>;

/// Computes exactly, or to so many digits by whichever method the limits allow.
pub fn figures<T: Send + 'static>(
    py: Python<'_>,
    digits: Digits,
    compute: impl Fn(&Method) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    let precision = match digits {
        None => Precision::Exact,
        Some(Whole(0)) => return Err(Fault::invalid("digits must be at least 1").raised(py)),
        Some(Whole(digits)) => Precision::Digits(digits),
    };
    run(py, HEAVY, move |context| {
        let found = precision.compute(&Setup::new(context.clone()), compute).map_err(Fault::from);
        found.map(|(found, _)| found).map_err(|fault| {
            let applies = digits.is_none() && fault.kind() == ErrorKind::Limit;
            fault.advising(applies, "digits=12 gives certified decimals, at far less cost")
        })
    })
}

impl ToPython for MomentValues {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        report!(py, "Moments", self.chance, self.raw, self.central)
    }
}

impl ToPython for CrossCheck {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        report!(py, "CrossCheck", self.agrees(), self.methods(), self.to_string())
    }
}

/// The `Chart` that `draw` makes.
pub fn chart(
    py: Python<'_>,
    draw: impl FnOnce(&Setup) -> Result<Picture, Failure> + Send + 'static,
) -> PyResult<Object<'_>> {
    report!(py, "Chart", run(py, HEAVY, |context| draw(&Setup::new(context.clone()))?.svg())?)
}

/// The chart that Jupyter shows unasked, or None if there is none or it would take long.
pub fn preview(
    py: Python<'_>,
    draw: impl FnOnce(&Setup) -> Result<Picture, Failure> + Send + 'static,
) -> PyResult<Object<'_>> {
    answer(py, HEAVY, |context| {
        let quick = Setup::new(Setup::new(context.clone()).quick());
        Ok::<_, Fault>(draw(&quick).and_then(|picture| picture.svg()).ok())
    })
}
