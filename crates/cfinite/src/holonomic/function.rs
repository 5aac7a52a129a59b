//! Functions that obey a linear differential equation, known by that alone.

use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, RationalFunction, ZPoly};

use super::differential::theta_equation;
use super::forms::{Form, add_multiple, cleared, first_relation, size, tensor, unit};
use super::sequence::Holonomic;
use crate::cost;
use crate::error::Result;

/// A [`Form`] in some basis of functions, which θ = x·d/dx maps into its own span.
#[derive(Clone)]
pub struct Function {
    form: Form,
    /// The form of θ of each function of the basis.
    thetas: Vec<Form>,
}

impl Function {
    pub fn rational(f: RationalFunction) -> Self {
        Self { form: vec![f], thetas: vec![vec![RationalFunction::zero()]] }
    }

    /// The f with θf = `rate`·f, such as the exponential or a power of a rational function.
    pub fn with_rate(rate: RationalFunction) -> Self {
        Self { form: unit(1, 0), thetas: vec![vec![rate]] }
    }

    /// The f with θθf = `weights`\[0\]·f + `weights`\[1\]·θf, such as a sine.
    pub fn of_second_order(weights: [RationalFunction; 2]) -> Self {
        Self { form: unit(2, 0), thetas: vec![unit(2, 1), weights.into()] }
    }

    /// Σ a(n)·x^n, for a sequence at offset 0.
    pub fn generating(sequence: &Holonomic, context: &Context) -> Result<Self> {
        // The basis is f, θf, … below the order, and then 1 unless the right side is 0.
        let (mut weights, right) = theta_equation(sequence, context)?;
        let leading = weights.pop().expect("the equation has a term");
        let order = weights.len();
        weights.extend((!right.is_zero()).then(|| -right));
        let (dimension, (degree, bits)) = (weights.len(), size(&weights));
        context.admit(cost::forms(dimension as f64, dimension as f64, degree, bits))?;
        let over_leading = |weight: ZPoly| RationalFunction::new(-weight, leading.clone());
        let highest: Form = weights.into_iter().map(over_leading).collect::<Result<_, _>>()?;
        let power = |k| if k == order { highest.clone() } else { unit(dimension, k) };
        let mut thetas: Vec<Form> = (1..=order).map(power).collect();
        thetas.resize(dimension, vec![RationalFunction::zero(); dimension]);
        Ok(Self { form: power(0), thetas })
    }

    /// The f that has this function as θf.
    pub fn integral(self) -> Self {
        let widened = |form: Form| [form, vec![RationalFunction::zero()]].concat();
        let dimension = self.form.len();
        let thetas = self.thetas.into_iter().chain([self.form]).map(widened).collect();
        Self { form: unit(dimension + 1, dimension), thetas }
    }

    pub fn add(&self, other: &Self, context: &Context) -> Result<Self> {
        admit_basis(self.form.len() as f64 + other.form.len() as f64, context)?;
        let zeros = |like: &Self| vec![RationalFunction::zero(); like.form.len()];
        let left = self.thetas.iter().map(|form| [form.clone(), zeros(other)].concat());
        let right = other.thetas.iter().map(|form| [zeros(self), form.clone()].concat());
        Ok(Self {
            form: [&self.form[..], &other.form].concat(),
            thetas: left.chain(right).collect(),
        })
    }

    pub fn mul(&self, other: &Self, context: &Context) -> Result<Self> {
        let (own, others) = (self.form.len(), other.form.len());
        admit_basis(own as f64 * others as f64, context)?;
        let mut thetas = Vec::new();
        for (i, left) in self.thetas.iter().enumerate() {
            for (j, right) in other.thetas.iter().enumerate() {
                let mut theta = tensor(left, &unit(others, j), context)?;
                add_multiple(
                    &mut theta,
                    &RationalFunction::one(),
                    &tensor(&unit(own, i), right, context)?,
                );
                thetas.push(theta);
            }
        }
        Ok(Self { form: tensor(&self.form, &other.form, context)?, thetas })
    }

    /// θf/f, if that is seen to be rational.
    pub fn rate(&self) -> Option<RationalFunction> {
        let [weight] = &self.form[..] else { return None };
        Some(weight.theta() * weight.recip().ok()? + &self.thetas[0][0])
    }

    /// The weights c_0..c_d of the least equation Σ c_k·θ^k f = 0 that the forms show.
    fn equation(&self, context: &Context) -> Result<Vec<ZPoly>> {
        let (mut form, mut count) = (None::<Form>, 0);
        let next = || {
            count += 1;
            let next = form.as_ref().map_or_else(|| self.form.clone(), |form| self.theta(form));
            let (degree, bits) = size(&cleared(&next).0);
            context.admit(cost::forms(next.len() as f64, next.len() as f64, degree, bits))?;
            Ok(form.insert(next).clone())
        };
        let mut weights = first_relation(next, context)?;
        weights.resize(count, ZPoly::zero());
        weights.reverse();
        Ok(weights)
    }

    fn theta(&self, form: &Form) -> Form {
        let mut theta: Form = form.iter().map(RationalFunction::theta).collect();
        form.iter()
            .zip(&self.thetas)
            .for_each(|(weight, basis)| add_multiple(&mut theta, weight, basis));
        theta
    }

    /// The rule of the coefficients, and an index from which it holds for a power series.
    pub fn rule(&self, context: &Context) -> Result<(Vec<ZPoly>, i128)> {
        // x^i·θ^k takes a(n−i)·x^(n−i) to (n−i)^k·a(n−i)·x^n.
        let weights = self.equation(context)?;
        let lags = weights.iter().map(|c| c.coefficients().len()).max().unwrap_or(0);
        let of_lag = |lag: usize| {
            let p: ZPoly = weights.iter().map(|c| c.coefficient(lag)).collect();
            p.taylor_shift_with(-(lag as i64), context)
        };
        Ok(((0..lags).map(of_lag).collect::<Result<_, _>>()?, 0))
    }
}

/// Refuses a basis whose equation would be out of reach.
fn admit_basis(dimension: f64, context: &Context) -> Result<()> {
    Ok(context
        .admit(cost::forms(dimension, dimension, dimension, dimension).repeated(dimension))?)
}
