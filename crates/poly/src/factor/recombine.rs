//! From modular factors to true ones, lifting only as far as that takes.

use itertools::Itertools;

use super::columns::End;
use super::hensel::Lifted;
use super::knapsack::{Column, Knapsack};
use super::tuning::FIRST_PRECISION_BITS;
use crate::arith::integer;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

/// The irreducible factors of `f`, by van Hoeij's algorithm.
pub fn recombine(f: &ZPoly, mut lifted: Lifted, meter: &Meter) -> Result<Vec<ZPoly>> {
    let count = lifted.factors().count();
    meter.admit(cost::recombination_lattice(count))?;
    let mut knapsack = Knapsack::new(count);
    loop {
        lifted.double_precision(meter)?;
        if lifted.modulus().bits() >= FIRST_PRECISION_BITS
            && let Some(factors) = search(f, &lifted, &mut knapsack, meter)?
        {
            return Ok(factors);
        }
    }
}

/// Feeds the lattice all that this precision can tell, until its classes give the factors.
fn search(
    f: &ZPoly,
    lifted: &Lifted,
    knapsack: &mut Knapsack,
    meter: &Meter,
) -> Result<Option<Vec<ZPoly>>> {
    let mut tried = None;
    let mut attempt = |knapsack: &Knapsack| match knapsack.classes() {
        Some(classes) if tried.as_ref() != Some(&classes) => {
            rebuild(f, lifted, tried.insert(classes), meter)
        }
        _ => Ok(None),
    };
    if let Some(factors) = attempt(knapsack)? {
        return Ok(Some(factors));
    }
    let mut ends = End::both(f, lifted);
    loop {
        let end = &mut ends[usize::from(ends[1].next_bound() < ends[0].next_bound())];
        let bits = integer::log2(lifted.modulus()) - end.next_bound();
        if bits < knapsack.least_bits() as f64 {
            return Ok(None);
        }
        let mut column = Column::new(end.advance(meter)?, lifted.modulus(), bits as u64);
        while knapsack.feed(&mut column, meter)? {
            if let Some(factors) = attempt(knapsack)? {
                return Ok(Some(factors));
            }
        }
    }
}

/// The factors that the `classes` stand for, if they all divide `f`. The largest is what remains,
/// so the precision need not cover it.
fn rebuild(
    f: &ZPoly,
    lifted: &Lifted,
    classes: &[Vec<usize>],
    meter: &Meter,
) -> Result<Option<Vec<ZPoly>>> {
    let modular = lifted.factors().collect_vec();
    let degree = |class: &&Vec<usize>| class.iter().map(|&j| modular[j].len() - 1).sum::<usize>();
    let mut rest = f.clone();
    let mut factors = Vec::new();
    for class in classes.iter().sorted_by_key(degree).dropping_back(1) {
        let bits = lifted.modulus().bits();
        meter.charge(cost::recombination_candidate(degree(&class), bits, class.len()))?;
        let members = class.iter().map(|&j| modular[j]);
        let factor = lifted.candidate(members, rest.leading_coefficient());
        if integer::div_exact(rest.coefficient(0), factor.coefficient(0)).is_none() {
            return Ok(None);
        }
        meter.charge(cost::factor_product(rest.len(), rest.height()).repeated(2.0))?;
        let Ok(quotient) = rest.div_exact(&factor) else { return Ok(None) };
        rest = quotient;
        factors.push(factor);
    }
    factors.push(rest);
    Ok(Some(factors))
}
