//! Polynomials over Z and Q, their roots, and series, against PARI/GP on seeded input.

use std::fmt::{Display, Write as _};

use cfinite_poly::{Error, QPoly, Series, ZPoly};
use itertools::Itertools;
use quickcheck::Gen;

struct Random(Gen);

impl Random {
    fn between(&mut self, low: i64, high: i64) -> i64 {
        *self.0.choose(&(low..=high).collect_vec()).unwrap()
    }

    /// A polynomial of exactly this degree, with denominators up to `most`.
    fn qpoly(&mut self, degree: i64, most: i64) -> QPoly {
        let leading = (self.between(1, 9) * (2 * self.between(0, 1) - 1), self.between(1, most));
        (0..degree)
            .map(|_| (self.between(-99, 99), self.between(1, most)))
            .chain([leading])
            .collect()
    }
}

/// Claims for gp, each of which prints 1 if it holds.
#[derive(Default)]
struct Claims {
    script: String,
    texts: Vec<String>,
}

impl Claims {
    fn set(&mut self, name: &str, value: impl Display) {
        writeln!(self.script, "{name} = {value};").unwrap();
    }

    fn holds(&mut self, claim: String) {
        writeln!(self.script, "print({claim})").unwrap();
        self.texts.push(claim);
    }

    fn equal(&mut self, theirs: &str, ours: impl Display) {
        self.holds(format!("({theirs}) == ({ours})"));
    }

    fn verify(self) {
        let output = crate::run_gp(&self.script);
        assert_eq!(output.len(), self.texts.len(), "gp could not evaluate a claim");
        for (verdict, claim) in output.iter().zip(&self.texts) {
            assert_eq!(verdict, "1", "{claim}");
        }
    }
}

fn compare(seeds: u64, case: impl Fn(&mut Random, &mut Claims) -> Result<(), Error>) {
    let mut claims = Claims::default();
    for seed in 0..seeds {
        case(&mut Random(Gen::from_size_and_seed(100, seed)), &mut claims).unwrap();
    }
    claims.verify();
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().join(","))
}

#[test]
#[ignore = "needs gp"]
fn pari_agrees_on_polynomials() {
    compare(30, |random, claims| {
        let [f, g, h] = [70, 40, 5].map(|most| {
            let degree = random.between(1, most);
            random.qpoly(degree, 4)
        });
        let (f, g, shift) = (f * &h * &h, g * &h, random.between(-9, 9));
        claims.set("f", &f);
        claims.set("g", &g);
        claims.equal("[f \\ g, f % g]", list([&f / &g, &f % &g]));
        claims.equal("f / pollead(f)", f.monic());
        claims.equal("lcm(f, g) / pollead(lcm(f, g))", f.lcm(&g));
        claims.equal("poldisc(g)", g.discriminant()?);
        claims.equal("intformal(f)", f.integral()?);
        claims.equal("polrecip(f)", f.reverse());
        claims.equal("f % x^9", f.truncate(9));
        claims.equal(&format!("subst(f, x, x + ({shift})/2)"), f.taylor_shift((shift, 2))?);
        claims.equal(
            "[subst(f, x, k/3) | k <- [-5..5]]",
            list(f.evaluate_many((-5..=5).map(|k| (k, 3)))?),
        );
        let through = QPoly::interpolate((1..).map(|k| (k * k, 2)).zip(g.coefficients()))?;
        claims.equal("polinterpolate(vector(#g, k, k^2/2), Vecrev(g))", through);
        let parts = f.square_free_parts()?;
        let repeated: ZPoly = parts.iter().filter(|part| part.1 > 1).map(|part| &part.0).product();
        claims.set("d", "gcd(f, f'); d = d / gcd(d, d')");
        claims.equal("d / pollead(d)", QPoly::from(repeated).monic());
        Ok(())
    });
}

#[test]
#[ignore = "needs gp"]
fn pari_agrees_on_roots() {
    compare(30, |random, claims| {
        let degree = random.between(1, 90);
        let mut f = random.qpoly(degree, 2);
        for _ in 0..random.between(0, 9) {
            let degree = random.between(1, 3);
            f *= random.qpoly(degree, 1).pow(random.between(1, 2) as u64)?;
        }
        claims.set("f", &f);
        claims.equal(
            "vecsort(Vec(nfroots(, f)))",
            list(f.rational_roots()?.iter().map(|root| &root.0)),
        );
        claims.set("r", "(() -> localprec(120); polrootsreal(f))()");
        let mut place = 0;
        for root in f.real_roots()? {
            let interval = root.refine(50)?;
            for _ in 0..root.multiplicity() {
                place += 1;
                let (low, high) = (interval.low(), interval.high());
                claims.holds(format!(
                    "{low} - 1/10^99 < r[{place}] && r[{place}] < {high} + 1/10^99"
                ));
            }
        }
        claims.equal("#r", place);
        Ok(())
    });
}

#[test]
#[ignore = "needs gp"]
fn pari_agrees_on_series() {
    type Function = fn(&Series) -> Result<Series, Error>;
    let functions: [(&str, Function); 20] = [
        ("exp(f)", Series::exp),
        ("sin(f)", Series::sin),
        ("cos(f)", Series::cos),
        ("tan(f)", Series::tan),
        ("sinh(f)", Series::sinh),
        ("cosh(f)", Series::cosh),
        ("tanh(f)", Series::tanh),
        ("asin(f)", Series::asin),
        ("atan(f)", Series::atan),
        ("asinh(f)", Series::asinh),
        ("atanh(f)", Series::atanh),
        ("serreverse(f)", Series::revert),
        ("serlaplace(f)", Series::to_ordinary),
        ("serconvol(f, exp(x + O(x^n)))", Series::to_exponential),
        ("x * f'", |f| Ok(f.theta())),
        ("log(1 + f)", |f| (f + 1).log()),
        ("1/(3 + f)", |f| (f + 3).recip()),
        ("(1 + f)^(-5/3)", |f| (f + 1).pow((-5, 3))),
        ("(2 - f)^-3", |f| (-f + 2).pow(-3)),
        ("subst(exp(f), x, f)", |f| f.exp()?.compose(f)),
    ];
    compare(8, |random, claims| {
        let precision = random.between(10, 70);
        let (degree, most) =
            (if random.between(0, 2) == 0 { 3 } else { precision }, random.between(1, 3));
        let x = QPoly::x();
        let f = Series::new(
            (random.qpoly(degree, most) * &x + random.qpoly(0, 3)) * x,
            precision as usize,
        );
        claims.set("n", precision);
        claims.set("f", &f);
        for (theirs, ours) in functions {
            claims.equal(&format!("truncate({theirs} + O(x^n))"), ours(&f)?.polynomial());
        }
        claims.equal("bestapprPade(exp(f) + O(x^9), 4)", f.exp()?.pade(4, 4)?);
        Ok(())
    });
}
