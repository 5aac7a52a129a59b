//! Sequences and identities: no panic, and what is printed reads back.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let reader = cfinite::Reader::new().context(&cfinite_fuzz::tight());
    let _ = reader.prove(text);
    if let Ok(reading) = reader.sequence(text) {
        assert_eq!(reading.sequence().to_string().parse().as_ref(), Ok(reading.sequence()));
    }
});
