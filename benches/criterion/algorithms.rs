//! Each algorithm, through the public interface, at a size that runs in a moment.

use std::time::Duration;

use cfinite::{Guesser, Method};
use cfinite_benches::inputs::{Generator, pile, sequence};
use cfinite_benches::workloads::prepare;
use cfinite_games::Race;
use cfinite_games::first_to::FirstTo;
use cfinite_games::subtraction::{Play, SubtractionGame};
use cfinite_poly::{BigRational, Matrix, QPoly};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};

const WORKLOADS: [(&str, usize); 20] = [
    ("product-64", 10_000),
    ("product-1000", 10_000),
    ("gcd", 10_000),
    ("guess", 20),
    ("guess", 1000),
    ("guess-rational", 1000),
    ("guess-mod", 10_000),
    ("hadamard", 40),
    ("term-mod", 10_000),
    ("term", 100_000),
    ("fibonacci", 10_000_000),
    ("solo-up-two", 1000),
    ("solo-roulette", 1000),
    ("solo-down-two", 1000),
    ("solo-four-steps", 300),
    ("race-function", 40),
    ("race-odds", 100),
    ("race-odds-unequal", 100),
    ("factor", 20),
    ("holonomic", 10),
];

fn workloads(criterion: &mut Criterion) {
    for (name, size) in WORKLOADS {
        let workload = prepare(name, size).unwrap();
        criterion.bench_with_input(BenchmarkId::new(name, size), &(), |b, ()| {
            b.iter(|| (workload.run)().unwrap())
        });
    }
}

fn time<T>(criterion: &mut Criterion, name: &str, job: impl Fn() -> T) {
    criterion.bench_function(name, |b| b.iter(&job));
}

fn others(criterion: &mut Criterion) {
    let mut random = Generator(1);
    let [f, g] = [(); 2].map(|()| random.polynomial(200, 16));
    time(criterion, "resultant/200", || f.resultant(&g).unwrap());
    let (f, g) = (QPoly::from(f), QPoly::from(g));
    time(criterion, "extended-gcd/200", || f.extended_gcd(&g).unwrap());
    let rows: Vec<_> = (0..60).map(|_| random.polynomial(59, 16).into_coefficients()).collect();
    let matrix = Matrix::from_rows(rows).unwrap();
    time(criterion, "determinant/60", || matrix.determinant().unwrap());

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
    targets = workloads, others
}
criterion_main!(benches);
