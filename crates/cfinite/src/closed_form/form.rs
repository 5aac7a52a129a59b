//! Exact closed forms.

use cfinite_poly::kernel::factor::split_cyclotomic;
use cfinite_poly::kernel::{Reshape, rational};
use cfinite_poly::{BigRational, Context};
use itertools::chain;
use num_traits::{Signed, Zero};

use super::parts::{Geometric, Periodic, Quadratic, merge_periods};
use super::residues::{RootSum, root_sums};
use crate::error::{Error, Result};
use crate::sequence::CFinite;

/// A form that starts further from 0 is written in n − start, which keeps its constants short.
const MAX_START_FOR_PLAIN_N: u64 = 100;

/// An exact formula in n for the terms of a sequence, from some index on.
///
/// Its summands depend on the characteristic roots:
///
/// | Roots | Summand | Text |
/// |---|---|---|
/// | rational | polynomial times power | `(7*3^n - n^2 - 3*n - 3)/2` |
/// | of unity | periodic list, counted from 0 | `[1, -1, 0][n mod 3]` |
/// | quadratic | square roots | `(1+sqrt(2))^n + (1-sqrt(2))^n` |
/// | any other | sum over the roots | `sum(r^n/(5*r^4-1) over the roots r of x^5-x-1)` |
///
/// The text reads back as a sequence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClosedForm {
    holds_from: i64,
    /// The parts are functions of n − `origin`.
    pub(super) origin: i64,
    /// By falling modulus of the root.
    pub(super) geometric: Vec<Geometric>,
    pub(super) periodic: Vec<Periodic>,
    pub(super) quadratic: Vec<Quadratic>,
    pub(super) general: Vec<RootSum>,
}

impl CFinite {
    /// The closed form.
    ///
    /// # Examples
    /// ```
    /// # use cfinite::CFinite;
    /// let hanoi = CFinite::from_recurrence([3, -2], [0, 1])?.closed_form()?;
    /// assert_eq!(hanoi.to_string(), "2^n - 1");
    /// assert_eq!((hanoi.holds_from(), hanoi.term(10)?), (0, cfinite::BigInt::from(1023).into()));
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Algebra`] past a limit; [`Error::IndexOverflow`] if the form starts past `i64::MAX`.
    ///
    /// # Complexity
    /// Factoring the denominator; then, for each factor of multiplicity m, one inverse and O(m²)
    /// products modulo it.
    pub fn closed_form(&self) -> Result<ClosedForm> {
        self.closed_form_with(&Context::new())
    }

    /// [`closed_form`](Self::closed_form) under a context.
    pub fn closed_form_with(&self, context: &Context) -> Result<ClosedForm> {
        let holds_from = self.end_of_transient()?;
        ClosedForm::from_root_sums(
            root_sums(self, origin_for(holds_from), context)?,
            holds_from,
            context,
        )
    }

    pub(super) fn end_of_transient(&self) -> Result<i64> {
        self.offset().checked_add(self.transient() as i64).ok_or(Error::IndexOverflow)
    }
}

/// The index from which the n of a form is counted.
pub(super) fn origin_for(holds_from: i64) -> i64 {
    if holds_from.unsigned_abs() > MAX_START_FOR_PLAIN_N { holds_from } else { 0 }
}

impl ClosedForm {
    pub(super) fn from_root_sums(
        mut sums: Vec<RootSum>,
        holds_from: i64,
        context: &Context,
    ) -> Result<Self> {
        sums.retain(|sum| sum.weights.iter().any(|weight| !weight.is_zero()));
        let (mut unity, mut others) = (Vec::new(), Vec::new());
        for sum in sums {
            match split_cyclotomic(&sum.polynomial, context)?.0.first() {
                Some(&order) => unity.push((sum, order)),
                None => others.push(sum),
            }
        }
        let (periodic, mut geometric) = merge_periods(&unity, context)?;
        let (mut quadratic, mut general) = (Vec::new(), Vec::new());
        for sum in others {
            match sum.polynomial.length() - 1 {
                1 => geometric.push(Geometric::new(&sum)),
                2 => quadratic.push(Quadratic::new(&sum)),
                _ => general.push(sum),
            }
        }
        geometric.sort_by(|a, b| {
            let (a, b) = (&a.root.0, &b.root.0);
            rational::cmp(&b.abs(), &a.abs()).then_with(|| rational::cmp(b, a))
        });
        Ok(Self {
            holds_from,
            origin: origin_for(holds_from),
            geometric,
            periodic,
            quadratic,
            general,
        })
    }

    /// The least index from which the formula gives the sequence: its offset, or the end of its
    /// transient.
    pub fn holds_from(&self) -> i64 {
        self.holds_from
    }

    /// The exact value of the formula at any `n`, which is the sequence's term from
    /// [`holds_from`](Self::holds_from) on.
    ///
    /// # Errors
    /// [`Error::Algebra`] if the value would pass a limit.
    ///
    /// # Complexity
    /// O(log n) products modulo each factor. [`CFinite::term`] is the faster way to a far term.
    pub fn term(&self, n: i64) -> Result<BigRational> {
        self.term_with(n, &Context::new())
    }

    /// [`term`](Self::term) under a context.
    pub fn term_with(&self, n: i64, context: &Context) -> Result<BigRational> {
        let n = i128::from(n) - i128::from(self.origin);
        let mut values = chain!(
            self.geometric.iter().map(|part| part.term(n, context)),
            self.periodic.iter().map(|part| Ok(part.term(n))),
            self.quadratic.iter().map(|part| part.term(n, context)),
            self.general.iter().map(|part| part.term(n, context)),
        );
        values.try_fold(BigRational::zero(), |sum, value| Ok(rational::add(&sum, &value?)))
    }
}
