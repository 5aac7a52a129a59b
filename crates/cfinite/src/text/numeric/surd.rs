//! Exact sums of square roots.

use std::cmp::Ordering;
use std::fmt;

use cfinite_poly::kernel::{Budget, checked_pow, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::cost;
use crate::error::Result;

/// Square factors are looked for up to the square of this, so a radicand below its cube has none.
const TRIAL_BOUND: u32 = 1 << 16;

/// A rational plus Σ c·√d over distinct square-free integers d ≠ 1, which may be negative.
///
/// Such roots are linearly independent, so equal numbers have equal parts.
#[derive(Clone, Debug)]
pub struct Surd {
    rational: BigRational,
    /// Pairs (d, c) with c ≠ 0, by rising d.
    roots: Vec<(BigInt, BigRational)>,
}

impl<T: Into<BigRational>> From<T> for Surd {
    fn from(value: T) -> Self {
        Self { rational: value.into(), roots: Vec::new() }
    }
}

impl Surd {
    pub fn integer(value: impl Into<BigInt>) -> Self {
        Self::from(value.into())
    }

    /// √(p/q) = √(p·q)/q.
    pub fn sqrt(value: &BigRational) -> Self {
        let (root, radicand) = without_squares(integer::mul(value.numer(), value.denom()));
        let mut surd = Self::integer(0);
        surd.include(radicand, rational::ratio(root, value.denom().clone()));
        surd
    }

    pub fn is_zero(&self) -> bool {
        self.roots.is_empty() && self.rational.is_zero()
    }

    pub fn as_rational(&self) -> Option<&BigRational> {
        self.roots.is_empty().then_some(&self.rational)
    }

    pub fn as_integer(&self) -> Option<&BigInt> {
        self.as_rational().filter(|value| value.is_integer()).map(BigRational::numer)
    }

    pub fn into_rational(self) -> Result<BigRational, Self> {
        if self.roots.is_empty() { Ok(self.rational) } else { Err(self) }
    }

    /// Each radicand with its coefficient, if that is not 0. The rational part has radicand 1.
    pub fn parts(&self) -> impl Iterator<Item = (&BigInt, &BigRational)> + Clone {
        static ONE: std::sync::LazyLock<BigInt> = std::sync::LazyLock::new(BigInt::one);
        let rational = (!self.rational.is_zero()).then(|| (&*ONE, &self.rational));
        rational.into_iter().chain(self.roots.iter().map(|(d, c)| (d, c)))
    }

    pub fn root_count(&self) -> usize {
        self.roots.len()
    }

    /// The bits of all its parts, as a measure of cost.
    pub fn bits(&self) -> f64 {
        let bits = |c: &BigRational| c.numer().bits() + c.denom().bits() - 1;
        let roots: u64 = self.roots.iter().map(|(d, c)| d.bits() + bits(c)).sum();
        (bits(&self.rational) + roots) as f64
    }

    /// The bits of its denominators, which take gcds to keep reduced.
    pub fn denominator_bits(&self) -> f64 {
        self.parts().map(|(_, c)| c.denom().bits() - 1).sum::<u64>() as f64
    }

    /// Whether combining the two could hide a square: a long radicand may have one left in it.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let is_long = |d: &BigInt| d.bits() > 3 * u64::from(TRIAL_BOUND.ilog2());
        let clash = |d: &BigInt, e: &BigInt| d != e && (is_long(d) || is_long(e));
        self.roots.iter().any(|(d, _)| other.roots.iter().any(|(e, _)| clash(d, e)))
    }

    /// Adds `coefficient`·√`radicand`.
    fn include(&mut self, radicand: BigInt, coefficient: BigRational) {
        if radicand.is_one() {
            self.rational = sum(&self.rational, &coefficient);
        } else if !coefficient.is_zero() {
            match self.roots.binary_search_by(|(d, _)| d.cmp(&radicand)) {
                Err(place) => self.roots.insert(place, (radicand, coefficient)),
                Ok(place) => match sum(&self.roots[place].1, &coefficient) {
                    total if total.is_zero() => drop(self.roots.remove(place)),
                    total => self.roots[place].1 = total,
                },
            }
        }
    }

    pub fn neg(&self) -> Self {
        let roots = self.roots.iter().map(|(d, c)| (d.clone(), -c)).collect();
        Self { rational: -&self.rational, roots }
    }

    pub fn add(&self, other: &Self) -> Self {
        let mut total =
            Self { rational: sum(&self.rational, &other.rational), roots: self.roots.clone() };
        other.roots.iter().for_each(|(d, c)| total.include(d.clone(), c.clone()));
        total
    }

    pub fn sub(&self, other: &Self) -> Self {
        self.add(&other.neg())
    }

    pub fn mul(&self, other: &Self) -> Self {
        if let (Some(a), Some(b)) = (self.as_rational(), other.as_rational()) {
            return product(a, b).into();
        }
        let mut total = Self::integer(0);
        for ((d, a), (e, b)) in itertools::iproduct!(self.parts(), other.parts()) {
            // √d·√e = g·√(d·e/g²), where g = gcd(d, e) is negative if both are.
            let shared = if d.is_negative() && e.is_negative() { -d.gcd(e) } else { d.gcd(e) };
            total.include((d / &shared) * (e / &shared), product(&product(a, b), &shared.into()));
        }
        total
    }

    /// The reciprocal, unless this is 0. Each product with a conjugate rids the divisor of a prime.
    pub fn recip(&self) -> Option<Self> {
        let (mut numerator, mut denominator) = (Self::integer(1), self.clone());
        while !denominator.roots.is_empty() {
            let conjugate = denominator.conjugate();
            (numerator, denominator) = (numerator.mul(&conjugate), denominator.mul(&conjugate));
        }
        (!denominator.is_zero()).then(|| numerator.mul(&denominator.rational.recip().into()))
    }

    /// The image under √−1 → −√−1, or for a real number under √p → −√p for one of its primes.
    fn conjugate(&self) -> Self {
        let first = &self.roots[0].0;
        let refine =
            |p: BigInt, (d, _): &(BigInt, _)| Some(p.gcd(d)).filter(|g| !g.is_one()).unwrap_or(p);
        // This divides each radicand, or else is coprime to it.
        let divisor = self.roots.iter().fold(first.abs(), refine);
        let flips = |d: &BigInt| {
            if first.is_negative() { d.is_negative() } else { d.is_multiple_of(&divisor) }
        };
        let image =
            |(d, c): &(BigInt, BigRational)| (d.clone(), if flips(d) { -c } else { c.clone() });
        Self { rational: self.rational.clone(), roots: self.roots.iter().map(image).collect() }
    }

    /// A power, if the context allows it. 0^0 is 1.
    pub fn pow(&self, exponent: i64, context: &Context) -> Result<Self> {
        if let Some(base) = self.as_rational() {
            return Ok(checked_pow(base, exponent, context)?.into());
        }
        let bits = self.bits() * exponent.unsigned_abs() as f64;
        context.admit(cost::surd_operation(self.roots.len() as f64, bits))?;
        let base = if exponent < 0 { self.recip().expect("0 is rational") } else { self.clone() };
        let (mut power, exponent) = (Self::integer(1), exponent.unsigned_abs());
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = power.mul(&power);
            if exponent >> bit & 1 == 1 {
                power = power.mul(&base);
            }
        }
        Ok(power)
    }

    /// The floor, if the number is real. An irrational is no integer, so refining must end.
    pub fn floor(&self) -> Option<BigInt> {
        if self.roots.iter().any(|(d, _)| d.is_negative()) {
            return None;
        }
        let floor_of = |numerator: BigInt, denominator: &BigInt| {
            integer::div(&(&numerator - integer::modulo(&numerator, denominator)), denominator)
        };
        if self.roots.is_empty() {
            return Some(floor_of(self.rational.numer().clone(), self.rational.denom()));
        }
        (4..usize::BITS).map(|level| 1_usize << level).find_map(|bits| {
            // Each part times 2^bits is within 1 of its estimate.
            let estimate = |(d, c): (&BigInt, &BigRational)| {
                let root =
                    (integer::mul(&integer::mul(c.numer(), c.numer()), d) << (2 * bits)).sqrt();
                integer::div(&root, c.denom()) * c.numer().signum()
            };
            let (middle, error) =
                (self.parts().map(estimate).sum::<BigInt>(), self.roots.len() + 1);
            let low = (&middle - error) >> bits;
            (low == (middle + error) >> bits).then_some(low)
        })
    }

    /// How it compares with 0, if it is real.
    pub fn sign(&self) -> Option<Ordering> {
        if self.roots.is_empty() {
            return Some(self.rational.numer().cmp(&BigInt::ZERO));
        }
        Some(if self.floor()?.is_negative() { Ordering::Less } else { Ordering::Greater })
    }
}

