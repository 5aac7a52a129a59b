//! Operations on sequences that are arithmetic on their generating functions.

use cfinite_poly::kernel::{Budget, Reshape, afford_combining, from_coprime};
use cfinite_poly::{Context, IntoRational, RationalFunction, ZPoly};

use super::{CFinite, terms};
use crate::error::{Error, Result};

impl CFinite {
    /// The sequence `factor`·a(n).
    #[must_use]
    pub fn scale(&self, factor: impl IntoRational) -> Self {
        Self::from_parts(self.offset, self.function.scale(factor))
    }

    /// The sequence a(n) + b(n), from the larger offset.
    ///
    /// # Errors
    /// A limit, if the result is too large, as when the offsets are very far apart.
    ///
    /// # Complexity
    /// A few products and gcds of the orders' degree.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.add_with(other, &Context::new())
    }

    /// [`add`](Self::add) under a context.
    pub fn add_with(&self, other: &Self, context: &Context) -> Result<Self> {
        let start = self.offset.max(other.offset);
        let (a, b) =
            (self.starting_at_with(start, context)?, other.starting_at_with(start, context)?);
        Ok(Self::from_parts(start, sum(&a.function, &b.function, context)?))
    }

    /// The sequence a(n) − b(n), from the larger offset.
    ///
    /// # Errors
    /// As [`add`](Self::add).
    pub fn sub(&self, other: &Self) -> Result<Self> {
        self.sub_with(other, &Context::new())
    }

    /// [`sub`](Self::sub) under a context.
    pub fn sub_with(&self, other: &Self, context: &Context) -> Result<Self> {
        self.add_with(&-other, context)
    }

    /// The Cauchy product, or convolution, Σ a(k)·b(n − k) over the k at which neither index is
    /// before its offset. It starts at the sum of the offsets.
    ///
    /// # Errors
    /// A limit; [`Error::IndexOverflow`] if the new offset does not fit.
    ///
    /// # Complexity
    /// A few products and gcds of the orders' degree.
    pub fn cauchy(&self, other: &Self) -> Result<Self> {
        self.cauchy_with(other, &Context::new())
    }

    /// [`cauchy`](Self::cauchy) under a context.
    pub fn cauchy_with(&self, other: &Self, context: &Context) -> Result<Self> {
        let offset = self.offset.checked_add(other.offset).ok_or(Error::IndexOverflow)?;
        Ok(Self::from_parts(offset, product(&self.function, &other.function, context)?))
    }

    /// The sequence a(offset) + … + a(n).
    ///
    /// # Errors
    /// A limit, if the result is too large.
    pub fn partial_sums(&self) -> Result<Self> {
        self.partial_sums_with(&Context::new())
    }

    /// [`partial_sums`](Self::partial_sums) under a context.
    pub fn partial_sums_with(&self, context: &Context) -> Result<Self> {
        self.cauchy_with(&Self::geometric(1, 1), context)
    }

    /// The forward differences a(n + 1) − a(n), from the same offset.
    ///
    /// # Errors
    /// A limit, if the result is too large.
    pub fn differences(&self) -> Result<Self> {
        self.differences_with(&Context::new())
    }

    /// [`differences`](Self::differences) under a context.
    pub fn differences_with(&self, context: &Context) -> Result<Self> {
        let backward = product(&self.function, &ZPoly::from_iter([1, -1]).into(), context)?;
        Ok(Self::from_parts(self.offset, terms::tail(&backward, 1, context)?))
    }

    /// The sequence whose term at offset + m is Σ binomial(m, k)·a(offset + k).
    ///
    /// # Errors
    /// A limit, if the result is too large.
    ///
    /// # Complexity
    /// That of substituting x/(1 − x) in the generating function.
    pub fn binomial_transform(&self) -> Result<Self> {
        self.binomial_transform_with(&Context::new())
    }

    /// [`binomial_transform`](Self::binomial_transform) under a context.
    pub fn binomial_transform_with(&self, context: &Context) -> Result<Self> {
        let inner = from_coprime(ZPoly::x(), ZPoly::from_iter([1, -1]));
        let substituted = self.function.compose_with(&inner, context)?;
        Self::from_parts(self.offset, substituted).partial_sums_with(context)
    }

    /// Takes a term from each of m sequences in turn: c(m·n + i) is term n of part i. It starts at
    /// m times the largest offset.
    ///
    /// # Examples
    /// ```
    /// use cfinite::CFinite;
    ///
    /// let mixed = CFinite::interlace([&CFinite::geometric(1, 2), &CFinite::geometric(1, 3)])?;
    /// assert_eq!(mixed.term(7)?.to_string(), "27");
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if there are no parts; [`Error::IndexOverflow`] if the new
    /// offset does not fit; a limit.
    ///
    /// # Complexity
    /// m products and gcds, of degree up to m times the sum of the orders.
    pub fn interlace<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        Self::interlace_with(parts, &Context::new())
    }

    /// [`interlace`](Self::interlace) under a context.
    pub fn interlace_with<'a>(
        parts: impl IntoIterator<Item = &'a Self>,
        context: &Context,
    ) -> Result<Self> {
        let parts: Vec<_> = parts.into_iter().collect();
        let count = parts.len();
        let start = parts.iter().map(|part| part.offset).max();
        let start = start.ok_or(Error::InvalidArgument("there are no sequences to interlace"))?;
        let offset = start.checked_mul(count as i64).ok_or(Error::IndexOverflow)?;
        let mut function = RationalFunction::zero();
        for (place, part) in parts.into_iter().enumerate() {
            context.report("interlacing", place as u64, Some(count as u64))?;
            let part = part.starting_at_with(start, context)?;
            context.afford_integers(count as f64 * part.complexity() as f64, 0.0)?;
            let (numerator, denominator) = part.function.integer_parts();
            let spread =
                from_coprime(numerator.inflated(count).shifted(place), denominator.inflated(count));
            function = sum(&function, &spread, context)?;
        }
        Ok(Self::from_parts(offset, function))
    }
}

pub(super) fn sum(
    a: &RationalFunction,
    b: &RationalFunction,
    context: &Context,
) -> Result<RationalFunction> {
    afford_combining(a, b, context)?;
    context.report("adding sequences", 0, None)?;
    Ok(a + b)
}

pub(super) fn product(
    a: &RationalFunction,
    b: &RationalFunction,
    context: &Context,
) -> Result<RationalFunction> {
    afford_combining(a, b, context)?;
    context.report("convolving sequences", 0, None)?;
    Ok(a * b)
}
