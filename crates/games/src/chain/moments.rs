//! Raw and central moments.

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Interval};
use itertools::Itertools;
use num_traits::One;

use super::figure::made_of_figures;
use crate::cost;
use crate::error::Result;

/// The moments of a length X given an event: that play ends, or that one player wins.
///
/// The numbers are fractions, or [intervals](Interval) from a [certified](crate::Length::certified)
/// game, or functions of p from a [symbolic](crate::symbolic) one.
///
/// # Examples
/// ```
/// use cfinite_games::PileGame;
///
/// let moments = PileGame::new("1,-1".parse()?, 1)?.length(0)?.moments(3)?;
/// assert_eq!(moments.raw()[3].to_string(), "26");
/// assert_eq!(moments.central()[3].to_string(), "6");
///
/// let long = PileGame::new("1,-1".parse()?, 1000)?.length(0)?.certified(6).moments(2)?;
/// assert_eq!(long.variance().unwrap().decimal(6)?, "6.68000e11");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Moments<Number = BigRational> {
    pub(crate) chance: Number,
    pub(crate) raw: Vec<Number>,
    pub(crate) central: Vec<Number>,
}

made_of_figures!(Moments { chance, raw, central });

impl Moments {
    /// From the sums Σ k^r·P(X = k and the event) for r = 0, 1, …; the first is positive.
    pub(crate) fn from_sums(sums: &[BigRational], context: &Context) -> Result<Self> {
        let raw = sums.iter().map(|sum| rational::quotient(sum, &sums[0])).collect_vec();
        let central = match raw.get(1) {
            Some(mean) => affine_image(&raw, mean.denom(), &-mean.numer(), mean.denom(), context)?,
            None => raw.clone(),
        };
        Ok(Self { chance: sums[0].clone(), raw, central })
    }

    /// The same moments, as intervals that are points.
    pub(crate) fn into_points(self) -> Moments<Interval> {
        let points = |values: Vec<BigRational>| values.into_iter().map_into().collect();
        Moments { chance: self.chance.into(), raw: points(self.raw), central: points(self.central) }
    }
}

impl<Number: Clone> Moments<Number> {
    /// The chance of the event that is given.
    pub fn chance(&self) -> &Number {
        &self.chance
    }

    /// E\[X^r\] from r = 0 to the order that was asked for.
    pub fn raw(&self) -> Vec<Number> {
        self.raw.clone()
    }

    /// E\[(X − mean)^r\] from r = 0 to the order that was asked for.
    pub fn central(&self) -> Vec<Number> {
        self.central.clone()
    }

    /// The mean, if the order is at least 1.
    pub fn mean(&self) -> Option<&Number> {
        self.raw.get(1)
    }

    /// The variance, if the order is at least 2.
    pub fn variance(&self) -> Option<&Number> {
        self.central.get(2)
    }
}

/// Refuses an order whose moments no game could give: that of order r has r·log r bits.
pub(crate) fn afford_order(order: usize, context: &Context) -> Result<()> {
    afford_table(order as f64, order as f64 * (order as f64 + 1.0).log2(), context)
}

fn afford_table(order: f64, bits: f64, context: &Context) -> Result<()> {
    context.afford_integers(order + 1.0, bits)?;
    Ok(context.admit(cost::shifting_moments(order, bits))?)
}

/// The moments of (`slope`·X + `shift`)/`divisor`, given those of X.
pub(crate) fn affine_image(
    moments: &[BigRational],
    slope: &BigInt,
    shift: &BigInt,
    divisor: &BigInt,
    context: &Context,
) -> Result<Vec<BigRational>> {
    let order = moments.len() as f64;
    let growth = order * slope.bits().max(shift.bits()) as f64;
    afford_table(order, moments.last().map_or(0.0, rational::size) + growth, context)?;
    // After r rounds, entry i is E[X^i·(slope·X + shift)^r] times the common denominator.
    let (mut row, common) = rational::over_common_denominator(moments);
    let (mut image, mut power) = (Vec::new(), BigInt::one());
    while let Some(first) = row.first() {
        context.report("shifting moments", image.len() as u64, Some(moments.len() as u64))?;
        image.push(rational::ratio(first.clone(), integer::mul(&common, &power)));
        power = integer::mul(&power, divisor);
        let combine = |(low, high)| integer::mul(high, slope) + integer::mul(low, shift);
        row = row.iter().tuple_windows().map(combine).collect();
    }
    Ok(image)
}
