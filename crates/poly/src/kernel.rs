//! What the sibling crates need. Nothing here is stable; they pin this crate's exact version.

pub use crate::__forward_operators as forward_operators;
pub use crate::base::context::Budget;
pub use crate::base::cost::{self, Cost};
pub use crate::exports::arith::kernel::*;
pub use crate::exports::certified::kernel::*;
pub use crate::exports::factor::kernel::*;
pub use crate::exports::lift::kernel::*;
pub use crate::exports::linear::kernel::*;
pub use crate::exports::modp::kernel::*;
pub use crate::exports::rings::kernel::*;
pub use crate::exports::solve::kernel::*;
pub use crate::exports::sparse::kernel::*;
pub use crate::exports::text::kernel::*;
#[cfg(any(test, feature = "_testing"))]
pub mod testing {
    pub use crate::testing::*;
}
