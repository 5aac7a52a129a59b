//! Factorials, binomials and their kin, at linear arguments.

use cfinite_poly::kernel::syntax::Node;
use cfinite_poly::kernel::{Budget, rational};
use cfinite_poly::{BigInt, BigRational, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::{Signed, ToPrimitive};

use super::expression::{Evaluator, Linear};
use crate::cost;
use crate::error::Result;
use crate::holonomic::Holonomic;
use crate::text::numeric;
use crate::text::symbolic::expression::{Scope, fail};

/// Γ(c + Σ w_i·argument_i) to the power ±1, as (±1, c, the w_i).
type Gamma = (i8, i8, &'static [i8]);

/// The functions that are quotients of gamma functions.
const QUOTIENTS: [(&str, &[Gamma]); 6] = [
    ("factorial", &[(1, 1, &[1])]),
    ("gamma", &[(1, 0, &[1])]),
    // In x/2, and times 2^(x/2).
    ("double_factorial", &[(1, 1, &[1])]),
    ("binomial", &[(1, 1, &[1, 0]), (-1, 1, &[0, 1]), (-1, 1, &[1, -1])]),
    ("pochhammer", &[(1, 0, &[1, 1]), (-1, 0, &[1, 0])]),
    ("Catalan", &[(1, 1, &[2]), (-1, 1, &[1]), (-1, 2, &[1])]),
];

pub fn is_gamma_quotient(name: &str, arguments: usize) -> bool {
    QUOTIENTS.iter().any(|(known, gammas)| *known == name && gammas[0].2.len() == arguments)
}

pub fn factorials() -> Holonomic {
    Holonomic::from_recurrence([ZPoly::one(), -ZPoly::x()], [(0, 1)]).expect("the rule is complete")
}

/// The sequence of a well-known function of its first argument that has order 2.
pub fn well_known(name: &str, arguments: &[Node], scope: &Scope) -> Result<Option<Holonomic>> {
    let (n, before) = (ZPoly::x(), ZPoly::new([-1, 1]));
    let exponent = match (name, arguments) {
        ("subfactorial", [_]) => {
            return Holonomic::from_recurrence([ZPoly::one(), -&before, -before], [(0, 1), (1, 0)])
                .map(Some);
        }
        ("harmonic", [_]) => 1,
        ("harmonic", [_, exponent]) => match scope.integer(exponent, "the exponent")?.to_u64() {
            Some(exponent) => exponent,
            None => return Ok(None),
        },
        _ => return Ok(None),
    };
    scope.context.admit(cost::forms(1.0, 1.0, exponent as f64, exponent as f64))?;
    let (new, old) =
        (n.pow_with(exponent, scope.context)?, before.pow_with(exponent, scope.context)?);
    Holonomic::from_recurrence([new.clone(), -(new + &old), old], [(0, 0), (1, 1)]).map(Some)
}

impl Evaluator<'_> {
    /// The rule is Γ(z + 1) = z·Γ(z), cleared of fractions. With nothing cancelled it holds also at the
    /// poles, since a binomial is a polynomial in its first argument. The first terms are evaluated.
    pub(super) fn gamma_quotient(
        &self,
        node: &Node,
        name: &str,
        arguments: &[Linear],
    ) -> Result<Holonomic> {
        let (context, mut arguments) = (self.context(), arguments.to_vec());
        if name != "binomial" && arguments.last().is_some_and(|last| last.step.is_negative()) {
            return fail(&node.span, "the argument falls below 0, where this is undefined");
        }
        let degree: f64 =
            arguments.iter().map(|it| 4.0 * it.step.abs().to_f64().unwrap_or(f64::INFINITY)).sum();
        let bits = arguments
            .iter()
            .map(|it| rational::size(&it.first))
            .fold(degree.max(2.0).log2(), f64::max);
        context.admit(cost::forms(1.0, 2.0, degree, degree * bits))?;
        // The factors of a(j) and of a(j−1).
        let mut sides = [vec![QPoly::one()], vec![-QPoly::one()]];
        if name == "double_factorial" {
            let Linear { first, step } = &arguments[0];
            arguments[0] = Linear { first: first / BigInt::from(2), step: step / 2 };
            sides[1].push(QPoly::constant(
                BigInt::from(1) << arguments[0].step.to_usize().unwrap_or(0),
            ));
        }
        let (_, gammas) =
            QUOTIENTS.iter().find(|(known, _)| *known == name).expect("it is a quotient");
        for &(power, constant, weights) in *gammas {
            let weighted =
                || arguments.iter().zip(weights.iter().map(|&weight| BigInt::from(weight)));
            let first = weighted().map(|(it, weight)| &it.first * weight).sum::<BigRational>()
                + BigInt::from(constant);
            let step: BigInt = weighted().map(|(it, weight)| &it.step * weight).sum();
            let (z, step) = (QPoly::new([first, step.clone().into()]), step.to_i64().unwrap_or(0));
            // Γ(z)/Γ(z − step) is (z − 1)·…·(z − step), or for a negative step 1/(z·…·(z − step − 1)).
            let side = &mut sides[usize::from((step > 0) == (power > 0))];
            side.extend((step.min(0) + 1..=step.max(0)).map(|t| &z - t));
        }
        let [new, old] =
            sides.map(|side| side.into_iter().tree_reduce(|a, b| a * b).expect("it has a factor"));
        let ((p, c), (q, d)) = (new.integer_parts(), old.integer_parts());
        let evaluator = numeric::Evaluator::for_formula(self.scope.names, &[], context);
        let term = |j: usize| {
            let index =
                (self.scope.variable, &self.scope.values.first + &self.scope.values.step * j);
            let pinned = self.scope.pinned.iter().map(|&name| (name, BigInt::ZERO));
            evaluator.rational(node, &pinned.chain([index]).collect_vec())
        };
        Holonomic::from_rule(0, (vec![p.scale(d), q.scale(c)], 1), context, |count| {
            (0..count).map(term).collect()
        })
    }
}
