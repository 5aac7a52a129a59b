//! What `text` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::text::parse::{parse_number, parse_number_with};
    pub use crate::text::print::format_number;
    pub use crate::text::typeset::Notation;
}

#[allow(missing_docs)]
pub mod kernel {
    pub use crate::text::evaluate::{constant, evaluate};
    pub use crate::text::power::{afford_written_power, checked_pow, clamp_exponent};
    pub use crate::text::typeset::{Math, Typesetter};
    pub mod syntax {
        pub use crate::text::syntax::{
            INFINITY, Kind, Label, Line, Node, Relation, Span, StatedRange, Statement,
            decimal_literal, fault, is_built_in, is_harmless_remark, parse, parse_line,
            sequence_names,
        };
    }
}
