//! The law of a throw.

use cfinite_games::{Step, Steps};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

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

/// Steps as text, as a mapping to their chances, or as a list of equally likely ones.
pub struct Law(pub Steps);

argument!(Law, |object: &Object<'_>| {
    let py = object.py();
    let steps = if Text::is_text(object)? {
        let text: Text = object.extract()?;
        run(py, HEAVY, move |context| text.parse(context, |it| Steps::parse_with(it, context)))
    } else if object.cast::<PyMapping>().is_ok() {
        let chances = chances(object, read_step)?;
        run(py, HEAVY, move |_| {
            Steps::new(chances.values).map_err(|it| Chance::blame(chances.has_floats, it))
        })
    } else {
        let steps = items(object, read_step)?;
        run(py, HEAVY, |_| Steps::uniform(steps))
    };
    steps.map(Law)
});

/// Outcomes with their chances.
pub struct Chances<T> {
    pub values: Vec<(T, cfinite::BigRational)>,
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
