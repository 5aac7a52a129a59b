//! Text: a string, the file at a path, or a SymPy expression.

use std::cell::Cell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use cfinite_cli::kernel::{Failure, Input};
use cfinite_poly::{Context, ErrorKind, Limit, Notation};
use pyo3::exceptions::PyOSError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::{argument, wrong_type};
use crate::fault::Fault;
use crate::job::context;
use crate::results::Object;

pub enum Text {
    Typed(String),
    File { name: String, bytes: Vec<u8> },
}

argument!(Text, Text::read);

impl Text {
    /// Whether the object is a string or a path.
    pub fn is_text(object: &Object<'_>) -> PyResult<bool> {
        Ok(object.is_instance_of::<PyString>() || is_path(object)?)
    }

    pub fn is_sympy(object: &Object<'_>) -> PyResult<bool> {
        object.hasattr(intern!(object.py(), "free_symbols"))
    }

    fn read(object: &Object<'_>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            Ok(Self::Typed(object.extract()?))
        } else if is_path(object)? {
            let path: PathBuf = object.extract()?;
            let bytes = Self::bytes_of(object.py(), &path)?;
            Ok(Self::File { name: path.display().to_string(), bytes })
        } else if Self::is_sympy(object)? {
            let text = object.py().import("cfinite._sympy")?.call_method1("text", (object,))?;
            Ok(Self::Typed(text.extract()?))
        } else {
            Err(wrong_type(object, "a string, a path or a SymPy expression"))
        }
    }

    /// The file, up to one byte past the limit on input.
    pub fn bytes_of(py: Python<'_>, path: &Path) -> PyResult<Vec<u8>> {
        let (name, most) = (path.display().to_string(), context(py)?.allowed(Limit::Input) + 1);
        let mut bytes = Vec::new();
        match py.detach(|| File::open(path)?.take(most).read_to_end(&mut bytes)) {
            Ok(_) => Ok(bytes),
            Err(error) => Err(match error.raw_os_error().filter(|_| cfg!(unix)) {
                Some(number) => {
                    let cause = py.import("os")?.call_method1("strerror", (number,))?;
                    PyOSError::new_err((number, cause.unbind(), name))
                }
                None => error.into(),
            }),
        }
    }

    pub fn input(&self, context: &Context) -> Result<Input, Failure> {
        match self {
            Self::Typed(text) => Ok(Input::typed(text)),
            Self::File { name, bytes } => Input::from_bytes(name, &bytes[..], context),
        }
    }

    /// Reads the text with `parse`. A fault names the file and shows the place.
    pub fn parse<T, E: Into<Failure>>(
        &self,
        context: &Context,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, Fault> {
        let span = Cell::new(None);
        let parse = |text: &str| {
            let characters = |bytes: usize| Some(text.get(..bytes)?.chars().count());
            parse(text).map_err(Into::into).inspect_err(|failure: &Failure| {
                let bytes = failure.source().and_then(|error| error.span());
                span.set(bytes.and_then(|it| Some(characters(it.start)?..characters(it.end)?)));
            })
        };
        self.input(context)?.parse(parse).map_err(|failure| {
            let fault = Fault::from(failure).at(span.take());
            let names_file = matches!(self, Self::Typed(text) if Path::new(text).is_file());
            let applies = names_file && fault.kind() == ErrorKind::Parse;
            fault.advising(applies, "to read the file of this name, pass a pathlib.Path")
        })
    }
}

fn is_path(object: &Object<'_>) -> PyResult<bool> {
    object.hasattr(intern!(object.py(), "__fspath__"))
}

/// The notation that the command's `--format` knows by this name.
pub fn notation(name: &str) -> Result<Notation, Fault> {
    Ok(match name {
        "text" => Notation::Text,
        "latex" => Notation::Latex,
        "pari" => Notation::Pari,
        "mathematica" => Notation::Mathematica,
        "maple" => Notation::Maple,
        "sage" => Notation::Sage,
        "sympy" => Notation::Sympy,
        _ => {
            let known = "text, latex, pari, mathematica, maple, sage and sympy";
            return Err(Fault::invalid(format!("`{name}` is no notation: there are {known}")));
        }
    })
}
