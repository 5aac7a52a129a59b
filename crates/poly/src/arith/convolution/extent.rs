//! The size of an operand, by which an algorithm is chosen and its buffers are laid out.

use num_bigint::BigInt;

pub struct Extent {
    pub nonzero: usize,
    pub total_limbs: usize,
    pub bits: u64,
}

impl Extent {
    pub fn of(values: &[BigInt]) -> Self {
        let mut extent = Self { nonzero: 0, total_limbs: 0, bits: 0 };
        for bits in values.iter().map(BigInt::bits).filter(|&bits| bits > 0) {
            extent.nonzero += 1;
            extent.total_limbs += bits.div_ceil(64) as usize;
            extent.bits = extent.bits.max(bits);
        }
        extent
    }

    pub fn limbs(&self) -> usize {
        self.bits.div_ceil(64) as usize
    }
}
