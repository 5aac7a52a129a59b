//! The law `1:p,-u:q` with p left open.
//!
//! Let C = p·T^u − q·(T^(u−1) + … + 1), so that the kernel of `unit_rise` is (T − 1)·C. The series
//! of ρ_k is a proper fraction over (1 − x) times power k of the kernel, so (T − 1)^(k+1)·C^k
//! annihilates it from s = 0. The mean is ρ_1(s) − ρ_1(n). The second moment adds ρ_2 and, in n,
//! the square of ρ_1. Where the roots of C differ from each other and from 1, as at all but
//! finitely many p, that square brings their products in pairs. Each term of a moment is continuous
//! in p, so the same annihilators hold at the other p.

use cfinite_poly::kernel::{BiPoly, Budget, Math, Reshape, Typesetter, symmetric_square};
use cfinite_poly::{BigInt, BigRational, Context, QPoly, RationalFunction, ZPoly};
use itertools::Itertools;
use num_traits::Signed;

use super::annihilator::{Annihilator, Factor, characteristic};
use super::unit_rise::Expansion;
use crate::error::Result;
use crate::pile::symbolic::{SymbolicSteps, forms};

/// The chances at which a symbolic annihilator is compared with the least numeric one.
const SAMPLE_CHANCES: [(u8, u8); 3] = [(1, 2), (1, 3), (3, 5)];

/// The annihilators in n and in s of the moment of an order up to 2.
pub(super) fn annihilators(u: u64, order: usize, context: &Context) -> Result<[Annihilator; 2]> {
    let size = u as f64 + 1.0;
    context.afford_integers(size.powi(2 * order as i32), size)?;
    context.afford(0.0, size.powi(3 * order as i32) * 100.0)?;
    let mut factors = vec![Factor::difference(order + 1)];
    if order > 0 {
        let forms = (0..u).map(|_| -QPoly::one()).chain([QPoly::x()]).collect();
        factors.push(Factor { forms, degree: 1, power: order });
    }
    let in_start = Annihilator::new(factors.clone(), context)?;
    if order == 2 {
        factors.extend(root_products(u as usize, context)?);
    }
    Ok([Annihilator::new(factors, context)?, in_start])
}

/// Sym²(C) in two factors: the products of two different roots of C, and the squares.
///
/// Each root of C occurs u − 1 times in the first and twice in the second, so their coefficients
/// are forms of those degrees.
fn root_products(u: usize, context: &Context) -> Result<[Factor; 2]> {
    // At p = 1 all these polynomials are monic, so the samples share one scale.
    let points = (1..=u + 2).map(BigInt::from).collect_vec();
    let (mut pairs, mut squares) = (Vec::new(), Vec::new());
    for q in &points {
        let c: ZPoly = (0..u).map(|_| -q).chain([1.into()]).collect();
        let squared = (&c * c.dilated(&(-1).into())).decimated(0, 2).primitive_part();
        pairs.push(symmetric_square(&c, context)?.div_exact(&squared)?);
        squares.push(squared);
    }
    let rebuild = |values: &[ZPoly], degree: usize| -> Result<Factor> {
        let in_q = BiPoly::interpolate(&points, values, |_| degree, context)?;
        let swapped = |f: &QPoly| f.integer_parts().0.reversed(degree + 1).into();
        Ok(Factor { forms: in_q.coefficients().iter().map(swapped).collect(), degree, power: 1 })
    };
    Ok([rebuild(&pairs, u - 1)?, rebuild(&squares, 2)?])
}

