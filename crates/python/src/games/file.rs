//! `GameFile`

use std::path::{Path, PathBuf};

use cfinite_cli::kernel::read_game_file;
use cfinite_games::Costs;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple, PyType};

use super::{Board, Chain, Length};
use crate::arguments::{Text, Whole};
use crate::fault::Fault;
use crate::job::{HEAVY, Shared, run};
use crate::results::Object;

/// A board or a chain from a TOML game file, or from a transition matrix in a CSV file.
#[pyclass(module = "cfinite", frozen)]
pub struct GameFile {
    name: String,
    bytes: Vec<u8>,
    costs: Costs,
    /// The Board or the Chain.
    #[pyo3(get)]
    game: Py<PyAny>,
    /// The square or the state on which the file starts play.
    #[pyo3(get)]
    start: Py<PyAny>,
}

#[pymethods]
impl GameFile {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let bytes = Text::bytes_of(py, &path)?;
        Self::_restore(&py.get_type::<Self>(), path.display().to_string(), &bytes)
    }

    /// The number of turns to an end, from `start` or else from the file's own. It has the file's costs.
    #[pyo3(signature = (start = None))]
    fn length<'py>(this: &Bound<'py, Self>, start: Option<Object<'py>>) -> PyResult<Length> {
        let (py, file) = (this.py(), this.get());
        let (game, start) =
            (file.game.bind(py), start.unwrap_or_else(|| file.start.bind(py).clone()));
        let length = match game.cast::<Chain>() {
            Ok(chain) => Chain::length(chain, Some(start.clone()))?,
            Err(_) => Board::length(game.cast()?, start.extract::<Whole<u64>>()?)?,
        };
        let name = Path::new(&file.name).file_name().unwrap_or_default().display();
        let title = format!("{name}, start {start}");
        let origin = (this.clone().into_any().unbind(), start.unbind());
        Ok(Length { title, origin, costs: file.costs.clone(), ..length })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("GameFile({})", (&self.name).into_bound_py_any(py)?.repr()?))
    }

    /// Pickles name this, so it stays.
    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, name: String, bytes: &[u8]) -> PyResult<Self> {
        let (py, path, bytes) = (class.py(), name.clone(), bytes.to_vec());
        let text = Text::File { name: name.clone(), bytes: bytes.clone() };
        let file =
            run(py, HEAVY, move |context| read_game_file(&path, &text.input(context)?, context))?;
        let (game, start) = match (file.board(), file.chain(), file.start().parse::<u64>()) {
            (Some(board), _, Ok(start)) => {
                (Board(Shared::new(board.clone())).into_py_any(py)?, start.into_py_any(py)?)
            }
            (_, Some(chain), _) => {
                let chain = Chain::named(py, chain.clone(), &file.start())?;
                (chain.into_py_any(py)?, file.start().into_py_any(py)?)
            }
            _ => return Err(Fault::unreadable("the file has no board and no chain").raised(py)),
        };
        Ok(Self { name, bytes, costs: file.costs().clone(), game, start })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        let parts = (&self.name, PyBytes::new(py, &self.bytes)).into_pyobject(py)?;
        Ok((py.get_type::<Self>().getattr("_restore")?, parts))
    }
}
