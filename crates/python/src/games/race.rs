//! `Race`

use cfinite_cli::kernel::{Durations, Failure, Picture, Setup, ask, charts};
use itertools::Itertools;
use pyo3::prelude::*;

use super::Length;
use super::figures::{Digits, chart, figures, preview};
use crate::arguments::{Whole, items, wrong_type};
use crate::fault::OrRaise;
use crate::job::{Shared, Size};
use crate::results::{Object, ToPython, report};

/// Players who take turns at their own games. The first to finish wins.
///
/// Each of the `players` is a `Length`, or a game to play from its start. `digits` is as for `Length`.
///
/// >>> Race([PileGame([1, -1], 2)] * 2).win_probabilities()
/// [Fraction(14, 25), Fraction(11, 25)]
#[pyclass(module = "cfinite", frozen)]
pub struct Race {
    race: Shared<cfinite_games::Race>,
    players: Vec<Py<Length>>,
}

impl Size for cfinite_games::Race {}

fn player(object: &Object<'_>) -> PyResult<Py<Length>> {
    let length = match object.getattr_opt("length")? {
        Some(length) => length.call0()?,
        None => object.clone(),
    };
    let length = length.cast_into().map_err(|_| wrong_type(object, "a game or its length()"))?;
    Ok(length.unbind())
}

impl Race {
    fn drawing(&self) -> impl FnOnce(&Setup) -> Result<Picture, Failure> + use<> {
        let titles = self.players.iter().map(|player| player.get().title.clone()).collect_vec();
        let race = self.race.clone();
        move |setup| charts::race(setup, &race, &titles)
    }
}

#[pymethods]
impl Race {
    #[new]
    fn new(players: &Object<'_>) -> PyResult<Self> {
        if player(players).is_ok() {
            return Err(wrong_type(players, "a list of players, such as [game, game]"));
        }
        let (py, players) = (players.py(), items(players, player)?);
        let lengths = players.iter().map(|player| player.get().length.clone());
        Ok(Self { race: Shared::new(cfinite_games::Race::new(lengths).or_raise(py)?), players })
    }

    /// The players' lengths, in the order in which they move.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, Length>> {
        self.players.iter().map(|player| player.bind(py).clone()).collect()
    }

    /// Whether someone wins with chance 1.
    #[getter]
    fn surely_ends(&self) -> bool {
        self.race.surely_ends()
    }

    /// Each player's chance of winning.
    #[pyo3(signature = (*, digits = None))]
    fn win_probabilities<'py>(&self, py: Python<'py>, digits: Digits) -> PyResult<Object<'py>> {
        let race = self.race.clone();
        figures(py, digits, move |it| ask!(it, race.win_probabilities_with / win_probabilities()))?
            .to_python(py)
    }

    /// The moments up to `order` of the rounds and of the turns.
    #[pyo3(signature = (order, *, digits = None))]
    fn moments<'py>(
        &self,
        py: Python<'py>,
        order: Whole<usize>,
        digits: Digits,
    ) -> PyResult<Object<'py>> {
        let race = self.race.clone();
        let found = figures(py, digits, move |method| Durations::new(method, &race, order.0))?;
        report!(py, "RaceMoments", found.rounds, found.turns)
    }

    /// For each player, the sum of x**k times the chance of winning in round k.
    fn win_generating_functions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.race.ask(py, cfinite_games::Race::win_generating_functions_with)
    }

    /// Find those generating functions by three independent methods, and compare them.
    fn cross_check<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.race.ask(py, cfinite_games::Race::cross_check_with)
    }

    /// A chart of each player's chance of winning in each round.
    fn plot<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        chart(py, self.drawing())
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        preview(py, self.drawing())
    }

    fn __repr__(&self) -> String {
        let games = self.players.iter().map(|player| &player.get().title).dedup().join(" against ");
        format!("<Race of {} with {games}>", self.players.len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Object<'py>, (Vec<Bound<'py, Length>>,)) {
        (py.get_type::<Self>().into_any(), (self.players(py),))
    }
}
