//! What each part exports.

pub mod closed_form;
pub mod modular;
pub mod prove;
pub mod sequence;
pub mod text;
