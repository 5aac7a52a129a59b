//! `Length`

use cfinite_cli::kernel::{Failure, Picture, Setup, ask, charts};
use cfinite_games::{BigInt, Context, Costs};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Chain;
use super::figures::{Digits, chart, figures, preview};
use crate::arguments::{Chance, Number, Whole, items, pairs};
use crate::job::{HEAVY, answer};
use crate::results::{Object, ToPython};

/// How the library's names of states stand for the caller's.
pub enum Labels {
    /// Numbers, and the ends `win` and `ruin`.
    Squares,
    States(Py<Chain>),
}

impl Labels {
    fn state<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        match (self, name.parse::<BigInt>()) {
            (Self::States(chain), _) => chain.get().state(py, name),
            (Self::Squares, Ok(square)) => square.to_python(py),
            (Self::Squares, Err(_)) => name.to_python(py),
        }
    }

    fn name(&self, state: &Object<'_>) -> PyResult<String> {
        match self {
            Self::States(chain) => chain.get().name(state),
            Self::Squares => Ok(state.str()?.to_string()),
        }
    }
}

/// The random number of turns in one player's game, and where that game goes.
///
/// It comes from a game's `length()`. Answers are exact. With `digits`, they are Decimals of so many
/// significant digits, each wrong by less than one unit of its last; that is far faster for large
/// games.
///
/// >>> length = PileGame("d6", 10).length()
/// >>> length.chance(2), length.mean(digits=5), length.quantile(0.5)
/// (Fraction(1, 6), Decimal('3.3237'), 3)
#[pyclass(module = "cfinite", frozen)]
pub struct Length {
    pub length: cfinite_games::Length,
    /// The rules, in a few words.
    pub title: String,
    /// The game, and the start that its `length` was given.
    pub origin: (Py<PyAny>, Py<PyAny>),
    pub labels: Labels,
    /// Those of a game file.
    pub costs: Costs,
}

/// Asks the length exactly or to `digits`, as [`ask!`] does.
macro_rules! figures_of {
    ($this:ident, $py:ident, $digits:ident, $($question:tt)*) => {{
        let length = $this.length.clone();
        figures($py, $digits, move |method| ask!(method, length.$($question)*))?
    }};
}

impl Length {
    fn ask<'py, T: ToPython + Send + 'static>(
        &self,
        py: Python<'py>,
        question: impl FnOnce(&cfinite_games::Length, &Context) -> Result<T, cfinite_games::Error>
        + Send
        + 'static,
    ) -> PyResult<Object<'py>> {
        let length = self.length.clone();
        answer(py, HEAVY, move |context| question(&length, context))
    }

    fn by_state<'py>(
        &self,
        py: Python<'py>,
        named: Vec<(String, impl ToPython)>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let found = PyDict::new(py);
        for (name, value) in named {
            py.check_signals()?;
            found.set_item(self.labels.state(py, &name)?, value.to_python(py)?)?;
        }
        Ok(found)
    }

    fn drawing(
        &self,
        turns: Option<usize>,
    ) -> impl FnOnce(&Setup) -> Result<Picture, Failure> + use<> {
        let (length, title) = (self.length.clone(), self.title.clone());
        move |setup| charts::length(setup, &length, &title, turns)
    }
}

#[pymethods]
impl Length {
    /// Whether play ends with chance 1. Exactly then are the moments finite.
    #[getter]
    fn surely_ends(&self) -> bool {
        self.length.surely_ends()
    }

    /// The turns of the shortest game, or None if play cannot end.
    #[getter]
    fn shortest(&self) -> Option<u64> {
        self.length.shortest()
    }

