//! Exact questions about the roots of largest modulus.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::decimal::write_decimal;
use super::graeffe::{Enclosure, largest_modulus};
use crate::arith::rational;
use crate::base::context::{Budget, Context};
use crate::base::error::Result;
use crate::kernel::factor::split_cyclotomic;
use crate::kernel::symmetric_square;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::gcd::cofactors_with;
use crate::rings::zpoly::mul::stride;
use crate::rings::zpoly::reshape::Reshape;

/// Comparisons start with this many bits, and double them.
const FIRST_BITS: u64 = 16;
/// Moduli that agree to this many bits get the costly exact test.
const TIE_SUSPECTED_BITS: u64 = 128;
/// Decimals are found this much more precisely than they are written.
const ROUNDING_BITS: u64 = 32;

/// The nonzero roots of a polynomial, whose largest modulus is called ρ; it is 0 if there are none.
#[derive(Clone, Debug)]
pub struct Roots {
    groups: Vec<Group>,
}

/// Roots of one multiplicity, as a square-free polynomial with their largest modulus.
#[derive(Clone, Debug)]
struct Group {
    /// x − 1 stands for any roots of unity.
    polynomial: ZPoly,
    multiplicity: usize,
}

impl Roots {
    /// The roots of the characteristic polynomial of a series with this `denominator`.
    pub fn of_denominator(denominator: &ZPoly, context: &Context) -> Result<Self> {
        let characteristic = denominator.reversed(denominator.len());
        let step = stride(&characteristic).max(1);
        let mut groups = Vec::new();
        for (part, multiplicity) in
            characteristic.decimated(0, step).square_free_parts_with(context)?
        {
            let (orders, rest) = split_cyclotomic(&part, context)?;
            let unity = (!orders.is_empty()).then(|| ZPoly::from_iter([-1, 1]));
            let rest = (rest.len() > 1).then(|| rest.inflated(step));
            let group = |polynomial| Group { polynomial, multiplicity };
            groups.extend(unity.into_iter().chain(rest).map(group));
        }
        Ok(Self { groups })
    }

    /// Encloses ρ, with a relative width under 2^−`bits`.
    pub fn modulus(&self, bits: u64, context: &Context) -> Result<Enclosure> {
        let mut largest = Enclosure { low: BigRational::zero(), high: BigRational::zero() };
        for group in &self.groups {
            let Enclosure { low, high } = group.modulus(bits, context)?;
            largest.low = std::cmp::max_by(largest.low, low, rational::cmp);
            largest.high = std::cmp::max_by(largest.high, high, rational::cmp);
        }
        Ok(largest)
    }

