//! Complete factorisations, against planted answers and against trying all subsets.

use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigInt;

use super::{expand, swinnerton_dyer, z};
use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Context, Progress};
use crate::base::error::{Error, Limit};
use crate::base::meter::Meter;
use crate::factor::columns::log2_bound;
use crate::factor::hensel::Lifted;
use crate::factor::irreducible::square_free_image;
use crate::factor::pieces::listing_order;
use crate::factor::sieve::degree_sums;
use crate::lift;
use crate::modp::factor::DegreeBlocks;
use crate::modp::fp;
use crate::rings::qpoly::QPoly;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;
use crate::testing::{Random, check};

/// Zassenhaus's algorithm: lift past Mignotte's bound, and try subsets from the smallest up.
fn factor_by_subsets(f: &ZPoly) -> Vec<ZPoly> {
    if f.len() <= 2 {
        return vec![f.clone(); f.len() - 1];
    }
    let context = Context::new();
    let meter = Meter::new(&context);
    let image = |field| Some((field, square_free_image(field, f, &meter).unwrap()?));
    let (field, image) = (5..).map(|k| Field::new(lift::prime(k))).find_map(image).unwrap();
    let modular = DegreeBlocks::new(field, &image, &meter).unwrap().split(&meter).unwrap();
    let mut lifted = Lifted::new(f, field, modular, &meter).unwrap();
    while (lifted.modulus().bits() as f64) < f.log2_norm() + f.len() as f64 + 2.0 {
        lifted.double_precision(&meter).unwrap();
    }
    let (mut rest, mut unused, mut factors) = (f.clone(), lifted.factors().collect_vec(), vec![]);
    while !unused.is_empty() {
        let divide = |subset: Vec<_>| {
            let factor = lifted.candidate(subset.iter().copied(), rest.leading_coefficient());
            Some((rest.div_exact(&factor).ok()?, factor, subset))
        };
        let found = unused.iter().copied().powerset().skip(1).find_map(divide).unwrap();
        unused.retain(|g| !found.2.contains(g));
        rest = found.0;
        factors.push(found.1);
    }
    factors
}

/// Irreducible by Eisenstein's criterion at 2.
fn eisenstein(random: &mut Random, degree: usize, bits: u64) -> ZPoly {
    let ends = ZPoly::constant(random.integer(bits) * 2 + 1).shifted(degree)
        + ZPoly::constant(random.integer(bits) * 4 + 2);
    (ends + random.zpoly(degree - 1, bits).shifted(1).scale(2)).primitive_part()
}

fn assert_factors(planted: impl IntoIterator<Item = ZPoly>) {
    let sorted = planted.into_iter().map(|f| f.primitive_part()).sorted_by(listing_order);
    let powers = sorted.dedup_with_count().map(|(count, f)| (f, count)).collect_vec();
    assert_eq!(expand(&powers).factor().unwrap().factors(), powers);
}

#[test]
fn agrees_with_trying_subsets() {
    check(300, |random| {
        let bits = random.pick(&[1, 2, 10, 150]);
        let power = |_| {
            let length = 1 + random.below(5);
            (
                random.zpoly(length, bits).inflated(random.pick(&[1, 1, 1, 2])),
                random.pick(&[1, 1, 2]),
            )
        };
        let f = expand(&(0..3).map(power).collect_vec());
        let mut expected = Vec::new();
        for (part, multiplicity) in f.square_free_parts().unwrap() {
            let zeros = part.valuation();
            let factors = factor_by_subsets(&part.unshifted(zeros));
            let all = factors.into_iter().chain(vec![ZPoly::x(); zeros]);
            expected.extend(all.map(|g| (g, multiplicity)));
        }
        expected.sort_by(|a, b| listing_order(&a.0, &b.0));
        let factored = f.factor().unwrap();
        assert_eq!(factored.factors(), expected);
        assert_eq!(expand(&expected).scale(factored.constant().to_integer()), f);
        assert_eq!(z(&factored.to_string()), f);
    });
}

#[test]
fn planted_factors_are_found_under_any_scaling() {
    check(40, |random| {
        let bits = random.pick(&[3, 40, 400]);
        let (up, down) = (random.pick(&[1, 1, 9, 1000]).into(), random.pick(&[1, 1, 7]).into());
        let count = 1 + random.below(6);
        assert_factors((0..count).map(|_| {
            let degree = 1 + random.below(24);
            eisenstein(random, degree, bits).dilated(&up).contracted(&down, degree + 1)
        }));
    });
}

#[test]
fn short_factors_are_found_without_lifting_and_long_ones_with_it() {
    check(30, |random| {
        let count = random.pick(&[2, 3, 9, 25]);
        let long = (random.below(2) == 0).then(|| eisenstein(random, 5, 90));
        let bits = random.pick(&[1, 6, 20]);
        let short = (0..count).map(|_| {
            let degree = 1 + random.below(4);
            eisenstein(random, degree, bits)
        });
        assert_factors(short.chain(long));
    });
}

#[test]
fn binomials_split_as_the_subsets_of_their_modular_factors_do() {
    assert_eq!(z("x^1000000-2").factor().unwrap().factors().len(), 1);
    for (step, constant) in (2..=12).cartesian_product([2, -2, 4, -4, 8, 9, 27, -27, 64, -64]) {
        for leading in [1, 2, 81] {
            let f = ZPoly::new([constant, leading]).inflated(step).primitive_part();
            let expected = factor_by_subsets(&f).into_iter().sorted_by(listing_order);
            let found = f.factor().unwrap();
            assert!(found.factors().iter().map(|(g, _)| g.clone()).eq(expected), "{f}");
        }
    }
}

