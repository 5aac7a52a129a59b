//! Rational functions: no panic, and what is printed reads back.
#![no_main]

use cfinite::RationalFunction;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(function) = RationalFunction::parse_with(text, &cfinite_fuzz::tight()) {
        assert_eq!(function.to_string().parse(), Ok(function));
    }
});
