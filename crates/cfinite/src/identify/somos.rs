//! Polynomial recurrences with constant coefficients, such as Somos's.

use itertools::Itertools;

use super::CandidateKind;
use super::puzzle::{Fit, Puzzle};
use super::recurrence::{Frame, Monomial, NEWEST, Point, Reference, Rule, continuation, shifted};
use crate::error::Result;

const MAX_ORDER: i64 = 9;
/// The degree of the general shapes, and their greatest order.
const GENERAL_SHAPES: [(usize, i64); 3] = [(2, 5), (3, 3), (4, 2)];
/// A polynomial can list the few windows that small terms have, so it needs more than other kinds.
const BITS_PER_SPARE_TERM: f64 = 5.0;

/// All terms after the first `order`. The reference `[i, 0]` is a(n − i).
struct Line {
    offset: i64,
    order: i64,
}

impl Frame for Line {
    fn point(&self, position: usize) -> Option<Point> {
        (position as i64 >= self.order).then(|| [self.offset + position as i64, 0])
    }

    fn position(&self, [n, _]: Point, [lag, _]: Reference) -> Option<usize> {
        Some((n - self.offset - lag) as usize)
    }

    fn name(&self, [lag, _]: Reference) -> String {
        format!("a({})", shifted("n", -lag))
    }

    fn range(&self, [n, _]: Point) -> String {
        format!("n >= {n}")
    }
}

/// The products of `degree` terms up to an `order` that are linear in the newest.
fn products(order: i64, degree: usize) -> impl Iterator<Item = Monomial> {
    let products = (0..=order).map(|lag| [lag, 0]).combinations_with_replacement(degree);
    products.filter(|terms| terms.get(1) != Some(&NEWEST)).map(|terms| Monomial::new([0, 0], terms))
}

pub fn fit(puzzle: &Puzzle) -> Result<Option<Fit>> {
    let mut shapes: Vec<(i64, Vec<Monomial>)> = Vec::new();
    for order in 1..=MAX_ORDER {
        // Somos's own: a(n)·a(n−r) by the products a(n−i)·a(n−r+i), and then by single terms.
        let is_balanced = |product: &Monomial| product.terms[0][0] + product.terms[1][0] == order;
        let balanced = products(order, 2).filter(is_balanced);
        shapes
            .push((order, balanced.chain(products(order, 0)).chain(products(order, 1)).collect()));
        for (degree, _) in GENERAL_SHAPES.into_iter().filter(|shape| order <= shape.1) {
            shapes.push((order, products(order, degree).collect()));
            shapes.push((order, (0..=degree).flat_map(|degree| products(order, degree)).collect()));
        }
    }
    for (order, shape) in shapes {
        let line = Line { offset: puzzle.offset, order };
        if let Some(rule) = Rule::find(puzzle, line, &shape)?
            && rule.evidence.bits >= BITS_PER_SPARE_TERM * rule.evidence.spare as f64
            && let Some(next_terms) = continuation(puzzle, &[&rule])
        {
            let (formula, evidence) = (rule.equation(), rule.evidence);
            return Ok(Some(Fit { kind: CandidateKind::Somos, formula, evidence, next_terms }));
        }
    }
    Ok(None)
}
