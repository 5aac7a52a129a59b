//! The shortest rule over the rationals, from images modulo primes.
//!
//! # Why the result is minimal
//!
//! A prime can lower the complexity of N terms (1 + p·2^n) or raise it (p^7, …, p, 1). What it
//! cannot do is make a singular matrix regular. Let H_k be the k × k Hankel matrix of the terms. A
//! rule shorter than k makes H_k singular, and whenever the complexity of the first terms jumps to
//! k, H_k is regular. Modulo p, let the complexity be Lp, and let l ≤ N/2 be the last length reached
//! on the way. Then H_Lp and H_l, as far as the terms fill them, are regular over Q too.
//!
//! - 2Lp < N: no rule is shorter than l = Lp, so a lift that passes the exact check is minimal.
//! - 2Lp = N or N + 1: no rule is shorter than Lp, and a regular H_Lp gives one of that length.
//! - 2Lp > N + 1: lift the rule of length l. If it first fails at index m, exactly, Massey's theorem
//!   gives the complexity m + 1 − l there, and once that exceeds N/2 it cannot jump again.
//!
//! Otherwise the lift is incomplete or the prime unlucky. A prime can only shorten l, or for the
//! same l hide a failure, so images rank by greatest l and then by earliest failure.

use std::cmp::Reverse;

use cfinite_poly::kernel::fp::{self, Profile};
use cfinite_poly::kernel::lift::{self, Lift};
use cfinite_poly::kernel::{Budget, Field, Scaled, covering_root, integer, product_window};
use cfinite_poly::{BigInt, BigRational, Context, RationalFunction, ZPoly};
use num_traits::{One, Zero};

use crate::cost;
use crate::error::Result;

/// What a search finds.
pub enum Shortest {
    /// The series of least complexity that begins with the terms.
    Rule(RationalFunction),
    /// That complexity, where it is more than the caller can use.
    TooLong(usize),
}

/// Searches for a rule of complexity up to `longest`, which is at most half the count of terms.
pub fn shortest_rule(
    terms: Vec<BigRational>,
    longest: Option<usize>,
    search: fn(Field, &[u64]) -> Profile,
    context: &Context,
) -> Result<Shortest> {
    let (terms, ratio, divisor) = clear_denominators(terms, context)?;
    let count = terms.len();
    let image = |field, inputs: &[Vec<u64>]| {
        let profile = search(field, &inputs[0]);
        Some((
            (
                profile.rule.len() - 1,
                Reverse(profile.failure.unwrap_or(count)),
                profile.complexity(),
            ),
            profile.rule,
        ))
    };
    let inputs = [&terms[..]];
    // The rule's coefficients are quotients of Hankel minors. An unlucky prime divides one such
    // minor, or the one that shows the failure.
    let bits = lift::minor_bits(count / 2 + 1, lift::height(&terms));
    let job = Lift::new("guessing", &inputs, fp::gcd_work(count), context).unlucky(2.0 * bits);
    Ok(job.by_check(bits, image, |&(length, _, complexity), lifted| {
        if (count..=count + 1).contains(&(2 * complexity)) && Some(complexity) > longest {
            return Ok(Some(Shortest::TooLong(complexity)));
        }
        lifted.fractions(|rule, _| {
            let size = |list: &[BigInt]| list.iter().map(BigInt::bits).sum::<u64>() as f64;
            context.admit(cost::checking_a_rule(
                size(&terms),
                rule.len() as f64 + size(&rule) / 64.0,
            ))?;
            let mut errors = product_window(&rule, &terms, 0..count);
            if let Some(failure) = (length..count).find(|&index| !errors[index].is_zero()) {
                let complexity = failure + 1 - length;
                return Ok((2 * complexity > count).then_some(Shortest::TooLong(complexity)));
            }
            if Some(length) > longest {
                return Ok(Some(Shortest::TooLong(length)));
            }
            errors.truncate(length);
            let (numerator, denominator) = (ZPoly::from(errors), ZPoly::from(rule));
            let scaled =
                Scaled { numerator, denominator, ratio: ratio.clone(), divisor: divisor.clone() };
            Ok(Some(Shortest::Rule(scaled.into_function())))
        })
    })?)
}

/// Integers t_k, a ratio c and a divisor e such that term k is t_k/(e·c^k).
///
/// The chances of a game have denominators c^k, and scaling x by c gives them a short integer rule.
/// Where no small c serves, e is the common denominator.
fn clear_denominators(
    terms: Vec<BigRational>,
    context: &Context,
) -> Result<(Vec<BigInt>, BigInt, BigInt)> {
    let count = terms.len() as f64;
    if terms.iter().all(BigRational::is_integer) {
        return Ok((
            terms.into_iter().map(|term| term.into_raw().0).collect(),
            BigInt::one(),
            BigInt::one(),
        ));
    }
    let longest = terms.iter().map(|term| integer::log2(term.denom())).fold(0.0, f64::max);
    let (mut ratio, mut divisor) = (BigInt::one(), terms[0].denom().clone());
    let mut scale = divisor.clone();
    for (index, term) in (1..).zip(&terms[1..]) {
        scale *= &ratio;
        if integer::div_exact(&scale, term.denom()).is_some() {
            continue;
        }
        let missing = integer::div(term.denom(), &integer::gcd(term.denom(), &scale));
        let root = covering_root(missing.clone(), index);
        if count * integer::log2(&(&ratio * &root)) <= 2.0 * longest + 64.0 {
            scale = integer::mul(&scale, &integer::pow(&root, index));
            ratio *= root;
        } else {
            (scale, divisor) = (integer::mul(&scale, &missing), integer::mul(&divisor, &missing));
            context.admit(cost::cleared_terms(count, scale.bits() as f64))?;
        }
    }
    let mut scale = divisor.clone();
    let clear = |term: BigRational| {
        let whole = integer::mul(term.numer(), &integer::div(&scale, term.denom()));
        scale *= &ratio;
        whole
    };
    Ok((terms.into_iter().map(clear).collect(), ratio.clone(), divisor))
}
