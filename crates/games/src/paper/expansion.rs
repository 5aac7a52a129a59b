//! The asymptotic series of the first player's chance: steps 2 and 3 of docs/theorem.md.

use std::fmt;

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::{Budget, Math, Typesetter, integer};
use cfinite_poly::{BigInt, BigRational, Context, Interval, Notation, QPoly, Series};
use itertools::Itertools;

use crate::chain::enclosures::{Enclosures, bits_for};
use crate::cost;
use crate::error::Result;
use crate::race::fixed::Fixed;

/// Bits for the errors of the constants and of their powers.
const SPARE_BITS: u64 = 32;

/// The coefficient c_r in w(n) ~ (1 + Σ c_r/(2n + 1)^(2r+2))/2, where w(n) is the first player's
/// chance in the [fair race](crate::FairRace) to n.
///
/// It is Σ b_l·K^(2r+2+2l)/π^(l+1) over 0 ≤ l ≤ r, with rational b_l and K = Γ(1/4)²/(4√π).
///
/// # Examples
/// ```
/// use cfinite_games::paper::ExpansionCoefficient;
///
/// let second = ExpansionCoefficient::new(1)?;
/// assert_eq!(second.to_string(), "2*K^4/pi + 8*K^6/(3*pi^2)");
/// assert_eq!(second.value(10)?.decimal(10)?, "18.49866686");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ExpansionCoefficient {
    pub(super) rationals: Vec<Reduced>,
}

impl ExpansionCoefficient {
    /// The coefficient c_`r`, exactly.
    ///
    /// # Errors
    /// A limit.
    ///
    /// # Complexity
    /// O(r²) products of polynomials of degree r, with coefficients of O(r log r) bits.
    pub fn new(r: usize) -> Result<Self> {
        Self::new_with(r, &Context::new())
    }

    /// [`new`](Self::new) under a context.
    pub fn new_with(r: usize, context: &Context) -> Result<Self> {
        context.admit(cost::expansion_coefficient(r as f64 + 1.0))?;
        let [odd, even] = taylor_weights(r, context)?;
        let [sd, square] = elliptic_derivatives(r, context)?;
        let (odd_values, even_values) = (at_the_square(sd, 1, r)?, at_the_square(square, 2, r)?);
        let entry = |l: usize| {
            // C(m, l)·(−1/2)^(m−l)·(v + m − 1)!/(v + l − 1)!, for v = 2r + 2.
            let mut factor = BigRational::from(BigInt::from(1));
            let mut sums = [BigRational::default(), BigRational::default()];
            for m in l..=r {
                for (sum, weights) in sums.iter_mut().zip([&odd, &even]) {
                    *sum = rational::add(sum, &rational::mul(&factor, &weights[m]));
                }
                let above = -BigInt::from(m + 1) * (2 * r + 2 + m);
                factor = rational::mul(&factor, &rational::ratio(above, (2 * (m + 1 - l)).into()));
            }
            let from_odd = rational::mul(&rational::add(&sums[0], &sums[0]), &odd_values[l]);
            let sum = rational::sub(&from_odd, &rational::mul(&sums[1], &even_values[l]));
            Reduced(rational::mul(&sum, &(integer::pow(&(-4).into(), r as u64) << (2 * l)).into()))
        };
        Ok(Self { rationals: (0..=r).map(entry).collect() })
    }

    /// The index r.
    pub fn index(&self) -> usize {
        self.rationals.len() - 1
    }

    /// The numbers b_0, …, b_r. The last is never zero.
    pub fn rationals(&self) -> Vec<BigRational> {
        self.rationals.iter().map(|b| b.0.clone()).collect()
    }

    /// An interval that holds the coefficient and fixes so many significant `digits`.
    ///
    /// # Errors
    /// A limit.
    pub fn value(&self, digits: usize) -> Result<Interval> {
        self.value_with(digits, &Context::new())
    }

    /// [`value`](Self::value) under a context.
    pub fn value_with(&self, digits: usize, context: &Context) -> Result<Interval> {
        let wanted = bits_for(digits, context)?;
        let mut bits = wanted as u64 + SPARE_BITS;
        loop {
            context.admit(cost::expansion_value(self.rationals.len() as f64, bits as f64))?;
            let value = self.at(&Constants::new(bits, context)?).interval();
            if value.is_within(wanted) {
                return Ok(value);
            }
            bits *= 2;
        }
    }

    pub(super) fn at(&self, constants: &Constants) -> Fixed {
        let Constants { pi, k } = constants;
        let ratio = &k.pow(2) / pi;
        let mut power = &k.pow(2 * self.index() as u64) * &ratio;
        let terms = self.rationals.iter().map(|b| {
            let term = power.times(&b.0);
            power = &power * &ratio;
            term
        });
        terms.reduce(|sum, term| &sum + &term).expect("there are r + 1 terms")
    }

