//! `cfinite guess --holonomic`

use cfinite::Error;
use cfinite::holonomic::{Guess, Guesser};
use cfinite_poly::Context;

use super::{NEXT_TERMS, Question};
use crate::commands::sequences::describe::add_excluded;
use crate::commands::sequences::holonomic::{add_rule, add_undetermined, describe};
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

pub fn answer(question: &Question, least_order: bool) -> Result<Report> {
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
    let sequence = match rule.sequence() {
        Ok(sequence) => Some(sequence),
        // Without a term to come, or modulo a prime, the rule is all that there is.
        Err(Error::ValueNeeded { .. }) if !least_order => None,
        Err(_) if rule.modulus().is_some() => None,
        Err(error) => return Err(error.into()),
    };
    match sequence {
        Some(sequence) if least_order => {
            let least = sequence.least_order_with(context)?;
            report.say(match (least.order() < rule.order(), rule.order()) {
                (true, order) => {
                    format!("The guess has order {order}, and is proved to imply this rule.")
                }
                _ => "No rule of lower order was found.".to_owned(),
            });
            describe(&mut report, &least);
        }
        Some(sequence) => describe(&mut report, &sequence),
        None => add_bare_rule(&rule, &mut report),
    }
    report.fact("spare_equations", rule.spare_equations());
    let next = rule.next_terms_with(NEXT_TERMS, context)?;
    let stops = next.len() < NEXT_TERMS;
    question.add_next_terms(Value::list(next), &mut report);
    if stops {
        report.say(
            "The rule does not fix the term after these: the coefficient of a(n) vanishes there.",
        );
    }
    Ok(report)
}

fn add_bare_rule(rule: &Guess, report: &mut Report) {
    let (style, from) = (report.style(), rule.holds_from());
    let equation = rule.format_factored(style.notation());
    if style.format == Format::Oeis {
        report.oeis_formula(format!("D-finite with recurrence {equation} for n >= {from}."));
    } else {
        add_rule(report, equation, rule.coefficients(), from);
    }
    add_undetermined(report, &rule.undetermined());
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
