//! Evaluating a tree as a power series.

use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use cfinite_poly::kernel::{Budget, clamp_exponent, rational};
use cfinite_poly::{BigInt, BigRational, Context, ErrorKind, Limit, QPoly, Series};
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{
    Bindings, Evaluator, Fault, Laurent, Outcome, Surd, is_infinite, refuse, site, undefined,
};
use crate::cost;

/// The terms that are computed beyond those wanted, at first, since cancelling loses some.
const FIRST_SLACK: usize = 4;
/// A divisor that starts with so many zeros more than were wanted is taken to be 0.
const LAST_SLACK: usize = 256;

type Function = fn(&Series, &Context) -> Result<Series, cfinite_poly::Error>;

const ANALYTIC: [(&str, Function); 13] = [
    ("exp", Series::exp_with),
    ("log", Series::log_with),
    ("sin", Series::sin_with),
    ("cos", Series::cos_with),
    ("tan", Series::tan_with),
    ("sinh", Series::sinh_with),
    ("cosh", Series::cosh_with),
    ("tanh", Series::tanh_with),
    ("asin", Series::asin_with),
    ("atan", Series::atan_with),
    ("asinh", Series::asinh_with),
    ("atanh", Series::atanh_with),
    ("LambertW", lambert_w),
];

const RECIPROCALS: [(&str, &str); 6] = [
    ("sec", "cos"),
    ("csc", "sin"),
    ("cot", "tan"),
    ("sech", "cosh"),
    ("csch", "sinh"),
    ("coth", "tanh"),
];

pub fn is_analytic(name: &str) -> bool {
    ANALYTIC.iter().any(|entry| entry.0 == name) || RECIPROCALS.iter().any(|pair| pair.0 == name)
}

/// The inverse of x·exp(x), at `argument`.
fn lambert_w(argument: &Series, context: &Context) -> Result<Series, cfinite_poly::Error> {
    let x = Series::new(QPoly::x(), argument.precision().max(2));
    x.try_mul_with(&x.exp_with(context)?, context)?
        .revert_with(context)?
        .compose_with(argument, context)
}

/// A series to expand.
#[derive(Clone, Copy)]
pub struct Expansion<'e, 't> {
    pub variable: &'t str,
    /// The name by which the formula calls the series itself, and what is known of that.
    pub itself: Option<(&'t str, &'e Laurent)>,
}

/// One pass over a tree, in which every constant has `precision` terms.
#[derive(Clone, Copy)]
pub(super) struct Pass<'e, 't> {
    pub evaluator: &'e Evaluator<'e>,
    pub expansion: Expansion<'e, 't>,
    pub precision: usize,
}

impl Evaluator<'_> {
    /// The series of `node` up to x^`end`, or as far as an O(…) or its own known terms allow.
    pub fn expand<'t>(
        &self,
        node: &Node<'t>,
        expansion: Expansion<'_, 't>,
        end: i64,
        at: &mut Bindings<'t>,
    ) -> Outcome<Laurent> {
        let is_cut =
            expansion.itself.is_some() || node.any(&|kind| matches!(kind, Kind::Call("O", _)));
        let wanted = usize::try_from(end.max(0)).unwrap_or(usize::MAX);
        let (mut precision, mut slack, mut reached) = (wanted, FIRST_SLACK, None);
        if is_cut && expansion.itself.is_none() {
            precision = precision.min(LAST_SLACK);
        }
        loop {
            let terms = precision.saturating_add(slack);
            self.context().check(Limit::Degree, terms as f64)?;
            match (Pass { evaluator: self, expansion, precision: terms }).series(node, at) {
                Err(Fault::Imprecise(_)) if slack < LAST_SLACK => slack *= 4,
                Ok(series) if series.end() < end && Some(series.end()) > reached => {
                    if expansion.itself.is_some() {
                        return Ok(series);
                    }
                    reached = Some(series.end());
                    let lack = usize::try_from(end.abs_diff(series.end())).unwrap_or(usize::MAX);
                    precision =
                        precision.saturating_add(if is_cut { lack.min(terms) } else { lack });
                }
                Ok(series) if series.end() < end && !is_cut => {
                    return Err(Fault::Imprecise(node.span.clone()));
                }
                outcome => return outcome,
            }
        }
    }

    /// `[x^n] f`. A series with no variable but x is kept for the next n.
    pub(super) fn coefficient<'t>(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<Surd> {
        let Some((body, variable, power)) = node.binding() else {
            return refuse(&node.span, "a coefficient is written [x^n] f");
        };
        let power = clamp_exponent(&self.integer(power, at)?);
        let is_fixed =
            self.has_fixed_trees && body.free_names().iter().all(|name| *name == variable);
        let kept = self.memory.borrow_mut().expansions.remove(&site(node));
        let series = match kept {
            Some(series) if power < series.end() => series,
            _ => {
                let ahead = kept.map_or(0, |series| series.end().min(power) / 2);
                let end = power.saturating_add(ahead.max(0) + 1);
                self.expand(body, Expansion { variable, itself: None }, end, at)?
            }
        };
        if power >= series.end() {
            return undefined(&node.span, "the series is not given this far");
        }
        let coefficient = series.coefficient(power);
        if is_fixed {
            self.memory.borrow_mut().expansions.insert(site(node), series);
        }
        Ok(coefficient.into())
    }
}

