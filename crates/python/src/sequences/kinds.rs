//! What only one kind of sequence has.

use cfinite::holonomic::Holonomic as HolonomicRule;
use cfinite::{BigInt, Period, QPoly};
use itertools::Itertools;
use pyo3::prelude::*;

use super::Sequence;
use super::formula::Formula;
use super::read::{Kind, Names, read};
use crate::algebra::Quotient;
use crate::arguments::{Number, Numbers, Text, Whole};
use crate::fault::Fault;
use crate::job::{Shared, Size, answer};
use crate::results::{Object, ToPython, report};

/// A sequence with a recurrence a(n) = c1*a(n-1) + ... + cd*a(n-d), where the c are constants.
///
/// `text` is as for `sequence`.
///
/// >>> pell = CFinite("a(n) = 2a(n-1) + a(n-2), a(0) = 0, a(1) = 1")
/// >>> pell.signature, pell.generating_function()
/// ([2, 1], RationalFunction('x/(1-2*x-x^2)'))
#[pyclass(module = "cfinite", frozen, mapping, extends = Sequence)]
pub struct CFinite(pub Shared<cfinite::CFinite>);

#[pymethods]
impl CFinite {
    #[new]
    fn new(py: Python<'_>, text: Text) -> PyResult<Bound<'_, Self>> {
        Ok(read(py, text, None, Names::default(), Kind::CFinite)?.cast_into()?)
    }

    /// The sequence that begins with `initial` and goes on by the `signature` c1, ..., cd.
    #[staticmethod]
    #[pyo3(signature = (signature, initial, *, offset = Whole(0)))]
    #[pyo3(text_signature = "(signature, initial, *, offset=0)")]
    fn from_recurrence(
        py: Python<'_>,
        signature: Numbers,
        initial: Numbers,
        offset: Whole<i64>,
    ) -> PyResult<Object<'_>> {
        answer(py, signature.0.words() + initial.0.words(), move |_| {
            let sequence = cfinite::CFinite::from_recurrence(signature.0, initial.0);
            sequence.map(|sequence| Sequence::stated(sequence.with_offset(offset.0)))
        })
    }

    /// The coefficients of a rational function's power series.
    #[staticmethod]
    fn from_generating_function(py: Python<'_>, function: Quotient) -> PyResult<Object<'_>> {
        function.0.ask_sized(py, function.0.words, |function, _| {
            cfinite::CFinite::from_generating_function(function.clone()).map(Sequence::stated)
        })
    }

    /// The c1, ..., cd of the shortest recurrence.
    #[getter]
    fn signature<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.tell(py, cfinite::CFinite::signature)
    }

    /// The sum of a(offset + k)*x**k.
    fn generating_function<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.tell(py, |sequence| sequence.generating_function().clone())
    }

    /// A formula in n.
    ///
    /// >>> print(CFinite("a(n) = 2a(n-1) + 1, a(0) = 0").closed_form())
    /// 2^n - 1
    fn closed_form<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ask(py, |sequence, context| {
            let form = sequence.closed_form_with(context);
            form.map(|form| Formula::new(form.holds_from(), |notation| form.format(notation)))
        })
    }

    /// The term that leads for large n, certified to so many digits; None if no single term does.
    #[pyo3(signature = (digits = Whole(12)), text_signature = "($self, digits=12)")]
    fn asymptotics<'py>(&self, py: Python<'py>, digits: Whole<usize>) -> PyResult<Object<'py>> {
        self.0.ask(py, move |sequence, context| sequence.asymptotics_with(digits.0, context))
    }

    /// The infinite sum of a(n)*z**n, from the offset on.
    fn sum_at<'py>(&self, py: Python<'py>, z: Number) -> PyResult<Object<'py>> {
        self.0.ask(py, |sequence, context| sequence.sum_at_with(z.0, context))
    }

    fn __mod__<'py>(this: &Bound<'py, Self>, modulus: BigInt) -> PyResult<Object<'py>> {
        let sequence = this.get().0.clone();
        this.as_super().get().derive(this.py(), move |_, _| Ok(sequence.modulo(modulus)?.into()))
    }
}

/// A sequence with a recurrence p0(n)*a(n) + ... + pr(n)*a(n-r) = 0, where the p are polynomials.
///
/// `text` is as for `sequence`.
///
/// >>> Holonomic("binomial(2n,n)/(n+1)")
/// Holonomic('(n+1)*a(n) - 2*(2*n-1)*a(n-1) = 0, a(0) = 1')
#[pyclass(module = "cfinite", frozen, mapping, extends = Sequence)]
pub struct Holonomic(pub Shared<HolonomicRule>);

#[pymethods]
impl Holonomic {
    #[new]
    fn new(py: Python<'_>, text: Text) -> PyResult<Bound<'_, Self>> {
        Ok(read(py, text, None, Names::default(), Kind::Holonomic)?.cast_into()?)
    }

    /// The polynomials p0, ..., pr, in which x stands for n.
    #[getter]
    fn coefficients<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.tell(py, |sequence| sequence.coefficients().iter().map(QPoly::from).collect_vec())
    }

    /// A formula in binomials, factorials and products; None unless the rule has order 1.
    fn product_formula<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ask(py, |sequence, context| {
            let form = sequence.product_formula_with(context)?;
            let written = form.map(|form| Formula::new(form.holds_from(), |it| form.format(it)));
            Ok::<_, Fault>(written)
        })
    }

    /// The term that leads for large n, estimated to at most so many digits; None if no single
    /// term does.
    #[pyo3(signature = (digits = Whole(12)), text_signature = "($self, digits=12)")]
    fn asymptotics<'py>(&self, py: Python<'py>, digits: Whole<usize>) -> PyResult<Object<'py>> {
        self.0.ask(py, move |sequence, context| sequence.asymptotics_with(digits.0, context))
    }

    /// The same sequence, by the rule of least order among those with up to 1,500 coefficients.
    fn least_order<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let sequence = this.get().0.clone();
        this.as_super()
            .get()
            .derive(this.py(), move |_, it| Ok(sequence.least_order_with(it)?.into()))
    }
}

/// The residues of a C-finite sequence, from `s % m` or from `guess` with `mod`.
///
/// >>> last_digits = sequence("F(n)") % 10
/// >>> last_digits[10**100], last_digits.period().period
/// (5, 60)
#[pyclass(module = "cfinite", frozen, mapping, extends = Sequence)]
pub struct CFiniteMod(pub Shared<cfinite::CFiniteMod>);

#[pymethods]
impl CFiniteMod {
    /// The modulus.
    #[getter]
    fn modulus(&self) -> BigInt {
        self.0.modulus().clone()
    }

    /// The c1, ..., cd of the recurrence.
    #[getter]
    fn signature<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.tell(py, cfinite::CFiniteMod::signature)
    }

    /// The least period, and how many terms come before the cycle.
    fn period<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.ask(py, cfinite::CFiniteMod::period_with)
    }
}

impl ToPython for Period {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        report!(
            py,
            "Period",
            self.period().clone(),
            self.preperiod(),
            self.probable_primes().to_vec()
        )
    }
}
