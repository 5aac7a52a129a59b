use super::*;
use crate::arith::word::Field;
use crate::rings::zpoly::reshape::Reshape;
use crate::testing::{Random, check, check_all_paths};
use crate::{Matrix, RationalFunction};

fn sylvester(f: &ZPoly, g: &ZPoly) -> BigInt {
    let rows = |f: &ZPoly, count: usize| {
        let flipped: Vec<BigInt> = f.coefficients().iter().rev().cloned().collect();
        (0..count).map(move |shift| (shift..).zip(flipped.clone()).collect::<Vec<_>>())
    };
    Matrix::from_sparse_rows(rows(f, g.len() - 1).chain(rows(g, f.len() - 1)))
        .unwrap()
        .determinant()
        .unwrap()
}

fn any(random: &mut Random, least: usize) -> ZPoly {
    let (length, bits) = (least + random.below(12), random.pick(&[1, 4, 90]));
    random.zpoly(length, bits)
}

#[test]
fn resultants_are_sylvester_determinants() {
    check_all_paths(200, |random| {
        // A leading coefficient that one lane's prime divides takes that lane out.
        let unlucky =
            ZPoly::constant(crate::lift::prime(random.below(8))).shifted(random.below(14));
        let (f, g) = (any(random, 1) + unlucky, any(random, 1));
        assert_eq!(f.resultant(&g).unwrap(), sylvester(&f, &g));
        assert_eq!(g.resultant(&f).unwrap(), sylvester(&g, &f));
    });
    let (f, g): (QPoly, QPoly) = ("x/2-1".parse().unwrap(), "x^2/3+1".parse().unwrap());
    assert_eq!(f.resultant(&g).unwrap().to_string(), "7/12");
}

#[test]
fn subresultants_and_many_primes_give_the_same_cofactors() {
    check(200, |random| {
        let step = random.pick(&[1, 1, 2]);
        let (mut f, mut g) = (any(random, 2).inflated(step), any(random, 1).inflated(step));
        let found = subresultant::in_integers(&f, &g, true);
        assert_eq!(found[0][0], sylvester(&f, &g));
        assert!(subresultant::in_words(&f, &g, true).is_none_or(|short| short == found));
        if f.len() < g.len() {
            (f, g) = (g, f);
        }
        let [resultant, s, t] = subresultant::in_integers(&f, &g, true);
        assert_eq!(&s * &f + &t * &g, resultant);
        if !resultant.is_zero() && g.len() > 1 {
            let lifted = cofactors_of_resultant(&f, &g, &Context::new());
            assert_eq!(lifted, Ok((s, t, resultant[0].clone())));
        }
    });
}

#[test]
fn extended_gcds_satisfy_their_identity() {
    check_all_paths(100, |random| {
        let common = any(random, 1);
        let [a, b] =
            [(); 2].map(|()| QPoly::from(any(random, 0) * &common).scale(random.rational(6)));
        let (gcd, s, t) = a.extended_gcd(&b).unwrap();
        assert_eq!(gcd, a.gcd(&b));
        assert_eq!(&s * &a + t * &b, gcd);
        assert!(b.is_zero() || (s * gcd).degree() < b.degree());
    });
}

/// The constant term outweighs the rest, so every pole lies outside the unit circle.
fn decaying(random: &mut Random) -> RationalFunction {
    let rest = any(random, 0).shifted(1);
    let constant = ZPoly::constant(BigInt::from(16) << rest.height());
    let transient = any(random, 0).shifted(random.pick(&[0, 0, 30]));
    RationalFunction::new(any(random, 0) + transient, constant + rest).unwrap()
}

#[test]
fn sums_of_products_are_hadamard_products_at_one() {
    check_all_paths(40, |random| {
        let (a, context) = (decaying(random), Context::new());
        for b in [decaying(random), a.clone(), a.theta()] {
            let sum = sum_of_products(&a, &b, &context).unwrap();
            let expected =
                crate::solve::composed::hadamard(&a, &b, &context).unwrap().evaluate(1).unwrap();
            assert!(rational::eq(&sum, &expected));
            let field = Field::new(u64::MAX - 58);
            let reduce = |f: &RationalFunction| {
                <[_; 2]>::from(f.integer_parts()).map(|f| field.reduce_all(f.coefficients()))
            };
            let ([p, q], [r, s]) = (reduce(&a), reduce(&b));
            let residue = sum_of_products_mod(field, (&p, &q), (&r, &s)).unwrap();
            assert_eq!(field.mul(residue, field.reduce(sum.denom())), field.reduce(sum.numer()));
        }
    });
}

/// A lift with bits to spare gives the true parts, or numbers near its modulus if they are not whole.
fn assert_covers(bound: f64, lift: impl Fn(f64) -> Result<(BigInt, BigInt)>) {
    let (sum, determinant) = lift(3.0 * bound + 200.0).unwrap();
    assert!(!determinant.is_zero());
    assert!(integer::log2(&sum).max(integer::log2(&determinant)) <= bound);
}

#[test]
fn the_size_bounds_cover_the_true_heights() {
    let context = Context::new();
    check(300, |random| {
        // Poles at −1 − 1/k or 1 + 1/k give the largest sums for their heights.
        let k = random.between(1, 40);
        let slow = ZPoly::from_iter([k + 1, random.pick(&[k, -k])]);
        let slow = slow.pow(random.pick(&[1, 2, 9])).unwrap().inflated(random.pick(&[1, 4]));
        for a in [decaying(random), RationalFunction::new(any(random, 1), slow).unwrap()] {
            if !a.is_zero() {
                let lift = |bits| products::lift_sum_of_squares(&a, bits, &context);
                assert_covers(products::sum_of_squares_bits(&a), lift);
            }
        }
        let (h, f, g) = (any(random, 0), any(random, 1), any(random, 2));
        if f.gcd(&g).len() == 1 {
            let (parts, columns) = ([&h, &f, &g], (f.len() - 1).max(h.len()));
            let lift = |bits| residues::lift_residue_sum(parts, columns, 0, bits, &context);
            assert_covers(residues::residue_sum_bits(parts, columns), lift);
        }
    });
}

#[test]
fn the_half_gcd_gives_the_sums_of_euclids_steps() {
    check(100, |random| {
        let mut draw = |least: usize| {
            let length = least + random.pick(&[0, 1, 2, 9, 300]);
            random.zpoly(length, 20) + ZPoly::x().pow(length as u64).unwrap().scale(3)
        };
        let inputs = [draw(0), draw(0), draw(1)];
        let group = [0, 1, 2, 3].map(|index| {
            let field = Field::new(crate::lift::prime(index));
            (field, inputs.iter().map(|f| field.reduce_all(f.coefficients())).collect())
        });
        let power = inputs[1].len() + random.below(3);
        let halved = group.each_ref().map(|one| euclid::scaled_sum_by_halving(one, power));
        assert_eq!(halved, euclid::scaled_sums(&group, power));
    });
}

#[test]
fn resultants_of_binomials_are_right_on_both_sides_of_the_half_gcd() {
    let cutoff = crate::base::tuning::RESIDUE_SUM_HALVING_MIN_LEN as u64;
    for degree in [cutoff - 2, cutoff + 2] {
        // The roots of the second have the same powers, in another order.
        let binomial = |degree, constant: u8| ZPoly::x().pow(degree).unwrap() - constant;
        let resultant = binomial(degree + 1, 2).resultant(&binomial(degree, 1));
        assert_eq!(resultant, Ok((BigInt::from(1) << degree) - 1));
    }
}
