//! The sums Σ k^r·P(X = k) of a walk, by a linear solve or from its generating function.

use cfinite_poly::kernel::{Budget, Walk, integer, rational};
use cfinite_poly::{
    BigInt, BigRational, Context, Error as Algebra, Limit, RationalFunction, ZPoly,
};
use num_integer::IterBinomial;
use num_traits::One;

use crate::error::Result;

/// A solve of this many word operations is never given up.
const SMALL_WORK: f64 = 1e7;

/// The bits that one prime of a lift gives.
const PRIME_BITS: f64 = 50.0;

/// The sums for r = 0..=`order`.
///
/// The solve is nearly linear on a band, but grows as the fifth power of the states when moves lead
/// far and wide. So it may cost only as much as the generating function, which ignores the band.
pub(super) fn sums(
    walk: &Walk,
    start: usize,
    order: usize,
    context: &Context,
) -> Result<Vec<BigRational>> {
    let states = walk.moves.len() as f64;
    let transitions = states + walk.moves.iter().map(Vec::len).sum::<usize>() as f64;
    let bits = states * (integer::log2(&walk.total) + 1.0);
    let counting = 2.0 * states * transitions * bits / PRIME_BITS;
    let budget = SMALL_WORK.max(counting + leibniz_cost(2.0 * states, bits, order).1) as u64;
    if budget >= context.allowed(Limit::Work) {
        return Ok(walk.moments(start, order, context)?);
    }
    match walk.moments(start, order, &context.clone().limit(Limit::Work, budget)) {
        Err(Algebra::Limit { .. }) => {
            sums_by_function(&walk.generating_function(start, context)?, order, context)
        }
        solved => Ok(solved?),
    }
}

/// The bytes and word operations of [`sums_by_function`], for `length` coefficients of `bits` bits.
fn leibniz_cost(length: f64, bits: f64, order: usize) -> (f64, f64) {
    let count = order as f64 + 1.0;
    let words = 1.0 + (bits + count * length.log2()) / 64.0;
    (32.0 * words * (length + count * count), count * words * (length + count * count * words))
}

/// θ^r G at x = 1, which is no pole, by Leibniz's rule on N = G·D.
fn sums_by_function(
    function: &RationalFunction,
    order: usize,
    context: &Context,
) -> Result<Vec<BigRational>> {
    let (mut above, mut below) =
        (function.integer_parts().0.clone(), function.integer_parts().1.clone());
    let at_one = |f: &ZPoly| f.coefficients().iter().sum::<BigInt>();
    let (unit, length) = (at_one(&below), above.coefficients().len() + below.coefficients().len());
    let (bytes, work) = leibniz_cost(length as f64, integer::log2(&unit), order);
    context.afford(bytes, work)?;

    // Entry r of `scaled` is the sum of order r times unit^(r + 1).
    let (mut slopes, mut scaled) = (Vec::new(), Vec::new());
    let (mut sums, mut power) = (Vec::new(), BigInt::one());
    for r in 0..=order {
        context.report("taking moments", r as u64, Some(order as u64))?;
        slopes.push(at_one(&below));
        let mut known = BigInt::ZERO;
        for ((i, earlier), ways) in
            scaled.iter().enumerate().zip(IterBinomial::new(BigInt::from(r)))
        {
            known = integer::mul(&known, &unit) + integer::mul(earlier, &(ways * &slopes[r - i]));
        }
        scaled.push(integer::mul(&at_one(&above), &power) - known);
        power = integer::mul(&power, &unit);
        sums.push(rational::ratio(scaled[r].clone(), power.clone()));
        (above, below) = (above.theta(), below.theta());
    }
    Ok(sums)
}

#[cfg(test)]
mod tests {
    use cfinite_poly::kernel::testing::{check, q};

    use super::*;
    use crate::chain::length::Start;
    use crate::{Chain, Length};

    /// A chain in which each state leads to three others, and the first also to the end.
    fn tangle(states: usize, mut other: impl FnMut() -> usize) -> Length {
        let row = |state: usize| {
            let places = [(state + 1) % states, other(), other()].map(|to| to.to_string());
            let last = if state == 0 { "end".into() } else { state.to_string() };
            (state.to_string(), places.into_iter().chain([last]).map(|to| (to, q("1/4"))))
        };
        Chain::new(["end"], (0..states).map(row)).unwrap().length("0").unwrap()
    }

    #[test]
    fn the_function_and_the_solve_give_the_same_sums() {
        check(40, |random| {
            let (states, order, context) = (1 + random.below(12), random.below(6), Context::new());
            let length = tangle(states, || random.below(states));
            let Start::Live(start) = length.live().start else { panic!("the end can be reached") };
            assert_eq!(
                sums_by_function(&length.generating_function().unwrap(), order, &context).unwrap(),
                length.live().walk.moments(start, order, &context).unwrap()
            );
        });
    }

    #[test]
    fn a_tangled_chain_is_affordable_where_its_solve_is_not() {
        check(1, |random| {
            let length = tangle(400, || random.below(400));
            let context = Context::new().limit(Limit::Work, 500_000_000);
            assert!(length.live().walk.moments(0, 1, &context).is_err());
            let slope = length.generating_function().unwrap().theta_pow(1).unwrap();
            let mean = length.mean_with(&context).unwrap();
            assert!(rational::eq(&mean, &slope.evaluate(1).unwrap()));
        });
    }
}
