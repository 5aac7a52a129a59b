//! The well-known functions of a number.

use std::cmp::Ordering;

use cfinite_poly::kernel::syntax::{Kind, Node, Relation, Span, is_built_in};
use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigInt, BigRational};
use itertools::Itertools;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Bindings, Evaluator, Outcome, Surd, bound, refuse, undefined};
use crate::closed_form::read::root_sum_at;
use crate::cost;

impl Evaluator<'_> {
    pub(super) fn call<'t>(
        &self,
        node: &Node<'t>,
        name: &str,
        arguments: &[Node<'t>],
        at: &mut Bindings<'t>,
    ) -> Outcome<Surd> {
        let span = &node.span;
        match (name, arguments) {
            (_, [index]) if self.is_sequence(name) => {
                self.term(name, self.integer(index, at)?, span)
            }
            // A triangle is kept by rows, and is 0 outside.
            (_, [row, column]) if self.is_own(name) => {
                let (row, column) = (self.integer(row, at)?, self.integer(column, at)?);
                if column.is_negative() || column > row {
                    return Ok(Surd::integer(0));
                }
                self.term(name, &row * (&row + 1) / 2 + column, span)
            }
            ("sum" | "product", _) => self.iterated(node, name == "sum", at),
            ("coefficient", _) => self.coefficient(node, at),
            ("root_sum", _) => Ok(root_sum_at(arguments, at, self.context())?.into()),
            ("floor" | "ceil" | "round", [argument]) => self.rounded(name, argument, at),
            ("mod", [dividend, modulus]) => self.remainder(dividend, modulus, at),
            ("iverson", [claim]) => Ok(Surd::integer(u8::from(self.is_true(claim, at)?))),
            ("entry", [list, place]) => {
                let entries = list.children();
                match self.integer(place, at)?.to_usize().and_then(|place| entries.get(place)) {
                    Some(entry) => self.value(entry, at),
                    None => undefined(&place.span, "the list has no such entry"),
                }
            }
            ("cos" | "sin", [angle]) if power_of_pi(angle) == Some(1) => {
                let half_turns = bound("Pi", BigInt::one(), at, |at| self.fraction(angle, at))?;
                circular(name == "sin", &half_turns, span)
            }
            _ if is_built_in(name) => {
                let values: Vec<_> =
                    arguments.iter().map(|node| self.value(node, at)).try_collect()?;
                self.of_values(node, name, &values)
            }
            _ => refuse(span, format!("unknown function '{name}'")),
        }
    }

    fn of_values(&self, node: &Node, name: &str, values: &[Surd]) -> Outcome<Surd> {
        let span = &node.span;
        let integers = || match values.iter().map(Surd::as_integer).collect::<Option<Vec<_>>>() {
            Some(integers) => Ok(integers),
            None => refuse(span, format!("'{name}' is only evaluated at integers")),
        };
        Ok(match (name, values) {
            ("sqrt", [value]) => self.root(value, &2.into(), span)?,
            ("abs", [value]) if self.sign(value, span)?.is_lt() => value.neg(),
            ("abs", [value]) => value.clone(),
            ("sign", [value]) => Surd::integer(self.sign(value, span)? as i8),
            ("frac", [value]) => value.sub(&Surd::integer(self.floor(value, span)?)),
            ("min" | "max", [first, others @ ..]) => {
                let mut best = first;
                for other in others {
                    let is_less = self.compare(other, best, span)?.is_lt();
                    best = if is_less == (name == "min") { other } else { best };
                }
                best.clone()
            }
            ("gcd" | "lcm", [_, _, ..]) => {
                let bits: f64 = values.iter().map(Surd::bits).sum();
                self.meter.spend(cost::reducing(bits, bits))?;
                let combine = if name == "gcd" { integer::gcd } else { lcm };
                Surd::integer(
                    integers()?
                        .into_iter()
                        .fold(BigInt::from(u8::from(name == "lcm")), |a, b| combine(&a, b)),
                )
            }
            ("numerator" | "denominator", [value]) if value.as_rational().is_some() => {
                let value = value.as_rational().expect("it is rational");
                Surd::integer(
                    if name == "numerator" { value.numer() } else { value.denom() }.clone(),
                )
            }
            ("binomial", [top, bottom]) => match bottom.as_integer() {
                Some(bottom) => self.binomial(node, top, bottom)?,
                None => return undefined(span, "the lower index of a binomial must be an integer"),
            },
            ("pochhammer", [first, count]) => match count.as_integer().filter(|c| !c.is_negative())
            {
                Some(count) => self.progression_product(first, 1, count, span)?,
                None => return undefined(span, "the number of factors must be a whole number"),
            },
            ("exp", [zero]) if zero.is_zero() => Surd::integer(1),
            ("log", [one]) if *one == Surd::integer(1) => Surd::integer(0),
            _ if name.starts_with("log") || super::series::is_analytic(name) => {
                return refuse(
                    span,
                    "this is no rational number or surd, so it has no exact value",
                );
            }
            _ => self.of_integers(node, name, &integers()?)?,
        })
    }

    pub(super) fn floor(&self, value: &Surd, span: &Span) -> Outcome<BigInt> {
        self.meter.spend(match value.root_count() {
            0 => cost::reducing(value.bits(), value.denominator_bits()),
            _ => cost::root(2.0 * value.bits()),
        })?;
        value.floor().map_or_else(|| undefined(span, "this number is not real"), Ok)
    }

    fn sign(&self, value: &Surd, span: &Span) -> Outcome<Ordering> {
        if value.root_count() > 0 {
            self.meter.spend(cost::root(2.0 * value.bits()))?;
        }
        value.sign().map_or_else(|| undefined(span, "this number is not real"), Ok)
    }

    fn compare(&self, a: &Surd, b: &Surd, span: &Span) -> Outcome<Ordering> {
        self.sign(&self.add(a, &b.neg(), span)?, span)
    }

    /// Whether an equation or a comparison holds.
    pub fn is_true<'t>(&self, claim: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<bool> {
        let (sides, relations) = match &claim.kind {
            Kind::Equation(sides) => (sides, &[][..]),
            Kind::Comparison(sides, relations) => (sides, &relations[..]),
            _ => return refuse(&claim.span, "expected an equation or an inequality"),
        };
        let values: Vec<_> = sides.iter().map(|side| self.value(side, at)).try_collect()?;
        for (place, (left, right)) in values.iter().tuple_windows().enumerate() {
            if left.clashes_with(right) {
                self.combinable(left, right, &claim.span)?;
            }
            let holds = match relations.get(place) {
                None | Some(Relation::Equal) => left == right,
                Some(Relation::Unequal) => left != right,
                Some(relation) => relation.holds(self.compare(left, right, &claim.span)?),
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `floor`, `ceil` or `round`, which takes a half away from 0.
    fn rounded<'t>(
        &self,
        rounding: &str,
        argument: &Node<'t>,
        at: &mut Bindings<'t>,
    ) -> Outcome<Surd> {
        let (value, span) = (self.stand_in(argument, at)?, &argument.span);
        let half = Surd::from(BigRational::new_raw(1.into(), 2.into()));
        Ok(Surd::integer(match rounding {
            "floor" => self.floor(&value, span)?,
            "ceil" => -self.floor(&value.neg(), span)?,
            _ if value.as_rational().is_some_and(Signed::is_negative) => {
                -self.floor(&half.sub(&value), span)?
            }
            _ => self.floor(&value.add(&half), span)?,
        }))
    }

    /// The value of `node`, or for a root or a logarithm a number that rounds the same in every way.
    fn stand_in<'t>(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<Surd> {
        // 2·value is `halves`, or else lies strictly between that and the next integer.
        let between = |halves: BigInt, is_exact: bool| {
            Ok(rational::ratio(halves * 2 + u8::from(!is_exact), 4.into()).into())
        };
        match &node.kind {
            Kind::Power(pair) => {
                let exponent = self.fraction(&pair[1], at)?;
                let degree = exponent.denom().to_u32().filter(|&degree| degree > 2);
                let (Some(degree), Some(power)) = (degree, exponent.numer().to_i64()) else {
                    return self.value(node, at);
                };
                let base = self.fraction(&pair[0], at)?;
                if !base.is_positive() {
                    return self.value(node, at);
                }
                self.meter.spend(cost::root(
                    rational::size(&base) * power.unsigned_abs() as f64 + f64::from(degree),
                ))?;
                let power = rational::pow(&base, power);
                let (whole, rest) = integer::div_rem(&(power.numer() << degree), power.denom());
                let halves = whole.nth_root(degree);
                let is_exact = rest.is_zero() && integer::pow(&halves, degree.into()) == whole;
                between(halves, is_exact)
            }
            Kind::Call("log_base", pair) => {
                let (base, value) = (self.integer(&pair[0], at)?, self.integer(&pair[1], at)?);
                if base <= BigInt::one() || !value.is_positive() {
                    return undefined(&node.span, "this logarithm does not exist");
                }
                self.meter.spend(cost::root(value.bits() as f64))?;
                let square = integer::mul(&value, &value);
                let guess = (integer::log2(&square) / integer::log2(&base)) as u64 + 1;
                let powers = (0..=guess).rev().map(|halves| (halves, integer::pow(&base, halves)));
                let (halves, power) =
                    { powers }.find(|(_, p)| *p <= square).expect("1 is not greater");
                between(halves.into(), power == square)
            }
            _ => self.value(node, at),
        }
    }

    /// a − m·floor(a/m). A power is reduced as it is raised.
    fn remainder<'t>(
        &self,
        dividend: &Node<'t>,
        divisor: &Node<'t>,
        at: &mut Bindings<'t>,
    ) -> Outcome<Surd> {
        let (modulus, span) = (self.value(divisor, at)?, &divisor.span);
        if let (Kind::Power(pair), Some(modulus)) = (&dividend.kind, modulus.as_integer())
            && let (base, exponent) = (self.value(&pair[0], at)?, self.value(&pair[1], at)?)
            && let (Some(base), Some(exponent)) = (base.as_integer(), exponent.as_integer())
            && modulus.is_positive()
            && !exponent.is_negative()
        {
            let bits = modulus.bits() as f64;
            self.meter.spend(cost::reducing(bits, bits).repeated(exponent.bits() as f64))?;
            return Ok(Surd::integer(base.modpow(exponent, modulus)));
        }
        let value = self.value(dividend, at)?;
        let quotient = self.floor(&self.mul(&value, &self.recip(&modulus, span)?, span)?, span)?;
        self.add(&value, &self.mul(&modulus, &Surd::integer(-quotient), span)?, span)
    }
}

