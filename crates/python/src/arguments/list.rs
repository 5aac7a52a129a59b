//! Collections, which are held to the limits as they are read, since they may be endless.

use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigRational, Context, Limit};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyFrozenSet, PyList, PyMapping, PySet, PyString, PyTuple};

use super::{Number, Text, argument, wrong_type};
use crate::fault::{Fault, OrRaise};
use crate::job::{HEAVY, Size, afford, context, run};
use crate::results::{ITEMS_PER_SIGNAL, Object, warn};

/// The items of any iterable.
pub fn items<'py, T>(
    object: &Object<'py>,
    mut read: impl FnMut(&Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let (py, mut found) = (object.py(), Vec::new());
    for item in object.try_iter()? {
        found.push(read(&item?)?);
        if found.len().is_multiple_of(ITEMS_PER_SIGNAL) {
            py.check_signals()?;
            context(py)?.check(Limit::Degree, found.len() as f64).or_raise(py)?;
        }
    }
    Ok(found)
}

/// The items of a mapping, or else the object itself, which should list pairs.
pub fn pairs<'py>(object: &Object<'py>) -> PyResult<Object<'py>> {
    match object.cast::<PyMapping>() {
        Ok(mapping) => Ok(mapping.items()?.into_any()),
        Err(_) => Ok(object.clone()),
    }
}

/// Numbers in an order.
pub struct Numbers(pub Vec<BigRational>);

argument!(Numbers, Numbers::read);

impl Numbers {
    fn read(object: &Object<'_>) -> PyResult<Self> {
        let py = object.py();
        if !object.is_instance_of::<PyList>() && !object.is_instance_of::<PyTuple>() {
            refuse_false_lists(object)?;
        }
        let (mut bytes, mut checked) = (0, 1 << 20);
        let read = |item: &Object<'_>| {
            let Number(number) = item.extract()?;
            bytes += size_of::<BigRational>() + 8 * number.words();
            if bytes > checked {
                afford(py, bytes as f64)?;
                py.check_signals()?;
                checked = bytes + (1 << 20);
            }
            Ok(number)
        };
        items(object, read).map(Self)
    }
}

/// These can be iterated, but would give their keys, their columns, their bytes or any order.
fn refuse_false_lists(object: &Object<'_>) -> PyResult<()> {
    let dimensions = object.getattr_opt("ndim")?.and_then(|it| it.extract::<usize>().ok());
    let is_false = object.cast::<PyMapping>().is_ok()
        || dimensions.is_some_and(|dimensions| dimensions != 1)
        || object.is_instance_of::<PySet>()
        || object.is_instance_of::<PyFrozenSet>()
        || object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyBytes>()
        || object.is_instance_of::<PyByteArray>();
    if is_false {
        return Err(wrong_type(object, "a flat list of numbers"));
    }
    // One of our own sequences refuses this, as it is endless.
    object.py().import("operator")?.call_method1("length_hint", (object,)).map(drop)
}

/// The terms of a sequence: numbers, or a text or file of them.
pub struct Terms {
    pub values: Vec<BigRational>,
    /// The index of the first, if a file gives it.
    offset: Option<i64>,
}

argument!(Terms, Terms::read);

impl Terms {
    fn read(object: &Object<'_>) -> PyResult<Self> {
        if object.is_instance_of::<PyList>() || !Text::is_text(object)? {
            return Ok(Self { values: Numbers::read(object)?.0, offset: None });
        }
        let text: Text = object.extract()?;
        let read = move |context: &Context| -> Result<_, Fault> {
            text.parse(context, |text| cfinite::Terms::parse_with(text, context))
        };
        let terms = run(object.py(), HEAVY, read)?;
        warn(object.py(), terms.notes())?;
        Ok(Self { offset: terms.offset(), values: terms.into_values() })
    }

    /// The index of the first term, unless the caller has `stated` one.
    pub fn offset(&self, stated: Option<super::Whole<i64>>) -> i64 {
        stated.map(|offset| offset.0).or(self.offset).unwrap_or(0)
    }
}
