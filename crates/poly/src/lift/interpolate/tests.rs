use num_traits::Zero;

use super::*;
use crate::base::error::Result;
use crate::lift::prime;
use crate::rings::qpoly::QPoly;
use crate::testing::check;

fn values(functions: &[RationalFunction], point: &BigInt) -> Option<Vec<BigRational>> {
    functions.iter().map(|f| f.evaluate(point).ok()).collect()
}

#[test]
fn differences_agree_with_lagrange() {
    check(50, |random| {
        let length = random.below(12);
        let values = random.zpoly(length, 70).into_coefficients();
        assert_eq!(Ok(polynomial::through(values.clone())), QPoly::interpolate((1..).zip(values)));
    });
}

#[test]
fn polynomials_come_back_from_their_values() {
    check(30, |random| {
        let (context, length) = (Context::new(), random.below(40));
        let f: BiPoly = (0..length).map(|k| random.zpoly(k + 1, 70).into()).collect();
        let solve = |point: &BigInt| -> Result<_> {
            Ok([f.at(&point.clone().into(), &context)?.integer_parts().0.clone()])
        };
        assert_eq!(Sampler::new("", &context).polynomials(length, solve), Ok([f.clone()]));
    });
}

#[test]
fn fractions_come_back_by_bound_and_by_check() {
    check(40, |random| {
        let context = Context::new();
        let mut function = |_| {
            let [above, below] = [(); 2].map(|()| {
                // Poles and zeros among the points, and multiples of the first prime.
                let length = random.below(6);
                let factor = ZPoly::new([-random.between(0, 6), 1]);
                (random.zpoly(length, 70) * factor).scale(random.pick(&[1, 1, prime(0)]))
            });
            RationalFunction::new(above, below).unwrap_or_default()
        };
        let all: Vec<_> = (0..3).map(&mut function).collect();
        let sampler = Sampler::new("", &context);
        let by_bound = sampler.fractions::<Error>(6, |point| Ok(values(&all, point)));
        assert_eq!(by_bound, Ok(all.clone()));

        let sample = |point: &BigInt| match (point % 4_u8).is_zero() {
            true => Ok(Some((0, vec![BigRational::zero()]))),
            false => Ok(values(&all, point).map(|values| (1, values))),
        };
        let accept = |&rank: &u8, found, _| Ok::<_, Error>((found == all).then_some(rank));
        assert_eq!(sampler.by_check(3..50, sample, accept), Ok(Some(1)));
    });
}

#[test]
fn a_function_that_hides_at_the_first_points_is_found() {
    let roots = (1..=9).map(|point| ZPoly::new([-point, 1]));
    let hidden = [RationalFunction::from(roots.fold(ZPoly::one(), |all, f| all * f) + 5)];
    let context = Context::new();
    let found = Sampler::new("", &context).fractions::<Error>(9, |t| Ok(values(&hidden, t)));
    assert_eq!(found, Ok(hidden.into()));
}

#[test]
fn a_search_ends_at_its_last_point_or_at_a_limit() {
    let power = |t: &BigInt| Ok(Some(((), vec![t.pow(t.try_into().unwrap()).into()])));
    let accept = |(): &(), found, _| Ok::<_, Error>(Some(found));
    assert_eq!(Sampler::new("", &Context::new()).by_check(3..20, power, accept), Ok(None));
    let tight = Context::new().limit(Limit::Work, 1_000_000);
    let refused = Sampler::new("", &tight).by_check(3..usize::MAX, power, accept);
    assert!(matches!(refused, Err(Error::Limit { .. })));
}
