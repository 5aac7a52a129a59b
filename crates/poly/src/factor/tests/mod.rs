mod factoring;
mod splitting;
mod writing;

use crate::rings::zpoly::ZPoly;

fn z(text: &str) -> ZPoly {
    text.parse().unwrap()
}

fn expand(powers: &[(ZPoly, usize)]) -> ZPoly {
    powers.iter().fold(ZPoly::one(), |product, (f, m)| product * f.pow(*m as u64).unwrap())
}

/// The minimal polynomial of the sum of the square roots of the first `count` primes. Its factors
/// modulo any prime have degree 1 or 2.
fn swinnerton_dyer(count: usize) -> ZPoly {
    [2, 3, 5, 7, 11, 13, 17, 19, 23][..count].iter().fold(ZPoly::x(), |f, &prime| {
        // f(x + √prime) = a + b·√prime, by Horner's rule.
        let (mut a, mut b) = (ZPoly::zero(), ZPoly::zero());
        for c in f.coefficients().iter().rev() {
            (a, b) = (&a * ZPoly::x() + b.scale(prime) + ZPoly::constant(c), b * ZPoly::x() + a);
        }
        &a * &a - (&b * &b).scale(prime)
    })
}
