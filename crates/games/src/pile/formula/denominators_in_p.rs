//! The recurrence of the denominators, with the chances of two steps left open.
//!
//! Coefficient k of each polynomial in x is a form of degree k in p and q, with whole coefficients.
//! So the game with the weights 2^B and 1 has them as its digits in base 2^B, once B is large enough.

use std::fmt;

use cfinite_poly::kernel::{BiPoly, Math, Typesetter, integer};
use cfinite_poly::{BigInt, Context, Notation, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::{One, Signed, Zero};

use super::denominators::{Found, last_target, write_rule};
use crate::error::{Error, Result};
use crate::pile::symbolic::{SymbolicSteps, forms};
use crate::rules::steps::Steps;

/// Bits of a digit beyond two for each target.
const SPARE_BITS: usize = 32;

/// A [`DenominatorRecurrence`](super::DenominatorRecurrence) for two steps with the chances p and q.
///
/// It is checked in the same way, as an identity of polynomials in p, q and x. Each polynomial is
/// given by its coefficients from x^0 up, which are polynomials in p.
///
/// # Examples
/// ```
/// use cfinite_games::formula::SymbolicDenominatorRecurrence;
///
/// let rule = SymbolicDenominatorRecurrence::new(&"2:p,-1:q".parse()?)?;
/// assert_eq!(rule.to_string(), "D(n) = D(n-1) - p*q^2*x^3*D(n-3)");
/// assert_eq!(rule.holds_from(), 3);
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolicDenominatorRecurrence {
    signature: Vec<Vec<QPoly>>,
    initial: Vec<Vec<QPoly>>,
    /// The same two lists as forms.
    forms: [Vec<BiPoly>; 2],
    checked_to: u64,
}

impl SymbolicDenominatorRecurrence {
    /// The shortest such rule for a law `a:p,b:q`.
    ///
    /// # Errors
    /// [`Error::NoFormula`] for any other law, or if no rule passes the check; a limit.
    ///
    /// # Complexity
    /// That of [`DenominatorRecurrence::new`](super::DenominatorRecurrence::new), on numbers that are
    /// O(L) times as long.
    pub fn new(steps: &SymbolicSteps) -> Result<Self> {
        Self::new_with(steps, &Context::new())
    }

    /// [`new`](Self::new) under a context.
    pub fn new_with(steps: &SymbolicSteps, context: &Context) -> Result<Self> {
        let refuse =
            |why| Error::NoFormula(format!("no recurrence for the denominators of {steps}: {why}"));
        let (up, down) = steps.as_coin().ok_or_else(|| {
            refuse("with p left open, one is found only for two steps, the larger with chance p")
        })?;
        let last = last_target(&Steps::uniform([up, down])?, context)?;
        let bits = 2 * last + SPARE_BITS;
        let weights = vec![(up, BigInt::one() << bits), (down, BigInt::one())];
        let Found { rule, initial } = Found::new(&Steps::from_weights(weights)?, context)?;
        let decode = |f: &ZPoly| f.coefficients().iter().map(|c| digits(c, bits).into()).collect();
        let forms: [Vec<BiPoly>; 2] = [rule, initial].map(|list| list.iter().map(decode).collect());

        // The coefficients of D_n sum to at most 3^n in magnitude. If those of the rule's error are
        // so short that they cannot carry, it is zero at 2^B only if it is zero.
        let all = || forms[0].iter().flat_map(|f| f.coefficients().iter().enumerate());
        let norm: BigInt =
            all().flat_map(|(_, c)| c.integer_parts().0.coefficients()).map(Signed::abs).sum();
        let error = (norm + 1_u8) * integer::pow(&3.into(), last as u64);
        if error.bits() >= bits as u64 || all().any(|(k, form)| form.degree() > Some(k)) {
            return Err(refuse("the rule that was found fails its check"));
        }
        let in_p = |list: &[BiPoly]| -> Result<Vec<Vec<QPoly>>> {
            let coefficient = |(k, form)| forms::in_p(form, k, context);
            list.iter()
                .map(|f| f.coefficients().iter().enumerate().map(coefficient).collect())
                .collect()
        };
        Ok(Self {
            signature: in_p(&forms[0])?,
            initial: in_p(&forms[1])?,
            forms,
            checked_to: last as u64,
        })
    }

    /// The polynomials c_1, …, c_d.
    pub fn signature(&self) -> &[Vec<QPoly>] {
        &self.signature
    }

    /// The D_n that come before the rule holds, from D_0 = 1.
    pub fn initial(&self) -> &[Vec<QPoly>] {
        &self.initial
    }

    /// The least target from which the rule gives D_n.
    pub fn holds_from(&self) -> u64 {
        self.initial.len() as u64
    }

    /// The largest target at which the rule was checked.
    pub fn checked_to(&self) -> u64 {
        self.checked_to
    }

    /// The rule as an equation in p, q and x.
    pub fn format(&self, notation: Notation) -> String {
        write_rule(self.forms[0].iter().map(|f| typeset(f, notation)), notation)
    }

    /// The [`signature`](Self::signature), in p, q and x.
    #[doc(hidden)]
    pub fn format_signature(&self, notation: Notation) -> Vec<String> {
        self.forms[0].iter().map(|f| typeset(f, notation).to_string()).collect()
    }

    /// The [`initial`](Self::initial) polynomials, in p, q and x.
    #[doc(hidden)]
    pub fn format_initial(&self, notation: Notation) -> Vec<String> {
        self.forms[1].iter().map(|f| typeset(f, notation).to_string()).collect()
    }
}

impl fmt::Display for SymbolicDenominatorRecurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

fn typeset(f: &BiPoly, notation: Notation) -> Math {
    let set = Typesetter(notation);
    let terms = |(k, form)| forms::terms(set, form, k, &set.whole_power(Math::atom("x"), k));
    set.sum(f.coefficients().iter().enumerate().flat_map(terms).collect_vec())
}

/// The polynomial with the smallest coefficients that is `value` at 2^`bits`.
fn digits(value: &BigInt, bits: usize) -> ZPoly {
    let (mut rest, mut digits, half) = (value.clone(), Vec::new(), BigInt::one() << (bits - 1));
    while !rest.is_zero() {
        let higher = (&rest + &half) >> bits;
        digits.push(rest - (&higher << bits));
        rest = higher;
    }
    digits.into()
}
