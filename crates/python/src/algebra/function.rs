//! `RationalFunction`

use cfinite_poly::RationalFunction as Function;
use pyo3::prelude::*;

use super::polynomial::{Source, hash};
use crate::arguments::{Text, Whole, argument};
use crate::job::{HEAVY, Shared, Size, run};
use crate::results::{Object, ToPython, as_pyo3_does};
use crate::stored::storable;

/// A quotient of polynomials in x, in lowest terms.
///
/// `source` is a formula, a SymPy expression in x, or whatever makes a `Polynomial`. Dividing by a
/// polynomial gives one too.
///
/// >>> (x / (1 - x - x**2)).series(8)
/// [0, 1, 1, 2, 3, 5, 8, 13]
#[pyclass(module = "cfinite", frozen)]
pub struct RationalFunction(pub Shared<Function>);

storable!(RationalFunction);
as_pyo3_does!(RationalFunction);

impl Size for Function {
    fn words(&self) -> usize {
        let (numerator, denominator) = self.integer_parts();
        numerator.words() + denominator.words()
    }
}

impl ToPython for Function {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        RationalFunction(Shared::new(self)).to_python(py)
    }
}

/// Whatever a rational function is made from.
pub struct Quotient(pub Shared<Function>);

argument!(Quotient, |object: &Object<'_>| {
    if let Ok(function) = object.cast::<RationalFunction>() {
        return Ok(Quotient(function.get().0.clone()));
    }
    let function = if Text::is_text(object)? || Text::is_sympy(object)? {
        let text: Text = object.extract()?;
        run(object.py(), HEAVY, move |it| text.parse(it, |text| Function::parse_with(text, it)))?
    } else {
        Function::from((*object.extract::<Source>()?.0).clone())
    };
    Ok(Quotient(Shared::new(function)))
});

#[pymethods]
impl RationalFunction {
    #[new]
    fn new(source: Quotient) -> Self {
        Self(source.0)
    }

    /// The numerator that goes with `denominator`.
    #[getter]
    fn numerator<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.tell(py, Function::numerator)
    }

    /// The denominator, scaled so that its lowest coefficient other than zero is 1.
    #[getter]
    fn denominator<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.tell(py, Function::denominator)
    }

    /// The first `count` coefficients of the power series at 0.
    fn series<'py>(&self, py: Python<'py>, count: Whole<usize>) -> PyResult<Object<'py>> {
        let words = self.0.words.saturating_mul(count.0);
        self.0.ask_sized(py, words, move |f, context| f.series_with(count.0, context))
    }

    /// This function as a SymPy expression in `symbol`, which by default is Symbol("x").
    #[pyo3(signature = (symbol = None))]
    fn to_sympy<'py>(&self, py: Python<'py>, symbol: Option<Object<'py>>) -> PyResult<Object<'py>> {
        let part = |part: Object<'py>| part.call_method1("to_sympy", (&symbol,));
        part(self.numerator(py)?)?.div(part(self.denominator(py)?)?)
    }

    /// It agrees with an equal polynomial's, whose denominator has the hash 1.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        Ok(hash(py, &self.0.numerator())?.wrapping_mul(hash(py, &self.0.denominator())?))
    }
}
