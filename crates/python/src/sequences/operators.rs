//! New sequences from old ones.

use cfinite::{CFinite, Context, Reader};
use num_traits::Zero;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::Sequence;
use super::class::Standing;
use super::rule::{Rule, of_exact};
use crate::arguments::{Whole, operand};
use crate::fault::Fault;
use crate::job::{HEAVY, answer};
use crate::results::Object;

/// The closure operation of this name: the result is C-finite if both operands are.
macro_rules! closure {
    ($method:ident) => {
        |a: &Rule, b: &Rule, context: &Context| {
            Ok(match (a, b) {
                (Rule::CFinite(a), Rule::CFinite(b)) => a.$method(b, context)?.into(),
                _ => a.holonomic()?.$method(&*b.holonomic()?, context)?.into(),
            })
        }
    };
}

type Closure = fn(&Rule, &Rule, &Context) -> Result<Rule, Fault>;

impl Sequence {
    /// Combines this with a sequence, or with a number that stands for a constant one.
    fn combine<'py>(&self, other: &Object<'py>, closure: Closure) -> PyResult<Object<'py>> {
        let py = other.py();
        let other = if let Ok(sequence) = other.cast::<Self>() {
            sequence.get().clone()
        } else if let Some(number) = operand(other)? {
            Self::stated(CFinite::geometric(number, 1).with_offset(self.rule.offset()))
        } else {
            return Ok(py.NotImplemented().into_bound(py));
        };
        let (rule, standing) =
            (self.rule.clone(), Standing::derived([self.standing, other.standing]));
        answer(py, HEAVY, move |it| {
            closure(&rule, &other.rule, it).map(|rule| Self { rule, standing })
        })
    }
}

#[pymethods]
impl Sequence {
    fn __add__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.combine(other, closure!(add_with))
    }

    fn __radd__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.__add__(other)
    }

    fn __sub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.combine(other, closure!(sub_with))
    }

    fn __rsub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.combine(other, |a, b, context| closure!(sub_with)(b, a, context))
    }

    fn __mul__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        match operand(other)? {
            Some(factor) => {
                self.derive(other.py(), |rule, _| of_exact!(rule, it => it.scale(factor)))
            }
            None => self.combine(other, closure!(hadamard_with)),
        }
    }

    fn __rmul__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.__mul__(other)
    }

    fn __truediv__<'py>(&self, py: Python<'py>, other: &Object<'py>) -> PyResult<Object<'py>> {
        match operand(other)? {
            None => Ok(py.NotImplemented().into_bound(py)),
            Some(zero) if zero.is_zero() => {
                Err(Fault::from(cfinite::AlgebraError::DivisionByZero).raised(py))
            }
            Some(number) => {
                self.derive(py, move |rule, _| of_exact!(rule, it => it.scale(number.recip())))
            }
        }
    }

    fn __neg__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.derive(py, |rule, _| of_exact!(rule, it => it.scale(-1)))
    }

    fn __pow__<'py>(
        &self,
        exponent: &Object<'py>,
        modulus: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        if modulus.is_some() {
            return Err(PyTypeError::new_err("pow() takes no modulus here: write s**k % m"));
        }
        let Whole::<u64>(power) = exponent.extract()?;
        self.derive(exponent.py(), move |rule, context| {
            if let Rule::CFinite(sequence) = rule {
                return Ok(sequence.pow_with(power, context)?.into());
            }
            let reader = Reader::new().context(context).offset(rule.offset());
            let reader = reader.define_holonomic("s", rule.holonomic()?.into_owned())?;
            Ok(reader.holonomic(&format!("s(n)^{power}"))?.into())
        })
    }

    /// The Cauchy product, or convolution: the sum of a(k)*b(n-k).
    fn cauchy<'py>(&self, other: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        self.combine(other, closure!(cauchy_with))
    }

    /// The sequence a(offset) + ... + a(n).
    fn partial_sums<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.derive(py, |rule, context| of_exact!(rule, it => it.partial_sums_with(context)?))
    }

    /// The sequence a(n + places), from the same offset if it has a term there.
    fn shift<'py>(&self, py: Python<'py>, places: Whole<i64>) -> PyResult<Object<'py>> {
        self.derive(
            py,
            move |rule, context| of_exact!(rule, it => it.subsequence_with(1, places.0, context)?),
        )
    }

    /// The same terms, numbered from `offset`.
    fn with_offset<'py>(&self, py: Python<'py>, offset: Whole<i64>) -> PyResult<Object<'py>> {
        self.derive(py, move |rule, _| Ok(rule.with_offset(offset.0)?))
    }
}
