//! How much a rule that fits tells about the terms, judged modulo a prime.
//!
//! Counting equations is not enough. A polynomial coefficient can put a root on each jump of a step
//! function or on a mistyped term, and it spends nothing on a window of terms that it has met before.

use cfinite_poly::kernel::{Field, fp};
use itertools::Itertools;

use super::system::{Shape, System};

/// A rule that leaves more of the given terms undetermined has only dodged them.
const MAX_UNDETERMINED: usize = 2;

/// A rule whose coefficients have no common factor, and what speaks for it.
pub struct Evidence {
    pub shape: Shape,
    /// The coefficients, in the order that [`System`] uses. The last is 1.
    pub rule: Vec<u64>,
    /// The first terms that the rule does not reach.
    pub skipped: usize,
    pub spare_equations: usize,
}

/// Weighs a `rule` that fits all the terms. There is no evidence if it does not determine them.
pub fn weigh(system: System, order: usize, rule: &[u64]) -> Option<Evidence> {
    let (field, count) = (system.field, system.terms.len());
    let polynomials = without_common_factor(field, order, rule);
    // Modulo a small prime the indices repeat, and each root with them.
    let indices = (order..count).take(field.modulus().try_into().unwrap_or(usize::MAX));
    let is_root = |&position: &usize| value(field, &polynomials[0], system.point(position)) == 0;
    if polynomials[0].is_empty() || indices.filter(is_root).count() > MAX_UNDETERMINED {
        return None;
    }
    let (given, rule) = (rule, interleaved(&polynomials));
    let shape = Shape::of(order, &rule);
    let fails = |&position: &usize| field.dot(&rule, &system.equation(shape, position)) != 0;
    // Only the loss of a factor can make the rule fail.
    let doubtful = if rule.len() < given.len() { order..count } else { 0..0 };
    let failures: Vec<usize> = doubtful.filter(fails).collect();
    let skipped = failures.last().map_or(0, |last| last + 1 - order);
    let lags: Vec<usize> = (0..=order).filter(|&lag| !polynomials[lag].is_empty()).collect();
    // Constant coefficients that never fail are a C-finite rule, whose terms may well repeat.
    let repeats = if shape.degree == 0 && skipped == 0 { usize::MAX } else { shape.degree + 1 };
    let tail = system.after(skipped);
    let all = (tail.terms.len() - order + 1).saturating_sub(shape.unknowns());
    let telling = telling_equations(tail, order, &lags, repeats) + 1;
    let spare = all.min(telling.saturating_sub(lags.len() * (shape.degree + 1)));
    Some(Evidence { shape, rule, skipped, spare_equations: spare.saturating_sub(failures.len()) })
}

/// The polynomials p_0..p_r of a nonzero rule, over their monic gcd.
fn without_common_factor(field: Field, order: usize, rule: &[u64]) -> Vec<Vec<u64>> {
    let polynomial = |lag| fp::trimmed(rule.iter().skip(lag).step_by(order + 1).copied().collect());
    let polynomials: Vec<Vec<u64>> = (0..=order).map(polynomial).collect();
    let mut common = Vec::new();
    for p in &polynomials {
        common = fp::gcd(field, &common, p);
        if common.len() == 1 {
            return polynomials;
        }
    }
    let common = fp::monic(field, &common);
    polynomials.iter().map(|p| fp::trimmed(fp::div_rem(field, p, &common).0)).collect()
}

fn interleaved(polynomials: &[Vec<u64>]) -> Vec<u64> {
    let length = polynomials.iter().map(Vec::len).max().unwrap_or(0);
    let row = |power| polynomials.iter().map(move |p| p.get(power).copied().unwrap_or(0));
    fp::trimmed((0..length).flat_map(row).collect())
}

fn value(field: Field, p: &[u64], n: u64) -> u64 {
    p.iter().rev().fold(0, |value, &c| field.add(field.mul(value, n), c))
}

/// The equations whose terms at the `lags` are not all zero. Of those whose terms are equal up to
/// scale only `repeats` count: they are values of one polynomial in n.
fn telling_equations(system: System, order: usize, lags: &[usize], repeats: usize) -> usize {
    let field = system.field;
    let window = |position: usize| lags.iter().map(move |lag| system.terms[position - lag]);
    let leading = |position| Some((position, window(position).find(|&term| term != 0)?));
    let (positions, leading): (Vec<_>, Vec<_>) =
        (order..system.terms.len()).filter_map(leading).unzip();
    let mut scaled = Vec::with_capacity(positions.len() * lags.len());
    for (position, inverse) in positions.into_iter().zip(inverses(field, &leading)) {
        scaled.extend(window(position).map(|term| field.mul(term, inverse)));
    }
    let windows = scaled.chunks(lags.len()).sorted_unstable();
    windows.dedup_with_count().map(|(count, _)| count.min(repeats)).sum()
}

/// The inverses of nonzero residues, from that of their product (Montgomery, 1987).
fn inverses(field: Field, units: &[u64]) -> Vec<u64> {
    let mut product = 1;
    let mut found = Vec::with_capacity(units.len());
    for &unit in units {
        found.push(product);
        product = field.mul(product, unit);
    }
    let mut inverse = field.inv(product).expect("the modulus is prime");
    for (earlier, &unit) in found.iter_mut().zip(units).rev() {
        (*earlier, inverse) = (field.mul(*earlier, inverse), field.mul(inverse, unit));
    }
    found
}
