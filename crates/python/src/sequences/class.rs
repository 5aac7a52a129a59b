//! `Sequence`, and what it says of itself.

use cfinite::{Context, Notation};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple, PyType};

use super::kinds::{CFinite, CFiniteMod, Holonomic};
use super::rule::{Rule, of_any};
use crate::arguments::notation;
use crate::fault::{Fault, OrRaise};
use crate::job::{HEAVY, answer};
use crate::results::{Object, ToPython, displayed};
use crate::stored;

/// What the rule of a sequence rests on.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Stated,
    Guessed {
        given: usize,
        spare: usize,
    },
    /// It is computed from a sequence whose rule is a guess.
    Derived,
}

impl Standing {
    /// The standing of what is computed from sequences of these standings.
    pub fn derived(parts: impl IntoIterator<Item = Self>) -> Self {
        match parts.into_iter().all(|part| part == Self::Stated) {
            true => Self::Stated,
            false => Self::Derived,
        }
    }

    fn remark(self) -> Option<String> {
        match self {
            Self::Stated => None,
            Self::Guessed { given, spare } => {
                Some(format!("guessed from {given} terms, with {spare} to spare"))
            }
            Self::Derived => Some("rests on a guess".into()),
        }
    }
}

/// An endless sequence with a linear recurrence: a `CFinite`, a `Holonomic` or a `CFiniteMod`.
///
/// `s[n]` is the term a(n), so a negative index lies before 0, not at an end. `s[a:b]` is a list, and
/// a slice without an end is a new sequence, numbered from 0. `+`, `-`, `*` and `**` act term by
/// term, from the larger offset.
///
/// >>> fibonacci = sequence("F(n)")
/// >>> fibonacci[100], fibonacci[-2:3]
/// (354224848179261915075, [-1, 1, 0, 1, 1])
/// >>> fibonacci[1:]**2 + fibonacci**2 == fibonacci[1::2]
/// True
#[pyclass(module = "cfinite", frozen, mapping, subclass)]
#[derive(Clone)]
pub struct Sequence {
    pub rule: Rule,
    pub standing: Standing,
}

impl ToPython for Sequence {
    fn to_python(self, py: Python<'_>) -> PyResult<Object<'_>> {
        let (rule, base) = (self.rule.clone(), PyClassInitializer::from(self));
        Ok(match rule {
            Rule::CFinite(it) => Bound::new(py, base.add_subclass(CFinite(it)))?.into_any(),
            Rule::Holonomic(it) => Bound::new(py, base.add_subclass(Holonomic(it)))?.into_any(),
            Rule::Modular(it) => Bound::new(py, base.add_subclass(CFiniteMod(it)))?.into_any(),
        })
    }
}

impl Sequence {
    pub fn stated(rule: impl Into<Rule>) -> Self {
        Self { rule: rule.into(), standing: Standing::Stated }
    }

    /// A sequence that is computed from this one.
    pub fn derive<'py>(
        &self,
        py: Python<'py>,
        make: impl FnOnce(&Rule, &Context) -> Result<Rule, Fault> + Send + 'static,
    ) -> PyResult<Object<'py>> {
        let (rule, standing) = (self.rule.clone(), Standing::derived([self.standing]));
        answer(py, HEAVY, move |context| make(&rule, context).map(|rule| Self { rule, standing }))
    }

    fn written(&self, py: Python<'_>, notation: Notation) -> PyResult<String> {
        // The coefficients of a holonomic rule are factored, which may take long.
        let words = if let Rule::Holonomic(_) = self.rule { HEAVY } else { self.rule.words() };
        let text = of_any!(&self.rule, it => it.ask_sized(py, words, move |it, _| {
            Ok::<_, Fault>(it.format(notation))
        }));
        text?.extract()
    }
}

#[pymethods]
impl Sequence {
    /// The index of the first term.
    #[getter]
    fn offset(&self) -> i64 {
        self.rule.offset()
    }

    /// How far back the recurrence reaches.
    #[getter]
    fn order(&self) -> usize {
        of_any!(&self.rule, it => it.order())
    }

    /// The first index at which the recurrence holds.
    #[getter]
    fn holds_from(&self) -> i64 {
        of_any!(&self.rule, it => it.holds_from())
    }

    /// Whether the rule is a guess from terms, or is computed from one.
    #[getter]
    fn guessed(&self) -> bool {
        self.standing != Standing::Stated
    }

    /// For a guess, how many terms the rule explains beyond those that determine it.
    #[getter]
    fn spare_terms(&self) -> Option<usize> {
        if let Standing::Guessed { spare, .. } = self.standing { Some(spare) } else { None }
    }

