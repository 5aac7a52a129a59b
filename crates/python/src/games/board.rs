//! `PileGame` and `Board`

use cfinite_games::{Costs, Floor, Overshoot, Step};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use super::length::{Labels, Length};
use super::steps::{Chances, Law, chances, read_step};
use crate::arguments::{Chance, Whole, items, pairs};
use crate::fault::{Fault, OrRaise};
use crate::job::{HEAVY, Shared, Size, run};
use crate::results::{Dict, Object, ToPython};
use crate::stored::storable;

/// A pile that changes by a random step each turn, never falls below 0, and ends at the target.
///
/// `steps` lists equally likely steps, maps steps to chances, or is text such as "2d6". A step is an
/// integer or "reset".
///
/// >>> game = PileGame([1, -1], 3)
/// >>> game.length().mean(), game.cross_check().agrees
/// (12, True)
#[pyclass(module = "cfinite", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PileGame(Shared<cfinite_games::PileGame>);

/// A track of squares from 0 to `target`, on which a player moves by a random step each turn.
///
/// `steps` is as for `PileGame`. The other rules are those of a game file:
///
/// - `jumps` maps a square to where it leads, or to a mapping from such places to chances.
/// - `overshoot` says what a step past the target does: "win", "stay", "bounce" or "wrap".
/// - `floor` says what a step to 0 or below does: "stay" or "ruin".
/// - `again` lists the steps after which the turn goes on with a new throw.
/// - `repeat` lists the squares on which the same step is taken again.
/// - `skip` maps a square to the turns that it loses.
///
/// >>> Board("d2", 3, jumps={1: 3}).length().mean()
/// Fraction(3, 2)
#[pyclass(module = "cfinite", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Board(pub Shared<cfinite_games::Board>);

storable!(PileGame, Board);

impl Size for cfinite_games::PileGame {}
impl Size for cfinite_games::Board {}

/// Adds what both games have.
macro_rules! on_a_track {
    ($($class:ident),*) => {$(
        #[pymethods]
        impl $class {
            /// Each step with its chance.
            #[getter]
            fn steps<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                Dict(self.0.steps().chances()).to_python(py)
            }

            /// The number to reach.
            #[getter]
            fn target(&self) -> u64 {
                self.0.target()
            }

            /// The number of turns from `start` to the end.
            #[pyo3(signature = (start = Whole(0)), text_signature = "($self, start=0)")]
            pub fn length(this: &Bound<'_, Self>, start: Whole<u64>) -> PyResult<Length> {
                let (py, game, Whole(start)) = (this.py(), this.get().0.clone(), start);
                let (title, length) = run(py, HEAVY, move |context| {
                    let title = format!("{}, start {start}", track(game.steps(), game.target()));
                    game.length_with(start, context).map(|length| (title, length))
                })?;
                let origin = (this.clone().into_any().unbind(), start.to_python(py)?.unbind());
                Ok(Length { length, title, origin, labels: Labels::Squares, costs: Costs::new() })
            }

            fn __repr__(&self) -> String {
                format!("<{} with {}>", stringify!($class), track(self.0.steps(), self.0.target()))
            }
        }
    )*};
}

on_a_track!(PileGame, Board);

fn track(steps: &cfinite_games::Steps, target: u64) -> String {
    const LONGEST: usize = 40;
    match steps.to_string() {
        law if law.len() <= LONGEST => format!("steps {law}, target {target}"),
        _ => format!("{} steps, target {target}", steps.chances().len()),
    }
}

#[pymethods]
impl PileGame {
    #[new]
    fn new(py: Python<'_>, steps: Law, target: Whole<u64>) -> PyResult<Self> {
        cfinite_games::PileGame::new(steps.0, target.0).map(Shared::new).map(Self).or_raise(py)
    }

    /// Find the generating function of every start by three independent methods, and compare them.
    fn cross_check<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ask(py, cfinite_games::PileGame::cross_check_with)
    }
}

enum Jump {
    Certain(u64),
    ByChance(Chances<u64>),
}

fn square(object: &Object<'_>) -> PyResult<u64> {
    object.extract().map(|Whole::<u64>(square)| square)
}

fn jump(object: &Object<'_>) -> PyResult<Jump> {
    match object.cast::<PyMapping>() {
        Ok(_) => chances(object, square).map(Jump::ByChance),
        Err(_) => square(object).map(Jump::Certain),
    }
}

/// The items of a list that may be left out.
fn listed<T>(list: Option<Object<'_>>, read: fn(&Object<'_>) -> PyResult<T>) -> PyResult<Vec<T>> {
    list.map_or(Ok(Vec::new()), |list| items(&list, read))
}

/// The entries of a mapping from squares that may be left out.
fn by_square<T>(
    mapping: Option<Object<'_>>,
    read: fn(&Object<'_>) -> PyResult<T>,
) -> PyResult<Vec<(u64, T)>> {
    let Some(mapping) = mapping else { return Ok(Vec::new()) };
    items(&pairs(&mapping)?, |pair| {
        let (Whole(square), value): (Whole<u64>, Object<'_>) = pair.extract()?;
        Ok((square, read(&value)?))
    })
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (
        steps, target, *, jumps = None, overshoot = "win", floor = "stay", again = None,
        repeat = None, skip = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "Python passes these by keyword")]
    fn new(
        py: Python<'_>,
        steps: Law,
        target: Whole<u64>,
        jumps: Option<Object<'_>>,
        overshoot: &str,
        floor: &str,
        again: Option<Object<'_>>,
        repeat: Option<Object<'_>>,
        skip: Option<Object<'_>>,
    ) -> PyResult<Self> {
        let board = cfinite_games::Board::new(steps.0, target.0)
            .with_overshoot(overshoot.parse::<Overshoot>().or_raise(py)?)
            .with_floor(floor.parse::<Floor>().or_raise(py)?);
        let (jumps, skips) = (by_square(jumps, jump)?, by_square(skip, square)?);
        let (again, repeats): (Vec<Step>, _) = (listed(again, read_step)?, listed(repeat, square)?);
        run(py, HEAVY, move |_| -> Result<_, Fault> {
            let (mut board, mut certain) = (board, Vec::new());
            for (from, jump) in jumps {
                match jump {
                    Jump::Certain(to) => certain.push((from, to)),
                    Jump::ByChance(Chances { values, has_floats }) => {
                        let added = board.with_chance_jump(from, values);
                        board = added.map_err(|error| Chance::blame(has_floats, error))?;
                    }
                }
            }
            let board = board.with_jumps(certain)?.with_again(again)?.with_repeats(repeats)?;
            Ok(Self(Shared::new(board.with_skips(skips)?)))
        })
    }
}
