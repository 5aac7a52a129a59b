//! The rules of a game, as players state them.

pub mod board;
#[cfg(feature = "toml")]
pub mod game_file;
pub mod steps;
