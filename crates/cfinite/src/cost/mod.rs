//! What each job costs, as a named formula in its sizes. The benchmark `costs` calibrates them.

mod asymptotics;
mod closed_form;
mod guess;
mod holonomic;
mod modular;
mod parametric;
mod prove;
mod sequence;
mod text;

pub use asymptotics::*;
pub use closed_form::*;
pub use guess::*;
pub use holonomic::*;
pub use modular::*;
pub use parametric::*;
pub use prove::*;
pub use sequence::*;
pub use text::*;
