//! The factors of a seat's chance to win in each round.
//!
//! Seat i wins in round k + 1 with chance P(X_i = k + 1)·Π_{j<i} P(X_j > k + 1)·Π_{j>i} P(X_j > k).
//! Counting from round 1 in this way gives no factor a transient that its game does not have.

use cfinite::CFinite;
use cfinite_poly::kernel::{Budget, Reshape, from_coprime};
use cfinite_poly::{Context, RationalFunction};

use crate::chain::length::Length;
use crate::error::Result;

/// Sequences in k for players of whom none starts at an end.
pub(super) struct Factors<'a> {
    finishing: Vec<CFinite>,
    /// The seats before the mover.
    earlier: Products,
    /// The seats after the mover, from the last one back.
    later: Products,
    context: &'a Context,
}

impl<'a> Factors<'a> {
    pub fn new(players: &[Length], context: &'a Context) -> Result<Self> {
        let (mut finishing, mut earlier, mut later) = (Vec::new(), Vec::new(), Vec::new());
        for player in players {
            let survival = player.survival_function_with(context)?;
            finishing.push(without_first_term(player.function(context)?)?);
            earlier.push(without_first_term(&survival)?);
            later.push(CFinite::from_generating_function(survival)?);
        }
        later.reverse();
        Ok(Self {
            finishing,
            earlier: Products::new(earlier),
            later: Products::new(later),
            context,
        })
    }

    /// P(X = k + 1) for this seat.
    pub fn finishing(&self, seat: usize) -> &CFinite {
        &self.finishing[seat]
    }

    /// The chance that nobody else has finished before this seat's move in round k + 1.
    pub fn others_waiting(&mut self, seat: usize) -> Result<CFinite> {
        let seats = self.finishing.len();
        self.context.report("combining players", seat as u64, Some(seats as u64))?;
        if self.finishing[seat].is_zero() {
            // It would be multiplied by zero.
            return Ok(CFinite::default());
        }
        let earlier = self.earlier.of_first(seat, self.context)?;
        multiply(earlier, self.later.of_first(seats - 1 - seat, self.context)?, self.context)
    }
}

/// Termwise products of the first few of some sequences, computed as they are needed.
struct Products {
    factors: Vec<CFinite>,
    known: Vec<CFinite>,
}

impl Products {
    fn new(factors: Vec<CFinite>) -> Self {
        Self { factors, known: vec![ones()] }
    }

    fn of_first(&mut self, count: usize, context: &Context) -> Result<&CFinite> {
        for last in self.known.len() - 1..count {
            self.known.push(multiply(&self.known[last], &self.factors[last], context)?);
        }
        Ok(&self.known[count])
    }
}

fn ones() -> CFinite {
    CFinite::geometric(1, 1)
}

fn multiply(a: &CFinite, b: &CFinite, context: &Context) -> Result<CFinite> {
    Ok(match ones() {
        unit if *a == unit => b.clone(),
        unit if *b == unit => a.clone(),
        _ => a.hadamard_with(b, context)?,
    })
}

/// The sequence of the coefficients of x, x², ….
pub(super) fn without_first_term(f: &RationalFunction) -> Result<CFinite> {
    let (numerator, denominator) = f.integer_parts();
    let (first, scale) = (numerator.coefficient(0), denominator.coefficient(0));
    // The first term is a whole number: a chance of being finished, or not, before any move.
    let rest = numerator - denominator.scale(first / scale);
    Ok(CFinite::from_generating_function(from_coprime(rest.unshifted(1), denominator.clone()))?)
}
