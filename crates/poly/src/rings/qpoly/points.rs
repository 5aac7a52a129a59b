//! From points to values, and back.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{QPoly, qpoly_over};
use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::cost;
use crate::base::error::{Error, Limit, Result};
use crate::rings::operators::balanced;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

impl ZPoly {
    /// The values at many points, with the errors of [`evaluate`](Self::evaluate).
    ///
    /// # Complexity
    /// Nearly linear in the size of the values, which for degree n have n times the points' bits.
    pub fn evaluate_many(
        &self,
        points: impl IntoIterator<Item = impl IntoRational>,
    ) -> Result<Vec<BigRational>> {
        self.evaluate_many_with(points, &Context::new())
    }

    /// [`evaluate_many`](Self::evaluate_many) under a context.
    pub fn evaluate_many_with(
        &self,
        points: impl IntoIterator<Item = impl IntoRational>,
        context: &Context,
    ) -> Result<Vec<BigRational>> {
        let (mut listed, mut total) = (Vec::new(), cost::Cost::default());
        let (length, height) = (self.len() as f64, self.height() as f64);
        for point in points {
            let point = point.try_into_rational()?;
            total = total + cost::evaluation(length, height + length * rational::size(&point));
            context.admit(total)?;
            context.check(Limit::Degree, listed.len() as f64)?;
            listed.push(point);
        }
        let count = listed.len() as u64;
        let value = |(done, point)| {
            context.report("evaluating", done, Some(count))?;
            self.evaluate_with(point, context)
        };
        (0..).zip(listed).map(value).collect()
    }
}

impl QPoly {
    /// The values at many points, with the errors and cost of [`ZPoly::evaluate_many`].
    pub fn evaluate_many(
        &self,
        points: impl IntoIterator<Item = impl IntoRational>,
    ) -> Result<Vec<BigRational>> {
        self.evaluate_many_with(points, &Context::new())
    }

    /// [`evaluate_many`](Self::evaluate_many) under a context.
    pub fn evaluate_many_with(
        &self,
        points: impl IntoIterator<Item = impl IntoRational>,
        context: &Context,
    ) -> Result<Vec<BigRational>> {
        let denominator = self.denominator.clone().into();
        let values = self.numerator.evaluate_many_with(points, context)?;
        Ok(values.into_iter().map(|value| rational::quotient(&value, &denominator)).collect())
    }

    /// The polynomial of least degree through the points (x, y); zero if there are none.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::QPoly;
    /// let triangular = QPoly::interpolate([(0, 0), (1, 1), (2, 3), (3, 6)])?;
    /// assert_eq!(triangular.to_string(), "(x^2+x)/2");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if an x occurs twice; [`Error::Limit`] if the result would be too
    /// large.
    ///
    /// # Complexity
    /// For n points, n² differences and O(log n) products of the size of the result.
    pub fn interpolate(
        points: impl IntoIterator<Item = (impl IntoRational, impl IntoRational)>,
    ) -> Result<Self> {
        Self::interpolate_with(points, &Context::new())
    }

    /// [`interpolate`](Self::interpolate) under a context.
    pub fn interpolate_with(
        points: impl IntoIterator<Item = (impl IntoRational, impl IntoRational)>,
        context: &Context,
    ) -> Result<Self> {
        let (mut xs, mut ys, mut bits) = (Vec::new(), Vec::new(), 0.0);
        for (x, y) in points {
            let x = x.try_into_rational()?;
            bits += rational::size(&x) + 1.0;
            xs.push(x);
            ys.push(y.try_into_rational()?);
            context.admit(cost::interpolation(xs.len() as f64, bits))?;
        }
        let (mut weights, mut common) = (Vec::new(), BigInt::one());
        for (place, y) in ys.iter().enumerate() {
            context.report("interpolating", place as u64, Some(ys.len() as u64))?;
            let weight = rational::quotient(y, &others_at(&xs, place)?);
            common = integer::lcm(&common, weight.denom());
            context.afford_integers(xs.len() as f64, bits + common.bits() as f64)?;
            weights.push(weight);
        }
        // Lagrange's formula is the numerator of Σ weight/(b·x − a), over the points a/b.
        let fraction = |(x, weight): (&BigRational, &BigRational)| {
            let scaled = integer::mul(weight.numer(), &integer::div(&common, weight.denom()));
            (ZPoly::constant(scaled), ZPoly::new([-x.numer(), x.denom().clone()]))
        };
        let add = |(a, b): (ZPoly, ZPoly), (c, d): (ZPoly, ZPoly)| (a * &d + c * &b, b * d);
        let sum = balanced(xs.iter().zip(&weights).map(fraction), add);
        Ok(qpoly_over(sum.unwrap_or_default().0, common))
    }
}

/// The product of b·x − a over all other points a/b, where x is the point at `place`.
fn others_at(points: &[BigRational], place: usize) -> Result<BigRational> {
    let x = &points[place];
    let others = points[..place].iter().chain(&points[place + 1..]);
    let gaps = others.map(|other| other.denom() * x.numer() - other.numer() * x.denom());
    let product = balanced(gaps, |a, b| integer::mul(&a, &b)).unwrap_or_else(BigInt::one);
    if product.is_zero() {
        let x = rational::to_text(x);
        return Err(Error::InvalidArgument(format!("two points to interpolate have x = {x}")));
    }
    Ok(rational::smooth_ratio(product, integer::pow(x.denom(), points.len() as u64 - 1), x.denom()))
}
