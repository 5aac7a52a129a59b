//! The modes of a sum.
//!
//! A mode has an antidifference in k of the same shape and at most one degree more, so its sum is
//! made of that at the two bounds. A binomial coefficient brings new roots.

use cfinite_poly::BigInt;
use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use num_traits::{Signed, ToPrimitive};

use super::form::Form;
use super::modes::{Binomial, Mode, Modes, Power, Roots};
use super::{Analyser, Binding, Variable};
use crate::error::Result;
use crate::text::symbolic::expression::fail;

pub const STRAY_BINOMIAL: &str = "a binomial whose second argument varies must stand in a sum \
    over all, or all but a fixed number, of the indices at which it is not zero";

/// A sum of at most this many terms is followed term by term.
const UNROLLED_TERMS: u8 = 16;
/// How many terms at each end are taken apart in turn, where the ends break a condition.
const PEELED_TERMS: [u8; 4] = [1, 2, 4, 8];

/// The parts of `sum(body, index=first..last)`.
pub struct SumParts<'n, 't> {
    pub body: &'n Node<'t>,
    pub index: &'t str,
    pub index_span: &'n Span,
    pub bounds: &'n [Node<'t>; 2],
}

impl<'n, 't> SumParts<'n, 't> {
    pub fn of(arguments: &'n [Node<'t>], span: &Span) -> Result<Self> {
        if let [body, Node { kind: Kind::Equation(sides), .. }] = arguments
            && let [name, Node { kind: Kind::Range(bounds), .. }] = &sides[..]
            && let Kind::Name(index) = name.kind
        {
            return Ok(Self { body, index, index_span: &name.span, bounds });
        }
        fail(span, "a sum is written sum(term, k=first..last)")
    }
}

