//! `cfinite guess --holonomic`

use cfinite::Error;
use cfinite::holonomic::{Guess, Guesser};
use cfinite_poly::Context;
use cfinite_poly::kernel::Typesetter;
use itertools::Itertools;

use super::{NEXT_TERMS, Question};
use crate::commands::sequences::describe::add_excluded;
use crate::failure::Result;
use crate::report::{Format, Report, Value, counted};

/// The search behind a hint is for rules with at most this many unknown coefficients.
const HINT_MAX_UNKNOWNS: usize = 64;

fn search(question: &Question, guesser: Guesser, context: &Context) -> Result<Guess, Error> {
    let guesser = guesser.offset(question.offset).context(context);
    match &question.prime {
        None => guesser.guess(question.terms),
        Some(prime) => guesser.guess_mod(question.terms, prime),
    }
}

pub fn answer(question: &Question) -> Result<Report> {
    let (mut report, context) = (question.setup.report(), &question.setup.context);
    let guesser = question.min_spare.into_iter().fold(Guesser::new(), Guesser::min_spare);
    let rule = match search(question, guesser, context) {
        Ok(rule) => rule,
        Err(Error::NoHolonomicRule { excluded, .. }) => {
            report.answer_no();
            report.say("No linear recurrence with polynomial coefficients is confirmed.");
            report.fact("confirmed", false);
            add_excluded(&mut report, &excluded);
            return Ok(report);
        }
        Err(error) => return Err(error.into()),
    };
    question.add_verdict(&counted(rule.spare_equations(), "equation"), &mut report);
    add_rule(&rule, &mut report);
    let next = rule.next_terms_with(NEXT_TERMS, context)?;
    let stops = next.len() < NEXT_TERMS;
    question.add_next_terms(Value::list(next), &mut report);
    if stops {
        report.say(
            "The rule does not fix the term after these: the coefficient of a(n) vanishes there.",
        );
    }
    if let free @ [_, ..] = &rule.undetermined()[..] {
        report.say(format!("The rule leaves a(n) free at n = {}.", free.iter().format(", ")));
    }
    Ok(report)
}

fn add_rule(rule: &Guess, report: &mut Report) {
    let (style, from) = (report.style(), rule.holds_from());
    let equation = rule.format_factored(style.notation());
    if style.format == Format::Oeis {
        return report
            .oeis_formula(format!("D-finite with recurrence {equation} for n >= {from}."));
    }
    let line = report.line(format!("Recurrence for n >= {from}"), Value::Formula(equation));
    line.named("recurrence").function_of("n");
    report.field("order", "Order", rule.order());
    report.field("degree", "Degree", rule.degree());
    report.fact("holds_from", from);
    report.fact("spare_equations", rule.spare_equations());
    let coefficients = rule.coefficients().iter().map(|p| match style.format {
        Format::Json => Value::from(p),
        _ => Value::Formula(Typesetter(style.notation()).factored_descending(p, "n").to_string()),
    });
    report.fact("coefficients", Value::list(coefficients));
}

/// Says so if a small search finds a rule. A hint is not worth an error.
pub fn add_hint(question: &Question, report: &mut Report) {
    let guesser = Guesser::new().max_unknowns(HINT_MAX_UNKNOWNS);
    // Degree 0 would be the plain rule again, which had too few terms to spare.
    let found = search(question, guesser, &question.setup.quick()).ok();
    if let Some(rule) = found.filter(|rule| rule.degree() > 0) {
        report.say(format!(
            "A rule with polynomial coefficients fits, of order {} and degree {}: --holonomic gives it.",
            rule.order(),
            rule.degree()
        ));
        report.fact("holonomic", true);
    }
}
