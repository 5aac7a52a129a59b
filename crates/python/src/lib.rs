//! The native half of the Python package: it converts, calls the libraries, and converts back.
//!
//! The comments on classes and methods are their docstrings. The Python half, in `python/cfinite`,
//! has the exceptions, the reports and the type stubs.

#[cfg(any(test, feature = "extension"))]
mod worker;

#[cfg(feature = "extension")]
mod algebra;
#[cfg(feature = "extension")]
mod arguments;
#[cfg(feature = "extension")]
mod fault;
#[cfg(feature = "extension")]
mod games;
#[cfg(feature = "extension")]
mod job;
#[cfg(feature = "extension")]
mod results;
#[cfg(feature = "extension")]
mod sequences;
#[cfg(feature = "extension")]
mod stored;

#[cfg(feature = "extension")]
#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::algebra::{Polynomial, RationalFunction};
    #[pymodule_export]
    use crate::games::{Board, Chain, FirstTo, GameFile, Length, PileGame, Race};
    #[pymodule_export]
    use crate::sequences::{
        CFinite, CFiniteMod, Holonomic, Sequence, check, guess, identify, prove, sequence, terms,
    };
    #[pymodule_export]
    use crate::{job::afford, results::displayed};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Run the command, and return its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| cfinite_cli::main(arguments))
    }
}
