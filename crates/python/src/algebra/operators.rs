//! Arithmetic between numbers, polynomials and rational functions, and what else the last two share.

use std::borrow::Cow;

use cfinite_poly::kernel::{Budget, afford_combining};
use cfinite_poly::{
    BigInt, BigRational, Context, Error, Notation, QPoly, RationalFunction as Function,
};
use num_traits::Zero;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::{Polynomial, RationalFunction};
use crate::arguments::{Number, Whole, notation, operand};
use crate::fault::OrRaise;
use crate::job::{Shared, Size, answer};
use crate::results::{Object, ToPython, displayed};

enum Operand {
    Number(BigRational),
    Polynomial(Shared<QPoly>),
    Function(Shared<Function>),
}

#[derive(Clone, Copy)]
enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    FloorDiv,
    Mod,
}

impl ToPython for Operand {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        match self {
            Self::Number(number) => number.to_python(py),
            Self::Polynomial(f) => Polynomial(f).to_python(py),
            Self::Function(f) => RationalFunction(f).to_python(py),
        }
    }
}

impl From<QPoly> for Operand {
    fn from(f: QPoly) -> Self {
        Self::Polynomial(Shared::new(f))
    }
}

impl From<Function> for Operand {
    fn from(f: Function) -> Self {
        Self::Function(Shared::new(f))
    }
}

impl Operand {
    fn read(object: &Object<'_>) -> PyResult<Option<Self>> {
        Ok(if let Ok(f) = object.cast::<Polynomial>() {
            Some(Self::Polynomial(f.get().0.clone()))
        } else if let Ok(f) = object.cast::<RationalFunction>() {
            Some(Self::Function(f.get().0.clone()))
        } else {
            operand(object)?.map(Self::Number)
        })
    }

    fn words(&self) -> usize {
        match self {
            Self::Number(number) => number.words(),
            Self::Polynomial(f) => f.words,
            Self::Function(f) => f.words,
        }
    }

    fn polynomial(&self) -> Option<Cow<'_, QPoly>> {
        match self {
            Self::Number(number) => Some(Cow::Owned(QPoly::constant(number))),
            Self::Polynomial(f) => Some(Cow::Borrowed(f)),
            Self::Function(_) => None,
        }
    }

    fn function(&self) -> Cow<'_, Function> {
        match self {
            Self::Number(number) => Cow::Owned(Function::constant(number)),
            Self::Polynomial(f) => Cow::Owned((**f).clone().into()),
            Self::Function(f) => Cow::Borrowed(f),
        }
    }

    /// A polynomial if both are, unless it is divided by one.
    fn apply(&self, operator: Operator, other: &Self, context: &Context) -> Result<Self, Error> {
        if let Some((f, g)) = self.polynomial().zip(other.polynomial()) {
            match (operator, other) {
                (Operator::Add, _) => return Ok((&*f + &*g).into()),
                (Operator::Sub, _) => return Ok((&*f - &*g).into()),
                (Operator::Mul, _) => return product(&f, &g, context).map(Self::from),
                (Operator::FloorDiv, _) => return Ok(f.div_rem_with(&g, context)?.0.into()),
                (Operator::Mod, _) => return Ok(f.div_rem_with(&g, context)?.1.into()),
                (_, Self::Number(number)) if !number.is_zero() => {
                    return Ok(f.scale(number.recip()).into());
                }
                _ => {}
            }
        }
        let (f, g) = (self.function(), other.function());
        afford_combining(&f, &g, context)?;
        Ok(Self::from(match operator {
            Operator::Add => &*f + &*g,
            Operator::Sub => &*f - &*g,
            Operator::Mul => &*f * &*g,
            _ => &*f * &g.recip()?,
        }))
    }

    fn power(&self, exponent: i64, context: &Context) -> Result<Self, Error> {
        Ok(match self.polynomial().zip(u64::try_from(exponent).ok()) {
            Some((f, exponent)) => f.pow_with(exponent, context)?.into(),
            None => self.function().pow_with(exponent, context)?.into(),
        })
    }

    fn at(&self, inner: &Self, context: &Context) -> Result<Self, Error> {
        Ok(match (self, inner) {
            (Self::Polynomial(f), Self::Number(at)) => Self::Number(f.evaluate_with(at, context)?),
            (Self::Polynomial(f), Self::Polynomial(g)) => f.compose_with(g, context)?.into(),
            (_, Self::Number(at)) => Self::Number(self.function().evaluate_with(at, context)?),
            _ => self.function().compose_with(&inner.function(), context)?.into(),
        })
    }
}

/// Repeated squaring outgrows any memory, so unlike Rust's operator this is held to the limits.
fn product(f: &QPoly, g: &QPoly, context: &Context) -> Result<QPoly, Error> {
    let parts = [f, g].map(|f| f.integer_parts().0.coefficients());
    let height = |part: &[BigInt]| part.iter().map(|c| c.bits()).max().unwrap_or(0) as f64;
    let count = (parts[0].len() + parts[1].len()).saturating_sub(1);
    context.afford_integers(count as f64, height(parts[0]) + height(parts[1]))?;
    Ok(f * g)
}

