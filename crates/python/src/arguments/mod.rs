//! Python objects as the libraries' values.

mod list;
mod number;
mod text;

pub use list::{Numbers, Terms, items, pairs};
pub use number::{Chance, Number, Whole, operand};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
pub use text::{Text, notation};

use crate::results::Object;

/// Says what was `wanted` in place of an object.
pub fn wrong_type(object: &Object<'_>, wanted: &str) -> PyErr {
    match object.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {wanted}, not {name}")),
        Err(error) => error,
    }
}

/// Implements PyO3's extraction by a function of the object.
macro_rules! argument {
    ($type:ty, $read:expr) => {
        impl<'py> FromPyObject<'_, 'py> for $type {
            type Error = PyErr;

            fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                $read(&*object)
            }
        }
    };
}
pub(crate) use argument;
