//! Square-free parts and cyclotomic factors.

use itertools::Itertools;

use super::{expand, z};
use crate::base::context::Context;
use crate::factor::cyclotomic::divisors;
use crate::factor::{cyclotomic, split_cyclotomic};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;
use crate::testing::check;

#[test]
fn square_free_parts_are_coprime_and_multiply_back() {
    check(200, |random| {
        let power = |_| {
            let length = 1 + random.below(4);
            (random.zpoly(length, 5), 1 + random.below(4))
        };
        let f = expand(&(0..3).map(power).collect_vec()).inflated(1 + random.below(3));
        let parts = f.square_free_parts().unwrap();
        assert_eq!(expand(&parts), f.primitive_part());
        assert!(parts.is_sorted_by(|a, b| a.1 < b.1));
        assert!(parts.iter().all(|(g, _)| g.len() > 1 && *g == g.primitive_part()));
        let radical = parts.iter().fold(ZPoly::one(), |product, (g, _)| product * g);
        assert!(radical.gcd(&radical.derivative()).is_one());
    });
    assert_eq!(ZPoly::zero().square_free_parts(), Ok(vec![]));
}

#[test]
fn cyclotomic_polynomials_multiply_to_binomials() {
    for n in (1..=64).chain([105, 210, 385]) {
        let factors = divisors(n).into_iter().map(|d| (cyclotomic(d), 1)).collect_vec();
        assert_eq!(expand(&factors), z(&format!("x^{n}-1")));
    }
}

#[test]
fn planted_cyclotomic_factors_are_found() {
    // The fourth is Lehmer's polynomial, and the fifth has its roots on the unit circle.
    let others = ["-3", "x", "x^2-3x+1", "x^10+x^9-x^7-x^6-x^5-x^4-x^3+x+1", "5x^2-6x+5", "2-x^3"];
    check(60, |random| {
        let orders = (0..random.below(4)).map(|_| 1 + random.below(42)).collect_vec();
        let factors = orders.into_iter().unique().map(|k| (cyclotomic(k), 1)).collect_vec();
        let step = random.pick(&[1, 1, 2, 6]);
        let (planted, rest) = (expand(&factors).inflated(step), z(random.pick(&others)));
        let rest = if rest == ZPoly::x() { rest } else { rest.inflated(step) };
        let (found, left) = split_cyclotomic(&(&planted * &rest), &Context::new()).unwrap();
        assert!(found.is_sorted());
        assert_eq!(expand(&found.iter().map(|&k| (cyclotomic(k), 1)).collect_vec()), planted);
        assert_eq!(left, rest);
    });
}
