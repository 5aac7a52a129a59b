//! Terms of named sequences, and what an evaluator remembers between points.

use std::collections::HashMap;
use std::sync::LazyLock;

use cfinite_poly::kernel::syntax::{self, Node, Span};
use cfinite_poly::{BigInt, BigRational, Context};
use num_traits::{Signed, ToPrimitive};

use super::{Domain, Evaluator, Fault, Laurent, Outcome, Surd, refuse, undefined};
use crate::cost;
use crate::error::Error;
use crate::holonomic::Holonomic;

/// The terms of a named sequence are listed from its offset, at least so many at once.
const FIRST_TERMS: usize = 64;

/// Well-known functions of whole numbers that a formula defines: name, variables, formula.
const DEFINITIONS: [(&str, &[&str], &str); 12] = [
    ("Catalan", &["n"], "C(2n,n)/(n+1)"),
    ("Bell", &["n"], "n! * ([x^n] exp(exp(x)-1))"),
    ("Bernoulli", &["n"], "n! * ([x^n] x/(exp(x)-1))"),
    ("partitions", &["n"], "[x^n] 1/(1 + Sum_{k>=1} (-1)^k * x^(k(3k-1)/2) * (1+x^k))"),
    ("subfactorial", &["n"], "n! * Sum_{k=0..n} (-1)^k/k!"),
    ("harmonic", &["n"], "Sum_{k=1..n} 1/k"),
    ("harmonic", &["n", "r"], "Sum_{k=1..n} 1/k^r"),
    ("Stirling1", &["n", "k"], "[x^k] Product_{j=0..n-1} (x-j)"),
    ("Stirling2", &["n", "k"], "(Sum_{j=0..k} (-1)^(k-j) * C(k,j) * j^n)/k!"),
    ("tau", &["n"], "Sum_{d|n} 1"),
    ("sigma", &["n"], "Sum_{d|n} d"),
    ("DivisorSigma", &["k", "n"], "Sum_{d|n} d^k"),
];

static TREES: LazyLock<[Node<'static>; DEFINITIONS.len()]> = LazyLock::new(|| {
    DEFINITIONS
        .map(|(_, _, text)| syntax::parse(text, &|_| false, &Context::new()).expect("it is ours"))
});

/// Values that the next point is likely to need. Those under a `usize` belong to one node.
#[derive(Default)]
pub struct Memory {
    /// The first terms of named sequences.
    terms: HashMap<String, Vec<BigRational>>,
    pub(super) prefixes: HashMap<usize, (Domain, Surd)>,
    pub multinomials: HashMap<usize, ([u64; 3], BigInt)>,
    pub expansions: HashMap<usize, Laurent>,
    pub primes: Vec<u64>,
}

impl Evaluator<'_> {
    pub(super) fn is_sequence(&self, name: &str) -> bool {
        self.is_own(name) || self.names.contains_key(name) || self.holonomic(name).is_some()
    }

    fn holonomic(&self, name: &str) -> Option<&Holonomic> {
        self.holonomic_names?.get(name)
    }

    pub(super) fn is_own(&self, name: &str) -> bool {
        self.own.borrow().contains_key(name)
    }

    /// Makes a term of one of the text's own sequences known, or unknown. Gives what it was.
    pub fn set_term(&self, name: &str, index: i64, value: Option<Surd>) -> Option<Surd> {
        let mut own = self.own.borrow_mut();
        let terms = own.get_mut(name).expect("the sequence is the text's own");
        match value {
            Some(value) => terms.insert(index, value),
            None => terms.remove(&index),
        }
    }

    pub fn term(&self, name: &str, index: BigInt, span: &Span) -> Outcome<Surd> {
        if let Some(terms) = self.own.borrow().get(name) {
            let term = index.to_i64().and_then(|index| terms.get(&index)).cloned();
            return term.ok_or_else(|| Fault::Missing {
                span: span.clone(),
                name: name.into(),
                index,
            });
        }
        let (offset, order) = match self.holonomic(name) {
            Some(sequence) => (sequence.offset(), sequence.order()),
            None => (self.names[name].offset(), self.names[name].order()),
        };
        let terms = |from, count| match self.holonomic(name) {
            Some(sequence) => sequence.terms_with(from, count, self.context()),
            None if count == 1 => Ok(vec![self.names[name].term_with(from, self.context())?]),
            None => self.names[name].terms_with(from, count, self.context()),
        };
        let Some(index) = index.to_i64() else {
            return refuse(span, Error::IndexOverflow.to_string());
        };
        let mut memory = self.memory.borrow_mut();
        if !memory.terms.contains_key(name) {
            memory.terms.insert(name.into(), Vec::new());
        }
        let known = memory.terms.get_mut(name).expect("it was put in");
        let reach = FIRST_TERMS.max(known.len() + known.len() / 2);
        let place = index.checked_sub(offset).and_then(|place| place.to_usize());
        let term = match place.filter(|&place| place < reach) {
            Some(place) => {
                if place >= known.len() {
                    *known = terms(offset, reach)?;
                }
                Surd::from(known[place].clone())
            }
            None => match terms(index, 1) {
                Err(error @ Error::BeforeStart { .. }) => {
                    return undefined(span, error.to_string());
                }
                term => {
                    let term = Surd::from(term?.remove(0));
                    self.meter.spend(cost::distant_term(order as f64, term.bits()))?;
                    term
                }
            },
        };
        Ok(term)
    }

    /// The value of a function in [`DEFINITIONS`].
    pub(super) fn defined(&self, name: &str, values: &[&BigInt], span: &Span) -> Outcome<Surd> {
        let fits = |(known, variables, _): &(&str, &[&str], _)| {
            *known == name && variables.len() == values.len()
        };
        let Some(place) = DEFINITIONS.iter().position(fits) else {
            return refuse(span, format!("'{name}' is not evaluated with these arguments"));
        };
        if values.iter().any(|value| value.is_negative()) {
            return undefined(span, format!("'{name}' is not defined at a negative integer"));
        }
        let values = values.iter().map(|&value| value.clone());
        let mut at = DEFINITIONS[place].1.iter().copied().zip(values).collect();
        // The places in a definition are none in the user's text.
        self.value(&TREES[place], &mut at).map_err(|fault| match fault {
            Fault::Undefined(_, cause) => Fault::Undefined(span.clone(), cause),
            Fault::Refused(Error::Algebra(cfinite_poly::Error::Parse(inner))) => {
                syntax::fault(span, inner.message()).into()
            }
            other => other,
        })
    }
}
