//! Chains, boards, races and matches whose chances are polynomials in p and q = 1 − p.
//!
//! ```
//! use cfinite_games::symbolic::{Game, Race};
//! use cfinite_games::{Floor, format_in_p};
//!
//! let gambler = Game::pile("1:p,-1:q", 4)?.with_floor(Floor::Ruin)?.with_start("2")?;
//! let (end, chance) = &gambler.length()?.outcomes()?[0];
//! assert_eq!(format!("{end}: {}", format_in_p(chance, Default::default())), "win: p^2/(1-2*p+2*p^2)");
//!
//! let race = Race::new(vec![Game::pile("1:p,-1:q", 1)?; 2])?;
//! assert_eq!(format_in_p(&race.win_probabilities()?[0], Default::default()), "1/(2-p)");
//! # Ok::<(), cfinite_games::Error>(())
//! ```
//!
//! Each figure is a [`RationalFunction`](crate::RationalFunction) of p. It is interpolated from the
//! exact figures at more values of p than a proved bound on its degree needs, and holds on the whole
//! [`Domain`].

mod domain;
pub(crate) mod game;
mod length;
mod matches;
pub(crate) mod moments;
mod race;
pub(crate) mod template;
#[cfg(test)]
mod tests;

pub use domain::Domain;
pub use game::Game;
pub use length::Length;
pub use matches::Match;
pub use race::Race;
