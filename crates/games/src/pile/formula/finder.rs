//! Choosing the formula that suits a law.

use cfinite::CFinite;
use cfinite_poly::Context;
use cfinite_poly::kernel::rational::Reduced;
use num_traits::Signed;

use super::annihilator::Annihilator;
use super::biased::BiasedMean;
use super::coin;
use super::fair;
use super::found::{Formula, Shape, Solved};
use super::rising::Ascent;
use super::separated::Separated;
use super::unit_fall::Descent;
use super::unit_rise::{Expansion, delayed};
use crate::error::{Error, Result};
use crate::pile::symbolic::SymbolicSteps;
use crate::rules::steps::{Step, Steps};

/// Derives a [`Formula`] for a moment, by default the mean.
///
/// Nothing is guessed. A formula is built by closure operations, and is called proved once it
/// meets the defining equations of the game, as identities between C-finite sequences or in Q(p).
/// Where the largest step is 1, those are checked for 1/G, from which a proved bound on the
/// recurrence leads to the moment.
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
    is_central: bool,
    start: Start,
    context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Start {
    /// Open where the formula is short, and otherwise 0.
    Default,
    Open,
    Fixed(u64),
}

impl Default for Finder {
    fn default() -> Self {
        Self::new()
    }
}

impl Finder {
    /// A finder of the mean, with no start given.
    pub fn new() -> Self {
        Self { order: 1, is_central: false, start: Start::Default, context: Context::new() }
    }

    /// Asks for E\[X^`order`\].
    #[must_use]
    pub fn moment(self, order: usize) -> Self {
        Self { order, ..self }
    }

    /// Takes the moment about the mean: for order 2, the variance.
    #[must_use]
    pub fn central(self) -> Self {
        Self { is_central: true, ..self }
    }

    /// Asks for a formula in both the target n and the start s, whatever the law.
    #[must_use]
    pub fn any_start(self) -> Self {
        Self { start: Start::Open, ..self }
    }

    /// Fixes the start. Without it, the fair game {1,−1} and symbolic laws get formulas in s, and
    /// other games start at 0.
    #[must_use]
    pub fn start(self, start: u64) -> Self {
        Self { start: Start::Fixed(start), ..self }
    }

    /// Sets the limits and the observer.
    #[must_use]
    pub fn context(self, context: &Context) -> Self {
        Self { context: context.clone(), ..self }
    }

    /// The formula for numeric chances.
    ///
    /// # Errors
    /// [`Error::NoFormula`] unless the largest step is 1, or no step falls, or the least is −1 and
    /// the mean is wanted; a limit.
    ///
    /// # Complexity
    /// For {1,−u}, O(r²) products for each of L = C(u + r + 1, r) terms, and a closed form of order L.
    pub fn find(&self, steps: &Steps) -> Result<Formula> {
        let weights = steps.weights();
        let refuse = |why: &str| Err(Error::NoFormula(format!("no formula for {steps}: {why}")));
        match (weights[0].0.change(), weights[weights.len() - 1].0.change()) {
            (..=0, _) => refuse("no step adds to the pile, so the game never ends"),
            (1, _) => self.unit_rise(steps),
            (_, 0..) => self.rising(steps),
            (_, -1) if self.order == 1 && !self.is_central => self.unit_fall(steps),
            (_, -1) => refuse("with a step above 1 and a fall, one is known only for the mean"),
            _ => refuse("one is known only if the largest step is 1 or none is below -1"),
        }
    }

    /// The formula for symbolic chances.
    ///
    /// # Errors
    /// [`Error::NoFormula`] unless the law is `1:p,-u:q`; a limit.
    ///
    /// # Complexity
    /// Three numeric moments, and a product with L²·r/u coefficients, for L = C(u + r + 1, r).
    pub fn find_symbolic(&self, steps: &SymbolicSteps) -> Result<Formula> {
        let Some((Step::Move(1), Step::Move(fall @ ..0))) = steps.as_coin() else {
            return Err(Error::NoFormula(format!(
                "no formula for {steps}: with p left open, one is known only for 1:p,-u:q"
            )));
        };
        let (context, moment) = (&self.context, (self.order, self.is_central));
        let annihilators = coin::annihilators(fall.unsigned_abs(), moment, context)?;
        let mut proved = coin::annihilate(&annihilators, steps, moment, context)?;
        let mut shape = Shape::AnnihilatorOnly;
        if (fall, moment) == (-1, (1, false)) {
            let mean = Box::new(BiasedMean::derive());
            proved &= mean.is_valid();
            let excluded = mean.poles(context)?.into_iter().map(Reduced).collect();
            shape = Shape::BiasedMean { mean, excluded };
        }
        let [in_target, in_start] = annihilators.map(Some);
        Ok(Formula { shape, start: self.fixed_start(), in_target, in_start, proved })
    }

