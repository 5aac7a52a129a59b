//! A moment as Σ C(r, i)·ρ_i(s)·σ_(r−i)(n), for laws whose largest step is 1.
//!
//! σ_k is derivative k of 1/R. For central moments R is first multiplied by e^(−t·ρ_1), which takes
//! the mean ρ_1(s) − ρ_1(n) off X. Either way each part is a polynomial of weight k in the ρ_j of
//! `unit_rise`, where ρ_j weighs j. So its terms are easily computed one by one, and its recurrence
//! is known beforehand.
//!
//! # The recurrence
//!
//! Let the kernel be (1 − x)^e·C, where no root of C is 1 or has a multiplicity above m. The series
//! of ρ_j is a proper fraction over (1 − x) times power j of the kernel. So ρ_j(n) is a polynomial
//! of degree at most e·j, plus α^n times one of degree below m·j for each root α. In a product of
//! weight k, the n-th power of a product of d ≥ 1 roots therefore comes with a polynomial of degree
//! at most (k − d)·max(e, m) + d·(m − 1).

use cfinite::CFinite;
use cfinite_poly::kernel::{Budget, Reshape, Scaled, checked_mul, cofactors_with};
use cfinite_poly::kernel::{integer, integral_scale, mul_low, rational};
use cfinite_poly::{BigInt, Context, ZPoly};
use itertools::Itertools;
use num_integer::IterBinomial;
use num_traits::One;

use super::products::Orbit;
use super::unit_rise::Expansion;
use crate::error::Result;

/// Terms past those that fix a sequence. They guard the code, and are no part of the proof.
const SPARE_TERMS: usize = 4;

/// The first terms of the parts, of weights 0 to an order. Term n of weight k is kept as an integer,
/// over (`divisor`·`ratio`^n)^k.
pub(super) struct Separated<'a> {
    expansion: &'a Expansion,
    is_central: bool,
    roots: Roots,
    ratio: BigInt,
    divisor: BigInt,
    /// For each n, the ρ_k and the σ_k.
    rows: Vec<[Vec<BigInt>; 2]>,
    context: &'a Context,
}

/// The roots of the kernel, times the ratio.
struct Roots {
    /// The multiplicity e of 1.
    units: usize,
    /// The bound m on the multiplicity of another.
    repeats: usize,
    /// The products of the others, each with its count d of factors.
    orbits: Vec<(usize, ZPoly)>,
}

impl<'a> Separated<'a> {
    pub fn new(expansion: &'a Expansion, is_central: bool, context: &'a Context) -> Result<Self> {
        let scale = |rho: &CFinite| Scaled::new(rho.generating_function(), context);
        let scaled: Vec<Scaled> = expansion.reciprocal.iter().map(scale).try_collect()?;
        let (mut ratio, mut divisor) = (integral_scale(&expansion.kernel), BigInt::one());
        for rho in &scaled {
            (ratio, divisor) =
                (integer::lcm(&ratio, &rho.ratio), integer::lcm(&divisor, &rho.divisor));
        }
        let order = scaled.len() - 1;
        let roots = Roots::new(&expansion.kernel, &ratio, order, context)?;
        let count =
            roots.powers(order).map(|(_, f, power)| (f.length() - 1) * power).sum::<usize>()
                + roots.units * order
                + 1
                + SPARE_TERMS;
        let column = |rho: &Scaled| -> Result<ZPoly> {
            let terms = ZPoly::from(rho.series(count, context)?);
            Ok(terms.dilated(&(&ratio / &rho.ratio)).scale(&divisor / &rho.divisor))
        };
        let columns: Vec<ZPoly> = scaled[1..].iter().map(column).try_collect()?;
        let (mut rows, mut unit) = (Vec::new(), divisor.clone());
        for n in 0..count {
            context.report("inverting series", n as u64, Some(count as u64))?;
            rows.push(row(columns.iter().map(|it| it.coefficient(n)), &unit, is_central));
            unit *= &ratio;
        }
        Ok(Self { expansion, is_central, roots, ratio, divisor, rows, context })
    }

    fn order(&self) -> usize {
        self.expansion.reciprocal.len() - 1
    }

    /// The pairs C(r, i)·ρ_i and σ_(r−i) in which neither is zero.
    pub fn parts(&self) -> Result<Vec<[CFinite; 2]>> {
        let mut parts = Vec::new();
        for (i, ways) in IterBinomial::new(BigInt::from(self.order())).enumerate() {
            let part = |side: usize, weight: usize| {
                self.sequence(
                    weight,
                    self.rows.iter().map(|row| row[side][weight].clone()).collect(),
                )
            };
            parts.push([part(0, i)?.scale(ways), part(1, self.order() - i)?]);
        }
        parts.retain(|pair| !pair.iter().any(CFinite::is_zero));
        Ok(parts)
    }

