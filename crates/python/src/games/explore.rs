//! Exploring a chain by a Python function, which runs on the caller's thread.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use cfinite_games::{BigRational, Chain};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator};

use crate::arguments::{Chance, pairs, wrong_type};
use crate::fault::internal;
use crate::job::context;
use crate::results::Object;
use crate::worker::guarded;

/// The chain, and its states and then its ends as the caller knows them.
pub fn explore<'py>(start: Object<'py>, rules: Object<'py>) -> PyResult<(Chain, Vec<Object<'py>>)> {
    let (py, search) = (start.py(), Search::new(rules));
    let (first, context) = (search.state(start)?, context(py)?);
    let moves = |state: &State| search.moves(state.number);
    let explored = guarded(|| Chain::explore_with(first, moves, &context));
    if let Some(exception) = search.exception.take() {
        return Err(exception);
    }
    let explored = explored.map_err(|panic| internal(py, &panic))?;
    let explored = explored.map_err(|it| Chance::blame(search.has_floats.get(), it).raised(py))?;
    let found = search.found.borrow();
    let states = explored.states().iter().chain(explored.ends());
    Ok((explored.chain().clone(), states.map(|state| found[state.number].0.clone()).collect()))
}

/// A Python state as the library sees it, which it can hash and print without raising.
#[derive(Clone)]
struct State {
    number: usize,
    name: Rc<str>,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The calls of the caller's rules. After an exception every state has no moves, which ends the search.
struct Search<'py> {
    rules: Object<'py>,
    numbers: Bound<'py, PyDict>,
    found: RefCell<Vec<(Object<'py>, State)>>,
    has_floats: Cell<bool>,
    exception: RefCell<Option<PyErr>>,
}

impl<'py> Search<'py> {
    fn new(rules: Object<'py>) -> Self {
        let (numbers, found) = (PyDict::new(rules.py()), RefCell::default());
        Self { rules, numbers, found, has_floats: Cell::new(false), exception: RefCell::default() }
    }

    fn state(&self, object: Object<'py>) -> PyResult<State> {
        if let Some(number) = self.numbers.get_item(&object)? {
            return Ok(self.found.borrow()[number.extract::<usize>()?].1.clone());
        }
        let number = self.found.borrow().len();
        let state = State { number, name: object.repr()?.to_string().into() };
        self.numbers.set_item(&object, number)?;
        self.found.borrow_mut().push((object, state.clone()));
        Ok(state)
    }

    /// Lazily, so that the limits stop a generator that never ends.
    fn moves(&self, number: usize) -> impl Iterator<Item = (State, BigRational)> + use<'_, 'py> {
        let listed = self.attempt(|| self.call(number)).flatten();
        listed.into_iter().flatten().map_while(|pair| self.attempt(|| self.read_move(&pair?)))
    }

    fn call(&self, number: usize) -> PyResult<Option<Bound<'py, PyIterator>>> {
        let state = self.found.borrow()[number].0.clone();
        let moves = self.rules.call1((state,))?;
        (!moves.is_none()).then(|| pairs(&moves)?.try_iter()).transpose()
    }

    fn read_move(&self, pair: &Object<'py>) -> PyResult<(State, BigRational)> {
        let Ok([to, chance]) = pair.extract::<[Object<'py>; 2]>() else {
            return Err(wrong_type(pair, "a move as a pair (next state, chance)"));
        };
        let chance: Chance = chance.extract()?;
        self.has_floats.set(self.has_floats.get() || chance.is_float);
        Ok((self.state(to)?, chance.value))
    }

    fn attempt<T>(&self, step: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.exception.borrow().is_some() {
            return None;
        }
        let done = self.rules.py().check_signals().and_then(|()| step());
        done.map_err(|exception| self.exception.replace(Some(exception))).ok()
    }
}
