//! The algorithms that the comparison with peers leaves out, each at a size that runs in a moment.

use std::time::Duration;

use cfinite::{Guesser, Method};
use cfinite_benches::inputs::{pile, sequence};
use cfinite_games::Race;
use cfinite_games::first_to::FirstTo;
use cfinite_games::subtraction::{Play, SubtractionGame};
use cfinite_poly::BigRational;
use criterion::{Criterion, criterion_group, criterion_main};

fn time<T>(criterion: &mut Criterion, name: &str, job: impl Fn() -> T) {
    criterion.bench_function(name, |b| b.iter(&job));
}

fn algorithms(criterion: &mut Criterion) {
    let rule = sequence(1000, 1);
    time(criterion, "series/1000", || rule.terms(0, 2010).unwrap());
    let terms = rule.terms(0, 2010).unwrap();
    time(criterion, "guess-pade/1000", || {
        Guesser::new().method(Method::Pade).guess(&terms).unwrap()
    });

    time(criterion, "variance/10000", || pile("2:1/3,-1:2/3", 10_000).variance().unwrap());
    let median = [BigRational::new(1.into(), 2.into())];
    time(criterion, "median/60", || pile("1:1/3,-1:2/3", 60).quantiles(&median).unwrap());
    let race = |players, target| Race::new(vec![pile("1,-1", target); players]).unwrap();
    time(criterion, "three-players/20", || race(3, 20).win_probabilities().unwrap());
    time(criterion, "race-moments/40", || race(2, 40).moments(4).unwrap());
    time(criterion, "first-to/10000", || FirstTo::polya(10_000, 2, 1).unwrap().summary().unwrap());
    let nim = SubtractionGame::new([1, 8, 31, 38, 39], Play::Normal).unwrap();
    time(criterion, "subtraction", || nim.solve().unwrap());
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = algorithms
}
criterion_main!(benches);