fn sum(a: &BigRational, b: &BigRational) -> BigRational {
    if a.is_integer() && b.is_integer() {
        (a.numer() + b.numer()).into()
    } else {
        rational::add(a, b)
    }
}

fn product(a: &BigRational, b: &BigRational) -> BigRational {
    if a.is_integer() && b.is_integer() {
        return integer::mul(a.numer(), b.numer()).into();
    }
    rational::mul(a, b)
}

/// (r, d) with `value` = r²·d.
fn without_squares(value: BigInt) -> (BigInt, BigInt) {
    let exact_root = |n: &BigInt| Some(n.sqrt()).filter(|root| integer::mul(root, root) == *n);
    let (mut root, mut radicand, mut rest) = (BigInt::one(), value.signum(), value.abs());
    if let Some(root) = exact_root(&rest) {
        return (root, radicand);
    }
    for p in 2..TRIAL_BOUND {
        if rest.bits() <= 3 * u64::from(p.ilog2()) {
            break;
        }
        while (&rest % p).is_zero() {
            rest /= p;
            if (&rest % p).is_zero() {
                (rest, root) = (rest / p, root * p);
            } else {
                radicand *= p;
            }
        }
    }
    // Below p³, what is left is a square or has none.
    match exact_root(&rest) {
        Some(last) => (root * last, radicand),
        None => (root, radicand * rest),
    }
}

impl PartialEq for Surd {
    fn eq(&self, other: &Self) -> bool {
        self.roots.len() == other.roots.len()
            && rational::eq(&self.rational, &other.rational)
            && self
                .roots
                .iter()
                .zip(&other.roots)
                .all(|(a, b)| a.0 == b.0 && rational::eq(&a.1, &b.1))
    }
}

impl fmt::Display for Surd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |(d, c): (&BigInt, &BigRational)| match (rational::to_text(c), d.is_one()) {
            (c, true) => c,
            (c, false) if c == "1" || c == "-1" => format!("{}sqrt({d})", c.replace('1', "")),
            (c, false) => format!("{c}*sqrt({d})"),
        };
        let text = itertools::join(self.parts().map(part), " + ").replace("+ -", "- ");
        f.write_str(if text.is_empty() { "0" } else { &text })
    }
}
