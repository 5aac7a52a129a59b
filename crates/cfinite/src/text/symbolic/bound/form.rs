//! The arguments that steer a formula: indices, exponents and the bounds of sums.

use std::collections::BTreeMap;

use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigInt, BigRational};
use itertools::Itertools;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// A product of variables, by their numbers in rising order.
pub type Monomial = Vec<usize>;

/// A polynomial in numbered variables, in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial {
    numerators: BTreeMap<Monomial, BigInt>,
    denominator: BigInt,
}

impl FromIterator<(Monomial, BigRational)> for Polynomial {
    fn from_iter<I: IntoIterator<Item = (Monomial, BigRational)>>(terms: I) -> Self {
        let mut sums: BTreeMap<Monomial, BigRational> = BTreeMap::new();
        for (monomial, coefficient) in terms {
            let sum = sums.entry(monomial).or_insert_with(BigRational::zero);
            *sum = rational::add(sum, &coefficient);
        }
        let (monomials, coefficients): (Vec<_>, Vec<_>) =
            sums.into_iter().filter(|(_, c)| !c.is_zero()).unzip();
        let (numerators, denominator) = rational::over_common_denominator(&coefficients);
        Self { numerators: monomials.into_iter().zip(numerators).collect(), denominator }
    }
}

impl Polynomial {
    pub fn terms(&self) -> impl Iterator<Item = (Monomial, BigRational)> + Clone + '_ {
        let coefficient = |c: &BigInt| rational::ratio(c.clone(), self.denominator.clone());
        self.numerators.iter().map(move |(monomial, c)| (monomial.clone(), coefficient(c)))
    }

    pub fn monomials(&self) -> impl Iterator<Item = &Monomial> {
        self.numerators.keys()
    }

    pub fn is_zero(&self) -> bool {
        self.numerators.is_empty()
    }

    pub fn coefficient(&self, monomial: &[usize]) -> BigRational {
        let numerator = self.numerators.get(monomial).cloned().unwrap_or_default();
        rational::ratio(numerator, self.denominator.clone())
    }

    pub fn as_constant(&self) -> Option<BigRational> {
        self.monomials().all(Vec::is_empty).then(|| self.coefficient(&[]))
    }

    pub fn mentions(&self, variable: usize) -> bool {
        self.monomials().any(|monomial| monomial.contains(&variable))
    }

    /// The terms whose monomials pass `test`.
    pub fn filtered(&self, test: impl Fn(&Monomial) -> bool) -> Self {
        self.terms().filter(|(monomial, _)| test(monomial)).collect()
    }

    /// The terms that hold `variable`, divided by it.
    pub fn slope(&self, variable: usize) -> Self {
        let divided = |(mut monomial, coefficient): (Monomial, BigRational)| {
            monomial.remove(monomial.iter().position(|&own| own == variable)?);
            Some((monomial, coefficient))
        };
        self.terms().filter_map(divided).collect()
    }

    fn add(&self, other: &Self) -> Self {
        self.terms().chain(other.terms()).collect()
    }

    fn mul(&self, other: &Self) -> Self {
        let pairs = self.terms().cartesian_product(other.terms());
        pairs
            .map(|((a, c), (b, d))| (a.into_iter().merge(b).collect(), rational::mul(&c, &d)))
            .collect()
    }

    /// Puts `value` for a variable in which this is linear.
    pub fn at(&self, variable: usize, value: &Self) -> Self {
        let rest = self.filtered(|monomial| !monomial.contains(&variable));
        rest.add(&self.slope(variable).mul(value))
    }
}

/// A polynomial plus a bounded function that has the same period in every variable.
/// For floor(n/2), these are n/2 and a function of period 2 between −1/2 and 0.
#[derive(Clone, Debug)]
pub struct Form {
    pub polynomial: Polynomial,
    pub low: BigRational,
    pub high: BigRational,
    /// It saturates, and is 1 exactly if there is no such function.
    pub period: u64,
}

/// Forms with more terms than this, or a higher degree, are not followed.
const MOST_TERMS: usize = 64;

impl From<Polynomial> for Form {
    fn from(polynomial: Polynomial) -> Self {
        Self { polynomial, low: BigRational::zero(), high: BigRational::zero(), period: 1 }
    }
}

impl Form {
    pub fn constant(value: BigRational) -> Self {
        Polynomial::from_iter([(Vec::new(), value)]).into()
    }

