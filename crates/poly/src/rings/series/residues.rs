//! Composition and reversion modulo a prime.

use crate::arith::word::Field;
use crate::base::tuning::{COMPOSITION_BY_POWERS_MAX_LEN, REVERSION_BY_POWERS_MAX_LEN};
use crate::modp::fp;

/// `count` terms of f(g) modulo a prime, for g(0) = 0.
pub fn compose_mod(field: Field, f: &[u64], g: &[u64], count: usize) -> Vec<u64> {
    let is_short = f.len().min(count) <= COMPOSITION_BY_POWERS_MAX_LEN;
    (if is_short { compose_by_powers } else { compose_by_halving })(field, f, g, count)
}

/// Horner's rule in a power of g, whose coefficients are sums of the lower powers (Brent and Kung,
/// 1978).
pub fn compose_by_powers(field: Field, f: &[u64], g: &[u64], count: usize) -> Vec<u64> {
    let (f, mut g) = (fp::head(f, count), g.to_vec());
    g.resize(count, 0);
    let (block, times_g) = (f.len().isqrt().max(1), fp::multiplier(field, &g));
    let mut powers = vec![vec![1], g];
    (1..block).for_each(|k| powers.push(times_g(&powers[k])));
    let (leap, mut sum) = (fp::multiplier(field, &powers[block]), Vec::new());
    for part in f.chunks(block).rev() {
        sum = if sum.is_empty() { vec![0; count] } else { leap(&sum) };
        part.iter().zip(&powers).for_each(|(&c, power)| field.add_scaled(&mut sum, power, c));
    }
    sum.resize(count, 0);
    sum
}

/// The coefficient of y^0 in f(1/y)/(1 − y·g(x)) (Kinoshita and Li, 2024).
pub fn compose_by_halving(field: Field, f: &[u64], g: &[u64], count: usize) -> Vec<u64> {
    let mut rows = vec![0; 2 * count];
    rows[0] = 1;
    rows.chunks_mut(2).zip(g).for_each(|(row, &c)| row[1] = field.neg(c));
    window_of_quotient(field, f, &rows, 1)
}

/// The coefficients of y^(1−`degree`) to y^0 in f(1/y)/Q(x, y), where Q(0, y) = 1. Both Q, of that
/// degree in y, and the result are tables with a row for each power of x.
///
/// If Q = E(x²) + x·O(x²), then 1/Q = (E − x·O)/(E² − x²·O²), whose denominator has half the rows.
fn window_of_quotient(field: Field, f: &[u64], q: &[u64], degree: usize) -> Vec<u64> {
    let rows = q.len() / (degree + 1);
    if rows == 1 {
        return (0..degree).rev().map(|power| f.get(power).copied().unwrap_or(0)).collect();
    }
    let half = rows.div_ceil(2);
    // Kronecker's substitution, for every second row: x = y^`stride`.
    let spread = |first: usize, stride: usize| {
        let mut line = vec![0; half * stride];
        for (slot, row) in line.chunks_mut(stride).zip(q.chunks(degree + 1).skip(first).step_by(2))
        {
            slot[..=degree].copy_from_slice(row);
        }
        line
    };
    let stride = 2 * degree + 1;
    let square = |first: usize| {
        let line = spread(first, stride);
        fp::mul_window(field, &line, &line, 0..line.len())
    };
    let mut next = square(0);
    next[stride..].iter_mut().zip(square(1)).for_each(|(even, odd)| *even = field.sub(*even, odd));
    let upper = window_of_quotient(field, f, &next, 2 * degree);
    // A row of these products spills into the lower half of the next, which is not wanted.
    let [even, odd] = [0, 1]
        .map(|first| fp::mul_window(field, &upper, &spread(first, 2 * degree), 0..upper.len()));
    let mut window = Vec::with_capacity((rows + 1) * degree);
    for (even, odd) in even.chunks(2 * degree).zip(odd.chunks(2 * degree)) {
        window.extend_from_slice(&even[degree..]);
        window.extend(odd[degree..].iter().map(|&c| field.neg(c)));
    }
    window.truncate(rows * degree);
    window
}

/// `count` terms of the reversion of g = x + … modulo a prime.
pub fn revert_mod(field: Field, g: &[u64], count: usize) -> Vec<u64> {
    if count <= REVERSION_BY_POWERS_MAX_LEN {
        return revert_by_powers(field, g, count);
    }
    revert_by_newton(field, g, count)
}

/// By Lagrange's formula, coefficient k is that of x^(k−1) in (x/g)^k, over k. That is a dot product
/// of two among 2√`count` powers (Johansson, 2015). The prime exceeds `count`.
pub fn revert_by_powers(field: Field, g: &[u64], count: usize) -> Vec<u64> {
    let (length, block) = (count - 1, count.isqrt());
    let base = fp::series_div(field, &[1], &g[1..], length);
    let times_base = fp::multiplier(field, &base);
    let mut small = vec![base];
    (1..block).for_each(|k| small.push(times_base(&small[k - 1])));
    let mut slopes: Vec<u64> = (0..block.min(length)).map(|k| small[k][k]).collect();
    let (leap, mut large) = (fp::multiplier(field, &small[block - 1]), small[block - 1].clone());
    while slopes.len() < length {
        for (power, last) in small.iter().zip(slopes.len()..length) {
            slopes.push(field.dot_reversed(&large, &power[..=last]));
        }
        if slopes.len() < length {
            large = leap(&large);
        }
    }
    fp::integral(field, &slopes).expect("the prime exceeds the count")
}

/// By Newton's step r − (g(r) − x)·r'/g(r)', for at least three terms.
pub fn revert_by_newton(field: Field, g: &[u64], count: usize) -> Vec<u64> {
    // An error of order x^k becomes one of order x^(2k).
    let known = count.div_ceil(2);
    let mut r = revert_mod(field, g, known);
    let composed = compose_mod(field, g, &r, count);
    let [slope, total] = [&r, &composed].map(|f| fp::derivative(field, f));
    let ratio = fp::series_div(field, &slope, &total, count - known);
    let step = fp::mul_window(field, &composed[known..], &ratio, 0..count - known);
    r.extend(step.into_iter().map(|c| field.neg(c)));
    r
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check;

    #[test]
    fn all_ways_agree_with_the_composition_of_polynomials() {
        check(100, |random| {
            let (field, count) = (Field::new(crate::lift::prime(0)), 3 + random.below(70));
            let lengths = [random.below(count + 5), random.below(count)];
            let [f, tail] = lengths.map(|length| {
                Vec::from_iter((0..length).map(|_| field.reduce_word(random.word())))
            });
            let g = [&[0, 1], &tail[..]].concat();
            let composed = |f: &[u64], g: &[u64]| {
                let mut whole = fp::compose(field, f, g);
                whole.resize(count, 0);
                whole
            };
            assert_eq!(compose_by_powers(field, &f, &g, count), composed(&f, &g));
            assert_eq!(compose_by_halving(field, &f, &g, count), composed(&f, &g));
            let reverted = revert_by_powers(field, &g, count);
            assert_eq!(fp::trimmed(composed(&g, &reverted)), [0, 1]);
            assert_eq!(revert_by_newton(field, &g, count), reverted);
        });
    }
}
