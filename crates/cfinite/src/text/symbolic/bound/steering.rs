//! Reading indices, exponents and bounds as forms, and what can be said of them.

use cfinite_poly::kernel::rational;
use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use cfinite_poly::{BigInt, BigRational};
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::form::{Form, Polynomial};
use super::{Analyser, Variable};
use crate::error::Result;

impl Analyser<'_> {
    fn value_of(&self, name: &str) -> Option<&Form> {
        self.bindings.iter().rev().find(|binding| binding.name == name).map(|b| &b.value)
    }

    pub(super) fn is_moving(&self, variable: usize) -> bool {
        variable == 0 || matches!(self.variables[variable], Variable::Summed { moves: true, .. })
    }

    fn is_summed(&self, variable: usize) -> bool {
        matches!(self.variables[variable], Variable::Summed { .. })
    }

    /// Whether `node` may depend on a variable that passes `test`. A periodic part may depend on any.
    fn depends(&self, node: &Node, test: impl Fn(usize) -> bool) -> bool {
        node.free_names().into_iter().filter_map(|name| self.value_of(name)).any(|form| {
            form.period > 1 || form.polynomial.monomials().flatten().any(|&variable| test(variable))
        })
    }

    /// Whether `node` holds no index.
    pub(super) fn is_fixed(&self, node: &Node) -> bool {
        node.free_names().iter().all(|name| self.value_of(name).is_none())
    }

    pub(super) fn moves(&self, node: &Node) -> bool {
        self.depends(node, |variable| self.is_moving(variable))
    }

    /// Whether `node` depends on the index of a sum, even of one that is written out term by term.
    pub(super) fn is_summed_over(&self, node: &Node) -> bool {
        let summed = &self.bindings[self.outer_bindings..];
        node.free_names().iter().any(|name| summed.iter().any(|binding| binding.name == *name))
    }

    /// The degree in the moving variables together.
    pub(super) fn degree(&self, f: &Polynomial) -> u64 {
        let degrees = f.monomials().map(|m| m.iter().filter(|&&v| self.is_moving(v)).count());
        degrees.max().unwrap_or(0) as u64
    }

    pub(super) fn moving_part(&self, f: &Polynomial) -> Polynomial {
        f.filtered(|monomial| monomial.iter().any(|&variable| self.is_moving(variable)))
    }

    /// The value of `node`, if it is a fixed integer.
    pub(super) fn whole(&self, node: &Node) -> Option<BigInt> {
        self.form(node)?.as_constant().filter(BigRational::is_integer).map(|c| c.to_integer())
    }

    pub(super) fn form(&self, node: &Node) -> Option<Form> {
        if self.is_fixed(node) {
            return self.evaluator.rational(node, &[]).ok().map(Form::constant);
        }
        match &node.kind {
            Kind::Name(name) => self.value_of(name).cloned(),
            Kind::Sum(terms) => terms.iter().try_fold(Form::integer(0), |sum, (minus, term)| {
                let term = self.form(term)?;
                Some(if *minus { sum.sub(&term) } else { sum.add(&term) })
            }),
            Kind::Product(factors) => self.product_form(factors.iter()),
            Kind::Power(pair) => {
                let (exponent, base) = (self.whole(&pair[1])?.to_u8()?, self.form(&pair[0])?);
                let is_short = |(_, c): (_, BigRational)| rational::size(&c) <= f64::from(u16::MAX);
                let power = (0..exponent).try_fold(Form::integer(1), |power, _| power.mul(&base));
                power.filter(|power| power.polynomial.terms().all(is_short))
            }
            Kind::Call(name, _) if self.names.contains_key(*name) => None,
            Kind::Call(name, arguments) => match (*name, &arguments[..]) {
                ("floor", [x]) => Some(self.form(x)?.floor()),
                ("ceil", [x]) => Some(self.form(x)?.negated().floor().negated()),
                ("round", [x]) => {
                    // Halves of negative numbers are rounded the other way.
                    let half = Form::constant(rational::ratio(1.into(), 2.into()));
                    let x = self.form(x)?;
                    self.require(&x.floor(), &node.span, "").ok()?;
                    Some(x.add(&half).floor())
                }
                ("mod", [x, modulus]) => {
                    let modulus = self.form(modulus)?.as_constant().filter(Signed::is_positive)?;
                    let x = self.form(x)?;
                    Some(x.sub(&x.scale(&modulus.recip()).floor().scale(&modulus)))
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn product_form<'n, 't: 'n>(
        &self,
        mut factors: impl Iterator<Item = &'n (bool, Node<'t>)>,
    ) -> Option<Form> {
        factors.try_fold(Form::integer(1), |product, (divides, factor)| {
            let factor = self.form(factor)?;
            if !divides {
                return product.mul(&factor);
            }
            Some(product.scale(&factor.as_constant().filter(|c| !c.is_zero())?.recip()))
        })
    }

    /// Whether the slopes in the moving variables depend on no more than the other free indices.
    fn is_linear(&self, form: &Form) -> bool {
        let varies = |variable: &&usize| **variable == 0 || self.is_summed(**variable);
        let moving = self.moving_part(&form.polynomial);
        moving.monomials().all(|monomial| monomial.iter().filter(varies).count() == 1)
    }

    /// A form that is linear in the moving variables; `role` says what it is.
    pub(super) fn linear(&self, node: &Node, role: &str) -> Result<Form> {
        match self.form(node).filter(|form| self.is_linear(form)) {
            Some(form) => Ok(form),
            None => self.refuse(&node.span, &format!("{role} must be linear in the indices")),
        }
    }

    /// The linear form of which `angle` is π times.
    pub(super) fn multiple_of_pi(&self, angle: &Node) -> Result<Form> {
        let form = self.over_pi(angle).filter(|form| self.is_linear(form));
        form.map_or_else(|| self.refuse(&angle.span, "an angle must be Pi times a linear form"), Ok)
    }

    fn over_pi(&self, node: &Node) -> Option<Form> {
        match &node.kind {
            Kind::Name("Pi") => Some(Form::constant(BigRational::one())),
            Kind::Sum(terms) => terms.iter().try_fold(Form::integer(0), |sum, (minus, term)| {
                let term = self.over_pi(term)?;
                Some(if *minus { sum.sub(&term) } else { sum.add(&term) })
            }),
            Kind::Product(factors) => {
                let place = factors.iter().position(|(divides, f)| !divides && f.mentions("Pi"))?;
                let others = factors[..place].iter().chain(&factors[place + 1..]);
                self.over_pi(&factors[place].1)?.mul(&self.product_form(others)?)
            }
            _ => None,
        }
    }

    /// Lengthens the transient until the integer `form` is never negative, or else gives `cause`.
    pub(super) fn require(&self, form: &Form, span: &Span, cause: &str) -> Result<()> {
        let Some(first) = self.least(form).and_then(|least| least.nonnegative_from()) else {
            self.wants_peeling.set(true);
            return self.refuse(span, cause);
        };
        self.transient.set(self.transient.get().max(first));
        Ok(())
    }

    /// `form` with the index of each sum, from the innermost, at the end where it is least.
    fn least(&self, form: &Form) -> Option<Form> {
        let mut variables = self.variables.iter().enumerate().rev();
        variables.try_fold(form.clone(), |form, (number, variable)| match variable {
            Variable::Summed { bounds, .. } if form.polynomial.mentions(number) => {
                let falls = form.polynomial.coefficient(&[number]).is_negative();
                form.at(number, &bounds.as_ref()?[usize::from(falls)])
            }
            _ => Some(form),
        })
    }
}