    pub fn integer(value: impl Into<BigInt>) -> Self {
        Self::constant(value.into().into())
    }

    pub fn variable(number: usize) -> Self {
        Polynomial::from_iter([(vec![number], BigRational::one())]).into()
    }

    pub fn as_constant(&self) -> Option<BigRational> {
        self.polynomial.as_constant().filter(|_| self.period == 1)
    }

    /// The least and the greatest integer that it may be, if it is bounded.
    pub fn extremes(&self) -> Option<[BigInt; 2]> {
        let middle = self.polynomial.as_constant()?;
        let [low, high] = [&self.low, &self.high].map(|end| rational::add(&middle, end));
        Some([low.ceil().to_integer(), high.floor().to_integer()])
    }

    pub fn add(&self, other: &Self) -> Self {
        Self {
            polynomial: self.polynomial.add(&other.polynomial),
            low: rational::add(&self.low, &other.low),
            high: rational::add(&self.high, &other.high),
            period: common_period(self.period, other.period),
        }
    }

    pub fn sub(&self, other: &Self) -> Self {
        self.add(&other.negated())
    }

    pub fn plus(&self, value: impl Into<BigInt>) -> Self {
        self.add(&Self::integer(value))
    }

    pub fn negated(&self) -> Self {
        self.scale(&-BigRational::one())
    }

    pub fn scale(&self, factor: &BigRational) -> Self {
        let [a, b] = [&self.low, &self.high].map(|end| rational::mul(end, factor));
        let (low, high) = if factor.is_negative() { (b, a) } else { (a, b) };
        let polynomial = self.polynomial.mul(&Self::constant(factor.clone()).polynomial);
        Self { polynomial, low, high, period: self.period }
    }

    /// The product, if that is a form of modest size.
    pub fn mul(&self, other: &Self) -> Option<Self> {
        match (self.as_constant(), other.as_constant()) {
            (Some(factor), _) => Some(other.scale(&factor)),
            (_, Some(factor)) => Some(self.scale(&factor)),
            _ if self.period > 1 || other.period > 1 => None,
            _ => {
                let product = self.polynomial.mul(&other.polynomial);
                let size =
                    product.monomials().map(Vec::len).chain([product.numerators.len()]).max();
                (size <= Some(MOST_TERMS)).then(|| product.into())
            }
        }
    }

    pub fn floor(&self) -> Self {
        let varying = self.polynomial.filtered(|monomial| !monomial.is_empty());
        let period = common_period(self.period, varying.denominator.to_u64().unwrap_or(u64::MAX));
        if period == 1 {
            return Self::from(varying)
                .add(&Self::constant(self.polynomial.coefficient(&[]).floor()));
        }
        // Without a periodic part, every value is a multiple of 1/denominator.
        let denominator = &self.polynomial.denominator;
        let lost = rational::ratio(denominator - u8::from(self.period == 1), denominator.clone());
        Self { low: rational::sub(&self.low, &lost), period, ..self.clone() }
    }

    /// Puts the integer `value` for a variable in which this has a constant slope.
    pub fn at(&self, variable: usize, value: &Self) -> Option<Self> {
        let moved = value.scale(&self.polynomial.slope(variable).as_constant()?);
        let polynomial = self.polynomial.filtered(|monomial| !monomial.contains(&variable));
        let sum = Self { polynomial, ..self.clone() }.add(&moved);
        Some(Self { period: self.period.saturating_mul(value.period), ..sum })
    }

    /// The least j such that this integer is not negative where variable 0 is at least j and the
    /// others are not negative, if the coefficients show one.
    pub fn nonnegative_from(&self) -> Option<u64> {
        if self.polynomial.terms().any(|(monomial, c)| !monomial.is_empty() && c.is_negative()) {
            return None;
        }
        // An integer above −1 is not negative.
        let least = rational::add(&self.polynomial.coefficient(&[]), &self.low);
        let margin = rational::add(&least, &BigRational::one());
        if margin.is_positive() {
            return Some(0);
        }
        let slope = Some(self.polynomial.coefficient(&[0])).filter(Signed::is_positive)?;
        let steps = rational::quotient(&-margin, &slope);
        Some((integer::div(steps.numer(), steps.denom()) + 1_u8).to_u64().unwrap_or(u64::MAX))
    }
}

/// The least common multiple, saturating.
pub fn common_period(a: u64, b: u64) -> u64 {
    (a / a.gcd(&b)).saturating_mul(b)
}
