//! Terms of a sequence.

use cfinite_poly::{BigRational, Context};

use super::CFinite;
use crate::error::{Error, Result};

impl CFinite {
    /// The term a(`index`).
    pub fn term(&self, index: i64) -> Result<BigRational> {
        self.term_with(index, &Context::new())
    }

    /// [`term`](Self::term) under a context.
    pub fn term_with(&self, index: i64, context: &Context) -> Result<BigRational> {
        Ok(self.terms_with(index, 1, context)?.remove(0))
    }

    /// The `count` terms from a(`from`) on.
    pub fn terms(&self, from: i64, count: usize) -> Result<Vec<BigRational>> {
        self.terms_with(from, count, &Context::new())
    }

    /// [`terms`](Self::terms) under a context.
    pub fn terms_with(
        &self,
        from: i64,
        count: usize,
        context: &Context,
    ) -> Result<Vec<BigRational>> {
        let skipped = usize::try_from(i128::from(from) - i128::from(self.offset))
            .map_err(|_| Error::BeforeStart { index: from.into(), offset: self.offset })?;
        Ok(self.function.series_with(skipped.saturating_add(count), context)?.split_off(skipped))
    }

    /// The same sequence from index `start` on.
    pub fn starting_at(&self, start: i64) -> Result<Self> {
        self.starting_at_with(start, &Context::new())
    }

    /// [`starting_at`](Self::starting_at) under a context.
    pub fn starting_at_with(&self, start: i64, context: &Context) -> Result<Self> {
        let initial = self.terms_with(start, self.order() + self.transient(), context)?;
        Ok(Self::from_recurrence(self.signature(), initial)?.with_offset(start))
    }
}
