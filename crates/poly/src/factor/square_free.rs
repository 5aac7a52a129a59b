//! Splitting a polynomial by the multiplicity of its roots.

use crate::base::context::Context;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::rings::qpoly::QPoly;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::stride;
use crate::rings::zpoly::reshape::Reshape;

impl ZPoly {
    /// The pairs `(g, m)`, by rising m, where g has the roots of multiplicity m, once each.
    ///
    /// Each g is primitive and not constant, with a positive leading coefficient, and the product
    /// of the g^m is the [primitive part](Self::primitive_part). Constants, zero included, have no
    /// parts. Uses Yun's algorithm.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ZPoly;
    /// let f: ZPoly = "5(x+2)(x^2-1)^3".parse()?;
    /// assert_eq!(f.square_free_parts()?, [("x+2".parse()?, 1), ("x^2-1".parse()?, 3)]);
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the gcds are too large.
    ///
    /// # Complexity
    /// That of a few [gcds](Self::gcd) of this size.
    pub fn square_free_parts(&self) -> Result<Vec<(Self, usize)>> {
        self.square_free_parts_with(&Context::new())
    }

    /// [`square_free_parts`](Self::square_free_parts) under a context.
    pub fn square_free_parts_with(&self, context: &Context) -> Result<Vec<(Self, usize)>> {
        let zeros = self.valuation();
        let mut parts = yun(&self.unshifted(zeros).primitive_part(), &Meter::new(context))?;
        match parts.binary_search_by_key(&zeros, |part| part.1) {
            Ok(place) => parts[place].0 = parts[place].0.shifted(1),
            Err(place) if zeros > 0 => parts.insert(place, (Self::x(), zeros)),
            Err(_) => {}
        }
        Ok(parts)
    }
}

impl QPoly {
    /// The [square-free parts](ZPoly::square_free_parts) of any integer multiple of this polynomial.
    pub fn square_free_parts(&self) -> Result<Vec<(ZPoly, usize)>> {
        self.square_free_parts_with(&Context::new())
    }

    /// [`square_free_parts`](Self::square_free_parts) under a context.
    pub fn square_free_parts_with(&self, context: &Context) -> Result<Vec<(ZPoly, usize)>> {
        self.integer_parts().0.square_free_parts_with(context)
    }
}

/// The square-free parts of a primitive `f` with a positive leading coefficient and f(0) ≠ 0.
pub fn yun(f: &ZPoly, meter: &Meter) -> Result<Vec<(ZPoly, usize)>> {
    let step = stride(f);
    if step == 0 {
        return Ok(Vec::new());
    }
    // Away from 0, x^step has no critical point, so substituting it keeps multiplicities.
    let f = f.decimated(0, step);
    let (_, mut roots, mut weighted) = meter.cofactors(&f, &f.derivative())?;
    let mut parts = Vec::new();
    let mut multiplicity = 0;
    // weighted/roots is Σ (m − multiplicity)/(x − α) over the roots α of multiplicity m that remain.
    while roots.len() > 1 {
        multiplicity += 1;
        let lowered = weighted - roots.derivative();
        if lowered.is_zero() {
            parts.push((roots.inflated(step), multiplicity));
            break;
        }
        let part;
        (part, roots, weighted) = meter.cofactors(&roots, &lowered)?;
        if part.len() > 1 {
            parts.push((part.inflated(step), multiplicity));
        }
    }
    Ok(parts)
}
