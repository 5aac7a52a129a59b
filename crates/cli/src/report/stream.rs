//! A long list of numbers that is computed as it is written, a block at a time.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use cfinite_poly::BigRational;

use super::Value;

type Block = dyn Fn(Range<usize>) -> Vec<BigRational> + Send + Sync;

#[derive(Clone)]
pub struct Stream {
    count: usize,
    block_length: usize,
    block: Arc<Block>,
}

impl Stream {
    /// `count` numbers, of which `block` gives those at any places. It cannot fail, as a report that
    /// is being written cannot be taken back.
    pub fn new(
        count: usize,
        block_length: usize,
        block: impl Fn(Range<usize>) -> Vec<BigRational> + Send + Sync + 'static,
    ) -> Self {
        Self { count, block_length, block: Arc::new(block) }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        let block = |first: usize| (self.block)(first..self.count.min(first + self.block_length));
        (0..self.count).step_by(self.block_length).flat_map(block).map(Value::Exact)
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("count", &self.count).finish_non_exhaustive()
    }
}
