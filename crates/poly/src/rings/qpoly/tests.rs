use std::collections::HashSet;

use num_traits::Zero;

use super::*;
use crate::base::error::Error;
use crate::testing::{Random, check, q};

fn qpoly(random: &mut Random, most: usize, bits: u64) -> QPoly {
    let length = random.below(most + 1);
    qpoly_over(random.zpoly(length, bits), random.nonzero(bits))
}

fn horner(f: &QPoly, point: &BigRational) -> BigRational {
    f.coefficients().iter().rfold(BigRational::zero(), |sum, c| sum * point + c)
}

#[test]
fn long_common_factors_cancel() {
    check(100, |random| {
        let (f, factor) = (qpoly(random, 30, 150), random.nonzero(200));
        let scaled = qpoly_over(f.numerator.scale(&factor), &f.denominator * &factor);
        assert_eq!(scaled, QPoly::new(f.coefficients()));
        let factor = random.rational(100);
        assert_eq!(f.scale(&factor), f.coefficients().iter().map(|c| c * &factor).collect());
    });
}

#[test]
fn division_agrees_with_pseudo_division() {
    check(80, |random| {
        let most = random.pick(&[4, 12, 90]);
        let b = qpoly(random, most, 6);
        let a = match random.below(3) {
            0 => qpoly(random, 2 * most, 6),
            1 => qpoly(random, most, 6) * &b,
            _ => qpoly(random, most, 6) * &b + qpoly(random, most + 2, 6),
        };
        let Ok((quotient, remainder, multiplier)) = a.numerator.pseudo_div_rem(&b.numerator) else {
            return assert_eq!(a.div_rem(&b), Err(Error::DivisionByZero));
        };
        let over = |f| qpoly_over(f, &multiplier * &a.denominator);
        assert_eq!((&a / &b, &a % &b), (over(quotient * &b.denominator), over(remainder)));
    });
}

#[test]
fn reshaping_moves_the_coefficients() {
    check(80, |random| {
        let (f, length, shift) = (qpoly(random, 12, 40), random.below(14), random.rational(9));
        let list = f.coefficients();
        assert_eq!(f.reverse(), list.iter().rev().collect());
        assert_eq!(f.truncate(length), list.iter().take(length).collect());
        assert_eq!(f[length], f.coefficient(length));
        let integral = (1..).zip(&list).map(|(k, c)| c / BigInt::from(k));
        assert_eq!(f.integral(), Ok([q("0")].into_iter().chain(integral).collect()));
        assert_eq!(f.numerator.integral(), f.scale(&f.denominator).integral());
        let point = random.rational(9);
        assert_eq!(horner(&f.taylor_shift(&shift).unwrap(), &point), horner(&f, &(point + shift)));
        assert_eq!(f.monic().scale(f.leading_coefficient()), f);
    });
}

#[test]
fn interpolation_undoes_evaluation() {
    check(60, |random| {
        let f = qpoly(random, 9, 30);
        let mut seen = HashSet::new();
        let points = (0..60).map(|_| random.rational(6)).filter(|x| seen.insert(x.clone()));
        let points: Vec<_> = points.take(f.len() + 2).collect();
        let values = f.evaluate_many(&points).unwrap();
        assert_eq!(values, points.iter().map(|x| horner(&f, x)).collect::<Vec<_>>());
        assert_eq!(QPoly::interpolate(points.iter().zip(values)), Ok(f));
    });
    let twice = QPoly::interpolate([((1, 2), 1), ((2, 4), 2)]).unwrap_err();
    assert_eq!(twice.to_string(), "two points to interpolate have x = 1/2");
    assert!(QPoly::interpolate((0_u64..).map(|k| (k, k))).unwrap_err().limit().is_some());
}

#[test]
fn discriminants_and_multiples_follow_from_the_roots() {
    check(60, |random| {
        let roots: Vec<_> = (0..1 + random.below(6)).map(|_| random.rational(4)).collect();
        let leading = BigRational::new(random.nonzero(8), random.nonzero(8));
        let vanishing =
            |roots: &[BigRational]| roots.iter().map(|r| QPoly::x() - r).product::<QPoly>();
        let f = vanishing(&roots) * &leading;
        let gaps = (0..roots.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let product: BigRational = gaps.map(|(i, j)| &roots[i] - &roots[j]).product();
        assert_eq!(f.discriminant(), Ok((product * leading.pow(roots.len() as i32 - 1)).pow(2)));

        let other = QPoly::new([1, 0, 1]);
        assert_eq!(f.lcm(&(vanishing(&roots[1..]) * &other * 3)), vanishing(&roots) * other);
        let parts = f.square_free_parts().unwrap();
        assert_eq!(
            parts.iter().map(|(g, m)| g.pow(*m as u64).unwrap()).product::<ZPoly>(),
            f.numerator.primitive_part()
        );
    });
    assert_eq!(ZPoly::new([-4, -4]).lcm(&ZPoly::new([0, 6])), ZPoly::new([0, 12, 12]));
    assert_eq!(
        (QPoly::zero().lcm(&QPoly::x()), QPoly::one().discriminant()),
        (QPoly::zero(), Ok(q("0")))
    );
}
