//! `Polynomial`

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use cfinite_cli::kernel::Value;
use cfinite_poly::{Factorization, Notation, QPoly, RealRoot, ZPoly};
use itertools::Itertools;
use pyo3::prelude::*;

use crate::arguments::{Number, Numbers, Text, Whole, argument, items, operand, pairs};
use crate::fault::Fault;
use crate::job::{HEAVY, Shared, Size, answer, run};
use crate::results::{Object, ToPython, as_pyo3_does, report};
use crate::stored::storable;

/// A polynomial in x with rational coefficients.
///
/// `source` is the coefficients from the constant term up, a formula, a SymPy expression in x, or a
/// number. `p[k]` is the coefficient of x**k, and `p(a)` the value at a number or a polynomial.
///
/// >>> Polynomial([-1, 0, 1]) == (x - 1) * (x + 1) == Polynomial("x^2 - 1")
/// True
#[pyclass(module = "cfinite", frozen, mapping)]
pub struct Polynomial(pub Shared<QPoly>);

storable!(Polynomial);
as_pyo3_does!(Polynomial);

impl Size for ZPoly {
    fn words(&self) -> usize {
        self.coefficients().words()
    }
}

impl Size for QPoly {
    fn words(&self) -> usize {
        let (numerator, denominator) = self.integer_parts();
        numerator.words() + denominator.words()
    }
}

impl ToPython for QPoly {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        Polynomial(Shared::new(self)).to_python(py)
    }
}

impl ToPython for Factorization {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        let factors = self.factors().iter().map(|(factor, power)| (QPoly::from(factor), *power));
        let [text, latex] = [Notation::Text, Notation::Latex].map(|it| self.format(it));
        report!(py, "Factorization", self.constant(), factors.collect_vec(), text, latex)
    }
}

/// Whatever a polynomial is made from.
pub struct Source(pub Shared<QPoly>);

argument!(Source, |object: &Object<'_>| {
    let py = object.py();
    if let Ok(polynomial) = object.cast::<Polynomial>() {
        return Ok(Source(polynomial.get().0.clone()));
    }
    let polynomial = if let Some(number) = operand(object)? {
        QPoly::constant(number)
    } else if Text::is_text(object)? || Text::is_sympy(object)? {
        let text: Text = object.extract()?;
        run(py, HEAVY, move |context| text.parse(context, |it| QPoly::parse_with(it, context)))?
    } else {
        let Numbers(coefficients) = object.extract()?;
        run(py, coefficients.words(), |_| Ok::<_, Fault>(QPoly::new(coefficients)))?
    };
    Ok(Source(Shared::new(polynomial)))
});

#[pymethods]
impl Polynomial {
    #[new]
    fn new(source: Source) -> Self {
        Self(source.0)
    }

    /// The polynomial of least degree through the points: pairs (x, y), or a mapping from x to y.
    #[staticmethod]
    fn interpolate<'py>(points: &Object<'py>) -> PyResult<Object<'py>> {
        let point = |item: &Object<'_>| item.extract().map(|(Number(x), Number(y))| (x, y));
        let read = items(&pairs(points)?, point)?;
        answer(points.py(), HEAVY, |context| QPoly::interpolate_with(read, context))
    }

    /// The degree, or None for zero.
    #[getter]
    fn degree(&self) -> Option<usize> {
        self.0.degree()
    }

    /// The coefficients, from the constant term to the last that is not zero.
    #[getter]
    fn coefficients<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.tell(py, QPoly::coefficients)
    }

    fn __getitem__<'py>(&self, py: Python<'py>, power: Whole<usize>) -> PyResult<Object<'py>> {
        self.0.coefficient(power.0).to_python(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(self.coefficients(py)?.try_iter()?.into_any())
    }

    /// The integral from 0.
    fn integral<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ask_sized(py, self.0.words, QPoly::integral_with)
    }

    /// The multiple whose leading coefficient is 1. Zero stays zero.
    fn monic<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.tell(py, QPoly::monic)
    }

    /// The monic greatest common divisor.
    fn gcd<'py>(&self, py: Python<'py>, other: Source) -> PyResult<Object<'py>> {
        let words = self.0.words + other.0.words;
        self.0.ask_sized(py, words, move |f, _| Ok::<_, Fault>(f.gcd(&other.0)))
    }

    /// The monic least common multiple.
    fn lcm<'py>(&self, py: Python<'py>, other: Source) -> PyResult<Object<'py>> {
        let words = self.0.words + other.0.words;
        self.0.ask_sized(py, words, move |f, _| Ok::<_, Fault>(f.lcm(&other.0)))
    }

    /// The determinant of Sylvester's matrix, which is 0 exactly if the two share a root.
    fn resultant<'py>(&self, py: Python<'py>, other: Source) -> PyResult<Object<'py>> {
        self.0.ask(py, move |f, context| f.resultant_with(&other.0, context))
    }

    /// The discriminant. That of a constant is 0.
    fn discriminant<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ask(py, QPoly::discriminant_with)
    }

    /// The factors that are irreducible over the rationals.
    ///
    /// >>> print((x**4 - 1).factor())
    /// (x-1)*(x+1)*(x^2+1)
    fn factor<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ask(py, QPoly::factor_with)
    }

    /// The real roots in rising order, as pairs of a root and its multiplicity.
    ///
    /// A rational root is exact. Any other is a Decimal of so many significant digits, wrong by less
    /// than one unit of the last.
    ///
    /// >>> (x**3 - 2*x).real_roots(5)
    /// [(Decimal('-1.4142'), 1), (0, 1), (Decimal('1.4142'), 1)]
    #[pyo3(signature = (digits = Whole(15)), text_signature = "($self, digits=15)")]
    fn real_roots<'py>(&self, py: Python<'py>, digits: Whole<usize>) -> PyResult<Object<'py>> {
        self.0.ask(py, move |f, context| {
            if digits.0 == 0 {
                return Err(Fault::invalid("digits must be at least 1"));
            }
            let value = |root: &RealRoot| {
                let value = match root.interval().exact() {
                    Some(exact) => Value::Exact(exact.clone()),
                    None => Value::Decimal(root.refine_with(digits.0, context)?.decimal(digits.0)?),
                };
                Ok((value, root.multiplicity()))
            };
            f.real_roots_with(context)?.iter().map(value).collect::<Result<Vec<_>, Fault>>()
        })
    }

    /// This polynomial as a SymPy expression in `symbol`, which by default is Symbol("x").
    #[pyo3(signature = (symbol = None))]
    fn to_sympy<'py>(&self, py: Python<'py>, symbol: Option<Object<'py>>) -> PyResult<Object<'py>> {
        py.import("cfinite._sympy")?.call_method1("polynomial", (self.coefficients(py)?, symbol))
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        hash(py, &self.0)
    }
}

/// A constant is equal to its number, and so has that number's hash.
pub fn hash(py: Python<'_>, f: &QPoly) -> PyResult<isize> {
    match f.degree() {
        None | Some(0) => f.coefficient(0).to_python(py)?.hash(),
        _ => Ok(BuildHasherDefault::<DefaultHasher>::new().hash_one(f) as isize),
    }
}
