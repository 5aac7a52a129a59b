//! Values at many points, and back (Bostan, Lecerf and Schost, *Tellegen's principle into
//! practice*, 2003).

use super::mul::mul_window;
use super::series::series_div;
use super::{add, derivative, reversed, trimmed, try_invert};
use crate::arith::word::Field;
use crate::base::error::Result;
use crate::base::tuning::FP_POINT_TREE_MIN_LEN;

/// f(`point`), by Horner's rule.
pub fn evaluate(field: Field, f: &[u64], point: u64) -> u64 {
    f.iter().rev().fold(0, |sum, &c| field.add(field.mul(sum, point), c))
}

/// The value at each point.
pub fn evaluate_many(field: Field, f: &[u64], points: &[u64]) -> Vec<u64> {
    if f.len().min(points.len()) < FP_POINT_TREE_MIN_LEN {
        // Horner's rule at all points side by side, so that no product waits for another.
        let mut values = vec![0; points.len()];
        for &c in f.iter().rev() {
            values.iter_mut().zip(points).for_each(|(v, &x)| *v = field.add(field.mul(*v, x), c));
        }
        return values;
    }
    points.chunks(f.len()).flat_map(|points| Tree::new(field, points).values(field, f)).collect()
}

/// The polynomial of least degree with these `values`, by Lagrange's formula. It fails unless the
/// differences of the points are units.
pub fn interpolate(field: Field, points: &[u64], values: &[u64]) -> Result<Vec<u64>> {
    if points.is_empty() {
        return Ok(Vec::new());
    }
    let tree = Tree::new(field, points);
    let slopes = tree.values(field, &derivative(field, &reversed(&tree.product)));
    let weight = |(&value, slope)| Ok(field.mul(value, try_invert(field, slope)?));
    let weights = values.iter().zip(slopes).map(weight).collect::<Result<Vec<_>>>()?;
    let mut numerator = tree.numerator(field, &weights);
    numerator.resize(points.len(), 0);
    Ok(trimmed(reversed(&numerator)))
}

/// The products of 1 − a·x over some points a, over each half of them, and so on.
struct Tree {
    /// One coefficient more than there are points.
    product: Vec<u64>,
    halves: Option<Box<[Tree; 2]>>,
}

impl Tree {
    /// For at least one point.
    fn new(field: Field, points: &[u64]) -> Self {
        if let [point] = points {
            return Self { product: vec![1, field.neg(*point)], halves: None };
        }
        let (left, right) = points.split_at(points.len() / 2);
        let [left, right] = [left, right].map(|half| Self::new(field, half));
        let product = mul_window(field, &left.product, &right.product, 0..points.len() + 1);
        Self { product, halves: Some(Box::new([left, right])) }
    }

    fn count(&self) -> usize {
        self.product.len() - 1
    }

    /// For f of degree n, f(a) is the coefficient of x^n in x^n·f(1/x)/(1 − a·x).
    fn values(&self, field: Field, f: &[u64]) -> Vec<u64> {
        let length = f.len().max(self.count());
        let numerator = [vec![0; length - f.len()], reversed(f)].concat();
        let series = series_div(field, &numerator, &self.product, length);
        let mut values = Vec::with_capacity(self.count());
        self.descend(field, &series[length - self.count()..], &mut values);
        values
    }

    /// `tail` has the last terms of that series over this product, one for each point. Times the
    /// product of one half, it gives those for the other.
    fn descend(&self, field: Field, tail: &[u64], values: &mut Vec<u64>) {
        let Some([left, right]) = self.halves.as_deref() else { return values.push(tail[0]) };
        for (half, other) in [(left, right), (right, left)] {
            let tail = mul_window(field, tail, &other.product, other.count()..self.count());
            half.descend(field, &tail, values);
        }
    }

    /// The numerator of Σ weight/(1 − a·x), over the product.
    fn numerator(&self, field: Field, weights: &[u64]) -> Vec<u64> {
        let Some([left, right]) = self.halves.as_deref() else { return weights.to_vec() };
        let part = |half: &Self, weights, other: &Self| {
            mul_window(field, &half.numerator(field, weights), &other.product, 0..self.count())
        };
        let (first, second) = weights.split_at(left.count());
        add(field, &part(left, first, right), &part(right, second, left))
    }
}
