use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::*;
use crate::base::convert::IntoRational;
use crate::base::error::{ErrorKind, Limit};
use crate::testing::{Random, check, q};

/// Sturm's chain of a square-free polynomial.
struct Sturm(Vec<ZPoly>);

impl Sturm {
    fn new(f: &ZPoly) -> Self {
        let mut chain = vec![f.clone(), f.derivative()];
        while let [.., a, b] = &chain[..]
            && b.len() > 1
        {
            let (_, remainder, multiplier) = a.pseudo_div_rem(b).unwrap();
            chain.push(remainder.divided(&(-remainder.content() * multiplier.signum())));
        }
        Self(chain)
    }

    /// The count of roots above `point`, plus a constant.
    fn above(&self, point: &BigRational) -> usize {
        let values = self.0.iter().map(|f| f.evaluate(point).unwrap());
        values.filter(|value| !value.is_zero()).map(|value| value.is_positive()).dedup().count()
    }
}

fn awkward_factor(random: &mut Random) -> ZPoly {
    let (x, size) = (ZPoly::x(), random.pick(&[2, 8, 70]));
    let line = ZPoly::new([random.integer(size), random.nonzero(size)]);
    let degree = 2 + random.below(5);
    match random.below(6) {
        0 => line,
        // Two roots, real or not, that are very close.
        1 => &line * &line * (BigInt::from(1) << random.below(200)) + random.pick(&[-2, 1]),
        2 => x.pow(degree as u64 + 2).unwrap() - 2 * &line * &line,
        3 => random.zpoly(3, size).inflated(2),
        _ => random.zpoly(degree + 1, size),
    }
}

#[test]
fn real_roots_agree_with_sturm() {
    check(120, |random| {
        let factors =
            (0..1 + random.below(3)).map(|_| awkward_factor(random).pow(random.pick(&[1, 1, 2])));
        let f: ZPoly = factors.map(Result::unwrap).product();
        let parts = f.square_free_parts().unwrap();
        let simple: ZPoly = parts.iter().map(|part| &part.0).product();
        let (roots, sturm) = (f.real_roots().unwrap(), Sturm::new(&simple));
        let far = (BigInt::from(4) << simple.height()).into_rational();
        assert_eq!(roots.len(), sturm.above(&-&far) - sturm.above(&far));
        assert!(
            roots.windows(2).all(|two| cmp(two[0].interval.high(), two[1].interval.low()).is_lt())
        );
        for root in &roots {
            let digits = random.pick(&[1, 5, 40, 90]);
            let (wide, narrow) = (root.interval(), root.refine(digits).unwrap());
            assert!(
                narrow.digits() >= digits
                    && wide.contains(narrow.low())
                    && wide.contains(narrow.high())
            );
            let part = &parts.iter().find(|part| part.1 == root.multiplicity()).unwrap().0;
            let [low, high] = [narrow.low(), narrow.high()].map(|end| part.evaluate(end).unwrap());
            assert_eq!(low.numer().sign(), -high.numer().sign());
            assert_eq!(low.is_zero(), narrow.exact().is_some());
        }
    });
}

#[test]
fn rational_roots_are_the_linear_factors() {
    check(100, |random| {
        let (count, size) = random.pick(&[(2, 90), (4, 20), (6, 2), (45, 7)]);
        let mut factors = vec![awkward_factor(random), ZPoly::new([0, crate::lift::prime(0)]) + 1];
        factors.truncate(random.below(3));
        factors
            .extend((0..count).map(|_| ZPoly::new([random.integer(size), random.nonzero(size)])));
        let irreducible = factors.iter().flat_map(|f| f.factor().unwrap().factors().to_vec());
        let lines = irreducible.filter(|(f, _)| f.len() == 2);
        let roots = lines.flat_map(|(f, times)| vec![(-&f[0], &f[1]).into_rational(); times]);
        let expected = roots.sorted().dedup_with_count().map(|(times, root)| (root, times));
        assert_eq!(factors.iter().product::<ZPoly>().rational_roots(), Ok(expected.collect()));
    });
}

#[test]
fn chebyshev_roots_are_cosines() {
    let (x, degree) = (ZPoly::x(), 130);
    let step = |(a, b): (ZPoly, ZPoly), _| (b.clone(), 2 * &x * b - a);
    let chebyshev = (0..degree).fold((ZPoly::one(), x.clone()), step).0;
    let roots = chebyshev.taylor_shift(-3).unwrap().real_roots().unwrap();
    assert_eq!(roots.len(), degree);
    for (k, root) in roots.iter().enumerate() {
        let cosine = (std::f64::consts::PI * (k as f64 + 0.5) / degree as f64).cos();
        assert!((root.refine(15).unwrap().to_f64() - (3.0 - cosine)).abs() < 1e-13);
    }
}

#[test]
fn extreme_cases_are_answered_or_refused() {
    let roots = |text: &str| text.parse::<QPoly>().unwrap().real_roots();
    let shown = |text| roots(text).unwrap().iter().join(" ");
    assert_eq!(shown("x^3/2 - x"), "-1.41421356237310 0 1.41421356237310");
    assert_eq!(
        shown("(x^2 - 2*10^600)(10^600 x^3 - 2)"),
        "-1.41421356237310e300 1.25992104989487e-200 1.41421356237310e300"
    );
    assert_eq!(shown("x^20001 - 2"), "1.00003465622676");
    assert_eq!((shown("7"), shown("x^2+1")), (String::new(), String::new()));
    assert_eq!(roots("0").unwrap_err().kind(), ErrorKind::Undefined);
    assert_eq!(roots("x^2-2").unwrap()[0].refine(usize::MAX).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(roots("3x-1").unwrap()[0].refine(usize::MAX), Ok(q("1/3").into()));
    let close: ZPoly = "x^60 - 2(1000x - 1)^2".parse().unwrap();
    assert_eq!(close.real_roots().unwrap().len(), 4);
    assert!(close.real_roots_with(&Context::new().limit(Limit::Work, 1_000_000)).is_err());
}
