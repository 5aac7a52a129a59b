//! Memory for spectra, which each thread keeps for its next transform.
//!
//! Fresh memory comes from the system page by page, which costs half as much as transforming it.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut, Range};

use super::lanes::Quad;
use crate::base::tuning::{SPARE_BUFFER_MAX_QUADS, SPARE_BUFFERS_MAX_QUADS};

/// A list of quads, whose memory is used again once it is dropped. It has one to spare, so as to begin
/// on a line of the cache.
#[derive(Default)]
pub struct Buffer(Vec<Quad>);

const LENGTHS: usize = SPARE_BUFFER_MAX_QUADS.ilog2() as usize + 1;

#[derive(Default)]
struct Spares {
    /// By the binary logarithm of their length.
    lists: [Vec<Vec<Quad>>; LENGTHS],
    quads: usize,
}

thread_local! {
    static SPARES: RefCell<Spares> = RefCell::default();
}

impl Spares {
    /// If there is none of this length, shorter ones are freed to make up for a new one. So work on
    /// ever longer numbers needs no more memory for its spares.
    fn take(&mut self, length: usize) -> Option<Vec<Quad>> {
        let place = length.ilog2() as usize;
        if let Some(spare) = self.lists.get_mut(place).and_then(Vec::pop) {
            self.quads -= length;
            return Some(spare);
        }
        let wanted = self.quads.saturating_sub(length);
        for list in self.lists.iter_mut().take(place).rev() {
            while let Some(spare) = list.pop_if(|_| self.quads > wanted) {
                self.quads -= spare.len() - 1;
            }
        }
        None
    }
}

impl Buffer {
    /// Any values, of a `length` that is a power of two.
    pub fn new(length: usize) -> Self {
        let spare = SPARES.try_with(|spares| spares.borrow_mut().take(length));
        Self(spare.ok().flatten().unwrap_or_else(|| vec![Quad::default(); length + 1]))
    }

    #[inline(always)]
    fn places(&self) -> Range<usize> {
        let Some(length) = self.0.len().checked_sub(1) else { return 0..0 };
        let skipped = self.0.as_ptr().addr() / size_of::<Quad>() % 2;
        skipped..skipped + length
    }

    /// Whether the memory is short enough to be kept.
    pub fn is_reusable(&self) -> bool {
        self.len().is_power_of_two() && self.len() <= SPARE_BUFFER_MAX_QUADS
    }
}

impl From<&[Quad]> for Buffer {
    fn from(quads: &[Quad]) -> Self {
        let mut copy = Self(Vec::with_capacity(quads.len() + 1));
        copy.0.push(Quad::default());
        copy.0.truncate(copy.places().start);
        copy.0.extend_from_slice(quads);
        copy.0.resize(quads.len() + 1, Quad::default());
        copy
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if self.is_reusable() {
            // A thread that is ending keeps nothing.
            let _ = SPARES.try_with(|spares| {
                let (spares, length) = (&mut *spares.borrow_mut(), self.len());
                if spares.quads + length <= SPARE_BUFFERS_MAX_QUADS {
                    spares.quads += length;
                    spares.lists[length.ilog2() as usize].push(std::mem::take(&mut self.0));
                }
            });
        }
    }
}

impl Deref for Buffer {
    type Target = [Quad];

    #[inline(always)]
    fn deref(&self) -> &[Quad] {
        &self.0[self.places()]
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Quad] {
        let places = self.places();
        &mut self.0[places]
    }
}
