//! What `linear::sparse` gives to users, and to the sibling crates.

pub mod public {}

pub mod kernel {}
