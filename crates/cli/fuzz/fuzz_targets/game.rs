//! Laws and game files: no panic, and a printed law reads back.
#![no_main]

use cfinite_games::{GameFile, Steps, SymbolicSteps};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let context = cfinite_fuzz::tight();
    if let Ok(steps) = Steps::parse_with(text, &context) {
        assert_eq!(steps.to_string().parse(), Ok(steps));
    }
    if let Ok(steps) = SymbolicSteps::parse_with(text, &context) {
        assert_eq!(steps.to_string().parse(), Ok(steps));
    }
    if let Ok(length) =
        GameFile::parse_with(text, &context).and_then(|file| file.length_with(&context))
    {
        let _ = length.mean_with(&context);
    }
});