    /// The coefficient as a formula in K and π.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        let pi = match notation {
            Notation::Latex => "\\pi",
            Notation::Pari | Notation::Mathematica | Notation::Maple => "Pi",
            _ => "pi",
        };
        let term = |(l, Reduced(b)): (usize, &Reduced)| {
            let scaled = |number, name, power| {
                set.product([Math::integer(number), set.whole_power(Math::atom(name), power)])
            };
            let above = scaled(b.numer(), "K", 2 * (self.index() + l + 1));
            set.quotient(above, scaled(b.denom(), pi, l + 1))
        };
        set.spaced_sum(self.rationals.iter().enumerate().map(term)).to_string()
    }
}

impl fmt::Display for ExpansionCoefficient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

/// π, and the complete elliptic integral K at the modulus √(1/2).
pub(super) struct Constants {
    pub pi: Fixed,
    pub k: Fixed,
}

impl Constants {
    /// By Gauss, K = π/AGM(2, √2).
    pub fn new(bits: u64, context: &Context) -> Result<Self> {
        let (pi, two) = (Fixed::pi(bits, context)?, Fixed::whole(2, bits));
        Ok(Self { k: &pi / &two.agm(&two.sqrt()), pi })
    }
}

/// The coefficients of t^(2r+1) in A·ρ^m/m! and in B·ρ^m/m!, for m from 0 to r. Here A and B are
/// (1 ± cos t)·sin t/(2·cos^(3/2) t), and ρ = φ/t − 1 for the integral φ of the secant.
fn taylor_weights(r: usize, context: &Context) -> Result<[Vec<BigRational>; 2]> {
    let length = 2 * r + 2;
    let t = Series::new(QPoly::x(), length);
    let cos = t.cos_with(context)?;
    let shared = t.sin_with(context)?.try_mul_with(&cos.pow_with((-3, 2), context)?, context)?;
    let phi = cos.recip_with(context)?.integral_with(context)?.coefficients();
    let rho = Series::new(QPoly::new(&phi[1..]) - 1, length);
    let weights = |side: Series| -> Result<Vec<BigRational>> {
        let mut product = shared.try_mul_with(&side.scale((1, 2)), context)?;
        let weight = |m: usize| {
            context.report("expanding the residues", m as u64, Some(r as u64))?;
            let weight = product.polynomial().coefficient(length - 1);
            product = product.try_mul_with(&rho, context)?.scale((1, m + 1));
            Ok(weight)
        };
        (0..=r).map(weight).collect()
    };
    let one = Series::new(QPoly::one(), length);
    Ok([weights(&one + &cos)?, weights(&one - &cos)?])
}

/// M = x(1 − x), where x is the squared modulus.
fn moduli() -> QPoly {
    QPoly::from_iter([0, 1, -1])
}

/// Derivative 2r + 1 of Jacobi's sd at 0, and derivative 2r of sd², as polynomials in x.
///
/// They come from sd″ = (2x − 1)·sd − 2M·sd³, by Leibniz's rule.
fn elliptic_derivatives(r: usize, context: &Context) -> Result<[QPoly; 2]> {
    // Entry j is derivative 2j + 1 of sd, and derivative 2j of sd².
    let (mut sd, mut square) = (vec![QPoly::one()], vec![QPoly::zero()]);
    let leibniz = |order: usize, sd: &[QPoly], other: &[QPoly]| {
        let ways = num_integer::IterBinomial::new(BigInt::from(order)).skip(1).step_by(2);
        let terms = sd.iter().zip(other.iter().rev()).zip(ways);
        terms.fold(QPoly::zero(), |sum, ((a, b), ways)| sum + a.scale(ways) * b)
    };
    for j in 0..r {
        context.report("expanding an elliptic function", j as u64, Some(r as u64))?;
        let cube = leibniz(2 * j + 1, &sd, &square);
        square.push(leibniz(2 * j + 2, &sd, &sd));
        sd.push(QPoly::from_iter([-1, 2]) * &sd[j] - moduli().scale(2) * cube);
    }
    Ok([sd.swap_remove(r), square.swap_remove(r)])
}

/// P_0(1/2), …, P_r(1/2), where F_l = M^(`halves`/2)·P_l obeys the recurrence of step 3:
/// F_(l+1) = −M·F_l′ + l(l + 2r + 1)·M·F_(l−1)/4.
fn at_the_square(first: QPoly, halves: u8, r: usize) -> Result<Vec<BigRational>> {
    let slope = QPoly::from_iter([-1, 2]).scale((halves, 2));
    let (mut previous, mut current) = (QPoly::zero(), first);
    let value = |l: usize| {
        let lowered = previous.scale((l * (l + 2 * r + 1), 4)) - current.derivative();
        let next = moduli() * lowered + &slope * &current;
        previous = std::mem::replace(&mut current, next);
        previous.evaluate((1, 2))
    };
    Ok((0..=r).map(value).try_collect()?)
}
