//! Lists and tables: no panic, and the terms read back as a clean list.
#![no_main]

use cfinite::Terms;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let context = cfinite_fuzz::tight();
    let _ = Terms::parse_column_with(text, "2", &context);
    if let Ok(terms) = Terms::parse_with(text, &context) {
        let written =
            |terms: &Terms| terms.values().iter().map(ToString::to_string).collect::<Vec<_>>();
        let clean: Terms =
            format!("[{}]", written(&terms).join(", ")).parse().expect("a clean list");
        assert_eq!(written(&clean), written(&terms));
    }
});
