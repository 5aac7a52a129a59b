//! What each job costs, as a named formula in its sizes. The benchmark `costs` calibrates them.

mod chain;
mod pile;
mod rules;
mod symbolic;

pub use chain::*;
pub use pile::*;
pub use rules::*;
pub use symbolic::*;
