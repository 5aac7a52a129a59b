//! Choosing the formula that suits a law.

use cfinite::CFinite;
use cfinite_poly::Context;
use cfinite_poly::kernel::rational::Reduced;

use super::annihilator::{Annihilator, Factor};
use super::biased::BiasedMean;
use super::coin;
use super::fair;
use super::found::{Formula, Shape, Solved};
use super::unit_fall::Descent;
use super::unit_rise::Expansion;
use crate::error::{Error, Result};
use crate::pile::symbolic::SymbolicSteps;
use crate::rules::steps::{Step, Steps};

/// Derives a [`Formula`] for a moment, by default the mean.
///
/// Nothing is guessed. A formula is built by closure operations, and is called proved once it
/// meets the defining equations of the game, as identities between C-finite sequences or in Q(p).
/// A symbolic annihilator is proved for all 0 < p < 1 by that construction, whose steps add and
/// multiply roots in a known way. Comparing it with proved formulas at three values of p guards the
/// code, and is no part of the proof.
///
/// # Examples
/// ```
/// use cfinite_games::{Error, formula::Finder};
///
/// let second = Finder::new().moment(2).start(0).find(&"1,-2".parse()?)?;
/// assert_eq!(second.sequence().unwrap().term(2)?.to_string(), "58");
/// assert!(matches!(Finder::new().find(&"2,-3".parse()?), Err(Error::NoFormula(_))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finder {
    order: usize,
    start: Option<u64>,
    context: Context,
}

impl Default for Finder {
    fn default() -> Self {
        Self::new()
    }
}

impl Finder {
    /// A finder of the mean, with the start left open.
    pub fn new() -> Self {
        Self { order: 1, start: None, context: Context::new() }
    }

    /// Asks for E\[X^`order`\].
    #[must_use]
    pub fn moment(self, order: usize) -> Self {
        Self { order, ..self }
    }

    /// Fixes the start. Without it, the fair game {1,−1} and symbolic laws get formulas in s, and
    /// other games start at 0.
    #[must_use]
    pub fn start(self, start: u64) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Sets the limits and the observer.
    #[must_use]
    pub fn context(self, context: &Context) -> Self {
        Self { context: context.clone(), ..self }
    }

    /// The formula for numeric chances.
    ///
    /// # Errors
    /// [`Error::NoFormula`] unless the largest step is 1, or the least is −1 and the mean is
    /// wanted; a limit.
    ///
    /// # Complexity
    /// For {1,−u}, O(r²) Hadamard products and one closed form, of order up to C(u + r + 1, r) + r.
    pub fn find(&self, steps: &Steps) -> Result<Formula> {
        let weights = steps.weights();
        let refuse = |why: &str| Err(Error::NoFormula(format!("no formula for {steps}: {why}")));
        match (weights[0].0.change(), weights[weights.len() - 1].0.change()) {
            (..=0, _) => refuse("no step adds to the pile, so the game never ends"),
            (1, _) => self.unit_rise(steps),
            (_, -1) if self.order == 1 => self.unit_fall(steps),
            (_, -1) => refuse("with a step above 1, one is known only for the mean"),
            _ => refuse("one is known only if the largest step is 1 or the least is -1"),
        }
    }

    /// The formula for symbolic chances.
    ///
    /// # Errors
    /// [`Error::NoFormula`] unless the law is `1:p,-u:q` and the order at most 2; a limit.
    ///
    /// # Complexity
    /// Three numeric formulas, and for the second moment u + 2 symmetric squares of degree u.
    pub fn find_symbolic(&self, steps: &SymbolicSteps) -> Result<Formula> {
        let (Some((Step::Move(1), Step::Move(fall @ ..0))), 0..=2) = (steps.as_coin(), self.order)
        else {
            return Err(Error::NoFormula(format!(
                "no formula for the moment {} of {steps}: with p left open, one is known only for \
                 1:p,-u:q and the moments up to 2",
                self.order
            )));
        };
        let context = &self.context;
        let annihilators = coin::annihilators(fall.unsigned_abs(), self.order, context)?;
        let mut proved = coin::annihilate(&annihilators, steps, self.order, context)?;
        let mut shape = Shape::AnnihilatorOnly;
        if (fall, self.order) == (-1, 1) {
            let mean = Box::new(BiasedMean::derive());
            proved &= mean.is_valid();
            let excluded = mean.poles(context)?.into_iter().map(Reduced).collect();
            shape = Shape::BiasedMean { mean, excluded };
        }
        let [in_target, in_start] = annihilators.map(Some);
        Ok(Formula { shape, start: self.start, in_target, in_start, proved })
    }

    fn unit_rise(&self, steps: &Steps) -> Result<Formula> {
        let (context, start) = (&self.context, self.past_start(0)?);
        let expansion = Expansion::new(steps, self.order, context)?;
        let proved = expansion.is_valid(steps, context)?;
        if self.start.is_none() && *steps == Steps::uniform([1, -1])? {
            let moment = fair::polynomial(&expansion, context)?;
            let differences = Factor::difference(moment.coefficients().len());
            let in_target = Some(Annihilator::new(vec![differences], context)?);
            let (shape, in_start) = (Shape::Polynomial(moment), in_target.clone());
            return Ok(Formula { shape, start: None, in_target, in_start, proved });
        }
        let moment = expansion.moment(start, context)?;
        // Solving from n = 0 keeps the exponents plain.
        let form = moment.closed_form_with(context)?;
        let sequence = moment.starting_at_with(start, context)?;
        let in_target = Some(Annihilator::of(&sequence, context)?);
        Ok(self.at_fixed_start(Shape::Sequence(Solved { sequence, form }), in_target, proved))
    }

    fn unit_fall(&self, steps: &Steps) -> Result<Formula> {
        let context = &self.context;
        let descent = Descent::new(steps, context)?;
        let solve = |sequence: CFinite| -> Result<Solved> {
            Ok(Solved { form: sequence.closed_form_with(context)?, sequence })
        };
        let [above, below] = descent.mean(self.past_start(1)?, context)?;
        let shape = Shape::Quotient(Box::new([solve(above)?, solve(below)?]));
        Ok(self.at_fixed_start(shape, None, descent.is_valid(steps, context)?))
    }

    fn at_fixed_start(
        &self,
        shape: Shape,
        in_target: Option<Annihilator>,
        proved: bool,
    ) -> Formula {
        Formula { shape, start: self.start.or(Some(0)), in_target, in_start: None, proved }
    }

    /// The start plus `places`, as an index.
    fn past_start(&self, places: i64) -> Result<i64> {
        let start = i64::try_from(self.start.unwrap_or(0)).ok();
        Ok(start
            .and_then(|start| start.checked_add(places))
            .ok_or(cfinite::Error::IndexOverflow)?)
    }
}