/// `left operator right`, or NotImplemented.
fn operate<'py>(
    left: &Object<'py>,
    operator: Operator,
    right: &Object<'py>,
) -> PyResult<Object<'py>> {
    let py = left.py();
    let needs_polynomials = matches!(operator, Operator::FloorDiv | Operator::Mod);
    let fits = |it: &Operand| !needs_polynomials || !matches!(it, Operand::Function(_));
    match Operand::read(left)?.filter(fits).zip(Operand::read(right)?.filter(fits)) {
        Some((a, b)) => answer(py, a.words() + b.words(), move |it| a.apply(operator, &b, it)),
        None => Ok(py.NotImplemented().into_bound(py)),
    }
}

/// Adds operators, each with its reflected twin.
macro_rules! operators {
    ($class:ty: $($operator:ident $name:ident $reflected:ident),*) => {
        #[pymethods]
        impl $class {$(
            fn $name<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
                operate(this, Operator::$operator, other)
            }

            fn $reflected<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
                operate(other, Operator::$operator, this)
            }
        )*}
    };
}

macro_rules! in_common {
    ($class:ident, $variant:ident) => {
        operators!($class: Add __add__ __radd__, Sub __sub__ __rsub__, Mul __mul__ __rmul__,
            Div __truediv__ __rtruediv__);

        #[pymethods]
        impl $class {
            fn __neg__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                self.0.tell(py, |f| -f)
            }

            fn __pos__(this: Bound<'_, Self>) -> Bound<'_, Self> {
                this
            }

            fn __pow__<'py>(
                &self,
                exponent: &Object<'py>,
                modulus: Option<Object<'py>>,
            ) -> PyResult<Object<'py>> {
                if modulus.is_some() {
                    return Err(PyTypeError::new_err("pow() takes no modulus here"));
                }
                let (base, Whole::<i64>(power)) = (Operand::$variant(self.0.clone()), exponent.extract()?);
                // Both the degree and the coefficients' length grow.
                let growth = usize::try_from(power.unsigned_abs()).unwrap_or(usize::MAX);
                let words = base.words().saturating_mul(growth).saturating_mul(growth);
                answer(exponent.py(), words, move |context| base.power(power, context))
            }

            fn __call__<'py>(&self, at: &Object<'py>) -> PyResult<Object<'py>> {
                let outer = Operand::$variant(self.0.clone());
                let inner = match Operand::read(at)? {
                    Some(inner) => inner,
                    None => Operand::Number(at.extract::<Number>()?.0),
                };
                let growth = if matches!(inner, Operand::Number(_)) { 1 } else { outer.words() };
                let words = outer.words().saturating_mul(inner.words()).saturating_mul(growth);
                answer(at.py(), words, move |context| outer.at(&inner, context))
            }

            fn __eq__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
                let (py, this) = (other.py(), Operand::$variant(self.0.clone()));
                match Operand::read(other) {
                    Ok(Some(other)) => match this.polynomial().zip(other.polynomial()) {
                        Some((f, g)) => (f == g).to_python(py),
                        None => (this.function() == other.function()).to_python(py),
                    },
                    Err(error) if !error.is_instance_of::<PyTypeError>(py) => Err(error),
                    _ => Ok(py.NotImplemented().into_bound(py)),
                }
            }

            fn __bool__(&self) -> bool {
                !self.0.is_zero()
            }

            /// The derivative.
            fn derivative<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                self.0.tell(py, |f| f.derivative())
            }

            /// The formula as text, latex, pari, mathematica, maple, sage or sympy writes it.
            fn format<'py>(&self, py: Python<'py>, notation: &str) -> PyResult<Object<'py>> {
                let notation = self::notation(notation).or_raise(py)?;
                self.0.tell(py, move |f| f.format(notation))
            }

            fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                self.0.tell(py, ToString::to_string)
            }

            fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                self.0.tell(py, |f| format!("{}('{f}')", stringify!($class)))
            }

            fn _repr_latex_<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                self.0.tell(py, |f| displayed(&f.format(Notation::Latex)))
            }

            fn _sympy_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
                this.call_method0("to_sympy")
            }
        }
    };
}

in_common!(Polynomial, Polynomial);
in_common!(RationalFunction, Function);
operators!(Polynomial: FloorDiv __floordiv__ __rfloordiv__, Mod __mod__ __rmod__);

#[pymethods]
impl Polynomial {
    fn __divmod__<'py>(&self, py: Python<'py>, other: &Object<'py>) -> PyResult<Object<'py>> {
        let divisor = match Operand::read(other)? {
            Some(Operand::Polynomial(divisor)) => divisor,
            Some(Operand::Number(number)) => Shared::new(QPoly::constant(number)),
            _ => return Ok(py.NotImplemented().into_bound(py)),
        };
        let words = self.0.words + divisor.words;
        self.0.ask_sized(py, words, move |f, context| f.div_rem_with(&divisor, context))
    }
}
