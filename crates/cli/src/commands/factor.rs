//! `cfinite factor`

use cfinite_poly::{BigInt, Context, Error, ModPoly, QPoly, RealRoot};

use crate::arguments::Argument;
use crate::failure::{Failure, Result};
use crate::report::{Report, Value, note};
use crate::setup::Setup;

const EXAMPLES: &str = "\
Examples:
  cfinite factor 'x^12 - 1'
  cfinite factor 'x^4/4 + 1' --format json
  cfinite factor 'x^4 + 1' --mod 17
  cfinite factor 'x^3 = x + 1' --roots --digits 50";

const ROOT_DIGITS: usize = 15;

/// Factor a polynomial over the rationals or modulo a prime, or find its roots
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Factor {
    /// A polynomial in x, or with --roots an equation; or a file of one, or - for standard input
    polynomial: Argument,

    /// Work modulo a prime below 2^64
    #[arg(long = "mod", value_name = "P")]
    modulus: Option<Argument>,

    /// List the real roots, or with --mod the roots modulo P
    #[arg(long)]
    roots: bool,

    /// Certified significant digits of each irrational root [default: 15]
    #[arg(long, value_name = "D", requires = "roots", conflicts_with = "modulus")]
    digits: Option<Argument>,
}

/// One irreducible factor, in the forms that reports need.
struct Part {
    coefficients: Value,
    formula: String,
    multiplicity: usize,
}

impl Factor {
    pub fn run(&self, setup: &Setup) -> Result<Report> {
        let input = setup.input(&self.polynomial)?;
        let f = input.parse(|text| self.read(text, &setup.context))?;
        if f.degree() == Some(0) && !self.roots {
            note("this is a constant, and only polynomials are factored");
        }
        let mut report = setup.report();
        // People who ask for roots need not wait for factors; programs get every key.
        let wants_factors = !self.roots || !report.is_for_people();
        if let Some(modulus) = &self.modulus {
            let modulus = setup.big_integer("--mod", modulus)?;
            let f = f.modulo(&modulus).map_err(|error| Failure::from(error).about("--mod"))?;
            report.fact("modulus", modulus);
            if wants_factors {
                add_modular_factors(setup, &f, &mut report)?;
            }
            if self.roots {
                let roots = f.roots_with(&setup.context)?.into_iter();
                let roots = roots.map(|(root, times)| (BigInt::from(root).into(), times));
                let none = format!("There is no root modulo {}.", f.modulus());
                add_roots(roots.collect(), &none, &mut report);
            }
            return Ok(report);
        }
        let digits = setup.optional("--digits", &self.digits)?.unwrap_or(ROOT_DIGITS);
        if digits == 0 {
            return Err(Failure::new("--digits: must be at least 1"));
        }
        if wants_factors {
            add_rational_factors(setup, &f, &mut report)?;
        }
        if self.roots {
            add_real_roots(setup, &f, digits, &mut report)?;
        }
        Ok(report)
    }

    /// A polynomial, or for `--roots` the difference of the sides of an equation.
    fn read(&self, text: &str, context: &Context) -> Result<QPoly, Error> {
        let Some((left, right)) = text.split_once('=').filter(|_| self.roots) else {
            return QPoly::parse_with(text, context);
        };
        // Spaces keep the place of a fault.
        let right = " ".repeat(left.len() + 1) + right;
        Ok(QPoly::parse_with(left, context)? - QPoly::parse_with(&right, context)?)
    }
}

fn add_rational_factors(setup: &Setup, f: &QPoly, report: &mut Report) -> Result<()> {
    let (product, notation) = (f.factor_with(&setup.context)?, setup.style.notation());
    report.fact("constant", product.constant());
    let parts = product.factors().iter().map(|(factor, multiplicity)| Part {
        coefficients: factor.into(),
        formula: factor.format(notation),
        multiplicity: *multiplicity,
    });
    add_factors(parts, product.format(notation), report);
    Ok(())
}

fn add_modular_factors(setup: &Setup, f: &ModPoly, report: &mut Report) -> Result<()> {
    let (product, notation) = (f.factor_with(&setup.context)?, setup.style.notation());
    report.fact("constant", BigInt::from(product.constant()));
    let parts = product.factors().iter().map(|(factor, multiplicity)| Part {
        coefficients: (&factor.lift()).into(),
        formula: factor.format(notation),
        multiplicity: *multiplicity,
    });
    add_factors(parts, product.format(notation), report);
    Ok(())
}

fn add_factors(parts: impl Iterator<Item = Part>, product: String, report: &mut Report) {
    if report.is_json() {
        let entry = |Part { coefficients, multiplicity, .. }| {
            Value::record([("polynomial", coefficients), ("multiplicity", multiplicity.into())])
        };
        report.key("factors", Value::list(parts.map(entry)));
    } else if report.style().is_code() {
        let pair =
            |part: Part| Value::list([Value::Formula(part.formula), part.multiplicity.into()]);
        report.fact("factors", Value::list(parts.map(pair)));
        report.fact("factored", Value::Formula(product));
    } else {
        report.line("", Value::Formula(product)).named("factored");
    }
}

fn add_real_roots(setup: &Setup, f: &QPoly, digits: usize, report: &mut Report) -> Result<()> {
    let written = |root: &RealRoot| -> Result<_> {
        let interval = root.refine_with(digits, &setup.context)?;
        let value = match interval.exact() {
            Some(fraction) => Value::Exact(fraction.clone()),
            None => Value::Decimal(interval.decimal(digits)?),
        };
        Ok((value, root.multiplicity()))
    };
    let roots = f.real_roots_with(&setup.context)?;
    let roots = roots.iter().map(written).collect::<Result<Vec<_>>>()?;
    let look_alike = roots.windows(2).any(|pair| {
        matches!(pair, [(Value::Decimal(left), _), (Value::Decimal(right), _)] if left == right)
    });
    add_roots(roots, "There is no real root.", report);
    if look_alike {
        report.say("Roots that look alike differ in later digits: raise --digits to see them.");
    }
    Ok(())
}

/// Lists distinct roots with their multiplicities, or says that there are `none`.
fn add_roots(roots: Vec<(Value, usize)>, none: &str, report: &mut Report) {
    if !report.is_for_people() {
        let (roots, multiplicities): (Vec<Value>, Vec<usize>) = roots.into_iter().unzip();
        report.fact("roots", Value::list(roots));
        report.fact("multiplicities", Value::list(multiplicities));
    } else if roots.is_empty() && !report.is_csv() {
        report.say(none);
    } else {
        let rows = roots.into_iter().map(|(root, times)| vec![root, times.into()]).collect();
        report.table("roots", &["root", "multiplicity"], rows);
    }
}