    /// The moment from `start`, as a sequence in n. Its terms before n = `start` mean nothing.
    pub fn moment(&self, start: i64) -> Result<CFinite> {
        let (order, later) = (self.order(), self.expansion.reciprocal[1..].iter());
        let values: Vec<_> = later.map(|rho| rho.term_with(start, self.context)).try_collect()?;
        let (values, own_unit) = rational::over_common_denominator(&values);
        let bits = values.iter().chain([&own_unit]).map(BigInt::bits).max().unwrap_or(0);
        self.context.afford_integers(self.rows.len() as f64, bits as f64 * order as f64)?;
        let [at_start, _] = row(values.iter(), &own_unit, self.is_central);
        // The weights of the σ_k from k = 0, all over the start's unit to the order.
        let weight =
            |(k, (rho, ways))| integer::mul(rho, &integer::pow(&own_unit, k as u64)) * ways;
        let ways = IterBinomial::new(BigInt::from(order));
        let weights: Vec<BigInt> =
            at_start.iter().rev().zip(ways).enumerate().map(weight).collect();
        let (mut terms, mut unit) = (Vec::new(), self.divisor.clone());
        for [_, sigma] in &self.rows {
            let horner = |sum, (a, b)| integer::mul(&sum, &unit) + integer::mul(a, b);
            terms.push(sigma.iter().zip(&weights).fold(BigInt::ZERO, horner));
            unit *= &self.ratio;
        }
        let below = integer::pow(&own_unit, order as u64);
        Ok(self.sequence(order, terms.into())?.scale(rational::ratio(1.into(), below)))
    }

    /// The sequence of this `weight` that begins with these `terms`.
    fn sequence(&self, weight: usize, terms: ZPoly) -> Result<CFinite> {
        let (context, lift) =
            (self.context, |times: usize| integer::pow(&self.ratio, times as u64));
        let ones = (0, &ZPoly::from_iter([1, -1]), self.roots.units * weight + 1);
        let powers = self.roots.powers(weight).chain([ones]);
        let factors = powers
            .map(|(d, f, power)| f.dilated(&lift(weight - d)).pow_with(power as u64, context));
        let product = factors.tree_reduce(|a, b| checked_mul(&a?, &b?, context));
        let denominator = product.expect("1 is a root")?;
        let length = denominator.length() - 1;
        context
            .afford_integers(2.0 * length as f64, (terms.height() + denominator.height()) as f64)?;
        let numerator = mul_low(&terms, &denominator, length + SPARE_TERMS);
        assert!(numerator.length() <= length, "the terms obey their proved recurrence");
        let (_, numerator, denominator) = cofactors_with(&numerator, &denominator, context)?;
        let divisor = integer::pow(&self.divisor, weight as u64);
        let scaled = Scaled { numerator, denominator, ratio: lift(weight), divisor };
        Ok(CFinite::from_generating_function(scaled.into_function())?)
    }
}

impl Roots {
    fn new(kernel: &ZPoly, ratio: &BigInt, order: usize, context: &Context) -> Result<Self> {
        let (mut rest, mut units) = (kernel.clone(), 0);
        while let Ok(quotient) = rest.div_exact(&ZPoly::from_iter([1, -1])) {
            (rest, units) = (quotient, units + 1);
        }
        let (repeated, distinct, _) = cofactors_with(&rest, &rest.derivative(), context)?;
        let whole = distinct.dilated(ratio).div_exact(&ZPoly::constant(distinct.coefficient(0)))?;
        let solve = |orbit: Orbit| Ok((orbit.factors(), orbit.polynomial(&whole, context)?));
        let orbits = Orbit::all(whole.length() - 1, order).into_iter().map(solve);
        Ok(Self { units, repeats: repeated.length(), orbits: orbits.collect::<Result<_>>()? })
    }

    /// The orbits that occur at a `weight`, each with its count of factors and its multiplicity.
    fn powers(&self, weight: usize) -> impl Iterator<Item = (usize, &ZPoly, usize)> {
        self.orbits.iter().filter(move |(d, _)| *d <= weight).map(move |(d, f)| {
            (*d, f, (weight - d) * self.units.max(self.repeats) + d * (self.repeats - 1) + 1)
        })
    }
}

/// The ρ_k and σ_k at one place, each times `unit`^k, from the ρ_k times `unit` for k ≥ 1.
fn row<'a>(
    values: impl Iterator<Item = &'a BigInt>,
    unit: &BigInt,
    is_central: bool,
) -> [Vec<BigInt>; 2] {
    let (mut rho, mut power) = (vec![BigInt::one()], BigInt::one());
    for value in values {
        rho.push(integer::mul(value, &power));
        power = integer::mul(&power, unit);
    }
    if let (true, Some(mean)) = (is_central, rho.get(1).cloned()) {
        // Pascal's rule, for Σ C(k, i)·ρ_i·(−ρ_1)^(k−i).
        for (done, k) in (1..rho.len()).cartesian_product((1..rho.len()).rev()) {
            if k >= done {
                rho[k] = &rho[k] - integer::mul(&mean, &rho[k - 1]);
            }
        }
    }
    let mut sigma = vec![BigInt::one()];
    for k in 1..rho.len() {
        let terms =
            sigma.iter().zip(rho[..=k].iter().rev()).zip(IterBinomial::new(BigInt::from(k)));
        sigma.push(-terms.map(|((a, b), ways)| integer::mul(a, b) * ways).sum::<BigInt>());
    }
    [rho, sigma]
}