    fn unit_rise(&self, steps: &Steps) -> Result<Formula> {
        let (context, start) = (&self.context, self.past_start(0)?);
        let expansion = Expansion::new(steps, self.order, context)?;
        let proved = expansion.is_valid(steps, context)?;
        let separated = Separated::new(&expansion, self.is_central, context)?;
        let is_polynomial = self.fixed_start().is_none() && *steps == Steps::uniform([1, -1])?;
        if !is_polynomial && self.start != Start::Open {
            return self.in_target(separated.moment(start)?, proved);
        }
        let parts = separated.parts()?;
        let annihilator = |side: usize| Annihilator::of(parts.iter().map(|it| &it[side]), context);
        let (in_start, in_target) = (Some(annihilator(0)?), Some(annihilator(1)?));
        let solve = |[a, b]: &[CFinite; 2]| {
            // With this sign the mean reads e(n) − e(s).
            let is_negated = a.term(1)?.is_negative();
            let a = if is_negated { -a } else { a.clone() };
            Ok((is_negated, [a.closed_form_with(context)?, b.closed_form_with(context)?]))
        };
        let shape = match is_polynomial {
            true => Shape::Polynomial(fair::polynomial(&parts, context)?),
            false => Shape::Separated(parts.iter().map(solve).collect::<Result<_>>()?),
        };
        Ok(Formula { shape, start: None, in_target, in_start, proved })
    }

    fn rising(&self, steps: &Steps) -> Result<Formula> {
        let (context, start) = (&self.context, self.past_start(0)?);
        let ascent = Ascent::new(steps, self.order, self.is_central, context)?;
        let proved = ascent.is_valid(steps, context)?;
        let moment = ascent.moment(self.is_central, context)?;
        if self.start != Start::Open {
            return self.in_target(moment.with_offset(start), proved);
        }
        let in_target = Annihilator::of([&moment], context)?;
        let in_start = Some(in_target.reversed());
        let shape = Shape::Distance(moment.closed_form_with(context)?);
        Ok(Formula { shape, start: None, in_target: Some(in_target), in_start, proved })
    }

    fn unit_fall(&self, steps: &Steps) -> Result<Formula> {
        let context = &self.context;
        let descent = Descent::new(steps, context)?;
        let proved = descent.is_valid(steps, context)?;
        let form = |sequence: &CFinite| sequence.closed_form_with(context);
        let (shape, start) = if self.start == Start::Open {
            // The depth is n − s − 1.
            let (free, forced) = (delayed(&descent.free, 1)?, delayed(&descent.forced, 1)?);
            let [free_slope, forced_slope] = descent.slopes(context)?;
            let forms = [form(&forced)?, form(&free)?, form(&forced_slope)?, form(&free_slope)?];
            (Shape::Descent(Box::new(forms)), None)
        } else {
            let solve = |sequence| -> Result<_> { Ok(Solved { form: form(&sequence)?, sequence }) };
            let [above, below] = descent.mean(self.past_start(1)?, context)?;
            let shape = Shape::Quotient(Box::new([solve(above)?, solve(below)?]));
            (shape, self.fixed_start().or(Some(0)))
        };
        Ok(Formula { shape, start, in_target: None, in_start: None, proved })
    }

    /// The formula from one start, for a sequence in n that begins there or before.
    fn in_target(&self, moment: CFinite, proved: bool) -> Result<Formula> {
        let context = &self.context;
        // Solving from n = 0 keeps the exponents plain.
        let form = moment.closed_form_with(context)?;
        let sequence = moment.starting_at_with(self.past_start(0)?, context)?;
        let in_target = Some(Annihilator::of([&sequence], context)?);
        let (shape, start) = (Shape::Sequence(Solved { sequence, form }), self.fixed_start());
        Ok(Formula { shape, start: start.or(Some(0)), in_target, in_start: None, proved })
    }

    fn fixed_start(&self) -> Option<u64> {
        match self.start {
            Start::Fixed(start) => Some(start),
            Start::Default | Start::Open => None,
        }
    }

    /// The start plus `places`, as an index.
    fn past_start(&self, places: i64) -> Result<i64> {
        let start = i64::try_from(self.fixed_start().unwrap_or(0)).ok();
        Ok(start
            .and_then(|start| start.checked_add(places))
            .ok_or(cfinite::Error::IndexOverflow)?)
    }
}
