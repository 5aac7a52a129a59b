//! Generating functions of a length.

use cfinite_poly::kernel::{Budget, Reshape, Walk, from_coprime};
use cfinite_poly::{BigInt, BigRational, Context, RationalFunction, ZPoly};

use super::{Length, Start};
use crate::error::Result;
use crate::pile::scaling::unscale;

impl Length {
    /// G(x) = Σ P(X = k)·x^k, in lowest terms.
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// A product and a gcd of degree n for the steps {1,−u} and {u,−1}. Otherwise 2n turns of the
    /// chain and a guess, modulo each of O(n) primes.
    pub fn generating_function(&self) -> Result<RationalFunction> {
        self.generating_function_with(&Context::new())
    }

    /// [`generating_function`](Self::generating_function) under a context.
    pub fn generating_function_with(&self, context: &Context) -> Result<RationalFunction> {
        self.function(context).cloned()
    }

    pub(crate) fn function(&self, context: &Context) -> Result<&RationalFunction> {
        if let Some(known) = self.0.function.get() {
            return Ok(known);
        }
        let walk = &self.live().walk;
        let function = match (self.live().start, &self.0.closed_form) {
            (Start::Finished(_), _) => RationalFunction::one(),
            (Start::Stuck, _) => RationalFunction::zero(),
            (Start::Live(start), Some(game)) => {
                let (numerator, denominator) = game.unreduced(start, context)?;
                unscale(&numerator, &denominator, &walk.total, context)?
            }
            (Start::Live(start), None) => walk.generating_function(start, context)?,
        };
        Ok(self.0.function.get_or_init(|| function))
    }

    /// H(x) = Σ P(X > k)·x^k = (1 − G)/(1 − x), with the errors and cost of
    /// [`generating_function`](Self::generating_function).
    pub fn survival_function(&self) -> Result<RationalFunction> {
        self.survival_function_with(&Context::new())
    }

    /// [`survival_function`](Self::survival_function) under a context.
    pub fn survival_function_with(&self, context: &Context) -> Result<RationalFunction> {
        Ok(deficit(self.function(context)?, &BigRational::from_integer(1.into())))
    }

    /// G split by where play ends: each end's name with Σ P(X = k, at that end)·x^k.
    ///
    /// The ends of a pile game are the final piles that it can reach, in rising order. For the
    /// steps {2,−1} these are the functions P and Q of Leung and Thanatipanonda.
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// That of a general [`generating_function`](Self::generating_function) for each end.
    pub fn outcome_generating_functions(&self) -> Result<Vec<(String, RationalFunction)>> {
        self.outcome_generating_functions_with(&Context::new())
    }

    /// [`outcome_generating_functions`](Self::outcome_generating_functions) under a context.
    pub fn outcome_generating_functions_with(
        &self,
        context: &Context,
    ) -> Result<Vec<(String, RationalFunction)>> {
        let solve = |walk: &Walk, start| Ok(walk.generating_function(start, context)?);
        self.by_end(RationalFunction::constant, solve, context)
    }

    /// A value for each end: `solve` on the walk that leaves by that end alone, or `constant` of 0
    /// or 1 where there is nothing to solve.
    pub(super) fn by_end<T>(
        &self,
        constant: impl Fn(BigInt) -> T,
        solve: impl Fn(&Walk, usize) -> Result<T>,
        context: &Context,
    ) -> Result<Vec<(String, T)>> {
        let live = self.live();
        context.afford(0.0, live.ends.len() as f64 * live.turn_cost() * 100.0)?;
        let mut walk = live.walk.clone();
        let mut values = Vec::new();
        for (end, (name, exits)) in live.ends.iter().enumerate() {
            let value = match live.start {
                Start::Live(start) if !exits.is_empty() => {
                    walk.exits.fill(BigInt::ZERO);
                    exits.iter().for_each(|(state, weight)| walk.exits[*state].clone_from(weight));
                    solve(&walk, start)?
                }
                start => constant(u8::from(start == Start::Finished(end)).into()),
            };
            values.push((name.clone(), value));
        }
        Ok(values)
    }
}

/// (`level` − G)/(1 − x), whose coefficient k is `level` − P(X ≤ k). It needs no gcd, since only
/// 1 − x can cancel.
pub(super) fn deficit(function: &RationalFunction, level: &BigRational) -> RationalFunction {
    let (above, below) = function.integer_parts();
    let numerator = below.scale(level.numer()) - above.scale(level.denom());
    let denominator = below.scale(level.denom());
    let mut sum = BigInt::ZERO;
    let partial_sums = numerator.coefficients().iter().map(|coefficient| {
        sum += coefficient;
        sum.clone()
    });
    let quotient: ZPoly = partial_sums.collect();
    if sum == BigInt::ZERO {
        from_coprime(quotient, denominator)
    } else {
        from_coprime(numerator, &denominator - denominator.shifted(1))
    }
}
