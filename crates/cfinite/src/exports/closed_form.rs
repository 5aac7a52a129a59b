//! What `closed_form` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::closed_form::{ClosedForm, Growth};
}

pub mod kernel {
    pub use crate::closed_form::{Definition, RuleWriter, format_for_oeis};
}
