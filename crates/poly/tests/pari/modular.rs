//! Polynomials modulo a prime against PARI, on seeded input.

use cfinite_poly::ModPoly;
use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};

/// `P` reads a list of coefficients modulo the current p, and `head` keeps n terms of a series.
const DEFINITIONS: &str = "
default(parisizemax, 10^9);
P(list) = Mod(Polrev(list), p);
head(series, n) = truncate(series + O(x^n));
pairs(F) = Set([[lift(F[k, 1]), F[k, 2]] | k <- [1..#F~]]);
agree(name, same) = print(if(same, \"ok\", name));
";

const PRIMES: [u64; 7] = [2, 3, 65_537, 998_244_353, 1_000_000_007, (1 << 60) - 93, u64::MAX - 58];

/// A polynomial of exactly this degree, whose constant term is not zero.
fn polynomial(random: &mut Gen, degree: usize, p: u64) -> ModPoly {
    let coefficient = |power| {
        let word = u64::arbitrary(random) ^ u64::arbitrary(random).rotate_left(29);
        if power == 0 || power == degree { 1 + word % (p - 1) } else { word }
    };
    ModPoly::new((0..=degree).map(coefficient), p).unwrap()
}

fn gp(f: &ModPoly) -> String {
    format!("P({:?})", f.coefficients())
}

/// Lines of gp that compare every operation, on polynomials of about this degree.
fn comparisons(random: &mut Gen, degree: usize, p: u64) -> Vec<String> {
    let [a, b, c] = [degree + 3, degree, degree / 8 + 1].map(|n| polynomial(random, n, p));
    let ((quotient, remainder), (gcd, s, t)) =
        ((&a * &a).div_rem(&b).unwrap(), (&a * &c).extended_gcd(&(&b * &c)).unwrap());
    // Terms past the p-th, and more than p points, do not exist.
    let count = p.min(degree as u64) as usize;
    let (values, from_zero) = (a.evaluate_many(0..count), &a - a[0]);
    let through = ModPoly::interpolate(values.iter().enumerate(), p).unwrap();
    let repeated = a.truncate(60) * c.truncate(9).pow(6).unwrap() * (ModPoly::x(p).unwrap() - 5);
    let factored = repeated.factor().unwrap();
    let factors = factored.factors().iter().map(|(f, times)| format!("[{}, {times}]", f.lift()));
    let roots = repeated.roots().unwrap().into_iter().map(|(root, _)| root).collect_vec();
    let integral = |f: &ModPoly| gp(&f.truncate(count - 1).integral().unwrap());
    let claims = [
        ("sum", format!("(a = {}) + (b = {}) == {}", gp(&a), gp(&b), gp(&(&a + &b)))),
        ("product", format!("a * (c = {}) - b == {}", gp(&c), gp(&(&a * &c - &b)))),
        ("division", format!("divrem(a^2, b)~ == [{}, {}]", gp(&quotient), gp(&remainder))),
        (
            "gcd",
            format!(
                "(g = gcd(a*c, b*c)) / pollead(g) == {}",
                gp(&(&a * &c).gcd(&(&b * &c)).unwrap())
            ),
        ),
        (
            "extended gcd",
            format!(
                "(e = gcdext(a*c, b*c)) / pollead(e[3]) == [{}]",
                [s, t, gcd].iter().map(gp).join(", ")
            ),
        ),
        (
            "lcm",
            format!(
                "(l = lcm(a*c, b*c)) / pollead(l) == {}",
                gp(&(&a * &c).lcm(&(&b * &c)).unwrap())
            ),
        ),
        ("resultant", format!("polresultant(b, a) == {}", b.resultant(&a).unwrap())),
        ("discriminant", format!("poldisc(a) == {}", a.discriminant().unwrap())),
        ("power", format!("c^5 == {}", gp(&c.pow(5).unwrap()))),
        (
            "pow_mod",
            format!("Mod(a, b)^(10^20) == {}", gp(&a.pow_mod(10u128.pow(20), &b).unwrap())),
        ),
        ("compose", format!("subst(c % x^9, x, a) == {}", gp(&c.truncate(9).compose(&a).unwrap()))),
        (
            "compose_mod",
            format!("subst(a, x, Mod(c, b)) == {}", gp(&a.compose_mod(&c, &b).unwrap())),
        ),
        ("taylor_shift", format!("subst(a, x, x - 7) == {}", gp(&a.taylor_shift(-7)))),
        ("reverse", format!("polrecip(a) == {}", gp(&a.reverse()))),
        ("integral", format!("intformal(a % x^{}) == {}", count - 1, integral(&a))),
        ("values", format!("(v = vector({count}, k, subst(a, x, k - 1))) == {values:?}")),
        ("interpolate", format!("polinterpolate(Mod([0..#v - 1], p), v) == {}", gp(&through))),
        (
            "recip",
            format!(
                "head(1 / (a + O(x^{degree})), {degree}) == {}",
                gp(&a.recip_series(degree).unwrap())
            ),
        ),
        (
            "exp",
            format!(
                "head(exp((z = a - polcoef(a, 0)) + O(x^#v)), #v) == {}",
                gp(&from_zero.exp_series(count).unwrap())
            ),
        ),
        (
            "log",
            format!(
                "head(1 + z, #v) == head(exp({} + O(x^#v)), #v)",
                gp(&(from_zero + 1).log_series(count).unwrap())
            ),
        ),
        (
            "factor",
            format!("pairs(factormod(r = {})) == Set([{}])", gp(&repeated), factors.format(", ")),
        ),
        ("roots", format!("vecsort(lift(polrootsmod(r))~) == {roots:?}")),
    ];
    let line =
        |(name, claim)| format!("p = {p}; agree(\"{name}, degree {degree} mod {p}\", {claim});");
    claims.map(line).into()
}

#[test]
#[ignore = "needs PARI's gp on the path"]
fn pari_agrees_modulo_primes() {
    let mut random = Gen::from_size_and_seed(100, 1);
    let cases = PRIMES.into_iter().cartesian_product([2, 11, 70, 400]);
    let lines = cases.flat_map(|(p, degree)| comparisons(&mut random, degree, p)).collect_vec();
    crate::assert_agree(DEFINITIONS, &lines);
}
