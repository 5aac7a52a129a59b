//! A guessed rule, and the terms that follow from it.

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::{Accumulator, Budget, Reshape, integer, reduce_coefficients};
use cfinite_poly::{BigInt, BigRational, Context, ZPoly};
use num_traits::{Signed, Zero};

use super::evidence::Evidence;
use super::exact::{combination_in, polynomials, value_at};
use super::sequence::Holonomic;
use crate::cost;
use crate::error::{Error, Result};

/// How far a rule for integer terms must go on in integers.
const INTEGER_CONTINUATION: usize = 20;

/// A rule Σ p_i(n)·a(n−i) = 0 that every given term satisfies, with equations to spare.
///
/// It is evidence, never a proof. `Display` writes the equation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Guess {
    coefficients: Vec<ZPoly>,
    modulus: Option<BigInt>,
    holds_from: i64,
    spare_equations: usize,
    /// The index after the last given term.
    end: i64,
    offset: i64,
    /// The given terms through the last that the rule does not determine, and at least one.
    first_terms: Vec<Reduced>,
    /// As many terms as the order.
    last_terms: Vec<Reduced>,
}

impl Guess {
    /// `rule` is the one that the `evidence` speaks of. The indices of the `terms` fit in an `i64`.
    pub(super) fn new(
        evidence: &Evidence,
        rule: &[BigInt],
        modulus: Option<BigInt>,
        offset: i64,
        terms: &[BigRational],
    ) -> Self {
        let order = evidence.shape.order;
        let mut coefficients = polynomials(order, rule);
        // Vanishing last polynomials only delay the start of the rule.
        while coefficients.last().is_some_and(ZPoly::is_zero) {
            coefficients.pop();
        }
        let leading = coefficients[0].leading_coefficient().clone();
        let unit = modulus.as_ref().and_then(|prime| integer::inverse_mod(&leading, prime));
        for p in &mut coefficients {
            match modulus.as_ref().zip(unit.as_ref()) {
                Some((prime, unit)) => *p = reduce_coefficients(&p.scale(unit), prime),
                None if leading.is_negative() => *p = -&*p,
                None => {}
            }
        }
        let mut guess = Self {
            offset,
            first_terms: Vec::new(),
            last_terms: terms[terms.len() + 1 - coefficients.len()..]
                .iter()
                .cloned()
                .map(Reduced)
                .collect(),
            coefficients,
            modulus,
            holds_from: offset + (evidence.skipped + order) as i64,
            spare_equations: evidence.spare_equations,
            end: offset + terms.len() as i64,
        };
        let regular = guess.undetermined().last().map_or(guess.holds_from, |index| index + 1);
        let count = (regular.abs_diff(offset) as usize).max(1);
        guess.first_terms = terms[..count].iter().cloned().map(Reduced).collect();
        guess
    }

    /// The sequence that begins with the given terms and goes on by the rule.
    ///
    /// # Errors
    /// [`Error::ValueNeeded`] if p_0 vanishes past the given terms; [`Error::InvalidArgument`] for
    /// a guess modulo a prime.
    pub fn sequence(&self) -> Result<Holonomic> {
        if self.modulus.is_some() {
            return Err(Error::InvalidArgument("a rule modulo a prime gives no rational terms"));
        }
        let values = self.first_terms.iter().map(|term| &term.0);
        Holonomic::from_recurrence(self.coefficients.clone(), (self.offset..).zip(values))
    }

    /// The polynomials p_0..p_r in n, of which the first and the last are not zero.
    ///
    /// Their coefficients are coprime integers, and p_0 has a positive leading one. Modulo a prime
    /// they are residues, and p_0 is monic.
    pub fn coefficients(&self) -> &[ZPoly] {
        &self.coefficients
    }

    /// How far back the rule reaches: r.
    pub fn order(&self) -> usize {
        self.coefficients.len() - 1
    }

    /// The greatest degree of a coefficient.
    pub fn degree(&self) -> usize {
        self.coefficients.iter().filter_map(ZPoly::degree).max().unwrap_or(0)
    }

    /// The prime, if the rule was guessed modulo one.
    pub fn modulus(&self) -> Option<&BigInt> {
        self.modulus.as_ref()
    }

    /// The first n at which the rule holds: offset + order, or later after a transient.
    pub fn holds_from(&self) -> i64 {
        self.holds_from
    }

    /// How many equations the rule satisfies beyond those that determine it; see [`guess`](super::guess).
    pub fn spare_equations(&self) -> usize {
        self.spare_equations
    }

    /// The indices of given terms, from [`holds_from`](Self::holds_from) on, at which p_0 vanishes.
    ///
    /// The rule does not determine these terms. A confirmed rule leaves at most two.
    pub fn undetermined(&self) -> Vec<i64> {
        (self.holds_from..self.end).filter(|&n| self.leading_at(n.into()).is_none()).collect()
    }

    /// The `count` terms after the given ones, or fewer: the list stops where p_0 vanishes.
    ///
    /// Modulo a prime they are residues.
    ///
    /// # Errors
    /// [`Limit`](cfinite_poly::Error::Limit) if the terms would be too large.
    ///
    /// # Complexity
    /// For each term, r products of a term by a value of a coefficient, and one reduction.
    pub fn next_terms(&self, count: usize) -> Result<Vec<BigRational>> {
        self.next_terms_with(count, &Context::new())
    }

    /// [`next_terms`](Self::next_terms) under a context.
    pub fn next_terms_with(&self, count: usize, context: &Context) -> Result<Vec<BigRational>> {
        let mut terms: Vec<BigRational> =
            self.last_terms.iter().map(|term| term.0.clone()).collect();
        let (order, steps) = (self.order(), count as f64);
        let height = self.coefficients.iter().map(Reshape::height).max().unwrap_or(0) as f64;
        let factor =
            height + self.degree() as f64 * (self.end.unsigned_abs() as f64 + steps + 2.0).log2();
        let start = terms.iter().map(rational::size).fold(0.0, f64::max);
        let mean_bits = if self.modulus.is_some() { 64.0 } else { start + steps * factor / 2.0 };
        context.afford_integers(steps, 0.0)?;
        context.admit(cost::holonomic_terms(steps, order as f64, mean_bits, factor))?;
        let scratch = &mut Accumulator::default();
        for done in 0..count {
            context.report("extending", done as u64, Some(count as u64))?;
            let n = i128::from(self.end) + done as i128;
            let Some(leading) = self.leading_at(n) else { break };
            let (sum, denominator) =
                combination_in(scratch, &self.coefficients[1..], n, &terms[done..]);
            terms.push(match &self.modulus {
                Some(prime) => {
                    let inverse = integer::inverse_mod(&leading, prime).expect("a nonzero residue");
                    integer::modulo(&(-sum * inverse), prime).into()
                }
                None => rational::ratio(-sum, integer::mul(&denominator, &leading)),
            });
        }
        Ok(terms.split_off(order))
    }

    pub(super) fn goes_on_in_integers(&self, context: &Context) -> Result<bool> {
        Ok(self.next_terms_with(INTEGER_CONTINUATION, context)?.iter().all(BigRational::is_integer))
    }

    /// p_0(n), unless it vanishes.
    fn leading_at(&self, n: i128) -> Option<BigInt> {
        let value = value_at(&self.coefficients[0], n);
        let reduced = self.modulus.as_ref().map(|prime| integer::modulo(&value, prime));
        Some(reduced.unwrap_or(value)).filter(|value| !value.is_zero())
    }
}