    /// The mean number of turns.
    #[pyo3(signature = (*, digits = None))]
    fn mean<'py>(&self, py: Python<'py>, digits: Digits) -> PyResult<Object<'py>> {
        figures_of!(self, py, digits, mean_with / mean()).to_python(py)
    }

    /// The variance of the number of turns.
    #[pyo3(signature = (*, digits = None))]
    fn variance<'py>(&self, py: Python<'py>, digits: Digits) -> PyResult<Object<'py>> {
        figures_of!(self, py, digits, variance_with / variance()).to_python(py)
    }

    /// The raw and central moments up to `order`.
    #[pyo3(signature = (order, *, digits = None))]
    fn moments<'py>(
        &self,
        py: Python<'py>,
        order: Whole<usize>,
        digits: Digits,
    ) -> PyResult<Object<'py>> {
        figures_of!(self, py, digits, moments_with / moments(order.0)).to_python(py)
    }

    /// The moments up to `order`, given that play ends.
    #[pyo3(signature = (order, *, digits = None))]
    fn moments_given_end<'py>(
        &self,
        py: Python<'py>,
        order: Whole<usize>,
        digits: Digits,
    ) -> PyResult<Object<'py>> {
        figures_of!(self, py, digits, moments_given_end_with / moments_given_end(order.0))
            .to_python(py)
    }

    /// The chance that play ends.
    #[pyo3(signature = (*, digits = None))]
    fn end_probability<'py>(&self, py: Python<'py>, digits: Digits) -> PyResult<Object<'py>> {
        figures_of!(self, py, digits, end_probability_with / end_probability()).to_python(py)
    }

    /// The chance that play ends exactly at `turn`.
    fn chance<'py>(&self, py: Python<'py>, turn: Whole<u64>) -> PyResult<Object<'py>> {
        self.ask(py, move |length, context| length.chance_with(turn.0, context))
    }

    /// The chances that play ends at turn 0, 1, ..., count - 1.
    #[pyo3(signature = (count, *, digits = None))]
    fn chances<'py>(
        &self,
        py: Python<'py>,
        count: Whole<usize>,
        digits: Digits,
    ) -> PyResult<Object<'py>> {
        figures_of!(self, py, digits, chances_with / chances(count.0)).to_python(py)
    }

    /// The chances that play has ended by turn 0, 1, ..., count - 1.
    #[pyo3(signature = (count, *, digits = None))]
    fn cumulative<'py>(
        &self,
        py: Python<'py>,
        count: Whole<usize>,
        digits: Digits,
    ) -> PyResult<Object<'py>> {
        figures_of!(self, py, digits, cumulative_with / cumulative(count.0)).to_python(py)
    }

    /// The first turn by which play has ended with a chance of at least `level`; None if none is.
    fn quantile<'py>(&self, py: Python<'py>, level: Chance) -> PyResult<Object<'py>> {
        self.ask(py, |length, context| Ok(length.quantiles_with([level.value], context)?.remove(0)))
    }

    /// Each end with the chance that play ends there.
    #[pyo3(signature = (*, digits = None))]
    fn outcomes<'py>(&self, py: Python<'py>, digits: Digits) -> PyResult<Bound<'py, PyDict>> {
        self.by_state(py, figures_of!(self, py, digits, outcomes_with / outcomes()))
    }

    /// Each end with the moments of the length, given that play ends there; None if it cannot.
    #[pyo3(signature = (order, *, digits = None))]
    fn outcome_moments<'py>(
        &self,
        py: Python<'py>,
        order: Whole<usize>,
        digits: Digits,
    ) -> PyResult<Bound<'py, PyDict>> {
        self.by_state(
            py,
            figures_of!(self, py, digits, outcome_moments_with / outcome_moments(order.0)),
        )
    }

    /// Each state with the mean number of turns that begin there; None where that is infinite.
    #[pyo3(signature = (*, digits = None))]
    fn visits<'py>(&self, py: Python<'py>, digits: Digits) -> PyResult<Bound<'py, PyDict>> {
        self.by_state(py, figures_of!(self, py, digits, visits_with / visits()))
    }

    /// Each state and end with its share of all turns in the long run.
    #[pyo3(signature = (*, digits = None))]
    fn long_run<'py>(&self, py: Python<'py>, digits: Digits) -> PyResult<Bound<'py, PyDict>> {
        self.by_state(py, figures_of!(self, py, digits, long_run_with / long_run()))
    }

    /// The moments of the total cost up to `order`, given that play ends.
    ///
    /// `at` maps a state to what each turn begun there costs, or an end to what reaching it costs.
    /// `on_move` maps a pair of states to the cost of that move. Both add to a game file's costs.
    #[pyo3(signature = (order, *, at = None, on_move = None, digits = None))]
    fn cost_moments<'py>(
        &self,
        py: Python<'py>,
        order: Whole<usize>,
        at: Option<Object<'py>>,
        on_move: Option<Object<'py>>,
        digits: Digits,
    ) -> PyResult<Object<'py>> {
        let entries = |mapping: Option<Object<'py>>| match mapping {
            Some(mapping) => items(&pairs(&mapping)?, |it| it.extract::<(Object<'py>, Number)>()),
            None => Ok(Vec::new()),
        };
        let mut costs = self.costs.clone();
        for (state, Number(amount)) in entries(at)? {
            costs = costs.at(self.labels.name(&state)?, amount);
        }
        for (pair, Number(amount)) in entries(on_move)? {
            let (from, to) = pair.extract()?;
            costs = costs.on_move(self.labels.name(&from)?, self.labels.name(&to)?, amount);
        }
        figures_of!(self, py, digits, cost_moments_with / cost_moments(&costs, order.0))
            .to_python(py)
    }

    /// The sum of chance(k)*x**k.
    fn generating_function<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.ask(py, cfinite_games::Length::generating_function_with)
    }

    /// Find the generating function by three independent methods, and compare them.
    fn cross_check<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.ask(py, cfinite_games::Length::cross_check_with)
    }

    /// A chart of the chance of each length, up to `turns` or until nearly all games have ended.
    #[pyo3(signature = (turns = None))]
    fn plot<'py>(&self, py: Python<'py>, turns: Option<Whole<usize>>) -> PyResult<Object<'py>> {
        chart(py, self.drawing(turns.map(|turns| turns.0)))
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        preview(py, self.drawing(None))
    }

    fn __repr__(&self) -> String {
        format!("<Length with {}>", self.title)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Object<'py>,))> {
        let (game, start) = &self.origin;
        Ok((game.bind(py).getattr("length")?, (start.bind(py).clone(),)))
    }
}