impl<'t> Pass<'_, 't> {
    fn context(&self) -> &Context {
        self.evaluator.context()
    }

    pub fn constant(&self, value: impl Into<BigInt>) -> Laurent {
        Laurent::constant(value.into().into(), self.precision)
    }

    pub fn varies(&self, node: &Node) -> bool {
        let variable = self.expansion.variable;
        node.mentions(variable) && node.free_names().contains(&variable)
    }

    pub fn series(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<Laurent> {
        let span = &node.span;
        if !self.varies(node) {
            return self.rational_multiple(node, at);
        }
        let series = match &node.kind {
            Kind::Name(_) => Laurent { shift: 1, ..self.constant(1) },
            Kind::Sum(terms) => self.sum(terms, at)?,
            Kind::Product(_) => self.rational_multiple(node, at)?,
            Kind::Power(pair) => self.power(pair, span, at)?,
            Kind::Call(name, arguments) => self.call(node, name, arguments, at)?,
            _ => return refuse(span, "expected a formula, not a list, a range or an equation"),
        };
        let (terms, bits) = series.size();
        self.evaluator.meter.spend(cost::series_step(terms, bits))?;
        Ok(series)
    }

    /// Halving keeps the operands of a long sum balanced.
    fn sum(&self, terms: &[(bool, Node<'t>)], at: &mut Bindings<'t>) -> Outcome<Laurent> {
        if let [(minus, term)] = terms {
            return self.series(term, at).map(|value| if *minus { value.neg() } else { value });
        }
        let (left, right) = terms.split_at(terms.len() / 2);
        Ok(self.sum(left, at)?.add(&self.sum(right, at)?))
    }

    pub fn mul(&self, a: &Laurent, b: &Laurent) -> Outcome<Laurent> {
        let product = Laurent::new(
            a.shift.saturating_add(b.shift),
            a.unit.try_mul_with(&b.unit, self.context())?,
        );
        let (terms, bits) = product.size();
        self.evaluator.meter.spend(cost::series_step(terms, bits))?;
        Ok(product)
    }

    pub fn quotient(&self, a: &Laurent, b: &Laurent, divisor: &Span) -> Outcome<Laurent> {
        if b.seems_zero() {
            return Err(Fault::Imprecise(divisor.clone()));
        }
        let shift = a.shift.saturating_sub(b.shift);
        if a.seems_zero() {
            return Ok(Laurent::unknown_from(shift));
        }
        Ok(Laurent::new(shift, a.unit.try_div_with(&b.unit, self.context())?))
    }

    fn power(
        &self,
        [base, exponent]: &[Node<'t>; 2],
        span: &Span,
        at: &mut Bindings<'t>,
    ) -> Outcome<Laurent> {
        if !self.varies(exponent) {
            if exponent.is_astronomical() {
                self.context().check(Limit::Degree, f64::INFINITY)?;
            }
            return self.raised(
                &self.series(base, at)?,
                &self.evaluator.fraction(exponent, at)?,
                span,
            );
        }
        let mut logarithm = self.series(exponent, at)?;
        let is_e = |name| ["e", "E"].contains(&name) && at.iter().all(|(bound, _)| *bound != name);
        if !matches!(base.kind, Kind::Name(name) if is_e(name)) {
            logarithm = self.mul(&logarithm, &self.apply("log", &self.series(base, at)?, span)?)?;
        }
        self.apply("exp", &logarithm, span)
    }

    fn raised(&self, base: &Laurent, exponent: &BigRational, span: &Span) -> Outcome<Laurent> {
        let shift = rational::mul(exponent, &BigInt::from(base.shift).into());
        if exponent.is_zero() {
            Ok(self.constant(1))
        } else if base.seems_zero() && (exponent.is_negative() || !exponent.is_integer()) {
            Err(Fault::Imprecise(span.clone()))
        } else if !shift.is_integer() {
            undefined(span, "this has a fractional power of its variable, so it is no power series")
        } else if base.seems_zero() {
            Ok(Laurent::unknown_from(clamp_exponent(shift.numer())))
        } else {
            let unit = placed(span, base.unit.pow_with(exponent, self.context()))?;
            Ok(Laurent::new(clamp_exponent(shift.numer()), unit))
        }
    }

    /// The argument of a function: it must have a first term, and no pole.
    pub fn regular(&self, argument: &Laurent, span: &Span) -> Outcome<Series> {
        if argument.seems_zero() && argument.shift <= 0 {
            Err(Fault::Imprecise(span.clone()))
        } else if argument.shift < 0 {
            undefined(span, "the argument has a pole at 0, so this is no power series")
        } else {
            Ok(argument.series_from(0, self.precision))
        }
    }

    pub fn apply(&self, name: &str, argument: &Laurent, span: &Span) -> Outcome<Laurent> {
        if let Some((_, divisor)) = RECIPROCALS.iter().find(|pair| pair.0 == name) {
            return self.quotient(&self.constant(1), &self.apply(divisor, argument, span)?, span);
        }
        let (_, function) = ANALYTIC.iter().find(|entry| entry.0 == name).expect("it is analytic");
        Ok(Laurent::new(0, placed(span, function(&self.regular(argument, span)?, self.context()))?))
    }

    fn call(
        &self,
        node: &Node<'t>,
        name: &str,
        arguments: &[Node<'t>],
        at: &mut Bindings<'t>,
    ) -> Outcome<Laurent> {
        let span = &node.span;
        if let (Some((own, known)), [argument]) = (self.expansion.itself, arguments)
            && own == name
        {
            let inner = self.regular(&self.series(argument, at)?, span)?;
            let outer = known.series_from(0, self.precision);
            if outer.precision() == 0 || matches!(argument.kind, Kind::Name(_)) {
                return Ok(known.clone());
            }
            return Ok(Laurent::new(0, placed(span, outer.compose_with(&inner, self.context()))?));
        }
        match (name, arguments, node.binding()) {
            (_, [_], _) if self.evaluator.is_sequence(name) => refuse(
                span,
                format!("the index of '{name}' must not hold the variable of the series"),
            ),
            ("sum" | "product", _, Some((body, index, domain)))
                if index != self.expansion.variable =>
            {
                if is_infinite(domain) {
                    return self.without_end(name == "sum", body, index, domain, at);
                }
                let mut total = self.constant(u8::from(name == "product"));
                self.evaluator.over(index, &self.evaluator.domain(domain, at)?, at, |at| {
                    let value = self.series(body, at)?;
                    total =
                        if name == "sum" { total.add(&value) } else { self.mul(&total, &value)? };
                    Ok(())
                })?;
                Ok(total)
            }
            ("derivative", [function], _) if is_of_variable(function) => {
                let series = self.regular(&self.series(function, at)?, span)?;
                Ok(Laurent::new(0, series.derivative()))
            }
            ("O", [size], _) => Ok(Laurent::unknown_from(self.series(size, at)?.shift)),
            ("sqrt", [argument], _) => self.raised(
                &self.series(argument, at)?,
                &BigRational::new_raw(BigInt::one(), 2.into()),
                span,
            ),
            ("binomial", [top, bottom], _) if !self.varies(bottom) => {
                let (top, count) = (self.series(top, at)?, self.evaluator.integer(bottom, at)?);
                let mut total = self.constant(u8::from(!count.is_negative()));
                self.evaluator.meter.each(
                    count.max(BigInt::ZERO).to_u64().unwrap_or(u64::MAX),
                    |i| {
                        let product = self.mul(&total, &top.add(&self.constant(i).neg()))?;
                        total = self.quotient(&product, &self.constant(i + 1), span)?;
                        Ok(())
                    },
                )?;
                Ok(total)
            }
            (_, [_], _) if is_analytic(name) => self.rational_multiple(node, at),
            _ => refuse(span, format!("'{name}' is not expanded as a power series")),
        }
    }
}

/// Whether this is A(x) or a derivative of it, for which a prime can have only one meaning.
fn is_of_variable(function: &Node) -> bool {
    match (&function.kind, &function.children()[..]) {
        (Kind::Call("derivative", _), [inner]) => is_of_variable(inner),
        (Kind::Call(..), [argument]) => matches!(argument.kind, Kind::Name(_)),
        _ => false,
    }
}

/// Blames the text at `span` for a series that does not exist over the rationals.
fn placed(span: &Span, series: Result<Series, cfinite_poly::Error>) -> Outcome<Series> {
    match series {
        Err(error) if error.kind() == ErrorKind::Undefined => refuse(span, error.to_string()),
        series => Ok(series?),
    }
}
