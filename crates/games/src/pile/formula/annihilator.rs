//! Polynomials in the shift T.

use std::fmt;

use cfinite::CFinite;
use cfinite_poly::kernel::{BiPoly, Math, Reshape, Typesetter};
use cfinite_poly::{Context, IntoRational, Notation, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::Signed;

use crate::error::Result;
use crate::pile::symbolic::forms;

/// A polynomial in the shift T that sends a sequence to zero: Σ c_k·a(n + k) = 0.
///
/// For numeric chances it is the least one, with coprime integer coefficients and a positive
/// leading one. For symbolic chances its coefficients are polynomials in p.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Annihilator {
    expanded: BiPoly,
    /// The same polynomial, as it is written.
    factors: Vec<Factor>,
}

/// A power of a polynomial in T whose coefficients are forms of one degree in p and q.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Factor {
    pub forms: BiPoly,
    pub degree: usize,
    pub power: usize,
}

impl Factor {
    pub fn numeric(f: &ZPoly, power: usize) -> Self {
        Self { forms: f.coefficients().iter().map(QPoly::constant).collect(), degree: 0, power }
    }

    /// (T − 1)^`power`.
    pub fn difference(power: usize) -> Self {
        Self::numeric(&ZPoly::from_iter([-1, 1]), power)
    }
}

impl Annihilator {
    pub(super) fn new(factors: Vec<Factor>, context: &Context) -> Result<Self> {
        let mut product = vec![QPoly::one()];
        for Factor { forms, degree, power } in &factors {
            let in_p = forms.coefficients().iter().map(|f| forms::in_p(f, *degree, context));
            let in_p: Vec<QPoly> = in_p.try_collect()?;
            for _ in 0..*power {
                let mut next = vec![QPoly::zero(); product.len() + in_p.len() - 1];
                for ((i, a), (j, b)) in
                    product.iter().enumerate().cartesian_product(in_p.iter().enumerate())
                {
                    next[i + j] = &next[i + j] + a * b;
                }
                product = next;
            }
        }
        Ok(Self { expanded: product.into_iter().collect(), factors })
    }

    /// The least annihilator of all the terms of these `sequences`, written in irreducible factors.
    pub(super) fn of<'a>(
        sequences: impl IntoIterator<Item = &'a CFinite>,
        context: &Context,
    ) -> Result<Self> {
        let whole = sequences.into_iter().map(characteristic).reduce(|all, f| all.lcm(&f));
        let whole = whole.unwrap_or_else(ZPoly::one);
        let factored = whole.factor_with(context)?;
        let factors = factored.factors().iter().map(|(f, power)| Factor::numeric(f, *power));
        Ok(Self { expanded: Factor::numeric(&whole, 1).forms, factors: factors.collect() })
    }

    /// The annihilator of a(−n), for numeric chances and no transient.
    pub(super) fn reversed(&self) -> Self {
        let reverse = |f: &BiPoly| -> BiPoly {
            let sign = f.coefficients()[0].leading_coefficient().signum();
            f.coefficients().iter().rev().map(|c| c.scale(&sign)).collect()
        };
        let factors = self.factors.iter().map(|it| Factor { forms: reverse(&it.forms), ..*it });
        Self { expanded: reverse(&self.expanded), factors: factors.collect() }
    }

    /// The coefficients from T^0 up, each a polynomial in p; for numeric chances, a constant.
    pub fn coefficients(&self) -> &[QPoly] {
        self.expanded.coefficients()
    }

    /// The polynomial in T, unless it depends on p.
    pub fn numeric(&self) -> Option<QPoly> {
        let constant = |c: &QPoly| (c.degree() <= Some(0)).then(|| c.coefficient(0));
        self.coefficients().iter().map(constant).collect()
    }

    /// The polynomial in T at one value of p.
    ///
    /// # Errors
    /// A limit, if p is too long a number.
    pub fn at(&self, p: impl IntoRational) -> Result<QPoly> {
        Ok(self.expanded.at(&p.try_into_rational()?, &Context::new())?)
    }

    /// The polynomial as a product, in T, p and q.
    pub fn format(&self, notation: Notation) -> String {
        self.typeset(Typesetter(notation)).to_string()
    }

    pub(super) fn typeset(&self, set: Typesetter) -> Math {
        set.product(self.factors.iter().map(|factor| {
            let shift = |k| set.whole_power(Math::atom("T"), k);
            let terms = |(k, form)| forms::terms(set, form, factor.degree, &shift(k));
            let sum = set.sum(factor.forms.coefficients().iter().enumerate().rev().flat_map(terms));
            set.whole_power(sum, factor.power)
        }))
    }
}

impl fmt::Display for Annihilator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

/// The least annihilator of `sequence`. A transient shows as a power of T.
pub(super) fn characteristic(sequence: &CFinite) -> ZPoly {
    let denominator = sequence.generating_function().integer_parts().1;
    denominator.reversed(sequence.complexity() + 1).primitive_part()
}