fn lcm(a: &BigInt, b: &BigInt) -> BigInt {
    if a.is_zero() || b.is_zero() { BigInt::ZERO } else { integer::lcm(a, b).abs() }
}

/// k, if `node` is π^k times something free of π.
fn power_of_pi(node: &Node) -> Option<i64> {
    match &node.kind {
        Kind::Name("Pi") => Some(1),
        Kind::Sum(terms) => terms.iter().map(|term| power_of_pi(&term.1)).all_equal_value().ok()?,
        Kind::Product(factors) => {
            let signed = |(divides, factor): &(bool, Node)| {
                Some(power_of_pi(factor)? * if *divides { -1 } else { 1 })
            };
            factors.iter().map(signed).sum()
        }
        _ => (!node.mentions("Pi")).then_some(0),
    }
}

/// The cosine or sine of π·`half_turns`, at multiples of π/12.
fn circular(is_sine: bool, half_turns: &BigRational, span: &Span) -> Outcome<Surd> {
    /// 4·cos(k·π/12) = ±√|a| ± √|b|, with the signs of a and b.
    const COSINES: [[i8; 2]; 7] = [[16, 0], [6, 2], [12, 0], [8, 0], [4, 0], [6, -2], [0, 0]];
    let twelfths = rational::mul(half_turns, &BigInt::from(12).into());
    if !twelfths.is_integer() {
        return refuse(span, "a sine or cosine is only exact at multiples of Pi/12");
    }
    let angle = twelfths.numer() - if is_sine { 6 } else { 0 };
    let angle = integer::modulo(&angle, &24.into()).to_usize().expect("it is below 24");
    let angle = angle.min(24 - angle);
    let quarter = |a: i8| {
        let root = Surd::sqrt(&rational::ratio(a.abs().into(), 16.into()));
        if (a < 0) == (angle > 6) { root } else { root.neg() }
    };
    let [a, b] = COSINES[angle.min(12 - angle)];
    Ok(quarter(a).add(&quarter(b)))
}
