//! Results as Python objects.

use cfinite_cli::kernel::Value;
use cfinite_poly::{BigInt, BigRational};
use num_traits::ToPrimitive;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::fault::internal;

/// Items of a list between two looks for a signal.
pub const ITEMS_PER_SIGNAL: usize = 1024;

pub type Object<'py> = Bound<'py, PyAny>;

/// An attribute of a module, looked up once.
macro_rules! imported {
    ($py:expr, $module:literal, $name:literal) => {{
        static FOUND: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        FOUND.import($py, $module, $name)?
    }};
}
pub(crate) use imported;

/// An instance of a class of `cfinite._reports`, from its fields in order.
macro_rules! report {
    ($py:expr, $class:literal $(, $field:expr)* $(,)?) => {
        $crate::results::imported!($py, "cfinite._reports", $class)
            .call1(($($crate::results::ToPython::to_python($field, $py)?,)*))
    };
}
pub(crate) use report;

/// Unlike PyO3's own trait, this can be implemented for the libraries' types.
pub trait ToPython {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>>;
}

/// Implements [`ToPython`] for types that PyO3 converts as we would.
macro_rules! as_pyo3_does {
    ($($type:ty),*) => {$(
        impl $crate::results::ToPython for $type {
            fn to_python(self, py: Python<'_>) -> PyResult<$crate::results::Object<'_>> {
                pyo3::IntoPyObjectExt::into_bound_py_any(self, py)
            }
        }
    )*};
}
pub(crate) use as_pyo3_does;

as_pyo3_does!(bool, i64, u64, usize, &str, String);

impl ToPython for BigInt {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        match self.to_i64() {
            Some(word) => word.into_bound_py_any(py),
            None => self.into_bound_py_any(py),
        }
    }
}

/// An `int` if it is whole, and else a `Fraction`.
impl ToPython for BigRational {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        if self.is_integer() {
            return self.into_raw().0.to_python(py);
        }
        let parts = self.into_raw().to_python(py)?;
        imported!(py, "cfinite._numbers", "from_lowest_terms").call1(parts.cast::<PyTuple>()?)
    }
}

/// An exact number, or a certified `Decimal`.
impl ToPython for Value {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        match self {
            Self::Exact(number) | Self::Measure(number) => number.to_python(py),
            Self::Decimal(decimal) => imported!(py, "decimal", "Decimal").call1((decimal,)),
            other => Err(internal(py, &format!("{other:?} is not a number"))),
        }
    }
}

impl<T: ToPython> ToPython for Option<T> {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        self.map_or(Ok(py.None().into_bound(py)), |value| value.to_python(py))
    }
}

impl<A: ToPython, B: ToPython> ToPython for (A, B) {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        (self.0.to_python(py)?, self.1.to_python(py)?).into_bound_py_any(py)
    }
}

impl<T: ToPython> ToPython for Vec<T> {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        let list = PyList::empty(py);
        for (count, item) in (1_usize..).zip(self) {
            if count.is_multiple_of(ITEMS_PER_SIGNAL) {
                py.check_signals()?;
            }
            list.append(item.to_python(py)?)?;
        }
        Ok(list.into_any())
    }
}

/// Pairs that become a `dict`.
pub struct Dict<K, V>(pub Vec<(K, V)>);

impl<K: ToPython, V: ToPython> ToPython for Dict<K, V> {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        Ok(PyDict::from_sequence(&self.0.to_python(py)?)?.into_any())
    }
}

/// Passes on the notes of a reader as warnings.
pub fn warn(py: Python<'_>, notes: &[String]) -> PyResult<()> {
    let warn = |note| py.import("warnings")?.call_method1(intern!(py, "warn"), (note,)).map(drop);
    notes.iter().try_for_each(warn)
}

/// A formula for Jupyter, unless it is too long for a browser to typeset.
#[pyfunction]
pub fn displayed(latex: &str) -> Option<String> {
    const LONGEST: usize = 10_000;
    (latex.len() <= LONGEST).then(|| format!("$\\displaystyle {latex}$"))
}