    /// Whether ρ is below the positive `radius`, decided exactly.
    pub fn lie_within(&self, radius: &BigRational, context: &Context) -> Result<bool> {
        for group in &self.groups {
            if !group.lies_within(radius, context)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// ρ to `digits` significant digits, and the highest multiplicity of a root of that modulus.
    ///
    /// The decimal is the nearest one, but a ρ within 10^-9 of a unit below a midpoint may round up.
    pub fn dominant(&self, digits: usize, context: &Context) -> Result<(String, usize)> {
        let bits = digits as f64 * std::f64::consts::LOG2_10 + ROUNDING_BITS as f64;
        context.afford_integers(1.0, bits)?;
        let leaders = self.leaders(context)?;
        let modulus = leaders.modulus(bits as u64, context)?;
        let multiplicity = leaders.groups.first().map_or(0, |group| group.multiplicity);
        Ok((write_decimal(&modulus.high, digits), multiplicity))
    }

    /// Groups that have the same ρ as all do, and the highest multiplicity that occurs at ρ.
    fn leaders(&self, context: &Context) -> Result<Self> {
        let mut rivals: Vec<Rival> = self.groups.iter().map(Rival::new).collect();
        let mut bits = FIRST_BITS;
        while rivals.iter().any(|rival| rival.group.multiplicity != rivals[0].group.multiplicity) {
            let moduli = rivals.iter().map(|rival| rival.group.modulus(bits, context));
            let moduli = moduli.collect::<Result<Vec<_>>>()?;
            let beaten =
                |own: &Enclosure| moduli.iter().any(|m| rational::cmp(&own.high, &m.low).is_lt());
            let mut left: Vec<_> = rivals.into_iter().zip(&moduli).collect();
            left.retain(|(_, modulus)| !beaten(modulus));
            left.sort_by_key(|(rival, _)| std::cmp::Reverse(rival.group.multiplicity));
            rivals = Vec::new();
            for (mut rival, modulus) in left {
                if bits < TIE_SUSPECTED_BITS || !rival.is_matched(&mut rivals, modulus, context)? {
                    rivals.push(rival);
                }
            }
            bits *= 2;
        }
        Ok(Self { groups: rivals.into_iter().map(|rival| rival.group.clone()).collect() })
    }
}

impl Group {
    fn modulus(&self, bits: u64, context: &Context) -> Result<Enclosure> {
        if let [constant, leading] = self.polynomial.coefficients() {
            let exact = rational::ratio(constant.abs(), leading.abs());
            return Ok(Enclosure { low: exact.clone(), high: exact });
        }
        largest_modulus(&self.polynomial, bits, context)
    }

    fn lies_within(&self, radius: &BigRational, context: &Context) -> Result<bool> {
        let mut bits = FIRST_BITS;
        loop {
            let Enclosure { low, high } = self.modulus(bits, context)?;
            if rational::cmp(&high, radius).is_lt() {
                return Ok(true);
            }
            if rational::cmp(&low, radius).is_ge()
                || (bits == FIRST_BITS && self.has_mirrored_roots(radius, context)?)
            {
                return Ok(false);
            }
            bits *= 2;
        }
    }

    /// Whether two roots have the product `radius`². Then one of them is not inside that circle;
    /// otherwise no root is on it, since it and its conjugate would be such a pair.
    fn has_mirrored_roots(&self, radius: &BigRational, context: &Context) -> Result<bool> {
        let step = stride(&self.polynomial);
        let (deflated, degree) = (self.polynomial.decimated(0, step), self.polynomial.len() - 1);
        let length = deflated.len();
        context.afford_integers(length as f64, degree as f64 * rational::size(radius))?;
        let radius = rational::pow(radius, step as i64);
        let scaled = deflated.dilated(radius.numer()).contracted(radius.denom(), length);
        Ok(cofactors_with(&scaled, &scaled.reversed(length), context)?.0.len() > 1)
    }
}

/// A group that may hold the dominant roots.
struct Rival<'a> {
    group: &'a Group,
    squares: Option<ZPoly>,
}

impl<'a> Rival<'a> {
    fn new(group: &'a Group) -> Self {
        Self { group, squares: None }
    }

    /// A square-free polynomial with the root ρ², and with none of larger modulus.
    fn squares(&mut self, context: &Context) -> Result<&ZPoly> {
        if self.squares.is_none() {
            let step = stride(&self.group.polynomial);
            let products = symmetric_square(&self.group.polynomial.decimated(0, step), context)?;
            let distinct = cofactors_with(&products, &products.derivative(), context)?.1;
            self.squares = Some(distinct.inflated(step));
        }
        Ok(self.squares.as_ref().expect("just computed"))
    }