impl<'a> Analyser<'a> {
    pub(super) fn sum(&mut self, node: &Node, arguments: &'a [Node<'a>]) -> Result<Modes> {
        let sum = SumParts::of(arguments, &node.span)?;
        let moves = sum.bounds.iter().any(|bound| self.moves(bound));
        let [first, last] =
            sum.bounds.each_ref().map(|bound| self.linear(bound, "a bound of a sum"));
        let (first, last) = match (first, last) {
            (Ok(first), Ok(last)) => (first.negated().floor().negated(), last.floor()),
            (Err(fault), _) | (_, Err(fault)) if moves => return Err(fault),
            _ => return self.body_over(&sum, Variable::Summed { bounds: None, moves }),
        };
        let count = last.sub(&first).plus(1);
        if let Some(count) = count.as_constant().map(|count| count.to_integer().max(BigInt::ZERO))
            && let Some(count) = count.to_u8().filter(|&count| count <= UNROLLED_TERMS)
        {
            return self.terms_at(&sum, (0..count).map(|i| first.plus(i)));
        }
        if !moves {
            let bounds = Some(Box::new([first, last]));
            return self.body_over(&sum, Variable::Summed { bounds, moves });
        }
        if self.require(&count.negated(), &node.span, "").is_ok() {
            return Ok(Modes::default());
        }
        self.wants_peeling.set(false);
        let fault = match self.peeled(&sum, &node.span, [&first, &last], 0) {
            Err(fault) if self.wants_peeling.get() => fault,
            result => return result,
        };
        let mut attempts = PEELED_TERMS.into_iter();
        let found =
            attempts.find_map(|ends| self.peeled(&sum, &node.span, [&first, &last], ends).ok());
        self.wants_peeling.set(true);
        found.ok_or(fault)
    }

    /// The modes of the body, whose index stands for `value`.
    fn body_at(&mut self, sum: &SumParts<'a, 'a>, value: Form) -> Result<Modes> {
        self.bindings.push(Binding { name: sum.index, value });
        let modes = self.modes(sum.body);
        self.bindings.pop();
        modes
    }

    fn terms_at(
        &mut self,
        sum: &SumParts<'a, 'a>,
        places: impl Iterator<Item = Form>,
    ) -> Result<Modes> {
        let mut modes = Modes::default();
        for place in places {
            modes.add(self.body_at(sum, place)?);
        }
        Ok(modes)
    }

    /// The modes of the body, whose index is the next variable.
    fn body_over(&mut self, sum: &SumParts<'a, 'a>, variable: Variable) -> Result<Modes> {
        let (number, is_still) =
            (self.variables.len(), matches!(variable, Variable::Summed { moves: false, .. }));
        self.variables.push(variable);
        let modes = self.body_at(sum, Form::variable(number));
        self.variables.pop();
        let modes = modes?;
        let mut binomials = modes.0.keys().filter_map(|mode| mode.binomial.as_ref());
        match binomials.find(|b| is_still && (b.chosen.mentions(number) || b.left.mentions(number)))
        {
            Some(binomial) => self.refuse(&binomial.span(), STRAY_BINOMIAL),
            None => Ok(modes),
        }
    }

    /// The modes of a sum with moving bounds, of which so many terms at each end are taken apart.
    fn peeled(
        &mut self,
        sum: &SumParts<'a, 'a>,
        span: &Span,
        [first, last]: [&Form; 2],
        ends: u8,
    ) -> Result<Modes> {
        let bounds = [first.plus(ends), last.plus(-i16::from(ends))];
        let count = bounds[1].sub(&bounds[0]).plus(1);
        self.require(&count, span, "the bounds of this sum may be in the wrong order")?;
        let places = (0..ends).flat_map(|i| [first.plus(i), last.plus(-i16::from(i))]);
        let mut modes = self.terms_at(sum, places)?;
        let variable = Variable::Summed { bounds: Some(Box::new(bounds.clone())), moves: true };
        let index = self.variables.len();
        for (mode, degree) in self.body_over(sum, variable)?.0 {
            match &mode.binomial {
                Some(b) if b.chosen.mentions(index) || b.left.mentions(index) => {
                    let rest = Mode { binomial: None, ..mode.clone() };
                    modes.add(self.binomial_sum(b, &rest, degree, &bounds)?);
                }
                _ => {
                    for bound in &bounds {
                        modes.insert(self.at_bound(&mode, bound), degree.saturating_add(1));
                    }
                }
            }
        }
        Ok(modes)
    }

    /// `mode` with the index of the sum that was just left at one of its bounds.
    fn at_bound(&self, mode: &Mode, bound: &Form) -> Mode {
        let index = self.variables.len();
        let moved = mode.map(|exponent| self.moving_part(&exponent.at(index, &bound.polynomial)));
        Mode { period: mode.period.saturating_mul(bound.period), ..moved }
    }

    /// The modes of Σ C(p + q, p)·`mode`, where p gains a and q loses b as the index gains 1.
    ///
    /// The terms with p, q ≥ 0 lie on a line b·p + a·q = N. For coprime a and b, the sum of
    /// C(p + q, p)·u^p along it is the coefficient of x^N in 1/(1 − u·x^b − x^a), of order
    /// max(a, b); a common factor g gives g such sums. Each degree of a polynomial factor repeats
    /// the roots once more. The bounds may miss a fixed number of those terms, or reach a fixed
    /// number with p + q < 0, and each of these is a polynomial times a power.
    fn binomial_sum(
        &self,
        binomial: &Binomial,
        mode: &Mode,
        degree: u64,
        [first, last]: &[Form; 2],
    ) -> Result<Modes> {
        let (index, span) = (self.variables.len(), binomial.span());
        let stray = || self.refuse(&span, STRAY_BINOMIAL);
        let [p, q] = [&binomial.chosen, &binomial.left].map(|f| Form::from(f.clone()));
        let slopes = [&p, &q].map(|form| form.polynomial.slope(index).as_constant());
        let [Some(a), Some(b)] = slopes else { return stray() };
        if (1..index).any(|variable| self.is_moving(variable)) || !(&a * &b).is_negative() {
            return stray();
        }
        let [p_end, q_end] = if a.is_positive() { [first, last] } else { [last, first] };
        let at = |form: &Form, end| form.at(index, end).expect("the slope is constant");
        let require = |form: &Form| self.require(form, &span, STRAY_BINOMIAL);
        let line = p.scale(&b.abs()).add(&q.scale(&a.abs()));
        if !line.polynomial.coefficient(&[0]).is_positive() {
            return stray();
        }
        require(&line)?;

        let small = |count: &BigInt| count.magnitude().to_u64().unwrap_or(u64::MAX);
        let steepest = small(a.numer()).max(small(b.numer()));
        let count = mode.order(degree).saturating_mul(mode.period).saturating_mul(steepest);
        let key = format!("binomial {}", self.fresh_number());
        let roots = Roots { key, name: "a binomial sum".to_owned(), count };
        let mut modes = Modes::single(self.mode(roots, &Form::variable(0)), 0);
        for (own, other, end) in [(&p, &q, p_end), (&q, &p, q_end)] {
            match at(own, end).extremes() {
                Some([_, most]) if most.is_positive() => {
                    require(&at(other, end))?;
                    modes.insert(self.at_bound(mode, end), degree.saturating_add(small(&most)));
                }
                Some(_) => {}
                None => require(&at(own, end).negated())?,
            }
        }
        let top = p.add(&q);
        match at(&top, q_end).extremes() {
            Some([least, _]) if least.is_negative() => {
                require(&at(&top, p_end))?;
                let roots =
                    Roots { key: "-1".to_owned(), name: "powers of -1".to_owned(), count: 1 };
                let signed = mode.clone().with(Power { roots, exponent: p.polynomial.clone() }, 1);
                modes.insert(self.at_bound(&signed, q_end), degree.saturating_add(small(&least)));
            }
            _ => require(&at(&top, q_end))?,
        }
        Ok(modes)
    }

    /// A number that no earlier call gave.
    fn fresh_number(&self) -> u64 {
        self.steps.replace(self.steps.get() + 1)
    }
}
