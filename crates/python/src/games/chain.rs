//! `Chain`

use cfinite_games::Costs;
use itertools::Itertools;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyTuple, PyType};

use super::explore::explore;
use super::length::{Labels, Length};
use crate::arguments::{Chance, items, wrong_type};
use crate::fault::Fault;
use crate::job::{HEAVY, Shared, Size, run};
use crate::results::Object;
use crate::stored;

/// A Markov chain over any hashable states, made by `Chain.explore` or `Chain.from_matrix`.
#[pyclass(module = "cfinite", frozen)]
pub struct Chain {
    chain: Shared<cfinite_games::Chain>,
    /// Each state or end by its name in the chain, and the other way round.
    states: Py<PyDict>,
    names: Py<PyDict>,
    /// The state in which play starts, unless `length` is given another.
    #[pyo3(get)]
    start: Py<PyAny>,
}

impl Size for cfinite_games::Chain {}

impl Chain {
    /// `objects` are the states and then the ends, in the chain's order.
    fn new<'py>(
        chain: Shared<cfinite_games::Chain>,
        objects: impl IntoIterator<Item = Object<'py>>,
        start: Object<'py>,
    ) -> PyResult<Self> {
        let (states, names) = (PyDict::new(start.py()), PyDict::new(start.py()));
        for (name, object) in chain.states().iter().chain(chain.ends()).zip(objects) {
            names.set_item(&object, name)?;
            states.set_item(name, object)?;
        }
        Ok(Self { chain, states: states.unbind(), names: names.unbind(), start: start.unbind() })
    }

    /// A chain whose states are their own names.
    pub fn named(py: Python<'_>, chain: cfinite_games::Chain, start: &str) -> PyResult<Self> {
        let names = PyList::new(py, [chain.states(), chain.ends()].concat())?;
        Self::new(Shared::new(chain), names, start.into_pyobject(py)?.into_any())
    }

    pub fn state<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        self.states.bind(py).as_any().get_item(name)
    }

    pub fn name(&self, state: &Object<'_>) -> PyResult<String> {
        match self.names.bind(state.py()).get_item(state)? {
            Some(name) => name.extract(),
            None => {
                let message = format!("{} is no state that play can reach", state.repr()?);
                Err(Fault::invalid(message).raised(state.py()))
            }
        }
    }

    fn listed<'py>(&self, py: Python<'py>, names: &[String]) -> PyResult<Vec<Object<'py>>> {
        names.iter().map(|name| self.state(py, name)).collect()
    }
}

#[pymethods]
impl Chain {
    /// The chain of all states that play can reach from `start`.
    ///
    /// `moves(state)` returns or yields pairs (next state, chance), or returns a mapping from next
    /// states to chances. A state with no moves is an end. `moves` may also be a mapping from states
    /// to their moves, which leaves out the ends.
    ///
    /// >>> def collect(have):
    /// ...     if have < 6:
    /// ...         yield have, Fraction(have, 6)
    /// ...         yield have + 1, Fraction(6 - have, 6)
    /// >>> Chain.explore(0, collect).length().mean()
    /// Fraction(147, 10)
    #[staticmethod]
    fn explore<'py>(start: Object<'py>, moves: Object<'py>) -> PyResult<Self> {
        let rules = match moves.cast::<PyMapping>() {
            Ok(mapping) => mapping.getattr("get")?,
            Err(_) if moves.is_callable() => moves,
            Err(_) => return Err(wrong_type(&moves, "a function of the state, or a mapping")),
        };
        let (chain, objects) = explore(start.clone(), rules)?;
        Self::new(Shared::new(chain), objects, start)
    }

    /// The chain in which `rows[i][j]` is the chance of moving from state i to state j.
    ///
    /// The states are 0, 1, ... or those of `names`, and play starts in the first. One that stays put
    /// for sure is an end.
    #[staticmethod]
    #[pyo3(signature = (rows, names = None))]
    fn from_matrix(rows: &Object<'_>, names: Option<Object<'_>>) -> PyResult<Self> {
        let (py, mut has_floats) = (rows.py(), false);
        let mut entry = |entry: &Object<'_>| {
            let chance: Chance = entry.extract()?;
            has_floats |= chance.is_float;
            Ok(chance.value)
        };
        let rows = items(rows, |row| items(row, &mut entry))?;
        let names = match names {
            Some(names) => names,
            None => PyList::new(py, 0..rows.len())?.into_any(),
        };
        let states = PyDict::new(py);
        let names = items(&names, |state| {
            let name = state.repr()?.to_string();
            states.set_item(&name, state).map(|()| name)
        })?;
        let first = names.first().cloned();
        let chain = run(py, HEAVY, move |context| {
            let chain = cfinite_games::Chain::from_matrix_with(names, rows, context);
            chain.map_err(|error| Chance::blame(has_floats, error))
        })?;
        let state = |name: &String| states.as_any().get_item(name);
        let objects: Vec<_> = chain.states().iter().chain(chain.ends()).map(state).try_collect()?;
        let start = first.ok_or_else(|| Fault::invalid("the matrix has no rows").raised(py))?;
        Self::new(Shared::new(chain), objects, state(&start)?)
    }

    /// The states that have moves.
    #[getter]
    fn states<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.listed(py, self.chain.states())
    }

    /// The states in which play ends.
    #[getter]
    fn ends<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.listed(py, self.chain.ends())
    }

    /// The number of turns to an end, from `start` or else from the chain's own start.
    #[pyo3(signature = (start = None))]
    pub fn length<'py>(this: &Bound<'py, Self>, start: Option<Object<'py>>) -> PyResult<Length> {
        let (py, chain) = (this.py(), this.get().chain.clone());
        let start = start.unwrap_or_else(|| this.get().start.bind(py).clone());
        let name = this.get().name(&start)?;
        let title = format!("a chain of {} states, start {name}", chain.states().len());
        let length = run(py, HEAVY, move |_| chain.length(&name))?;
        let origin = (this.clone().into_any().unbind(), start.unbind());
        let labels = Labels::States(this.clone().unbind());
        Ok(Length { length, title, origin, labels, costs: Costs::new() })
    }

    fn __repr__(&self) -> String {
        let (states, ends) = (self.chain.states().len(), self.chain.ends().len());
        format!("<Chain; states: {states}, ends: {ends}>")
    }

    /// Pickles name this, so it stays.
    #[classmethod]
    fn _restore<'py>(
        class: &Bound<'py, PyType>,
        text: String,
        objects: Vec<Object<'py>>,
        start: Object<'py>,
    ) -> PyResult<Self> {
        Self::new(stored::read(class.py(), text)?, objects, start)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        let parts = (stored::write(py, &self.chain)?, self.states.bind(py).values(), &self.start);
        Ok((py.get_type::<Self>().getattr("_restore")?, parts.into_pyobject(py)?))
    }
}
