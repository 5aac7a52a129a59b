//! Runs the Rust examples of the README and the manual, from the one crate that is not packaged.

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/algebra.md")]
mod algebra {}

#[doc = include_str!("../../docs/architecture.md")]
mod architecture {}

#[doc = include_str!("../../docs/asymptotics.md")]
mod asymptotics {}

#[doc = include_str!("../../docs/boards.md")]
mod boards {}

#[doc = include_str!("../../docs/first-to.md")]
mod first_to {}

#[doc = include_str!("../../docs/games.md")]
mod games {}

#[doc = include_str!("../../docs/holonomic.md")]
mod holonomic {}

#[doc = include_str!("../../docs/input.md")]
mod input {}

#[doc = include_str!("../../docs/limits.md")]
mod limits {}

#[doc = include_str!("../../docs/paper.md")]
mod paper {}

#[doc = include_str!("../../docs/parameters.md")]
mod parameters {}

#[doc = include_str!("../../docs/theorem.md")]
mod theorem {}

#[doc = include_str!("../../docs/sequences.md")]
mod sequences {}

#[doc = include_str!("../../docs/storage.md")]
mod storage {}

#[doc = include_str!("../../docs/subtraction.md")]
mod subtraction {}

#[doc = include_str!("../../docs/matrices.md")]
mod matrices {}

#[doc = include_str!("../../docs/modular.md")]
mod modular {}

#[doc = include_str!("../../docs/notation.md")]
mod notation {}

#[doc = include_str!("../../docs/proofs.md")]
mod proofs {}

#[doc = include_str!("../../docs/chains.md")]
mod chains {}
