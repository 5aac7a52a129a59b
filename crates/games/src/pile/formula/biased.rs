//! The mean of the law `1:p,-1:q`, as a formula in p, n and s.

use cfinite_poly::kernel::{Math, Reshape, Typesetter};
use cfinite_poly::{BigRational, Context, RationalFunction, ZPoly};
use num_traits::Signed;

use crate::error::Result;
use crate::pile::symbolic::forms;

/// The mean of `1:p,-1:q` is e(n) − e(s), for e(n) = slope·n + weight·(ratio^n − 1) over Q(p).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BiasedMean {
    pub slope: RationalFunction,
    pub weight: RationalFunction,
    pub ratio: RationalFunction,
}

fn chances() -> [RationalFunction; 2] {
    [RationalFunction::x(), RationalFunction::one() - RationalFunction::x()]
}

impl BiasedMean {
    /// Solves p·e(s+1) + q·e(s−1) − e(s) = 1 with e(−1) = e(0) = 0.
    pub fn derive() -> Self {
        let ([p, q], one) = (chances(), RationalFunction::one());
        // The roots of p·T² − T + q are 1 and their product.
        let ratio = &q / &p;
        let slope = &one / (p - q);
        let weight = &slope / (&one / &ratio - &one);
        Self { slope, weight, ratio }
    }

    /// Whether the defining equations hold in Q(p): the parts in 1 and in ratio^s above the floor,
    /// and p·e(1) = 1 on it.
    pub fn is_valid(&self) -> bool {
        let ([p, q], one) = (chances(), RationalFunction::one());
        let first = &self.slope + &self.weight * (&self.ratio - &one);
        &self.slope * (&p - &q) == one
            && &p * &self.ratio * &self.ratio + q == self.ratio
            && p * first == one
    }

    /// The chances strictly between 0 and 1 at which a coefficient has a pole.
    pub fn poles(&self, context: &Context) -> Result<Vec<BigRational>> {
        let parts = [&self.slope, &self.weight, &self.ratio];
        let below = parts.iter().fold(ZPoly::one(), |all, f| all * f.integer_parts().1);
        let factored = below.factor_with(context)?;
        let linear = factored.factors().iter().filter(|(f, _)| f.degree() == Some(1));
        let roots =
            linear.map(|(f, _)| BigRational::new_raw(-f.coefficient(0), f.coefficient(1).clone()));
        Ok(roots.filter(|root| root.is_positive() && root.numer() < root.denom()).collect())
    }

    /// The mean in p, q, n and the given start.
    pub fn typeset(&self, start: &Math, set: Typesetter) -> Math {
        let [slope, weight, ratio] = [&self.slope, &self.weight, &self.ratio].map(|f| {
            let (above, below) = f.integer_parts();
            [above, below].map(|f| factored_form(f, set))
        });
        let ratio = set.quotient(ratio[0].clone(), ratio[1].clone());
        let term = |[above, below]: [Math; 2], at: &dyn Fn(Math) -> Math| {
            let change = set.sum([at(Math::atom("n")), at(start.clone()).negated()]);
            set.quotient(set.product([above, change]), below)
        };
        set.spaced_sum([term(slope, &|n| n), term(weight, &|n| set.power(ratio.clone(), n))])
    }
}

/// A small polynomial in p as a product of forms in p and q.
fn factored_form(f: &ZPoly, set: Typesetter) -> Math {
    let factored = f.factor().expect("a quadratic is within the limits");
    let mut negative = false;
    let mut factors = vec![set.number(&factored.constant())];
    for (f, power) in factored.factors() {
        let degree = f.length() - 1;
        let form = forms::homogenised(&f.clone().into(), degree, &Context::new());
        let mut form = form.expect("a quadratic is within the limits");
        if form.leading_coefficient().is_negative() {
            (form, negative) = (-form, negative != (power % 2 == 1));
        }
        let sum = set.sum(forms::terms(set, &form, degree, &Math::atom("1")));
        factors.push(set.whole_power(sum, *power));
    }
    if negative { set.product(factors).negated() } else { set.product(factors) }
}
