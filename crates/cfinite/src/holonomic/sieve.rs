//! Ruling out all shapes of up to U unknowns in O(U^2.5) steps, by sharing work between them.
//!
//! The rules of one order that fit the first terms form a module over the polynomials in n, and its
//! shortest member gives the least degree. Dually, the rules of one degree are the differential
//! operators Σ q_j(x)·θ^j that take the generating function to a polynomial of lower degree than
//! theirs, and the shortest gives the least order. Each shape is judged on the side of fewer columns.
//!
//! The module with one more column contains the last one, and the successors of its members: their
//! shifts in n, or their products with θ. Two successors nearly always generate the rest, in O(U²)
//! steps. The degree of the determinant is known beforehand, and so proves that nothing is missing.

use std::ops::RangeInclusive;

use cfinite_poly::Context;
use cfinite_poly::kernel::{Budget, fp};

use super::system::{Shape, System};
use crate::error::Result;
use crate::relation::{Module, Relations};

/// If so many successors leave a module incomplete, it is found from its equations.
const SUCCESSORS: usize = 4;

/// The shapes that some first terms rule out.
pub struct Sieve<'a> {
    by_order: Tower<'a>,
    by_degree: Tower<'a>,
}

impl<'a> Sieve<'a> {
    /// For shapes with up to so many `unknowns`.
    pub fn new(system: System<'a>, unknowns: usize, context: &'a Context) -> Self {
        let tower = |side| Tower { side, system, top: None, least: Vec::new(), context };
        let mut sieve = Self { by_order: tower(Side::Order), by_degree: tower(Side::Degree) };
        sieve.narrow(unknowns);
        sieve
    }

    /// Keeps only the terms that shapes with so many `unknowns` need, on a side that is not begun.
    pub fn narrow(&mut self, unknowns: usize) {
        // A rule of order r has no equation for its first r terms.
        let sides = [(&mut self.by_order, unknowns.isqrt() + 2), (&mut self.by_degree, unknowns)];
        for (tower, highest_order) in sides.into_iter().filter(|side| side.0.top.is_none()) {
            tower.system.terms = fp::head(tower.system.terms, unknowns + highest_order);
        }
    }

    /// The first of the `orders` that is not ruled out at this degree, or else the one after them.
    pub fn first_open(&mut self, orders: RangeInclusive<usize>, degree: usize) -> Result<usize> {
        let (mut first, last) = orders.into_inner();
        if last > degree + 1 {
            return Ok(self.by_degree.least(degree + 2)?.clamp(first, last + 1));
        }
        while first <= last && self.by_order.least(first + 1)? > degree {
            first += 1;
        }
        Ok(first)
    }
}

#[derive(Clone, Copy)]
enum Side {
    /// The columns a(n), a(n−1), …, with polynomials in n.
    Order,
    /// The columns 1, x·f, x·θf, …, with polynomials in x.
    Degree,
}

/// The modules of one side, from two columns up.
struct Tower<'a> {
    side: Side,
    system: System<'a>,
    top: Option<Module>,
    /// The least degree in each.
    least: Vec<usize>,
    context: &'a Context,
}

impl Tower<'_> {
    /// A lower bound on the degree of a relation among `width` columns.
    fn least(&mut self, width: usize) -> Result<usize> {
        let count = self.system.terms.len();
        // Indices that meet modulo the prime would spoil the count of equations.
        while self.least.len() + 2 <= width && (count as u64) < self.system.field.modulus() {
            self.context.report("guessing a holonomic rule", self.least.len() as u64, None)?;
            let next = match &self.top {
                None => self.solved(2)?,
                // Some members are very long if others are true rules, and then little is left to rule out.
                Some(top) if !self.is_balanced(top) => break,
                Some(top) => self.grown(top).map_or_else(|| self.solved(top.width() + 1), Ok)?,
            };
            self.least.push(next.basis().next().map_or(0, |list| (list.len() - 1) / next.width()));
            self.top = Some(next);
        }
        Ok(self.least.get(width - 2).copied().unwrap_or(0))
    }

    /// The greatest degree that is kept: about twice what random terms give.
    fn max_degree(&self, width: usize) -> usize {
        2 * self.system.terms.len() / width + 2
    }

    fn is_balanced(&self, module: &Module) -> bool {
        let longest = module.width() * (self.max_degree(module.width()) + 1);
        module.determinant_degree().is_some() && module.basis().all(|list| list.len() <= longest)
    }

    /// The module from its equations.
    fn solved(&self, width: usize) -> Result<Module> {
        let System { field, terms, .. } = self.system;
        let shape = Shape { order: width - 1, degree: self.max_degree(width) };
        Ok(Module::from(match self.side {
            Side::Order => self.system.relations(shape, self.context)?,
            Side::Degree => {
                let theta = |f: &Vec<u64>| {
                    (0..)
                        .zip(f)
                        .map(|(k, &c): (u64, _)| field.mul(c, k.saturating_sub(1)))
                        .collect()
                };
                let mut series =
                    vec![[&[1], &vec![0; terms.len()][..]].concat(), [&[0], terms].concat()];
                (2..width).for_each(|j| series.push(theta(&series[j - 1])));
                Relations::of_series(field, &series, terms.len() + 1, shape.unknowns())
            }
        }))
    }

    /// The module after `last`, if a few successors complete it.
    fn grown(&self, last: &Module) -> Option<Module> {
        let (mut module, terms) = (last.widened(), self.system.terms);
        let width = module.width();
        // Each equation that is not 0 = 0 raises the degree of the determinant by one.
        let equations = match self.side {
            Side::Order => {
                terms.windows(width).filter(|window| window.iter().any(|&a| a != 0)).count()
            }
            Side::Degree => terms.len() + 1,
        };
        for list in last.basis().take(SUCCESSORS) {
            module.insert(self.successor(list, width));
            if module.determinant_degree() == Some(equations) {
                return Some(module);
            }
        }
        None
    }

    /// The relation among `width` columns that follows from one among a column fewer.
    fn successor(&self, list: &[u64], width: usize) -> Vec<u64> {
        let field = self.system.field;
        let mut next = vec![0; list.len().div_ceil(width - 1) * width];
        let blocks = next.chunks_mut(width).zip(list.chunks(width - 1));
        match self.side {
            // p_(i+1)(n) = p_i(n − 1), by Horner's rule.
            Side::Order => {
                blocks.for_each(|(new, old)| new[1..=old.len()].copy_from_slice(old));
                for done in (0..next.len() - width).step_by(width) {
                    for k in (done..next.len() - width).rev() {
                        next[k] = field.sub(next[k], next[k + width]);
                    }
                }
            }
            // θ − 1 takes q·x·θ^j f to θq·x·θ^j f + q·x·θ^(j+1) f.
            Side::Degree => {
                for (power, (new, old)) in (0..).zip(blocks) {
                    new[2..old.len() + 1].copy_from_slice(&old[1..]);
                    new[0] = field.neg(old[0]);
                    field.add_scaled(new, old, field.reduce_word(power));
                }
            }
        }
        fp::trimmed(next)
    }
}
