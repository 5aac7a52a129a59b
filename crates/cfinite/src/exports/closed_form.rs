//! What `closed_form` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::closed_form::{ClosedForm, GeneralSolution, Growth};
}

pub mod kernel {
    pub use crate::closed_form::format_for_oeis;
    pub use crate::text::print::{Definition, RuleWriter};
}
