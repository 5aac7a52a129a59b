//! Composition and reversion modulo a prime.

use crate::arith::word::Field;
use crate::modp::fp;

/// `count` terms of f(g) modulo a prime, for g(0) = 0 (Kinoshita and Li, 2024).
///
/// They are the coefficient of y^0 in f(1/y)/(1 − y·g(x)).
pub fn compose_mod(field: Field, f: &[u64], g: &[u64], count: usize) -> Vec<u64> {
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

/// `count` terms of the reversion of g = x + … modulo a prime, by Newton's step
/// r − (g(r) − x)·r'/g(r)'.
pub fn revert_mod(field: Field, g: &[u64], count: usize) -> Vec<u64> {
    if count <= 2 {
        return vec![0, 1];
    }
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
