//! Terms by index, by slice and by iteration.

use cfinite::{BigInt, BigRational, Context};
use cfinite_poly::kernel::{Budget, rational};
use itertools::Itertools;
use num_traits::{Signed, ToPrimitive, Zero};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PySlice;

use super::Sequence;
use super::rule::{Rule, of_exact, word};
use crate::arguments::Whole;
use crate::fault::{Fault, OrRaise};
use crate::job::{HEAVY, answer};
use crate::results::{Object, imported};

/// Up to this step, the terms between those of a slice cost less than a jump to each.
const DENSE_STEP: usize = 8;

#[pymethods]
impl Sequence {
    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        if let Ok(slice) = index.cast::<PySlice>() {
            return self.slice(slice);
        }
        let (py, rule) = (index.py(), self.rule.clone());
        let index = index.extract::<i64>().map(BigInt::from).or_else(|_| index.extract())?;
        answer(py, rule.words_of_terms(&index, 1), move |context| {
            rule.terms(&index, 1, context).map(|mut terms| terms.pop())
        })
    }

    /// A list of `count` terms from index `start`, which by default is the offset.
    ///
    /// With `mod` they are residues, which are found without the exact terms.
    ///
    /// >>> sequence("F(n)").terms(2, start=10**30, mod=1000)
    /// [875, 501]
    #[pyo3(signature = (count, *, start = None, r#mod = None))]
    fn terms<'py>(
        &self,
        py: Python<'py>,
        count: Whole<usize>,
        start: Option<BigInt>,
        r#mod: Option<BigInt>,
    ) -> PyResult<Object<'py>> {
        let (rule, from) = (self.rule.clone(), start.unwrap_or(self.rule.offset().into()));
        let words = rule.words_of_terms(&from, count.0);
        match r#mod {
            None => answer(py, words, move |context| rule.terms(&from, count.0, context)),
            Some(modulus) => {
                answer(py, HEAVY, move |it| rule.terms_mod(&from, count.0, &modulus, it))
            }
        }
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        imported!(this.py(), "cfinite._iteration", "iterate").call1((this,))
    }

    /// `list` and its like ask this first, which stops them before they fill the memory.
    fn __length_hint__(&self, py: Python<'_>) -> PyResult<usize> {
        Err(Fault::invalid("the sequence is endless: take a slice, such as s[:10]").raised(py))
    }

    /// Without this, SymPy would take the sequence for a list.
    #[classattr]
    fn _iterable() -> bool {
        false
    }

    /// Without this, `in` would search for ever.
    fn __contains__(&self, _term: &Object<'_>) -> PyResult<bool> {
        Err(PyTypeError::new_err("the sequence is endless: search a slice, such as s[:100]"))
    }
}

impl Sequence {
    fn slice<'py>(&self, slice: &Bound<'py, PySlice>) -> PyResult<Object<'py>> {
        let (py, rule, offset) = (slice.py(), self.rule.clone(), BigInt::from(self.rule.offset()));
        let part = |name| slice.getattr(name)?.extract::<Option<BigInt>>();
        let (start, stop, step) =
            (part("start")?, part("stop")?, part("step")?.unwrap_or(1.into()));
        if step.is_zero() {
            return Err(Fault::invalid("the step of a slice cannot be zero").raised(py));
        }
        let no_last = || Fault::invalid("a backward slice needs a start, as there is no last term");
        let start = start.or(step.is_positive().then(|| offset.clone()));
        let start = start.ok_or_else(no_last).or_raise(py)?;
        let Some(stop) = stop.or(step.is_negative().then(|| offset - 1)) else {
            return self.derive(py, move |rule, context| endless(rule, &start, &step, context));
        };
        let count = ((stop - &start + &step - step.signum()) / &step).max(BigInt::ZERO);
        let count = count.to_usize().unwrap_or(usize::MAX);
        let span = count.saturating_mul(step.magnitude().to_usize().unwrap_or(usize::MAX));
        let words = rule.words_of_terms(&start, span);
        answer(py, words, move |context| spaced(&rule, start, &step, count, context))
    }
}

/// The sequence a(`start` + `step`·k) from k = 0.
fn endless(rule: &Rule, start: &BigInt, step: &BigInt, context: &Context) -> Result<Rule, Fault> {
    if *start < BigInt::from(rule.offset()) {
        // A subsequence would leave out the terms that do not exist.
        rule.terms(start, 1, context)?;
    }
    let (shift, step) = (word(&(start - rule.offset()))?, word(step)?);
    of_exact!(&rule.with_offset(0)?, it => it.subsequence_with(step, shift, context)?)
}

/// The terms a(`start` + `step`·k) for k below `count`.
fn spaced(
    rule: &Rule,
    start: BigInt,
    step: &BigInt,
    count: usize,
    context: &Context,
) -> Result<Vec<BigRational>, Fault> {
    let Some(last_place) = count.checked_sub(1) else { return Ok(Vec::new()) };
    let last = &start + step * last_place;
    context.afford_integers(count as f64, 0.0)?;
    if let Some(gap) = step.magnitude().to_usize().filter(|gap| *gap <= DENSE_STEP) {
        let terms = rule.terms(&start.min(last), last_place * gap + 1, context)?.into_iter();
        return Ok(match step.is_positive() {
            true => terms.step_by(gap).collect(),
            false => terms.rev().step_by(gap).collect(),
        });
    }
    let ends = [rule.terms(&start, 1, context)?, rule.terms(&last, 1, context)?].concat();
    context.afford_integers(count as f64, ends.iter().map(rational::size).fold(0.0, f64::max))?;
    let term = |place: usize| {
        context.report("listing terms", place as u64, Some(count as u64))?;
        rule.terms(&(&start + step * place), 1, context)
    };
    (0..count).map(term).flatten_ok().collect()
}
