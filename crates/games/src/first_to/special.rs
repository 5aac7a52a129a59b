//! The Beta law in floating point.

use std::f64::consts::TAU;

/// Below this, Stirling's series is not yet good to double precision.
const STIRLING_MIN: f64 = 20.0;
/// The standard deviations either side of the mean that an integral covers.
const SPREAD: f64 = 40.0;
/// The panels of an integral on each side of 1/2.
const PANELS: u32 = 2000;

/// ln Γ(x) less Stirling's (x − ½)·ln x − x + ½·ln 2π.
fn stirling_remainder(x: f64) -> f64 {
    if x < STIRLING_MIN {
        return stirling_remainder(x + 1.0) + (x + 0.5) * x.recip().ln_1p() - 1.0;
    }
    let y = (x * x).recip();
    (1.0 / 12.0 - y * (1.0 / 360.0 - y * (1.0 / 1260.0 - y / 1680.0))) / x
}

/// The density of Beta(a, b) at x = 1 − y, for positive x and y.
///
/// It is taken relative to the mean, since logarithms of Γ would cancel for large a and b.
pub(super) fn beta_density(a: f64, b: f64, x: f64, y: f64) -> f64 {
    let (mean, rest) = (a / (a + b), b / (a + b));
    let excess = if mean < rest { x - mean } else { rest - y };
    let log_ratio = |value: f64, centre: f64, excess: f64| {
        if 2.0 * excess.abs() < centre { (excess / centre).ln_1p() } else { (value / centre).ln() }
    };
    let remainders = stirling_remainder(a + b) - stirling_remainder(a) - stirling_remainder(b);
    let shape = a * log_ratio(x, mean, excess) + b * log_ratio(y, rest, -excess);
    (shape + remainders - x.ln() - y.ln()).exp() * (a * rest / TAU).sqrt()
}

/// The mean of `f(x)` for x of law Beta(a, b), where a ≤ b and `f` is smooth either side of 1/2.
///
/// Uses Gauss's rule of two points, which never meets the ends.
pub(super) fn beta_mean(a: f64, b: f64, f: impl Fn(f64) -> f64) -> f64 {
    let mean = a / (a + b);
    let reach = SPREAD * (mean * (1.0 - mean) / (a + b + 1.0)).sqrt();
    let (low, high) = ((mean - reach).max(0.0), (mean + reach).min(1.0));
    let middle = high.min(0.5);
    let node = 0.5 / 3f64.sqrt();
    let (mut sum, mut mass) = (0.0, 0.0);
    for (from, to) in [(low, middle), (middle, high)] {
        let width = (to - from) / f64::from(PANELS);
        for place in (0..PANELS).flat_map(|i| [0.5 - node, 0.5 + node].map(|t| f64::from(i) + t)) {
            let x = from + width * place;
            let weight = width * beta_density(a, b, x, 1.0 - x);
            sum += weight * f(x);
            mass += weight;
        }
    }
    sum / mass
}
