//! Laws whose chances are linear in p.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use cfinite_poly::kernel::{Budget, Math, Typesetter, integer, qpoly_over};
use cfinite_poly::{BigInt, Context, IntoRational, Limit, Notation, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::{One, Signed};

use super::forms;
use crate::error::{Error, Result};
use crate::rules::steps::text::without_brackets;
use crate::rules::steps::{Step, Steps, check_chance};
use crate::symbolic::template::{chances_of_law, is_symbolic, read_chance};

/// Finitely many steps, each with a chance a·p + b·q, where q = 1 − p and a, b ≥ 0.
///
/// As text it is a list of steps with their chances: `1:p,-1:q`, or `2:p/2,1:p/2,reset:1-p`.
/// Repeated steps add up, and steps of chance 0 are dropped.
///
/// # Examples
/// ```
/// use cfinite_games::{BigRational, SymbolicSteps};
///
/// let steps: SymbolicSteps = "1:p, -2:1-p".parse()?;
/// assert_eq!(steps.to_string(), "1:p,-2:q");
/// assert_eq!(steps.at(BigRational::new(1.into(), 3.into()))?.to_string(), "1:1/3,-2:2/3");
/// assert!("1:p, -1:p".parse::<SymbolicSteps>().is_err());
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolicSteps {
    /// Distinct steps from the largest down, each with (a·t + b)·`total`.
    weights: Vec<(Step, ZPoly)>,
    total: BigInt,
}

impl SymbolicSteps {
    /// Steps with their chances, as polynomials in p.
    ///
    /// # Errors
    /// [`Error::InvalidSteps`] unless every chance is linear and not negative for 0 ≤ p ≤ 1;
    /// [`Error::ChanceSum`] unless they sum to 1.
    pub fn new(chances: impl IntoIterator<Item = (impl Into<Step>, QPoly)>) -> Result<Self> {
        let (mut merged, mut sum) = (BTreeMap::<Step, QPoly>::new(), QPoly::zero());
        for (step, chance) in chances {
            let step = step.into();
            let refuse = |why| Error::InvalidSteps(format!("the chance of {step} {why}"));
            if chance.degree() > Some(1) {
                return Err(refuse("must be linear in p and q"));
            }
            let form = forms::homogenised(&chance, 1, &Context::new())?;
            if form.integer_parts().0.coefficients().iter().any(Signed::is_negative) {
                return Err(refuse("is negative for some p between 0 and 1"));
            }
            sum += chance;
            let entry = merged.entry(step).or_default();
            *entry = &*entry + form;
        }
        if sum != QPoly::one() {
            return Err(Error::ChanceSum(Typesetter(Notation::Text).qpoly(&sum, "p").to_string()));
        }
        merged.retain(|_, form| !form.is_zero());
        let total =
            merged.values().fold(BigInt::one(), |all, f| integer::lcm(&all, f.integer_parts().1));
        let whole =
            |(step, form): (Step, QPoly)| (step, form.scale(&total).integer_parts().0.clone());
        Ok(Self { weights: merged.into_iter().rev().map(whole).collect(), total })
    }

    /// Whether a chance in the text of a law mentions p or q, so that it is not for [`Steps`].
    pub fn is_symbolic(text: &str) -> bool {
        chances_of_law(text).any(is_symbolic)
    }

    /// Reads a law, as `FromStr` does, under a context.
    ///
    /// # Errors
    /// [`Error::InvalidSteps`] names what cannot be read; otherwise as [`new`](Self::new).
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        let read_pair = |item: &str| match item.split_once(':') {
            Some((step, chance)) => Ok((step.parse::<Step>()?, read_chance(chance, context)?)),
            None => Err(Error::InvalidSteps(format!(
                "`{}` is not a step with its chance: write a law such as `1:p,-1:q`",
                item.trim()
            ))),
        };
        let pairs = without_brackets(text).split_terminator(',').map(read_pair);
        Self::new(pairs.collect::<Result<Vec<_>>>()?)
    }

    /// The law at one value of p.
    ///
    /// # Errors
    /// [`Error::NotAChance`] unless 0 ≤ p ≤ 1.
    pub fn at(&self, p: impl IntoRational) -> Result<Steps> {
        let p = p.try_into_rational()?;
        check_chance(&p)?;
        Steps::from_weights(self.weights_at(p.numer(), &(p.denom() - p.numer())))
    }

    /// The weights for p and q in the given proportion. They sum to (p + q)·[`total`](Self::total).
    pub(super) fn weights_at(&self, p: &BigInt, q: &BigInt) -> Vec<(Step, BigInt)> {
        let weight =
            |f: &ZPoly| integer::mul(f.coefficient(1), p) + integer::mul(f.coefficient(0), q);
        self.weights.iter().map(|(step, form)| (*step, weight(form))).collect()
    }

    pub(super) fn total(&self) -> &BigInt {
        &self.total
    }

    /// The two steps of a law `up:p,down:q`.
    pub(crate) fn as_coin(&self) -> Option<(Step, Step)> {
        let [(up, p), (down, q)] = &self.weights[..] else { return None };
        (*p == ZPoly::x() && *q == ZPoly::one()).then_some((*up, *down))
    }
}

impl FromStr for SymbolicSteps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Context::new())
    }
}

impl fmt::Display for SymbolicSteps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = Typesetter(Notation::Text);
        let pair = |(step, weight): &(Step, ZPoly)| {
            let form = qpoly_over(weight.clone(), self.total.clone());
            format!("{step}:{}", set.sum(forms::terms(set, &form, 1, &Math::atom("1"))))
        };
        f.pad(&self.weights.iter().map(pair).join(","))
    }
}
