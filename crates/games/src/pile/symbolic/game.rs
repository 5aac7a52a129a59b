//! Generating functions in p, q and x, by interpolation.

use std::fmt;

use cfinite_poly::kernel::{BiPoly, Budget, Math, Sampler, Typesetter, integer, qpoly_over};
use cfinite_poly::{BigInt, Context, IntoRational, Notation, QPoly, RationalFunction};
use itertools::Itertools;
use num_traits::One;

use super::forms;
use super::steps::SymbolicSteps;
use crate::cost;
use crate::error::Result;
use crate::pile::PileGame;
use crate::pile::recurrences::unreduced;
use crate::rules::steps::check_chance;

/// A [`PileGame`] whose chances depend on p.
///
/// # Examples
/// ```
/// use cfinite_games::{SymbolicPileGame, format_in_p};
///
/// let length = SymbolicPileGame::new("1:p,-1:q".parse()?, 2)?.length(0)?;
/// assert_eq!(length.to_string(), "p^2*x^2/(1-q*x-p*q*x^2)");
/// assert_eq!(format_in_p(&length.mean()?, Default::default()), "(1+p)/p^2");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolicPileGame {
    steps: SymbolicSteps,
    target: u64,
}

impl SymbolicPileGame {
    /// The game with these steps and this target.
    ///
    /// # Errors
    /// None at present, as for [`PileGame::new`].
    pub fn new(steps: SymbolicSteps, target: u64) -> Result<Self> {
        Ok(Self { steps, target })
    }

    /// The law of a turn.
    pub fn steps(&self) -> &SymbolicSteps {
        &self.steps
    }

    /// The least pile that ends the game.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// The game at one value of p, with the errors of [`SymbolicSteps::at`].
    pub fn at(&self, p: impl IntoRational) -> Result<PileGame> {
        PileGame::new(self.steps.at(p)?, self.target)
    }

    /// The length of the game from the pile `start`. It is 0 at or past the target.
    ///
    /// The coefficient of x^k, above and below, is homogeneous of degree k in p and q. It is
    /// interpolated from games with whole weights, q = 1 and p = 1, …, n + 1.
    ///
    /// # Errors
    /// A limit, if the target is too large.
    ///
    /// # Complexity
    /// n + 1 games with numeric chances, and O(n³) operations on numbers of O(n log n) bits.
    pub fn length(&self, start: u64) -> Result<SymbolicLength> {
        self.length_with(start, &Context::new())
    }

    /// [`length`](Self::length) under a context.
    pub fn length_with(&self, start: u64, context: &Context) -> Result<SymbolicLength> {
        let (size, total) = (self.target as f64 + 1.0, self.steps.total());
        let bits = size * ((size + 1.0).log2() + integer::log2(total));
        context.afford_integers(size * size, bits)?;
        context.admit(cost::symbolic_function(size, bits))?;

        let (target, start) = (self.target as usize, start.min(self.target) as usize);
        let solve = |p: &BigInt| -> Result<_> {
            let weights = self.steps.weights_at(p, &BigInt::one());
            Ok(unreduced(&weights, target, start, context)?.into())
        };
        let [above, below] =
            Sampler::new("solving at sample chances", context).polynomials(target, solve)?;
        let unscale = |(k, form): (usize, &QPoly)| {
            let (above, below) = form.integer_parts();
            qpoly_over(above.clone(), below * integer::pow(total, k as u64))
        };
        let rebuild = |scaled: &BiPoly| {
            Part::new(scaled.coefficients().iter().enumerate().map(unscale).collect(), context)
        };
        Ok(SymbolicLength { numerator: rebuild(&above)?, denominator: rebuild(&below)? })
    }
}

/// A polynomial in x whose coefficient k is a form of degree k.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Part {
    forms: BiPoly,
    in_p: BiPoly,
}

impl Part {
    fn new(forms: BiPoly, context: &Context) -> Result<Self> {
        let in_p = forms.coefficients().iter().enumerate().map(|(k, f)| forms::in_p(f, k, context));
        Ok(Self { in_p: in_p.try_collect()?, forms })
    }

    fn typeset(&self, set: Typesetter) -> Math {
        let terms = |(k, form)| forms::terms(set, form, k, &set.whole_power(Math::atom("x"), k));
        set.sum(self.forms.coefficients().iter().enumerate().flat_map(terms))
    }
}

/// The length X of a [`SymbolicPileGame`] from one start, as G = Σ P(X = k)·x^k.
///
/// G is not reduced: its denominator is det(I − xP) for every start. `Display` writes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolicLength {
    numerator: Part,
    denominator: Part,
}

impl SymbolicLength {
    /// The coefficients of G's numerator from x^0 up, each a polynomial in p.
    pub fn numerator(&self) -> &[QPoly] {
        self.numerator.in_p.coefficients()
    }

    /// The coefficients of det(I − xP) from x^0 up, each a polynomial in p.
    pub fn denominator(&self) -> &[QPoly] {
        self.denominator.in_p.coefficients()
    }

    /// The turns of the shortest game for 0 < p < 1; none if play cannot end. If it can, it surely
    /// does.
    pub fn shortest(&self) -> Option<u64> {
        self.numerator().iter().position(|chance| !chance.is_zero()).map(|turns| turns as u64)
    }

    /// G at one value of p, in lowest terms.
    ///
    /// # Errors
    /// [`Error::NotAChance`](crate::Error::NotAChance) unless 0 ≤ p ≤ 1; a limit.
    pub fn at(&self, p: impl IntoRational) -> Result<RationalFunction> {
        let (p, context) = (p.try_into_rational()?, Context::new());
        check_chance(&p)?;
        let above = self.numerator.in_p.at(&p, &context)?;
        Ok(RationalFunction::new(above, self.denominator.in_p.at(&p, &context)?)?)
    }

    /// G in p, q and x.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        set.quotient(self.numerator.typeset(set), self.denominator.typeset(set)).to_string()
    }
}

impl fmt::Display for SymbolicLength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