/// Whether, at each sample chance, the annihilators in n and s are multiples of the least ones of
/// an expansion that meets its defining equations.
pub(super) fn annihilate(
    [in_target, in_start]: &[Annihilator; 2],
    steps: &SymbolicSteps,
    order: usize,
    context: &Context,
) -> Result<bool> {
    for (above, below) in SAMPLE_CHANCES {
        let p = BigRational::new_raw(above.into(), below.into());
        let steps = steps.at(&p)?;
        let expansion = Expansion::new(&steps, order, context)?;
        if !expansion.is_valid(&steps, context)? {
            return Ok(false);
        }
        for (annihilator, sequences) in
            [(in_target, &expansion.from_floor), (in_start, &expansion.reciprocal)]
        {
            let whole = annihilator.at(&p)?.integer_parts().0.primitive_part();
            if sequences.iter().any(|a| whole.div_exact(&characteristic(a)).is_err()) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The mean of `1:p,-1:q` is e(n) − e(s), for e(n) = slope·n + weight·(ratio^n − 1) over Q(p).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BiasedMean {
    pub slope: RationalFunction,
    pub weight: RationalFunction,
    pub ratio: RationalFunction,
}

fn chances() -> [RationalFunction; 2] {
    [RationalFunction::x(), RationalFunction::one() - RationalFunction::x()]
}

impl BiasedMean {
    /// Solves p·e(s+1) + q·e(s−1) − e(s) = 1 with e(−1) = e(0) = 0.
    pub fn derive() -> Self {
        let ([p, q], one) = (chances(), RationalFunction::one());
        // The roots of p·T² − T + q are 1 and their product.
        let ratio = &q / &p;
        let slope = &one / (p - q);
        let weight = &slope / (&one / &ratio - &one);
        Self { slope, weight, ratio }
    }

    /// Whether the defining equations hold in Q(p): the parts in 1 and in ratio^s above the floor,
    /// and p·e(1) = 1 on it.
    pub fn is_valid(&self) -> bool {
        let ([p, q], one) = (chances(), RationalFunction::one());
        let first = &self.slope + &self.weight * (&self.ratio - &one);
        &self.slope * (&p - &q) == one
            && &p * &self.ratio * &self.ratio + q == self.ratio
            && p * first == one
    }

    /// The chances strictly between 0 and 1 at which a coefficient has a pole.
    pub fn poles(&self, context: &Context) -> Result<Vec<BigRational>> {
        let parts = [&self.slope, &self.weight, &self.ratio];
        let below = parts.iter().fold(ZPoly::one(), |all, f| all * f.integer_parts().1);
        let factored = below.factor_with(context)?;
        let linear = factored.factors().iter().filter(|(f, _)| f.degree() == Some(1));
        let roots =
            linear.map(|(f, _)| BigRational::new_raw(-f.coefficient(0), f.coefficient(1).clone()));
        Ok(roots.filter(|root| root.is_positive() && root.numer() < root.denom()).collect())
    }

    /// The mean in p, q, n and the given start.
    pub fn typeset(&self, start: &Math, set: Typesetter) -> Math {
        let [slope, weight, ratio] = [&self.slope, &self.weight, &self.ratio].map(|f| {
            let (above, below) = f.integer_parts();
            [above, below].map(|f| factored_form(f, set))
        });
        let ratio = set.quotient(ratio[0].clone(), ratio[1].clone());
        let term = |[above, below]: [Math; 2], at: &dyn Fn(Math) -> Math| {
            let change = set.sum([at(Math::atom("n")), at(start.clone()).negated()]);
            set.quotient(set.product([above, change]), below)
        };
        set.spaced_sum([term(slope, &|n| n), term(weight, &|n| set.power(ratio.clone(), n))])
    }
}

/// A small polynomial in p as a product of forms in p and q.
fn factored_form(f: &ZPoly, set: Typesetter) -> Math {
    let factored = f.factor().expect("a quadratic is within the limits");
    let mut negative = false;
    let mut factors = vec![set.number(&factored.constant())];
    for (f, power) in factored.factors() {
        let degree = f.length() - 1;
        let form = forms::homogenised(&f.clone().into(), degree, &Context::new());
        let mut form = form.expect("a quadratic is within the limits");
        if form.leading_coefficient().is_negative() {
            (form, negative) = (-form, negative != (power % 2 == 1));
        }
        let sum = set.sum(forms::terms(set, &form, degree, &Math::atom("1")));
        factors.push(set.whole_power(sum, *power));
    }
    if negative { set.product(factors).negated() } else { set.product(factors) }
}
