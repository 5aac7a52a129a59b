//! Linear operations on sequences.

use cfinite_poly::{Context, IntoRational, RationalFunction, ZPoly};

use super::CFinite;
use crate::error::Result;

impl CFinite {
    /// The sequence `factor`·a(n).
    pub fn scale(&self, factor: impl IntoRational) -> Self {
        Self::from_parts(self.offset, self.function.scale(factor))
    }

    /// The sequence a(n) + b(n).
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.add_with(other, &Context::new())
    }

    /// [`add`](Self::add) under a context.
    pub fn add_with(&self, other: &Self, context: &Context) -> Result<Self> {
        let start = self.offset.max(other.offset);
        let (a, b) =
            (self.starting_at_with(start, context)?, other.starting_at_with(start, context)?);
        Ok(Self::from_parts(start, a.function + b.function))
    }

    /// The sequence a(n) − b(n).
    pub fn sub(&self, other: &Self) -> Result<Self> {
        self.sub_with(other, &Context::new())
    }

    /// [`sub`](Self::sub) under a context.
    pub fn sub_with(&self, other: &Self, context: &Context) -> Result<Self> {
        self.add_with(&other.scale(-1), context)
    }

    /// The sequence a(offset) + … + a(n).
    pub fn partial_sums(&self) -> Result<Self> {
        Ok(Self::from_parts(
            self.offset,
            &self.function / RationalFunction::from(ZPoly::from_iter([1, -1])),
        ))
    }
}
