//! Homogeneous forms in p and q = 1 − p. A form is kept as its value at q = 1, with its degree.

use cfinite_poly::kernel::{Math, Reshape, Typesetter, qpoly_over};
use cfinite_poly::{Context, Notation, QPoly, RationalFunction, ZPoly};

use crate::error::Result;

/// Writes a function of p, such as a [symbolic mean](crate::SymbolicLength::mean), factored.
pub fn format_in_p(function: &RationalFunction, notation: Notation) -> String {
    Typesetter(notation).factored(function, "p").to_string()
}

/// (1 + `sign`·t)^`degree`·f(t/(1 + `sign`·t)).
fn transform(f: &QPoly, degree: usize, sign: i32, context: &Context) -> Result<QPoly> {
    let (above, below) = f.integer_parts();
    let moved = above.reversed(degree + 1).compose_with(&ZPoly::from_iter([sign, 1]), context)?;
    Ok(qpoly_over(moved.reversed(degree + 1), below.clone()))
}

/// A form as a polynomial in p alone.
pub(crate) fn in_p(form: &QPoly, degree: usize, context: &Context) -> Result<QPoly> {
    transform(form, degree, -1, context)
}

/// The form of this degree that equals a polynomial in p.
pub(crate) fn homogenised(f: &QPoly, degree: usize, context: &Context) -> Result<QPoly> {
    transform(f, degree, 1, context)
}

/// The terms of a form times `factor`.
pub(crate) fn terms(set: Typesetter, form: &QPoly, degree: usize, factor: &Math) -> Vec<Math> {
    set.homogeneous_terms(form, degree, ["p", "q"], factor)
}
