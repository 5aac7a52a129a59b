//! The law of a throw.

use cfinite_games::{BigRational, Context, Step, Steps};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::arguments::{Chance, Text, Whole, argument, items, pairs};
use crate::fault::OrRaise;
use crate::job::{HEAVY, run};
use crate::results::{Object, ToPython};

pub fn read_step(object: &Object<'_>) -> PyResult<Step> {
    match object.cast::<PyString>() {
        Ok(word) => word.to_cow()?.parse::<Step>().or_raise(object.py()),
        Err(_) => object.extract().map(|Whole::<i64>(change)| change.into()),
    }
}

impl ToPython for Step {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        match self {
            Self::Move(change) => change.to_python(py),
            other => other.to_string().to_python(py),
        }
    }
}

/// Steps as text, with their chances, or as a list of equally likely ones.
pub struct Law(pub Steps);

argument!(Law, read_law);

fn read_law(object: &Object<'_>) -> PyResult<Law> {
    let py = object.py();
    if Text::is_text(object)? {
        let text: Text = object.extract()?;
        let read =
            move |context: &Context| text.parse(context, |it| Steps::parse_with(it, context));
        return run(py, HEAVY, read).map(Law);
    }
    let listed = PyList::new(py, items(&pairs(object)?, |item| Ok(item.clone()))?)?;
    if listed.iter().any(|item| item.is_instance_of::<PyTuple>()) {
        let Chances { values, has_floats } = chances(&listed, read_step)?;
        run(py, HEAVY, move |_| Steps::new(values).map_err(|it| Chance::blame(has_floats, it)))
    } else {
        let steps = items(&listed, read_step)?;
        run(py, HEAVY, |_| Steps::uniform(steps))
    }
    .map(Law)
}

/// Outcomes with their chances.
pub struct Chances<T> {
    pub values: Vec<(T, BigRational)>,
    pub has_floats: bool,
}

/// Reads a mapping from outcomes to their chances.
pub fn chances<'py, T>(
    object: &Object<'py>,
    outcome: impl Fn(&Object<'py>) -> PyResult<T>,
) -> PyResult<Chances<T>> {
    let mut has_floats = false;
    let values = items(&pairs(object)?, |pair| {
        let (key, chance): (Object<'py>, Chance) = pair.extract()?;
        has_floats |= chance.is_float;
        Ok((outcome(&key)?, chance.value))
    })?;
    Ok(Chances { values, has_floats })
}
