//! Disjoint discs round the complex roots of an irreducible polynomial.
//!
//! For d distinct points z_i, let W_i = f(z_i)/(leading coefficient·Π_(j≠i) (z_i − z_j)). Taking
//! z_i − W_i for z_i is Weierstrass's iteration. If the discs of radius d·|W_i| round the points
//! are disjoint, each holds one root, by Gershgorin's theorem on a matrix whose eigenvalues they are.

use cfinite_poly::kernel::{Budget, Cost, Reshape, integer};
use cfinite_poly::{Context, ZPoly};
use itertools::Itertools;
use num_integer::Integer;
use num_traits::Zero;

use super::Disc;
use crate::cost;
use crate::error::Result;

/// The sweeps at one precision, beyond one for each root and each bit. Points close in on a
/// cluster of roots by a constant factor a sweep.
const SPARE_SWEEPS: u64 = 40;
/// Turns the first points off the real axis, which the iteration would never leave.
const SKEW: f64 = 0.137;

/// Approximations to the roots of `polynomial`, which improve as precision rises.
pub struct RootFinder {
    polynomial: ZPoly,
    points: Vec<Disc>,
    spent: Cost,
}

impl RootFinder {
    /// For a polynomial whose roots are the primitive roots of unity of this `order`, if any.
    pub fn new(polynomial: ZPoly, order: Option<usize>) -> Self {
        let points = match order {
            Some(order) => (0..order)
                .filter(|k| k.gcd(&order) == 1)
                .map(|k| Disc::polar(0.0, k as f64 / order as f64, 0))
                .collect(),
            None => first_points(&polynomial),
        };
        Self { polynomial, points, spent: Cost::default() }
    }

    /// A disc for each root, centred on the real axis exactly if its root is real, and otherwise
    /// clear of that axis. None if the precision does not part the roots.
    pub fn isolate(&mut self, precision: u64, context: &Context) -> Result<Option<Vec<Disc>>> {
        let degree = self.points.len();
        let coefficients = self.polynomial.coefficients().iter().rev();
        let coefficients = coefficients.map(|c| Disc::integer(c.clone(), precision)).collect_vec();
        self.points = self.points.iter().map(|point| point.centre(precision)).collect();
        let mut moving = (0..degree).collect_vec();
        for sweep in 0..SPARE_SWEEPS + precision + degree as u64 {
            self.spent = self.spent + cost::root_sweep(moving.len(), degree, precision);
            context.admit(self.spent + cost::root_sweep(degree, degree, precision))?;
            context.report("locating characteristic roots", sweep, None)?;
            moving.retain(|&i| self.improve(i, &coefficients, precision));
            if moving.is_empty() {
                break;
            }
        }
        let enclose = |i: usize| {
            let error = &self.correction(i, &coefficients)? * &Disc::integer(degree, precision);
            let disc = &self.points[i] + &error.spun();
            Some(disc.on_real_axis().unwrap_or(disc))
        };
        let discs: Option<Vec<_>> = (0..degree).map(enclose).collect();
        Ok(discs.filter(|all| all.iter().array_combinations().all(|[a, b]| !(a - b).may_be_zero())))
    }

    /// Moves a point, and tells whether the precision lets it move again.
    fn improve(&mut self, i: usize, coefficients: &[Disc], precision: u64) -> bool {
        let Some(step) = self.correction(i, coefficients) else { return false };
        if step.may_be_zero() {
            return false;
        }
        let point = (&self.points[i] - &step.centre(precision)).centre(precision);
        let last_bits = point.ceiling().map(|top| top - i128::from(precision) + 4);
        self.points[i] = point;
        step.ceiling() > last_bits
    }

    /// W_i, from the coefficients in falling order.
    fn correction(&self, i: usize, coefficients: &[Disc]) -> Option<Disc> {
        let point = &self.points[i];
        let value = coefficients.iter().fold(Disc::default(), |value, c| &(&value * point) + c);
        let others = self.points.iter().enumerate().filter(|&(j, _)| j != i);
        let slope = others.fold(coefficients[0].clone(), |all, (_, other)| &all * &(point - other));
        Some(&value * &slope.recip()?)
    }
}

/// Points on circles: each edge of the upper hull of the (k, log |c_k|) stands for as many roots as
/// it is long, of about the modulus that its slope gives (the Newton polygon).
fn first_points(f: &ZPoly) -> Vec<Disc> {
    let slope = |a: (usize, f64), b: (usize, f64)| (b.1 - a.1) / (b.0 - a.0) as f64;
    let mut hull: Vec<(usize, f64)> = Vec::new();
    for (power, c) in f.coefficients().iter().enumerate().filter(|(_, c)| !c.is_zero()) {
        let corner = (power, integer::log2(c));
        while matches!(hull[..], [.., a, b] if slope(a, b) <= slope(b, corner)) {
            hull.pop();
        }
        hull.push(corner);
    }
    let circle = |(a, b): ((usize, f64), (usize, f64))| {
        let (count, start) = ((b.0 - a.0) as f64, a.0 as f64 / f.length() as f64);
        (0..b.0 - a.0).map(move |k| Disc::polar(-slope(a, b), start + (k as f64 + SKEW) / count, 0))
    };
    hull.into_iter().tuple_windows().flat_map(circle).collect()
}
