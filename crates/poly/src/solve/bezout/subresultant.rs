//! Resultants and Bézout's cofactors by the subresultant sequence (Collins, 1967), for low degrees.
//!
//! It runs in two words as long as they suffice, and otherwise on long integers.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::arith::{integer, small};
use crate::rings::zpoly::ZPoly;

/// Integers whose arithmetic may overflow.
trait Exact: Clone + Zero + One + std::ops::Neg<Output = Self> {
    fn of(value: &BigInt) -> Option<Self>;
    fn into_integer(self) -> BigInt;
    fn times(&self, other: &Self) -> Option<Self>;
    fn minus(self, other: Self) -> Option<Self>;
    /// The quotient by a divisor.
    fn over(&self, divisor: &Self) -> Self;

    fn power(&self, exponent: usize) -> Option<Self> {
        (0..exponent).try_fold(Self::one(), |power, _| power.times(self))
    }
}

impl Exact for i128 {
    fn of(value: &BigInt) -> Option<Self> {
        small::word(value).map(Self::from)
    }

    fn into_integer(self) -> BigInt {
        small::wide_integer(self)
    }

    fn times(&self, other: &Self) -> Option<Self> {
        let bits = |value: &Self| Self::BITS - value.unsigned_abs().leading_zeros();
        (bits(self) + bits(other) < Self::BITS - 1).then(|| self.wrapping_mul(*other))
    }

    fn minus(self, other: Self) -> Option<Self> {
        self.checked_sub(other)
    }

    fn over(&self, divisor: &Self) -> Self {
        if *divisor == 1 { *self } else { self / divisor }
    }
}

impl Exact for BigInt {
    fn of(value: &BigInt) -> Option<Self> {
        Some(value.clone())
    }

    fn into_integer(self) -> BigInt {
        self
    }

    fn times(&self, other: &Self) -> Option<Self> {
        Some(integer::mul(self, other))
    }

    fn minus(self, other: Self) -> Option<Self> {
        Some(self - other)
    }

    fn over(&self, divisor: &Self) -> Self {
        integer::div(self, divisor)
    }
}

/// A remainder, and then as many of its two cofactors as are wanted.
type Row<T> = Vec<Vec<T>>;

/// Replaces `a` by `scale`·`a` − `factor`·x^`places`·`b`.
fn eliminate<T: Exact>(
    a: &mut Vec<T>,
    scale: &T,
    factor: &T,
    places: usize,
    b: &[T],
) -> Option<()> {
    if !b.is_empty() && a.len() < places + b.len() {
        a.resize(places + b.len(), T::zero());
    }
    for (power, slot) in a.iter_mut().enumerate() {
        *slot = match power.checked_sub(places).and_then(|power| b.get(power)) {
            Some(other) => slot.times(scale)?.minus(other.times(factor)?)?,
            None => slot.times(scale)?,
        };
    }
    Some(())
}

/// The row of the resultant of f and g, where deg f ≥ deg g and f is not constant; an empty one if
/// that is zero. Cohen's algorithm 3.3.7.
fn last_row<T: Exact>(f: &ZPoly, g: &ZPoly, with_cofactors: bool) -> Option<Row<T>> {
    let row = |f: &ZPoly, place: usize| -> Option<Row<T>> {
        let mut row = vec![f.coefficients().iter().map(T::of).collect::<Option<_>>()?];
        if with_cofactors {
            row.extend([1, 2].map(|k| vec![T::one(); usize::from(k == place)]));
        }
        Some(row)
    };
    let (mut a, mut b) = (row(f, 1)?, row(g, 2)?);
    let (mut leading, mut minor, mut negated) = (T::one(), T::one(), false);
    while b[0].len() > 1 {
        let (degree, gap) = (b[0].len() - 1, a[0].len() - b[0].len());
        negated ^= degree * (degree + gap) % 2 == 1;
        for places in (0..=gap).rev() {
            let top = a[0].pop().expect("a has the higher degree");
            for (part, (a, other)) in a.iter_mut().zip(&b).enumerate() {
                let other = if part == 0 { &other[..degree] } else { other };
                eliminate(a, &b[0][degree], &top, places, other)?;
            }
        }
        while a[0].pop_if(|top| top.is_zero()).is_some() {}
        if a[0].is_empty() {
            return Some(Vec::new());
        }
        let divisor = leading.times(&minor.power(gap)?)?;
        a.iter_mut().flatten().for_each(|c| *c = c.over(&divisor));
        leading = b[0][degree].clone();
        if gap > 0 {
            minor = leading.power(gap)?.over(&minor.power(gap - 1)?);
        }
        (a, b) = (b, a);
    }
    let gap = a[0].len() - 2;
    let (factor, divisor) = (b[0][0].power(gap)?, minor.power(gap)?);
    let factor = if negated { -factor } else { factor };
    for c in b.iter_mut().flatten() {
        *c = c.times(&factor)?.over(&divisor);
    }
    Some(b)
}

fn solve<T: Exact>(f: &ZPoly, g: &ZPoly, with_cofactors: bool) -> Option<[ZPoly; 3]> {
    if f.len() < g.len() {
        let [resultant, t, s] = solve::<T>(g, f, with_cofactors)?;
        let is_odd = (f.len() - 1) * (g.len() - 1) % 2 == 1;
        return Some([resultant, s, t].map(|part| if is_odd { -part } else { part }));
    }
    let mut row = last_row::<T>(f, g, with_cofactors)?.into_iter();
    let mut next = || row.next().unwrap_or_default().into_iter().map(T::into_integer).collect();
    Some([next(), next(), next()])
}

/// The resultant r of two nonzero polynomials that are not both constant, as a polynomial, and on
/// demand the s and t of least degree with s·f + t·g = r. `None` unless words suffice.
pub fn in_words(f: &ZPoly, g: &ZPoly, with_cofactors: bool) -> Option<[ZPoly; 3]> {
    solve::<i128>(f, g, with_cofactors)
}

/// The same for coefficients of any length.
pub fn in_integers(f: &ZPoly, g: &ZPoly, with_cofactors: bool) -> [ZPoly; 3] {
    solve::<BigInt>(f, g, with_cofactors).expect("long integers do not overflow")
}
