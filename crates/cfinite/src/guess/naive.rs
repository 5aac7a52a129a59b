//! Berlekamp–Massey over the rationals: the definition that the modular search is tested against.

use cfinite_poly::BigRational;
use cfinite_poly::kernel::rational::{add, mul, quotient, sub};
use num_traits::{One, Zero};

/// The signature of a shortest rule, padded with zeros to the complexity (Massey, 1969).
pub fn shortest_rule(terms: &[BigRational]) -> Vec<BigRational> {
    let (mut rule, mut earlier) = (vec![BigRational::one()], vec![BigRational::one()]);
    let (mut earlier_error, mut gap) = (BigRational::one(), 1);
    for index in 0..terms.len() {
        let products = rule.iter().zip(terms[..=index].iter().rev()).map(|(c, t)| mul(c, t));
        let error = products.fold(BigRational::zero(), |sum, product| add(&sum, &product));
        if !error.is_zero() {
            let (before, factor) = (rule.clone(), quotient(&error, &earlier_error));
            let length = rule.len() - 1;
            let jumps = 2 * length <= index;
            if jumps {
                rule.resize(index + 2 - length, BigRational::zero());
            }
            for (c, e) in rule[gap..].iter_mut().zip(&earlier) {
                *c = sub(c, &mul(&factor, e));
            }
            if jumps {
                (earlier, earlier_error, gap) = (before, error, 0);
            }
        }
        gap += 1;
    }
    rule.into_iter().skip(1).map(|c| -c).collect()
}
