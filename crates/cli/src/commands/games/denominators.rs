//! `cfinite formula --denominators`

use cfinite_games::formula::{DenominatorRecurrence, SymbolicDenominatorRecurrence};
use cfinite_games::{Error, Steps, SymbolicSteps};
use cfinite_poly::{QPoly, RationalFunction};

use crate::report::{Report, Value};
use crate::setup::Setup;

/// A recurrence, as the values of a report.
struct Written {
    steps: String,
    rule: String,
    signature: Vec<Value>,
    initial: Vec<Value>,
    checked_to: u64,
}

pub fn add(setup: &Setup, steps: &Steps, report: &mut Report) -> Result<(), Error> {
    let (rule, notation) =
        (DenominatorRecurrence::new_with(steps, &setup.context)?, setup.style.notation());
    let value = |f: &QPoly| match report.is_json() {
        true => f.into(),
        false => Value::Formula(RationalFunction::from(f.clone()).format(notation)),
    };
    let [signature, initial] =
        [rule.signature(), rule.initial()].map(|list| list.iter().map(value).collect());
    let (steps, checked_to) = (steps.to_string(), rule.checked_to());
    Written { steps, rule: rule.format(notation), signature, initial, checked_to }.add(report);
    Ok(())
}

pub fn add_symbolic(
    setup: &Setup,
    steps: &SymbolicSteps,
    report: &mut Report,
) -> Result<(), Error> {
    let (rule, notation) =
        (SymbolicDenominatorRecurrence::new_with(steps, &setup.context)?, setup.style.notation());
    let [signature, initial] = match report.is_json() {
        true => {
            [rule.signature(), rule.initial()].map(|list| list.iter().map(Value::list).collect())
        }
        false => [rule.format_signature(notation), rule.format_initial(notation)]
            .map(|list| list.into_iter().map(Value::Formula).collect()),
    };
    let (steps, checked_to) = (steps.to_string(), rule.checked_to());
    Written { steps, rule: rule.format(notation), signature, initial, checked_to }.add(report);
    Ok(())
}

impl Written {
    fn add(self, report: &mut Report) {
        let Self { steps, rule, signature, initial, checked_to } = self;
        report.say(format!(
            "With steps {steps} and target n, the generating functions from all starts have the \
             denominator D(n) before they are reduced."
        ));
        let holds_from = initial.len();
        if report.style().is_code() {
            report.line(format!("For n >= {holds_from}"), Value::Formula(rule));
        } else {
            report.field("formula", &format!("For n >= {holds_from}"), Value::Formula(rule));
        }
        report.fact("signature", Value::List(signature));
        report.field("initial", "From D(0) on", Value::List(initial));
        report.fact("holds_from", holds_from);
        report.fact("checked_to", checked_to);
        report.fact("proved", false);
        report.say(format!(
            "Checked as an identity of polynomials up to n = {checked_to}; not proved."
        ));
    }
}
