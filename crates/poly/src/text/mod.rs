//! Reading and writing formulas.

pub mod parse;
pub mod print;
pub mod syntax;
pub mod typeset;
