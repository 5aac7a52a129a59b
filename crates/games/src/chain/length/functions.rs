//! Generating functions of a length.

use cfinite_poly::kernel::{Budget, Reshape, from_coprime};
use cfinite_poly::{BigInt, BigRational, Context, RationalFunction, ZPoly};

use super::{Length, Start};
use crate::cost;
use crate::error::Result;

impl Length {
    /// G(x) = Σ P(X = k)·x^k, in lowest terms.
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// A product and a gcd of degree n for the steps {1,−u} and {u,−1}, and several for a pile game
    /// with other short steps. Otherwise 2n turns of the chain and a guess, modulo each of O(n)
    /// primes.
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
        let function = match &self.0.closed_form {
            Some((game, start)) => game.function(*start, context)?,
            None => match self.live().start {
                Start::Finished(_) => RationalFunction::one(),
                Start::Stuck => RationalFunction::zero(),
                Start::Live(start) => {
                    self.live().walk(context)?.generating_function(start, context)?
                }
            },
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
        let live = self.live();
        context.admit(cost::walks_by_end(live.ends.len() as f64, live.system.entries()))?;
        let mut walk = live.walk(context)?.clone();
        let function = |(end, (name, exits)): (usize, &(String, Vec<_>))| {
            let function = match live.start {
                Start::Live(start) if !exits.is_empty() => {
                    walk.exits = live.over_total(&live.exits_to(end), &walk.total);
                    walk.generating_function(start, context)?
                }
                start => RationalFunction::constant(u8::from(start == Start::Finished(end))),
            };
            Ok((name.clone(), function))
        };
        live.ends.iter().enumerate().map(function).collect()
    }
}

/// (`level` − G)/(1 − x), whose coefficient k is `level` − P(X ≤ k). It needs no gcd, since only
/// 1 − x can cancel.
pub(super) fn deficit(function: &RationalFunction, level: &BigRational) -> RationalFunction {
    let (own, divisor) = function.integer_parts();
    let numerator = divisor.scale(level.numer()) - own.scale(level.denom());
    let denominator = divisor.scale(level.denom());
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
