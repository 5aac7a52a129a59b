//! The circular and hyperbolic functions, and their inverses.

use num_bigint::BigInt;
use num_traits::One;

use super::growth::{Growth, joined, stages};
use super::recurrence::{self, Lags, factorial_start, unroll};
use super::{Series, product};
use crate::base::context::Context;
use crate::base::error::Result;
use crate::base::tuning::SERIES_NEWTON_MIN_LEN;
use crate::rings::qpoly::{QPoly, qpoly_over};
use crate::rings::zpoly::reshape::Reshape;

/// The two families differ only in the sign σ of ι² = σ, where exp(ι·f) = cosine + ι·sine.
#[derive(Clone, Copy)]
pub enum Family {
    Circular = -1,
    Hyperbolic = 1,
}

/// The series `cosine` + ι·`sine`.
#[derive(Debug, PartialEq)]
pub struct Pair {
    cosine: QPoly,
    sine: QPoly,
}

macro_rules! functions {
    ($($name:ident, $with:ident, $words:literal: $family:ident $method:ident;)*) => {
        impl Series {$(
            #[doc = concat!("The ", $words, ".")]
            ///
            /// # Errors
            /// [`Error::Undefined`](crate::Error::Undefined) unless the constant term is 0.
            pub fn $name(&self) -> Result<Self> {
                self.$with(&Context::new())
            }

            #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), ") under a context.")]
            pub fn $with(&self, context: &Context) -> Result<Self> {
                self.require_constant(0, concat!("the ", $words))?;
                self.$method(Family::$family, context)
            }
        )*}
    };
}

functions! {
    sin, sin_with, "sine": Circular sine;
    sinh, sinh_with, "hyperbolic sine": Hyperbolic sine;
    cos, cos_with, "cosine": Circular cosine;
    cosh, cosh_with, "hyperbolic cosine": Hyperbolic cosine;
    tan, tan_with, "tangent": Circular tangent;
    tanh, tanh_with, "hyperbolic tangent": Hyperbolic tangent;
    asin, asin_with, "inverse sine": Circular inverse_sine;
    asinh, asinh_with, "inverse hyperbolic sine": Hyperbolic inverse_sine;
    atan, atan_with, "inverse tangent": Circular inverse_tangent;
    atanh, atanh_with, "inverse hyperbolic tangent": Hyperbolic inverse_tangent;
}

impl Series {
    fn pair(&self, family: Family, context: &Context) -> Result<Pair> {
        let (f, count) = (&self.polynomial, self.precision);
        if f.is_zero() {
            Ok(Pair { cosine: QPoly::one(), sine: QPoly::zero() })
        } else if recurrence::suits(f, count) {
            pair_recurrence(f, family, count, context)
        } else {
            pair_newton(f, family, count, context)
        }
    }

    fn sine(&self, family: Family, context: &Context) -> Result<Self> {
        Ok(self.with_terms(self.pair(family, context)?.sine))
    }

    fn cosine(&self, family: Family, context: &Context) -> Result<Self> {
        Ok(self.with_terms(self.pair(family, context)?.cosine))
    }

    fn tangent(&self, family: Family, context: &Context) -> Result<Self> {
        let Pair { cosine, sine } = self.pair(family, context)?;
        self.with_terms(sine).try_div_with(&self.with_terms(cosine), context)
    }

    /// ∫ f'/√(1 + σ·f²).
    fn inverse_sine(&self, family: Family, context: &Context) -> Result<Self> {
        let square = self.try_mul_with(self, context)? * family as i8;
        let weight = (square + 1_u8).pow_with((-1, 2), context)?;
        self.derivative().try_mul_with(&weight, context)?.integral_with(context)
    }

    /// ∫ f'/(1 − σ·f²).
    fn inverse_tangent(&self, family: Family, context: &Context) -> Result<Self> {
        let square = self.try_mul_with(self, context)? * family as i8;
        self.derivative().try_div_with(&(1_u8 - square), context)?.integral_with(context)
    }
}

/// By c' = σ·f'·s and s' = f'·c. Coefficient k of the cosine is term 2k, and of the sine 2k + 1.
pub fn pair_recurrence(f: &QPoly, family: Family, count: usize, context: &Context) -> Result<Pair> {
    let slope = f.theta();
    let (slope, denominator) = slope.integer_parts();
    let lags = Lags::of(slope);
    let start = factorial_start(f, count, context)?;
    let both =
        unroll(count.saturating_mul(2), 2 * slope.len(), start, context, |place, earlier, sum| {
            let (k, is_sine) = (place / 2, place % 2 == 1);
            if k == 0 {
                sum.add_products([(&u8::from(!is_sine).into(), earlier.denominator)]);
                return BigInt::one();
            }
            sum.add_products(
                lags.up_to(k).map(|(j, c)| (c, &earlier.numerators[(place - 2 * j) ^ 1])),
            );
            denominator * k * if is_sine { 1 } else { family as i8 }
        })?;
    let (both, denominator) = both.integer_parts();
    let [cosine, sine] =
        [0, 1].map(|first| qpoly_over(both.decimated(first, 2), denominator.clone()));
    Ok(Pair { cosine, sine })
}

/// The exponential's step z + z·∫ (ι·f'·z − z')/z, in which 1/z is the conjugate of z.
pub fn pair_newton(f: &QPoly, family: Family, count: usize, context: &Context) -> Result<Pair> {
    let mut growth = Growth::new(count, context)?;
    let (mut known, later) = stages(count, SERIES_NEWTON_MIN_LEN);
    let mut z = pair_recurrence(&f.truncate(known), family, known, context)?;
    let (slope, sign) = (f.derivative(), family as i8);
    for next in later {
        growth.observe(known, z.sine.bits())?;
        let times = |a: &Pair, b: &Pair| {
            let low = |a, b| product(a, b, 0..next - known, context);
            let cosine = low(&a.cosine, &b.cosine)? + low(&a.sine, &b.sine)? * sign;
            Result::<_>::Ok(Pair {
                cosine,
                sine: low(&a.cosine, &b.sine)? + low(&a.sine, &b.cosine)?,
            })
        };
        let slope = slope.truncate(next - 1);
        let high = |part| product(&slope, part, known - 1..next - 1, context);
        let defect = Pair { cosine: high(&z.sine)? * sign, sine: high(&z.cosine)? };
        let ratio = times(&defect, &Pair { cosine: z.cosine.clone(), sine: -&z.sine })?;
        let logarithm = Pair {
            cosine: ratio.cosine.divided_by_powers(known, context)?,
            sine: ratio.sine.divided_by_powers(known, context)?,
        };
        let step = times(&z, &logarithm)?;
        z = Pair {
            cosine: joined(&z.cosine, known, &step.cosine),
            sine: joined(&z.sine, known, &step.sine),
        };
        known = next;
    }
    Ok(z)
}