    /// Whether this `modulus` is provably no more than that of a rival of higher multiplicity.
    /// For equal moduli, a narrow enough interval gives the proof.
    fn is_matched(
        &mut self,
        others: &mut [Self],
        modulus: &Enclosure,
        context: &Context,
    ) -> Result<bool> {
        let [low, high] = [&modulus.low, &modulus.high].map(|end| rational::pow(end, 2));
        let multiplicity = self.group.multiplicity;
        for other in others.iter_mut().filter(|other| other.group.multiplicity > multiplicity) {
            let unshared =
                cofactors_with(self.squares(context)?, other.squares(context)?, context)?.1;
            if keeps_its_sign(&unshared, &low, &high, context)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A sufficient test that `f` has no root between two positive numbers: its positive and its
/// negative terms each rise, and one sum stays above the other.
fn keeps_its_sign(
    f: &ZPoly,
    low: &BigRational,
    high: &BigRational,
    context: &Context,
) -> Result<bool> {
    let positive = f.map(|_, c| c.clone().max(BigInt::ZERO));
    let negative = &positive - f;
    let stays_above = |upper: &ZPoly, lower: &ZPoly| -> Result<bool> {
        let (least, most) =
            (upper.evaluate_with(low, context)?, lower.evaluate_with(high, context)?);
        Ok(rational::cmp(&least, &most).is_gt())
    };
    Ok(stays_above(&positive, &negative)? || stays_above(&negative, &positive)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::{Error, Limit};
    use crate::testing::{check, q};

    fn roots(denominator: &str) -> Roots {
        Roots::of_denominator(&denominator.parse().unwrap(), &Context::new()).unwrap()
    }

    /// Small factors with known squared moduli, so that ties of every kind are common.
    #[test]
    fn planted_roots_are_found() {
        check(300, |random| {
            let (mut planted, mut product) = (Vec::new(), ZPoly::one());
            for _ in 0..random.between(1, 5) {
                let (a, b) = (random.pick(&[1, 1, 2]), random.between(1, 3));
                let (factor, above, below) = match random.below(4) {
                    0 => (vec![a, b * random.pick(&[-1, 1])], b * b, a * a),
                    1 => (vec![1, 0, -(a + 1)], a + 1, 1),
                    _ => (vec![a, random.between(-1, 1), b + 1], b + 1, a),
                };
                let factor = ZPoly::from_iter(factor);
                let square = rational::ratio(above.into(), below.into());
                let (factor, multiplicity) = (factor.primitive_part(), random.below(3) + 1);
                if planted.iter().all(|(other, _, _)| *other != factor) {
                    product *= factor.pow(multiplicity as u64).unwrap();
                    planted.push((factor, square, multiplicity));
                }
            }
            let top = planted.iter().max_by(|a, b| rational::cmp(&a.1, &b.1).then(a.2.cmp(&b.2)));
            let (_, square, multiplicity) = top.unwrap();
            let context = Context::new();
            let roots = Roots::of_denominator(&product, &context).unwrap();
            assert_eq!(roots.dominant(5, &context).unwrap().1, *multiplicity);

            let bits = random.pick(&[1, 30, 200]);
            let Enclosure { low, high } = roots.modulus(bits, &context).unwrap();
            let order = |y: &BigRational| rational::cmp(&rational::pow(y, 2), square);
            assert!(order(&low).is_le() && order(&high).is_ge());
            let width = rational::quotient(&rational::sub(&high, &low), &low);
            assert!((width.numer() << bits) < *width.denom());
            for radius in [q("1"), q("3/2"), q("2"), low, high] {
                assert_eq!(roots.lie_within(&radius, &context), Ok(order(&radius).is_gt()));
            }
        });
    }

    #[test]
    fn known_moduli() {
        for (denominator, digits, modulus, multiplicity) in [
            ("1", 5, "0", 0),
            ("1-x-x^2", 30, "1.61803398874989484820458683437", 1),
            ("1-x^2-x^3", 21, "1.32471795724474602596", 1),
            ("1+x-x^3-x^4-x^5-x^6-x^7+x^9+x^10", 15, "1.17628081825992", 1),
            ("(1-x)(1-x^1500)", 10, "1", 2),
            ("1-2x^100000", 12, "1.0000069315", 1),
            ("(1-x-x^2)(1+x-x^2)^3", 4, "1.618", 3),
            ("(1-x-x^2)(1+3x^2+x^4)^2", 4, "1.618", 2),
            ("(1-2x)^2(10^60-(2*10^60+1)x)", 4, "2", 1),
            ("(1-2x^2)^2(10^60-(2*10^60+1)x^2)", 4, "1.414", 1),
            ("4+x+25x^2", 1, "3", 1),
        ] {
            let found = roots(denominator).dominant(digits, &Context::new()).unwrap();
            assert_eq!(found, (modulus.into(), multiplicity), "{denominator}");
        }
    }

    #[test]
    fn one_or_two_leaders_give_many_digits_for_little_work() {
        let context = Context::new().limit(Limit::Work, 1_000_000_000);
        let exact = (BigInt::from(2) * BigInt::from(10).pow(10_000)).sqrt().to_string();
        for denominator in ["(1+x+2x^2)(2-x)", "(1-2x+2x^2)(2-x)", "(1-2x^2)(2-x)"] {
            let found = roots(denominator).dominant(5000, &context).unwrap().0;
            assert_eq!(found.replace('.', "")[..4990], exact[..4990]);
        }
        let refused = roots("1-x-x^2").dominant(usize::MAX, &context);
        assert!(matches!(refused, Err(Error::Limit { .. })));
    }
}
