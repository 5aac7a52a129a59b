//! Costs in `symbolic`.

use cfinite_poly::kernel::{Cost, cost};

/// Isolating the roots of so many `chances` of this `degree`, and interpolating them.
pub fn symbolic_rules(degree: f64, chances: f64) -> Cost {
    Cost::work((degree + 1.0).powi(3) * (2000.0 + 100.0 * degree)).repeated(chances)
}

/// Solving a game of so many `states` at twice as many values of p as its figures' `degree`, and
/// fitting one figure.
pub fn symbolic_solves(degree: f64, states: f64) -> Cost {
    let (points, bits) = (2.0 * degree + 2.0, degree * (degree + 2.0).log2());
    Cost::work(states * (2000.0 + 5.0 * bits)).repeated(points)
        + cost::rational_interpolations(1.0, points)
}

/// The generating functions of so many `seats`, which have this `length` in x and `degree` in p.
pub fn symbolic_race_laws(seats: f64, length: f64, degree: f64) -> Cost {
    (cost::differences(degree, degree * (degree + 2.0).log2()) * length).repeated(seats * seats)
}
