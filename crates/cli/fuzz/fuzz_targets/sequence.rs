//! Formulas through every evaluator: no panic, what is printed reads back, and no formula is called
//! false on the terms that it gives itself.
#![no_main]

use cfinite::Verdict;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let reader = cfinite::Reader::new().context(&cfinite_fuzz::tight());
    let _ = reader.prove(text);
    let _ = reader.general_solution(text);
    let _ = reader.check_entry(text);
    let _ = reader.check(&"1, 1, 2, 5, 14, 42".parse().unwrap(), text);
    if let Ok(reading) = reader.sequence(text) {
        assert_eq!(reading.sequence().to_string().parse().as_ref(), Ok(reading.sequence()));
    }
    if let Ok(sequence) = reader.holonomic(text) {
        let _ = sequence.terms_with(sequence.offset(), 6, &cfinite_fuzz::tight());
    }
    let parametric = cfinite::parametric::Reader::new(reader.clone());
    if parametric.has_parameter(text) {
        let _ = parametric.sequence(text);
    }
    // Starting values may override a rule, which `check` excuses only at the very start.
    if let Ok(terms) = reader.terms(text, None, 6)
        && !text.contains(['=', '≡', '\\', ','])
        && let Ok(check) = reader.check(&terms, text)
    {
        assert_ne!(check.verdict(), Verdict::Fails, "{check}");
    }
});