#[test]
fn the_sieve_finds_the_degrees_of_modular_factors() {
    check(200, |random| {
        let (field, length) = (Field::new(random.pick(&[2, 3, 43])), 3 + random.below(30));
        let context = Context::new();
        let meter = Meter::new(&context);
        let Some(image) = square_free_image(field, &random.zpoly(length, 9), &meter).unwrap()
        else {
            return;
        };
        let blocks = DegreeBlocks::new(field, &image, &meter).unwrap();
        let sums = blocks.degrees().fold(1, |sums, degree| sums | sums << degree);
        let highest = 1 + random.below(length);
        assert_eq!(degree_sums(field, image, highest), sums % (2 << highest));
    });
}

#[test]
fn many_modular_factors_are_recombined() {
    assert_factors([swinnerton_dyer(6)]);
    assert_factors([swinnerton_dyer(8)]);
    let moved = |count, by| swinnerton_dyer(count).compose(&z(by)).unwrap();
    assert_factors([moved(5, "x"), moved(5, "x+1"), moved(4, "3x-2"), moved(3, "x^2+x")]);
    assert_factors((1..=70).map(|k| ZPoly::from_iter([-1, k])));
    assert_factors([z("(x+1)^64+1"), z("(x+1)^32+1")]);
}

#[test]
#[ignore = "takes several seconds"]
fn a_lattice_too_large_for_full_steps_still_converges() {
    assert_factors([swinnerton_dyer(9)]);
}

#[test]
fn primes_that_spoil_the_image_are_passed_over() {
    let p = lift::prime(0);
    assert_factors([z("x^2+x+5"), z(&format!("x^2+x+5+{p}"))]);
    assert_factors([z(&format!("{p}x^2+x+5")), z(&format!("2x^3+x+{p}"))]);
}

#[test]
fn binomials_split_by_the_divisors_of_the_exponent() {
    for (text, count) in [("1-x^1500", 24), ("1-(2x)^360", 24), ("x^4+4", 2), ("x^60-2", 1)] {
        let factored = z(text).factor().unwrap();
        assert_eq!(factored.factors().len(), count, "{text}");
        assert_eq!(expand(factored.factors()), z(text).primitive_part());
    }
}

#[test]
fn constants_have_no_factors() {
    for text in ["0", "1", "-12", "-3/7"] {
        let factored = text.parse::<QPoly>().unwrap().factor().unwrap();
        assert!(factored.factors().is_empty());
        assert_eq!(factored.to_string(), text);
    }
}

#[test]
fn limits_and_cancelling_are_honoured() {
    for text in ["x^1000000-x-1", "x^1000000-32"] {
        assert!(matches!(z(text).factor(), Err(Error::Limit { .. })), "{text}");
    }
    let f = swinnerton_dyer(6);
    let tight = Context::new().limit(Limit::Work, 3_000_000);
    assert!(matches!(f.factor_with(&tight), Err(Error::Limit { limit: Limit::Work, .. })));
    let impatient = Context::new().observer(|_: &Progress| ControlFlow::Break(()));
    assert_eq!(f.factor_with(&impatient), Err(Error::Cancelled));
}

#[test]
fn a_hopeless_degree_is_refused_before_any_work() {
    let idle = Context::new().observer(|_: &Progress| ControlFlow::Break(()));
    let refusal = z("x^2500000+x+1").factor_with(&idle);
    assert!(matches!(refusal, Err(Error::Limit { limit: Limit::Work, .. })));
    assert_eq!(z("x^2500000(x+1)").factor().unwrap().factors().len(), 2);
}

#[test]
fn modular_factors_agree_with_trial_division() {
    let context = Context::new();
    check(200, |random| {
        let meter = Meter::new(&context);
        let p = random.pick(&[3u64, 5]);
        let field = Field::new(p);
        let length = 3 + random.below(if p == 3 { 14 } else { 8 });
        let f: ZPoly = (1..length).map(|_| random.below(5)).chain([1]).collect();
        let Some(mut rest) = square_free_image(field, &f, &meter).unwrap() else { return };
        let found = DegreeBlocks::new(field, &rest, &meter).unwrap().split(&meter).unwrap();
        let mut expected = Vec::new();
        for degree in 1..=length / 2 {
            for low in (0..degree).map(|_| 0..p).multi_cartesian_product() {
                let divisor = [low, vec![1]].concat();
                let (quotient, remainder) = fp::div_rem(field, &rest, &divisor);
                if remainder.is_empty() {
                    rest = quotient;
                    expected.push(divisor);
                }
            }
        }
        expected.extend((rest.len() > 1).then_some(rest));
        assert_eq!(found.iter().sorted().collect_vec(), expected.iter().sorted().collect_vec());
    });
}

#[test]
fn logarithmic_derivatives_keep_to_their_bound() {
    check(200, |random| {
        let [g, h] = [(); 2].map(|()| {
            let (degree, bits) = (1 + random.below(12), random.pick(&[1, 8, 100]));
            eisenstein(random, degree, bits).dilated(&BigInt::from(random.pick(&[1, 1000])))
        });
        let sizes = (&g * &h).coefficients().iter().map(integer::log2).collect_vec();
        let derivative = h * g.theta();
        for j in 1..sizes.len() {
            assert!(integer::log2(derivative.coefficient(j)) <= log2_bound(&sizes, j));
        }
    });
}
