//! Guesses the rule behind some terms, and continues them.

use cfinite::{Error, guess_cfinite};

fn main() -> Result<(), Error> {
    // The ways to tile a 3 × 2n strip with dominoes.
    let terms = [1, 3, 11, 41, 153, 571, 2131];
    let guess = guess_cfinite(terms)?;
    let tilings = guess.sequence();
    println!("{tilings}, with {} terms to spare", guess.spare_terms());
    for (n, term) in tilings.iter().enumerate().skip(terms.len()).take(3) {
        println!("a({n}) = {term}");
    }
    println!("a(100) = {}", tilings.term(100)?);
    println!("a(n) = {}", tilings.closed_form()?);
    Ok(())
}
