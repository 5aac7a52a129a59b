//! Coefficients of logarithmic derivatives, which are small for true factors and add up over
//! modular ones (Belabas, van Hoeij, Klüners and Steel).

use num_bigint::BigInt;
use num_traits::Zero;

use super::hensel::Lifted;
use crate::arith::integer;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

/// The coefficients of f·θg/g for each modular factor g, from x^1 up to the middle.
///
/// The other end of the logarithmic derivative is this end for the reversed polynomials.
pub struct End {
    f: ZPoly,
    log2_coefficients: Vec<f64>,
    /// The modular factors, each scaled to begin with 1.
    factors: Vec<ZPoly>,
    modulus: BigInt,
    /// The columns so far, after the zero one of x^0.
    columns: Vec<Vec<BigInt>>,
    next_bound: f64,
}

impl End {
    /// Both ends of `f`, whose constant term the prime does not divide.
    pub fn both(f: &ZPoly, lifted: &Lifted) -> [Self; 2] {
        let low = lifted.factors().map(|g| lifted.divide(g, g.coefficient(0))).collect();
        let high = lifted.factors().map(|g| g.reversed(g.len())).collect();
        [(f.clone(), low), (f.reversed(f.len()), high)].map(|(f, factors): (_, Vec<_>)| {
            let log2_coefficients: Vec<_> = f.coefficients().iter().map(integer::log2).collect();
            Self {
                next_bound: log2_bound(&log2_coefficients, 1),
                columns: vec![vec![BigInt::ZERO; factors.len()]],
                modulus: lifted.modulus().clone(),
                log2_coefficients,
                factors,
                f,
            }
        })
    }

    /// A bound on log2 of the next coefficient for any true factor; infinite past the middle.
    pub fn next_bound(&self) -> f64 {
        self.next_bound
    }

    /// The next coefficient for each modular factor.
    pub fn advance(&mut self, meter: &Meter) -> Result<&[BigInt]> {
        let j = self.columns.len();
        let products: usize = self.factors.iter().map(|g| g.len().min(j) + 2).sum();
        meter.charge(cost::recombination_column(products, self.modulus.bits(), self.f.len()))?;
        // Compare the coefficients of x^j in c·g = f·θg.
        let coefficient = |(index, g): (usize, &ZPoly)| {
            let terms = g.coefficients().iter().enumerate().take(j + 1).skip(1);
            let terms = terms.filter(|(_, c)| !c.is_zero()).map(|(k, c)| {
                integer::mul(c, &(self.f.coefficient(j - k) * k - &self.columns[j - k][index]))
            });
            integer::modulo(&terms.sum(), &self.modulus)
        };
        self.columns.push(self.factors.iter().enumerate().map(coefficient).collect());
        let past_middle = 2 * (j + 1) > self.f.len();
        self.next_bound =
            if past_middle { f64::INFINITY } else { log2_bound(&self.log2_coefficients, j + 1) };
        Ok(&self.columns[j])
    }
}

/// Bounds log2 of the coefficient of x^`j` in f·θg/g, for every complex factor g of f.
///
/// A factor 1 − αx contributes −Σ_{k<j} f_k·α^(j−k), which equals Σ_{k≥j} f_k·α^(j−k) since
/// f(1/α) = 0. In absolute terms the first sum grows with |α| and the second shrinks. So whatever
/// r is, the larger of the two at r bounds every contribution; bisection finds the best r.
pub fn log2_bound(log2_coefficients: &[f64], j: usize) -> f64 {
    let largest_terms = |log2_r: f64| {
        [0..j, j..log2_coefficients.len()].map(|powers| {
            let terms = powers.map(|k| log2_coefficients[k] + (j as f64 - k as f64) * log2_r);
            terms.fold(f64::NEG_INFINITY, f64::max)
        })
    };
    let mut step = log2_coefficients.iter().copied().fold(1.0, f64::max);
    let (mut log2_r, mut best) = (0.0, f64::INFINITY);
    let length = log2_coefficients.len() as f64;
    while step * length > 0.25 {
        let [growing, shrinking] = largest_terms(log2_r);
        best = best.min(growing.max(shrinking));
        step /= 2.0;
        log2_r += if growing < shrinking { step } else { -step };
    }
    // There are fewer than `length` roots, and terms in a sum. One bit more covers rounding.
    best + 2.0 * length.log2() + 1.0
}
