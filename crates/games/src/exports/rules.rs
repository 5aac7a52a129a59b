//! What `rules` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::rules::board::{Board, Floor, JumpsTaken, Overshoot};
    #[cfg(feature = "toml")]
    pub use crate::rules::game_file::GameFile;
    pub use crate::rules::steps::{Step, Steps};
}

pub mod kernel {
    pub use crate::rules::steps::text::read_chance;
}
