//! Pollard's rho method, with Brent's search for the cycle (1980).
//!
//! The walk x ↦ x² + shift repeats modulo a prime p of n after about √p steps, and p then divides
//! the difference of two of its points.

use num_bigint::BigInt;
use num_integer::Integer;

use crate::arith::integer;
use crate::arith::word::Field;

/// So many differences are multiplied together for one gcd.
const BATCH: u64 = 128;

/// A proper divisor of a composite word.
pub(super) fn word_divisor(n: u64) -> u64 {
    let root = n.isqrt();
    if root * root == n {
        return root;
    }
    let field = Field::new(n);
    let attempt = |shift| {
        let step = |&x: &u64| field.add(field.mul(x, x), shift);
        let absorb = |&product: &u64, &x: &u64, &y: &u64| field.mul(product, field.sub(x, y));
        walk(&n, u64::MAX, step, absorb, |value| value.gcd(&n))
    };
    (1..n).find_map(attempt).expect("some walk closes modulo one prime before the others")
}

/// A proper divisor of `n`, if the walk with this `shift` finds one within `steps` steps.
pub fn rho_divisor(n: &BigInt, shift: u64, steps: u64) -> Option<BigInt> {
    let step = |x: &BigInt| integer::modulo(&(x * x + shift), n);
    let absorb =
        |product: &BigInt, x: &BigInt, y: &BigInt| integer::modulo(&(product * (x - y)), n);
    walk(n, steps, step, absorb, |value| integer::gcd(value, n))
}

/// `absorb(product, x, y)` is product·(x − y) modulo n, and `common` is the gcd with n.
fn walk<T: Clone + PartialEq + From<u8>>(
    n: &T,
    steps: u64,
    step: impl Fn(&T) -> T,
    absorb: impl Fn(&T, &T, &T) -> T,
    common: impl Fn(&T) -> T,
) -> Option<T> {
    let (one, mut point) = (T::from(1), T::from(2));
    // The anchor is the point at the last power of two.
    let (mut anchor, mut done) = (point.clone(), 1u64);
    while done < steps {
        if done.is_power_of_two() {
            anchor = point.clone();
        }
        let (start, count, mut product) = (point.clone(), done.min(BATCH), one.clone());
        for _ in 0..count {
            point = step(&point);
            product = absorb(&product, &point, &anchor);
        }
        if common(&product) != one {
            // The batch may hold every prime of n, so its differences are taken one by one.
            let points = std::iter::successors(Some(step(&start)), |point| Some(step(point)));
            let mut divisors = points.map(|point| common(&absorb(&one, &point, &anchor)));
            return divisors.find(|divisor| *divisor != one).filter(|divisor| divisor != n);
        }
        done += count;
    }
    None
}
