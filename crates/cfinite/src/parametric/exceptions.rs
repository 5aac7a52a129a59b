//! The values of a parameter at which a result fails.

use std::fmt;

use cfinite_poly::kernel::{Reshape, Typesetter, rational};
use cfinite_poly::{BigRational, Context, Limit, Notation, RationalFunction, ZPoly};
use itertools::Itertools;

/// The most work that is spent on splitting one polynomial.
const MOST_WORK: u64 = 100_000_000;

/// Finitely many complex values of a parameter: the roots of some polynomials.
///
/// `Display` names them, as in `y = 0 or y^2+1 = 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exceptions {
    parameter: char,
    polynomials: Vec<ZPoly>,
}

impl Exceptions {
    /// The roots of polynomials other than zero.
    pub(super) fn new(parameter: char, polynomials: impl IntoIterator<Item = ZPoly>) -> Self {
        let context = Context::new().limit(Limit::Work, MOST_WORK);
        let factors = |f: ZPoly| match f.factor_with(&context) {
            Ok(found) => found.factors().iter().map(|(factor, _)| factor.clone()).collect(),
            Err(_) => vec![f],
        };
        let given = polynomials.into_iter().filter(|f| f.length() > 1).unique();
        let polynomials =
            given.flat_map(factors).unique().sorted_by(|f, g| match (root(f), root(g)) {
                (Some(a), Some(b)) => rational::cmp(&a, &b),
                _ => (f.length(), f.coefficients()).cmp(&(g.length(), g.coefficients())),
            });
        Self { parameter, polynomials: polynomials.collect() }
    }

    /// The values of the `parameter` at which one of these `functions` of it has a pole.
    #[doc(hidden)]
    pub fn poles(functions: &[RationalFunction], parameter: char) -> Self {
        let mut common = ZPoly::one();
        for (_, denominator) in functions.iter().map(RationalFunction::integer_parts) {
            common = common.lcm(&denominator.primitive_part());
        }
        Self::new(parameter, [common])
    }

    /// Whether there is no such value.
    pub fn is_empty(&self) -> bool {
        self.polynomials.is_empty()
    }

    /// The polynomials, by rising degree. They are irreducible, unless that would take long.
    pub fn polynomials(&self) -> &[ZPoly] {
        &self.polynomials
    }

    /// An equation for each polynomial, such as `y = -1/2` or `y^2+1 = 0`.
    pub fn equations(&self) -> Vec<String> {
        let (set, name) = (Typesetter(Notation::Text), self.parameter.to_string());
        let equation = |f| match root(f) {
            Some(value) => format!("{name} = {}", set.number(&value)),
            None => format!("{} = 0", set.descending(f, &name)),
        };
        self.polynomials.iter().map(equation).collect()
    }
}

fn root(f: &ZPoly) -> Option<BigRational> {
    (f.length() == 2).then(|| rational::ratio(-f.coefficient(0), f.coefficient(1).clone()))
}

impl fmt::Display for Exceptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.equations().join(" or "))
    }
}
