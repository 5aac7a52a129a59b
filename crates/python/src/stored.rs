//! JSON in the stored format, which pickles hold too.

use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::fault::Fault;
use crate::job::{HEAVY, Shared, Size, run};
use crate::results::Object;

pub fn write<'py, T>(py: Python<'py>, value: &Shared<T>) -> PyResult<Object<'py>>
where
    T: Serialize + Size + Send + Sync + 'static,
{
    value.tell(py, |value| serde_json::to_string(value).expect("a stored value is valid JSON"))
}

pub fn read<T>(py: Python<'_>, text: String) -> PyResult<Shared<T>>
where
    T: DeserializeOwned + Size + Send + Sync + 'static,
{
    run(py, HEAVY, move |_| serde_json::from_str(&text).map(Shared::new).map_err(Fault::unreadable))
}

/// Adds `to_json`, `from_json` and pickling to classes that wrap one [`Shared`] value.
macro_rules! storable {
    ($($class:ty),*) => {$(
        #[pymethods]
        impl $class {
            /// This value as JSON, which the Rust libraries and every later release read.
            fn to_json<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                $crate::stored::write(py, &self.0)
            }

            /// The value that `to_json` wrote.
            #[classmethod]
            fn from_json(class: &Bound<'_, pyo3::types::PyType>, text: String) -> PyResult<Self> {
                $crate::stored::read(class.py(), text).map(Self)
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Object<'py>,))> {
                Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json(py)?,)))
            }
        }
    )*};
}
pub(crate) use storable;
