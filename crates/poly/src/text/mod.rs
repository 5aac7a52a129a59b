//! Reading and writing formulas.

pub mod evaluate;
pub mod parse;
pub mod power;
pub mod print;
pub mod syntax;
pub mod typeset;
