//! Rules from fewer equations than unknowns (Kauers and Koutschan, *Guessing with little data*).
//!
//! The integer solutions form a lattice, in which a true rule is far shorter than chance allows:
//! of random lattices of dimension k, about one in 2^(k·g) has a vector g bits below the others.

use cfinite_poly::kernel::{integer, short_kernel};
use cfinite_poly::{BigInt, BigRational, Context, ZPoly};
use itertools::iproduct;
use num_traits::Zero;

use super::evidence::{Evidence, weigh};
use super::exact::polynomials;
use super::rule::Guess;
use super::system::{Shape, System};
use crate::error::Result;

const MAX_ORDER: usize = 8;
const MAX_UNKNOWNS: usize = 30;
/// Past this total size of the terms, the reductions take seconds.
const MAX_BITS: u64 = 6000;
/// The least k·g.
const ENOUGH_BITS: f64 = 40.0;

/// A rule for integer `terms` with the residues of `system`, and the bits k·g of its evidence.
pub(crate) fn guess(
    system: System,
    terms: &[BigRational],
    context: &Context,
) -> Result<Option<(Guess, f64)>> {
    let bits: u64 = terms.iter().map(|term| term.numer().bits()).sum();
    // Short terms leave no room for a gap.
    if !terms.iter().all(BigRational::is_integer)
        || !(8 * terms.len() as u64..=MAX_BITS).contains(&bits)
    {
        return Ok(None);
    }
    for order in 1..=MAX_ORDER.min(terms.len() / 2) {
        // A larger shape holds the rule too, but its chance vectors are shorter.
        let equations = terms.len() - order;
        let unknowns = MAX_UNKNOWNS.min(equations + equations / 3 + 3);
        let shape = Shape { order, degree: (unknowns / (order + 1)).saturating_sub(1) };
        // Linear algebra has tried what is overdetermined.
        if shape.degree == 0 || shape.unknowns() + 1 < equations {
            continue;
        }
        let rows = rows(shape, system.offset, terms);
        let basis = short_kernel(&rows, context)?;
        let Some(longest) = basis.iter().map(|rule| height(rule)).reduce(f64::max) else {
            continue;
        };
        let evidence = |vector: &[BigInt]| (longest - height(vector)) * (basis.len() - 1) as f64;
        for vector in basis.iter().filter(|vector| evidence(vector) >= ENOUGH_BITS) {
            let rule = without_common_factor(order, vector)?;
            let holds = |row: &Vec<BigInt>| {
                row.iter().zip(&rule).map(|(a, c)| a * c).sum::<BigInt>().is_zero()
            };
            let weighed = weigh(system, order, &system.field.reduce_all(&rule));
            let Some(weighed) = weighed.filter(|_| rows.iter().all(holds)) else { continue };
            let weighed =
                Evidence { spare_equations: spare_rows(&rows, vector, context)?, ..weighed };
            let guess = Guess::new(&weighed, &rule, None, system.offset, terms);
            if guess.spare_equations() > 0 && guess.goes_on_in_integers(context)? {
                return Ok(Some((guess, evidence(vector))));
            }
        }
    }
    Ok(None)
}

/// The factors n^j·a(n−i) of each equation, in the order that [`System`] uses.
fn rows(shape: Shape, offset: i64, terms: &[BigRational]) -> Vec<Vec<BigInt>> {
    let row = |position: usize| {
        let n = BigInt::from(offset) + position;
        let factor =
            |(power, lag): (usize, usize)| n.pow(power as u32) * terms[position - lag].numer();
        iproduct!(0..=shape.degree, 0..=shape.order).map(factor).collect()
    };
    (shape.order..terms.len()).map(row).collect()
}

/// log2 of the Euclidean length.
fn height(rule: &[BigInt]) -> f64 {
    integer::log2(&rule.iter().map(|c| c * c).sum()) / 2.0
}

/// A shape that is too large also holds the rule's multiples, and one of those may be the shortest.
fn without_common_factor(order: usize, rule: &[BigInt]) -> Result<Vec<BigInt>> {
    let polynomials = polynomials(order, rule);
    let common = polynomials.iter().fold(ZPoly::zero(), |common, p| common.gcd(p));
    let parts = polynomials.iter().map(|p| p.div_exact(&common)).collect::<Result<Vec<_>, _>>()?;
    let length = parts.iter().map(|p| p.coefficients().len()).max().unwrap_or(0);
    Ok(iproduct!(0..length, &parts).map(|(power, p)| p.coefficient(power).clone()).collect())
}

/// How many last rows can go before something shorter than the `vector` fits the rest.
fn spare_rows(rows: &[Vec<BigInt>], vector: &[BigInt], context: &Context) -> Result<usize> {
    for kept in (1..rows.len()).rev() {
        if height(&short_kernel(&rows[..kept], context)?[0]) < height(vector) {
            return Ok(rows.len() - 1 - kept);
        }
    }
    Ok(rows.len() - 1)
}
