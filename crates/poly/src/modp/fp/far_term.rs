//! One far coefficient of a rational series (Bostan and Mori, 2021).

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::mul::{Plan, wants_transform};
use super::{head, invert};
use crate::arith::transform::Shape;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::error::Result;

/// The coefficient of x^`index` in a/b, for any word modulus in which b(0) is a unit.
///
/// Multiplying above and below by b(−x) makes the denominator even, which halves the index.
pub fn far_term(
    field: Field,
    mut a: Vec<u64>,
    b: &[u64],
    index: &BigUint,
    context: &Context,
) -> Result<u64> {
    let (mut b, mut spare) = (b.to_vec(), Vec::new());
    let part = |f: &[u64], parity| f.iter().skip(parity).step_by(2).copied().collect::<Vec<u64>>();
    let negated = |f: Vec<u64>| f.into_iter().map(|c| field.neg(c)).collect::<Vec<u64>>();
    let times_x = |f: Vec<u64>| [vec![0], f].concat();
    for bit in 0..index.bits() {
        context.report("halving the index", bit, Some(index.bits()))?;
        // Coefficients past the index play no part.
        let left = (index.bits() - bit < 24).then(|| (index >> bit).to_usize()).flatten();
        let needed = left.map_or(usize::MAX, |left| left + 1);
        let (top, bottom) = (head(&a, needed), head(&b, needed));
        if !wants_transform(field, top.len().max(bottom.len()) / 2) {
            a.truncate(needed);
            b.truncate(needed);
            halve_naive(field, [&mut a, &mut b], index.bit(bit), &mut spare);
            continue;
        }
        let length = (top.len() + bottom.len()).div_ceil(2).max(bottom.len());
        let plan = Plan::new(field, Shape::truncated(length + 1));
        let (even, minus_odd) =
            (plan.forward(&part(bottom, 0)), plan.forward(&negated(part(bottom, 1))));
        let (with_even, with_odd) = match index.bit(bit) {
            true => (part(top, 1), part(top, 0)),
            false => (part(top, 0), times_x(part(top, 1))),
        };
        // Each list is freed as soon as it is used, to keep the peak of memory down.
        drop(a);
        let [with_even, with_odd] = [with_even, with_odd].map(|f| plan.forward(&f));
        a = plan.sum_of_products([&with_even, &even, &with_odd, &minus_odd], 0..length);
        drop((with_even, with_odd));
        let x_odd = plan.forward(&times_x(part(bottom, 1)));
        b = plan.sum_of_products([&even, &even, &x_odd, &minus_odd], 0..bottom.len());
    }
    Ok(field.mul(a.first().copied().unwrap_or(0), invert(field, b[0])))
}

/// One halving, pair by pair: the odd or even part of a(x)·b(−x), over the even part of b(x)·b(−x).
fn halve_naive(field: Field, [a, b]: [&mut Vec<u64>; 2], is_odd: bool, spare: &mut Vec<u64>) {
    let degree = b.len() - 1;
    spare.clear();
    spare.extend(b.iter().enumerate().map(|(k, &c)| if k % 2 == 1 { field.neg(c) } else { c }));
    for (f, parity) in [(a, usize::from(is_odd)), (b, 0)] {
        for power in (parity..f.len() + degree).step_by(2) {
            let first = power.saturating_sub(degree);
            let sum = field.dot_reversed(&f[first..], &spare[..=power - first]);
            spare.push(sum);
        }
        f.clear();
        f.extend(spare.drain(degree + 1..));
    }
}
