//! The honest no of a guess.

use crate::report::Report;
use crate::setup::Setup;

/// The answer when terms confirm no rule.
pub fn unconfirmed(setup: &Setup, complexity: usize, terms_needed: usize) -> Report {
    let mut report = setup.report();
    report.answer_no();
    report.say("No linear recurrence with constant coefficients is confirmed.");
    report.say(match complexity {
        0 | 1 => format!("To confirm one, more terms are needed: at least {terms_needed} in all."),
        _ => format!(
            "None with fewer than {complexity} starting values fits; to confirm a longer one, more \
             terms are needed: at least {terms_needed} in all."
        ),
    });
    report.fact("confirmed", false);
    report.fact("complexity", complexity);
    report.fact("terms_needed", terms_needed);
    report
}
