//! What each part exports.

pub mod chain;
pub mod rules;