    /// The rule with its starting values, as text or latex; or code that defines a(n) for pari,
    /// mathematica, maple, sage or sympy.
    fn format(&self, py: Python<'_>, notation: &str) -> PyResult<String> {
        self.written(py, self::notation(notation).or_raise(py)?)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.written(py, Notation::Text)
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let (class, text) = (this.get_type().name()?, this.get().__str__(this.py())?);
        Ok(match (this.get().standing.remark(), &this.get().rule) {
            (Some(remark), _) => format!("<{class} {text}; {remark}>"),
            (None, Rule::Modular(_)) => format!("<{class} {text}>"),
            (None, _) => format!("{class}('{text}')"),
        })
    }

    fn _repr_latex_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let remark = self.standing.remark().map(|remark| format!("\\quad\\text{{({remark})}}"));
        Ok(displayed(&(self.written(py, Notation::Latex)? + &remark.unwrap_or_default())))
    }

    /// The recurrence and the starting values, as SymPy's `rsolve` takes them.
    ///
    /// The equation is in Function("a") and in `symbol`, which by default is Symbol("n"). It holds
    /// from the index `holds_from` on.
    #[pyo3(signature = (symbol = None))]
    fn to_sympy<'py>(&self, py: Python<'py>, symbol: Option<Object<'py>>) -> PyResult<Object<'py>> {
        let rule = self.rule.clone();
        let parts = answer(py, HEAVY, move |_| {
            let sequence = rule.holonomic()?;
            let coefficients = sequence.coefficients().iter().map(|p| p.coefficients().to_vec());
            Ok::<_, Fault>((coefficients.collect::<Vec<_>>(), sequence.initial()))
        })?;
        let arguments = (parts.get_item(0)?, parts.get_item(1)?, self.rule.offset(), symbol);
        py.import("cfinite._sympy")?.call_method1("recurrence", arguments)
    }

    fn __eq__<'py>(&self, py: Python<'py>, other: PyRef<'_, Self>) -> PyResult<Object<'py>> {
        match (self.rule.clone(), other.rule.clone()) {
            (Rule::CFinite(a), Rule::CFinite(b)) => (a == b).to_python(py),
            (Rule::Modular(a), Rule::Modular(b)) => a.tell(py, move |a| *a == *b),
            (Rule::Modular(_), _) | (_, Rule::Modular(_)) => false.to_python(py),
            (a, b) => answer(py, HEAVY, move |_| Ok::<_, Fault>(a.holonomic()? == b.holonomic()?)),
        }
    }

    /// Equal sequences may be of different kinds, so only their first terms can be hashed.
    fn __hash__(this: &Bound<'_, Self>) -> PyResult<isize> {
        const HASHED_TERMS: usize = 8;
        let terms = this.call_method1("terms", (HASHED_TERMS,))?;
        terms.cast::<PyList>()?.to_tuple().hash()
    }

    /// The rule as JSON, which the Rust libraries and every later release read.
    ///
    /// Unlike a pickle, it does not say whether the rule is a guess.
    fn to_json<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        of_any!(&self.rule, it => stored::write(py, it))
    }

    /// The sequence that `to_json` wrote. Call it on that sequence's own class.
    #[classmethod]
    fn from_json<'py>(class: &Bound<'py, PyType>, text: String) -> PyResult<Object<'py>> {
        Self::_restore(class, text, false, None)
    }

    /// Pickles name this, so it stays.
    #[classmethod]
    fn _restore<'py>(
        class: &Bound<'py, PyType>,
        text: String,
        guessed: bool,
        evidence: Option<(usize, usize)>,
    ) -> PyResult<Object<'py>> {
        let py = class.py();
        let rule = if class.is_subclass_of::<CFinite>()? {
            Rule::CFinite(stored::read(py, text)?)
        } else if class.is_subclass_of::<Holonomic>()? {
            Rule::Holonomic(stored::read(py, text)?)
        } else if class.is_subclass_of::<CFiniteMod>()? {
            Rule::Modular(stored::read(py, text)?)
        } else {
            return Err(Fault::invalid("call this on CFinite, Holonomic or CFiniteMod").raised(py));
        };
        let standing = match evidence {
            Some((given, spare)) => Standing::Guessed { given, spare },
            None if guessed => Standing::Derived,
            None => Standing::Stated,
        };
        Self { rule, standing }.to_python(py)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        let (py, sequence) = (this.py(), this.get());
        let evidence = match sequence.standing {
            Standing::Guessed { given, spare } => Some((given, spare)),
            _ => None,
        };
        let parts = (sequence.to_json(py)?, sequence.guessed(), evidence).into_pyobject(py)?;
        Ok((this.get_type().getattr("_restore")?, parts))
    }
}
